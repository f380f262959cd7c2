# yaml-language-server: $schema=opgen.schema.json
dialect: tally
summary: Arithmetic that is defined for every input, reductions over ranges, variables, loops and functions.
constant: arith.constant

types:
  range:
    summary: The numbers from a start up to an end, which is left out.
  var:
    summary: A place that holds a number.

enums:
  Comparison:
    summary: A test on two signed numbers.
    cases: [eq, ne, lt, le, gt, ge]
  Reduction:
    summary: A way to make one number of many.
    cases: [sum, product, min, max]

# The summaries are what a programmer reads in a type error.
constraints:
  Number: {is: I64, summary: a number}
  Truth: {is: I1, summary: a condition}
  Range: {is: RangeType, summary: a range}
  Variable: {is: VarType, summary: a variable}

families:
  Arithmetic:
    operands:
      - lhs: Number
      - rhs: Number
    results:
      - result: Number
    traits: [Pure]
    format: "$lhs `,` $rhs attr-dict"
  Logic:
    operands:
      - lhs: Truth
      - rhs: Truth
    results:
      - result: Truth
    traits: [Pure, Commutative]
    format: "$lhs `,` $rhs attr-dict"

ops:
  add:
    summary: Addition that wraps around.
    family: Arithmetic
    traits: [Commutative]
    eval: lhs + rhs
    examples: ["%r = tally.add %a, %b"]

  sub:
    summary: Subtraction that wraps around.
    family: Arithmetic
    eval: lhs - rhs
    examples: ["%r = tally.sub %a, %b"]

  mul:
    summary: Multiplication that wraps around.
    family: Arithmetic
    traits: [Commutative]
    eval: lhs * rhs
    examples: ["%r = tally.mul %a, %b"]

  div:
    summary: Division that rounds toward zero and wraps around. Dividing by zero gives zero.
    family: Arithmetic
    eval: select(rhs == 0 || rhs == -1, lhs * rhs, sdiv(lhs, rhs))
    examples: ["%r = tally.div %a, %b"]

  rem:
    summary: What tally.div leaves over.
    family: Arithmetic
    eval: select(rhs == 0, lhs, srem(lhs, abs(rhs)))
    examples: ["%r = tally.rem %a, %b"]

  and:
    summary: Whether both conditions hold.
    family: Logic
    eval: lhs & rhs
    examples: ["%r = tally.and %p, %q"]

  or:
    summary: Whether either condition holds.
    family: Logic
    eval: lhs | rhs
    examples: ["%r = tally.or %p, %q"]

  compare:
    summary: Compares two numbers.
    family: Arithmetic
    attributes:
      - test: Comparison
    results:
      - result: Truth
    format: "$test $lhs `,` $rhs attr-dict"
    eval: >-
      match(test, eq, lhs == rhs, ne, lhs != rhs,
      lt, slt(lhs, rhs), le, sle(lhs, rhs), gt, sgt(lhs, rhs), ge, sge(lhs, rhs))
    examples: ["%r = tally.compare lt %a, %b"]

  combine:
    summary: One step of a reduction.
    family: Arithmetic
    attributes:
      - kind: Reduction
    traits: [Commutative]
    format: "$kind $lhs `,` $rhs attr-dict"
    eval: match(kind, sum, lhs + rhs, product, lhs * rhs, min, smin(lhs, rhs), max, smax(lhs, rhs))
    examples: ["%r = tally.combine max %a, %b"]

  range:
    summary: Makes a range, which is empty unless the start is below the end.
    operands:
      - start: Number
      - end: Number
    results:
      - result: Range
    traits: [Pure]
    format: "$start `to` $end attr-dict"
    hooks: [run]
    examples: ["%r = tally.range %a to %b"]

  reduce:
    summary: Runs its body on each number of a range, and combines what that yields.
    operands:
      - over: Range
    attributes:
      - kind: Reduction
    results:
      - result: Number
    regions:
      - body: {type: SizedRegion(1), arguments: [Number], terminator: yield}
    traits: [RecursiveEffects, Loop]
    hooks: [canonicalize, run]
    format: "$kind $over attr-dict-with-keyword $body"
    examples:
      - |
        %total = tally.reduce sum %r {
        ^bb0(%i: i64):
          tally.yield %i
        }
    invalid_examples:
      - text: "%total = tally.reduce sum %r { tally.yield %x }"
        error: to take (i64)

  yield:
    summary: Ends the body of a reduction with a term, which counts only if the filter holds.
    operands:
      - term: Number
      - filter: Optional(Truth)
    traits: [Pure, Terminator, HasParent(reduce)]
    format: "$term (`where` $filter^)? attr-dict"
    examples:
      - |
        %least = tally.reduce min %r {
        ^bb0(%i: i64):
          tally.yield %i where %p
        }

  print:
    summary: Writes numbers on one line.
    operands:
      - values: Variadic(Number)
    format: "`(` $values `)` attr-dict"
    hooks: [run]
    examples: ["tally.print(%a, %b)"]

  # From `memory` these run, and mem2reg promotes them.
  var:
    summary: Makes a variable.
    operands:
      - first: Number
    results:
      - result: Variable
    format: "$first attr-dict"
    memory: {allocate: result, initial: first, stack: true}
    examples: ["%v = tally.var %a"]

  get:
    summary: What a variable holds.
    operands:
      - variable: Variable
    results:
      - result: Number
    format: "$variable attr-dict"
    memory: {load: variable}
    examples: ["%a = tally.get %v"]

  set:
    summary: Changes what a variable holds.
    operands:
      - variable: Variable
      - value: Number
    format: "$variable `=` $value attr-dict"
    memory: {store: value, to: variable}
    examples: ["tally.set %v = %a"]

  # From `flow` these run, sccp sees through them, and invariant code leaves the loop.
  # The parser gives them no results: mem2reg adds those, for the variables that they change.
  if:
    summary: Runs one of two regions, and gives what that ends with.
    operands:
      - condition: Truth
    results:
      - results: Variadic(Number)
    regions:
      - then: {type: SizedRegion(1), terminator: end, yields: [TypeOf(results)]}
      - otherwise: {type: SizedRegion(1), terminator: end, yields: [TypeOf(results)]}
    traits: [RecursiveEffects, NoRegionArguments]
    format: "$condition (`->` type($results)^)? $then `else` $otherwise attr-dict"
    flow:
      - {to: then, when: condition}
      - {to: otherwise}
    examples: ["%r = tally.if %p -> i64 { tally.end %a } else { tally.end %b }"]

  while:
    summary: Runs its head and its body in turn, until the head's test fails.
    operands:
      - starts: Variadic(Number)
    results:
      - results: Variadic(TypeOf(starts))
    regions:
      - head: {type: SizedRegion(1), arguments: [TypeOf(starts)], terminator: test, yields: [Truth, TypeOf(starts)]}
      - body: {type: SizedRegion(1), arguments: [TypeOf(starts)], terminator: end, yields: [TypeOf(starts)]}
    traits: [RecursiveEffects]
    format: "(`(` $starts^ `)`)? $head `do` $body attr-dict"
    flow:
      - {to: head, pass: starts}
      - {from: head, to: body, when: "yielded[0]", pass: "yielded[1:]"}
      - {from: head, pass: "yielded[1:]"}
      - {from: body, to: head}
    examples: ["tally.while { tally.test %p } do { tally.end }"]

  test:
    summary: Ends the head of a loop. The values go to the body if the condition holds, and are otherwise the results.
    operands:
      - condition: Truth
      - values: Variadic(Number)
    traits: [Pure, Terminator, HasParent(while)]
    format: "$condition (`with` $values^)? attr-dict"
    examples: ["tally.while { tally.test %p } do { tally.end }"]

  end:
    summary: Ends a branch, or the body of a loop.
    operands:
      - values: Variadic(Number)
    traits: [Pure, ReturnLike]
    format: "$values attr-dict"
    examples: ["tally.if %p { tally.end } else { tally.end }"]

  # From their traits these run, and are inlined.
  func:
    summary: A function.
    traits: [Function]
    examples: ["tally.func @same(%a: i64) -> i64 { tally.return %a : i64 }"]

  call:
    summary: Calls a function.
    operands:
      - arguments: Variadic(AnyType)
    attributes:
      - callee: FlatSymbolRefAttr
    results:
      - results: Variadic(AnyType)
    traits: ["Call(callee, arguments)"]
    format: "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $results)"
    examples: ["tally.func private @f(i64) -> i64\n%r = tally.call @f(%a) : (i64) -> i64"]

  return:
    summary: Ends a function, and gives its result.
    operands:
      - values: Variadic(AnyType)
    traits: [Pure, HasParent(func), ReturnsFromFunction]
    format: "attr-dict ($values^ `:` type($values))?"
    examples: ["tally.func @same(%a: i64) -> i64 { tally.return %a : i64 }"]

rules:
  canonicalize:
    - tally.add(x, 0) => x
    - tally.add(tally.add(x, a), b) => tally.add(x, a + b)
    - tally.sub(x, 0) => x
    - tally.sub(x, x) => 0
    - tally.mul(x, 0) => 0
    - tally.mul(x, 1) => x
    - tally.div(x, 1) => x
    - tally.rem(x, x) => 0
    - tally.and(p, true) => p
    - tally.or(p, false) => p
  to_llvm:
    - tally.add => arith.addi
    - tally.sub => arith.subi
    - tally.mul => arith.muli
    # arith.divsi is undefined for 0, and may be for -1, so it must see neither.
    - assume_no_poison: true # Tally cannot make any
      rule: >-
        tally.div(x, y) => arith.select(
          arith.cmpi(arith.addi(y, 1), 1, ule),
          arith.muli(x, y),
          arith.divsi(x, arith.select(arith.cmpi(arith.addi(y, 1), 1, ule), 1, y)))
    - tally.rem(x, y) => tally.sub(x, tally.mul(tally.div(x, y), y))
    - tally.and => arith.andi
    - tally.or => arith.ori
    - tally.compare(x, y, eq) => arith.cmpi(x, y, eq)
    - tally.compare(x, y, ne) => arith.cmpi(x, y, ne)
    - tally.compare(x, y, lt) => arith.cmpi(x, y, slt)
    - tally.compare(x, y, le) => arith.cmpi(x, y, sle)
    - tally.compare(x, y, gt) => arith.cmpi(x, y, sgt)
    - tally.compare(x, y, ge) => arith.cmpi(x, y, sge)
    - tally.combine(x, y, sum) => arith.addi(x, y)
    - tally.combine(x, y, product) => arith.muli(x, y)
    - tally.combine(x, y, min) => arith.minsi(x, y)
    - tally.combine(x, y, max) => arith.maxsi(x, y)
    # These ops compute no number to compare, so only their fields are checked. Variables have no rule: mem2reg promotes all.
    - {rule: tally.if => scf.if, unchecked: true}
    - {rule: tally.while => scf.while, unchecked: true}
    - {rule: tally.test => scf.condition, unchecked: true}
    - {rule: tally.end => scf.yield, unchecked: true}
    - {rule: tally.func => func.func, unchecked: true}
    - {rule: tally.call => func.call, unchecked: true}
    - {rule: tally.return => func.return, unchecked: true}
