dialect: llvm

families:
  Expectation:
    family: Intrinsic
    operands:
      - val: SignlessInteger
      - expected: SignlessInteger
    traits: [SameOperandsAndResultType]

  DebugVariable:
    attributes:
      - varInfo: DILocalVariableAttr
      - locationExpr: {type: DIExpressionAttr, default: "#llvm.di_expression<>"}

  PointerAnnotation:
    operands:
      - ptr: PointerType
      - annotation: PointerType
      - fileName: PointerType
      - line: I32
      - attr: PointerType
    traits: ["SameType(annotation, fileName, attr)"]

ops:
  intr.assume:
    summary: Promises that a condition holds, and whatever its bundles say.
    family: Bundled
    operands:
      - cond: I1
      - op_bundle_operands: {type: Optional(Variadic(Variadic(Compatible))), sizes: op_bundle_sizes}
    attributes:
      - op_bundle_tags: Optional(ArrayOf(StringAttr))
    hooks: [syntax]
    examples: ['llvm.intr.assume %c ["align"(%p, %n : !llvm.ptr, i64)] : i1']
    invalid_examples:
      - '"llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32>, op_bundle_tags = ["cold"]}> : (i1) -> ()'

  intr.expect:
    summary: Passes a value on, with a hint of what it usually is.
    family: Expectation
    format: "$val `,` $expected attr-dict `:` type($val)"
    eval: val
    examples: ["%r = llvm.intr.expect %a, %usual : i32"]

  intr.expect.with.probability:
    summary: An expect that says how often the hint is right.
    family: Expectation
    attributes:
      - prob: F64Attr
    format: "$val `,` $expected `,` $prob attr-dict `:` type($val)"
    eval: val
    examples: ["%r = llvm.intr.expect.with.probability %a, %usual, 0.75 : i32"]

  intr.is.constant:
    summary: Whether the optimizer has found a value to be constant.
    family: Intrinsic
    operands:
      - val: Compatible
    results:
      - res: I1
    examples: ['%r = "llvm.intr.is.constant"(%a) : (i32) -> i1']

  intr.ssa.copy:
    summary: A second name for a value.
    go_name: SSACopy
    family: Intrinsic
    operands:
      - operand: AnyType
    traits: [SameOperandsAndResultType]
    format: "$operand attr-dict `:` type($operand)"
    examples: ["%r = llvm.intr.ssa.copy %a : f32"]

  intr.trap:
    summary: Stops the program.
    format: "attr-dict"
    examples: ["llvm.intr.trap"]

  intr.debugtrap:
    summary: Hands control to a debugger.
    go_name: DebugTrap
    format: "attr-dict"
    examples: ["llvm.intr.debugtrap"]

  intr.ubsantrap:
    summary: Stops the program with the code of a failed sanitizer check.
    go_name: UBSanTrap
    attributes:
      - failureKind: I8Attr
    format: "prop-dict attr-dict"
    examples: ["llvm.intr.ubsantrap <{failureKind = 3 : i8}>"]

  intr.eh.typeid.for:
    summary: The selector that a landing pad gives for a type of exception.
    operands:
      - type_info: PointerType
    results:
      - res: Compatible
    format: "$type_info attr-dict `:` functional-type(operands, results)"
    examples: ["%id = llvm.intr.eh.typeid.for %info : (!llvm.ptr) -> i32"]

  intr.annotation:
    summary: Passes an integer on, with a note for other tools.
    operands:
      - integer: SignlessInteger
      - annotation: PointerType
      - fileName: PointerType & TypeOf(annotation)
      - line: I32
    results:
      - res: TypeOf(integer)
    examples: ['%r = "llvm.intr.annotation"(%a, %note, %file, %line) : (i16, !llvm.ptr, !llvm.ptr, i32) -> i16']

  intr.ptr.annotation:
    summary: Passes a pointer on, with a note for other tools.
    family: PointerAnnotation
    results:
      - res: TypeOf(ptr)
    examples:
      - |
        %q = "llvm.intr.ptr.annotation"(%p, %note, %file, %line, %args)
          : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr

  intr.var.annotation:
    summary: Puts a note for other tools on a local variable.
    family: PointerAnnotation
    examples:
      - |
        "llvm.intr.var.annotation"(%p, %note, %file, %line, %args)
          : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()

  intr.dbg.declare:
    summary: Tells a debugger where a variable is stored.
    family: DebugVariable
    operands:
      - addr: PointerType
    format: "qualified($varInfo) (qualified($locationExpr)^)? `=` $addr `:` qualified(type($addr)) attr-dict"
    examples:
      - |
        #x = #llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "/">, name = "x">
        llvm.intr.dbg.declare #x = %p : !llvm.ptr

  intr.dbg.value:
    summary: Tells a debugger what value a variable now has.
    family: DebugVariable
    operands:
      - value: Compatible
    format: "qualified($varInfo) (qualified($locationExpr)^)? `=` $value `:` qualified(type($value)) attr-dict"
    examples:
      - |
        #x = #llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "/">, name = "x">
        llvm.intr.dbg.value #x #llvm.di_expression<[DW_OP_deref]> = %p : !llvm.ptr

  intr.dbg.label:
    summary: Tells a debugger where a source label is.
    attributes:
      - label: DILabelAttr
    format: "$label attr-dict"
    examples: ['llvm.intr.dbg.label #llvm.di_label<scope = #llvm.di_file<"a.c" in "/">, name = "done">']
