func.func @main() {
  %v = arith.constant dense<[3, -4, 5]> : vector<3xi32>
  %ten = arith.constant 10 : i32
  %ends = arith.constant dense<[true, false, true]> : vector<3xi1>
  %none = arith.constant dense<false> : vector<3xi1>
  %a = vector.mask %ends { vector.reduction <mul>, %v, %ten : vector<3xi32> into i32 } : vector<3xi1> -> i32
  vector.print %a : i32
  %b = vector.mask %ends { vector.reduction <minsi>, %v : vector<3xi32> into i32 } : vector<3xi1> -> i32
  vector.print %b : i32
  %c = vector.mask %none { vector.reduction <maxsi>, %v : vector<3xi32> into i32 } : vector<3xi1> -> i32
  vector.print %c : i32
  %x = arith.constant dense<[1.5, 2.0]> : vector<2xf32>
  %y = arith.constant dense<[1.0, 2.0, 4.0]> : vector<3xf32>
  %acc = arith.constant dense<100.0> : vector<2x3xf32>
  %box = arith.constant dense<[[true, true, false], [false, true, true]]> : vector<2x3xi1>
  %d = vector.mask %box { vector.outerproduct %x, %y, %acc : vector<2xf32>, vector<3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  vector.print %d : vector<2x3xf32>
  %e = vector.mask %box {
    vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]} %d, %y, %x : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
  } : vector<2x3xi1> -> vector<2xf32>
  vector.print %e : vector<2xf32>
  %f = vector.mask %box { vector.multi_reduction <add>, %d, %x [1] : vector<2x3xf32> to vector<2xf32> } : vector<2x3xi1> -> vector<2xf32>
  vector.print %f : vector<2xf32>
  %g = vector.multi_reduction <add>, %d, %y [0] : vector<2x3xf32> to vector<3xf32>
  vector.print %g : vector<3xf32>
  return
}
