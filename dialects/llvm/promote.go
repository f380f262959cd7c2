package llvm

// This file has the methods by which package mem2reg promotes llvm.alloca. A
// slot's own element type says little: what counts is how it is accessed.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

// largestCopy is the bytes of the largest copy or fill that becomes a value. LLVM compiles one part by part.
const largestCopy = 4096

// SlotType returns the type of all loads and stores if they agree, and else one that is as large as any access.
func (op AllocaOp) SlotType() ir.Type {
	var types []ir.Type
	var copied uint64
	for pointers := []*ir.Value{op.Res()}; len(pointers) > 0; pointers = pointers[1:] {
		for use := range pointers[0].Uses() {
			handle, _ := ir.As[ir.Op](use.Owner())
			switch user := handle.(type) {
			case LoadOp:
				types = appendUnlessLast(types, user.ResultType())
			case StoreOp:
				types = appendUnlessLast(types, user.Value().Type())
			case MemcpyOp, MemcpyInlineOp, MemmoveOp, MemsetOp, MemsetInlineOp:
				copied = max(copied, lengthOf(use.Owner()))
			case interface{ AliasesSlot(*ir.Use) bool }:
				if user.AliasesSlot(use) {
					pointers = append(pointers, use.Owner().Result(0))
				}
			}
		}
	}
	size := copied
	if len(types) == 1 && size == 0 {
		return types[0]
	}
	for _, t := range types {
		size = max(size, denseSize(op, t))
	}
	for _, t := range append(types, op.ElemType()) {
		if size == 0 || denseSize(op, t) == size {
			return t
		}
	}
	c := op.Operation().Context()
	if len(types) == 0 && size > 8 {
		return NewArrayType(c, c.I(8), size)
	}
	return c.I(8 * int(min(size, largestCopy)))
}

func appendUnlessLast(types []ir.Type, t ir.Type) []ir.Type {
	if len(types) > 0 && types[len(types)-1] == t {
		return types
	}
	return append(types, t)
}

// UnwrittenValue builds an llvm.mlir.undef.
func (op AllocaOp) UnwrittenValue(b *ir.Builder, held ir.Type) *ir.Value {
	return NewUndefOp(b, op.Loc(), held).Result()
}

// SlotAccess returns the result, unless the load is volatile.
func (op LoadOp) SlotAccess(*ir.Use) (loaded *ir.Value, stored *ir.Use) {
	if op.Volatile() {
		return nil, nil
	}
	return op.Result(), nil
}

// SlotAccess returns the stored operand, unless the store is volatile or that is the slot's address.
func (op StoreOp) SlotAccess(handle *ir.Use) (loaded *ir.Value, stored *ir.Use) {
	if op.Volatile() || handle != op.AddrUse() {
		return nil, nil
	}
	return nil, op.ValueUse()
}

// ReduceAccess takes the value from the bits of the whole slot.
func (op LoadOp) ReduceAccess(handle *ir.Use, held ir.Type) func(*ir.Builder) {
	s := slotView{op, handle.Value(), held}
	if op.Volatile() || !s.hasPart(op.ResultType()) {
		return nil
	}
	return func(b *ir.Builder) { op.Result().ReplaceAllUsesWith(s.read(b, op.ResultType())) }
}

// ReduceAccess puts the value into the bits of the whole slot.
func (op StoreOp) ReduceAccess(handle *ir.Use, held ir.Type) func(*ir.Builder) {
	s := slotView{op, handle.Value(), held}
	if op.Volatile() || handle != op.AddrUse() || !s.hasPart(op.Value().Type()) {
		return nil
	}
	return func(b *ir.Builder) { s.write(b, op.Value()) }
}

// ReduceAccess makes a load and a store of a copy with a constant length.
func (op MemcpyOp) ReduceAccess(handle *ir.Use, held ir.Type) func(*ir.Builder) {
	return reduceCopy(op, handle, held)
}

// ReduceAccess makes a load and a store of the copy.
func (op MemcpyInlineOp) ReduceAccess(handle *ir.Use, held ir.Type) func(*ir.Builder) {
	return reduceCopy(op, handle, held)
}

// ReduceAccess makes a load and a store of a copy with a constant length.
func (op MemmoveOp) ReduceAccess(handle *ir.Use, held ir.Type) func(*ir.Builder) {
	return reduceCopy(op, handle, held)
}

// ReduceAccess makes a store of a fill with a constant length.
func (op MemsetOp) ReduceAccess(handle *ir.Use, held ir.Type) func(*ir.Builder) {
	return reduceFill(op, handle, held)
}

// ReduceAccess makes a store of the fill.
func (op MemsetInlineOp) ReduceAccess(handle *ir.Use, held ir.Type) func(*ir.Builder) {
	return reduceFill(op, handle, held)
}

func nothing(*ir.Builder) {}

// ReduceAccess drops the mark.
func (LifetimeStartOp) ReduceAccess(*ir.Use, ir.Type) func(*ir.Builder) { return nothing }

// ReduceAccess drops the mark.
func (LifetimeEndOp) ReduceAccess(*ir.Use, ir.Type) func(*ir.Builder) { return nothing }

// ReduceAccess drops the promise, with the ops that end it.
func (op InvariantStartOp) ReduceAccess(handle *ir.Use, _ ir.Type) func(*ir.Builder) {
	for use := range op.Result().Uses() {
		if _, ends := AsInvariantEndOp(use.Owner()); !ends {
			return nil
		}
	}
	return func(b *ir.Builder) {
		op.Result().ReplaceAllUsesWith(NewUndefOp(b, op.Loc(), op.ResultType()).Result())
	}
}

// ReduceAccess drops the end of the promise.
func (InvariantEndOp) ReduceAccess(*ir.Use, ir.Type) func(*ir.Builder) { return nothing }

// ReduceAccess tells the debugger that a variable which held the slot's address has no value.
func (op DbgValueOp) ReduceAccess(handle *ir.Use, _ ir.Type) func(*ir.Builder) {
	return func(b *ir.Builder) {
		none := NewUndefOp(b, op.Loc(), handle.Value().Type()).Result()
		b.Insert(op.Operation().Rematerialize(nil, []*ir.Value{none}))
	}
}

// SlotChanged builds an llvm.intr.dbg.value for the variable.
func (op DbgDeclareOp) SlotChanged(b *ir.Builder, value *ir.Value) {
	first := b.InsertionPoint().Block().First()
	NewDbgValueBuilder(b, op.Loc()).Value(value).VarInfo(op.VarInfo()).LocationExpr(op.LocationExpr()).Build()
	if _, mustLead := AsLandingpadOp(first); mustLead {
		first.MoveTo(ir.AtStart(first.Block()))
	}
}

// AliasesSlot reports whether all indices are zero.
func (op GEPOp) AliasesSlot(*ir.Use) bool {
	return isA[*PointerType](op.ResultType()) && !slices.ContainsFunc(op.Indices(), func(index GEPIndex) bool {
		if index.Value == nil {
			return index.Constant != 0
		}
		n, known := index.Value.ConstantInt()
		return !known || n != 0
	})
}

// AliasesSlot reports whether the result is one pointer.
func (op BitcastOp) AliasesSlot(*ir.Use) bool { return isA[*PointerType](op.ResultType()) }

// AliasesSlot returns true.
func (AddrSpaceCastOp) AliasesSlot(*ir.Use) bool { return true }

// AliasesSlot returns true.
func (LaunderInvariantGroupOp) AliasesSlot(*ir.Use) bool { return true }

// AliasesSlot returns true.
func (StripInvariantGroupOp) AliasesSlot(*ir.Use) bool { return true }

// lengthOf returns the bytes of a copy or a fill, or 0 if it is volatile or those are many or unknown.
func lengthOf(op *ir.Operation) uint64 {
	length, _ := op.Attr("len").(*ir.IntegerAttr)
	if op.NumOperands() > 2 {
		length, _ = op.Operand(2).Constant().(*ir.IntegerAttr)
	}
	if length == nil || length.Value().BitLen() > 32 || length.Value().Uint64() > largestCopy || !isZeroAttr(op.Attr("isVolatile")) {
		return 0
	}
	return length.Value().Uint64()
}

func reduceCopy(copier ir.Op, handle *ir.Use, held ir.Type) func(*ir.Builder) {
	op, s := copier.Operation(), slotView{copier, handle.Value(), held}
	moved := s.partOfSize(lengthOf(op))
	if moved == nil {
		return nil
	}
	// Nothing is known of how the other side is aligned.
	return func(b *ir.Builder) {
		if handle.Index() == 0 {
			s.write(b, NewLoadBuilder(b, op.Loc()).Addr(op.Operand(1)).Res(moved).Alignment(1).Build().Result())
		} else {
			NewStoreBuilder(b, op.Loc()).Value(s.read(b, moved)).Addr(op.Operand(0)).Alignment(1).Build()
		}
	}
}

func reduceFill(filler ir.Op, handle *ir.Use, held ir.Type) func(*ir.Builder) {
	op, s := filler.Operation(), slotView{filler, handle.Value(), held}
	size := lengthOf(op)
	if n, known := op.Operand(1).ConstantInt(); known && n == 0 && s.partOfSize(size) == held {
		return func(b *ir.Builder) { s.write(b, zeroOf(b, op.Loc(), held)) }
	}
	if size == 0 || !s.hasPart(op.Context().I(8*int(size))) {
		return nil
	}
	return func(b *ir.Builder) {
		t := op.Context().I(8 * int(size))
		v := resize(b, op.Loc(), op.Operand(1), t)
		for filled := 8; filled < t.Width(); filled *= 2 {
			v = NewOrOp(b, op.Loc(), v, NewShlOp(b, op.Loc(), v, Int(b, op.Loc(), t, int64(filled))).Result()).Result()
		}
		s.write(b, v)
	}
}

func zeroOf(b *ir.Builder, loc ir.Location, t ir.Type) *ir.Value {
	if integer, ok := t.(*ir.IntegerType); ok {
		return Int(b, loc, integer, 0)
	}
	return NewZeroOp(b, loc, t).Result()
}

// slotView builds the accesses to a slot that stand for one op.
type slotView struct {
	op      ir.Op
	address *ir.Value
	held    ir.Type
}

// hasPart reports whether a value of some type can be made of the slot's first bytes.
func (s slotView) hasPart(t ir.Type) bool {
	part, whole := scalarSize(s.op, t), scalarSize(s.op, s.held)
	return t == s.held || part > 0 && (part == whole || part < whole && !isBigEndian(s.op))
}

// partOfSize returns a type for some of the slot's first bytes, or nil.
func (s slotView) partOfSize(size uint64) ir.Type {
	if size == 0 {
		return nil
	}
	if size == denseSize(s.op, s.held) {
		return s.held
	}
	if t := s.held.Context().I(8 * int(size)); s.hasPart(t) {
		return t
	}
	return nil
}

func (s slotView) integerLike(t ir.Type) *ir.IntegerType {
	return t.Context().I(8 * int(scalarSize(s.op, t)))
}

func (s slotView) read(b *ir.Builder, t ir.Type) *ir.Value {
	loc := s.op.Operation().Loc()
	v := NewLoadOp(b, loc, s.address, s.held).Result()
	if t == s.held {
		return v
	}
	v = reinterpret(b, loc, v, s.integerLike(s.held))
	return reinterpret(b, loc, resize(b, loc, v, s.integerLike(t)), t)
}

func (s slotView) write(b *ir.Builder, v *ir.Value) {
	loc := s.op.Operation().Loc()
	if v.Type() != s.held {
		part, whole := s.integerLike(v.Type()), s.integerLike(s.held)
		v = reinterpret(b, loc, v, part)
		if part != whole {
			// Poison in some bytes must not spread to the others.
			old := NewFreezeOp(b, loc, s.read(b, whole)).Result()
			mask := NewShlOp(b, loc, Int(b, loc, whole, -1), Int(b, loc, whole, int64(part.Width()))).Result()
			low := resize(b, loc, NewFreezeOp(b, loc, v).Result(), whole)
			v = NewOrOp(b, loc, NewAndOp(b, loc, old, mask).Result(), low).Result()
		}
		v = reinterpret(b, loc, v, s.held)
	}
	NewStoreOp(b, loc, v, s.address)
}

// reinterpret keeps the bits of v. Either its type or the new one is an integer.
func reinterpret(b *ir.Builder, loc ir.Location, v *ir.Value, t ir.Type) *ir.Value {
	switch {
	case v.Type() == t:
		return v
	case isA[*PointerType](v.Type()):
		return NewPtrToIntOp(b, loc, v, t).Result()
	case isA[*PointerType](t):
		return NewIntToPtrOp(b, loc, v, t).Result()
	}
	return NewBitcastOp(b, loc, v, t).Result()
}

func resize(b *ir.Builder, loc ir.Location, v *ir.Value, t *ir.IntegerType) *ir.Value {
	switch width, _ := ir.BitWidth(v.Type()); {
	case width < t.Width():
		return NewZExtOp(b, loc, v, t).Result()
	case width > t.Width():
		return NewTruncOp(b, loc, v, t).Result()
	}
	return v
}
