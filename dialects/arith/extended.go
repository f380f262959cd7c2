package arith

// This file simplifies the sums and products that have two results.

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// canonicalizeAddUIExtendedOp makes a plain sum of one whose carry is unused.
func canonicalizeAddUIExtendedOp(op AddUIExtendedOp, r *rewrite.Rewriter) bool {
	if op.Overflow().HasUses() {
		return false
	}
	r.Replace(op, NewAddIOp(r.Builder, op.Loc(), op.Lhs(), op.Rhs()).Result(), nil)
	return true
}

// canonicalizeFullProduct makes a plain product of one whose high half is unused.
func canonicalizeFullProduct(op *ir.Operation, r *rewrite.Rewriter) bool {
	if op.Result(1).HasUses() {
		return canonicalizeZeroWidth(op, r)
	}
	r.Replace(op, NewMulIOp(r.Builder, op.Loc(), op.Operand(0), op.Operand(1)).Result(), nil)
	return true
}
