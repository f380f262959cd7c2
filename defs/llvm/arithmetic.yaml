dialect: llvm

constraints:
  Flat: "!AnyVector | Rank(1)"
  IntOrVector:
    summary: A signless integer, or an LLVM vector of them.
    is: ScalarOrVector(SignlessInteger) & Flat
  FloatOrVector:
    summary: An LLVM float, or an LLVM vector of them.
    is: ScalarOrVector(Float) & Flat
  BoolOrVector:
    summary: An i1, or an LLVM vector of them.
    is: ScalarOrVector(I1) & Flat

families:
  Lanewise:
    traits: [Pure, TriviallyUnrollable]

  Fastmath:
    attributes:
      - fastmathFlags: {type: FastmathFlags, default: none}

  Overflow:
    attributes:
      - overflowFlags: {type: IntegerOverflowFlags, default: none, property: enum}

  IntBinary:
    family: Lanewise
    operands:
      - lhs: IntOrVector
      - rhs: IntOrVector
    results:
      - res: IntOrVector
    traits: [IntBinArithOp]
    format: "$lhs `,` $rhs attr-dict `:` type($res)"

  Wrapping:
    family: [IntBinary, Overflow]
    format: "$lhs `,` $rhs (`overflow` `<` $overflowFlags^ `>`)? attr-dict `:` type($res)"

  Exact:
    family: IntBinary
    attributes:
      - isExact: {type: UnitAttr, summary: Makes a result that had to be rounded poison.}
    format: "(`exact` $isExact^)? $lhs `,` $rhs attr-dict `:` type($res)"

  FloatBinary:
    family: [Lanewise, Fastmath]
    operands:
      - lhs: FloatOrVector
      - rhs: FloatOrVector
    results:
      - res: FloatOrVector
    traits: [BinArithOp]
    format: "$lhs `,` $rhs attr-dict `:` type($res)"
    poison: has(fastmathFlags, nnan) && (is_nan(lhs) || is_nan(rhs) || is_nan(res))
      || has(fastmathFlags, ninf) && (is_inf(lhs) || is_inf(rhs) || is_inf(res))

ops:
  add:
    summary: Integer addition.
    family: Wrapping
    traits: [Commutative]
    eval: lhs + rhs
    poison: has(overflowFlags, nsw) && sadd_overflows(lhs, rhs) || has(overflowFlags, nuw) && uadd_overflows(lhs, rhs)
    examples:
      - "%r = llvm.add %a, %b overflow<nsw, nuw> : i32"
    invalid_examples:
      - "%r = llvm.add %a, %b : si32"
      - "%r = llvm.add %a, %b : index"
      - "%r = llvm.add %a, %b : vector<2x2xi32>"

  sub:
    summary: Integer subtraction.
    family: Wrapping
    eval: lhs - rhs
    poison: has(overflowFlags, nsw) && ssub_overflows(lhs, rhs) || has(overflowFlags, nuw) && usub_overflows(lhs, rhs)
    examples: ["%r = llvm.sub %a, %b : vector<4xi8>"]

  mul:
    summary: Integer multiplication.
    family: Wrapping
    traits: [Commutative]
    eval: lhs * rhs
    poison: has(overflowFlags, nsw) && smul_overflows(lhs, rhs) || has(overflowFlags, nuw) && umul_overflows(lhs, rhs)
    examples: ["%r = llvm.mul %a, %b overflow<nuw> : i64"]

  udiv:
    summary: Unsigned division.
    go_name: UDiv
    family: Exact
    eval: udiv(lhs, rhs)
    undefined: rhs == 0
    poison: isExact && urem(lhs, rhs) != 0
    examples: ["%r = llvm.udiv exact %a, %b : i32"]

  sdiv:
    summary: Signed division, rounded toward zero.
    go_name: SDiv
    family: Exact
    eval: sdiv(lhs, rhs)
    undefined: rhs == 0 || rhs == -1 && lhs == min_signed(lhs)
    poison: isExact && srem(lhs, rhs) != 0
    examples: ["%r = llvm.sdiv %a, %b : i32"]

  urem:
    summary: The remainder of unsigned division.
    go_name: URem
    family: IntBinary
    eval: urem(lhs, rhs)
    undefined: rhs == 0
    examples: ["%r = llvm.urem %a, %b : vector<[4]xi32>"]

  srem:
    summary: The remainder of signed division, with the sign of the dividend.
    go_name: SRem
    family: IntBinary
    eval: srem(lhs, rhs)
    undefined: rhs == 0 || rhs == -1 && lhs == min_signed(lhs)
    examples: ["%r = llvm.srem %a, %b : i32"]

  and:
    summary: Bitwise and.
    family: IntBinary
    traits: [Commutative]
    eval: lhs & rhs
    examples: ["%r = llvm.and %a, %b : i1"]

  or:
    summary: Bitwise or.
    family: IntBinary
    attributes:
      - isDisjoint: {type: UnitAttr, summary: Makes the result poison if the operands share a set bit.}
    traits: [Commutative]
    format: "(`disjoint` $isDisjoint^)? $lhs `,` $rhs attr-dict `:` type($res)"
    eval: lhs | rhs
    poison: isDisjoint && (lhs & rhs) != 0
    examples: ["%r = llvm.or disjoint %a, %b : i32"]

  xor:
    summary: Bitwise exclusive or.
    go_name: XOr
    family: IntBinary
    traits: [Commutative]
    eval: lhs ^ rhs
    examples: ["%r = llvm.xor %a, %b : i32"]

  shl:
    summary: A left shift.
    family: Wrapping
    eval: shl(lhs, rhs)
    poison: uge(rhs, width(lhs))
      || has(overflowFlags, nsw) && ashr(res, rhs) != lhs
      || has(overflowFlags, nuw) && lshr(res, rhs) != lhs
    examples: ["%r = llvm.shl %a, %b overflow<nsw> : i32"]

  lshr:
    summary: A right shift that fills with zeros.
    go_name: LShr
    family: Exact
    eval: lshr(lhs, rhs)
    poison: uge(rhs, width(lhs)) || isExact && shl(res, rhs) != lhs
    examples: ["%r = llvm.lshr exact %a, %b : i32"]

  ashr:
    summary: A right shift that fills with the sign bit.
    go_name: AShr
    family: Exact
    eval: ashr(lhs, rhs)
    poison: uge(rhs, width(lhs)) || isExact && shl(res, rhs) != lhs
    examples: ["%r = llvm.ashr %a, %b : i32"]

  fadd:
    summary: Float addition.
    go_name: FAdd
    family: FloatBinary
    traits: [Commutative]
    eval: either_zero(has(fastmathFlags, nsz), lhs + rhs)
    examples:
      - "%r = llvm.fadd %a, %b {fastmathFlags = #llvm.fastmath<fast>} : f32"
    invalid_examples:
      - "%r = llvm.fadd %a, %b : f8E4M3FN"

  fsub:
    summary: Float subtraction.
    go_name: FSub
    family: FloatBinary
    eval: either_zero(has(fastmathFlags, nsz), lhs - rhs)
    examples: ["%r = llvm.fsub %a, %b : vector<2xf64>"]

  fmul:
    summary: Float multiplication.
    go_name: FMul
    family: FloatBinary
    traits: [Commutative]
    eval: either_zero(has(fastmathFlags, nsz), lhs * rhs)
    examples: ["%r = llvm.fmul %a, %b : bf16"]

  fdiv:
    summary: Float division.
    go_name: FDiv
    family: FloatBinary
    eval: either_zero(has(fastmathFlags, nsz), lhs / rhs)
    examples: ["%r = llvm.fdiv %a, %b : f32"]

  frem:
    summary: The remainder of float division toward zero, as C's fmod gives it.
    go_name: FRem
    family: FloatBinary
    eval: either_zero(has(fastmathFlags, nsz), rem(lhs, rhs))
    examples: ["%r = llvm.frem %a, %b : f32"]

  fneg:
    summary: Flips the sign of a float.
    go_name: FNeg
    family: [Lanewise, Fastmath]
    operands:
      - operand: FloatOrVector
    results:
      - res: FloatOrVector
    traits: [SameOperandsAndResultType]
    format: "$operand attr-dict `:` type($res)"
    eval: either_zero(has(fastmathFlags, nsz), -operand)
    poison: has(fastmathFlags, nnan) && is_nan(operand) || has(fastmathFlags, ninf) && is_inf(operand)
    examples: ["%r = llvm.fneg %a : f32"]

  icmp:
    summary: Compares integers or pointers.
    go_name: ICmp
    family: Lanewise
    operands:
      - lhs: ScalarOrVector(SignlessInteger | PointerType) & Flat
      - rhs: ScalarOrVector(SignlessInteger | PointerType) & Flat
    attributes:
      - predicate: ICmpPredicate
    results:
      - res: BoolOrVector & WithElement(lhs, I1)
    traits: [SameOperandsType]
    format: "custom<ICmpPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"
    eval: match(predicate, eq, lhs == rhs, ne, lhs != rhs,
      slt, slt(lhs, rhs), sle, sle(lhs, rhs), sgt, sgt(lhs, rhs), sge, sge(lhs, rhs),
      ult, ult(lhs, rhs), ule, ule(lhs, rhs), ugt, ugt(lhs, rhs), uge, uge(lhs, rhs))
    examples:
      - '%r = llvm.icmp "slt" %a, %b : vector<4xi32>'
      - '%r = llvm.icmp "eq" %p, %q : !llvm.ptr'
    invalid_examples:
      - text: '%r = llvm.icmp "olt" %a, %b : i32'
        error: not a predicate
      - '%r = llvm.icmp "eq" %a, %b : f32'

  fcmp:
    summary: Compares floats.
    go_name: FCmp
    family: Lanewise
    operands:
      - lhs: FloatOrVector
      - rhs: FloatOrVector
    attributes:
      - predicate: FCmpPredicate
      - fastmathFlags: {type: FastmathFlags, default: none}
    results:
      - res: BoolOrVector & WithElement(lhs, I1)
    traits: [SameOperandsType]
    format: "custom<FCmpPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"
    eval: match(predicate, _false, false, _true, true,
      oeq, lhs == rhs, ogt, lhs > rhs, oge, lhs >= rhs, olt, lhs < rhs, ole, lhs <= rhs, one, lhs < rhs || lhs > rhs,
      une, lhs != rhs, ule, !(lhs > rhs), ult, !(lhs >= rhs), uge, !(lhs < rhs), ugt, !(lhs <= rhs), ueq, !(lhs < rhs || lhs > rhs),
      ord, !is_nan(lhs) && !is_nan(rhs), uno, is_nan(lhs) || is_nan(rhs))
    poison: has(fastmathFlags, nnan) && (is_nan(lhs) || is_nan(rhs))
      || has(fastmathFlags, ninf) && (is_inf(lhs) || is_inf(rhs))
    examples:
      - '%r = llvm.fcmp "olt" %a, %b : f32'

  select:
    summary: Chooses one of two values, whole or lane by lane.
    family: [Lanewise, Fastmath]
    operands:
      - condition: BoolOrVector
      - trueValue: Compatible
      - falseValue: Compatible
    results:
      - res: Compatible
    traits: ["SameType(trueValue, falseValue, res)"]
    format: "operands attr-dict `:` type($condition) `,` type($res)"
    eval: select(condition, trueValue, falseValue)
    examples: ["%r = llvm.select %c, %a, %b : i1, !llvm.ptr"]

  freeze:
    summary: Turns poison or undef into some fixed value, and passes other values on.
    family: Lanewise
    operands:
      - val: Compatible
    results:
      - res: Compatible
    traits: [SameOperandsAndResultType, ConstFold]
    format: "$val attr-dict `:` type($val)"
    examples: ["%r = llvm.freeze %a : i32"]
