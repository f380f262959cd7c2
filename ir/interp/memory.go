package interp

// This file holds memory as cells of whole values, and runs the key memory of specs.

import (
	"math"
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// Buffer is one allocation. A cell that has not been written is poison.
type Buffer struct {
	Cells []Value
	// ReadOnly makes writing undefined. Pinned makes freeing so, as for a global or the stack.
	ReadOnly, Pinned bool

	freed bool
	holds ir.Type
}

// View is memory with a shape. The element at some indices is in the cell that is
// Offset plus each index times its stride.
type View struct {
	Buffer         *Buffer
	Offset         int64
	Shape, Strides []int64
	// Adapter, if set, stands between the view's cells and the buffer's.
	Adapter Adapter
}

// Adapter presents the cells of a buffer as cells of another type.
type Adapter interface {
	Load(f *Frame, b *Buffer, place int64) Value
	Store(f *Frame, b *Buffer, place int64, v Value)
}

// Allocate returns new memory, in row-major order.
func (f *Frame) Allocate(shape []int64) *View {
	cells := f.Splat(shape, Poison).Elements
	f.Reserve(int64(len(cells)+1) * cellSize)
	view := &View{Buffer: &Buffer{Cells: cells}, Shape: shape, Strides: make([]int64, len(shape))}
	for d, stride := len(shape)-1, int64(1); d >= 0; d-- {
		view.Strides[d], stride = stride, stride*shape[d]
	}
	return view
}

// Free ends the life of a buffer.
func (f *Frame) Free(b *Buffer) {
	switch {
	case b.freed:
		f.Fail("frees memory that has been freed")
	case b.Pinned:
		f.Fail("frees memory that is not from the heap")
	}
	f.Reserve(-int64(len(b.Cells)+1) * cellSize)
	b.Cells, b.freed = nil, true
}

// FreeOnReturn makes a buffer one of the stack.
func (f *Frame) FreeOnReturn(b *Buffer) {
	b.Pinned = true
	f.Defer(func() {
		b.Pinned = false
		f.Free(b)
	})
}

// View returns the memory that a value stands for.
func (f *Frame) View(v Value) *View {
	view, ok := v.ref.(*View)
	if v.IsPoison() {
		f.Fail("is undefined, since its memory is poison")
	} else if !ok {
		f.Unsupported("has an operand that no allocation made")
	}
	return view
}

// Place returns the cell of some indices. It fails if they are out of bounds.
func (f *Frame) Place(v *View, indices ...int64) int64 {
	place, inside := v.Offset, len(indices) == len(v.Shape)
	for d := 0; d < len(indices) && inside; d++ {
		place, inside = place+indices[d]*v.Strides[d], uint64(indices[d]) < uint64(v.Shape[d])
	}
	if !inside {
		f.Fail("is out of bounds: the indices are %v, and the shape is %v", slices.Clone(indices), v.Shape)
	}
	return place
}

// Cell returns a cell of a buffer, to read or to write. It fails if there is none.
func (f *Frame) Cell(b *Buffer, place int64, write bool) *Value {
	switch {
	case b.freed:
		f.Fail("uses memory after it was freed")
	case uint64(place) >= uint64(len(b.Cells)):
		f.Fail("is out of bounds: it uses cell %d of an allocation of %d", place, len(b.Cells))
	case write && b.ReadOnly:
		f.Fail("writes to constant memory")
	}
	return &b.Cells[place]
}

// Load reads a cell of a view.
func (f *Frame) Load(v *View, place int64) Value {
	if v.Adapter != nil {
		return f.checked(v.Adapter.Load(f, v.Buffer, place))
	}
	return f.checked(*f.Cell(v.Buffer, place, false))
}

// Store writes a cell of a view.
func (f *Frame) Store(v *View, place int64, value Value) {
	if v.Adapter != nil {
		v.Adapter.Store(f, v.Buffer, place, value)
	} else {
		*f.Cell(v.Buffer, place, true) = value
	}
}

// Places returns the cells of all of a view's elements, in row-major order.
func (v *View) Places() []int64 {
	places := []int64{v.Offset}
	for d, size := range v.Shape {
		var inner []int64
		for _, start := range places {
			for i := range size {
				inner = append(inner, start+i*v.Strides[d])
			}
		}
		places = inner
	}
	return places
}

// contents is for a view of a live buffer, without an adapter. What is outside the buffer is poison.
func (v *View) contents() *Array {
	array := &Array{Shape: v.Shape}
	for _, place := range v.Places() {
		element := Poison
		if uint64(place) < uint64(len(v.Buffer.Cells)) {
			element = v.Buffer.Cells[place]
		}
		array.Elements = append(array.Elements, element)
	}
	return array
}

func (c *Compiler) memory(op *ir.Operation, m *table.Memory) Step {
	handle := impl.Value(op, m.Handle.Part, m.Handle.Index)
	var indices []*ir.Value
	for _, ref := range m.Indices {
		indices = append(indices, impl.Values(op, ref.Part, ref.Index)...)
	}
	a := &access{op: op, handle: c.Slot(handle), indices: c.Slots(indices), types: ir.TypesOf(indices), value: -1}
	a.most = math.MaxInt64
	for _, t := range a.types {
		a.most = min(a.most, 1<<min(max(laneOf(t).Bits.Width()-1, 0), 63)-1)
	}
	if m.Value.Part != "" {
		a.value = c.Slot(impl.Value(op, m.Value.Part, m.Value.Index))
	}
	step := a.step(handle.Type(), m.Kind)
	if a.value < 0 && len(indices) == 0 || step == nil {
		return step
	}
	if slices.ContainsFunc(a.types, func(t ir.Type) bool { return !isNumeric(t) || laneOf(t).IsFloat }) {
		return failing(op, "has an index or a size that is no integer")
	}
	if a.value < 0 {
		return step
	}
	moved := impl.Value(op, m.Value.Part, m.Value.Index).Type()
	switch shaped, isShaped := handle.Type().(ir.ShapedType); {
	case !isShaped:
		return a.typed(step, moved)
	case shaped.Element() != moved:
		return failing(op, "moves a value of type %v, but its memory holds %v", moved, shaped.Element())
	}
	return step
}

// typed is for memory whose handle does not say what it holds. Its first use decides that.
func (a *access) typed(step Step, moved ir.Type) Step {
	return func(f *Frame) {
		step(f)
		buffer := f.slots[a.handle].ref.(*View).Buffer
		if buffer.holds != nil && buffer.holds != moved {
			f.m.current = a.op
			f.Fail("moves a value of type %v, but its memory holds %v", moved, buffer.holds)
		}
		buffer.holds = moved
	}
}

func (a *access) step(handle ir.Type, kind table.MemoryKind) Step {
	op := a.op
	switch kind {
	case table.Load:
		return a.load
	case table.Store:
		return a.store
	case table.Free:
		return blamed(op, func(f *Frame) { f.Free(f.View(f.slots[a.handle]).Buffer) })
	}
	if memref, ok := handle.(*ir.MemRefType); ok && memref.Layout() != nil {
		return nil
	}
	return blamed(op, func(f *Frame) { a.allocate(f, handle, kind == table.Stack) })
}

type access struct {
	op            *ir.Operation
	handle, value Slot
	indices       []Slot
	types         []ir.Type
	// most is the greatest index that is negative in none of those types.
	most uint64
}

func (a *access) ints(f *Frame) []int64 {
	ints := make([]int64, len(a.indices))
	for i, slot := range a.indices {
		ints[i] = f.Int(f.slots[slot], a.types[i])
	}
	return ints
}

// allocate takes the shape from the type, or if that has none from the sizes alone.
func (a *access) allocate(f *Frame, t ir.Type, onStack bool) {
	shape := a.ints(f)
	if shaped, ok := t.(ir.ShapedType); ok && shaped.HasRank() {
		sizes := shape
		shape = slices.Clone(shaped.Shape())
		for d := range shape {
			if shape[d] == ir.Dynamic && len(sizes) > 0 {
				shape[d], sizes = sizes[0], sizes[1:]
			}
		}
	}
	view := f.Allocate(shape)
	for i := 0; a.value >= 0 && i < len(view.Buffer.Cells); i++ {
		view.Buffer.Cells[i] = f.slots[a.value]
	}
	if onStack {
		f.FreeOnReturn(view.Buffer)
	}
	f.slots[a.handle] = Wrap(view)
}

// cell returns nil for all but the ordinary case.
func (a *access) cell(f *Frame) *Value {
	view, ok := f.slots[a.handle].ref.(*View)
	if !ok || view.Adapter != nil || view.Buffer.ReadOnly || len(view.Shape) != len(a.indices) {
		return nil
	}
	place := view.Offset
	for d, slot := range a.indices {
		index := &f.slots[slot]
		if index.ref != nil || index.bits >= uint64(view.Shape[d]) || index.bits > a.most {
			return nil
		}
		place += int64(index.bits) * view.Strides[d]
	}
	if uint64(place) >= uint64(len(view.Buffer.Cells)) {
		return nil
	}
	return &view.Buffer.Cells[place]
}

func (a *access) load(f *Frame) {
	if cell := a.cell(f); cell != nil && cell.ref == nil {
		f.slots[a.value].setWord(cell.bits)
		return
	}
	f.m.current = a.op
	view := f.View(f.slots[a.handle])
	f.slots[a.value] = f.Load(view, f.Place(view, a.ints(f)...))
}

func (a *access) store(f *Frame) {
	if cell := a.cell(f); cell != nil {
		if v := &f.slots[a.value]; v.ref == nil {
			cell.setWord(v.bits)
		} else {
			*cell = *v
		}
		return
	}
	f.m.current = a.op
	view := f.View(f.slots[a.handle])
	f.Store(view, f.Place(view, a.ints(f)...), f.slots[a.value])
}
