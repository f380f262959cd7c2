package licm

// This file tells which ops could trap where the program would not have run them.

import (
	"slices"
	"strings"
	"sync"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/impl"
)

// Trap is a Speculatable op that may be undefined all the same, in a way that its spec does not say.
type Trap interface {
	ir.Op
	// MayTrap reports whether it could be, for some values of its operands.
	MayTrap() bool
}

func isHarmless(op *ir.Operation) bool {
	effects, known := op.MemoryEffects()
	return known && len(effects) == 0 && op.IsSpeculatable()
}

// isRisky reports whether an op that its traits call harmless, or one inside it, could still be undefined.
func isRisky(op *ir.Operation) bool {
	if trap, ok := ir.As[Trap](op); ok && trap.MayTrap() || mayFailToCompute(op) || mayDifferInShape(op) || mayBranchOnPoison(op) {
		return true
	}
	if op.NumRegions() > 0 {
		for child := range op.Children() {
			if isRisky(child) {
				return true
			}
		}
	}
	return false
}

func varies(v *ir.Value) bool { return v.Constant() == nil || eval.IsPoison(v.Constant()) }

// risks is what an op's formulas do that can fail.
type risks struct{ isUndefined, readsIntegers bool }

// risksOf has the risks of each *table.Formulas.
var risksOf sync.Map

// mayFailToCompute reports whether op's compute can say undefined(...), or takes from
// data that is not constant a plain integer, which may then be out of range.
func mayFailToCompute(op *ir.Operation) bool {
	t := impl.TableOf(op.Def())
	if t == nil || t.Formulas == nil || len(t.Formulas.Compute) == 0 {
		return false
	}
	known, ok := risksOf.Load(t.Formulas)
	if !ok {
		known = risksIn(t.Formulas)
		risksOf.Store(t.Formulas, known)
	}
	isInteger := func(v *ir.Value) bool {
		_, isFloat := ir.ElementType(v.Type()).(*ir.FloatType)
		_, isMemory := v.Type().(*ir.MemRefType)
		return !isFloat && !isMemory && varies(v)
	}
	return known.(risks).isUndefined || known.(risks).readsIntegers && slices.ContainsFunc(op.Operands(), isInteger)
}

func risksIn(f *table.Formulas) risks {
	text := strings.Join(slices.Concat(f.Lets, f.Compute), " ")
	return risks{strings.Contains(text, "(undefined "), strings.Contains(text, "(int ")}
}

// mayDifferInShape reports whether op goes lane by lane through operands whose sizes only the run can tell.
func mayDifferInShape(op *ir.Operation) bool {
	if !op.Has(ir.Elementwise) {
		return false
	}
	for i := range op.NumOperands() {
		tensor, ok := op.Operand(i).Type().(*ir.TensorType)
		if ok && op.NumOperands() > 1 && (!tensor.HasRank() || slices.Contains(tensor.Shape(), ir.Dynamic)) {
			return true
		}
	}
	return false
}

// mayBranchOnPoison reports whether a choice that op makes depends on more than
// constants and counters. To branch on poison is undefined, whatever the op's traits say.
func mayBranchOnPoison(op *ir.Operation) bool {
	f := flow.Of(op)
	if f == nil {
		return op.NumSuccessors() > 0 || op.NumRegions() > 0 && slices.ContainsFunc(op.Operands(), varies)
	}
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			isCounter := func(v *ir.Value) bool { return v.DefiningOp() == nil && v.Block() == r.Entry() }
			if flow.IsExit(b) && slices.ContainsFunc(f.Reads(b), func(v *ir.Value) bool { return varies(v) && !isCounter(v) }) {
				return true
			}
		}
	}
	return slices.ContainsFunc(f.Reads(nil), varies)
}
