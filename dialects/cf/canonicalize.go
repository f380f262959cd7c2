package cf

// This file simplifies assertions, jumps and conditional branches, beyond what
// the rewriter does for any branch.

import (
	"slices"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/internal/condition"
	"github.com/opgen/opgen/dialects/ub"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// canonicalizeAssertOp removes an assertion that cannot fail.
func canonicalizeAssertOp(op AssertOp, r *rewrite.Rewriter) bool {
	holds, ok := op.Arg().Constant().(*ir.IntegerAttr)
	if !ok || holds.Value().IsZero() {
		return false
	}
	r.Erase(op)
	return true
}

// canonicalizeBrOp drops the attributes that alone keep two blocks from merging.
func canonicalizeBrOp(op BrOp, r *rewrite.Rewriter) bool {
	if len(op.Operation().DiscardableAttrs()) == 0 || !op.Dest().HasOnePredecessor() {
		return false
	}
	jump(op, r, op.Dest(), op.DestOperands())
	return true
}

// jump replaces a branch with one that always goes to dest.
func jump(branch ir.Op, r *rewrite.Rewriter, dest *ir.Block, operands []*ir.Value) {
	NewBrOp(r.Builder, branch.Operation().Loc(), operands, dest)
	r.Erase(branch)
}

func canonicalizeCondBrOp(op CondBrOp, r *rewrite.Rewriter) bool {
	switch {
	case isNeverRun(op.TrueDest()):
		jump(op, r, op.FalseDest(), op.FalseDestOperands())
	case isNeverRun(op.FalseDest()):
		jump(op, r, op.TrueDest(), op.TrueDestOperands())
	case op.TrueDest() == op.FalseDest():
		return selectOperand(op, r)
	default:
		whenTrue := op.TrueDest().HasOnePredecessor() && condition.Assume(r, op, op.TrueDest(), true)
		whenFalse := op.FalseDest().HasOnePredecessor() && condition.Assume(r, op, op.FalseDest(), false)
		return whenTrue || whenFalse
	}
	return true
}

func isNeverRun(b *ir.Block) bool {
	_, unreachable := ub.AsUnreachableOp(b.First())
	return unreachable
}

// selectOperand makes a select of a branch whose two ways differ in just one operand.
func selectOperand(op CondBrOp, r *rewrite.Rewriter) bool {
	passed, others := op.TrueDestOperands(), op.FalseDestOperands()
	i := 0
	for i < len(passed) && passed[i] == others[i] {
		i++
	}
	if i == len(passed) || !slices.Equal(passed[i+1:], others[i+1:]) {
		return false
	}
	passed[i] = arith.NewSelectOp(r.Builder, op.Loc(), op.Condition(), passed[i], others[i]).Result()
	jump(op, r, op.TrueDest(), passed)
	return true
}
