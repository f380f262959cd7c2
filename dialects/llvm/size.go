package llvm

// This file tells what it can of how values lie in memory, without the alignments of a target.

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/opgen/opgen/dialects/dlti"
	"github.com/opgen/opgen/ir"
)

// scalarSize returns the bytes of a type that can be cast to an integer of whole bytes, and else 0.
func scalarSize(op ir.Op, t ir.Type) uint64 {
	lanes := int64(1)
	switch t := t.(type) {
	case *PointerType:
		return pointerWidth(op, t) / 8
	case *ir.VectorType:
		if t.IsScalable() || len(t.Shape()) != 1 || t.Shape()[0] > largestCopy {
			return 0
		}
		lanes = t.Shape()[0]
	}
	width, isNumber := ir.BitWidth(ir.ElementType(t))
	if !isNumber || width%8 != 0 || !isCompatible(t) {
		return 0
	}
	return uint64(lanes) * uint64(width) / 8
}

// denseSize returns the bytes of a type that has no padding even if each part is aligned to its size, and else 0.
func denseSize(op ir.Op, t ir.Type) uint64 {
	if size := scalarSize(op, t); size > 0 {
		return size
	}
	budget := 1000
	size, _ := measureDense(op, t, &budget)
	return size
}

// measureDense gives up after some parts, since types may share them or hold themselves.
func measureDense(op ir.Op, t ir.Type, budget *int) (size, align uint64) {
	*budget--
	if *budget < 0 {
		return 0, 1
	}
	switch t := t.(type) {
	case *ArrayType:
		size, align = measureDense(op, t.Element(), budget)
		if high, low := bits.Mul64(size, t.Length()); high == 0 && low < 1<<40 {
			return low, align
		}
	case *StructType:
		align = 1
		for _, field := range t.Fields() {
			fieldSize, fieldAlign := measureDense(op, field, budget)
			if t.IsPacked() {
				fieldAlign = 1
			}
			if fieldSize == 0 || size%fieldAlign != 0 {
				return 0, 1
			}
			size, align = size+fieldSize, max(align, fieldAlign)
		}
		if size%align == 0 {
			return size, align
		}
	default:
		size = scalarSize(op, t)
		if bits.OnesCount64(size) == 1 {
			return size, size
		}
	}
	return 0, 1
}

func isBigEndian(op ir.Op) bool {
	for around := op.Operation(); around != nil; around = around.Parent() {
		if layout, ok := around.Attr("llvm.data_layout").(*ir.StringAttr); ok && slices.Contains(strings.Split(layout.Value(), "-"), "E") {
			return true
		}
		spec, _ := around.Attr("dlti.dl_spec").(*dlti.DataLayoutAttr)
		if spec != nil && slices.ContainsFunc(spec.Entries(), isBigEndianEntry) {
			return true
		}
	}
	return false
}

func isBigEndianEntry(entry *dlti.EntryAttr) bool {
	key, _ := entry.Key().(*ir.StringAttr)
	value, _ := entry.Value().(*ir.StringAttr)
	return key != nil && value != nil && key.Value() == "dlti.endianness" && value.Value() == "big"
}
