func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dI32(memref<?xi32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeI32(memref<*xi32>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefI32(memref<*xi32>, memref<*xi32>) -> i64 attributes {llvm.emit_c_interface}
memref.global "private" constant @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>
memref.global "private" constant @sizes : memref<3xindex> = dense<[2, 3, 2]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %m = memref.get_global @grid : memref<3x4xi32>
  %tile = memref.subview %m[%c1, 1] [%c2, 2] [1, %c2] : memref<3x4xi32> to memref<?x2xi32, strided<[4, ?], offset: ?>>
  %turned = memref.transpose %tile (i, j) -> (j, i) : memref<?x2xi32, strided<[4, ?], offset: ?>> to memref<2x?xi32, strided<[?, 4], offset: ?>>
  %u0 = memref.cast %turned : memref<2x?xi32, strided<[?, 4], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%u0) : (memref<*xi32>) -> ()
  %rank = memref.rank %u0 : memref<*xi32>
  vector.print %rank : index
  %dim = memref.dim %u0, %c1 : memref<*xi32>
  vector.print %dim : index
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %tile
    : memref<?x2xi32, strided<[4, ?], offset: ?>> -> memref<i32>, index, index, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0], strides: [%strides#1] : memref<i32> to memref<?xi32, strided<[?], offset: ?>>
  %u1 = memref.cast %again : memref<?xi32, strided<[?], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%u1) : (memref<*xi32>) -> ()
  %column = memref.subview %m[0, 2] [3, 1] [1, 1] : memref<3x4xi32> to memref<3xi32, strided<[4], offset: 2>>
  %u2 = memref.cast %column : memref<3xi32, strided<[4], offset: 2>> to memref<*xi32>
  call @printMemrefI32(%u2) : (memref<*xi32>) -> ()
  %shape = memref.get_global @sizes : memref<3xindex>
  %cube = memref.reshape %m(%shape) : (memref<3x4xi32>, memref<3xindex>) -> memref<?x?x?xi32>
  %u3 = memref.cast %cube : memref<?x?x?xi32> to memref<*xi32>
  call @printMemrefI32(%u3) : (memref<*xi32>) -> ()
  %flat = memref.collapse_shape %cube [[0, 1, 2]] : memref<?x?x?xi32> into memref<?xi32>
  call @printMemref1dI32(%flat) : (memref<?xi32>) -> ()
  %rows = memref.expand_shape %flat [[0, 1]] output_shape [%c4, 3] : memref<?xi32> into memref<?x3xi32>
  %u4 = memref.cast %rows : memref<?x3xi32> to memref<*xi32>
  call @printMemrefShapeI32(%u4) : (memref<*xi32>) -> ()
  %differences = call @verifyMemRefI32(%u4, %u4) : (memref<*xi32>, memref<*xi32>) -> i64
  vector.print %differences : i64

  %bytes = memref.alloc() : memref<16xi8>
  %words = memref.view %bytes[%c4][%c2] : memref<16xi8> to memref<?xi32>
  %one = arith.constant 0x3FC00000 : i32
  %letters = arith.constant 0x64636261 : i32
  memref.store %one, %words[%c0] : memref<?xi32>
  memref.store %letters, %words[%c1] : memref<?xi32>
  %float = memref.view %bytes[%c4][] : memref<16xi8> to memref<f32>
  %u5 = memref.cast %float : memref<f32> to memref<*xf32>
  call @printMemrefF32(%u5) : (memref<*xf32>) -> ()
  %part = memref.subview %bytes[8] [4] [1] : memref<16xi8> to memref<4xi8, strided<[1], offset: 8>>
  %u6 = memref.cast %part : memref<4xi8, strided<[1], offset: 8>> to memref<*xi8>
  call @printMemrefI8(%u6) : (memref<*xi8>) -> ()
  %pairs = memref.view %bytes[%c4][] : memref<16xi8> to memref<2xvector<2xi16>>
  %pair = memref.load %pairs[%c1] : memref<2xvector<2xi16>>
  vector.print %pair : vector<2xi16>
  %p = memref.extract_aligned_pointer_as_index %bytes : memref<16xi8> -> index
  %q = memref.extract_aligned_pointer_as_index %words : memref<?xi32> -> index
  %shift = arith.subi %q, %p : index
  vector.print %shift : index

  %small = memref.alloc() : memref<1xf32>
  %x = memref.load %float[] : memref<f32>
  memref.store %x, %small[%c0] : memref<1xf32>
  %big = memref.realloc %small(%c4) : memref<1xf32> to memref<?xf32>
  %first = memref.atomic_rmw addf %x, %big[%c0] : (f32, memref<?xf32>) -> f32
  %second = memref.load %big[%c0] : memref<?xf32>
  vector.print %first : f32
  vector.print %second : f32
  %old = memref.generic_atomic_rmw %words[%c1] : memref<?xi32> {
  ^update(%word: i32):
    %new = arith.subi %word, %one : i32
    memref.atomic_yield %new : i32
  }
  vector.print %old : i32
  %now = memref.load %words[%c1] : memref<?xi32>
  vector.print %now : i32
  memref.dealloc %big : memref<?xf32>
  memref.dealloc %bytes : memref<16xi8>
  return
}
