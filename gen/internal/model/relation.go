package model

// This file resolves type relations, and plans how types follow from them.

import (
	"maps"
	"slices"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/internal/table"
)

// comparisons relate a field to another without giving its type.
var comparisons = map[string]table.CheckKind{
	"SameShape": table.SameShape, "SameElementType": table.SameElementType, "SameRank": table.SameRank,
	"SameNumElements": table.SameSize, "SameWidth": table.SameWidth, "WiderThan": table.Widens, "NarrowerThan": table.Widens,
}

func relationNames() []string {
	return slices.AppendSeq([]string{"TypeOf", "ElementOf", "WithElement", "Is", "Fits"}, maps.Keys(comparisons))
}

func isRelation(n *expr.Node) bool {
	return n.Kind == expr.Member || n.Kind == expr.Call && slices.Contains(relationNames(), n.Text)
}

// typedField resolves the name of a field that has a type.
func (o *opResolver) typedField(n *expr.Node) *Field {
	if n.Kind != expr.Name {
		o.errorf(n.Pos(), "'%v' is not the name of a field; name an operand, result or attribute", n)
		return nil
	}
	f := o.findField(n.Text, n.Pos(), table.Operand, table.Result, table.Attribute)
	if f != nil && f.Ref.Part == table.Attribute && f.constraint != nil && !o.mayHold(f.constraint.test, wrap(table.Typed, allOf())) {
		o.errorf(n.Pos(), "the attribute '%s' has no type; relate to another field", f.Name)
		return nil
	}
	return f
}

func (o *opResolver) relate(target *Field, n *expr.Node) {
	if n.Is(expr.Call, "Is") || n.Is(expr.Call, "Fits") {
		o.typeFormulas = append(o.typeFormulas, typeFormula{target, n})
		return
	}
	if kind, compares := comparisons[n.Text]; compares && n.Kind == expr.Call {
		if len(n.Args) != 1 {
			o.errorf(n.Pos(), "%s takes one field here; write %s(other)", n.Text, n.Text)
		} else if other := o.typedField(n.Args[0]); other != nil && n.Text == "NarrowerThan" {
			o.Table.Checks = append(o.Table.Checks, table.Check{Kind: kind, Refs: []table.Ref{target.Ref, other.Ref}})
		} else if other != nil {
			o.Table.Checks = append(o.Table.Checks, table.Check{Kind: kind, Refs: []table.Ref{other.Ref, target.Ref}})
		}
		return
	}
	from, ok := o.typeExpr(n, target)
	if !ok {
		return
	}
	if from.isList && target.IsLone() {
		from.isList = false
	}
	relation := table.Relation{Target: target.Ref, From: from.TypeExpr, Pairwise: from.isList}
	o.Table.Relations, o.edges = append(o.Table.Relations, relation), append(o.edges, relation)
	if from.Kind != table.TypeOf || from.Ref.Part == table.Attribute {
		return
	}
	source := o.fieldAt(from.Ref)
	o.checkCommonType(n.Pos(), source, target)
	o.edges = append(o.edges, table.Relation{Target: source.Ref, From: table.TypeExpr{Ref: target.Ref}, Pairwise: from.isList})
}

// checkCommonType reports fields that must share a type, but have none in common.
func (o *opResolver) checkCommonType(pos diag.Pos, fields ...*Field) {
	var tests []*table.Constraint
	for _, f := range fields {
		if f.constraint != nil && f.Ref.Part != table.Attribute {
			tests = append(tests, f.constraint.test)
			if !o.mayHold(tests...) {
				o.errorf(pos, "'%s' must have the same type as '%s', but no type meets the constraints of all; loosen one", f.Name, fields[0].Name)
				return
			}
		}
	}
}

// typeTerm is a type expression, with what is known of its value.
type typeTerm struct {
	table.TypeExpr
	isList bool
	def    *Parametric
	test   *table.Constraint
}

func (o *opResolver) typeExpr(n *expr.Node, target *Field) (term typeTerm, ok bool) {
	arity := map[string]int{"TypeOf": 1, "ElementOf": 1, "WithElement": 2}[n.Text]
	switch {
	case n.Kind == expr.Member:
		if owner, ok := o.typeExpr(n.Args[0], target); ok {
			return o.member(n, owner)
		}
		return term, false
	case n.Kind == expr.Name && o.field(n.Text) == nil && predefined(n.Text) == nil && o.constraints[n.Text] == nil, n.Kind == expr.Name && o.field(n.Text) != nil:
		return o.fieldTerm(n, target)
	case n.Kind != expr.Call || arity == 0:
		c := o.evaluate(n)
		if c != nil && (!c.isType || c.exact() == "") {
			o.errorf(n.Pos(), "'%v' is not one type; use one such as I1, or TypeOf(field)", n)
		} else if c != nil {
			return typeTerm{TypeExpr: table.TypeExpr{Kind: table.LiteralType, Name: c.exact()}}, true
		}
		return term, false
	case len(n.Args) != arity:
		o.errorf(n.Pos(), "%s takes %d arguments; correct the call", n.Text, arity)
		return term, false
	case n.Text == "TypeOf":
		return o.fieldTerm(n.Args[0], target)
	}
	term.Kind = map[string]table.TypeExprKind{"ElementOf": table.ElementOf, "WithElement": table.WithElement}[n.Text]
	for i, arg := range n.Args {
		part, ok := o.typeExpr(arg, target)
		if !ok {
			return term, false
		}
		term.Args, term.isList = append(term.Args, part.TypeExpr), term.isList || i == 0 && part.isList
	}
	return term, true
}

func (o *opResolver) fieldTerm(n *expr.Node, target *Field) (term typeTerm, ok bool) {
	f := o.typedField(n)
	if f == target {
		o.errorf(n.Pos(), "the type of '%s' cannot follow from itself; name another field", f.Name)
	}
	if f == nil || f == target || f.constraint == nil {
		return term, false
	}
	term = typeTerm{TypeExpr: table.TypeExpr{Ref: f.Ref}, isList: !f.IsLone()}
	if def := f.constraint.def; def != nil && def.IsType {
		term.def = def
	} else if f.constraint.isType {
		term.test = f.constraint.test
	}
	return term, true
}

// member resolves a parameter of a type.
func (o *opResolver) member(n *expr.Node, owner typeTerm) (term typeTerm, ok bool) {
	term.TypeExpr = table.TypeExpr{Kind: table.ParamOf, Name: n.Text, Args: []table.TypeExpr{owner.TypeExpr}}
	var known []string
	if owner.def != nil {
		for _, param := range owner.def.Params {
			c := param.constraint
			if c != nil && c.element != nil {
				c = c.element
			}
			if c != nil && c.value.Kind != TypeValue {
				continue
			} else if param.Name == n.Text && c != nil {
				term.isList, term.def = c != param.constraint, c.def
				return term, true
			}
			known = append(known, param.Name)
		}
	} else {
		for name, holder := range map[string]*table.Constraint{"element": wrap(table.Each, allOf()), "inputs": class("function"), "results": class("function")} {
			if owner.test == nil || o.mayHold(owner.test, holder) {
				known = append(known, name)
			}
		}
		if slices.Contains(known, n.Text) {
			term.isList = n.Text != "element"
			return term, true
		}
	}
	if !slices.Contains(known, n.Text) {
		o.errorf(n.Pos(), "'%v' has no parameter '%s' that is a type; %s", n.Args[0], n.Text, diag.Suggest(n.Text, known, "give that field a type that has one"))
	}
	return term, false
}

// sameType records that the fields all have one type.
func (o *opResolver) sameType(pos diag.Pos, fields []*Field) {
	o.checkCommonType(pos, fields...)
	for _, target := range fields {
		for _, source := range fields {
			if source != target && target.Ref.Part != table.Attribute {
				o.edges = append(o.edges, table.Relation{Target: target.Ref, From: table.TypeExpr{Ref: source.Ref}})
			}
		}
	}
}

func sources(e table.TypeExpr) (refs []table.Ref) {
	if e.Kind == table.TypeOf {
		return []table.Ref{e.Ref}
	}
	for _, arg := range e.Args {
		refs = append(refs, sources(arg)...)
	}
	return refs
}

// plan returns steps that find further types from the known ones, and adds those to known.
func (o *opResolver) plan(known map[table.Ref]bool, more ...table.Relation) (steps []table.Relation) {
	fields := map[table.Ref]*Field{}
	var edges []table.Relation
	for _, f := range slices.Backward(o.Fields) {
		fields[f.Ref] = f
		if f.Ref.Part == table.Attribute {
			known[f.Ref] = true
		} else if f.constraint != nil && f.constraint.exact() != "" {
			edges = append(edges, table.Relation{Target: f.Ref, From: table.TypeExpr{Kind: table.LiteralType, Name: f.constraint.exact()}})
		}
	}
	edges = slices.Concat(edges, o.edges, more)
	// ready has the ranks of the edges whose sources are known, in order.
	var ready []int
	waiting, missing := map[table.Ref][]int{}, make([]int, len(edges))
	offer := func(i int) {
		if rank, usable := rankOf(edges[i], fields); usable && missing[i] == 0 {
			place, _ := slices.BinarySearch(ready, rank*len(edges)+i)
			ready = slices.Insert(ready, place, rank*len(edges)+i)
		}
	}
	for i, e := range edges {
		for _, ref := range sources(e.From) {
			if !known[ref] {
				waiting[ref] = append(waiting[ref], i)
				missing[i]++
			}
		}
		offer(i)
	}
	for len(ready) > 0 {
		e := edges[ready[0]%len(edges)]
		ready = ready[1:]
		if known[e.Target] {
			continue
		}
		steps, known[e.Target] = append(steps, e), true
		for _, i := range waiting[e.Target] {
			missing[i]--
			offer(i)
		}
	}
	return steps
}

// rankOf returns 1 for an edge from a list, and else 0. A list may be empty, so
// it is the source only when nothing else can be.
func rankOf(e table.Relation, fields map[table.Ref]*Field) (rank int, usable bool) {
	target := fields[e.Target]
	if target.Ref.Part == table.Result && target.Arity != table.Single && !e.Pairwise {
		return 0, false
	}
	for _, ref := range sources(e.From) {
		switch source := fields[ref]; {
		case source.Arity == table.Single || source.Default != "" || e.Pairwise || e.From.Kind == table.Computed:
		case source.Arity == table.Optional && target.Arity == table.Single:
			return 0, false
		default:
			rank = 1
		}
	}
	return rank, true
}

// planBuilder decides which result types a builder infers, and what it asks for.
func (o *opResolver) planBuilder() {
	known, hooked := map[table.Ref]bool{}, hasRole(o.Op.Hooks, "Infer")
	for _, f := range o.Fields {
		switch {
		case f.Ref.Part == table.Operand:
			known[f.Ref] = true
		case f.Ref.Part == table.Result && !hooked:
			if !known[f.Ref] {
				o.Table.Infer = append(o.Table.Infer, o.plan(known)...)
			}
			f.Inferred, known[f.Ref] = known[f.Ref], true
		case f.Ref.Part == table.Result:
			f.Inferred = true
		}
		if f.Inferred || f.Ref.Part == table.Region && f.Arity == table.Single {
			f.Skippable = false
		} else if !f.Skippable {
			o.Stages = append(o.Stages, f)
		}
	}
	if hooked && o.hasSizes(table.ResultSizesAttr) {
		o.errorf(o.pos, "an infer hook cannot divide results among several lists; use type relations instead")
	}
}
