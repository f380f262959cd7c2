package arraysrun

// This file runs the ops that give another view of the same cells, and checks that each is what its type says.

import (
	"slices"

	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/internal/strided"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// giveView sets a result to a view, which must be as its type describes it.
// A stride that no index can multiply need not be, and is taken from the type.
func (f fields) giveView(result *ir.Value, view interp.View) {
	t := result.Type().(*ir.MemRefType)
	agrees := func(declared, actual int64) bool { return declared == ir.Dynamic || declared == actual }
	if t.HasRank() && !slices.EqualFunc(t.Shape(), view.Shape, agrees) {
		f.Fail("gives the shape %v, which is not that of %v", view.Shape, t)
	}
	layout, hasStrides := strided.Of(t)
	isEmpty := slices.Contains(view.Shape, 0)
	if hasStrides && !isEmpty && !agrees(layout.Offset, view.Offset) {
		f.Fail("gives the offset %d, which is not that of %v", view.Offset, t)
	}
	for d := 0; hasStrides && d < len(view.Shape); d++ {
		if agrees(layout.Strides[d], view.Strides[d]) {
			continue
		}
		if !isEmpty && view.Shape[d] > 1 {
			f.Fail("gives the strides %v, which are not those of %v", view.Strides, t)
		}
		view.Strides = slices.Clone(view.Strides)
		view.Strides[d] = layout.Strides[d]
	}
	f.give(result, interp.Wrap(&view))
}

func checkSizes(f *interp.Frame, shape []int64) {
	for _, size := range shape {
		if size < 0 {
			f.Fail("has the negative size %d", size)
		}
	}
}

// advance returns start + count*stride, and fails if that overflows.
func advance(f *interp.Frame, start, count, stride int64) int64 {
	distance := strided.Times(count, stride)
	end := start + distance
	if distance == ir.Dynamic || (end < start) != (distance < 0) {
		f.Fail("has sizes or strides that overflow 64 bits")
	}
	return end
}

// extentOf returns the lowest and highest cell of a view. If it has none, those are 0 and -1.
func extentOf(f *interp.Frame, view *interp.View) (low, high int64) {
	checkSizes(f, view.Shape)
	if slices.Contains(view.Shape, 0) {
		return 0, -1
	}
	low, high = view.Offset, view.Offset
	for d, size := range view.Shape {
		low = advance(f, low, size-1, min(view.Strides[d], 0))
		high = advance(f, high, size-1, max(view.Strides[d], 0))
	}
	return low, high
}

// packedStrides returns those of a shape with no gaps whose last stride is given, and the distance that it all spans.
func packedStrides(f *interp.Frame, shape []int64, last int64) (strides []int64, span int64) {
	checkSizes(f, shape)
	strides, span = make([]int64, len(shape)), last
	for d, size := range slices.Backward(shape) {
		strides[d], span = span, advance(f, 0, size, span)
	}
	return strides, span
}

// mergeDims returns the size and stride of one dimension that stands for several. It fails unless their elements are evenly spaced.
func mergeDims(f *interp.Frame, shape, strides []int64) (size, stride int64) {
	_, size = packedStrides(f, shape, 1)
	stride = 1
	for d := range shape {
		if d == 0 || shape[d] != 1 {
			stride = strides[d]
		}
	}
	even, _ := packedStrides(f, shape, stride)
	for d := range shape {
		if size > 0 && shape[d] > 1 && strides[d] != even[d] {
			f.Fail("needs evenly spaced elements, but the sizes %v have the strides %v", shape, strides)
		}
	}
	return size, stride
}

// runMemRefCast runs any op that changes only the type of its operand.
func runMemRefCast(op ir.Op, f fields) {
	f.giveView(op.Operation().Result(0), *f.view(op.Operation().Operand(0)))
}

// runDistinctObjects checks the promise for views whose cells are those of their buffer.
func runDistinctObjects(op memref.DistinctObjectsOp, f fields) {
	sharers := map[*interp.Buffer]int{}
	for i, operand := range op.Operands() {
		sharers[f.view(operand).Buffer]++
		f.give(op.Results()[i], f.value(operand))
	}
	type cell struct {
		buffer *interp.Buffer
		place  int64
	}
	owners := map[cell]int{}
	for i, operand := range op.Operands() {
		view := f.view(operand)
		if sharers[view.Buffer] == 1 || view.Adapter != nil {
			continue
		}
		for _, place := range placesOf(f.Frame, view) {
			owner, isOwned := owners[cell{view.Buffer, place}]
			if isOwned && owner != i {
				f.Fail("has operands #%d and #%d that share an element", owner, i)
			}
			owners[cell{view.Buffer, place}] = i
		}
	}
}

func runReinterpretCast(op memref.ReinterpretCastOp, f fields) {
	source := op.Source().Type().(*ir.MemRefType)
	_, hasStrides := strided.Of(source)
	if source.HasRank() && !hasStrides {
		f.Unsupported("cannot look behind the layout of %v, which has no strides", source)
	}
	view := *f.view(op.Source())
	view.Offset = f.mixed(op.StaticOffsets(), op.Offsets())[0]
	view.Shape, view.Strides = f.mixed(op.StaticSizes(), op.Sizes()), f.mixed(op.StaticStrides(), op.Strides())
	low, high := extentOf(f.Frame, &view)
	if low <= high {
		peek(f.Frame, &view, low)
		peek(f.Frame, &view, high)
	}
	f.giveView(op.Result(), view)
}

func runSubView(op memref.SubViewOp, f fields) {
	source, static, kept := f.view(op.Source()), op.StaticSizes(), declaredShape(op.Result())
	offsets, sizes, steps := f.mixed(op.StaticOffsets(), op.Offsets()), f.mixed(static, op.Sizes()), f.mixed(op.StaticStrides(), op.Strides())
	checkSizes(f.Frame, sizes)
	view := *source
	view.Shape, view.Strides = make([]int64, len(kept)), make([]int64, len(kept))
	for d, whole := range slices.Backward(source.Shape) {
		last := advance(f.Frame, offsets[d], max(sizes[d]-1, 0), steps[d])
		// A box that is empty may start at the end.
		if min(offsets[d], last) < 0 || max(offsets[d], last) > whole-min(sizes[d], 1) {
			f.Fail("is out of bounds: the offsets are %v, the sizes %v and the strides %v, and the shape is %v", offsets, sizes, steps, source.Shape)
		}
		view.Offset = advance(f.Frame, view.Offset, offsets[d], source.Strides[d])
		if next := len(kept) - 1; next >= 0 && kept[next] == static[d] {
			view.Shape[next], view.Strides[next] = sizes[d], advance(f.Frame, 0, steps[d], source.Strides[d])
			kept = kept[:next]
		}
	}
	f.giveView(op.Result(), view)
}

func runMemRefReshape(op memref.ReshapeOp, f fields) {
	view, sizes := *f.view(op.Source()), f.view(op.Shape())
	var shape []int64
	for _, place := range placesOf(f.Frame, sizes) {
		shape = append(shape, f.Int(f.Load(sizes, place), ir.ElementType(op.Shape().Type())))
	}
	have, stride := mergeDims(f.Frame, view.Shape, view.Strides)
	_, want := packedStrides(f.Frame, shape, 1)
	if have != want {
		f.Fail("cannot view the shape %v as %v", view.Shape, shape)
	}
	view.Shape = shape
	view.Strides, _ = packedStrides(f.Frame, shape, stride)
	f.giveView(op.Result(), view)
}

func runMemRefExpand(op memref.ExpandShapeOp, f fields) {
	source := f.view(op.Src())
	view := *source
	view.Shape = f.mixed(op.StaticOutputShape(), op.OutputShape())
	view.Strides = slices.Repeat([]int64{1}, len(view.Shape))
	for d, group := range op.Reassociation() {
		sizes := view.Shape[group[0]:][:len(group)]
		_, size := packedStrides(f.Frame, sizes, 1)
		if size != source.Shape[d] {
			f.Fail("cannot split a size of %d into %v", source.Shape[d], sizes)
		}
		strides, _ := packedStrides(f.Frame, sizes, source.Strides[d])
		copy(view.Strides[group[0]:], strides)
	}
	f.giveView(op.Result(), view)
}

func runMemRefCollapse(op memref.CollapseShapeOp, f fields) {
	source := f.view(op.Src())
	view := *source
	view.Shape, view.Strides = nil, nil
	for _, group := range op.Reassociation() {
		size, stride := mergeDims(f.Frame, source.Shape[group[0]:][:len(group)], source.Strides[group[0]:][:len(group)])
		view.Shape, view.Strides = append(view.Shape, size), append(view.Strides, stride)
	}
	f.giveView(op.Result(), view)
}

func runMemRefTranspose(op memref.TransposeOp, f fields) {
	source := f.view(op.In())
	view := *source
	view.Shape, view.Strides = nil, nil
	for _, d := range op.Permutation().Results() {
		view.Shape, view.Strides = append(view.Shape, source.Shape[d.Value()]), append(view.Strides, source.Strides[d.Value()])
	}
	f.giveView(op.Result(), view)
}

func runStridedMetadata(op memref.ExtractStridedMetadataOp, f fields) {
	view := f.view(op.Source())
	f.give(op.BaseBuffer(), interp.Wrap(&interp.View{Buffer: view.Buffer, Adapter: view.Adapter}))
	f.give(op.Offset(), interp.Word(uint64(view.Offset)))
	for d, size := range view.Shape {
		f.give(op.Sizes()[d], interp.Word(uint64(size)))
		f.give(op.Strides()[d], interp.Word(uint64(view.Strides[d])))
	}
}
