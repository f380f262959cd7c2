# Ops that multiply and combine elements.
dialect: vector

functions:
  suits:
    params: [kind, t]
    is: >-
      match(kind, list(add, mul), is(t, AnyInteger | Index | AnyFloat),
        list(minnumf, maxnumf, minimumf, maximumf), is(t, AnyFloat), _, is(t, AnyInteger | Index))
  combine:
    params: [kind, a, b]
    is: >-
      match(kind, add, a + b, mul, a * b, and, a & b, or, a | b, xor, a ^ b,
        minui, umin(a, b), minsi, smin(a, b), maxui, umax(a, b), maxsi, smax(a, b),
        minnumf, minnum(a, b), maxnumf, maxnum(a, b), minimumf, minimum(a, b), maximumf, maximum(a, b))
  combine_all: {params: [kind, xs], is: "xs[1:].fold(total, xs[0], x, combine(kind, total, x))"}
  # Whether the order in which elements are combined may show in the result.
  rounds: {params: [kind, t], is: "is(t, AnyFloat) && (kind == add || kind == mul)"}
  widens: {params: [from, to], is: "is(from, AnyFloat) == is(to, AnyFloat) && bits(from) <= bits(to)"}
  widen: {params: [x, t], is: "select(is(t, AnyFloat), convert(x, t), sext(x, t))"}
  # The point that has p at the dimensions ds, and q at es.
  join: {params: [ds, p, es, q], is: "range(len(ds) + len(es)).map(d, concat(p, q)[position(concat(ds, es), d)])"}

families:
  # Each op has a let, combined, with the type of what its kind combines.
  Combining:
    traits: [Pure]
    requires:
      - check: suits(kind, combined)
        message: needs a kind that suits the type of its elements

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
    description: It starts from acc, and takes the elements in order.
    family: [arith.FastMath, Combining]
    operands:
      - vector: AnyVector
      - acc: Optional(TypeOf(dest))
    attributes: [kind: CombiningKind]
    results: [dest: ElementOf(vector)]
    traits: [MaskableOp]
    format: "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)"
    let:
      - combined: type(dest)
      - mask_type: WithElement(vector, I1)
      - lanes: points(shape(vector)).map(p, at(vector, p))
    requires:
      - check: rank(vector) <= 1
        message: needs a vector of rank 0 or 1
    compute: combine_all(kind, select(present(acc), concat(list(acc), lanes), lanes))
    examples:
      - "%r = vector.reduction <maxsi>, %v : vector<8xi16> into i16"
      - "%r = vector.reduction <add>, %v, %sum fastmath<reassoc> : vector<[4]xf32> into f32"
    invalid_examples:
      - {text: "%r = vector.reduction <add>, %v : vector<8xi16> into i32", error: dest}
      - {text: "%r = vector.reduction <add>, %v : vector<2x2xi16> into i16", error: rank 0 or 1}
      - {text: "%r = vector.reduction <xor>, %v : vector<2xf32> into f32", error: kind that suits}

  multi_reduction:
    summary: Combines a vector along some of its dimensions, starting from acc.
    description: >-
      The result has the other dimensions, and is a scalar if there are none.
      The order is left open, so sums and products of floats are not folded.
    go_name: MultiDimReduction
    operands: [source: DimensionedVector, acc: TypeOf(dest)]
    attributes: [kind: CombiningKind, reduction_dims: DenseI64ArrayAttr]
    results:
      - dest: Is(part_type(source, kept))
    traits: [Pure, MaskableOp]
    format: "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)"
    let:
      - mask_type: WithElement(source, I1)
      - kept: axes(source).filter(d, !contains(reduction_dims, d))
      - gone: axes(source).filter(d, contains(reduction_dims, d))
    # MLIR accepts a kind that does not suit the elements, and ignores acc if nothing is reduced. Neither is given a meaning.
    compute: >-
      select(len(gone) == 0 || !suits(kind, element(source)), unknown, inexact(rounds(kind, element(source)),
        build(shape(dest), p, points(pick(shape(source), gone)).fold(total, at(acc, p), k,
          combine(kind, total, at(source, join(kept, p, gone, k)))))))
    examples: ["%r = vector.multi_reduction <mul>, %v, %ones [0, 2] : vector<2x3x5xf32> to vector<3xf32>"]
    invalid_examples:
      - {text: "%r = vector.multi_reduction <add>, %v, %a [0] : vector<2x3xf32> to vector<2xf32>", error: vector<3xf32>}

  scan:
    summary: The running combinations of a vector along one dimension, and the last of them.
    family: Combining
    operands:
      - source: DimensionedVector
      - initial_value: {type: AnyVector, summary: It has the source's other dimensions.}
    attributes:
      - kind: CombiningKind
      - reduction_dim: I64Attr
      - inclusive: {type: BoolAttr, summary: "Each element counts toward its own place, and initial_value is not used."}
    results: [dest: TypeOf(source), accumulated_value: TypeOf(initial_value)]
    format: "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)"
    let:
      - combined: element(source)
      - axis: reduction_dim
      - running: >-
          select(element(initial_value) != combined, unknown, build(shape(source), p,
            let(row, range(p[axis] + select(inclusive, 1, 0)).map(i, at(source, concat(p[:axis], list(i), p[axis+1:]))),
              combine_all(kind, select(inclusive, row, concat(list(at(initial_value, drop(p, axis))), row))))))
    requires:
      - 0 <= reduction_dim && reduction_dim < rank(source)
      - check: declared(initial_value) == drop(declared(source), axis)
        message: needs an initial value with the sizes of the other dimensions
    compute:
      - running
      - build(shape(initial_value), p, at(running, concat(p[:axis], list(shape(source)[axis] - 1), p[axis:])))
    examples:
      - "%sums, %last = vector.scan <add>, %v, %zeros {inclusive = false, reduction_dim = 1 : i64} : vector<2x5xi32>, vector<2xi32>"
    invalid_examples:
      - text: "%s, %l = vector.scan <add>, %v, %z {inclusive = true, reduction_dim = 2} : vector<2x5xi32>, vector<2xi32>"
        error: reduction_dim
      - text: "%s, %l = vector.scan <add>, %v, %z {inclusive = true, reduction_dim = 0} : vector<2x5xi32>, vector<2xi32>"
        error: other dimensions

  outerproduct:
    summary: The product of each element of lhs with each of rhs, combined with acc if it is given.
    description: lhs has rank 1. So has rhs, or it is a scalar and the result has the type of lhs. Adding to floats rounds only once.
    go_name: OuterProduct
    family: Combining
    operands:
      - lhs: DimensionedVector
      - rhs: SameElementType(lhs)
      - acc: Optional(TypeOf(result))
    attributes:
      - kind: {type: CombiningKind, default: add}
    # MLIR ignores which dimensions of the result are scalable, but the text has no place to say that they differ.
    results:
      - result: DimensionedVector & Is(Vector(factors.map(v, declared(v)[0]), element(lhs), factors.map(v, scalable(v)[0])))
    traits: [MaskableOp]
    hooks: [syntax]
    let:
      - combined: element(lhs)
      - mask_type: WithElement(result, I1)
      - factors: list(lhs, rhs).filter(v, is(v, AnyVector))
    requires:
      - check: factors.all(v, rank(v) == 1)
        message: needs vectors of rank 1 as factors
      - check: "!is(rhs, AnyVector) || !is(lhs, Scalable) || is(rhs, Scalable)"
        message: needs rhs to be scalable if lhs is
    compute: >-
      build(shape(result), p, let(a, at(lhs, p[:1]), let(b, at(rhs, p[1:]),
        select(!present(acc), a * b,
          select(kind == add && is(combined, AnyFloat), fma(a, b, at(acc, p)), combine(kind, a * b, at(acc, p)))))))
    examples:
      - "%r = vector.outerproduct %a, %b : vector<2xf32>, vector<[3]xf32>"
      - "%r = vector.outerproduct %a, %k, %best {kind = #vector.kind<maxsi>} : vector<2xi8>, i8"
    invalid_examples:
      - {text: "%r = vector.outerproduct %a, %b : f32, vector<3xf32>", error: vector of rank 1}
      - {text: "%r = vector.outerproduct %a, %b : vector<[2]xf32>, vector<3xf32>", error: scalable}
      - {text: '%r = "vector.outerproduct"(%a, %b) : (vector<2xf32>, vector<3xf32>) -> vector<3x2xf32>', error: needs the type vector<2x3xf32>}

  contract:
    summary: Multiplies two vectors over a grid of indices, and combines the products into acc.
    description: >-
      The grid has a dimension for each iterator type. The three maps say which element of lhs, rhs and acc
      goes with a point of it. Elements narrower than those of acc are widened first, integers with their sign.
      The order is left open, so sums and products of floats are not folded.
    go_name: Contraction
    family: Combining
    operands:
      - lhs: DimensionedVector
      - rhs: DimensionedVector & SameElementType(lhs)
      - acc: AnyType
    attributes:
      - indexing_maps: ArrayOf(AffineMapAttr) & Length(3)
      - iterator_types: ArrayOf(IteratorType)
      - kind: {type: CombiningKind, default: add}
    results: [result: TypeOf(acc)]
    traits: [MaskableOp]
    hooks: [syntax]
    let:
      - combined: lane_type(acc)
      - maps: indexing_maps.map(m, map_dims(m))
      - ranks: list(rank(lhs), rank(rhs), vector_rank(acc))
      - grid: range(len(iterator_types))
      - factor_dims: concat(maps[0], maps[1])
      - factor_sizes: concat(declared(lhs), declared(rhs))
      - grid_sizes: grid.map(d, factor_sizes[position(factor_dims, d)])
      - mask_type: Vector(grid_sizes, I1, pick(concat(scalable(rhs), scalable(lhs)), grid.map(d, position(concat(maps[1], maps[0]), d))))
      - contracted: maps[0].filter(d, iterator_types[d] == reduction && contains(maps[1], d))
      - gone: grid.filter(d, !contains(maps[2], d))
      - meaningful: widens(element(lhs), combined) && grid.all(d, (iterator_types[d] == reduction) == contains(gone, d))
    requires:
      - check: "!is(element(lhs), SignedInteger | UnsignedInteger)"
        message: needs integer factors to be signless
      - check: indexing_maps.all(m, m.symbols == 0 && m.inputs == len(iterator_types))
        message: needs maps with an input for each iterator type, and no symbols
      - check: indexing_maps.map(m, m.results) == ranks
        message: needs each map to have a result for each dimension of its operand
      - check: maps.all(m, distinct(m) && !contains(m, -1))
        message: needs the results of each map to be different dimensions
      - check: len(contracted) > 0
        message: needs a reduction dimension that both factors have
      - check: grid.all(d, contains(factor_dims, d))
        message: needs each dimension of the grid to be in a factor
      - check: factor_sizes == pick(grid_sizes, factor_dims)
        message: needs the factors to agree on the sizes of the dimensions that they share
      - check: is(acc, AnyVector) == (len(contracted) < len(grid))
        message: needs acc to be a vector if a dimension is left, and a scalar if none is
      - check: "!is(acc, AnyVector) || declared(acc) == pick(grid_sizes, maps[2])"
        message: needs acc to have the sizes that its map gives
    compute: >-
      select(!meaningful, unknown, inexact(rounds(kind, combined),
        build(shape(result), p, points(pick(grid_sizes, gone)).fold(total, at(acc, p), k, let(q, join(maps[2], p, gone, k),
          combine(kind, total, widen(at(lhs, pick(q, maps[0])), combined) * widen(at(rhs, pick(q, maps[1])), combined)))))))
    examples:
      - |
        %r = vector.contract {
          indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
          iterator_types = ["parallel", "reduction"]
        } %matrix, %column, %sums : vector<2x3xi8>, vector<3xi8> into vector<2xi32>
      - |
        %dot = "vector.contract"(%a, %b, %sum) <{
          indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
          iterator_types = [#vector.iterator_type<reduction>]
        }> : (vector<3xi32>, vector<3xi32>, i32) -> i32
    invalid_examples:
      - {text: "%r = vector.contract {} %a, %a, %s : vector<3xi8>, vector<3xi8> into i8", error: iterator_types}
      - {text: '%r = vector.contract {iterator_types = ["window"]} %a, %a, %s : vector<3xi8>, vector<3xi8> into i8', error: window}
      - text: |
          %r = vector.contract {
            indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
            iterator_types = ["reduction"]
          } %a, %b, %c : vector<3xi8>, vector<4xi8> into i8
        error: agree on the sizes
      - text: |
          %r = vector.contract {
            indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
            iterator_types = ["parallel"]
          } %a, %b, %c : vector<3xi8>, vector<3xi8> into i8
        error: reduction dimension
      - text: |
          %r = vector.contract {
            indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
            iterator_types = ["reduction"]
          } %a, %b, %c : vector<3xi8>, vector<3xi8> into vector<i8>
        error: a scalar if none is
