package kernel

// This file splits ops on wide vectors into ops on narrower ones.

import (
	"flag"
	"fmt"

	"github.com/opgen/opgen/dialects/internal/shipped"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/rewrite"
)

// UnrollPass returns --kernel-unroll, which is [Unroll] with the option max-lanes.
func UnrollPass() pass.Pass {
	return pass.Pass{
		Name:    "kernel-unroll",
		Shipped: true,
		Summary: "Split lane-wise ops on wide vectors into narrower ones",
		Configure: func(options *flag.FlagSet) pass.Func {
			maxLanes := options.Int64("max-lanes", 4, "the most lanes that an op may keep")
			return func(op *ir.Operation) error { return Unroll(op, *maxLanes) }
		},
	}
}

// Unroll splits each TriviallyUnrollable op inside root, of any dialect, into
// ops on at most maxLanes lanes. The last of them takes the remainder. Scalar
// operands go to all of them.
//
// It leaves alone ops on scalable vectors and on vectors of several dimensions.
func Unroll(root ir.Op, maxLanes int64) error {
	if maxLanes < 1 {
		return fmt.Errorf("max-lanes must be at least 1, not %d", maxLanes)
	}
	if err := shipped.Need(root.Operation(), "kernel"); err != nil {
		return err
	}
	var wide []*ir.Operation
	for op := range root.Operation().Walk() {
		lanes := commonLanes(op)
		if op == root.Operation() || lanes <= maxLanes {
			continue
		}
		if (lanes-1)/maxLanes >= maxListedLanes {
			return op.Errorf("would be split into more than %d ops", maxListedLanes)
		}
		wide = append(wide, op)
	}
	u := unroller{rewrite.NewRewriter(root.Operation().Context()), maxLanes, map[*ir.Value][]*ir.Value{}}
	for _, op := range wide {
		u.split(op)
	}
	// Where one split op feeds only others, nothing needs its whole result.
	for joined := range u.pieces {
		if !joined.HasUses() {
			u.Erase(joined.DefiningOp())
		}
	}
	return nil
}

// commonLanes returns the length of all the results and vector operands of an
// op that can be split, and 0 for any other op.
func commonLanes(op *ir.Operation) int64 {
	if !op.Has(ir.TriviallyUnrollable) || op.NumResults() == 0 || op.NumRegions() > 0 || op.NumSuccessors() > 0 {
		return 0
	}
	lanes := lanesOf(op.Result(0).Type())
	for _, result := range op.Results() {
		if lanesOf(result.Type()) != lanes {
			return 0
		}
	}
	for _, operand := range op.Operands() {
		if _, isShaped := operand.Type().(ir.ShapedType); isShaped && lanesOf(operand.Type()) != lanes {
			return 0
		}
	}
	return lanes
}

type unroller struct {
	*rewrite.Rewriter
	maxLanes int64
	// pieces has the parts of each join that stands for a split result.
	pieces map[*ir.Value][]*ir.Value
}

func (u *unroller) split(op *ir.Operation) {
	u.SetInsertionPoint(ir.Before(op))
	lanes, parts := commonLanes(op), make([][]*ir.Value, op.NumResults())
	for offset, n := int64(0), int64(0); offset < lanes; offset += n {
		n = min(u.maxLanes, lanes-offset)
		var operands []*ir.Value
		for _, operand := range op.Operands() {
			operands = append(operands, u.piece(operand, offset, n, op.Loc()))
		}
		var types []ir.Type
		for _, result := range op.Results() {
			types = append(types, withLanes(result.Type(), n))
		}
		for i, result := range u.Insert(op.Rematerialize(types, operands)).Results() {
			parts[i] = append(parts[i], result)
		}
	}
	var joined []*ir.Value
	for _, pieces := range parts {
		whole := NewJoinOp(u.Builder, op.Loc(), pieces...).Result()
		joined, u.pieces[whole] = append(joined, whole), pieces
	}
	u.Replace(op, joined...)
}

// piece returns n lanes of v from offset, or v if it is a scalar.
func (u *unroller) piece(v *ir.Value, offset, n int64, loc ir.Location) *ir.Value {
	if pieces := u.pieces[v]; pieces != nil {
		return pieces[offset/u.maxLanes]
	}
	if lanesOf(v.Type()) == 0 {
		return v
	}
	return NewSliceOp(u.Builder, loc, v, offset, withLanes(v.Type(), n)).Result()
}
