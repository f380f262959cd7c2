#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, dwarfAddressSpace = 0>
#di_file = #llvm.di_file<"a.c" in "/src">
#distinct = distinct[0]<7 : i64>
#distinct1 = distinct[1]<7 : i64>
#loc2 = loc("n")
#loc3 = loc(unknown)
#loc4 = loc("<stdin>":7:72)
#loc13 = loc("<stdin>":13:20)
#loc14 = loc("<stdin>":13:57)
#loc22 = loc("<stdin>":24:9)
#loc25 = loc("<stdin>":27:16)
#loc26 = loc("<stdin>":27:31)
#loc36 = loc("held")
#set = affine_set<(d0) : (d0 - 2 >= 0)>
#di_compile_unit = #llvm.di_compile_unit<id = distinct[2]<>, sourceLanguage = DW_LANG_C, file = #di_file, producer = "cc", isOptimized = true, emissionKind = Full>
#di_subroutine_type = #llvm.di_subroutine_type<types = #di_basic_type, #di_derived_type>
#di_subprogram = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "f", file = #di_file, line = 3, subprogramFlags = Definition, type = #di_subroutine_type>
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "j", arg = 2, type = #di_basic_type>
"builtin.module"() <{sym_name = "sample"}> ({
  "func.func"() <{function_type = (index, memref<?xf32>, i1) -> f32, sym_name = "count"}> ({
  ^bb0(%arg2: index loc("n"), %arg3: memref<?xf32> loc(unknown), %arg4: i1 loc("<stdin>":7:72)):
    %4 = "arith.constant"() <{value = 0 : index}> : () -> index loc(#loc5)
    %5 = "arith.constant"() <{value = 1 : index}> : () -> index loc(#loc6)
    %6 = "arith.constant"() <{value = -1.500000e+00 : f32}> : () -> f32 loc(#loc39)
    %7 = "memref.alloc"(%arg2) <{alignment = 16 : i64, operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?xf32> loc(#loc38)
    %8 = "affine.linearize_index"(%arg2, %5, %arg2) <{disjoint, operandSegmentSizes = array<i32: 2, 1>, static_basis = array<i64: 4, -9223372036854775808>}> : (index, index, index) -> index loc(#loc11)
    %9 = "scf.for"(%4, %arg2, %5, %6) ({
    ^bb0(%arg5: index loc("<stdin>":13:20), %arg6: f32 loc("<stdin>":13:57)):
      %12 = "memref.load"(%arg3, %5) : (memref<?xf32>, index) -> f32 loc(#loc15)
      %13 = "arith.addf"(%arg6, %12) <{fastmath = #arith.fastmath<nnan>}> : (f32, f32) -> f32 loc(#loc16)
      "scf.yield"(%13) : (f32) -> () loc(#loc17)
    }) : (index, index, index, f32) -> f32 loc(#loc12)
    "cf.cond_br"(%arg4, %9)[^bb2, ^bb3] <{operandSegmentSizes = array<i32: 1, 0, 1>}> : (i1, f32) -> () loc(#loc18)
  ^bb1:  // pred: ^bb2
    "cf.br"(%10)[^bb3] : (f32) -> () loc(#loc19)
  ^bb2:  // pred: ^bb0
    %10 = "arith.negf"(%6) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32 loc(#loc20)
    "cf.br"()[^bb1] : () -> () loc(#loc21)
  ^bb3(%11: f32 loc("<stdin>":24:9)):  // 2 preds: ^bb0, ^bb1
    "func.return"(%11) : (f32) -> () loc(#loc23)
  }) : () -> () loc(#loc1)
  "llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<void (ptr, i32)>, linkage = #llvm.linkage<external>, sym_name = "f", unnamed_addr = 0 : i64, visibility_ = 0 : i64}> ({
  ^bb0(%arg0: !llvm.ptr loc("<stdin>":27:16), %arg1: i32 loc("<stdin>":27:31)):
    %2 = "llvm.add"(%arg1, %arg1) <{overflowFlags = 1 : i32}> : (i32, i32) -> i32 loc(#loc27)
    %3 = "llvm.getelementptr"(%arg0, %2) <{elem_type = i8, noWrapFlags = 3 : i32, rawConstantIndices = array<i32: -2147483648>}> : (!llvm.ptr, i32) -> !llvm.ptr loc(#loc28)
    "llvm.intr.dbg.value"(%2) <{locationExpr = #llvm.di_expression<[DW_OP_plus_uconst(4), DW_OP_deref]>, varInfo = #di_local_variable}> : (i32) -> () loc(#loc29)
    "llvm.return"() : () -> () loc(#loc30)
  }) {x.list = !llvm.struct<"list", (i32, struct<"list">)>} : () -> () loc(#loc40)
  "x.graph"() <{mode = "any"}> ({
    %0:2 = "x.pair"(%0#1, %1) : (i1, !x.thing<3>) -> (i0, i1) loc(#loc32)
    %1 = "x.one"(%0#1) : (i1) -> !x.thing<3> loc(#loc33)
  }, {
  }) : () -> () loc(#loc31)
  "x.types"() {a = [si7, ui64, index, none, bf16, f16, f64, f80, f128, tf32, f8E5M2, complex<f32>, tuple<i1, tuple<>>, (i1) -> (f32, f32)], b = [tensor<?x0xi8>, tensor<2xi8, "code">, tensor<*xf32>, vector<2x[4]xi8>, vector<f32>], c = [memref<2xi8, 3>, memref<2xi8, strided<[2], offset: ?>>, memref<*xi8>, memref<*xi8, "far">]} : () -> () loc(#loc34)
  "x.attrs"() {a = [unit, "a\00b", "typed" : i8, @f, @sample::@f, {k = -1 : i8}, -300 : i16, -1, -1 : i130, 0 : i130, 1.000000e+00 : f80, 2.000000e+00 : f8E5M2, #x.y<1> : i8], b = [array<i1: true, false>, array<f64: 5.000000e-01>, array<i32>, #set, #loc36, #distinct, #distinct, #distinct1], c = [dense<[true, false, true]> : tensor<3xi1>, dense<true> : vector<20xi1>, dense<[-1, 2]> : tensor<2xi5>, dense<(1.000000e+00,2.000000e+00)> : tensor<3xcomplex<f32>>, dense<> : tensor<0xi8>, dense<["a", "b"]> : tensor<2x!x.s>, dense<"a"> : tensor<9x!x.s>, sparse<[[0, 1]], 5> : tensor<2x2xi8>], d = [dense_resource<weights> : tensor<2xi16>, dense_resource<elided> : tensor<2xi8>]} : () -> () loc(#loc35)
}) {x.unit = #di_compile_unit} : () -> () loc(#loc)
#loc = loc("<stdin>":6:1)
#loc1 = loc("<stdin>":7:3)
#loc5 = loc("a.c":1:2 to 3:4)
#loc6 = loc("a.c":1:2 to :9)
#loc7 = loc("inner")
#loc8 = loc("a.c":5:6)
#loc9 = loc("a.c":1:1)
#loc10 = loc("b.c":2:2)
#loc11 = loc("<stdin>":12:14)
#loc12 = loc("<stdin>":13:12)
#loc15 = loc("<stdin>":14:12)
#loc16 = loc("<stdin>":15:12)
#loc17 = loc("<stdin>":16:7)
#loc18 = loc("<stdin>":18:5)
#loc19 = loc("<stdin>":20:5)
#loc20 = loc("<stdin>":22:13)
#loc21 = loc("<stdin>":23:5)
#loc23 = loc("<stdin>":25:5)
#loc24 = loc("a.c":3:1)
#loc27 = loc("<stdin>":28:10)
#loc28 = loc("<stdin>":29:10)
#loc29 = loc("<stdin>":30:5)
#loc30 = loc("<stdin>":31:5)
#loc31 = loc("<stdin>":33:3)
#loc32 = loc("<stdin>":34:12)
#loc33 = loc("<stdin>":35:10)
#loc34 = loc("<stdin>":37:3)
#loc35 = loc("<stdin>":40:3)
#loc37 = loc("outer"(#loc8))
#loc38 = loc(fused[#loc9, #loc10])
#loc39 = loc(callsite(#loc7 at #loc37))
#loc40 = loc(fused<#di_subprogram>[#loc24])

{-#
  dialect_resources: {
    builtin: {
      weights: "0x0800000001000200"
    }
  },
  external_resources: {
    tool: {
      blob: "0x04000000AABB",
      flag: true,
      note: "text"
    }
  }
#-}
