dialect: chlo
summary: Operations that frameworks find convenient, and that a compiler rewrites as those of stablehlo.
description: They take unranked tensors too. Types agree, and elements are ordered, as in stablehlo.

constraints:
  Tensor: {is: TensorOf(stablehlo.Element), summary: "a tensor of booleans, integers, floats, complex or quantized numbers"}
  FloatTensor: {is: TensorOf(stablehlo.Float), summary: a tensor of floats}
  InexactTensor: {is: TensorOf(stablehlo.Float | stablehlo.ComplexFloat), summary: a tensor of floats or complex numbers}

enums:
  ComparisonDirection:
    summary: The relation that a comparison tests.
    cases: [EQ, NE, GE, GT, LE, LT]
  ComparisonType:
    summary: The order in which a comparison puts elements.
    cases: [NOTYPE, FLOAT, TOTALORDER, SIGNED, UNSIGNED]
  Precision:
    summary: How exactly a target is to treat an operand of a product.
    cases: [DEFAULT, HIGH, HIGHEST]

attributes:
  ragged_dot:
    summary: What each dimension of a ragged_dot's operands is for.
    params:
      - lhs_batching_dimensions: {type: DenseI64ArrayAttr, default: "[]"}
      - rhs_batching_dimensions: {type: DenseI64ArrayAttr, default: "[]"}
      - lhs_contracting_dimensions: {type: DenseI64ArrayAttr, default: "[]"}
      - rhs_contracting_dimensions: {type: DenseI64ArrayAttr, default: "[]"}
      - lhs_ragged_dimensions: {type: DenseI64ArrayAttr, default: "[]"}
      - rhs_group_dimensions: {type: DenseI64ArrayAttr, default: "[]"}

functions:
  without_at: {params: [l, d], is: "concat(l[:d], l[d+1:])"}
  with_at: {params: [l, d, x], is: "concat(l[:d], list(x), l[d:])"}
  # The group that holds the position n, when a row of sizes says how many each has. Past them all, it is their number.
  group_of:
    params: [n, sizes, row]
    is: >-
      range(shape(sizes)[len(row)]).fold(found, list(0, 0), g,
        let(end, found[1] + int(at(sizes, concat(row, list(g)))), list(select(end <= n, g + 1, found[0]), end)))[0]

ops:
  constant:
    summary: A tensor that is known at compile time.
    attributes: [value: ElementsAttr]
    results:
      - output: Tensor & StaticShape & TypeOf(value)
    traits: [Pure, ConstantLike]
    format: "attr-dict $value"
    examples: ["%c = chlo.constant dense<[1, 2]> : tensor<2xi32>"]

  constant_like:
    summary: A tensor of the operand's shape, with one value everywhere.
    operands: [operand: Tensor]
    attributes: [value: TypedAttr]
    results:
      - result: Tensor & Fits(WithElement(operand, type(value)))
    traits: [Pure]
    compute: build(shape(operand), p, select(is(type(value), AnyComplex), complex(value.real, value.imag), convert(value, type(value))))
    examples: ['%r = "chlo.constant_like"(%a) <{value = 1.5 : f32}> : (tensor<2xi32>) -> tensor<2xf32>']

  top_k:
    summary: The k largest elements along the last dimension, from the largest down, and their indices. Of equal ones the earlier comes first.
    operands: [operand: Tensor]
    attributes:
      - k: I64Attr & Min(0)
      - is_stable: {type: Optional(BoolAttr), default: true}
    results:
      - values: Tensor & Fits(Tensor(out, stablehlo.kept_element(operand)))
      - indices: Tensor & Fits(Tensor(out, I32))
    traits: [Pure]
    format: "`(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict `:` type($operand) `->` `(` type($values) `,` type($indices) `)`"
    let:
      - e: element(operand)
      - last: rank(operand) - 1
      - out: concat(shape(operand)[:last], list(k))
      - orders: >-
          build(shape(operand)[:last], row, range(shape(operand)[last]).sort(i, j,
            let(a, at(operand, concat(row, list(i))), let(b, at(operand, concat(row, list(j))),
              select(is(e, AnyFloat), ugt(stablehlo.total_rank(a, e), stablehlo.total_rank(b, e)), stablehlo.is_less(b, a, e))))))
    requires:
      - rank(operand) > 0 && k <= shape(operand)[last]
    compute:
      - build(out, p, at(operand, concat(p[:last], list(at(orders, p[:last])[p[last]]))))
      - build(out, p, convert(at(orders, p[:last])[p[last]], I32))
    examples: ["%values, %indices = chlo.top_k(%a, k = 2) : tensor<3x4xf32> -> (tensor<3x2xf32>, tensor<3x2xi32>)"]

  ragged_dot:
    summary: A dot_general in which one dimension of lhs is cut into groups of given sizes.
    description: >-
      If that dimension is a free one, each group is multiplied by its own part of rhs. If it is summed over, each group has a sum
      of its own, along a new first dimension. If it is a batch, the groups change nothing. What lies past the last group counts as zero.
    operands: [lhs: Tensor, rhs: Tensor, group_sizes: stablehlo.IntTensor]
    attributes: [ragged_dot_dimension_numbers: RaggedDotAttr, precision_config: Optional(ArrayOf(Precision) & MaxLength(2))]
    results:
      - result: Tensor & Fits(Tensor(out, Assumed(element(lhs))))
    traits: [Pure]
    let:
      - lb: ragged_dot_dimension_numbers.lhs_batching_dimensions
      - rb: ragged_dot_dimension_numbers.rhs_batching_dimensions
      - lc: ragged_dot_dimension_numbers.lhs_contracting_dimensions
      - rc: ragged_dot_dimension_numbers.rhs_contracting_dimensions
      - rg: ragged_dot_dimension_numbers.rhs_group_dimensions
      - lr: ragged_dot_dimension_numbers.lhs_ragged_dimensions
      - lf: stablehlo.without(stablehlo.axes(lhs), concat(lb, lc))
      - rf: stablehlo.without(stablehlo.axes(rhs), concat(rb, rc, rg))
      - is_batch: contains(lb, lr[0])
      - is_summed: contains(lc, lr[0])
      # The dimensions of lhs along which the sizes of the groups may vary.
      - rows: >-
          select(rank(group_sizes) == 1, list(), let(ds, concat(lb, select(is_summed, lc, lf)), ds[:position(ds, lr[0])]))
      - groups: shape(group_sizes)[rank(group_sizes) - 1]
      - first: select(is_summed, 1, 0)
      - out: concat(list(groups)[:first], stablehlo.pick(shape(lhs), concat(lb, lf)), stablehlo.pick(shape(rhs), rf))
      - e: element(result)
    requires:
      - len(lb) == len(rb) && len(lc) == len(rc) && len(lr) == 1
      - distinct(concat(lb, lc)) && distinct(concat(rb, rc, rg))
      - stablehlo.within(concat(lb, lc, lr), rank(lhs)) && stablehlo.within(concat(rb, rc, rg), rank(rhs))
      - stablehlo.pick(shape(lhs), concat(lb, lc)) == stablehlo.pick(shape(rhs), concat(rb, rc))
      - check: rank(group_sizes) == len(rows) + 1 && shape(group_sizes)[:len(rows)] == stablehlo.pick(shape(lhs), rows)
        message: needs group_sizes to be one list, or one for each point of the dimensions before the ragged one
      - check: stablehlo.pick(shape(rhs), rg) == select(is_batch || is_summed, list(), list(groups))
        message: needs rhs to have a dimension of the groups if the ragged dimension is a free one, and else none
    compute: >-
      build(out, whole, let(p, whole[first:], points(stablehlo.pick(shape(lhs), lc)).fold(total, convert(0, e), k,
        let(left, stablehlo.place(concat(lb, lf, lc), concat(p[:len(lb) + len(lf)], k)),
        let(g, group_of(left[lr[0]], group_sizes, stablehlo.pick(left, rows)),
          select(is_batch || select(is_summed, g == whole[0], g < groups),
            stablehlo.add_product(total, at(lhs, left),
              at(rhs, stablehlo.place(concat(rb, rf, rc, rg), concat(p[:len(rb)], p[len(lb) + len(lf):], k, rg.map(d, g)))), e),
            total))))))
    examples:
      - >-
        %r = "chlo.ragged_dot"(%a, %b, %sizes) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1],
        rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}>
        : (tensor<5x2xf32>, tensor<3x2x4xf32>, tensor<3xi32>) -> tensor<5x4xf32>

  scan:
    summary: Runs a region on each slice of some tensors along a dimension, and stacks its outputs. Other values are carried from each run to the next.
    operands: [inputs: Variadic(Tensor & Ranked), inits: Variadic(Tensor)]
    attributes:
      - dimension: I64Attr & Min(0)
      - scan_dim_size: Optional(I64Attr & Min(0))
      - is_reverse: {type: Optional(BoolAttr), default: false}
      - is_associative: Optional(BoolAttr)
    results:
      - outputs: Variadic(Tensor & Fits(slices.map(t, Tensor(with_at(shape(t), dimension, length), stablehlo.kept_element(t)))))
      - carries: Variadic(Tensor & Fits(yields(body)[len(slices):].map(t, stablehlo.kept_type(t))))
    regions: [body: SizedRegion(1)]
    traits: [IsolatedFromAbove, RecursiveEffects]
    result_names: []
    hooks: [syntax, argument_names]
    let:
      - slices: yields(body)[:len(yields(body)) - len(inits)]
      - lengths: concat(inputs.map(t, shape(t)[dimension]), select(present(scan_dim_size), list(scan_dim_size), list()))
      - length: stablehlo.least_known(lengths)
    requires:
      - len(yields(body)) >= len(inits) && len(inputs) + len(slices) > 0
      - inputs.all(t, dimension < rank(t)) && slices.all(t, is(t, AnyTensor) && dimension <= rank(t))
      - lengths.all(m, lengths.all(n, m == n))
      - check: >-
          stablehlo.all_compatible(arguments(body),
            concat(inputs.map(t, Tensor(without_at(shape(t), dimension), element(t))), inits.map(t, type(t))))
        message: needs its region to take a slice of each input, and then what it carries
      - check: stablehlo.all_compatible(yields(body)[len(slices):], inits)
        message: needs its region to return a slice of each output, and then what it carries
    examples:
      - |
        %sums, %total = chlo.scan(%a) inits (%zero) dimension=0 {
        ^bb0(%x: tensor<f32>, %sum: tensor<f32>):
          %next = stablehlo.add %x, %sum : tensor<f32>
          stablehlo.return %next, %next : tensor<f32>, tensor<f32>
        } : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>, tensor<f32>)
