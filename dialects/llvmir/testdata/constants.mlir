// Constants of each form, and the initializers that must be worked out.
llvm.mlir.global @half(dense<[1.5, -0.0]> : tensor<2xf16>) : !llvm.array<2 x f16>
llvm.mlir.global @brain(3.0 : bf16) : bf16
llvm.mlir.global @floats(dense<[0.1, 1.0e+10, 0x7FA00001, 0xFF800000, 0x00000001, -0.0]> : tensor<6xf32>) : !llvm.array<6 x f32>
llvm.mlir.global @doubles(dense<[0.1, 1.0e+300, 0x7FF4000000000001, 0x0000000000000001]> : vector<4xf64>) : vector<4xf64>
llvm.mlir.global @extended(0xBFFF8CCCCCCCCCCCCCCD : f80) : f80
llvm.mlir.global @quadruple(0x3FFF199999999999999999999999999A : f128) : f128
llvm.mlir.global @tiny(1.5 : f8E4M3FN) : i8
llvm.mlir.global @wide(-170141183460469231731687303715884105728 : i128) : i128
llvm.mlir.global @widened(-1 : i8) : i64
llvm.mlir.global @unsigned(255 : ui8) : i64
llvm.mlir.global @truth(true) : i32
llvm.mlir.global @truths(dense<[true, false, true]> : vector<3xi1>) : vector<3xi1>
llvm.mlir.global constant @text("a \22quote\22, a \\ and\0A\00\FF")
llvm.mlir.global constant @empty("")
llvm.mlir.global @bytes(dense<[[1, 2], [0, 0], [34, 92]]> : tensor<3x2xi8>) : !llvm.array<3 x array<2 x i8>>
llvm.mlir.global @repeated(dense<7> : tensor<2x3xi8>) : !llvm.array<2 x array<3 x i8>>
llvm.mlir.global @zeros(dense<0.0> : tensor<1000x1000xf32>) : !llvm.array<1000 x array<1000 x f32>>
llvm.mlir.global @rows(dense<[[1, 2], [3, 3]]> : vector<2x2xi16>) : !llvm.array<2 x vector<2xi16>>
llvm.mlir.global @indices(dense<[1, -2]> : tensor<2xindex>) : !llvm.array<2 x i32>
llvm.mlir.global @complex(dense<[(1.0, 2.0), (0.0, 4.0)]> : tensor<2xcomplex<f32>>) : !llvm.array<2 x struct<(f32, f32)>>
llvm.mlir.global @complex_splat(dense<(1, 0)> : tensor<3xcomplex<i32>>) : !llvm.array<3 x struct<(i32, i32)>>
llvm.mlir.global @sparse(sparse<[[0, 1], [1, 2]], [5, 6]> : tensor<2x3xi32>) : !llvm.array<2 x array<3 x i32>>
llvm.mlir.global @resource(dense_resource<blob> : tensor<2xi32>) : !llvm.array<2 x i32>
llvm.mlir.global @pair([1 : i32, 2.0 : f64]) : !llvm.struct<packed (i32, f64)>
llvm.mlir.global @declared() : i32
llvm.mlir.global extern_weak @perhaps(1 : i32) : i32
llvm.mlir.global weak hidden thread_local unnamed_addr @unset() {alignment = 16, addr_space = 3 : i32, section = "own"} : i32

llvm.mlir.global @records() : !llvm.array<3 x struct<(i32, ptr)>> {
  %list = llvm.mlir.constant([[1 : i32, @scalable], #llvm.zero, #llvm.undef]) : !llvm.array<3 x struct<(i32, ptr)>>
  llvm.return %list : !llvm.array<3 x struct<(i32, ptr)>>
}

// A value with two uses must not change when one of them inserts into it.
llvm.mlir.global @shared() : !llvm.array<3 x array<2 x i64>> {
  %one = llvm.mlir.constant(1 : i64) : i64
  %two = llvm.add %one, %one : i64
  %four = llvm.mul %two, %two : i64
  %blank = llvm.mlir.zero : !llvm.array<2 x i64>
  %row = llvm.insertvalue %one, %blank[0] : !llvm.array<2 x i64>
  %other = llvm.insertvalue %two, %row[1] : !llvm.array<2 x i64>
  %0 = llvm.mlir.poison : !llvm.array<3 x array<2 x i64>>
  %1 = llvm.insertvalue %row, %0[0] : !llvm.array<3 x array<2 x i64>>
  %2 = llvm.insertvalue %row, %1[1] : !llvm.array<3 x array<2 x i64>>
  %3 = llvm.insertvalue %four, %2[1, 1] : !llvm.array<3 x array<2 x i64>>
  %last = llvm.extractvalue %other[1] : !llvm.array<2 x i64>
  %4 = llvm.insertvalue %last, %3[2, 0] : !llvm.array<3 x array<2 x i64>>
  llvm.return %4 : !llvm.array<3 x array<2 x i64>>
}

llvm.mlir.global @distance() : i32 {
  %a = llvm.mlir.addressof @declared : !llvm.ptr
  %b = llvm.mlir.addressof @distance : !llvm.ptr
  %x = llvm.ptrtoint %a : !llvm.ptr to i64
  %y = llvm.ptrtoint %b : !llvm.ptr to i64
  %d = llvm.sub %x, %y : i64
  %short = llvm.trunc %d : i64 to i32
  llvm.return %short : i32
}

llvm.mlir.alias @inside : i8 {
  %whole = llvm.mlir.addressof @text : !llvm.ptr
  %three = llvm.mlir.constant(3 : i64) : i64
  %part = llvm.getelementptr inbounds|nuw %whole[%three] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.return %part : !llvm.ptr
}

llvm.func @scalable() -> vector<[4]xf32> {
  %ones = llvm.mlir.constant(dense<1.0> : vector<[4]xf32>) : vector<[4]xf32>
  llvm.return %ones : vector<[4]xf32>
}

{-# dialect_resources: {builtin: {blob: "0x040000000100000002000080"}} #-}
