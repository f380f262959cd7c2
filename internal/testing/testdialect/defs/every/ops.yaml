dialect: every

families:
  Binary:
    operands:
      - lhs: ScalarOrVector(SignlessInteger)
      - rhs: ScalarOrVector(SignlessInteger)
    results:
      - result: ScalarOrVector(SignlessInteger)
    traits: [Pure, Elementwise, TriviallyUnrollable, IntBinArithOp]
    format: "$lhs `,` $rhs attr-dict `:` type($result)"
    hooks: [verify]

ops:
  constant:
    attributes:
      - value: IntegerAttr
    results:
      - result: TypeOf(value)
    traits: [Pure, ConstantLike]
    format: "attr-dict $value"
    hooks: [result_names]
    examples: ["%c = every.constant 4 : i8"]

  long.add:
    family: Binary
    attributes:
      - mode: {type: Mode, default: on}
    properties:
      - overflow: {type: arith.IntegerOverflowFlags, default: none}
    traits: [Commutative, ModedArith]
    format: "$lhs `,` $rhs (`mode` $mode^)? prop-dict attr-dict `:` type($result)"
    eval: lhs + rhs
    poison: has(overflow, nsw) && sadd_overflows(lhs, rhs)
    examples:
      - '%s = every.long.add %a, %b mode "+" <{overflow = #arith.overflow<nsw>}> {x.y} : vector<2xi8>'
    invalid_examples:
      - {text: "%s = every.long.add %a, %b : i7", error: seven bits}

  divmod:
    operands: [lhs: SignlessInteger, rhs: TypeOf(lhs)]
    results: [quotient: TypeOf(lhs), rest: TypeOf(lhs)]
    traits: [Pure]
    format: "operands attr-dict `:` type($lhs)"
    eval: ["udiv(lhs, rhs)", "urem(lhs, rhs)"]
    undefined: rhs == 0
    examples: ["%q, %r = every.divmod %a, %b : i8"]

  hooked:
    operands: [in: Even]
    attributes: [width: I32Attr & Min(1) & Max(64)]
    results: [out: AnyInteger]
    traits: [ConstFold, Speculatable]
    format: "$in `to` $width attr-dict `:` type($in)"
    hooks: [infer, simplify, effects, speculatable]
    examples: ["%w = every.hooked %a to 16 : i8"]
    invalid_examples:
      - {text: "%w = every.hooked %a to 16 : i3", error: needs Even}
      - {text: "%w = every.hooked %a to 65 : i2", error: Max(64)}

  range:
    summary: Fields with names that Go or the generated code use.
    operands: [value: I8, type: I8, in: I8, func: I8, b: I8, op: I8, err: I8]
    attributes:
      - default: {type: StringAttr, default: "`\"%s */\n"}
      - ir: Optional(F32Attr)
    results: [operand: TypeOf(type)]
    format: "operands attr-dict"
    examples: ["%r = every.range %a, %a, %a, %a, %a, %a, %a {ir = 1.5 : f32}"]

  lists:
    operands:
      - first: Variadic(AnyType)
      - maybe: Optional(Index)
      - groups: {type: Optional(Variadic(Variadic(Small))), sizes: group_sizes}
      - last: BoxType
    results:
      - inner: TypeOf(last).element
      - copies: Variadic(TypeOf(first))
      - extra: Optional(TokenType)
    format: >-
      `[` $first `]` (`at` $maybe^):(`nowhere`)? `groups` `[` $groups `:` type($groups) `]` $last attr-dict
      `:` `(` type($first) `)` type($last) (`->` qualified(type($extra))^)?
    examples:
      - "%i, %c:2, %e = every.lists [%a, %b] at %n groups [(%x), () : (i1), ()] %box : (i8, f32) <f16, 3> -> !every.token"
      - "%i = every.lists [] nowhere groups [:] %box : () !every.box<i8>"
    invalid_examples:
      - {text: "%i = every.lists [] nowhere groups [(%x) : (i2)] %box : () <i8>", error: one bit or one byte}
      - {text: "%i = every.lists [] nowhere groups [:] %box : () <i8, 0>", error: cannot be empty}

  zip:
    operands: [left: Variadic(AnyVector), right: Variadic(AnyVector)]
    results: [mask: AnyVector, lane: ElementOf(mask)]
    traits: [SameVariadicOperandSize, SameOperandsShape, "SameElementType(left, right)"]
    format: "`(` operands `)` attr-dict `:` functional-type(operands, results)"
    result_names: []
    examples: ["%m:2 = every.zip(%a, %b) : (vector<2xi8>, vector<2xi8>) -> (vector<4xi1>, i1)"]
    invalid_examples:
      - {text: "%m:2 = every.zip(%a) : (vector<2xi8>) -> (vector<4xi1>, i1)", error: share equally}

  test:
    operands: [in: Like(AnyFloat), scale: Assumed(F32) & AnyFloat]
    results: [out: "WithElement(in, I1)", wide: AnyType & SameShape(in) & WiderThan(in)]
    format: "$in `*` $scale attr-dict `:` type($in) `\\n` `to` ` ` type($wide)"
    examples: ["%o, %w = every.test %a * %s : tensor<2xf16> to tensor<?xf32>"]

  glued:
    operands: [left: Variadic(I8), right: Variadic(I8)]
    attributes: [mode: Mode]
    format: "`` $mode `(` $left `)` `(` $right `)` attr-dict"

  tag:
    operands: [in: SignlessInteger, reset: Optional(I1)]
    attributes: [note: {type: NoteAttr, default: '<text = "none">'}]
    format: "$in `:` type($in) oilist(`reset` $reset) attr-dict"
    examples: ["every.tag %a : i8 reset %r\nevery.tag %a : i8\n%c = every.constant 1 : i8"]

  label:
    operands: [in: SignlessInteger]
    attributes: [name: Optional(StringAttr)]
    results: [out: TypeOf(in)]
    traits: [Pure]
    format: "$in attr-dict `:` type($in)"

  cap:
    operands: [in: "SignlessInteger & Width(9, 16, 32, 64)"]
    results: [out: TypeOf(in)]
    traits: [Pure]
    eval: umin(in, 256)

  clauses:
    operands: [sizes: Variadic(Index), target: Optional(AnyMemRef)]
    attributes:
      - static: DenseI64ArrayAttr
      - fast: UnitAttr
      - access: {type: Optional(Access), default: read}
      - wide: Optional(Wide)
      - names: Optional(Names)
      - note: Optional(NoteAttr)
      - kind: Optional(TypeAttrOf(RowType | GridType | WordType))
      - any: Optional(AnyAttr)
    traits: [Writes(target), Reads]
    format: >-
      custom<DynamicIndexList>($sizes, $static, "()")
      oilist(`fast` $fast | `access` `` $access | `wide` $wide | `names` $names | `note` `(` $note `)` | `kind` `(` $kind `)`
      | `into` `(` $target `:` type($target) `)`) (`(` $any^ `)`)? `:` custom<Count>(ref($static)) attr-dict-with-keyword
    examples:
      - 'every.clauses (4, %n) into(%m : memref<2x!every.box<i1>>) wide "low|top" fast access<read, write> names ["a"] : 2'
      - 'every.clauses () note(<weight = 0.5, text = "a", count = 2 : i8>) kind(!every.row<null, i1, f32>) (#every.literal<3> : i9) : 0'
      - 'every.clauses () kind(!every.grid<2x?xf32>) (#every.unknown<(as is)>) : 0 attributes {every.flag}'
      - 'every.clauses () kind(!every.word<hello>) : 0'
    invalid_examples:
      - {text: "every.clauses () fast fast : 0", error: only once}
      - {text: "every.clauses () : 0 attributes {every.flag = 1}", error: takes no value}

  3d-scope:
    go_name: Scope3D
    attributes: [sym_name: SymbolNameAttr]
    regions: [body: SizedRegion(1)]
    traits: [Symbol, SymbolTable, NoTerminator, GraphRegions, NoRegionArguments, IsolatedFromAbove]
    examples:
      - |
        "every.3d-scope"() <{sym_name = "s"}> ({
          %s = every.long.add %s, %s : i8
        }) : () -> ()

  choose:
    results: [results: Variadic(AnyType)]
    regions: [first: MaxSizedRegion(1), others: Variadic(MinSizedRegion(1))]
    traits: [ImplicitTerminator(yield), RecursiveEffects]
    format: "(`->` type(results)^)? regions attr-dict-with-keyword"
    default_dialect: every
    hooks: [verify_regions, canonicalize]
    examples:
      - "every.choose {}, {}"
      - "%r = every.choose -> i8 { yield %a : i8 }, { yield %b : i8 }"
    invalid_examples:
      - {text: "%r = every.choose -> i8 { yield }", error: its parent has 1}

  repeat:
    operands: [seeds: Variadic(AnyVector), limit: AnyInteger]
    regions:
      - body: {arguments: [Index, ElementOf(seeds)], terminator: again, yields: [TypeOf(limit)]}
      - last: {type: MaxSizedRegion(1), arguments: [], yields: []}
    format: "$limit `[` $seeds `]` $body $last attr-dict `:` type($limit) `[` type($seeds) `]`"
    examples:
      - |
        every.repeat %n [%a, %b] {
        ^entry(%i: index, %x: i8, %y: f32):
          every.jump ^end
        ^end:
          every.again %x : i8
        } {} : i8 [vector<2xi8>, vector<2xf32>]
    invalid_examples:
      - {text: "every.repeat %n [] { every.again %n : i8 } {} : i8 []", error: "to take (index), but it takes ()"}
      - {text: "every.repeat %n [] { ^entry(%i: index): } {} : i8 []", error: "'body' to end in 'every.again'"}
      - {text: "every.repeat %n [] { ^entry(%i: index): every.again %i : index } {} : i8 []", error: "needs (i8) from the region 'body'"}
      - {text: "every.repeat %n [] {} { every.again %n : i8 } : i8 []", error: "needs () from the region 'last'"}
      - {text: "every.repeat %n [] {} { ^entry(%i: i8): every.again %i : i8 } : i8 []", error: "'last' to take ()"}

  again:
    operands: [value: AnyType]
    traits: [ReturnLike, HasParent(repeat)]
    format: "$value attr-dict `:` type($value)"

  yield:
    operands: [values: Variadic(AnyType)]
    traits: [Pure, YieldsToParent, HasParent(choose)]
    format: "attr-dict ($values^ `:` type($values))?"
    invalid_examples: [every.yield]

  proc:
    traits: [Function]
    examples:
      - |
        every.proc @loop(%c: i1, %n: i8) {
          every.run @loop(%c, %n) : i1, i8
          every.fork %c, ^next(%n : i8), ^done
        ^next(%m: i8):
          every.pick %m : i8, ^done [^last] (%m) : (i8) {cases = dense<1> : vector<1xi8>}
        ^last(%k: i8):
          every.jump ^done
        ^done:
          every.leave
        }

  run:
    operands: [args: Variadic(AnyType)]
    attributes: [callee: SymbolRefAttr]
    traits: ["Call(callee, args)"]
    format: "$callee `(` $args `)` attr-dict `:` type($args)"
    ambiguous_format: true

  address:
    attributes: [of: FlatSymbolRefAttr]
    results: [result: TokenType]
    traits: [Allocates(result), Frees]
    hooks: [syntax, verify_symbols]
    examples: ["every.proc private @p()\n%t = every.address of @p"]
    invalid_examples: ["%t = every.address of @missing"]

  leave:
    operands: [values: Variadic(AnyType)]
    traits: [ReturnsFromFunction]
    format: "attr-dict ($values^ `:` type($values))?"

  jump:
    operands: [args: Variadic(AnyType)]
    successors: [dest: {operands: args}]
    traits: [Jump]
    format: "successors (`(` $args^ `:` type($args) `)`)? attr-dict"

  fork:
    operands: [condition: I1, args: Variadic(AnyType)]
    successors: [then: {operands: args}, else]
    traits: [ConditionalBranch(condition)]
    format: "$condition `,` $then (`(` $args^ `:` type($args) `)`)? `,` $else attr-dict"

  pick:
    operands: [value: AnyInteger, args: Variadic(Variadic(AnyType))]
    attributes: [cases: DenseIntElementsAttr]
    successors: [default, targets: {type: Variadic(AnySuccessor), operands: args}]
    traits: ["Switch(value, cases)"]
    format: "$value `:` type($value) `,` $default `[` $targets `]` $args `:` type($args) attr-dict"

rules:
  canonicalize:
    - every.long.add(x, 0) => x
    - every.divmod(x, 1)[1] => 0
    - name: merge
      rule: every.long.add(every.long.add(x, a, _, f), b, m, g) => every.long.add(x, a + b, m, f & g)
      when: "!sadd_overflows(a, b)"
    - {rule: "every.hooked(every.hooked(x), w) => as(every.hooked(x, w), x)", unchecked: true}
    - {rule: "every.label(every.label(x, s), s) => every.label(x, s)", unchecked: true}
  lower:
    - every.long.add(x, y, _, flags) => arith.addi(x, y, flags & nsw)
