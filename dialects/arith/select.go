package arith

import (
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func verifySelectOp(op SelectOp) error {
	condition, result := op.Condition().Type(), op.Result().Type()
	if !ir.IsI(condition, 1) && condition != ir.WithElementType(result, ir.ElementType(condition)) {
		return fmt.Errorf("needs a condition that is i1 or has the shape of %v, not %v", result, condition)
	}
	return nil
}

// parseSelectTypes reads the result's type, after the condition's unless that is i1.
func parseSelectTypes(p *text.Parser, condition, result *ir.Type) {
	*condition, *result = p.Context().I(1), p.Type()
	if p.Accept(",") {
		*condition, *result = *result, p.Type()
	}
}

func printSelectTypes(p *text.Printer, _ *ir.Operation, condition, result ir.Type) {
	if !ir.IsI(condition, 1) {
		p.Type(condition)
		p.Text(", ")
	}
	p.Type(result)
}
