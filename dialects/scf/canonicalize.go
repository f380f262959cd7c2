package scf

// This file holds what the canonicalizations of several ops share.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/rewrite"
)

// mergeLimit bounds the size of an op that may be rebuilt again and again, as
// by merging with each of its neighbours.
const mergeLimit = 64

func canonicalizeIndexSwitchOp(op IndexSwitchOp, r *rewrite.Rewriter) bool {
	return !feedsItself(op.Operation()) && (flow.Unwrap(op.Operation(), r) || trimResults(op.Operation(), r))
}

// The hooks unwrap their ops themselves, so that rewrite.CanonicalPatterns alone does too.
func canonicalizeExecuteRegionOp(op ExecuteRegionOp, r *rewrite.Rewriter) bool {
	return flow.Unwrap(op.Operation(), r)
}

// DecideFlow chooses the case that equals a constant.
func (o IndexSwitchOp) DecideFlow(_ *ir.Region, constants flow.Constants) (to *ir.Region, known bool) {
	key, known := constants(o.Arg()).(*ir.IntegerAttr)
	if !known {
		return nil, false
	}
	if i := slices.Index(o.Cases(), key.Int64()); i >= 0 {
		return o.CaseRegions()[i], true
	}
	return o.DefaultRegion(), true
}

// feedsItself reports whether op takes or yields its own result, as it can in
// a graph region. Nothing could then stand for that result.
func feedsItself(op *ir.Operation) bool {
	usesResult := func(user *ir.Operation) bool {
		return slices.ContainsFunc(user.Operands(), func(v *ir.Value) bool { return v.DefiningOp() == op })
	}
	return usesResult(op) || slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return r.Entry() != nil && usesResult(r.Entry().Last()) })
}

// isOutside reports whether a value that a terminator of op can use is defined before op.
func isOutside(v *ir.Value, op ir.Op) bool { return v.Block().Parent() != op.Operation() }

// trimResults removes the results of an op with alternative regions that are
// unused, or for which all regions yield one value from outside.
func trimResults(op *ir.Operation, r *rewrite.Rewriter) bool {
	var kept []int
	for i, result := range op.Results() {
		first := yielded(op.Region(0), i)
		differs := slices.ContainsFunc(op.Regions(), func(region *ir.Region) bool { return yielded(region, i) != first })
		if !differs && isOutside(first, op) {
			r.ReplaceAllUses(result, first)
		} else if result.HasUses() {
			kept = append(kept, i)
		}
	}
	if len(kept) == op.NumResults() {
		return false
	}
	for _, region := range op.Regions() {
		end := region.Entry().Last()
		setOperands(end, r, pick(end.Operands(), kept))
	}
	keepResults(op, r, kept, op.Operands())
	return true
}

func yielded(region *ir.Region, i int) *ir.Value { return region.Entry().Last().Operand(i) }

func pick(values []*ir.Value, kept []int) []*ir.Value {
	picked := make([]*ir.Value, len(kept))
	for i, position := range kept {
		picked[i] = values[position]
	}
	return picked
}

// setOperands replaces a terminator, which lets the listeners see which values lose a use.
func setOperands(end *ir.Operation, r *rewrite.Rewriter, operands []*ir.Value) {
	r.At(ir.Before(end)).Insert(end.Rematerialize(nil, operands))
	r.Erase(end)
}

// successorOf puts an op of the same kind before op, and gives it op's regions.
func successorOf(op *ir.Operation, r *rewrite.Rewriter, types []ir.Type, operands []*ir.Value) *ir.Operation {
	fresh := r.At(ir.Before(op)).Insert(op.Rematerialize(types, operands))
	for i, region := range fresh.Regions() {
		region.TakeBlocks(op.Region(i))
	}
	return fresh
}

// keepResults replaces op with one that has the given operands and only some
// of the results. The others must be unused.
func keepResults(op *ir.Operation, r *rewrite.Rewriter, kept []int, operands []*ir.Value) {
	trimmed := successorOf(op, r, ir.TypesOf(pick(op.Results(), kept)), operands)
	results := make([]*ir.Value, op.NumResults())
	for i, position := range kept {
		results[position] = trimmed.Result(i)
	}
	r.Replace(op, results...)
}
