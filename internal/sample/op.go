package sample

// This file makes ops.

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// Twin returns an earlier operand or result field that must have the type of the
// one at a position, or -1. The results count after the operands.
func Twin(op *table.Op, position int) int {
	covers := func(ref table.Ref, i int) bool {
		if i >= len(op.Operands) {
			return ref.Part == table.Result && (ref.Index == table.All || ref.Index == i-len(op.Operands))
		}
		return ref.Part == table.Operand && (ref.Index == table.All || ref.Index == i)
	}
	var groups [][]table.Ref
	for _, r := range op.Relations {
		if r.From.Kind == table.TypeOf {
			groups = append(groups, []table.Ref{r.Target, r.From.Ref})
		}
	}
	for _, c := range op.Checks {
		if c.Kind == table.SameType || c.Kind == table.CompatibleType {
			groups = append(groups, c.Refs)
		}
	}
	for _, group := range groups {
		has := func(i int) bool {
			return slices.ContainsFunc(group, func(ref table.Ref) bool { return covers(ref, i) })
		}
		for earlier := range position {
			if has(position) && has(earlier) {
				return earlier
			}
		}
	}
	return -1
}

// Maker makes ops of one kind.
type Maker struct {
	*table.Op
	ctx    *ir.Context
	fields []field
	// scalars has the type of each attribute that is numbers, and others samples of the rest.
	scalars []ir.Type
	others  [][]ir.Attribute
}

type field struct {
	table.Field
	allows func(ir.Entity) bool
	// types has the sample types that it allows.
	types []ir.Type
	twin  int
}

// NewMaker returns a maker whose ops have some of the given types.
func NewMaker(c *ir.Context, op *table.Op, types []ir.Type) *Maker {
	m := &Maker{Op: op, ctx: c}
	for i, f := range slices.Concat(op.Operands, op.Results) {
		allows := impl.Test(c, f.Constraint)
		m.fields = append(m.fields, field{f, allows, slices.DeleteFunc(slices.Clone(types), func(t ir.Type) bool { return !allows(t) }), Twin(op, i)})
	}
	for i := range op.Attrs {
		scalar, _ := text.ParseType(c, op.Attrs[i].Codec.Name)
		m.scalars, m.others = append(m.scalars, scalar), append(m.others, Others(c, &op.Attrs[i]))
	}
	return m
}

// Make returns an op whose operands are arguments of blocks of their own, and whose regions are
// empty, or nil. It favours the types in atHand.
func (m *Maker) Make(random *rand.Rand, atHand []ir.Type) *ir.Operation {
	state := &ir.OpState{Def: m.ctx.OpDef(m.Name)}
	var chosen []ir.Type
	var operands [][]*ir.Value
	lists := make([][]ir.Type, len(m.fields))
	for i := range m.fields {
		f := &m.fields[i]
		for n := range m.count(random, i, lists, chosen) {
			t := f.pick(random, chosen, atHand)
			if f.twin >= 0 && len(lists[f.twin]) > 0 {
				t = lists[f.twin][min(n, len(lists[f.twin])-1)]
			}
			if t == nil && i < len(m.Operands) {
				return nil
			} else if t == nil {
				t = m.ctx.None() // for inference to replace
			}
			lists[i], chosen = append(lists[i], t), append(chosen, t)
		}
		if i < len(m.Operands) {
			operands = append(operands, ir.NewBlock(lists[i]...).Args())
		} else {
			state.Types = append(state.Types, lists[i]...)
		}
	}
	for i := range m.Attrs {
		state.Slots = append(state.Slots, m.attr(random, i, chosen))
	}
	state.SetOperands(operands...)
	state.Regions = make([]*ir.Region, len(m.Regions))
	op := ir.NewOperation(state)
	impl.InferResults(op)
	return op
}

func ranks(types []ir.Type) (ranks []int) {
	for _, t := range types {
		if shaped, ok := t.(ir.ShapedType); ok && shaped.HasRank() {
			ranks = append(ranks, len(shaped.Shape()))
		}
	}
	return ranks
}

// count returns how many values a field gets. A list often has one for each dimension of an earlier value.
func (m *Maker) count(random *rand.Rand, i int, lists [][]ir.Type, chosen []ir.Type) int {
	switch f, known := &m.fields[i], ranks(chosen); {
	case f.Arity == table.Single:
		return 1
	case f.twin >= 0 && m.fields[f.twin].Arity == f.Arity:
		return len(lists[f.twin])
	case f.Arity == table.Optional:
		return random.IntN(3) / 2
	case len(known) > 0:
		return Pick(random, 0, 0, Pick(random, known...), Pick(random, known...), 1)
	}
	return Pick(random, 0, 0, 1, 2)
}

func (f *field) pick(random *rand.Rand, chosen, atHand []ir.Type) ir.Type {
	var t ir.Type
	if len(f.types) > 0 {
		// Scalars are few among the samples, but are what most ops work on.
		t = Pick(random, f.types...)
		if scalar := ir.ElementType(t); random.IntN(3) > 0 && f.allows(scalar) {
			t = scalar
		}
	}
	for tries := 0; tries < 4 && len(atHand) > 0; tries++ {
		if other := Pick(random, atHand...); f.allows(other) {
			t = other
			break
		}
	}
	if t == nil || len(chosen) == 0 {
		return t
	}
	earlier := Pick(random, chosen...)
	element := ir.ElementType(earlier)
	alike := Pick(random, t, earlier, element, ir.WithElementType(t, element), ir.WithElementType(earlier, ir.ElementType(t)))
	if slices.Contains(f.types, alike) || alike == earlier && f.allows(alike) {
		return alike
	}
	return t
}

func (m *Maker) attr(random *rand.Rand, i int, types []ir.Type) ir.Attribute {
	spec := &m.Attrs[i]
	enum, scalar := impl.EnumOf(m.ctx, spec.Codec), m.scalars[i]
	switch {
	case (spec.Optional || spec.Default != "") && random.IntN(4) > 0:
	case spec.Codec.Kind == table.UnitValue:
		return ir.NewUnitAttr(m.ctx)
	case enum != nil:
		return impl.Encode(m.ctx, spec.Codec, eval.Value{Bits: num.NewUint(64, Pick(random, enum.Cases...).Value)})
	case scalar != nil && eval.Of(scalar).Bits.Width() > 0 && spec.Codec.Kind == table.BareValue:
		return eval.Constant(scalar, Integer(eval.Of(scalar), Pick[int64](random, 0, 0, 1, 1, 2, 3, 4, 8)))
	case scalar != nil && spec.Codec.Kind == table.NumbersValue && !eval.Of(scalar).IsFloat:
		return ir.NewDenseArrayAttr(scalar, numbers(random, spec.Name, types)...)
	case len(m.others[i]) > 0:
		return Pick(random, m.others[i]...)
	}
	return nil
}

// numbers returns a list that may suit the dimensions of one of some types: as an order, a point, or sizes.
func numbers(random *rand.Rand, name string, types []ir.Type) []int64 {
	var shape []int64
	for _, t := range types {
		if shaped, ok := t.(ir.ShapedType); ok && (shape == nil || random.IntN(2) == 0) {
			shape = shaped.Shape()
		}
	}
	list := make([]int64, Pick(random, len(shape), len(shape), len(shape), random.IntN(4)))
	switch kind := random.IntN(6); {
	case strings.Contains(name, "stride") || kind == 0:
		list = slices.Repeat([]int64{1}, len(list))
	case strings.Contains(name, "size") && kind < 4 || kind == 1:
		list = slices.Clone(shape)
	case kind < 4:
		for i, d := range random.Perm(len(list)) {
			list[i] = int64(d)
		}
	case kind == 4:
		for i := range list {
			list[i] = random.Int64N(3)
		}
	}
	return list
}
