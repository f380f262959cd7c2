dialect: arith
summary: Integer and floating-point arithmetic on scalars, vectors and tensors.
description: Integers are signless, and each op says how it reads their bits. An index is folded as 64 bits.

enums:
  FastMathFlags:
    summary: What a float op may assume or approximate.
    flags: true
    separator: ","
    mnemonic: fastmath
    format: "`<` $value `>`"
    cases:
      - none: 0
      - reassoc: {summary: Operations may be regrouped.}
      - nnan: {summary: A NaN operand or result gives poison.}
      - ninf: {summary: An infinite operand or result gives poison.}
      - nsz: {summary: The sign of a zero does not matter.}
      - arcp: {summary: A division may become a product with the reciprocal.}
      - contract: {summary: Operations may be fused and rounded once.}
      - afn: {summary: Functions may be approximated.}
      - fast: reassoc | nnan | ninf | nsz | arcp | contract | afn
  IntegerOverflowFlags:
    summary: The kinds of wrapping that give poison.
    flags: true
    separator: ", "
    mnemonic: overflow
    format: "`<` $value `>`"
    cases:
      - none: 0
      - nsw: {summary: No signed wrap.}
      - nuw: {summary: No unsigned wrap.}
  CmpIPredicate:
    summary: A comparison of integers, read as signed (s) or unsigned (u).
    storage: i64
    cases: [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]
  CmpFPredicate:
    summary: A comparison of floats. With a NaN, the ordered ones (o) are false and the unordered ones (u) true.
    storage: i64
    cases: [{"false": {go_name: AlwaysFalse}}, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, {"true": {go_name: AlwaysTrue}}]
  RoundingMode:
    summary: Where a value goes that lies between two floats.
    storage: i32
    cases: [to_nearest_even, downward, upward, toward_zero, to_nearest_away]

constraints:
  IndexCastable: SignlessIntegerOrIndexLike | MemRefOf(SignlessIntegerOrIndex) & Ranked
  Bitcastable: SignlessIntegerLike | FloatLike | MemRefOf(SignlessInteger | AnyFloat) & Ranked

families:
  Lanewise:
    traits: [Pure, Elementwise, TriviallyUnrollable]
  FastMath:
    attributes:
      - fastmath: {type: FastMathFlags, default: none}
  IntOperands:
    family: Lanewise
    operands:
      - lhs: SignlessIntegerOrIndexLike
      - rhs: SignlessIntegerOrIndexLike
  IntBinary:
    family: IntOperands
    results:
      - result: SignlessIntegerOrIndexLike
    traits: [SameOperandsAndResultType, IntBinArithOp]
    format: "$lhs `,` $rhs attr-dict `:` type($result)"
  Wrapping:
    family: IntBinary
    attributes:
      - overflowFlags: {type: IntegerOverflowFlags, default: none}
    format: "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)"
  Exact:
    family: IntBinary
    attributes:
      - isExact: {type: UnitAttr, summary: The result is poison if it had to be rounded.}
    format: "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)"
  UnsignedDivision:
    family: IntBinary
    undefined: rhs == 0
  SignedDivision:
    family: IntBinary
    undefined: rhs == 0 || lhs == min_signed(lhs) && rhs == -1
  FullProduct:
    family: IntOperands
    results:
      - low: SignlessIntegerOrIndexLike
      - high: SignlessIntegerOrIndexLike
    traits: [Commutative, SameOperandsAndResultType]
    format: "$lhs `,` $rhs attr-dict `:` type($lhs)"
    hooks: [canonicalize]
  FloatUnary:
    family: [Lanewise, FastMath]
    operands:
      - operand: FloatLike
    results:
      - result: FloatLike
    traits: [SameOperandsAndResultType]
    format: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
    poison: >-
      has(fastmath, nnan) && (is_nan(operand) || is_nan(result)) ||
      has(fastmath, ninf) && (is_inf(operand) || is_inf(result))
  FloatBinary:
    family: [Lanewise, FastMath]
    operands:
      - lhs: FloatLike
      - rhs: FloatLike
    results:
      - result: FloatLike
    traits: [SameOperandsAndResultType, BinArithOp]
    format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
    poison: >-
      has(fastmath, nnan) && (is_nan(lhs) || is_nan(rhs) || is_nan(result)) ||
      has(fastmath, ninf) && (is_inf(lhs) || is_inf(rhs) || is_inf(result))
  ZeroWidth:
    hooks: [canonicalize]
  Cast:
    family: Lanewise
    traits: ["SameShape(in, out)"]
    format: "$in attr-dict `:` type($in) `to` type($out)"
    hooks: [verify]
  IntExtension:
    family: [Cast, ZeroWidth]
    operands: [in: SignlessIntegerLike]
    results: [out: SignlessIntegerLike & WiderThan(in)]
  IntToFloat:
    family: Cast
    operands: [in: SignlessIntegerLike]
    results: [out: FloatLike]
  FloatToInt:
    family: Cast
    operands: [in: FloatLike]
    results: [out: SignlessIntegerLike]
  IndexConversion:
    family: Cast
    operands: [in: IndexCastable]
    results: [out: IndexCastable]
    hooks: [verify, simplify]
  FloatExtension:
    family: Cast
    operands: [in: FloatLike]
    attributes:
      - fastmath: Optional(FastMathFlags)
    results: [out: FloatLike & WiderThan(in)]
  FloatTruncation:
    family: Cast
    operands: [in: FloatLike]
    attributes:
      - roundingmode: Optional(RoundingMode)
      - fastmath: Optional(FastMathFlags)
    results: [out: FloatLike & NarrowerThan(in)]

ops:
  constant:
    summary: A number, or a vector or tensor of them, known at compile time.
    attributes:
      - value: IntegerAttr | FloatAttr | ElementsAttr
    results:
      - result: TypeOf(value)
    traits: [Pure, ConstantLike]
    format: "attr-dict $value"
    hooks: [verify, result_names]
    examples:
      - "%c42_i32 = arith.constant 42 : i32"
      - "%true = arith.constant true"
      - "%cst = arith.constant dense<[0.5, 2.0]> : vector<2xf32>"
    invalid_examples:
      - {text: "%k = arith.constant -2 : si16", error: signless}
      - {text: "%k = arith.constant dense<[1, 2]> : vector<[2]xi8>", error: scalable}

  addi:
    summary: Integer addition.
    go_name: AddI
    family: Wrapping
    traits: [Commutative]
    eval: lhs + rhs
    poison: >-
      has(overflowFlags, nsw) && sadd_overflows(lhs, rhs) ||
      has(overflowFlags, nuw) && uadd_overflows(lhs, rhs)
    examples: ["%r = arith.addi %a, %b overflow<nsw, nuw> : i32"]
    invalid_examples:
      - "%r = arith.addi %a, %b : ui32"

  subi:
    summary: Integer subtraction.
    go_name: SubI
    family: Wrapping
    eval: lhs - rhs
    poison: >-
      has(overflowFlags, nsw) && ssub_overflows(lhs, rhs) ||
      has(overflowFlags, nuw) && usub_overflows(lhs, rhs)
    examples: ["%r = arith.subi %a, %b : index"]

  muli:
    summary: Integer multiplication.
    go_name: MulI
    family: Wrapping
    traits: [Commutative]
    hooks: [result_names]
    eval: lhs * rhs
    poison: >-
      has(overflowFlags, nsw) && smul_overflows(lhs, rhs) ||
      has(overflowFlags, nuw) && umul_overflows(lhs, rhs)
    examples: ["%r = arith.muli %a, %b : vector<4xi8>"]

  addui_extended:
    summary: Unsigned addition that also gives the carry.
    go_name: AddUIExtended
    family: IntOperands
    results:
      - sum: SignlessIntegerOrIndexLike
      - overflow: BoolLike
    traits: [Commutative, "SameType(lhs, rhs, sum)"]
    format: "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"
    hooks: [canonicalize]
    eval: [lhs + rhs, "uadd_overflows(lhs, rhs)"]
    examples: ["%sum, %overflow = arith.addui_extended %a, %b : i32, i1"]

  mulsi_extended:
    summary: Both halves of the double-width product of signed integers.
    go_name: MulSIExtended
    family: FullProduct
    eval: [lhs * rhs, "smulh(lhs, rhs)"]
    examples: ["%low, %high = arith.mulsi_extended %a, %b : i32"]

  mului_extended:
    summary: Both halves of the double-width product of unsigned integers.
    go_name: MulUIExtended
    family: FullProduct
    eval: [lhs * rhs, "umulh(lhs, rhs)"]
    examples: ["%low, %high = arith.mului_extended %a, %b : i32"]

  divui:
    summary: Unsigned division, rounded down.
    go_name: DivUI
    family: [UnsignedDivision, Exact]
    eval: udiv(lhs, rhs)
    poison: isExact && urem(lhs, rhs) != 0
    examples: ["%r = arith.divui %a, %b : i32"]

  divsi:
    summary: Signed division, rounded toward zero.
    go_name: DivSI
    family: [SignedDivision, Exact]
    eval: sdiv(lhs, rhs)
    poison: isExact && srem(lhs, rhs) != 0
    examples: ["%r = arith.divsi %a, %b exact : i32"]

  ceildivui:
    summary: Unsigned division, rounded up.
    go_name: CeilDivUI
    family: UnsignedDivision
    eval: ceildivu(lhs, rhs)
    examples: ["%r = arith.ceildivui %a, %b : i32"]

  ceildivsi:
    summary: Signed division, rounded up.
    go_name: CeilDivSI
    family: SignedDivision
    eval: ceildivs(lhs, rhs)
    examples: ["%r = arith.ceildivsi %a, %b : i32"]

  floordivsi:
    summary: Signed division, rounded down.
    go_name: FloorDivSI
    family: SignedDivision
    eval: floordivs(lhs, rhs)
    examples: ["%r = arith.floordivsi %a, %b : i32"]

  remui:
    summary: The remainder of unsigned division.
    go_name: RemUI
    family: UnsignedDivision
    eval: urem(lhs, rhs)
    examples: ["%r = arith.remui %a, %b : i32"]

  remsi:
    summary: The remainder of signed division, with the sign of the dividend.
    go_name: RemSI
    family: SignedDivision
    eval: srem(lhs, rhs)
    examples: ["%r = arith.remsi %a, %b : i32"]

  andi:
    summary: The bits set in both operands.
    go_name: AndI
    family: IntBinary
    traits: [Commutative]
    eval: lhs & rhs
    examples: ["%r = arith.andi %a, %b : i32"]

  ori:
    summary: The bits set in either operand.
    go_name: OrI
    family: IntBinary
    traits: [Commutative]
    eval: lhs | rhs
    examples: ["%r = arith.ori %a, %b : i32"]

  xori:
    summary: The bits set in exactly one operand.
    go_name: XOrI
    family: IntBinary
    traits: [Commutative]
    eval: lhs ^ rhs
    examples: ["%r = arith.xori %a, %b : tensor<?xi1>"]

  shli:
    summary: A left shift. Shifting by the width or more gives poison.
    go_name: ShLI
    family: [Wrapping, ZeroWidth]
    eval: shl(lhs, rhs)
    poison: >-
      uge(rhs, width(lhs)) ||
      has(overflowFlags, nsw) && ashr(result, rhs) != lhs ||
      has(overflowFlags, nuw) && lshr(result, rhs) != lhs
    examples: ["%r = arith.shli %a, %b overflow<nuw> : i32"]

  shrui:
    summary: A right shift that fills with zeros. Shifting by the width or more gives poison.
    go_name: ShRUI
    family: [Exact, ZeroWidth]
    eval: lshr(lhs, rhs)
    poison: uge(rhs, width(lhs)) || isExact && shl(result, rhs) != lhs
    examples: ["%r = arith.shrui %a, %b : i32"]

  shrsi:
    summary: A right shift that fills with the sign. Shifting by the width or more gives poison.
    go_name: ShRSI
    family: [Exact, ZeroWidth]
    eval: ashr(lhs, rhs)
    poison: uge(rhs, width(lhs)) || isExact && shl(result, rhs) != lhs
    examples: ["%r = arith.shrsi %a, %b exact : i32"]

  maxsi:
    summary: The greater of two signed integers.
    go_name: MaxSI
    family: IntBinary
    traits: [Commutative]
    eval: smax(lhs, rhs)
    examples: ["%r = arith.maxsi %a, %b : i32"]

  maxui:
    summary: The greater of two unsigned integers.
    go_name: MaxUI
    family: IntBinary
    traits: [Commutative]
    eval: umax(lhs, rhs)
    examples: ["%r = arith.maxui %a, %b : i32"]

  minsi:
    summary: The lesser of two signed integers.
    go_name: MinSI
    family: IntBinary
    traits: [Commutative]
    eval: smin(lhs, rhs)
    examples: ["%r = arith.minsi %a, %b : i32"]

  minui:
    summary: The lesser of two unsigned integers.
    go_name: MinUI
    family: IntBinary
    traits: [Commutative]
    eval: umin(lhs, rhs)
    examples: ["%r = arith.minui %a, %b : i32"]

  negf:
    summary: A float with its sign flipped.
    go_name: NegF
    family: FloatUnary
    eval: either_zero(has(fastmath, nsz), -operand)
    examples: ["%r = arith.negf %a : f32"]

  addf:
    summary: Float addition.
    go_name: AddF
    family: FloatBinary
    traits: [Commutative]
    eval: either_zero(has(fastmath, nsz), lhs + rhs)
    examples: ["%r = arith.addf %a, %b fastmath<nnan,ninf> : f32"]

  subf:
    summary: Float subtraction.
    go_name: SubF
    family: FloatBinary
    eval: either_zero(has(fastmath, nsz), lhs - rhs)
    examples: ["%r = arith.subf %a, %b : f64"]

  mulf:
    summary: Float multiplication.
    go_name: MulF
    family: FloatBinary
    traits: [Commutative]
    eval: either_zero(has(fastmath, nsz), lhs * rhs)
    examples: ["%r = arith.mulf %a, %b fastmath<fast> : vector<[4]xf16>"]

  divf:
    summary: Float division.
    go_name: DivF
    family: FloatBinary
    eval: either_zero(has(fastmath, nsz), lhs / rhs)
    examples: ["%r = arith.divf %a, %b : f32"]

  remf:
    summary: The remainder of float division, with the sign of the dividend.
    go_name: RemF
    family: FloatBinary
    eval: either_zero(has(fastmath, nsz), rem(lhs, rhs))
    examples: ["%r = arith.remf %a, %b : f32"]

  maximumf:
    summary: The greater of two floats, or NaN if either is. -0 is below +0.
    go_name: MaximumF
    family: FloatBinary
    traits: [Commutative]
    eval: either_zero(has(fastmath, nsz), maximum(lhs, rhs))
    examples: ["%r = arith.maximumf %a, %b : f32"]

  maxnumf:
    summary: The greater of two floats, or the other if one is NaN.
    go_name: MaxNumF
    family: FloatBinary
    traits: [Commutative]
    eval: either_zero(has(fastmath, nsz), maxnum(lhs, rhs))
    examples: ["%r = arith.maxnumf %a, %b : f32"]

  minimumf:
    summary: The lesser of two floats, or NaN if either is. -0 is below +0.
    go_name: MinimumF
    family: FloatBinary
    traits: [Commutative]
    eval: either_zero(has(fastmath, nsz), minimum(lhs, rhs))
    examples: ["%r = arith.minimumf %a, %b : f32"]

  minnumf:
    summary: The lesser of two floats, or the other if one is NaN.
    go_name: MinNumF
    family: FloatBinary
    traits: [Commutative]
    eval: either_zero(has(fastmath, nsz), minnum(lhs, rhs))
    examples: ["%r = arith.minnumf %a, %b : f32"]

  extui:
    summary: Widens an integer with zeros.
    go_name: ExtUI
    family: IntExtension
    eval: zext(in, out)
    examples: ["%r = arith.extui %a : i8 to i32"]
    invalid_examples:
      - "%r = arith.extui %a : i8 to i8"
      - {text: "%r = arith.extui %a : tensor<?xi8> to tensor<4xi32>", error: same dimensions}
      - {text: "%r = arith.extui %a : tensor<4xi8, 1> to tensor<4xi32>", error: encoding}

  extsi:
    summary: Widens an integer with its sign.
    go_name: ExtSI
    family: IntExtension
    eval: sext(in, out)
    examples: ["%r = arith.extsi %a : vector<2xi8> to vector<2xi32>"]
    invalid_examples:
      - {text: "%r = arith.extsi %a : tensor<*xi32> to tensor<i64>", error: ranked}
      - {text: "%r = arith.extsi %a : tensor<i32> to tensor<*xi64>", error: ranked}
      - {text: "%r = arith.extsi %a : tensor<*xi32> to tensor<*xi64>", error: ranked}

  trunci:
    summary: The low bits of an integer.
    go_name: TruncI
    family: Cast
    operands: [in: SignlessIntegerLike]
    attributes:
      - overflowFlags: {type: IntegerOverflowFlags, default: none}
    results: [out: SignlessIntegerLike & NarrowerThan(in)]
    format: "$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)"
    eval: trunc(in, out)
    poison: >-
      has(overflowFlags, nsw) && sext(out, in) != in ||
      has(overflowFlags, nuw) && zext(out, in) != in
    examples: ["%r = arith.trunci %a overflow<nsw> : i32 to i8"]

  extf:
    summary: Widens a float.
    go_name: ExtF
    family: FloatExtension
    format: "$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)"
    eval: fconvert(in, out)
    poison: has(fastmath, nnan) && is_nan(in) || has(fastmath, ninf) && is_inf(out)
    examples: ["%r = arith.extf %a : f16 to f32"]

  truncf:
    summary: Narrows a float. It is folded only where that is exact.
    go_name: TruncF
    family: FloatTruncation
    format: "$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)"
    hooks: [simplify]
    eval: fconvert(in, out)
    poison: has(fastmath, nnan) && is_nan(in) || has(fastmath, ninf) && is_inf(out)
    examples: ["%r = arith.truncf %a downward fastmath<contract> : f32 to bf16"]

  scaling_extf:
    summary: Widens a float and multiplies it by a scale, of which only the exponent counts.
    go_name: ScalingExtF
    family: FloatExtension
    operands: [scale: FloatLike]
    format: "$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)"
    examples: ["%r = arith.scaling_extf %a, %scale : f4E2M1FN, f8E8M0FNU to f32"]

  scaling_truncf:
    summary: Divides a float by a scale, of which only the exponent counts, and narrows it.
    go_name: ScalingTruncF
    family: FloatTruncation
    operands: [scale: FloatLike]
    format: "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)"
    examples: ["%r = arith.scaling_truncf %a, %scale upward : f32, f8E8M0FNU to f4E2M1FN"]

  uitofp:
    summary: The float nearest to an unsigned integer.
    go_name: UIToFP
    family: IntToFloat
    eval: uitofp(in, out)
    examples: ["%r = arith.uitofp %a : i32 to f32"]

  sitofp:
    summary: The float nearest to a signed integer.
    go_name: SIToFP
    family: IntToFloat
    eval: sitofp(in, out)
    examples: ["%r = arith.sitofp %a : i32 to f64"]

  fptoui:
    summary: A float cut toward zero, as an unsigned integer. It is poison if that does not fit.
    go_name: FPToUI
    family: FloatToInt
    eval: fptoui(in, out)
    poison: "!fits_unsigned(in, out)"
    examples: ["%r = arith.fptoui %a : f32 to i32"]

  fptosi:
    summary: A float cut toward zero, as a signed integer. It is poison if that does not fit.
    go_name: FPToSI
    family: FloatToInt
    eval: fptosi(in, out)
    poison: "!fits_signed(in, out)"
    examples: ["%r = arith.fptosi %a : f32 to i32"]

  index_cast:
    summary: Converts to or from index, by truncating or by widening with the sign.
    family: IndexConversion
    eval: sext(in, out)
    examples: ["%r = arith.index_cast %a : i32 to index"]
    invalid_examples:
      - {text: "%r = arith.index_cast %a : i32 to i64", error: exactly one}

  index_castui:
    summary: Converts to or from index, by truncating or by widening with zeros.
    go_name: IndexCastUI
    family: IndexConversion
    eval: zext(in, out)
    examples: ["%r = arith.index_castui %a : index to i16"]

  bitcast:
    summary: The same bits as another type of the same width.
    family: Cast
    operands: [in: Bitcastable]
    results: [out: Bitcastable & SameWidth(in)]
    eval: bitcast(in, out)
    examples: ["%r = arith.bitcast %a : f32 to i32"]
    invalid_examples:
      - "%r = arith.bitcast %a : f32 to i64"

  cmpi:
    summary: Compares integers.
    go_name: CmpI
    family: IntOperands
    attributes:
      - predicate: CmpIPredicate
    results:
      - result: BoolLike & WithElement(lhs, I1)
    traits: [SameOperandsType]
    format: "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"
    eval: >-
      match(predicate, eq, lhs == rhs, ne, lhs != rhs,
      slt, slt(lhs, rhs), sle, sle(lhs, rhs), sgt, sgt(lhs, rhs), sge, sge(lhs, rhs),
      ult, ult(lhs, rhs), ule, ule(lhs, rhs), ugt, ugt(lhs, rhs), uge, uge(lhs, rhs))
    examples: ["%r = arith.cmpi slt, %a, %b : i32"]

  cmpf:
    summary: Compares floats.
    go_name: CmpF
    family: Lanewise
    operands:
      - lhs: FloatLike
      - rhs: FloatLike
    attributes:
      - predicate: CmpFPredicate
      - fastmath: {type: FastMathFlags, default: none}
    results:
      - result: BoolLike & WithElement(lhs, I1)
    traits: [SameOperandsType]
    format: "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)"
    eval: >-
      match(predicate, false, false, true, true,
      oeq, lhs == rhs, ogt, lhs > rhs, oge, lhs >= rhs, olt, lhs < rhs, ole, lhs <= rhs,
      une, lhs != rhs, ule, !(lhs > rhs), ult, !(lhs >= rhs), uge, !(lhs < rhs), ugt, !(lhs <= rhs),
      one, lhs < rhs || lhs > rhs, ueq, !(lhs < rhs || lhs > rhs),
      uno, is_nan(lhs) || is_nan(rhs), ord, !(is_nan(lhs) || is_nan(rhs)))
    poison: >-
      has(fastmath, nnan) && (is_nan(lhs) || is_nan(rhs)) ||
      has(fastmath, ninf) && (is_inf(lhs) || is_inf(rhs))
    examples: ["%r = arith.cmpf olt, %a, %b : vector<4xf32>"]

  select:
    summary: One of two values, chosen whole by an i1 or lane by lane by a vector or tensor of them.
    family: Lanewise
    operands:
      - condition: BoolLike
      - true_value: AnyType
      - false_value: AnyType
    results:
      - result: AnyType
    traits: ["SameType(true_value, false_value, result)"]
    format: "$condition `,` $true_value `,` $false_value attr-dict `:` custom<SelectTypes>(type($condition), type($result))"
    hooks: [verify, simplify]
    eval: select(condition, true_value, false_value)
    examples:
      - "%r = arith.select %c, %a, %b : i32"
      - "%r = arith.select %mask, %a, %b : vector<4xi1>, vector<4xf32>"
    invalid_examples:
      - {text: "%r = arith.select %mask, %a, %b : tensor<?xi1>, tensor<4xf32>", error: condition}
