dialect: complex
summary: Arithmetic on complex numbers whose parts are floats.
description: A function with several branches gives its principal value.
constant: [constant, arith.constant]

constraints:
  FloatComplex: ComplexOf(AnyFloat)

# Each step is rounded in the format of the parts. Targets use other formulas, so an op that calls these is not folded.
functions:
  like: {params: [n, x], is: "convert(n, type(x))"}
  # a * b, where a zero stays one whatever b is.
  scaled: {params: [a, b], is: "select(a == 0, select(signbit(b) && !is_nan(b), -a, a), a * b)"}
  # 1 for an infinity and 0 for all else, with x's sign.
  direction: {params: [x], is: "copysign(like(select(is_inf(x), 1, 0), x), x)"}
  is_zero: {params: [z], is: real(z) == 0 && imag(z) == 0}
  is_infinite: {params: [z], is: is_inf(real(z)) || is_inf(imag(z))}
  is_bounded: {params: [z], is: is_finite(real(z)) && is_finite(imag(z))}
  longer: {params: [z], is: "maximum(abs(real(z)), abs(imag(z)))"}
  slope: {params: [z], is: "minimum(abs(real(z)), abs(imag(z))) / longer(z)"}
  times_i: {params: [z], is: "complex(-imag(z), real(z))"}
  over_i: {params: [z], is: "complex(imag(z), -real(z))"}
  over_real: {params: [z, x], is: "complex(real(z) / x, imag(z) / x)"}
  plus: {params: [z, w], is: "complex(real(z) + real(w), imag(z) + imag(w))"}
  times: {params: [z, w], is: "complex(real(z)*real(w) - imag(z)*imag(w), imag(z)*real(w) + real(z)*imag(w))"}
  modulus:
    params: [z]
    is: select(is_infinite(z), like(inf, real(z)), select(is_zero(z), longer(z), longer(z) * sqrt(let(r, slope(z), 1 + r*r))))
  argument: {params: [z], is: "atan2(imag(z), real(z))"}
  # Smith's division, which squares nothing, for a w whose real part is the larger.
  smith:
    params: [z, w]
    is: let(r, imag(w) / real(w), over_real(complex(real(z) + imag(z)*r, imag(z) - real(z)*r), real(w) + imag(w)*r))
  # The special cases are those of Annex G of C.
  quotient:
    params: [z, w]
    is: >-
      match(true,
        is_zero(w), let(far, copysign(like(inf, real(w)), real(w)), complex(far * real(z), far * imag(z))),
        is_infinite(z) && is_bounded(w),
          let(q, times(complex(direction(real(z)), direction(imag(z))), complex(real(w), -imag(w))), complex(real(q) * inf, imag(q) * inf)),
        is_bounded(z) && is_infinite(w),
          let(q, times(z, complex(direction(real(w)), -direction(imag(w)))), complex(scaled(like(0, real(q)), real(q)), scaled(like(0, real(q)), imag(q)))),
        abs(real(w)) < abs(imag(w)), smith(over_i(z), over_i(w)),
        _, smith(z, w))
  # The larger part of the root is taken from a sum that cannot cancel. Scaling by 4 keeps that in range.
  root:
    params: [z]
    is: >-
      let(x, real(z), let(y, imag(z), match(true,
        is_zero(z), complex(abs(x), y),
        is_inf(y), complex(abs(y), y),
        _, let(big, select(longer(z) > 1,
            2 * sqrt(abs(x)/8 + modulus(over_real(z, like(4, x)))/2), sqrt(2*abs(x) + 2*modulus(z)) / 2),
          let(small, abs(y) / (2*big), select(x < 0, complex(small, copysign(big, y)), complex(big, copysign(small, y))))))))
  # e^x * factor, also where e^x alone overflows.
  grown: {params: [x, factor], is: "select(is_inf(exp(x)), scaled(scaled(factor, exp(x/2)), exp(x/2)), scaled(factor, exp(x)))"}
  exponential:
    params: [z]
    is: >-
      let(x, real(z), let(y, imag(z), match(true,
        is_inf(x) && !is_finite(y), select(x < 0, complex(like(0, x), 0), complex(x, nan)),
        _, complex(grown(x, cos(y)), grown(x, sin(y))))))
  logarithm:
    params: [z]
    is: complex(select(is_zero(z) || !is_bounded(z), log(modulus(z)), log(longer(z)) + let(r, slope(z), log1p(r*r)) / 2), argument(z))
  hyperbolic_tangent:
    params: [z]
    is: >-
      let(x, real(z), let(y, imag(z), let(rest, 4 * exp(-2 * abs(x)), select(1 + rest == 1,
        complex(copysign(like(1, x), x), select(is_inf(x) && !is_finite(y), rest, sin(y) * cos(y) * rest)),
        let(below, sinh(x)*sinh(x) + cos(y)*cos(y), complex(sinh(x) * cosh(x) / below, scaled(sin(y), cos(y) / below)))))))
  heading: {params: [z], is: "select(is_zero(z), z, let(w, over_real(z, longer(z)), over_real(w, modulus(w))))"}
  inverse_root:
    params: [z]
    is: >-
      match(true,
        is_zero(z), complex(like(inf, real(z)), nan),
        is_infinite(z), complex(like(0, real(z)), copysign(like(0, real(z)), -imag(z))),
        _, let(r, root(z), over_real(over_real(complex(real(r), -imag(r)), modulus(r)), modulus(r))))
  exponential_less_one:
    params: [z]
    is: >-
      let(x, real(z), let(y, imag(z), let(e, exponential(z),
        complex(select(abs(x) < 1, expm1(x)*cos(y) - 2*sin(y/2)*sin(y/2), real(e) - 1), imag(e)))))
  logarithm_of_one_more:
    params: [z]
    is: >-
      let(x, real(z), let(y, imag(z), let(shifted, complex(x + 1, y),
        select(longer(z) < 0.5, complex(log1p(x*(x + 2) + y*y) / 2, argument(shifted)), logarithm(shifted)))))
  # An invalid operation gives a negative NaN on x86. Other targets leave its sign clear.
  raised:
    params: [z, w]
    is: >-
      match(true,
        is_zero(w), like(1, z),
        is_zero(z), select(real(w) > 0, like(0, z), let(no_number, -like(nan, real(z)), complex(no_number, no_number))),
        _, exponential(times(w, logarithm(z))))
  sine: {params: [z], is: "complex(scaled(sin(real(z)), cosh(imag(z))), scaled(sinh(imag(z)), cos(real(z))))"}
  cosine:
    params: [z]
    is: let(x, real(z), let(y, imag(z), complex(cos(x) * cosh(y), -select(y == 0, scaled(y, sin(x)), scaled(sin(x), sinh(y))))))
  tangent: {params: [z], is: over_i(hyperbolic_tangent(times_i(z)))}
  # The logarithm magnifies the last bit of the root, so that is taken in polar form, as in MLIR's lowering.
  arc_tangent:
    params: [y, x]
    is: >-
      let(squares, plus(times(y, y), times(x, x)), let(half, argument(squares) / 2,
        let(radius, sqrt(longer(squares)) * pow(1 + slope(squares)*slope(squares), 0.25),
        let(turn, quotient(plus(x, times_i(y)), complex(radius * cos(half), scaled(sin(half), radius))),
          over_i(complex(log(modulus(turn)), argument(turn)))))))

attributes:
  number:
    summary: A complex number. Its text names the type of the parts, as in <:f32 1.0, -2.0>.
    params:
      - real: FloatAttr
      - imag: FloatAttr
      - type: SelfType(AnyType)
    hooks: [syntax]
    requires:
      - check: type(real) == type(imag) && type == Complex(type(real))
        message: needs both parts to have the element type of its complex type

families:
  OfOne:
    family: arith.FastMath
    operands: [complex: FloatComplex]
    traits: [Pure, Elementwise]
    format: "$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)"
  Unary:
    family: OfOne
    results: [result: FloatComplex]
    traits: [SameOperandsAndResultType]
  OfTwo:
    operands: [lhs: FloatComplex, rhs: FloatComplex]
    traits: [Pure, Elementwise]
  Binary:
    family: [OfTwo, arith.FastMath]
    results: [result: FloatComplex]
    traits: [SameOperandsAndResultType, BinArithOp]
    format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
  Comparison:
    family: OfTwo
    results: [result: I1]
    traits: [SameOperandsType]
    format: "$lhs `,` $rhs attr-dict `:` type($lhs)"

ops:
  constant:
    summary: A complex number known at compile time.
    attributes:
      - value: {type: ArrayAttr & Length(2) & Each(FloatAttr | IntegerAttr), summary: "The real part, then the imaginary one."}
    results: [complex: AnyComplex]
    traits: [Pure, ConstantLike]
    format: "$value attr-dict `:` type($complex)"
    result_names: [cst]
    requires:
      - check: value.all(part, type(part) == complex.element)
        message: needs both parts to have the result's element type
    examples: ["%cst = complex.constant [0.5 : f32, -2.0 : f32] : complex<f32>"]
    invalid_examples:
      - {text: "%k = complex.constant [0.5, 1.0, 2.0] : complex<f64>", error: value}
      - {text: "%k = complex.constant [0.5 : f32, 1.0] : complex<f32>", error: both parts}

  create:
    summary: The complex number with the given parts.
    operands:
      - real: AnyFloat & TypeOf(complex).element
      - imaginary: AnyFloat & TypeOf(complex).element
    results: [complex: FloatComplex]
    traits: [Pure]
    format: "$real `,` $imaginary attr-dict `:` type($complex)"
    compute: complex(real, imaginary)
    examples: ["%z = complex.create %x, %y : complex<f32>"]

  bitcast:
    summary: The bits of a complex number as an integer or float of the same width, or the reverse.
    operands: [operand: AnyType]
    results: [result: AnyType]
    traits: [Pure, Cast]
    format: "$operand attr-dict `:` type($operand) `to` type($result)"
    let:
      - same: type(operand) == type(result)
      - whole: Integer(width(operand))
      - half: Integer(width(operand) / 2)
      - shift: convert(width(operand) / 2, whole)
    requires:
      - check: same || list(operand, result).all(x, is(x, AnyInteger | AnyFloat | AnyComplex))
        message: needs integers, floats or complex numbers
      - check: same || is(operand, AnyComplex) != is(result, AnyComplex)
        message: needs a complex number on exactly one side
      - check: same || width(operand) == width(result)
        message: needs to keep the number of bits
    # The real part has the low bits, as on a little-endian target.
    compute: >-
      match(true, same, operand,
        is(operand, AnyComplex), inexact(true,
          bitcast(zext(bitcast(real(operand), half), whole) | shl(zext(bitcast(imag(operand), half), whole), shift), result)),
        _, inexact(true, let(bits, bitcast(operand, whole),
          complex(bitcast(trunc(bits, half), type(result).element), bitcast(trunc(lshr(bits, shift), half), type(result).element)))))
    examples: ["%bits = complex.bitcast %z : complex<f16> to i32"]
    invalid_examples:
      - {text: "%r = complex.bitcast %x : i64 to f64", error: exactly one side}
      - {text: "%r = complex.bitcast %z : complex<f32> to i32", error: number of bits}

  re:
    summary: The real part.
    family: OfOne
    results: [real: AnyFloat & TypeOf(complex).element]
    compute: real(complex)
    examples: ["%r = complex.re %z : complex<f32>"]

  im:
    summary: The imaginary part.
    family: OfOne
    results: [imaginary: AnyFloat & TypeOf(complex).element]
    compute: imag(complex)
    examples: ["%r = complex.im %z : complex<f32>"]

  abs:
    summary: The distance from zero.
    family: OfOne
    results: [result: AnyFloat & TypeOf(complex).element]
    compute: inexact(true, modulus(complex))
    examples: ["%r = complex.abs %z : complex<f32>"]

  angle:
    summary: The angle from the positive real axis, in radians between -pi and pi.
    family: OfOne
    results: [result: AnyFloat & TypeOf(complex).element]
    compute: inexact(true, argument(complex))
    examples: ["%r = complex.angle %z : complex<f32>"]

  eq:
    summary: Whether both parts are equal. With a NaN they are not.
    go_name: Equal
    family: Comparison
    compute: real(lhs) == real(rhs) && imag(lhs) == imag(rhs)
    examples: ["%r = complex.eq %z, %w : complex<f32>"]

  neq:
    summary: Whether either part differs. With a NaN it does.
    go_name: NotEqual
    family: Comparison
    compute: real(lhs) != real(rhs) || imag(lhs) != imag(rhs)
    examples: ["%r = complex.neq %z, %w : complex<f32>"]

  add:
    summary: The sum.
    family: Binary
    compute: plus(lhs, rhs)
    examples: ["%r = complex.add %z, %w : complex<f32>"]

  sub:
    summary: The difference.
    family: Binary
    compute: complex(real(lhs) - real(rhs), imag(lhs) - imag(rhs))
    examples: ["%r = complex.sub %z, %w : complex<f32>"]

  mul:
    summary: The product, by the textbook formula with each step rounded.
    family: Binary
    compute: times(lhs, rhs)
    examples: ["%r = complex.mul %z, %w fastmath<nnan,contract> : complex<f32>"]

  div:
    summary: The quotient.
    family: Binary
    compute: inexact(true, quotient(lhs, rhs))
    examples: ["%r = complex.div %z, %w : complex<f32>"]

  pow:
    summary: The first operand raised to the second.
    family: Binary
    compute: inexact(true, raised(lhs, rhs))
    examples: ["%r = complex.pow %z, %w : complex<f32>"]

  atan2:
    summary: The arc tangent of lhs / rhs, which is -i log((rhs + i lhs) / sqrt(lhs^2 + rhs^2)).
    family: Binary
    compute: inexact(true, arc_tangent(lhs, rhs))
    examples: ["%r = complex.atan2 %z, %w : complex<f32>"]

  powi:
    summary: A complex number raised to a signed integer.
    operands: [lhs: FloatComplex, rhs: SignlessInteger]
    attributes: [fastmath: Optional(arith.FastMathFlags)]
    results: [result: FloatComplex]
    traits: [Pure, Elementwise, "SameType(lhs, result)"]
    format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)"
    let:
      # Squares and multiplies, for each bit after the highest that is set.
      - count: abs(rhs)
      - bits: reversed(range(width(rhs))).map(k, lshr(count, convert(k, rhs))).filter(n, n != 0)
      - power: >-
          select(rhs == 0, like(1, lhs),
            bits[1:].fold(z, complex(real(lhs), imag(lhs)), n, select(cttz(n) == 0, times(times(z, z), lhs), times(z, z))))
    compute: inexact(true, select(slt(rhs, 0), quotient(like(1, lhs), power), power))
    examples: ["%r = complex.powi %z, %n : complex<f32>, i32"]

  neg:
    summary: The number with the signs of both parts flipped.
    family: Unary
    compute: complex(-real(complex), -imag(complex))
    examples: ["%r = complex.neg %z : complex<f32>"]

  conj:
    summary: The number with the sign of its imaginary part flipped.
    family: Unary
    compute: complex(real(complex), -imag(complex))
    examples: ["%r = complex.conj %z : complex<f32>"]

  sign:
    summary: The number divided by its distance from zero, or zero for zero.
    family: Unary
    compute: inexact(true, heading(complex))
    examples: ["%r = complex.sign %z : complex<f32>"]

  sqrt:
    summary: The square root.
    family: Unary
    compute: inexact(true, root(complex))
    examples: ["%r = complex.sqrt %z : complex<f32>"]

  rsqrt:
    summary: One over the square root.
    family: Unary
    compute: inexact(true, inverse_root(complex))
    examples: ["%r = complex.rsqrt %z : complex<f32>"]

  exp:
    summary: e raised to the operand.
    family: Unary
    compute: inexact(true, exponential(complex))
    examples: ["%r = complex.exp %z : complex<f32>"]

  expm1:
    summary: e raised to the operand, less one.
    family: Unary
    compute: inexact(true, exponential_less_one(complex))
    examples: ["%r = complex.expm1 %z : complex<f32>"]

  log:
    summary: The natural logarithm.
    family: Unary
    compute: inexact(true, logarithm(complex))
    examples: ["%r = complex.log %z : complex<f32>"]

  log1p:
    summary: The natural logarithm of one plus the operand.
    family: Unary
    compute: inexact(true, logarithm_of_one_more(complex))
    examples: ["%r = complex.log1p %z : complex<f32>"]

  sin:
    summary: The sine.
    family: Unary
    compute: inexact(true, sine(complex))
    examples: ["%r = complex.sin %z : complex<f32>"]

  cos:
    summary: The cosine.
    family: Unary
    compute: inexact(true, cosine(complex))
    examples: ["%r = complex.cos %z : complex<f32>"]

  tan:
    summary: The tangent.
    family: Unary
    compute: inexact(true, tangent(complex))
    examples: ["%r = complex.tan %z : complex<f32>"]

  tanh:
    summary: The hyperbolic tangent.
    family: Unary
    compute: inexact(true, hyperbolic_tangent(complex))
    examples: ["%r = complex.tanh %z : complex<f32>"]

# Only what is exact in floats. MLIR also takes (a - b) + b for a, and log(exp(z)) for z.
rules:
  canonicalize:
    - {rule: "complex.create(complex.re(z), complex.im(z)) => z", unchecked: true}
    - {rule: "complex.re(complex.create(a, _)) => a", unchecked: true}
    - {rule: "complex.im(complex.create(_, b)) => b", unchecked: true}
    - {rule: "complex.re(complex.neg(complex.create(a, _))) => arith.negf(a)", unchecked: true}
    - {rule: "complex.im(complex.neg(complex.create(_, b))) => arith.negf(b)", unchecked: true}
    - {rule: "complex.neg(complex.neg(z)) => z", unchecked: true}
    - {rule: "complex.conj(complex.conj(z)) => z", unchecked: true}
    - {rule: "complex.bitcast(complex.bitcast(x)) => arith.bitcast(x)", unchecked: true}
    - {rule: "complex.bitcast(arith.bitcast(x)) => complex.bitcast(x)", unchecked: true}
