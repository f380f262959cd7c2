package model

// This file resolves a spec's functions, and the other names that formulas use.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/formulate"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
)

func (r *resolver) declareFunctions() {
	for _, entry := range r.file.Functions {
		f := r.resolveFunction(entry)
		r.functions[f.Name] = &lazy[*formulate.Function]{name: entry.Name, state: resolved, value: f}
		r.Formulas = append(r.Formulas, Definition{f.Name + "(" + strings.Join(f.Params, ", ") + ")", entry.Value.Is.Text, entry.Value.Summary.Text})
		r.later = append(r.later, func() {
			if !f.Used && f.Body != nil {
				formulate.CheckFunction(formulaNames{r}, &r.universe.Errors, f)
			}
		})
	}
}

func (r *resolver) resolveFunction(entry spec.Named[spec.Function]) *formulate.Function {
	f := &formulate.Function{Name: entry.Name.Text}
	for _, name := range append([]diag.Str{entry.Name}, entry.Value.Params...) {
		r.checkIdentifier(name)
	}
	for _, param := range entry.Value.Params {
		if slices.Contains(f.Params, param.Text) {
			r.errorf(param.Pos, "the parameter '%s' is listed twice; rename one", param.Text)
		}
		f.Params = append(f.Params, param.Text)
	}
	if entry.Value.Is.IsSet() {
		f.Body = expr.Parse(entry.Value.Is, &r.universe.Errors)
	}
	return f
}

func (r *resolver) checkIdentifier(name diag.Str) {
	if !identifier.MatchString(name.Text) {
		r.errorf(name.Pos, "'%s' cannot be used in an expression; use letters, digits and '_'", name.Text)
	}
}

// formulaNames is a formulate.Names.
type formulaNames struct{ *resolver }

func (r formulaNames) Function(n *expr.Node) (*formulate.Function, func() []string) {
	f, _, known := lookup(r.resolver, func(r *resolver) map[string]*lazy[*formulate.Function] { return r.functions }, n.Text, n.File(), n.Pos)
	return f, known
}

func (r formulaNames) constraint(n *expr.Node) *constraint {
	c, found, _ := lookup(r.resolver, func(r *resolver) map[string]*lazy[*constraint] { return r.constraints }, n.Text, n.File(), n.Pos)
	if !found {
		return predefined(strings.TrimPrefix(n.Text, "builtin."))
	}
	return c
}

func (r formulaNames) Def(n *expr.Node) *formulate.Def {
	if c := r.constraint(n); c != nil {
		return c.def.forFormulas()
	}
	return nil
}

func (r formulaNames) ExactType(n *expr.Node) string {
	if c := r.constraint(n); c != nil && c.isType && c.assumed == "" {
		return c.exact()
	}
	return ""
}

func (r formulaNames) Test(n *expr.Node) (test *table.Constraint, onTypes bool) {
	c := r.evaluate(n)
	if c == nil {
		return nil, true
	}
	return c.test, c.isType
}

// typeTest returns a constraint on types, or nil after reporting why it cannot.
func (r *resolver) typeTest(n *expr.Node) *table.Constraint {
	c := r.evaluate(n)
	switch {
	case c == nil:
		return nil
	case !c.isType:
		r.wrongDomain(n, true)
		return nil
	}
	return c.test
}

func (r formulaNames) Params() (names []string) {
	for _, d := range append([]*Dialect{r.Dialect}, r.Requires...) {
		for _, p := range d.Types {
			for _, param := range p.Params {
				names = append(names, param.Name)
			}
		}
	}
	return names
}

func (p *Parametric) forFormulas() *formulate.Def {
	if p == nil {
		return nil
	}
	if p.def == nil {
		p.def = &formulate.Def{Name: p.Name, IsType: p.IsType, Params: func() []formulate.Field { return formulaFields(p.Params, nil) }}
	}
	return p.def
}

// formulaFields returns fields as formulas see them. r is needed for an op's.
func formulaFields(fields []*Field, r *resolver) (list []formulate.Field) {
	for _, f := range fields {
		sort := formulate.Sort{Kind: formulate.Any}
		switch {
		case f.Ref.Part == table.Successor:
			continue
		case f.Ref.Part == table.Region:
			sort.Kind = formulate.Region
		case f.constraint == nil:
		case f.Ref.Part == table.Attribute:
			sort = f.Value.sort()
		default:
			scalar := anyOf(class("integer"), class("index"), class("float"), class("complex"))
			sort = formulate.Sort{Kind: formulate.Value, Def: f.constraint.def.forFormulas(), Shaped: !r.mayHold(f.constraint.test, scalar)}
		}
		if !f.IsLone() {
			sort = formulate.ListOf(sort)
		}
		list = append(list, formulate.Field{Name: f.Name, Ref: f.Ref, Sort: sort, Optional: f.Skippable})
	}
	return list
}

// attrKinds has what formulas make of the attributes that Go sees whole.
var attrKinds = map[string]formulate.Kind{
	"DenseAttr": formulate.Value, "DenseArrayAttr": formulate.List, "ArrayAttr": formulate.List, "FloatAttr": formulate.Data,
	"AffineMapAttr": formulate.Attr, "SymbolRefAttr": formulate.Attr, "IntegerSetAttr": formulate.Attr,
}

func (v Value) sort() formulate.Sort {
	s := formulate.Sort{Kind: formulate.Any}
	switch v.Kind {
	case IntValue, NamedEnumValue:
		s = formulate.Sort{Kind: formulate.Int, Stored: true, Held: v.Kind == NamedEnumValue, Enum: v.enum}
	case FloatValue:
		s.Kind = formulate.Data
	case BoolValue, UnitValue:
		s = formulate.Sort{Kind: formulate.Bool, Unit: v.Kind == UnitValue}
	case StringValue:
		s.Kind = formulate.Text
	case SymbolValue:
		s.Kind = formulate.Attr
	case TypeValue:
		s = formulate.Sort{Kind: formulate.Type, Def: v.def.forFormulas()}
	case IntsValue:
		s = formulate.ListOf(formulate.Sort{Kind: formulate.Int})
	case ListValue:
		s = formulate.ListOf(v.Element.sort())
	case AttrValue:
		if v.def != nil {
			s = formulate.Sort{Kind: formulate.Attr, Def: v.def.forFormulas()}
		} else if kind, known := attrKinds[v.Go.Name]; known {
			s.Kind = kind
		}
	}
	return s
}
