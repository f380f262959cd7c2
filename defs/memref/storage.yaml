# Where buffers come from, and how long they live.
dialect: memref

families:
  Allocation:
    family: Aligned
    operands:
      - dynamicSizes: {type: Variadic(Index), summary: One for each dynamic size.}
      - symbolOperands: {type: Optional(Variadic(Index)), summary: One for each symbol of the layout.}
    results:
      - memref: RankedMemRef
    traits: [Allocates(memref)]
    format: "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)"
    requires:
      - {check: len(dynamicSizes) == holes(declared(memref)), message: needs one operand for each dynamic size}
      - {check: len(symbolOperands) == layout_symbols(memref), message: needs one operand for each symbol of its layout}

ops:
  alloc:
    summary: Takes a buffer from the heap. Its contents are undefined, and it lives until it is freed.
    family: Allocation
    memory: {allocate: memref, sizes: dynamicSizes}
    result_names: [alloc]
    examples:
      - "%m = memref.alloc(%rows) {alignment = 64 : i64} : memref<?x8xf32>"
      - "%m = memref.alloc()[%start] : memref<8xf32, strided<[1], offset: ?>>"
    invalid_examples:
      - {text: "%m = memref.alloc() {alignment = 24} : memref<8xf32>", error: PowerOfTwo}
      - {text: "%m = memref.alloc() : memref<?xf32>", error: each dynamic size}
      - {text: "%m = memref.alloc() : memref<4xf32, strided<[?]>>", error: each symbol}
      - {text: "%m = memref.alloc() : memref<4xf32, affine_map<(i)[s] -> (i + s)>>", error: each symbol}

  alloca:
    summary: Takes a buffer from the stack. Its contents are undefined, and it lives until the scope around it ends.
    description: A scope is a function, a memref.alloca_scope or the body of a loop.
    family: Allocation
    memory: {allocate: memref, sizes: dynamicSizes, stack: true}
    result_names: [alloca]
    hooks: [verify]
    examples:
      - |
        func.func @scratch(%n: index) {
          %m = memref.alloca(%n) : memref<?xi8>
          return
        }

  realloc:
    summary: Frees a buffer of one dimension, and gives one of another size that starts with the same elements.
    family: Aligned
    operands:
      - source: AnyMemRef & Rank(1)
      - dynamicResultSize: {type: Optional(Index), summary: "The new size, if the result's type leaves it open."}
    results:
      - result: AnyMemRef & Rank(1) & SameElementType(source)
    traits: [Frees(source), Allocates(result)]
    format: "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)"
    requires:
      - {check: has_identity_layout(source) && has_identity_layout(result), message: needs identity layouts}
      - source.memory_space == result.memory_space
      - check: present(dynamicResultSize) == (declared(result)[0] == dynamic)
        message: needs a size operand if the result's size is dynamic, and only then
    examples:
      - "%grown = memref.realloc %m(%n) : memref<4xf32> to memref<?xf32>"
    invalid_examples:
      - {text: "%r = memref.realloc %m(%n) : memref<4xf32> to memref<8xf32>", error: a size operand}
      - {text: "%r = memref.realloc %m : memref<4xf32, strided<[2]>> to memref<8xf32>", error: identity layouts}

  dealloc:
    summary: Gives a buffer back to the heap. It takes what memref.alloc or memref.realloc gave, and not a view of that.
    operands:
      - memref: AnyMemRef
    memory: {free: memref}
    format: "$memref attr-dict `:` type($memref)"
    examples:
      - "memref.dealloc %m : memref<?xf32>"

  alloca_scope:
    summary: Runs a region once, and then frees what memref.alloca took inside it.
    results:
      - results: Variadic(AnyType)
    regions:
      - bodyRegion: {type: SizedRegion(1), yields: [TypeOf(results)]}
    traits: [RecursiveEffects, NoRegionArguments, ImplicitTerminator(alloca_scope.return), StackScope]
    flow:
      - {to: bodyRegion}
    format: "custom<ScopeResults>(type($results)) $bodyRegion attr-dict"
    examples:
      - |
        memref.alloca_scope {
          %m = memref.alloca() : memref<16xf32>
        }
      - &scope |
        %same = memref.alloca_scope -> f32 {
          memref.alloca_scope.return %x : f32
        }
    invalid_examples:
      - {text: "%x = memref.alloca_scope -> f32 {}", error: yields ()}

  alloca_scope.return:
    summary: Ends a memref.alloca_scope, and gives its results.
    operands:
      - results: Variadic(AnyType)
    traits: [Pure, ReturnLike, HasParent(alloca_scope)]
    format: "attr-dict ($results^ `:` type($results))?"
    examples:
      - *scope

  global:
    summary: Names a buffer that lives as long as the program.
    attributes:
      - sym_name: SymbolNameAttr
      - sym_visibility: Optional(StringAttr)
      - type: TypeAttrOf(AnyMemRef & StaticShape)
      - initial_value:
          type: Optional(ElementsAttr | UnitAttr)
          summary: The elements as a tensor, or a unit to leave them undefined. Without it the buffer is defined elsewhere.
      - constant: {type: UnitAttr, summary: Writing to the buffer is undefined.}
    family: Aligned
    traits: [Symbol]
    format: >-
      ($sym_visibility^)? (`constant` $constant^)? $sym_name `:` $type
      (`=` custom<InitialValue>(ref($type), $initial_value)^)? attr-dict
    requires:
      - check: >-
          !present(initial_value) || initial_value == true ||
          is(initial_value, AnyTensor) && declared(initial_value) == declared(type) && element(initial_value) == element(type)
        message: needs its elements as a tensor of its own shape and element type
    examples:
      - 'memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]> {alignment = 16 : i64}'
      - "memref.global @scratch : memref<64xi8> = uninitialized"
      - "memref.global @elsewhere : memref<f32>"
    invalid_examples:
      - {text: "memref.global @g : memref<?xf32> = dense<1.0>", error: static shape}
      - {text: "memref.global @g : memref<f32> = [1.0]", error: uninitialized}
      - text: '"memref.global"() <{sym_name = "g", type = memref<2xi8>, initial_value = dense<1> : tensor<3xi8>}> : () -> ()'
        error: its own shape

  get_global:
    summary: Gives the buffer of a memref.global.
    attributes:
      - name: FlatSymbolRefAttr
    results:
      - result: AnyMemRef & StaticShape
    traits: [Pure, "RefersTo(name, global)"]
    format: "$name `:` type($result) attr-dict"
    requires:
      - {check: type(result) == symbol(name).type, message: needs the type of its global}
    examples:
      - |
        memref.global @table : memref<4xf32>
        %m = memref.get_global @table : memref<4xf32>
    invalid_examples:
      - {text: "%m = memref.get_global @missing : memref<4xf32>", error: no such symbol}
      - {text: "memref.global @g : memref<4xi8>\n%m = memref.get_global @g : memref<4xf32>", error: the type of its global}
