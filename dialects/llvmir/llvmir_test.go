package llvmir_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/opgen/opgen/dialects/llvmir"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/internal/testing/seeded"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// inFunction puts ops on line 2.
func inFunction(ops string) string {
	return "llvm.func @f(%p: !llvm.ptr, %x: i32, %y: i32) {\n" + ops + "\nllvm.return\n}"
}

// doubling defines !t0 to !tN, each with two of the last.
func doubling(levels int) string {
	aliases := "!t0 = i8 "
	for i := range levels {
		aliases += fmt.Sprintf("!t%d = !llvm.struct<(!t%d, !t%[2]d)> ", i+1, i)
	}
	return aliases
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ src, position, message string }{
		{inFunction(`"own.op"() : () -> ()`), "2:1", "'own.op' op has no form in LLVM IR; lower it"},
		{inFunction(`"own.jump"()[^next] : () -> () ^next:`), "2:1", "lower it"},
		{inFunction(`%i = builtin.unrealized_conversion_cast %x : i32 to index`), "2:6", "--reconcile-unrealized-casts"},
		{inFunction(`llvm.mlir.global_ctors ctors = [], priorities = [], data = []`), "2:1", "at the top of the module"},
		{"\nllvm.intr.trap", "2:1", "inside a function"},
		{inFunction(`%q = llvm.alloca %x x index : (i32) -> !llvm.ptr`), "2:6", "the type index"},
		{inFunction(`%v = llvm.load %p {alignment = 3} : !llvm.ptr -> i32`), "2:6", "power of two"},
		{inFunction(`%v = llvm.bitcast %x : i32 to f64`), "2:6", "same number of bits"},
		{inFunction(`%v = llvm.trunc %x : i32 to i64`), "2:6", "narrower"},
		{inFunction(`%v = llvm.sitofp %x : i32 to vector<2xf32>`), "2:6", "same shape"},
		{inFunction(`llvm.switch %x : i32, ^a [1: ^a, 1: ^a] ^a:`), "2:1", "two cases for 1"},
		{inFunction(`llvm.indirectbr %p : !llvm.ptr, [^a(%x : i32), ^a(%y : i32)] ^a(%z: i32):`), "2:1", "different operands"},
		{inFunction(`llvm.resume %x : i32 ^next:`), "2:1", "personality"},
		{`llvm.func @""()`, "1:1", "cannot be empty"},
		{`llvm.func @"a\00b"()`, "1:1", "zero byte"},
		{`llvm.func @llvm.own() { llvm.return }`, "1:1", "intrinsics"},
		{`llvm.func @f() attributes {passthrough = [1]}`, "1:1", "a string or a pair"},
		{`llvm.func @f() attributes {passthrough = [["cold", "very"]]}`, "1:1", "takes none"},
		{`llvm.func @f() attributes {passthrough = [["alignstack", "8) x"]]}`, "1:1", "needs a number"},
		{`llvm.func @f() attributes {personality = @missing} { llvm.return }`, "1:1", "does not declare"},
		{`llvm.mlir.global @g(1.5) : i32`, "1:1", "cannot give the type i32"},
		{`llvm.mlir.global @g(0.1) : f32`, "1:1", "cannot give the type f32"},
		{`llvm.mlir.global @g(dense<1> : tensor<2xi8>) : !llvm.struct<(i8, array<99999999999 x i8>)>`, "1:1", "has other parts"},
		{`llvm.mlir.global @g(unit) : i32`, "1:1", "cannot give the type i32"},
		{`llvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<3 x i8>`, "1:1", "do not fill"},
		{`llvm.mlir.global @g(dense<1> : tensor<9999999999xi8>) : !llvm.array<9999999999 x i8>`, "1:1", "list them all"},
		{`llvm.mlir.global @g(dense_resource<gone> : tensor<2xi8>) : !llvm.array<2 x i8>`, "1:1", "has no data"},
		{doubling(25) + "\nllvm.mlir.global @g() : !t25", "2:1", "give its structs names"},
		{`llvm.mlir.global @g() : i64 {
%p = llvm.mlir.addressof @g : !llvm.ptr
%n = llvm.ptrtoint %p : !llvm.ptr to i64
%square = llvm.mul %n, %n : i64
llvm.return %square : i64 }`, "4:11", "no constant of this form"},
	} {
		written, _, err := tryExport(t, c.src)
		require.ErrorContains(t, err, "in.mlir:"+c.position+": error: ", c.src)
		require.ErrorContains(t, err, c.message)
		require.Empty(t, written)
	}
}

func TestEachKindOfFaultIsReportedOnce(t *testing.T) {
	_, _, err := tryExport(t, inFunction(strings.Repeat(`"own.a"() : () -> () "own.b"() : () -> () `, 50)))
	require.Len(t, ir.Errors(err), 2)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteFault(t *testing.T) {
	module, err := text.Parse(newContext(), "in.mlir", inFunction(""))
	require.NoError(t, err)
	require.ErrorIs(t, llvmir.Write(fullDisk{}, module), io.ErrShortWrite)
	require.ErrorContains(t, llvmir.Write(io.Discard, module.Region(0).Entry().First()), "not a module")
}

func TestWarnings(t *testing.T) {
	const variable = `#llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "">>`
	for src, what := range map[string]string{
		inFunction(strings.Repeat(`llvm.fence acquire {llvm.mmra = #llvm.mmra_tag<"a":"b">} `, 2)): `the attribute "llvm.mmra"`,
		inFunction(strings.Repeat("llvm.intr.dbg.value "+variable+" = %x : i32 ", 2)):              "debug information other than line tables",
		inFunction("llvm.intr.lifetime.start %p : !llvm.ptr"):                                      "the lifetime markers",
		inFunction(`"llvm.intr.trap"() {op_bundle_tags = 1} : () -> ()`):                           `the attribute "op_bundle_tags"`,
		"\nllvm.func @f(i32 {own.note})":                                                           `the attribute "own.note"`,
		"llvm.func @f()\nmodule {}":                                                                "a nested module",
		"\nllvm.module_flags [#llvm.mlir.module_flag<append, \"CG Profile\", []>]":                 `the module flag "CG Profile"`,
	} {
		written, warnings, err := tryExport(t, src)
		require.NoError(t, err)
		require.Len(t, warnings, 1, src)
		require.Contains(t, warnings[0], "in.mlir:2:1: ")
		require.Contains(t, warnings[0], "leaves out "+what)
		peer.Run(t, written, "opt-22", "-disable-output")
	}
}

// TestTextStaysText puts one string wherever a user can, and finds it as the only symbol.
func TestTextStaysText(t *testing.T) {
	peer.Need(t, "llvm-as-22", "llvm-nm-22")
	pieces := rapid.SampledFrom([]string{`"`, `\`, `\22`, "\n", "\r", ";", " ", "0", "%", "@", "$", "-", "é", "\xff", "a", "}", "%s"})
	seeded.Check(t, 12, func(r *rapid.T) {
		name := strings.Join(rapid.SliceOfN(pieces, 1, 6).Draw(r, "pieces"), "")
		src := strings.ReplaceAll(`module attributes {llvm.ident = NAME, llvm.dependent_libraries = #llvm.dependent_libraries<NAME>} {
			llvm.comdat @groups { llvm.comdat_selector @NAME any }
			llvm.linker_options [NAME]
			llvm.module_flags [#llvm.mlir.module_flag<error, NAME, NAME>]
			llvm.mlir.global private @text(NAME) {section = NAME}
			llvm.func @NAME(%s: !llvm.struct<NAME, (i8)>, %t: !llvm.target<NAME>) comdat(@groups::@NAME)
			    attributes {passthrough = [[NAME, NAME]], target_cpu = NAME, garbageCollector = NAME} {
			  llvm.fence syncscope(NAME) acquire loc(callsite(NAME(NAME:1:1) at NAME:2:1))
			  llvm.call @NAME(%s, %t) [NAME()] : (!llvm.struct<NAME, (i8)>, !llvm.target<NAME>) -> ()
			  llvm.inline_asm NAME, "" : () -> ()
			  llvm.return
			} }`, "NAME", ir.NewStringAttr(newContext(), name).String())
		bitcode := peer.Run(t, export(t, src), "llvm-as-22")
		require.Equal(r, name+"\n", peer.Run(t, bitcode, "llvm-nm-22", "--extern-only", "--format=just-symbols", "-"))
	})
}

// TestEdges runs branches that reach one block in several ways, and swap its arguments.
func TestEdges(t *testing.T) {
	written := export(t, `
		llvm.func @choose(%n: i32) -> i32 {
		  %ten = llvm.mlir.constant(10 : i32) : i32
		  %hundred = llvm.mlir.constant(100 : i32) : i32
		  llvm.switch %n : i32, ^swap(%n, %ten : i32, i32) [1: ^swap(%ten, %hundred : i32, i32), 2: ^swap(%hundred, %n : i32, i32)]
		^end(%r: i32):
		  llvm.return %r : i32
		^swap(%a: i32, %b: i32):
		  %less = llvm.icmp "slt" %a, %b : i32
		  llvm.cond_br %less, ^swap(%b, %a : i32, i32), ^subtract
		^never(%unset: i32):
		  llvm.br ^end(%unset : i32)
		^subtract:
		  %d = llvm.sub %a, %b : i32
		  llvm.cond_br %less, ^end(%ten : i32), ^end(%d : i32)
		}`)
	written += `
		@format = constant [10 x i8] c"%d %d %d\0A\00"
		declare i32 @printf(ptr, ...)
		define i32 @main() {
		  %a = call i32 @choose(i32 1)
		  %b = call i32 @choose(i32 2)
		  %c = call i32 @choose(i32 3)
		  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c)
		  ret i32 0
		}`
	require.Equal(t, "90 98 7\n", peer.Run(t, written, "lli-22"))
}

func TestLineTables(t *testing.T) {
	object := filepath.Join(t.TempDir(), "lines.o")
	written := export(t, `
		llvm.func @outside()
		llvm.func @plain() { llvm.intr.trap loc("a.calc":3:5) llvm.unreachable } loc("a.calc":3:1)
		llvm.func @included() { llvm.intr.trap loc("name"(fused["b.calc":7:99999, "c.calc":1:1])) llvm.unreachable } loc("a.calc":4:1)
		llvm.func @nested() {
		  llvm.intr.trap loc(callsite(callsite("inner"("b.calc":2:3) at "a.calc":9:4) at "a.calc":20:6))
		  llvm.call @plain() : () -> () loc(unknown)
		  llvm.unreachable
		} loc(unknown)
		llvm.func @nowhere() { llvm.call @plain() : () -> () loc(unknown) llvm.return loc(unknown) } loc(unknown)`)
	peer.Run(t, written, "clang-22", "--target=x86_64-linux-gnu", "-Werror", "-Wno-override-module", "-c", "-x", "ir", "-", "-o", object)
	arguments := []string{"--obj=" + object, "--pretty-print"}
	for line := range strings.Lines(peer.Run(t, "", "llvm-objdump-22", "-d", "--no-show-raw-insn", object)) {
		address, instruction, _ := strings.Cut(line, ":")
		if strings.TrimSpace(instruction) == "ud2" {
			arguments = append(arguments, "0x"+strings.TrimSpace(address))
		}
	}
	frames := peer.Run(t, "", "llvm-symbolizer-22", arguments...)
	require.Equal(t, `plain at a.calc:3:5

included at b.calc:7:0

inner at b.calc:2:3
 (inlined by) inlined at a.calc:9:4
 (inlined by) nested at a.calc:20:6

`, frames)
}

func TestLocationOfCountlessParts(t *testing.T) {
	src := `#l0 = loc("a":1:1) `
	for i := range 60 {
		src += fmt.Sprintf("#l%d = loc(callsite(#l%d at #l%[2]d)) ", i+1, i)
	}
	written, warnings, err := tryExport(t, src+inFunction("llvm.intr.trap loc(#l60)"))
	require.NoError(t, err)
	require.Len(t, warnings, 1)
	peer.Run(t, written, "opt-22", "-disable-output")
}

func FuzzExport(f *testing.F) {
	for i, module := range specExamples(f) {
		if i%8 == 0 {
			wrapInstructions(module, "f")
			f.Add(text.Format(module))
		}
	}
	for _, file := range []string{"testdata/constants.mlir", "testdata/attributes.mlir"} {
		src, err := os.ReadFile(file)
		require.NoError(f, err)
		for part := range strings.SplitSeq(string(src), "\nllvm.mlir.global ") {
			f.Add("llvm.mlir.global " + part)
		}
		f.Add(string(src))
	}
	f.Fuzz(func(t *testing.T, src string) {
		module, err := text.Parse(newContext(), "fuzz", src)
		if err != nil {
			return
		}
		err = llvmir.Write(io.Discard, module)
		_, positioned := errors.AsType[*ir.Error](err)
		require.True(t, err == nil || positioned, err)
	})
}
