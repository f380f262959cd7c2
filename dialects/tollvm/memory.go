package tollvm

// This file lowers the ops of memref that allocate, read and write.

import (
	"math/bits"
	"slices"

	"github.com/opgen/opgen/dialects/internal/combine"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

func (c *converter) memoryPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		on(c, lowerAlloc), on(c, lowerAlloca), on(c, lowerRealloc), on(c, lowerDealloc), on(c, lowerGetGlobal),
		on(c, lowerLoad), on(c, lowerStore), on(c, lowerPackedCopy), on(c, lowerPrefetch), on(c, lowerAtomic),
	}
}

// blank returns the view of new memory but for its pointers, and how many elements it needs.
func (e emitter) blank(l *memoryLayout, dynamicSizes []*ir.Value) (v view, count extent, ok bool) {
	v.sizes = extents(l.t.Shape(), dynamicSizes)
	if l.t.Layout() == nil {
		v.strides = e.packedStrides(v.sizes, extent{n: 1})
		if l.rank() == 0 {
			return v, extent{n: 1}, true
		}
		return v, e.times(v.sizes[0], v.strides[0]), true
	}
	if l.Offset < 0 || slices.ContainsFunc(l.Strides, func(stride int64) bool { return stride < 0 }) {
		return v, count, false // as ir.Dynamic is
	}
	count = extent{n: l.Offset + 1}
	for d, size := range v.sizes {
		count = e.plus(count, e.times(size, extent{n: l.Strides[d]}))
	}
	return v, count, true
}

func (e emitter) malloc(bytes *ir.Value) *ir.Value {
	return e.call("malloc", e.pointerType(), bytes).Result()
}

func (e emitter) inSpace(address *ir.Value, t *llvm.PointerType) *ir.Value {
	if address.Type() == ir.Type(t) {
		return address
	}
	return value(llvm.NewAddrSpaceCastOp(e.b, e.loc, address, t))
}

// mallocAlignment is what any malloc gives.
const mallocAlignment = 8

// naturalAlignment returns the most that a target may ask for a number or a vector: its size, as a power of two.
func naturalAlignment(t ir.Type) int64 {
	size := int64(widthOf(t))
	if v, ok := t.(*ir.VectorType); ok {
		size *= v.Shape()[0]
	}
	return 1 << min(bits.Len64(uint64(max(size, 1)-1)/8), 32)
}

// allocate gives a view its pointers into the heap.
func (e emitter) allocate(l *memoryLayout, v view, count extent, alignment int64) view {
	alignment = max(alignment, naturalAlignment(l.element))
	size := extent{v: e.bytes(l.element, count)}
	if alignment <= mallocAlignment {
		v.allocated = e.inSpace(e.malloc(size.v), l.pointer)
		v.aligned = v.allocated
		return v
	}
	padding := extent{n: alignment - 1}
	v.allocated = e.inSpace(e.malloc(e.plus(size, padding).v), l.pointer)
	v.aligned = value(llvm.NewPtrMaskOp(e.b, e.loc, e.advance(v.allocated, e.intType(8), padding), e.i64(-alignment)))
	return v
}

func lowerAlloc(op memref.AllocOp, e emitter) bool {
	l := e.layoutOf(e.memRefType(value(op)))
	v, count, ok := e.blank(l, op.DynamicSizes())
	alignment, _ := op.Alignment()
	return ok && e.replaceWithView(op, e.allocate(l, v, count, alignment))
}

func lowerAlloca(op memref.AllocaOp, e emitter) bool {
	l := e.layoutOf(e.memRefType(value(op)))
	v, count, ok := e.blank(l, op.DynamicSizes())
	if !ok {
		return false
	}
	slot := llvm.NewAllocaOp(e.b, e.loc, e.valueOf(count), l.element, l.pointer)
	slot.Operation().SetAttr("alignment", op.Operation().Attr("alignment"))
	v.allocated, v.aligned = slot.Result(), slot.Result()
	return e.replaceWithView(op, v)
}

func lowerRealloc(op memref.ReallocOp, e emitter) bool {
	old, l := e.memory(op.Source()), e.layoutOf(e.memRefType(value(op)))
	if !old.isPacked() || l.t.Layout() != nil {
		return false
	}
	v, count, _ := e.blank(l, op.Operation().Operands()[1:])
	alignment, _ := op.Alignment()
	v = e.allocate(l, v, count, alignment)
	kept := extent{v: value(llvm.NewUMinOp(e.b, e.loc, e.valueOf(old.size(0)), e.valueOf(count)))}
	llvm.NewMemcpyOp(e.b, e.loc, v.aligned, old.address(nil), e.bytes(l.element, kept), false)
	old.free()
	return e.replaceWithView(op, v)
}

func (m memory) free() {
	descriptor := m.descriptor
	if !m.t.HasRank() {
		descriptor = m.ranked(0)
	}
	m.e.call("free", nil, m.e.inSpace(m.e.member(descriptor, allocatedMember), m.e.pointerType()))
}

func lowerDealloc(op memref.DeallocOp, e emitter) bool {
	e.memory(op.Memref()).free()
	return e.replace(op)
}

func (e emitter) convertGlobal(old memref.GlobalOp) {
	op, t := old.Operation(), old.Type()
	if e.typeOf(t) == nil || t.Layout() != nil {
		e.declared[op] = []ir.Type{t}
		return
	}
	l := e.layoutOf(t)
	stored := l.element
	for _, size := range slices.Backward(t.Shape()) {
		stored = llvm.NewArrayType(op.Context(), stored, uint64(size))
	}
	initial, linkage := op.Attr("initial_value"), llvm.LinkageExternal
	if initial != nil && op.SymbolVisibility() != "public" {
		linkage = llvm.LinkagePrivate
	}
	global := llvm.NewGlobalBuilder(e.b, e.loc).SymName(old.SymName()).Linkage(linkage).GlobalType(stored).
		Constant(old.Constant()).AddrSpace(int32(l.pointer.AddressSpace())).Build()
	global.Operation().SetAttr("alignment", op.Attr("alignment"))
	dense, isDense := initial.(*ir.DenseAttr)
	switch _, isBlank := initial.(*ir.UnitAttr); {
	case isBlank || initial != nil && slices.Contains(t.Shape(), 0):
		_, inside := e.b.NewBlock(global.Initializer())
		llvm.NewReturnBuilder(inside, e.loc).Arg(value(llvm.NewUndefOp(inside, e.loc, stored))).Build()
	case isDense && l.rank() == 0 && widthOf(stored) > 0:
		global.SetValue(withType(dense.At(0), stored))
	case isDense && widthOf(l.element) > 0:
		global.SetValue(withType(dense, dense.ShapedType().WithElement(l.element)))
	case initial != nil:
		global.SetValue(initial)
	}
	op.Erase()
}

// neverFreed stands, as in MLIR, for the allocated pointer of a global. To free it then fails at once.
const neverFreed = 0xdeadbeef

func lowerGetGlobal(op memref.GetGlobalOp, e emitter) bool {
	l := e.layoutOf(e.memRefType(value(op)))
	return e.replaceWithView(op, view{
		allocated: value(llvm.NewIntToPtrOp(e.b, e.loc, e.i64(neverFreed), l.pointer)),
		aligned:   value(llvm.NewAddressOfOp(e.b, e.loc, op.Name(), l.pointer)),
	})
}

// copyHints hands an access its alignment, and whether it is nontemporal.
func copyHints(old, access ir.Op) {
	if alignment := old.Operation().Attr("alignment"); alignment != nil {
		access.Operation().SetAttr("alignment", alignment)
	}
	if flag, ok := old.Operation().Attr("nontemporal").(*ir.IntegerAttr); ok && !flag.Value().IsZero() {
		access.Operation().SetAttr("nontemporal", ir.NewUnitAttr(flag.Context()))
	}
}

func lowerLoad(op memref.LoadOp, e emitter) bool {
	load := llvm.NewLoadOp(e.b, e.loc, e.memory(op.Memref()).address(op.Indices()), resultType(op))
	copyHints(op, load)
	return e.replace(op, load.Result())
}

func lowerStore(op memref.StoreOp, e emitter) bool {
	copyHints(op, llvm.NewStoreOp(e.b, e.loc, op.Value(), e.memory(op.Memref()).address(op.Indices())))
	return e.replace(op)
}

func lowerPackedCopy(op memref.CopyOp, e emitter) bool {
	source, target := e.memory(op.Source()), e.memory(op.Target())
	if !source.isPacked() || !target.isPacked() {
		return false
	}
	llvm.NewMemmoveOp(e.b, e.loc, target.address(nil), source.address(nil), e.bytes(source.element, e.product(source.each(source.size))), false)
	return e.replace(op)
}

func lowerPrefetch(op memref.PrefetchOp, e emitter) bool {
	llvm.NewPrefetchOp(e.b, e.loc, e.memory(op.Memref()).address(op.Indices()), int32(op.Access())&1, op.LocalityHint(), int32(op.Cache())&1)
	return e.replace(op)
}

// atomicOperators lacks the products, which need a loop.
var atomicOperators = map[combine.Kind]llvm.AtomicBinOp{
	memref.AtomicRMWKindAssign: llvm.AtomicBinOpXchg, memref.AtomicRMWKindAddi: llvm.AtomicBinOpAdd, memref.AtomicRMWKindAddf: llvm.AtomicBinOpFadd,
	memref.AtomicRMWKindAndi: llvm.AtomicBinOpAnd, memref.AtomicRMWKindOri: llvm.AtomicBinOpOr, memref.AtomicRMWKindXori: llvm.AtomicBinOpXor,
	memref.AtomicRMWKindMaxs: llvm.AtomicBinOpMax, memref.AtomicRMWKindMins: llvm.AtomicBinOpMin,
	memref.AtomicRMWKindMaxu: llvm.AtomicBinOpUmax, memref.AtomicRMWKindMinu: llvm.AtomicBinOpUmin,
	memref.AtomicRMWKindMaxnumf: llvm.AtomicBinOpFmax, memref.AtomicRMWKindMinnumf: llvm.AtomicBinOpFmin,
	memref.AtomicRMWKindMaximumf: llvm.AtomicBinOpFmaximum, memref.AtomicRMWKindMinimumf: llvm.AtomicBinOpFminimum,
}

// canBeAtomic reports whether LLVM has atomic ops for a builtin type.
func (e emitter) canBeAtomic(t ir.Type) bool {
	_, isDense := denseSize(t)
	return isDense && widthOf(t) <= 64 && isFloat(t) == e.canCompute(t)
}

func lowerAtomic(op memref.AtomicRMWOp, e emitter) bool {
	operator, exists := atomicOperators[op.Kind()]
	if !exists || !e.canBeAtomic(e.r.OriginalType(value(op))) {
		return false
	}
	address := e.memory(op.Memref()).address(op.Indices())
	return e.replace(op, value(llvm.NewAtomicRMWOp(e.b, e.loc, address, op.Value(), operator, llvm.AtomicOrderingAcqRel)))
}

func (c *converter) memoryExpansions() []rewrite.Pattern {
	return []rewrite.Pattern{on(c, expandScope), on(c, expandStridedCopy), on(c, expandAtomicProduct), on(c, expandGenericAtomic)}
}

func expandScope(op memref.AllocaScopeOp, e emitter) bool {
	top := value(llvm.NewStackSaveOp(e.b, e.loc, e.pointerType()))
	body := op.BodyRegion().Entry()
	llvm.NewStackRestoreOp(e.b.At(ir.Before(body.Last())), e.loc, top)
	e.r.ReplaceWithBlock(op, body)
	return true
}

func expandStridedCopy(op memref.CopyOp, e emitter) bool {
	from, to := e.layoutOf(e.memRefType(op.Source())), e.layoutOf(e.memRefType(op.Target()))
	if !from.t.HasRank() || !to.t.HasRank() || from.isPacked() && to.isPacked() {
		return false
	}
	var copyFrom func(e emitter, indices []*ir.Value)
	copyFrom = func(e emitter, indices []*ir.Value) {
		if len(indices) == from.rank() {
			memref.NewStoreOp(e.b, e.loc, value(memref.NewLoadOp(e.b, e.loc, op.Source(), indices...)), op.Target(), indices...)
			return
		}
		size := value(memref.NewDimOp(e.b, e.loc, op.Source(), e.index(int64(len(indices)))))
		e.repeat(size, nil, func(e emitter, i *ir.Value, _ []*ir.Value) []*ir.Value {
			copyFrom(e, append(indices, i))
			return nil
		})
	}
	copyFrom(e, nil)
	return e.replace(op)
}

func expandAtomicProduct(op memref.AtomicRMWOp, e emitter) bool {
	if _, exists := atomicOperators[op.Kind()]; exists || !e.canBeAtomic(resultType(op)) {
		return false
	}
	return e.replace(op, e.exchange(op.Memref(), op.Indices(), func(e emitter, old *ir.Value) *ir.Value {
		return combine.Values(e.b, e.loc, op.Kind(), old, op.Value())
	}))
}

func expandGenericAtomic(op memref.GenericAtomicRMWOp, e emitter) bool {
	if !e.canBeAtomic(resultType(op)) || len(op.Indices()) != len(e.memRefType(op.Memref()).Shape()) {
		return false
	}
	return e.replace(op, e.exchange(op.Memref(), op.Indices(), func(e emitter, old *ir.Value) *ir.Value {
		yield := op.AtomicBody().Entry().Last()
		e.r.InlineBlock(op.AtomicBody().Entry(), e.b.InsertionPoint(), old)
		updated := yield.Operand(0)
		e.r.Erase(yield)
		return updated
	}))
}

// exchange updates an element, and tries again if another thread has changed it meanwhile. It returns what was there.
func (e emitter) exchange(memory *ir.Value, indices []*ir.Value, update func(e emitter, old *ir.Value) *ir.Value) *ir.Value {
	m := e.memory(memory)
	address, word := m.address(indices), e.intType(widthOf(m.element))
	loop := scf.While(e.b, e.loc, []*ir.Value{e.load(word, address)}, func(b *ir.Builder, expected []*ir.Value) (*ir.Value, []*ir.Value) {
		e := e.in(b)
		updated := e.bitcast(update(e, e.bitcast(expected[0], m.element)), word)
		outcome := value(llvm.NewAtomicCmpXchgOp(b, e.loc, address, expected[0], updated, llvm.AtomicOrderingAcqRel, llvm.AtomicOrderingMonotonic))
		failed := value(llvm.NewXOrOp(b, e.loc, e.member(outcome, 1), e.integer(e.intType(1), 1)))
		return failed, []*ir.Value{e.member(outcome, 0)}
	}, func(_ *ir.Builder, found []*ir.Value) []*ir.Value { return found })
	return e.bitcast(value(loop), m.element)
}
