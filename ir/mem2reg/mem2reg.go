// Package mem2reg has the pass that turns variables in memory into values.
//
// A slot is memory that holds one value, and whose handle is only loaded from
// and stored to. The pass knows these ops by the key "memory" of their specs.
// Ops which that cannot describe have the interfaces [Slot], [Access], [Alias],
// [Reducible] and [Watcher], as methods of their handles or through [ir.Attach].
package mem2reg

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/scopes"
	"github.com/opgen/opgen/ir/pass"
)

// Slot is an op whose only result is the handle of new memory, and that does nothing else.
type Slot interface {
	ir.Op
	// SlotType returns the type of a value that can stand for the memory, or nil if none can.
	SlotType() ir.Type
	// UnwrittenValue builds what a load of that type gives before any store.
	UnwrittenValue(b *ir.Builder, held ir.Type) *ir.Value
}

// Access is an op that may load from a slot, or store to one.
type Access interface {
	ir.Op
	// SlotAccess is given the operand that is a slot's handle. If all that the op
	// does is to load from its start or to store there, it returns the result that
	// is loaded or the operand that is stored. Else both are nil.
	SlotAccess(handle *ir.Use) (loaded *ir.Value, stored *ir.Use)
}

// Alias is an op whose only result may be another handle of the same slot.
type Alias interface {
	ir.Op
	// AliasesSlot reports whether it is, for the slot of one operand.
	AliasesSlot(handle *ir.Use) bool
}

// Reducible is an op whose use of a slot can be put as loads and stores of
// the whole, or as nothing: a copy, an access to a part, a mark of lifetime.
type Reducible interface {
	ir.Op
	// ReduceAccess returns nil if it cannot, for a slot that holds the given type.
	// It changes nothing. What it returns builds those before the op, and redirects the
	// uses of the op's results. The pass then erases the op.
	ReduceAccess(handle *ir.Use, held ir.Type) func(b *ir.Builder)
}

// Watcher is an op that only says something about a slot, as for a debugger. It goes with the slot.
type Watcher interface {
	ir.Op
	// SlotChanged is called with a builder at each place where the slot gets a value.
	SlotChanged(b *ir.Builder, value *ir.Value)
}

// Pass returns the pass, which is named mem2reg. It passes values between
// blocks as arguments, and through the regions of an op whose flow can carry them.
func Pass() pass.Pass {
	return scopes.Pass("mem2reg", "turn variables in memory into values", func(scope *ir.Operation) []*ir.Operation {
		p := &promoter{}
		p.search(scope)
		for len(p.waiting) > 0 {
			p.promote()
		}
		return p.isolated
	})
}

// promoter works on the slots of one isolated op. It never walks the whole
// again after it has found them, so that each costs only as much as its uses.
type promoter struct {
	waiting, isolated []*ir.Operation
	// refused has the slots that stay, unless another that holds their handle goes.
	refused map[*ir.Operation]bool
	order   blockOrder
	nests   map[*ir.Operation]*nest
	// fits remembers whether a kind of op can pass on a value of some type.
	fits map[passing]bool
}

type passing struct {
	by *ir.OpDef
	t  ir.Type
}

func (p *promoter) search(parent *ir.Operation) {
	for _, r := range parent.Regions() {
		for b := r.Entry(); b != nil; b = b.Next() {
			for op := b.First(); op != nil; op = op.Next() {
				switch {
				case op.NumRegions() > 0 && op.Has(ir.IsolatedFromAbove):
					p.isolated = append(p.isolated, op)
				case op.NumRegions() > 0:
					p.search(op)
				case op.NumResults() == 1 && isAllocation(op) && scopes.IsOrdered(r):
					p.waiting = append(p.waiting, op)
				}
			}
		}
	}
}

// promote plans each waiting slot alone, and then changes the IR for all at
// once, so that an op or a branch that passes many of them grows only once.
func (p *promoter) promote() {
	if p.refused == nil {
		p.refused, p.fits = map[*ir.Operation]bool{}, map[passing]bool{}
	}
	p.nests = map[*ir.Operation]*nest{}
	var slots []*slot
	for _, op := range p.waiting {
		s := p.newSlot(op)
		if s != nil && s.reduce() {
			slots = append(slots, s)
		} else {
			p.refused[op] = true
		}
	}
	p.waiting = nil
	slots = slices.DeleteFunc(slots, func(s *slot) bool {
		if !s.plan() {
			p.refused[s.op] = true
		}
		return p.refused[s.op]
	})
	p.commit(slots)
}

// release gives another try to the slot whose handle is v, which has lost a use.
func (p *promoter) release(v *ir.Value) {
	for op := v.DefiningOp(); op != nil; op = op.Operand(0).DefiningOp() {
		if p.refused[op] {
			delete(p.refused, op)
			p.waiting = append(p.waiting, op)
		}
		if alias, ok := ir.As[Alias](op); !ok || !alias.AliasesSlot(op.Use(0)) || !p.order.isReachable(op.Block()) {
			return
		}
	}
}
