package affine

// This file checks that maps, operands and results agree in number.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
)

func areIndices(values []*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool { return !isIndex(v) })
}

// verifyInputs checks the number of operands of what name calls a map or set.
func verifyInputs(name string, s space, operands int) error {
	if operands != numInputs(s) {
		return fmt.Errorf("needs an operand for each dimension and symbol of its %s, but has %d for %d", name, operands, numInputs(s))
	}
	return nil
}

// verifyChoices checks a map of whose results one is taken.
func verifyChoices(name string, m *ir.AffineMapAttr, operands int) error {
	if len(m.Results()) == 0 {
		return fmt.Errorf("needs at least one result in its %s", name)
	}
	return verifyInputs(name, m, operands)
}

func verifyEvaluated(op *ir.Operation) error {
	return verifyChoices("map", mapOf(op), op.NumOperands())
}

func verifyApplyOp(op ApplyOp) error {
	if results := len(op.Map().Results()); results != 1 {
		return fmt.Errorf("needs a map with one result, but it has %d", results)
	}
	return nil
}

func verifySubscripted(op *ir.Operation) error {
	access, _ := ir.As[AccessOp](op)
	memref := access.Memref().Type().(*ir.MemRefType)
	if subscripts := len(access.Map().Results()); subscripts != len(memref.Shape()) {
		return fmt.Errorf("needs a subscript for each dimension of %v, but has %d", memref, subscripts)
	}
	return verifyInputs("map", access.Map(), len(access.Indices()))
}

func verifyForOp(op ForOp) error {
	err := verifyChoices("lower bound", op.LowerBoundMap(), len(op.LowerBoundOperands()))
	if err != nil {
		return err
	}
	return verifyChoices("upper bound", op.UpperBoundMap(), len(op.UpperBoundOperands()))
}

func verifyIfOp(op IfOp) error {
	if op.Operation().NumResults() > 0 && op.ElseRegion().Entry() == nil {
		return errors.New("has results, so it needs an else region")
	}
	return verifyInputs("condition", op.Condition(), op.Operation().NumOperands())
}

func verifyParallelOp(op ParallelOp) error {
	counters := op.InductionVars()
	if !areIndices(counters) {
		return fmt.Errorf("needs indices as its counters, but has %v", ir.TypesOf(counters))
	}
	if len(op.Steps()) != len(counters) {
		return fmt.Errorf("needs a step for each counter, but has %d for %d", len(op.Steps()), len(counters))
	}
	lower, upper := op.bounds()
	err := verifyGroups("a lower bound", lower, op.LowerBoundsGroups(), len(counters))
	if err != nil {
		return err
	}
	err = verifyGroups("an upper bound", upper, op.UpperBoundsGroups(), len(counters))
	if err != nil {
		return err
	}
	return verifyReductions(op.Reductions(), op.Results())
}

func verifyGroups(name string, bounds Bound, groups *ir.DenseAttr, counters int) error {
	if groups.Len() != int64(counters) {
		return fmt.Errorf("needs %s for each counter, but has %d for %d", name, groups.Len(), counters)
	}
	var total int64
	for i, size := range groupSizes(groups) {
		if size <= 0 {
			return fmt.Errorf("needs at least one result as %s of counter #%d", name, i)
		}
		total += int64(size)
	}
	if results := len(bounds.Map.Results()); total != int64(results) {
		return fmt.Errorf("has groups of %d results in all for a map with %d", total, results)
	}
	return verifyInputs("bounds", bounds.Map, len(bounds.Operands))
}

func verifyReductions(reductions []Reduction, results []*ir.Value) error {
	if len(reductions) != len(results) {
		return fmt.Errorf("needs a reduction for each result, but has %d for %d", len(reductions), len(results))
	}
	for i, reduction := range reductions {
		if !canReduce(reduction, results[i].Type()) {
			return fmt.Errorf("cannot reduce %v with '%v'", results[i].Type(), reduction)
		}
	}
	return nil
}

// canReduce follows MLIR, which allows no type for maxnumf, minnumf and xori.
func canReduce(reduction Reduction, t ir.Type) bool {
	_, isFloat := t.(*ir.FloatType)
	integer, isInteger := t.(*ir.IntegerType)
	switch reduction {
	case ReductionAddf, ReductionMulf, ReductionMaximumf, ReductionMinimumf:
		return isFloat
	case ReductionAddi, ReductionMuli, ReductionAndi, ReductionOri:
		return isInteger
	case ReductionMaxs, ReductionMins:
		return isInteger && integer.Signedness() == ir.Signed
	case ReductionMaxu, ReductionMinu:
		return isInteger && integer.Signedness() == ir.Unsigned
	}
	return reduction == ReductionAssign
}

func verifyBasis(digits int, static []int64, dynamic []*ir.Value) error {
	if digits != len(static) && digits != len(static)+1 {
		return fmt.Errorf("needs a size for each digit, or for each but the first, but has %d for %d", len(static), digits)
	}
	if countDynamic(static) != len(dynamic) {
		return fmt.Errorf("needs an operand for each dynamic size, but has %d for %d", len(dynamic), countDynamic(static))
	}
	return nil
}

func verifyDelinearizeIndexOp(op DelinearizeIndexOp) error {
	if op.Operation().NumResults() == 0 {
		return errors.New("needs at least one result")
	}
	basis := op.StaticBasis()
	if slices.ContainsFunc(basis, func(size int64) bool { return size <= 0 && size != ir.Dynamic }) {
		return errors.New("needs positive sizes in its basis")
	}
	return verifyBasis(op.Operation().NumResults(), basis, op.DynamicBasis())
}

func verifyLinearizeIndexOp(op LinearizeIndexOp) error {
	return verifyBasis(len(op.MultiIndex()), op.StaticBasis(), op.DynamicBasis())
}
