package impl

// This file makes an ir.ShapedType of a dialect's type that has the parameters
// "shape" and "element". Generated code calls it.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

// NumElements returns the product of a shape, if all of it is static and that fits.
func NumElements(t ir.ShapedType) (int64, bool) {
	if slices.ContainsFunc(t.Shape(), func(size int64) bool { return size < 0 }) {
		return 0, false
	}
	return ir.NewTensorType(t.Element(), t.Shape()...).NumElements()
}

// WithElement returns a shaped type with another element type.
func WithElement(t ir.Parametric, element ir.Type) ir.ShapedType {
	i := slices.IndexFunc(parametricOf(t).Params, func(a Attr) bool { return a.Name == "element" })
	return With(t, i, ir.NewTypeAttr(element)).(ir.ShapedType)
}
