// The text of #complex.number writes the type of both parts once, before them.

package complex

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// parseNumberAttr reads a hexadecimal part as bits of the written type. MLIR
// writes them so too, but reads them as those of an f64.
func parseNumberAttr(p *text.Parser) *NumberAttr {
	p.Expect("<", ":")
	pos := p.Pos()
	element, ok := p.Type().(*ir.FloatType)
	if !ok {
		p.FailAt(pos, "expected a float type for the parts of a complex number")
	}
	re := parsePart(p, element)
	p.Expect(",")
	im := parsePart(p, element)
	p.Expect(">")
	return NewNumberAttr(p.Context(), re, im, ir.NewComplexType(element))
}

func parsePart(p *text.Parser, element *ir.FloatType) *ir.FloatAttr {
	pos := p.Pos()
	part, ok := p.AttrOfType(element).(*ir.FloatAttr)
	if !ok {
		p.FailAt(pos, "expected a float")
	}
	return part
}

func printNumberAttr(w *ir.Writer, a *NumberAttr) {
	w.Text("<:")
	w.Type(a.Real().Type())
	w.Text(" ")
	w.AttrWithoutType(a.Real())
	w.Text(", ")
	w.AttrWithoutType(a.Imag())
	w.Text(">")
}
