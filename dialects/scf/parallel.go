package scf

// This file simplifies scf.parallel.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

func canonicalizeParallelOp(op ParallelOp, r *rewrite.Rewriter) bool {
	if feedsItself(op.Operation()) {
		return false
	}
	lower, upper, step := op.LowerBound(), op.UpperBound(), op.Step()
	var kept, single []int
	for i := range step {
		switch (bounds{lower[i], upper[i], step[i], true}).trips() {
		case noTrips:
			r.Replace(op, op.InitVals()...)
			return true
		case oneTrip:
			single = append(single, i)
		default:
			kept = append(kept, i)
		}
	}
	if len(single) == 0 {
		return mergeGrids(op, r)
	}
	for _, i := range single {
		r.ReplaceAllUses(op.Body().Arg(i), lower[i])
	}
	op.Body().EraseArgs(single...)
	if len(kept) == 0 {
		inlinePoint(op, r)
	} else {
		setGrid(op, r, pick(lower, kept), pick(upper, kept), pick(step, kept))
	}
	return true
}

// setGrid replaces op, which lets the listeners see which bounds lose a use.
func setGrid(op ParallelOp, r *rewrite.Rewriter, lower, upper, step []*ir.Value) {
	fresh, _ := AsParallelOp(successorOf(op.Operation(), r, ir.TypesOf(op.Results()), op.Operation().Operands()))
	fresh.SetLowerBound(lower...)
	fresh.SetUpperBound(upper...)
	fresh.SetStep(step...)
	r.ReplaceWithOp(op, fresh)
}

// inlinePoint replaces a loop over one point with its body and one run of each reduction.
func inlinePoint(op ParallelOp, r *rewrite.Rewriter) {
	reduce, results := op.Body().Last(), op.InitVals()
	r.InlineBlock(op.Body(), ir.Before(op))
	for i, region := range reduce.Regions() {
		end := region.Entry().Last()
		r.InlineBlock(region.Entry(), ir.Before(op), results[i], reduce.Operand(i))
		results[i] = end.Operand(0)
		r.Erase(end)
	}
	r.Erase(reduce)
	r.Replace(op, results...)
}

// mergeGrids adds to op the dimensions of a loop that is all it holds, unless
// either reduces or those depend on op's counters.
func mergeGrids(op ParallelOp, r *rewrite.Rewriter) bool {
	outer := op.Body()
	inner, ok := AsParallelOp(outer.First())
	if !ok || outer.First().Next() != outer.Last() || len(op.InitVals())+len(inner.InitVals()) > 0 || outer.NumArgs()+inner.Body().NumArgs() > mergeLimit {
		return false
	}
	if slices.ContainsFunc(inner.Operation().Operands(), func(v *ir.Value) bool { return !isOutside(v, op) }) {
		return false
	}
	lower := slices.Concat(op.LowerBound(), inner.LowerBound())
	upper := slices.Concat(op.UpperBound(), inner.UpperBound())
	step := slices.Concat(op.Step(), inner.Step())
	var counters []*ir.Value
	for _, counter := range inner.InductionVars() {
		counters = append(counters, outer.AddArg(counter.Type(), counter.Loc()))
	}
	r.ReplaceWithBlock(inner, inner.Body(), counters...)
	setGrid(op, r, lower, upper, step)
	return true
}
