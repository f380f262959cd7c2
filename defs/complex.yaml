dialect: complex
summary: Arithmetic on complex numbers whose parts are floats.
description: A function with several branches gives its principal value.
constant: [constant, arith.constant]

constraints:
  FloatComplex: ComplexOf(AnyFloat)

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
    requires:
      - check: same || list(operand, result).all(x, is(x, AnyInteger | AnyFloat | AnyComplex))
        message: needs integers, floats or complex numbers
      - check: same || is(operand, AnyComplex) != is(result, AnyComplex)
        message: needs a complex number on exactly one side
      - check: same || width(operand) == width(result)
        message: needs to keep the number of bits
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
    examples: ["%r = complex.abs %z : complex<f32>"]

  angle:
    summary: The angle from the positive real axis, in radians between -pi and pi.
    family: OfOne
    results: [result: AnyFloat & TypeOf(complex).element]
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
    compute: complex(real(lhs) + real(rhs), imag(lhs) + imag(rhs))
    examples: ["%r = complex.add %z, %w : complex<f32>"]

  sub:
    summary: The difference.
    family: Binary
    compute: complex(real(lhs) - real(rhs), imag(lhs) - imag(rhs))
    examples: ["%r = complex.sub %z, %w : complex<f32>"]

  mul:
    summary: The product, by the textbook formula with each step rounded.
    family: Binary
    compute: complex(real(lhs)*real(rhs) - imag(lhs)*imag(rhs), imag(lhs)*real(rhs) + real(lhs)*imag(rhs))
    examples: ["%r = complex.mul %z, %w fastmath<nnan,contract> : complex<f32>"]

  div:
    summary: The quotient.
    family: Binary
    examples: ["%r = complex.div %z, %w : complex<f32>"]

  pow:
    summary: The first operand raised to the second.
    family: Binary
    examples: ["%r = complex.pow %z, %w : complex<f32>"]

  atan2:
    summary: The arc tangent of lhs / rhs, which is -i log((rhs + i lhs) / sqrt(lhs^2 + rhs^2)).
    family: Binary
    examples: ["%r = complex.atan2 %z, %w : complex<f32>"]

  powi:
    summary: A complex number raised to a signed integer.
    operands: [lhs: FloatComplex, rhs: SignlessInteger]
    attributes: [fastmath: Optional(arith.FastMathFlags)]
    results: [result: FloatComplex]
    traits: [Pure, Elementwise, "SameType(lhs, result)"]
    format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)"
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
    examples: ["%r = complex.sign %z : complex<f32>"]

  sqrt:
    summary: The square root.
    family: Unary
    examples: ["%r = complex.sqrt %z : complex<f32>"]

  rsqrt:
    summary: One over the square root.
    family: Unary
    examples: ["%r = complex.rsqrt %z : complex<f32>"]

  exp:
    summary: e raised to the operand.
    family: Unary
    examples: ["%r = complex.exp %z : complex<f32>"]

  expm1:
    summary: e raised to the operand, less one.
    family: Unary
    examples: ["%r = complex.expm1 %z : complex<f32>"]

  log:
    summary: The natural logarithm.
    family: Unary
    examples: ["%r = complex.log %z : complex<f32>"]

  log1p:
    summary: The natural logarithm of one plus the operand.
    family: Unary
    examples: ["%r = complex.log1p %z : complex<f32>"]

  sin:
    summary: The sine.
    family: Unary
    examples: ["%r = complex.sin %z : complex<f32>"]

  cos:
    summary: The cosine.
    family: Unary
    examples: ["%r = complex.cos %z : complex<f32>"]

  tan:
    summary: The tangent.
    family: Unary
    examples: ["%r = complex.tan %z : complex<f32>"]

  tanh:
    summary: The hyperbolic tangent.
    family: Unary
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
