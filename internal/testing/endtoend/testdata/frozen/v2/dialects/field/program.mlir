func.func @main(%n: i32) -> i32 {
  %data = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %smooth = field.smooth %data by 2 {edge = 1 : i32} : tensor<4xi32>
  %step = field.total %smooth : tensor<3xi32>
  %sum = field.cell %n : i32
  field.repeat %n {
  ^body(%i: i32):
    %old = field.get %sum : <i32>
    %new = field.plus %old, %step : i32
    field.set %sum = %new : <i32>
  }
  %result = field.get %sum : <i32>
  func.call @report(%result) : (i32) -> ()
  return %result : i32
}
func.func private @report(%x: i32) {
  field.show %x
  return
}
