# The sums of products. A builder gives the result the element type of the left operand, but it may have any,
# and both operands are converted to it before they are multiplied.
dialect: stablehlo

functions:
  add_product: {params: [total, a, b, e], is: "plus(total, times(cast(a, e), cast(b, e), e), e)"}
  # The labels that one term of an einsum's configuration gives to n dimensions. Those of "..." count back from -1.
  labels:
    params: [term, n]
    is: >-
      let(dot, characters(".")[0], select(!contains(term, dot), term,
        let(i, position(term, dot), concat(term[:i], range(len(term) - 3 - n, 0), term[min(i + 3, len(term)):]))))

families:
  Product:
    operands: [lhs: Tensor, rhs: Tensor]
    results:
      - result: Tensor & Fits(Tensor(out, Assumed(element(lhs))))
    traits: [Pure]
    let:
      - e: element(result)
    requires:
      - {check: "!present(precision_config) || len(precision_config) <= 2", message: needs at most one precision for each operand}
  # Its op names the dimensions of each side that go in step, and those that are summed over.
  Contraction:
    family: Product
    let:
      - lhs_free: without(axes(lhs), concat(lhs_batch, lhs_summed))
      - rhs_free: without(axes(rhs), concat(rhs_batch, rhs_summed))
      - batch: merge(list(pick(shape(lhs), lhs_batch), pick(shape(rhs), rhs_batch)))
      - out: concat(batch, pick(shape(lhs), lhs_free), pick(shape(rhs), rhs_free))
      - cut: len(lhs_batch) + len(lhs_free)
    requires:
      - check: len(lhs_batch) == len(rhs_batch) && len(lhs_summed) == len(rhs_summed)
        message: needs as many batching dimensions, and as many contracting ones, on each side
      - check: distinct(concat(lhs_batch, lhs_summed)) && within(concat(lhs_batch, lhs_summed), rank(lhs))
        message: needs distinct dimensions that its left operand has
      - check: distinct(concat(rhs_batch, rhs_summed)) && within(concat(rhs_batch, rhs_summed), rank(rhs))
        message: needs distinct dimensions that its right operand has
      - {check: "pick(shape(lhs), lhs_batch) == pick(shape(rhs), rhs_batch)", message: needs batching dimensions of the same sizes}
      - {check: "pick(shape(lhs), lhs_summed) == pick(shape(rhs), rhs_summed)", message: needs contracting dimensions of the same sizes}
    compute: >-
      build(out, p, points(pick(shape(lhs), lhs_summed)).fold(total, convert(0, e), k, add_product(total,
        at(lhs, place(concat(lhs_batch, lhs_free, lhs_summed), concat(p[:cut], k))),
        at(rhs, place(concat(rhs_batch, rhs_free, rhs_summed), concat(p[:len(batch)], p[cut:], k))), e)))
  # Its op names its operands `factors`.
  Summation:
    attributes:
      - einsum_config: {type: StringAttr, summary: 'A letter for each dimension of each operand and of the result, as in "ab,bc->ac".'}
    results: [result: Tensor]
    traits: [NoMemoryEffect]
    let:
      - e: element(result)
      - config: characters(einsum_config).filter(c, c != characters(" ")[0])
      - arrow: select(includes(einsum_config, "->"), position(config, characters("-")[0]), len(config))
      - ends: concat(list(-1), range(arrow).filter(i, config[i] == characters(",")[0]), list(arrow))
      - terms: range(len(factors)).map(k, labels(config[ends[k] + 1:ends[k + 1]], rank(factors[k])))
      - all_labels: terms.fold(l, list(), term, concat(l, term))
      - all_sizes: factors.fold(l, list(), t, concat(l, shape(t)))
      - each_once: sorted(pick(all_labels, range(len(all_labels)).filter(i, position(all_labels, all_labels[i]) == i)))
      - kept: >-
          select(arrow < len(config), labels(config[arrow + 2:], rank(result)),
            each_once.filter(c, c < 0 || len(all_labels.filter(other, other == c)) == 1))
      - summed: without(each_once, kept)
      - out: kept.map(c, lookup(all_labels, all_sizes, c))
      - is_sound: >-
          len(ends) == len(factors) + 1 && terms.map(term, len(term)) == factors.map(t, rank(t)) &&
          all_labels.map(c, lookup(all_labels, all_sizes, c)) == all_sizes && distinct(kept) && len(without(kept, all_labels)) == 0
    compute: >-
      select(!is_sound || !allows(result, out),
        undefined("the configuration {} does not lead from the shapes {} to {}", einsum_config, factors.map(t, shape(t)), type(result)),
        build(out, p, points(summed.map(c, lookup(all_labels, all_sizes, c))).fold(total, convert(0, e), k,
          let(xs, range(len(factors)).map(i, cast(at(factors[i], terms[i].map(c, lookup(concat(kept, summed), concat(p, k), c))), e)),
            plus(total, xs[1:].fold(so_far, xs[0], x, times(so_far, x, e)), e)))))
  # Its op names the low and high padding of each spatial dimension `margin`.
  Convolving:
    family: Product
    let:
      - dims: dimension_numbers
      - n: len(dims.input_spatial_dimensions)
      - stride: given(window_strides, 1, n)
      - gap: given(lhs_dilation, 1, n)
      - reach: given(rhs_dilation, 1, n)
      - flip: given(window_reversal, false, n)
      - input_dims: concat(list(dims.input_batch_dimension, dims.input_feature_dimension), dims.input_spatial_dimensions)
      - kernel_dims: concat(list(dims.kernel_output_feature_dimension, dims.kernel_input_feature_dimension), dims.kernel_spatial_dimensions)
      - output_dims: concat(list(dims.output_batch_dimension, dims.output_feature_dimension), dims.output_spatial_dimensions)
      - batches: shape(lhs)[input_dims[0]]
      - features: shape(lhs)[input_dims[1]]
      - space: pick(shape(lhs), input_dims[2:])
      - filters: shape(rhs)[kernel_dims[0]]
      - depth: shape(rhs)[kernel_dims[1]]
      - window: pick(shape(rhs), kernel_dims[2:])
      - counts: range(n).map(d, windows(space[d], gap[d], margin[d], dilated(window[d], reach[d]), stride[d]))
      - out: place(output_dims, concat(list(batches / batch_group_count, filters), counts))
    requires:
      - rank(lhs) == rank(rhs)
      - same_element(lhs, rhs)
      - check: list(input_dims, kernel_dims, output_dims).all(l, sorted(l) == axes(lhs))
        message: needs each of its three layouts to name each dimension once
      - check: list(stride, gap, reach).all(l, positive(l, n)) && len(flip) == n
        message: needs a positive stride, positive dilations and a reversal for each spatial dimension
      - {check: "is_padding(padding, n)", message: needs a low and a high padding for each spatial dimension}
      - feature_group_count == 1 || batch_group_count == 1
      - {check: "window.all(size, size > 0)", message: needs a kernel whose spatial sizes are positive}
      - batches % batch_group_count == 0 && features % feature_group_count == 0
      - filters % batch_group_count == 0 && filters % feature_group_count == 0
      - check: features / feature_group_count == depth
        message: needs the kernel to have as many input features as each group of the input
    # Padding is a zero that is multiplied, not skipped, since 0 times an infinity is a NaN.
    compute: >-
      build(out, p, let(o, pick(p, output_dims),
        let(batch, o[1] / (filters / batch_group_count) * (batches / batch_group_count) + o[0],
        let(first_feature, o[1] / (filters / feature_group_count) * depth,
        points(concat(window, list(depth))).fold(total, convert(0, e), k,
          let(x, range(n).map(d, o[d + 2] * stride[d] + select(flip[d], window[d] - 1 - k[d], k[d]) * reach[d] - margin[d][0]),
            add_product(total,
              select(range(n).all(d, hits(x[d], gap[d], space[d])),
                cast(at(lhs, place(input_dims, concat(list(batch, first_feature + k[n]), range(n).map(d, x[d] / gap[d])))), e), convert(0, e)),
              at(rhs, place(kernel_dims, concat(list(o[1], k[n]), k[:n]))), e)))))))

ops:
  dot:
    summary: The product of two vectors or matrices, or of one of each.
    family: Contraction
    operands: [lhs: "Tensor & Rank(1, 2)", rhs: "Tensor & Rank(1, 2)"]
    attributes: [precision_config: Optional(PrecisionConfig)]
    format: "$lhs `,` $rhs (`,` `precision` `=` ` ` `[` keyword($precision_config)^ `]`)? attr-dict `:` functional-type(operands, results)"
    let: [lhs_batch: range(0), rhs_batch: range(0), lhs_summed: list(rank(lhs) - 1), rhs_summed: list(0)]
    examples:
      - "%y = stablehlo.dot %m, %x, precision = [DEFAULT, HIGH] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>"
      - '%y = "stablehlo.dot"(%a, %b) : (tensor<2x3xi8>, tensor<3x2xi8>) -> tensor<2x2xi32>'
    invalid_examples:
      - {text: "%y = stablehlo.dot %m, %x : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2xf32>", error: contracting dimensions of the same sizes}

  dot_general:
    summary: Multiplies two tensors, going in step along the batching dimensions and summing over the contracting ones.
    description: >-
      The result has the batching dimensions, then the others of the left operand, and then those of the right.
      A run adds in row-major order in the result's element type, whatever the precision and the algorithm ask for.
    family: Contraction
    attributes:
      - dot_dimension_numbers: DotAttr
      - precision_config: Optional(PrecisionConfig)
      - algorithm: Optional(DotAlgorithmAttr)
    format: >-
      $lhs `,` $rhs `,` custom<DotDimensions>($dot_dimension_numbers) `` custom<PrecisionAndAlgorithm>($precision_config, $algorithm)
      attr-dict `:` functional-type(operands, results)
    let:
      - lhs_batch: dot_dimension_numbers.lhs_batching_dimensions
      - rhs_batch: dot_dimension_numbers.rhs_batching_dimensions
      - lhs_summed: dot_dimension_numbers.lhs_contracting_dimensions
      - rhs_summed: dot_dimension_numbers.rhs_contracting_dimensions
    requires:
      - check: "!present(algorithm) || !present(precision_config) || precision_config.all(x, x == DEFAULT)"
        message: takes no precision but DEFAULT beside an algorithm
    examples:
      - >-
        %c = stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [2] x [1]
        : (tensor<4x2x3xf32>, tensor<4x3x5xf32>) -> tensor<4x2x5xf32>
      - >-
        %c = "stablehlo.dot_general"(%a, %b)
        <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}>
        : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>

  einsum:
    summary: Multiplies two tensors, and sums over each letter of the configuration that the result lacks.
    description: The configuration is checked against the shapes only when the op runs.
    family: Summation
    operands: [lhs: Tensor, rhs: Tensor]
    format: "$lhs `,` $rhs `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)"
    let: [factors: "list(lhs, rhs)"]
    examples:
      - '%c = stablehlo.einsum %a, %b, config = "ab,bc->ac" : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>'

  unary_einsum:
    summary: An einsum of one tensor.
    family: Summation
    operands: [operand: Tensor]
    format: "$operand `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)"
    let: [factors: list(operand)]
    examples:
      - '%trace = stablehlo.unary_einsum %m, config = "aa->" : (tensor<3x3xf32>) -> tensor<f32>'

  convolution:
    summary: Slides a kernel over an input, and sums their products under each position.
    description: The input's features or batches may be split into groups, each of which meets its own share of the kernel's output features.
    family: Convolving
    attributes:
      - window_strides: Optional(DenseI64ArrayAttr)
      - padding: Optional(I64Elements)
      - lhs_dilation: Optional(DenseI64ArrayAttr)
      - rhs_dilation: Optional(DenseI64ArrayAttr)
      - window_reversal: Optional(DenseBoolArrayAttr)
      - dimension_numbers: ConvAttr
      - feature_group_count: I64Attr & Min(1)
      - batch_group_count: I64Attr & Min(1)
      - precision_config: Optional(PrecisionConfig)
    format: >-
      `(` operands `)` `dim_numbers` `=` custom<ConvDimensions>($dimension_numbers) `,`
      `window` `=` `{` custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal) `}`
      attr-dict `:` functional-type(operands, results)
    let: [margin: "margins(padding, n)"]
    examples:
      - >-
        %y = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[1, 1], [1, 1]]}
        {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x8x3xf32>, tensor<3x3x3x4xf32>) -> tensor<1x4x4x4xf32>

  dynamic_conv:
    summary: A convolution whose padding is an operand.
    family: Convolving
    operands: [padding: IntTensor & Rank(2) & StaticShape]
    attributes:
      - window_strides: Optional(DenseI64ArrayAttr)
      - lhs_dilation: Optional(DenseI64ArrayAttr)
      - rhs_dilation: Optional(DenseI64ArrayAttr)
      - window_reversal: Optional(DenseBoolArrayAttr)
      - dimension_numbers: ConvAttr
      - feature_group_count: I64Attr & Min(1)
      - batch_group_count: I64Attr & Min(1)
      - precision_config: Optional(PrecisionConfig)
    let: [margin: pairs(constant(padding))]
    requires:
      - shape(padding) == list(n, 2)
    examples:
      - >-
        %y = "stablehlo.dynamic_conv"(%x, %k, %padding) <{dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>,
        batch_group_count = 1 : i64, feature_group_count = 1 : i64}> : (tensor<1x8x3xf32>, tensor<3x3x4xf32>, tensor<1x2xi32>) -> tensor<1x?x4xf32>
