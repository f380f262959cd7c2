// broadcast
// gives: dense<[[[1, 2, 3], [4, 5, 6]], [[1, 2, 3], [4, 5, 6]]]> : tensor<2x2x3xi32>
func.func @main() -> tensor<2x2x3xi32> {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = stablehlo.broadcast %m, sizes = [2] : (tensor<2x3xi32>) -> tensor<2x2x3xi32>
  return %r : tensor<2x2x3xi32>
}

// -----

// broadcast_in_dim
// gives: dense<[[1, 1], [2, 2], [3, 3]]> : tensor<3x2xi32>
func.func @main() -> tensor<3x2xi32> {
  %m = stablehlo.constant dense<[[1, 2, 3]]> : tensor<1x3xi32>
  %r = stablehlo.broadcast_in_dim %m, dims = [1, 0] : (tensor<1x3xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----

// transpose and reshape
// gives: dense<[[1, 4, 2], [5, 3, 6]]> : tensor<2x3xi32>
func.func @main() -> tensor<2x3xi32> {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %t = stablehlo.transpose %m, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %r = stablehlo.reshape %t : (tensor<3x2xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// reverse and slice
// gives: dense<[5, 3, 1]> : tensor<3xi32>
func.func @main() -> tensor<3xi32> {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %t = stablehlo.reverse %v, dims = [0] : tensor<5xi32>
  %r = stablehlo.slice %t [0:5:2] : (tensor<5xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// pad that also removes
// gives: dense<[0, 3, 0, 4, 0, 5, 0, 0]> : tensor<8xi32>
func.func @main() -> tensor<8xi32> {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %r = stablehlo.pad %v, %zero, low = [-3], high = [2], interior = [1] : (tensor<5xi32>, tensor<i32>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}

// -----

// concatenate with an empty input
// gives: dense<[[1, 2, 3, 7], [4, 5, 6, 8]]> : tensor<2x4xi32>
func.func @main() -> tensor<2x4xi32> {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %none = stablehlo.constant dense<> : tensor<2x0xi32>
  %last = stablehlo.constant dense<[[7], [8]]> : tensor<2x1xi32>
  %r = stablehlo.concatenate %m, %none, %last, dim = 1 : (tensor<2x3xi32>, tensor<2x0xi32>, tensor<2x1xi32>) -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// -----

// dynamic_slice at the largest unsigned index
// gives: dense<[4, 5]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %i = stablehlo.constant dense<18446744073709551615> : tensor<ui64>
  %r = stablehlo.dynamic_slice %v, %i, sizes = [2] : (tensor<5xi32>, tensor<ui64>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// dynamic_update_slice that would stick out
// gives: dense<[8, 9, 3, 4, 5]> : tensor<5xi32>
func.func @main() -> tensor<5xi32> {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %u = stablehlo.constant dense<[8, 9]> : tensor<2xi32>
  %i = stablehlo.constant dense<-3> : tensor<i32>
  %r = stablehlo.dynamic_update_slice %v, %u, %i : (tensor<5xi32>, tensor<2xi32>, tensor<i32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// real_dynamic_slice
// gives: dense<[2, 4]> : tensor<2xi32>
func.func @main() -> tensor<?xi32> {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %end = stablehlo.constant dense<5> : tensor<1xi32>
  %r = stablehlo.real_dynamic_slice %v, %one, %end, %two : (tensor<5xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// real_dynamic_slice past the end
// fails: limit <= size
func.func @main() -> tensor<?xi32> {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %end = stablehlo.constant dense<6> : tensor<1xi32>
  %r = stablehlo.real_dynamic_slice %v, %one, %end, %one : (tensor<5xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// dynamic_pad
// gives: dense<[0, 1, 0, 2, 0]> : tensor<5xi32>
func.func @main() -> tensor<?xi32> {
  %v = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %r = stablehlo.dynamic_pad %v, %zero, %one, %one, %one
    : (tensor<2xi32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// dynamic_broadcast_in_dim and dynamic_reshape
// gives: dense<[[1, 1], [1, 2], [2, 2]]> : tensor<3x2xi32>
func.func @main() -> tensor<?x?xi32> {
  %v = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %wide = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %tall = stablehlo.constant dense<[3, 2]> : tensor<2xi64>
  %t = stablehlo.dynamic_broadcast_in_dim %v, %wide, dims = [0] : (tensor<2xi32>, tensor<2xi64>) -> tensor<?x?xi32>
  %r = stablehlo.dynamic_reshape %t, %tall : (tensor<?x?xi32>, tensor<2xi64>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// -----

// a bounded size
// gives: dense<[1, 2, 4, 5]> : tensor<4xi32>
func.func @main() -> tensor<?xi32, #stablehlo.bounds<6>> {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %b = stablehlo.set_dimension_size %m, %two, dim = 1 : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x?xi32, #stablehlo.bounds<?, 3>>
  %r = stablehlo.reshape %b : (tensor<2x?xi32, #stablehlo.bounds<?, 3>>) -> tensor<?xi32, #stablehlo.bounds<6>>
  return %r : tensor<?xi32, #stablehlo.bounds<6>>
}

// -----

// gather with a batching dimension, and indices out of range
// gives: dense<[[3, 1], [5, 6]]> : tensor<2x2xi32>
func.func @main() -> tensor<2x2xi32> {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = stablehlo.constant dense<[[2, -1], [1, 9000000000000000000]]> : tensor<2x2xi64>
  %r = "stablehlo.gather"(%m, %i) <{slice_sizes = array<i64: 1, 1>, dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1],
    operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}>
    : (tensor<2x3xi32>, tensor<2x2xi64>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// dynamic_gather
// gives: dense<[[4, 5], [1, 2]]> : tensor<2x2xi32>
func.func @main() -> tensor<2x?xi32> {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %i = stablehlo.constant dense<[4, 0]> : tensor<2xi32>
  %size = stablehlo.constant dense<2> : tensor<1xi32>
  %r = "stablehlo.dynamic_gather"(%v, %i, %size) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>}>
    : (tensor<5xi32>, tensor<2xi32>, tensor<1xi32>) -> tensor<2x?xi32>
  return %r : tensor<2x?xi32>
}

// -----

// scatter leaves out what falls outside, and keeps its input
// gives: dense<[80, 60, 80, 0, 30]> : tensor<5xi32>
func.func @main() -> tensor<5xi32> {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %i = stablehlo.constant dense<[1, 4, 1, -1]> : tensor<4xi32>
  %u = stablehlo.constant dense<[[10, 20], [30, 40], [50, 60], [70, 80]]> : tensor<4x2xi32>
  %s0 = "stablehlo.scatter"(%v, %i, %u)
    <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %s = stablehlo.add %old, %new : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<5xi32>, tensor<4xi32>, tensor<4x2xi32>) -> tensor<5xi32>
  %r = stablehlo.subtract %s0, %v : (tensor<5xi32>, tensor<5xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// torch_index_select
// gives: dense<[[3, 1], [5, 5]]> : tensor<2x2xi32>
func.func @main() -> tensor<2x2xi32> {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = stablehlo.constant dense<[[2, 0], [1, 1]]> : tensor<2x2xi32>
  %r = "stablehlo.torch_index_select"(%m, %i) <{dim = 1 : i64, batch_dims = 1 : i64}> : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// reduce in a wider type
// gives: dense<500> : tensor<i32>
func.func @main() -> tensor<i32> {
  %v = stablehlo.constant dense<100> : tensor<5xi8>
  %zero = stablehlo.constant dense<0> : tensor<i8>
  %r = "stablehlo.reduce"(%v, %zero) <{dimensions = array<i64: 0>}> ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %s = stablehlo.add %old, %new : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<5xi8>, tensor<i8>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// reduce by ops of another dialect, with a value from outside
// gives: dense<12345> : tensor<i32>
func.func @main() -> tensor<i32> {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %ten = stablehlo.constant dense<10> : tensor<i32>
  %r = "stablehlo.reduce"(%v, %zero) <{dimensions = array<i64: 0>}> ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %shifted = arith.muli %old, %ten : tensor<i32>
    %s = arith.addi %shifted, %new : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<5xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// reduce by an op that is undefined
// fails: 'arith.divsi' op is undefined
func.func @main() -> tensor<i32> {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %r = "stablehlo.reduce"(%v, %zero) <{dimensions = array<i64: 0>}> ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %s = arith.divsi %new, %old : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<5xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// reduce_window with dilations
// gives: dense<[1, 0, 3, 0, 5, 0, 7, 0, 9]> : tensor<9xi32>
func.func @main() -> tensor<9xi32> {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %r = "stablehlo.reduce_window"(%v, %zero) <{window_dimensions = array<i64: 2>, base_dilations = array<i64: 2>,
    window_dilations = array<i64: 2>, padding = dense<[[2, 0]]> : tensor<1x2xi64>}> ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %s = stablehlo.add %old, %new : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<5xi32>, tensor<i32>) -> tensor<9xi32>
  return %r : tensor<9xi32>
}

// -----

// select_and_scatter
// gives: dense<[0, 30, 30, 40, 0]> : tensor<5xi32>
func.func @main() -> tensor<5xi32> {
  %v = stablehlo.constant dense<[1, 5, 2, 2, 0]> : tensor<5xi32>
  %source = stablehlo.constant dense<[10, 20, 30, 40]> : tensor<4xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %r = "stablehlo.select_and_scatter"(%v, %source, %zero) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>):
    %c = stablehlo.compare GE, %p, %q : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  }, {
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %s = stablehlo.add %old, %new : tensor<i32>
    stablehlo.return %s : tensor<i32>
  }) : (tensor<5xi32>, tensor<4xi32>, tensor<i32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// sort is stable
// gives: dense<[0, 1, 1, 2, 2]> : tensor<5xi32>
// gives: dense<[5, 2, 4, 1, 3]> : tensor<5xi32>
func.func @main() -> (tensor<5xi32>, tensor<5xi32>) {
  %keys = stablehlo.constant dense<[2, 1, 2, 1, 0]> : tensor<5xi32>
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %r:2 = "stablehlo.sort"(%keys, %v) <{is_stable = true}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>, %a: tensor<i32>, %b: tensor<i32>):
    %c = stablehlo.compare LT, %p, %q : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  }) : (tensor<5xi32>, tensor<5xi32>) -> (tensor<5xi32>, tensor<5xi32>)
  return %r#0, %r#1 : tensor<5xi32>, tensor<5xi32>
}

// -----

// dot in a wider type
// gives: dense<[[10100, 9900], [99, 101]]> : tensor<2x2xi32>
func.func @main() -> tensor<2x2xi32> {
  %m = stablehlo.constant dense<[[100, 100], [1, -1]]> : tensor<2x2xi8>
  %r = stablehlo.dot %m, %m : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// dot_general with a batch
// gives: dense<[17, 29, 45]> : tensor<3xi32>
func.func @main() -> tensor<3xi32> {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = stablehlo.dot_general %m, %m, batching_dims = [1] x [1], contracting_dims = [0] x [0] : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// einsum
// gives: dense<[[14, 32], [32, 77]]> : tensor<2x2xi32>
func.func @main() -> tensor<2x2xi32> {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = stablehlo.einsum %m, %m, config = "ab,cb->ca" : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// einsum with an ellipsis and no arrow
// gives: dense<[321, 654]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %w = stablehlo.constant dense<[1, 10, 100]> : tensor<3xi32>
  %r = stablehlo.einsum %m, %w, config = "...i, i" : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// einsum that does not suit its operands
// fails: does not lead from the shapes [[2, 3], [2, 3]]
func.func @main() -> tensor<2x3xi32> {
  %m = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %r = stablehlo.einsum %m, %m, config = "ab,bc->ac" : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// unary_einsum
// gives: dense<7.000000e+00> : tensor<f32>
func.func @main() -> tensor<f32> {
  %x = stablehlo.constant dense<[[1.0, 2.0], [3.0, 6.0]]> : tensor<2x2xf32>
  %r = stablehlo.unary_einsum %x, config = "aa->" : (tensor<2x2xf32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// convolution in groups of features
// gives: dense<[[[1, 12, 23], [400, 4500, 5600]]]> : tensor<1x2x3xi32>
func.func @main() -> tensor<1x2x3xi32> {
  %x = stablehlo.constant dense<[[[1, 2, 3], [4, 5, 6]]]> : tensor<1x2x3xi32>
  %k = stablehlo.constant dense<[[[1, 10]], [[100, 1000]]]> : tensor<2x1x2xi32>
  %r = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {pad = [[1, 0]], reverse = [true]}
    {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x2x3xi32>, tensor<2x1x2xi32>) -> tensor<1x2x3xi32>
  return %r : tensor<1x2x3xi32>
}

// -----

// convolution in groups of batches
// gives: dense<[[[1, 20, 2, 30], [400, 5000, 500, 6000]]]> : tensor<1x2x4xi32>
func.func @main() -> tensor<1x2x4xi32> {
  %x = stablehlo.constant dense<[[[1, 2, 3]], [[4, 5, 6]]]> : tensor<2x1x3xi32>
  %k = stablehlo.constant dense<[[[1, 10]], [[100, 1000]]]> : tensor<2x1x2xi32>
  %r = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {lhs_dilate = [2]}
    {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<2x1x3xi32>, tensor<2x1x2xi32>) -> tensor<1x2x4xi32>
  return %r : tensor<1x2x4xi32>
}

// -----

// dynamic_conv
// gives: dense<[[[21, 32, 3]]]> : tensor<1x1x3xi32>
func.func @main() -> tensor<1x1x?xi32> {
  %x = stablehlo.constant dense<[[[1, 2, 3]]]> : tensor<1x1x3xi32>
  %k = stablehlo.constant dense<[[[1, 10]]]> : tensor<1x1x2xi32>
  %pad = stablehlo.constant dense<[[0, 1]]> : tensor<1x2xi32>
  %r = "stablehlo.dynamic_conv"(%x, %k, %pad) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
    batch_group_count = 1 : i64, feature_group_count = 1 : i64}> : (tensor<1x1x3xi32>, tensor<1x1x2xi32>, tensor<1x2xi32>) -> tensor<1x1x?xi32>
  return %r : tensor<1x1x?xi32>
}

// -----

// batch_norm_inference
// gives: dense<[[5.000000e-01, -1.000000e+00], [1.500000e+00, 1.000000e+00]]> : tensor<2x2xf32>
func.func @main() -> tensor<2x2xf32> {
  %x = stablehlo.constant dense<[[1.0, 2.0], [3.0, 6.0]]> : tensor<2x2xf32>
  %scale = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %offset = stablehlo.constant dense<[0.5, -1.0]> : tensor<2xf32>
  %variance = stablehlo.constant dense<[4.0, 16.0]> : tensor<2xf32>
  %r = "stablehlo.batch_norm_inference"(%x, %scale, %offset, %scale, %variance) <{epsilon = 0.0 : f32, feature_index = 1 : i64}>
    : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----

// batch_norm_training
// gives: dense<[[-5.000000e-01, -3.000000e+00], [1.500000e+00, 1.000000e+00]]> : tensor<2x2xf32>
// gives: dense<[2.000000e+00, 4.000000e+00]> : tensor<2xf32>
// gives: dense<[1.000000e+00, 4.000000e+00]> : tensor<2xf32>
func.func @main() -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %x = stablehlo.constant dense<[[1.0, 2.0], [3.0, 6.0]]> : tensor<2x2xf32>
  %scale = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %offset = stablehlo.constant dense<[0.5, -1.0]> : tensor<2xf32>
  %r:3 = "stablehlo.batch_norm_training"(%x, %scale, %offset) <{epsilon = 0.0 : f32, feature_index = 1 : i64}>
    : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1, %r#2 : tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>
}

// -----

// batch_norm_grad
// gives: dense<[[-7.500000e-01, -3.250000e+00], [-7.500000e-01, -4.250000e+00]]> : tensor<2x2xf32>
// gives: dense<[4.000000e+00, 1.200000e+01]> : tensor<2xf32>
// gives: dense<[4.000000e+00, 8.000000e+00]> : tensor<2xf32>
func.func @main() -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %x = stablehlo.constant dense<[[1.0, 2.0], [3.0, 6.0]]> : tensor<2x2xf32>
  %scale = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %offset = stablehlo.constant dense<[0.5, -1.0]> : tensor<2xf32>
  %variance = stablehlo.constant dense<[4.0, 16.0]> : tensor<2xf32>
  %r:3 = "stablehlo.batch_norm_grad"(%x, %scale, %offset, %variance, %x) <{epsilon = 0.0 : f32, feature_index = 1 : i64}>
    : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1, %r#2 : tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>
}

// -----

// RFFT in two dimensions
// gives: dense<[[(1.700000e+01,0.000000e+00), (3.000000e+00,-4.000000e+00), (-7.000000e+00,0.000000e+00)], [(-3.000000e+00,0.000000e+00), (-1.000000e+00,8.000000e+00), (-3.000000e+00,0.000000e+00)]]> : tensor<2x3xcomplex<f32>>
func.func @main() -> tensor<2x3xcomplex<f32>> {
  %x = stablehlo.constant dense<[[1.0, 2.0, 0.0, 4.0], [3.0, 6.0, 1.0, 0.0]]> : tensor<2x4xf32>
  %r = stablehlo.fft %x, type = RFFT, length = [2, 4] : (tensor<2x4xf32>) -> tensor<2x3xcomplex<f32>>
  return %r : tensor<2x3xcomplex<f32>>
}

// -----

// IRFFT undoes RFFT
// gives: dense<[[1.000000e+00, 2.000000e+00, 5.000000e+00], [3.000000e+00, 6.000000e+00, 1.000000e+00], [7.000000e+00, 8.000000e+00, 2.000000e+00]]> : tensor<3x3xf32>
func.func @main() -> tensor<3x3xf32> {
  %x = stablehlo.constant dense<[[1.0, 2.0, 5.0], [3.0, 6.0, 1.0], [7.0, 8.0, 2.0]]> : tensor<3x3xf64>
  %s = stablehlo.fft %x, type = RFFT, length = [3, 3] : (tensor<3x3xf64>) -> tensor<3x2xcomplex<f64>>
  %back = stablehlo.fft %s, type = IRFFT, length = [3, 3] : (tensor<3x2xcomplex<f64>>) -> tensor<3x3xf64>
  %r = stablehlo.convert %back : (tensor<3x3xf64>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// -----

// cholesky reads only the upper triangle
// gives: dense<[[(2.000000e+00,0.000000e+00), (1.000000e+00,-2.000000e+00)], [(0.000000e+00,0.000000e+00), (3.000000e+00,0.000000e+00)]]> : tensor<2x2xcomplex<f32>>
func.func @main() -> tensor<2x2xcomplex<f32>> {
  %a = stablehlo.constant dense<[[(4.0, 0.0), (2.0, -4.0)], [(9.0, 9.0), (14.0, 0.0)]]> : tensor<2x2xcomplex<f32>>
  %r = stablehlo.cholesky %a : tensor<2x2xcomplex<f32>>
  return %r : tensor<2x2xcomplex<f32>>
}

// -----

// cholesky of a batch
// gives: dense<[[[2.000000e+00, 0.000000e+00], [1.000000e+00, 3.000000e+00]], [[1.000000e+00, 0.000000e+00], [3.000000e+00, 4.000000e+00]]]> : tensor<2x2x2xf32>
func.func @main() -> tensor<2x2x2xf32> {
  %a = stablehlo.constant dense<[[[4.0, 0.0], [2.0, 10.0]], [[1.0, 0.0], [3.0, 25.0]]]> : tensor<2x2x2xf32>
  %r = stablehlo.cholesky %a, lower = true : tensor<2x2x2xf32>
  return %r : tensor<2x2x2xf32>
}

// -----

// triangular_solve on the left, NO_TRANSPOSE
// gives: dense<[[5.000000e-01, 1.000000e+00], [3.750000e-01, 7.500000e-01]]> : tensor<2x2xf32>
func.func @main() -> tensor<2x2xf32> {
  %a = stablehlo.constant dense<[[2.0, 7.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %x = stablehlo.constant dense<[[1.0, 2.0], [3.0, 6.0]]> : tensor<2x2xf32>
  %r = "stablehlo.triangular_solve"(%a, %x) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}>
    : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----

// triangular_solve on the right, NO_TRANSPOSE
// gives: dense<[[-2.500000e-01, 5.000000e-01], [-7.500000e-01, 1.500000e+00]]> : tensor<2x2xf32>
func.func @main() -> tensor<2x2xf32> {
  %a = stablehlo.constant dense<[[2.0, 7.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %x = stablehlo.constant dense<[[1.0, 2.0], [3.0, 6.0]]> : tensor<2x2xf32>
  %r = "stablehlo.triangular_solve"(%a, %x) <{left_side = false, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}>
    : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----

// triangular_solve on the left, TRANSPOSE
// gives: dense<[[5.000000e-01, 1.000000e+00], [-1.250000e-01, -2.500000e-01]]> : tensor<2x2xf32>
func.func @main() -> tensor<2x2xf32> {
  %a = stablehlo.constant dense<[[2.0, 7.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %x = stablehlo.constant dense<[[1.0, 2.0], [3.0, 6.0]]> : tensor<2x2xf32>
  %r = "stablehlo.triangular_solve"(%a, %x) <{left_side = true, lower = false, unit_diagonal = false, transpose_a = #stablehlo<transpose TRANSPOSE>}>
    : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----

// ops that are alike share a kernel, but neither data nor shapes
// gives: dense<[[2, 3, 4, 5], [1, 2, 3, 4], [7, 7, 7, 7], [8, 8, 8, 8]]> : tensor<4x4xi32>
// gives: dense<[5, 4, 3, 2, 1, 4, 3, 2, 1]> : tensor<9xi32>
func.func @main() -> (tensor<4x4xi32>, tensor<?xi32>) {
  %v = stablehlo.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %seven = stablehlo.constant dense<7> : tensor<i32>
  %eight = stablehlo.constant dense<8> : tensor<i32>
  %a = stablehlo.dynamic_slice %v, %one, sizes = [4] : (tensor<5xi32>, tensor<i32>) -> tensor<4xi32>
  %b = stablehlo.dynamic_slice %v, %zero, sizes = [4] : (tensor<5xi32>, tensor<i32>) -> tensor<4xi32>
  %c = stablehlo.broadcast %seven, sizes = [4] : (tensor<i32>) -> tensor<4xi32>
  %d = stablehlo.broadcast %eight, sizes = [4] : (tensor<i32>) -> tensor<4xi32>
  %all = stablehlo.concatenate %a, %b, %c, %d, dim = 0 : (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<16xi32>
  %r = stablehlo.reshape %all : (tensor<16xi32>) -> tensor<4x4xi32>
  %long = stablehlo.convert %v : (tensor<5xi32>) -> tensor<?xi32>
  %short = stablehlo.convert %b : (tensor<4xi32>) -> tensor<?xi32>
  %x = stablehlo.reverse %long, dims = [0] : tensor<?xi32>
  %y = stablehlo.reverse %short, dims = [0] : tensor<?xi32>
  %s = stablehlo.concatenate %x, %y, dim = 0 : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r, %s : tensor<4x4xi32>, tensor<?xi32>
}
