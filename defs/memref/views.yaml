# The ops that give another memref for the same memory, or ask about one.
dialect: memref

families:
  Conversion:
    operands:
      - source: AnyMemRef
    results:
      - dest: AnyMemRef
    traits: [Pure, SameOperandsAndResultShape, SameOperandsAndResultElementType]
    format: "$source attr-dict `:` type($source) `to` type($dest)"

ops:
  cast:
    summary: Changes what the type says of the rank, sizes, strides and offset. What it newly says must be true.
    family: Conversion
    result_names: [cast]
    examples:
      - "%any = memref.cast %m : memref<4x8xf32> to memref<?x8xf32, strided<[?, 1], offset: ?>>"
      - "%row = memref.cast %m : memref<*xf32> to memref<8xf32>"

  memory_space_cast:
    summary: Gives the same buffer as another memory space sees it.
    family: Conversion
    result_names: [memspacecast]
    examples:
      - "%generic = memref.memory_space_cast %m : memref<8xf32, 3> to memref<8xf32>"

  reinterpret_cast:
    summary: Views a buffer with a new offset, sizes and strides. They count from its start, whatever the source's layout is.
    family: [Derived, Window]
    operands:
      - source: AnyMemRef
    results:
      - result: StridedMemRef & SameElementType(source)
    result_names: [reinterpret_cast]
    format: >-
      $source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets)
      `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes)
      `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)
      attr-dict `:` type($source) `to` type($result)
    examples:
      - |
        %grid = memref.reinterpret_cast %m to offset: [2], sizes: [%rows, 4], strides: [4, 1]
          : memref<?xf32> to memref<?x4xf32, strided<[4, 1], offset: 2>>

  subview:
    summary: Views a box of a memref, given by an offset, a size and a step in each dimension.
    description: The result may leave out dimensions of size 1. Its strides tell which.
    go_name: SubView
    family: Slice
    operands:
      - source: StridedMemRef
    results:
      - result: StridedMemRef & SameElementType(source)
    result_names: [subview]
    hooks: [verify]
    examples:
      - "%tile = memref.subview %m[%i, 2] [4, 3] [1, 2] : memref<8x8xf32> to memref<4x3xf32, strided<[8, 2], offset: ?>>"
      - "%column = memref.subview %m[0, 5] [8, 1] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[8], offset: 5>>"
    invalid_examples:
      - text: "%v = memref.subview %m[0, 0] [8, 1] [1, 1] : memref<8x8xf32> to memref<8xf32>"
        error: strided<[8, 1]>
      - text: "%v = memref.subview %m[0] [2] [1] : memref<8xf32, affine_map<(i) -> (i mod 4)>> to memref<2xf32>"
        error: a stride for each dimension

  view:
    summary: Views a buffer of bytes, from some byte on, as an array of any shape and element type.
    operands:
      - source: MemRefOf(I8) & Rank(1)
      - byte_shift: Index
      - sizes: {type: Variadic(Index), summary: One for each dynamic size of the result.}
    results:
      - result: RankedMemRef
    traits: [Pure]
    result_names: [view]
    format: "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)"
    examples:
      - "%grid = memref.view %bytes[%start][%rows] : memref<1024xi8> to memref<?x4xf32>"

  reshape:
    summary: Views the same elements, in the same order, with the shape that another memref holds.
    operands:
      - source: AnyMemRef
      - shape: MemRefOf(SignlessIntegerOrIndex) & Rank(1)
    results:
      - result: AnyMemRef & SameElementType(source)
    traits: [Reads(shape), Speculatable]
    result_names: [reshape]
    format: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
    examples:
      - "%grid = memref.reshape %m(%shape) : (memref<12xf32>, memref<2xindex>) -> memref<?x?xf32>"

  expand_shape:
    summary: Views each dimension as a run of dimensions whose sizes multiply to its own.
    family: Expansion
    operands:
      - src: StridedMemRef
    results:
      - result: StridedMemRef
    result_names: [expand_shape]
    examples:
      - "%e = memref.expand_shape %m [[0, 1], [2]] output_shape [%n, 4, 8] : memref<?x8xf32> into memref<?x4x8xf32>"

  collapse_shape:
    summary: Views each run of dimensions as one. The elements of a run must be evenly spaced.
    family: Regrouping
    operands:
      - src: StridedMemRef
    results:
      - result: StridedMemRef
    result_names: [collapse_shape]
    examples:
      - "%c = memref.collapse_shape %m [[0, 1], [2]] : memref<2x4x8xf32> into memref<8x8xf32>"

  transpose:
    summary: Views the dimensions in another order. No element moves.
    operands:
      - in: StridedMemRef
    attributes:
      - permutation: AffineMapAttr
    results:
      - result: StridedMemRef & SameElementType(in) & SameRank(in)
    traits: [Pure]
    result_names: [transpose]
    format: "$in custom<Permutation>($permutation) attr-dict `:` type($in) `to` type($result)"
    examples:
      - "%t = memref.transpose %m (i, j) -> (j, i) : memref<2x8xf32> to memref<8x2xf32, strided<[1, 8]>>"

  assume_alignment:
    summary: Gives a memref back, with the promise that its buffer starts at a multiple of some bytes.
    operands:
      - memref: RankedMemRef
    attributes:
      - alignment: I32Attr & PowerOfTwo
    results:
      - result: RankedMemRef & TypeOf(memref)
    traits: [Pure]
    result_names: [assume_align]
    format: "$memref `,` $alignment attr-dict `:` type($memref)"
    examples:
      - "%aligned = memref.assume_alignment %m, 32 : memref<?xf32>"

  distinct_objects:
    summary: Gives memrefs back, with the promise that no two of them reach the same element.
    operands:
      - operands: Variadic(RankedMemRef)
    results:
      - results: Variadic(TypeOf(operands))
    traits: [Pure]
    format: "$operands attr-dict `:` type($operands)"
    examples:
      - "%x, %y = memref.distinct_objects %a, %b : memref<?xf32>, memref<4xi32>"

  rank:
    summary: Gives the number of dimensions.
    operands:
      - memref: AnyMemRef
    results:
      - result: Index
    traits: [Pure]
    format: "$memref attr-dict `:` type($memref)"
    examples:
      - "%r = memref.rank %m : memref<*xf32>"

  dim:
    summary: Gives the size of a dimension, which must exist.
    operands:
      - source: AnyMemRef & !Rank(0)
      - index: Index
    results:
      - result: Index
    traits: [NoMemoryEffect]
    result_names: [dim]
    format: "attr-dict $source `,` $index `:` type($source)"
    examples:
      - "%n = memref.dim %m, %axis : memref<4x?xf32>"

  extract_strided_metadata:
    summary: Takes a memref apart into its buffer, offset, sizes and strides, from which memref.reinterpret_cast can rebuild it.
    operands:
      - source: StridedMemRef
    results:
      - base_buffer: StridedMemRef & Rank(0) & SameElementType(source)
      - offset: Index
      - sizes: Variadic(Index)
      - strides: Variadic(Index)
    traits: [Pure, SameVariadicResultSize]
    format: "$source `:` type($source) `->` type(results) attr-dict"
    examples:
      - "%base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index"

  extract_aligned_pointer_as_index:
    summary: Gives the address at which the buffer's data starts, before the memref's offset is added.
    operands:
      - source: AnyMemRef
    results:
      - aligned_pointer: Index
    traits: [Pure]
    result_names: [intptr]
    format: "$source `:` type($source) `->` type(results) attr-dict"
    examples:
      - "%address = memref.extract_aligned_pointer_as_index %m : memref<?xf32> -> index"
