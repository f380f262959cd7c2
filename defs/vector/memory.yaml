# Ops that move vectors to and from memrefs and tensors.
dialect: vector

constraints:
  FixedMask: {is: "Mask & !Scalable", summary: a vector of i1 of rank 1 or more with no scalable dimension}
  IndexVector: {is: "VectorOf(AnyInteger | Index) & !Rank(0)", summary: a vector of integers or indices of rank 1 or more}
  RankedArray: {is: RankedMemRef | AnyRankedTensor, summary: a ranked memref or tensor}

functions:
  row_major:
    params: [m]
    is: >-
      !present(m.layout) || is_strided(m) && or_dynamic(offset(m)) == 0 &&
        or_dynamic(strides(m)) == or_dynamic(axes(m).map(d, product(shape(m)[d+1:])))
  all_sizes: {params: [m], is: "concat(declared(m), select(is(element(m), AnyVector), declared(element(m)), list()))"}

# Each op that reads or writes has a let, moved, with the type of the vector.
families:
  Indexed:
    requires:
      - check: len(indices) == rank(base)
        message: needs one index for each dimension
  MaskedByLane:
    requires:
      - check: declared(mask) == declared(moved)
        message: needs a mask with the sizes of the vector
  MaskedInOrder:
    requires:
      - check: declared(mask)[0] == declared(moved)[0]
        message: needs a mask with the first size of the vector
  Aligned:
    attributes:
      - alignment: {type: Optional(I64Attr & Min(1)), summary: A power of two that divides the address in bytes.}
    requires:
      - check: "!present(alignment) || alignment & (alignment - 1) == 0"
        message: needs an alignment that is a power of two
  Contiguous:
    family: Indexed
    attributes:
      - nontemporal: {type: Optional(BoolAttr), default: false, summary: The data is not worth caching.}
    requires:
      - check: >-
          !is(moved, Scalable) && declared(moved).all(n, n == 1) ||
          is_strided(base) && (rank(base) == 0 || or_dynamic(last(strides(base))) == 1)
        message: needs a memref whose last stride is 1
      - check: rank(moved) <= rank(base)
        message: needs a memref with at least the rank of the vector
      - check: element(base) == select(is(element(base), AnyVector), moved, element(moved))
        message: needs a memref of the vector or of its elements
  MaskedRead:
    family: [Aligned, Indexed]
    operands:
      - base: RankedMemRef
      - indices: Variadic(Index)
      - mask: Mask
      - pass_thru: {type: DimensionedVector, summary: What the result has in the clear lanes.}
    results: [result: TypeOf(pass_thru) & SameElementType(base)]
    traits: [Reads(base)]
    format: >-
      $base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
      `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)
    let:
      - moved: type(result)
  MaskedWrite:
    family: [Aligned, Indexed]
    operands:
      - base: RankedMemRef
      - indices: Variadic(Index)
      - mask: Mask
      - valueToStore: DimensionedVector & SameElementType(base)
    traits: [Writes(base)]
    format: >-
      $base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
      `:` type($base) `,` type($mask) `,` type($valueToStore)
    let:
      - moved: type(valueToStore)
  Scattered:
    family: [Aligned, MaskedByLane]
    operands:
      - base: RankedArray
      - offsets: {type: Variadic(Index), summary: The element from which the indices count.}
      - indices: IndexVector
      - mask: Mask
    requires:
      - check: len(offsets) == rank(base)
        message: needs one offset for each dimension
      - check: declared(indices) == declared(moved)
        message: needs indices with the sizes of the vector
  Transfer:
    family: Indexed
    attributes:
      - permutation_map:
          type: AffineMapAttr
          summary: For each dimension of the vector, the one of base that it runs along. Text may leave it out if those are the last ones, in order.
      - in_bounds:
          type: ArrayOf(BoolAttr)
          summary: For each dimension of the vector, a promise that it stays inside base. Text may leave it out if none does.
    traits: [Speculatable, MaskableOp]
    hooks: [verify, speculatable]
    let:
      - dims: map_dims(permutation_map)
      - along: sorted(dims.filter(d, d >= 0)).map(d, position(dims, d))
      - mask_type: >-
          select(is(element(base), AnyVector), unknown,
            select(len(along) == 0, Vector(list(1), I1), WithElement(part_type(moved, along), I1)))
    requires:
      - check: vector_rank(element(base)) <= rank(moved)
        message: needs a vector with at least the rank of the elements of base
      - check: row_bits(moved) % row_bits(element(base)) == 0
        message: needs the last dimension of the vector to hold whole elements of base
      - check: permutation_map.symbols == 0 && permutation_map.inputs == rank(base)
        message: needs a permutation_map with an input for each dimension of base, and no symbols
      - check: permutation_map.results == rank(moved) - vector_rank(element(base))
        message: needs a permutation_map with a result for each dimension of the vector that the elements of base lack
      - check: distinct(dims.filter(d, d >= 0))
        message: needs each result of the permutation_map to be a different dimension, or 0
      - check: len(in_bounds) == len(dims)
        message: needs an item of in_bounds for each result of the permutation_map
      - check: "!present(mask) || !is(element(base), AnyVector)"
        message: takes no mask if the elements of base are vectors
      - check: "!present(mask) || type(mask) == mask_type"
        message: needs a mask with the vector's dimensions in the order of base

ops:
  load:
    summary: Reads a box of a memref, or one element of a memref of vectors.
    family: [Contiguous, Aligned]
    operands: [base: RankedMemRef, indices: Variadic(Index)]
    results: [result: AnyVector]
    traits: [Reads(base)]
    format: "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)"
    let:
      - moved: type(result)
    examples: ["%v = vector.load %m[%i, %j] {alignment = 16 : i64} : memref<?x8xf32>, vector<4xf32>"]
    invalid_examples:
      - {text: "%v = vector.load %m[%i] : memref<4x8xf32>, vector<4xf32>", error: one index for each dimension}
      - {text: "%v = vector.load %m[%i] : memref<8xf32, strided<[?]>>, vector<4xf32>", error: last stride}
      - {text: "%v = vector.load %m[%i] {alignment = 3} : memref<8xf32>, vector<4xf32>", error: power of two}

  store:
    summary: Writes a box of a memref, or one element of a memref of vectors.
    family: [Contiguous, Aligned]
    operands: [valueToStore: AnyVector, base: RankedMemRef, indices: Variadic(Index)]
    traits: [Writes(base)]
    format: "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)"
    let:
      - moved: type(valueToStore)
    examples: ["vector.store %v, %m[%i] {nontemporal = true} : memref<?xf32>, vector<4xf32>"]
    invalid_examples:
      - {text: "vector.store %v, %m[%i] : memref<?xf32>, vector<4xi32>", error: of its elements}

  maskedload:
    summary: Reads the set lanes of a box of a memref.
    go_name: MaskedLoad
    family: [MaskedRead, MaskedByLane]
    examples:
      - "%v = vector.maskedload %m[%i], %mask, %old : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>"

  maskedstore:
    summary: Writes the set lanes of a box of a memref.
    go_name: MaskedStore
    family: [MaskedWrite, MaskedByLane]
    examples: ["vector.maskedstore %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>"]
    invalid_examples:
      - {text: "vector.maskedstore %m[%i], %mask, %v : memref<?xf32>, vector<3xi1>, vector<4xf32>", error: mask with the sizes}

  expandload:
    summary: Reads consecutive elements of a memref, one for each set lane.
    go_name: ExpandLoad
    family: [MaskedRead, MaskedInOrder]
    operands: [mask: FixedMask]
    examples:
      - "%v = vector.expandload %m[%i], %mask, %old : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>"

  compressstore:
    summary: Writes the set lanes to consecutive elements of a memref.
    go_name: CompressStore
    family: [MaskedWrite, MaskedInOrder]
    operands: [mask: FixedMask]
    examples: ["vector.compressstore %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>"]
    invalid_examples:
      - {text: "vector.compressstore %m[%i], %mask, %v : memref<?xf32>, vector<3xi1>, vector<4xf32>", error: first size}

  gather:
    summary: Reads an element for each set lane, at that lane's index.
    family: Scattered
    operands:
      - pass_thru: {type: DimensionedVector, summary: What the result has in the clear lanes.}
    results: [result: TypeOf(pass_thru) & SameElementType(base)]
    traits: [Reads(base), MaskableOp]
    format: >-
      $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
      `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)
    let:
      - moved: type(result)
      - mask_type: WithElement(indices, I1)
    examples:
      - "%v = vector.gather %m[%i] [%at], %mask, %old : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>"

  scatter:
    summary: Writes each set lane at that lane's index. For a tensor, the result is the changed one.
    family: Scattered
    operands: [valueToStore: DimensionedVector & SameElementType(base)]
    results: [result: Optional(AnyRankedTensor)]
    traits: [Writes(base)]
    format: >-
      $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
      `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?
    let:
      - moved: type(valueToStore)
    examples:
      - "vector.scatter %m[%i] [%at], %mask, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>"
      - "%r = vector.scatter %t[%i] [%at], %mask, %v : tensor<9xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8> -> tensor<9xi8>"
    invalid_examples:
      - text: "vector.scatter %m[%i] [%at], %mask, %v : memref<?xf32>, vector<3xi32>, vector<4xi1>, vector<4xf32>"
        error: indices with the sizes

  transfer_read:
    summary: Reads a box of a memref or tensor, with its dimensions in any order and padding past the edges.
    description: >-
      A result of 0 in the map repeats the data along that dimension. The mask has the dimensions that are read,
      in the order of base, and its clear lanes get the padding too.
    family: Transfer
    operands:
      - base: RankedArray
      - indices: Variadic(Index)
      - padding: ElementOf(base)
      - mask: Optional(Mask)
    results: [vector: AnyVector]
    hooks: [syntax, effects]
    let:
      - moved: type(vector)
    requires:
      - check: "!is(padding, AnyComplex | AnyMemRef)"
        message: needs padding that a vector can hold
    examples:
      - "%v = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>"
      - |
        %v = vector.transfer_read %t[%i, %j], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, 0, i)>}
          : tensor<?x?xf32>, vector<2x3x[4]xf32>
    invalid_examples:
      - {text: "%v = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<2x2xf32>", error: permutation_map}
      - {text: "%v = vector.transfer_read %m[%i], %pad : memref<*xf32>, vector<2xf32>", error: ranked}
      - text: "%v = vector.transfer_read %m[%i], %pad, %mask {permutation_map = affine_map<(i) -> (i + 1)>} : memref<?xf32>, vector<2xf32>"
        error: type of the mask
      - {text: "%v = vector.transfer_read %m[%i], %pad {in_bounds = [true, true]} : memref<?xf32>, vector<2xf32>", error: in_bounds}
      - {text: "%v = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<3xi8>", error: whole elements}
      - {text: "%v = vector.transfer_read %m[%i], %pad {masked = [true]} : memref<?xf32>, vector<2xf32>", error: in place of}

  transfer_write:
    summary: Writes a box of a memref or tensor, with its dimensions in any order and nothing past the edges.
    description: For a tensor, the result is the changed one. The mask has the vector's dimensions in the order of base.
    family: Transfer
    operands:
      - valueToStore: AnyVector
      - base: RankedArray
      - indices: Variadic(Index)
      - mask: Optional(Mask)
    results: [result: Optional(AnyRankedTensor)]
    hooks: [syntax, effects]
    let:
      - moved: type(valueToStore)
    requires:
      - check: "!contains(dims, -1)"
        message: cannot repeat data, so its permutation_map may have no 0
      - check: select(is(base, AnyTensor), present(result) && type(result) == type(base), !present(result))
        message: needs a result of the type of base if that is a tensor, and else none
    examples:
      - "vector.transfer_write %v, %m[%i, %j], %mask : vector<4xf32>, memref<?x?xf32>"
      - "%r = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>"
    invalid_examples:
      - text: "vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<?xf32>"
        error: cannot repeat

  type_cast:
    summary: Views a memref of static shape as a memref of one vector.
    operands: [memref: RankedMemRef & StaticShape]
    results: [result: RankedMemRef]
    traits: [Pure]
    format: "$memref attr-dict `:` type($memref) `to` type($result)"
    requires:
      - check: row_major(memref) && row_major(result)
        message: needs memrefs whose elements lie in row-major order from offset 0
      - check: memref.memory_space == result.memory_space
        message: needs to keep the memory space
      - check: lane_type(element(memref)) == lane_type(element(result))
        message: needs to keep the type of the scalars
      - check: all_sizes(memref) == all_sizes(result)
        message: needs to keep the sizes, those of the memref followed by those of its elements
    examples: ["%whole = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>"]
    invalid_examples:
      - {text: "%whole = vector.type_cast %m : memref<2x3xf32> to memref<vector<6xf32>>", error: keep the sizes}
