# Ops that move vectors to and from memrefs and tensors.
dialect: vector

constraints:
  FixedMask: {is: "Mask & !Scalable", summary: a vector of i1 of rank 1 or more with no scalable dimension}
  IndexVector: {is: "VectorOf(AnyInteger | Index) & !Rank(0)", summary: a vector of integers or indices of rank 1 or more}
  RankedArray: {is: RankedMemRef | AnyRankedTensor, summary: a ranked memref or tensor}

families:
  Aligned:
    attributes:
      - alignment: {type: Optional(I64Attr & Min(1)), summary: A power of two that divides the address in bytes.}
  Contiguous:
    attributes:
      - nontemporal: {type: Optional(BoolAttr), default: false, summary: The data is not worth caching.}
  MaskedRead:
    family: Aligned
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
  MaskedWrite:
    family: Aligned
    operands:
      - base: RankedMemRef
      - indices: Variadic(Index)
      - mask: Mask
      - valueToStore: DimensionedVector & SameElementType(base)
    traits: [Writes(base)]
    format: >-
      $base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
      `:` type($base) `,` type($mask) `,` type($valueToStore)
  Scattered:
    family: Aligned
    operands:
      - base: RankedArray
      - offsets: {type: Variadic(Index), summary: The element from which the indices count.}
      - indices: IndexVector
      - mask: Mask
  Transfer:
    attributes:
      - permutation_map:
          type: AffineMapAttr
          summary: For each dimension of the vector, the one of base that it runs along. Text may leave it out if those are the last ones, in order.
      - in_bounds:
          type: ArrayOf(BoolAttr)
          summary: For each dimension of the vector, a promise that it stays inside base. Text may leave it out if none does.
    traits: [Speculatable]
    hooks: [speculatable]

ops:
  load:
    summary: Reads a box of a memref, or one element of a memref of vectors.
    family: [Contiguous, Aligned]
    operands: [base: RankedMemRef, indices: Variadic(Index)]
    results: [result: AnyVector]
    traits: [Reads(base)]
    format: "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)"
    examples: ["%v = vector.load %m[%i, %j] {alignment = 16 : i64} : memref<?x8xf32>, vector<4xf32>"]

  store:
    summary: Writes a box of a memref, or one element of a memref of vectors.
    family: [Contiguous, Aligned]
    operands: [valueToStore: AnyVector, base: RankedMemRef, indices: Variadic(Index)]
    traits: [Writes(base)]
    format: "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)"
    examples: ["vector.store %v, %m[%i] {nontemporal = true} : memref<?xf32>, vector<4xf32>"]

  maskedload:
    summary: Reads the set lanes of a box of a memref.
    go_name: MaskedLoad
    family: MaskedRead
    examples:
      - "%v = vector.maskedload %m[%i], %mask, %old : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>"

  maskedstore:
    summary: Writes the set lanes of a box of a memref.
    go_name: MaskedStore
    family: MaskedWrite
    examples: ["vector.maskedstore %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>"]

  expandload:
    summary: Reads consecutive elements of a memref, one for each set lane.
    go_name: ExpandLoad
    family: MaskedRead
    operands: [mask: FixedMask]
    examples:
      - "%v = vector.expandload %m[%i], %mask, %old : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>"

  compressstore:
    summary: Writes the set lanes to consecutive elements of a memref.
    go_name: CompressStore
    family: MaskedWrite
    operands: [mask: FixedMask]
    examples: ["vector.compressstore %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>"]

  gather:
    summary: Reads an element for each set lane, at that lane's index.
    family: Scattered
    operands:
      - pass_thru: {type: DimensionedVector, summary: What the result has in the clear lanes.}
    results: [result: TypeOf(pass_thru) & SameElementType(base)]
    traits: [Reads(base)]
    format: >-
      $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
      `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)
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
    examples:
      - "vector.scatter %m[%i] [%at], %mask, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>"
      - "%r = vector.scatter %t[%i] [%at], %mask, %v : tensor<9xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8> -> tensor<9xi8>"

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
    examples:
      - "vector.transfer_write %v, %m[%i, %j], %mask : vector<4xf32>, memref<?x?xf32>"
      - "%r = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>"

  type_cast:
    summary: Views a memref of static shape as a memref of one vector.
    operands: [memref: RankedMemRef & StaticShape]
    results: [result: RankedMemRef]
    traits: [Pure]
    format: "$memref attr-dict `:` type($memref) `to` type($result)"
    examples: ["%whole = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>"]
