package llvm

// This file checks the two ways to give a data layout: LLVM's own string, and
// the entries that a dlti layout has for LLVM types.

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/opgen/opgen/dialects/dlti"
	"github.com/opgen/opgen/ir"
)

func verifyAttribute(_ *ir.Operation, attr ir.NamedAttr) error {
	if attr.Name != "llvm.data_layout" {
		return nil
	}
	layout, ok := attr.Value.(*ir.StringAttr)
	if !ok {
		return errors.New("needs a string for 'llvm.data_layout'")
	}
	if layout.Value() == "" {
		return nil
	}
	for spec := range strings.SplitSeq(layout.Value(), "-") {
		if !isLayoutSpec(spec) {
			return fmt.Errorf("has an invalid data layout: LLVM cannot read %q", spec)
		}
	}
	return nil
}

// isLayoutSpec checks one of the parts between dashes, such as "i64:64" or "p1:32:32".
func isLayoutSpec(spec string) bool {
	if spaces, ok := strings.CutPrefix(spec, "ni:"); ok {
		return areLayoutSizes(strings.Split(spaces, ":")...)
	}
	if spec == "" {
		return false
	}
	rest := spec[1:]
	fields := strings.Split(rest, ":")
	switch spec[0] {
	case 'e', 'E':
		return rest == ""
	case 's':
		return true
	case 'm':
		return len(rest) == 2 && rest[0] == ':' && strings.Contains("elomxwa", rest[1:])
	case 'n':
		return areLayoutSizes(fields...)
	case 'S':
		return areLayoutAlignments(rest)
	case 'F':
		return rest != "" && (rest[0] == 'i' || rest[0] == 'n') && areLayoutAlignments(rest[1:])
	case 'P', 'A', 'G':
		_, ok := layoutNumber(rest)
		return ok
	case 'i', 'f', 'v':
		misalignsBytes := spec[0] == 'i' && fields[0] == "8" && len(fields) > 1 && fields[1] != "8"
		return areLayoutSizes(fields[0]) && areLayoutAlignments(fields[1:]...) && !misalignsBytes
	case 'a':
		if len(fields) > 1 && fields[1] == "0" {
			fields[1] = "8"
		}
		return strings.Trim(fields[0], "0") == "" && areLayoutAlignments(fields[1:]...)
	case 'p':
		return isPointerLayout(fields)
	}
	return false
}

// isPointerLayout checks flags and an address space, a size, one or two alignments, and the size of an index.
func isPointerLayout(fields []string) bool {
	if len(fields) < 3 || len(fields) > 5 {
		return false
	}
	space, _, _ := strings.Cut(strings.TrimLeft(fields[0], "ue"), "(")
	_, validSpace := layoutNumber("0" + space)
	size, _ := layoutNumber(fields[1])
	if len(fields) == 5 {
		if index, _ := layoutNumber(fields[4]); index == 0 || index > size {
			return false
		}
		fields = fields[:4]
	}
	return validSpace && size > 0 && areLayoutAlignments(fields[2:]...)
}

func layoutNumber(s string) (uint64, bool) {
	n, err := strconv.ParseUint(s, 10, 24)
	if err != nil {
		return 0, false
	}
	return n, true
}

func areLayoutSizes(fields ...string) bool {
	for _, field := range fields {
		if n, _ := layoutNumber(field); n == 0 {
			return false
		}
	}
	return true
}

// areLayoutAlignments checks a required alignment in bits, and perhaps a preferred one.
func areLayoutAlignments(fields ...string) bool {
	least := uint64(8)
	for _, field := range fields {
		n, _ := layoutNumber(field)
		if n < least || n >= 1<<16 || bits.OnesCount64(n) != 1 {
			return false
		}
		least = n
	}
	return len(fields) == 1 || len(fields) == 2
}

// VerifyLayout checks the value of a data layout's entry for t: its size, its
// required and preferred alignments, and optionally the size of an index.
func (t *PointerType) VerifyLayout(value ir.Attribute) error { return verifyLayoutEntry(value, 1, 3) }

// VerifyLayout checks the value of a data layout's entry for all structs, whose
// key is the empty one: the required alignment, and optionally a preferred one.
func (t *StructType) VerifyLayout(value ir.Attribute) error {
	if len(t.Fields()) > 0 {
		return errors.New("only the empty struct can be a key")
	}
	return verifyLayoutEntry(value, 0, 1)
}

// VerifyLayout checks the value of a data layout's entry for t: the required
// alignment, and optionally a preferred one.
func (t *PPCFP128Type) VerifyLayout(value ir.Attribute) error { return verifyLayoutEntry(value, 0, 1) }

// VerifyLayout accepts any entry of a data layout, since an array is laid out by its element.
func (t *ArrayType) VerifyLayout(ir.Attribute) error { return nil }

// verifyLayoutEntry checks for count numbers or one more, with the alignments from a given index on.
func verifyLayoutEntry(value ir.Attribute, alignment int, count int64) error {
	numbers, ok := value.(*ir.DenseAttr)
	if !ok || !ir.IsI(numbers.ShapedType().Element(), 64) || numbers.Len() < count || numbers.Len() > count+1 {
		return fmt.Errorf("expected %d or %d dense elements of i64", count, count+1)
	}
	if numbers.Len() > 1 && numbers.Bits(alignment+1).Uint64() < numbers.Bits(alignment).Uint64() {
		return errors.New("the preferred alignment is below the required one")
	}
	return nil
}

// pointerWidth returns the size of t in bits under the layouts around op. An
// address space without an entry is like the default one.
func pointerWidth(op ir.Op, t *PointerType) uint64 {
	for _, key := range []*PointerType{t, t.WithAddressSpace(0)} {
		numbers, ok := dlti.TypeEntry(op, key).(*ir.DenseAttr)
		if ok && key.VerifyLayout(numbers) == nil {
			return numbers.Bits(0).Uint64()
		}
	}
	return 64
}
