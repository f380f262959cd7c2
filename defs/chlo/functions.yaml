# Functions of each element that stablehlo lacks.
dialect: chlo

functions:
  opposite: {params: [z], is: "complex(-real(z), -imag(z))"}
  conjugate: {params: [z], is: "complex(real(z), -imag(z))"}
  # Kahan's formulas take the inverse functions from these two roots, so that a zero's sign chooses the side of a cut.
  root_below: {params: [z], is: "complex.root(complex(1 - real(z), -imag(z)))"}
  root_above: {params: [z], is: "complex.root(complex(1 + real(z), imag(z)))"}
  # The real part of the root of 1 - z^2, and the imaginary part of the arc sine.
  arc_parts:
    params: [z]
    is: let(s, root_below(z), let(t, root_above(z), complex(real(s)*real(t) - imag(s)*imag(t), asinh(real(s)*imag(t) - imag(s)*real(t)))))
  arc_sine: {params: [z], is: "let(w, arc_parts(z), complex(atan2(real(z), real(w)), imag(w)))"}
  arc_cosine: {params: [z], is: "complex(2 * atan2(real(root_below(z)), real(root_above(z))), -imag(arc_parts(z)))"}
  area_cosine: {params: [z], is: "let(w, arc_cosine(z), complex(abs(imag(w)), copysign(real(w), imag(z))))"}
  area_tangent:
    params: [z]
    is: complex.over_real(complex.plus(complex.logarithm_of_one_more(z), opposite(complex.logarithm_of_one_more(opposite(z)))), 2)
  # The bits of a float count its magnitude, so its neighbours are one more and one less.
  neighbour:
    params: [x, toward, e]
    is: >-
      let(n, bitcast(x, Integer(width(e))), match(true,
        is_nan(x) || is_nan(toward), x + toward,
        x == toward, toward,
        x == 0, copysign(bitcast(convert(1, type(n)), e), toward),
        (x < toward) == (x > 0), bitcast(n + 1, e),
        _, let(y, bitcast(n - 1, e), select(is_nan(y), convert(0, e), y))))

  # These work on f64. Each sums twelve terms, and takes the rest from the series of Euler and Maclaurin.
  positive_zeta:
    params: [x, q]
    is: >-
      let(a, q + 12, let(first, pow(a, -x),
        let(weights, list(0.08333333333333333, -1.388888888888889e-3, 3.306878306878307e-5, -8.267195767195767e-7,
          2.08767569878681e-8, -5.284190138687493e-10, 1.338253653068468e-11, -3.389680296322583e-13),
        let(series, reversed(range(len(weights))).fold(rest, convert(0, F64), k,
          convert(weights[k], F64) + rest * (x + convert(2*k + 1, F64)) * (x + convert(2*k + 2, F64)) / (a*a)),
        reversed(range(12)).fold(total, select(first == 0, first, first * (a/(x - 1) + 0.5 + series*x/a)), k,
          total + pow(q + convert(k, F64), -x))))))
  # The terms below zero are the difference of two sums above it.
  hurwitz_zeta:
    params: [x, q]
    is: >-
      match(true,
        x == 1, convert(inf, F64),
        x < 1 || q <= 0 && x != floor(x), convert(nan, F64),
        q <= 0 && q == floor(q), select(rem(x, 2) == 0, convert(inf, F64), convert(nan, F64)),
        q < 0, positive_zeta(x, q - floor(q)) + pow(-1, x) * positive_zeta(x, ceil(q) - q) - pow(-1, x) * positive_zeta(x, 1 - q),
        _, positive_zeta(x, q))
  positive_digamma:
    params: [x]
    is: >-
      let(a, x + 12, let(w, 1 / (a*a),
        range(12).fold(total, log(a) - 0.5/a - w/12 * (1 - w/10 * (1 - w*10/21 * (1 - w*21/20 * (1 - w*20/11 * (1 - w*7601/2730))))), k,
          total - 1 / (x + convert(k, F64)))))
  digamma:
    params: [x]
    is: >-
      match(true,
        x > 0, positive_digamma(x),
        x == floor(x), convert(nan, F64),
        _, positive_digamma(1 - x) - 3.141592653589793 / tan(3.141592653589793 * (x - round(x))))
  zeta: {params: [x, q, e], is: "inexact(true, convert(hurwitz_zeta(convert(x, F64), convert(q, F64)), e))"}
  # 171! is the first factorial that is infinite.
  polygamma:
    params: [order, point, e]
    is: >-
      let(n, convert(order, F64), let(x, convert(point, F64), inexact(true, convert(match(true,
        n == 0, digamma(x),
        n < 0 || n != floor(n), convert(nan, F64),
        _, range(int(convert(minimum(n, 171), I32))).fold(scale, -pow(-1, n), k, scale * convert(k + 1, F64)) * hurwitz_zeta(n + 1, x)), e))))

families:
  OfOne:
    operands: [operand: InexactTensor]
    traits: [Pure]
    format: "$operand attr-dict `:` type($operand) `->` type($result)"
    let:
      - e: element(operand)
      - is_complex: is(e, AnyComplex)
  Unary:
    family: OfOne
    results:
      - result: Tensor & Fits(type(operand))
  OfFloat:
    family: Unary
    operands: [operand: FloatTensor]
  Test:
    family: OfOne
    operands: [operand: FloatTensor]
    results:
      - result: Tensor & Fits(WithElement(operand, I1))
  # Its op names its two operands `pair`.
  OfTwo:
    results:
      - result: Tensor & Fits(select(pair.all(t, is(t, Ranked)), stablehlo.common(pair, e), Tensor(merge(pair.map(t, shape(t))), e)))
    traits: [Pure]
    let:
      - e: element(pair[0])
    requires:
      - check: fits(pair[0], pair[1]) && shape(pair[0]) == shape(pair[1])
        message: needs operands of one type

ops:
  asin:
    summary: The arc sine of each element.
    family: Unary
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, arc_sine(x), asin(x)))))
    examples: ["%r = chlo.asin %a : tensor<2xf32> -> tensor<2xf32>"]

  acos:
    summary: The arc cosine of each element.
    family: Unary
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, arc_cosine(x), acos(x)))))
    examples: ["%r = chlo.acos %a : tensor<2xf32> -> tensor<2xf32>"]

  atan:
    summary: The arc tangent of each element.
    family: Unary
    compute: >-
      inexact(is_complex, build(shape(operand), p, let(x, at(operand, p),
        select(is_complex, complex.over_i(area_tangent(complex.times_i(x))), atan(x)))))
    examples: ["%r = chlo.atan %a : tensor<2xf32> -> tensor<2xf32>"]

  asinh:
    summary: The inverse hyperbolic sine of each element.
    family: Unary
    compute: >-
      inexact(is_complex, build(shape(operand), p, let(x, at(operand, p),
        select(is_complex, complex.over_i(arc_sine(complex.times_i(x))), asinh(x)))))
    examples: ["%r = chlo.asinh %a : tensor<2xf32> -> tensor<2xf32>"]

  acosh:
    summary: The inverse hyperbolic cosine of each element.
    family: Unary
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, area_cosine(x), acosh(x)))))
    examples: ["%r = chlo.acosh %a : tensor<2xf32> -> tensor<2xf32>"]

  atanh:
    summary: The inverse hyperbolic tangent of each element.
    family: Unary
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, area_tangent(x), atanh(x)))))
    examples: ["%r = chlo.atanh %a : tensor<2xf32> -> tensor<2xf32>"]

  sinh:
    summary: The hyperbolic sine of each element.
    family: Unary
    compute: >-
      inexact(is_complex, build(shape(operand), p, let(x, at(operand, p),
        select(is_complex, complex.over_i(complex.sine(complex.times_i(x))), sinh(x)))))
    examples: ["%r = chlo.sinh %a : tensor<2xf32> -> tensor<2xf32>"]

  cosh:
    summary: The hyperbolic cosine of each element.
    family: Unary
    compute: >-
      inexact(is_complex, build(shape(operand), p, let(x, at(operand, p),
        select(is_complex, complex.cosine(complex.times_i(x)), cosh(x)))))
    examples: ["%r = chlo.cosh %a : tensor<2xf32> -> tensor<2xf32>"]

  tan:
    summary: The tangent of each element.
    family: Unary
    compute: inexact(is_complex, build(shape(operand), p, let(x, at(operand, p), select(is_complex, complex.tangent(x), tan(x)))))
    examples: ["%r = chlo.tan %a : tensor<2xf32> -> tensor<2xf32>"]

  conj:
    summary: Each element with the sign of its imaginary part changed.
    family: Unary
    compute: build(shape(operand), p, let(x, at(operand, p), select(is_complex, conjugate(x), x)))
    examples: ["%r = chlo.conj %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>"]

  square:
    summary: Each element times itself.
    family: Unary
    compute: build(shape(operand), p, let(y, at(operand, p), stablehlo.times(y, y, e)))
    examples: ["%r = chlo.square %a : tensor<2xf32> -> tensor<2xf32>"]

  _asin_acos_kernel:
    summary: What the arc sine and arc cosine of a complex number share, which is the real part of sqrt(1 - z^2), and the size of their imaginary part.
    family: Unary
    go_name: AsinAcosKernel
    operands: [operand: TensorOf(stablehlo.ComplexFloat)]
    compute: build(shape(operand), p, inexact(true, let(w, arc_parts(at(operand, p)), complex(real(w), abs(imag(w))))))
    examples: ["%r = chlo._asin_acos_kernel %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>"]

  erf:
    summary: The error function of each element.
    family: OfFloat
    compute: build(shape(operand), p, erf(at(operand, p)))
    examples: ["%r = chlo.erf %a : tensor<2xf32> -> tensor<2xf32>"]

  erfc:
    summary: 1 less the error function of each element, which stays accurate for large ones.
    family: OfFloat
    compute: build(shape(operand), p, erfc(at(operand, p)))
    examples: ["%r = chlo.erfc %a : tensor<2xf32> -> tensor<2xf32>"]

  erf_inv:
    summary: The inverse of the error function at each element.
    family: OfFloat
    examples: ["%r = chlo.erf_inv %a : tensor<2xf32> -> tensor<2xf32>"]

  lgamma:
    summary: The logarithm of the magnitude of the gamma function at each element.
    family: OfFloat
    examples: ["%r = chlo.lgamma %a : tensor<2xf32> -> tensor<2xf32>"]

  digamma:
    summary: The derivative of lgamma at each element.
    family: OfFloat
    compute: build(shape(operand), p, inexact(true, convert(digamma(convert(at(operand, p), F64)), e)))
    examples: ["%r = chlo.digamma %a : tensor<2xf32> -> tensor<2xf32>"]

  bessel_i1e:
    summary: The modified Bessel function of the first kind and of order 1 at each element x, times e^-|x|.
    family: Unary
    examples: ["%r = chlo.bessel_i1e %a : tensor<2xf32> -> tensor<2xf32>"]

  is_inf:
    summary: Whether each element is an infinity.
    family: Test
    compute: build(shape(operand), p, is_inf(at(operand, p)))
    examples: ["%r = chlo.is_inf %a : tensor<2xf32> -> tensor<2xi1>"]

  is_pos_inf:
    summary: Whether each element is the positive infinity.
    family: Test
    compute: build(shape(operand), p, let(y, at(operand, p), is_inf(y) && y > 0))
    examples: ["%r = chlo.is_pos_inf %a : tensor<2xf32> -> tensor<2xi1>"]

  is_neg_inf:
    summary: Whether each element is the negative infinity.
    family: Test
    compute: build(shape(operand), p, let(y, at(operand, p), is_inf(y) && y < 0))
    examples: ["%r = chlo.is_neg_inf %a : tensor<2xf32> -> tensor<2xi1>"]

  next_after:
    summary: The float next to each element of x, on the side of that of y.
    family: OfTwo
    operands: [x: FloatTensor, y: FloatTensor]
    format: "$x `,` $y attr-dict `:` type($x) `,` type($y) `->` type($result)"
    let:
      - pair: list(x, y)
    compute: build(shape(x), p, neighbour(at(x, p), at(y, p), e))
    examples: ["%r = chlo.next_after %x, %y : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32>"]

  polygamma:
    summary: The derivative of order n of digamma, at x.
    family: OfTwo
    operands: [n: FloatTensor, x: FloatTensor]
    format: "$n `,` $x attr-dict `:` type($n) `,` type($x) `->` type($result)"
    let:
      - pair: list(n, x)
    compute: build(shape(x), p, polygamma(at(n, p), at(x, p), e))
    examples: ["%r = chlo.polygamma %n, %x : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32>"]

  zeta:
    summary: Hurwitz's zeta function, the sum of (q + k)^-x over all whole k from 0 up.
    family: OfTwo
    operands: [x: FloatTensor, q: FloatTensor]
    format: "$x `,` $q attr-dict `:` type($x) `,` type($q) `->` type($result)"
    let:
      - pair: list(x, q)
    compute: build(shape(x), p, zeta(at(x, p), at(q, p), e))
    examples: ["%r = chlo.zeta %x, %q : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32>"]

  mulhi:
    summary: The upper half of the full product of each pair of integers.
    family: OfTwo
    operands: [lhs: stablehlo.IntTensor, rhs: stablehlo.IntTensor]
    traits: [Commutative]
    format: "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)"
    let:
      - pair: list(lhs, rhs)
    compute: build(shape(lhs), p, select(is(e, UnsignedInteger), umulh(at(lhs, p), at(rhs, p)), smulh(at(lhs, p), at(rhs, p))))
    examples: ["%r = chlo.mulhi %lhs, %rhs : tensor<2xi32>, tensor<2xi32> -> tensor<2xi32>"]
