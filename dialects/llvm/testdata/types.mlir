// Every type of the dialect, nested with and without its prefix.

"test.simple"() : () -> (!llvm.void, !llvm.token, !llvm.label, !llvm.metadata, !llvm.ppc_fp128, !llvm.x86_amx)
"test.pointers"() : () -> (!llvm.ptr, !llvm.ptr<0>, !llvm.ptr<3>, vector<[4]x!llvm.ptr<1>>)
"test.arrays"() : () -> (!llvm.array<0 x i8>, !llvm.array<2 x !llvm.array<3 x ptr>>, !llvm.array<2 x ppc_fp128>)
"test.functions"() : () -> (!llvm.func<void ()>, !llvm.func<i32 (...)>, !llvm.func<ptr (metadata, struct<()>, ...)>)
"test.targets"() : () -> (!llvm.target<"a">, !llvm.target<"b", ptr, i8>, !llvm.target<"c", 1>, !llvm.target<"d", void, 0, 4294967295>)
"test.literal"() : () -> (!llvm.struct<()>, !llvm.struct<packed (i8, vector<4xf32>, struct<(f80)>)>)
"test.identified"() : () -> (!llvm.struct<"", (i1)>, !llvm.struct<"a\22b", packed ()>, !llvm.struct<"hidden", opaque>)
"test.recursive"() : () -> (!llvm.struct<"x", (struct<"y", (struct<"x">, struct<"y">)>)>, !llvm.struct<"y", (struct<"x", (struct<"y">)>, struct<"y">)>)
"test.foreign"() : () -> (!llvm.struct<(ptr, array<2 x struct<(index)>>)>, !llvm.struct<"z", (struct<"z">, si8)>)

// LLVM types nested in other LLVM types are printed without the dialect prefix and must parse that way.
llvm.func @nest(!llvm.struct<(i8, struct<packed (ptr<3>, array<2 x struct<()>>)>)>) -> !llvm.array<0 x !llvm.ptr>
