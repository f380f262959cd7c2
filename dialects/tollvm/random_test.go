package tollvm_test

// This file lowers random programs, and holds them to the interpreter and to MLIR's own lowering.

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/opgen/opgen/dialects/lower"
	"github.com/opgen/opgen/dialects/tollvm"
	"github.com/opgen/opgen/internal/testing/runtest"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/pass"
)

var (
	programCount = flag.Uint64("programs", 15, "how many random programs of each kind to lower")
	firstProgram = flag.Uint64("first-program", 0, "the seed of the first")
)

var kinds = []string{"arith cf scf", "arith math ub index", "arith scf memref affine", "arith vector memref", "arith complex"}

func passes() []pass.Pass {
	return []pass.Pass{lower.AffinePass(), lower.SCFPass(), tollvm.Pass(), lower.CastsPass()}
}

// uncovered has the ops that have no lowering, and one whose random indices do not suit its memref.
var uncovered = []string{"memref.generic_atomic_rmw", "arith.scaling_extf", "arith.scaling_truncf", "memref.dma_start", "memref.dma_wait", "affine.dma_start", "affine.dma_wait"}

var needWholeBytes = []string{"memref.atomic_rmw", "vector.expandload", "vector.compressstore"}

func hasOddElements(v *ir.Value) bool {
	memory, isMemory := v.Type().(*ir.MemRefType)
	width, _ := ir.BitWidth(ir.ElementType(v.Type()))
	return isMemory && (memory.Layout() != nil || !slices.Contains([]int{8, 16, 32, 64}, width))
}

func isLowerable(op *ir.Operation) bool {
	if op.NumRegions() > 0 && op.Parent() != nil && op.Parent().Name() == "memref.alloca_scope" {
		return false // for --convert-scf-to-cf
	}
	if slices.Contains(needWholeBytes, op.Name()) && slices.ContainsFunc(op.Operands(), hasOddElements) {
		return false
	}
	return !slices.Contains(uncovered, op.Name()) && !slices.ContainsFunc(slices.Concat(op.Operands(), op.Results()), func(v *ir.Value) bool {
		_, ok := tollvm.TypeOf(v.Type())
		return !ok
	})
}

func TestPassesKeepWhatRandomProgramsDo(t *testing.T) {
	for _, names := range kinds {
		t.Run(names, func(t *testing.T) {
			t.Parallel()
			irtest.CheckPasses(t, irtest.Programs{
				Dialects: runtest.Dialects(), Libraries: runtest.Libraries(), Allows: isLowerable,
				Random: strings.Fields(names), First: *firstProgram, Count: *programCount,
			}, passes()...)
		})
	}
}
