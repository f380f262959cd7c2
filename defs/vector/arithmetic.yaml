# Ops that multiply and combine elements.
dialect: vector

ops:
  fma:
    summary: lhs * rhs + acc in each lane, rounded once.
    go_name: FMA
    family: arith.Lanewise
    operands: [lhs: VectorOf(AnyFloat), rhs: VectorOf(AnyFloat), acc: VectorOf(AnyFloat)]
    results: [result: VectorOf(AnyFloat)]
    traits: [SameOperandsAndResultType]
    format: "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)"
    eval: fma(lhs, rhs, acc)
    examples: ["%r = vector.fma %a, %b, %c : vector<2x4xf32>"]

  reduction:
    summary: Combines all elements of a vector of rank 0 or 1, and acc if it is given, into a scalar.
    family: arith.FastMath
    operands:
      - vector: AnyVector
      - acc: Optional(TypeOf(dest))
    attributes: [kind: CombiningKind]
    results: [dest: ElementOf(vector)]
    traits: [Pure]
    format: "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)"
    examples:
      - "%r = vector.reduction <maxsi>, %v : vector<8xi16> into i16"
      - "%r = vector.reduction <add>, %v, %sum fastmath<reassoc> : vector<[4]xf32> into f32"
    invalid_examples:
      - {text: "%r = vector.reduction <add>, %v : vector<8xi16> into i32", error: dest}

  multi_reduction:
    summary: Combines a vector along some of its dimensions, starting from acc.
    description: The result has the other dimensions, and is a scalar if there are none.
    go_name: MultiDimReduction
    operands: [source: DimensionedVector, acc: AnyType]
    attributes: [kind: CombiningKind, reduction_dims: DenseI64ArrayAttr]
    results: [dest: SameElementType(source)]
    traits: [Pure, "SameType(acc, dest)"]
    format: "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)"
    examples: ["%r = vector.multi_reduction <mul>, %v, %ones [0, 2] : vector<2x3x5xf32> to vector<3xf32>"]

  scan:
    summary: The running combinations of a vector along one dimension, and the last of them.
    operands:
      - source: DimensionedVector
      - initial_value: {type: AnyVector, summary: It has the source's other dimensions.}
    attributes:
      - kind: CombiningKind
      - reduction_dim: I64Attr
      - inclusive: {type: BoolAttr, summary: "Each element counts toward its own place, and initial_value is not used."}
    results: [dest: TypeOf(source), accumulated_value: TypeOf(initial_value)]
    traits: [Pure]
    format: "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)"
    examples:
      - "%sums, %last = vector.scan <add>, %v, %zeros {inclusive = false, reduction_dim = 1 : i64} : vector<2x5xi32>, vector<2xi32>"

  outerproduct:
    summary: The product of each element of lhs with each of rhs, combined with acc if it is given.
    description: lhs has rank 1. So has rhs, or it is a scalar and the result has the type of lhs.
    go_name: OuterProduct
    operands:
      - lhs: DimensionedVector
      - rhs: SameElementType(lhs)
      - acc: Optional(TypeOf(result))
    attributes:
      - kind: {type: CombiningKind, default: add}
    results: [result: DimensionedVector & SameElementType(lhs)]
    traits: [Pure]
    hooks: [syntax]
    examples:
      - "%r = vector.outerproduct %a, %b : vector<2xf32>, vector<[3]xf32>"
      - "%r = vector.outerproduct %a, %k, %best {kind = #vector.kind<maxsi>} : vector<2xi8>, i8"
    invalid_examples:
      - {text: "%r = vector.outerproduct %a, %b : f32, vector<3xf32>", error: vector of rank 1}

  contract:
    summary: Multiplies two vectors over a grid of indices, and combines the products into acc.
    description: >-
      The grid has a dimension for each iterator type. The three maps say which element of lhs, rhs and acc
      goes with a point of it. Elements narrower than those of acc are widened first.
    go_name: Contraction
    operands:
      - lhs: DimensionedVector
      - rhs: DimensionedVector & SameElementType(lhs)
      - acc: AnyType
    attributes:
      - indexing_maps: ArrayOf(AffineMapAttr) & Length(3)
      - iterator_types: ArrayOf(IteratorType)
      - kind: {type: CombiningKind, default: add}
    results: [result: TypeOf(acc)]
    traits: [Pure]
    hooks: [syntax]
    examples:
      - |
        %r = vector.contract {
          indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
          iterator_types = ["parallel", "reduction"]
        } %matrix, %column, %sums : vector<2x3xi8>, vector<3xi8> into vector<2xi32>
    invalid_examples:
      - {text: "%r = vector.contract {} %a, %a, %s : vector<3xi8>, vector<3xi8> into i8", error: iterator_types}
      - {text: '%r = vector.contract {iterator_types = ["window"]} %a, %a, %s : vector<3xi8>, vector<3xi8> into i8', error: window}
