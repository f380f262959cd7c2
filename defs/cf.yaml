dialect: cf
summary: Branches between the blocks of a region.

ops:
  assert:
    summary: Stops the program with a message unless a condition holds.
    operands:
      - arg: I1
    attributes:
      - msg: StringAttr
    traits: [Writes]
    format: "$arg `,` $msg attr-dict"
    hooks: [canonicalize]
    examples:
      - cf.assert %ok, "the index is out of range"

  br:
    summary: Goes on in another block.
    operands:
      - destOperands: Variadic(AnyType)
    successors:
      - dest: {type: AnySuccessor, operands: destOperands}
    traits: [Pure, Jump]
    format: "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict"
    hooks: [canonicalize]
    examples:
      - |
        func.func @same(%a: i32) -> i32 {
          cf.br ^done(%a : i32)
        ^done(%b: i32):
          return %b : i32
        }
    invalid_examples:
      - text: |
          func.func @short() {
            cf.br ^done
          ^done(%b: i32):
            return
          }
        error: passes 0 values

  cond_br:
    summary: Goes on in one of two blocks.
    operands:
      - condition: I1
      - trueDestOperands: Variadic(AnyType)
      - falseDestOperands: Variadic(AnyType)
    attributes:
      - branch_weights: {type: Optional(DenseI32ArrayAttr), summary: "How often each way is taken, in proportion."}
    successors:
      - trueDest: {type: AnySuccessor, operands: trueDestOperands}
      - falseDest: {type: AnySuccessor, operands: falseDestOperands}
    traits: [Pure, ConditionalBranch(condition)]
    format: >-
      $condition (`weights` `(` $branch_weights^ `)`)? `,`
      $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
      $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)?
      attr-dict
    hooks: [verify, canonicalize]
    examples:
      - |
        func.func @choose(%c: i1, %a: i32, %b: i32) -> i32 {
          cf.cond_br %c weights([90, 10]), ^done(%a : i32), ^done(%b : i32)
        ^done(%chosen: i32):
          return %chosen : i32
        }
    invalid_examples:
      - text: "func.func @f(%c: i1) { cf.cond_br %c weights([1]), ^a, ^a  ^a: return }"
        error: a weight for each
      - text: "func.func @f(%c: i1) { cf.cond_br %c weights([0, 0]), ^a, ^a  ^a: return }"
        error: not zero

  switch:
    summary: Goes on in the block of the case that equals an integer, or else in a default one.
    operands:
      - flag: AnyInteger
      - defaultOperands: Variadic(AnyType)
      - caseOperands: {type: Variadic(Variadic(AnyType)), sizes: case_operand_segments}
    attributes:
      - case_values: Optional(DenseIntElementsAttr)
    successors:
      - defaultDestination: {type: AnySuccessor, operands: defaultOperands}
      - caseDestinations: {type: Variadic(AnySuccessor), operands: caseOperands}
    traits: [Pure, "Switch(flag, case_values)"]
    format: >-
      $flag `:` type($flag) `,` `[` `\n`
      custom<Cases>(ref(type($flag)), $defaultDestination, $defaultOperands, type($defaultOperands),
      $case_values, $caseDestinations, $caseOperands, type($caseOperands))
      `]` attr-dict
    hooks: [verify, canonicalize]
    examples:
      - |
        func.func @route(%key: i32, %a: f32, %b: f32) -> f32 {
          cf.switch %key : i32, [
            default: ^done(%a : f32),
            4: ^done(%b : f32),
            -7: ^other
          ]
        ^other:
          cf.switch %key : i32, [default: ^done(%b : f32)]
        ^done(%chosen: f32):
          return %chosen : f32
        }
    invalid_examples:
      - text: "func.func @f(%k: i8) { cf.switch %k : i8, [0: ^a]  ^a: return }"
        error: expected 'default'
      - text: "func.func @f(%k: i8) { cf.switch %k : i8, [default: ^a, 256: ^a]  ^a: return }"
        error: out of range
      - text: "func.func @f(%k: f32) { cf.switch %k : f32, [default: ^a, 1: ^a]  ^a: return }"
        error: needs an integer
