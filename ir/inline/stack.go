package inline

// This file keeps a callee's stack slots, which went when it returned, from
// piling up in a caller that repeats the call.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/internal/cycles"
	"github.com/opgen/opgen/ir/internal/splice"
)

// setting is what an op's place means for the stack.
type setting struct {
	// repeats says that the op may run again before the stack is freed.
	repeats bool
	// home is the region at whose start a slot can serve all those runs. It is nil if they may overlap.
	home *ir.Region
	// enclosed says that an op inside the function frees the stack.
	enclosed bool
}

func (s setting) isOnce() bool { return !s.repeats && s.home != nil }

// inside returns the setting of an op of a body, once that has replaced a call.
func (s setting) inside(call setting, body *ir.Region) setting {
	if s.home == body {
		s.home = call.home
	}
	s.repeats = s.repeats || call.repeats && !s.enclosed
	return s
}

// walk visits the ops in a region, but not those in a function or a symbol table there.
// Unless the settings matter, it spares itself the search for cycles of blocks.
func walk(r *ir.Region, outer setting, matters bool, visit func(*ir.Operation, setting)) {
	var looping map[*ir.Block]bool
	if matters {
		looping = blocksInCycles(r)
	}
	for b := r.Entry(); b != nil; b = b.Next() {
		at := outer
		at.repeats = at.repeats || looping[b]
		for op := b.First(); op != nil; op = op.Next() {
			visit(op, at)
			if op.NumRegions() > 0 && op.Def().Traits&(ir.SymbolTrait|ir.SymbolTableTrait) == 0 {
				walkRegions(op, at, visit)
			}
		}
	}
}

func walkRegions(op *ir.Operation, outer setting, visit func(*ir.Operation, setting)) {
	t, f := impl.TableOf(op.Def()), flow.Of(op)
	for _, r := range op.Regions() {
		at := outer
		switch {
		case t != nil && t.StackScope:
			at = setting{home: r, enclosed: true}
		case f == nil || op.Has(ir.IsolatedFromAbove):
			at.repeats, at.home = at.repeats || f == nil || f.Repeats(r), nil
		default:
			at.repeats = at.repeats || f.Repeats(r)
		}
		walk(r, at, true, visit)
	}
}

func blocksInCycles(r *ir.Region) (looping map[*ir.Block]bool) {
	if r.Entry() == nil || r.HasOneBlock() {
		return nil
	}
	blocks, numbers := slices.Collect(r.Blocks()), map[*ir.Block]int{}
	for i, b := range blocks {
		numbers[b] = i
	}
	successors := func(i int) (targets []int) {
		for j := 0; blocks[i].Last() != nil && j < blocks[i].Last().NumSuccessors(); j++ {
			targets = append(targets, numbers[blocks[i].Last().Successor(j)])
		}
		return targets
	}
	looping = map[*ir.Block]bool{}
	cycles.Find(len(blocks), successors, func(members []int, cyclic bool) {
		for i := 0; cyclic && i < len(members); i++ {
			looping[blocks[members[i]]] = true
		}
	})
	return looping
}

// stackSlot is an op that makes one. once says that it runs at most once for each call.
type stackSlot struct {
	op   *ir.Operation
	once bool
}

func isStackSlot(op *ir.Operation) bool {
	_, ok := ir.As[StackSlot](op)
	t := impl.TableOf(op.Def())
	return ok || t != nil && t.Memory != nil && t.Memory.Kind == table.Stack
}

// initial returns the operand that fills the slot, or nil.
func (s stackSlot) initial() *ir.Use {
	if t := impl.TableOf(s.op.Def()); t != nil && t.Memory != nil && t.Memory.Value.Part != "" {
		return impl.Use(s.op, t.Memory.Value.Index)
	}
	return nil
}

// canMove reports whether one slot at the start of home can serve all calls.
func (s stackSlot) canMove(home *ir.Region) bool {
	if !s.once || home == nil || !splice.MayBeIn(s.op, home.Parent()) {
		return false
	}
	initial := s.initial()
	for i := range s.op.NumOperands() {
		if s.op.Use(i) != initial && s.op.Operand(i).Constant() == nil {
			return false
		}
	}
	if initial == nil {
		return true
	}
	store := s.refill()
	if store == nil {
		return false
	}
	store.Erase()
	return s.filler() != nil
}

func (s stackSlot) canRepeat(home *ir.Region) bool {
	_, restores := ir.As[StackSlot](s.op)
	return restores || s.canMove(home)
}

// filler returns a value in no block that the slot can start with, or nil.
func (s stackSlot) filler() *ir.Value {
	t := s.initial().Value().Type()
	if zero := splice.Zero(s.op, t); zero != nil {
		return zero
	}
	return splice.Poison(s.op, t)
}

// refill returns an op in no block that stores the slot's initial value to all of it, or nil.
func (s stackSlot) refill() *ir.Operation {
	handle := s.op.Result(0)
	if shaped, ok := handle.Type().(ir.ShapedType); s.op.NumOperands() > 1 || ok && (!shaped.HasRank() || len(shaped.Shape()) > 0) {
		return nil
	}
	for _, t := range impl.TablesOf(s.op.Def().Dialect()).Ops {
		if t.Memory == nil || t.Memory.Kind != table.Store || len(t.Effects) > 1 {
			continue
		}
		fields := make([][]*ir.Value, len(t.Operands))
		fields[t.Memory.Handle.Index], fields[t.Memory.Value.Index] = []*ir.Value{handle}, []*ir.Value{s.initial().Value()}
		state := &ir.OpState{Def: s.op.Context().OpDef(t.Name), Loc: s.op.Loc()}
		state.SetOperands(fields...)
		store := ir.NewOperation(state)
		if store.Def().Verify(store) == nil {
			return store
		}
		store.Erase()
	}
	return nil
}

// settleSlots deals with those of a body that is about to replace a call.
func (n *inliner) settleSlots(s site, slots []stackSlot) {
	if len(slots) == 0 {
		return
	}
	before, restored := n.At(ir.Before(s.op)), false
	first := s.firstOf(slots)
	for _, slot := range slots {
		own, hasMethods := ir.As[StackSlot](slot.op)
		switch {
		case slot.canMove(s.home) && (s.repeats || slot.initial() == nil):
			// What an Adapter has built already uses its slots before the call.
			isAdapted := slot.op.Block() == s.op.Block()
			slot.moveTo(n.waitingFor(s.home))
			if hasMethods && !isAdapted {
				own.LimitLifetime(before, n.At(ir.After(s.op)))
			}
		case hasMethods && !restored:
			own.RestoreStack(n.At(ir.Before(first)), n.At(ir.After(s.op)))
			restored = true
		}
	}
}

// firstOf returns the first of some slots if that is already before the call, and else the call.
func (s site) firstOf(slots []stackSlot) *ir.Operation {
	if first := slots[0]; first.op.Block() == s.op.Block() && !first.canMove(s.home) {
		return first.op
	}
	return s.op
}

// waitingFor returns the end of a block that holds the slots which are to start a region.
func (n *inliner) waitingFor(home *ir.Region) ir.InsertionPoint {
	if n.moved[home] == nil {
		n.moved[home] = ir.NewBlock()
	}
	return ir.AtEnd(n.moved[home])
}

// placeSlots puts those ops first, by appending: many insertions at one place would renumber the block again and again.
func (n *inliner) placeSlots() {
	for home, slots := range n.moved {
		end := ir.AtEnd(home.Entry())
		for _, op := range slices.AppendSeq(slices.Collect(slots.Ops()), home.Entry().Ops()) {
			op.MoveTo(end)
		}
	}
	clear(n.moved)
}

func (s stackSlot) moveTo(start ir.InsertionPoint) {
	initial := s.initial()
	if initial != nil {
		s.refill().MoveTo(ir.After(s.op))
	}
	for i := range s.op.NumOperands() {
		var v *ir.Value
		if s.op.Use(i) == initial {
			v = s.filler()
		} else {
			v = s.op.Operand(i).DefiningOp().Clone(nil).Result(0)
		}
		v.DefiningOp().MoveTo(start)
		s.op.Use(i).Set(v)
	}
	s.op.MoveTo(start)
}
