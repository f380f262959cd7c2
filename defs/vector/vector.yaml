# What the ops of the other files share, and the ops that belong with none of them.
dialect: vector
summary: Ops on vectors of any rank, whose dimensions are fixed or scalable.
description: >-
  A scalable dimension, written [n], has n times vector.vscale elements.
  A mask is a vector of i1 whose set lanes take part in an op.
constant: arith.constant

enums:
  CombiningKind:
    summary: How two elements become one. Each extreme is that of the arith op with its name.
    mnemonic: kind
    format: "`<` $value `>`"
    cases:
      - add
      - mul
      - minui: {go_name: MinUI}
      - minsi: {go_name: MinSI}
      - minnumf: {go_name: MinNumF}
      - maxui: {go_name: MaxUI}
      - maxsi: {go_name: MaxSI}
      - maxnumf: {go_name: MaxNumF}
      - and
      - or
      - xor: {go_name: XOr}
      - minimumf: {go_name: MinimumF}
      - maximumf: {go_name: MaximumF}
  IteratorType:
    summary: Whether a dimension of a contraction is kept or combined away.
    mnemonic: iterator_type
    format: "`<` $value `>`"
    cases: [parallel, reduction]
  PrintPunctuation:
    summary: What vector.print writes after its operand.
    mnemonic: punctuation
    format: "`<` $value `>`"
    cases:
      - no_punctuation
      - newline
      - comma: {summary: A comma and a space.}
      - open: {summary: An opening parenthesis and a space.}
      - close: {summary: A space and a closing parenthesis.}

constraints:
  DimensionedVector: {is: "AnyVector & !Rank(0)", summary: a vector of rank 1 or more}
  FixedVector: {is: "AnyVector & !Scalable", summary: a vector with no scalable dimension}
  ScalableRow: {is: AnyVector & Scalable & Rank(1), summary: a scalable vector of rank 1}
  Mask: {is: "VectorOf(I1) & !Rank(0)", summary: a vector of i1 of rank 1 or more}
  RankedMemRef: {is: AnyMemRef & Ranked, summary: a ranked memref}

functions:
  axes: {params: [v], is: range(rank(v))}
  pick: {params: [l, ds], is: "ds.map(d, l[d])"}
  drop: {params: [l, d], is: "concat(l[:d], l[d+1:])"}
  # A vector of rank 0 has one row of one element.
  sizes_or_one: {params: [v], is: "select(rank(v) == 0, list(1), declared(v))"}
  last: {params: [l], is: "l[len(l)-1]"}
  with_last: {params: [l, x], is: "concat(l[:len(l)-1], list(x))"}
  # To these ops a tensor or memref is a scalar like any other.
  vector_rank: {params: [x], is: "select(is(x, AnyVector), rank(x), 0)"}
  lane_type: {params: [x], is: "select(is(x, AnyVector), element(x), type(x))"}
  # The type that has only the dimensions ds of v, or is its element if there are none.
  part_type: {params: [v, ds], is: "select(len(ds) == 0, element(v), Vector(pick(declared(v), ds), element(v), pick(scalable(v), ds)))"}
  # Indices and pointers count as 64 bits.
  bits: {params: [x], is: "select(is(element(x), AnyInteger | AnyFloat | AnyComplex), width(x), 64)"}
  row_bits: {params: [x], is: bits(x) * last(sizes_or_one(x))}
  # From a point of a shape to its place in row-major order, and back.
  place_of: {params: [p, sizes], is: "range(len(p)).fold(i, 0, d, i*sizes[d] + p[d])"}
  point_of: {params: [i, sizes], is: "range(len(sizes)).map(d, i / product(sizes[d+1:]) % sizes[d])"}

ops:
  vscale:
    summary: The factor by which the target multiplies every scalable dimension.
    go_name: VScale
    results: [res: Index]
    traits: [Pure]
    format: attr-dict
    result_names: [vscale]
    examples: ["%vscale = vector.vscale"]

  step:
    summary: The indices 0, 1, 2 and so on, one in each lane.
    results: [result: VectorOf(Index) & Rank(1)]
    traits: [Pure]
    format: "attr-dict `:` type($result)"
    compute: build(shape(result), p, convert(p[0], Index))
    examples: ["%lanes = vector.step : vector<[4]xindex>"]
    invalid_examples:
      - "%lanes = vector.step : vector<2x2xindex>"

  print:
    summary: Writes a value, a string or a mark of punctuation to standard output.
    operands:
      - source: Optional(AnyVector | AnyInteger | Index | AnyFloat)
    attributes:
      - punctuation: {type: PrintPunctuation, default: newline}
      - stringLiteral: {type: Optional(StringAttr), summary: Text to write in place of a value and punctuation.}
    traits: [Writes]
    format: "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict"
    ambiguous_format: true
    requires:
      - check: "!present(stringLiteral) || !present(source) && punctuation == newline"
        message: takes no value and no punctuation beside a string
    examples:
      - "vector.print %v : vector<2x3xf32>"
      - "vector.print %n : i8 punctuation <comma>"
      - 'vector.print str "done"'
    invalid_examples:
      - {text: 'vector.print str "done" punctuation <comma>', error: beside a string}
