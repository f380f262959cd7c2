// Package wellformed says what the builtin types and attributes may be made of.
// Their constructors check nothing, so the readers of text and of bytecode ask here.
package wellformed

import (
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// Number reports whether t is an integer, index or float type.
func Number(t ir.Type) bool {
	_, number := ir.BitWidth(t)
	return number
}

// passedThrough reports whether e is text that a registered dialect left
// unread, and of which nothing is therefore known.
func passedThrough(e ir.Entity) bool {
	opaque, ok := e.(interface{ Dialect() string })
	return ok && e.Context().Dialect(opaque.Dialect()) != nil
}

// ComplexElement reports whether a complex type may hold t.
func ComplexElement(t ir.Type) bool {
	_, isIndex := t.(*ir.IndexType)
	return Number(t) && !isIndex
}

// ArrayElement reports whether a dense array may hold t.
func ArrayElement(t ir.Type) bool {
	width, _ := ir.BitWidth(t)
	return ComplexElement(t) && (width == 1 || width > 0 && width%8 == 0)
}

// VectorElement reports whether a vector may hold t.
func VectorElement(t ir.Type) bool {
	dialectType, ok := t.(ir.Parametric)
	return Number(t) || ok && ir.DefOf(dialectType).VectorElement || passedThrough(t)
}

// TensorElement reports whether a tensor may hold t.
func TensorElement(t ir.Type) bool {
	switch t.(type) {
	case *ir.TensorType, *ir.MemRefType, *ir.TupleType, *ir.FunctionType, *ir.NoneType:
		return false
	}
	return true
}

// MemRefElement reports whether a memref may hold t.
func MemRefElement(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.ComplexType, *ir.VectorType, *ir.MemRefType:
		return true
	case ir.Parametric:
		return ir.DefOf(t).MemRefElement
	}
	return Number(t) || passedThrough(t)
}

// LayoutRank returns the rank of the memrefs that a lays out, if it is a layout.
func LayoutRank(a ir.Attribute) (rank int, isLayout bool) {
	switch a := a.(type) {
	case *ir.AffineMapAttr:
		return a.NumDims(), true
	case *ir.StridedLayoutAttr:
		return len(a.Strides()), true
	}
	return 0, false
}

// MemorySpace reports whether a may be the memory space of a memref.
func MemorySpace(a ir.Attribute) bool {
	switch a.(type) {
	case *ir.IntegerAttr, *ir.StringAttr, *ir.DictAttr, ir.Parametric:
		return true
	}
	return passedThrough(a)
}

// SparseIndices checks that each row of 64-bit indices lies within the static shape of t.
func SparseIndices(t ir.ShapedType, indices *ir.DenseAttr) error {
	shape, count := t.Shape(), indices.Len()
	if indices.IsSplat() {
		count = min(count, int64(len(shape)))
	}
	for i := range int(count) {
		if indices.Bits(i).Compare(num.NewInt(64, shape[i%len(shape)]), false) >= 0 {
			return fmt.Errorf("sparse index #%d lies outside %v", i/len(shape), t)
		}
	}
	return nil
}

// Dense returns the constant that MLIR stores as raw: a bit for each boolean,
// and whole bytes for any other number. Most share the string's memory.
func Dense(t ir.ShapedType, raw string) (*ir.DenseAttr, error) {
	scalar := t.Element()
	if pair, ok := scalar.(*ir.ComplexType); ok {
		scalar = pair.Element()
	}
	width, isNumber := ir.BitWidth(scalar)
	size := ir.ScalarSize(scalar)
	switch {
	case !isNumber || width == 8*size:
		return ir.DenseFromString(t, raw)
	case width == 1 && scalar == t.Element():
		return booleans(t, raw)
	case width == 0 && raw == "":
		return ir.DenseFromBytes(t, make([]byte, storedParts(t)))
	}
	return ir.DenseFromString(t, withoutPadding(raw, size, byte(1)<<(width%8)-1))
}

func storedParts(t ir.ShapedType) int {
	if _, isComplex := t.Element().(*ir.ComplexType); isComplex {
		return 2
	}
	return 1
}

// withoutPadding masks the last byte of each number, so that equal constants are one.
func withoutPadding(raw string, size int, mask byte) string {
	var cleared []byte
	for i := size - 1; i < len(raw); i += size {
		if raw[i]&^mask == 0 {
			continue
		}
		if cleared == nil {
			cleared = []byte(raw)
		}
		cleared[i] &= mask
	}
	if cleared == nil {
		return raw
	}
	return string(cleared)
}

func booleans(t ir.ShapedType, raw string) (*ir.DenseAttr, error) {
	if raw == "\x00" || raw == "\xFF" {
		return ir.DenseFromBytes(t, []byte{raw[0] & 1})
	}
	count, _ := t.NumElements()
	if uint64(len(raw)) != (uint64(count)+7)/8 {
		return nil, fmt.Errorf("%v needs a bit for each element, which is not %d bytes", t, len(raw))
	}
	unpacked := make([]byte, count)
	for i := range unpacked {
		unpacked[i] = raw[i/8] >> (i % 8) & 1
	}
	return ir.DenseFromBytes(t, unpacked)
}
