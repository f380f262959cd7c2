package mem2reg

// This file changes the IR as the plans of some slots say. It first makes all
// new values, and only then uses them, since one slot may hold what is loaded from another.

import (
	"slices"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
)

type committer struct {
	*promoter
	// loaded has the content of each load that is to go.
	loaded stackmap.Pointers[ir.Value, *content]
	// merges has the new arguments of each of the blocks.
	merges stackmap.Pointers[ir.Block, []*content]
	blocks []*ir.Block
	// feeds has the new operands of widened ops and their terminators.
	feeds []feed
	chain []*content // reused
}

type feed struct {
	operand *ir.Use
	gives   *content
}

func (p *promoter) commit(slots []*slot) {
	c := &committer{promoter: p}
	var nests []*nest
	for _, s := range slots {
		for _, l := range s.loads {
			c.loaded.Set(l.result, l.gives)
		}
		c.addArguments(s)
		for _, way := range s.carries {
			if len(way.carries) == 0 {
				nests = append(nests, way.nest)
			}
			way.held, way.carries = s.held, append(way.carries, way)
		}
	}
	for _, n := range nests {
		c.widen(n)
	}
	for _, f := range c.feeds {
		f.operand.Set(c.valueOf(f.gives))
	}
	c.passArguments()
	for _, s := range slots {
		for _, l := range s.loads {
			l.result.ReplaceAllUsesWith(c.valueOf(l.gives))
		}
	}
	for _, s := range slots {
		s.tellWatchers()
		s.eraseAccesses()
	}
	for _, s := range slots {
		for _, op := range slices.Backward(s.idle) {
			op.Erase()
		}
		s.op.Erase()
	}
}

func (c *committer) addArguments(s *slot) {
	for _, needed := range s.pending {
		b := needed.merge
		if b == nil {
			continue
		}
		if c.merges.Get(b) == nil {
			c.blocks = append(c.blocks, b)
		}
		needed.value = b.AddArg(s.held, s.op.Loc())
		c.merges.Set(b, append(c.merges.Get(b), needed))
	}
}

func (c *committer) widen(n *nest) {
	types := make([]ir.Type, len(n.carries))
	for i, way := range n.carries {
		types[i] = way.held
	}
	entries := map[*area]*ir.Block{}
	for _, way := range n.carries {
		for _, a := range way.areas {
			entries[a] = a.region.Entry()
		}
	}
	wider, starts := n.carrier.Widen(n.op, types...)
	for i, way := range n.carries {
		fromEnd := len(types) - i
		way.result.value = wider.Result(wider.NumResults() - fromEnd)
		if starts != nil {
			c.feeds = append(c.feeds, feed{starts[i], way.start})
		}
		for _, a := range way.areas {
			a.entry.value = entries[a].Arg(entries[a].NumArgs() - fromEnd)
		}
		for _, y := range way.yields {
			if y.block == nil {
				y.block = wider.Region(y.region).Entry()
			}
			end := y.block.Last()
			c.feeds = append(c.feeds, feed{end.Use(end.NumOperands() - fromEnd), y.gives})
		}
	}
}

// valueOf returns the value of a content, looking through the loads that are to go.
func (c *committer) valueOf(x *content) *ir.Value {
	chain := c.chain[:0]
	for x.value == nil {
		chain = append(chain, x)
		if earlier := c.loaded.Get(x.stored.Value()); earlier != nil {
			x = earlier
		} else {
			x.value = x.stored.Value()
		}
	}
	for _, link := range chain {
		link.value = x.value
	}
	c.chain = chain
	return x.value
}

func (s *slot) tellWatchers() {
	if len(s.watchers) == 0 {
		return
	}
	b := ir.NewBuilder(s.op.Context())
	tell := func(at ir.InsertionPoint, v *ir.Value) {
		for _, w := range s.watchers {
			w.SlotChanged(b.At(at), v)
		}
	}
	if s.initial != nil {
		tell(ir.Before(s.op), s.initial.Value())
	}
	for _, stored := range s.stores {
		tell(ir.Before(stored.Owner()), stored.Value())
	}
	for _, c := range s.pending {
		switch {
		case c.unwritten != nil:
		case c.value.DefiningOp() != nil:
			tell(ir.After(c.value.DefiningOp()), c.value)
		default:
			tell(ir.AtStart(c.value.Block()), c.value)
		}
	}
}

func (s *slot) eraseAccesses() {
	if s.initial != nil {
		s.release(s.initial.Value())
	}
	for _, stored := range s.stores {
		s.release(stored.Value())
		stored.Owner().Erase()
	}
	for _, l := range s.loads {
		l.result.DefiningOp().Erase()
	}
	for _, w := range s.watchers {
		w.Operation().Erase()
	}
}
