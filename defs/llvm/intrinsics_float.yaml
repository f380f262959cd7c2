dialect: llvm

families:
  Intrinsic:
    results:
      - res: Compatible
    traits: [Pure]

  CallSyntax:
    family: Intrinsic
    format: "`(` operands `)` attr-dict `:` functional-type(operands, results)"

  Uniform:
    family: [CallSyntax, Lanewise]
    traits: [SameOperandsAndResultType]

  FloatUnaryIntrinsic:
    family: [Uniform, Fastmath]
    operands:
      - in: FloatOrVector
    poison: has(fastmathFlags, nnan) && (is_nan(in) || is_nan(res))
      || has(fastmathFlags, ninf) && (is_inf(in) || is_inf(res))

  FloatBinaryIntrinsic:
    family: [Uniform, Fastmath]
    operands:
      - a: FloatOrVector
      - b: FloatOrVector
    poison: has(fastmathFlags, nnan) && (is_nan(a) || is_nan(b) || is_nan(res))
      || has(fastmathFlags, ninf) && (is_inf(a) || is_inf(b) || is_inf(res))

  FloatTernaryIntrinsic:
    family: [Uniform, Fastmath]
    operands:
      - a: FloatOrVector
      - b: FloatOrVector
      - c: FloatOrVector
    poison: has(fastmathFlags, nnan) && (is_nan(a) || is_nan(b) || is_nan(c) || is_nan(res))
      || has(fastmathFlags, ninf) && (is_inf(a) || is_inf(b) || is_inf(c) || is_inf(res))

  FloatDecomposition:
    family: [CallSyntax, Fastmath]
    operands:
      - val: FloatOrVector

  FloatAndPower:
    family: [CallSyntax, Lanewise, Fastmath]
    operands:
      - val: FloatOrVector
      - power: SignlessInteger

  RoundToInt:
    family: [CallSyntax, Lanewise]
    operands:
      - val: FloatOrVector

  Constrained:
    operands:
      - arg: Compatible
    attributes:
      - roundingmode: RoundingMode & Min(0)
      - fpExceptionBehavior: FPExceptionBehavior
    results:
      - res: Compatible
    format: "$arg $roundingmode $fpExceptionBehavior attr-dict `:` type($arg) `to` type(results)"

ops:
  intr.tanh:
    summary: The hyperbolic tangent.
    family: FloatUnaryIntrinsic
    eval: tanh(in)
    examples: ["%r = llvm.intr.tanh(%a) {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32"]

  intr.sinh:
    summary: The hyperbolic sine.
    family: FloatUnaryIntrinsic
    eval: sinh(in)
    examples: ["%r = llvm.intr.sinh(%a) : (f32) -> f32"]

  intr.cosh:
    summary: The hyperbolic cosine.
    family: FloatUnaryIntrinsic
    eval: cosh(in)
    examples: ["%r = llvm.intr.cosh(%a) : (f32) -> f32"]

  intr.sin:
    summary: The sine.
    family: FloatUnaryIntrinsic
    eval: sin(in)
    examples: ["%r = llvm.intr.sin(%a) : (f32) -> f32"]

  intr.cos:
    summary: The cosine.
    family: FloatUnaryIntrinsic
    eval: cos(in)
    examples: ["%r = llvm.intr.cos(%a) : (f32) -> f32"]

  intr.tan:
    summary: The tangent.
    family: FloatUnaryIntrinsic
    eval: tan(in)
    examples: ["%r = llvm.intr.tan(%a) : (f32) -> f32"]

  intr.asin:
    summary: The inverse sine.
    go_name: ASin
    family: FloatUnaryIntrinsic
    eval: asin(in)
    examples: ["%r = llvm.intr.asin(%a) : (f32) -> f32"]

  intr.acos:
    summary: The inverse cosine.
    go_name: ACos
    family: FloatUnaryIntrinsic
    eval: acos(in)
    examples: ["%r = llvm.intr.acos(%a) : (f32) -> f32"]

  intr.atan:
    summary: The inverse tangent.
    go_name: ATan
    family: FloatUnaryIntrinsic
    eval: atan(in)
    examples: ["%r = llvm.intr.atan(%a) : (f32) -> f32"]

  intr.exp:
    summary: e to a power.
    family: FloatUnaryIntrinsic
    eval: exp(in)
    examples: ["%r = llvm.intr.exp(%a) : (f32) -> f32"]

  intr.exp2:
    summary: Two to a power.
    family: FloatUnaryIntrinsic
    eval: exp2(in)
    examples: ["%r = llvm.intr.exp2(%a) : (f32) -> f32"]

  intr.exp10:
    summary: Ten to a power.
    family: FloatUnaryIntrinsic
    eval: pow(10, in)
    examples: ["%r = llvm.intr.exp10(%a) : (f32) -> f32"]

  intr.log:
    summary: The natural logarithm.
    family: FloatUnaryIntrinsic
    eval: log(in)
    examples: ["%r = llvm.intr.log(%a) : (f32) -> f32"]

  intr.log2:
    summary: The logarithm to base two.
    family: FloatUnaryIntrinsic
    eval: log2(in)
    examples: ["%r = llvm.intr.log2(%a) : (f32) -> f32"]

  intr.log10:
    summary: The logarithm to base ten.
    family: FloatUnaryIntrinsic
    eval: log10(in)
    examples: ["%r = llvm.intr.log10(%a) : (f32) -> f32"]

  intr.sqrt:
    summary: The square root.
    family: FloatUnaryIntrinsic
    eval: sqrt(in)
    examples: ["%r = llvm.intr.sqrt(%a) : (f32) -> f32"]

  intr.fabs:
    summary: Clears the sign of a float.
    go_name: FAbs
    family: FloatUnaryIntrinsic
    eval: abs(in)
    examples: ["%r = llvm.intr.fabs(%a) : (f32) -> f32"]

  intr.ceil:
    summary: Rounds up to a whole number.
    go_name: FCeil
    family: FloatUnaryIntrinsic
    eval: ceil(in)
    examples: ["%r = llvm.intr.ceil(%a) : (f32) -> f32"]

  intr.floor:
    summary: Rounds down to a whole number.
    go_name: FFloor
    family: FloatUnaryIntrinsic
    eval: floor(in)
    examples: ["%r = llvm.intr.floor(%a) : (f32) -> f32"]

  intr.trunc:
    summary: Rounds toward zero to a whole number.
    go_name: FTrunc
    family: FloatUnaryIntrinsic
    eval: round_to_zero(in)
    examples: ["%r = llvm.intr.trunc(%a) : (f32) -> f32"]

  intr.round:
    summary: The nearest whole number, with ties away from zero.
    family: FloatUnaryIntrinsic
    eval: round(in)
    examples: ["%r = llvm.intr.round(%a) : (f32) -> f32"]

  intr.roundeven:
    summary: The nearest whole number, with ties to even.
    go_name: RoundEven
    family: FloatUnaryIntrinsic
    eval: roundeven(in)
    examples: ["%r = llvm.intr.roundeven(%a) : (f32) -> f32"]

  intr.rint:
    summary: Rounds to a whole number in the default mode, and may signal that this is inexact.
    family: FloatUnaryIntrinsic
    eval: roundeven(in)
    examples: ["%r = llvm.intr.rint(%a) : (f32) -> f32"]

  intr.nearbyint:
    summary: Rounds to a whole number in the default mode, and signals nothing.
    family: FloatUnaryIntrinsic
    eval: roundeven(in)
    examples: ["%r = llvm.intr.nearbyint(%a) : (f32) -> f32"]

  intr.atan2:
    summary: The angle of the point (b, a).
    go_name: ATan2
    family: FloatBinaryIntrinsic
    eval: atan2(a, b)
    examples: ["%r = llvm.intr.atan2(%a, %b) : (f32, f32) -> f32"]

  intr.pow:
    summary: a to the power b.
    family: FloatBinaryIntrinsic
    eval: pow(a, b)
    examples: ["%r = llvm.intr.pow(%a, %b) : (f32, f32) -> f32"]

  intr.copysign:
    summary: The magnitude of a with the sign of b.
    go_name: CopySign
    family: FloatBinaryIntrinsic
    eval: copysign(a, b)
    examples: ["%r = llvm.intr.copysign(%a, %b) : (f32, f32) -> f32"]

  intr.maxnum:
    summary: The larger float, or the one that is not a NaN.
    go_name: MaxNum
    family: FloatBinaryIntrinsic
    traits: [Commutative]
    eval: maxnum(a, b)
    examples: ["%r = llvm.intr.maxnum(%a, %b) : (f32, f32) -> f32"]

  intr.minnum:
    summary: The smaller float, or the one that is not a NaN.
    go_name: MinNum
    family: FloatBinaryIntrinsic
    traits: [Commutative]
    eval: minnum(a, b)
    examples: ["%r = llvm.intr.minnum(%a, %b) : (f32, f32) -> f32"]

  intr.maximum:
    summary: The larger float, or a NaN if either is one.
    family: FloatBinaryIntrinsic
    traits: [Commutative]
    eval: maximum(a, b)
    examples: ["%r = llvm.intr.maximum(%a, %b) : (f32, f32) -> f32"]

  intr.minimum:
    summary: The smaller float, or a NaN if either is one.
    family: FloatBinaryIntrinsic
    traits: [Commutative]
    eval: minimum(a, b)
    examples: ["%r = llvm.intr.minimum(%a, %b) : (f32, f32) -> f32"]

  intr.fma:
    summary: a * b + c, rounded once.
    go_name: FMA
    family: FloatTernaryIntrinsic
    eval: fma(a, b, c)
    examples: ["%r = llvm.intr.fma(%a, %b, %c) : (f32, f32, f32) -> f32"]

  intr.fmuladd:
    summary: a * b + c, rounded once or twice as the target prefers.
    go_name: FMulAdd
    family: FloatTernaryIntrinsic
    eval: fma(a, b, c)
    examples: ["%r = llvm.intr.fmuladd(%a, %b, %c) : (f32, f32, f32) -> f32"]

  intr.powi:
    summary: A float to an integer power.
    go_name: PowI
    family: FloatAndPower
    examples: ["%r = llvm.intr.powi(%a, %n) : (f32, i32) -> f32"]

  intr.ldexp:
    summary: A float times a power of two.
    go_name: LoadExp
    family: FloatAndPower
    examples: ["%r = llvm.intr.ldexp(%a, %n) : (f32, i32) -> f32"]

  intr.frexp:
    summary: Splits a float into a fraction and a power of two.
    go_name: FractionExp
    family: FloatDecomposition
    examples: ["%r = llvm.intr.frexp(%a) : (f32) -> !llvm.struct<(f32, i32)>"]

  intr.sincos:
    summary: The sine and the cosine.
    family: FloatDecomposition
    hooks: [verify]
    examples: ["%r = llvm.intr.sincos(%a) : (f32) -> !llvm.struct<(f32, f32)>"]
    invalid_examples:
      - {text: "%r = llvm.intr.sincos(%a) : (f32) -> !llvm.struct<(f32, f64)>", error: a struct of two}

  intr.lround:
    summary: The nearest C long, with ties away from zero.
    family: RoundToInt
    examples: ["%r = llvm.intr.lround(%a) : (f32) -> i64"]

  intr.llround:
    summary: The nearest C long long, with ties away from zero.
    family: CallSyntax
    operands:
      - val: Float
    examples: ["%r = llvm.intr.llround(%a) : (f32) -> i64"]

  intr.lrint:
    summary: Rounds to a C long in the current mode.
    family: RoundToInt
    examples: ["%r = llvm.intr.lrint(%a) : (f32) -> i64"]

  intr.llrint:
    summary: Rounds to a C long long in the current mode.
    family: RoundToInt
    examples: ["%r = llvm.intr.llrint(%a) : (f32) -> i64"]

  intr.is.fpclass:
    summary: Whether a float is in one of the classes that a mask selects.
    go_name: IsFPClass
    family: [Intrinsic, Lanewise]
    operands:
      - in: FloatOrVector
    attributes:
      - bit: I32Attr
    examples: ['%r = "llvm.intr.is.fpclass"(%a) <{bit = 3 : i32}> : (f32) -> i1']

  # These may read the rounding mode and raise exceptions, so they are not Pure.
  intr.experimental.constrained.fptrunc:
    summary: fptrunc with a stated rounding mode and treatment of exceptions.
    go_name: ConstrainedFPTrunc
    family: Constrained
    examples: ["%r = llvm.intr.experimental.constrained.fptrunc %a towardzero ignore : f64 to f32"]
    invalid_examples:
      - "%r = llvm.intr.experimental.constrained.fptrunc %a invalid ignore : f64 to f32"

  intr.experimental.constrained.sitofp:
    summary: sitofp with a stated rounding mode and treatment of exceptions.
    go_name: ConstrainedSIToFP
    family: Constrained
    examples: ["%r = llvm.intr.experimental.constrained.sitofp %a upward strict : i32 to f32"]

  intr.experimental.constrained.uitofp:
    summary: uitofp with a stated rounding mode and treatment of exceptions.
    go_name: ConstrainedUIToFP
    family: Constrained
    examples: ["%r = llvm.intr.experimental.constrained.uitofp %a dynamic maytrap : i32 to f32"]

  intr.experimental.constrained.fpext:
    summary: fpext with a stated treatment of exceptions.
    go_name: ConstrainedFPExt
    operands:
      - arg: Compatible
    attributes:
      - fpExceptionBehavior: FPExceptionBehavior
    results:
      - res: Compatible
    format: "$arg $fpExceptionBehavior attr-dict `:` type($arg) `to` type(results)"
    examples: ["%r = llvm.intr.experimental.constrained.fpext %a strict : f32 to f64"]
