package arraysrun

// This file moves vectors to and from memrefs and tensors. Each op only says which element goes with each lane.

import (
	"iter"
	"slices"

	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// route yields each lane that takes part, and the indices of its element. Those are reused.
type route = iter.Seq2[int, []int64]

// cellsOf returns a memref, or the elements of a tensor as if they were one.
func (f fields) cellsOf(base *ir.Value) *interp.View {
	_, isMemory := base.Type().(*ir.MemRefType)
	if isMemory {
		return f.view(base)
	}
	array := f.array(base)
	strides, _ := packedStrides(f.Frame, array.Shape, 1)
	return &interp.View{Buffer: &interp.Buffer{Cells: array.Elements}, Shape: array.Shape, Strides: strides}
}

// readLanes returns some lanes, with those on a route read from base.
func (f fields) readLanes(base *ir.Value, lanes []interp.Value, r route) []interp.Value {
	view, read := f.cellsOf(base), slices.Clone(lanes)
	for lane, indices := range r {
		read[lane] = f.Load(view, placeToRead(f.Frame, view, indices))
	}
	return read
}

// placeToRead lets a read run off a row into those after it, as machine code does and MLIR's
// own programs expect. It fails for one that leaves the cells that the view spans.
func placeToRead(f *interp.Frame, view *interp.View, indices []int64) int64 {
	runsOff := false
	for d, i := range indices {
		runsOff = runsOff || d > 0 && i >= view.Shape[d]
	}
	if !runsOff || slices.Min(indices) < 0 || indices[0] >= view.Shape[0] {
		return f.Place(view, indices...)
	}
	place := view.Offset
	for d, i := range indices {
		place = advance(f, place, i, view.Strides[d])
	}
	low, high := extentOf(f, view)
	if place < low || place > high {
		return f.Place(view, indices...)
	}
	f.Unsettle()
	return place
}

// writeLanes writes the lanes on a route. If base is a tensor, the result is a changed copy.
func (f fields) writeLanes(base, result *ir.Value, lanes []interp.Value, r route) {
	view := f.cellsOf(base)
	_, isTensor := base.Type().(*ir.TensorType)
	if isTensor {
		f.Count(view.Shape)
		view.Buffer.Cells = slices.Clone(view.Buffer.Cells)
	} else if result != nil {
		f.Unsupported("has a result, but writes to no tensor")
	}
	for lane, indices := range r {
		f.Store(view, f.Place(view, indices...), lanes[lane])
	}
	if result != nil {
		f.give(result, interp.NewArray(view.Shape, view.Buffer.Cells))
	}
}

// readOver sets a result to passThru, with the lanes on a route read from base.
func (f fields) readOver(result, base, passThru *ir.Value, r route) {
	f.give(result, interp.NewArray(declaredShape(result), f.readLanes(base, f.array(passThru).Elements, r)))
}

// boxRoute lays a shape along the last dimensions of base, from an element.
func (f fields) boxRoute(start []*ir.Value, shape []int64, mask laneMask) route {
	origin := f.ints(start)
	lead := len(origin) - len(shape)
	return func(yield func(int, []int64) bool) {
		indices := slices.Clone(origin)
		for lane, point := range lanesOf(f.Frame, shape) {
			if !mask.has(lane) {
				continue
			}
			for d, i := range point {
				if lead+d >= 0 {
					indices[lead+d] = origin[lead+d] + i
				} else if i > 0 {
					f.Fail("is out of bounds: its vector has more dimensions than its memref")
				}
			}
			if !yield(lane, indices) {
				return
			}
		}
	}
}

// rowRoute goes along the last dimension of base from an element, by a distance for each set lane.
func (f fields) rowRoute(start []*ir.Value, mask laneMask, distance func(lane, taken int) int64) route {
	origin := f.ints(start)
	last := len(origin) - 1
	return func(yield func(int, []int64) bool) {
		indices, taken := slices.Clone(origin), 0
		for lane, isSet := range mask {
			if !isSet {
				continue
			}
			step := distance(lane, taken)
			if last >= 0 {
				indices[last] = origin[last] + step
			} else if step != 0 {
				f.Fail("is out of bounds: it goes %d past the only element", step)
			}
			taken++
			if !yield(lane, indices) {
				return
			}
		}
	}
}

func (f fields) packedRoute(start []*ir.Value, mask, moved *ir.Value) route {
	if !slices.Equal(declaredShape(mask), declaredShape(moved)) {
		f.Unsupported("needs a mask with the sizes of the vector to be run")
	}
	return f.rowRoute(start, f.mask(mask), func(_, taken int) int64 { return int64(taken) })
}

func (f fields) indexedRoute(start []*ir.Value, indices *ir.Value, mask laneMask) route {
	distances, t := f.array(indices).Elements, ir.ElementType(indices.Type())
	return f.rowRoute(start, mask, func(lane, _ int) int64 { return f.Int(distances[lane], t) })
}

func runVectorLoad(op vector.LoadOp, f fields) {
	if ir.ElementType(op.Base().Type()) == op.ResultType() {
		view := f.view(op.Base())
		f.give(op.Result(), f.Load(view, f.Place(view, f.ints(op.Indices())...)))
		return
	}
	shape := declaredShape(op.Result())
	lanes := f.readLanes(op.Base(), f.Splat(shape, interp.Poison).Elements, f.boxRoute(op.Indices(), shape, nil))
	f.give(op.Result(), interp.NewArray(shape, lanes))
}

func runVectorStore(op vector.StoreOp, f fields) {
	if ir.ElementType(op.Base().Type()) == op.ValueToStore().Type() {
		view := f.view(op.Base())
		f.Store(view, f.Place(view, f.ints(op.Indices())...), f.value(op.ValueToStore()))
		return
	}
	stored := f.array(op.ValueToStore())
	f.writeLanes(op.Base(), nil, stored.Elements, f.boxRoute(op.Indices(), stored.Shape, nil))
}

func runMaskedLoad(op vector.MaskedLoadOp, f fields) {
	f.readOver(op.Result(), op.Base(), op.PassThru(), f.boxRoute(op.Indices(), declaredShape(op.Result()), f.mask(op.Mask())))
}

func runMaskedStore(op vector.MaskedStoreOp, f fields) {
	stored := f.array(op.ValueToStore())
	f.writeLanes(op.Base(), nil, stored.Elements, f.boxRoute(op.Indices(), stored.Shape, f.mask(op.Mask())))
}

func runExpandLoad(op vector.ExpandLoadOp, f fields) {
	f.readOver(op.Result(), op.Base(), op.PassThru(), f.packedRoute(op.Indices(), op.Mask(), op.Result()))
}

func runCompressStore(op vector.CompressStoreOp, f fields) {
	f.writeLanes(op.Base(), nil, f.array(op.ValueToStore()).Elements, f.packedRoute(op.Indices(), op.Mask(), op.ValueToStore()))
}

func runGather(op vector.GatherOp, f fields, outer laneMask) {
	f.readOver(op.Result(), op.Base(), op.PassThru(), f.indexedRoute(op.Offsets(), op.Indices(), f.mask(op.Mask()).and(outer)))
}

// runVectorScatter lets the last of several lanes with one index win, as LLVM does.
func runVectorScatter(op vector.ScatterOp, f fields) {
	f.writeLanes(op.Base(), op.Result(), f.array(op.ValueToStore()).Elements, f.indexedRoute(op.Offsets(), op.Indices(), f.mask(op.Mask())))
}
