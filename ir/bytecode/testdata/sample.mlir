#file = #llvm.di_file<"a.c" in "/src">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, producer = "cc", isOptimized = true, emissionKind = Full>
#main = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, line = 3,
  subprogramFlags = Definition, type = #llvm.di_subroutine_type<types = #int, #llvm.di_derived_type<tag = DW_TAG_pointer_type, dwarfAddressSpace = 0>>>
module @sample attributes {x.unit = #unit} {
  func.func @count(%n: index loc("n"), %m: memref<?xf32> loc(unknown), %c: i1) -> f32 {
    %zero = arith.constant 0 : index loc("a.c":1:2 to 3:4)
    %one = arith.constant 1 : index loc("a.c":1:2 to :9)
    %start = arith.constant -1.5 : f32 loc(callsite("inner" at "outer"("a.c":5:6)))
    %copy = memref.alloc(%n) {alignment = 16} : memref<?xf32> loc(fused["a.c":1:1, "b.c":2:2])
    %place = affine.linearize_index disjoint [%n, %one] by (4, %n) : index
    %sum = scf.for %i = %zero to %n step %one iter_args(%s = %start) -> f32 {
      %x = memref.load %m[%one] : memref<?xf32>
      %t = arith.addf %s, %x fastmath<nnan> : f32
      scf.yield %t : f32
    }
    cf.cond_br %c, ^define, ^done(%sum : f32)
  ^use:
    cf.br ^done(%late : f32)
  ^define:
    %late = arith.negf %start : f32
    cf.br ^use
  ^done(%r: f32):
    return %r : f32
  }
  llvm.func @f(%p: !llvm.ptr, %i: i32) attributes {x.list = !llvm.struct<"list", (i32, struct<"list">)>} {
    %j = llvm.add %i, %i overflow<nsw> : i32
    %q = llvm.getelementptr inbounds %p[%j] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    llvm.intr.dbg.value #llvm.di_local_variable<scope = #main, name = "j", arg = 2, type = #int> #llvm.di_expression<[DW_OP_plus_uconst(4), DW_OP_deref]> = %j : i32
    llvm.return
  } loc(fused<#main>["a.c":3:1])
  "x.graph"() <{mode = "any"}> ({
    %a:2 = "x.pair"(%a#1, %b) : (i1, !x.thing<3>) -> (i0, i1)
    %b = "x.one"(%a#1) : (i1) -> !x.thing<3>
  }, {}) : () -> ()
  "x.types"() {a = [si7, ui64, index, none, bf16, f16, f64, f80, f128, tf32, f8E5M2, complex<f32>, tuple<i1, tuple<>>, (i1) -> (f32, f32)],
    b = [tensor<?x0xi8>, tensor<2xi8, "code">, tensor<*xf32>, vector<2x[4]xi8>, vector<f32>],
    c = [memref<2xi8, 3>, memref<2xi8, strided<[2], offset: ?>>, memref<*xi8>, memref<*xi8, "far">]} : () -> ()
  "x.attrs"() {a = [unit, "a\00b", "typed" : i8, @f, @sample::@f, {k = -1 : i8}, -300 : i16, -1, -1 : i130, 0 : i130, 1.0 : f80, 2.0 : f8E5M2, #x.y<1> : i8],
    b = [array<i1: true, false>, array<f64: 0.5>, array<i32>, affine_set<(i) : (i >= 2)>, loc("held"), distinct[2]<7>, distinct[2]<7>, distinct[3]<7>],
    c = [dense<[true, false, true]> : tensor<3xi1>, dense<true> : vector<20xi1>, dense<[-1, 2]> : tensor<2xi5>, dense<(1.0, 2.0)> : tensor<3xcomplex<f32>>,
      dense<> : tensor<0xi8>, dense<["a", "b"]> : tensor<2x!x.s>, dense<"a"> : tensor<9x!x.s>, sparse<[[0, 1]], [5]> : tensor<2x2xi8>],
    d = [dense_resource<weights> : tensor<2xi16>, dense_resource<elided> : tensor<2xi8>]} : () -> ()
}
{-#
  dialect_resources: {builtin: {weights: "0x0800000001000200"}},
  external_resources: {tool: {blob: "0x04000000AABB", flag: true, note: "text"}}
#-}
