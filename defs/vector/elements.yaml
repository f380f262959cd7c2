# Ops that take a vector apart, or put parts into one.
dialect: vector

functions:
  inside: {params: [p, sizes], is: "range(len(p)).all(d, 0 <= p[d] && p[d] < sizes[d])"}
  # Whether a run of some length from an offset lies within a size.
  spans: {params: [offset, length, size], is: 0 <= offset && 0 < length && offset <= size - length}
  # An extracted scalar and a vector of only that scalar stand for each other.
  wraps: {params: [v, scalar], is: "is(v, AnyVector) && declared(v) == list(1) && element(v) == type(scalar)"}

families:
  # Each op has a let, sizes, with those of the vector that the position is in.
  Positioned:
    description: >-
      The position has an index for each of the first dimensions. Where it has ir.Dynamic, the next operand
      of dynamic_position stands in. An index of -1, or a dynamic one that is out of bounds, gives poison.
    attributes: [static_position: DenseI64ArrayAttr]
    traits: [Pure]
    let:
      - depth: len(static_position)
      - index: mixed(static_position, dynamic_position)
    requires:
      - check: len(static_position.filter(i, i == dynamic)) == len(dynamic_position)
        message: needs an operand for each dynamic index
      - check: depth <= len(sizes)
        message: has more indices than the vector has dimensions
      - check: range(depth).all(d, let(i, static_position[d], i == dynamic || -1 <= i && i < sizes[d]))
        message: needs each index to be within its dimension, or -1

ops:
  extract:
    summary: The element, or the vector of the remaining dimensions, at a position.
    family: Positioned
    operands: [source: AnyVector, dynamic_position: Variadic(Index)]
    results: [result: SameElementType(source)]
    format: "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` type($result) `from` type($source)"
    let:
      - sizes: declared(source)
      - rest: part_type(source, range(depth, rank(source)))
    requires:
      - check: type(result) == rest || wraps(result, rest) || wraps(rest, result)
        message: needs a result with the dimensions that the position leaves, or a scalar if there are none
    compute: >-
      select(!inside(index, sizes), poison,
        build(shape(result), p, at(source, concat(index, select(type(result) == rest, p, declared(rest).map(n, 0))))))
    examples:
      - "%row = vector.extract %v[1] : vector<3xf32> from vector<2x3xf32>"
      - "%x = vector.extract %v[%i, 2] : f32 from vector<2x3xf32>"
    invalid_examples:
      - {text: "%x = vector.extract %v[2] : f32 from vector<2xf32>", error: within its dimension}
      - {text: "%x = vector.extract %v[0, 0] : f32 from vector<2xf32>", error: more indices}
      - {text: "%x = vector.extract %v[0] : vector<f32> from vector<2xf32>", error: position leaves}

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
    let:
      - sizes: declared(dest)
    requires:
      - check: "!is(valueToStore, AnyVector & Rank(0))"
        message: needs a scalar in place of a vector of rank 0
      - check: depth + vector_rank(valueToStore) == rank(dest)
        message: needs a value with as many dimensions as the position leaves
    # MLIR does not check the sizes of the value.
    compute: >-
      select(type(valueToStore) != part_type(dest, range(depth, rank(dest))), unknown, select(!inside(index, sizes), poison,
        build(shape(dest), p, select(p[:depth] == index, at(valueToStore, p[depth:]), at(dest, p)))))
    examples: ["%r = vector.insert %x, %v [%i, 2] : f32 into vector<2x3xf32>"]
    invalid_examples:
      - {text: "%r = vector.insert %x, %v [0] : f32 into vector<2x3xf32>", error: position leaves}

  extract_strided_slice:
    summary: A box cut out of a vector.
    description: The lists cover the first dimensions, and the others are taken whole. Every stride is 1.
    operands: [source: DimensionedVector]
    attributes: [offsets: ArrayOf(I64Attr), sizes: ArrayOf(I64Attr), strides: ArrayOf(I64Attr)]
    results:
      - result: DimensionedVector & Is(Vector(concat(sizes, whole[depth:]), element(source), scalable(source)))
    traits: [Pure]
    format: "$source attr-dict `:` type($source) `to` type($result)"
    let:
      - depth: len(offsets)
      - whole: declared(source)
    requires:
      - check: len(sizes) == depth && len(strides) == depth && depth <= rank(source)
        message: needs as many offsets as sizes and strides, and no more than it has dimensions
      - check: strides.all(s, s == 1)
        message: needs each stride to be 1
      - check: range(depth).all(d, spans(offsets[d], sizes[d], whole[d]))
        message: needs a box that is not empty and lies within the vector
      - check: range(depth).all(d, !scalable(source)[d] || sizes[d] == whole[d])
        message: needs to take a scalable dimension whole
    compute: build(shape(result), p, at(source, concat(range(depth).map(d, offsets[d] + p[d]), p[depth:])))
    examples:
      - "%r = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<5x3xi8> to vector<2x3xi8>"
    invalid_examples:
      - text: "%r = vector.extract_strided_slice %v {offsets = [4], sizes = [2], strides = [1]} : vector<5xi8> to vector<2xi8>"
        error: within the vector
      - text: "%r = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xi8> to vector<[2]xi8>"
        error: whole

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
    let:
      - lead: rank(dest) - rank(valueToStore)
      - box: concat(range(lead).map(d, 1), declared(valueToStore))
    requires:
      - rank(valueToStore) <= rank(dest)
      - check: len(offsets) == rank(dest)
        message: needs an offset for each dimension of dest
      - check: strides == axes(valueToStore).map(d, 1)
        message: needs a stride of 1 for each dimension of the value
      - check: axes(dest).all(d, spans(offsets[d], box[d], declared(dest)[d]))
        message: needs a box that lies within the vector
      - check: scalable(valueToStore) == scalable(dest)[lead:]
        message: needs the value to be scalable just where dest is
      - check: range(lead, rank(dest)).all(d, !scalable(dest)[d] || box[d] == declared(dest)[d])
        message: needs to replace a scalable dimension whole
    compute: >-
      build(shape(dest), p, let(q, axes(dest).map(d, p[d] - offsets[d]),
        select(inside(q, box), at(valueToStore, q[lead:]), at(dest, p))))
    examples:
      - "%r = vector.insert_strided_slice %pair, %v {offsets = [4, 1], strides = [1]} : vector<2xi8> into vector<5x3xi8>"
    invalid_examples:
      - text: "%r = vector.insert_strided_slice %a, %v {offsets = [4], strides = [1]} : vector<2xi8> into vector<5xi8>"
        error: within the vector

  scalable.extract:
    summary: A run of lanes of a scalable vector, from a position that is a multiple of the run's length.
    operands: [source: ScalableRow]
    attributes: [pos: I64Attr]
    results: [result: AnyVector & Rank(1) & SameElementType(source)]
    traits: [Pure]
    format: "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)"
    requires:
      - check: pos % declared(result)[0] == 0
        message: needs a position that is a multiple of the length of the run
    examples: ["%r = vector.scalable.extract %v[2] : vector<2xf32> from vector<[4]xf32>"]
    invalid_examples:
      - {text: "%r = vector.scalable.extract %v[2] : vector<2xf32> from vector<4xf32>", error: scalable}
      - {text: "%r = vector.scalable.extract %v[1] : vector<2xf32> from vector<[4]xf32>", error: a multiple}

  scalable.insert:
    summary: A scalable vector with a run of lanes replaced, from a position that is a multiple of the run's length.
    operands:
      - valueToStore: AnyVector & Rank(1) & SameElementType(dest)
      - dest: ScalableRow
    attributes: [pos: I64Attr]
    results: [result: TypeOf(dest)]
    traits: [Pure]
    format: "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)"
    requires:
      - check: pos % declared(valueToStore)[0] == 0
        message: needs a position that is a multiple of the length of the run
    examples: ["%r = vector.scalable.insert %pair, %v[2] : vector<2xf32> into vector<[4]xf32>"]
    invalid_examples:
      - {text: "%r = vector.scalable.insert %a, %v[1] : vector<2xf32> into vector<[4]xf32>", error: a multiple}

  from_elements:
    summary: A vector made of scalars, in row-major order.
    operands: [elements: Variadic(ElementOf(dest))]
    results: [dest: FixedVector]
    traits: [Pure]
    format: "$elements attr-dict `:` type($dest)"
    requires:
      - check: len(elements) == product(declared(dest))
        message: needs an operand for each element
    compute: build(shape(dest), p, elements[place_of(p, shape(dest))])
    examples: ["%v = vector.from_elements %a, %b, %b, %a : vector<2x2xf32>"]
    invalid_examples:
      - {text: "%v = vector.from_elements %a : vector<2xf32>", error: an operand for each element}

  to_elements:
    summary: Each element of a vector, in row-major order.
    operands: [source: AnyVector]
    results:
      - elements: Variadic(Is(range(count).map(i, element(source))))
    traits: [Pure]
    format: "$source attr-dict `:` type($source)"
    let:
      - count: product(declared(source))
    # The limit keeps a short text from asking for an op that fills all memory.
    requires:
      - check: count <= 1048576
        message: must not have too many results (the limit is 1048576)
    compute: points(shape(source)).map(p, at(source, p))
    examples: ["%parts:6 = vector.to_elements %v : vector<2x3xi8>"]
    invalid_examples:
      - {text: "%parts:2 = vector.to_elements %v : vector<4000000000x4000000000xi8>", error: too many}
