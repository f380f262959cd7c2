// Ops whose attributes are converted, at their defaults and away from them. All exist in StableHLO 0.9.0.
func.func @main(%x: tensor<2x4xf32> {my.name = "x"}, %i: tensor<3x1xi32>, %t: !stablehlo.token) -> tensor<2x4xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %few = stablehlo.constant dense<[true, false, false]> : tensor<3xi1>
  %many = stablehlo.constant dense<true> : tensor<30xi1>
  %narrow = stablehlo.constant dense<[-1, 3]> : tensor<2xi4>
  %e = stablehlo.exponential %x {my.list = [1 : ui8, "a", {b = 2.5 : f16}]} : tensor<2x4xf32>
  %plain = stablehlo.compare LT, %x, %e : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xi1>
  %total = stablehlo.compare EQ, %x, %e, TOTALORDER : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xi1>
  %dot = stablehlo.dot_general %x, %e, contracting_dims = [1] x [1], precision = [DEFAULT, HIGH] : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x2xf32>
  %sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %rows = "stablehlo.gather"(%x, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 4>, indices_are_sorted = true}> : (tensor<2x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  %back = "stablehlo.scatter"(%x, %i, %rows) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0],
    scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<f32>, %new: tensor<f32>):
    stablehlo.return %new : tensor<f32>
  }) : (tensor<2x4xf32>, tensor<3x1xi32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %image = stablehlo.reshape %x : (tensor<2x4xf32>) -> tensor<2x4x1xf32>
  %filter = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<2xf32>) -> tensor<2x1x1xf32>
  %conv = stablehlo.convolution(%image, %filter) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, 1]], reverse = [true]}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x4x1xf32>, tensor<2x1x1xf32>) -> tensor<2x3x1xf32>
  %all = "stablehlo.all_gather"(%x) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>,
    channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>, use_global_device_ids}> : (tensor<2x4xf32>) -> tensor<4x4xf32>
  %sent = "stablehlo.send"(%x, %t) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true}> : (tensor<2x4xf32>, !stablehlo.token) -> !stablehlo.token
  %own = stablehlo.custom_call @own(%x) {api_version = 2 : i32, called_computations = [@helper],
    output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  stablehlo.custom_call @sink(%x) {operand_layouts = [dense<[0, 1]> : tensor<2xindex>], result_layouts = []} : (tensor<2x4xf32>) -> ()
  %result = call @helper(%own) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %result : tensor<2x4xf32>
}
func.func private @helper(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  return %x : tensor<2x4xf32>
}
func.func @types(%a: tensor<?x2xcomplex<f32>, #stablehlo.bounds<8, ?>>, %b: tuple<tensor<ui16>>, %c: tensor<2x!quant.uniform<u4<1:14>:bf16, 1.500000e+00:3>>) {
  return
}
