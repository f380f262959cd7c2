package scf

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

func canonicalizeIfOp(op IfOp, r *rewrite.Rewriter) bool {
	switch condition := integer(op.Condition()); {
	case feedsItself(op.Operation()):
		return false
	case condition == nil:
		return trimResults(op.Operation(), r) || dropEmptyElse(op, r)
	case !condition.Value().IsZero():
		r.ReplaceWithBlock(op, op.ThenRegion().Entry())
	case op.ElseRegion().Entry() != nil:
		r.ReplaceWithBlock(op, op.ElseRegion().Entry())
	default:
		r.Erase(op)
	}
	return true
}

func dropEmptyElse(op IfOp, r *rewrite.Rewriter) bool {
	b := op.ElseRegion().Entry()
	if b == nil || b.First() != b.Last() || op.Operation().NumResults() > 0 {
		return false
	}
	r.EraseBlock(b)
	r.Modified(op)
	return true
}

func canonicalizeIndexSwitchOp(op IndexSwitchOp, r *rewrite.Rewriter) bool {
	chosen := op.DefaultRegion()
	switch key := integer(op.Arg()); {
	case feedsItself(op.Operation()):
		return false
	case key == nil && len(op.Cases()) > 0:
		return trimResults(op.Operation(), r)
	case key != nil:
		if i := slices.Index(op.Cases(), key.Int64()); i >= 0 {
			chosen = op.CaseRegions()[i]
		}
	}
	r.ReplaceWithBlock(op, chosen.Entry())
	return true
}

func canonicalizeExecuteRegionOp(op ExecuteRegionOp, r *rewrite.Rewriter) bool {
	body := op.Region()
	if !endsInYield(body.Entry()) || !body.HasOneBlock() || op.NoInline() || feedsItself(op.Operation()) {
		return false
	}
	r.ReplaceWithBlock(op, body.Entry())
	return true
}

// trimResults removes the results of an op with alternative regions that are
// unused, or for which all regions yield one value from outside.
func trimResults(op *ir.Operation, r *rewrite.Rewriter) bool {
	var kept []int
	for i, result := range op.Results() {
		first := yielded(op.Region(0), i)
		differs := slices.ContainsFunc(op.Regions(), func(region *ir.Region) bool { return yielded(region, i) != first })
		if !differs && first.Block().Parent() != op {
			r.ReplaceAllUses(result, first)
		} else if result.HasUses() {
			kept = append(kept, i)
		}
	}
	if len(kept) == op.NumResults() {
		return false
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

// keepResults replaces op with one that has the given operands, and has and
// yields only some of the results. The others must be unused.
func keepResults(op *ir.Operation, r *rewrite.Rewriter, kept []int, operands []*ir.Value) {
	state := ir.OpState{
		Def: op.Def(), Loc: op.Loc(), Operands: operands, Types: ir.TypesOf(pick(op.Results(), kept)),
		Attrs: op.Attrs(), Regions: make([]*ir.Region, op.NumRegions()),
	}
	trimmed := r.At(ir.Before(op)).Insert(ir.NewOperation(&state))
	for i, region := range trimmed.Regions() {
		region.TakeBlocks(op.Region(i))
		// A new terminator lets the listeners see which values lose a use.
		old := region.Entry().Last()
		yield := NewYieldOp(r.At(ir.Before(old)), old.Loc(), pick(old.Operands(), kept)...)
		for _, attr := range old.DiscardableAttrs() {
			yield.Operation().SetAttr(attr.Name, attr.Value)
		}
		r.Erase(old)
	}
	results := make([]*ir.Value, op.NumResults())
	for i, position := range kept {
		results[position] = trimmed.Result(i)
	}
	r.Replace(op, results...)
}

// feedsItself reports whether op takes or yields its own result, as it can in
// a graph region. Nothing could then stand for that result.
func feedsItself(op *ir.Operation) bool {
	usesResult := func(user *ir.Operation) bool {
		return slices.ContainsFunc(user.Operands(), func(v *ir.Value) bool { return v.DefiningOp() == op })
	}
	return usesResult(op) || slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return r.Entry() != nil && usesResult(r.Entry().Last()) })
}

func canonicalizeForOp(op ForOp, r *rewrite.Rewriter) bool {
	switch {
	case feedsItself(op.Operation()):
		return false
	case neverRuns(op):
		r.Replace(op, op.InitArgs()...)
	case runsOnce(op):
		r.ReplaceWithBlock(op, op.Body(), append([]*ir.Value{op.LowerBound()}, op.InitArgs()...)...)
	default:
		return trimCarried(op, r)
	}
	return true
}

func neverRuns(op ForOp) bool {
	lower, upper := integer(op.LowerBound()), integer(op.UpperBound())
	return op.LowerBound() == op.UpperBound() || lower != nil && upper != nil && lower.Value().Compare(upper.Value(), !op.UnsignedCmp()) >= 0
}

// runsOnce reports whether a loop that runs at all is sure to run only once.
func runsOnce(op ForOp) bool {
	lower, upper, step := integer(op.LowerBound()), integer(op.UpperBound()), integer(op.Step())
	if lower == nil || upper == nil || step == nil {
		return false
	}
	// Once lowered, a loop whose counter wraps around goes on, so it is left alone.
	signed := !op.UnsignedCmp()
	return !lower.Value().AddOverflows(step.Value(), signed) && lower.Value().Add(step.Value()).Compare(upper.Value(), signed) >= 0
}

// trimCarried stops carrying the values that never change, and those that nothing reads.
func trimCarried(op ForOp, r *rewrite.Rewriter) bool {
	inits, args := op.InitArgs(), op.IterArgs()
	var kept, dropped []int
	for i, result := range op.Results() {
		next := yielded(op.Region(), i)
		if next == args[i] || next == inits[i] || !result.HasUses() && !args[i].HasUses() {
			dropped = append(dropped, i)
		} else {
			kept = append(kept, i)
		}
	}
	if len(dropped) == 0 {
		return false
	}
	var positions []int
	for _, i := range dropped {
		r.ReplaceAllUses(args[i], inits[i])
		r.ReplaceAllUses(op.Operation().Result(i), inits[i])
		positions = append(positions, args[i].Index())
	}
	op.Body().EraseArgs(positions...)
	keepResults(op.Operation(), r, kept, append([]*ir.Value{op.LowerBound(), op.UpperBound(), op.Step()}, pick(inits, kept)...))
	return true
}

// canonicalizeWhileOp replaces a loop that stops at once with its first region.
func canonicalizeWhileOp(op WhileOp, r *rewrite.Rewriter) bool {
	before := op.Before().Entry()
	end := before.Last()
	if condition := integer(end.Operand(0)); condition == nil || !condition.Value().IsZero() || feedsItself(op.Operation()) {
		return false
	}
	r.InlineBlock(before, ir.Before(op), op.Inits()...)
	results := end.Operands()[1:]
	r.Erase(end)
	r.Replace(op, results...)
	return true
}
