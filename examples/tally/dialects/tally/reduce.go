package tally

import (
	"errors"
	"math"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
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

func verifyReduceOpRegions(op ReduceOp) error {
	body := op.Body().Entry()
	if body.NumArgs() != 1 || !ir.IsI(body.Arg(0).Type(), 64) {
		return errors.New("its body must take one number")
	}
	if _, ok := AsYieldOp(body.Last()); !ok {
		return errors.New("its body must end in tally.yield")
	}
	return nil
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
