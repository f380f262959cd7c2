dialect: imp
types:
  var: {params: [element: AnyType]}
ops:
  var:
    operands: [first: TypeOf(result).element]
    results: [result: VarType & Is(VarType(type(first)))]
    memory: {allocate: result, initial: first, stack: true}
  get:
    operands: [from: VarType]
    results: [value: TypeOf(from).element]
    memory: {load: from}
  yield:
    operands: [values: Variadic(AnyType)]
    traits: [Pure, ReturnLike]
  repeat:
    operands: [times: I32, starts: Variadic(AnyType)]
    attributes: [keep: {type: UnitAttr, property: unit}]
    results: [results: Variadic(TypeOf(starts))]
    regions: [body: {type: SizedRegion(1), arguments: [I32, TypeOf(starts)], yields: [TypeOf(starts)]}]
    traits: [RecursiveEffects, ImplicitTerminator(yield), NoInline(keep)]
    flow:
      - {to: body, when: "sgt(times, 0)", pass: ["0", starts]}
      - {pass: starts}
      - {from: body, to: body, when: _, pass: ["arguments[0] + 1", yielded]}
      - {from: body}
