package arith

// This file holds the rewrites that a rule cannot state, since they depend on
// the type of a value in between, or on what eval cannot compute with.

import (
	"slices"

	"github.com/opgen/opgen/dialects/ub"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// canonicalizeZeroWidth folds an extension, shift or product of an i0, which can only be zero.
func canonicalizeZeroWidth(op *ir.Operation, r *rewrite.Rewriter) bool {
	if !ir.IsI(op.Operand(0).Type(), 0) {
		return false
	}
	zero := Int(r.Builder, op.Loc(), op.Result(0).Type(), 0)
	r.Replace(op, slices.Repeat([]*ir.Value{zero}, op.NumResults())...)
	return true
}

// simplifySelectOp takes the arm that is not poison, since poison may become any value.
func simplifySelectOp(op SelectOp) *ir.Value {
	if _, poison := ub.AsPoisonOp(op.TrueValue().DefiningOp()); poison {
		return op.FalseValue()
	}
	if _, poison := ub.AsPoisonOp(op.FalseValue().DefiningOp()); poison {
		return op.TrueValue()
	}
	return nil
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
