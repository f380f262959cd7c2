//go:build linux

package main

// This file measures --emit-llvm. Unlike the peer, it also writes a line table for every function.

import "fmt"

func export() {
	fmt.Println("| Export | opgen-opt --emit-llvm | mlir-translate-22 | Times as fast | Share of memory |\n| --- | --- | --- | --- | --- |")
	lowered := func(shape string, ops int) string {
		name := inScratch(shape + ".llvm.mlir")
		shell(fmt.Sprintf("%s %q --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts -o %q", peerTool, workload(shape, ops), name))
		return name
	}
	compareExports("mixed 500000", lowered("mixed", 500_000), *runs)
	compareExports("chain 200000", lowered("chain", 200_000), *runs)
	compareExports("blocks 50000", lowered("blocks", 50_000), *runs)
	shell("clang-22 -S -emit-llvm -O0 -I/usr/include/stb -o - dialects/llvm/testdata/decode.c | " +
		fmt.Sprintf("mlir-translate-22 --import-llvm -o %q", inScratch("stb.llvm.mlir")))
	compareExports("stb_image at -O0", inScratch("stb.llvm.mlir"), 3**runs)
}

// compareExports also checks that LLVM accepts the export, and that it has as many functions.
func compareExports(name, file string, runs int) {
	outputs := [2]string{inScratch("ours"), inScratch("theirs")}
	ours, theirs := inTurn(runs, func() usage {
		return measure(*tool, file, "--emit-llvm", "-o", outputs[0])
	}, func() usage {
		return measure("mlir-translate-22", file, "--mlir-to-llvmir", "-o", outputs[1])
	})
	shell(fmt.Sprintf("opt-22 -disable-output %[1]q; test $(grep -c ^define %[1]q) = $(grep -c ^define %[2]q)", outputs[0], outputs[1]))
	fmt.Printf("| %s | %v | %v | %.1f | %.2f |\n", name, ours, theirs, theirs.seconds/ours.seconds, ours.megabytes/theirs.megabytes)
}
