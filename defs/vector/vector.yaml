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
    examples:
      - "vector.print %v : vector<2x3xf32>"
      - "vector.print %n : i8 punctuation <comma>"
      - 'vector.print str "done"'
