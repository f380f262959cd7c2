package model

// This file resolves let, requires, compute, Is and Fits.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/formulate"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
)

// typeFormula is an Is or a Fits that is still to be resolved.
type typeFormula struct {
	target *Field
	call   *expr.Node
}

// resolveConditions checks the lets and the conditions on some fields.
func (r *resolver) resolveConditions(s spec.Conditions, fields []*Field, shown *Conditions) *formulate.Unit {
	lets := map[string]*expr.Node{}
	for _, entry := range s.Let {
		name := entry.Name
		r.checkIdentifier(name)
		if _, repeated := lets[name.Text]; repeated || slices.ContainsFunc(fields, func(f *Field) bool { return f.Name == name.Text }) {
			r.errorf(name.Pos, "'%s' is already the name of a field or a let; rename one", name.Text)
			continue
		}
		lets[name.Text] = nil
		if entry.Value.IsSet() {
			lets[name.Text] = expr.Parse(entry.Value, &r.universe.Errors)
		}
		shown.Lets = append(shown.Lets, Definition{Name: name.Text, Value: entry.Value.Text})
	}
	unit := formulate.NewUnit(formulaNames{r}, &r.universe.Errors, formulaFields(fields, r), lets)
	for _, c := range s.Requires {
		if n := expr.Parse(c.Check, &r.universe.Errors); n != nil {
			unit.Require(n, strings.Join(strings.Fields(c.Message.Text), " "))
		}
		shown.Requires = append(shown.Requires, Definition{Value: c.Check.Text, Summary: c.Message.Text})
	}
	return unit
}

func (r *resolver) resolveParamConditions(p *Parametric, s spec.Conditions) {
	if len(s.Let)+len(s.Requires) == 0 {
		return
	}
	before := r.mistakes()
	p.Table.Formulas = r.resolveConditions(s, p.Params, &p.Conditions).Table
	for i, c := range p.Table.Formulas.Requires {
		if c.Outside && r.mistakes() == before {
			r.errorf(s.Requires[i].Check.Pos, "a type or attribute is in no one op, so it has no parent and no symbols; check this in an op")
		}
	}
	p.broken = p.broken || r.mistakes() > before
}

func (o *opResolver) resolveFormulas() {
	s := o.spec
	if len(s.Let)+len(s.Requires)+len(s.Compute)+len(o.typeFormulas) == 0 {
		o.resolveMethods(nil)
		return
	}
	unit := o.resolveConditions(s.Conditions, o.Fields, &o.Op.Conditions)
	o.Table.Formulas = unit.Table
	for _, f := range o.typeFormulas {
		o.resolveTypeFormula(unit, f.target, f.call)
	}
	o.resolveCompute(unit)
	o.resolveMethods(unit)
}

func (o *opResolver) resolveTypeFormula(unit *formulate.Unit, target *Field, n *expr.Node) {
	if len(n.Args) != 1 || slices.ContainsFunc(unit.Table.Types, func(t table.TypeFormula) bool { return t.Target == target.Ref }) {
		o.errorf(n.Pos(), "a field takes one Is or Fits, with one type or one list of them; put the rest under 'requires'")
		return
	}
	f, one := unit.Check(n.Args[0]), formulate.Sort{Kind: formulate.Type | formulate.Value}
	isList := target.Arity != table.Single && f.Sort.Fits(formulate.ListOf(one)) && (!target.IsLone() || !f.Sort.Fits(one))
	switch {
	case !isList && !f.Sort.Fits(one):
		o.errorf(n.Args[0].Pos(), "'%v' is %v, but '%s' needs a type; make one, as with Tensor(shape, element)", n.Args[0], f.Sort, target.Name)
		return
	case f.Outside:
		o.errorf(n.Args[0].Pos(), "a type cannot follow from what is outside the op; compare the two under 'requires'")
		return
	}
	unit.AddType(target.Ref, f, n.Text == "Fits")
	if f.Free || slices.Contains(f.Reads, target.Ref) {
		return
	}
	edge := table.Relation{Target: target.Ref, From: table.TypeExpr{Kind: table.Computed, Ref: target.Ref}, Pairwise: isList}
	for _, ref := range f.Reads {
		edge.From.Args = append(edge.From.Args, table.TypeExpr{Ref: ref})
	}
	if f.Regions {
		o.lateEdges = append(o.lateEdges, edge)
	} else {
		o.edges = append(o.edges, edge)
	}
}

func (o *opResolver) resolveCompute(unit *formulate.Unit) {
	given, results := o.spec.Compute, o.FieldsOf(table.Result)
	switch {
	case len(given) == 0:
		return
	case o.spec.Eval != nil:
		o.errorf(given[0].Pos, "the op has both 'eval', for one lane, and 'compute', for whole values; keep one")
		return
	case len(given) != len(results):
		o.errorf(given[0].Pos, "'compute' needs an expression for each of the op's %d result fields, but has %d; correct the list", len(results), len(given))
		return
	}
	for i, source := range given {
		n := expr.Parse(source, &o.universe.Errors)
		f, want := unit.Check(n), formulate.Sort{Kind: formulate.Data | formulate.Array | formulate.Value | formulate.Bool}
		got := f.Sort
		if !results[i].IsLone() && got.Kind == formulate.List && got.Item != nil {
			got = *got.Item
		}
		if got.Kind == formulate.Array && got.Item != nil {
			got = *got.Item
		}
		switch {
		case !results[i].IsLone() && f.Sort.Kind&formulate.List == 0:
			o.errorf(n.Pos(), "'%s' is variadic, but this is %v; give a list with an item for each result", results[i].Name, f.Sort)
		case !got.Fits(want):
			o.errorf(n.Pos(), "this gives %v where '%s' needs data; write convert(x, element(%[2]s)) for a number, and build(...) for an array", got, results[i].Name)
		}
		unit.Table.Compute, o.Compute = append(unit.Table.Compute, f.Text), append(o.Compute, source.Text)
	}
	o.checks = append(o.checks, o.checkCompute)
}
