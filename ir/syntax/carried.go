package syntax

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// Carried is the values that a loop carries from one trip to the next, as they
// were written: the arguments of its body, and what each starts as.
type Carried struct {
	// Args is for Parser.Region, once Resolve has given them types.
	Args  []text.Argument
	inits []text.Operand
}

// ParseCarried reads "(%arg = %init, ...)".
func ParseCarried(p *text.Parser) Carried {
	var c Carried
	p.List("(", ")", func() {
		c.Args = append(c.Args, p.Argument())
		p.Expect("=")
		c.inits = append(c.inits, p.Operand())
	})
	return c
}

// Resolve gives the arguments their types, and returns the initial values.
func (c Carried) Resolve(p *text.Parser, types []ir.Type) []*ir.Value {
	if len(types) != len(c.Args) {
		p.FailAt(p.OpPos(), "the loop needs a type for each value that it carries, but has %d for %d", len(types), len(c.Args))
	}
	for i, t := range types {
		c.Args[i].Type = t
	}
	return p.AppendResolved(nil, c.inits, types)
}

// PrintCarried writes what ParseCarried reads.
func PrintCarried(p *text.Printer, args, inits []*ir.Value) {
	p.Text("(")
	for i, arg := range args {
		p.Comma(i)
		p.Operand(arg)
		p.Text(" = ")
		p.Operand(inits[i])
	}
	p.Text(")")
}
