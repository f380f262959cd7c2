package memref

// This file tells package licm which views may be undefined: those that only the run can hold to their types and bounds.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

func dependsOnRun(op ir.Op) bool {
	source, ok := op.Operation().Operand(0).Type().(*ir.MemRefType)
	return op.Operation().NumOperands() > 1 || !ok || !source.HasRank() || source.Layout() != nil || slices.Contains(source.Shape(), ir.Dynamic)
}

// MayTrap returns true, since the memref may not be aligned.
func (AssumeAlignmentOp) MayTrap() bool { return true }

// MayTrap reports whether the view depends on more than static types.
func (o CastOp) MayTrap() bool { return dependsOnRun(o) }

// MayTrap reports whether the view depends on more than static types.
func (o CollapseShapeOp) MayTrap() bool { return dependsOnRun(o) }

// MayTrap reports whether the view depends on more than static types.
func (o DistinctObjectsOp) MayTrap() bool { return dependsOnRun(o) }

// MayTrap reports whether the view depends on more than static types.
func (o ExpandShapeOp) MayTrap() bool { return dependsOnRun(o) }

// MayTrap reports whether the view depends on more than static types.
func (o ReinterpretCastOp) MayTrap() bool { return dependsOnRun(o) }

// MayTrap reports whether the view depends on more than static types.
func (o ReshapeOp) MayTrap() bool { return dependsOnRun(o) }

// MayTrap reports whether the view depends on more than static types.
func (o SubViewOp) MayTrap() bool { return dependsOnRun(o) }

// MayTrap reports whether the view depends on more than static types.
func (o ViewOp) MayTrap() bool { return dependsOnRun(o) }
