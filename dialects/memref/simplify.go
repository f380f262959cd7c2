package memref

// This file finds the ops whose result is a value that already exists.

import (
	"slices"

	"github.com/opgen/opgen/dialects/internal/shaped"
	"github.com/opgen/opgen/ir"
)

func simplifySkippable(op *ir.Operation) *ir.Value { return shaped.Unchanged(op) }

func simplifyDimOp(op DimOp) *ir.Value {
	var sizes []*ir.Value
	handle, _ := ir.As[ir.Op](op.Source().DefiningOp())
	switch origin := handle.(type) {
	case AllocOp:
		sizes = origin.DynamicSizes()
	case AllocaOp:
		sizes = origin.DynamicSizes()
	case ViewOp:
		sizes = origin.Sizes()
	case SubViewOp:
		// Only dimensions of the static size 1 are left out.
		sizes = origin.Sizes()
	}
	return shaped.DynamicSize(op.Source(), op.Index(), sizes)
}

// simplifyCollapseShapeOp undoes an expansion by the same groups.
func simplifyCollapseShapeOp(op CollapseShapeOp) *ir.Value {
	expansion, ok := ir.As[ExpandShapeOp](op.Src().DefiningOp())
	if !ok || expansion.Src().Type() != op.Result().Type() {
		return nil
	}
	if !slices.EqualFunc(expansion.Reassociation(), op.Reassociation(), slices.Equal) {
		return nil
	}
	return expansion.Src()
}
