package llvm

// This file adds to the generated types: identified structs, signatures, and
// which types LLVM can represent.

import (
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// NewIdentifiedStructType returns the struct with the given name. It is opaque
// until SetFields is called on it.
func NewIdentifiedStructType(c *ir.Context, name string) *StructType {
	return NewStructType(c, nil).WithName(name)
}

// IsIdentified reports whether t is known by its name, which may be empty.
func (t *StructType) IsIdentified() bool {
	_, identified := t.Name()
	return identified
}

// SetFields gives an identified struct its fields. It fails if the struct has
// other fields already, or was read as opaque.
func (t *StructType) SetFields(packed bool, fields ...ir.Type) error {
	name, identified := t.Name()
	if !identified {
		return fmt.Errorf("the literal struct %v cannot be given other fields", t)
	}
	body := NewStructType(t.Context(), fields).WithLiteralPacked(packed)
	if err := body.Verify(); err != nil {
		return err
	}
	if !ir.SetBody(t, ir.NewTypeAttr(body)) {
		return fmt.Errorf("the struct %q is already defined differently", name)
	}
	return nil
}

// literal returns the literal struct with t's fields, or nil if t is opaque.
func (t *StructType) literal() *StructType {
	if !t.IsIdentified() {
		return t
	}
	if body, ok := ir.BodyOf(t).(*ir.TypeAttr); ok {
		return body.Value().(*StructType)
	}
	return nil
}

// IsOpaque reports whether t is an identified struct whose fields are unknown.
func (t *StructType) IsOpaque() bool { return t.literal() == nil }

// IsPacked reports whether the fields have no padding between them.
func (t *StructType) IsPacked() bool { return !t.IsOpaque() && t.literal().LiteralPacked() }

// Fields returns the field types of a literal or identified struct, or nil if it is opaque.
func (t *StructType) Fields() []ir.Type {
	if t.IsOpaque() {
		return nil
	}
	return t.literal().LiteralFields()
}

// Results returns the result as a list, which is empty for void.
func (t *FunctionType) Results() []ir.Type {
	if _, void := t.Result().(*VoidType); void {
		return nil
	}
	return []ir.Type{t.Result()}
}

// isCompatible reports whether LLVM can represent t and every type inside it.
// The constraint Compatible looks at the outermost type only.
func isCompatible(t ir.Type) bool {
	parts, ok := compatibleParts(t)
	// Types share parts and may contain themselves, so each is visited once.
	seen := map[ir.Type]bool{}
	for pending := append([]ir.Type(nil), parts...); ok && len(pending) > 0; {
		t, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if !seen[t] {
			seen[t] = true
			parts, ok = compatibleParts(t)
			pending = append(pending, parts...)
		}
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
