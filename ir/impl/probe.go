package impl

// This file answers the generator's questions, so that it judges a spec by the
// code that will run it.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// Allows reports whether a type or attribute meets a constraint. A predicate
// whose hook is not there allows everything.
func Allows(c *Constraint, e ir.Entity) bool { return compile(e.Context(), c)(e) }

// AcceptsTypes reports whether an op of single operands and results may have
// these types, whatever its attributes, its place and its hooks.
func AcceptsTypes(c *ir.Context, t *Op, operands, results []ir.Type) bool {
	for i, f := range slices.Concat(t.Operands, t.Results) {
		if !Allows(f.Constraint, slices.Concat(operands, results)[i]) {
			return false
		}
	}
	bare := Op{Name: t.Name, Operands: t.Operands, Results: t.Results, Attrs: make([]Attr, len(t.Attrs)), Relations: t.Relations}
	for i := range bare.Attrs {
		bare.Attrs[i].Optional = true
	}
	bare.Checks = slices.DeleteFunc(slices.Clone(t.Checks), func(c Check) bool { return len(c.Refs) == 0 || c.Kind == table.CallsFunction })
	k := newOpKind(c, nil, &bare, OpHooks{})
	return k.verify(ir.NewOperation(&ir.OpState{Def: k.def, Operands: ir.NewBlock(operands...).Args(), Types: results})) == nil
}
