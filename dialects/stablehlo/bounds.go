// Bounds are a tensor's encoding, so they have a say in which types are valid and which agree.

package stablehlo

import (
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// VerifyEncoding checks that there is a bound for each dimension of t, and that only dynamic ones have a limit.
func (a *BoundsAttr) VerifyEncoding(t *ir.TensorType) error {
	bounds, shape := a.Bounds(), t.Shape()
	if len(bounds) != len(shape) {
		return fmt.Errorf("a tensor of rank %d needs as many bounds, but has %d", len(shape), len(bounds))
	}
	for d, bound := range bounds {
		if bound != ir.Dynamic && shape[d] != ir.Dynamic {
			return fmt.Errorf("dimension %d is static, so its bound must be '?'", d)
		}
	}
	return nil
}

// AllowsShape reports whether no static size is beyond its bound.
func (a *BoundsAttr) AllowsShape(shape []int64) bool {
	for d, bound := range a.Bounds() {
		if d < len(shape) && bound != ir.Dynamic && shape[d] > bound {
			return false
		}
	}
	return true
}

// StandsFor returns the [BoundsAttr] that the text of this attribute is read as.
func (a *TypeExtensionsAttr) StandsFor() ir.Entity { return NewBoundsAttr(a.Context(), a.Bounds()) }

func isBounded(t ir.Type) bool {
	tensor, ok := t.(*ir.TensorType)
	if ok {
		_, ok = tensor.Encoding().(*BoundsAttr)
	}
	return ok
}

func parseSizes(p *text.Parser, bounds *ir.Attribute) {
	var sizes []ir.Attribute
	if p.AtInteger() || p.At("?") {
		p.Commas(func() { sizes = append(sizes, ir.NewIntegerAttr(p.Context().I(64), p.Dimension())) })
	}
	*bounds = ir.NewArrayAttr(p.Context(), sizes...)
}

func printSizes(w *ir.Writer, bounds ir.Attribute) {
	for i, size := range bounds.(*ir.ArrayAttr).Elements() {
		w.Comma(i)
		w.Dimension(size.(*ir.IntegerAttr).Int64())
	}
}
