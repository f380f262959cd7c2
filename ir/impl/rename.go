package impl

// This file applies a rule that turns an op into one of another kind with the same parts.

import (
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/rewrite"
)

// renaming is such a rule, prepared for one context.
type renaming struct {
	from, to *opKind
	attrs    []renamedAttr
}

type renamedAttr struct {
	// from and to are slots.
	from, to int
	// The enums are nil unless the attribute has one. translated then remembers its values.
	fromEnum, toEnum *Enum
	translated       *sync.Map
}

// renamingOf returns nil if either op is not the one that the spec meant.
func (r *rule) renamingOf(op *ir.Operation, register func(*ir.Context)) *renaming {
	if known := r.renaming.Load(); known != nil && known.from.def == op.Def() {
		return known
	}
	c := op.Context()
	register(c)
	from, isGenerated := op.Def().Extension.(*opKind)
	to, exists := c.OpDef(r.To.Op).Extension.(*opKind)
	if !isGenerated || !exists || !r.dialect.means(from.def.Dialect()) || !r.dialect.means(to.def.Dialect()) {
		return nil
	}
	n := &renaming{from: from, to: to}
	for i, attr := range r.From.Attrs {
		a := renamedAttr{from: from.slot(attr.Name), to: to.slot(r.To.Attrs[i].Name), translated: &sync.Map{}}
		a.fromEnum, a.toEnum = EnumOf(c, from.Attrs[a.from].Codec), EnumOf(c, to.Attrs[a.to].Codec)
		n.attrs = append(n.attrs, a)
	}
	r.renaming.Store(n)
	return n
}

func (n *renaming) apply(op *ir.Operation, rw *rewrite.Rewriter) bool {
	fresh := n.build(op)
	if !n.isValid(op, fresh) {
		fresh.Erase()
		return false
	}
	for i, region := range op.Regions() {
		fresh.Region(i).TakeBlocks(region)
	}
	rw.Insert(fresh)
	for i := range op.NumResults() {
		rw.ReplaceAllUses(op.Result(i), fresh.Result(i))
	}
	rw.Erase(op)
	return true
}

// build returns the new op, with empty regions.
func (n *renaming) build(op *ir.Operation) *ir.Operation {
	s := buildSpaces.Get().(*buildSpace)
	s.Def, s.Loc, s.Attrs = n.to.def, op.Loc(), op.DiscardableAttrs()
	s.Operands, s.Types, s.Slots = s.Operands[:0], s.Types[:0], s.Slots[:0]
	for i := range op.NumOperands() {
		s.Operands = append(s.Operands, op.Operand(i))
	}
	for i := range op.NumResults() {
		s.Types = append(s.Types, op.Result(i).Type())
	}
	s.Successors = append(s.Successors[:0], op.Successors()...)
	s.Regions = append(s.Regions[:0], make([]*ir.Region, op.NumRegions())...)
	fresh := ir.NewOperation(&s.OpState)
	s.Attrs = nil
	clear(s.Operands)
	clear(s.Successors)
	buildSpaces.Put(s)
	for i := range n.attrs {
		n.copyAttr(&n.attrs[i], op, fresh)
	}
	n.copySizes(table.Operand, op, fresh)
	n.copySizes(table.Result, op, fresh)
	return fresh
}

func (n *renaming) copyAttr(a *renamedAttr, op, fresh *ir.Operation) {
	value, spec := Slot(op, a.from), &n.to.Attrs[a.to]
	if value != nil && a.fromEnum != nil && a.toEnum != nil {
		known, found := a.translated.Load(value)
		if !found {
			bits := num.NewUint(64, a.fromEnum.Translate(uint64(Int[int64](value)), a.toEnum))
			known = Encode(n.to.ctx, spec.Codec, eval.Value{Bits: bits})
			a.translated.Store(value, known)
		}
		value, _ = known.(ir.Attribute)
	}
	if spec.Optional && value == n.to.attrs.defaults[a.to] {
		value = nil // as it is once the op has been written and read
	}
	fresh.SetSlot(a.to, value)
}

// copySizes divides the values as the old op does, if it has as many fields.
func (n *renaming) copySizes(part table.Part, op, fresh *ir.Operation) {
	from, to := n.from.layout(part), n.to.layout(part)
	if to.sizes < 0 {
		return
	}
	sizes := make([]int, len(to.fields))
	for i := range sizes {
		start, end := to.spanOf(to.total(fresh), i)
		if len(from.fields) == len(to.fields) {
			start, end = from.span(op, i)
		}
		sizes[i] = end - start
	}
	fresh.SetSlot(to.sizes, sizesAttr(n.to.ctx, sizes))
}

// isValid looks no further than the fields of an op that depends on others around it or inside it, which may yet be renamed.
func (n *renaming) isValid(op, fresh *ir.Operation) bool {
	if !n.keepsFields(table.Operand, op, fresh) || !n.keepsFields(table.Result, op, fresh) {
		return false
	}
	k := n.to
	if op.NumRegions() == 0 && !op.Has(ir.Terminator) && !slices.ContainsFunc(k.Checks, func(c Check) bool { return c.Kind == table.HasParent }) {
		return k.verify(fresh) == nil
	}
	for i := range k.Attrs {
		if k.attrs.verify(i, fresh.Slot(i), "attribute") != nil {
			return false
		}
	}
	return k.operands.verifyCount(fresh) == nil && k.results.verifyCount(fresh) == nil &&
		k.operands.verifyTypes(fresh) == nil && k.results.verifyTypes(fresh) == nil
}

// keepsFields reports whether no value has slipped into another field.
func (n *renaming) keepsFields(part table.Part, op, fresh *ir.Operation) bool {
	from, to := n.from.layout(part), n.to.layout(part)
	if from.fixed || len(from.fields) != len(to.fields) {
		return true
	}
	for i := range from.fields {
		_, oldEnd := from.span(op, i)
		_, newEnd := to.span(fresh, i)
		if oldEnd != newEnd {
			return false
		}
	}
	return true
}
