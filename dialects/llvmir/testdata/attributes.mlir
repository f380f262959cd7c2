// What a module, a function, a parameter and an access can carry.
#root = #llvm.tbaa_root<id = "types">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0, constant = true>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "call">
#own = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#other = #llvm.alias_scope<id = "other", domain = #domain, description = "the rest">
#first = #llvm.access_group<id = distinct[2]<>>
#second = #llvm.access_group<id = distinct[3]<>>
#after = #llvm.loop_annotation<disableNonforced = true, mustProgress = true>
#loop = #llvm.loop_annotation<unroll = <disable = false, count = 4 : i32, followupAll = #after>>
#lanes = #llvm.loop_annotation<vectorize = <disable = false, scalableEnable = true, width = 8 : i32>, parallelAccesses = #first, #second>

module attributes {
  llvm.target_triple = "x86_64-unknown-linux-gnu", llvm.module_asm = ["nop"],
  dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little", "dlti.stack_alignment" = 128 : i64, i64 = dense<[32, 64]> : vector<2xi64>>
} {
  llvm.comdat @groups { llvm.comdat_selector @group largest }
  llvm.func @allocate(i64 {llvm.noundef, llvm.range = #llvm.constant_range<i64, 1, -1>}) -> (!llvm.ptr {llvm.noalias, llvm.align = 16})
    attributes {passthrough = ["cold", "own", ["key", "a \22value\22"], ["allocsize", "4294967295"], ["allockind", "9"], ["alignstack", "8"]],
      memory_effects = #llvm.memory_effects<other = read, argMem = none, inaccessibleMem = readwrite, errnoMem = write, targetMem0 = read, targetMem1 = none>}
  llvm.func @printf(!llvm.ptr, ...) -> i32

  llvm.func linkonce_odr x86_regcallcc @f(%p: !llvm.ptr {llvm.byval = i64, llvm.nocapture}, %c: i1 {llvm.zeroext}) comdat(@groups::@group)
      attributes {no_inline, no_unwind, target_cpu = "x86-64", no_nans_fp_math = true, section = "hot", alignment = 32,
        garbageCollector = "shadow-stack", function_entry_count = 7, uwtable_kind = #llvm.uwtableKind<sync>} {
    llvm.br ^loop
  ^loop:
    %x = llvm.load volatile %p {tbaa = [#tag], alias_scopes = [#own], noalias_scopes = [#other]} : !llvm.ptr -> i32
    llvm.store %x, %p {access_groups = [#first, #second]} : i32, !llvm.ptr
    llvm.cond_br %c, ^loop, ^next {loop_annotation = #loop}
  ^next:
    %n = llvm.call tail @printf(%p, %x) vararg(!llvm.func<i32 (ptr, ...)>) {no_unwind} : (!llvm.ptr {llvm.nonnull}, i32) -> i32
    llvm.cond_br %c, ^next, ^end {loop_annotation = #lanes}
  ^end:
    llvm.return
  }

  llvm.func @forward(%p: !llvm.ptr, ...) -> i32 {
    %n = llvm.call musttail @printf(%p) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
    llvm.return %n : i32
  }
}
