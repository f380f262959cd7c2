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
    traits: [Pure]
    format: "$source attr-dict `:` type($source) `to` type($vector)"
    examples:
      - "%r = vector.broadcast %x : f32 to vector<[4]xf32>"
      - "%r = vector.broadcast %column : vector<3x1xi8> to vector<2x3x5xi8>"

  shape_cast:
    summary: The same elements in the same row-major order, in another shape.
    family: Recast
    traits: ["SameElementType(source, result)", "SameNumElements(source, result)"]
    examples: ["%r = vector.shape_cast %v : vector<2x6xf32> to vector<3x4xf32>"]
    invalid_examples:
      - "%r = vector.shape_cast %v : vector<2x6xf32> to vector<13xf32>"

  bitcast:
    summary: The same bits as elements of another type. Only the last dimension changes its size.
    go_name: BitCast
    family: Recast
    traits: ["SameRank(source, result)"]
    examples: ["%r = vector.bitcast %v : vector<3x2xf32> to vector<3x8xi8>"]

  transpose:
    summary: Reorders dimensions. Dimension i of the result is dimension permutation[i] of the operand.
    operands: [vector: AnyVector]
    attributes: [permutation: DenseI64ArrayAttr]
    results: [result: AnyVector & SameElementType(vector) & SameRank(vector)]
    traits: [Pure]
    format: "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)"
    examples: ["%r = vector.transpose %v, [2, 0, 1] : vector<2x3x5xf32> to vector<5x2x3xf32>"]

  shuffle:
    summary: Picks rows from two vectors that are joined along their first dimension.
    description: A vector of rank 0 counts as one row. An index of -1 gives a row of poison.
    operands:
      - v1: FixedVector
      - v2: FixedVector & SameElementType(v1) & SameRank(v1)
    attributes:
      - mask: {type: DenseI64ArrayAttr, summary: The index of each row of the result.}
    results: [vector: DimensionedVector]
    traits: [Pure]
    format: "operands $mask attr-dict `:` type(operands)"
    hooks: [infer]
    examples: ["%r = vector.shuffle %a, %b [4, 0, -1] : vector<2x8xf32>, vector<3x8xf32>"]
    invalid_examples:
      - {text: "%r = vector.shuffle %a, %a [] : vector<2xf32>, vector<2xf32>", error: at least one}

  interleave:
    summary: Takes elements from two vectors in turn, so that the last dimension doubles.
    operands: [lhs: AnyVector, rhs: TypeOf(lhs)]
    results: [result: DimensionedVector & SameElementType(lhs)]
    traits: [Pure]
    format: "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)"
    examples: ["%r = vector.interleave %a, %b : vector<3x[2]xi8> -> vector<3x[4]xi8>"]

  deinterleave:
    summary: The elements at the even places of the last dimension, and those at the odd places.
    operands: [source: DimensionedVector]
    results:
      - res1: DimensionedVector & SameElementType(source) & SameRank(source)
      - res2: TypeOf(res1)
    traits: [Pure]
    format: "$source attr-dict `:` type($source) `->` type($res1)"
    examples: ["%even, %odd = vector.deinterleave %v : vector<3x4xi8> -> vector<3x2xi8>"]
