package llvm

// This file says which types LLVM can represent.

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// isCompatible reports whether LLVM can represent t and every type inside it.
// The constraint Compatible looks at the outermost type only.
//
// Printing asks this of each level of a type in turn, so a type with parts
// keeps the answer as its body. An identified struct has its literal keep it.
func isCompatible(t ir.Type) bool {
	var s compatibilitySearch
	ok := s.visit(t)
	if ok && !s.mayChange {
		for holder := range s.seen {
			ir.SetBody(holder, ir.NewBoolAttr(t.Context(), true))
		}
	}
	return ok
}

type compatibilitySearch struct {
	// seen is needed because types share parts, and may contain themselves.
	seen map[ir.Parametric]bool
	// mayChange says that some struct has yet to get its fields.
	mayChange bool
}

func (s *compatibilitySearch) visit(t ir.Type) bool {
	if named, ok := t.(*StructType); ok && named.IsIdentified() {
		s.mayChange = s.mayChange || ir.BodyOf(named) == nil
		return named.IsOpaque() || s.visit(named.literal())
	}
	var holder ir.Parametric
	switch t.(type) {
	case *ArrayType, *StructType, *FunctionType, *TargetExtType:
		holder = t.(ir.Parametric)
		if known, ok := ir.BodyOf(holder).(*ir.IntegerAttr); ok {
			return !known.Value().IsZero()
		} else if s.seen[holder] {
			return true
		} else if s.seen == nil {
			s.seen = map[ir.Parametric]bool{}
		}
		s.seen[holder] = true
	}
	parts, ok := compatibleParts(t)
	for i := 0; ok && i < len(parts); i++ {
		ok = s.visit(parts[i])
	}
	if !ok && holder != nil {
		ir.SetBody(holder, ir.NewBoolAttr(t.Context(), false))
	}
	return ok
}

// compatibleParts returns the types directly inside t, and whether LLVM has types of its kind.
func compatibleParts(t ir.Type) (parts []ir.Type, ok bool) {
	switch t := t.(type) {
	case *ir.IntegerType:
		return nil, t.Signedness() == ir.Signless
	case *ir.FloatType:
		f := t.Format()
		return nil, f == num.BF16 || f == num.F16 || f == num.F32 || f == num.F64 || f == num.F80 || f == num.F128
	case *ir.VectorType:
		return []ir.Type{t.Element()}, len(t.Shape()) == 1
	case *ArrayType:
		return []ir.Type{t.Element()}, true
	case *StructType:
		return t.Fields(), true
	case *FunctionType:
		return append(t.Inputs(), t.Result()), true
	case *TargetExtType:
		return t.TypeParams(), true
	case *PointerType, *VoidType, *TokenType, *LabelType, *MetadataType, *PPCFP128Type, *X86AMXType:
		return nil, true
	}
	return nil, false
}
