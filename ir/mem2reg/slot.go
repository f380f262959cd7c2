package mem2reg

// This file finds what a slot holds and what uses it, from specs and interfaces.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/internal/splice"
	"github.com/opgen/opgen/ir/rewrite"
)

// slot is one that may be promoted.
type slot struct {
	*promoter
	op   *ir.Operation
	held ir.Type
	// initial is the operand that fills it, or nil.
	initial *ir.Use

	loads    []load
	stores   []*ir.Use
	watchers []Watcher
	// idle has the other ops that go with it, each after the one that gives its operand.
	idle       []*ir.Operation
	reductions []reduction

	plans
}

type load struct {
	result *ir.Value
	gives  *content
}

type reduction struct {
	op    *ir.Operation
	build func(*ir.Builder)
}

// stepOf returns the step on memory that op's spec declares, if op has no other effect.
func stepOf(op *ir.Operation) *table.Memory {
	t := impl.TableOf(op.Def())
	if t == nil || t.Memory == nil || len(op.Def().Effects(op)) != 1 {
		return nil
	}
	return t.Memory
}

func isAllocation(op *ir.Operation) bool {
	if _, ok := ir.As[Slot](op); ok {
		return true
	}
	t := impl.TableOf(op.Def())
	return t != nil && t.Memory != nil && t.Memory.Handle.Part == table.Result
}

func hasIndices(op *ir.Operation, m *table.Memory) bool {
	return slices.ContainsFunc(m.Indices, func(ref table.Ref) bool { return impl.Value(op, ref.Part, ref.Index) != nil })
}

// newSlot returns nil if op's memory is not one value.
func (p *promoter) newSlot(op *ir.Operation) *slot {
	s := &slot{promoter: p, op: op}
	if given, ok := ir.As[Slot](op); ok {
		s.held = given.SlotType()
		if s.held == nil {
			return nil
		}
		return s
	}
	m := stepOf(op)
	if m == nil || hasIndices(op, m) {
		return nil
	}
	// A buffer on the heap is not a variable, whatever its size.
	if _, isBuffer := op.Result(0).Type().(*ir.MemRefType); isBuffer && m.Kind != table.Stack {
		return nil
	}
	if m.Value.Part != "" {
		s.initial = impl.Use(op, m.Value.Index)
		s.held = s.initial.Value().Type()
	}
	if shaped, ok := op.Result(0).Type().(ir.ShapedType); ok {
		count, static := shaped.NumElements()
		if !static || count != 1 || s.held != nil && s.held != shaped.Element() {
			return nil
		}
		s.held = shaped.Element()
	}
	return s
}

func (s *slot) unwrittenValue(before *ir.Operation) *ir.Value {
	b := ir.NewBuilder(s.op.Context()).At(ir.Before(before))
	if given, ok := ir.As[Slot](s.op); ok {
		return given.UnwrittenValue(b, s.held)
	}
	v := splice.Poison(s.op, s.held)
	if v == nil {
		v = splice.Zero(s.op, s.held)
	}
	if v != nil {
		b.Insert(v.DefiningOp())
	}
	return v
}

// accessOf is Access.SlotAccess for any op. frees says that op only frees the slot.
func accessOf(handle *ir.Use) (loaded *ir.Value, stored *ir.Use, frees bool) {
	op := handle.Owner()
	if given, ok := ir.As[Access](op); ok {
		loaded, stored = given.SlotAccess(handle)
		return loaded, stored, false
	}
	m := stepOf(op)
	if m == nil || m.Handle.Part != table.Operand || impl.Use(op, m.Handle.Index) != handle {
		return nil, nil, false
	}
	// Memory with a shape has one element here, so any other index would be out of bounds.
	if _, shaped := handle.Value().Type().(ir.ShapedType); !shaped && hasIndices(op, m) {
		return nil, nil, false
	}
	switch m.Kind {
	case table.Load:
		return op.Result(0), nil, false
	case table.Store:
		return nil, impl.Use(op, m.Value.Index), false
	}
	return nil, nil, true
}

// gather sorts the uses of the slot, and reports whether all can go.
func (s *slot) gather() bool {
	s.loads, s.stores, s.watchers, s.idle, s.reductions = s.loads[:0], s.stores[:0], nil, nil, nil
	for handles := []*ir.Value{s.op.Result(0)}; len(handles) > 0; handles = handles[1:] {
		for use := range handles[0].Uses() {
			if alias, ok := ir.As[Alias](use.Owner()); ok && alias.AliasesSlot(use) {
				s.idle, handles = append(s.idle, use.Owner()), append(handles, use.Owner().Result(0))
			} else if !s.add(use) {
				return false
			}
		}
	}
	return true
}

// holds reports whether a value has the slot's type. The first decides that, if the handle does not.
func (s *slot) holds(v *ir.Value) bool {
	if s.held == nil {
		s.held = v.Type()
	}
	return s.held == v.Type()
}

func (s *slot) add(use *ir.Use) bool {
	op := use.Owner()
	switch loaded, stored, frees := accessOf(use); {
	case loaded != nil && s.holds(loaded):
		s.loads = append(s.loads, load{result: loaded})
		return true
	case stored != nil && s.holds(stored.Value()):
		s.stores = append(s.stores, stored)
		return true
	case frees || op.NumRegions() == 0 && op.NumOperands() == 1 && rewrite.IsDead(op) && !isAllocation(op):
		s.idle = append(s.idle, op)
		return true
	}
	if watcher, ok := ir.As[Watcher](op); ok {
		s.watchers = append(s.watchers, watcher)
		return true
	}
	reducible, ok := ir.As[Reducible](op)
	if !ok || s.held == nil {
		return false
	}
	build := reducible.ReduceAccess(use, s.held)
	s.reductions = append(s.reductions, reduction{op, build})
	return build != nil
}

// reduce reports whether all uses of the slot can go, and then leaves only plain loads and stores among its accesses.
func (s *slot) reduce() bool {
	if !s.gather() {
		return false
	}
	if len(s.reductions) == 0 {
		return true
	}
	seen := map[*ir.Operation]bool{}
	for _, r := range s.reductions {
		if seen[r.op] { // as for a copy from the slot to itself
			return false
		}
		seen[r.op] = true
	}
	for _, r := range s.reductions {
		r.build(ir.NewBuilder(r.op.Context()).At(ir.Before(r.op)))
		r.op.Erase()
	}
	return s.gather() && len(s.reductions) == 0
}
