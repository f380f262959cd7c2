# Batch normalization, Fourier transforms and the solving of linear systems.
dialect: stablehlo

functions:
  is_square: {params: [t], is: "rank(t) >= 2 && shape(t)[rank(t) - 2] == shape(t)[rank(t) - 1]"}
  # How many of the frequencies of n real numbers say all about them.
  half_spectrum: {params: [n], is: "select(n == 0, 0, n / 2 + 1)"}

families:
  # Its op names its operands that have an element for each feature `vectors`.
  Normalization:
    operands: [operand: FloatTensor, scale: FloatTensor & Rank(1)]
    attributes: [epsilon: F32Attr, feature_index: I64Attr & Min(0)]
    traits: [Pure]
    let:
      - e: element(operand)
      - features: list(shape(operand)[feature_index])
      - vector: resized(operand, features, list(limits(operand)[feature_index]))
      # The shape of what one feature has, and how many elements that is.
      - across: replace(shape(operand), feature_index, 1)
      - count: convert(product(across), e)
      - widened: build(features, f, at(variances, f) + convert(epsilon, e))
      - deviations: build(features, f, sqrt(at(widened, f)))
      - centered: build(shape(operand), p, at(operand, p) - at(means, list(p[feature_index])))
    requires:
      - feature_index < rank(operand)
      - {check: "vectors.all(t, same_element(t, operand))", message: needs operands of one element type}
      - check: same_shapes(vectors) && vectors.all(t, shape(t) == features)
        message: needs each of its vectors to have an element for each feature
  Normalizing:
    family: Normalization
    operands: [offset: FloatTensor & Rank(1)]
    let:
      - normalized: >-
          build(shape(operand), p, let(f, list(p[feature_index]), at(scale, f) * (at(centered, p) / at(deviations, f)) + at(offset, f)))

ops:
  batch_norm_inference:
    summary: Normalizes each feature of a tensor by a given mean and variance, and then scales and shifts it.
    family: Normalizing
    operands: [mean: FloatTensor & Rank(1), variance: FloatTensor & Rank(1)]
    results:
      - result: FloatTensor & Fits(kept_type(operand))
    let: [vectors: "list(scale, offset, mean, variance)", means: mean, variances: variance]
    compute: normalized
    examples:
      - >-
        %y = "stablehlo.batch_norm_inference"(%x, %scale, %offset, %mean, %variance) <{epsilon = 1.0e-05 : f32, feature_index = 1 : i64}>
        : (tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<4x2xf32>

  batch_norm_training:
    summary: Normalizes each feature of a tensor by its own mean and variance, which it gives too, and then scales and shifts it.
    family: Normalizing
    results:
      - output: FloatTensor & Fits(kept_type(operand))
      - batch_mean: FloatTensor & Fits(vector)
      - batch_var: FloatTensor & Fits(vector)
    let:
      - vectors: list(scale, offset)
      - means: build(features, f, points(across).fold(total, convert(0, e), k, total + at(operand, replace(k, feature_index, f[0]))) / count)
      - variances: >-
          build(features, f, points(across).fold(total, convert(0, e), k, let(x, at(centered, replace(k, feature_index, f[0])), total + x * x)) / count)
    compute: [normalized, means, variances]
    examples:
      - >-
        %y, %mean, %variance = "stablehlo.batch_norm_training"(%x, %scale, %offset) <{epsilon = 1.0e-05 : f32, feature_index = 1 : i64}>
        : (tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>)

  batch_norm_grad:
    summary: The gradients of a batch_norm_training's operand, scale and offset, from that of its output.
    family: Normalization
    operands: [mean: FloatTensor & Rank(1), variance: FloatTensor & Rank(1), grad_output: FloatTensor]
    results:
      - grad_operand: FloatTensor & Fits(kept_type(operand))
      - grad_scale: FloatTensor & Fits(vector)
      - grad_offset: FloatTensor & Fits(vector)
    let:
      - vectors: list(scale, mean, variance)
      - means: mean
      - variances: variance
      - sums: build(features, f, points(across).fold(total, convert(0, e), k, total + at(grad_output, replace(k, feature_index, f[0]))))
      - moments: >-
          build(features, f, points(across).fold(total, convert(0, e), k,
            let(p, replace(k, feature_index, f[0]), total + at(grad_output, p) * at(centered, p))))
    requires:
      - same_element(operand, grad_output) && shape(operand) == shape(grad_output)
    compute:
      - >-
        build(shape(operand), p, let(f, list(p[feature_index]), at(scale, f) / at(deviations, f) / count *
          (at(grad_output, p) * count - at(sums, f) - at(moments, f) * at(centered, p) / at(widened, f))))
      - build(features, f, at(moments, f) / at(deviations, f))
      - sums
    examples:
      - >-
        %dx, %dscale, %doffset = "stablehlo.batch_norm_grad"(%x, %scale, %mean, %variance, %dy) <{epsilon = 1.0e-05 : f32, feature_index = 1 : i64}>
        : (tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<4x2xf32>) -> (tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>)

  fft:
    summary: The discrete Fourier transform, or its inverse, over the last one to three dimensions.
    description: RFFT takes real numbers, and keeps half the frequencies of the last dimension. IRFFT undoes that.
    operands: [operand: TensorOf(Float | ComplexFloat) & Ranked]
    attributes: [fft_type: FftType, fft_length: DenseI64ArrayAttr]
    results:
      - result: Tensor & Fits(bounded(replace(shape(operand), last, result_size), replace(limits(operand), last, result_limit), e))
    traits: [Pure]
    format: "$operand `,` `type` `=` $fft_type `,` `length` `=` $fft_length attr-dict `:` functional-type(operands, results)"
    let:
      - n: len(fft_length)
      - last: rank(operand) - 1
      - transformed: shape(operand)[rank(operand) - n:]
      - halved: replace(fft_length, n - 1, half_spectrum(fft_length[n - 1]))
      - result_size: match(fft_type, RFFT, halved[n - 1], IRFFT, fft_length[n - 1], _, shape(operand)[last])
      - result_limit: least_known(list(result_size, limits(operand)[last]))
      - e: match(fft_type, RFFT, Complex(element(operand)), IRFFT, element(operand).element, _, element(operand))
    requires:
      - 1 <= len(fft_length) && len(fft_length) <= 3 && len(fft_length) <= rank(operand)
      - check: select(fft_type == RFFT, is(element(operand), F32 | F64), is(element(operand), AnyComplex))
        message: needs f32 or f64 for an RFFT, and otherwise complex numbers
      - {check: fft_type != RFFT || transformed == fft_length, message: needs the last sizes of its operand to be its length}
      - {check: fft_type != IRFFT || transformed == halved, message: needs the last sizes of its operand to be those that an RFFT of its length gives}
    examples:
      - "%spectrum = stablehlo.fft %signal, type = RFFT, length = [8] : (tensor<3x8xf32>) -> tensor<3x5xcomplex<f32>>"
    invalid_examples:
      - {text: "%s = stablehlo.fft %signal, type = FFT, length = [8] : (tensor<8xf32>) -> tensor<8xf32>", error: otherwise complex numbers}

  cholesky:
    summary: For each Hermitian positive-definite matrix of a batch, the triangular one that gives it when multiplied with its adjoint.
    description: Only the chosen triangle is read. A run sets the other to zero, and gives NaNs for a matrix that is not positive definite.
    operands: [a: InexactTensor]
    attributes:
      - lower: {type: Optional(BoolAttr), default: false}
    results:
      - result: InexactTensor & Fits(kept_type(a))
    traits: [Pure]
    format: "$a (`,` `lower` `=` $lower^)? attr-dict `:` compact-type(operands, results)"
    requires:
      - {check: is_square(a), message: needs square matrices}
    examples:
      - "%l = stablehlo.cholesky %m, lower = true : tensor<3x3xf32>"
    invalid_examples:
      - {text: "%l = stablehlo.cholesky %m : tensor<2x3xf32>", error: square matrices}

  triangular_solve:
    summary: Solves a·x = b, or x·a = b, for each of a batch of triangular matrices a.
    description: Only the chosen triangle of a is read, and with unit_diagonal its diagonal is taken to be ones.
    operands: [a: TensorOf(Float | ComplexFloat) & Ranked, b: TensorOf(Float | ComplexFloat) & Ranked]
    attributes: [left_side: BoolAttr, lower: BoolAttr, unit_diagonal: BoolAttr, transpose_a: "Except(Transpose, TRANSPOSE_INVALID)"]
    results:
      - result: Tensor & Fits(type(b))
    traits: [Pure]
    let:
      - n: rank(a)
    requires:
      - element(a) == element(b) && rank(a) == rank(b)
      - {check: is_square(a), message: needs square matrices}
      - {check: "shape(a)[:n - 2] == shape(b)[:n - 2]", message: needs batches of the same shape}
      - check: shape(a)[n - 1] == shape(b)[select(left_side, n - 2, n - 1)]
        message: needs the matrices of b to have a row, or on the right side a column, for each of a's
    examples:
      - >-
        %x = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = false,
        transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<3x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
