package standardrun

// This file runs the ops that move lanes and bits without changing them.

import (
	"slices"

	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/kernel"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func slice(op kernel.SliceOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	shape := op.Result().Type().(ir.ShapedType).Shape()
	lanes := f.Elements(operands[0], op.Source().Type()).Elements
	return []interp.Value{interp.NewArray(shape, slices.Clip(lanes[op.Offset():][:shape[0]]))}
}

func join(op kernel.JoinOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	shape := op.Result().Type().(ir.ShapedType).Shape()
	lanes := make([]interp.Value, 0, f.Count(shape))
	for i, part := range op.Parts() {
		lanes = append(lanes, f.Elements(operands[i], part.Type()).Elements...)
	}
	return []interp.Value{interp.NewArray(shape, lanes)}
}

func unrealizedCast(op builtin.UnrealizedConversionCastOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	from, to := ir.TypesOf(op.Inputs()), ir.TypesOf(op.Outputs())
	if !slices.EqualFunc(from, to, haveSameBits) {
		f.Unsupported("runs only between types of the same bits, not from %v to %v", from, to)
	}
	for i, v := range operands {
		shaped, isShaped := to[i].(ir.ShapedType)
		shape, hasShape := shapeOf(v)
		if isShaped && hasShape && !ir.CompatibleShapes(shaped, ir.NewTensorType(shaped.Context().I(1), shape...)) {
			f.Fail("is undefined, since the shape %v does not fit the type %v", shape, shaped)
		}
	}
	return operands
}

func shapeOf(v interp.Value) ([]int64, bool) {
	array, isArray := interp.Unwrap[*interp.Array](v)
	view, isView := interp.Unwrap[*interp.View](v)
	switch {
	case isArray:
		return array.Shape, true
	case isView:
		return view.Shape, true
	}
	return nil, false
}

// haveSameBits reports whether a value of one type is also one of the other.
func haveSameBits(a, b ir.Type) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case ir.ShapedType:
		other, isShaped := b.(ir.ShapedType)
		_, isMemory := a.(*ir.MemRefType)
		_, otherIsMemory := b.(*ir.MemRefType)
		return isShaped && isMemory == otherIsMemory && ir.CompatibleShapes(a, b) && haveSameBits(a.Element(), other.Element())
	case *ir.ComplexType:
		other, isComplex := b.(*ir.ComplexType)
		return isComplex && haveSameBits(a.Element(), other.Element())
	}
	width, isNumber := ir.BitWidth(a)
	otherWidth, otherIsNumber := ir.BitWidth(b)
	return isNumber && otherIsNumber && width == otherWidth
}
