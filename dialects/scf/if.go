package scf

// This file simplifies one scf.if.

import (
	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/internal/condition"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/rewrite"
)

func canonicalizeIfOp(op IfOp, r *rewrite.Rewriter) bool {
	if feedsItself(op.Operation()) {
		return false
	}
	return flow.Unwrap(op.Operation(), r) || trimResults(op.Operation(), r) || selectResults(op, r) || dropEmptyElse(op, r) ||
		dropNegation(op, r) || assumeCondition(op, r) || mergeNested(op, r) || mergeNeighbours(op, r)
}

// branch returns the region that runs if the condition has the given value.
func (o IfOp) branch(value bool) *ir.Region {
	if value {
		return o.ThenRegion()
	}
	return o.ElseRegion()
}

// onlyYields reports whether a region of an scf.if is absent or does nothing.
func onlyYields(region *ir.Region) bool {
	return region.Entry() == nil || region.Entry().First() == region.Entry().Last()
}

// selectResults makes a select of each result that is one of two values from outside.
func selectResults(op IfOp, r *rewrite.Rewriter) (changed bool) {
	for i, result := range op.Results() {
		first, second := yielded(op.ThenRegion(), i), yielded(op.ElseRegion(), i)
		if isOutside(first, op) && isOutside(second, op) {
			r.ReplaceAllUses(result, arith.NewSelectOp(r.Builder, op.Loc(), op.Condition(), first, second).Result())
			changed = true
		}
	}
	return changed && trimResults(op.Operation(), r)
}

func dropEmptyElse(op IfOp, r *rewrite.Rewriter) bool {
	b := op.ElseRegion().Entry()
	if b == nil || !onlyYields(op.ElseRegion()) || op.Operation().NumResults() > 0 {
		return false
	}
	r.EraseBlock(b)
	r.Modified(op)
	return true
}

// negated returns the condition of which v is the opposite, or nil.
func negated(v *ir.Value) *ir.Value {
	not, ok := arith.AsXOrIOp(v.DefiningOp())
	if !ok {
		return nil
	}
	if mask := integer(not.Rhs()); mask == nil || mask.Value().IsZero() {
		return nil
	}
	return not.Lhs()
}

// dropNegation swaps the two regions in place of negating the condition.
func dropNegation(op IfOp, r *rewrite.Rewriter) bool {
	plain := negated(op.Condition())
	// In a graph region, negations may form a ring.
	if plain == nil || negated(plain) != nil || op.ElseRegion().Entry() == nil {
		return false
	}
	swapped := successorOf(op.Operation(), r, ir.TypesOf(op.Results()), []*ir.Value{plain})
	first, second := swapped.Region(0).Entry(), swapped.Region(1).Entry()
	swapped.Region(0).Append(second)
	swapped.Region(1).Append(first)
	r.ReplaceWithOp(op, swapped)
	return true
}

// assumeCondition tells the ops in each region what the condition is there.
func assumeCondition(op IfOp, r *rewrite.Rewriter) (changed bool) {
	for _, value := range []bool{true, false} {
		if block := op.branch(value).Entry(); block != nil && condition.Assume(r, op, block, value) {
			changed = true
		}
	}
	return changed
}
