// Each part is run by the interpreter, and then as machine code. They have what random programs lack.

func.func @sum(%from: i8, %to: i8, %step: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %trips = scf.for %i = %from to %to step %step iter_args(%n = %zero) -> i8 : i8 {
    %next = arith.addi %n, %one : i8
    scf.yield %next : i8
  }
  return %trips : i8
}
func.func @choose(%i: index) -> i32 {
  %r = scf.index_switch %i -> i32
  case 4294967297 { %a = arith.constant 1 : i32
    scf.yield %a : i32 }
  case 2 { %b = arith.constant 2 : i32
    scf.yield %b : i32 }
  default { %c = arith.constant 3 : i32
    scf.yield %c : i32 }
  return %r : i32
}
func.func @control() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %far = arith.constant 4294967297 : index
  %from = arith.constant 100 : i8
  %to = arith.constant 127 : i8
  %step = arith.constant 20 : i8
  %f = func.constant @sum : (i8, i8, i8) -> i8
  %trips = call_indirect %f(%from, %to, %step) : (i8, i8, i8) -> i8
  vector.print %trips : i8
  %near = call @choose(%c1) : (index) -> i32
  %hit = call @choose(%far) : (index) -> i32
  vector.print %near : i32
  vector.print %hit : i32
  %total:2 = scf.parallel (%i, %j) = (%c0, %c1) to (%c3, %c3) step (%c1, %c1) init (%c0, %c1) -> (index, index) {
    %p = arith.muli %i, %j : index
    scf.reduce(%p, %j : index, index) {
    ^bb0(%a: index, %b: index):
      %s = arith.addi %a, %b : index
      scf.reduce.return %s : index
    }, {
    ^bb0(%a: index, %b: index):
      %s = arith.muli %a, %b : index
      scf.reduce.return %s : index
    }
  }
  vector.print %total#0 : index
  vector.print %total#1 : index
  %m = memref.alloca() : memref<3x4xindex>
  scf.forall (%i, %j) in (%c3, 4) {
    %x = affine.linearize_index [%i, %j] by (3, 4) : index
    memref.store %x, %m[%i, %j] : memref<3x4xindex>
  }
  %most:2 = affine.parallel (%i, %j) = (0, max(1, 0)) to (3, min(4, 9)) step (2, 1) reduce ("muli", "addi") -> (i32, i32) {
    %x = affine.load %m[%i, %j] : memref<3x4xindex>
    %y = arith.index_cast %x : index to i32
    affine.yield %y, %y : i32, i32
  }
  vector.print %most#0 : i32
  vector.print %most#1 : i32
  %row = affine.vector_load %m[1, 1] : memref<3x4xindex>, vector<3xindex>
  affine.vector_store %row, %m[0, 0] : memref<3x4xindex>, vector<3xindex>
  %moved = affine.load %m[0, 2] : memref<3x4xindex>
  vector.print %moved : index
  %key = arith.constant 7 : i32
  cf.switch %key : i32, [default: ^end(%near : i32), 7: ^end(%key : i32)]
^end(%last: i32):
  vector.print %last : i32
  vector.print str "100% done\n"
  return
}

// -----

memref.global "private" constant @table : memref<2x3xindex> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global @count : memref<f32> = dense<2.5>
memref.global "private" @shape : memref<2xi32> = dense<[3, 2]>
memref.global "private" @z : memref<1xcomplex<f32>> = dense<(1.0, 2.0)>
memref.global "private" @pair : memref<complex<f32>> = dense<(3.0, 4.0)>
memref.global "private" @flags : memref<3xi1> = dense<[true, false, true]>
func.func @erased(%m: memref<?x?xindex>) -> (memref<*xindex>, i1) {
  %u = memref.cast %m : memref<?x?xindex> to memref<*xindex>
  %t = arith.constant true
  return %u, %t : memref<*xindex>, i1
}
func.func @bare(%m: memref<2x3xindex>) -> memref<2x3xindex> attributes {llvm.bareptr} {
  return %m : memref<2x3xindex>
}
func.func @memory() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %global = memref.get_global @table : memref<2x3xindex>
  %table = call @bare(%global) : (memref<2x3xindex>) -> memref<2x3xindex>
  %shape = memref.get_global @shape : memref<2xi32>
  %tall = memref.reshape %table(%shape) : (memref<2x3xindex>, memref<2xi32>) -> memref<?x?xindex>
  %u, %t = call @erased(%tall) : (memref<?x?xindex>) -> (memref<*xindex>, i1)
  %rank = memref.rank %u : memref<*xindex>
  %columns = memref.dim %u, %c1 : memref<*xindex>
  %back = memref.cast %u : memref<*xindex> to memref<3x2xindex>
  %x = memref.load %back[%c2, %c0] : memref<3x2xindex>
  vector.print %rank : index
  vector.print %columns : index
  vector.print %x : index
  %column = memref.subview %table[0, %c1] [2, 1] [1, 1] : memref<2x3xindex> to memref<2xindex, strided<[3], offset: ?>>
  %copy = memref.alloc() {alignment = 64} : memref<2xindex>
  memref.copy %column, %copy : memref<2xindex, strided<[3], offset: ?>> to memref<2xindex>
  %longer = memref.realloc %copy(%c8) : memref<2xindex> to memref<?xindex>
  %both = vector.load %longer[%c0] : memref<?xindex>, vector<2xindex>
  vector.print %both : vector<2xindex>
  memref.dealloc %longer : memref<?xindex>
  %count = memref.get_global @count : memref<f32>
  %old = memref.generic_atomic_rmw %count[] : memref<f32> {
  ^bb0(%now: f32):
    %twice = arith.addf %now, %now : f32
    memref.atomic_yield %twice : f32
  }
  %mid = memref.atomic_rmw mulf %old, %count[] : (f32, memref<f32>) -> f32
  %new = memref.load %count[] : memref<f32>
  vector.print %mid : f32
  vector.print %new : f32
  %bytes = memref.alloc() : memref<32xi8>
  %words = memref.view %bytes[%c8][%c2] : memref<32xi8> to memref<?x2xi32>
  %word = arith.constant 513 : i32
  memref.store %word, %words[%c1, %c1] : memref<?x2xi32>
  %c21 = arith.constant 21 : index
  %byte = memref.load %bytes[%c21] : memref<32xi8>
  vector.print %byte : i8
  %z = memref.get_global @z : memref<1xcomplex<f32>>
  %pair = memref.get_global @pair : memref<complex<f32>>
  %z0 = memref.load %z[%c0] : memref<1xcomplex<f32>>
  %z1 = memref.load %pair[] : memref<complex<f32>>
  %product = complex.mul %z0, %z1 : complex<f32>
  %im = complex.im %product : complex<f32>
  vector.print %im : f32
  %flags = memref.get_global @flags : memref<3xi1>
  %bits = vector.load %flags[%c0] : memref<3xi1>, vector<3xi1>
  vector.print %bits : vector<3xi1>
  return
}

// -----

memref.global "private" @grid : memref<3x4xf32> = dense<[[0.0, 1.0, 2.0, 3.0], [4.0, 5.0, 6.0, 7.0], [8.0, 9.0, 10.0, 11.0]]>
#dot = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
func.func @vectors() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1.0 : f32
  %others = arith.constant dense<42.0> : vector<4xf32>
  %grid = memref.get_global @grid : memref<3x4xf32>
  %three = vector.constant_mask [3] : vector<4xi1>
  %down = vector.transfer_read %grid[%c1, %c2], %pad {permutation_map = affine_map<(i, j) -> (i)>} : memref<3x4xf32>, vector<4xf32>
  %across = vector.mask %three, %others { vector.transfer_read %grid[%c1, %c2], %pad : memref<3x4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %same = vector.transfer_read %grid[%c2, %c1], %pad {in_bounds = [true], permutation_map = affine_map<(i, j) -> (0)>} : memref<3x4xf32>, vector<4xf32>
  vector.print %down : vector<4xf32>
  vector.print %across : vector<4xf32>
  vector.print %same : vector<4xf32>
  vector.transfer_write %others, %grid[%c2, %c0] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, memref<3x4xf32>
  vector.maskedstore %grid[%c0, %c1], %three, %down : memref<3x4xf32>, vector<4xi1>, vector<4xf32>
  %places = arith.constant dense<[1, -1, -2, 0]> : vector<4xi8>
  %picked = vector.gather %grid[%c2, %c2][%places], %three, %others : memref<3x4xf32>, vector<4xi8>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %grid[%c1, %c2][%places], %three, %picked : memref<3x4xf32>, vector<4xi8>, vector<4xi1>, vector<4xf32>
  affine.for %i = 0 to 3 {
    %row = vector.load %grid[%i, %c0] : memref<3x4xf32>, vector<4xf32>
    vector.print %row : vector<4xf32>
  }
  %dot = vector.contract #dot %down, %same, %pad : vector<4xf32>, vector<4xf32> into f32
  %some = vector.mask %three { vector.contract #dot %down, %same, %pad : vector<4xf32>, vector<4xf32> into f32 } : vector<4xi1> -> f32
  %most = vector.mask %three { vector.reduction <maxnumf>, %across : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %dot : f32
  vector.print %some : f32
  vector.print %most : f32
  %narrow = arith.constant dense<[100, -100, 3, 4]> : vector<4xi8>
  %start = arith.constant 5 : i32
  %wide = vector.contract #dot %narrow, %narrow, %start : vector<4xi8>, vector<4xi8> into i32
  vector.print %wide : i32
  %powers = math.fpowi %down, %places : vector<4xf32>, vector<4xi8>
  %minus = arith.constant -3 : i64
  %two = arith.constant 2.0 : f32
  %eighth = math.fpowi %two, %minus : f32, i64
  vector.print %powers : vector<4xf32>
  vector.print %eighth : f32
  // One value stands for both of these, which print differently.
  %unsigned = arith.index_cast %minus : i64 to index
  vector.print %unsigned : index
  vector.print %minus : i64
  %signed = arith.index_cast %unsigned : index to i64
  vector.print %signed : i64
  return
}
