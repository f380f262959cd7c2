# The ops that make tensors from counting or by chance, and those about the sizes of a tensor.
dialect: stablehlo

functions:
  # Whether the sizes that a constant gives may be those of the tensor t.
  may_have_sizes:
    params: [t, sizes]
    is: shape(sizes)[0] == rank(t) && let(ns, ints(constant(sizes)), ns.all(n, n >= 0) && shape(t) == ns)

ops:
  iota:
    summary: A tensor in which each element is its own index along one dimension.
    attributes: [iota_dimension: I64Attr & Min(0)]
    results: [output: NumberTensor & StaticShape]
    traits: [Pure]
    format: "`dim` `=` $iota_dimension attr-dict `:` type($output)"
    requires:
      - iota_dimension < rank(output)
    compute: build(shape(output), p, cast(convert(p[iota_dimension], I64), element(output)))
    examples: ["%r = stablehlo.iota dim = 1 : tensor<2x3xi32>"]

  dynamic_iota:
    summary: An iota whose shape is an operand.
    operands: [output_shape: StaticSizesTensor]
    attributes: [iota_dimension: I64Attr & Min(0)]
    results: [result: Tensor]
    traits: [Pure]
    format: "$output_shape `,` `dim` `=` $iota_dimension attr-dict `:` functional-type(operands, results)"
    requires:
      - iota_dimension < rank(result)
      - check: may_have_sizes(result, output_shape)
        message: needs output_shape to hold the sizes of the result
    compute: build(ints(output_shape), p, cast(convert(p[iota_dimension], I64), element(result)))
    examples: ["%r = stablehlo.dynamic_iota %sizes, dim = 0 : (tensor<1xi64>) -> tensor<?xi32>"]

  rng:
    summary: Random numbers, uniform from a up to b, or normal with the mean a and the deviation b.
    operands:
      - a: TensorOf(I1 | Int | Float) & Rank(0)
      - b: TypeOf(a)
      - shape: StaticSizesTensor
    attributes: [rng_distribution: RngDistribution]
    results:
      - result: Tensor & SameElementType(a)
    format: "$a `,` $b `,` $shape `,` `distribution` `=` keyword($rng_distribution) attr-dict `:` functional-type(operands, results)"
    requires:
      - rng_distribution == UNIFORM || is(element(a), AnyFloat)
      - check: may_have_sizes(result, shape)
        message: needs its shape operand to hold the sizes of the result
    examples: ["%r = stablehlo.rng %a, %b, %sizes, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<3x4xf32>"]

  rng_bit_generator:
    summary: Random bits that follow from a state, and the state from which to go on.
    operands: [initial_state: TensorOf(Int | Float) & Ranked]
    attributes: [rng_algorithm: RngAlgorithm]
    results:
      - output_state: Tensor & Fits(type(initial_state))
      - output: TensorOf(Int | Float) & StaticShape
    traits: [Pure]
    format: "$initial_state `,` `algorithm` `=` keyword($rng_algorithm) attr-dict `:` functional-type(operands, results)"
    examples: ["%next, %bits = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)"]

  get_dimension_size:
    summary: The size of one dimension of a tensor.
    operands: [operand: Tensor]
    attributes: [dimension: I64Attr & Min(0)]
    results:
      - result: Tensor & Fits(scalar(I32))
    traits: [Pure]
    format: "$operand `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)"
    requires:
      - dimension < rank(operand)
    compute: build(list(), p, convert(shape(operand)[dimension], I32))
    examples: ["%n = stablehlo.get_dimension_size %t, dim = 1 : (tensor<2x?xf32>) -> tensor<i32>"]

  set_dimension_size:
    summary: A tensor with another size in one dimension, whose old size or bound becomes the bound. Elements that it gains are poison.
    operands: [operand: Tensor, size: TensorOf(I32) & Rank(0)]
    attributes: [dimension: I64Attr & Min(0)]
    results:
      - result: Tensor & Fits(bounded(replace(shape(operand), dimension, unknown), replace(bounds(operand), dimension, limit), kept_element(operand)))
    traits: [Pure]
    format: "$operand `,` $size `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)"
    let:
      - limit: select(declared(operand)[dimension] == dynamic, bounds(operand)[dimension], declared(operand)[dimension])
      - count: int(item(size))
    requires:
      - dimension < rank(operand)
      - count >= 0 && (or_dynamic(limit) == dynamic || count <= limit)
      - same_element(operand, result) && shape(result) == replace(shape(operand), dimension, count)
    compute: build(replace(shape(operand), dimension, count), p, select(p[dimension] < shape(operand)[dimension], at(operand, p), poison))
    examples:
      - "%r = stablehlo.set_dimension_size %t, %n, dim = 0 : (tensor<4xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<4>>"
