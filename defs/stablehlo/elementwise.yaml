# The ops that treat each element alike. What StableHLO leaves to the target, such as x / 0, is what XLA gives, and is not folded.
dialect: stablehlo

functions:
  part: {params: [e], is: "select(is(e, AnyComplex), e.element, e)"}
  is_natural: {params: [e], is: "is(e, UnsignedInteger | I1)"}
  minus:
    params: [a, b, e]
    is: select(is(e, AnyComplex), complex(real(a) - real(b), imag(a) - imag(b)), a - b)
  quotient:
    params: [a, b, e]
    is: >-
      select(is(e, AnyFloat), a / b, select(is(e, AnyComplex), inexact(true, complex.quotient(a, b)),
        select(b == 0, inexact(true, ^b), select(is_natural(e), udiv(a, b), sdiv(a, b)))))
  remainder:
    params: [a, b, e]
    is: >-
      select(is(e, AnyFloat), rem(a, b), select(is(e, AnyComplex), undefined("complex numbers have no remainder"),
        select(b == 0, inexact(true, a), select(is_natural(e), urem(a, b), srem(a, b)))))
  # ipow takes its exponent as signed. The top bit of an unsigned one makes no odd power differ, and every even one 0.
  power:
    params: [a, b, e]
    is: >-
      select(is(e, AnyFloat), pow(a, b), select(is(e, AnyComplex), inexact(true, complex.raised(a, b)),
        select(sge(b, 0), ipow(a, b), select(a & 1 == 0, convert(0, e), ipow(a, select(is_natural(e), b & max_signed(e), b))))))
  angle: {params: [a, b, e], is: "select(is(e, AnyComplex), inexact(true, complex.arc_tangent(a, b)), atan2(a, b))"}
  shifted_left: {params: [a, b, e], is: "select(ult(b, convert(width(e), e)), shl(a, b), convert(0, e))"}
  shifted_right: {params: [a, b, e], is: "select(ult(b, convert(width(e), e)), lshr(a, b), convert(0, e))"}
  shifted_with_sign: {params: [a, b, e], is: "ashr(a, umin(b, convert(width(e) - 1, e)))"}

  # The bits of a float as an unsigned integer that grows as the float does, from -NaN to NaN.
  total_rank:
    params: [x, e]
    is: let(n, bitcast(x, Integer(width(e))), select(is(e, F8E8M0FNU), n, select(signbit(x), ^n, n | min_signed(n))))
  # Complex numbers go by their real parts, and then by their imaginary ones.
  is_less:
    params: [a, b, e]
    is: >-
      select(is(e, AnyFloat), a < b, select(is(e, AnyComplex), real(a) < real(b) || real(a) == real(b) && imag(a) < imag(b),
        select(is_natural(e), ult(a, b), slt(a, b))))
  is_equal: {params: [a, b, e], is: "select(is(e, AnyComplex), real(a) == real(b) && imag(a) == imag(b), a == b)"}
  is_ordered:
    params: [direction, a, b, e]
    is: >-
      match(direction, EQ, is_equal(a, b, e), NE, !is_equal(a, b, e), LT, is_less(a, b, e), GT, is_less(b, a, e),
        LE, is_less(a, b, e) || is_equal(a, b, e), GE, is_less(b, a, e) || is_equal(a, b, e))
  compared:
    params: [direction, order, a, b, e]
    is: >-
      select(present(order) && order == TOTALORDER && is(e, AnyFloat),
        is_ordered(direction, total_rank(a, e), total_rank(b, e), UI64), is_ordered(direction, a, b, e))
  larger:
    params: [a, b, e]
    is: select(is(e, AnyFloat), maximum(a, b), select(is_less(b, a, e), a, b))
  smaller:
    params: [a, b, e]
    is: select(is(e, AnyFloat), minimum(a, b), select(is_less(a, b, e), a, b))
  # A tensor of rank 0 stands for one of any shape.
  spread_at: {params: [t, p], is: "select(rank(t) == 0, item(t), at(t, p))"}
  spreads_to: {params: [t, whole], is: "rank(t) == 0 || shape(t) == shape(whole) && same_shape(t, whole)"}

  # An element as an integer of its width, and back. The first part of anything is in the lowest bits.
  bits_of:
    params: [x, e]
    is: >-
      let(whole, Integer(width(e)), let(half, Integer(width(e) / 2), select(is(e, AnyComplex),
        zext(bitcast(real(x), half), whole) | shl(zext(bitcast(imag(x), half), whole), convert(width(half), whole)), bitcast(x, whole))))
  from_bits:
    params: [n, e]
    is: >-
      let(half, Integer(width(e) / 2), select(is(e, AnyComplex),
        complex(bitcast(trunc(n, half), e.element), bitcast(trunc(lshr(n, convert(width(half), type(n))), half), e.element)), bitcast(n, e)))

families:
  OfOne:
    operands: [operand: Tensor]
    traits: [Pure, Elementwise]
    format: "$operand attr-dict `:` compact-type(operands, results)"
    let:
      - e: element(operand)
      - is_complex: is(e, AnyComplex)
  Unary:
    family: OfOne
    results:
      - result: Tensor & Fits(kept_type(operand))
  Rounding:
    family: Unary
    operands: [operand: FloatTensor]
  Approximate:
    family: Unary
    operands: [operand: InexactTensor]
    attributes:
      - result_accuracy:
          type: Optional(ResultAccuracyAttr)
          default: "#stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>"
  Part:
    family: OfOne
    operands: [operand: TensorOf(Float | ComplexFloat) & Ranked]
    results:
      - result: FloatTensor & Fits(WithElement(operand, part(e)))

  OfTwo:
    operands: [lhs: Tensor, rhs: Tensor]
    traits: [Pure, Elementwise]
    let:
      - e: element(lhs)
    requires:
      - check: compatible(lhs, rhs) && shape(lhs) == shape(rhs)
        message: needs operands of one type
  Binary:
    family: OfTwo
    results:
      - result: Tensor & Fits(common(list(lhs, rhs), kept_element(lhs)))
    format: "$lhs `,` $rhs attr-dict `:` compact-type(operands, results)"
  Arithmetic:
    family: Binary
    operands: [lhs: NumberTensor, rhs: NumberTensor]
  Shift:
    family: Binary
    operands: [lhs: IntTensor, rhs: IntTensor]
  Bitwise:
    family: Binary
    operands: [lhs: BitsTensor, rhs: BitsTensor]
    traits: [Commutative]

constraints:
  NumberTensor: {is: TensorOf(Element & !I1) & Ranked, summary: a ranked tensor of numbers}
  BitsTensor: {is: TensorOf(I1 | Int) & Ranked, summary: a ranked tensor of booleans or integers}
  SignedTensor: {is: TensorOf(Signed | Float | ComplexFloat | Quantized) & Ranked, summary: a ranked tensor of numbers that have a sign}
  PlainTensor: {is: TensorOf(Element & !Quantized) & Ranked, summary: a ranked tensor that is not quantized}
  QuantizedTensor: {is: TensorOf(Quantized) & Ranked, summary: a ranked tensor of quantized numbers}

ops:
  add:
    summary: The sum of each pair of elements, or for booleans their "or".
    family: Binary
    traits: [Commutative]
    compute: build(shape(lhs), p, plus(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.add %a, %b : tensor<2xf32>"]
    invalid_examples:
      - {text: "%r = stablehlo.add %a, %b : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>", error: operands of one type}
      - {text: "%r = stablehlo.add %a, %a : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<?xf32, #stablehlo.bounds<4>>) -> tensor<5xf32>", error: fits}

  subtract:
    summary: Each element of lhs less that of rhs.
    family: Arithmetic
    compute: build(shape(lhs), p, minus(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.subtract %a, %b : tensor<2xf32>"]

  multiply:
    summary: The product of each pair of elements, or for booleans their "and".
    family: Binary
    traits: [Commutative]
    compute: build(shape(lhs), p, times(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.multiply %a, %b : tensor<2xf32>"]

  divide:
    summary: Each element of lhs over that of rhs. Integers are cut toward zero, and over 0 give all ones.
    family: Arithmetic
    compute: build(shape(lhs), p, quotient(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.divide %a, %b : tensor<2xi32>"]

  remainder:
    summary: What a division toward zero leaves, which has the sign of lhs. An integer over 0 leaves itself.
    family: Arithmetic
    compute: build(shape(lhs), p, remainder(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.remainder %a, %b : tensor<2xi32>"]

  power:
    summary: Each element of lhs raised to that of rhs.
    family: Arithmetic
    compute: build(shape(lhs), p, power(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.power %a, %b : tensor<2xf32>"]

  maximum:
    summary: The larger of each pair of elements, or NaN if either is one.
    family: Binary
    traits: [Commutative]
    compute: build(shape(lhs), p, larger(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.maximum %a, %b : tensor<2xf32>"]

  minimum:
    summary: The smaller of each pair of elements, or NaN if either is one.
    family: Binary
    traits: [Commutative]
    compute: build(shape(lhs), p, smaller(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.minimum %a, %b : tensor<2xf32>"]

  atan2:
    summary: The angle of each point whose x is in rhs and whose y is in lhs.
    family: Binary
    operands: [lhs: InexactTensor, rhs: InexactTensor]
    compute: build(shape(lhs), p, angle(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.atan2 %a, %b : tensor<2xf32>"]

  and:
    summary: The bits that are set in both operands.
    family: Bitwise
    compute: build(shape(lhs), p, at(lhs, p) & at(rhs, p))
    examples: ["%r = stablehlo.and %a, %b : tensor<2xi1>"]

  or:
    summary: The bits that are set in either operand.
    family: Bitwise
    compute: build(shape(lhs), p, at(lhs, p) | at(rhs, p))
    examples: ["%r = stablehlo.or %a, %b : tensor<2xi1>"]

  xor:
    summary: The bits in which the operands differ.
    family: Bitwise
    compute: build(shape(lhs), p, at(lhs, p) ^ at(rhs, p))
    examples: ["%r = stablehlo.xor %a, %b : tensor<2xui8>"]

  shift_left:
    summary: Moves bits up. A shift by the width or more gives 0.
    family: Shift
    compute: build(shape(lhs), p, shifted_left(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.shift_left %a, %b : tensor<2xi32>"]

  shift_right_logical:
    summary: Moves bits down, and fills with zeros.
    family: Shift
    compute: build(shape(lhs), p, shifted_right(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.shift_right_logical %a, %b : tensor<2xi32>"]

  shift_right_arithmetic:
    summary: Moves bits down, and fills with copies of the top one.
    family: Shift
    compute: build(shape(lhs), p, shifted_with_sign(at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.shift_right_arithmetic %a, %b : tensor<2xi32>"]

  negate:
    summary: Each element with the other sign. Integers wrap.
    family: Unary
    operands: [operand: NumberTensor]
    compute: build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex(-real(x), -imag(x)), -x)))
    examples: ["%r = stablehlo.negate %a : tensor<2xf32>"]

  abs:
    summary: The magnitude of each element, which for a complex number is real.
    family: OfOne
    operands: [operand: SignedTensor]
    results:
      - result: Tensor & Fits(WithElement(operand, select(is_complex, e.element, kept_element(operand))))
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex.modulus(x), abs(x)))))
    examples: ["%r = stablehlo.abs %z : (tensor<2xcomplex<f32>>) -> tensor<2xf32>"]

  sign:
    summary: Each element over its magnitude. Zeros and NaNs stay as they are.
    family: Unary
    operands: [operand: SignedTensor]
    compute: >-
      build(shape(operand), p, let(x, at(operand, p), select(is_complex, inexact(true, complex.heading(x)),
        select(is(e, AnyFloat), select(x == 0 || is_nan(x), x, copysign(convert(1, e), x)), smax(smin(x, 1), -1)))))
    examples: ["%r = stablehlo.sign %a : tensor<2xf32>"]

  not:
    summary: Each bit inverted.
    family: Unary
    operands: [operand: BitsTensor]
    compute: build(shape(operand), p, ^at(operand, p))
    examples: ["%r = stablehlo.not %a : tensor<2xi1>"]

  count_leading_zeros:
    summary: How many bits of each element are above the highest that is set.
    family: Unary
    operands: [operand: IntTensor]
    compute: build(shape(operand), p, ctlz(at(operand, p)))
    examples: ["%r = stablehlo.count_leading_zeros %a : tensor<2xi32>"]

  popcnt:
    summary: How many bits of each element are set.
    family: Unary
    operands: [operand: IntTensor]
    compute: build(shape(operand), p, ctpop(at(operand, p)))
    examples: ["%r = stablehlo.popcnt %a : tensor<2xi32>"]

  ceil:
    summary: Each element rounded up to a whole number.
    family: Rounding
    compute: build(shape(operand), p, ceil(at(operand, p)))
    examples: ["%r = stablehlo.ceil %a : tensor<2xf32>"]

  floor:
    summary: Each element rounded down to a whole number.
    family: Rounding
    compute: build(shape(operand), p, floor(at(operand, p)))
    examples: ["%r = stablehlo.floor %a : tensor<2xf32>"]

  round_nearest_afz:
    summary: The nearest whole number to each element, with halves going away from zero.
    family: Rounding
    compute: build(shape(operand), p, round(at(operand, p)))
    examples: ["%r = stablehlo.round_nearest_afz %a : tensor<2xf32>"]

  round_nearest_even:
    summary: The nearest whole number to each element, with halves going to the even one.
    family: Rounding
    compute: build(shape(operand), p, roundeven(at(operand, p)))
    examples: ["%r = stablehlo.round_nearest_even %a : tensor<2xf32>"]

  sqrt:
    summary: The square root of each element.
    family: Approximate
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex.root(x), sqrt(x)))))
    examples: ["%r = stablehlo.sqrt %a : tensor<2xf32>"]

  rsqrt:
    summary: One over the square root of each element.
    family: Approximate
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex.inverse_root(x), rsqrt(x)))))
    examples: ["%r = stablehlo.rsqrt %a : tensor<2xf32>"]

  cbrt:
    summary: The cube root of each element.
    family: Approximate
    compute: >-
      inexact(is_complex, build(shape(operand), p, let(x, at(operand, p),
        select(is_complex, complex.exponential(complex.over_real(complex.logarithm(x), 3)), cbrt(x)))))
    examples: ["%r = stablehlo.cbrt %a : tensor<2xf32>"]

  exponential:
    summary: e raised to each element.
    family: Approximate
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex.exponential(x), exp(x)))))
    examples: ["%r = stablehlo.exponential %a : tensor<2xf32>"]

  exponential_minus_one:
    summary: e raised to each element, less 1, which stays accurate near 0.
    family: Approximate
    compute: >-
      inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex.exponential_less_one(x), expm1(x)))))
    examples: ["%r = stablehlo.exponential_minus_one %a : tensor<2xf32>"]

  log:
    summary: The natural logarithm of each element.
    family: Approximate
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex.logarithm(x), log(x)))))
    examples: ["%r = stablehlo.log %a : tensor<2xf32>"]

  log_plus_one:
    summary: The natural logarithm of 1 more than each element, which stays accurate near 0.
    family: Approximate
    compute: >-
      inexact(is_complex, build(shape(operand), p, let(x, at(operand, p),
        select(is_complex, complex.logarithm_of_one_more(x), log1p(x)))))
    examples: ["%r = stablehlo.log_plus_one %a : tensor<2xf32>"]

  logistic:
    summary: 1 / (1 + e^-x) for each element x.
    family: Approximate
    compute: >-
      inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex,
        let(w, complex.exponential(complex(-real(x), -imag(x))), complex.quotient(convert(1, e), complex(1 + real(w), imag(w)))),
        convert(1 / (1 + exp(-convert(x, F64))), e)))))
    examples: ["%r = stablehlo.logistic %a : tensor<2xf32>"]

  sine:
    summary: The sine of each element.
    family: Approximate
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex.sine(x), sin(x)))))
    examples: ["%r = stablehlo.sine %a : tensor<2xf32>"]

  cosine:
    summary: The cosine of each element.
    family: Approximate
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex.cosine(x), cos(x)))))
    examples: ["%r = stablehlo.cosine %a : tensor<2xf32>"]

  tan:
    summary: The tangent of each element.
    family: Approximate
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex.tangent(x), tan(x)))))
    examples: ["%r = stablehlo.tan %a : tensor<2xf32>"]

  tanh:
    summary: The hyperbolic tangent of each element.
    family: Approximate
    compute: >-
      inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex.hyperbolic_tangent(x), tanh(x)))))
    examples: ["%r = stablehlo.tanh %a : tensor<2xf32>"]

  real:
    summary: The real part of each element.
    family: Part
    compute: build(shape(operand), p, let(x, at(operand, p), select(is_complex, real(x), x)))
    examples: ["%r = stablehlo.real %z : (tensor<2xcomplex<f32>>) -> tensor<2xf32>"]

  imag:
    summary: The imaginary part of each element, which is 0 for a float.
    family: Part
    compute: build(shape(operand), p, let(x, at(operand, p), select(is_complex, imag(x), convert(0, e))))
    examples: ["%r = stablehlo.imag %z : (tensor<2xcomplex<f32>>) -> tensor<2xf32>"]

  complex:
    summary: The complex numbers whose real parts are in lhs, and whose imaginary ones are in rhs.
    family: OfTwo
    operands: [lhs: TensorOf(F32 | F64) & Ranked, rhs: TensorOf(F32 | F64) & Ranked]
    results:
      - result: Tensor & Fits(common(list(lhs, rhs), Complex(e)))
    format: "$lhs `,` $rhs attr-dict `:` complex-type(operands, results)"
    compute: build(shape(lhs), p, complex(at(lhs, p), at(rhs, p)))
    examples: ["%z = stablehlo.complex %a, %b : tensor<2xcomplex<f32>>"]

  is_finite:
    summary: Whether each element is neither infinite nor a NaN.
    operands: [x: FloatTensor]
    results:
      - y: BoolTensor & Fits(WithElement(x, I1))
    traits: [Pure, Elementwise]
    format: "$x attr-dict `:` functional-type(operands, results)"
    compute: build(shape(x), p, is_finite(at(x, p)))
    examples: ["%r = stablehlo.is_finite %a : (tensor<2xf32>) -> tensor<2xi1>"]

  compare:
    summary: Whether each pair of elements is in a relation. Their type says how they are ordered, unless TOTALORDER ranks NaNs and zeros too.
    family: OfTwo
    attributes: [comparison_direction: ComparisonDirection, compare_type: Optional(ComparisonType)]
    results:
      - result: BoolTensor & Fits(common(list(lhs, rhs), I1))
    format: "keyword($comparison_direction) `,` $lhs `,` $rhs (`,` keyword($compare_type)^)? attr-dict `:` functional-type(operands, results)"
    compute: build(shape(lhs), p, compared(comparison_direction, compare_type, at(lhs, p), at(rhs, p), e))
    examples: ["%r = stablehlo.compare LT, %a, %b, FLOAT : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>"]

  select:
    summary: The elements of on_true where pred holds, and of on_false elsewhere. A pred of rank 0 chooses for all.
    operands: [pred: BoolTensor, on_true: Tensor, on_false: Tensor]
    results:
      - result: Tensor & Fits(common(list(on_true, on_false), kept_element(on_true)))
    traits: [Pure]
    format: "operands attr-dict `:` select-type(operands, results)"
    requires:
      - check: compatible(on_true, on_false) && shape(on_true) == shape(on_false)
        message: needs on_true and on_false to have one type
      - check: spreads_to(pred, on_true) && spreads_to(pred, on_false)
        message: needs pred to have rank 0, or the shape of the other operands
    compute: build(shape(on_true), p, select(spread_at(pred, p), at(on_true, p), at(on_false, p)))
    examples: ["%r = stablehlo.select %p, %a, %b : tensor<2xi1>, tensor<2xf32>"]

  clamp:
    summary: Each element, raised to min and then lowered to max. A limit of rank 0 holds for all.
    operands: [min: Tensor, operand: Tensor, max: Tensor]
    results:
      - result: Tensor & Fits(kept_type(operand))
    traits: [Pure]
    format: "$min `,` $operand `,` $max attr-dict `:` compact-type(operands, results)"
    let:
      - e: element(operand)
    requires:
      - check: same_element(min, operand) && same_element(max, operand)
        message: needs operands of one element type
      - check: spreads_to(min, operand) && spreads_to(max, operand)
        message: needs each limit to have rank 0, or the shape of the operand
    compute: build(shape(operand), p, smaller(larger(at(operand, p), spread_at(min, p), e), spread_at(max, p), e))
    examples: ["%r = stablehlo.clamp %lo, %x, %hi : (tensor<f32>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>"]

  convert:
    summary: Each element as one of another type. A float is cut toward zero and held within an integer type's range, and a NaN becomes 0.
    operands: [operand: PlainTensor]
    results:
      - result: PlainTensor & Fits(WithElement(operand, _))
    traits: [Pure, Elementwise]
    format: "$operand attr-dict `:` compact-type(operands, results)"
    compute: build(shape(operand), p, cast(at(operand, p), element(result)))
    examples: ["%r = stablehlo.convert %a : (tensor<2xf32>) -> tensor<2xi32>"]

  bitcast_convert:
    summary: The same bits as elements of another type. If the widths differ, a last dimension holds the narrower ones, lowest first.
    operands: [operand: Tensor]
    results: [result: Tensor]
    traits: [Pure]
    format: "$operand attr-dict `:` functional-type(operands, results)"
    let:
      - is_unchecked: is_quantized(operand) || is_quantized(result)
      - from: width(operand)
      - to: width(result)
      - outer: shape(operand)[:rank(operand) - 1]
      - out: match(true, from == to, shape(operand), from > to, concat(shape(operand), list(from / to)), _, outer)
    requires:
      - check: is(element(operand), AnyComplex) == is(element(result), AnyComplex)
        message: cannot cast between real and complex elements
      - check: is_unchecked || max(from, to) % min(from, to) == 0
        message: needs one width to be a multiple of the other
      - check: is_unchecked || from >= to || rank(operand) > 0 && shape(operand)[rank(operand) - 1] * from == to
        message: needs the operand's last dimension to hold the bits of one element of the result
      - is_unchecked || shape(result) == out
    compute: >-
      build(out, p, from_bits(match(true,
        from == to, bits_of(at(operand, p), element(operand)),
        from > to, trunc(lshr(bits_of(at(operand, p[:rank(operand)]), element(operand)), convert(p[rank(operand)] * to, Integer(from))), Integer(to)),
        _, range(to / from).fold(n, convert(0, Integer(to)), k,
          n | shl(zext(bits_of(at(operand, concat(p, list(k))), element(operand)), Integer(to)), convert(k * from, Integer(to))))),
        element(result)))
    examples:
      - "%r = stablehlo.bitcast_convert %a : (tensor<2xf32>) -> tensor<2x4xi8>"
      - "%r = stablehlo.bitcast_convert %a : (tensor<2x2xi32>) -> tensor<2xf64>"

  reduce_precision:
    summary: Each element as it would be in a format with so many bits, which has no subnormal numbers, and without mantissa bits no NaN.
    operands: [operand: FloatTensor]
    attributes: [exponent_bits: I32Attr & Min(1), mantissa_bits: I32Attr & Min(0)]
    results:
      - output: FloatTensor & Fits(kept_type(operand))
    traits: [Pure, Elementwise]
    format: "$operand `,` `format` `=` float-format($exponent_bits, $mantissa_bits) attr-dict `:` compact-type(operands, results)"
    let:
      - e: element(operand)
      - dropped: precision(e) - 1 - mantissa_bits
      - is_narrower: exponent_bits < width(e) - precision(e)
      - too_large: exp2(convert(shl(convert(1, I32), convert(exponent_bits - 1, I32)), F64))
    compute: >-
      build(shape(operand), p, let(x, at(operand, p), select(is_nan(x), select(mantissa_bits > 0, x, convert(inf, e)),
        let(n, bitcast(x, Integer(width(e))), let(unit, shl(convert(1, type(n)), convert(dropped, type(n))),
        let(y, select(dropped > 0, bitcast((n + lshr(unit, 1) - select(n & unit == 0, convert(1, type(n)), convert(0, type(n)))) & -unit, e), x),
        let(size, abs(convert(y, F64)), match(true,
          is_narrower && size >= too_large, copysign(convert(inf, e), x),
          is_narrower && size < 4 / too_large, copysign(convert(0, e), x),
          _, y))))))))
    examples: ["%r = stablehlo.reduce_precision %a, format = e5m10 : tensor<2xf32>"]

  uniform_quantize:
    summary: The nearest quantized number to each element.
    operands: [operand: FloatTensor]
    results:
      - result: QuantizedTensor & Fits(WithElement(operand, _))
    traits: [Pure, Elementwise]
    format: "$operand attr-dict `:` compact-type(operands, results)"
    examples: ["%q = stablehlo.uniform_quantize %a : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>"]

  uniform_dequantize:
    summary: The float that each quantized element stands for.
    operands: [operand: QuantizedTensor]
    results:
      - result: TensorOf(Float) & Ranked & Fits(WithElement(operand, _))
    traits: [Pure, Elementwise]
    format: "$operand attr-dict `:` compact-type(operands, results)"
    examples: ["%r = stablehlo.uniform_dequantize %q : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf32>"]
