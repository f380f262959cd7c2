package dlti

// This file reads and checks what the data layout of a module says.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/opgen/opgen/ir"
)

// LayoutType is a dialect's type that a data layout can describe.
type LayoutType interface {
	ir.Type
	// VerifyLayout checks the value of the entry whose key is this type.
	VerifyLayout(value ir.Attribute) error
}

// TypeEntry returns the value that the nearest module around op has for t in
// its data layout, or nil if none has one. The value may not be verified yet.
func TypeEntry(op ir.Op, t ir.Type) ir.Attribute {
	for outer := op.Operation().Parent(); outer != nil; outer = outer.Parent() {
		for _, entry := range layoutEntries(outer) {
			key, ok := entry.Key().(*ir.TypeAttr)
			if ok && key.Value() == t {
				return entry.Value()
			}
		}
	}
	return nil
}

// layoutEntries reads a module's first data layout, under whatever name it has.
func layoutEntries(op *ir.Operation) []*EntryAttr {
	if op.Name() != ir.ModuleName {
		return nil
	}
	for _, attr := range op.DiscardableAttrs() {
		if layout, ok := attr.Value.(*DataLayoutAttr); ok {
			return layout.Entries()
		}
	}
	return nil
}

func verifyModuleLayout(module *ir.Operation, layout *DataLayoutAttr) error {
	named := map[ir.Attribute]ir.Attribute{}
	for _, entry := range layout.Entries() {
		var err error
		switch key := entry.Key().(type) {
		case *ir.TypeAttr:
			err = verifyTypeEntry(key.Value(), entry.Value())
		case *ir.StringAttr:
			named[key], err = entry.Value(), verifyNamedEntry(key.Value(), entry.Value())
		}
		if err != nil {
			return fmt.Errorf("has an invalid data layout for %v: %w", entry.Key(), err)
		}
	}
	for outer := module.Parent(); outer != nil; outer = outer.Parent() {
		enclosing, ok := outer.Attr("dlti.dl_spec").(*DataLayoutAttr)
		if !ok || outer.Name() != ir.ModuleName {
			continue
		}
		for _, entry := range enclosing.Entries() {
			if value, repeated := named[entry.Key()]; repeated && value != entry.Value() {
				return fmt.Errorf("sets %v to %v, but an enclosing module sets it to %v", entry.Key(), value, entry.Value())
			}
		}
	}
	return nil
}

func verifyNamedEntry(name string, value ir.Attribute) error {
	name, own := strings.CutPrefix(name, "dlti.")
	if !own {
		return nil
	}
	switch name {
	case "endianness":
		if s, ok := value.(*ir.StringAttr); !ok || s.Value() != "big" && s.Value() != "little" {
			return errors.New(`expected "big" or "little"`)
		}
	case "mangling_mode", "stack_alignment", "function_pointer_alignment", "legal_int_widths",
		"default_memory_space", "alloca_memory_space", "program_memory_space", "global_memory_space":
	default:
		return errors.New("the dlti dialect has no such key")
	}
	return nil
}

func verifyTypeEntry(t ir.Type, value ir.Attribute) error {
	switch t := t.(type) {
	case LayoutType:
		return t.VerifyLayout(value)
	case *ir.IndexType:
		if _, ok := value.(*ir.IntegerAttr); !ok {
			return errors.New("expected a width in bits")
		}
	case *ir.IntegerType, *ir.FloatType:
		alignments, ok := value.(*ir.DenseAttr)
		if !ok || !ir.IsI(alignments.ShapedType().Element(), 64) || alignments.Len() < 1 || alignments.Len() > 2 {
			return errors.New("expected 1 or 2 dense elements of i64")
		}
		if alignments.Len() == 2 && alignments.Bits(1).Uint64() < alignments.Bits(0).Uint64() {
			return errors.New("the preferred alignment is below the required one")
		}
	default:
		return errors.New("a layout cannot describe this type")
	}
	return nil
}
