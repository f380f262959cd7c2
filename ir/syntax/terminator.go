package syntax

import "github.com/opgen/opgen/ir"

// EnsureTerminator gives a region a block if it has none, and ends its last
// block with the named op, without operands, unless a terminator is there.
func EnsureTerminator(c *ir.Context, r *ir.Region, name string, loc ir.Location) {
	last := r.Entry()
	if last == nil {
		last = r.Append(ir.NewBlock())
	}
	for last.Next() != nil {
		last = last.Next()
	}
	if last.Last() == nil || !last.Last().Has(ir.Terminator) {
		ir.NewOperation(&ir.OpState{Def: c.OpDef(name), Loc: loc}).MoveTo(ir.AtEnd(last))
	}
}
