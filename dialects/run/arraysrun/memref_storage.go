package arraysrun

// This file makes buffers: those with a layout, those that change size, and globals.

import (
	"slices"

	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/internal/strided"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/interp"
)

// unlessRowMajor leaves an allocation that has no layout to its spec.
func unlessRowMajor(meaning interp.Meaning) interp.Meaning {
	return func(c *interp.Compiler, op *ir.Operation) interp.Step {
		if op.Result(0).Type().(*ir.MemRefType).Layout() == nil {
			return nil
		}
		return meaning(c, op)
	}
}

func runAlloc(op memref.AllocOp, f fields) {
	shape := f.mixed(declaredShape(op.Memref()), op.DynamicSizes())
	f.give(op.Memref(), interp.Wrap(allocateLaidOut(f, op.ResultType().(*ir.MemRefType), shape, op.SymbolOperands())))
}

func runAlloca(op memref.AllocaOp, f fields) {
	shape := f.mixed(declaredShape(op.Memref()), op.DynamicSizes())
	view := allocateLaidOut(f, op.ResultType().(*ir.MemRefType), shape, op.SymbolOperands())
	f.FreeOnReturn(view.Buffer)
	f.give(op.Memref(), interp.Wrap(view))
}

// allocateLaidOut returns memory with the layout of t, given the values of that layout's symbols.
// No view can look behind a layout that has no strides, so row-major order stands in for it.
func allocateLaidOut(f fields, t *ir.MemRefType, shape []int64, symbols []*ir.Value) *interp.View {
	layout, hasStrides := strided.Of(t)
	if !hasStrides || t.Layout() == nil {
		return f.Allocate(shape)
	}
	if m, isMap := t.Layout().(*ir.AffineMapAttr); isMap {
		bound := ir.NewAffineMapAttr(t.Context(), m.NumDims(), 0, bindSymbols(m.Results()[0], f.ints(symbols)))
		layout, _ = strided.Of(ir.NewMemRefType(t.Element(), t.Shape(), bound, nil))
		symbols = nil
	}
	numbers := append([]int64{layout.Offset}, layout.Strides...)
	if len(symbols) > 0 {
		numbers = f.mixed(numbers, symbols)
	}
	if slices.Contains(numbers, ir.Dynamic) {
		f.Fail("has a layout whose offset or strides have no value")
	}
	view := &interp.View{Offset: numbers[0], Shape: shape, Strides: numbers[1:]}
	low, high := extentOf(f.Frame, view)
	if low < 0 {
		f.Fail("has a layout that puts an element before the start of its buffer")
	}
	view.Buffer = f.Allocate([]int64{high + 1}).Buffer
	return view
}

func bindSymbols(e *affine.Expr, symbols []int64) *affine.Expr {
	switch e.Kind() {
	case affine.KindSymbol:
		return affine.Constant(symbols[e.Value()])
	case affine.KindDim, affine.KindConstant:
		return e
	}
	lhs, rhs := e.Operands()
	lhs, rhs = bindSymbols(lhs, symbols), bindSymbols(rhs, symbols)
	if e.Kind() == affine.KindAdd {
		return lhs.Add(rhs)
	}
	return lhs.Mul(rhs) // since a layout with strides has no other operator
}

func runAllocaScope(op memref.AllocaScopeOp, f *interp.Frame, _ []interp.Value) (results []interp.Value) {
	f.Scope(func() { results = f.RunRegion(op.BodyRegion()) })
	return results
}

func runRealloc(op memref.ReallocOp, f fields) {
	old := f.view(op.Source())
	grown := f.Allocate(f.mixed(declaredShape(op.Result()), []*ir.Value{op.DynamicResultSize()}))
	for i := range min(old.Shape[0], grown.Shape[0]) {
		grown.Buffer.Cells[i] = peek(f.Frame, old, f.Place(old, i))
	}
	f.Free(old.Buffer)
	f.give(op.Result(), interp.Wrap(grown))
}

// globalViews has the memory of each memref.global that has been used.
type globalViews struct {
	of map[*ir.Operation]*interp.View
}

func runGetGlobal(op memref.GetGlobalOp, f fields) {
	symbol := f.Resolve(op.Operation().Attr("name").(*ir.SymbolRefAttr))
	globals := interp.State[globalViews](f.Frame)
	if globals.of == nil {
		globals.of = map[*ir.Operation]*interp.View{}
	}
	if globals.of[symbol] == nil {
		global, _ := memref.AsGlobalOp(symbol)
		globals.of[symbol] = allocateGlobal(f, global)
	}
	f.give(op.Result(), interp.Wrap(globals.of[symbol]))
}

func allocateGlobal(f fields, global memref.GlobalOp) *interp.View {
	if global.InitialValue() == nil {
		f.Unsupported("needs @%s, which is defined elsewhere", global.SymName())
	}
	view := allocateLaidOut(f, global.Type(), global.Type().Shape(), nil)
	if initial, ok := global.InitialValue().(ir.ElementsAttr); ok {
		constant, isRead := f.Constant(initial, initial.ShapedType())
		if !isRead {
			f.Unsupported("cannot read the elements of @%s", global.SymName())
		}
		elements := f.Elements(constant, initial.ShapedType()).Elements
		for i, place := range placesOf(f.Frame, view) {
			f.Store(view, place, elements[i])
		}
	}
	view.Buffer.Pinned, view.Buffer.ReadOnly = true, global.Constant()
	return view
}

// addressBook has an address for each buffer that has been asked for one.
type addressBook struct {
	of map[*interp.Buffer]uint64
}

// addressOf makes up the address from which a view's offset counts. Buffers are far apart, and have every alignment.
func addressOf(f *interp.Frame, view *interp.View) uint64 {
	const spacing, entrySize = 1 << 36, 128
	book := interp.State[addressBook](f)
	if book.of == nil {
		book.of = map[*interp.Buffer]uint64{}
	}
	if book.of[view.Buffer] == 0 {
		f.Reserve(entrySize)
		book.of[view.Buffer] = uint64(len(book.of)+1) * spacing
	}
	f.Unsettle()
	switch adapter := view.Adapter.(type) {
	case *byteAdapter:
		return addressOf(f, adapter.bytes) + uint64(adapter.start)
	case *laneAdapter:
		return addressOf(f, adapter.source)
	}
	return book.of[view.Buffer]
}

func runAlignedPointer(op memref.ExtractAlignedPointerAsIndexOp, f fields) {
	f.give(op.AlignedPointer(), interp.Word(addressOf(f.Frame, f.view(op.Source()))))
}
