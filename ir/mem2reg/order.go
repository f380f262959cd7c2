package mem2reg

// This file numbers blocks so that those which one dominates follow it without a gap.

import (
	"math"
	"slices"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
)

// span is a block's number, and the one past those of the blocks that it dominates.
type span struct{ enter, leave int32 }

const lastPosition = math.MaxInt32

// blockOrder numbers each region on first use. The zero value is ready.
type blockOrder struct {
	ir.Dominance
	spans stackmap.Pointers[ir.Block, span]
}

func (o *blockOrder) number(b *ir.Block) (s span, reachable bool) {
	if b.IsEntry() {
		return span{0, lastPosition}, true
	}
	s, known := o.spans.Lookup(b)
	if !known && o.IsReachable(b) {
		o.numberAll(b.Region())
		return o.spans.Lookup(b)
	}
	return s, known
}

func (o *blockOrder) isReachable(b *ir.Block) bool {
	_, reachable := o.number(b)
	return reachable
}

func (o *blockOrder) numberAll(r *ir.Region) {
	for i, b := range slices.Backward(o.TreeOrder(r)) {
		own := span{int32(i), max(o.spans.Get(b).leave, int32(i)+1)}
		o.spans.Set(b, own)
		if parent := o.ImmediateDominator(b); parent != nil {
			o.spans.Set(parent, span{leave: max(o.spans.Get(parent).leave, own.leave)})
		}
	}
}
