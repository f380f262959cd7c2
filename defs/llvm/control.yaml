dialect: llvm

families:
  WeightedBranch:
    summary: A branch that may say how likely each way is. Its let `destinations` counts them.
    attributes:
      - branch_weights: {type: Optional(DenseI32ArrayAttr), summary: How often each successor is taken.}
    let:
      - weights: count(branch_weights)
    requires:
      - check: weights == 0 || weights == destinations
        message: needs a weight for each successor
      - check: weights == 0 || branch_weights.any(w, w != 0)
        message: needs a weight that is not zero

ops:
  br:
    summary: Goes to a block.
    operands:
      - destOperands: Variadic(Compatible)
    attributes:
      - loop_annotation: Optional(LoopAnnotationAttr)
    successors:
      - dest: {operands: destOperands}
    traits: [Pure, Jump]
    format: "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict"
    examples:
      - |
        llvm.func @same(%x: i32) -> i32 {
          llvm.br ^end(%x : i32)
        ^end(%y: i32):
          llvm.return %y : i32
        }

  cond_br:
    summary: Goes to one of two blocks.
    family: WeightedBranch
    operands:
      - condition: I1
      - trueDestOperands: Optional(Variadic(Compatible))
      - falseDestOperands: Optional(Variadic(Compatible))
    attributes:
      - loop_annotation: Optional(LoopAnnotationAttr)
    successors:
      - trueDest: {operands: trueDestOperands}
      - falseDest: {operands: falseDestOperands}
    traits: [Pure, ConditionalBranch(condition)]
    format: >-
      $condition (`weights` `(` $branch_weights^ `)`)? `,`
      $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
      $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict
    let:
      - destinations: "2"
    examples:
      - |
        llvm.func @pick(%c: i1, %a: i32, %b: i32) -> i32 {
          llvm.cond_br %c weights([9, 1]), ^end(%a : i32), ^end(%b : i32)
        ^end(%x: i32):
          llvm.return %x : i32
        }
    invalid_examples:
      - {text: "llvm.func @f(%c: i1) {\nllvm.cond_br %c weights([1]), ^a, ^a\n^a: llvm.return\n}", error: a weight for each}
      - {text: "llvm.func @f(%c: i1) {\nllvm.cond_br %c weights([0, 0]), ^a, ^a\n^a: llvm.return\n}", error: not zero}

  switch:
    summary: Goes to the block of the case that equals a value, or else to the default.
    family: WeightedBranch
    operands:
      - value: SignlessInteger
      - defaultOperands: Optional(Variadic(AnyType))
      - caseOperands: {type: Variadic(Variadic(AnyType)), sizes: case_operand_segments}
    attributes:
      - case_values: Optional(DenseIntElementsAttr)
    successors:
      - defaultDestination: {operands: defaultOperands}
      - caseDestinations: {type: Variadic(AnySuccessor), operands: caseOperands}
    traits: [Pure, "Switch(value, case_values)"]
    format: >-
      $value `:` type($value) `,` $defaultDestination (`(` $defaultOperands^ `:` type($defaultOperands) `)`)?
      custom<SwitchCases>(ref(type($value)), $case_values, $caseDestinations, $caseOperands, type($caseOperands)) attr-dict
    let:
      - destinations: 1 + len(group_sizes(caseOperands))
    hooks: [verify]
    examples:
      - |
        llvm.func @classify(%x: i16) -> i16 {
          llvm.switch %x : i16, ^other [
            -32768: ^known(%x : i16),
            7: ^other
          ]
        ^other:
          llvm.switch %x : i16, ^known(%x : i16) []
        ^known(%y: i16):
          llvm.return %y : i16
        }
    invalid_examples:
      - text: "llvm.func @f(%x: i8) {\nllvm.switch %x : i8, ^a [1: ^a] {branch_weights = array<i32: 1>}\n^a: llvm.return\n}"
        error: a weight for each

  indirectbr:
    summary: Goes to the block at an address, which must be one of those listed.
    go_name: IndirectBr
    operands:
      - addr: PointerType
      - succOperands: {type: Variadic(Variadic(AnyType)), sizes: indbr_operand_segments}
    successors:
      - successors: {type: Variadic(AnySuccessor), operands: succOperands}
    traits: [NoInline, Pure, Terminator, SameVariadicOperandSize]
    format: "$addr `:` type($addr) `,` custom<Destinations>($successors, $succOperands, type($succOperands)) attr-dict"
    examples:
      - &computed_goto |
        llvm.func @jump(%x: i32) -> i32 {
          %to = llvm.blockaddress <function = @jump, tag = <id = 1>> : !llvm.ptr
          llvm.indirectbr %to : !llvm.ptr, [^target(%x : i32)]
        ^target(%y: i32):
          llvm.blocktag <id = 1>
          llvm.return %y : i32
        }

  blockaddress:
    summary: The address of the block that holds a tag.
    go_name: BlockAddress
    attributes:
      - block_addr: BlockAddressAttr
    results:
      - res: PointerType
    traits: [Pure]
    format: "$block_addr attr-dict `:` qualified(type($res))"
    hooks: [verify_symbols]
    examples: [*computed_goto]
    invalid_examples:
      - text: |
          llvm.func @f()
          %to = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
        error: no block with the tag

  blocktag:
    summary: Marks its block, so that the block's address can be taken.
    go_name: BlockTag
    attributes:
      - tag: BlockTagAttr
    traits: [NoInline]
    format: "$tag attr-dict"
    examples: [*computed_goto]
    invalid_examples:
      - {text: "llvm.func @f() {\nllvm.blocktag <id = 1>\nllvm.blocktag <id = 1>\nllvm.return\n}", error: already}

  unreachable:
    summary: Ends a block that is never run to its end.
    traits: [NoReturn]
    format: attr-dict
    examples:
      - "llvm.func @never() { llvm.unreachable }"
