package rewrite

// This file gives values and attributes their new types, before any pattern of a conversion runs.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

// convertAll returns a list with the parts of each type that is split.
func (c *converter) convertAll(types []ir.Type) (converted []ir.Type) {
	for _, t := range types {
		for _, part := range c.partsOf(t) {
			converted = append(converted, c.convert(part))
		}
	}
	return converted
}

// convert is for a place that holds one type. A type that is split stays whole there.
func (c *converter) convert(t ir.Type) ir.Type {
	if known := c.types[t]; known != nil {
		return known
	}
	c.types[t] = t // in case it is inside its own part
	converted := t
	switch parts := c.partsOf(t); {
	case len(parts) != 1:
		return t
	case parts[0] != t:
		converted = c.convert(parts[0])
	case c.ConvertType != nil:
		converted = c.ConvertType(t)
	}
	if converted == t {
		switch t := t.(type) {
		case ir.ShapedType:
			converted = t.WithElement(c.convert(t.Element()))
		case *ir.ComplexType:
			converted = ir.NewComplexType(c.convert(t.Element()))
		case ir.Parametric:
			converted = c.convertParams(t, true).(ir.Type)
		case *ir.TupleType:
			converted = ir.NewTupleType(t.Context(), c.convertAll(t.Types())...)
		case *ir.FunctionType:
			converted = ir.NewFunctionType(t.Context(), c.convertAll(t.Inputs()), c.convertAll(t.Results()))
		}
	}
	c.types[t] = converted
	return converted
}

// convertAttr converts the types that an attribute holds. A constant keeps its
// own type, since only a pattern can say what becomes of its value.
func (c *converter) convertAttr(a ir.Attribute) ir.Attribute {
	switch a.(type) {
	case nil, *ir.IntegerAttr, *ir.FloatAttr, *ir.StringAttr, *ir.SymbolRefAttr:
		return a // too many to remember
	}
	if known := c.attrs[a]; known != nil {
		return known
	}
	converted := a
	switch a := a.(type) {
	case *ir.TypeAttr:
		converted = ir.NewTypeAttr(c.convert(a.Value()))
	case *ir.ArrayAttr:
		converted = ir.NewArrayAttr(a.Context(), c.convertAttrs(c.splitListed(a.Elements()))...)
	case *ir.DictAttr:
		entries := slices.Clone(a.Entries())
		for i, entry := range entries {
			entries[i].Value = c.convertAttr(entry.Value)
		}
		converted = ir.NewDictAttr(a.Context(), entries...)
	case ir.Parametric:
		converted = c.convertParams(a, false).(ir.Attribute)
	}
	c.attrs[a] = converted
	return converted
}

// splitListed replaces each type in a list of attributes with its parts.
func (c *converter) splitListed(attrs []ir.Attribute) (split []ir.Attribute) {
	for _, a := range attrs {
		holder, isType := a.(*ir.TypeAttr)
		if !isType {
			split = append(split, a)
			continue
		}
		for _, part := range c.partsOf(holder.Value()) {
			split = append(split, ir.NewTypeAttr(part))
		}
	}
	return split
}

func (c *converter) convertAttrs(attrs []ir.Attribute) []ir.Attribute {
	converted := make([]ir.Attribute, len(attrs))
	for i, a := range attrs {
		converted[i] = c.convertAttr(a)
	}
	return converted
}

func (c *converter) convertParams(e ir.Parametric, isType bool) ir.Parametric {
	return ir.Instantiate(e.Context(), ir.DefOf(e), isType, c.convertAttrs(ir.ParamsOf(e))...)
}

func (c *converter) findKept() {
	if c.KeepsTypes == nil {
		return
	}
	for op := range c.root.Walk() {
		if c.KeepsTypes(op) {
			c.kept[op] = true
		}
	}
}

func (c *converter) retype() {
	for op := range c.root.Walk() {
		if !c.kept[op] {
			c.retypeOp(op)
		}
	}
	if len(c.kept) == 0 && c.root.Has(ir.IsolatedFromAbove) {
		return
	}
	for op := range c.root.Walk() {
		if op != c.root {
			c.castOperands(op)
		}
	}
}

// castOperands bridges the types where either the op or what defines an operand has not been changed.
func (c *converter) castOperands(op *ir.Operation) {
	for i, v := range op.Operands() {
		original := c.OriginalType(v)
		want := original
		if !c.kept[op] {
			want = c.convert(original)
		}
		if want != v.Type() {
			cast := newCast(op.Context(), op.Loc(), []*ir.Value{v}, want)
			cast.MoveTo(ir.Before(op))
			op.Use(i).Set(cast.Result(0))
			c.ofValue[cast.Result(0)] = original
		}
	}
}

func (c *converter) retypeValue(v *ir.Value) {
	if t := c.convert(v.Type()); t != v.Type() {
		c.ofValue[v] = v.Type()
		v.SetType(t)
	}
}

func (c *converter) retypeOp(op *ir.Operation) {
	// The root's results are used outside.
	for i := 0; i < op.NumResults() && op != c.root; i++ {
		c.retypeValue(op.Result(i))
	}
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			for i := range b.NumArgs() {
				c.retypeValue(b.Arg(i))
			}
		}
	}
	for i := range op.Def().Slots {
		op.SetSlot(i, c.convertAttr(op.Slot(i)))
	}
	if properties := op.OpaqueProperties(); properties != nil {
		op.SetOpaqueProperties(c.convertAttr(properties))
	}
}
