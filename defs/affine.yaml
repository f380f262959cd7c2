dialect: affine
summary: Loops, conditions and memory accesses whose indices are affine functions.
description: >-
  The operands of a map are its dimensions, then its symbols. A symbol must not change while the loops around it run.
  It is an index defined directly in a function or another op that is isolated from above, a constant,
  the result of a pure op on symbols, or the size of a memref or tensor where that is known to be a symbol.
  A dimension is a symbol, the counter of an affine.for or affine.parallel,
  or the result of affine.apply, affine.linearize_index or affine.delinearize_index on dimensions.
constant: arith.constant

functions:
  inputs: {params: [m], is: m.inputs + m.symbols}
  group_sizes: {params: [groups], is: "points(shape(groups)).map(p, int(at(groups, p)))"}

constraints:
  MemRefSlice: {is: AnyVector & !Rank(0), summary: a vector of at least one dimension}
  GroupSizes: {is: DenseIntElementsAttr & Typed(ShapedOf(I32)), summary: dense i32 elements}

interfaces:
  AccessOp:
    summary: An op on the place in a memref that a map gives for some indices.
    operands:
      - memref: memref.RankedMemRef
      - indices: Variadic(Index)
    attributes:
      - map: AffineMapAttr

families:
  # These ops are particular about which values are their dimensions and symbols.
  Restricted:
    hooks: [verify_regions]
  Subscripted:
    family: Restricted
    operands:
      - memref: memref.RankedMemRef
      - indices: Variadic(Index)
    attributes:
      - map: {type: AffineMapAttr, summary: Gives a subscript for each dimension of the memref.}
    traits: [AccessOp]
    requires:
      - {check: map.results == rank(memref), message: needs a subscript for each dimension}
      - check: len(indices) == inputs(map)
        message: needs an operand for each dimension and symbol of its map
  Stored:
    operands:
      - value: AnyType
    traits: [Writes(memref)]
  Structured:
    family: Restricted
    results:
      - results: Variadic(AnyType)
    traits: [ImplicitTerminator(yield), RecursiveEffects, Speculatable]
  Evaluated:
    attributes:
      - map: AffineMapAttr
    operands:
      - mapOperands: Variadic(Index)
    results:
      - result: Index
    traits: [Pure, ConstFold]
    requires:
      - {check: map.results > 0, message: needs at least one result in its map}
      - check: len(mapOperands) == inputs(map)
        message: needs an operand for each dimension and symbol of its map
    hooks: [simplify]
  Extremum:
    family: Evaluated
    format: "$map `` custom<LooseInputs>(ref($map), $mapOperands) attr-dict"
  # Its op names the list of digits `multi_index`.
  MixedBase:
    traits: [Pure, ConstFold]
    requires:
      - check: len(multi_index) == len(static_basis) || len(multi_index) == len(static_basis) + 1
        message: needs a size for each digit, or for each but the first
      - {check: len(dynamic_basis) == memref.holes(static_basis), message: needs an operand for each dynamic size}

ops:
  apply:
    summary: Evaluates a map that has one result.
    description: It takes any indices, except that a value that is only a valid dimension cannot be a symbol.
    family: [Evaluated, Restricted]
    format: "$map `` custom<Inputs>(ref($map), $mapOperands) attr-dict"
    requires:
      - {check: map.results == 1, message: needs a map with one result}
    hooks: [canonicalize]
    examples:
      - "%tile = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 8 + s0)>(%i)[%offset]"
    invalid_examples:
      - text: "%r = affine.apply affine_map<(d0) -> (d0, d0)>(%i)"
        error: a map with one result
      - text: "%r = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i, %n)"
        error: expected 1 in parentheses
      - text: "affine.for %i = 0 to 4 { %r = affine.apply affine_map<()[s0] -> (s0)>()[%i] }"
        error: as a symbol

  min:
    summary: Gives the least of the results of a map, compared with their signs.
    family: Extremum
    examples:
      - "%size = affine.min affine_map<(d0)[s0] -> (32, s0 - d0)>(%i)[%n]"
    invalid_examples:
      - text: "%r = affine.min affine_map<(d0) -> ()>(%i)"
        error: at least one result

  max:
    summary: Gives the greatest of the results of a map, compared with their signs.
    family: Extremum
    examples:
      - "%start = affine.max affine_map<(d0) -> (0, d0 - 2)>(%i)"
    invalid_examples:
      - text: "%r = affine.max affine_map<(d0) -> (0, d0)>(%i, %j)"
        error: an operand for each dimension and symbol

  for:
    summary: Counts between affine bounds by a fixed step, and carries values from each trip to the next.
    description: >-
      It starts at the greatest result of the lower map, and stops short of the least result of the upper one.
      The body gets the counter and the carried values, and yields the next ones. The results are the last ones.
    family: Structured
    operands:
      - lowerBoundOperands: Variadic(Index)
      - upperBoundOperands: Variadic(Index)
      - inits: Variadic(AnyType)
    attributes:
      - lowerBoundMap: AffineMapAttr
      - upperBoundMap: AffineMapAttr
      - step: IndexAttr & Min(0)
    results:
      - results: Variadic(TypeOf(inits))
    regions:
      - region: {type: SizedRegion(1), arguments: [Index, TypeOf(inits)]}
    requires:
      - {check: lowerBoundMap.results > 0, message: needs at least one result in its lower bound}
      - check: len(lowerBoundOperands) == inputs(lowerBoundMap)
        message: needs an operand for each dimension and symbol of its lower bound
      - {check: upperBoundMap.results > 0, message: needs at least one result in its upper bound}
      - check: len(upperBoundOperands) == inputs(upperBoundMap)
        message: needs an operand for each dimension and symbol of its upper bound
    flow:
      - {to: region, when: _, pass: [_, inits]}
      - {pass: inits}
      - {from: region, to: region, when: _, pass: [_, yielded]}
      - {from: region}
    hooks: [syntax, speculatable, canonicalize]
    examples:
      - |
        %last = affine.for %i = 0 to %n step 2 iter_args(%seen = %x) -> (f32) {
          affine.yield %seen : f32
        }
      - |
        affine.for %i = max affine_map<(d0) -> (0, d0)>(%from) to min affine_map<()[s0] -> (s0, 64)>()[%n] {
        }
    invalid_examples:
      - text: "affine.for %i = 0 to affine_map<()[s0] -> (s0, 64)>()[%n] {}"
        error: needs 'min' before it
      - text: "affine.for %i = max affine_map<() -> ()>() to 4 {}"
        error: at least one result
      - text: "affine.for %i = 0 to 4 step -2 {}"
        error: "'step'"
      - text: "affine.for %i = 0 to 4 { affine.for %j = 0 to %i {} }"
        error: as a symbol

  if:
    summary: Runs its first region if a point is in an integer set and else its second, and gives what that yields.
    description: Without results, the second region may be empty.
    family: Structured
    operands:
      - operands: Variadic(Index)
    attributes:
      - condition: IntegerSetAttr
    regions:
      - thenRegion: SizedRegion(1)
      - elseRegion: MaxSizedRegion(1)
    traits: [NoRegionArguments]
    requires:
      - check: len(operands) == inputs(condition)
        message: needs an operand for each dimension and symbol of its condition
    flow:
      - {to: thenRegion, when: _}
      - {to: elseRegion}
    hooks: [syntax, verify, canonicalize]
    examples:
      - |
        %padded = affine.if affine_set<(d0)[s0] : (d0 >= 0, s0 - d0 - 1 >= 0)>(%i)[%n] -> f32 {
          affine.yield %x : f32
        } else {
          affine.yield %zero : f32
        }
    invalid_examples:
      - text: "%r = affine.if affine_set<(d0) : (d0 == 0)>(%i) -> f32 { affine.yield %x : f32 }"
        error: needs an else region
      - text: "affine.if affine_set<(d0)[s0] : (d0 == s0)>(%i) {}"
        error: expected 1 in square brackets
      - text: '"affine.if"(%i) <{condition = affine_set<(d0)[s0] : (d0 == s0)>}> ({ affine.yield }, {}) : (index) -> ()'
        error: inputs(condition) is 2

  parallel:
    summary: Runs a body for each point of a grid with affine bounds, in any order, and reduces the values that it yields.
    description: >-
      The results of each map fall into a group for each dimension. A lower bound is the greatest of its group,
      and an upper bound, which is left out, the least. The operands are those of the lower map, then those of the upper one.
    family: Structured
    operands:
      - mapOperands: Variadic(Index)
    attributes:
      - reductions: {type: ArrayOf(memref.AtomicRMWKind), summary: One for each result.}
      - lowerBoundsMap: AffineMapAttr
      - lowerBoundsGroups: {type: GroupSizes, summary: How many results of the lower map each dimension has.}
      - upperBoundsMap: AffineMapAttr
      - upperBoundsGroups: {type: GroupSizes, summary: How many results of the upper map each dimension has.}
      - steps: ArrayOf(I64Attr)
    regions:
      - region: SizedRegion(1)
    traits: [Loop]
    let:
      - counters: arguments(region)
      - lower: group_sizes(lowerBoundsGroups)
      - upper: group_sizes(upperBoundsGroups)
    requires:
      - {check: "counters.all(t, t == Index)", message: needs indices as its counters}
      - {check: len(steps) == len(counters), message: needs a step for each counter}
      - {check: product(shape(lowerBoundsGroups)) == len(counters), message: needs a lower bound for each counter}
      - {check: product(shape(upperBoundsGroups)) == len(counters), message: needs an upper bound for each counter}
      - {check: "concat(lower, upper).all(n, n > 0)", message: needs at least one result in each bound}
      - check: sum(lower) == lowerBoundsMap.results && sum(upper) == upperBoundsMap.results
        message: needs groups that add up to the results of their map
      - check: len(mapOperands) == inputs(lowerBoundsMap) + inputs(upperBoundsMap)
        message: needs an operand for each dimension and symbol of its bounds
      - {check: len(reductions) == len(results), message: needs a reduction for each result}
      # MLIR allows no type for maxnumf, minnumf and xori.
      - check: >-
          range(len(results)).all(i, match(reductions[i], assign, true,
            list(addf, mulf, maximumf, minimumf), is(results[i], AnyFloat), list(addi, muli, andi, ori), is(results[i], AnyInteger),
            list(maxs, mins), is(results[i], SignedInteger), list(maxu, minu), is(results[i], UnsignedInteger), _, false))
        message: needs reductions that suit the types of its results
    hooks: [syntax]
    examples:
      - |
        %sum = affine.parallel (%i, %j) = (0, max(0, %k - 1)) to (symbol(%n), min(%k + 2, 8)) step (2, 1) reduce ("addf") -> (f32) {
          %x = affine.load %m[%i, %j] : memref<?x8xf32>
          affine.yield %x : f32
        }
    invalid_examples:
      - text: "affine.parallel (%i, %j) = (0, 0) to (4) {}"
        error: an upper bound for each
      - text: "affine.parallel (%i) = (0) to (4) step (1, 1) {}"
        error: a step for each
      - text: "affine.parallel (%i) = (0) to (4) step (%n) {}"
        error: must be constants
      - text: "affine.parallel (%i) = (0) to (min()) {}"
        error: at least one result
      - text: "%r = affine.parallel (%i) = (0) to (4) -> (f32) { affine.yield %x : f32 }"
        error: a reduction for each result
      - text: '%r = affine.parallel (%i) = (0) to (4) reduce ("sum") -> (f32) { affine.yield %x : f32 }'
        error: is not a reduction
      - text: '%r = affine.parallel (%i) = (0) to (4) reduce ("addi") -> (f32) { affine.yield %x : f32 }'
        error: reductions that suit

  yield:
    summary: Ends a region, and hands values to the op that owns it.
    operands:
      - operands: Variadic(AnyType)
    traits: [Pure, YieldsToParent, "HasParent(for, if, parallel)"]
    format: "attr-dict ($operands^ `:` type($operands))?"
    examples:
      - |
        %swapped:2 = affine.for %i = 0 to 3 iter_args(%a = %x, %b = %y) -> (f32, f32) {
          affine.yield %b, %a : f32, f32
        }
    invalid_examples:
      - text: "affine.for %i = 0 to 3 { affine.yield %i : index }"
        error: its parent has 0

  load:
    summary: Reads one element of a memref.
    family: Subscripted
    results:
      - result: ElementOf(memref)
    traits: [Reads(memref)]
    format: "$memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref)"
    examples:
      - "%x = affine.load %m[%i + 1, symbol(%n) - %j * 2] : memref<8x?xf32>"
    invalid_examples:
      - text: "%x = affine.load %m[%i] : memref<8x8xf32>"
        error: a subscript for each dimension
      - text: "%x = affine.load %m[%i * %j] : memref<8xf32>"
        error: not affine
      - text: "affine.for %i = 0 to 4 { %j = arith.muli %i, %i : index  %x = affine.load %m[%j] : memref<16xf32> }"
        error: as a dimension

  store:
    summary: Writes one element of a memref.
    family: [Stored, Subscripted]
    operands:
      - value: ElementOf(memref)
    format: "$value `,` $memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref)"
    examples:
      - "affine.store %x, %m[%i floordiv 4, %i mod 4] : memref<8x4xf32>"
    invalid_examples:
      - text: "affine.for %i = 0 to 4 { affine.store %x, %m[symbol(%i)] : memref<4xf32> }"
        error: as a symbol

  vector_load:
    summary: Reads a vector from the elements of a memref that start at a place.
    family: Subscripted
    results:
      - result: MemRefSlice & SameElementType(memref)
    traits: [Reads(memref)]
    format: "$memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref) `,` type($result)"
    examples:
      - "%v = affine.vector_load %m[%i * 4] : memref<64xf32>, vector<4xf32>"
    invalid_examples:
      - text: "%v = affine.vector_load %m[0] : memref<64xf32>, vector<4xi32>"
        error: element type

  vector_store:
    summary: Writes a vector to the elements of a memref that start at a place.
    family: [Stored, Subscripted]
    operands:
      - value: MemRefSlice & SameElementType(memref)
    format: "$value `,` $memref `` custom<Subscripts>($indices, $map) attr-dict `:` type($memref) `,` type($value)"
    examples:
      - "affine.vector_store %v, %m[%i * 4] : memref<64xf32>, vector<4xf32>"
    invalid_examples:
      - text: "affine.vector_store %v, %m[0] : memref<64xf32>, vector<f32>"
        error: at least one dimension

  prefetch:
    summary: Hints that an element of a memref will soon be needed.
    family: Subscripted
    attributes:
      - isWrite: {type: BoolAttr, summary: It will be written and not read.}
      - localityHint: {type: I32Attr & Min(0) & Max(3), summary: "How long to keep it in the cache, from not at all to as long as possible."}
      - isDataCache: {type: BoolAttr, summary: It is data and not instructions.}
    format: >-
      $memref `` custom<Subscripts>($indices, $map) `,` custom<Intent>($isWrite) `,` `locality` `<` $localityHint `>` `,`
      custom<Cache>($isDataCache) attr-dict `:` type($memref)
    examples:
      - "affine.prefetch %m[%i + 16], read, locality<3>, data : memref<?xf32>"
    invalid_examples:
      - text: "affine.prefetch %m[0], read, locality<4>, data : memref<4xf32>"
        error: localityHint
      - text: "affine.prefetch %m[0], erase, locality<0>, data : memref<4xf32>"
        error: "'write' or 'read'"

  dma_start:
    summary: Starts to copy elements from one memref to another, and does not wait for that to end.
    description: >-
      The operands are the source, the destination and a tag to wait on, each followed by the indices of its map,
      then the number of elements, and optionally a stride and the number of elements in each stride.
      As in MLIR, the maps are the discardable attributes src_map, dst_map and tag_map.
    family: Restricted
    operands:
      - operands: Variadic(memref.RankedMemRef | Index)
    hooks: [syntax, verify, effects]
    examples:
      - "affine.dma_start %from[%i, 0], %to[0], %tag[0], %count : memref<8x64xf32>, memref<64xf32, 1>, memref<1xi32>"
      - "affine.dma_start %from[%i], %to[0], %tag[], %count, %stride, %run : memref<?xf32>, memref<64xf32, 1>, memref<i32>"
    invalid_examples:
      - text: "affine.dma_start %a[0], %b[0], %tag[], %count, %stride : memref<4xf32>, memref<4xf32>, memref<i32>"
        error: a stride and the number of elements in each
      - text: "affine.dma_start %a[0], %b[0], %tag[], %count : memref<4xf32>, index, memref<i32>"
        error: needs a memref

  dma_wait:
    summary: Waits until the copy that was started with an element of a tag has ended.
    description: >-
      The operands are the tag, the indices of its map, and the number of elements copied.
      As in MLIR, the map is the discardable attribute tag_map.
    family: Restricted
    operands:
      - operands: Variadic(memref.RankedMemRef | Index)
    hooks: [syntax, verify]
    examples:
      - "affine.dma_wait %tag[%i mod 2], %count : memref<2xi32>"
    invalid_examples:
      - text: '"affine.dma_wait"(%tag, %count) : (memref<i32>, index) -> ()'
        error: tag_map

  delinearize_index:
    summary: Splits an index into its digits in a mixed base, the most significant first.
    description: >-
      Where the static basis has ir.Dynamic, the next operand of the dynamic one stands in. The size of the first digit may be left out,
      and takes no part in the result. Each size must be positive.
    family: MixedBase
    operands:
      - linear_index: Index
      - dynamic_basis: Variadic(Index)
    attributes:
      - static_basis: DenseI64ArrayAttr
    results:
      - multi_index: Variadic(Index)
    format: "$linear_index `into` custom<DynamicIndexList>($dynamic_basis, $static_basis, \"()\") attr-dict `:` type($multi_index)"
    requires:
      - {check: len(multi_index) > 0, message: needs at least one result}
      - {check: "static_basis.all(n, n > 0 || n == dynamic)", message: needs positive sizes in its basis}
    hooks: [simplify]
    examples:
      - "%digits:3 = affine.delinearize_index %i into (%rows, 8) : index, index, index"
    invalid_examples:
      - text: "%digit = affine.delinearize_index %i into (4, 8) : index"
        error: a size for each
      - text: "%digits:2 = affine.delinearize_index %i into (4, 0) : index, index"
        error: positive

  linearize_index:
    summary: Joins digits in a mixed base into one index, the most significant first.
    description: The basis is as for affine.delinearize_index.
    family: MixedBase
    operands:
      - multi_index: Variadic(Index)
      - dynamic_basis: Variadic(Index)
    attributes:
      - static_basis: DenseI64ArrayAttr
      - disjoint:
          type: UnitAttr | BoolAttr
          default: "false"
          property: unit
          summary: Unless it is false, each digit is promised to be at least 0 and less than its size.
    results:
      - linear_index: Index
    format: >-
      custom<Disjoint>($disjoint) `` `[` $multi_index `]` `by` custom<DynamicIndexList>($dynamic_basis, $static_basis, "()")
      attr-dict `:` type($linear_index)
    hooks: [simplify]
    examples:
      - "%i = affine.linearize_index disjoint [%row, %column] by (4, %columns) : index"
      - "%i = affine.linearize_index [%row, %column] by (8) : index"
    invalid_examples:
      - text: "%i = affine.linearize_index [%a, %b, %c] by (8) : index"
        error: a size for each
