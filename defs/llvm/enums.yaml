dialect: llvm

enums:
  FastmathFlags:
    summary: What a float operation may assume of its values, or change in its result.
    flags: true
    separator: ", "
    mnemonic: fastmath
    format: "`<` $value `>`"
    cases: [{none: 0}, nnan, ninf, nsz, arcp, contract, afn, reassoc, {fast: 127}]

  IntegerOverflowFlags:
    summary: The kinds of wrapping that make a result poison.
    flags: true
    separator: ", "
    storage: i32
    mnemonic: overflow
    format: "`<` $value `>`"
    cases: [{none: 0}, nsw, nuw]

  GEPNoWrapFlags:
    summary: What an address computation promises about its offsets.
    flags: true
    storage: i32
    cases: [{none: 0}, inbounds_flag, nusw, nuw, {inbounds: 3}]

  ICmpPredicate:
    summary: A comparison of integers or pointers.
    storage: i64
    cases: [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]

  FCmpPredicate:
    summary: A comparison of floats. On a NaN, those that start with o are false and those with u are true.
    storage: i64
    cases: [
      {_false: {go_name: False}}, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno,
      {_true: {go_name: True}}]

  AtomicOrdering:
    summary: How an atomic access is ordered against others.
    storage: i64
    cases: [not_atomic, unordered, monotonic, {acquire: 4}, release, acq_rel, seq_cst]

  AtomicBinOp:
    summary: How an atomic update combines the old value with its operand.
    storage: i64
    cases: [
      xchg, add, sub, {_and: {go_name: And}}, nand, {_or: {go_name: Or}}, {_xor: {go_name: Xor}}, max, min, umax,
      umin, fadd, fsub, fmax, fmin, uinc_wrap, udec_wrap, usub_cond, usub_sat, fmaximum, fminimum]

  Linkage:
    summary: How the linker treats a symbol.
    mnemonic: linkage
    format: "`<` $value `>`"
    cases: [
      external, available_externally, linkonce, linkonce_odr, weak, weak_odr, appending, internal, private,
      extern_weak, common]

  CConv:
    summary: A calling convention.
    mnemonic: cconv
    format: "`<` $value `>`"
    cases: [
      {ccc: {go_name: C}}, {fastcc: {value: 8, go_name: Fast}}, {coldcc: {go_name: Cold}}, cc_10, cc_11,
      {anyregcc: 13}, preserve_mostcc, preserve_allcc, swiftcc, cxx_fast_tlscc, tailcc, cfguard_checkcc,
      swifttailcc, {x86_stdcallcc: 64}, x86_fastcallcc, arm_apcscc, arm_aapcscc, arm_aapcs_vfpcc, msp430_intrcc,
      x86_thiscallcc, ptx_kernelcc, ptx_devicecc, {spir_funccc: 75}, spir_kernelcc, intel_ocl_bicc, x86_64_sysvcc,
      win64cc, x86_vectorcallcc, hhvmcc, hhvm_ccc, x86_intrcc, avr_intrcc, {avr_builtincc: 86}, amdgpu_vscc,
      amdgpu_gscc, {amdgpu_cscc: 90}, amdgpu_kernelcc, x86_regcallcc, amdgpu_hscc, msp430_builtincc, amdgpu_lscc,
      amdgpu_escc, aarch64_vectorcallcc, aarch64_sve_vectorcallcc, wasm_emscripten_invokecc, amdgpu_gfxcc,
      m68k_intrcc]

  TailCallKind:
    summary: Whether a call may, must or must not reuse the frame of its caller.
    mnemonic: tailcallkind
    format: "`<` $value `>`"
    cases: [none, {notail: 3}, {musttail: 2}, {tail: 1}]

  Visibility:
    summary: Whether other shared objects can see or replace a symbol.
    storage: i64
    cases: [{"": {go_name: Default}}, hidden, protected]

  UnnamedAddr:
    summary: Where the address of a symbol does not matter, only its content.
    storage: i64
    cases: [{"": {go_name: None}}, {local_unnamed_addr: {go_name: Local}}, {unnamed_addr: {go_name: Global}}]

  Comdat:
    summary: How the linker chooses among sections of one name.
    storage: i64
    mnemonic: comdat
    cases: [any, exactmatch, largest, nodeduplicate, samesize]

  AsmDialect:
    summary: The syntax of inline assembly.
    storage: i64
    cases: [att, intel]

  RoundingMode:
    summary: How an inexact float result is rounded.
    storage: i64
    cases: [towardzero, tonearest, upward, downward, tonearestaway, {dynamic: 7}, {invalid: -1}]

  FPExceptionBehavior:
    summary: How closely float exceptions must be kept.
    storage: i64
    cases: [ignore, maytrap, strict]

  FramePointerKind:
    summary: Which functions keep a frame pointer.
    mnemonic: framePointerKind
    format: "`<` $value `>`"
    cases: [none, non-leaf, all, reserved, non-leaf-no-reserve]

  UWTableKind:
    summary: Which unwind tables a function gets.
    mnemonic: uwtableKind
    format: "`<` $value `>`"
    cases: [none, sync, async]

  ModRefInfo:
    summary: What may be done to one class of memory.
    storage: i64
    cases: [none, read, write, readwrite]

  ModFlagBehavior:
    summary: How linking merges two module flags with one key.
    storage: i64
    cases: [{error: 1}, warning, require, override, append, append_unique, max, min]

  ProfileSummaryFormatKind:
    summary: How a profile was gathered.
    storage: i64
    cases: [SampleProfile, InstrProf, CSInstrProf]
