dialect: imp
summary: A small imperative language, which gets the general passes from this spec alone.
constant: arith.constant

types:
  var:
    summary: A variable.
    params: [element: AnyType]
    format: "`<` $element `>`"

families:
  Structured:
    results: [results: Variadic(AnyType)]
    traits: [RecursiveEffects]

ops:
  var:
    summary: Makes a variable.
    operands: [first: TypeOf(result).element]
    results: [result: VarType & Is(VarType(type(first)))]
    format: "$first attr-dict `:` type($first)"
    memory: {allocate: result, initial: first, stack: true}
  get:
    summary: Reads a variable.
    operands: [from: VarType]
    results: [value: TypeOf(from).element]
    format: "$from attr-dict `:` type($from)"
    memory: {load: from}
  set:
    summary: Writes a variable.
    operands: [to: VarType, value: TypeOf(to).element]
    format: "$to `=` $value attr-dict `:` type($to)"
    memory: {store: value, to: to}

  yield:
    summary: Ends a region.
    operands: [values: Variadic(AnyType)]
    traits: [Pure, ReturnLike]
    format: "attr-dict ($values^ `:` type($values))?"
  if:
    summary: Runs one of two regions, which may have several blocks.
    family: Structured
    operands: [condition: I1]
    regions:
      - then: {type: AnyRegion, yields: [TypeOf(results)]}
      - else: {type: AnyRegion, yields: [TypeOf(results)]}
    traits: [NoRegionArguments]
    format: "$condition (`->` type($results)^)? $then `else` $else attr-dict"
    flow:
      - {to: then, when: condition}
      - {to: else}
  when:
    summary: Runs a region or not, and can carry nothing.
    operands: [condition: I1]
    regions: [body: {type: SizedRegion(1), yields: []}]
    traits: [RecursiveEffects, NoRegionArguments, ImplicitTerminator(yield)]
    format: "$condition $body attr-dict"
    flow:
      - {to: body, when: condition}
      - {}
  repeat:
    summary: Counts, and carries only i32.
    operands: [times: I32, starts: Variadic(I32)]
    results: [results: Variadic(TypeOf(starts))]
    regions: [body: {type: SizedRegion(1), arguments: [I32, TypeOf(starts)], yields: [TypeOf(starts)]}]
    traits: [RecursiveEffects, ImplicitTerminator(yield)]
    format: "$times (`with` $starts^ `:` type($starts))? $body attr-dict"
    flow:
      - {to: body, when: "sgt(times, 0)", pass: ["0", starts]}
      - {pass: starts}
      - {from: body, to: body, when: "slt(arguments[0] + 1, times)", pass: ["arguments[0] + 1", yielded]}
      - {from: body}
  while:
    summary: A loop whose test passes its arguments on, and so cannot change them.
    operands: [starts: Variadic(AnyType)]
    results: [results: Variadic(TypeOf(starts))]
    regions:
      - test: {type: SizedRegion(1), arguments: [TypeOf(starts)], yields: [I1]}
      - body: {type: SizedRegion(1), arguments: [TypeOf(starts)], yields: [TypeOf(starts)]}
    traits: [RecursiveEffects, ImplicitTerminator(yield)]
    format: "($starts^ `:` type($starts))? $test `do` $body attr-dict"
    flow:
      - {to: test, pass: starts}
      - {from: test, to: body, when: "yielded[0]", pass: arguments}
      - {from: test, pass: arguments}
      - {from: body, to: test}
  some:
    summary: A loop whose spec leaves open how often it runs.
    operands: [starts: Variadic(AnyType)]
    results: [results: Variadic(TypeOf(starts))]
    regions: [body: {type: SizedRegion(1), arguments: [I32, TypeOf(starts)], yields: [TypeOf(starts)]}]
    traits: [RecursiveEffects, ImplicitTerminator(yield)]
    format: "($starts^ `:` type($starts))? $body attr-dict"
    flow:
      - {to: body, when: _, pass: [_, starts]}
      - {pass: starts}
      - {from: body, to: body, when: _, pass: [_, yielded]}
      - {from: body}
  later:
    summary: Holds a region of which the spec says nothing.
    regions: [body: SizedRegion(1)]
    traits: [ImplicitTerminator(yield)]
    format: "$body attr-dict"

  goto:
    summary: Jumps.
    operands: [values: Variadic(AnyType)]
    successors: [to: {operands: values}]
    traits: [Pure, Jump]
    format: "$to (`(` $values^ `:` type($values) `)`)? attr-dict"
  fork:
    summary: Branches, and passes nothing.
    operands: [condition: I1]
    successors: [then, else]
    traits: [Pure, ConditionalBranch(condition)]
    format: "$condition `,` $then `,` $else attr-dict"

  func:
    summary: A function.
    attributes: [hot: UnitAttr, cold: UnitAttr]
    traits: [Function, AlwaysInline(hot), NoInline(cold)]
  return:
    summary: Ends a function.
    operands: [values: Variadic(AnyType)]
    traits: [Pure, ReturnsFromFunction]
    format: "attr-dict ($values^ `:` type($values))?"
  call:
    summary: Calls a function.
    operands: [arguments: Variadic(AnyType)]
    attributes: [callee: FlatSymbolRefAttr]
    results: [results: Variadic(AnyType)]
    traits: ["Call(callee, arguments)"]
    format: "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $results)"
  frame:
    summary: Stands for an op that looks at its own function.
    traits: [NoInline]
    format: attr-dict
