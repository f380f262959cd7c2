package scf

// This file inlines scf.execute_region.

import (
	"slices"

	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

func canonicalizeExecuteRegionOp(op ExecuteRegionOp, r *rewrite.Rewriter) bool {
	if feedsItself(op.Operation()) {
		return false
	}
	if unwrap(op, r) {
		return true
	}
	if !canSplice(op) || !allowsBranches(op.Operation().Parent()) {
		return false
	}
	// Each splice moves the rest of the block, so the later ones go first.
	var all []ExecuteRegionOp
	for next := op.Operation(); next != nil; next = next.Next() {
		if later, ok := AsExecuteRegionOp(next); ok && canSplice(later) {
			all = append(all, later)
		}
	}
	for _, each := range slices.Backward(all) {
		r.ReplaceWithRegion(each, each.Region(), jump)
	}
	return true
}

func allowsBranches(parent *ir.Operation) bool {
	_, function := ir.As[ir.FunctionOp](parent)
	_, executes := AsExecuteRegionOp(parent)
	return executes || function && !parent.Has(ir.SingleBlock) && !parent.Has(ir.GraphRegions)
}

// canSplice reports whether op has several blocks, and only yields leave them.
// Any other way out could mean something else in the region around.
func canSplice(op ExecuteRegionOp) bool {
	if op.NoInline() || op.Region().HasOneBlock() {
		return false
	}
	for b := range op.Region().Blocks() {
		if !endsInYield(b) && (b.Last() == nil || b.Last().NumSuccessors() == 0) {
			return false
		}
	}
	return true
}

func jump(b *ir.Builder, loc ir.Location, to *ir.Block, args []*ir.Value) {
	cf.NewBrOp(b, loc, args, to)
}
