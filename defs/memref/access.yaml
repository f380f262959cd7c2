# The ops that read and write what a buffer holds.
dialect: memref

enums:
  AtomicRMWKind:
    summary: How an old value and a new one are combined. All but assign are named after the op of arith that does it.
    storage: i64
    cases: [addf, addi, andi, assign, maximumf, maxnumf, maxs, maxu, minimumf, minnumf, mins, minu, mulf, muli, ori, xori]
  Access:
    summary: What a prefetched element is wanted for.
    storage: i1
    cases: [read, write]
  Cache:
    summary: The cache that a prefetch fills.
    storage: i1
    cases: [instr, data]

constraints:
  AtomicMemRef: MemRefOf(SignlessInteger | AnyFloat) & Ranked

families:
  Transfer:
    family: Indexed
    attributes:
      - nontemporal: {type: Optional(BoolAttr), default: false, summary: "The element will not be wanted again soon, and need not be cached."}

ops:
  load:
    summary: Reads the element at some indices, which must be in bounds.
    family: [Transfer, Aligned]
    operands:
      - memref: RankedMemRef
      - indices: Variadic(Index)
    results:
      - result: ElementOf(memref)
    memory: {load: memref, at: indices}
    format: "$memref `[` $indices `]` attr-dict `:` type($memref)"
    examples:
      - "%x = memref.load %m[%i, %j] : memref<4x?xf32>"
      - "%x = memref.load %m[] {alignment = 8 : i64, nontemporal = true} : memref<i64>"
    invalid_examples:
      - {text: "%x = memref.load %m[%i] : memref<4x4xf32>", error: one index for each dimension}

  store:
    summary: Writes the element at some indices, which must be in bounds.
    family: [Transfer, Aligned]
    operands:
      - value: ElementOf(memref)
      - memref: RankedMemRef
      - indices: Variadic(Index)
    memory: {store: value, to: memref, at: indices}
    format: "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"
    examples:
      - "memref.store %x, %m[%i, %j] : memref<4x?xf32>"
    invalid_examples:
      - {text: "memref.store %x, %m[%i] : memref<f32>", error: one index for each dimension}

  copy:
    summary: Copies each element to a memref of the same shape, whose layout may differ.
    operands:
      - source: AnyMemRef
      - target: AnyMemRef
    traits: [SameOperandsElementType, SameOperandsShape, Reads(source), Writes(target)]
    format: "$source `,` $target attr-dict `:` type($source) `to` type($target)"
    examples:
      - "memref.copy %from, %to : memref<?xf32> to memref<8xf32, strided<[2]>>"

  prefetch:
    summary: Hints that an element will be wanted soon. It changes no value.
    family: Indexed
    operands:
      - memref: RankedMemRef
      - indices: Variadic(Index)
    attributes:
      - isWrite: {type: Access, go_name: Access}
      - localityHint: {type: I32Attr & Min(0) & Max(3), summary: "How long to keep it cached, from 0 for one use to 3 for as long as can be."}
      - isDataCache: {type: Cache, go_name: Cache}
    traits: [Writes(memref)]
    format: "$memref `[` $indices `]` `,` $isWrite `,` `locality` `<` $localityHint `>` `,` $isDataCache attr-dict `:` type($memref)"
    examples:
      - "memref.prefetch %m[%i], read, locality<3>, data : memref<64xf32>"

  atomic_rmw:
    summary: Combines an element with a value in one step that no other thread can split, and gives the old element.
    go_name: AtomicRMW
    family: Indexed
    operands:
      - value: ElementOf(memref)
      - memref: AtomicMemRef
      - indices: Variadic(Index)
    attributes:
      - kind: AtomicRMWKind
    results:
      - result: ElementOf(memref)
    traits: [Reads(memref), Writes(memref)]
    format: "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)"
    requires:
      - check: >-
          match(kind, list(assign, maxnumf, minnumf), true,
            list(addf, maximumf, minimumf, mulf), is(value, AnyFloat), _, is(value, AnyInteger))
        message: needs a kind that suits the type of its value
    examples:
      - "%old = memref.atomic_rmw addi %one, %counts[%i] : (i32, memref<16xi32>) -> i32"
    invalid_examples:
      - {text: "%old = memref.atomic_rmw addf %x, %m[] : (i32, memref<i32>) -> i32", error: a kind that suits}

  generic_atomic_rmw:
    summary: Replaces an element with what a region makes of it, in one step that no other thread can split.
    description: The region may run several times, so it must not touch memory.
    go_name: GenericAtomicRMW
    operands:
      - memref: AtomicMemRef
      - indices: Variadic(Index)
    results:
      - result: ElementOf(memref)
    regions:
      - atomic_body: {type: SizedRegion(1), arguments: [TypeOf(result)], terminator: atomic_yield, yields: [TypeOf(result)]}
    traits: [SingleBlock, Reads(memref), Writes(memref)]
    format: "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict"
    hooks: [verify_regions]
    examples:
      - &squaring |
        %x = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
        ^update(%old: f32):
          %new = arith.mulf %old, %old : f32
          memref.atomic_yield %new : f32
        }
    invalid_examples:
      - text: |
          %x = memref.generic_atomic_rmw %m[] : memref<f32> {
          ^update(%old: f32):
            %new = memref.load %m[] : memref<f32>
            memref.atomic_yield %new : f32
          }
        error: may touch memory

  atomic_yield:
    summary: Ends a memref.generic_atomic_rmw with the new element.
    operands:
      - result: AnyType
    traits: [Pure, ReturnLike, HasParent(generic_atomic_rmw)]
    format: "$result attr-dict `:` type($result)"
    examples:
      - *squaring

  dma_start:
    summary: Starts to copy elements between two memrefs, and does not wait. An element of a third, the tag, tracks the copy.
    description: >-
      The operands are the source and its indices, the target and its indices, the number of elements, and the tag and its indices.
      Two more may follow: a stride, and how many elements to copy at each one.
    operands:
      - operands: Variadic(AnyType)
    let:
      - target: 1 + rank(operands[0])
      - amount: target + 1 + rank(operands[target])
      - tag: amount + 1
      - striding: operands[tag + 1 + rank(operands[tag]):]
    requires:
      - {check: "names_element(operands, 0)", message: "needs a ranked memref as its source, and an index for each dimension"}
      - {check: "names_element(operands, target)", message: "needs a ranked memref as its target, and an index for each dimension"}
      - {check: "amount < len(operands) && is(operands[amount], Index)", message: needs an index as the number of elements}
      - {check: "names_element(operands, tag)", message: "needs a ranked memref as its tag, and an index for each dimension"}
      - check: len(striding) == 0 || len(striding) == 2 && striding.all(v, is(v, Index))
        message: needs nothing after its tag, or a stride and the number of elements at each as indices
    hooks: [syntax]
    examples:
      - "memref.dma_start %from[%i, %j], %to[%i], %count, %tag[] : memref<8x8xf32>, memref<64xf32, 1>, memref<i32>"
      - "memref.dma_start %from[%i], %to[%i], %count, %tag[%i], %stride, %run : memref<64xf32>, memref<64xf32, 1>, memref<2xi32>"
    invalid_examples:
      - {text: '"memref.dma_start"() : () -> ()', error: a ranked memref as its source}
      - {text: "memref.dma_start %m[], %m[%i], %n, %t[] : memref<4xf32>, memref<4xf32>, memref<i32>", error: an index for each dimension}
      - {text: "memref.dma_start %m[], %m[], %n, %m[], %n : memref<f32>, memref<f32>, memref<f32>", error: at each stride}

  dma_wait:
    summary: Waits until the copy that a tag tracks is done.
    operands:
      - tagMemRef: RankedMemRef
      - tagIndices: Variadic(Index)
      - numElements: Index
    format: "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)"
    requires:
      - {check: len(tagIndices) == rank(tagMemRef), message: needs one index for each dimension of its tag}
    examples:
      - "memref.dma_wait %tag[%i], %count : memref<2xi32>"
    invalid_examples:
      - {text: "memref.dma_wait %tag[], %count : memref<2xi32>", error: one index for each dimension}
