package licm

// This file holds the tree of loops, and finds those that are made of blocks.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

// loop is a region that repeats, or the blocks on the cycles through a header that dominates them.
type loop struct {
	// header is nil for a region.
	header *ir.Block
	// before is the op in front of which its invariants go.
	before *ir.Operation
	// entered says that its first block runs whenever that op does.
	entered bool

	// outer is the loop directly around it, if ops can go on out of that. Without one its depth is 1.
	outer *loop
	depth int
	// far is a loop further out, chosen so that any is reached in a logarithmic number of steps.
	far *loop
}

func (l *loop) nestIn(outer *loop) {
	l.outer, l.far, l.depth = outer, outer, 1
	if outer == nil {
		l.far = l
		return
	}
	l.depth = outer.depth + 1
	if outer.depth-outer.far.depth == outer.far.depth-outer.far.far.depth {
		l.far = outer.far.far
	}
}

// at returns the loop of some depth that is or holds l.
func (l *loop) at(depth int) *loop {
	for l.depth > depth {
		if l.far.depth >= depth {
			l = l.far
		} else {
			l = l.outer
		}
	}
	return l
}

// sharedDepth returns the number of loops that hold both l, which may be nil, and another.
func (l *loop) sharedDepth(other *loop) int {
	for ; l != nil; l = l.outer {
		l = l.at(other.depth)
		if other.at(l.depth) == l {
			return l.depth
		}
	}
	return 0
}

// findLoops gives each block of a region its innermost loop. order is that of the dominator tree.
func (m *mover) findLoops(order []*ir.Block, around *loop) {
	for _, header := range slices.Backward(order) {
		m.findLoop(header)
	}
	for _, b := range order {
		l := m.loops.Get(b)
		switch {
		case l == nil && around != nil:
			m.loops.Set(b, around)
		case l != nil && l.header == b:
			if l.outer == nil {
				l.outer = around
			}
			l.nestIn(l.outer)
			l.before = m.placeBefore(l)
		}
	}
}

// findLoop goes back from the branches that return to a block. The loops inside
// have been found. Until all have, far is a short cut to the outermost so far.
func (m *mover) findLoop(header *ir.Block) {
	var pending []*ir.Block
	for branch := range header.Predecessors() {
		if m.dominance.IsReachable(branch.Block()) && m.dominance.BlockDominates(header, branch.Block()) {
			pending = append(pending, branch.Block())
		}
	}
	if len(pending) == 0 {
		return
	}
	l := &loop{header: header}
	m.loops.Set(header, l)
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch inner := m.loops.Get(b).outermost(); inner {
		case l:
			continue
		case nil:
			m.loops.Set(b, l)
		default:
			inner.outer, inner.far, b = l, l, inner.header
		}
		for branch := range b.Predecessors() {
			if m.dominance.IsReachable(branch.Block()) {
				pending = append(pending, branch.Block())
			}
		}
	}
}

func (l *loop) outermost() *loop {
	for l != nil && l.far != nil {
		if l.far.far != nil {
			l.far = l.far.far
		}
		l = l.far
	}
	return l
}

// placeBefore returns the end of the nearest block that dominates a loop, and is in no loop beside it.
func (m *mover) placeBefore(l *loop) *ir.Operation {
	dominator := m.dominance.ImmediateDominator(l.header)
	if other := m.loops.Get(dominator); other != l.outer {
		return other.at(l.depth).before
	}
	return dominator.Last()
}
