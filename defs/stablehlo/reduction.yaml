# The ops that combine or order elements by a region.
dialect: stablehlo

families:
  # Its op names the shape of its results `out`, the limits of that `most`, and the sizes that its region's arguments may have `spare`.
  Reduction:
    family: Reducing
    operands: [inputs: Variadic(Tensor), init_values: Variadic(Tensor)]
    regions: [body: SizedRegion(1)]
    results:
      - results: Variadic(Tensor & Fits(init_values.map(t, bounded(out, most, Assumed(element(t))))))
    traits: [SameVariadicOperandSize, ImplicitTerminator(return)]
    let:
      - reducer: body
      - reduced: inputs
      - starts: init_values
      - outputs: results
      - sizes: merge(inputs.map(t, shape(t)))
      - firsts: >-
          select(totals.all(t, rank(t) == 0), range(count).map(k, cast(item(init_values[k]), argument_elements[k])),
            undefined("StableHLO gives a meaning only to a region that works on scalars"))
    requires:
      - len(inputs) > 0
      - {check: same_shapes(inputs), message: needs inputs of one shape}

ops:
  reduce:
    summary: Combines the elements of tensors along some dimensions, which the results lack.
    description: The region takes the totals so far, and then the next element of each input. Elements come in row-major order.
    family: Reduction
    attributes: [dimensions: DenseI64ArrayAttr]
    hooks: [syntax]
    let:
      - gone: sorted(dimensions)
      - kept: without(range(len(sizes)), dimensions)
      - out: pick(sizes, kept)
      - most: pick(limits(inputs[0]), kept)
    requires:
      - distinct(dimensions) && within(dimensions, rank(inputs[0]))
      - check: totals.all(t, is_part_of(declared(t), pick(declared(inputs[0]), kept)))
        message: needs its region to work on scalars, or on some of the dimensions that are left
    compute: >-
      unzip(build(out, p, points(pick(sizes, gone)).fold(so_far, firsts, k, let(q, place(concat(kept, gone), concat(p, k)),
        combine(body, argument_elements, concat(so_far, inputs.map(t, at(t, q))))))), count)
    examples:
      - "%sums = stablehlo.reduce(%m init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>"
      - |
        %r:2 = stablehlo.reduce(%a init: %x), (%b init: %y) across dimensions = [0]
          : (tensor<3xf32>, tensor<3xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
         reducer(%a0: tensor<f32>, %a1: tensor<f32>) (%b0: tensor<i32>, %b1: tensor<i32>) {
          %sum = stablehlo.add %a0, %a1 : tensor<f32>
          stablehlo.return %sum, %b1 : tensor<f32>, tensor<i32>
        }
      - |
        %last = "stablehlo.reduce"(%v, %x) <{dimensions = array<i64: 0>}> ({
        ^bb0(%old: tensor<i32>, %new: tensor<i32>):
          stablehlo.return %new : tensor<i32>
        }) : (tensor<3xi32>, tensor<i32>) -> tensor<i32>
    invalid_examples:
      - text: "%r = stablehlo.reduce(%m init: %zero) applies stablehlo.add across dimensions = [2] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>"
        error: within(dimensions

  reduce_window:
    summary: Combines the elements under each position of a sliding window.
    description: Padding, and the holes that base dilations leave, hold the initial values.
    family: Reduction
    attributes:
      - window_dimensions: DenseI64ArrayAttr
      - window_strides: Optional(DenseI64ArrayAttr)
      - base_dilations: Optional(DenseI64ArrayAttr)
      - window_dilations: Optional(DenseI64ArrayAttr)
      - padding: Optional(I64Elements)
    let:
      - n: rank(inputs[0])
      - stride: given(window_strides, 1, n)
      - gap: given(base_dilations, 1, n)
      - reach: given(window_dilations, 1, n)
      - margin: margins(padding, n)
      - span: range(n).map(d, dilated(window_dimensions[d], reach[d]))
      - out: range(n).map(d, windows(sizes[d], gap[d], margin[d], span[d], stride[d]))
      - most: range(n).map(d, windows(limits(inputs[0])[d], gap[d], margin[d], span[d], stride[d]))
    requires:
      - check: list(window_dimensions, stride, gap, reach).all(l, positive(l, n))
        message: needs a positive window size, stride and dilations for each dimension
      - {check: "is_padding(padding, n)", message: needs a low and a high padding for each dimension}
      - check: totals.all(t, is_part_of(declared(t), window_dimensions))
        message: needs its region to work on scalars, or on some of the window's dimensions
    compute: >-
      unzip(build(out, p, points(window_dimensions).fold(so_far, firsts, k,
        let(x, range(n).map(d, p[d] * stride[d] + k[d] * reach[d] - margin[d][0]),
          combine(body, argument_elements, concat(so_far, select(range(n).all(d, hits(x[d], gap[d], sizes[d])),
            range(count).map(i, cast(at(inputs[i], range(n).map(d, x[d] / gap[d])), argument_elements[i])), firsts)))))), count)
    examples:
      - |
        %sums = "stablehlo.reduce_window"(%v, %zero) <{window_dimensions = array<i64: 3>, window_strides = array<i64: 2>,
            padding = dense<1> : tensor<1x2xi64>}> ({
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %sum = stablehlo.add %a, %b : tensor<f32>
          stablehlo.return %sum : tensor<f32>
        }) : (tensor<8xf32>, tensor<f32>) -> tensor<4xf32>

  select_and_scatter:
    summary: Chooses one element under each position of a sliding window, and combines an element of the source into that place.
    description: >-
      The region select says whether to keep its first argument over its second. The result starts as the initial value everywhere.
      A window that holds only padding chooses nothing.
    family: Reducing
    operands: [operand: Tensor, source: Tensor, init_value: Tensor]
    attributes:
      - window_dimensions: Optional(DenseI64ArrayAttr)
      - window_strides: Optional(DenseI64ArrayAttr)
      - padding: Optional(I64Elements)
    regions: [select: SizedRegion(1), scatter: SizedRegion(1)]
    results:
      - result: Tensor & Fits(WithElement(operand, Assumed(element(operand))))
    let:
      - reducer: scatter
      - reduced: list(source)
      - starts: list(init_value)
      - outputs: list(result)
      - n: rank(operand)
      - sizes: shape(operand)
      - window: given(window_dimensions, 0, 0)
      - stride: given(window_strides, 1, n)
      - margin: margins(padding, n)
      - compared: arguments(select).map(t, element(t))
      # The place in row-major order that each window chooses, or -1.
      - chosen: >-
          build(shape(source), q, points(window).fold(best, -1, k, let(x, range(n).map(d, q[d] * stride[d] + k[d] - margin[d][0]),
            select(!inside(x, sizes) || best >= 0 && combine(select, compared, list(at(operand, unravel(best, sizes)), at(operand, x)))[0],
              best, ravel(x, sizes)))))
      - before: build(sizes, p, cast(item(init_value), argument_elements[0]))
    requires:
      - {check: "rank(totals[0]) == 0", message: needs its scatter region to work on scalars}
      - check: len(arguments(select)) == 2 && arguments(select).all(t, nearly_compatible(t, scalar(element(operand))))
        message: needs its select region to take two elements of its operand
      - yields(select) == list(scalar(I1))
      - {check: "positive(window, n) && positive(stride, n)", message: needs a positive window size and stride for each dimension}
      - {check: "is_padding(padding, n)", message: needs a low and a high padding for each dimension}
      - check: nearly_compatible(scalar(element(source)), scalar(element(operand)))
        message: needs its source to have the element type of its operand
      - check: shape(source) == range(n).map(d, windows(sizes[d], 1, margin[d], window[d], stride[d]))
        message: needs its source to have an element for each window
    compute: >-
      points(shape(source)).fold(now, before, q, select(at(chosen, q) < 0, now, let(p, unravel(at(chosen, q), sizes),
        put(now, p, combine(scatter, argument_elements, list(at(now, p), at(source, q)))[0]))))
    examples:
      - |
        %spread = "stablehlo.select_and_scatter"(%v, %source, %zero) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %first = "stablehlo.constant"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
          stablehlo.return %first : tensor<i1>
        }, {
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %sum = stablehlo.add %a, %b : tensor<f32>
          stablehlo.return %sum : tensor<f32>
        }) : (tensor<4xf32>, tensor<2xf32>, tensor<f32>) -> tensor<4xf32>

  sort:
    summary: Sorts tensors together along one dimension.
    description: The comparator takes two elements of each input in turn, and says whether the first come before the second. A run is always stable.
    operands: [inputs: Variadic(Tensor)]
    attributes:
      - dimension: {type: Optional(I64Attr), default: -1, summary: A negative one counts from the end.}
      - is_stable: {type: Optional(BoolAttr), default: false}
    regions: [comparator: SizedRegion(1)]
    results:
      - results: Variadic(Tensor & Fits(inputs.map(t, kept_type(t))))
    traits: [RecursiveEffects, Speculatable]
    let:
      - sizes: shape(inputs[0])
      - named: select(present(dimension), dimension, -1)
      - axis: named % len(sizes)
      - twice: range(2 * len(inputs))
      - orders: >-
          build(replace(sizes, axis, 1), p, let(keys, range(sizes[axis]).map(i, inputs.map(t, at(t, replace(p, axis, i)))),
            range(sizes[axis]).sort(a, b, item(apply(comparator, twice.map(k, keys[select(k % 2 == 0, a, b)][k / 2]))[0]))))
    requires:
      - len(inputs) > 0
      - {check: same_shapes(inputs), message: needs inputs of one shape}
      - {check: -len(sizes) <= named && named < len(sizes), message: needs a dimension that its inputs have}
      - check: len(arguments(comparator)) == len(twice) && twice.all(k, arguments(comparator)[k] == scalar(element(inputs[k / 2])))
        message: needs its comparator to take two elements of each input
      - yields(comparator) == list(scalar(I1))
    compute: >-
      let(from, build(sizes, p, at(orders, replace(p, axis, 0))[p[axis]]),
        inputs.map(t, build(sizes, p, at(t, replace(p, axis, at(from, p))))))
    examples:
      - |
        %sorted = "stablehlo.sort"(%flags) <{dimension = 0 : i64}> ({
        ^bb0(%a: tensor<i1>, %b: tensor<i1>):
          stablehlo.return %b : tensor<i1>
        }) : (tensor<4xi1>) -> tensor<4xi1>
