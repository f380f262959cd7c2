package transform

// This file merges ops that compute the same thing.

import (
	"hash/maphash"
	"slices"
	"sync"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/scopes"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/rewrite"
)

// CSE returns the pass that replaces an op with an equal one that dominates it.
// Ops that read memory are merged within a block, if nothing between may write.
func CSE() pass.Pass {
	return scopes.Pass("cse", "merge ops that compute the same thing", func(scope *ir.Operation) []*ir.Operation {
		c := cse{scope: scope, seed: maphash.MakeSeed(), cseTable: tableFor(entrySize(scope))}
		c.regions(scope)
		c.release()
		return c.isolated
	})
}

// cseTable is the ops that later ones may be merged with. Small ones pass from
// one function to the next, which halves the time for each.
type cseTable struct {
	available map[cseKey]*ir.Operation
	// log has the keys in available, so that leaving a block can take its own out.
	log []cseKey
}

const fewOps = 1000

var spareTables = sync.Pool{New: func() any { return &cseTable{available: map[cseKey]*ir.Operation{}} }}

func tableFor(ops int) *cseTable {
	if ops > fewOps {
		return &cseTable{make(map[cseKey]*ir.Operation, ops), make([]cseKey, 0, ops)}
	}
	return spareTables.Get().(*cseTable)
}

func (t *cseTable) release() {
	if cap(t.log) <= fewOps {
		clear(t.available)
		t.log = t.log[:0]
		spareTables.Put(t)
	}
}

// entrySize counts the ops in the first block of scope, nearly all of which
// will be available at once.
func entrySize(scope *ir.Operation) (n int) {
	if scope.NumRegions() > 0 && scope.Region(0).Entry() != nil {
		for range scope.Region(0).Entry().Ops() {
			n++
		}
	}
	return n
}

// cseKey is equal for ops that may be. epoch is 0 unless the op reads memory.
type cseKey struct{ hash, epoch uint64 }

type cse struct {
	scope *ir.Operation
	seed  maphash.Seed
	*cseTable
	// epoch changes wherever memory may.
	epoch     uint64
	dominance ir.Dominance
	isolated  []*ir.Operation
}

func (c *cse) forget(from int) {
	for _, key := range c.log[from:] {
		delete(c.available, key)
	}
	c.log = c.log[:from]
}

func (c *cse) regions(parent *ir.Operation) {
	type open struct {
		block  *ir.Block
		logged int
	}
	for _, r := range parent.Regions() {
		start := len(c.log)
		var dominators []open
		for _, b := range c.dominance.TreeOrder(r) {
			for len(dominators) > 0 && !c.dominance.BlockDominates(dominators[len(dominators)-1].block, b) {
				c.forget(dominators[len(dominators)-1].logged)
				dominators = dominators[:len(dominators)-1]
			}
			dominators = append(dominators, open{b, len(c.log)})
			c.epoch++
			for op := range b.Ops() {
				c.visit(op)
			}
		}
		if parent != c.scope || parent.NumRegions() > 1 { // else the table is about to go anyway
			c.forget(start)
		}
	}
	c.epoch++
}

func (c *cse) visit(op *ir.Operation) {
	switch {
	case rewrite.IsDead(op):
		op.Erase()
		return
	case op.NumRegions() > 0 && op.Has(ir.IsolatedFromAbove):
		c.isolated = append(c.isolated, op)
		c.epoch++
		return
	case op.NumRegions() > 0 && !op.Def().IsRegistered():
		// It may be isolated from above, so nothing from outside may be brought in.
		available, log := c.available, c.log
		c.available, c.log = map[cseKey]*ir.Operation{}, nil
		c.regions(op)
		c.available, c.log = available, log
		return
	case op.NumRegions() > 0:
		c.regions(op)
		return
	}
	effects, known := op.MemoryEffects()
	if !known || op.HasSideEffects() || slices.ContainsFunc(effects, func(e ir.Effect) bool { return e.Kind != ir.Read }) {
		c.epoch++
		return
	}
	key := cseKey{hash: c.hash(op)}
	if len(effects) > 0 {
		key.epoch = c.epoch
	}
	switch first := c.available[key]; {
	case first == nil:
		c.available[key], c.log = op, append(c.log, key)
	case equivalent(first, op):
		for i := range op.NumResults() {
			op.Result(i).ReplaceAllUsesWith(first.Result(i))
		}
		op.Erase()
	}
}

func (c *cse) hash(op *ir.Operation) uint64 {
	const mix = 0x9E3779B97F4A7C15
	h, step := maphash.Comparable(c.seed, op.Def()), uint64(mix)
	if op.Has(ir.Commutative) {
		step = 1
	}
	for i := range op.NumOperands() {
		h = h*step + maphash.Comparable(c.seed, op.Operand(i))
	}
	for i := range op.NumResults() {
		h = h*mix + maphash.Comparable(c.seed, op.Result(i).Type())
	}
	for i := range op.Def().Slots {
		h = h*mix + maphash.Comparable(c.seed, op.Slot(i))
	}
	for _, attr := range op.DiscardableAttrs() {
		h = h*mix + maphash.Comparable(c.seed, attr)
	}
	return h
}

func equivalent(a, b *ir.Operation) bool {
	if a.Def() != b.Def() || !slices.Equal(ir.TypesOf(a.Results()), ir.TypesOf(b.Results())) || !slices.Equal(a.Attrs(), b.Attrs()) {
		return false
	}
	operands := a.Operands()
	if slices.Equal(operands, b.Operands()) {
		return true
	}
	slices.Reverse(operands)
	return a.Has(ir.Commutative) && slices.Equal(operands, b.Operands())
}
