package tollvm_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/tollvm"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	module, _ := text.Parse(ir.NewContext(all.Dialects()...), "input", `
		func.func @both(%i: index) -> (index, i1) {
		  %twice = arith.addi %i, %i overflow<nsw> : index
		  %grew = arith.cmpi sgt, %twice, %i : index
		  return %twice, %grew : index, i1
		}`)
	if err := tollvm.Convert(module); err != nil {
		panic(err)
	}
	// The printer ends some lines with a space, as MLIR's does.
	fmt.Println(strings.ReplaceAll(text.Format(module), " \n", "\n"))
	// Output:
	// module {
	//   llvm.func @both(%arg0: i64) -> !llvm.struct<(i64, i1)> {
	//     %0 = llvm.add %arg0, %arg0 overflow<nsw> : i64
	//     %1 = llvm.icmp "sgt" %0, %arg0 : i64
	//     %2 = llvm.mlir.poison : !llvm.struct<(i64, i1)>
	//     %3 = llvm.insertvalue %0, %2[0] : !llvm.struct<(i64, i1)>
	//     %4 = llvm.insertvalue %1, %3[1] : !llvm.struct<(i64, i1)>
	//     llvm.return %4 : !llvm.struct<(i64, i1)>
	//   }
	// }
}

// runCompiled ignores the exit status, which is whatever a function without results leaves.
func runCompiled(t *testing.T, src, entry string, flags ...string) string {
	out, _ := peer.Try(t, compiled(t, src), "lli-22", append(flags, "--entry-function="+entry)...)
	return out
}

func TestProgramsPrintTheSameAsMachineCode(t *testing.T) {
	data, err := os.ReadFile("testdata/programs.mlir")
	require.NoError(t, err)
	for src := range strings.SplitSeq(string(data), "// -----") {
		entry := regexp.MustCompile(`@(\w+)\(\) \{`).FindStringSubmatch(src)[1]
		t.Run(entry, func(t *testing.T) {
			want, errs := tool(src, "--run="+entry)
			require.Empty(t, errs)
			require.NotEmpty(t, want)
			got, errs := tool(src, "--convert-to-llvm", "--run="+entry)
			assert.Equal(t, want, got+errs)
			assert.Equal(t, want, runCompiled(t, src, entry))
		})
	}
}

func TestTheCorpusRunsAsMachineCode(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(peer.Shared(t, "corpus/arrays-run"), "*.txtar"))
	require.NoError(t, err)
	runtime := peer.File(t, "/usr/lib/llvm-22/lib/libmlir_runner_utils.so")
	ran := 0
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		require.NoError(t, err)
		parts := map[string]string{}
		for _, part := range archive.Files {
			parts[part.Name] = string(part.Data)
		}
		for name, src := range parts {
			number, isInput := strings.CutSuffix(name, ".in")
			if !isInput {
				continue
			}
			if _, errs := tool(src, "--convert-to-llvm"); errs != "" {
				assert.Regexp(t, "only one dimension|tensors must become memrefs", errs, file)
				continue
			}
			ran++
			assert.Equal(t, parts[number+".stdout"], runCompiled(t, src, strings.TrimSpace(parts[number+".entry"]), "--dlopen="+runtime), file)
		}
	}
	assert.GreaterOrEqual(t, ran, 30)
}

func TestCCallsAndIsCalled(t *testing.T) {
	code := compiled(t, `
		!row = memref<?xf32, strided<[?], offset: ?>>
		func.func private @show(!row) attributes {llvm.emit_c_interface}
		func.func @first(%m: !row) -> f32 {
		  %x = affine.load %m[0] : !row
		  return %x : f32
		}
		func.func @scaled(%m: !row, %by: f32) -> (memref<?xf32>, index) attributes {llvm.emit_c_interface} {
		  call @show(%m) : (!row) -> ()
		  %zero = arith.constant 0 : index
		  %n = memref.dim %m, %zero : !row
		  %r = memref.alloc(%n) : memref<?xf32>
		  affine.for %i = 0 to %n {
		    %x = affine.load %m[%i] : !row
		    %y = arith.mulf %x, %by : f32
		    affine.store %y, %r[%i] : memref<?xf32>
		  }
		  return %r, %n : memref<?xf32>, index
		}`)
	program := filepath.Join(t.TempDir(), "program")
	peer.Run(t, code, "clang-22", "-w", "testdata/caller.c", "-x", "ir", "-", "-o", program)
	assert.Equal(t, "2 4 6 20 40 60 3 5\n", peer.Run(t, "", program))
}

func TestAFailedAssertionSaysWhy(t *testing.T) {
	out, err := peer.Try(t, compiled(t, `
		func.func private @puts(!llvm.ptr)
		func.func @main() {
		  %no = arith.constant false
		  cf.assert %no, "too late"
		  return
		}`), "lli-22")
	assert.ErrorContains(t, err, "aborted")
	assert.Equal(t, "too late\n", out)
}

func TestWhatIsLeftIsNamed(t *testing.T) {
	inFunction := func(op string) string { return "func.func @f(%n: index, %s: f8E4M3FN) {\n" + op + "\nreturn\n}" }
	for src, want := range map[string]string{
		inFunction(`"my.op"() : () -> ()`):                                        "2:1: error: 'my.op' op cannot be converted to LLVM; lower it first",
		inFunction(`%v = vector.broadcast %n : index to vector<2x2xindex>`):       "2:6: error: 'vector.broadcast' op .* only one dimension",
		inFunction(`%v = vector.broadcast %n : index to vector<100000000xindex>`): "2:6: error: 'vector.broadcast' op .* over 65536 lanes",
		inFunction(`%x = arith.addf %s, %s : f8E4M3FN`):                           "2:6: error: 'arith.addf' op .* cannot compute with f8E4M3FN",
		inFunction(`%m = memref.alloc()[%n] : memref<4xf32, strided<[?]>>`):       "2:6: error: 'memref.alloc' op .* static strides",
		inFunction(`%x = builtin.unrealized_conversion_cast %n : index to f32
			llvm.intr.fabs(%x) : (f32) -> f32`): `2:6: error: 'builtin.unrealized_conversion_cast' op from \[i64\] to \[f32\]`,
		inFunction("return\n^dead(%t: tensor<f32>):"):                                        "3:7: error: a block's argument .* tensors must become memrefs",
		inFunction(`%m = memref.alloc() : memref<f32>`) + "\nfunc.func @malloc() { return }": "2:6: error: .* call of 'malloc' .* rename that",
		"func.func @f(%t: tensor<4xf32>) { return }":                                         "1:1: error: 'func.func' op .* tensor<4xf32>",
		"func.func private @f(memref<4xf32, affine_map<(i) -> (i mod 2)>>)":                  "1:1: error: 'func.func' op .* needs strides",
		"func.func private @f(memref<?xf32>) attributes {llvm.bareptr}":                      "1:1: error: 'func.func' op .* static shape",
		"%c = arith.constant true\nscf.if %c {}":                                             "2:1: error: 'scf.if' op cannot become branches inside 'builtin.module'",
	} {
		out, errs := tool(src, "--convert-to-llvm", "--allow-unregistered-dialect")
		assert.Empty(t, out)
		assert.Regexp(t, "^<stdin>:"+want, errs)
		assert.Equal(t, 1, strings.Count(errs, "error: "), errs)
	}
	_, errs := tool(inFunction(""), "--pass-pipeline=builtin.module(func.func(convert-to-llvm))")
	assert.Contains(t, errs, "convert its module")
}

func TestEachModuleDeclaresWhatItNeeds(t *testing.T) {
	const printing = "func.func @str() {\nvector.print str \"a\"\nvector.print str \"a\"\nreturn\n}\n"
	out, errs := tool(printing+"module @inner {\n"+printing+"}", "--convert-to-llvm")
	require.Empty(t, errs)
	assert.Equal(t, 2, strings.Count(out, "llvm.func @printf"))
	assert.Equal(t, 2, strings.Count(out, "llvm.mlir.global"))
	assert.NotContains(t, out, "tollvm")
}

func TestAnExtensionLowersOthersOpsAndTypes(t *testing.T) {
	ctx := ir.NewContext(all.Dialects()...)
	ctx.AllowUnregistered(true)
	module, err := text.Parse(ctx, "input", `
		func.func @f(%pair: tuple<index, f32>, %nothing: none) -> (none, tuple<index, f32>) {
		  "my.log"(%pair) : (tuple<index, f32>) -> ()
		  return %nothing, %pair : none, tuple<index, f32>
		}`)
	require.NoError(t, err)
	lowerLog := func(op *ir.Operation, r *rewrite.Rewriter) bool {
		log := llvm.NewFunctionType(ctx, llvm.NewVoidType(ctx), []ir.Type{ctx.I(64)})
		tollvm.Call(r.Builder, op.Loc(), "log_index", log, r.Parts(op.Operand(0))[0])
		r.Erase(op)
		return true
	}
	require.NoError(t, tollvm.Convert(module, tollvm.Extension{
		Patterns: []rewrite.Pattern{{Root: "my.log", Apply: lowerLog}},
		SplitType: func(t ir.Type) ([]ir.Type, bool) {
			if tuple, ok := t.(*ir.TupleType); ok {
				return tuple.Types(), true
			}
			return nil, t == ir.Type(ctx.None())
		},
	}))
	require.NoError(t, ir.Verify(module))
	assert.Contains(t, module.String(), "llvm.func @log_index(i64)")
	assert.Contains(t, module.String(), "llvm.func @f(%arg0: i64, %arg1: f32) -> !llvm.struct<(i64, f32)> {\n    llvm.call @log_index(%arg0)")
}
