# Ops that repeat or rearrange elements.
dialect: vector

families:
  Recast:
    operands: [source: AnyVector]
    results: [result: AnyVector]
    traits: [Pure]
    format: "$source attr-dict `:` type($source) `to` type($result)"

ops:
  broadcast:
    summary: Repeats a scalar or a vector along new first dimensions, and along those of size 1.
    operands: [source: AnyType]
    results: [vector: AnyVector & SameElementType(source)]
    traits: [Pure, Cast]
    format: "$source attr-dict `:` type($source) `to` type($vector)"
    let:
      - lead: rank(vector) - rank(source)
    requires:
      - check: lane_type(source) == element(vector)
        message: needs a scalar or a vector to repeat
      - rank(source) <= rank(vector)
      - check: >-
          axes(source).all(d, declared(source)[d] == 1 && !scalable(source)[d] ||
            declared(source)[d] == declared(vector)[lead+d] && scalable(source)[d] == scalable(vector)[lead+d])
        message: needs each dimension of the source to be 1, or the same as in the result
    compute: build(shape(vector), p, at(source, axes(source).map(d, p[lead+d] % shape(source)[d])))
    examples:
      - "%r = vector.broadcast %x : f32 to vector<[4]xf32>"
      - "%r = vector.broadcast %column : vector<3x1xi8> to vector<2x3x5xi8>"
    invalid_examples:
      - {text: "%r = vector.broadcast %v : vector<2xf32> to vector<4xf32>", error: to be 1}
      - {text: "%r = vector.broadcast %v : vector<[1]xf32> to vector<[4]xf32>", error: to be 1}

  shape_cast:
    summary: The same elements in the same row-major order, in another shape.
    family: Recast
    traits: ["SameElementType(source, result)", "SameNumElements(source, result)", Cast]
    requires:
      - check: len(scalable(source).filter(s, s)) == len(scalable(result).filter(s, s))
        message: needs to keep the number of scalable dimensions
    compute: build(shape(result), p, at(source, point_of(place_of(p, shape(result)), shape(source))))
    examples: ["%r = vector.shape_cast %v : vector<2x6xf32> to vector<3x4xf32>"]
    invalid_examples:
      - "%r = vector.shape_cast %v : vector<2x6xf32> to vector<13xf32>"
      - {text: "%r = vector.shape_cast %v : vector<2x[6]xf32> to vector<12xf32>", error: scalable}

  bitcast:
    summary: The same bits as elements of another type. Only the last dimension changes its size.
    go_name: BitCast
    family: Recast
    traits: ["SameRank(source, result)", Cast]
    requires:
      - check: with_last(sizes_or_one(source), 1) == with_last(sizes_or_one(result), 1)
        message: needs to keep all sizes but the last
      - check: row_bits(source) == row_bits(result)
        message: needs to keep the number of bits in the last dimension
    # How elements split and join depends on the byte order of the target.
    compute: select(bits(source) != bits(result), unknown, build(shape(result), p, bitcast(at(source, p), result)))
    examples: ["%r = vector.bitcast %v : vector<3x2xf32> to vector<3x8xi8>"]
    invalid_examples:
      - {text: "%r = vector.bitcast %v : vector<2xf32> to vector<7xi8>", error: number of bits}

  transpose:
    summary: Reorders dimensions. Dimension i of the result is dimension permutation[i] of the operand.
    operands: [vector: AnyVector]
    attributes: [permutation: DenseI64ArrayAttr]
    results: [result: AnyVector & SameElementType(vector) & SameRank(vector)]
    traits: [Pure]
    format: "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)"
    requires:
      - check: sorted(permutation) == axes(vector)
        message: needs a permutation that has each dimension once
      - check: declared(result) == pick(declared(vector), permutation)
        message: needs a result with the permuted sizes
    compute: build(shape(result), p, at(vector, axes(vector).map(d, p[position(permutation, d)])))
    examples: ["%r = vector.transpose %v, [2, 0, 1] : vector<2x3x5xf32> to vector<5x2x3xf32>"]
    invalid_examples:
      - {text: "%r = vector.transpose %v, [0, 0] : vector<2x2xf32> to vector<2x2xf32>", error: each dimension once}
      - {text: "%r = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<2x3xf32>", error: permuted sizes}

  shuffle:
    summary: Picks rows from two vectors that are joined along their first dimension.
    description: A vector of rank 0 counts as one row. An index of -1 gives a row of poison.
    operands:
      - v1: FixedVector
      - v2: FixedVector & SameElementType(v1) & SameRank(v1)
    attributes:
      - mask: {type: DenseI64ArrayAttr, summary: The index of each row of the result.}
    results:
      - vector: DimensionedVector & Is(Vector(concat(list(len(mask)), row), element(v1)))
    traits: [Pure]
    format: "operands $mask attr-dict `:` type(operands)"
    let:
      - rows1: sizes_or_one(v1)[0]
      - rows2: sizes_or_one(v2)[0]
      - row: sizes_or_one(v1)[1:]
    requires:
      - check: len(mask) > 0
        message: needs at least one index in its mask
      - check: sizes_or_one(v2)[1:] == row
        message: needs vectors that differ only in their first size
      - check: mask.all(i, -1 <= i && i - rows1 < rows2)
        message: needs each index to be that of a row, or -1
    compute: >-
      build(shape(vector), p, let(i, mask[p[0]], select(i == -1, poison,
        select(i < rows1, at(v1, concat(list(i), p[1:])[:rank(v1)]), at(v2, concat(list(i - rows1), p[1:])[:rank(v2)])))))
    examples: ["%r = vector.shuffle %a, %b [4, 0, -1] : vector<2x8xf32>, vector<3x8xf32>"]
    invalid_examples:
      - {text: "%r = vector.shuffle %a, %a [] : vector<2xf32>, vector<2xf32>", error: at least one}
      - {text: "%r = vector.shuffle %a, %a [4] : vector<2xf32>, vector<2xf32>", error: that of a row}

  interleave:
    summary: Takes elements from two vectors in turn, so that the last dimension doubles.
    operands: [lhs: AnyVector, rhs: TypeOf(lhs)]
    results:
      - result: DimensionedVector & Is(Vector(with_last(sizes, 2*last(sizes)), element(lhs), flags))
    traits: [Pure]
    format: "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)"
    let:
      - sizes: sizes_or_one(lhs)
      - flags: select(rank(lhs) == 0, list(false), scalable(lhs))
    compute: build(shape(result), p, let(q, with_last(p, last(p) / 2)[:rank(lhs)], select(last(p) % 2 == 0, at(lhs, q), at(rhs, q))))
    examples: ["%r = vector.interleave %a, %b : vector<3x[2]xi8> -> vector<3x[4]xi8>"]
    invalid_examples:
      - {text: "%r = vector.interleave %a, %b : vector<[2]xi8> -> vector<4xi8>", error: "vector<[4]xi8>"}

  deinterleave:
    summary: The elements at the even places of the last dimension, and those at the odd places.
    operands: [source: DimensionedVector]
    results:
      - res1: DimensionedVector & Is(Vector(with_last(sizes, last(sizes) / 2), element(source), scalable(source)))
      - res2: TypeOf(res1)
    traits: [Pure]
    format: "$source attr-dict `:` type($source) `->` type($res1)"
    let:
      - sizes: declared(source)
    requires:
      - check: last(sizes) % 2 == 0
        message: needs an even last size
    compute:
      - build(shape(res1), p, at(source, with_last(p, 2*last(p))))
      - build(shape(res1), p, at(source, with_last(p, 2*last(p) + 1)))
    examples: ["%even, %odd = vector.deinterleave %v : vector<3x4xi8> -> vector<3x2xi8>"]
    invalid_examples:
      - {text: "%even, %odd = vector.deinterleave %v : vector<3xi8> -> vector<1xi8>", error: even last size}
