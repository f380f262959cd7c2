package scf

// This file replaces an op with the one block of it that is known to run, once.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// unwrap reports whether it could tell what op runs, and so has replaced it.
func unwrap(op ir.Op, r *rewrite.Rewriter) bool {
	return unwrapTo(op.Operation(), r, ir.Before(op))
}

// unwrapTo unwraps the ops inside op along with it. One at a time, each would
// move all that the next one holds.
func unwrapTo(op *ir.Operation, r *rewrite.Rewriter, to ir.InsertionPoint) bool {
	block, args, known := onlyRun(op)
	if !known {
		return false
	}
	if block == nil {
		r.Replace(op, args...)
		return true
	}
	for i, arg := range args {
		r.ReplaceAllUses(block.Arg(i), arg)
	}
	end := block.Last()
	for block.First() != end {
		if inner := block.First(); !unwrapTo(inner, r, to) {
			r.Move(inner, to)
			// The next op's condition may be computed from constants.
			r.Fold(inner)
		}
	}
	// The operands of scf.condition start with the condition.
	r.Replace(op, end.Operands()[end.NumOperands()-op.NumResults():]...)
	return true
}

// onlyRun returns the one block that op runs and its arguments, or else, if it
// runs none, nil and the results.
func onlyRun(op *ir.Operation) (block *ir.Block, args []*ir.Value, known bool) {
	handle, _ := ir.As[ir.Op](op)
	switch op := handle.(type) {
	case IfOp:
		if condition := integer(op.Condition()); condition != nil {
			return op.branch(!condition.Value().IsZero()).Entry(), nil, true
		}
	case IndexSwitchOp:
		if chosen := chosenCase(op); chosen != nil {
			return chosen.Entry(), nil, true
		}
	case ExecuteRegionOp:
		body := op.Region()
		return body.Entry(), nil, body.HasOneBlock() && endsInYield(body.Entry()) && !op.NoInline()
	case ForOp:
		switch op.bounds().trips() {
		case noTrips:
			return nil, op.InitArgs(), true
		case oneTrip:
			return op.Body(), append([]*ir.Value{op.LowerBound()}, op.InitArgs()...), true
		}
	case WhileOp:
		before := op.Before().Entry()
		condition := integer(before.Last().Operand(0))
		return before, op.Inits(), condition != nil && condition.Value().IsZero()
	}
	return nil, nil, false
}

// chosenCase returns the region that op is known to run, or nil.
func chosenCase(op IndexSwitchOp) *ir.Region {
	key := integer(op.Arg())
	if key != nil {
		if i := slices.Index(op.Cases(), key.Int64()); i >= 0 {
			return op.CaseRegions()[i]
		}
	}
	if key != nil || op.Operation().NumRegions() == 1 {
		return op.DefaultRegion()
	}
	return nil
}
