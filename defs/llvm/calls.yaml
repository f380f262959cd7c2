dialect: llvm

functions:
  count: {params: [items], is: "select(present(items), len(items), 0)"}

families:
  Bundled:
    summary: An op with operand bundles, each of which has a tag.
    let:
      - tags: count(op_bundle_tags)
      - bundles: len(group_sizes(op_bundle_operands))
    requires:
      - check: tags == bundles
        message: needs a tag for each operand bundle

  CallSite:
    summary: An op with attributes for each argument, and with operand bundles.
    family: Bundled
    attributes:
      - op_bundle_tags: {type: Optional(ArrayOf(StringAttr)), summary: The name of each operand bundle.}
      - arg_attrs: Optional(ArrayOf(DictionaryAttr))
      - res_attrs: Optional(ArrayOf(DictionaryAttr))

  FunctionCall:
    family: CallSite
    operands:
      - callee_operands: {type: Variadic(Compatible), summary: "The arguments, after the function's address if there is no callee."}
    attributes:
      - callee: Optional(FlatSymbolRefAttr)
      - var_callee_type: {type: Optional(TypeAttrOf(FunctionType)), summary: "The callee's type, if it is variadic."}
      - CConv: {type: CConv, default: ccc}
    results:
      - result: Optional(Compatible)
    hooks: [verify]

ops:
  call:
    summary: Calls a function by its name or through a pointer.
    family: [FunctionCall, MemoryAccess]
    operands:
      - op_bundle_operands: &bundles {type: Optional(Variadic(Variadic(Compatible))), sizes: op_bundle_sizes}
    attributes:
      - fastmathFlags: {type: FastmathFlags, default: none}
      - TailCallKind: {type: TailCallKind, default: none}
      - memory_effects: Optional(MemoryEffectsAttr)
      - convergent: UnitAttr
      - no_unwind: UnitAttr
      - will_return: UnitAttr
      - no_inline: UnitAttr
      - always_inline: UnitAttr
      - inline_hint: UnitAttr
    traits: [NoInline(no_inline), AlwaysInline(always_inline)]
    hooks: [syntax, verify_symbols]
    examples:
      - |
        llvm.func @printf(!llvm.ptr, ...) -> i32
        %n = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
      - 'llvm.call fastcc tail %f(%x) ["deopt"(%y : i64), "cold"()] : !llvm.ptr, (i8 {llvm.signext}) -> ()'
    invalid_examples:
      - {text: "llvm.call @missing() : () -> ()", error: not an llvm.func}
      - {text: "llvm.call %f() : i64, () -> ()", error: pointer}
      - {text: "llvm.call %f() : !llvm.ptr, () -> !llvm.void", error: no result}
      - {text: "llvm.func @f(...)\nllvm.call @f() : () -> ()", error: vararg}
      - {text: "llvm.func @f(i8)\nllvm.call @f(%x) : (i32) -> ()", error: "argument #0"}
      - {text: "llvm.func @f() -> i8\nllvm.call @f() : () -> ()", error: returns i8}
      - {text: "llvm.call %f() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()", error: not variadic}
      - {text: 'llvm.call %f() ["a"()] {op_bundle_tags = []} : !llvm.ptr, () -> ()', error: own syntax}
      - text: '"llvm.call"(%f) <{op_bundle_sizes = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()'
        error: a tag for each

  invoke:
    summary: Calls a function, and goes on at one block if it returns and at another if it unwinds.
    family: [FunctionCall, WeightedBranch]
    operands:
      - normalDestOperands: Optional(Variadic(Compatible))
      - unwindDestOperands: Optional(Variadic(Compatible))
      - op_bundle_operands: *bundles
    successors:
      - normalDest: {operands: normalDestOperands}
      - unwindDest: {operands: unwindDestOperands}
    traits: [Terminator]
    let:
      - destinations: "2"
    hooks: [syntax, verify]
    examples:
      - |
        llvm.func @personality(...) -> i32
        llvm.func @try(%f: !llvm.ptr, %x: i32) -> i32 attributes {personality = @personality} {
          %y = llvm.invoke %f(%x) to ^ok unwind ^caught(%x : i32) : !llvm.ptr, (i32) -> i32
        ^ok:
          llvm.return %y : i32
        ^caught(%fallback: i32):
          %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
          llvm.return %fallback : i32
        }
    invalid_examples:
      - text: |
          llvm.func @f() {
            llvm.invoke @f() to ^next unwind ^next : () -> ()
          ^next:
            llvm.return
          }
        error: llvm.landingpad

  landingpad:
    summary: Receives an exception, at the start of the block that an invoke unwinds to.
    operands:
      - clauses: {type: Variadic(Compatible), summary: An array filters exceptions; anything else names one to catch.}
    attributes:
      - cleanup: UnitAttr
    results:
      - res: Compatible
    hooks: [syntax, verify]
    examples:
      - |
        %all = llvm.mlir.zero : !llvm.ptr
        %e = llvm.landingpad cleanup (catch %all : !llvm.ptr) (filter %list : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
    invalid_examples:
      - {text: "%e = llvm.landingpad : i32", error: needs a clause}
      - {text: "%e = llvm.landingpad (catch %p : !llvm.ptr) : i32", error: address of a global}
      - {text: "llvm.func @f() {\n%e = llvm.landingpad cleanup : i32\nllvm.return\n}", error: personality}

  resume:
    summary: Goes on unwinding with an exception that a landing pad received.
    operands:
      - value: Compatible
    traits: [NoReturn]
    format: "$value attr-dict `:` type($value)"
    examples:
      - |
        llvm.func @rethrow(%e: !llvm.struct<(ptr, i32)>) {
          llvm.resume %e : !llvm.struct<(ptr, i32)>
        }
    invalid_examples:
      - text: |
          llvm.func @f(%a: i32, %b: i64) {
            llvm.resume %a : i32
          ^other:
            llvm.resume %b : i64
          }
        error: exceptions of one type

  call_intrinsic:
    summary: Calls an LLVM intrinsic by its name, for those that have no op.
    family: CallSite
    operands:
      - args: Variadic(Compatible)
      - op_bundle_operands: *bundles
    attributes:
      - intrin: StringAttr
      - fastmathFlags: {type: FastmathFlags, default: none}
    results:
      - results: Optional(Compatible)
    requires:
      - check: starts_with(intrin, "llvm.")
        message: needs the name of an intrinsic, which must start with 'llvm.'
    hooks: [syntax]
    examples:
      - '%y = llvm.call_intrinsic "llvm.canonicalize"(%x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32'
    invalid_examples:
      - {text: 'llvm.call_intrinsic "puts"() : () -> ()', error: "start with 'llvm.'"}

  inline_asm:
    summary: Runs a piece of assembly.
    description: It touches memory if it has side effects, an operand in memory, or memory among its clobbers.
    operands:
      - operands: Variadic(Compatible)
    attributes:
      - asm_string: StringAttr
      - constraints: StringAttr
      - has_side_effects: UnitAttr
      - is_align_stack: UnitAttr
      - tail_call_kind: {type: TailCallKind, default: none}
      - asm_dialect: Optional(AsmDialect)
      - operand_attrs: Optional(ArrayAttr)
    results:
      - res: Optional(Compatible)
    format: >-
      (`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
      (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? (`operand_attrs` `=` $operand_attrs^)?
      attr-dict $asm_string `,` $constraints operands `:` functional-type(operands, results)
    requires:
      - check: tail_call_kind != musttail
        message: cannot be a musttail call
    hooks: [effects]
    examples:
      - '%y = llvm.inline_asm asm_dialect = intel "bswap $0", "=r,0" %x : (i32) -> i32'
    invalid_examples:
      - {text: 'llvm.inline_asm tail_call_kind = <musttail> "nop", "" : () -> ()', error: musttail}

  va_arg:
    summary: Takes the next argument from a variadic function's list.
    operands:
      - arg: PointerType
    results:
      - res: Compatible
    format: "$arg attr-dict `:` functional-type($arg, $res)"
    examples:
      - "%x = llvm.va_arg %list : (!llvm.ptr) -> i32"
