dialect: scf
summary: Loops and conditionals that hold their bodies as regions.

functions:
  below: {params: [a, b, unsigned], is: "select(unsigned, ult(a, b), slt(a, b))"}
  types: {params: [values], is: "values.map(v, type(v))"}
  gaps: {params: [static], is: "len(static.filter(n, n == dynamic))"}

families:
  Structured:
    results:
      - results: Variadic(AnyType)
    traits: [RecursiveEffects]

ops:
  for:
    summary: Counts from a lower bound up to an upper one, and carries values from each trip to the next.
    description: >-
      The body gets the counter and the carried values, and yields the next ones.
      The results are the last ones. The upper bound is left out, and the step must be positive.
    family: Structured
    operands:
      - lowerBound: SignlessIntegerOrIndex
      - upperBound: TypeOf(lowerBound)
      - step: TypeOf(lowerBound)
      - initArgs: Variadic(AnyType)
    attributes:
      - unsignedCmp: {type: UnitAttr, summary: The bounds and the step have no sign.}
    results:
      - results: Variadic(TypeOf(initArgs))
    regions:
      - region: {type: SizedRegion(1), arguments: [TypeOf(step), TypeOf(results)], yields: [TypeOf(results)]}
    traits: [ImplicitTerminator(yield), Speculatable]
    requires:
      - check: select(unsignedCmp, step != 0, sgt(step, 0))
        message: needs a positive step
    flow:
      - {to: region, when: "below(lowerBound, upperBound, unsignedCmp)", pass: [lowerBound, initArgs]}
      - {pass: initArgs}
      # Comparing the distance cannot overflow, as the next count might.
      - {from: region, to: region, when: "ugt(upperBound - arguments[0], step)", pass: ["arguments[0] + step", yielded]}
      - {from: region}
    hooks: [syntax, speculatable, canonicalize]
    examples:
      - |
        %last = scf.for %i = %from to %to step %by iter_args(%seen = %from) -> (index) {
          scf.yield %i : index
        }
      - |
        scf.for unsigned %i = %from to %to step %by : i8 {
        }
    invalid_examples:
      - text: "scf.for %i = %n to %n step %n iter_args(%a = %x) -> (f32) { scf.yield %i : index }"
        error: yields (index)
      - text: "scf.for %i = %n to %n step %n iter_args(%a = %x) -> (f32, f32) {}"
        error: a type for each value
      - text: '"scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()'
        error: takes ()

  if:
    summary: Runs one of two regions, and gives what that yields.
    description: Without results, the second region may be empty.
    family: Structured
    operands:
      - condition: I1
    regions:
      - thenRegion: {type: SizedRegion(1), yields: [TypeOf(results)]}
      - elseRegion: {type: MaxSizedRegion(1), yields: [TypeOf(results)]}
    traits: [ImplicitTerminator(yield), NoRegionArguments, Speculatable]
    flow:
      - {to: thenRegion, when: condition}
      - {to: elseRegion}
    requires:
      - check: blocks(elseRegion) > 0 || len(results) == 0
        message: needs an else region if it has results
    hooks: [syntax, canonicalize]
    examples:
      - |
        %chosen = scf.if %c -> (f32) {
          scf.yield %a : f32
        } else {
          scf.yield %b : f32
        }
      - |
        func.func private @report()
        scf.if %c {
          func.call @report() : () -> ()
        }
    invalid_examples:
      - text: "scf.if %c -> (f32) { scf.yield %a : f32 }"
        error: needs an else region
      - text: "scf.if %c -> (f32) { scf.yield %a : f32 } else {}"
        error: yields ()

  while:
    summary: Repeats two regions in turn until the first says to stop.
    description: >-
      The first region gets the operands, and later what the second yields. It ends in scf.condition,
      whose values go to the second region or become the results.
    family: Structured
    operands:
      - inits: Variadic(AnyType)
    regions:
      - before: {type: SizedRegion(1), arguments: [TypeOf(inits)], terminator: condition, yields: [I1, TypeOf(results)]}
      - after: {type: SizedRegion(1), arguments: [TypeOf(results)], terminator: yield, yields: [TypeOf(inits)]}
    traits: [SingleBlock]
    flow:
      - {to: before, pass: inits}
      - {from: before, to: after, when: "yielded[0]", pass: "yielded[1:]"}
      - {from: before, pass: "yielded[1:]"}
      - {from: after, to: before}
    hooks: [syntax, canonicalize]
    examples:
      - |
        func.func private @more(i32) -> i1
        func.func private @next(i32) -> i32
        %last = scf.while (%x = %first) : (i32) -> i32 {
          %go = func.call @more(%x) : (i32) -> i1
          scf.condition(%go) %x : i32
        } do {
        ^body(%y: i32):
          %z = func.call @next(%y) : (i32) -> i32
          scf.yield %z : i32
        }
    invalid_examples:
      - text: "scf.while : () -> () { scf.yield } do { scf.yield }"
        error: to end in 'scf.condition'
      - text: "scf.while : () -> i1 { scf.condition(%c) %c : i1 } do { scf.yield }"
        error: takes ()

  condition:
    summary: Ends the first region of an scf.while, which goes on if the condition holds.
    operands:
      - condition: I1
      - args: Variadic(AnyType)
    traits: [Pure, Terminator, HasParent(while)]
    format: "`(` $condition `)` attr-dict ($args^ `:` type($args))?"
    examples:
      - |
        scf.while : () -> () {
          scf.condition(%again)
        } do {
          scf.yield
        }

  index_switch:
    summary: Runs the region of the case that equals an index, or else a default one.
    family: Structured
    operands:
      - arg: Index
    attributes:
      - cases: DenseI64ArrayAttr
    regions:
      - defaultRegion: {type: SizedRegion(1), terminator: yield, yields: [TypeOf(results)]}
      - caseRegions: {type: Variadic(SizedRegion(1)), terminator: yield, yields: [TypeOf(results)]}
    traits: [ImplicitTerminator(yield), NoRegionArguments]
    format: "$arg attr-dict (`->` type($results)^)? custom<Cases>($cases, $caseRegions) `\\n` `` `default` $defaultRegion"
    let:
      - ordered: sorted(cases)
      - repeated: range(1, len(cases)).filter(i, ordered[i] == ordered[i - 1]).map(i, ordered[i])
    requires:
      - check: len(caseRegions) == len(cases)
        message: needs a region for each case
      - check: repeated == list()
        message: needs each case only once
    flow:
      - {to: caseRegions, when: _}
      - {to: defaultRegion}
    hooks: [canonicalize]
    examples:
      - |
        %chosen = scf.index_switch %key -> f32
        case 2 {
          scf.yield %a : f32
        }
        default {
          scf.yield %b : f32
        }
    invalid_examples:
      - text: "scf.index_switch %k case 2 { scf.yield } case 2 { scf.yield } default {}"
        error: each case only once, but repeated is [2]
      - text: "scf.index_switch %k case 2 {} default {}"
        error: must end in 'scf.yield'
      - text: '"scf.index_switch"(%k) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()'
        error: a region for each case

  execute_region:
    summary: Runs a region once. It may have several blocks, even where the op's own region may not.
    family: Structured
    attributes:
      - no_inline: {type: UnitAttr, summary: Canonicalization keeps the op.}
    regions:
      - region: {type: MinSizedRegion(1), yields: [TypeOf(results)]}
    traits: [NoRegionArguments, NoInline(no_inline)]
    flow:
      - {to: region}
    hooks: [syntax, canonicalize]
    examples:
      - |
        %same = scf.execute_region -> i32 no_inline {
          scf.yield %x : i32
        }
    invalid_examples:
      - text: "scf.execute_region -> i32 { scf.yield }"
        error: yields ()

  yield:
    summary: Ends a region, and hands values to the op that owns it.
    operands:
      - results: Variadic(AnyType)
    traits: [Pure, ReturnLike, "HasParent(execute_region, for, if, index_switch, while)"]
    format: "attr-dict ($results^ `:` type($results))?"
    examples:
      - |
        %pair:2 = scf.execute_region -> (i32, f32) {
          scf.yield %a, %b : i32, f32
        }

  parallel:
    summary: Runs a body for each point of a grid, in any order, and reduces the values that it gives.
    family: Structured
    operands:
      - lowerBound: Variadic(Index)
      - upperBound: Variadic(Index)
      - step: Variadic(Index)
      - initVals: Variadic(AnyType)
    results:
      - results: Variadic(TypeOf(initVals))
    regions:
      - region: {type: SizedRegion(1), arguments: [TypeOf(step)], terminator: reduce}
    traits: [ImplicitTerminator(reduce), Loop]
    requires:
      - check: len(step) > 0
        message: needs at least one dimension
      - check: len(lowerBound) == len(step) && len(upperBound) == len(step)
        message: needs as many lower bounds and upper bounds as steps
    hooks: [syntax, verify, canonicalize]
    examples:
      - |
        scf.parallel (%i, %j) = (%zero, %zero) to (%rows, %columns) step (%one, %one) {
          scf.reduce
        }
    invalid_examples:
      - text: "scf.parallel () = () to () step () {}"
        error: at least one dimension
      - text: "scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {}"
        error: a reduction for each result
      - text: '"scf.parallel"(%n, %n) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>}> ({ ^body(%i: index): scf.reduce }) : (index, index) -> ()'
        error: as many lower bounds

  reduce:
    summary: Ends the body of an scf.parallel. Each operand has a region that combines two such values into one.
    operands:
      - operands: Variadic(AnyType)
    regions:
      - reductions: {type: Variadic(SizedRegion(1)), terminator: reduce.return}
    traits: [Terminator, RecursiveEffects, HasParent(parallel)]
    format: "(`(` $operands^ `:` type($operands) `)`)? custom<Reductions>(ref($operands), $reductions) attr-dict"
    let:
      - loop_results: parent().results
      - taken: reductions.map(r, arguments(r))
      - pairs: types(operands).map(t, list(t, t))
    requires:
      - check: len(reductions) == len(operands)
        message: needs a region for each operand
      - check: types(operands) == loop_results
        message: must reduce values of the types of its loop's results
      - check: taken == pairs
        message: needs each region to take a pair of its operand's type
    examples:
      - &reduction |
        %any = scf.parallel (%i) = (%from) to (%to) step (%by) init (%from) -> index {
          scf.reduce(%i : index) {
          ^combine(%a: index, %b: index):
            scf.reduce.return %b : index
          }
        }
      - |
        scf.parallel (%i) = (%from) to (%to) step (%by) {
          scf.reduce
        } {results = "a note"}
    invalid_examples:
      - text: "scf.parallel (%i) = (%n) to (%n) step (%n) { scf.reduce(%i : index) }"
        error: a region for each operand
      - text: "scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {\nscf.reduce(%i : index) { ^bb(%a: index, %b: index): scf.reduce.return %a : index }\n}"
        error: "its loop's results"
      - text: "scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {\nscf.reduce(%i : index) { ^bb(%a: index): scf.reduce.return %a : index }\n}"
        error: take a pair

  reduce.return:
    summary: Ends a region of scf.reduce with the combined value.
    operands:
      - result: AnyType
    traits: [Pure, Terminator, HasParent(reduce)]
    format: "$result attr-dict `:` type($result)"
    hooks: [verify]
    examples:
      - *reduction

  forall:
    summary: Runs a body on a thread for each point of a grid. The threads write parts of shared tensors.
    description: >-
      Each static list has an entry for each dimension. Where that is ir.Dynamic, the next operand of the
      matching dynamic list stands in. The body gets the counters, then the shared tensors.
    family: Structured
    operands:
      - dynamicLowerBound: Variadic(Index)
      - dynamicUpperBound: Variadic(Index)
      - dynamicStep: Variadic(Index)
      - outputs: Variadic(AnyRankedTensor)
    attributes:
      - staticLowerBound: DenseI64ArrayAttr
      - staticUpperBound: DenseI64ArrayAttr
      - staticStep: DenseI64ArrayAttr
      - mapping: {type: Optional(ArrayAttr), summary: The processors that each dimension is spread over.}
    results:
      - results: Variadic(TypeOf(outputs))
    regions:
      - region: SizedRegion(1)
    traits: [ImplicitTerminator(forall.in_parallel), Loop]
    let:
      - dimensions: len(staticLowerBound)
      - expected: concat(staticLowerBound.map(n, Index), types(outputs))
    requires:
      - check: arguments(region) == expected
        message: needs its body to take an index for each dimension, and then the shared tensors
      - check: len(staticUpperBound) == dimensions
        message: needs one upper bound for each dimension
      - check: len(staticStep) == dimensions
        message: needs one step for each dimension
      - check: len(dynamicLowerBound) == gaps(staticLowerBound)
        message: needs an operand for each dynamic lower bound
      - check: len(dynamicUpperBound) == gaps(staticUpperBound)
        message: needs an operand for each dynamic upper bound
      - check: len(dynamicStep) == gaps(staticStep)
        message: needs an operand for each dynamic step
    hooks: [syntax, verify]
    examples:
      - |
        scf.forall (%i, %j) in (4, %n) {
        }
    invalid_examples:
      - text: "scf.forall (%i, %j) in (4) {}"
        error: upper bound
      - text: "scf.forall (%i) in (4) {} {mapping = [1]}"
        error: an attribute of a dialect
      - text: "\"scf.forall\"() <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>,\noperandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({ ^body(%i: i32): scf.forall.in_parallel {} }) : () -> ()"
        error: an index for each dimension
      - text: "\"scf.forall\"() <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1, 1>,\noperandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({ ^body(%i: index): scf.forall.in_parallel {} }) : () -> ()"
        error: one step for each
      - text: "\"scf.forall\"() <{staticLowerBound = array<i64: -9223372036854775808>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>,\noperandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({ ^body(%i: index): scf.forall.in_parallel {} }) : () -> ()"
        error: each dynamic lower bound
      - text: "\"scf.forall\"() <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: -9223372036854775808>, staticStep = array<i64: 1>,\noperandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({ ^body(%i: index): scf.forall.in_parallel {} }) : () -> ()"
        error: each dynamic upper bound
      - text: "\"scf.forall\"() <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: -9223372036854775808>,\noperandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({ ^body(%i: index): scf.forall.in_parallel {} }) : () -> ()"
        error: each dynamic step

  forall.in_parallel:
    summary: Ends the body of an scf.forall, and holds the ops that write to its shared tensors.
    go_name: InParallel
    regions:
      - region: SizedRegion(1)
    traits: [Pure, Terminator, HasParent(forall), NoTerminator, SingleBlock, GraphRegions]
    hooks: [syntax, verify_regions]
    examples:
      - |
        %filled = scf.forall (%i) = (1) to (%n) step (2) shared_outs(%out = %t) -> (tensor<8xf32>) {
          scf.forall.in_parallel {
          }
        }
    invalid_examples:
      - text: "scf.forall (%i) in (4) { scf.forall.in_parallel { scf.if %c {} } }"
        error: only ops that write
