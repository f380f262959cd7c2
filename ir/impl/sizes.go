package impl

// This file reads and writes the slots that hold segment sizes.

import (
	"fmt"
	"sync"

	"github.com/opgen/opgen/ir"
)

// sizeList is the bytes of an array<i32>.
type sizeList string

// sizesIn returns the sizes in a slot, or none if it holds something else.
func sizesIn(op *ir.Operation, slot int) sizeList {
	if sizes, ok := op.Slot(slot).(*ir.DenseArrayAttr); ok && ir.IsI(sizes.Element(), 32) {
		return sizeList(sizes.Bytes())
	}
	return ""
}

func (s sizeList) len() int { return len(s) / 4 }

// at returns size i, or 0 past the end.
func (s sizeList) at(i int) int {
	if i >= s.len() {
		return 0
	}
	return int(int32(s[4*i]) | int32(s[4*i+1])<<8 | int32(s[4*i+2])<<16 | int32(s[4*i+3])<<24)
}

func sizesAttr(c *ir.Context, sizes []int) ir.Attribute {
	return ir.NewDenseArrayAttr(c.I(32), sizes...)
}

// resize adds delta to size i of a slot of sizes.
func resize(op *ir.Operation, slot, i, delta int) {
	if old, _ := op.Slot(slot).(*ir.DenseArrayAttr); i < old.Len() {
		sizes := old.Int64s()
		sizes[i] += int64(delta)
		op.SetSlot(slot, ir.NewDenseArrayAttr(old.Element(), sizes...))
	}
}

// verifySizes checks a slot of sizes. A negative count allows any number of them.
func verifySizes(op *ir.Operation, slot, count, total int) error {
	name, sizes := op.Def().Slots[slot], sizesIn(op, slot)
	if array, ok := op.Slot(slot).(*ir.DenseArrayAttr); !ok || !ir.IsI(array.Element(), 32) {
		return fmt.Errorf("needs an array<i32> as '%s'", name)
	}
	if count >= 0 && sizes.len() != count {
		return fmt.Errorf("needs %d sizes in '%s', but it has %d", count, name, sizes.len())
	}
	var sum int64
	for i := range sizes.len() {
		sum += int64(sizes.at(i))
		if sizes.at(i) < 0 {
			return fmt.Errorf("has a negative size in '%s'", name)
		}
	}
	if sum != int64(total) {
		return fmt.Errorf("has sizes in '%s' that add up to %d, not %d", name, sum, total)
	}
	return nil
}

// runningSums remembers the sums of lists of sizes, so that visiting each case
// of a switch does not add up all those before it.
type runningSums struct{ byAttr sync.Map }

// segment returns the range of item i of the sizes in a slot, kept within limit.
func (r *runningSums) segment(op *ir.Operation, slot, i, limit int) (start, end int) {
	known, ok := r.byAttr.Load(op.Slot(slot))
	if !ok {
		sizes := sizesIn(op, slot)
		sums := make([]int64, sizes.len()+1)
		for j := range sizes.len() {
			sums[j+1] = sums[j] + int64(max(sizes.at(j), 0))
		}
		known, _ = r.byAttr.LoadOrStore(op.Slot(slot), sums)
	}
	sums := known.([]int64)
	before := func(i int) int { return int(min(sums[min(i, len(sums)-1)], int64(limit))) }
	return before(i), before(i + 1)
}
