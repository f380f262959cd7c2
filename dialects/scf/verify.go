package scf

// This file holds the checks that the spec cannot express.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

func verifyParallelOp(op ParallelOp) error {
	for i, v := range op.Step() {
		if step := integer(v); step != nil && step.Int64() <= 0 {
			return fmt.Errorf("needs positive steps, but step #%d is %d", i, step.Int64())
		}
	}
	reduce, results := op.Body().Last(), ir.TypesOf(op.Results())
	if reduce.NumRegions() != len(results) {
		return fmt.Errorf("needs a reduction for each result, but has %d for %d", reduce.NumRegions(), len(results))
	}
	return nil
}

func verifyReduceReturnOp(op ReduceReturnOp) error {
	// scf.reduce reports a region without arguments.
	if b := op.Operation().Block(); b.NumArgs() > 0 && b.Arg(0).Type() != op.Result().Type() {
		return fmt.Errorf("gives %v, but its region combines values of type %v", op.Result().Type(), b.Arg(0).Type())
	}
	return nil
}

// verifyForallOp checks what it can of the mapping without knowing the dialects of its attributes.
func verifyForallOp(op ForallOp) error {
	mapping, rank := op.Mapping().Elements(), len(op.StaticLowerBound())
	masks := 0
	for _, a := range mapping {
		switch a.(type) {
		case *ir.OpaqueAttr, ir.Parametric:
		default:
			return fmt.Errorf("needs an attribute of a dialect for each entry of 'mapping', but has %v", a)
		}
		// A mask picks processors, and belongs to no dimension.
		if opaque, ok := a.(*ir.OpaqueAttr); ok && opaque.Dialect() == "gpu" && strings.HasPrefix(opaque.Body(), "mask<") {
			masks++
		}
	}
	if len(mapping) > 0 && (len(mapping)-masks != rank || masks > 1) {
		return fmt.Errorf("needs 'mapping' to have an entry for each of its %d dimensions, and at most one mask", rank)
	}
	return nil
}

func verifyInParallelOpRegions(op InParallelOp) error {
	body := op.Operation().Block()
	isShared := func(v *ir.Value) bool {
		return v.DefiningOp() == nil && v.Block() == body && v.Index() >= body.NumArgs()-body.Parent().NumResults()
	}
	for child := range op.Operation().Children() {
		// Nothing is known against an unregistered op, such as tensor.parallel_insert_slice.
		if !child.Def().IsRegistered() {
			continue
		}
		combining, ok := ir.As[CombiningOp](child)
		if !ok {
			// An imported op lacks the interface, but has the look of one that writes.
			if child.NumResults() == 0 && slices.ContainsFunc(child.Operands(), isShared) {
				continue
			}
			return fmt.Errorf("may hold only ops that write to shared tensors, not '%s'", child.Name())
		}
		for _, v := range combining.UpdatedDestinations() {
			if !isShared(v) {
				return child.Errorf("may write only to the shared tensors of its scf.forall")
			}
		}
	}
	return nil
}
