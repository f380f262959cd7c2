# The ops that move elements about, to places that operands give.
dialect: stablehlo

families:
  # Its op names the sizes of the box `box`. A box that would stick out is moved until it is inside.
  Boxed:
    let:
      - corner: axes(operand).map(d, held(index_at(start_indices[d], list()), 0, shape(operand)[d] - box[d]))
    requires:
      - len(start_indices) == rank(operand)
      - {check: "start_indices.all(t, element(t) == element(start_indices[0]))", message: needs start indices of one type}
      - check: len(box) == rank(operand) && axes(operand).all(d, 0 <= box[d] && box[d] <= shape(operand)[d])
        message: needs a slice that has the rank of its operand, and fits inside that
    traits: [Pure]

ops:
  dynamic_slice:
    summary: Takes a box of fixed sizes out of a tensor. A box that would stick out is moved until it is inside.
    family: Boxed
    operands: [operand: Tensor, start_indices: Variadic(IntTensor & Rank(0))]
    attributes: [slice_sizes: DenseI64ArrayAttr]
    results:
      - result: Tensor & Fits(Tensor(slice_sizes, kept_element(operand)))
    format: "$operand `,` comma-after($start_indices) `sizes` `=` $slice_sizes attr-dict `:` functional-type(operands, results)"
    let: [box: slice_sizes]
    compute: build(slice_sizes, p, at(operand, axes(operand).map(d, corner[d] + p[d])))
    examples:
      - "%part = stablehlo.dynamic_slice %m, %i, %j, sizes = [1, 2] : (tensor<3x4xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>"
      - '%part = "stablehlo.dynamic_slice"(%v, %i) <{slice_sizes = array<i64: 2>}> : (tensor<4xi32>, tensor<i32>) -> tensor<2xi32>'
    invalid_examples:
      - {text: "%part = stablehlo.dynamic_slice %v, %i, sizes = [5] : (tensor<4xf32>, tensor<i32>) -> tensor<5xf32>", error: fits inside}

  dynamic_update_slice:
    summary: Gives a tensor with a box of it replaced. A box that would stick out is moved until it is inside.
    family: Boxed
    operands: [operand: Tensor, update: Tensor, start_indices: Variadic(IntTensor & Rank(0))]
    results:
      - result: Tensor & Fits(kept_type(operand))
    format: "operands attr-dict `:` functional-type(operands, results)"
    let: [box: shape(update)]
    requires:
      - same_element(operand, update)
    compute: build(shape(operand), p, let(q, axes(operand).map(d, p[d] - corner[d]), select(inside(q, box), at(update, q), at(operand, p))))
    examples:
      - "%new = stablehlo.dynamic_update_slice %v, %part, %i : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>"

  real_dynamic_slice:
    summary: A slice whose starts, limits and strides are operands.
    family: Slicing
    operands: [operand: Tensor, start_indices: SizesTensor, limit_indices: TypeOf(start_indices), strides: TypeOf(start_indices)]
    results:
      - result: Tensor & Fits(Tensor(out, kept_element(operand)))
    format: "operands attr-dict `:` functional-type(operands, results)"
    let: [first: ints(start_indices), end: ints(limit_indices), step: ints(strides)]
    examples:
      - >-
        %part = stablehlo.real_dynamic_slice %v, %start, %limit, %stride
        : (tensor<4xf32>, tensor<1xi2>, tensor<1xi2>, tensor<1xi2>) -> tensor<?xf32>

  dynamic_pad:
    summary: A pad whose amounts are operands.
    family: Padding
    operands: [edge_padding_low: StaticSizesTensor, edge_padding_high: TypeOf(edge_padding_low), interior_padding: TypeOf(edge_padding_low)]
    results:
      - result: Tensor & Fits(Tensor(out, kept_element(operand)))
    format: "operands attr-dict `:` functional-type(operands, results)"
    let: [low: ints(constant(edge_padding_low)), high: ints(constant(edge_padding_high)), interior: ints(constant(interior_padding))]
    examples:
      - >-
        %padded = stablehlo.dynamic_pad %v, %zero, %low, %high, %interior
        : (tensor<4xf32>, tensor<f32>, tensor<1xui2>, tensor<1xui2>, tensor<1xui2>) -> tensor<?xf32>

  dynamic_broadcast_in_dim:
    summary: A broadcast_in_dim whose result's shape is an operand.
    family: Broadcasting
    operands: [output_dimensions: StaticSizesTensor]
    attributes:
      - known_expanding_dimensions: {type: Optional(DenseI64ArrayAttr), summary: The operand's dimensions that are sure to be repeated.}
      - known_nonexpanding_dimensions: {type: Optional(DenseI64ArrayAttr), summary: Those that are sure not to be.}
    results:
      - result: Tensor & Fits(Tensor(out, kept_element(operand)))
    format: "$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions attr-dict `:` functional-type(operands, results)"
    let:
      - out: ints(constant(output_dimensions))
      - hinted: concat(given(known_expanding_dimensions, 0, 0), given(known_nonexpanding_dimensions, 0, 0))
    requires:
      - {check: "len(out) == rank(result) && out.all(n, n >= 0)", message: "needs a size, which is not negative, for each dimension of its result"}
      - check: axes(operand).all(d, shape(operand)[d] == 1 || shape(operand)[d] == shape(result)[broadcast_dimensions[d]])
        message: needs each size of its operand to be 1 or that of the result
      - check: distinct(hinted) && within(hinted, rank(operand))
        message: needs its hints to name dimensions of its operand, each at most once
    examples:
      - "%r = stablehlo.dynamic_broadcast_in_dim %v, %shape, dims = [1] : (tensor<1xf32>, tensor<2xui2>) -> tensor<?x?xf32>"

  dynamic_reshape:
    summary: A reshape whose result's shape is an operand.
    operands: [operand: Tensor, output_shape: StaticSizesTensor]
    results:
      - result: Tensor & Fits(Tensor(out, kept_element(operand)))
    traits: [Pure]
    format: "operands attr-dict `:` functional-type(operands, results)"
    let:
      - out: ints(constant(output_shape))
    requires:
      - {check: "out.all(n, n >= 0)", message: needs sizes that are not negative}
      - check: product(shape(operand)) == product(out) && product(shape(operand)) == product(shape(result))
        message: needs as many elements in its result as in its operand
    compute: reshaped(operand, out)
    examples:
      - "%r = stablehlo.dynamic_reshape %v, %shape : (tensor<1xf32>, tensor<1xui2>) -> tensor<?xf32>"
    invalid_examples:
      - text: |
          %shape = stablehlo.constant dense<[2, 2]> : tensor<2xi64>
          %r = stablehlo.dynamic_reshape %v, %shape : (tensor<6xf32>, tensor<2xi64>) -> tensor<?x?xf32>
        error: as many elements
