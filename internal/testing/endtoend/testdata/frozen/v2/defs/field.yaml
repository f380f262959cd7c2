dialect: field
summary: Shapes, meaning, control and memory, as format 2 of generated code holds them.
constant: arith.constant

enums:
  Edge: {cases: [zero, wrap, mirror], storage: i32}

functions:
  windows: {params: [n, size], is: "max(n - size + 1, 0)"}

types:
  cell: {params: [element: AnyType], format: "`<` $element `>`"}
  tile:
    params: [shape: List(int64), element: AnyType]
    traits: [Shaped]
    format: "`<` dimensions($shape) $element `>`"
    requires: ["shape.all(n, n % 4 == 0)"]

interfaces:
  Costed:
    methods:
      - cost: {type: int64, is: "1"}

ops:
  smooth:
    operands: [input: TensorOf(SignlessInteger) & Rank(1)]
    attributes:
      - size: I64Attr
      - edge: {type: "Except(Edge, mirror)", default: zero, property: enum}
    results:
      - result: Is(Tensor(list(cost), element(input)))
    traits: [Pure, Costed]
    format: "$input `by` $size attr-dict `:` type($input)"
    let:
      - cost: windows(shape(input)[0], size)
    requires:
      - {check: size > 0, message: needs a positive window}
    compute: >-
      build(list(cost), p, range(size).fold(total, convert(0, element(input)), k, total + at(input, list(p[0] + k))))
    examples:
      - "%s = field.smooth %t by 2 : tensor<4xi32>"
    invalid_examples:
      - {text: "%s = field.smooth %t by 0 : tensor<4xi32>", error: needs a positive window}

  total:
    operands: [input: TensorOf(I32) & Rank(1)]
    results: [result: I32]
    traits: [Pure]
    format: "$input attr-dict `:` type($input)"
    compute: points(shape(input)).fold(sum, convert(0, I32), p, sum + at(input, p))
    examples:
      - "%s = field.total %t : tensor<4xi32>"

  turn:
    operands: [tile: TileType]
    results:
      - result: Is(TileType(reversed(shape(tile)), tile.element))
    format: "$tile attr-dict `:` qualified(type($tile))"
    examples:
      - "%r = field.turn %t : !field.tile<4x8xf32>"
    invalid_examples:
      - "%r = field.turn %t : !field.tile<3x8xf32>"

  plus:
    operands: [lhs: I32, rhs: I32]
    results: [result: I32]
    traits: [Pure, Commutative]
    format: "$lhs `,` $rhs attr-dict `:` compact-type(operands, results)"
    eval: lhs + rhs

  cell:
    operands: [first: TypeOf(result).element]
    results: [result: CellType & Is(CellType(type(first)))]
    format: "$first attr-dict `:` type($first)"
    memory: {allocate: result, initial: first, stack: true}
  get:
    operands: [from: CellType]
    results: [value: TypeOf(from).element]
    format: "$from attr-dict `:` type($from)"
    memory: {load: from}
  set:
    operands: [to: CellType, value: TypeOf(to).element]
    format: "$to `=` $value attr-dict `:` type($to)"
    memory: {store: value, to: to}

  repeat:
    operands: [times: I32, starts: Variadic(AnyType)]
    results: [results: Variadic(TypeOf(starts))]
    regions: [body: {type: SizedRegion(1), arguments: [I32, TypeOf(starts)], yields: [TypeOf(starts)]}]
    traits: [RecursiveEffects, ImplicitTerminator(yield)]
    format: "$times (`with` $starts^ `:` type($starts))? $body attr-dict"
    flow:
      - {to: body, when: "sgt(times, 0)", pass: ["0", starts]}
      - {pass: starts}
      - {from: body, to: body, when: "slt(arguments[0] + 1, times)", pass: ["arguments[0] + 1", yielded]}
      - {from: body}
  yield:
    operands: [values: Variadic(AnyType)]
    traits: [Pure, ReturnLike]
    format: "attr-dict ($values^ `:` type($values))?"

  show:
    operands: [value: I32]
    traits: [NoInline]
    format: "$value attr-dict"
    hooks: [run]

rules:
  canonicalize:
    - field.plus(x, 0) => x
  to_llvm:
    - field.plus => arith.addi
