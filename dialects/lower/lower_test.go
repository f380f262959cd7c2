package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/lower"
	"github.com/opgen/opgen/internal/testing/runtest"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/opt"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
)

// What the passes do to the meaning of programs is tested with package tollvm.

func ExampleSCF() {
	module, _ := text.Parse(ir.NewContext(all.Dialects()...), "input", `
		func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
		  %r = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %y : i32 }
		  return %r : i32
		}`)
	if err := lower.SCF(module); err != nil {
		panic(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
	//     cf.cond_br %arg0, ^bb1, ^bb2
	//   ^bb1:  // pred: ^bb0
	//     cf.br ^bb3(%arg1 : i32)
	//   ^bb2:  // pred: ^bb0
	//     cf.br ^bb3(%arg2 : i32)
	//   ^bb3(%0: i32):  // 2 preds: ^bb1, ^bb2
	//     return %0 : i32
	//   }
	// }
}

func run(body, flag string, dialects ...*ir.Dialect) (stdout, stderr string) {
	var out, errs strings.Builder
	tool := opt.Tool{Dialects: append(runtest.Dialects(), dialects...), Passes: []pass.Pass{lower.AffinePass(), lower.SCFPass(), lower.CastsPass()}}
	src := "func.func @f(%n: index, %c: i1, %m: memref<8xf32>, %t: tensor<8xf32>) {\n" + body + "\nreturn\n}"
	tool.Run([]string{flag, "--allow-unregistered-dialect"}, strings.NewReader(src), &out, &errs)
	return out.String(), errs.String()
}

func TestWhatIsLeftIsNamed(t *testing.T) {
	for body, want := range map[string]string{
		"memref.alloca_scope {\nscf.if %c {}\n}":                                                     "3:1: error: 'scf.if' op cannot become branches inside 'memref.alloca_scope'",
		"scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<8xf32> { scf.forall.in_parallel {} }": "2:1: error: 'scf.forall' op cannot become branches while it shares tensors",
	} {
		_, errs := run(body, "--convert-scf-to-cf")
		assert.Contains(t, errs, want)
	}
	_, errs := run("scf.if %c {}", "--convert-scf-to-cf", &ir.Dialect{Name: "cf"})
	assert.Contains(t, errs, "needs opgen's own 'cf' dialect")
}

func TestALoopKeepsItsAnnotation(t *testing.T) {
	out, errs := run("scf.for %i = %n to %n step %n {} {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>}", "--convert-scf-to-cf")
	require.Empty(t, errs)
	assert.Regexp(t, `cf.cond_br .*\^bb1.* \{llvm.loop_annotation`, out)
}

func TestDmaGetsPlainIndices(t *testing.T) {
	out, errs := run(`%tag = memref.alloc() : memref<1xi32>
		affine.dma_start %m[%n + 1], %m[0], %tag[0], %n : memref<8xf32>, memref<8xf32>, memref<1xi32>
		affine.dma_wait %tag[0], %n : memref<1xi32>`, "--lower-affine")
	require.Empty(t, errs)
	assert.Regexp(t, `memref.dma_start %arg2\[%0\], %arg2\[%c0\], %arg0, %alloc\[%c0_0\]`, out)
	assert.Regexp(t, `memref.dma_wait %alloc\[%c0_1\], %arg0`, out)
}

func TestCastsThatUndoEachOtherGo(t *testing.T) {
	out, errs := run(strings.ReplaceAll(`%p:2 = CAST %n : index to i32, i32
		%q:2 = CAST %p#0 : i32 to i16, i16
		%r = CAST %q#0, %q#1 : i16, i16 to i32
		%s = CAST %r, %p#1 : i32, i32 to f64
		%back = CAST %s : f64 to index
		%other = CAST %c : i1 to f32
		%unused = CAST %other : f32 to i8
		"t.use"(%back, %other) : (index, f32) -> ()`, "CAST", "builtin.unrealized_conversion_cast"), "--reconcile-unrealized-casts")
	assert.Contains(t, out, `"t.use"(%arg0, %0)`)
	assert.Equal(t, 1, strings.Count(out, "unrealized_conversion_cast"))
	assert.Regexp(t, `^<stdin>:7:12: warning: .* from \[i1\] to \[f32\] is left`, errs)
}
