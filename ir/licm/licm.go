// Package licm has the pass that moves ops out of the loops that do not change their operands.
//
// A loop is a region that repeats in its op's flow, a region of a [flow.Loop],
// or a cycle of blocks with one way in. An op moves only if it has no effects
// and [ir.Operation.IsSpeculatable] says that it cannot trap, since the loop might not have run it.
package licm

import (
	"slices"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/internal/scopes"
	"github.com/opgen/opgen/ir/internal/splice"
	"github.com/opgen/opgen/ir/pass"
)

// Pass returns the pass, which is named loop-invariant-code-motion.
func Pass() pass.Pass {
	return scopes.Pass("loop-invariant-code-motion", "move what does not change out of loops", func(scope *ir.Operation) []*ir.Operation {
		m := &mover{}
		for _, r := range scope.Regions() {
			m.region(r, nil)
		}
		return m.isolated
	})
}

type mover struct {
	dominance ir.Dominance
	// loops has the innermost loop around each block that has been reached.
	loops    stackmap.Pointers[ir.Block, *loop]
	isolated []*ir.Operation
	needs    []*ir.Value // reused
}

// region moves the ops of a region, which is directly in a loop unless that is nil.
func (m *mover) region(r *ir.Region, around *loop) {
	switch {
	case !scopes.IsOrdered(r):
		for b := range r.Blocks() {
			m.block(b, nil)
		}
	case r.HasOneBlock():
		m.block(r.Entry(), around)
	default:
		order := m.dominance.TreeOrder(r)
		m.findLoops(order, around)
		for _, b := range order {
			m.block(b, m.loops.Get(b))
		}
	}
}

func (m *mover) block(b *ir.Block, l *loop) {
	if l != nil {
		m.loops.Set(b, l)
	}
	// sure says that the op in hand is reached whenever the loop is.
	sure := l != nil && l.entered && b.IsEntry()
	for op := b.First(); op != nil; {
		next := op.Next()
		if op.NumRegions() > 0 {
			m.regions(op, l)
		}
		moved := l != nil && m.hoist(op, l, sure)
		sure = sure && (moved || op.NumRegions() == 0 && !op.HasSideEffects())
		op = next
	}
}

func (m *mover) regions(op *ir.Operation, outer *loop) {
	if op.Has(ir.IsolatedFromAbove) {
		m.isolated = append(m.isolated, op)
		return
	}
	f := flow.Of(op)
	for _, r := range op.Regions() {
		var l *loop
		if scopes.IsOrdered(op.Block().Region()) && (f != nil && f.Repeats(r) || f == nil && flow.IsLoop(op)) {
			l = &loop{before: op, entered: f != nil && isFirst(f, r)}
			l.nestIn(outer)
		}
		m.region(r, l)
	}
}

func isFirst(f *flow.Flow, r *ir.Region) bool {
	edges := f.Possible(nil, (*ir.Value).Constant)
	return len(edges) == 1 && edges[0].To == r
}

// hoist moves an op out of as many loops as it can, and reports whether that is any.
func (m *mover) hoist(op *ir.Operation, innermost *loop, sure bool) bool {
	if op.Has(ir.Terminator) || op.Has(ir.SymbolTrait) || !op.Has(ir.Speculatable) || op.NumRegions() > 0 && !isSmall(op) {
		return false
	}
	// The op must stay in the loops up to this depth.
	held := 0
	m.needs = appendNeeds(m.needs[:0], op, op)
	for _, v := range m.needs {
		held = max(held, m.loops.Get(v.Block()).sharedDepth(innermost))
	}
	if held == innermost.depth || !isHarmless(op) {
		return false
	}
	if isRisky(op) {
		if !sure {
			return false
		}
		held = innermost.depth - 1
	}
	for depth := held + 1; depth <= innermost.depth; depth++ {
		l := innermost.at(depth)
		isLate := func(v *ir.Value) bool { return l.header != nil && !m.dominance.Dominates(v, l.before) }
		if !slices.ContainsFunc(m.needs, isLate) && splice.MayBeIn(op, l.before.Parent()) {
			op.MoveTo(ir.Before(l.before))
			return true
		}
	}
	return false
}

// isSmall bounds the ops that move as one, since each level of a nest would look through all those inside it.
func isSmall(op *ir.Operation) bool {
	const mostOps = 500
	count := 0
	for range op.Walk() {
		count++
		if count > mostOps {
			return false
		}
	}
	return true
}

// appendNeeds appends the values from outside root that op and the ops inside it use.
func appendNeeds(needs []*ir.Value, op, root *ir.Operation) []*ir.Value {
	for i := range op.NumOperands() {
		if v := op.Operand(i); op == root || !root.Contains(v.Block().Parent()) {
			needs = append(needs, v)
		}
	}
	if op.NumRegions() > 0 {
		for child := range op.Children() {
			needs = appendNeeds(needs, child, root)
		}
	}
	return needs
}
