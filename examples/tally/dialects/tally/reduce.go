package tally

import (
	"math"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir/rewrite"
)

// Identity returns the result of the reduction over no terms.
func (kind Reduction) Identity() int64 {
	switch kind {
	case ReductionProduct:
		return 1
	case ReductionMin:
		return math.MaxInt64
	case ReductionMax:
		return math.MinInt64
	}
	return 0
}

// canonicalizeReduceOp removes a reduction over a range that is known to be empty.
func canonicalizeReduceOp(op ReduceOp, r *rewrite.Rewriter) bool {
	over, ok := AsRangeOp(op.Over().DefiningOp())
	if !ok {
		return false
	}
	start, startKnown := over.Start().ConstantInt()
	end, endKnown := over.End().ConstantInt()
	if !startKnown || !endKnown || start < end {
		return false
	}
	r.Replace(op, arith.Int(r.Builder, op.Loc(), op.Result().Type(), op.Kind().Identity()))
	return true
}
