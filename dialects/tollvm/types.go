package tollvm

// This file says what each builtin type becomes.

import (
	"math"

	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/internal/lanes"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/internal/strided"
	"github.com/opgen/opgen/ir"
)

// TypeOf returns the type that LLVM has for a builtin one, such as i64 for
// index or the descriptor of a memref. A type of llvm is its own.
func TypeOf(t ir.Type) (ir.Type, bool) {
	c := t.Context()
	switch t := t.(type) {
	case *ir.IntegerType:
		return lanes.Storage(t), t.Width() > 0
	case *ir.IndexType, *ir.FloatType:
		return lanes.Storage(t), true
	case *ir.FunctionType:
		return llvm.NewPointerType(c), true
	case *ir.ComplexType:
		part := lanes.Storage(t.Element())
		return llvm.NewStructType(c, []ir.Type{part, part}), true
	case *ir.VectorType:
		return vectorTypeOf(t)
	case *ir.MemRefType:
		return descriptorTypeOf(t)
	case ir.Parametric:
		def := ir.DefOf(t)
		return t.(ir.Type), def.Dialect == "llvm" && def.Shipped
	}
	return nil, false
}

// Value returns v with the type that [TypeOf] gives it, for a pattern to pass to ops
// of llvm. The cast that it builds for that goes when the types are converted.
func Value(b *ir.Builder, loc ir.Location, v *ir.Value) *ir.Value {
	t, ok := TypeOf(v.Type())
	if !ok {
		return v
	}
	return castTo(b, loc, v, t)
}

func castTo(b *ir.Builder, loc ir.Location, v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return value(builtin.NewUnrealizedConversionCastOp(b, loc, []*ir.Value{v}, t))
}

// typeOf is TypeOf, with nil for none.
func (c *converter) typeOf(t ir.Type) ir.Type {
	converted, known := c.types[t]
	if known {
		return converted
	}
	converted, ok := TypeOf(t)
	if !ok {
		converted = nil
	}
	c.types[t] = converted
	return converted
}

func vectorTypeOf(t *ir.VectorType) (ir.Type, bool) {
	element, ok := TypeOf(t.Element())
	switch {
	case !ok || len(t.Shape()) > 1:
		return nil, false
	case len(t.Shape()) == 0:
		return ir.NewVectorType(element, 1), true
	}
	return t.WithElement(element), true
}

// pointerTo returns the pointer into a memref's memory space.
func pointerTo(t *ir.MemRefType) (*llvm.PointerType, bool) {
	pointer := llvm.NewPointerType(t.Context())
	if t.MemorySpace() == nil {
		return pointer, true
	}
	space, ok := t.MemorySpace().(*ir.IntegerAttr)
	if !ok || space.Int64() < 0 || space.Int64() > math.MaxUint32 {
		return nil, false
	}
	return pointer.WithAddressSpace(uint32(space.Int64())), true
}

// The members of a descriptor. One of rank 0 ends after its offset.
const (
	allocatedMember = iota
	alignedMember
	offsetMember
	sizesMember
	stridesMember
)

// The members of the descriptor of an unranked memref.
const (
	rankMember = iota
	rankedMember
)

func descriptorTypeOf(t *ir.MemRefType) (ir.Type, bool) {
	c := t.Context()
	_, hasElement := TypeOf(t.Element())
	pointer, hasPointer := pointerTo(t)
	_, hasStrides := strided.Of(t)
	switch {
	case !hasElement || !hasPointer || t.HasRank() && !hasStrides:
		return nil, false
	case !t.HasRank():
		return llvm.NewStructType(c, []ir.Type{c.I(64), llvm.NewPointerType(c)}), true
	}
	return rankedDescriptor(pointer, len(t.Shape())), true
}

func rankedDescriptor(pointer *llvm.PointerType, rank int) *llvm.StructType {
	c := pointer.Context()
	members := []ir.Type{pointer, pointer, c.I(64)}
	if rank > 0 {
		list := llvm.NewArrayType(c, c.I(64), uint64(rank))
		members = append(members, list, list)
	}
	return llvm.NewStructType(c, members)
}

// denseSize returns the bytes of a number that vectors and arrays lay out alike, with no padding.
func denseSize(t ir.Type) (int64, bool) {
	width, isNumber := ir.BitWidth(t)
	return int64(width / 8), isNumber && width >= 8 && width <= 128 && width&(width-1) == 0
}
