package scf

// This file finds which of the values that a loop carries never change, and
// which nothing reads. It follows them from slot to slot, so that a chain takes one pass.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// slot is a place through which a loop hands on a value.
type slot struct {
	// sources are what the slot may be given.
	sources []*ir.Value
	// arg holds it inside the loop, and result, which may be nil, after the loop.
	arg, result *ir.Value
	// steady is the one value from outside that it is known to be given, unless it varies.
	steady *ir.Value
	varies bool
	live   bool
	// feeds has the slots that are given arg.
	feeds []*slot
}

// carried is all the slots of one loop.
type carried struct {
	loop  *ir.Operation
	slots []*slot
	byArg map[*ir.Value]*slot
}

func newCarried(loop ir.Op, slots []*slot) carried {
	c := carried{loop.Operation(), slots, make(map[*ir.Value]*slot, len(slots))}
	for _, s := range slots {
		c.byArg[s.arg] = s
	}
	return c
}

// trim replaces the slots that never change, and marks those that must stay.
// It reports whether any can go.
func (c carried) trim(r *rewrite.Rewriter) bool {
	c.findSteady()
	for _, s := range c.slots {
		if !s.varies {
			s.replace(r, s.steady, s.steady)
		}
	}
	c.findLive()
	return slices.ContainsFunc(c.slots, func(s *slot) bool { return !s.live })
}

func (s *slot) replace(r *rewrite.Rewriter, arg, result *ir.Value) {
	r.ReplaceAllUses(s.arg, arg)
	if s.result != nil {
		r.ReplaceAllUses(s.result, result)
	}
}

// meet takes note of one more value that s may be given, and reports whether that is news.
func (s *slot) meet(v *ir.Value, varies bool) bool {
	if s.varies || !varies && v == s.steady {
		return false
	}
	s.varies = varies || s.steady != nil
	s.steady = v
	return true
}

func (c carried) findSteady() {
	var pending []*slot
	for _, s := range c.slots {
		for _, v := range s.sources {
			if from := c.byArg[v]; from != nil {
				from.feeds = append(from.feeds, s)
			} else if s.meet(v, !isOutside(v, c.loop)) {
				pending = append(pending, s)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, s := range pending[0].feeds {
			if s.meet(pending[0].steady, pending[0].varies) {
				pending = append(pending, s)
			}
		}
	}
}

func (c carried) findLive() {
	var pending []*slot
	for _, s := range c.slots {
		s.live = s.result != nil && s.result.HasUses() || isRead(s.arg)
		if s.live {
			pending = append(pending, s)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, v := range pending[0].sources {
			if from := c.byArg[v]; from != nil && from.varies && !from.live {
				from.live = true
				pending = append(pending, from)
			}
		}
	}
}

// isRead reports whether an argument has a use other than to be handed on by its block's terminator.
func isRead(arg *ir.Value) bool {
	end := arg.Block().Last()
	_, tests := AsConditionOp(end)
	for use := range arg.Uses() {
		if use.Owner() != end || tests && use.Index() == 0 {
			return true
		}
	}
	return false
}

// mergeTwins makes the first of the slots that are given the same values stand
// for the others. Each merge may show another, so it leaves wide loops alone.
func mergeTwins(slots []*slot, r *rewrite.Rewriter) (changed bool) {
	for i := 0; i < len(slots) && len(slots) <= mergeLimit; i++ {
		s := slots[i]
		twin := slices.IndexFunc(slots[:i], func(other *slot) bool { return slices.Equal(other.sources, s.sources) })
		if twin >= 0 && (s.arg.HasUses() || s.result != nil && s.result.HasUses()) {
			s.replace(r, slots[twin].arg, slots[twin].result)
			changed = true
		}
	}
	return changed
}

// livePositions returns where the slots that stay are in the list.
func livePositions(slots []*slot) (kept []int) {
	for i, s := range slots {
		if s.live {
			kept = append(kept, i)
		}
	}
	return kept
}

// eraseDeadArgs removes from block the arguments of the slots that go.
func eraseDeadArgs(block *ir.Block, slots []*slot) {
	var dead []int
	for _, s := range slots {
		if !s.live {
			dead = append(dead, s.arg.Index())
		}
	}
	block.EraseArgs(dead...)
}
