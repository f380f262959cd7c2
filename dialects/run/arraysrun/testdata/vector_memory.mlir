memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
func.func @show(%m: memref<3x4xi32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %all = vector.transfer_read %m[%c0, %c0], %pad : memref<3x4xi32>, vector<3x4xi32>
  vector.print %all : vector<3x4xi32>
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %old = arith.constant dense<[-5, -6, -7]> : vector<3xi32>
  %ends = arith.constant dense<[true, false, true]> : vector<3xi1>
  %at = arith.constant dense<[2, 99, -1]> : vector<3xi32>
  %m = memref.get_global @grid : memref<3x4xi32>
  %a = vector.load %m[%c1, %c1] : memref<3x4xi32>, vector<3xi32>
  vector.print %a : vector<3xi32>
  %across = vector.load %m[%c1, %c2] : memref<3x4xi32>, vector<4xi32>
  vector.print %across : vector<4xi32>
  %b = vector.maskedload %m[%c2, %c0], %ends, %old : memref<3x4xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %b : vector<3xi32>
  %c = vector.expandload %m[%c2, %c2], %ends, %old : memref<3x4xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %c : vector<3xi32>
  %d = vector.gather %m[%c1, %c1] [%at], %ends, %old : memref<3x4xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %d : vector<3xi32>
  %box = vector.constant_mask [1, 2] : vector<2x3xi1>
  %e = vector.transfer_read %m[%c1, %c2], %pad, %box {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %e : vector<3x2xi32>
  %f = vector.transfer_read %m[%c1, %c2], %pad {permutation_map = affine_map<(i, j) -> (0, i)>} : memref<3x4xi32>, vector<2x3xi32>
  vector.print %f : vector<2x3xi32>
  vector.store %old, %m[%c0, %c1] : memref<3x4xi32>, vector<3xi32>
  vector.maskedstore %m[%c1, %c0], %ends, %b : memref<3x4xi32>, vector<3xi1>, vector<3xi32>
  vector.compressstore %m[%c2, %c2], %ends, %old : memref<3x4xi32>, vector<3xi1>, vector<3xi32>
  call @show(%m) : (memref<3x4xi32>) -> ()
  vector.scatter %m[%c0, %c1] [%at], %ends, %a : memref<3x4xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32>
  vector.transfer_write %old, %m[%c1, %c1] {permutation_map = affine_map<(i, j) -> (i)>} : vector<3xi32>, memref<3x4xi32>
  call @show(%m) : (memref<3x4xi32>) -> ()
  %cells = memref.alloca() {alignment = 64} : memref<3x4xi32>
  memref.copy %m, %cells : memref<3x4xi32> to memref<3x4xi32>
  %whole = vector.type_cast %cells : memref<3x4xi32> to memref<vector<3x4xi32>>
  %g = memref.load %whole[] : memref<vector<3x4xi32>>
  %twice = arith.addi %g, %g : vector<3x4xi32>
  memref.store %twice, %whole[] : memref<vector<3x4xi32>>
  call @show(%cells) : (memref<3x4xi32>) -> ()
  return
}
