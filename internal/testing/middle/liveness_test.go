package middle

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/ub"
	"github.com/opgen/opgen/internal/testing/imperative"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/dataflow/liveness"
	"github.com/opgen/opgen/ir/mem2reg"
	"github.com/opgen/opgen/ir/pass"
)

// TestWhatIsNotNeededMayBePoison holds the backward solver to the interpreter.
func TestWhatIsNotNeededMayBePoison(t *testing.T) {
	poisoned := 0
	poison := pass.Pass{Name: "poison", Run: func(root *ir.Operation) error {
		needed, b := liveness.Needed(root), ir.NewBuilder(root.Context())
		for _, op := range slices.Collect(root.Walk()) {
			for i, v := range op.Operands() {
				if !needed(v) && ir.IsI(v.Type(), 32) && op.Name() != "arith.divui" && op.Name() != "arith.remsi" {
					op.Use(i).Set(ub.NewPoisonOp(b.At(ir.Before(op)), op.Loc(), v.Type()).Result())
					poisoned++
				}
			}
		}
		return nil
	}}
	for seed := range *programs {
		module := parse(t, imperative.Program(seed, []imperative.Style{imperative.Standard, imperative.Imp}[seed%2]))
		require.NoError(t, pass.NewPipeline(pass.AnyOp, mem2reg.Pass()).Run(module, pass.Options{}))
		require.NotZero(t, check(t, module, poison))
	}
	require.Greater(t, poisoned, int(*programs))
}

func TestLiveValuesAreUsedLaterAndDefinedEarlier(t *testing.T) {
	for seed := range *programs {
		module := parse(t, imperative.Program(seed, []imperative.Style{imperative.Standard, imperative.Imp}[seed%2]))
		require.NoError(t, pass.NewPipeline(pass.AnyOp, mem2reg.Pass()).Run(module, pass.Options{}))
		ranges, dominance := liveness.NewRanges(module), ir.Dominance{}
		for op := range module.Walk() {
			live := ranges.Before(op)
			for _, v := range live {
				require.True(t, dominance.Dominates(v, op), "seed %d: a value is live before its definition, at %v", seed, op.Loc())
			}
			for _, v := range op.Operands() {
				// It is live all the way from its definition in the block.
				for at := op; at != nil && at != v.DefiningOp() && op.NumRegions() == 0; at = at.Prev() {
					require.True(t, slices.Contains(ranges.Before(at), v), "seed %d: a value is dead before its use, at %v", seed, at.Loc())
				}
			}
		}
	}
}
