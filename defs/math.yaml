dialect: math
summary: Mathematical functions on scalars, vectors and tensors.
constant: arith.constant

functions:
  # The sign comes from the integer, since as a float a large one would be even.
  whole_power: {params: [x, n], is: "let(size, pow(abs(x), sitofp(n, x)), select(signbit(x) && cttz(n) == 0, -size, size))"}
  power_by_squaring:
    params: [x, n]
    is: >-
      let(power, reversed(range(width(n))).fold(y, convert(1, x), k, select(cttz(lshr(abs(n), convert(k, n))) == 0, y * y * x, y * y)),
        select(slt(n, 0), 1 / power, power))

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
    poison: has(fastmath, nnan) && is_nan(operand) || has(fastmath, ninf) && is_inf(operand)

ops:
  absi:
    summary: The magnitude of a signed integer. The most negative one stays as it is.
    go_name: AbsI
    family: IntUnary
    eval: abs(operand)
    examples: ["%r = math.absi %a : i32"]

  ctlz:
    summary: The number of clear bits above the highest set one.
    go_name: CountLeadingZeros
    family: IntUnary
    eval: ctlz(operand)
    examples: ["%r = math.ctlz %a : i32"]

  cttz:
    summary: The number of clear bits below the lowest set one.
    go_name: CountTrailingZeros
    family: IntUnary
    eval: cttz(operand)
    examples: ["%r = math.cttz %a : i32"]

  ctpop:
    summary: The number of set bits.
    go_name: CtPop
    family: IntUnary
    eval: ctpop(operand)
    examples: ["%r = math.ctpop %a : i32"]

  ipowi:
    summary: A signed integer raised to a signed power, cut toward zero.
    go_name: IPowI
    family: arith.IntBinary
    eval: ipow(lhs, rhs)
    undefined: lhs == 0 && slt(rhs, 0)
    examples: ["%r = math.ipowi %a, %b : i32"]

  absf:
    summary: A float with its sign cleared.
    go_name: AbsF
    family: arith.FloatUnary
    eval: abs(operand)
    examples: ["%r = math.absf %a : f32"]

  ceil:
    summary: Rounds up to a whole number.
    family: arith.FloatUnary
    eval: ceil(operand)
    examples: ["%r = math.ceil %a : f32"]

  floor:
    summary: Rounds down to a whole number.
    family: arith.FloatUnary
    eval: floor(operand)
    examples: ["%r = math.floor %a : f32"]

  round:
    summary: Rounds to the nearest whole number, with ties away from zero.
    family: arith.FloatUnary
    eval: round(operand)
    examples: ["%r = math.round %a : f32"]

  roundeven:
    summary: Rounds to the nearest whole number, with ties to the even one.
    go_name: RoundEven
    family: arith.FloatUnary
    eval: roundeven(operand)
    examples: ["%r = math.roundeven %a : f32"]

  trunc:
    summary: Rounds toward zero to a whole number.
    family: arith.FloatUnary
    eval: round_to_zero(operand)
    examples: ["%r = math.trunc %a : f32"]

  sqrt:
    summary: The square root.
    family: arith.FloatUnary
    eval: sqrt(operand)
    examples: ["%r = math.sqrt %a fastmath<afn> : f32"]

  rsqrt:
    summary: One over the square root.
    family: arith.FloatUnary
    eval: rsqrt(operand)
    examples: ["%r = math.rsqrt %a : f32"]

  cbrt:
    summary: The cube root.
    family: arith.FloatUnary
    eval: cbrt(operand)
    examples: ["%r = math.cbrt %a : f32"]

  exp:
    summary: The power of e.
    family: arith.FloatUnary
    eval: exp(operand)
    examples: ["%r = math.exp %a : tensor<?xf64>"]

  exp2:
    summary: The power of two.
    family: arith.FloatUnary
    eval: exp2(operand)
    examples: ["%r = math.exp2 %a : f32"]

  expm1:
    summary: The power of e, less one, accurate near zero.
    go_name: ExpM1
    family: arith.FloatUnary
    eval: expm1(operand)
    examples: ["%r = math.expm1 %a : f32"]

  log:
    summary: The natural logarithm.
    family: arith.FloatUnary
    eval: log(operand)
    examples: ["%r = math.log %a : f32"]

  log2:
    summary: The logarithm to base two.
    family: arith.FloatUnary
    eval: log2(operand)
    examples: ["%r = math.log2 %a : f32"]

  log10:
    summary: The logarithm to base ten.
    family: arith.FloatUnary
    eval: log10(operand)
    examples: ["%r = math.log10 %a : f32"]

  log1p:
    summary: The natural logarithm of one more than the operand, accurate near zero.
    family: arith.FloatUnary
    eval: log1p(operand)
    examples: ["%r = math.log1p %a : f32"]

  sin:
    summary: The sine of an angle in radians.
    family: arith.FloatUnary
    eval: sin(operand)
    examples: ["%r = math.sin %a : f32"]

  cos:
    summary: The cosine of an angle in radians.
    family: arith.FloatUnary
    eval: cos(operand)
    examples: ["%r = math.cos %a : f32"]

  tan:
    summary: The tangent of an angle in radians.
    family: arith.FloatUnary
    eval: tan(operand)
    examples: ["%r = math.tan %a : f32"]

  asin:
    summary: The inverse sine, in radians.
    family: arith.FloatUnary
    eval: asin(operand)
    examples: ["%r = math.asin %a : f32"]

  acos:
    summary: The inverse cosine, in radians.
    family: arith.FloatUnary
    eval: acos(operand)
    examples: ["%r = math.acos %a : f32"]

  atan:
    summary: The inverse tangent, in radians.
    family: arith.FloatUnary
    eval: atan(operand)
    examples: ["%r = math.atan %a : f32"]

  sinh:
    summary: The hyperbolic sine.
    family: arith.FloatUnary
    eval: sinh(operand)
    examples: ["%r = math.sinh %a : f32"]

  cosh:
    summary: The hyperbolic cosine.
    family: arith.FloatUnary
    eval: cosh(operand)
    examples: ["%r = math.cosh %a : f32"]

  tanh:
    summary: The hyperbolic tangent.
    family: arith.FloatUnary
    eval: tanh(operand)
    examples: ["%r = math.tanh %a : vector<4xf32>"]

  asinh:
    summary: The inverse hyperbolic sine.
    family: arith.FloatUnary
    eval: asinh(operand)
    examples: ["%r = math.asinh %a : f32"]

  acosh:
    summary: The inverse hyperbolic cosine.
    family: arith.FloatUnary
    eval: acosh(operand)
    examples: ["%r = math.acosh %a : f32"]

  atanh:
    summary: The inverse hyperbolic tangent.
    family: arith.FloatUnary
    eval: atanh(operand)
    examples: ["%r = math.atanh %a : f32"]

  erf:
    summary: The error function.
    family: arith.FloatUnary
    eval: erf(operand)
    examples: ["%r = math.erf %a : f32"]

  erfc:
    summary: One less the error function, accurate for large operands.
    family: arith.FloatUnary
    eval: erfc(operand)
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
    eval: [sin(operand), cos(operand)]
    poison: has(fastmath, nnan) && !is_finite(operand) || has(fastmath, ninf) && is_inf(operand)
    examples: ["%sin, %cos = math.sincos %a : f32"]

  atan2:
    summary: The angle of the point (rhs, lhs), in radians.
    family: arith.FloatBinary
    eval: atan2(lhs, rhs)
    examples: ["%r = math.atan2 %a, %b : f32"]

  copysign:
    summary: The magnitude of lhs with the sign of rhs.
    go_name: CopySign
    family: arith.FloatBinary
    eval: copysign(lhs, rhs)
    examples: ["%r = math.copysign %a, %b : f32"]

  powf:
    summary: A float raised to a float power.
    go_name: PowF
    family: arith.FloatBinary
    eval: pow(lhs, rhs)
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
    # Targets multiply, in an order of their own. pow has no value for floats wider than f64.
    compute: >-
      inexact(true, build(shape(lhs), p, select(width(lhs) > 64,
        power_by_squaring(at(lhs, p), at(rhs, p)), convert(whole_power(convert(at(lhs, p), F64), at(rhs, p)), lhs))))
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
    eval: fma(a, b, c)
    poison: >-
      has(fastmath, nnan) && (is_nan(a) || is_nan(b) || is_nan(c) || is_nan(result)) ||
      has(fastmath, ninf) && (is_inf(a) || is_inf(b) || is_inf(c) || is_inf(result))
    examples: ["%r = math.fma %a, %b, %c : f32"]

  clampf:
    summary: The float nearest to a value within a range. It is poison if min is above max.
    go_name: ClampF
    family: [arith.Lanewise, arith.FastMath]
    operands: [value: FloatLike, min: FloatLike, max: FloatLike]
    results: [result: FloatLike]
    traits: [SameOperandsAndResultType]
    format: "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
    eval: maximum(minimum(value, max), min)
    poison: >-
      min > max ||
      has(fastmath, nnan) && (is_nan(value) || is_nan(min) || is_nan(max)) ||
      has(fastmath, ninf) && (is_inf(value) || is_inf(min) || is_inf(max))
    examples: ["%r = math.clampf %a to [%low, %high] : f32"]

  isfinite:
    summary: Whether a float is neither infinite nor NaN.
    go_name: IsFinite
    family: Classification
    eval: is_finite(operand)
    examples: ["%r = math.isfinite %a : f32"]

  isinf:
    summary: Whether a float is an infinity.
    go_name: IsInf
    family: Classification
    eval: is_inf(operand)
    examples: ["%r = math.isinf %a : f32"]

  isnan:
    summary: Whether a float is a NaN.
    go_name: IsNaN
    family: Classification
    eval: is_nan(operand)
    examples: ["%r = math.isnan %a : f32"]

  isnormal:
    summary: Whether a float is finite, and neither zero nor subnormal.
    go_name: IsNormal
    family: Classification
    eval: is_normal(operand)
    examples: ["%r = math.isnormal %a : f32"]

rules:
  canonicalize:
    - math.absi(math.absi(x)) => math.absi(x)
    - math.ipowi(_, 0) => 1
    - math.ipowi(x, 1) => x
    - math.absf(math.absf(x)) => math.absf(x)
    - math.absf(arith.negf(x), f) => math.absf(x, f)
    - math.copysign(x, x) => x
