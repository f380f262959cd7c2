package arraysrun

// This file runs the ops of tensor that have no compute, and one whose compute is too slow for a loop.

import (
	"slices"

	"github.com/opgen/opgen/dialects/run/internal/grid"
	"github.com/opgen/opgen/dialects/tensor"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func tensorMeanings() map[string]interp.Meaning {
	return map[string]interp.Meaning{
		"tensor.empty":                 emptyTensor,
		"tensor.insert_slice":          insertSlice,
		"tensor.parallel_insert_slice": parallelInsertSlice,
	}
}

func emptyTensor(c *interp.Compiler, op *ir.Operation) interp.Step {
	sizes, result := c.Slots(op.Operands()), c.Slot(op.Result(0))
	declared := op.Result(0).Type().(ir.ShapedType).Shape()
	return func(f *interp.Frame) {
		f.Set(result, interp.Wrap(f.Splat(grid.Mixed(f, declared, sizes), interp.Poison)))
	}
}

// insertSlice does what the op's compute does, which works out every element of the result.
func insertSlice(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := tensor.AsInsertSliceOp(operation)
	dest, result, write := c.Slot(op.Dest()), c.Slot(op.Result()), sliceWriter(c, op)
	return func(f *interp.Frame) {
		old := f.Elements(f.Get(dest), op.Dest().Type())
		f.Count(old.Shape)
		changed := &interp.Array{Shape: old.Shape, Elements: slices.Clone(old.Elements)}
		write(f, changed)
		f.Set(result, interp.Wrap(changed))
	}
}

// parallelInsertSlice writes in place, since its scf.forall owns the destination.
func parallelInsertSlice(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := tensor.AsParallelInsertSliceOp(operation)
	dest, write := c.Slot(op.Dest()), sliceWriter(c, op)
	return func(f *interp.Frame) { write(f, f.Elements(f.Get(dest), op.Dest().Type())) }
}

// sliceUpdate is an op that puts a tensor in a box of another.
type sliceUpdate interface {
	Source() *ir.Value
	Offsets() []*ir.Value
	Sizes() []*ir.Value
	Strides() []*ir.Value
	StaticOffsets() []int64
	StaticSizes() []int64
	StaticStrides() []int64
}

func sliceWriter(c *interp.Compiler, op sliceUpdate) func(f *interp.Frame, whole *interp.Array) {
	source := c.Slot(op.Source())
	offsets, sizes, strides := c.Slots(op.Offsets()), c.Slots(op.Sizes()), c.Slots(op.Strides())
	declared := op.Source().Type().(ir.ShapedType).Shape()
	return func(f *interp.Frame, whole *interp.Array) {
		part := f.Elements(f.Get(source), op.Source().Type())
		start, extent, step := grid.Mixed(f, op.StaticOffsets(), offsets), grid.Mixed(f, op.StaticSizes(), sizes), grid.Mixed(f, op.StaticStrides(), strides)
		box, stride := interp.View{Shape: extent, Strides: make([]int64, len(extent))}, int64(1)
		for d, size := range slices.Backward(whole.Shape) {
			if !isSliceInside(start[d], extent[d], step[d], size) {
				f.Fail("is undefined, since the slice with the offsets %v, sizes %v and strides %v is out of bounds of the shape %v", start, extent, step, whole.Shape)
			}
			box.Offset += start[d] * stride
			box.Strides[d] = step[d] * stride
			stride *= size
		}
		wanted := grid.Mixed(f, declared, sizes)
		if !slices.Equal(part.Shape, wanted) {
			f.Fail("is undefined, since it needs the shape %v but is given %v", wanted, part.Shape)
		}
		if f.Count(extent) == 0 {
			return
		}
		elements := slices.Clone(part.Elements) // the source may be the destination
		for i, place := range box.Places() {
			whole.Elements[place] = elements[i]
		}
	}
}

// isSliceInside divides, since the last index of a slice may overflow.
func isSliceInside(start, count, step, size int64) bool {
	switch {
	case start < 0 || count < 0:
		return false
	case count == 0:
		return start <= size
	case count == 1:
		return start < size
	}
	return start < size && -(start/(count-1)) <= step && step <= (size-1-start)/(count-1)
}
