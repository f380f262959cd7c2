//go:build linux

package main

// This file measures the general passes, on inputs that are large in each way that can cost them more than linear time.

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

// unrolled is an input: a head, some parts that are each written n times, and a tail after each.
// In them, # stands for the count so far, and + for the next. In a tail both are n.
type unrolled []string

func (r unrolled) file(name string, n int) string {
	path := inScratch(fmt.Sprint(strings.ReplaceAll(name, " ", "_"), n, ".mlir"))
	file, err := os.Create(path)
	must(err)
	out := bufio.NewWriter(file)
	for i, part := range r {
		first, end := n, n+1
		if i%2 == 1 {
			first, end = 0, n
		}
		for count := first; count < end; count++ {
			fmt.Fprintln(out, strings.NewReplacer("#", fmt.Sprint(count), "+", fmt.Sprint(count+1)).Replace(part))
		}
	}
	must(out.Flush())
	must(file.Close())
	return path
}

const (
	llvmHead = "llvm.func @f(%c: i1, %x0: i32) -> i32 {\n%one = llvm.mlir.constant(1 : i32) : i32"
	llvmSlot = "%p# = llvm.alloca %one x i32 : (i32) -> !llvm.ptr\nllvm.store %x0, %p# : i32, !llvm.ptr"
	llvmSum  = "%v# = llvm.load %p# : !llvm.ptr -> i32\n%x+ = llvm.add %x#, %v# : i32"
	llvmTail = "llvm.return %x# : i32\n}"
	funcHead = "func.func @main(%c: i1, %x0: i32) -> i32 {"
	funcTail = "return %x# : i32\n}"
	callLine = "%x+ = call @g(%c, %x#) : (i1, i32) -> i32"
	loopHead = "(%n: index, %x0: i32) -> i32 {\n%zero = arith.constant 0 : index\n%one = arith.constant 1 : index"
)

// The sizes keep MLIR, which is quadratic or worse on several, to seconds. Its inliner also canonicalizes unless it is told not to.
var middleRows = []struct {
	name, ours, theirs string
	size               int
	input              unrolled
}{
	{"calls of one block", "--inline", "--inline=default-pipeline=", 1000, unrolled{
		"func.func private @g(%c: i1, %x: i32) -> i32 {\n%a = arith.muli %x, %x : i32\n%b = arith.select %c, %a, %x : i32\nreturn %b : i32\n}\n" + funcHead, callLine, funcTail}},
	{"calls of several blocks", "--inline", "--inline=default-pipeline=", 1000, unrolled{
		"func.func private @g(%c: i1, %x: i32) -> i32 {\ncf.cond_br %c, ^a, ^b\n^a:\n%a = arith.muli %x, %x : i32\nreturn %a : i32\n^b:\nreturn %x : i32\n}\n" + funcHead, callLine, funcTail}},
	{"calls with a slot, in a loop", "--inline", "--inline=default-pipeline=", 1000, unrolled{
		strings.NewReplacer("@f", "@g", "#", "").Replace(llvmHead+"\n"+llvmSlot) + "\n%v = llvm.load %p : !llvm.ptr -> i32\nllvm.return %v : i32\n}\n" + llvmHead + "\nllvm.br ^loop\n^loop:",
		"%x+ = llvm.call @g(%c, %x#) : (i1, i32) -> i32", "llvm.cond_br %c, ^loop, ^end\n^end:\n" + llvmTail}},
	{"functions with a helper each", "--inline", "--inline=default-pipeline=", 1000, unrolled{"",
		"func.func private @g#(%x: i32) -> i32 {\n%a = arith.muli %x, %x : i32\nreturn %a : i32\n}\n" +
			"func.func @f#(%x: i32) -> i32 {\n%a = call @g#(%x) : (i32) -> i32\n%b = call @g#(%a) : (i32) -> i32\nreturn %b : i32\n}", ""}},
	{"a chain of calls", "--inline", "--inline=default-pipeline=", 25, unrolled{"func.func @main(%x: i32) -> i32 {\n%a = call @g0(%x) : (i32) -> i32\nreturn %a : i32\n}",
		"func.func private @g#(%x: i32) -> i32 {\n%a = arith.muli %x, %x : i32\n%b = call @g+(%a) : (i32) -> i32\nreturn %b : i32\n}",
		"func.func private @g#(%x: i32) -> i32 {\nreturn %x : i32\n}"}},
	{"slots in one block", "--mem2reg", "--mem2reg", 300, unrolled{llvmHead, llvmSlot, "", llvmSum, llvmTail}},
	{"one slot in many blocks", "--mem2reg", "--mem2reg", 500, unrolled{llvmHead + "\n" + strings.ReplaceAll(llvmSlot, "#", ""),
		"llvm.cond_br %c, ^a#, ^b#\n^a#:\n%v# = llvm.load %p : !llvm.ptr -> i32\n%w# = llvm.add %v#, %one : i32\nllvm.store %w#, %p : i32, !llvm.ptr\nllvm.br ^b#\n^b#:",
		"%x# = llvm.load %p : !llvm.ptr -> i32\n" + llvmTail}},
	{"slots and blocks", "--mem2reg", "--mem2reg", 100, unrolled{llvmHead, llvmSlot, "",
		"llvm.cond_br %c, ^a#, ^b#\n^a#:\nllvm.store %one, %p# : i32, !llvm.ptr\nllvm.br ^b#\n^b#:", "", llvmSum, llvmTail}},
	{"functions with a nest of loops each", "--loop-invariant-code-motion", "--loop-invariant-code-motion", 2000, unrolled{"",
		"func.func @f#" + loopHead + "\n%r = scf.for %i = %zero to %n step %one iter_args(%s = %x0) -> i32 {\n%q = scf.for %j = %zero to %n step %one iter_args(%t = %s) -> i32 {\n" +
			"%a = arith.muli %x0, %x0 : i32\n%b = arith.addi %a, %s : i32\n%d = arith.divui %b, %a : i32\n%e = arith.xori %d, %t : i32\nscf.yield %e : i32\n}\nscf.yield %q : i32\n}\nreturn %r : i32\n}", ""}},
	{"one long loop", "--loop-invariant-code-motion", "--loop-invariant-code-motion", 20_000, unrolled{
		"func.func @f" + loopHead + "\n%r = scf.for %i = %zero to %n step %one iter_args(%s0 = %x0) -> i32 {",
		"%x+ = arith.muli %x#, %x0 : i32\n%s+ = arith.addi %s#, %x+ : i32", "scf.yield %s# : i32\n}\nreturn %r : i32\n}"}},
	{"loops of blocks", "--loop-invariant-code-motion", "--loop-invariant-code-motion", 10_000, unrolled{funcHead,
		"cf.br ^a#\n^a#:\n%x+ = arith.muli %x#, %x0 : i32\ncf.cond_br %c, ^a#, ^b#\n^b#:", funcTail}},
	{"constants through regions and calls", "--sccp", "--sccp", 500, unrolled{
		"func.func private @g(%c: i1, %x: i32) -> i32 {\nreturn %x : i32\n}\nfunc.func @main(%c: i1) -> i32 {\n%x0 = arith.constant 3 : i32",
		"%k# = arith.cmpi eq, %x#, %x0 : i32\n%y# = scf.if %k# -> i32 {\nscf.yield %x# : i32\n} else {\n%z = arith.muli %x#, %x# : i32\nscf.yield %z : i32\n}\n" +
			"%x+ = call @g(%c, %y#) : (i1, i32) -> i32", funcTail}},
}

func middleEnd() {
	header()
	shell("clang-22 -S -emit-llvm -O1 -Xclang -disable-llvm-passes -I/usr/include/stb -o - dialects/llvm/testdata/decode.c | " +
		fmt.Sprintf("mlir-translate-22 --import-llvm -o %q", inScratch("unoptimised.mlir")))
	comparePass("stb_image", inScratch("unoptimised.mlir"), "--mem2reg", "--mem2reg")
	comparePass("mixed 500000", workload("mixed", 500_000), "--sccp", "--sccp")
	for _, row := range middleRows {
		comparePass(fmt.Sprint(row.name, ", ", 10*row.size), row.input.file(row.name, 10*row.size), row.ours, row.theirs)
	}
	fmt.Println("\n| Ten times the input | Times the time | Times the memory |\n| --- | --- | --- |")
	for _, row := range middleRows {
		at := func(n int) func() usage {
			file := row.input.file(row.name, n)
			return func() usage { return measure(*tool, file, row.ours, "-o", os.DevNull) }
		}
		growth(row.name+" "+row.ours, at(10_000), at(100_000))
	}
}

// comparePass is compare for a pass whose flag differs between the two.
func comparePass(name, file, ourFlag, theirFlag string) {
	side := func(program, flag, output string) func() usage {
		return func() usage {
			return measure(program, file, "--allow-unregistered-dialect", flag, "-o", inScratch(output))
		}
	}
	ours, theirs := inTurn(*runs, side(*tool, ourFlag, "ours"), side(peerTool, theirFlag, "theirs"))
	shell(fmt.Sprintf("test $(wc -l < %q) -le $(($(wc -l < %q) * 105 / 100))", inScratch("ours"), inScratch("theirs")))
	fmt.Printf("| %s %s | %v | %v | %.1f | %.2f |\n", name, ourFlag, ours, theirs, theirs.seconds/ours.seconds, ours.megabytes/theirs.megabytes)
}
