package ir

// This file holds an operation's attributes. Inherent ones, which its
// definition names, are in slots. Discardable ones are in a dictionary.

import "slices"

// Slot returns inherent attribute i, in the order of OpDef.Slots, or nil.
func (op *Operation) Slot(i int) Attribute { return op.slots()[i] }

// SetSlot sets inherent attribute i. Nil restores its default or removes it.
func (op *Operation) SetSlot(i int, a Attribute) {
	if a == nil && op.def.Defaults != nil {
		a = op.def.Defaults[i]
	}
	op.slots()[i] = a
}

// Attr returns the inherent or discardable attribute of that name, or nil.
func (op *Operation) Attr(name string) Attribute {
	if i := slices.Index(op.def.Slots, name); i >= 0 {
		return op.Slot(i)
	}
	if op.extra == nil {
		return nil
	}
	if properties, ok := op.extra.properties.(*DictAttr); ok && properties.Get(name) != nil {
		return properties.Get(name)
	}
	return op.extra.discardable.Get(name)
}

// SetAttr sets the attribute of that name. Nil removes it.
func (op *Operation) SetAttr(name string, a Attribute) { op.setAttrs([]NamedAttr{{name, a}}) }

func (op *Operation) setAttrs(attrs []NamedAttr) {
	discardable := append(make([]NamedAttr, 0, 8), op.DiscardableAttrs()...)
	kept := len(discardable)
	for _, a := range attrs {
		if i := slices.Index(op.def.Slots, a.Name); i >= 0 {
			op.SetSlot(i, a.Value)
		} else {
			discardable = append(discardable, a)
		}
	}
	if len(discardable) > kept {
		op.more().discardable = NewDictAttr(op.def.ctx, discardable...)
	}
}

// DiscardableAttrs returns the attributes that the op's definition does not
// name, sorted by name. The caller must not change the slice.
func (op *Operation) DiscardableAttrs() []NamedAttr {
	if op.extra == nil {
		return nil
	}
	return op.extra.discardable.Entries()
}

// Attrs returns all attributes in a new slice, sorted by name.
func (op *Operation) Attrs() []NamedAttr {
	attrs := slices.Clone(op.DiscardableAttrs())
	for i, a := range op.slots() {
		if a != nil {
			attrs = append(attrs, NamedAttr{op.def.Slots[i], a})
		}
	}
	slices.SortFunc(attrs, byName)
	return attrs
}

// OpaqueProperties returns what an unregistered op has in angle brackets, or nil.
func (op *Operation) OpaqueProperties() Attribute {
	if op.extra == nil {
		return nil
	}
	return op.extra.properties
}

// SetOpaqueProperties sets what OpaqueProperties returns.
func (op *Operation) SetOpaqueProperties(a Attribute) { op.more().properties = a }
