package llvm

// This file adds to the generated types: identified structs and signatures.

import (
	"fmt"

	"github.com/opgen/opgen/ir"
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

// field returns one of Fields, or nil, without the cost of listing them all.
func (t *StructType) field(i int64) ir.Type {
	if t.IsOpaque() {
		return nil
	}
	fields := ir.ParamsOf(t.literal())[0].(*ir.ArrayAttr).Elements()
	if i < 0 || i >= int64(len(fields)) {
		return nil
	}
	return fields[i].(*ir.TypeAttr).Value()
}

// Results returns the result as a list, which is empty for void.
func (t *FunctionType) Results() []ir.Type {
	if _, void := t.Result().(*VoidType); void {
		return nil
	}
	return []ir.Type{t.Result()}
}
