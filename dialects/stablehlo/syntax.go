// This file has the pieces of syntax that the formats of the spec cannot say.

package stablehlo

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// parseSpareComma allows a comma after the last of some dimension numbers.
func parseSpareComma(p *text.Parser) { p.Accept(",") }

func printSpareComma(*ir.Writer) {}
