dialect: tensor
summary: Makes tensors, takes them apart and changes their shape, whatever their elements are.
description: >-
  A tensor is a value, so an op that changes one gives a new one.
  Where an op has a static list beside a list of operands, each ir.Dynamic in the first stands for the next of the second.
constant: arith.constant

constraints:
  Coordinates: TensorOf(SignlessIntegerOrIndex) & Ranked
  Bitcastable: TensorOf(AnyInteger | AnyFloat)

functions:
  # The value, if t's type allows the shape that it turns out to have.
  fitting:
    params: [t, sizes, value]
    is: >-
      select(!is(t, Ranked) || len(sizes) == len(declared(t)) && memref.follows(declared(t), sizes), value,
        undefined("the shape {} does not fit the type {}", sizes, type(t)))
  # The value, if t has some sizes at run time.
  having: {params: [t, sizes, value], is: 'select(shape(t) == sizes, value, undefined("it needs the shape {} but is given {}", sizes, shape(t)))'}
  inside: {params: [p, sizes], is: "range(len(sizes)).all(d, 0 <= p[d] && p[d] < sizes[d])"}
  # The place of a point in row-major order, and the point at a place.
  ravel: {params: [p, sizes], is: "range(len(sizes)).fold(place, 0, d, place * sizes[d] + p[d])"}
  unravel: {params: [place, sizes], is: "range(len(sizes)).map(d, place / product(sizes[d+1:]) % sizes[d])"}
  reshaped:
    params: [t, sizes]
    is: >-
      select(product(shape(t)) == product(sizes), build(sizes, p, at(t, unravel(ravel(p, sizes), shape(t)))),
        undefined("the shapes {} and {} differ in their number of elements", shape(t), sizes))
  collapsed: {params: [sizes, groups], is: "groups.map(g, product(memref.pick(sizes, g)))"}
  generated: {params: [region, p], is: "apply(region, p.map(i, convert(i, Index)))[0]"}
  takes_point: {params: [region, t], is: "arguments(region) == memref.axes(t).map(d, Index)"}

families:
  Skippable:
    traits: [memref.IdentityOp]
    hooks: [simplify]
  Conversion:
    operands:
      - source: AnyTensor
    results:
      - dest: AnyTensor
    traits: [Pure, SameOperandsAndResultShape]
    format: "$source attr-dict `:` type($source) `to` type($dest)"
  Update:
    operands:
      - source: AnyRankedTensor
      - dest: AnyRankedTensor & SameElementType(source)
  # Where a memref.Box is at run time.
  Placed:
    let:
      - start: mixed(static_offsets, offsets)
      - extent: mixed(static_sizes, sizes)
      - step: mixed(static_strides, strides)
      - part_shape: mixed(declared(part), sizes)
      - in_bounds: >-
          memref.axes(whole).all(d, let(n, shape(whole)[d], let(last, start[d] + (extent[d] - 1) * step[d],
            0 <= start[d] && (extent[d] == 0 && start[d] <= n || extent[d] > 0 && start[d] < n && 0 <= last && last < n))))
      - out_of_bounds: >-
          undefined("the slice with the offsets {}, sizes {} and strides {} is out of bounds of the shape {}", start, extent, step, shape(whole))
  # Its op names a tensor `whole`, its slices `part`, and the dimensions that the coordinates are for `dims`.
  Coordinated:
    let:
      - batch_rank: rank(indices) - 1
      - others: memref.axes(whole).filter(d, !contains(dims, d))
      - with_ones: concat(declared(indices)[:batch_rank], memref.axes(whole).map(d, select(contains(dims, d), 1, declared(whole)[d])))
      - without_ones: concat(declared(indices)[:batch_rank], memref.pick(declared(whole), others))
      - batch: shape(indices)[:batch_rank]
      - bounds: memref.pick(shape(whole), dims)
      - other_sizes: memref.pick(shape(whole), others)
      - coordinates: points(batch).map(b, range(len(dims)).map(i, int(at(indices, concat(b, list(i))))))
      - part_shape: >-
          concat(batch, select(declared(part) == with_ones, memref.axes(whole).map(d, select(contains(dims, d), 1, shape(whole)[d])), other_sizes))
      - strays: coordinates.filter(c, !inside(c, bounds))
      - in_bounds: len(strays) == 0
      - out_of_bounds: undefined("the coordinates {} are out of bounds of the sizes {}", strays[0], bounds)
    requires:
      - check: len(dims) > 0 && distinct(dims) && sorted(dims) == dims && inside(dims, dims.map(d, rank(whole)))
        message: needs one or more dimensions that exist, in rising order
      - check: batch_rank >= 0 && declared(indices)[batch_rank] == len(dims)
        message: needs the last size of its indices to be the number of those dimensions
      - check: (declared(part) == with_ones || declared(part) == without_ones) && part.encoding == whole.encoding
        message: needs the slices to have the shape and encoding that follow from the tensor and the indices
  SliceUpdate:
    family: [Update, memref.Box]
    format: >-
      $source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes)
      custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `into` type($dest)
    let:
      - whole: dest
      - part: source

ops:
  empty:
    summary: Gives a tensor that has a shape, and elements that are unspecified.
    operands:
      - dynamicSizes: {type: Variadic(Index), summary: One for each dynamic size.}
    results:
      - result: AnyRankedTensor
    traits: [Pure]
    format: "`(` $dynamicSizes `)` attr-dict `:` type($result)"
    requires:
      - {check: len(dynamicSizes) == memref.holes(declared(result)), message: needs one operand for each dynamic size}
    examples:
      - "%t = tensor.empty(%rows) : tensor<?x8xf32>"
    invalid_examples:
      - {text: "%t = tensor.empty() : tensor<?xf32>", error: each dynamic size}

  splat:
    summary: Gives a tensor that has one value everywhere.
    operands:
      - input: ElementOf(aggregate)
      - dynamicSizes: {type: Optional(Variadic(Index)), summary: One for each dynamic size.}
    results:
      - aggregate: AnyRankedTensor
    traits: [Pure]
    result_names: [splat]
    format: "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)"
    requires:
      - {check: len(dynamicSizes) == memref.holes(declared(aggregate)), message: needs one operand for each dynamic size}
    compute: build(mixed(declared(aggregate), dynamicSizes), p, input)
    examples:
      - "%t = tensor.splat %x[%rows] : tensor<?x8xf32>"
    invalid_examples:
      - {text: "%t = tensor.splat %x[%n] : tensor<4xf32>", error: each dynamic size}

  from_elements:
    summary: Makes a tensor from all of its elements, with the last index changing fastest.
    operands:
      - elements: Variadic(ElementOf(result))
    results:
      - result: AnyTensor & StaticShape
    traits: [Pure]
    result_names: [from_elements]
    format: "$elements attr-dict `:` type($result)"
    requires:
      - {check: len(elements) == product(shape(result)), message: needs one operand for each element}
    compute: build(shape(result), p, elements[ravel(p, shape(result))])
    examples:
      - "%t = tensor.from_elements %a, %b, %c, %d : tensor<2x2xi32>"
    invalid_examples:
      - {text: "%t = tensor.from_elements %a : tensor<2xi32>", error: each element}

  generate:
    summary: Makes a tensor by running a region on the indices of each element, in any order.
    operands:
      - dynamicExtents: {type: Variadic(Index), summary: One for each dynamic size.}
    results:
      - result: AnyRankedTensor
    regions:
      - body: {type: SizedRegion(1), terminator: yield, yields: [ElementOf(result)]}
    traits: [RecursiveEffects, SingleBlock]
    result_names: [generated]
    format: "$dynamicExtents $body attr-dict `:` type($result)"
    requires:
      - {check: len(dynamicExtents) == memref.holes(declared(result)), message: needs one operand for each dynamic size}
      - {check: "takes_point(body, result)", message: needs its region to take one index for each dimension}
    compute: build(mixed(declared(result), dynamicExtents), p, generated(body, p))
    examples:
      - &counting |
        %iota = tensor.generate %n {
        ^element(%i: index):
          tensor.yield %i : index
        } : tensor<?xindex>
    invalid_examples:
      - {text: "%t = tensor.generate { tensor.yield %x : i32 } : tensor<f32>", error: yields (i32)}
      - {text: "%t = tensor.generate { tensor.yield %x : i32 } : tensor<2xi32>", error: one index for each dimension}

  yield:
    summary: Ends the region of a tensor.generate or tensor.pad with one element.
    operands:
      - value: AnyType
    traits: [Pure, ReturnLike, "HasParent(generate, pad)"]
    format: "$value attr-dict `:` type($value)"
    examples:
      - *counting

  rank:
    summary: Gives the number of dimensions.
    family: memref.Measure
    operands:
      - tensor: AnyTensor
    result_names: [rank]
    format: "$tensor attr-dict `:` type($tensor)"
    compute: convert(rank(tensor), Index)
    examples:
      - "%r = tensor.rank %t : tensor<*xf32>"

  dim:
    summary: Gives the size of a dimension, which must exist.
    family: memref.Size
    operands:
      - source: AnyTensor & !Rank(0)
    hooks: [simplify]
    examples:
      - "%n = tensor.dim %t, %axis : tensor<4x?xf32>"

  extract:
    summary: Gives the element at some indices, which must be in bounds.
    operands:
      - tensor: AnyRankedTensor
      - indices: Variadic(Index)
    results:
      - result: ElementOf(tensor)
    traits: [Pure]
    result_names: [extracted]
    format: "$tensor `[` $indices `]` attr-dict `:` type($tensor)"
    requires:
      - {check: len(indices) == rank(tensor), message: needs one index for each dimension}
    compute: at(tensor, indices.map(i, int(i)))
    hooks: [simplify]
    examples:
      - "%x = tensor.extract %t[%i, %j] : tensor<4x?xf32>"
    invalid_examples:
      - {text: "%x = tensor.extract %t[] : tensor<4xf32>", error: one index for each dimension}

  insert:
    summary: Gives a tensor with the element at some indices replaced. They must be in bounds.
    operands:
      - scalar: ElementOf(dest)
      - dest: AnyRankedTensor
      - indices: Variadic(Index)
    results:
      - result: AnyRankedTensor & TypeOf(dest)
    traits: [Pure]
    result_names: [inserted]
    format: "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)"
    requires:
      - {check: len(indices) == rank(dest), message: needs one index for each dimension}
    compute: put(dest, indices.map(i, int(i)), scalar)
    examples:
      - "%u = tensor.insert %x into %t[%i, %j] : tensor<4x?xf32>"
    invalid_examples:
      - {text: "%u = tensor.insert %x into %t[] : tensor<4xf32>", error: one index for each dimension}

  extract_slice:
    summary: Gives a box of a tensor, given by an offset, a size and a step in each dimension.
    description: The result may leave out dimensions of size 1.
    family: [memref.Slice, Placed, Skippable]
    operands:
      - source: AnyRankedTensor
    results:
      - result: AnyRankedTensor & SameElementType(source)
    result_names: [extracted_slice]
    compute: >-
      select(in_bounds, reshaped(
        build(extent, p, at(source, memref.axes(source).map(d, start[d] + p[d] * step[d]))), part_shape), out_of_bounds)
    examples:
      - "%row = tensor.extract_slice %t[%i, 0] [1, 4] [1, 2] : tensor<8x8xf32> to tensor<4xf32>"
    invalid_examples:
      - {text: "%s = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<?xf32>", error: to have its sizes}
      - {text: "%s = tensor.extract_slice %t[2] [4] [2] : tensor<8xf32> to tensor<4xf32>", error: in bounds}
      - {text: "%s = tensor.extract_slice %t[-1] [4] [1] : tensor<8xf32> to tensor<4xf32>", error: not negative}

  insert_slice:
    summary: Gives a tensor with a box replaced. The box has an offset, a size and a step in each dimension.
    description: The source may leave out dimensions of size 1.
    family: [SliceUpdate, Placed, Skippable]
    results:
      - result: AnyRankedTensor & TypeOf(dest)
    traits: [Pure]
    result_names: [inserted_slice]
    let:
      - box: reshaped(source, extent)
    compute: >-
      select(in_bounds, having(source, part_shape, build(shape(dest), p,
        let(q, memref.axes(dest).map(d, select(step[d] == 0 && extent[d] <= 1, 0, (p[d] - start[d]) / step[d])),
          select(inside(q, extent) && memref.axes(dest).all(d, start[d] + q[d] * step[d] == p[d]), at(box, q), at(dest, p))))), out_of_bounds)
    examples:
      - "%u = tensor.insert_slice %row into %t[%i, 0] [1, 4] [1, 2] : tensor<4xf32> into tensor<8x8xf32>"
    invalid_examples:
      - {text: "%u = tensor.insert_slice %s into %t[0] [4] [1] : tensor<4xf32> into tensor<8x8xf32>", error: for each dimension}

  parallel_insert_slice:
    summary: Replaces a box of a tensor that the threads of an scf.forall share, as tensor.insert_slice would.
    family: SliceUpdate
    traits: [HasParent(scf.forall.in_parallel)]
    examples:
      - |
        %filled = scf.forall (%i) in (8) shared_outs(%out = %t) -> (tensor<8x4xf32>) {
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %row into %out[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
          }
        }
    invalid_examples:
      - text: |
          %filled = scf.forall (%i) in (8) shared_outs(%out = %t) -> (tensor<8xf32>) {
            scf.forall.in_parallel {
              tensor.parallel_insert_slice %x into %t[%i] [1] [1] : tensor<f32> into tensor<8xf32>
            }
          }
        error: only to the shared tensors

  gather:
    summary: Collects the slices of a tensor that start at some coordinates.
    description: >-
      The last dimension of the indices holds one coordinate for each gathered dimension. The result has the other dimensions
      of the indices, then those of the source, where the gathered ones are all of size 1 or all left out.
    family: Coordinated
    operands:
      - source: AnyRankedTensor
      - indices: Coordinates
    attributes:
      - gather_dims: DenseI64ArrayAttr
      - unique: {type: UnitAttr, summary: No coordinates come twice.}
    results:
      - result: AnyRankedTensor & SameElementType(source)
    traits: [Pure]
    result_names: [gather]
    format: "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:` functional-type(operands, results)"
    let:
      - whole: source
      - part: result
      - dims: gather_dims
    compute: >-
      select(in_bounds, reshaped(build(concat(list(len(coordinates)), other_sizes), p,
        at(source, memref.axes(source).map(d,
          select(contains(dims, d), coordinates[p[0]][position(dims, d)], p[1 + position(others, d)])))), part_shape), out_of_bounds)
    examples:
      - "%rows = tensor.gather %t[%at] gather_dims([0]) : (tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>"
    invalid_examples:
      - text: "%g = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<8x4xf32>, tensor<3x2xindex>) -> tensor<3xf32>"
        error: rising order
      - text: "%g = tensor.gather %t[%at] gather_dims([0]) : (tensor<8x4xf32>, tensor<3x2xindex>) -> tensor<3x4xf32>"
        error: the last size
      - text: "%g = tensor.gather %t[%at] gather_dims([0]) : (tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<3x8xf32>"
        error: shape and encoding

  scatter:
    summary: Gives a tensor with the slices at some coordinates replaced. The source has the shape that tensor.gather would give.
    family: [Update, Coordinated]
    operands:
      - indices: Coordinates
    attributes:
      - scatter_dims: DenseI64ArrayAttr
      - unique: {type: UnitAttr, summary: No coordinates come twice. It must be set.}
    results:
      - result: AnyRankedTensor
    traits: [Pure]
    result_names: [scatter]
    format: >-
      $source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?
      attr-dict `:` functional-type(operands, results)
    let:
      - whole: dest
      - part: source
      - dims: scatter_dims
      - places: coordinates.map(c, ravel(c, bounds))
      - slices: reshaped(source, concat(list(len(places)), other_sizes))
    requires:
      - {check: unique, message: needs 'unique'}
    compute: >-
      match(false, in_bounds, out_of_bounds,
        distinct(places), undefined("some coordinates come twice"),
        element(result) == element(dest), undefined("its result has another element type"),
        _, having(source, part_shape, fitting(result, shape(dest), build(shape(dest), p, let(place, ravel(memref.pick(p, dims), bounds),
          select(contains(places, place), at(slices, concat(list(position(places, place)), memref.pick(p, others))), at(dest, p)))))))
    examples:
      - |
        %u = tensor.scatter %rows into %t[%at] scatter_dims([0]) unique
          : (tensor<3x4xf32>, tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<8x4xf32>
    invalid_examples:
      - text: "%u = tensor.scatter %s into %t[%at] scatter_dims([0]) : (tensor<f32>, tensor<8xf32>, tensor<1xindex>) -> tensor<8xf32>"
        error: needs 'unique'

  concat:
    summary: Joins tensors along one dimension. They must agree in the others.
    family: Skippable
    operands:
      - inputs: Variadic(AnyRankedTensor)
    attributes:
      - dim: I64Attr
    results:
      - result: AnyRankedTensor
    traits: [Pure, SameOperandsAndResultRank, SameOperandsAndResultElementType]
    result_names: [concat]
    format: "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"
    let:
      - is_identity: len(inputs) == 1
      - lengths: inputs.map(t, shape(t)[dim])
      - joined: concat(shape(inputs[0])[:dim], list(sum(lengths)), shape(inputs[0])[dim+1:])
      # For each index along dim, the input that it falls in and the index there.
      - origins: memref.flatten(range(len(inputs)).map(k, range(lengths[k]).map(i, list(k, i))))
    requires:
      - {check: len(inputs) > 0, message: needs at least one input}
      - 0 <= dim && dim < rank(result)
      - check: >-
          memref.axes(result).all(d, d == dim ||
            let(static, concat(inputs, list(result)).map(t, declared(t)[d]).filter(n, n != dynamic), static.all(n, n == static[0])))
        message: needs its inputs and result to agree in the other dimensions
      - check: memref.agree(declared(result)[dim], memref.total(inputs.map(t, declared(t)[dim])))
        message: needs the joined size to be the sum of its inputs'
    compute: >-
      select(inputs.all(t, memref.axes(t).all(d, d == dim || shape(t)[d] == joined[d])),
        fitting(result, joined, build(joined, p, let(origin, origins[p[dim]], at(inputs[origin[0]], concat(p[:dim], origin[1:], p[dim+1:]))))),
        undefined("its inputs have the shapes {}, which differ in another dimension", inputs.map(t, shape(t))))
    examples:
      - "%both = tensor.concat dim(0) %a, %b : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>"
    invalid_examples:
      - {text: "%c = tensor.concat dim(1) %a : (tensor<2xf32>) -> tensor<2xf32>", error: dim < rank}
      - {text: "%c = tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>", error: the sum}
      - {text: "%c = tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x?xf32>", error: the other dimensions}

  pad:
    summary: Adds elements before and after each dimension. A region gives each from its indices in the result.
    family: Skippable
    operands:
      - source: AnyRankedTensor
      - low: Variadic(Index)
      - high: Variadic(Index)
    attributes:
      - static_low: DenseI64ArrayAttr
      - static_high: DenseI64ArrayAttr
      - nofold: {type: UnitAttr, summary: The op stays even if it adds nothing.}
    results:
      - result: AnyRankedTensor & SameRank(source)
    regions:
      - region: {type: SizedRegion(1), terminator: yield, yields: [ElementOf(result)]}
    traits: [Pure, SingleBlock]
    result_names: [padded]
    format: >-
      $source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)
      `high` `` custom<DynamicIndexList>($high, $static_high) $region attr-dict `:` type($source) `to` type($result)
    let:
      - is_identity: "!nofold && concat(static_low, static_high).all(n, n == 0)"
      - static_shape: memref.axes(source).map(d, memref.total(list(static_low[d], declared(source)[d], static_high[d])))
      - before: mixed(static_low, low)
      - after: mixed(static_high, high)
      - padded: memref.axes(source).map(d, before[d] + shape(source)[d] + after[d])
    requires:
      - check: len(static_low) == rank(source) && len(static_high) == rank(source)
        message: needs a low and a high padding for each dimension
      - check: memref.holes(static_low) == len(low) && memref.holes(static_high) == len(high)
        message: needs one operand for each dynamic padding
      - {check: "memref.follows(static_shape, declared(result))", message: needs its result to have each padded size that is static}
      - {check: "takes_point(region, result)", message: needs its region to take one index for each dimension}
    compute: >-
      match(false, concat(before, after).all(n, n >= 0), undefined("the padding {} and {} is negative", before, after),
        element(source) == element(result), undefined("its result has another element type"),
        _, inexact(nofold, fitting(result, padded, build(padded, p, let(q, memref.axes(source).map(d, p[d] - before[d]),
          select(inside(q, shape(source)), at(source, q), generated(region, p)))))))
    examples:
      - |
        %framed = tensor.pad %t low[1, 0] high[1, %n] {
        ^element(%i: index, %j: index):
          tensor.yield %zero : f32
        } : tensor<4x4xf32> to tensor<6x?xf32>
    invalid_examples:
      - text: "%p = tensor.pad %t low[1] high[1] { ^b(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>"
        error: each padded size

  cast:
    summary: Changes what the type says of the rank and sizes. What it newly says must be true.
    family: Conversion
    traits: [SameOperandsAndResultElementType, Cast]
    result_names: [cast]
    compute: fitting(dest, shape(source), source)
    examples:
      - "%u = tensor.cast %t : tensor<4x?xf32> to tensor<?x8xf32>"

  bitcast:
    summary: Reads the bits of each element as another type of the same width.
    family: Conversion
    operands:
      - source: Bitcastable
    results:
      - dest: Bitcastable & SameWidth(source)
    compute: fitting(dest, shape(source), build(shape(source), p, bitcast(at(source, p), dest)))
    traits: [Cast]
    examples:
      - "%bits = tensor.bitcast %t : tensor<4xf32> to tensor<4xui32>"

  reshape:
    summary: Gives the same elements, in the same order, with the shape that another tensor holds.
    family: Skippable
    operands:
      - source: AnyTensor
      - shape: TensorOf(SignlessIntegerOrIndex) & Rank(1)
    results:
      - result: AnyTensor & SameElementType(source)
    traits: [Pure]
    result_names: [reshape]
    format: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
    let:
      - is_identity: rank(source) <= 1
      - wanted: points(shape(shape)).map(p, int(at(shape, p)))
    requires:
      - check: "!is(result, Ranked) || declared(shape)[0] == rank(result)"
        message: needs a shape whose length is the rank of its result
      - check: "!is(source, StaticShape) || !is(result, StaticShape) || product(shape(source)) == product(shape(result))"
        message: needs as many elements in its result as in its source
    compute: fitting(result, wanted, reshaped(source, wanted))
    examples:
      - "%grid = tensor.reshape %t(%shape) : (tensor<12xf32>, tensor<2xindex>) -> tensor<?x?xf32>"
    invalid_examples:
      - {text: "%r = tensor.reshape %t(%shape) : (tensor<12xf32>, tensor<2xindex>) -> tensor<?xf32>", error: the rank of its result}
      - {text: "%r = tensor.reshape %t(%shape) : (tensor<12xf32>, tensor<2xindex>) -> tensor<2x5xf32>", error: as many elements}

  expand_shape:
    summary: Splits each dimension into a run of dimensions whose sizes multiply to its own.
    family: [memref.Expansion, Skippable]
    operands:
      - src: AnyRankedTensor
    results:
      - result: AnyRankedTensor
    result_names: [expanded]
    let:
      - wanted: mixed(static_output_shape, output_shape)
    compute: having(src, collapsed(wanted, reassociation), fitting(result, wanted, reshaped(src, wanted)))
    examples:
      - "%e = tensor.expand_shape %t [[0, 1], [2]] output_shape [%n, 4, 8] : tensor<?x8xf32> into tensor<?x4x8xf32>"
    invalid_examples:
      - text: "%e = tensor.expand_shape %t [[0, 1]] output_shape [8] : tensor<8xf32> into tensor<2x4xf32>"
        error: an output size for each

  collapse_shape:
    summary: Merges each run of dimensions into one.
    family: memref.Collapse
    operands:
      - src: AnyRankedTensor
    results:
      - result: AnyRankedTensor
    result_names: [collapsed]
    compute: reshaped(src, collapsed(shape(src), reassociation))
    hooks: [simplify]
    examples:
      - "%c = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x4x8xf32> into tensor<8x8xf32>"
    invalid_examples:
      - {text: "%c = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<8xf32>", error: the product}

# A rule applies only where it keeps the type.
rules:
  canonicalize:
    - {rule: "tensor.collapse_shape(x) => x", unchecked: true}
