//go:build linux

package main

// This file measures the generator.

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// fiveOps is a dialect of calc.yaml's size for the peer, and fiveOpsSource the C++ that it needs.
const fiveOps = `include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Calc : Dialect { let name = "calc"; let cppNamespace = "calc"; }
foreach n = ["a", "b", "c", "d", "e"] in
def Calc_Op#n : Op<Calc, n, [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs);
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "$lhs $rhs attr-dict type($result)";
}`

const fiveOpsSource = `#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#define GET_OP_CLASSES
#include "ops.h.inc"
#define GET_OP_CLASSES
#include "ops.cpp.inc"
`

func write(name, text string) {
	must(os.MkdirAll(filepath.Dir(inScratch(name)), 0o777))
	must(os.WriteFile(inScratch(name), []byte(text), 0o666))
}

func generator() {
	userTool()
	calc, err := os.ReadFile(filepath.Join(*shared, "examples", "calc.yaml"))
	must(err)
	write("user/ops.td", fiveOps)
	write("user/peer.cxx.txt", fiveOpsSource)

	edits := 0
	ours, theirs := inTurn(*runs, func() usage {
		edits++
		write("user/defs/calc.yaml", strings.Replace(string(calc), "`limit`", fmt.Sprintf("`limit%d_%d`", os.Getpid(), edits), 1))
		return inUser("go generate ./... && go build -o .. ./cmd/calc-opt")
	}, func() usage {
		return inUser("I=-I$(llvm-config-22 --includedir); mlir-tblgen-22 $I -gen-op-decls ops.td -o ops.h.inc; " +
			"mlir-tblgen-22 $I -gen-op-defs ops.td -o ops.cpp.inc; g++ -std=c++17 -O0 $I -x c++ -c peer.cxx.txt -o ../peer.o")
	})
	fmt.Printf("From an edit to a linked tool: %.2f s, against %.2f s to an object file: %.1f times as fast\n", ours.seconds, theirs.seconds, theirs.seconds/ours.seconds)

	// A flag that changes each time makes the compiler start cold on those packages alone.
	cold := func(packages string) usage {
		edits++
		return shell(fmt.Sprintf("go build -gcflags=%s=-trimpath=cold%d_%d %[1]s", packages, os.Getpid(), edits))
	}
	ours, theirs = inTurn(1, func() usage { return measure(inScratch("opgen"), "check") }, func() usage { return cold("./dialects/...") })
	fmt.Printf("Generating all shipped dialects: %.1f s, against %.1f s to compile them\n", ours.seconds, theirs.seconds)
	fmt.Printf("Compiling the llvm dialect: %.1f s\n\n", cold("./dialects/llvm").seconds)

	spec := func(ops int) func() usage {
		head, _, _ := strings.Cut(string(calc), "\nops:")
		text := head + "\nops:\n"
		for i := range ops {
			text += fmt.Sprintf("  op%d: {family: Binary, eval: lhs + %[1]d}\n", i)
		}
		name := fmt.Sprint("spec", ops, ".yaml")
		write(name, text)
		return func() usage { return measure(inScratch("opgen"), "generate", "-C", inScratch("user"), inScratch(name)) }
	}
	fmt.Println("| Ten times the input | Times the time | Times the memory |\n| --- | --- | --- |")
	growth("A spec of 200 ops", spec(200), spec(2000))
}
