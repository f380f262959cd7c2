package arraysrun

// This file runs a DMA as a copy that is done as soon as it starts.

import (
	"slices"

	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// dmaEnd is an element of a memref, from which a DMA goes on in row-major order.
type dmaEnd struct {
	t     *ir.MemRefType
	view  *interp.View
	start []int64
}

// cutDmaEnd takes a memref and its indices from the front of some operands.
func cutDmaEnd(f fields, operands []*ir.Value) (end dmaEnd, rest []*ir.Value) {
	count := 1 + len(declaredShape(operands[0]))
	return dmaEnd{operands[0].Type().(*ir.MemRefType), f.view(operands[0]), f.ints(operands[1:count])}, operands[count:]
}

func (e dmaEnd) space() int64 {
	number, ok := e.t.MemorySpace().(*ir.IntegerAttr)
	if !ok {
		return 0
	}
	return number.Value().Int64()
}

// places returns the cells of count elements, in runs that start a stride apart.
func (e dmaEnd) places(f fields, count, stride, run int64) []int64 {
	places, point := make([]int64, f.Count([]int64{count})), slices.Clone(e.start)
	for i := range places {
		places[i] = f.Place(e.view, point...)
		carry := int64(1)
		if int64(i+1)%run == 0 {
			carry += stride - run
		}
		for d := len(point) - 1; d > 0; d-- {
			sum := point[d] + carry
			point[d], carry = sum%e.view.Shape[d], sum/e.view.Shape[d]
		}
		if len(point) > 0 {
			point[0] += carry
		} else if count > 1 {
			f.Fail("is out of bounds: it copies %d elements of a memref that has one", count)
		}
	}
	return places
}

func runDmaStart(op memref.DmaStartOp, f fields) {
	source, rest := cutDmaEnd(f, op.Operands())
	target, rest := cutDmaEnd(f, rest)
	count := f.int(rest[0])
	tag, striding := cutDmaEnd(f, rest[1:])
	peek(f.Frame, tag.view, f.Place(tag.view, tag.start...))
	striding = append(slices.Clip(striding), nil, nil)
	copyByDma(f, source, target, count, striding[0], striding[1])
}

// copyByDma copies count elements. The stride and the length of each run may both be nil.
func copyByDma(f fields, source, target dmaEnd, count int64, givenStride, givenRun *ir.Value) {
	if source.t.Element() != target.t.Element() {
		f.Fail("copies elements of type %v to those of type %v", source.t.Element(), target.t.Element())
	}
	stride, run := int64(1), int64(1)
	if givenStride != nil {
		stride, run = f.int(givenStride), f.int(givenRun)
	}
	if run <= 0 || stride < run {
		f.Fail("cannot copy %d elements at each stride of %d", run, stride)
	}
	// The stride is that of the slower memory, whose space has the lower number.
	if source.space() <= target.space() {
		copyCells(f.Frame, source.view, source.places(f, count, stride, run), target.view, target.places(f, count, 1, 1))
	} else {
		copyCells(f.Frame, source.view, source.places(f, count, 1, 1), target.view, target.places(f, count, stride, run))
	}
}

func runDmaWait(op memref.DmaWaitOp, f fields) {
	tag := f.view(op.TagMemRef())
	peek(f.Frame, tag, f.Place(tag, f.ints(op.TagIndices())...))
}
