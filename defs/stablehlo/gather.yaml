# The ops that read or write where a tensor of indices says.
dialect: stablehlo

functions:
  # Where a slice starts along the dimension d, as the index vector of one batch says.
  start_of:
    params: [indices, vector_dim, mapped, batch, d]
    is: >-
      select(!contains(mapped, d), 0, index_at(indices,
        select(vector_dim < rank(indices), concat(batch[:vector_dim], list(position(mapped, d)), batch[vector_dim:]), batch)))

families:
  # Its op names the tensor that is indexed `whole`, and that of the `indices`. Of whole's dimensions, those that slices lack are
  # `dropped`, those that go in step with `index_batching` are `batching`, and those that an index vector is about are `mapped`.
  # The slices' own dimensions are at `window` in the tensor of slices, and the index vectors lie along `vector_dim`.
  Indexed:
    let:
      - kept: without(axes(whole), concat(dropped, batching))
      - index_dims: without(axes(indices), list(vector_dim))
      - slices_rank: len(index_dims) + len(window)
      - batch_dims: without(range(slices_rank), window)
      - batch_places: index_batching.map(d, position(index_dims, d))
    requires:
      - check: rank(whole) == len(window) + len(dropped) + len(batching)
        message: needs each dimension of the indexed tensor to be a slice's, left out of slices, or a batch's
      - check: 0 <= vector_dim && vector_dim <= rank(indices)
        message: needs index_vector_dim to be a dimension of the indices, or one past the last
      - check: rising(window) && within(window, slices_rank)
        message: needs the dimensions of slices to be in range, and in rising order
      - check: rising(dropped) && rising(batching) && distinct(concat(dropped, batching)) && within(concat(dropped, batching), rank(whole))
        message: needs the dimensions that slices lack, and those of batches, to be in range, apart and in rising order
      - check: distinct(concat(mapped, batching)) && within(mapped, rank(whole))
        message: needs an index vector to be about distinct dimensions that are in range, and not a batch's
      - check: len(index_batching) == len(batching) && distinct(index_batching) && index_batching.all(d, contains(index_dims, d))
        message: needs a distinct dimension of the indices, other than index_vector_dim, for each batching dimension
      - check: pick(shape(whole), batching) == pick(shape(indices), index_batching)
        message: needs the batching dimensions of the indexed tensor and of the indices to have the same sizes
      - check: len(mapped) == select(vector_dim < rank(indices), shape(indices)[vector_dim], 1)
        message: needs a dimension for each item of an index vector
  # Its op names the sizes of a slice `box`.
  Gathering:
    family: Indexed
    operands: [operand: Tensor, start_indices: IntTensor]
    attributes:
      - dimension_numbers: GatherAttr
    results:
      - result: Tensor & Fits(bounded(out, most, kept_element(operand)))
    traits: [Pure]
    let:
      - whole: operand
      - indices: start_indices
      - window: dimension_numbers.offset_dims
      - dropped: dimension_numbers.collapsed_slice_dims
      - batching: dimension_numbers.operand_batching_dims
      - index_batching: dimension_numbers.start_indices_batching_dims
      - mapped: dimension_numbers.start_index_map
      - vector_dim: dimension_numbers.index_vector_dim
      - out: place(concat(batch_dims, window), concat(pick(shape(indices), index_dims), pick(box, kept)))
      - most: place(concat(batch_dims, window), concat(pick(limits(indices), index_dims), pick(box, kept)))
    requires:
      - check: len(box) == rank(operand) && axes(operand).all(d, 0 <= box[d] && box[d] <= shape(operand)[d])
        message: needs slice sizes that fit inside its operand
      - check: pick(box, concat(dropped, batching)).all(n, n <= 1)
        message: needs a slice size of at most 1 for a collapsed or batching dimension
    compute: >-
      build(out, p, let(batch, pick(p, batch_dims), at(operand, axes(operand).map(d,
        held(start_of(indices, vector_dim, mapped, batch, d), 0, shape(operand)[d] - box[d]) +
        lookup(batching, pick(batch, batch_places), d) + lookup(kept, pick(p, window), d)))))

ops:
  gather:
    summary: Takes a slice of a tensor for each index vector. A slice that would stick out is moved until it is inside.
    family: Gathering
    attributes:
      - slice_sizes: DenseI64ArrayAttr
      - indices_are_sorted: {type: Optional(BoolAttr), default: false}
    let: [box: slice_sizes]
    examples:
      - >-
        %rows = "stablehlo.gather"(%table, %ids) <{slice_sizes = array<i64: 1, 4>, dimension_numbers =
        #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
        : (tensor<8x4xf32>, tensor<3xi32>) -> tensor<3x4xf32>
    invalid_examples:
      - text: >-
          %rows = "stablehlo.gather"(%table, %ids) <{slice_sizes = array<i64: 2, 4>, dimension_numbers =
          #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
          : (tensor<8x4xf32>, tensor<3xi32>) -> tensor<3x4xf32>
        error: at most 1

  dynamic_gather:
    summary: A gather whose slice sizes are an operand.
    family: Gathering
    operands: [slice_sizes: IntTensor & Rank(1) & StaticShape]
    attributes:
      - indices_are_sorted: {type: Optional(BoolAttr), default: false}
    let: [box: ints(constant(slice_sizes))]
    examples:
      - >-
        %runs = "stablehlo.dynamic_gather"(%table, %starts, %sizes)
        <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>}>
        : (tensor<8xf32>, tensor<3xi32>, tensor<1xui2>) -> tensor<3x?xf32>

  scatter:
    summary: Combines slices of updates into tensors, one for each index vector. An element that falls outside is left out.
    description: Updates are applied in row-major order. The region takes the old elements, and then those of the updates.
    family: [Indexed, Reducing]
    operands:
      - inputs: Variadic(Tensor)
      - scatter_indices: TensorOf(AnyInteger | Index) & Ranked
      - updates: Variadic(Tensor)
    attributes:
      - scatter_dimension_numbers: ScatterAttr
      - indices_are_sorted: {type: Optional(BoolAttr), default: false}
      - unique_indices: {type: Optional(BoolAttr), default: false}
    regions: [update_computation: SizedRegion(1)]
    results:
      - results: Variadic(Tensor & Fits(inputs.map(t, WithElement(t, Assumed(element(t))))))
    traits: [SameVariadicOperandSize]
    let:
      - whole: inputs[0]
      - indices: scatter_indices
      - window: scatter_dimension_numbers.update_window_dims
      - dropped: scatter_dimension_numbers.inserted_window_dims
      - batching: scatter_dimension_numbers.input_batching_dims
      - index_batching: scatter_dimension_numbers.scatter_indices_batching_dims
      - mapped: scatter_dimension_numbers.scatter_dims_to_operand_dims
      - vector_dim: scatter_dimension_numbers.index_vector_dim
      - reducer: update_computation
      - reduced: inputs
      - starts: updates.map(t, scalar(element(t)))
      - outputs: results
      - out: shape(whole)
      - slices: shape(updates[0])
      - targets: >-
          build(slices, u, let(batch, pick(u, batch_dims), axes(whole).map(d,
            held(start_of(indices, vector_dim, mapped, batch, d), -out[d], out[d]) +
            lookup(batching, pick(batch, batch_places), d) + lookup(kept, pick(u, window), d))))
      - before: build(out, p, range(count).map(k, cast(at(inputs[k], p), argument_elements[k])))
    requires:
      - {check: same_shapes(inputs) && same_shapes(updates), message: "needs inputs of one shape, and updates of one shape"}
      - check: len(slices) == slices_rank && pick(slices, batch_dims) == pick(shape(indices), index_dims)
        message: needs its updates to have a slice for each index vector
      - check: range(len(window)).all(i, slices[window[i]] <= out[kept[i]])
        message: needs slices that fit inside its inputs
    compute: >-
      unzip(points(slices).fold(now, before, u, let(p, at(targets, u), select(inside(p, out),
        put(now, p, combine(reducer, argument_elements, concat(at(now, p), updates.map(t, at(t, u))))), now))), count)
    examples:
      - |
        %sums = "stablehlo.scatter"(%zeros, %ids, %values) <{scatter_dimension_numbers =
            #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
        ^bb0(%old: tensor<f32>, %new: tensor<f32>):
          %sum = stablehlo.add %old, %new : tensor<f32>
          stablehlo.return %sum : tensor<f32>
        }) : (tensor<8xf32>, tensor<3xi32>, tensor<3xf32>) -> tensor<8xf32>

  torch_index_select:
    summary: Replaces one dimension of a tensor by those of a tensor of indices into it.
    description: >-
      The first batch_dims dimensions of the two go in step. A negative dim or batch_dims counts from the end,
      and an index that is out of range is moved to the nearest one that is not. The shapes are checked only when the op runs.
    operands: [operand: Tensor, index: Tensor]
    attributes: [dim: I64Attr, batch_dims: I64Attr]
    results: [result: Tensor]
    traits: [NoMemoryEffect]
    let:
      - axis: select(dim < 0, dim + rank(operand), dim)
      - shared: select(batch_dims < 0, batch_dims + rank(index), batch_dims)
      - after: axis + rank(index) - shared
      - out: concat(shape(operand)[:axis], shape(index)[shared:], shape(operand)[axis+1:])
      - is_sound: >-
          0 <= shared && shared <= min(axis, rank(index)) && axis < rank(operand) && shape(operand)[:shared] == shape(index)[:shared] &&
          allows(result, out) && element(result) == element(operand) && is(index, IntTensor)
    compute: >-
      select(is_sound,
        build(out, p, at(operand,
          concat(p[:axis], list(held(index_at(index, concat(p[:shared], p[axis:after])), 0, shape(operand)[axis] - 1)), p[after:]))),
        undefined("dim {} and batch_dims {} do not lead from {} and {} to {}", dim, batch_dims, type(operand), type(index), type(result)))
    examples:
      - '%rows = "stablehlo.torch_index_select"(%table, %ids) <{dim = 0 : i64, batch_dims = 0 : i64}> : (tensor<8x4xf32>, tensor<3xi32>) -> tensor<3x4xf32>'
