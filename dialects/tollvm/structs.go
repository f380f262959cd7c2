package tollvm

// This file fills and reads structs. Most are read where they are made, and then need not exist.

import (
	"slices"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

// longestSearch is enough for the descriptor of a memref of rank 14.
const longestSearch = 32

// member takes a member from the op that has inserted it, if that is near.
func (e emitter) member(whole *ir.Value, position ...int64) *ir.Value {
	from := whole
	for range longestSearch {
		insertion, ok := llvm.AsInsertValueOp(from.DefiningOp())
		if !ok {
			break
		}
		place := insertion.Operation().Slot(0).(*ir.DenseArrayAttr)
		if !overlaps(place, position) {
			from = insertion.Container()
			continue
		}
		if place.Len() == len(position) {
			return insertion.Value()
		}
		break
	}
	return value(llvm.NewExtractValueOp(e.b, e.loc, whole, position))
}

func overlaps(place *ir.DenseArrayAttr, position []int64) bool {
	for i := range min(place.Len(), len(position)) {
		if place.Bits(i).Int64() != position[i] {
			return false
		}
	}
	return true
}

func (e emitter) withMember(whole, member *ir.Value, position ...int64) *ir.Value {
	insertion := llvm.NewInsertValueOp(e.b, e.loc, whole, member, position)
	e.insertions = append(e.insertions, insertion.Operation())
	return insertion.Result()
}

func (e emitter) structOf(t ir.Type, members ...*ir.Value) *ir.Value {
	whole := e.poison(t)
	for i, member := range members {
		whole = e.withMember(whole, member, int64(i))
	}
	return whole
}

// eraseUnusedStructs also erases the constants that only those have used.
func (c *converter) eraseUnusedStructs() {
	for _, insertion := range slices.Backward(c.insertions) {
		if insertion.Block() == nil || insertion.HasUses() {
			continue
		}
		sources := [...]*ir.Operation{insertion.Operand(0).DefiningOp(), insertion.Operand(1).DefiningOp()}
		insertion.Erase()
		for _, source := range sources {
			if source != nil && !source.HasUses() && (source.Name() == llvm.ConstantOpName || source.Name() == llvm.PoisonOpName) {
				source.Erase()
			}
		}
	}
	c.insertions = nil
}
