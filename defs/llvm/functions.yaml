dialect: llvm

ops:
  func:
    summary: A function, or without a body the declaration of one.
    attributes:
      - function_type: TypeAttrOf(FunctionType)
      - linkage: {type: Linkage, default: external}
      - dso_local: UnitAttr
      - CConv: {type: CConv, default: ccc}
      - comdat: Optional(SymbolRefAttr)
      - convergent: UnitAttr
      - personality: {type: Optional(FlatSymbolRefAttr), summary: The function that steers unwinding.}
      - garbageCollector: Optional(StringAttr)
      - passthrough: {type: Optional(ArrayAttr), summary: LLVM attributes that have no field of their own.}
      - function_entry_count: Optional(I64Attr)
      - memory_effects: Optional(MemoryEffectsAttr)
      - visibility_: {type: Visibility, default: ""}
      - arm_streaming: UnitAttr
      - arm_locally_streaming: UnitAttr
      - arm_streaming_compatible: UnitAttr
      - arm_new_za: UnitAttr
      - arm_in_za: UnitAttr
      - arm_out_za: UnitAttr
      - arm_inout_za: UnitAttr
      - arm_preserves_za: UnitAttr
      - section: Optional(StringAttr)
      - unnamed_addr: {type: UnnamedAddr, default: ""}
      - alignment: Optional(I64Attr)
      - vscale_range: Optional(VScaleRangeAttr)
      - frame_pointer: Optional(FramePointerKindAttr)
      - target_cpu: Optional(StringAttr)
      - tune_cpu: Optional(StringAttr)
      - reciprocal_estimates: Optional(StringAttr)
      - prefer_vector_width: Optional(StringAttr)
      - target_features: Optional(TargetFeaturesAttr)
      - no_infs_fp_math: Optional(BoolAttr)
      - no_nans_fp_math: Optional(BoolAttr)
      - no_signed_zeros_fp_math: Optional(BoolAttr)
      - denormal_fp_math: Optional(StringAttr)
      - denormal_fp_math_f32: Optional(StringAttr)
      - fp_contract: Optional(StringAttr)
      - instrument_function_entry: Optional(StringAttr)
      - instrument_function_exit: Optional(StringAttr)
      - no_inline: UnitAttr
      - always_inline: UnitAttr
      - inline_hint: UnitAttr
      - no_unwind: UnitAttr
      - will_return: UnitAttr
      - optimize_none: UnitAttr
      - vec_type_hint: Optional(VecTypeHintAttr)
      - work_group_size_hint: Optional(DenseI32ArrayAttr)
      - reqd_work_group_size: Optional(DenseI32ArrayAttr)
      - intel_reqd_sub_group_size: Optional(I32Attr)
      - uwtable_kind: Optional(UWTableKindAttr)
    traits: [Function, "RefersTo(comdat, comdat_selector)", NoInline(no_inline), AlwaysInline(always_inline)]
    let:
      - defined: blocks(body) > 0
    requires:
      - check: linkage != common
        message: cannot have common linkage, which is for variables
      - check: defined || linkage == external || linkage == extern_weak
        message: needs a body unless its linkage is external or extern_weak
      - check: "!(defined && no_inline && always_inline)"
        message: can be only one of no_inline and always_inline
      - check: "!(defined && optimize_none) || no_inline"
        message: must be no_inline if it is optimize_none
    hooks: [syntax, verify, verify_regions]
    examples:
      - "llvm.func @printf(!llvm.ptr {llvm.noundef}, ...) -> i32"
      - |
        llvm.func internal local_unnamed_addr fastcc @same(%x: i8 {llvm.signext}) -> (i8 {llvm.signext}) attributes {no_unwind} {
          llvm.return %x : i8
        }
      - "llvm.func hidden @wide() vscale_range(1, 16)"
    invalid_examples:
      - {text: "llvm.func internal @f()", error: needs a body}
      - {text: "llvm.func common @f() { llvm.return }", error: common}
      - {text: "llvm.func @f() -> (i32, i32)", error: at most one result}
      - {text: "llvm.func @f(tensor<2xf32>)", error: not an LLVM type}
      - {text: '"llvm.func"() <{sym_name = "f", function_type = !llvm.func<index ()>}> ({}) : () -> ()', error: not an LLVM type}
      - {text: "llvm.func @f(i32 {llvm.noalias})", error: only on a pointer}
      - {text: "llvm.func @f(!llvm.ptr {llvm.byval})", error: needs a type}
      - {text: "llvm.func @f() -> (!llvm.ptr {llvm.nocapture})", error: only for arguments}
      - {text: "llvm.func @f() attributes {optimize_none} { llvm.return }", error: no_inline}
      - {text: "llvm.func @f() attributes {linkage = #llvm.linkage<weak>}", error: own syntax}
      - {text: "llvm.func @f() comdat(@missing)", error: llvm.comdat_selector}
      - {text: "llvm.func @f() attributes {no_inline, always_inline} { llvm.return }", error: only one of}

  return:
    summary: Ends a function or an initializer, and gives its value if it has one.
    operands:
      - arg: Optional(Compatible)
    traits: [Pure, ReturnLike]
    format: "attr-dict ($arg^ `:` type($arg))?"
    hooks: [verify]
    examples:
      - "llvm.func @nothing() { llvm.return }"
    invalid_examples:
      - {text: "llvm.func @f() -> i32 { llvm.return }", error: its function returns i32}
      - {text: "llvm.func @f(%x: i8) { llvm.return %x : i8 }", error: its function returns nothing}
