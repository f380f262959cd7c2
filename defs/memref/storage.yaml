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

ops:
  alloc:
    summary: Takes a buffer from the heap. Its contents are undefined, and it lives until it is freed.
    family: Allocation
    result_names: [alloc]
    examples:
      - "%m = memref.alloc(%rows) {alignment = 64 : i64} : memref<?x8xf32>"
      - "%m = memref.alloc()[%start] : memref<8xf32, strided<[1], offset: ?>>"
    invalid_examples:
      - {text: "%m = memref.alloc() {alignment = 24} : memref<8xf32>", error: PowerOfTwo}

  alloca:
    summary: Takes a buffer from the stack. Its contents are undefined, and it lives until the scope around it ends.
    description: A scope is a function, a memref.alloca_scope or the body of a loop.
    family: Allocation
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
    examples:
      - "%grown = memref.realloc %m(%n) : memref<4xf32> to memref<?xf32>"

  dealloc:
    summary: Gives a buffer back to the heap. It takes what memref.alloc or memref.realloc gave, and not a view of that.
    operands:
      - memref: AnyMemRef
    traits: [Frees(memref)]
    format: "$memref attr-dict `:` type($memref)"
    examples:
      - "memref.dealloc %m : memref<?xf32>"

  alloca_scope:
    summary: Runs a region once, and then frees what memref.alloca took inside it.
    results:
      - results: Variadic(AnyType)
    regions:
      - bodyRegion: {type: SizedRegion(1), yields: [TypeOf(results)]}
    traits: [RecursiveEffects, NoRegionArguments, ImplicitTerminator(alloca_scope.return)]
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
    examples:
      - 'memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]> {alignment = 16 : i64}'
      - "memref.global @scratch : memref<64xi8> = uninitialized"
      - "memref.global @elsewhere : memref<f32>"
    invalid_examples:
      - {text: "memref.global @g : memref<?xf32> = dense<1.0>", error: static shape}
      - {text: "memref.global @g : memref<f32> = [1.0]", error: uninitialized}

  get_global:
    summary: Gives the buffer of a memref.global.
    attributes:
      - name: FlatSymbolRefAttr
    results:
      - result: AnyMemRef & StaticShape
    traits: [Pure]
    format: "$name `:` type($result) attr-dict"
    hooks: [verify_symbols]
    examples:
      - |
        memref.global @table : memref<4xf32>
        %m = memref.get_global @table : memref<4xf32>
    invalid_examples:
      - {text: "%m = memref.get_global @missing : memref<4xf32>", error: not a memref.global}
      - {text: "memref.global @g : memref<4xi8>\n%m = memref.get_global @g : memref<4xf32>", error: "@g is memref<4xi8>"}
