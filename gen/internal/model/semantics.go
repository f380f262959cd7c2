package model

// This file resolves an op's eval, undefined and poison.

import (
	"slices"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/internal/table"
)

// hasPlainValues reports whether the op is a function of single operands to single results.
func (op *Op) hasPlainValues() bool {
	return !slices.ContainsFunc(op.Fields, func(f *Field) bool {
		return f.Ref.Part != table.Attribute && (f.Arity != table.Single || f.Ref.Part == table.Region || f.Ref.Part == table.Successor)
	})
}

func (o *opResolver) resolveSemantics() {
	s, results := o.spec, o.FieldsOf(table.Result)
	o.Op.edges = o.edges
	given := slices.DeleteFunc(slices.Concat(s.Eval, []diag.Str{s.Undefined, s.Poison}), func(s diag.Str) bool { return !s.IsSet() })
	switch {
	case len(given) == 0:
		return
	case !o.hasPlainValues() || len(o.Fields) > table.MaxVars:
		o.errorf(given[0].Pos, "semantics are for ops with a few single operands and results, and no regions; use ConstFold and its hook instead")
		return
	case s.Eval == nil && s.Poison.IsSet():
		o.errorf(s.Poison.Pos, "'poison' says when the value of 'eval' does not hold; add an eval")
	case s.Eval != nil && len(s.Eval) != len(results):
		o.errorf(given[0].Pos, "'eval' needs an expression for each of the op's %d results, but has %d; correct the list", len(results), len(s.Eval))
		return
	}
	semantics := &table.Semantics{}
	t := &typer{resolver: o.resolver, vars: map[string]*variable{}, guards: &semantics.Guards}
	t.newGuard = func() int { return len(o.Fields) + len(semantics.Guards) }
	for i, f := range slices.Concat(o.FieldsOf(table.Operand), results, o.FieldsOf(table.Attribute)) {
		t.vars[f.Name] = &variable{sort: o.sortOf(f, i), index: i, isAttr: f.Ref.Part == table.Attribute}
	}
	compile := func(s diag.Str, want sort) *table.Expr {
		if !s.IsSet() {
			return nil
		}
		var e table.Expr
		if n := expr.Parse(s, &o.universe.Errors); n != nil {
			e = t.expression(n, want)
		}
		return &e
	}
	for _, f := range results {
		t.vars[f.Name].unreadable = "it is not computed yet; use the operands"
	}
	semantics.Undefined = compile(s.Undefined, boolSort)
	for i, source := range s.Eval {
		result := t.vars[results[i].Name]
		semantics.Eval, o.Eval = append(semantics.Eval, *compile(source, result.sort)), append(o.Eval, source.Text)
		result.unreadable = ""
	}
	semantics.Poison = compile(s.Poison, boolSort)
	if slices.ContainsFunc(semantics.Guards, func(g table.Guard) bool { return mentions(g.Test, table.Predicate) }) {
		o.errorf(given[0].Pos, "a Go predicate cannot choose what an op means, since no check could run it; test the type with constraints")
	}
	o.prepareForChecks()
	o.checks = append(o.checks, o.checkSemantics)
	o.Table.Semantics, o.Undefined, o.Poison = semantics, s.Undefined.Text, s.Poison.Text
}
