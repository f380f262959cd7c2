# The ops that choose and repeat, that call other code, and that hold values together or in order.
dialect: stablehlo

constraints:
  Buffer: MemRefOf(Element)
  # A tuple within a tuple has been checked by the op that made it.
  Tuple: TupleOf(Tensor | Buffer | TokenType | AnyTuple)
  Member: {is: Tensor | Buffer | TokenType | Tuple, summary: "a ranked tensor, a buffer, a token or a tuple of those"}
  Carried: {is: Tensor | Buffer | TokenType, summary: "a ranked tensor, a buffer or a token"}
  External:
    is: TensorOf(Element) | Buffer | TokenType | FutureType | TupleOf(TensorOf(Element) | Buffer | TokenType | AnyTuple)
    summary: a tensor, a buffer, a token, a future or a tuple
  Layout: {is: DenseIntElementsAttr & Typed(TensorOf(Index) & Rank(1)), summary: dense indices of rank 1}
  OpName: {predicate: attribute, summary: "a name with a prefix, such as \"net.gelu\""}

functions:
  member_at: {params: [t, path], is: "path.fold(member, type(t), k, member.types[k])"}
  holds: {params: [buffer, t], is: "is(buffer, Buffer) && is(t, AnyTensor) && compatible(Tensor(shape(buffer), element(buffer)), t)"}
  # A layout lists the dimensions of a tensor from the one that varies fastest.
  are_layouts:
    params: [layouts, ts]
    is: >-
      len(layouts) == len(ts) && range(len(ts)).all(k, !is(ts[k], AnyTuple) &&
        (is(ts[k], AnyShaped & !Ranked) || sorted(ints(layouts[k])) == axes(ts[k])))

families:
  # Its op names its regions `choices`.
  Choosing:
    results:
      - results: Variadic((Tensor | TokenType) & Fits(agreed))
    traits: [RecursiveEffects, Speculatable, NoRegionArguments, ImplicitTerminator(return)]
    let:
      - first: yields(choices[0])
      - agreed: range(len(first)).map(k, select(choices.all(r, yields(r)[k] == first[k]), kept_type(first[k]), unknown))
    requires:
      - len(choices) > 0
      - check: choices.all(r, all_compatible(yields(r), first))
        message: needs all branches to return the same types
      - check: len(results) == len(first) && range(len(results)).all(k, choices.any(r, compatible(results[k], yields(r)[k])))
        message: needs results of the types that its branches return
  MakingToken:
    results: [result: TokenType]
    traits: [Pure]

ops:
  if:
    summary: What the first region returns if pred holds, and else what the second does.
    family: Choosing
    operands: [pred: BoolTensor & Rank(0)]
    regions: [true_branch: SizedRegion(1), false_branch: SizedRegion(1)]
    let:
      - choices: list(true_branch, false_branch)
    compute: select(item(pred), apply(true_branch, list()), apply(false_branch, list()))
    examples:
      - |
        %r = "stablehlo.if"(%p) ({
          stablehlo.return %a : tensor<f32>
        }, {
          stablehlo.return %b : tensor<f32>
        }) : (tensor<i1>) -> tensor<f32>

  case:
    summary: What the region with an index returns, or the last one if there is no such.
    family: Choosing
    operands: [index: TensorOf(I32) & Rank(0)]
    regions: [branches: Variadic(SizedRegion(1))]
    let:
      - choices: branches
      - k: int(item(index))
    compute: apply(branches[select(0 <= k && k < len(branches), k, len(branches) - 1)], list())
    examples:
      - |
        %r = "stablehlo.case"(%i) ({
          stablehlo.return %a : tensor<f32>
        }, {
          stablehlo.return %b : tensor<f32>
        }) : (tensor<i32>) -> tensor<f32>

  while:
    summary: Replaces some values by what the body makes of them, for as long as the condition holds of them.
    operands: [operand: Variadic(Carried)]
    results:
      - results: Variadic(Carried & Fits(operand.map(t, kept_type(t))))
    regions: [cond: SizedRegion(1), body: SizedRegion(1)]
    traits: [RecursiveEffects, ImplicitTerminator(return)]
    hooks: [syntax, needs_generic, argument_names]
    requires:
      - check: all_compatible(arguments(cond), operand) && all_compatible(arguments(body), operand)
        message: needs both regions to take the types of its operands
      - check: all_compatible(yields(cond), list(scalar(I1)))
        message: needs its condition to return one tensor<i1>
      - check: all_compatible(yields(body), operand)
        message: needs its body to return the types of its operands
    examples:
      - |
        %r = stablehlo.while(%i = %start) : tensor<i32>
        cond {
          %more = stablehlo.compare LT, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
          stablehlo.return %more : tensor<i1>
        } do {
          %next = stablehlo.add %i, %step : tensor<i32>
          stablehlo.return %next : tensor<i32>
        }

  map:
    summary: What a region returns for the elements at each point of some tensors.
    operands: [inputs: Variadic(Tensor)]
    attributes: [dimensions: DenseI64ArrayAttr]
    results:
      - result: Tensor & Fits(common(inputs, kept_element(yields(computation)[0])))
    regions: [computation: SizedRegion(1)]
    traits: [RecursiveEffects, Speculatable, ImplicitTerminator(return)]
    requires:
      - len(inputs) > 0 && inputs.all(t, shape(t) == shape(inputs[0]))
      - dimensions == axes(inputs[0])
      - check: arguments(computation).all(t, is(t, Ranked)) && all_compatible(arguments(computation), inputs.map(t, scalar(element(t))))
        message: needs its region to take an element of each input, as a tensor of rank 0
      - check: len(yields(computation)) == 1 && is(yields(computation)[0], ScalarTensor)
        message: needs its region to return one tensor of rank 0
    compute: build(shape(inputs[0]), p, item(apply(computation, inputs.map(t, at(t, p)))[0]))
    examples:
      - |
        %r = "stablehlo.map"(%a, %b) <{dimensions = array<i64: 0>}> ({
        ^bb0(%x: tensor<f32>, %y: tensor<f32>):
          %z = stablehlo.multiply %x, %y : tensor<f32>
          stablehlo.return %z : tensor<f32>
        }) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>

  tuple:
    summary: Some values as one.
    operands: [val: Variadic(Member)]
    results:
      - result: Tuple & Fits(Tuple(val))
    traits: [Pure]
    format: "$val attr-dict `:` tuple-type(operands, results)"
    examples: ["%t = stablehlo.tuple %a, %b : tuple<tensor<2xf32>, tensor<i1>>"]

  get_tuple_element:
    summary: One member of a tuple.
    operands: [operand: Tuple]
    attributes: [index: I32Attr & Min(0)]
    results:
      - result: Member & Fits(kept_type(operand.types[index]))
    traits: [Pure]
    format: "$operand `[` $index `]` attr-dict `:` functional-type(operands, results)"
    requires:
      - index < len(operand.types)
    examples: ["%b = stablehlo.get_tuple_element %t[1] : (tuple<tensor<2xf32>, tensor<i1>>) -> tensor<i1>"]

  optimization_barrier:
    summary: Its operands, which are all computed before any result is used. No pass sees through it.
    operands: [operand: Variadic(Tensor | TokenType)]
    results:
      - result: Variadic(TypeOf(operand))
    traits: [Pure]
    format: "attr-dict ($operand^ `:` type($operand)):(`(` `)`)?"
    examples: ["%r:2 = stablehlo.optimization_barrier %a, %b : tensor<2xf32>, tensor<i1>"]

  create_token:
    summary: A token that waits for nothing.
    family: MakingToken
    format: "attr-dict `:` qualified(type($result))"
    examples: ["%t = stablehlo.create_token : !stablehlo.token"]

  after_all:
    summary: A token that waits for several others.
    family: MakingToken
    operands: [inputs: Variadic(TokenType)]
    format: "$inputs attr-dict `:` compact-type(operands, results)"
    examples: ["%t = stablehlo.after_all %a, %b : !stablehlo.token"]

  composite:
    summary: An op of some other name, which means what a function does. A compiler that knows the name may do better than call that.
    operands: [inputs: Variadic(Tensor | TokenType | Tuple)]
    attributes:
      - name: {type: StringAttr & OpName, go_name: CompositeName}
      - composite_attributes: {type: Optional(DictionaryAttr), default: "{}"}
      - decomposition: FlatSymbolRefAttr
      - version: {type: Optional(I32Attr), default: 0}
    results: [results: Variadic(Tensor | TokenType | Tuple)]
    regions: [composite_regions: Variadic(AnyRegion)]
    traits: ["RefersTo(decomposition, func.func)"]
    format: "$name $inputs (` ` `(` $composite_regions^ `)`)? attr-dict `:` functional-type(operands, results)"
    requires:
      - symbol(decomposition).function_type == Function(inputs, results)
    examples:
      - |
        func.func private @gelu(tensor<2xf32>) -> tensor<2xf32>
        %r = stablehlo.composite "net.gelu" %x {decomposition = @gelu} : (tensor<2xf32>) -> tensor<2xf32>

  custom_call:
    summary: Calls something that only the target knows, by name.
    operands: [inputs: Variadic(External)]
    attributes:
      - call_target_name: StringAttr
      - has_side_effect: {type: Optional(BoolAttr), default: false}
      - backend_config: Optional(StringAttr | DictionaryAttr)
      - api_version: {type: Optional(CustomCallApiVersion), default: API_VERSION_ORIGINAL}
      - called_computations: {type: Optional(ArrayOf(FlatSymbolRefAttr)), default: "[]"}
      - operand_layouts: Optional(ArrayOf(Layout))
      - result_layouts: Optional(ArrayOf(Layout))
      - output_operand_aliases: {type: Optional(ArrayOf(OutputOperandAliasAttr)), default: "[]"}
      - result_tilings: Optional(ArrayOf(ArrayOf(Layout)))
    results: [results: Variadic(External)]
    format: "symbol($call_target_name) `(` $inputs `)` attr-dict `:` functional-type(operands, results)"
    let:
      - whole: select(len(results) == 1, type(results[0]), Tuple(results))
      - outputs: select(is(whole, AnyTuple), whole.types, list(whole))
    requires:
      - present(operand_layouts) == present(result_layouts)
      - check: "!present(operand_layouts) || are_layouts(operand_layouts, inputs) && are_layouts(result_layouts, outputs)"
        message: needs a layout for each operand and result, which lists its dimensions in some order; a tuple within them can have none
      - "!present(result_tilings) || len(result_tilings) == len(outputs)"
      - output_operand_aliases.all(a, 0 <= a.operand_index && a.operand_index < len(inputs))
      - check: output_operand_aliases.all(a, member_at(inputs[a.operand_index], a.operand_tuple_indices) == member_at(whole, a.output_tuple_indices))
        message: needs each alias to join two values of one type
      - check: >-
          match(call_target_name,
            "CreateBuffer", len(inputs) == 0 && is(whole, Buffer),
            "Pin", len(inputs) == 1 && holds(whole, inputs[0]),
            "Unpin", len(inputs) == 1 && holds(inputs[0], whole),
            _, true)
        message: needs CreateBuffer to make a buffer from nothing, Pin one from a tensor like it, and Unpin the reverse
      - check: >-
          contains(list("CreateBuffer", "Pin"), call_target_name) || range(len(outputs)).all(k, !is(outputs[k], Buffer) ||
            output_operand_aliases.any(a, a.output_tuple_indices == select(is(whole, AnyTuple), list(k), list())))
        message: needs each buffer that it returns to alias an operand
      - check: "!present(backend_config) || is(backend_config, DictionaryAttr) == (api_version == API_VERSION_TYPED_FFI)"
        message: needs a dictionary as the backend_config of the typed API, and a string for the others
    examples:
      - '%r = stablehlo.custom_call @lapack_sgetrf(%a) {backend_config = "fast"} : (tensor<2x2xf32>) -> tensor<2x2xf32>'
      - "%b = stablehlo.custom_call @Pin(%a) : (tensor<2xf32>) -> memref<2xf32>"
    invalid_examples:
      - {text: "%b = stablehlo.custom_call @Pin(%a) : (tensor<2xf32>) -> memref<3xf32>", error: a tensor like it}
      - {text: "%c = stablehlo.custom_call @f(%b) : (memref<2xf32>) -> memref<2xf32>", error: to alias an operand}
      - {text: "stablehlo.custom_call @f() {backend_config = {n = 1}} : () -> ()", error: a string for the others}

  async_start:
    summary: Starts the one collective or slicing op in its region, and does not wait for it.
    operands: [inputs: Variadic(Tensor)]
    results:
      - result: FutureType & Is(FutureType(yields(body)))
    regions: [body: SizedRegion(1)]
    traits: [IsolatedFromAbove, ImplicitTerminator(return)]
    hooks: [verify]
    requires:
      - check: arguments(body) == inputs.map(t, type(t))
        message: needs its region to take the types of its operands
    examples:
      - |
        %f = "stablehlo.async_start"(%a) ({
        ^bb0(%x: tensor<4xf32>):
          %y = "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
          stablehlo.return %y : tensor<4xf32>
        }) : (tensor<4xf32>) -> !stablehlo.future<tensor<4xf32>>

  async_done:
    summary: Waits for what an async_start computes.
    operands: [operand: FutureType]
    results:
      - result: Tensor & Fits(kept_type(operand.types[0]))
    requires:
      - len(operand.types) == 1
    examples: ['%r = "stablehlo.async_done"(%f) : (!stablehlo.future<tensor<4xf32>>) -> tensor<4xf32>']
