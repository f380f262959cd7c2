package model

// This file resolves how control and values flow through an op's regions.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
)

type flowResolver struct {
	*opResolver
	flow *table.Flow
	// typer has the variables that the edges have read so far.
	typer *typer
	// from is the place that the edge in hand leaves.
	from int
	// closed has the places from which an edge is always taken.
	closed map[int]bool
}

// isOpen reports whether an expression is "_", which leaves a condition or a value to Go.
func isOpen(s diag.Str) bool { return strings.TrimSpace(s.Text) == "_" }

func (o *opResolver) resolveFlow() {
	if len(o.spec.Flow) == 0 {
		return
	}
	before := o.mistakes()
	x := &flowResolver{opResolver: o, flow: &table.Flow{Open: o.RunHook != nil}, closed: map[int]bool{}}
	x.typer = &typer{resolver: o.resolver, vars: map[string]*variable{}, guards: new([]table.Guard), newGuard: func() int { return 0 }}
	for _, s := range o.spec.Flow {
		x.resolveEdge(s)
	}
	if len(*x.typer.guards) > 0 {
		o.errorf(o.pos, "an edge of 'flow' cannot use is(...); use is_float or width")
	}
	if o.mistakes() == before {
		x.checkPlaces()
	}
	o.Table.Flow = x.flow
}

func (x *flowResolver) place(name diag.Str, mayBeList bool) int {
	if !name.IsSet() {
		return table.Outside
	}
	f := x.findField(name.Text, name.Pos, table.Region)
	if f == nil {
		return table.Outside
	}
	if f.Arity != table.Single && !mayBeList {
		x.errorf(name.Pos, "'%s' is a list of regions, which an edge cannot choose among; give it 'when: _', and use the run hook", f.Name)
	}
	return f.Ref.Index
}

func (x *flowResolver) resolveEdge(s spec.Edge) {
	edge := table.Edge{From: x.place(s.From, true), To: x.place(s.To, isOpen(s.When))}
	x.from = edge.From
	if x.closed[edge.From] {
		x.errorf(cmp.Or(s.From.Pos, s.To.Pos, s.When.Pos, x.pos), "this edge is never taken, as an earlier one from the same place has no 'when'; reorder them")
	}
	sentence := map[bool]string{true: "After " + s.From.Text, false: "First"}[s.From.IsSet()]
	switch {
	case !s.When.IsSet():
		x.closed[edge.From] = true
	case isOpen(s.When):
		x.flow.Open, sentence = true, sentence+", in some cases,"
	default:
		edge.When, sentence = new(x.expression(expr.Parse(s.When, &x.universe.Errors), boolSort)), sentence+", if "+s.When.Text+","
	}
	sentence += map[bool]string{true: " it runs " + s.To.Text, false: " it ends"}[s.To.IsSet()]
	var written []string
	if s.Pass == nil && s.From.IsSet() {
		edge.Pass, written = []table.Passed{{Source: table.Source{Kind: table.YieldSource}}}, []string{"yielded"}
	}
	for _, item := range *cmp.Or(s.Pass, new([]diag.Str)) {
		if isOpen(item) {
			x.flow.Open, edge.Pass, written = true, append(edge.Pass, table.Passed{}), append(written, "a value of its own")
			continue
		}
		edge.Pass, written = append(edge.Pass, x.passed(expr.Parse(item, &x.universe.Errors))), append(written, item.Text)
	}
	if len(written) > 0 {
		sentence += " with " + strings.Join(written, ", ")
	}
	x.flow.Edges, x.Meaning = append(x.flow.Edges, edge), append(x.Meaning, sentence+".")
}

// source resolves an operand, or some of a region's arguments or yielded values.
func (x *flowResolver) source(n *expr.Node) (s table.Source, found bool) {
	list := n
	if n.Kind == expr.Index || n.Kind == expr.Slice {
		list = n.Args[0]
	}
	if f := x.field(list.Text); list.Kind != expr.Name || f != nil {
		if f != nil && n == list && n.Kind == expr.Name && f.Ref.Part == table.Operand {
			return table.Source{Kind: table.OperandSource, Index: f.Ref.Index}, true
		}
		return s, false
	}
	s.Kind = table.SourceKind(list.Text)
	if s.Kind != table.ArgumentSource && s.Kind != table.YieldSource {
		return s, false
	}
	if x.from == table.Outside {
		x.errorf(n.Pos(), "no region has run yet, so there is no '%s'; give the edge a 'from'", list.Text)
	}
	bounds := []*int{&s.Index, &s.End}
	for i := 1; i < len(n.Args); i++ {
		bound, err := strconv.Atoi(n.Args[i].Text)
		if err != nil || bound < 0 || i == 2 && bound <= s.Index {
			x.errorf(n.Args[i].Pos(), "write whole numbers here, as in %s[0] or %[1]s[1:3]", list.Text)
		}
		*bounds[i-1] = bound
	}
	if n.Kind == expr.Index {
		s.End = s.Index + 1
	}
	return s, true
}

func (x *flowResolver) passed(n *expr.Node) table.Passed {
	if n == nil {
		return table.Passed{}
	}
	if s, found := x.source(n); found {
		return table.Passed{Source: s}
	}
	target := x.variable("", table.Source{Kind: table.TargetSource}, nil)
	return table.Passed{Value: new(x.expression(n, target.sort))}
}

func (x *flowResolver) variable(name string, s table.Source, f *Field) *variable {
	if x.typer.vars[name] == nil {
		v := &variable{index: len(x.flow.Vars), sort: untypedSort.as(len(x.flow.Vars))}
		if f != nil {
			v.sort, v.isAttr = x.sortOf(f, v.index), f.Ref.Part == table.Attribute
		}
		x.typer.vars[name], x.flow.Vars = v, append(x.flow.Vars, s)
	}
	return x.typer.vars[name]
}

func (x *flowResolver) expression(n *expr.Node, want sort) table.Expr {
	if n == nil {
		return table.Expr{}
	}
	return x.typer.expression(x.declare(n), want)
}

// declare makes a variable of each value that an expression reads, and returns it with those as plain names.
func (x *flowResolver) declare(n *expr.Node) *expr.Node {
	named, f := *n, x.field(n.Text)
	named.Args = nil
	switch s, found := x.source(n); {
	case found && (s.Kind == table.OperandSource && f.Arity == table.Single || s.End == s.Index+1):
		named.Kind, named.Text = expr.Name, n.String()
		x.variable(named.Text, s, f)
	case found:
		x.errorf(n.Pos(), "'%v' may be several values, but one is needed here; index it, or pass it as it is", n)
		named.Kind, named.Text = expr.Number, "0"
	case n.Kind == expr.Name && f != nil && f.Ref.Part == table.Attribute:
		x.variable(f.Name, table.Source{Kind: table.AttributeSource, Index: f.Ref.Index}, f)
	default:
		for _, arg := range n.Args {
			named.Args = append(named.Args, x.declare(arg))
		}
	}
	return &named
}

// checkPlaces makes sure that each region can be entered, and that control always has somewhere to go.
func (x *flowResolver) checkPlaces() {
	for place := table.Outside; place < len(x.Table.Regions); place++ {
		name, pos := "the op's start", x.pos
		if place != table.Outside {
			f := x.fieldAt(table.Ref{Part: table.Region, Index: place})
			name, pos = "'"+f.Name+"'", f.pos
		}
		leaves := func(e table.Edge) bool { return e.From == place }
		if place != table.Outside && !slices.ContainsFunc(x.flow.Edges, leaves) {
			x.flow.Edges = append(x.flow.Edges, table.Edge{From: place, To: table.Outside, Pass: []table.Passed{{Source: table.Source{Kind: table.YieldSource}}}})
			x.closed[place] = true
		}
		if !x.closed[place] {
			x.errorf(pos, "'flow' does not say what follows %s if no condition holds; add an edge from there without 'when'", name)
		}
		if place != table.Outside && !slices.ContainsFunc(x.flow.Edges, func(e table.Edge) bool { return e.To == place }) {
			x.errorf(pos, "no edge of 'flow' leads to %s; add one", name)
		}
	}
}
