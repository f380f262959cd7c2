func.func private @printI64(i64)
func.func private @printU64(i64)
func.func private @printF32(f32)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
memref.global "private" @pairs : memref<2xcomplex<f32>> = dense<[(1.0, -2.5), (0.0, 3.0)]>
func.func @main() {
  %n = arith.constant -3 : i64
  %x = arith.constant 0.1 : f32
  call @printOpen() : () -> ()
  call @printI64(%n) : (i64) -> ()
  call @printComma() : () -> ()
  call @printU64(%n) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF32(%x) : (f32) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()
  %pairs = memref.get_global @pairs : memref<2xcomplex<f32>>
  %any = memref.cast %pairs : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%any) : (memref<*xcomplex<f32>>) -> ()
  return
}
