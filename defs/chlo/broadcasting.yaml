# The elementwise ops whose operands are first stretched to one shape. As upstream, shapes that cannot be are refused only when the op runs.
dialect: chlo

functions:
  # The dimension of the result that each of t's becomes. Without a list of them, shapes are lined up at their ends.
  places: {params: [t, n, listed], is: "select(rank(t) < n && present(listed), listed, range(n - rank(t), n))"}
  lined_up: {params: [t, ds, n], is: "range(n).map(d, select(contains(ds, d), or_dynamic(shape(t)[position(ds, d)]), 1))"}
  may_stretch: {params: [a, b], is: "range(len(a)).all(d, a[d] == b[d] || list(a[d], b[d]).any(n, n == 1 || n == dynamic))"}
  stretched: {params: [a, b], is: "range(len(a)).map(d, select(a[d] == 1 || a[d] == dynamic && b[d] != 1, b[d], a[d]))"}
  stretched_at: {params: [t, ds, p], is: "at(t, range(len(ds)).map(d, select(shape(t)[d] == 1, 0, p[ds[d]])))"}

families:
  Stretching:
    operands: [lhs: Tensor, rhs: Tensor]
    attributes: [broadcast_dimensions: Optional(DenseI64ArrayAttr)]
    traits: [Pure]
    format: "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($result)"
    let:
      - e: element(lhs)
      - n: max(rank(lhs), rank(rhs))
      - left: places(lhs, n, broadcast_dimensions)
      - right: places(rhs, n, broadcast_dimensions)
      - agree: >-
          len(left) == rank(lhs) && len(right) == rank(rhs) && list(left, right).all(ds, distinct(ds) && stablehlo.within(ds, n)) &&
          may_stretch(lined_up(lhs, left, n), lined_up(rhs, right, n))
      - sizes: stretched(lined_up(lhs, left, n), lined_up(rhs, right, n))
      - out: select(agree, sizes, undefined("the shapes {} and {} cannot be stretched to one", shape(lhs), shape(rhs)))
      - known: select(agree, sizes, unknown)
    requires:
      - check: stablehlo.same_element(lhs, rhs)
        message: needs operands of one element type
  Binary:
    family: Stretching
    results:
      - result: Tensor & Fits(Tensor(known, stablehlo.kept_element(lhs)))
  Bitwise:
    family: Binary
    operands: [lhs: TensorOf(I1 | stablehlo.Int), rhs: TensorOf(I1 | stablehlo.Int)]

ops:
  broadcast_add:
    summary: The stablehlo.add of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.plus(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_add %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_subtract:
    summary: The stablehlo.subtract of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.minus(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_subtract %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_multiply:
    summary: The stablehlo.multiply of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.times(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_multiply %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_divide:
    summary: The stablehlo.divide of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.quotient(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_divide %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_remainder:
    summary: The stablehlo.remainder of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.remainder(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_remainder %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_power:
    summary: The stablehlo.power of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.power(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_power %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_maximum:
    summary: The stablehlo.maximum of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.larger(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_maximum %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_minimum:
    summary: The stablehlo.minimum of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.smaller(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_minimum %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_atan2:
    summary: The stablehlo.atan2 of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.angle(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_atan2 %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_shift_left:
    summary: The stablehlo.shift_left of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.shifted_left(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_shift_left %a, %b : (tensor<3x2xi32>, tensor<2xi32>) -> tensor<3x2xi32>"]

  broadcast_shift_right_logical:
    summary: The stablehlo.shift_right_logical of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.shifted_right(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_shift_right_logical %a, %b : (tensor<3x2xi32>, tensor<2xi32>) -> tensor<3x2xi32>"]

  broadcast_shift_right_arithmetic:
    summary: The stablehlo.shift_right_arithmetic of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, stablehlo.shifted_with_sign(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_shift_right_arithmetic %a, %b : (tensor<3x2xi32>, tensor<2xi32>) -> tensor<3x2xi32>"]

  broadcast_and:
    summary: The stablehlo.and of operands that are stretched to one shape.
    family: Bitwise
    compute: build(out, p, stretched_at(lhs, left, p) & stretched_at(rhs, right, p))
    examples: ["%r = chlo.broadcast_and %a, %b : (tensor<3x2xi1>, tensor<2xi1>) -> tensor<3x2xi1>"]

  broadcast_or:
    summary: The stablehlo.or of operands that are stretched to one shape.
    family: Bitwise
    compute: build(out, p, stretched_at(lhs, left, p) | stretched_at(rhs, right, p))
    examples: ["%r = chlo.broadcast_or %a, %b : (tensor<3x2xi1>, tensor<2xi1>) -> tensor<3x2xi1>"]

  broadcast_xor:
    summary: The stablehlo.xor of operands that are stretched to one shape.
    family: Bitwise
    compute: build(out, p, stretched_at(lhs, left, p) ^ stretched_at(rhs, right, p))
    examples: ["%r = chlo.broadcast_xor %a, %b : (tensor<3x2xi1>, tensor<2xi1>) -> tensor<3x2xi1>"]

  broadcast_next_after:
    summary: The next_after of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, neighbour(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_next_after %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_polygamma:
    summary: The polygamma of operands that are stretched to one shape.
    family: Binary
    compute: build(out, p, polygamma(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_polygamma %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_zeta:
    summary: The zeta of operands that are stretched to one shape.
    family: Binary
    operands: [lhs: FloatTensor, rhs: FloatTensor]
    compute: build(out, p, zeta(stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_zeta %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>"]

  broadcast_complex:
    summary: The stablehlo.complex of operands that are stretched to one shape.
    family: Stretching
    operands: [lhs: FloatTensor, rhs: FloatTensor]
    results:
      - result: Tensor & Fits(Tensor(known, Complex(e)))
    compute: build(out, p, complex(stretched_at(lhs, left, p), stretched_at(rhs, right, p)))
    examples: ["%r = chlo.broadcast_complex %a, %b : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xcomplex<f32>>"]

  broadcast_compare:
    summary: The stablehlo.compare of operands that are stretched to one shape.
    family: Stretching
    attributes: [comparison_direction: ComparisonDirection, compare_type: Optional(ComparisonType)]
    results:
      - result: Tensor & Fits(Tensor(known, I1))
    compute: >-
      build(out, p, stablehlo.compared(comparison_direction, compare_type, stretched_at(lhs, left, p), stretched_at(rhs, right, p), e))
    examples: ["%r = chlo.broadcast_compare %a, %b {comparison_direction = #chlo<comparison_direction LT>} : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xi1>"]

  broadcast_select:
    summary: The stablehlo.select of three operands that are stretched to one shape.
    operands: [pred: stablehlo.BoolTensor, on_true: Tensor, on_false: Tensor]
    results:
      - result: Tensor & Fits(Tensor(select(agree, sizes, unknown), stablehlo.kept_element(on_true)))
    traits: [Pure]
    format: "$pred `,` $on_true `,` $on_false attr-dict `:` `(` type($pred) `,` type($on_true) `,` type($on_false) `)` `->` type($result)"
    let:
      - all: list(pred, on_true, on_false)
      - n: max(rank(pred), rank(on_true), rank(on_false))
      - ends: all.map(t, range(n - rank(t), n))
      - shapes: range(3).map(k, lined_up(all[k], ends[k], n))
      - agree: shapes.all(a, shapes.all(b, may_stretch(a, b)))
      - sizes: stretched(shapes[0], stretched(shapes[1], shapes[2]))
      - out: select(agree, sizes, undefined("the shapes {} cannot be stretched to one", all.map(t, shape(t))))
    requires:
      - check: stablehlo.same_element(on_true, on_false)
        message: needs on_true and on_false to have one element type
    compute: build(out, p, select(stretched_at(pred, ends[0], p), stretched_at(on_true, ends[1], p), stretched_at(on_false, ends[2], p)))
    examples: ["%r = chlo.broadcast_select %p, %a, %b : (tensor<2xi1>, tensor<3x1xf32>, tensor<f32>) -> tensor<3x2xf32>"]
