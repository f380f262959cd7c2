package flow

// This file makes edges of what a spec declares, and runs their expressions.

import (
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// expression is a condition or a computed value of an edge.
type expression struct {
	program *eval.Program
	// reads has the variables that it mentions.
	reads []int
}

// expressions has the *expression of each *table.Expr.
var expressions sync.Map

func compile(e *table.Expr) *expression {
	if e == nil {
		return nil
	}
	if known, ok := expressions.Load(e); ok {
		return known.(*expression)
	}
	x := &expression{program: eval.Compile(e)}
	x.findReads(e)
	expressions.Store(e, x)
	return x
}

func (x *expression) findReads(e *table.Expr) {
	if e.Op == table.VarExpr && !slices.Contains(x.reads, e.Index) {
		x.reads = append(x.reads, e.Index)
	}
	for i := range e.Args {
		x.findReads(&e.Args[i])
	}
}

var outside = []*ir.Region{nil}

func declaredEdges(op *ir.Operation, t *table.Op) []Edge {
	regions := func(field int) []*ir.Region {
		switch {
		case field == table.Outside:
			return outside
		case !slices.ContainsFunc(t.Regions, func(f table.Field) bool { return f.Arity != table.Single }):
			return op.Regions()[field : field+1]
		}
		return impl.Regions(op, field)
	}
	count := 0
	for _, declared := range t.Flow.Edges {
		count += len(declared.Pass)
	}
	edges, passed := make([]Edge, 0, len(t.Flow.Edges)), make([]Passed, 0, count)
	for _, declared := range t.Flow.Edges {
		e := Edge{when: compile(declared.When)}
		for _, item := range declared.Pass {
			p := passedOf(op, item.Source)
			p.value = compile(item.Value)
			passed = append(passed, p)
		}
		e.Pass = slices.Clip(passed[len(passed)-len(declared.Pass):])
		targets := regions(declared.To)
		for _, e.From = range regions(declared.From) {
			for _, e.To = range targets {
				edges = append(edges, e)
			}
		}
	}
	return edges
}

func passedOf(op *ir.Operation, s table.Source) Passed {
	p := Passed{Start: s.Index, End: s.End}
	if s.End == 0 {
		p.End = Rest
	}
	switch s.Kind {
	case table.OperandSource:
		p.Source = Operands
		p.Start, p.End = impl.OperandSpan(op, s.Index)
	case table.YieldSource:
		p.Source = Yielded
	case table.ArgumentSource:
		p.Source = Arguments
	}
	return p
}

// variable returns the value that a variable of the spec's expressions stands for, or nil.
func (f *Flow) variable(i int, exit *ir.Block) *ir.Value {
	var space [1]*ir.Value
	if values := f.appendValues(space[:0], passedOf(f.op, f.spec.Flow.Vars[i]), exit); len(values) == 1 {
		return values[0]
	}
	return nil
}

func (f *Flow) appendVariables(values []*ir.Value, x *expression, exit *ir.Block) []*ir.Value {
	for i := 0; x != nil && i < len(x.reads); i++ {
		if v := f.variable(x.reads[i], exit); v != nil {
			values = append(values, v)
		}
	}
	return values
}

// evaluate returns the value of an expression as a constant of the type t, or nil.
func (f *Flow) evaluate(x *expression, t ir.Type, exit *ir.Block, constants Constants) ir.Attribute {
	if _, isScalar := ir.BitWidth(t); x == nil || !isScalar {
		return nil
	}
	vars := make([]eval.Value, len(f.spec.Flow.Vars))
	for i, s := range f.spec.Flow.Vars {
		v := f.variable(i, exit)
		switch {
		case s.Kind == table.AttributeSource:
			vars[i] = eval.Attr(&f.spec.Attrs[s.Index], impl.Slot(f.op, s.Index))
		case v == nil:
			vars[i] = eval.Of(t)
		default:
			vars[i] = eval.Of(v.Type())
			if _, isScalar := ir.BitWidth(v.Type()); isScalar && slices.Contains(x.reads, i) {
				vars[i] = eval.Lane(constants(v), 0, vars[i])
			}
		}
	}
	result := x.program.Run(vars)
	if !result.IsFoldable() || !result.HasTypeOf(eval.Of(t)) {
		return nil
	}
	return eval.Constant(t, result.Bits)
}

// Constants gives the constant that a value is known to be, or nil. [ir.Value.Constant] is one.
type Constants func(*ir.Value) ir.Attribute

// Decider is an op that tells in Go which edge is taken, in place of its spec's
// conditions: as where those are "_", or Go can do with fewer constants.
type Decider interface {
	ir.Op
	// DecideFlow returns the region that is sure to run after another. nil stands
	// for the op's start, and for its end.
	DecideFlow(from *ir.Region, constants Constants) (to *ir.Region, known bool)
}

// Possible returns the edges that may be taken from the end of a block, or for nil from the op's start.
func (f *Flow) Possible(exit *ir.Block, constants Constants) []Edge {
	from := regionOf(exit)
	edges := f.From(from)
	if len(edges) == 1 {
		return edges
	}
	if decider, ok := ir.As[Decider](f.op); ok {
		return f.decided(decider, from, constants)
	}
	possible := make([]Edge, 0, len(edges))
	for _, e := range edges {
		switch holds, _ := f.evaluate(e.when, f.op.Context().I(1), exit, constants).(*ir.IntegerAttr); {
		case holds == nil:
			possible = append(possible, e)
		case !holds.Value().IsZero():
			return append(possible, e)
		}
	}
	return possible
}

func (f *Flow) decided(decider Decider, from *ir.Region, constants Constants) []Edge {
	to, known := decider.DecideFlow(from, constants)
	if !known {
		return f.From(from)
	}
	edges := slices.DeleteFunc(slices.Clone(f.From(from)), func(e Edge) bool { return e.To != to && (to == nil || e.skipped != to) })
	if len(edges) == 0 {
		panic("flow: " + f.op.Name() + " has decided on a way that is not an edge of its flow")
	}
	return edges
}

// Computed returns, for each of an edge's Sources that is nil, its value if the
// spec computes that from constants. The other entries are nil.
func (f *Flow) Computed(e Edge, exit *ir.Block, constants Constants) []ir.Attribute {
	targets := f.Inputs(e.To)
	values, next := make([]ir.Attribute, len(targets)), 0
	for _, p := range e.Pass {
		if p.Source == Made {
			values[next] = f.evaluate(p.value, targets[next].Type(), exit, constants)
		}
		next += len(f.appendValues(nil, p, exit))
	}
	return values
}
