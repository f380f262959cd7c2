package llvm_test

// This file tests the checks that depend on what is around an op.

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func parseWithAllDialects(src string) (*ir.Operation, error) {
	return text.Parse(ir.NewContext(all.Dialects()...), "test", src)
}

// assertVerdicts checks which programs are valid, and that mlir-opt says the same.
func assertVerdicts(t *testing.T, valid map[string]bool, refusal string) {
	for src, want := range valid {
		_, err := parseWithAllDialects(src)
		if want {
			assert.NoError(t, err, src)
		} else {
			assert.ErrorContains(t, err, refusal, src)
		}
	}
	peer.Need(t, "mlir-opt-22")
	for src, want := range valid {
		_, err := peer.Try(t, src, "mlir-opt-22")
		assert.Equal(t, want, err == nil, src)
	}
}

func TestWhatAnInitializerMayHold(t *testing.T) {
	programs := map[string]bool{}
	for op, valid := range map[string]bool{
		`llvm.sdiv %i, %i : i32`:           true,
		`"llvm.intr.vscale"() : () -> i32`: false,
		`llvm.intr.matrix.transpose %v {rows = 1 : i32, columns = 1 : i32} : vector<1xf32> into vector<1xf32>`: false,
		`llvm.intr.experimental.constrained.fptrunc %f tonearest ignore : f32 to f16`:                          true,
		`llvm.intr.experimental.constrained.fpext %f strict : f32 to f64`:                                      true,
		`llvm.intr.experimental.constrained.sitofp %i dynamic strict : i32 to f32`:                             true,
		`llvm.intr.experimental.constrained.uitofp %i upward maytrap : i32 to f32`:                             true,
		`llvm.inline_asm "nop", "=r,~{memory}" : () -> i32`:                                                    true,
		`llvm.inline_asm has_side_effects "nop", "=r" : () -> i32`:                                             false,
		`llvm.load %p : !llvm.ptr -> i32`:                                                                      false,
		`scf.execute_region { scf.yield }`:                                                                     false,
		`llvm.fence acquire`:                                                                                   false,
	} {
		body := `{
			%p = llvm.mlir.zero : !llvm.ptr
			%i = llvm.mlir.zero : i32
			%f = llvm.mlir.zero : f32
			%v = llvm.mlir.zero : vector<1xf32>
			` + op + `
			llvm.return %p : !llvm.ptr
		}`
		programs["llvm.mlir.global @g() : !llvm.ptr "+body] = valid
		programs["llvm.mlir.alias external @g : i32 "+body] = valid
	}
	assertVerdicts(t, programs, "cannot be in an initializer")
}

func TestAtomicPointersFollowTheDataLayout(t *testing.T) {
	size := func(space, bits int) string {
		return fmt.Sprintf("!llvm.ptr<%d> = dense<[%d, 32, 32]> : vector<3xi64>", space, bits)
	}
	programs := map[string]bool{}
	for layout, valid := range map[string]bool{
		"": true, size(1, 32): true, size(2, 24): true, size(0, 24) + "," + size(1, 8): true,
		size(1, 24): false, size(1, 4): false, size(0, 24): false,
	} {
		for _, op := range []string{
			"llvm.load %p atomic monotonic {alignment = 4} : !llvm.ptr -> !llvm.ptr<1>",
			"llvm.store %v, %p atomic monotonic {alignment = 4} : !llvm.ptr<1>, !llvm.ptr",
			"llvm.atomicrmw xchg %p, %v monotonic : !llvm.ptr, !llvm.ptr<1>",
			"llvm.cmpxchg %p, %v, %v monotonic monotonic : !llvm.ptr, !llvm.ptr<1>",
		} {
			inner := "module { llvm.func @f(%p: !llvm.ptr, %v: !llvm.ptr<1>) { " + op + " llvm.return } }"
			programs["module attributes {dlti.dl_spec = #dlti.dl_spec<"+layout+">} { "+inner+" }"] = valid
		}
	}
	assertVerdicts(t, programs, "the data layout gives it")
}

func TestEveryBlockAddressIsChecked(t *testing.T) {
	const program = `llvm.func @f() {
		llvm.blocktag <id = 1>
		ADDRESS
		ADDRESS
		llvm.br ^next
	^next:
		%c = llvm.mlir.zero : i1
		scf.if %c {
			ADDRESS
		} else {
			ADDRESS
		}
		llvm.return
	}
	llvm.func @g() {
		ADDRESS
		llvm.return
	}
	module {
		llvm.func @f() {
			llvm.blocktag <id = 1>
			ADDRESS
			llvm.return
		}
	}`
	const address = "llvm.blockaddress <function = @f, tag = <id = %d>> : !llvm.ptr"
	_, err := parseWithAllDialects(strings.ReplaceAll(program, "ADDRESS", fmt.Sprintf(address, 1)))
	require.NoError(t, err)
	for i, line := range strings.Split(program, "\n") {
		if !strings.Contains(line, "ADDRESS") {
			continue
		}
		lines := strings.Split(strings.ReplaceAll(program, "ADDRESS", fmt.Sprintf(address, 1)), "\n")
		lines[i] = fmt.Sprintf(address, 2)
		_, err := parseWithAllDialects(strings.Join(lines, "\n"))
		assert.ErrorContains(t, err, fmt.Sprintf(":%d:1: ", i+1))
		assert.ErrorContains(t, err, "no block with the tag 2")
	}
}

func BenchmarkVerifyBlockAddresses(b *testing.B) {
	for _, n := range []int{1000, 16000} {
		var src strings.Builder
		for i := range n {
			fmt.Fprintf(&src, "llvm.blockaddress <function = @f, tag = <id = %d>> : !llvm.ptr\nllvm.br ^b%[1]d\n^b%[1]d: llvm.blocktag <id = %[1]d>\n", i)
		}
		module, err := parseWithAllDialects("llvm.func @f() {" + src.String() + "llvm.return }")
		require.NoError(b, err)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, ir.Verify(module))
			}
		})
	}
}

// An op with a condition that is unknown, as on a scalable size, would not be speculated.
func TestConditionsDoNotStopSpeculation(t *testing.T) {
	module, err := parseWithAllDialects(`llvm.func @f(%v: vector<[2]xi64>, %c: i1) {
		%n = llvm.mlir.constant(8 : index) : i64
		%f = llvm.bitcast %n : i64 to f64
		%g = llvm.bitcast %v : vector<[2]xi64> to vector<[4]xi32>
		%p = llvm.inttoptr %n dereferenceable<bytes = 8> : i64 to !llvm.ptr
		%z = llvm.mlir.zero : vector<[2]xi64>
		%w = "llvm.intr.vector.interleave2"(%v, %z) : (vector<[2]xi64>, vector<[2]xi64>) -> vector<[4]xi64>
		%x = llvm.intr.vector.insert %v, %w[0] : vector<[2]xi64> into vector<[4]xi64>
		%y = llvm.intr.vector.extract %x[0] : vector<[2]xi64> from vector<[4]xi64>
		%r = scf.if %c -> i64 { scf.yield %n : i64 } else { scf.yield %n : i64 }
		llvm.cond_br %c weights([1, 2]), ^a, ^a
	^a:
		llvm.switch %n : i64, ^b [1: ^b]
	^b:
		llvm.return
	}`)
	require.NoError(t, err)
	for function := range module.Children() {
		for op := range function.Children() {
			assert.True(t, op.IsSpeculatable(), op.Name())
		}
	}
}
