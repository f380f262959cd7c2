package scf

// This file makes one scf.if of two that are nested or side by side.

import (
	"slices"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// mergeNested joins the conditions of op and of each scf.if that is all it holds.
func mergeNested(op IfOp, r *rewrite.Rewriter) (changed bool) {
	for {
		inner, ok := soleInnerIf(op)
		if !ok {
			return changed
		}
		// Unlike andi, this hides an inner condition that is poison where it was not tested.
		both := arith.NewSelectOp(r.At(ir.Before(op)), op.Loc(), op.Condition(), inner.Condition(), op.Condition())
		op.SetCondition(both.Result())
		outer, body := op.ThenRegion().Entry(), inner.ThenRegion().Entry()
		results := outer.Last().Operands()
		for i, v := range results {
			results[i] = body.Last().Operand(v.Index())
		}
		setOperands(body.Last(), r, results)
		op.ThenRegion().Append(body)
		r.EraseBlock(outer)
		r.Modified(op)
		changed = true
	}
}

// soleInnerIf returns the scf.if that is all of op, if op gives the same
// results whichever of the two conditions is false.
func soleInnerIf(op IfOp) (IfOp, bool) {
	body := op.ThenRegion().Entry()
	inner, ok := AsIfOp(body.First())
	if !ok || body.First().Next() != body.Last() || !onlyYields(op.ElseRegion()) || !onlyYields(inner.ElseRegion()) || integer(inner.Condition()) != nil {
		return IfOp{}, false
	}
	for i, v := range body.Last().Operands() {
		if v.DefiningOp() != inner.Operation() || yielded(inner.ElseRegion(), v.Index()) != yielded(op.ElseRegion(), i) {
			return IfOp{}, false
		}
	}
	return inner, true
}

// mergeNeighbours joins op to an scf.if next to it that has the same or the opposite condition.
func mergeNeighbours(op IfOp, r *rewrite.Rewriter) bool {
	// In a graph region, the order of two ops means nothing.
	if parent := op.Operation().Parent(); parent.Has(ir.GraphRegions) || !parent.Def().IsRegistered() {
		return false
	}
	if first, ok := AsIfOp(op.Operation().Prev()); ok && mergePair(first, op, r) {
		return true
	}
	second, ok := AsIfOp(op.Operation().Next())
	return ok && mergePair(op, second, r)
}

func mergePair(first, second IfOp, r *rewrite.Rewriter) bool {
	same := first.Condition() == second.Condition()
	opposite := negated(first.Condition()) == second.Condition() || negated(second.Condition()) == first.Condition()
	if !same && !opposite || !hasFewUses(first) || !hasFewUses(second) {
		return false
	}
	for _, value := range []bool{true, false} {
		forwardResults(first.branch(value), second.branch(value == same), r)
	}
	for _, value := range []bool{true, false} {
		appendBranch(first.branch(value), second.branch(value == same), r)
	}
	results := slices.Concat(first.Results(), second.Results())
	merged := successorOf(first.Operation(), r, ir.TypesOf(results), []*ir.Value{first.Condition()}).Results()
	split := first.Operation().NumResults()
	r.Replace(second, merged[split:]...)
	r.Replace(first, merged[:split]...)
	return true
}

func hasFewUses(op IfOp) bool {
	count := op.Operation().NumResults()
	for i := 0; i < op.Operation().NumResults() && count <= mergeLimit; i++ {
		for range op.Operation().Result(i).Uses() {
			count++
			if count > mergeLimit {
				break
			}
		}
	}
	return count <= mergeLimit
}

// forwardResults makes later use what earlier yields in place of its op's results.
func forwardResults(earlier, later *ir.Region, r *rewrite.Rewriter) {
	for i, result := range earlier.Parent().Results() {
		for use := range result.Uses() {
			if encloses(later, use.Owner()) {
				use.Set(yielded(earlier, i))
				r.Modified(use.Owner())
			}
		}
	}
}

func encloses(region *ir.Region, op *ir.Operation) bool {
	for op != nil && op.Block() != nil && op.Block().Region() != region {
		op = op.Parent()
	}
	return op != nil && op.Block() != nil
}

// appendBranch leaves in earlier the ops of both regions, and a yield of what
// both yield. It moves the shorter list of ops.
func appendBranch(earlier, later *ir.Region, r *rewrite.Rewriter) {
	head, tail := earlier.Entry(), later.Entry()
	if head == nil || tail == nil {
		earlier.TakeBlocks(later)
		return
	}
	setOperands(tail.Last(), r, slices.Concat(head.Last().Operands(), tail.Last().Operands()))
	r.Erase(head.Last())
	if isShorter(head, tail) {
		r.InlineBlock(head, ir.Before(tail.First()))
		earlier.TakeBlocks(later)
	} else {
		r.InlineBlock(tail, ir.AtEnd(head))
	}
}

func isShorter(a, b *ir.Block) bool {
	x, y := a.First(), b.First()
	for x != nil && y != nil {
		x, y = x.Next(), y.Next()
	}
	return y != nil
}
