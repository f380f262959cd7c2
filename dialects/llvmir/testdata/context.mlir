// Ops that LLVM accepts only among certain others.
llvm.mlir.global thread_local @counter(0 : i32) : i32
llvm.func @personality(...) -> i32
llvm.func @risky() -> i32

llvm.func @markers(%p: !llvm.ptr, ...) {
  %true = llvm.mlir.constant(true) : i1
  %size = llvm.mlir.constant(32 : i64) : i64
  %list = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %list : !llvm.ptr
  llvm.intr.vastart %list : !llvm.ptr
  llvm.intr.lifetime.end %list : !llvm.ptr
  llvm.intr.assume %true ["align"(%p, %size : !llvm.ptr, i64)] : i1
  %global = llvm.mlir.addressof @counter : !llvm.ptr
  %own = "llvm.intr.threadlocal.address"(%global) : (!llvm.ptr) -> !llvm.ptr
  llvm.call_intrinsic "llvm.localescape"(%list) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @coroutine(%memory: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %false = llvm.mlir.constant(false) : i1
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.none : !llvm.token
  %id = llvm.intr.coro.id %zero, %null, %null, %null : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %handle = llvm.intr.coro.begin %id, %memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %how = llvm.intr.coro.suspend %none, %false : i8
  %frame = llvm.intr.coro.free %id, %handle : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  %ended = llvm.intr.coro.end %handle, %false, %none : (!llvm.ptr, i1, !llvm.token) -> !llvm.void
  llvm.return
}

llvm.func @exceptions() -> i32 attributes {personality = @personality} {
  %type = llvm.mlir.addressof @counter : !llvm.ptr
  %nothing = llvm.mlir.zero : !llvm.array<0 x ptr>
  %n = llvm.invoke @risky() to ^choose unwind ^caught : () -> i32
^choose:
  llvm.switch %n : i32, ^choose [-1: ^end, 7: ^end] {branch_weights = array<i32: 1, 2, 3>}
^end:
  llvm.return %n : i32
^caught:
  %exception = llvm.landingpad cleanup (catch %type : !llvm.ptr) (filter %nothing : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %exception : !llvm.struct<(ptr, i32)>
}
