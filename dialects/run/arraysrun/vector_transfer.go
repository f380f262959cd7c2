package arraysrun

// This file runs the transfers, and the cast, that see one array as vectors of another size.

import (
	"slices"

	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/interp"
)

// transfer is the box of elements that one moves. If those are vectors, its lanes are too.
type transfer struct {
	fields
	op      vector.TransferOp
	element ir.Type
	shape   []int64
	// along has the dimension of base for each of the box, or -1 where it repeats.
	along []int
	// maskDims has the dimensions of the box that a mask has.
	maskDims []int
}

func newTransfer(f fields, op vector.TransferOp, moved *ir.Value) transfer {
	t := transfer{fields: f, op: op, element: ir.ElementType(op.Base().Type())}
	for d, e := range op.PermutationMap().Results() {
		t.along = append(t.along, -1)
		if e.Kind() == affine.KindDim {
			t.along[d], t.maskDims = int(e.Value()), append(t.maskDims, d)
		}
	}
	slices.SortFunc(t.maskDims, func(a, b int) int { return t.along[a] - t.along[b] })
	shape := declaredShape(moved)
	t.shape = shape[:len(t.along)]
	have, _ := ir.BitWidth(ir.ElementType(t.element))
	want, _ := ir.BitWidth(ir.ElementType(moved.Type()))
	if have != want || !slices.Equal(shape[len(t.along):], vectorShape(t.element)) {
		f.Unsupported("cannot be run, since %v is not made of elements of type %v", moved.Type(), t.element)
	}
	return t
}

// route leaves out the lanes that a mask clears, and those past an edge that in_bounds does not rule out.
func (t transfer) route(outer laneMask) route {
	mask, origin := t.mask(t.op.Mask()).and(outer), t.ints(t.op.Indices())
	bounds, promised := t.cellsOf(t.op.Base()).Shape, t.op.InBounds()
	return func(yield func(int, []int64) bool) {
		indices := slices.Clone(origin)
		for lane, point := range lanesOf(t.Frame, t.shape) {
			takesPart := mask.has(laneAt(point, t.shape, t.maskDims))
			for _, d := range t.maskDims {
				along := t.along[d]
				indices[along] = origin[along] + point[d]
				takesPart = takesPart && (promised[d] || 0 <= indices[along] && indices[along] < bounds[along])
			}
			if takesPart && !yield(lane, indices) {
				return
			}
		}
	}
}

// runTransferRead takes the mask and passthru of a vector.mask around it, or nil.
func runTransferRead(op vector.TransferReadOp, f fields, outer laneMask, passthru *ir.Value) {
	t := newTransfer(f, op, op.Vector())
	cells := f.readLanes(op.Base(), f.Splat(t.shape, f.value(op.Padding())).Elements, t.route(outer))
	if passthru != nil {
		kept := f.array(passthru).Elements
		for lane, point := range lanesOf(f.Frame, t.shape) {
			if !outer.has(laneAt(point, t.shape, t.maskDims)) {
				cells[lane] = kept[lane]
			}
		}
	}
	f.Count(declaredShape(op.Vector()))
	f.give(op.Vector(), interp.NewArray(declaredShape(op.Vector()), joinLanes(f.Frame, cells, t.element)))
}

func runTransferWrite(op vector.TransferWriteOp, f fields, outer laneMask) {
	t := newTransfer(f, op, op.ValueToStore())
	f.writeLanes(op.Base(), op.Result(), splitLanes(f.Frame, f.array(op.ValueToStore()).Elements, t.element), t.route(outer))
}

// vectorShape returns the sizes of a vector type. Any other has none.
func vectorShape(t ir.Type) []int64 {
	v, ok := t.(*ir.VectorType)
	if !ok {
		return nil
	}
	return v.Shape()
}

// joinLanes returns the scalars in some values of the type t, which may be a vector.
func joinLanes(f *interp.Frame, values []interp.Value, t ir.Type) (lanes []interp.Value) {
	_, isVector := t.(*ir.VectorType)
	if !isVector {
		return values
	}
	for _, v := range values {
		lanes = append(lanes, f.Elements(v, t).Elements...)
	}
	return lanes
}

// splitLanes undoes joinLanes.
func splitLanes(f *interp.Frame, lanes []interp.Value, t ir.Type) (values []interp.Value) {
	v, isVector := t.(*ir.VectorType)
	if !isVector {
		return lanes
	}
	for part := range slices.Chunk(lanes, f.Count(v.Shape())) {
		values = append(values, interp.NewArray(v.Shape(), part))
	}
	return values
}

// laneAdapter presents the scalars in cells of the type from as cells of the type to.
type laneAdapter struct {
	source   *interp.View
	from, to ir.Type
}

// around returns the scalars of the source's cells that hold an element, the first of those cells, and the element's part of the scalars.
func (a *laneAdapter) around(f *interp.Frame, place int64) (lanes []interp.Value, first int64, part []interp.Value) {
	have, want := int64(f.Count(vectorShape(a.from))), int64(f.Count(vectorShape(a.to)))
	start := advance(f, 0, place, want)
	if start < 0 {
		f.Fail("is out of bounds: it uses cell %d", place)
	}
	first = start / have
	cells := make([]interp.Value, (start%have+want+have-1)/have)
	for i := range cells {
		cells[i] = peek(f, a.source, first+int64(i))
	}
	lanes = joinLanes(f, cells, a.from)
	return lanes, first, lanes[start%have:][:want]
}

func (a *laneAdapter) Load(f *interp.Frame, _ *interp.Buffer, place int64) interp.Value {
	_, _, part := a.around(f, place)
	return splitLanes(f, part, a.to)[0]
}

func (a *laneAdapter) Store(f *interp.Frame, _ *interp.Buffer, place int64, v interp.Value) {
	lanes, first, part := a.around(f, place)
	copy(part, joinLanes(f, []interp.Value{v}, a.to))
	for i, cell := range splitLanes(f, lanes, a.from) {
		f.Store(a.source, first+int64(i), cell)
	}
}

func runTypeCast(op vector.TypeCastOp, f fields) {
	source, shape := f.view(op.Memref()), declaredShape(op.Result())
	strides, _ := packedStrides(f.Frame, shape, 1)
	adapter := &laneAdapter{source, ir.ElementType(op.Memref().Type()), ir.ElementType(op.ResultType())}
	f.giveView(op.Result(), interp.View{Buffer: source.Buffer, Shape: shape, Strides: strides, Adapter: adapter})
}
