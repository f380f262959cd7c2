package arraysrun

// This file runs memref.view, which keeps elements of any type in cells of one byte each.

import (
	"math/bits"

	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

// regroupBits returns count numbers of the type to that have the bits of some others, lowest first.
// Bits past the end are zero, and a number with a part of poison is poison.
func regroupBits(numbers []interp.Value, from, to ir.Type, count int) []interp.Value {
	have, _ := ir.BitWidth(from)
	want, _ := ir.BitWidth(to)
	regrouped := make([]interp.Value, count)
	for i := range regrouped {
		start, joined, isPoison := i*want, num.NewUint(want, 0), false
		for j := start / max(have, 1); j < len(numbers) && j*have < start+want; j++ {
			part := numbers[j].Bits(from).Shr(max(start-j*have, 0), false)
			joined = joined.Or(part.Resize(want, false).Shl(max(j*have-start, 0)))
			isPoison = isPoison || numbers[j].IsPoison()
		}
		regrouped[i] = interp.Number(joined)
		if isPoison {
			regrouped[i] = interp.Poison
		}
	}
	return regrouped
}

// byteAdapter lays elements out as LLVM does on a little-endian target. An element is
// rows of numbers, and each row is padded to a power of two bytes.
type byteAdapter struct {
	bytes *interp.View
	start int64

	element, number ir.Type
	// shape is that of an element that is an Array.
	shape []int64
	// A row has length numbers in used bytes, and the next starts after padded.
	rows, length, used, padded int
}

func newByteAdapter(f *interp.Frame, bytes *interp.View, start int64, element ir.Type) *byteAdapter {
	a := &byteAdapter{bytes: bytes, start: start, element: element, number: element, rows: 1, length: 1}
	switch t := element.(type) {
	case *ir.ComplexType:
		a.number, a.shape, a.rows = t.Element(), []int64{2}, 2
	case *ir.VectorType:
		a.number, a.shape = t.Element(), t.Shape()
		if len(a.shape) > 0 {
			a.length = int(a.shape[len(a.shape)-1])
			a.rows = f.Count(a.shape) / a.length
		}
	}
	width, _ := ir.BitWidth(a.number)
	if width == 0 {
		f.Unsupported("cannot keep elements of type %v in bytes", element)
	}
	a.used = (a.length*width + 7) / 8
	a.padded = 1 << bits.Len(uint(a.used-1))
	return a
}

func (a *byteAdapter) size() int64 { return int64(a.rows) * int64(a.padded) }

// rowAt returns the cell at which a row of an element starts.
func (a *byteAdapter) rowAt(f *interp.Frame, place int64, row int) int64 {
	f.Spend(int64(a.used))
	return advance(f, a.start, place, a.size()) + int64(row)*int64(a.padded)
}

func (a *byteAdapter) Load(f *interp.Frame, _ *interp.Buffer, place int64) interp.Value {
	var numbers []interp.Value
	bytes := make([]interp.Value, a.used)
	for row := range a.rows {
		start := a.rowAt(f, place, row)
		for i := range bytes {
			bytes[i] = peek(f, a.bytes, start+int64(i))
		}
		numbers = append(numbers, regroupBits(bytes, a.number.Context().I(8), a.number, a.length)...)
	}
	if a.element == a.number {
		return numbers[0]
	}
	_, isComplex := a.element.(*ir.ComplexType)
	if isComplex && (numbers[0].IsPoison() || numbers[1].IsPoison()) {
		return interp.Poison
	}
	return interp.NewArray(a.shape, numbers)
}

func (a *byteAdapter) Store(f *interp.Frame, _ *interp.Buffer, place int64, v interp.Value) {
	numbers := []interp.Value{v}
	if a.element != a.number {
		numbers = f.Elements(v, a.element).Elements
	}
	for row := range a.rows {
		start := a.rowAt(f, place, row)
		for i, b := range regroupBits(numbers[row*a.length:][:a.length], a.number, a.number.Context().I(8), a.used) {
			f.Store(a.bytes, start+int64(i), b)
		}
	}
}

func runByteView(op memref.ViewOp, f fields) {
	source, shift := f.view(op.Source()), f.int(op.ByteShift())
	adapter := newByteAdapter(f.Frame, source, source.Offset+shift, ir.ElementType(op.ResultType()))
	shape := f.mixed(declaredShape(op.Result()), op.Sizes())
	strides, count := packedStrides(f.Frame, shape, 1)
	end := advance(f.Frame, shift, count, adapter.size())
	if shift < 0 || end > source.Shape[0] {
		f.Fail("is out of bounds: it views the bytes from %d to %d of %d", shift, end, source.Shape[0])
	}
	f.giveView(op.Result(), interp.View{Buffer: source.Buffer, Shape: shape, Strides: strides, Adapter: adapter})
}
