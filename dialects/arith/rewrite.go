package arith

// This file holds the rewrites that a rule cannot state, since they depend on
// which results are used or on the type of a value in between.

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
		return false
	}
	r.Replace(op, NewMulIOp(r.Builder, op.Loc(), op.Operand(0), op.Operand(1)).Result(), nil)
	return true
}

// simplifyIndexConversion undoes a cast of the same kind, unless that one dropped bits.
func simplifyIndexConversion(op *ir.Operation) *ir.Value {
	inner := op.Operand(0).DefiningOp()
	if inner == nil || inner.Def() != op.Def() || inner.Operand(0).Type() != op.Result(0).Type() {
		return nil
	}
	if elementWidth(op.Operand(0)) < elementWidth(op.Result(0)) {
		return nil
	}
	return inner.Operand(0)
}

// simplifyTruncFOp undoes a widening that kept every value. Among the formats
// under 16 bits a wider one may have less range, so those count only when
// widened to 32 bits or more.
func simplifyTruncFOp(op TruncFOp) *ir.Value {
	inner, ok := AsExtFOp(op.In().DefiningOp())
	if ok && inner.In().Type() == op.Out().Type() && (elementWidth(op.Out()) >= 16 || elementWidth(op.In()) >= 32) {
		return inner.In()
	}
	return nil
}

func elementWidth(v *ir.Value) int {
	if width, ok := ir.BitWidth(ir.ElementType(v.Type())); ok {
		return width
	}
	return ir.IndexWidth
}
