package scf

// This file simplifies scf.for.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/rewrite"
)

func canonicalizeForOp(op ForOp, r *rewrite.Rewriter) bool {
	if feedsItself(op.Operation()) {
		return false
	}
	if flow.Unwrap(op.Operation(), r) {
		return true
	}
	changed := forwardLastYield(op, r)
	if mergeTwins(forSlots(op), r) {
		changed = true
	}
	if changed {
		r.Modified(op)
	}
	return trimFor(op, r) || changed
}

// forwardLastYield replaces each result that every trip sets to one value from outside.
func forwardLastYield(op ForOp, r *rewrite.Rewriter) (changed bool) {
	if op.bounds().trips() != someTrips {
		return false
	}
	for i, result := range op.Results() {
		if last := yielded(op.Region(), i); result.HasUses() && isOutside(last, op) {
			r.ReplaceAllUses(result, last)
			changed = true
		}
	}
	return changed
}

func forSlots(op ForOp) (slots []*slot) {
	args, results := op.IterArgs(), op.Results()
	for i, init := range op.InitArgs() {
		slots = append(slots, &slot{sources: []*ir.Value{init, yielded(op.Region(), i)}, arg: args[i], result: results[i]})
	}
	return slots
}

// trimFor stops carrying the values that never change, and those that nothing reads.
func trimFor(op ForOp, r *rewrite.Rewriter) bool {
	slots := forSlots(op)
	if !newCarried(op, slots).trim(r) {
		return false
	}
	kept, end := livePositions(slots), op.Body().Last()
	setOperands(end, r, pick(end.Operands(), kept))
	eraseDeadArgs(op.Body(), slots)
	control := []*ir.Value{op.LowerBound(), op.UpperBound(), op.Step()}
	keepResults(op.Operation(), r, kept, slices.Concat(control, pick(op.InitArgs(), kept)))
	return true
}
