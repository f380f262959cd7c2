package arraysrun

// This file runs the ops of affine that use memory.

import (
	"github.com/opgen/opgen/dialects/affine"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// subscripted is an element of a memref, whose indices a map gives.
type subscripted struct {
	memory     interp.Slot
	subscripts boundMap
}

func bindPlace(c *interp.Compiler, p affine.Place) subscripted {
	return subscripted{c.Slot(p.Memref), bindMap(c, p.Map, p.Indices)}
}

func bindAccess(c *interp.Compiler, operation *ir.Operation) subscripted {
	op, _ := ir.As[affine.AccessOp](operation)
	return bindPlace(c, affine.Place{Memref: op.Memref(), Map: op.Map(), Indices: op.Indices()})
}

func (s subscripted) cell(f *interp.Frame) (*interp.View, int64) {
	view := f.View(f.Get(s.memory))
	return view, f.Place(view, s.subscripts.values(f)...)
}

// box returns the cells of a vector that starts at the element, and lies along the last dimensions.
func (s subscripted) box(f *interp.Frame, shape []int64) (*interp.View, []int64) {
	view, indices := f.View(f.Get(s.memory)), s.subscripts.values(f)
	outer := len(view.Shape) - len(shape)
	if outer < 0 {
		f.Unsupported("has a vector of rank %d for a memref of rank %d", len(shape), len(view.Shape))
	}
	f.Count(shape)
	box := interp.View{Offset: f.Place(view, indices...), Shape: shape, Strides: view.Strides[outer:]}
	for d, size := range shape {
		indices[outer+d] += size - 1
	}
	f.Place(view, indices...)
	return view, box.Places()
}

func affineLoad(c *interp.Compiler, op *ir.Operation) interp.Step {
	element, result := bindAccess(c, op), c.Slot(op.Result(0))
	return func(f *interp.Frame) { f.Set(result, f.Load(element.cell(f))) }
}

func affineStore(c *interp.Compiler, op *ir.Operation) interp.Step {
	element, value := bindAccess(c, op), c.Slot(op.Operand(0))
	return func(f *interp.Frame) {
		view, place := element.cell(f)
		f.Store(view, place, f.Get(value))
	}
}

func affineVectorLoad(c *interp.Compiler, op *ir.Operation) interp.Step {
	first, result, shape := bindAccess(c, op), c.Slot(op.Result(0)), op.Result(0).Type().(ir.ShapedType).Shape()
	return func(f *interp.Frame) {
		view, places := first.box(f, shape)
		lanes := make([]interp.Value, len(places))
		for i, place := range places {
			lanes[i] = f.Load(view, place)
		}
		f.Set(result, interp.NewArray(shape, lanes))
	}
}

func affineVectorStore(c *interp.Compiler, op *ir.Operation) interp.Step {
	first, value := bindAccess(c, op), c.Slot(op.Operand(0))
	return func(f *interp.Frame) {
		lanes := f.Elements(f.Get(value), op.Operand(0).Type())
		view, places := first.box(f, lanes.Shape)
		for i, place := range places {
			f.Store(view, place, lanes.Elements[i])
		}
	}
}

// affinePrefetch does nothing, even out of bounds, since it is only a hint.
func affinePrefetch(*interp.Compiler, *ir.Operation) interp.Step { return func(*interp.Frame) {} }

func affineDmaStart(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := affine.AsDmaStartOp(operation)
	bindEnd := func(p affine.Place) func(*interp.Frame) dmaEnd {
		first := bindPlace(c, p)
		return func(f *interp.Frame) dmaEnd {
			return dmaEnd{p.Memref.Type().(*ir.MemRefType), f.View(f.Get(first.memory)), first.subscripts.values(f)}
		}
	}
	from, to, tag := bindEnd(op.Source()), bindEnd(op.Destination()), bindPlace(c, op.Tag())
	return withFields(func(op affine.DmaStartOp, f fields) {
		source, target, count := from(f.Frame), to(f.Frame), f.int(op.NumElements())
		tag.cell(f.Frame)
		stride, run := op.Stride()
		copyByDma(f, source, target, count, stride, run)
	})(c, operation)
}

// affineDmaWait only checks its tag, since a copy ends as soon as it starts.
func affineDmaWait(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := affine.AsDmaWaitOp(operation)
	tag := bindPlace(c, op.Tag())
	return func(f *interp.Frame) { tag.cell(f) }
}
