// What StableHLO has gained since 0.9.0.
func.func @main(%x: tensor<2x2xf32>, %q: tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01:1,2.500000e-01}>>, %m: memref<2xf8E3M4>) {
  %e = stablehlo.tan %x {result_accuracy = #stablehlo.result_accuracy<atol = 1.0e-5, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2x2xf32>
  %dot = stablehlo.dot_general %x, %e, contracting_dims = [1] x [1], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32,
    lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %other = "other.op"(%dot) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = stablehlo.composite "my.same" %other {composite_attributes = {k = 2 : i64}, decomposition = @same, version = 1 : i32} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}
func.func private @same(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
