package ir_test

// This file checks random edits against a model made of plain slices. An edit
// either does what the model does, or panics and changes nothing.

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/opgen/opgen/internal/testing/seeded"
	"github.com/opgen/opgen/ir"
)

type editModel struct {
	*rapid.T
	ctx  *ir.Context
	root *ir.Operation
	// opsOf and blocksOf have each block's ops and each op's blocks, erased ones included.
	opsOf    map[*ir.Block][]*ir.Operation
	blocksOf map[*ir.Operation][]*ir.Block
	ops      []*ir.Operation
	blocks   []*ir.Block
	erased   map[*ir.Block]bool
	places   []*modelPlace
	// moved has the ops that have left their place, by themselves or with what held them.
	moved map[*ir.Operation]bool
}

// modelPlace is an insertion point, with the op that it was made from.
type modelPlace struct {
	ir.InsertionPoint
	block         *ir.Block
	before, after *ir.Operation
	// next is the op that must follow what is inserted after an op or at the start.
	next  *ir.Operation
	isGap bool
}

func newEditModel(t *rapid.T) *editModel {
	m := &editModel{
		T: t, ctx: ir.NewContext(), opsOf: map[*ir.Block][]*ir.Operation{}, blocksOf: map[*ir.Operation][]*ir.Block{},
		erased: map[*ir.Block]bool{}, moved: map[*ir.Operation]bool{},
	}
	m.ctx.AllowUnregistered(true)
	m.root = m.newOp(true)
	m.ops = nil
	for range 10 {
		block := draw(m, m.blocks)
		op := m.newOp(rapid.IntRange(0, 3).Draw(t, "holder") == 0)
		if !m.contains(op, block) {
			op.MoveTo(ir.AtEnd(block))
			m.opsOf[block] = append(m.opsOf[block], op)
		}
	}
	return m
}

func draw[T any](m *editModel, items []T) T {
	return items[rapid.IntRange(0, len(items)-1).Draw(m.T, "index")]
}

func (m *editModel) newOp(holder bool) *ir.Operation {
	state := ir.OpState{Def: m.ctx.OpDef(fmt.Sprint("t.op", len(m.ops)))}
	if holder {
		state.Regions = []*ir.Region{nil}
	}
	op := ir.NewOperation(&state)
	m.ops = append(m.ops, op)
	if holder {
		m.blocksOf[op] = []*ir.Block{op.Region(0).Append(ir.NewBlock())}
		m.blocks = append(m.blocks, m.blocksOf[op]...)
	}
	return op
}

func holderOf[K, V comparable](lists map[K][]V, item V) (holder K) {
	for key, list := range lists {
		if slices.Contains(list, item) {
			return key
		}
	}
	return holder
}

func (m *editModel) contains(op *ir.Operation, b *ir.Block) bool {
	owner := holderOf(m.blocksOf, b)
	return owner != nil && (owner == op || m.contains(op, holderOf(m.opsOf, owner)))
}

func (m *editModel) walk(op *ir.Operation) []*ir.Operation {
	all := []*ir.Operation{op}
	for _, b := range m.blocksOf[op] {
		for _, child := range m.opsOf[b] {
			all = append(all, m.walk(child)...)
		}
	}
	return all
}

func (m *editModel) follower(op *ir.Operation) *ir.Operation {
	list := m.opsOf[holderOf(m.opsOf, op)]
	return append(slices.Clone(list), nil)[slices.Index(list, op)+1]
}

func (m *editModel) markMoved(ops ...*ir.Operation) {
	for _, op := range ops {
		for _, inner := range m.walk(op) {
			m.moved[inner] = true
		}
	}
}

func (m *editModel) markErased(b *ir.Block) {
	m.erased[b] = true
	for _, op := range m.opsOf[b] {
		for _, inner := range m.blocksOf[op] {
			m.markErased(inner)
		}
	}
}

func (m *editModel) remove(op *ir.Operation) {
	block := holderOf(m.opsOf, op)
	m.markMoved(op)
	if block == nil {
		return
	}
	// A place whose own op has left may go either way, so it is not used again.
	m.places = slices.DeleteFunc(m.places, func(p *modelPlace) bool { return p.after == op })
	for _, p := range m.places {
		if p.next == op {
			p.next = m.follower(op)
		}
	}
	m.opsOf[block] = slices.DeleteFunc(m.opsOf[block], func(other *ir.Operation) bool { return other == op })
}

func (m *editModel) notePlace() {
	op := draw(m, m.ops)
	block := holderOf(m.opsOf, op)
	if block == nil {
		block = draw(m, m.blocks)
		m.places = append(m.places, &modelPlace{InsertionPoint: ir.AtEnd(block), block: block})
		return
	}
	m.places = append(m.places, draw(m, []*modelPlace{
		{InsertionPoint: ir.Before(op), before: op},
		{InsertionPoint: ir.After(op), block: block, after: op, next: m.follower(op), isGap: true},
		{InsertionPoint: ir.AtStart(block), block: block, next: m.opsOf[block][0], isGap: true},
		{InsertionPoint: ir.AtEnd(block), block: block},
	}))
}

func (m *editModel) move(op *ir.Operation) {
	if slices.ContainsFunc(m.blocksOf[op], func(b *ir.Block) bool { return m.erased[b] }) {
		return // an erased op is not for use
	}
	if len(m.places) == 0 {
		m.notePlace()
	}
	p := draw(m, m.places)
	block, next := p.block, p.next
	if p.before != nil {
		block, next = holderOf(m.opsOf, p.before), p.before
	}
	switch {
	case p.before == op:
		op.MoveTo(p.InsertionPoint)
	case block == nil || m.erased[block] || m.contains(op, block):
		require.Panics(m, func() { op.MoveTo(p.InsertionPoint) })
	case next == op:
		op.MoveTo(p.InsertionPoint)
		p.next = m.follower(op)
	default:
		op.MoveTo(p.InsertionPoint)
		m.remove(op)
		m.opsOf[block] = slices.Insert(m.opsOf[block], slices.Index(append(slices.Clone(m.opsOf[block]), nil), next), op)
	}
}

func (m *editModel) split() {
	b, op := draw(m, m.blocks), draw(m, m.ops)
	if own := holderOf(m.opsOf, op); own != nil && rapid.IntRange(0, 4).Draw(m.T, "own") > 0 {
		b = own
	}
	at, owner := slices.Index(m.opsOf[b], op), holderOf(m.blocksOf, b)
	if at < 0 || owner == nil {
		require.Panics(m, func() { b.SplitBefore(op) })
		return
	}
	if m.erased[b] {
		return
	}
	rest := b.SplitBefore(op)
	m.opsOf[b], m.opsOf[rest] = slices.Clone(m.opsOf[b][:at]), m.opsOf[b][at:]
	m.blocksOf[owner] = slices.Insert(m.blocksOf[owner], slices.Index(m.blocksOf[owner], b)+1, rest)
	m.blocks = append(m.blocks, rest)
	for _, p := range m.places {
		switch i := slices.Index(m.opsOf[rest], p.next); {
		case !p.isGap || p.block != b:
		case i > 0 || slices.Contains(m.opsOf[rest], p.after):
			p.block = rest
		case i == 0:
			p.next = nil
		}
	}
}

func (m *editModel) detachBlock(b *ir.Block) {
	m.markMoved(m.opsOf[b]...)
	if owner := holderOf(m.blocksOf, b); owner != nil {
		m.blocksOf[owner] = slices.DeleteFunc(m.blocksOf[owner], func(other *ir.Block) bool { return other == b })
	}
}

func (m *editModel) moveBlock() {
	b, anchor := draw(m, m.blocks), draw(m, m.blocks)
	owner := holderOf(m.blocksOf, draw(m, []*ir.Block{anchor, anchor, m.blocks[0]}))
	if owner == nil || b == anchor || m.erased[b] || m.erased[anchor] {
		return
	}
	inside := slices.ContainsFunc(m.opsOf[b], func(op *ir.Operation) bool { return slices.Contains(m.walk(op), owner) })
	if inside || !slices.Contains(m.blocksOf[owner], anchor) {
		require.Panics(m, func() { owner.Region(0).InsertBefore(b, anchor) })
		return
	}
	owner.Region(0).InsertBefore(b, anchor)
	m.detachBlock(b)
	m.blocksOf[owner] = slices.Insert(m.blocksOf[owner], slices.Index(m.blocksOf[owner], anchor), b)
}

func (m *editModel) edit() {
	switch rapid.IntRange(0, 9).Draw(m.T, "edit") {
	case 0, 1:
		m.notePlace()
	case 2, 3:
		m.move(draw(m, m.ops))
	case 4:
		m.move(m.newOp(rapid.Bool().Draw(m.T, "holder")))
	case 5, 6:
		op := draw(m, m.ops)
		op.Erase()
		m.remove(op)
		for _, b := range m.blocksOf[op] {
			m.markErased(b)
		}
	case 7:
		m.split()
	case 8:
		m.moveBlock()
	default:
		if b := draw(m, m.blocks); b != m.blocks[0] {
			b.Erase()
			m.detachBlock(b)
			m.markErased(b)
		}
	}
	m.compare()
}

func (m *editModel) compare() {
	for _, b := range m.blocks {
		require.True(m, slices.Equal(m.opsOf[b], slices.Collect(b.Ops())), "the ops of a block")
		for i, op := range m.opsOf[b] {
			require.True(m, op.Block() == b && (i == 0 || op.Prev() == m.opsOf[b][i-1] && op.Prev().IsBefore(op)))
		}
	}
	require.True(m, slices.Equal(m.walk(m.root), slices.Collect(m.root.Walk())), "the whole tree")
	if err := ir.Verify(m.root); err != nil {
		require.ErrorContains(m, err, "empty block")
	}
}

func TestEditsFollowAModel(t *testing.T) {
	seeded.Check(t, 1500, func(t *rapid.T) {
		m := newEditModel(t)
		for range 30 {
			m.edit()
		}
	})
}

func TestWalksOutlastEdits(t *testing.T) {
	seeded.Check(t, 3000, func(t *rapid.T) {
		m := newEditModel(t)
		walk, order := m.root.Walk(), m.walk(m.root)
		if rapid.Bool().Draw(t, "post-order") {
			walk, order = m.root.WalkPostOrder(), slices.Collect(m.root.WalkPostOrder())
		}
		clear(m.moved)
		var visited []*ir.Operation
		edits := 8
		for op := range walk {
			require.False(t, m.erased[op.Block()] || op != m.root && op.Block() == nil, "%s has been erased", op.Name())
			visited = append(visited, op)
			for ; edits > 0 && rapid.Bool().Draw(t, "more"); edits-- {
				m.edit()
			}
		}
		stayed := func(ops []*ir.Operation) []*ir.Operation {
			return slices.DeleteFunc(ops, func(op *ir.Operation) bool { return m.moved[op] })
		}
		require.True(t, slices.Equal(stayed(slices.Clone(order)), slices.DeleteFunc(stayed(visited), func(op *ir.Operation) bool { return !slices.Contains(order, op) })),
			"each op that stayed is visited once, in order")
	})
}

func TestUsesOutlastEdits(t *testing.T) {
	seeded.Check(t, 500, func(t *rapid.T) {
		ctx := ir.NewContext()
		block := ir.NewBlock(ctx.I(1), ctx.I(1))
		v, other := block.Arg(0), block.Arg(1)
		use := func() *ir.Operation {
			operands := slices.Repeat([]*ir.Value{v}, rapid.IntRange(1, 3).Draw(t, "operands"))
			return ir.NewOperation(&ir.OpState{Def: ctx.OpDef("t.use"), Operands: operands})
		}
		var users []*ir.Operation
		for range rapid.IntRange(1, 60).Draw(t, "users") {
			users = append(users, use())
		}
		before, visits := slices.Collect(v.Uses()), map[*ir.Use]int{}
		for u := range v.Uses() {
			require.True(t, u.Value() == v)
			visits[u]++
			victim := rapid.SampledFrom([]*ir.Operation{u.Owner(), users[rapid.IntRange(0, len(users)-1).Draw(t, "user")]}).Draw(t, "victim")
			switch rapid.IntRange(0, 3).Draw(t, "edit") {
			case 0:
				victim.Erase()
			case 1:
				victim.SetOperands(slices.Repeat([]*ir.Value{other}, victim.NumOperands())...)
			case 2:
				use()
			}
		}
		for _, u := range before {
			require.True(t, visits[u] == 1 || visits[u] == 0 && u.Value() != v)
		}
	})
}

func TestRefusedEditsChangeNothing(t *testing.T) {
	ctx := ir.NewContext()
	ctx.AllowUnregistered(true)
	module := ir.NewModule(ctx, ir.Location{})
	b := ir.NewBuilder(ctx).At(ir.AtEnd(module.Region(0).Entry()))
	add := func(b *ir.Builder, operands ...*ir.Value) *ir.Operation {
		state := ir.OpState{Def: ctx.OpDef("t.op"), Operands: operands, Types: []ir.Type{ctx.I(1)}, Regions: []*ir.Region{nil}}
		return b.Insert(ir.NewOperation(&state))
	}
	first := add(b)
	second := add(b, first.Result(0))
	add(b, second.Result(0))
	block, inside := b.NewBlock(first.Region(0), ctx.I(1))
	inner := add(inside)
	for cause, edit := range map[string]func(){
		"ir: erasing t.op while t.op uses a result":                   second.Erase,
		"ir: putting a block inside itself":                           func() { inner.Region(0).Append(block) },
		"ir: moving the blocks of a region into a region inside them": func() { inner.Region(0).TakeBlocks(first.Region(0)) },
		"ir: giving t.op a region that already belongs to an op; use Region.TakeBlocks": func() {
			ir.NewOperation(&ir.OpState{Def: first.Def(), Operands: second.Results(), Regions: first.Regions()})
		},
	} {
		assert.PanicsWithValue(t, cause, edit)
		assert.NoError(t, ir.Verify(module), cause)
		assert.Len(t, slices.Collect(module.Walk()), 5, cause)
		assert.True(t, second.Result(0).HasOneUse() && second.NumOperands() == 1, cause)
	}

	removed := block.Arg(0)
	block.EraseArgs(0)
	inner.SetOperands(removed)
	assert.ErrorContains(t, ir.Verify(module), "has been removed")
}
