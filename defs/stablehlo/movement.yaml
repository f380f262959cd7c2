# The ops that move elements about, to places that attributes give.
dialect: stablehlo

functions:
  # Whether all of a shape is static, or all but one size that has a bound.
  is_sized:
    params: [t]
    is: let(open, axes(t).filter(d, declared(t)[d] == dynamic), len(open) == 0 || len(open) == 1 && or_dynamic(bounds(t)[open[0]]) != dynamic)
  spread:
    params: [t, dims, sizes]
    is: build(sizes, p, at(t, axes(t).map(d, select(shape(t)[d] == 1, 0, p[dims[d]]))))
  reshaped: {params: [t, sizes], is: "build(sizes, p, at(t, unravel(ravel(p, sizes), shape(t))))"}

families:
  # Its op names the lists `first`, `end` and `step`.
  Slicing:
    let:
      - out: axes(operand).map(d, -((first[d] - end[d]) / step[d]))
    requires:
      - check: list(first, end, step).all(l, len(l) == rank(operand))
        message: needs a start, a limit and a stride for each dimension
      - check: axes(operand).all(d, 0 <= first[d] && first[d] <= end[d] && end[d] <= limits(operand)[d] && end[d] <= shape(operand)[d])
        message: needs 0 <= start <= limit <= size in each dimension
      - check: step.all(n, n > 0)
        message: needs positive strides
    traits: [Pure]
    compute: build(out, p, at(operand, axes(operand).map(d, first[d] + p[d] * step[d])))
  # Its op names the lists `low`, `high` and `interior`.
  Padding:
    operands: [operand: Tensor, padding_value: ScalarTensor]
    let:
      - gap: interior.map(n, n + 1)
      - out: axes(operand).map(d, low[d] + dilated(shape(operand)[d], gap[d]) + high[d])
      - most: axes(operand).map(d, low[d] + dilated(limits(operand)[d], gap[d]) + high[d])
    requires:
      - same_element(operand, padding_value)
      - check: list(low, high, interior).all(l, len(l) == rank(operand))
        message: needs a low, a high and an interior padding for each dimension
      - check: interior.all(n, n >= 0)
        message: needs interior padding that is not negative
      - check: concat(out, most).all(n, n >= 0)
        message: needs padded sizes that are not negative
    traits: [Pure]
    compute: >-
      build(out, p, select(axes(operand).all(d, hits(p[d] - low[d], gap[d], shape(operand)[d])),
        at(operand, axes(operand).map(d, (p[d] - low[d]) / gap[d])), item(padding_value)))
  Broadcasting:
    operands: [operand: Tensor]
    attributes:
      - broadcast_dimensions: {type: DenseI64ArrayAttr, summary: The result's dimension for each of the operand's.}
    traits: [Pure]
    requires:
      - same_element(operand, result)
      - len(broadcast_dimensions) == rank(operand)
      - distinct(broadcast_dimensions) && within(broadcast_dimensions, rank(result))
      - check: axes(operand).all(d, shape(operand)[d] == 1 || shape(operand)[d] == out[broadcast_dimensions[d]])
        message: needs each size of its operand to be 1 or that of the result
    compute: spread(operand, broadcast_dimensions, out)

ops:
  broadcast:
    summary: Repeats a tensor along new leading dimensions.
    operands: [operand: Tensor]
    attributes: [broadcast_sizes: DenseI64ArrayAttr]
    results:
      - result: Tensor & Fits(resized(operand, out, concat(broadcast_sizes, limits(operand))))
    traits: [Pure]
    format: "$operand `,` `sizes` `=` $broadcast_sizes attr-dict `:` functional-type(operands, results)"
    let:
      - out: concat(broadcast_sizes, shape(operand))
    requires:
      - broadcast_sizes.all(n, n >= 0)
    compute: build(out, p, at(operand, p[len(broadcast_sizes):]))
    examples:
      - "%rows = stablehlo.broadcast %row, sizes = [2] : (tensor<3xf32>) -> tensor<2x3xf32>"
    invalid_examples:
      - {text: "%r = stablehlo.broadcast %row, sizes = [2] : (tensor<3xf32>) -> tensor<3x2xf32>", error: fits tensor<2x3xf32>}

  broadcast_in_dim:
    summary: Puts each dimension of a tensor somewhere in a larger shape, and repeats it along the others and along those of size 1.
    family: Broadcasting
    results: [result: Tensor]
    format: "$operand `,` `dims` `=` $broadcast_dimensions attr-dict `:` functional-type(operands, results)"
    let:
      - out: >-
          axes(result).map(d, select(declared(result)[d] == dynamic && contains(broadcast_dimensions, d),
            shape(operand)[position(broadcast_dimensions, d)], shape(result)[d]))
    requires:
      - {check: is_sized(result), message: "needs a result whose shape is static, but for one size with a bound"}
      - check: axes(operand).all(d, contains(list(1, dynamic, declared(result)[broadcast_dimensions[d]]), declared(operand)[d]))
        message: needs a static size of its operand to stay static
    examples:
      - "%columns = stablehlo.broadcast_in_dim %v, dims = [0] : (tensor<3xf32>) -> tensor<3x2xf32>"
    invalid_examples:
      - {text: "%r = stablehlo.broadcast_in_dim %v, dims = [1] : (tensor<3xf32>) -> tensor<3x2xf32>", error: to be 1 or that of the result}

  reshape:
    summary: Gives the same elements, in row-major order, another shape.
    operands: [operand: Tensor]
    results: [result: Tensor]
    traits: [Pure]
    format: "operands attr-dict `:` functional-type(operands, results)"
    let:
      - fixed: product(declared(result).filter(n, n != dynamic))
      - out: declared(result).map(n, select(n == dynamic, product(shape(operand)) / max(fixed, 1), n))
    requires:
      - same_element(operand, result)
      - {check: is_sized(result), message: "needs a result whose shape is static, but for one size with a bound"}
      - {check: product(shape(operand)) == product(out), message: needs as many elements in its result as in its operand}
    compute: reshaped(operand, out)
    examples:
      - "%flat = stablehlo.reshape %m : (tensor<2x3xf32>) -> tensor<6xf32>"
    invalid_examples:
      - {text: "%r = stablehlo.reshape %m : (tensor<2x3xf32>) -> tensor<5xf32>", error: as many elements}

  transpose:
    summary: Puts the dimensions of a tensor in another order.
    operands: [operand: Tensor]
    attributes:
      - permutation: {type: DenseI64ArrayAttr, summary: The operand's dimension for each of the result's.}
    results:
      - result: Tensor & Fits(resized(operand, out, pick(limits(operand), permutation)))
    traits: [Pure]
    format: "$operand `,` `dims` `=` $permutation attr-dict `:` functional-type(operands, results)"
    let:
      - out: pick(shape(operand), permutation)
    requires:
      - {check: sorted(permutation) == axes(operand), message: needs each dimension of its operand once}
    compute: build(out, p, at(operand, place(permutation, p)))
    examples:
      - "%t = stablehlo.transpose %m, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>"
      - "%t = stablehlo.transpose %m, dims = [1, 0] : (tensor<?x3xf32, #stablehlo.bounds<4, ?>>) -> tensor<3x?xf32, #stablehlo.bounds<?, 4>>"
    invalid_examples:
      - {text: "%t = stablehlo.transpose %m, dims = [1, 1] : (tensor<3x3xf32>) -> tensor<3x3xf32>", error: each dimension of its operand once}

  reverse:
    summary: Turns some dimensions of a tensor back to front.
    operands: [operand: Tensor]
    attributes: [dimensions: DenseI64ArrayAttr]
    results:
      - result: Tensor & Fits(kept_type(operand))
    traits: [Pure]
    format: "$operand `,` `dims` `=` $dimensions attr-dict `:` compact-type(operands, results)"
    requires:
      - distinct(dimensions) && within(dimensions, rank(operand))
    compute: >-
      build(shape(operand), p, at(operand, axes(operand).map(d, select(contains(dimensions, d), shape(operand)[d] - 1 - p[d], p[d]))))
    examples:
      - "%r = stablehlo.reverse %m, dims = [1] : tensor<2x3xf32>"

  slice:
    summary: Takes, in each dimension, the elements from a start up to a limit, a stride apart.
    family: Slicing
    operands: [operand: Tensor]
    attributes: [start_indices: DenseI64ArrayAttr, limit_indices: DenseI64ArrayAttr, strides: DenseI64ArrayAttr]
    results:
      - result: Tensor & Fits(Tensor(out, kept_element(operand)))
    format: "$operand slice-ranges($start_indices, $limit_indices, $strides) attr-dict `:` functional-type(operands, results)"
    let: [first: start_indices, end: limit_indices, step: strides]
    examples:
      - "%part = stablehlo.slice %m [1:3, 0:8:2] : (tensor<4x8xf32>) -> tensor<2x4xf32>"
      - >-
        %part = "stablehlo.slice"(%v) <{start_indices = array<i64: 1>, limit_indices = array<i64: 4>, strides = array<i64: 2>}>
        : (tensor<4xi32>) -> tensor<2xi32>
    invalid_examples:
      - {text: "%part = stablehlo.slice %v [1:5] : (tensor<4xf32>) -> tensor<4xf32>", error: limit <= size}

  pad:
    summary: Puts a value before, after and between the elements of each dimension. Negative padding at an edge removes elements.
    family: Padding
    attributes: [edge_padding_low: DenseI64ArrayAttr, edge_padding_high: DenseI64ArrayAttr, interior_padding: DenseI64ArrayAttr]
    results:
      - result: Tensor & Fits(resized(operand, out, most))
    format: >-
      $operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,` `interior` `=` $interior_padding
      attr-dict `:` functional-type(operands, results)
    let: [low: edge_padding_low, high: edge_padding_high, interior: interior_padding]
    examples:
      - "%padded = stablehlo.pad %v, %zero, low = [1], high = [-1], interior = [2] : (tensor<3xf32>, tensor<f32>) -> tensor<7xf32>"
    invalid_examples:
      - text: "%p = stablehlo.pad %v, %zero, low = [-2], high = [-2], interior = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<0xf32>"
        error: padded sizes that are not negative

  concatenate:
    summary: Joins tensors end to end along one dimension.
    operands: [inputs: Variadic(Tensor)]
    attributes: [dimension: I64Attr & Min(0)]
    results:
      - result: Tensor & Fits(bounded(out, most, kept_element(inputs[0])))
    traits: [Pure]
    format: "comma-after($inputs) `dim` `=` $dimension attr-dict `:` functional-type(operands, results)"
    let:
      - sizes: inputs.map(t, shape(t)[dimension])
      - others: without(axes(inputs[0]), list(dimension))
      - out: replace(merge(inputs.map(t, replace(shape(t), dimension, 0))), dimension, sum(sizes))
      - each_most: inputs.map(t, limits(t))
      - most: axes(inputs[0]).map(d, let(ns, each_most.map(l, l[d]), select(d == dimension, sum(ns), least_known(ns))))
      - count: len(inputs)
      - starts: range(1, count).fold(a, build(list(count), p, 0), k, put(a, list(k), at(a, list(k - 1)) + sizes[k - 1]))
      # The strides of a binary search for the input that a position comes from.
      - halves: range(32).fold(l, list(1), i, select(2 * l[0] < count, concat(list(2 * l[0]), l), l))
    requires:
      - len(inputs) > 0
      - {check: "inputs.all(t, same_element(t, inputs[0]) && rank(t) == rank(inputs[0]))", message: needs inputs of one rank and element type}
      - dimension < rank(inputs[0])
      - check: inputs.all(t, others.all(d, shape(t)[d] <= most[d]))
        message: needs inputs that differ in size only along the dimension
    compute: >-
      build(out, p, let(k, halves.fold(low, 0, h, select(low + h < count && at(starts, list(low + h)) <= p[dimension], low + h, low)),
        at(inputs[k], replace(p, dimension, p[dimension] - at(starts, list(k))))))
    examples:
      - "%both = stablehlo.concatenate %a, %b, dim = 0 : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>"
      - '%both = "stablehlo.concatenate"(%a, %b) <{dimension = 0 : i64}> : (tensor<1xi32>, tensor<2xi32>) -> tensor<3xi32>'
    invalid_examples:
      - {text: "%r = stablehlo.concatenate %a, %b, dim = 1 : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<1x6xf32>", error: only along the dimension}
