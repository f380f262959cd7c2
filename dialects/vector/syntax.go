// The pieces of text that the products and the transfers share.

package vector

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// parseTypePair reads ": type, type".
func parseTypePair(p *text.Parser) (first, second ir.Type) {
	p.Expect(":")
	first = p.Type()
	p.Expect(",")
	return first, p.Type()
}

func printTypePair(p *text.Printer, first, second *ir.Value) {
	p.Text(" : ")
	p.Type(first.Type())
	p.Text(", ")
	p.Type(second.Type())
}

// givenAttr returns the attribute of that name which has been read so far, or nil.
func givenAttr(s *ir.OpState, name string) ir.Attribute {
	for _, a := range s.Attrs {
		if a.Name == name {
			return a.Value
		}
	}
	return nil
}
