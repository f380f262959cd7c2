# Ops that take a vector apart, or put parts into one.
dialect: vector

families:
  Positioned:
    description: >-
      The position has an index for each of the first dimensions. Where it has ir.Dynamic, the next operand
      of dynamic_position stands in. An index of -1, or a dynamic one that is out of bounds, gives poison.
    attributes: [static_position: DenseI64ArrayAttr]
    traits: [Pure]

ops:
  extract:
    summary: The element, or the vector of the remaining dimensions, at a position.
    family: Positioned
    operands: [source: AnyVector, dynamic_position: Variadic(Index)]
    results: [result: SameElementType(source)]
    format: "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` type($result) `from` type($source)"
    examples:
      - "%row = vector.extract %v[1] : vector<3xf32> from vector<2x3xf32>"
      - "%x = vector.extract %v[%i, 2] : f32 from vector<2x3xf32>"

  insert:
    summary: A vector with the element, or the vector of the remaining dimensions, replaced at a position.
    family: Positioned
    operands:
      - valueToStore: SameElementType(dest)
      - dest: AnyVector
      - dynamic_position: Variadic(Index)
    results: [result: TypeOf(dest)]
    format: >-
      $valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
      `:` type($valueToStore) `into` type($dest)
    examples: ["%r = vector.insert %x, %v [%i, 2] : f32 into vector<2x3xf32>"]

  extract_strided_slice:
    summary: A box cut out of a vector.
    description: The lists cover the first dimensions, and the others are taken whole. Every stride is 1.
    operands: [source: DimensionedVector]
    attributes: [offsets: ArrayOf(I64Attr), sizes: ArrayOf(I64Attr), strides: ArrayOf(I64Attr)]
    results: [result: DimensionedVector & SameElementType(source)]
    traits: [Pure]
    format: "$source attr-dict `:` type($source) `to` type($result)"
    examples:
      - "%r = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<5x3xi8> to vector<2x3xi8>"

  insert_strided_slice:
    summary: A vector with a box of it replaced.
    description: >-
      There is an offset for each dimension of dest, and a stride of 1 for each of valueToStore,
      which lies along the last dimensions.
    operands:
      - valueToStore: DimensionedVector & SameElementType(dest)
      - dest: DimensionedVector
    attributes: [offsets: ArrayOf(I64Attr), strides: ArrayOf(I64Attr)]
    results: [result: TypeOf(dest)]
    traits: [Pure]
    format: "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)"
    examples:
      - "%r = vector.insert_strided_slice %pair, %v {offsets = [4, 1], strides = [1]} : vector<2xi8> into vector<5x3xi8>"

  scalable.extract:
    summary: A run of lanes of a scalable vector, from a position that is a multiple of the run's length.
    operands: [source: ScalableRow]
    attributes: [pos: I64Attr]
    results: [result: AnyVector & Rank(1) & SameElementType(source)]
    traits: [Pure]
    format: "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)"
    examples: ["%r = vector.scalable.extract %v[2] : vector<2xf32> from vector<[4]xf32>"]
    invalid_examples:
      - {text: "%r = vector.scalable.extract %v[2] : vector<2xf32> from vector<4xf32>", error: scalable}

  scalable.insert:
    summary: A scalable vector with a run of lanes replaced, from a position that is a multiple of the run's length.
    operands:
      - valueToStore: AnyVector & Rank(1) & SameElementType(dest)
      - dest: ScalableRow
    attributes: [pos: I64Attr]
    results: [result: TypeOf(dest)]
    traits: [Pure]
    format: "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)"
    examples: ["%r = vector.scalable.insert %pair, %v[2] : vector<2xf32> into vector<[4]xf32>"]

  from_elements:
    summary: A vector made of scalars, in row-major order.
    operands: [elements: Variadic(ElementOf(dest))]
    results: [dest: FixedVector]
    traits: [Pure]
    format: "$elements attr-dict `:` type($dest)"
    examples: ["%v = vector.from_elements %a, %b, %b, %a : vector<2x2xf32>"]

  to_elements:
    summary: Each element of a vector, in row-major order.
    operands: [source: AnyVector]
    results: [elements: Variadic(AnyType)]
    traits: [Pure]
    format: "$source attr-dict `:` type($source)"
    hooks: [infer]
    examples: ["%parts:6 = vector.to_elements %v : vector<2x3xi8>"]
    invalid_examples:
      - {text: "%parts:2 = vector.to_elements %v : vector<4000000000x4000000000xi8>", error: too many}
