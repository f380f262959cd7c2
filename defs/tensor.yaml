dialect: tensor
summary: Makes tensors, takes them apart and changes their shape, whatever their elements are.
description: >-
  A tensor is a value, so an op that changes one gives a new one.
  Where an op has a static list beside a list of operands, each ir.Dynamic in the first stands for the next of the second.

constraints:
  Coordinates: TensorOf(SignlessIntegerOrIndex) & Ranked
  Bitcastable: TensorOf(AnyInteger | AnyFloat)

families:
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
  SliceUpdate:
    family: [Update, memref.Window]
    format: >-
      $source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes)
      custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `into` type($dest)

ops:
  empty:
    summary: Gives a tensor that has a shape, and elements that are unspecified.
    operands:
      - dynamicSizes: {type: Variadic(Index), summary: One for each dynamic size.}
    results:
      - result: AnyRankedTensor
    traits: [Pure]
    format: "`(` $dynamicSizes `)` attr-dict `:` type($result)"
    examples:
      - "%t = tensor.empty(%rows) : tensor<?x8xf32>"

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
    examples:
      - "%t = tensor.splat %x[%rows] : tensor<?x8xf32>"

  from_elements:
    summary: Makes a tensor from all of its elements, with the last index changing fastest.
    operands:
      - elements: Variadic(ElementOf(result))
    results:
      - result: AnyTensor & StaticShape
    traits: [Pure]
    result_names: [from_elements]
    format: "$elements attr-dict `:` type($result)"
    examples:
      - "%t = tensor.from_elements %a, %b, %c, %d : tensor<2x2xi32>"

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
    examples:
      - &counting |
        %iota = tensor.generate %n {
        ^element(%i: index):
          tensor.yield %i : index
        } : tensor<?xindex>
    invalid_examples:
      - {text: "%t = tensor.generate { tensor.yield %x : i32 } : tensor<f32>", error: yields (i32)}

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
    operands:
      - tensor: AnyTensor
    results:
      - result: Index
    traits: [Pure]
    result_names: [rank]
    format: "$tensor attr-dict `:` type($tensor)"
    examples:
      - "%r = tensor.rank %t : tensor<*xf32>"

  dim:
    summary: Gives the size of a dimension, which must exist.
    operands:
      - source: AnyTensor & !Rank(0)
      - index: Index
    results:
      - result: Index
    traits: [NoMemoryEffect]
    result_names: [dim]
    format: "attr-dict $source `,` $index `:` type($source)"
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
    examples:
      - "%x = tensor.extract %t[%i, %j] : tensor<4x?xf32>"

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
    examples:
      - "%u = tensor.insert %x into %t[%i, %j] : tensor<4x?xf32>"

  extract_slice:
    summary: Gives a box of a tensor, given by an offset, a size and a step in each dimension.
    description: The result may leave out dimensions of size 1.
    family: memref.Slice
    operands:
      - source: AnyRankedTensor
    results:
      - result: AnyRankedTensor & SameElementType(source)
    result_names: [extracted_slice]
    examples:
      - "%row = tensor.extract_slice %t[%i, 0] [1, 4] [1, 2] : tensor<8x8xf32> to tensor<4xf32>"

  insert_slice:
    summary: Gives a tensor with a box replaced. The box has an offset, a size and a step in each dimension.
    description: The source may leave out dimensions of size 1.
    family: SliceUpdate
    results:
      - result: AnyRankedTensor & TypeOf(dest)
    traits: [Pure]
    result_names: [inserted_slice]
    examples:
      - "%u = tensor.insert_slice %row into %t[%i, 0] [1, 4] [1, 2] : tensor<4xf32> into tensor<8x8xf32>"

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
    examples:
      - "%rows = tensor.gather %t[%at] gather_dims([0]) : (tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>"

  scatter:
    summary: Gives a tensor with the slices at some coordinates replaced. The source has the shape that tensor.gather would give.
    family: Update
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
    examples:
      - |
        %u = tensor.scatter %rows into %t[%at] scatter_dims([0]) unique
          : (tensor<3x4xf32>, tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<8x4xf32>

  concat:
    summary: Joins tensors along one dimension. They must agree in the others.
    operands:
      - inputs: Variadic(AnyRankedTensor)
    attributes:
      - dim: I64Attr
    results:
      - result: AnyRankedTensor
    traits: [Pure, SameOperandsAndResultRank, SameOperandsAndResultElementType]
    result_names: [concat]
    format: "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"
    examples:
      - "%both = tensor.concat dim(0) %a, %b : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>"

  pad:
    summary: Adds elements before and after each dimension. A region gives each from its indices in the result.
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
    examples:
      - |
        %framed = tensor.pad %t low[1, 0] high[1, %n] {
        ^element(%i: index, %j: index):
          tensor.yield %zero : f32
        } : tensor<4x4xf32> to tensor<6x?xf32>

  cast:
    summary: Changes what the type says of the rank and sizes. What it newly says must be true.
    family: Conversion
    traits: [SameOperandsAndResultElementType]
    result_names: [cast]
    examples:
      - "%u = tensor.cast %t : tensor<4x?xf32> to tensor<?x8xf32>"

  bitcast:
    summary: Reads the bits of each element as another type of the same width.
    family: Conversion
    operands:
      - source: Bitcastable
    results:
      - dest: Bitcastable & SameWidth(source)
    examples:
      - "%bits = tensor.bitcast %t : tensor<4xf32> to tensor<4xui32>"

  reshape:
    summary: Gives the same elements, in the same order, with the shape that another tensor holds.
    operands:
      - source: AnyTensor
      - shape: TensorOf(SignlessIntegerOrIndex) & Rank(1)
    results:
      - result: AnyTensor & SameElementType(source)
    traits: [Pure]
    result_names: [reshape]
    format: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
    examples:
      - "%grid = tensor.reshape %t(%shape) : (tensor<12xf32>, tensor<2xindex>) -> tensor<?x?xf32>"

  expand_shape:
    summary: Splits each dimension into a run of dimensions whose sizes multiply to its own.
    family: memref.Expansion
    operands:
      - src: AnyRankedTensor
    results:
      - result: AnyRankedTensor
    result_names: [expanded]
    examples:
      - "%e = tensor.expand_shape %t [[0, 1], [2]] output_shape [%n, 4, 8] : tensor<?x8xf32> into tensor<?x4x8xf32>"

  collapse_shape:
    summary: Merges each run of dimensions into one.
    family: memref.Regrouping
    operands:
      - src: AnyRankedTensor
    results:
      - result: AnyRankedTensor
    result_names: [collapsed]
    examples:
      - "%c = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x4x8xf32> into tensor<8x8xf32>"
