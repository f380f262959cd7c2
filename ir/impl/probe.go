package impl

// This file answers the generator's questions, so that it judges a spec by the
// code that will run it.

import (
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir/rewrite"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// Allows reports whether a type or attribute meets a constraint. A predicate
// whose hook is not there is unknown, and rules nothing out.
func Allows(c *Constraint, e ir.Entity) bool { return compile(e.Context(), c)(e) }

// TypeChecker returns the test of whether an op of single operands and results
// may have some types, whatever its attributes, its place and its hooks.
func TypeChecker(c *ir.Context, t *Op) func(operands, results []ir.Type) bool {
	bare := Op{Name: t.Name, Operands: t.Operands, Results: t.Results, Relations: t.Relations}
	for _, a := range t.Attrs {
		bare.Attrs = append(bare.Attrs, Attr{Name: a.Name, Optional: true})
	}
	bare.Checks = slices.DeleteFunc(slices.Clone(t.Checks), func(c Check) bool {
		return len(c.Refs) == 0 || c.Kind == table.CallsFunction || c.Kind == table.RefersTo
	})
	k := newOpKind(c, nil, &bare, OpHooks{})
	return func(operands, results []ir.Type) bool {
		return k.verify(ir.NewOperation(&ir.OpState{Def: k.def, Operands: ir.NewBlock(operands...).Args(), Types: results})) == nil
	}
}

// LanesOf returns the semantics by which op is folded, and the variables to run
// them on: its operands and results as unknowns, and then what its attributes say.
func LanesOf(op *ir.Operation, vars []eval.Value) (*eval.Op, []eval.Value) {
	f := kindOf(op).folder
	return f.program, f.variables(vars, op)
}

// TypeInRule returns the type that a rule gives a new value, or nil. vars has the types of its variables.
func TypeInRule(c *ir.Context, e TypeExpr, vars []ir.Type) ir.Type {
	var matched [table.MaxVars]*ir.Value
	for i, t := range vars {
		if t != nil {
			matched[i] = ir.NewBlock(t).Arg(0)
		}
	}
	if types := newTypeExpr(c, e).appendTo(nil, typeSource{matched: &matched}); len(types) == 1 {
		return types[0]
	}
	return nil
}

// PatternOf returns the pattern of one rule of a dialect that is registered.
func PatternOf(d *ir.Dialect, r *Rule) rewrite.Pattern {
	return generated(d).patterns(&RuleSet{Rules: []*Rule{r}}, func(*ir.Context) {})[0]
}

// Test is Allows for many types or attributes.
func Test(ctx *ir.Context, c *Constraint) func(ir.Entity) bool { return compile(ctx, c) }

// Guards reports whether a type passes a guard.
func Guards(g Guard, t ir.Type) bool { return newGuards(t.Context(), []Guard{g})[0].test(t).IsTrue() }

// InferResults gives an op the result types that its builder would.
func InferResults(op *ir.Operation) { kindOf(op).inferResults(op) }
