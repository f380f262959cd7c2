// Every attribute of the dialect, with every parameter set somewhere.

#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = None, splitDebugFilename = "a.dwo">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#empty = #llvm.di_expression<>
#deref = #llvm.di_expression<[DW_OP_push_object_address, DW_OP_plus_uconst(18446744073709551615), DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_LLVM_fragment(0, 5)]>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_member, name = "", baseType = #self, sizeInBits = 64, alignInBits = 8, offsetInBits = 32, dwarfAddressSpace = 0, extraData = #int>
#range = #llvm.di_subrange<count = 4, lowerBound = 0 : i32, upperBound = #deref, stride = #empty>
#ranges = #llvm.di_generic_subrange<count = #deref, lowerBound = #deref, upperBound = #deref, stride = #deref>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", file = #file, line = 1, scope = #file, baseType = #int, flags = "Bit0|TypePassByValue", sizeInBits = 128, alignInBits = 64, dataLocation = #deref, rank = #deref, allocated = #deref, associated = #deref, elements = #next, #range, #ranges>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #node>
#module = #llvm.di_module<file = #file, scope = #unit, name = "m", configMacros = "-DX", includePath = "/", apinotes = "n", line = 2, isDecl = true>
#space = #llvm.di_namespace<name = "n", scope = #module, exportSymbols = false>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #module, file = #file, line = 3, name = "i", elements = #space>
#function = #llvm.di_subprogram<recId = distinct[2]<>, id = distinct[3]<>, compileUnit = #unit, scope = #space, name = "f", linkageName = "_f", file = #file, line = 4, scopeLine = 5, subprogramFlags = "Optimized|Definition", type = #signature, retainedNodes = #import>
#noted = #llvm.di_subprogram<subprogramFlags = Pure, annotations = #llvm.di_annotation<name = "k", value = "v">>
#block = #llvm.di_lexical_block<scope = #function, file = #file, line = 6, column = 7>
#part = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 0>
#local = #llvm.di_local_variable<scope = #part, name = "x", file = #file, line = 8, arg = 1, alignInBits = 32, type = #int, flags = Public>
#global = #llvm.di_global_variable<scope = #unit, name = "g", linkageName = "_g", file = #file, line = 0, type = #int, isLocalToUnit = true, isDefined = true, alignInBits = 8>

"test.debug"() {all = [
  #noted,
  #llvm.di_label<scope = #block, name = "done", file = #file, line = 9>,
  #llvm.di_common_block<scope = #function, decl = #global, name = "c", file = #file, line = 10>,
  #llvm.di_global_variable_expression<var = #global, expr = <>>,
  #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", sizeInBits = 8, alignInBits = 8, stringLength = #local, stringLengthExp = #deref, stringLocationExp = <[DW_OP_deref]>, encoding = DW_ATE_ASCII>,
  #llvm.di_basic_type<name = "defaults", sizeInBits = 0, tag = DW_TAG_null>
]} : () -> () loc(fused<#function>["a.c":4:1])

#group = #llvm.access_group<id = distinct[4]<>>
#domain = #llvm.alias_scope_domain<id = distinct[5]<>, description = "f">
#root = #llvm.tbaa_root<id = "C">
#char = #llvm.tbaa_type_desc<id = "char", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<members = {<#char, 0>, #llvm.tbaa_member<#char, 1>}, id = "pair">

"test.aliasing"() {all = [
  #llvm.alias_scope<id = distinct[6]<>, domain = #domain, description = "p">,
  #llvm.alias_scope<id = "named", domain = <id = "d">>,
  #llvm.tbaa_root,
  #llvm.tbaa_tag<base_type = #pair, access_type = #char, offset = 1, constant = true>
]} : () -> ()

#after = #llvm.loop_annotation<disableNonforced = false>

"test.loop"() {all = #llvm.loop_annotation<
  vectorize = <disable = false, predicateEnable = true, scalableEnable = true, width = 4 : i32, followupVectorized = #after, followupEpilogue = #after, followupAll = #after>,
  interleave = <count = 2>,
  unroll = <disable = true, count = 8 : i32, runtimeDisable = true, full = false, followupUnrolled = #after, followupRemainder = #after, followupAll = #after>,
  unrollAndJam = <disable = true, count = 2 : i32, followupOuter = #after, followupInner = #after, followupRemainderOuter = #after, followupRemainderInner = #after, followupAll = #after>,
  licm = <disable = true, versioningDisable = true>,
  distribute = <disable = true, followupCoincident = #after, followupSequential = #after, followupFallback = #after, followupAll = #after>,
  pipeline = <disable = true, initiationinterval = 1 : i32>,
  peeled = <count = 3 : i32>,
  unswitch = <partialDisable = true>,
  mustProgress = true, isVectorized = true,
  startLoc = loc(fused<#block>["a.c":6:7]), endLoc = loc(fused<#block>["a.c":9:1]),
  parallelAccesses = #group, #group>} : () -> ()

"test.others"() {all = [
  #llvm.undef, #llvm.poison, #llvm.zero, #llvm.address_space<3>,
  #llvm.blockaddress<function = @f, tag = <id = 1>>,
  #llvm<dso_local_equivalent @f>,
  #llvm.constant_range<i8, 200, 12>, #llvm.constant_range<i1, 0, 1>, #llvm.constant_range<i128, -1, 18446744073709551616>,
  #llvm.dereferenceable<bytes = 8, mayBeNull = true>,
  #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>,
  #llvm.mmra_tag<"a":"b">,
  #llvm.target<triple = "x86_64", chip = "znver4", features = <["+avx", "-sse4a"]>>, #llvm.target_features<[]>,
  #llvm.vscale_range<minRange = 1 : i32, maxRange = 16 : i32>,
  #llvm.vec_type_hint<hint = vector<4xi32>, is_signed = true>,
  #llvm.mlir.workgroup_attribution<512 : i64, !llvm.struct<(i32, ptr)>>,
  #llvm.dependent_libraries<"m", "z">,
  #llvm.mlir.module_flag<max, "PIC Level", 2 : i32>,
  #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @f, to = @g, count = 2>, #llvm.cgprofile_entry<count = 0>]>,
  #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 1, max_count = 2, max_internal_count = 3, max_function_count = 4, num_counts = 5, num_functions = 6, is_partial_profile = 0, partial_profile_ratio = 0.5 : f64, detailed_summary = <cut_off = 1, min_count = 2, num_counts = 3>, <cut_off = 4, min_count = 5, num_counts = 6>>>,
  #llvm.linkage<weak_odr>, #llvm.cconv<cc_10>, #llvm.tailcallkind<musttail>, #llvm<comdat any>,
  #llvm.framePointerKind<"non-leaf">, #llvm.uwtableKind<async>,
  #llvm.fastmath<ninf, nnan>, #llvm.fastmath<fast>, #llvm.overflow<nuw, nsw>
]} : () -> ()
