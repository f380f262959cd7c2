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

// goTo returns the choice that runs some steps, of which any may be nil, and always goes to one block.
func goTo(target *block, steps ...Step) func(*Frame) *block {
	steps = slices.DeleteFunc(steps, func(s Step) bool { return s == nil })
	if len(steps) == 0 {
		return func(*Frame) *block { return target }
	}
	return func(f *Frame) *block {
		for _, step := range steps {
			step(f)
		}
		return target
	}
}

func (c *Compiler) branch(b *block, op *ir.Operation, starts map[*ir.Block]*block) {
	ways := make([]func(*Frame) *block, op.NumSuccessors())
	for i := range ways {
		target := op.Successor(i)
		start, end, known := op.SuccessorOperands(i)
		switch {
		case target.NumArgs() == 0:
			ways[i] = goTo(starts[target])
		case known && end-start == target.NumArgs():
			ways[i] = goTo(starts[target], c.moves(c.Slots(target.Args()), c.Slots(op.Operands()[start:end])))
		default:
			ways[i] = goTo(nil, failing(op, "does not say what it passes to successor #%d; give that its operands in the spec", i))
		}
	}
	switch t := impl.TableOf(op.Def()); {
	case len(ways) == 1:
		b.next = ways[0]
	case t == nil || t.Select == nil:
		b.steps = slices.Insert(b.steps, 0, func(f *Frame) { f.taken = -1 })
		unchosen := goTo(nil, failing(op, "does not say which successor it takes; give it ConditionalBranch or Switch, or the hook run"))
		b.next = func(f *Frame) *block {
			if f.taken < 0 || f.taken >= len(ways) {
				return unchosen(f)
			}
			return ways[f.taken](f)
		}
	case t.Select.Cases == "":
		b.next = either(op, c.Slot(impl.Value(op, table.Operand, t.Select.Operand)), ways[0], ways[1])
	default:
		b.next = c.chooseCase(op, t.Select, ways)
	}
}

func (f *Frame) branchOnPoison(op *ir.Operation) {
	f.m.current = op
	f.Fail("is undefined, since it branches on poison")
}

func either(op *ir.Operation, condition Slot, then, otherwise func(*Frame) *block) func(*Frame) *block {
	return func(f *Frame) *block {
		v := &f.slots[condition]
		if v.ref != nil {
			f.branchOnPoison(op)
		}
		if v.bits != 0 {
			return then(f)
		}
		return otherwise(f)
	}
}

func (c *Compiler) chooseCase(op *ir.Operation, s *table.Select, ways []func(*Frame) *block) func(*Frame) *block {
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
			return ways[places[v.bits]](f)
		}
		constants := make([]ir.Attribute, op.NumOperands())
		constants[slices.Index(op.Operands(), flag)] = eval.Constant(flag.Type(), v.bitsOf(width))
		taken, _ := op.TakenSuccessor(constants)
		return ways[taken](f)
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
	for _, edge := range slices.Backward(x.Edges) {
		if edge.From != from {
			continue
		}
		taken := x.take(&edge, yielded)
		if edge.When == nil {
			b.next = taken
			continue
		}
		condition, compute := x.expression(edge.When, x.op.Context().I(1), from, yielded)
		choice := either(x.op, condition, taken, b.next)
		b.next = choice
		if compute != nil {
			b.next = func(f *Frame) *block {
				compute(f)
				return choice(f)
			}
		}
	}
}

func (x *flowOf) take(edge *table.Edge, yielded []*ir.Value) func(*Frame) *block {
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
		return goTo(x.starts[edge.To+1])
	}
	if !fits || len(sources) != len(targets) {
		return goTo(nil, failing(x.op, "has an edge in its flow that does not pass values of the types %v", ir.TypesOf(targets)))
	}
	return goTo(x.starts[edge.To+1], append(steps, x.moves(x.Slots(targets), sources))...)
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
