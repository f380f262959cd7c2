dialect: math
summary: Mathematical functions on scalars, vectors and tensors.

families:
  IntUnary:
    family: arith.Lanewise
    operands:
      - operand: SignlessIntegerOrIndexLike
    results:
      - result: SignlessIntegerOrIndexLike
    traits: [SameOperandsAndResultType]
    format: "$operand attr-dict `:` type($result)"
  Classification:
    family: [arith.Lanewise, arith.FastMath]
    operands:
      - operand: FloatLike
    results:
      - result: BoolLike & WithElement(operand, I1)
    format: "$operand attr-dict `:` type($operand)"

ops:
  absi:
    summary: The magnitude of a signed integer. The most negative one stays as it is.
    go_name: AbsI
    family: IntUnary
    examples: ["%r = math.absi %a : i32"]

  ctlz:
    summary: The number of clear bits above the highest set one.
    go_name: CountLeadingZeros
    family: IntUnary
    examples: ["%r = math.ctlz %a : i32"]

  cttz:
    summary: The number of clear bits below the lowest set one.
    go_name: CountTrailingZeros
    family: IntUnary
    examples: ["%r = math.cttz %a : i32"]

  ctpop:
    summary: The number of set bits.
    go_name: CtPop
    family: IntUnary
    examples: ["%r = math.ctpop %a : i32"]

  ipowi:
    summary: A signed integer raised to a signed power, cut toward zero.
    go_name: IPowI
    family: arith.IntBinary
    examples: ["%r = math.ipowi %a, %b : i32"]

  absf:
    summary: A float with its sign cleared.
    go_name: AbsF
    family: arith.FloatUnary
    examples: ["%r = math.absf %a : f32"]

  ceil:
    summary: Rounds up to a whole number.
    family: arith.FloatUnary
    examples: ["%r = math.ceil %a : f32"]

  floor:
    summary: Rounds down to a whole number.
    family: arith.FloatUnary
    examples: ["%r = math.floor %a : f32"]

  round:
    summary: Rounds to the nearest whole number, with ties away from zero.
    family: arith.FloatUnary
    examples: ["%r = math.round %a : f32"]

  roundeven:
    summary: Rounds to the nearest whole number, with ties to the even one.
    go_name: RoundEven
    family: arith.FloatUnary
    examples: ["%r = math.roundeven %a : f32"]

  trunc:
    summary: Rounds toward zero to a whole number.
    family: arith.FloatUnary
    examples: ["%r = math.trunc %a : f32"]

  sqrt:
    summary: The square root.
    family: arith.FloatUnary
    examples: ["%r = math.sqrt %a fastmath<afn> : f32"]

  rsqrt:
    summary: One over the square root.
    family: arith.FloatUnary
    examples: ["%r = math.rsqrt %a : f32"]

  cbrt:
    summary: The cube root.
    family: arith.FloatUnary
    examples: ["%r = math.cbrt %a : f32"]

  exp:
    summary: The power of e.
    family: arith.FloatUnary
    examples: ["%r = math.exp %a : tensor<?xf64>"]

  exp2:
    summary: The power of two.
    family: arith.FloatUnary
    examples: ["%r = math.exp2 %a : f32"]

  expm1:
    summary: The power of e, less one, accurate near zero.
    go_name: ExpM1
    family: arith.FloatUnary
    examples: ["%r = math.expm1 %a : f32"]

  log:
    summary: The natural logarithm.
    family: arith.FloatUnary
    examples: ["%r = math.log %a : f32"]

  log2:
    summary: The logarithm to base two.
    family: arith.FloatUnary
    examples: ["%r = math.log2 %a : f32"]

  log10:
    summary: The logarithm to base ten.
    family: arith.FloatUnary
    examples: ["%r = math.log10 %a : f32"]

  log1p:
    summary: The natural logarithm of one more than the operand, accurate near zero.
    family: arith.FloatUnary
    examples: ["%r = math.log1p %a : f32"]

  sin:
    summary: The sine of an angle in radians.
    family: arith.FloatUnary
    examples: ["%r = math.sin %a : f32"]

  cos:
    summary: The cosine of an angle in radians.
    family: arith.FloatUnary
    examples: ["%r = math.cos %a : f32"]

  tan:
    summary: The tangent of an angle in radians.
    family: arith.FloatUnary
    examples: ["%r = math.tan %a : f32"]

  asin:
    summary: The inverse sine, in radians.
    family: arith.FloatUnary
    examples: ["%r = math.asin %a : f32"]

  acos:
    summary: The inverse cosine, in radians.
    family: arith.FloatUnary
    examples: ["%r = math.acos %a : f32"]

  atan:
    summary: The inverse tangent, in radians.
    family: arith.FloatUnary
    examples: ["%r = math.atan %a : f32"]

  sinh:
    summary: The hyperbolic sine.
    family: arith.FloatUnary
    examples: ["%r = math.sinh %a : f32"]

  cosh:
    summary: The hyperbolic cosine.
    family: arith.FloatUnary
    examples: ["%r = math.cosh %a : f32"]

  tanh:
    summary: The hyperbolic tangent.
    family: arith.FloatUnary
    examples: ["%r = math.tanh %a : vector<4xf32>"]

  asinh:
    summary: The inverse hyperbolic sine.
    family: arith.FloatUnary
    examples: ["%r = math.asinh %a : f32"]

  acosh:
    summary: The inverse hyperbolic cosine.
    family: arith.FloatUnary
    examples: ["%r = math.acosh %a : f32"]

  atanh:
    summary: The inverse hyperbolic tangent.
    family: arith.FloatUnary
    examples: ["%r = math.atanh %a : f32"]

  erf:
    summary: The error function.
    family: arith.FloatUnary
    examples: ["%r = math.erf %a : f32"]

  erfc:
    summary: One less the error function, accurate for large operands.
    family: arith.FloatUnary
    examples: ["%r = math.erfc %a : f32"]

  sincos:
    summary: Both the sine and the cosine of an angle in radians.
    family: [arith.Lanewise, arith.FastMath]
    operands:
      - operand: FloatLike
    results:
      - sin: FloatLike
      - cos: FloatLike
    traits: [SameOperandsAndResultType]
    format: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)"
    examples: ["%sin, %cos = math.sincos %a : f32"]

  atan2:
    summary: The angle of the point (rhs, lhs), in radians.
    family: arith.FloatBinary
    examples: ["%r = math.atan2 %a, %b : f32"]

  copysign:
    summary: The magnitude of lhs with the sign of rhs.
    go_name: CopySign
    family: arith.FloatBinary
    examples: ["%r = math.copysign %a, %b : f32"]

  powf:
    summary: A float raised to a float power.
    go_name: PowF
    family: arith.FloatBinary
    examples: ["%r = math.powf %a, %b : f32"]

  fpowi:
    summary: A float raised to a signed integer power.
    go_name: FPowI
    family: [arith.Lanewise, arith.FastMath]
    operands:
      - lhs: FloatLike
      - rhs: SignlessIntegerOrIndexLike
    results:
      - result: FloatLike & TypeOf(lhs)
    traits: [SameOperandsAndResultShape]
    format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)"
    examples: ["%r = math.fpowi %a, %n : f64, i32"]
    invalid_examples:
      - "%r = math.fpowi %a, %n : vector<2xf64>, i32"

  fma:
    summary: a * b + c, rounded once.
    family: [arith.Lanewise, arith.FastMath]
    operands: [a: FloatLike, b: FloatLike, c: FloatLike]
    results: [result: FloatLike]
    traits: [SameOperandsAndResultType]
    format: "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
    examples: ["%r = math.fma %a, %b, %c : f32"]

  clampf:
    summary: The float nearest to a value within a range. It is poison if min is above max.
    go_name: ClampF
    family: [arith.Lanewise, arith.FastMath]
    operands: [value: FloatLike, min: FloatLike, max: FloatLike]
    results: [result: FloatLike]
    traits: [SameOperandsAndResultType]
    format: "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
    examples: ["%r = math.clampf %a to [%low, %high] : f32"]

  isfinite:
    summary: Whether a float is neither infinite nor NaN.
    go_name: IsFinite
    family: Classification
    examples: ["%r = math.isfinite %a : f32"]

  isinf:
    summary: Whether a float is an infinity.
    go_name: IsInf
    family: Classification
    examples: ["%r = math.isinf %a : f32"]

  isnan:
    summary: Whether a float is a NaN.
    go_name: IsNaN
    family: Classification
    examples: ["%r = math.isnan %a : f32"]

  isnormal:
    summary: Whether a float is finite, and neither zero nor subnormal.
    go_name: IsNormal
    family: Classification
    examples: ["%r = math.isnormal %a : f32"]
