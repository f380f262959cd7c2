package flow

// This file makes an op carry more values through its regions, by growing the
// lists that its edges pass.

import (
	"cmp"
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/internal/splice"
)

// Carrier is how one kind of op carries a further value from its start to its
// end. It becomes the last result, and the last of each list on the way.
type Carrier struct {
	spec *table.Op
	// starts is the operand field that grows, or -1.
	starts int
	// takes says for each region field whether it gets an argument, and hands
	// from which list it passes that on.
	takes []bool
	hands []table.SourceKind
}

// Carrier returns nil unless the op's spec lets it carry more. Its results must
// end in a list, each edge from a region in "yielded" or "arguments", and each
// edge from its start to a place that those lead to in one list of operands.
func (f *Flow) Carrier() *Carrier {
	t := f.spec
	if t == nil || !splice.CanGrow(t, table.Result, len(t.Results)-1) {
		return nil
	}
	c := &Carrier{spec: t, starts: -1, takes: make([]bool, len(t.Regions)), hands: make([]table.SourceKind, len(t.Regions))}
	for _, e := range t.Flow.Edges {
		if e.From != table.Outside && !c.handOn(e) {
			return nil
		}
	}
	for _, e := range t.Flow.Edges {
		if e.From == table.Outside && (e.To == table.Outside || c.takes[e.To]) && !c.start(e) {
			return nil
		}
	}
	for _, e := range t.Flow.Edges {
		first := slices.IndexFunc(e.Pass, func(p table.Passed) bool { return p.Source.Kind == table.OperandSource && p.Source.Index == c.starts })
		if first >= 0 && (e.From != table.Outside || first != len(e.Pass)-1) {
			return nil
		}
		if first >= 0 && e.To != table.Outside {
			c.takes[e.To] = true
		}
	}
	return c
}

func (c *Carrier) handOn(e table.Edge) bool {
	open := slices.IndexFunc(e.Pass, func(p table.Passed) bool {
		return p.Source.End == 0 && (p.Source.Kind == table.YieldSource || p.Source.Kind == table.ArgumentSource)
	})
	if open < 0 || open != len(e.Pass)-1 {
		return false
	}
	kind := e.Pass[open].Source.Kind
	c.hands[e.From] = cmp.Or(c.hands[e.From], kind)
	c.takes[e.From] = c.takes[e.From] || kind == table.ArgumentSource
	if e.To != table.Outside {
		c.takes[e.To] = true
	}
	return c.hands[e.From] == kind
}

func (c *Carrier) start(e table.Edge) bool {
	if len(e.Pass) == 0 {
		return false
	}
	last := e.Pass[len(e.Pass)-1].Source
	if last.Kind != table.OperandSource || c.starts >= 0 && c.starts != last.Index {
		return false
	}
	c.starts = last.Index
	return splice.CanGrow(c.spec, table.Operand, c.starts)
}

// field returns the field that a region is in.
func (c *Carrier) field(r *ir.Region) int {
	op, fields := r.Parent(), c.spec.Regions
	list := slices.IndexFunc(fields, func(f table.Field) bool { return f.Arity != table.Single })
	for i := range fields {
		if i != list && (list < 0 || i < list) && op.Region(i) == r || i > list && list >= 0 && op.Region(op.NumRegions()-len(fields)+i) == r {
			return i
		}
	}
	return list
}

// Takes reports whether a region gets the value as an argument. If not, it runs
// only when the op starts, and can use what was there before.
func (c *Carrier) Takes(r *ir.Region) bool { return c.takes[c.field(r)] }

// Yields reports whether a region yields the value. If not, it cannot change it.
func (c *Carrier) Yields(r *ir.Region) bool { return c.hands[c.field(r)] == table.YieldSource }

// Starts reports whether the op takes the value as an operand.
func (c *Carrier) Starts() bool { return c.starts >= 0 }

// Widen replaces op with one that carries values of the given types too, and
// returns that, with its new operands. The caller must set those, and the last
// operands of each exit of a region that Yields. A region without blocks gets one.
func (c *Carrier) Widen(op *ir.Operation, types ...ir.Type) (wider *ir.Operation, starts []*ir.Use) {
	unset := ir.NewBlock(types...).Args()
	wider = op.Rematerialize(append(ir.TypesOf(op.Results()), types...), op.Operands())
	wider.MoveTo(ir.Before(op))
	if c.Starts() {
		impl.SetOperands(wider, c.starts, impl.Many(append(impl.Values(wider, table.Operand, c.starts), unset...)))
		_, end := impl.OperandSpan(wider, c.starts)
		for i := range types {
			starts = append(starts, wider.Use(end-len(types)+i))
		}
	}
	for i, r := range wider.Regions() {
		r.TakeBlocks(op.Region(i))
	}
	for _, r := range wider.Regions() {
		if r.Entry() == nil {
			c.fill(r)
		}
		for i := 0; i < len(types) && c.Takes(r); i++ {
			r.Entry().AddArg(types[i], op.Loc())
		}
		for b := r.Entry(); b != nil && c.Yields(r); b = b.Next() {
			if IsExit(b) {
				last := len(impl.TableOf(b.Last().Def()).Operands) - 1
				impl.SetOperands(b.Last(), last, impl.Many(append(impl.Values(b.Last(), table.Operand, last), unset...)))
			}
		}
	}
	for i := range op.NumResults() {
		op.Result(i).ReplaceAllUsesWith(wider.Result(i))
	}
	op.Erase()
	return wider, starts
}

// fill gives an empty region a block that yields nothing.
func (c *Carrier) fill(r *ir.Region) {
	end := ir.NewOperation(&ir.OpState{Def: c.terminatorFor(r), Loc: r.Parent().Loc()})
	end.MoveTo(ir.AtEnd(r.Append(ir.NewBlock())))
}

// terminatorFor returns the kind of op that an empty region would end in, or nil.
func (c *Carrier) terminatorFor(r *ir.Region) *ir.OpDef {
	op := r.Parent()
	if name := cmp.Or(c.spec.Regions[c.field(r)].Terminator, c.spec.Terminator); name != "" {
		return op.Context().OpDef(name)
	}
	for _, other := range op.Regions() {
		for b := range other.Blocks() {
			if IsExit(b) && terminatorOf(b) != nil {
				return b.Last().Def()
			}
		}
	}
	return nil
}

// CanWiden reports whether op has terminators that Widen can give more operands.
func (c *Carrier) CanWiden(op *ir.Operation) bool {
	endsInList := func(def *ir.OpDef) bool {
		t := impl.TableOf(def)
		return t != nil && splice.CanGrow(t, table.Operand, len(t.Operands)-1)
	}
	for _, r := range op.Regions() {
		if r.Entry() == nil && (c.terminatorFor(r) == nil || !endsInList(c.terminatorFor(r))) {
			return false
		}
		for b := r.Entry(); b != nil && c.Yields(r); b = b.Next() {
			if IsExit(b) && (terminatorOf(b) == nil || !endsInList(b.Last().Def())) {
				return false
			}
		}
	}
	return true
}

// Allows reports whether an op that CanWiden would be valid with a further value
// of a type. It tries that on an outline of the op, which it puts beside it for a moment.
func (c *Carrier) Allows(op *ir.Operation, t ir.Type) bool {
	outline := op.Rematerialize(ir.TypesOf(op.Results()), op.Operands())
	outline.MoveTo(ir.Before(op))
	for i, r := range op.Regions() {
		if r.Entry() == nil {
			continue
		}
		block := outline.Region(i).Append(ir.NewBlock(ir.TypesOf(r.Entry().Args())...))
		exit := r.Entry()
		for exit != nil && !IsExit(exit) {
			exit = exit.Next()
		}
		if exit == nil || terminatorOf(exit) == nil {
			outline.Erase()
			return false
		}
		end := exit.Last()
		end.Rematerialize(nil, ir.NewBlock(ir.TypesOf(end.Operands())...).Args()).MoveTo(ir.AtEnd(block))
	}
	outline, _ = c.Widen(outline, t)
	defer outline.Erase()
	for part := range outline.Walk() {
		if part.Def().Verify(part) != nil {
			return false
		}
	}
	return outline.Def().VerifyRegions(outline) == nil && Of(outline) != nil
}
