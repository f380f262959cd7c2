package cf

import (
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
