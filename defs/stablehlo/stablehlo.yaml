dialect: stablehlo
summary: The operations on whole tensors that machine-learning frameworks hand to compilers.
description: >-
  A signless integer is signed, and an i1 is a boolean. Wherever two types must agree, a dynamic size agrees with any size
  that is within its bound. Quantized element types and sparse encodings are kept as text, and are not checked.

constraints:
  Signed: SignlessInteger & Width(2, 4, 8, 16, 32, 64)
  Int: (SignlessInteger | UnsignedInteger) & Width(2, 4, 8, 16, 32, 64)
  Float: AnyFloat & Width(4, 6, 8, 16, 32, 64) & !TF32
  ComplexFloat: ComplexOf(F32 | F64)
  Quantized: OpaqueType("quant.uniform")
  Element: {is: I1 | Int | Float | ComplexFloat | Quantized, summary: "a boolean, integer, float, complex or quantized type"}

  Tensor: {is: TensorOf(Element) & Ranked, summary: "a ranked tensor of booleans, integers, floats, complex or quantized numbers"}
  ScalarTensor: Tensor & Rank(0)
  BoolTensor: TensorOf(I1) & Ranked
  IntTensor: {is: TensorOf(Int) & Ranked, summary: a ranked tensor of integers}
  FloatTensor: {is: TensorOf(Float | Quantized) & Ranked, summary: a ranked tensor of floats or quantized numbers}
  InexactTensor: {is: TensorOf(Float | ComplexFloat | Quantized) & Ranked, summary: "a ranked tensor of floats, complex or quantized numbers"}
  SizesTensor: {is: TensorOf(Index | Int) & Rank(1), summary: a tensor of rank 1 of indices or integers}
  StaticSizesTensor: SizesTensor & StaticShape
  Bounded: {predicate: type, summary: a tensor with bounds}

  I64Elements: {is: DenseIntElementsAttr & Typed(ShapedOf(I64)), summary: dense elements of i64}
  PrecisionConfig: ArrayOf(Precision)

functions:
  # Types. Fits and fits know of bounds. What these add is that a quantized element type agrees with any other.
  is_quantized: {params: [t], is: "is(element(t), Quantized)"}
  same_element: {params: [a, b], is: element(a) == element(b) || is_quantized(a) || is_quantized(b)}
  compatible:
    params: [a, b]
    is: >-
      fits(a, b) || is(a, AnyTensor) && is(b, AnyTensor) && same_element(a, b) && fits(WithElement(a, element(b)), b)
  all_compatible: {params: [xs, ys], is: "len(xs) == len(ys) && range(len(xs)).all(k, compatible(xs[k], ys[k]))"}
  same_shape: {params: [a, b], is: "fits(WithElement(a, I1), WithElement(b, I1))"}
  # The element type of a result that has that of t.
  kept_element: {params: [t], is: "select(is_quantized(t), Assumed(element(t)), element(t))"}
  kept_type: {params: [t], is: "select(is_quantized(t), WithElement(t, Assumed(element(t))), type(t))"}

  # The bound of each dimension, which is unknown where there is none.
  bounds:
    params: [t]
    is: >-
      select(present(type(t).encoding) && is(t, Bounded), type(t).encoding.bounds.map(n, select(n == dynamic, unknown, n)),
        declared(t).map(n, unknown))
  # A tensor type whose sizes, where they are not known, have the limits that are.
  bounded:
    params: [sizes, limits, e]
    is: >-
      let(kept, range(len(sizes)).map(d, select(or_dynamic(sizes[d]) == dynamic, or_dynamic(limits[d]), dynamic)),
        select(kept.all(n, n == dynamic), Tensor(sizes, e), Tensor(sizes, e, BoundsAttr(kept))))
  least_known: {params: [ns], is: "let(known, or_dynamic(ns).filter(n, n != dynamic), select(len(known) == 0, unknown, min(known)))"}
  # The type with the element e that says all that some ranked tensors do of the one shape that they have.
  common:
    params: [ts, e]
    is: >-
      select(ts.all(t, type(t) == type(ts[0])), WithElement(ts[0], e),
        bounded(merge(ts.map(t, shape(t))), range(rank(ts[0])).map(d, least_known(ts.map(t, bounds(t)[d]))), e))

  # Arithmetic on two elements of the type e. On booleans these are "or" and "and".
  plus:
    params: [a, b, e]
    is: select(is(e, AnyComplex), complex.plus(a, b), select(is(e, I1), a | b, a + b))
  times: {params: [a, b, e], is: "select(is(e, AnyComplex), complex.times(a, b), a * b)"}
  # An element as one of the type e. A float is cut toward zero and held within an integer type's range, and a NaN is 0.
  cast:
    params: [x, e]
    is: >-
      select(type(x) == e, x, select(is(e, AnyComplex), convert(x, e), cast_real(select(is(x, AnyComplex), real(x), x), e)))
  cast_real:
    params: [x, e]
    is: >-
      match(true,
        is(e, I1), x != convert(0, type(x)),
        is(e, AnyFloat) || !is(x, AnyFloat), convert(x, e),
        is_nan(x), convert(0, e),
        is(e, UnsignedInteger), select(fits_unsigned(x, e), convert(x, e), convert(select(signbit(x), 0, -1), e)),
        _, select(fits_signed(x, e), convert(x, e), select(signbit(x), min_signed(e), max_signed(e))))

enums:
  Precision:
    summary: How exactly a target is to treat an operand of a product.
    cases: [DEFAULT, HIGH, HIGHEST]
  ResultAccuracyMode:
    summary: How the accuracy of a function is asked for.
    cases: [DEFAULT, HIGHEST, TOLERANCE]
    format: "`<` $value `>`"
  FftType:
    summary: The direction of a Fourier transform, and whether its signal is real.
    cases: [FFT, IFFT, RFFT, IRFFT]
  CustomCallApiVersion:
    summary: The convention by which a custom call's target is called.
    storage: i32
    cases:
      - API_VERSION_UNSPECIFIED: {go_name: Unspecified}
      - API_VERSION_ORIGINAL: {go_name: Original}
      - API_VERSION_STATUS_RETURNING: {go_name: StatusReturning}
      - API_VERSION_STATUS_RETURNING_UNIFIED: {go_name: StatusReturningUnified}
      - API_VERSION_TYPED_FFI: {go_name: TypedFFI}
  ComparisonDirection:
    summary: The relation that a comparison tests.
    cases: [EQ, NE, GE, GT, LE, LT]
  ComparisonType:
    summary: The order in which a comparison puts elements.
    cases: [NOTYPE, FLOAT, TOTALORDER, SIGNED, UNSIGNED]
  Transpose:
    summary: What is done to a triangular matrix before a system is solved with it.
    cases: [TRANSPOSE_INVALID, NO_TRANSPOSE, TRANSPOSE, ADJOINT]
  RngDistribution:
    summary: The distribution of random numbers.
    cases: [{UNIFORM: 1}, NORMAL]
  RngAlgorithm:
    summary: A generator of random bits.
    cases: [DEFAULT, THREE_FRY, PHILOX]

types:
  token:
    summary: A value without data, which puts ops with side effects in order.
  future:
    summary: Tensors that an async_start is still computing.
    params: [types: List(AnyRankedTensor)]
    format: "`<` $types `>`"
    requires:
      - len(types) > 0

attributes:
  bounds:
    summary: As a tensor's encoding, the largest size that each dynamic dimension may have, or ? for no limit.
    params: [bounds: List(int64)]
    format: "`<` custom<Sizes>($bounds) `>`"
  type_extensions:
    summary: An older spelling of bounds, and read as that.
    params: [bounds: List(int64)]
    format: "`<` `bounds` `=` dimension-list($bounds) `>`"

  gather:
    summary: What each dimension of a gather's operands and result is for.
    params:
      - offset_dims: {type: DenseI64ArrayAttr, default: "[]"}
      - collapsed_slice_dims: {type: DenseI64ArrayAttr, default: "[]"}
      - operand_batching_dims: {type: DenseI64ArrayAttr, default: "[]"}
      - start_indices_batching_dims: {type: DenseI64ArrayAttr, default: "[]"}
      - start_index_map: {type: DenseI64ArrayAttr, default: "[]"}
      - index_vector_dim: {type: int64, default: 0}
    format: "`<` struct(params) `` custom<SpareComma>() `>`"
  scatter:
    summary: What each dimension of a scatter's operands is for.
    params:
      - update_window_dims: {type: DenseI64ArrayAttr, default: "[]"}
      - inserted_window_dims: {type: DenseI64ArrayAttr, default: "[]"}
      - input_batching_dims: {type: DenseI64ArrayAttr, default: "[]"}
      - scatter_indices_batching_dims: {type: DenseI64ArrayAttr, default: "[]"}
      - scatter_dims_to_operand_dims: {type: DenseI64ArrayAttr, default: "[]"}
      - index_vector_dim: {type: int64, default: 0}
    format: "`<` struct(params) `` custom<SpareComma>() `>`"
  dot:
    summary: The dimensions that a dot_general pairs up, and those that it sums over.
    params:
      - lhs_batching_dimensions: {type: DenseI64ArrayAttr, default: "[]"}
      - rhs_batching_dimensions: {type: DenseI64ArrayAttr, default: "[]"}
      - lhs_contracting_dimensions: {type: DenseI64ArrayAttr, default: "[]"}
      - rhs_contracting_dimensions: {type: DenseI64ArrayAttr, default: "[]"}
    format: "`<` struct(params) `` custom<SpareComma>() `>`"
  conv:
    summary: The layouts of a convolution's input, kernel and output, as in [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f].
    params:
      - input_batch_dimension: int64
      - input_feature_dimension: int64
      - input_spatial_dimensions: DenseI64ArrayAttr
      - kernel_input_feature_dimension: int64
      - kernel_output_feature_dimension: int64
      - kernel_spatial_dimensions: DenseI64ArrayAttr
      - output_batch_dimension: int64
      - output_feature_dimension: int64
      - output_spatial_dimensions: DenseI64ArrayAttr
    hooks: [syntax]
  dot_algorithm:
    summary: The formats in which a dot_general multiplies and adds, and into how many products it splits each.
    params:
      - lhs_precision_type: AnyType
      - rhs_precision_type: AnyType
      - accumulation_type: AnyType
      - lhs_component_count: int64
      - rhs_component_count: int64
      - num_primitive_operations: int64
      - allow_imprecise_accumulation: bool
    let:
      - is_narrow: list(lhs_precision_type, rhs_precision_type).all(t, is(t, AnyFloat & Width(8) & !F8E8M0FNU))
      - formats: list(lhs_precision_type, rhs_precision_type, accumulation_type)
    requires:
      - lhs_component_count == 1 && rhs_component_count == 1
      - check: is_narrow || !allow_imprecise_accumulation
        message: allows imprecise accumulation only for floats of 8 bits
      - check: >-
          contains(match(true,
            is_narrow && accumulation_type == F32, list(1),
            formats == list(BF16, BF16, F32), list(1, 3, 6, 9),
            formats == list(TF32, TF32, F32), list(1, 3),
            formats == list(F16, F16, F32) || formats.all(t, t == accumulation_type && is(t, F16 | BF16 | F32 | F64)), list(1),
            _, list()), num_primitive_operations)
        message: needs formats and a number of operations that some hardware has

  result_accuracy:
    summary: How close a function's result is to be to the true value.
    params:
      - atol: {type: float64, default: 0.0, summary: The absolute tolerance.}
      - rtol: {type: float64, default: 0.0, summary: The relative tolerance.}
      - ulps: {type: int64, default: 0, summary: The tolerance in units of the last place.}
      - mode: ResultAccuracyModeAttr
    format: "`<` struct($atol, $rtol, $ulps, qualified($mode)) `>`"
    requires:
      - "!signbit(atol) && !signbit(rtol) && ulps >= 0"
      - check: mode.value == TOLERANCE || atol == 0 && rtol == 0 && ulps == 0
        message: takes tolerances only in the mode TOLERANCE
  output_operand_alias:
    summary: A part of a custom call's results that shares its memory with a part of an operand.
    params:
      - output_tuple_indices: DenseI64ArrayAttr
      - operand_index: int64
      - operand_tuple_indices: DenseI64ArrayAttr
  channel_handle:
    summary: The channel over which processes talk. A handle that is not positive means none.
    params: [handle: int64, type: int64]

  sub_axis_info:
    summary: A factor of an axis of a mesh, after factors whose product is pre_size.
    params: [pre_size: int64, size: int64]
    format: "`(` $pre_size `)` `` $size"
  axis_ref:
    summary: An axis of a mesh, or a factor of one.
    params: [name: string, sub_axis_info: Optional(SubAxisInfoAttr)]
  mesh_axis:
    summary: The name and size of an axis of a mesh.
    params: [name: string, size: int64]
  mesh:
    summary: Devices that are laid out along named axes.
    params: [axes: List(MeshAxisAttr), device_ids: Optional(DenseIntElementsAttr)]
    format: "`<` `axes` `` `=` `` `[` $axes `]` (`,` `device_ids` `` `=` `` $device_ids^)? `>`"
    requires:
      - len(axes) > 0
  replica_group_mesh_axes:
    summary: Groups of devices, each of which is those that differ only along some axes of a mesh.
    params: [mesh: FlatSymbolRefAttr | MeshAttr, axes: ArrayAttr]
    hooks: [verify]

ops:
  constant:
    summary: A tensor that is known at compile time.
    attributes: [value: ElementsAttr]
    results:
      - output: Tensor & StaticShape & Fits(WithElement(type(value), Assumed(element(value))))
    traits: [Pure, ConstantLike]
    hooks: [syntax, result_names]
    requires:
      - check: type(output) == type(value) || is_quantized(output)
        message: needs the type of its value
    examples:
      - "%cst = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>"
    invalid_examples:
      - {text: '%c = "stablehlo.constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i64>', error: the type of its value}

  return:
    summary: Ends a region of this dialect, and hands on its values.
    operands: [results: Variadic(Carried)]
    traits: [Pure, ReturnLike]
    format: "$results attr-dict (`:` type($results)^)?"
    examples: ["stablehlo.return %x : tensor<f32>"]
