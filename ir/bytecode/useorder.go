package bytecode

// This file keeps the order of each value's uses, on which the results of passes
// may depend. A reader that makes the ops in order gets the usual one: the last
// use in the file comes first. A file lists only the values that depart from it.

import (
	"cmp"
	"slices"

	"github.com/opgen/opgen/ir"
)

// useOrder says where each use of the usual order goes.
type useOrder struct {
	// index is the value's among its results or arguments.
	index int
	value *ir.Value
	// numbers is a position for each use, or else pairs of a use and its position.
	numbers  []uint64
	arePairs bool
	offset   int
}

// appendUseOrders reads the orders of some among so many results or arguments.
func (d *Decoder) appendUseOrders(orders []useOrder, values int) []useOrder {
	count := 1
	if values > 1 {
		count = d.Count()
	}
	seen := make([]bool, values)
	for range count {
		order := useOrder{offset: d.pos}
		var index uint64
		if values > 1 {
			index = d.Uint()
		}
		order.index = d.within(index, values, "value")
		if seen[order.index] {
			d.Fail("a value has two orders for its uses")
		}
		seen[order.index] = true
		length, arePairs := d.flagged()
		order.numbers, order.arePairs = make([]uint64, d.fitting(length)), arePairs
		for i := range order.numbers {
			order.numbers[i] = d.Uint()
		}
		orders = append(orders, order)
	}
	return orders
}

// bindUseOrders gives orders their values, once those exist.
func bindUseOrders(orders []useOrder, value func(index int) *ir.Value) {
	for i := range orders {
		orders[i].value = value(orders[i].index)
	}
}

func usesOf(v *ir.Value) (uses []*ir.Use) {
	for use := v.FirstUse(); use != nil; use = use.Next() {
		uses = append(uses, use)
	}
	return uses
}

func (o useOrder) apply(d *Decoder) {
	usual := usesOf(o.value)
	if len(usual) < 2 {
		return
	}
	positions := o.positions(len(usual))
	ordered := make([]*ir.Use, len(usual))
	for i, position := range positions {
		if position < uint64(len(ordered)) && i < len(usual) {
			ordered[position] = usual[i]
		}
	}
	if len(positions) != len(usual) || slices.Contains(ordered, nil) {
		d.item = o.offset
		d.Fail("this is not an order for the %d uses of a value", len(usual))
	}
	for _, use := range slices.Backward(ordered) {
		use.Set(o.value) // which moves it to the front
	}
}

// positions returns nil if the pairs do not suit that many uses.
func (o useOrder) positions(uses int) []uint64 {
	if !o.arePairs {
		return o.numbers
	}
	positions := make([]uint64, uses)
	for i := range positions {
		positions[i] = uint64(i)
	}
	for pair := range slices.Chunk(o.numbers, 2) {
		if len(pair) < 2 || pair[0] >= uint64(uses) {
			return nil
		}
		positions[pair[0]] = pair[1]
	}
	return positions
}

// appendOrder appends the order of v's uses, unless it is the usual one.
func (n *numbering) appendOrder(orders []useOrder, v *ir.Value) []useOrder {
	if !v.HasUses() || v.HasOneUse() || n.isUsual(v) {
		return orders
	}
	type ranked struct {
		rank     uint64
		position int
	}
	var uses []ranked
	for use := v.FirstUse(); use != nil; use = use.Next() {
		if rank, isWritten := n.rank(use); isWritten {
			uses = append(uses, ranked{rank, len(uses)})
		}
	}
	slices.SortFunc(uses, func(a, b ranked) int { return cmp.Compare(b.rank, a.rank) })
	order := useOrder{index: v.Index(), numbers: make([]uint64, len(uses))}
	var pairs []uint64
	for i, use := range uses {
		order.numbers[i] = uint64(use.position)
		if use.position != i {
			pairs = append(pairs, uint64(i), uint64(use.position))
		}
	}
	if len(pairs) == 0 {
		return orders
	}
	if len(pairs) < len(uses) {
		order.numbers, order.arePairs = pairs, true
	}
	return append(orders, order)
}

func (n *numbering) isUsual(v *ir.Value) bool {
	later := v.FirstUse()
	for earlier := later.Next(); earlier != nil; later, earlier = earlier, earlier.Next() {
		if !n.precedes(earlier, later) {
			return false
		}
	}
	return true
}

// precedes reports false if it cannot tell.
func (n *numbering) precedes(a, b *ir.Use) bool {
	x, y := a.Owner(), b.Owner()
	switch {
	case x == y:
		return a.Index() < b.Index()
	case x.Block() == y.Block() && x.Block() != nil:
		return x.IsBefore(y)
	}
	first, knowsFirst := n.rank(a)
	second, knowsSecond := n.rank(b)
	return knowsFirst && knowsSecond && first < second
}

// rank grows along the file. An op that is in no block has none.
func (n *numbering) rank(use *ir.Use) (rank uint64, isWritten bool) {
	place, isWritten := n.ops.Lookup(use.Owner())
	return uint64(place.index)<<32 | uint64(use.Index()), isWritten
}

func (e *Encoder) useOrders(orders []useOrder, values int) {
	if values > 1 {
		e.count(len(orders))
	}
	for _, order := range orders {
		if values > 1 {
			e.count(order.index)
		}
		e.flagged(uint64(len(order.numbers)), order.arePairs)
		for _, number := range order.numbers {
			e.Uint(number)
		}
	}
}
