//go:build linux

package main

// This file measures bytecode.

import (
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
)

func bytecodeRows() {
	header()
	for _, w := range []struct {
		shape string
		ops   int
	}{{"mixed", 1_000_000}, {"chain", 500_000}, {"blocks", 200_000}} {
		compareBytecode(fmt.Sprint(w.shape, " ", w.ops, ", bytecode to bytecode"), workload(w.shape, w.ops), *runs)
	}
	shell("clang-22 -S -emit-llvm -O0 -g -I/usr/include/stb -o - dialects/llvm/testdata/decode.c | " +
		fmt.Sprintf("mlir-translate-22 --import-llvm --mlir-print-debuginfo -o %q", inScratch("debug.mlir")))
	compareBytecode("stb_image at -O0 -g, bytecode to bytecode", inScratch("debug.mlir"), 3**runs)

	fmt.Println("\n| Weights, read and written | opgen-opt | mlir-opt-22 | Memory, in sizes of the file |\n| --- | --- | --- | --- |")
	for _, kind := range []string{"dense", "dense_resource"} {
		// Another process makes the file, since this one's memory would count toward the peak of those started later.
		self, err := os.Executable()
		must(err)
		file := inScratch("weights.mlirbc")
		shell(fmt.Sprintf("%s=%s %q > %q", weightsVariable, kind, self, file))
		ours, theirs := inTurn(*runs, rewriting(*tool, file, "ours"), rewriting(peerTool, file, "theirs"))
		shell(fmt.Sprintf("cmp %q %q", file, inScratch("ours")))
		fmt.Printf("| 500 MB as %s | %v | %v | %.2f |\n", kind, ours, theirs, ours.megabytes/(layers*layerBytes>>20))
	}
}

func rewriting(program, file, output string) func() usage {
	return func() usage {
		return measure(program, file, "--allow-unregistered-dialect", "--emit-bytecode", "-o", inScratch(output))
	}
}

// compareBytecode gives both tools what mlir-opt writes for a text, and checks that it reads their outputs as one program.
func compareBytecode(name, text string, runs int) {
	file := inScratch("input.mlirbc")
	measure(peerTool, text, "--emit-bytecode", "-o", file)
	ours, theirs := inTurn(runs, rewriting(*tool, file, "ours"), rewriting(peerTool, file, "theirs"))
	shell(fmt.Sprintf("cd %q; for side in ours theirs; do %s $side --mlir-print-debuginfo -o $side.mlir; done; cmp ours.mlir theirs.mlir", scratch, peerTool))
	fmt.Printf("| %s | %v | %v | %.1f | %.2f |\n", name, ours, theirs, theirs.seconds/ours.seconds, ours.megabytes/theirs.megabytes)
}

const (
	layers, layerBytes = 50, 10 << 20
	// weightsVariable makes the program write weights of that kind, in place of measuring.
	weightsVariable = "OPGEN_BENCH_WEIGHTS"
)

func init() {
	if kind := os.Getenv(weightsVariable); kind != "" {
		writeWeights(kind)
		os.Exit(0)
	}
}

func writeWeights(kind string) {
	ctx := ir.NewContext()
	ctx.AllowUnregistered(true)
	module, t := ir.NewModule(ctx, ir.Location{}), ir.NewTensorType(ctx.I(8), layerBytes)
	random, data := rand.NewChaCha8([32]byte{}), make([]byte, layerBytes)
	for range layers {
		_, _ = random.Read(data) // which cannot fail
		var value ir.Attribute
		if kind == "dense" {
			dense, err := ir.DenseFromBytes(t, data)
			must(err)
			value = dense
		} else {
			resource := ir.NewResource(ctx, "layer")
			resource.SetData(string(data), 16)
			value = ir.NewDenseResourceAttr(t, resource)
		}
		state := ir.OpState{Def: ctx.OpDef("model.layer"), Attrs: []ir.NamedAttr{{Name: "weights", Value: value}}}
		ir.NewOperation(&state).MoveTo(ir.AtEnd(module.Region(0).Entry()))
	}
	must(bytecode.Write(os.Stdout, module, bytecode.Options{}))
}
