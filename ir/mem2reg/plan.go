package mem2reg

// This file works out what each load of a slot gives, without changing the IR.
// It starts from the loads and goes back, so only values that one of them needs
// are passed between blocks or carried through regions.

import (
	"cmp"
	"slices"
	"sort"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/internal/scopes"
	"github.com/opgen/opgen/ir/rewrite"
)

// content is a value that a slot has at some place. One of its first fields says which.
type content struct {
	// stored is the operand of a store.
	stored *ir.Use
	// merge is a block that gets it as an argument. incoming has what each of its predecessors passes.
	merge    *ir.Block
	incoming []*content
	// carried is an op that gives it as a result, or as the argument of a region.
	carried *carried
	// unwritten is an op before which any value will do.
	unwritten *ir.Operation

	needed bool
	// value is set once it exists.
	value *ir.Value
}

// carried is the way of one slot through an op whose regions write it.
type carried struct {
	*nest
	needed bool
	held   ir.Type
	start  *content
	result content
	// areas has those of the op's regions that may get the slot as an argument.
	areas  []*area
	yields []yield
}

// yield is what a block hands on. The block is nil for a region that has none yet.
type yield struct {
	region int
	block  *ir.Block
	gives  *content
}

// nest is an op that has accesses in its regions.
type nest struct {
	op *ir.Operation
	// flow is nil for a flow.Loop.
	flow *flow.Flow
	// reentered has the regions that can follow a region.
	reentered map[*ir.Region]bool
	// carrier is nil if the op cannot carry a slot.
	carrier *flow.Carrier
	carries []*carried
}

// area is what happens to one slot directly in one region.
type area struct {
	region *ir.Region
	// writes is in the order of the dominator tree, and of each block.
	writes []write
	entry  *content
	// stretches is nil until the slot's value at the start of a block is needed.
	stretches []stretch
}

type write struct {
	op *ir.Operation
	// block is the number of its block.
	block int32
	after *content
}

// stretch is some blocks in the order of the dominator tree, up to the next stretch.
type stretch struct {
	start int32
	// first is what the block at start begins with, and rest what the others do. nil is the region's entry value.
	first, rest *content
}

// plans is the part of a slot that this file fills in.
type plans struct {
	home    area
	areas   map[*ir.Region]*area
	carried map[*ir.Operation]*carried
	blank   content
	// pending has the contents that are needed, of which the first done have been looked at.
	pending []*content
	done    int
	carries []*carried
}

// plan reports whether each load can be given its value.
func (s *slot) plan() bool {
	// A reduction for a later slot may have replaced some accesses.
	isStale := slices.ContainsFunc(s.loads, func(l load) bool { return l.result.Block() == nil }) ||
		slices.ContainsFunc(s.stores, func(u *ir.Use) bool { return u.Owner().Block() == nil })
	if isStale && (!s.gather() || len(s.reductions) > 0) {
		return false
	}
	if !s.placeWrites() {
		return false
	}
	for i, l := range s.loads {
		s.loads[i].gives = s.need(s.before(l.result.DefiningOp()))
	}
	for ; s.done < len(s.pending); s.done++ {
		if !s.provide(s.pending[s.done]) {
			s.abandon()
			return false
		}
	}
	return true
}

func (s *slot) abandon() {
	for _, c := range s.pending {
		if c.value != nil && c.value.DefiningOp() != nil && rewrite.IsDead(c.value.DefiningOp()) {
			c.value.DefiningOp().Erase()
		}
	}
}

func (s *slot) placeWrites() bool {
	s.home.region, s.home.entry = s.op.Block().Region(), &s.blank
	s.blank.unwritten = s.op
	first := &s.blank
	if s.initial != nil {
		first = &content{stored: s.initial}
	}
	s.addWrite(s.op, first)
	for _, l := range s.loads {
		if s.areaOf(l.result.Block().Region()) == nil {
			return false
		}
	}
	contents := make([]content, len(s.stores))
	for i, stored := range s.stores {
		if s.areaOf(stored.Owner().Block().Region()) == nil {
			return false
		}
		contents[i].stored = stored
		s.addWrite(stored.Owner(), &contents[i])
	}
	s.home.sortWrites()
	for _, a := range s.areas {
		a.sortWrites()
	}
	return true
}

func (a *area) sortWrites() {
	slices.Reverse(a.writes) // uses come latest first, so this nearly sorts them
	slices.SortFunc(a.writes, func(x, y write) int {
		switch {
		case x.block != y.block || x.op == y.op:
			return cmp.Compare(x.block, y.block)
		case x.op.IsBefore(y.op):
			return -1
		}
		return 1
	})
}

// areaOf returns nil if the region is inside an op that may run it at any time.
func (s *slot) areaOf(r *ir.Region) *area {
	if r == s.home.region {
		return &s.home
	}
	if s.areas[r] != nil {
		return s.areas[r]
	}
	if s.nestOf(r.Parent()) == nil || !scopes.IsOrdered(r) || s.areaOf(r.Parent().Block().Region()) == nil {
		return nil
	}
	if s.areas == nil {
		s.areas, s.carried = map[*ir.Region]*area{}, map[*ir.Operation]*carried{}
	}
	s.areas[r] = &area{region: r}
	return s.areas[r]
}

func (p *promoter) nestOf(op *ir.Operation) *nest {
	n, known := p.nests[op]
	if known {
		return n
	}
	if f := flow.Of(op); f != nil && !op.Has(ir.Terminator) {
		n = &nest{op: op, flow: f, reentered: map[*ir.Region]bool{}, carrier: f.Carrier()}
		for _, r := range op.Regions() {
			for _, e := range f.From(r) {
				n.reentered[e.To] = true
			}
		}
		if n.carrier != nil && !n.carrier.CanWiden(op) {
			n.carrier = nil
		}
	} else if flow.IsLoop(op) {
		n = &nest{op: op}
	}
	p.nests[op] = n
	return n
}

// addWrite records an op after which the slot has another content, and so do the ops around it.
func (s *slot) addWrite(op *ir.Operation, after *content) {
	number, reachable := s.order.number(op.Block())
	if !reachable {
		return
	}
	a := s.areaOf(op.Block().Region())
	a.writes = append(a.writes, write{op, number.enter, after})
	if parent := op.Parent(); a != &s.home && s.carried[parent] == nil {
		c := &carried{nest: s.nests[parent]}
		c.result.carried, s.carried[parent] = c, c
		s.addWrite(parent, &c.result)
	}
}

// before returns what the slot has just before an op runs.
func (s *slot) before(op *ir.Operation) *content { return s.within(op.Block(), op) }

// within returns what the slot has in a block before an op, or for nil at its end.
func (s *slot) within(b *ir.Block, op *ir.Operation) *content {
	number, reachable := s.order.number(b)
	if !reachable {
		return &content{unwritten: cmp.Or(op, b.Last())} // so that what does run is spared an undefined value
	}
	a := s.areaOf(b.Region())
	if written := a.lastWrite(number.enter, op); written != nil {
		return written
	}
	if !b.IsEntry() && len(a.writes) > 0 {
		if a.stretches == nil {
			s.divide(a)
		}
		at := a.stretches[sort.Search(len(a.stretches), func(i int) bool { return a.stretches[i].start > number.enter })-1]
		if at.start == number.enter && at.first != nil {
			return at.first
		}
		if at.start != number.enter && at.rest != nil {
			return at.rest
		}
	}
	return s.entryOf(a)
}

func (a *area) lastWrite(block int32, before *ir.Operation) *content {
	i := sort.Search(len(a.writes), func(i int) bool {
		w := a.writes[i]
		return w.block > block || w.block == block && before != nil && !w.op.IsBefore(before)
	})
	if i == 0 || a.writes[i-1].block != block {
		return nil
	}
	return a.writes[i-1].after
}

// divide finds the blocks in which different contents meet, and then which of
// those or of the writing blocks is the nearest to dominate each block.
func (s *slot) divide(a *area) {
	type mark struct {
		span
		merged *content
	}
	var writers []*ir.Block
	var marks []mark
	for i, w := range a.writes {
		if i == 0 || a.writes[i-1].block != w.block {
			number, _ := s.order.number(w.op.Block())
			writers, marks = append(writers, w.op.Block()), append(marks, mark{span: number})
		}
	}
	for _, b := range s.order.IteratedFrontier(writers...) {
		number, _ := s.order.number(b)
		marks = append(marks, mark{number, &content{merge: b}})
	}
	slices.SortStableFunc(marks, func(x, y mark) int { return cmp.Compare(x.enter, y.enter) })

	type open struct {
		leave int32
		ends  *content
	}
	dominators := []open{{leave: -1}}
	closeUpTo := func(position int32) {
		for n := len(dominators); n > 1 && dominators[n-1].leave <= position; n-- {
			outer := dominators[n-2].ends
			a.stretches, dominators = append(a.stretches, stretch{dominators[n-1].leave, outer, outer}), dominators[:n-1]
		}
	}
	a.stretches = append(make([]stretch, 0, 2*len(marks)+1), stretch{})
	for i, m := range marks {
		if i+1 < len(marks) && marks[i+1].enter == m.enter {
			continue // the same block follows, as a merge
		}
		closeUpTo(m.enter)
		starts := cmp.Or(m.merged, dominators[len(dominators)-1].ends)
		ends := cmp.Or(a.lastWrite(m.enter, nil), starts)
		a.stretches, dominators = append(a.stretches, stretch{m.enter, starts, ends}), append(dominators, open{m.leave, ends})
	}
	closeUpTo(lastPosition)
}

// entryOf returns what the slot has when a region starts.
func (s *slot) entryOf(a *area) *content {
	if a.entry != nil {
		return a.entry
	}
	parent := a.region.Parent()
	if c := s.carried[parent]; c != nil && (c.flow == nil || c.reentered[a.region]) {
		a.entry, c.areas = &content{carried: c}, append(c.areas, a)
	} else {
		a.entry = s.before(parent)
	}
	return a.entry
}

func (s *slot) need(c *content) *content {
	if !c.needed && c.stored == nil {
		c.needed, s.pending = true, append(s.pending, c)
	}
	return c
}

// provide finds what a content is made of, and reports whether it can be made.
func (s *slot) provide(c *content) bool {
	switch {
	case c.merge != nil:
		for branch := range c.merge.Predecessors() {
			if !s.canPass(branch, s.held) && s.jumpTo(c.merge, branch, s.held) == nil {
				return false
			}
			c.incoming = append(c.incoming, s.need(s.within(branch.Block(), nil)))
		}
		return true
	case c.carried != nil:
		return c.carried.needed || s.carry(c.carried)
	}
	c.value = s.unwrittenValue(c.unwritten)
	return c.value != nil
}

func (s *slot) carry(c *carried) bool {
	if c.carrier == nil || !s.canCarry(c.nest, s.held) {
		return false
	}
	c.needed, s.carries = true, append(s.carries, c)
	if c.carrier.Starts() {
		c.start = s.need(s.before(c.op))
	}
	for i, r := range c.op.Regions() {
		a := s.areaOf(r)
		switch {
		case a == nil:
			return false
		case !c.carrier.Yields(r):
			if len(a.writes) > 0 {
				return false
			}
			continue
		case r.Entry() == nil:
			c.yields = append(c.yields, yield{i, nil, s.need(s.before(c.op))})
		}
		for b := r.Entry(); b != nil; b = b.Next() {
			if flow.IsExit(b) {
				c.yields = append(c.yields, yield{i, b, s.need(s.within(b, nil))})
			}
		}
	}
	return true
}

func (p *promoter) canCarry(n *nest, t ir.Type) bool {
	key := passing{n.op.Def(), t}
	if !p.fits[key] {
		p.fits[key] = n.carrier.Allows(n.op, t)
	}
	return p.fits[key]
}
