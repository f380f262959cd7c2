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
  SameSpace:
    requires:
      - source.memory_space == result.memory_space
  RegroupedView:
    operands:
      - src: StridedMemRef
    requires:
      - src.memory_space == result.memory_space
      - {check: "len(reassociation) > 0 || declared(fine).all(n, n == 1)", message: needs all sizes to be 1 beside rank 0}

ops:
  cast:
    summary: Changes what the type says of the rank, sizes, strides and offset. What it newly says must be true.
    family: Conversion
    result_names: [cast]
    requires:
      - {check: "is(source, Ranked) || is(dest, Ranked)", message: needs a rank on at least one side}
      - {check: "fits(source, dest)", message: "needs one memory space, and offsets and strides that may be equal"}
    traits: [Cast]
    examples:
      - "%any = memref.cast %m : memref<4x8xf32> to memref<?x8xf32, strided<[?, 1], offset: ?>>"
      - "%row = memref.cast %m : memref<*xf32> to memref<8xf32>"
    invalid_examples:
      - {text: "%c = memref.cast %m : memref<*xf32> to memref<*xf32>", error: a rank}
      - {text: "%c = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>", error: may be equal}

  memory_space_cast:
    summary: Gives the same buffer as another memory space sees it.
    family: Conversion
    result_names: [memspacecast]
    requires:
      - check: type(dest) == MemRef(declared(source), element(source), source.layout, dest.memory_space)
        message: can change only the memory space
    traits: [Cast]
    examples:
      - "%generic = memref.memory_space_cast %m : memref<8xf32, 3> to memref<8xf32>"
    invalid_examples:
      - {text: "%c = memref.memory_space_cast %m : memref<8xf32, 3> to memref<?xf32>", error: only the memory space}

  reinterpret_cast:
    summary: Views a buffer with a new offset, sizes and strides. They count from its start, whatever the source's layout is.
    family: [Derived, Window, SameSpace]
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
    requires:
      - check: len(static_offsets) == 1 && len(static_sizes) == rank(result) && len(static_strides) == rank(result)
        message: needs one offset, and a size and a stride for each dimension of its result
      - {check: "follows(declared(result), static_sizes)", message: needs each static size of its result to be the one given}
      - {check: "follows(strides_of(result), static_strides)", message: needs each static stride of its result to be the one given}
      - {check: "follows(list(offset_of(result)), static_offsets)", message: needs a static offset of its result to be the one given}
    examples:
      - |
        %grid = memref.reinterpret_cast %m to offset: [2], sizes: [%rows, 4], strides: [4, 1]
          : memref<?xf32> to memref<?x4xf32, strided<[4, 1], offset: 2>>
    invalid_examples:
      - text: "%v = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<?xf32> to memref<4xf32>"
        error: each static size
      - text: "%v = memref.reinterpret_cast %m to offset: [2], sizes: [4], strides: [1] : memref<?xf32> to memref<4xf32>"
        error: a static offset

  subview:
    summary: Views a box of a memref, given by an offset, a size and a step in each dimension.
    description: The result may leave out dimensions of size 1. Its strides tell which.
    go_name: SubView
    family: [Slice, SameSpace, Skippable]
    operands:
      - source: StridedMemRef
    results:
      - result: StridedMemRef & SameElementType(source)
    result_names: [subview]
    let:
      - start: total(concat(list(offset_of(source)), axes(source).map(d, distance(list(static_offsets[d], strides_of(source)[d])))))
      - steps: axes(source).map(d, distance(list(static_strides[d], strides_of(source)[d])))
      # Of the dimensions of size 1 that share a stride, the first go, until as many are left as the result has.
      - kept: >-
          axes(source).filter(d, static_sizes[d] != 1 ||
            len(range(d).filter(e, static_sizes[e] == 1 && steps[e] == steps[d])) >=
            count(steps, steps[d]) - count(strides_of(result), steps[d]))
    requires:
      - {check: "strides_of(result) == pick(steps, kept)", message: needs its result to have the strides of the slice}
      - {check: offset_of(result) == start, message: needs its result to have the offset of the slice}
    examples:
      - "%tile = memref.subview %m[%i, 2] [4, 3] [1, 2] : memref<8x8xf32> to memref<4x3xf32, strided<[8, 2], offset: ?>>"
      - "%column = memref.subview %m[0, 5] [8, 1] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[8], offset: 5>>"
    invalid_examples:
      - text: "%v = memref.subview %m[0, 0] [8, 1] [1, 1] : memref<8x8xf32> to memref<8xf32>"
        error: the strides of the slice
      - text: "%v = memref.subview %m[0] [2] [1] : memref<8xf32, affine_map<(i) -> (i mod 4)>> to memref<2xf32>"
        error: a stride for each dimension
      - {text: "%v = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32>", error: the offset of the slice}
      - {text: "%v = memref.subview %m[0] [9] [1] : memref<8xf32> to memref<9xf32>", error: in bounds}
      - {text: "%v = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, 1>", error: memory_space}

  view:
    summary: Views a buffer of bytes, from some byte on, as an array of any shape and element type.
    family: SameSpace
    operands:
      - source: MemRefOf(I8) & Rank(1)
      - byte_shift: Index
      - sizes: {type: Variadic(Index), summary: One for each dynamic size of the result.}
    results:
      - result: RankedMemRef
    traits: [Pure]
    result_names: [view]
    format: "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)"
    requires:
      - {check: has_identity_layout(source) && has_identity_layout(result), message: needs identity layouts}
      - {check: len(sizes) == holes(declared(result)), message: needs one operand for each dynamic size}
    examples:
      - "%grid = memref.view %bytes[%start][%rows] : memref<1024xi8> to memref<?x4xf32>"
    invalid_examples:
      - {text: "%v = memref.view %bytes[%start][] : memref<64xi8> to memref<?xf32>", error: each dynamic size}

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
    requires:
      - {check: has_identity_layout(source) && has_identity_layout(result), message: needs identity layouts}
      - check: "!is(result, Ranked) || declared(shape)[0] == rank(result)"
        message: needs a shape whose length is the rank of its result
    examples:
      - "%grid = memref.reshape %m(%shape) : (memref<12xf32>, memref<2xindex>) -> memref<?x?xf32>"
    invalid_examples:
      - {text: "%v = memref.reshape %m(%shape) : (memref<12xf32>, memref<?xindex>) -> memref<?xf32>", error: the rank of its result}

  expand_shape:
    summary: Views each dimension as a run of dimensions whose sizes multiply to its own.
    family: [Expansion, RegroupedView, Skippable]
    results:
      - result: StridedMemRef
    result_names: [expand_shape]
    let:
      - steps: >-
          select(rank(src) == 0, axes(result).map(d, 1),
            flatten(axes(src).map(d, packed(result, reassociation[d], strides_of(src)[d]))))
    requires:
      - check: result.layout == select(has_identity_layout(src), absent, Strided(steps, offset(src)))
        message: needs the layout that follows from its source's
      - {check: "follows(declared(result), static_output_shape)", message: needs each static size of its result to be the one given}
    examples:
      - "%e = memref.expand_shape %m [[0, 1], [2]] output_shape [%n, 4, 8] : memref<?x8xf32> into memref<?x4x8xf32>"
    invalid_examples:
      - {text: "%e = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<8xf32> into memref<2x3xf32>", error: the product}
      - text: "%e = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<8xf32, strided<[2]>> into memref<2x4xf32>"
        error: the layout

  collapse_shape:
    summary: Views each run of dimensions as one. The elements of a run must be evenly spaced.
    family: [Collapse, RegroupedView]
    results:
      - result: StridedMemRef & Is(MemRef(merged(src, reassociation), element(src), layout, src.memory_space))
    result_names: [collapse_shape]
    let:
      - steps: reassociation.map(g, group_stride(src, g))
      - layout: select(has_identity_layout(src), absent, Strided(steps, offset(src)))
    requires:
      - check: >-
          has_identity_layout(src) || reassociation.all(g, let(even, packed(src, g, group_stride(src, g)),
            range(len(g) - 1).all(i, declared(src)[g[i]] == 1 || agree(even[i], strides_of(src)[g[i]]))))
        message: needs the elements of each group to be evenly spaced
    hooks: [simplify]
    examples:
      - "%c = memref.collapse_shape %m [[0, 1], [2]] : memref<2x4x8xf32> into memref<8x8xf32>"
    invalid_examples:
      - {text: "%c = memref.collapse_shape %m [[1, 0]] : memref<2x4xf32> into memref<8xf32>", error: in order}
      - text: "%c = memref.collapse_shape %m [[0, 1]] : memref<2x4xf32, strided<[8, 1]>> into memref<8xf32, strided<[1]>>"
        error: evenly spaced
      - {text: "%c = memref.collapse_shape %m [] : memref<1x2xf32> into memref<f32>", error: all sizes to be 1}

  transpose:
    summary: Views the dimensions in another order. No element moves.
    family: Skippable
    operands:
      - in: StridedMemRef
    attributes:
      - permutation: AffineMapAttr
    results:
      - result: StridedMemRef & SameElementType(in) & SameRank(in)
    traits: [Pure]
    result_names: [transpose]
    format: "$in custom<Permutation>($permutation) attr-dict `:` type($in) `to` type($result)"
    let:
      - order: map_dims(permutation)
      - is_identity: order == axes(in)
    requires:
      - check: permutation.inputs == rank(in) && permutation.symbols == 0 && sorted(order) == axes(in)
        message: needs a permutation of its source's dimensions
      - check: declared(result) == pick(declared(in), order) && strides_of(result) == pick(strides_of(in), order)
        message: needs its result to have the permuted sizes and strides
      - {check: offset_of(result) == offset_of(in), message: needs its result to have the offset of its source}
      - in.memory_space == result.memory_space
    examples:
      - "%t = memref.transpose %m (i, j) -> (j, i) : memref<2x8xf32> to memref<8x2xf32, strided<[1, 8]>>"
    invalid_examples:
      - {text: "%t = memref.transpose %m (i, j) -> (i, i) : memref<2x2xf32> to memref<2x2xf32>", error: a permutation}
      - {text: "%t = memref.transpose %m (i, j) -> (j, i) : memref<2x8xf32> to memref<8x2xf32>", error: permuted sizes and strides}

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
    requires:
      - {check: len(operands) > 0, message: needs at least one operand}
    examples:
      - "%x, %y = memref.distinct_objects %a, %b : memref<?xf32>, memref<4xi32>"
    invalid_examples:
      - {text: '"memref.distinct_objects"() : () -> ()', error: at least one}

  rank:
    summary: Gives the number of dimensions.
    family: Measure
    operands:
      - memref: AnyMemRef
    format: "$memref attr-dict `:` type($memref)"
    compute: convert(rank(memref), Index)
    examples:
      - "%r = memref.rank %m : memref<*xf32>"

  dim:
    summary: Gives the size of a dimension, which must exist.
    family: Size
    operands:
      - source: AnyMemRef & !Rank(0)
    hooks: [simplify]
    examples:
      - "%n = memref.dim %m, %axis : memref<4x?xf32>"

  extract_strided_metadata:
    summary: Takes a memref apart into its buffer, offset, sizes and strides, from which memref.reinterpret_cast can rebuild it.
    operands:
      - source: StridedMemRef
    results:
      - base_buffer: Is(MemRef(list(), element(source), absent, source.memory_space))
      - offset: Index
      - sizes: Variadic(Index & Is(axes(source).map(d, Index)))
      - strides: Variadic(Index & Is(axes(source).map(d, Index)))
    traits: [Pure, SameVariadicResultSize]
    format: "$source `:` type($source) `->` type(results) attr-dict"
    compute:
      - source # no memref is a constant, so the buffer stays
      - convert(offset(source), Index)
      - shape(source).map(n, convert(n, Index))
      - strides(source).map(n, convert(n, Index))
    examples:
      - "%base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index"
    invalid_examples:
      - {text: "%base, %offset = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index", error: sizes}
      - {text: "%base, %offset = memref.extract_strided_metadata %m : memref<f32, 1> -> memref<f32>, index", error: base_buffer}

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

# A rule applies only where it keeps the type.
rules:
  canonicalize:
    - {rule: "memref.collapse_shape(x) => x", unchecked: true}
    - {rule: "memref.assume_alignment(memref.assume_alignment(x, a), a) => memref.assume_alignment(x, a)", unchecked: true}
