package interp

// This file runs branches between blocks, and the flow through an op's regions.

import (
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// Take says which successor the branch in hand takes, where its spec does not.
func (f *Frame) Take(successor int) { f.taken = successor }

// goTo returns a block that runs some steps, of which any may be nil, and makes some moves on the way to another.
func goTo(op *ir.Operation, target *block, moves []move, steps ...Step) *block {
	steps = slices.DeleteFunc(steps, func(s Step) bool { return s == nil })
	if len(steps)+len(moves) == 0 {
		return target
	}
	return &block{op: op, steps: steps, moves: moves, then: target}
}

func deadEnd(op *ir.Operation, format string, args ...any) *block {
	return goTo(op, nil, nil, failing(op, format, args...))
}

func (c *Compiler) branch(b *block, op *ir.Operation, starts map[*ir.Block]*block) {
	ways := make([]*block, op.NumSuccessors())
	for i := range ways {
		target := op.Successor(i)
		start, end, known := op.SuccessorOperands(i)
		switch {
		case target.NumArgs() == 0:
			ways[i] = starts[target]
		case known && end-start == target.NumArgs():
			ways[i] = goTo(op, starts[target], c.moves(c.Slots(target.Args()), c.Slots(op.Operands()[start:end])))
		default:
			ways[i] = deadEnd(op, "does not say what it passes to successor #%d; give that its operands in the spec", i)
		}
	}
	switch t := impl.TableOf(op.Def()); {
	case len(ways) == 1:
		b.then = ways[0]
	case t == nil || t.Select == nil:
		b.steps = slices.Insert(b.steps, 0, func(f *Frame) { f.taken = -1 })
		unchosen := deadEnd(op, "does not say which successor it takes; give it ConditionalBranch or Switch, or the hook run")
		b.choose = func(f *Frame) *block {
			if f.taken < 0 || f.taken >= len(ways) {
				return unchosen
			}
			return ways[f.taken]
		}
	case t.Select.Cases == "":
		b.chooser, b.condition, b.then, b.otherwise = op, c.Slot(impl.Value(op, table.Operand, t.Select.Operand)), ways[0], ways[1]
	default:
		b.choose = c.chooseCase(op, t.Select, ways)
	}
}

func (f *Frame) branchOnPoison(op *ir.Operation) {
	f.m.current = op
	f.Fail("is undefined, since it branches on poison")
}

func (c *Compiler) chooseCase(op *ir.Operation, s *table.Select, ways []*block) func(*Frame) *block {
	flag := impl.Value(op, table.Operand, s.Operand)
	slot, places := c.Slot(flag), map[uint64]int{}
	cases, _ := op.Attr(s.Cases).(*ir.DenseAttr)
	width := laneOf(flag.Type()).Bits.Width()
	for i := len(ways) - 1; i > 0 && cases != nil && width <= 64; i-- {
		places[cases.Bits(i-1).Resize(width, true).Uint64()] = i
	}
	return func(f *Frame) *block {
		v := f.slots[slot]
		if v.IsPoison() {
			f.branchOnPoison(op)
		}
		if cases != nil && width <= 64 {
			return ways[places[v.bits]]
		}
		constants := make([]ir.Attribute, op.NumOperands())
		constants[slices.Index(op.Operands(), flag)] = eval.Constant(flag.Type(), v.bitsOf(width))
		taken, _ := op.TakenSuccessor(constants)
		return ways[taken]
	}
}

// flowOf is an op whose regions become blocks of its function.
type flowOf struct {
	*Compiler
	*table.Flow
	op *ir.Operation
	// starts has the first block of each region, after that of what follows the op.
	starts []*block
}

func (c *Compiler) flow(b *block, op *ir.Operation, flow *table.Flow) *block {
	x := &flowOf{c, flow, op, make([]*block, len(impl.TableOf(op.Def()).Regions)+1)}
	for i := range x.starts {
		x.starts[i] = &block{op: op}
	}
	x.leave(b, table.Outside, nil)
	for field, start := range x.starts[1:] {
		if r := impl.Regions(op, field)[0]; r.Entry() == nil {
			x.leave(start, field, nil)
		} else {
			c.blocks(r, start, func(b *block, yielded []*ir.Value) { x.leave(b, field, yielded) })
		}
	}
	return x.starts[0]
}

// inputs returns the arguments of a region, or the op's results.
func (x *flowOf) inputs(place int) []*ir.Value {
	if place == table.Outside {
		return x.op.Results()
	}
	if entry := impl.Regions(x.op, place)[0].Entry(); entry != nil {
		return entry.Args()
	}
	return nil
}

// values returns those of a source, and false if it goes past the end of its list.
func (x *flowOf) values(s table.Source, from int, yielded []*ir.Value) ([]*ir.Value, bool) {
	list := yielded
	switch {
	case s.Kind == table.OperandSource:
		return impl.Values(x.op, table.Operand, s.Index), true
	case s.Kind == table.ArgumentSource && from != table.Outside:
		list = x.inputs(from)
	case s.Kind != table.YieldSource:
		return nil, false
	}
	end := s.End
	if end == 0 {
		end = len(list)
	}
	if s.Index > end || end > len(list) {
		return nil, false
	}
	return list[s.Index:end], true
}

// leave ends a block with the edges from one place.
func (x *flowOf) leave(b *block, from int, yielded []*ir.Value) {
	edges := slices.DeleteFunc(slices.Clone(x.Edges), func(e table.Edge) bool { return e.From != from })
	for i, edge := range edges {
		b.then = x.take(&edge, yielded)
		if edge.When == nil {
			return
		}
		var compute Step
		b.condition, compute = x.expression(edge.When, x.op.Context().I(1), from, yielded)
		if compute != nil {
			b.steps = append(b.steps, compute)
		}
		b.chooser, b.otherwise = x.op, &block{op: x.op}
		if edges[i+1].When == nil {
			b.otherwise = x.take(&edges[i+1], yielded)
			return
		}
		b = b.otherwise
	}
}

func (x *flowOf) take(edge *table.Edge, yielded []*ir.Value) *block {
	targets := x.inputs(edge.To)
	var sources []Slot
	var steps []Step
	fits := true
	for _, item := range edge.Pass {
		if item.Value != nil && len(sources) < len(targets) {
			slot, compute := x.expression(item.Value, targets[len(sources)].Type(), edge.From, yielded)
			sources, steps = append(sources, slot), append(steps, compute)
			continue
		}
		values, exist := x.values(item.Source, edge.From, yielded)
		fits = fits && exist
		for _, v := range values {
			fits = fits && len(sources) < len(targets) && isPassable(v.Type(), targets[len(sources)].Type())
			sources = append(sources, x.Slot(v))
		}
	}
	if edge.To != table.Outside && impl.Regions(x.op, edge.To)[0].Entry() == nil {
		return x.starts[edge.To+1]
	}
	if !fits || len(sources) != len(targets) {
		return deadEnd(x.op, "has an edge in its flow that does not pass values of the types %v", ir.TypesOf(targets))
	}
	return goTo(x.op, x.starts[edge.To+1], x.moves(x.Slots(targets), sources), steps...)
}

func isPassable(from, to ir.Type) bool {
	return from == to || hasLanes(from) && hasLanes(to) && ir.ElementType(from) == ir.ElementType(to) && ir.CompatibleShapes(from, to)
}

// expression returns where a value of the type t will be, and the step that computes it if one must.
func (x *flowOf) expression(e *table.Expr, t ir.Type, from int, yielded []*ir.Value) (Slot, Step) {
	l := &lane{op: x.op, semantics: &table.Semantics{Eval: []table.Expr{*e}}, first: len(x.Vars), outputs: []Slot{x.scratch()}}
	l.program, l.vars = eval.CompileOp(l.semantics), slices.Repeat([]eval.Value{laneOf(t)}, len(x.Vars)+1)
	for i, s := range x.Vars {
		if s.Kind == table.AttributeSource {
			l.vars[i] = eval.Attr(&impl.TableOf(x.op.Def()).Attrs[s.Index], impl.Slot(x.op, s.Index))
		}
		if s.Kind == table.AttributeSource || s.Kind == table.TargetSource || !mentions(e, func(part *table.Expr) bool { return part.Index == i }) {
			continue
		}
		values, _ := x.values(s, from, yielded)
		if len(values) == 1 && isNumeric(values[0].Type()) {
			l.vars[i], l.inputs = laneOf(values[0].Type()), append(l.inputs, laneInput{i, x.Slot(values[0]), false})
		} else {
			l.vars[i].State = eval.Mistyped
		}
	}
	if e.Op == table.VarExpr && len(l.inputs) == 1 && l.vars[e.Index].HasTypeOf(laneOf(t)) {
		return l.inputs[0].slot, nil
	}
	return l.outputs[0], l.step()
}
