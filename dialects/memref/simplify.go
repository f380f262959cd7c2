package memref

// This file finds the ops whose result is a value that already exists.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

func simplifySkippable(op *ir.Operation) *ir.Value { return Unchanged(op) }

// Unchanged returns the first operand of an [IdentityOp] if the op's result is
// known to be that, and else nil.
func Unchanged(op ir.Op) *ir.Value {
	skippable, ok := ir.As[IdentityOp](op.Operation())
	if !ok {
		return nil
	}
	source, result := op.Operation().Operand(0), op.Operation().Result(0)
	if source.Type() != result.Type() {
		return nil
	}
	isIdentity, known := skippable.IsIdentity()
	if !known || !isIdentity {
		return nil
	}
	return source
}

// DynamicSize returns the size of one dimension of a memref or tensor, given a
// value for each of its dynamic sizes. It returns nil unless index is a constant
// that names a dimension of dynamic size.
func DynamicSize(shaped, index *ir.Value, sizes []*ir.Value) *ir.Value {
	wanted, isConstant := index.ConstantInt()
	t, isShaped := shaped.Type().(ir.ShapedType)
	if !isConstant || !isShaped {
		return nil
	}
	for d, size := range t.Shape() {
		if size != ir.Dynamic || len(sizes) == 0 {
			continue
		}
		if int64(d) == wanted {
			return sizes[0]
		}
		sizes = sizes[1:]
	}
	return nil
}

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
	return DynamicSize(op.Source(), op.Index(), sizes)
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
