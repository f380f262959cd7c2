package llvmrun

// This file finds the sizes of types and the places of their parts.

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/dialects/dlti"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// target is the data layout of the module. What that leaves out is aligned to its size.
type target struct {
	module  *ir.Operation
	layouts map[ir.Type]*layout
}

// layout says how the values of a type lie in memory.
type layout struct {
	// size is the bytes that a store writes, and stride the distance in an array.
	size, stride, align uint64
	// width is the bits of a number or a pointer, and 0 for what has parts.
	width int
	// count is the number of parts. They are fields at offsets, or else all like element.
	count    uint64
	element  *layout
	fields   []*layout
	offsets  []uint64
	isVector bool
	// err is set if the type cannot be in memory.
	err error
}

func (l *layout) part(i int) (part *layout, offset uint64) {
	if l.element != nil {
		return l.element, uint64(i) * l.element.stride
	}
	return l.fields[i], l.offsets[i]
}

func roundUp(n, align uint64) uint64 { return (n + align - 1) / align * align }

func (t *target) layoutOf(of ir.Type) *layout {
	if l := t.layouts[of]; l != nil {
		return l
	}
	if t.layouts == nil {
		t.layouts = map[ir.Type]*layout{}
	}
	unsized := &layout{align: 1, err: fmt.Errorf("%v has no size", of)}
	t.layouts[of] = unsized // so a struct that holds itself has none
	l := cmp.Or(t.measure(of), unsized)
	l.stride = roundUp(l.size, l.align)
	if l.size > 1<<60 {
		l.err = fmt.Errorf("%v is too large", of)
	}
	t.layouts[of] = l
	return l
}

// sized is layoutOf while an op runs.
func (t *target) sized(f *interp.Frame, of ir.Type) *layout {
	l := t.layoutOf(of)
	if l.err != nil {
		f.Unsupported("cannot be run, since %v", l.err)
	}
	return l
}

func (t *target) measure(of ir.Type) *layout {
	switch of := of.(type) {
	case *ir.IntegerType, *ir.FloatType, *llvm.PointerType:
		l := &layout{width: widthOf(of), size: uint64(widthOf(of)+7) / 8}
		l.align, l.err = t.scalarAlignment(of, l.size)
		return l
	case *ir.VectorType:
		if of.IsScalable() || len(of.Shape()) != 1 {
			return nil
		}
		element, count := t.layoutOf(of.Element()), uint64(of.Shape()[0])
		size := (product(count, uint64(element.width)) + 7) / 8
		align := cmp.Or(t.stated(fmt.Sprint("v", 8*size), 0), powerOfTwoFrom(size))
		return &layout{size: size, align: align, count: count, element: element, isVector: true, err: element.err}
	case *llvm.ArrayType:
		element := t.layoutOf(of.Element())
		return &layout{size: product(of.Length(), element.stride), align: element.align, count: of.Length(), element: element, err: element.err}
	case *llvm.StructType:
		if !of.IsOpaque() {
			return t.measureStruct(of)
		}
	}
	return nil
}

// product stops at a size that no type may have.
func product(a, b uint64) uint64 {
	const most = 1 << 63
	high, low := bits.Mul64(a, b)
	if high != 0 {
		return most
	}
	return min(low, most)
}

func powerOfTwoFrom(n uint64) uint64 { return 1 << bits.Len64(max(n, 1)-1) }

func (t *target) measureStruct(of *llvm.StructType) *layout {
	l := &layout{align: 1, count: uint64(len(of.Fields()))}
	for _, member := range of.Fields() {
		field := t.layoutOf(member)
		if !of.IsPacked() {
			l.size, l.align = roundUp(l.size, field.align), max(l.align, field.align)
		}
		l.fields, l.offsets, l.err = append(l.fields, field), append(l.offsets, l.size), cmp.Or(l.err, field.err)
		l.size = min(l.size+field.stride, 1<<62)
	}
	l.size = roundUp(l.size, l.align)
	return l
}

func (t *target) scalarAlignment(of ir.Type, size uint64) (uint64, error) {
	if t.isBigEndian() {
		return 1, fmt.Errorf("the data layout is big-endian")
	}
	align := uint64(0)
	switch of := of.(type) {
	case *llvm.PointerType:
		key := fmt.Sprint("p", of.AddressSpace())
		if cmp.Or(t.stated(key, 0), t.entry(of, 0), 8) != 8 {
			return 1, fmt.Errorf("%v is not of 64 bits in the data layout", of)
		}
		align = cmp.Or(t.stated(key, 1), t.entry(of, 1))
	case *ir.FloatType:
		align = cmp.Or(t.stated(fmt.Sprint("f", widthOf(of)), 0), t.entry(of, 0))
	case *ir.IntegerType:
		// An odd width is aligned like the next usual one.
		usual := of.Context().I(8 * int(min(powerOfTwoFrom(size), 16)))
		for _, like := range []*ir.IntegerType{of, usual} {
			align = cmp.Or(align, t.stated(fmt.Sprint("i", like.Width()), 0), t.entry(like, 0))
		}
	}
	return cmp.Or(align, min(powerOfTwoFrom(size), 16)), nil
}

// entry returns, in bytes, one of the numbers that the dlti layout has for a type, or 0.
func (t *target) entry(of ir.Type, index int) uint64 {
	numbers, ok := dlti.TypeEntry(t.module.Region(0).Entry().First(), of).(*ir.DenseAttr)
	if !ok || int64(index) >= numbers.Len() {
		return 0
	}
	return numbers.Bits(index).Uint64() / 8
}

// stated is entry for LLVM's own string, in which a key is such as "i64" or "p0".
func (t *target) stated(key string, index int) uint64 {
	for _, spec := range t.specs() {
		fields := strings.Split(strings.Replace(spec, "p:", "p0:", 1), ":")
		if fields[0] == key && index+1 < len(fields) {
			n, _ := strconv.ParseUint(fields[index+1], 10, 32) // the verifier has checked it
			return n / 8
		}
	}
	return 0
}

func (t *target) specs() []string { return strings.Split(t.moduleString("llvm.data_layout"), "-") }

func (t *target) moduleString(name string) string {
	if s, ok := t.module.Attr(name).(*ir.StringAttr); ok {
		return s.Value()
	}
	return ""
}

func (t *target) isBigEndian() bool {
	if spec, ok := t.module.Attr("dlti.dl_spec").(*dlti.DataLayoutAttr); ok {
		for _, entry := range spec.Entries() {
			key, _ := entry.Key().(*ir.StringAttr)
			value, _ := entry.Value().(*ir.StringAttr)
			if key != nil && value != nil && key.Value() == "dlti.endianness" && value.Value() == "big" {
				return true
			}
		}
	}
	return slices.Contains(t.specs(), "E")
}
