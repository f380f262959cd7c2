package tensor

// This file finds the ops whose result is a value that already exists.

import (
	"slices"

	"github.com/opgen/opgen/dialects/internal/shaped"
	"github.com/opgen/opgen/ir"
)

func simplifySkippable(op *ir.Operation) *ir.Value { return shaped.Unchanged(op) }

// originOf returns the handle of the op that defines v, or nil.
func originOf(v *ir.Value) ir.Op {
	origin, _ := ir.As[ir.Op](v.DefiningOp())
	return origin
}

func simplifyDimOp(op DimOp) *ir.Value {
	var sizes []*ir.Value
	switch origin := originOf(op.Source()).(type) {
	case EmptyOp:
		sizes = origin.DynamicSizes()
	case SplatOp:
		sizes = origin.DynamicSizes()
	case GenerateOp:
		sizes = origin.DynamicExtents()
	case ExtractSliceOp:
		// Only dimensions of the static size 1 are left out.
		sizes = origin.Sizes()
	}
	return shaped.DynamicSize(op.Source(), op.Index(), sizes)
}

func simplifyExtractOp(op ExtractOp) *ir.Value {
	shape, indices := op.Tensor().Type().(ir.ShapedType).Shape(), op.Indices()
	if isOutside(indices, shape) {
		return nil
	}
	switch origin := originOf(op.Tensor()).(type) {
	case SplatOp:
		return origin.Input()
	case InsertOp:
		if slices.Equal(origin.Indices(), indices) {
			return origin.Scalar()
		}
	case FromElementsOp:
		var place int64
		for d, index := range indices {
			i, isConstant := index.ConstantInt()
			if !isConstant {
				return nil
			}
			place = place*shape[d] + i
		}
		return origin.Operation().Operand(int(place))
	}
	return nil
}

// isOutside reports whether some index is known to be out of bounds.
func isOutside(indices []*ir.Value, shape []int64) bool {
	for d, index := range indices {
		i, isConstant := index.ConstantInt()
		if isConstant && (i < 0 || shape[d] != ir.Dynamic && i >= shape[d]) {
			return true
		}
	}
	return false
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
