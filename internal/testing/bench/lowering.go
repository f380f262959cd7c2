//go:build linux

package main

// This file measures the lowering passes: on many small functions, and on one that is long.

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

// kernelFunction has a name that ends in NUMBER.
const kernelFunction = `func.func @kernelNUMBER(%a: memref<?x16xf32>, %x: memref<16xf32>, %n: index, %seed: i32) -> (f32, i32) {
  %zero = arith.constant 0.0 : f32
  %factor = arith.constant NUMBER : i32
  %y = memref.alloc(%n) : memref<?xf32>
  %total, %hash = affine.for %i = 0 to %n iter_args(%t = %zero, %h = %seed) -> (f32, i32) {
    %dot = affine.for %j = 0 to 16 iter_args(%sum = %zero) -> f32 {
      %p = affine.load %a[%i, %j] : memref<?x16xf32>
      %q = affine.load %x[15 - %j] : memref<16xf32>
      %pq = arith.mulf %p, %q : f32
      %next = arith.addf %sum, %pq : f32
      affine.yield %next : f32
    }
    affine.if affine_set<(i) : (i - 2 >= 0)>(%i) {
      affine.store %dot, %y[%i - 2] : memref<?xf32>
    }
    %size = math.absf %dot : f32
    %more = arith.addf %t, %size : f32
    %count = arith.index_cast %i : index to i32
    %scaled = arith.muli %h, %factor : i32
    %mixed = arith.xori %scaled, %count : i32
    affine.yield %more, %mixed : f32, i32
  }
  memref.dealloc %y : memref<?xf32>
  return %total, %hash : f32, i32
}
`

// The parts of long functions. Each turns %vNUMBER into %vNEXT.
const (
	affinePart = `%vNEXT = affine.for %iNUMBER = 0 to 8 iter_args(%aNUMBER = %vNUMBER) -> i64 {
  %xNUMBER = affine.load %m[%iNUMBER * 2 + 1] : memref<?xi64>
  %sNUMBER = arith.addi %aNUMBER, %xNUMBER : i64
  affine.yield %sNUMBER : i64
}
`
	branchPart = `%cNUMBER = arith.cmpi slt, %vNUMBER, %v0 : i64
%vNEXT = scf.if %cNUMBER -> i64 {
  %sNUMBER = arith.addi %vNUMBER, %v0 : i64
  scf.yield %sNUMBER : i64
} else {
  scf.yield %vNUMBER : i64
}
`
	callPart = `%sNUMBER = memref.alloca() : memref<i64>
memref.store %vNUMBER, %sNUMBER[] : memref<i64>
%xNUMBER = memref.load %sNUMBER[] : memref<i64>
%vNEXT = func.call @long(%xNUMBER, %m) : (i64, memref<?xi64>) -> i64
`
	castPart = `%pNUMBER:2 = builtin.unrealized_conversion_cast %vNUMBER : i64 to i32, i32
%qNUMBER = builtin.unrealized_conversion_cast %pNUMBER#0, %pNUMBER#1 : i32, i32 to i64
%vNEXT = arith.addi %qNUMBER, %v0 : i64
`
)

// repeated writes a file with n numbered copies of a text. It is not held in memory, which would count toward later processes' peaks.
func repeated(name, head, text, tail string, n int) string {
	name = inScratch(fmt.Sprint(name, n, ".mlir"))
	file, err := os.Create(name)
	must(err)
	out := bufio.NewWriter(file)
	out.WriteString(head)
	for i := range n {
		out.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "NUMBER", fmt.Sprint(i)), "NEXT", fmt.Sprint(i+1)))
	}
	out.WriteString(tail)
	must(out.Flush())
	must(file.Close())
	return name
}

func longFunction(name, part string, n int) string {
	return repeated(name, "func.func @long(%v0: i64, %m: memref<?xi64>) -> i64 {\n", part, fmt.Sprintf("return %%v%d : i64\n}\n", n), n)
}

// lowered returns the file that MLIR makes of another, so that each pass starts from the same input in both tools.
func lowered(file, flag string) string {
	shell(fmt.Sprintf("%s %q %s -o %q", peerTool, file, flag, file+flag))
	return file + flag
}

func lowering() {
	const kernels, parts = 10_000, 50_000
	header()
	file := repeated("kernels", "", kernelFunction, "", kernels)
	for _, flag := range []string{"--lower-affine", "--convert-scf-to-cf", "--convert-to-llvm"} {
		compare(fmt.Sprint(kernels, " kernels, ", flag), file, *runs, flag)
		file = lowered(file, flag)
	}
	shapes := []struct {
		name, flag string
		at         func(n int) string
	}{
		{"loops", "--lower-affine", func(n int) string { return longFunction("loops", affinePart, n) }},
		{"ifs", "--convert-scf-to-cf", func(n int) string { return longFunction("ifs", branchPart, n) }},
		{"blocks", "--convert-to-llvm", func(n int) string { return ownLowering(longFunction("blocks", branchPart, n), "--convert-scf-to-cf") }},
		{"slots and calls", "--convert-to-llvm", func(n int) string { return longFunction("calls", callPart, n) }},
		{"casts", "--reconcile-unrealized-casts", func(n int) string { return longFunction("casts", castPart, n) }},
	}
	for _, shape := range shapes {
		n := parts
		if shape.name == "ifs" {
			n /= 20 // MLIR takes time and memory in the square of this one
		}
		compare(fmt.Sprint(n, " ", shape.name, " in one function, ", shape.flag), shape.at(n), *runs, shape.flag)
	}
	fmt.Println("\n| Ten times the input | Times the time | Times the memory |\n| --- | --- | --- |")
	for _, shape := range shapes {
		run := func(n int) func() usage {
			file := shape.at(n)
			return func() usage { return measure(*tool, file, shape.flag, "-o", os.DevNull) }
		}
		growth(shape.name+" "+shape.flag, run(parts/5), run(2*parts))
	}
}

func ownLowering(file, flag string) string {
	measure(*tool, file, flag, "-o", file+flag)
	return file + flag
}
