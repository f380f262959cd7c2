package tollvm_test

// This file runs random programs as machine code: lowered by MLIR, and by all of opgen's passes.

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/complex"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/toolkit"
	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/internal/testing/runtest"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/random"
	"github.com/opgen/opgen/ir/text"
)

var loweringFlags = []string{"--lower-affine", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"}

// tool runs opgen-opt on a text.
func tool(src string, flags ...string) (stdout, stderr string) {
	var out, errs strings.Builder
	t := toolkit.Tool(runtest.Dialects()...)
	t.Libraries = runtest.Libraries()
	t.Run(flags, strings.NewReader(src), &out, &errs)
	return out.String(), errs.String()
}

// compiled returns the LLVM IR of a program, after some passes and the lowering.
func compiled(t *testing.T, src string, passes ...string) string {
	t.Helper()
	code, errs := tool(src, slices.Concat(passes, loweringFlags, []string{"--emit-llvm"})...)
	require.Empty(t, errs)
	return code
}

// peerFlags has the passes that MLIR needs for what its --convert-to-llvm lacks.
var peerFlags = []string{
	"--convert-vector-to-scf", "--lower-vector-mask", "--lower-vector-multi-reduction", "--expand-realloc", "--expand-strided-metadata", "--memref-expand",
	"--lower-affine", "--convert-vector-to-llvm", "--convert-math-to-funcs", "--convert-math-to-llvm", "--convert-math-to-libm",
	"--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts",
}

// beyondPeer has the ops that MLIR does not lower, or only by formulas of its own for which no spec gives the bits.
var beyondPeer = []string{
	"complex.angle", "complex.atan2", "complex.conj", "complex.cos", "complex.eq", "complex.exp", "complex.expm1", "complex.log", "complex.log1p", "complex.neg", "complex.neq",
	"complex.pow", "complex.powi", "complex.rsqrt", "complex.sign", "complex.sin", "complex.sqrt", "complex.tan", "complex.tanh", "complex.bitcast",
	"math.clampf", "math.isnormal", "math.isfinite", "math.isinf", "math.isnan", "memref.transpose", "vector.scan", "vector.vscale", "vector.mask", "vector.type_cast",
}

// isLowerableByPeer also leaves out bf16, for which lli needs a newer libgcc than Debian has.
func isLowerableByPeer(op *ir.Operation) bool {
	return isLowerable(op) && !slices.Contains(beyondPeer, op.Name()) && !slices.ContainsFunc(op.Results(), func(v *ir.Value) bool {
		return strings.Contains(v.Type().String(), "bf16")
	})
}

// showBits prints each number that main returns as its bits, in place of returning it.
func showBits(main funcs.FuncOp) {
	exit := main.Body().Entry().Last()
	b, loc, c := ir.NewBuilder(exit.Context()).At(ir.Before(exit)), exit.Loc(), exit.Context()
	var show func(v *ir.Value)
	show = func(v *ir.Value) {
		width, _ := ir.BitWidth(v.Type())
		switch t := v.Type().(type) {
		case *ir.VectorType:
			for _, lane := range vector.NewToElementsOp(b, loc, v).Elements() {
				show(lane)
			}
		case *ir.ComplexType:
			show(complex.NewReOp(b, loc, v).Result())
			show(complex.NewImOp(b, loc, v).Result())
		case *ir.FloatType:
			isNaN := arith.NewCmpFOp(b, loc, v, v, arith.CmpFPredicateUno).Result()
			show(arith.NewSelectOp(b, loc, isNaN, arith.Int(b, loc, c.I(width), -1), arith.NewBitcastOp(b, loc, v, c.I(width)).Result()).Result())
		case *ir.IntegerType:
			if t.Signedness() == ir.Signless {
				show(arith.NewIndexCastUIOp(b, loc, v, c.Index()).Result())
			}
		default:
			vector.NewPrintBuilder(b, loc).Source(v).Build()
		}
	}
	for _, v := range exit.Operands() {
		show(v)
	}
	vector.NewPrintBuilder(b, loc).StringLiteral("end\n").Build()
	exit.SetOperands()
	main.SetFunctionType(ir.NewFunctionType(c, nil, nil))
}

// program has functions whose names end in its seed. meant is what the interpreter prints for it.
type program struct {
	seed       uint64
	src, meant string
}

func randomPrograms(t *testing.T, names string, first, count uint64) (programs []program) {
	generator, err := random.New(ir.NewContext(runtest.Dialects()...), strings.Fields(names), runtest.Libraries())
	require.NoError(t, err)
	generator.Allows = isLowerableByPeer
	for seed := first; seed < first+count; seed++ {
		module, err := generator.Program(seed)
		require.NoError(t, err)
		main, _ := funcs.AsFuncOp(module.Region(0).Entry().Last())
		showBits(main)
		var output strings.Builder
		machine := interp.New(module, interp.Options{Libraries: runtest.Libraries(), Output: &output})
		require.NoError(t, machine.Session(context.Background(), func(f *interp.Frame) { f.Call(main.Operation(), nil) }))
		p := program{seed: seed, meant: strings.TrimSuffix(output.String(), "end\n")}
		for function := range module.Children() {
			p.src += strings.NewReplacer("@body", fmt.Sprint("@body", seed), "@main", fmt.Sprint("@main", seed)).Replace(text.Format(function)) + "\n"
		}
		programs = append(programs, p)
	}
	return programs
}

// throughPeer returns what MLIR has made of the parts of a text that it can lower.
func throughPeer(t *testing.T, src string) string {
	lowered, _ := peer.Try(t, src, "mlir-opt-22", append(peerFlags, "--split-input-file")...)
	code, _ := peer.Try(t, lowered, "mlir-translate-22", "--mlir-to-llvmir", "--allow-unregistered-dialect", "--split-input-file")
	return code
}

func thoseThePeerLowers(t *testing.T, programs []program) []program {
	var apart []string
	for _, p := range programs {
		apart = append(apart, p.src)
	}
	code := throughPeer(t, strings.Join(apart, "// -----\n"))
	return slices.DeleteFunc(programs, func(p program) bool { return !strings.Contains(code, fmt.Sprintf("@main%d(", p.seed)) })
}

func together(programs []program) string {
	var functions, calls string
	for _, p := range programs {
		functions += p.src
		calls += fmt.Sprintf("call @main%d() : () -> ()\n", p.seed)
	}
	return functions + "func.func @main() -> i32 {\n" + calls + "%ok = arith.constant 0 : i32\nreturn %ok : i32\n}\n"
}

func outputs(t *testing.T, code string, flags ...string) []string {
	return strings.Split(peer.Run(t, code, "lli-22", append(flags, "-O0")...), "end\n")
}

var middleEnd = []string{"--inline", "--mem2reg", "--sccp", "--loop-invariant-code-motion", "--canonicalize", "--cse"}

func TestRandomProgramsRunAsThroughMLIR(t *testing.T) {
	peer.Need(t, "mlir-opt-22", "mlir-translate-22", "lli-22")
	runtime := peer.File(t, "/usr/lib/llvm-22/lib/libmlir_c_runner_utils.so")
	for _, names := range kinds {
		t.Run(names, func(t *testing.T) {
			t.Parallel()
			programs := thoseThePeerLowers(t, randomPrograms(t, names, *firstProgram, 2**programCount))
			require.GreaterOrEqual(t, len(programs), int(*programCount), "MLIR lowers half of the programs")
			src := together(programs)
			theirs := outputs(t, throughPeer(t, src), "--dlopen="+runtime)
			for _, passes := range [][]string{nil, middleEnd} {
				ours, alike := outputs(t, compiled(t, src, passes...)), 0
				for i, p := range programs {
					if ours[i] == theirs[i] {
						alike++
						continue
					}
					// MLIR has faults of its own, and folding is exact where the C library is not.
					got, peers, meant := strings.Fields(ours[i]), strings.Fields(theirs[i]), strings.Fields(p.meant)
					require.Len(t, got, len(meant), "seed %d after %v", p.seed, passes)
					for n := range got {
						assert.Contains(t, []string{peers[n], meant[n]}, got[n], "number %d of seed %d after %v", n, p.seed, passes)
					}
				}
				t.Logf("after %v, %d of %d programs print the same bits as through MLIR", passes, alike, len(programs))
				assert.Greater(t, 2*alike, len(programs))
			}
		})
	}
}
