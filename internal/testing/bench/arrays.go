//go:build linux

package main

// This file measures the array dialects, and the interpreter.

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

// arrayFunction is in sizes R and C, and its name ends in N.
const arrayFunction = `func.func @fN(%t: tensor<RxCxf32>, %m: memref<RxCxf32>, %i: index, %x: f32) -> (tensor<2xCxf32>, vector<Cx2xf32>) {
  %zero = arith.constant 0 : index
  %e = tensor.extract %t[%i, %zero] : tensor<RxCxf32>
  %u = tensor.insert %e into %t[%zero, %i] : tensor<RxCxf32>
  %s = tensor.extract_slice %u[%i, 0] [2, C] [1, 1] : tensor<RxCxf32> to tensor<2xCxf32>
  %w = tensor.insert_slice %s into %u[1, 0] [2, C] [1, 1] : tensor<2xCxf32> into tensor<RxCxf32>
  %d = tensor.dim %w, %zero : tensor<RxCxf32>
  %b = memref.alloc(%d) : memref<?xCxf32>
  %row = memref.subview %m[0, 0] [1, C] [1, 1] : memref<RxCxf32> to memref<Cxf32, strided<[1]>>
  affine.for %j = 0 to C {
    %y = memref.load %row[%j] : memref<Cxf32, strided<[1]>>
    %z = arith.addf %y, %x : f32
    affine.store %z, %m[1, %j] : memref<RxCxf32>
    memref.store %z, %b[%i, %j] : memref<?xCxf32>
  }
  %v = vector.transfer_read %b[%zero, %zero], %x : memref<?xCxf32>, vector<2xCxf32>
  %all = vector.broadcast %x : f32 to vector<Cxf32>
  %k = vector.insert %all, %v[1] : vector<Cxf32> into vector<2xCxf32>
  %first = vector.extract %k[0] : vector<Cxf32> from vector<2xCxf32>
  %sum = vector.reduction <add>, %first : vector<Cxf32> into f32
  memref.store %sum, %m[%i, %i] : memref<RxCxf32>
  %p = vector.transpose %k, [1, 0] : vector<2xCxf32> to vector<Cx2xf32>
  memref.dealloc %b : memref<?xCxf32>
  return %s, %p : tensor<2xCxf32>, vector<Cx2xf32>
}
`

// loop loads, stores and computes, for as many rounds as it is told.
const loop = `func.func @main() -> i32 {
  %n = arith.constant ROUNDS : index
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %last = arith.constant 1023 : index
  %size = arith.constant 1024 : index
  %start = arith.constant 0 : i32
  %factor = arith.constant 31 : i32
  %m = memref.alloca() : memref<1024xi32>
  scf.for %i = %zero to %size step %one { memref.store %start, %m[%i] : memref<1024xi32> }
  %hash = scf.for %i = %zero to %n step %one iter_args(%h = %start) -> i32 {
    %j = arith.andi %i, %last : index
    %old = memref.load %m[%j] : memref<1024xi32>
    %count = arith.index_cast %i : index to i32
    %new = arith.addi %old, %count : i32
    memref.store %new, %m[%j] : memref<1024xi32>
    %scaled = arith.muli %h, %factor : i32
    %next = arith.xori %scaled, %new : i32
    scf.yield %next : i32
  }
  %seven = arith.constant 127 : i32
  %status = arith.remui %hash, %seven : i32
  return %status : i32
}
`

func arrays() {
	// It is not held in memory, since that would count toward the peak of each process started later.
	file, err := os.Create(inScratch("arrays.mlir"))
	must(err)
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 15_000 {
		_, err := file.WriteString(strings.NewReplacer("N", fmt.Sprint(n), "R", fmt.Sprint(4+random.IntN(12)), "C", fmt.Sprint(4+random.IntN(12))).Replace(arrayFunction))
		must(err)
	}
	must(file.Close())
	header()
	compare("arrays, 375000 ops", inScratch("arrays.mlir"), *runs)
}

// interpreter gives LLVM the loop with its memref descriptor optimised away, so that both run the same few ops.
func interpreter() {
	write("loop.mlir", strings.Replace(loop, "ROUNDS", "5000000", 1))
	shell(fmt.Sprintf("cd %q; mlir-opt-22 loop.mlir --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts | mlir-translate-22 --mlir-to-llvmir | "+
		"opt-22 -passes=instsimplify,dce -S > loop.ll; mlir-translate-22 --import-llvm loop.ll > lowered.mlir", scratch))
	fmt.Println("| Loop | opgen-opt --run | lli-22 --force-interpreter | Times as fast |\n| --- | --- | --- | --- |")
	for _, file := range []string{"loop.mlir", "lowered.mlir"} {
		ours, theirs := inTurn(*runs, func() usage {
			return measure(*tool, inScratch(file), "--run=main", "-o", inScratch("ours"))
		}, func() usage {
			return shell(fmt.Sprintf("cd %q; status=0; lli-22 --force-interpreter loop.ll || status=$?; echo $status : i32 > theirs", scratch))
		})
		shell(fmt.Sprintf("cmp %q %q", inScratch("ours"), inScratch("theirs")))
		fmt.Printf("| %s | %v | %v | %.1f |\n", file, ours, theirs, theirs.seconds/ours.seconds)
	}
}
