package rewrite

// This file gives values and attributes their new types, before any pattern of a conversion runs.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

func (c *converter) convertAll(types []ir.Type) []ir.Type {
	converted := make([]ir.Type, len(types))
	for i, t := range types {
		converted[i] = c.convert(t)
	}
	return converted
}

func (c *converter) convert(t ir.Type) ir.Type {
	if known := c.types[t]; known != nil {
		return known
	}
	converted := c.ConvertType(t)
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
	if known := c.attrs[a]; known != nil || a == nil {
		return known
	}
	converted := a
	switch a := a.(type) {
	case *ir.TypeAttr:
		converted = ir.NewTypeAttr(c.convert(a.Value()))
	case *ir.ArrayAttr:
		converted = ir.NewArrayAttr(a.Context(), c.convertAttrs(a.Elements())...)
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

func (c *converter) keeps(op *ir.Operation) bool { return c.KeepsTypes != nil && c.KeepsTypes(op) }

func (c *converter) retype() {
	ops := slices.Collect(c.root.Walk())
	kept := map[*ir.Operation]bool{}
	for _, op := range ops {
		kept[op] = c.keeps(op)
	}
	for _, op := range ops {
		if !kept[op] {
			c.retypeOp(op)
		}
	}
	for _, op := range ops[1:] {
		for i, v := range op.Operands() {
			want := c.OriginalType(v)
			if !kept[op] {
				want = c.convert(want)
			}
			if want != v.Type() {
				state := ir.OpState{Def: op.Context().OpDef(castName), Loc: op.Loc(), Operands: []*ir.Value{v}, Types: []ir.Type{want}}
				cast := ir.NewOperation(&state)
				cast.MoveTo(ir.Before(op))
				op.Use(i).Set(cast.Result(0))
				c.original[cast.Result(0)] = c.OriginalType(v)
			}
		}
	}
}

func (c *converter) retypeOp(op *ir.Operation) {
	var values []*ir.Value
	if op != c.root { // whose results are used outside
		values = op.Results()
	}
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			values = append(values, b.Args()...)
		}
	}
	for _, v := range values {
		if t := c.convert(v.Type()); t != v.Type() {
			c.original[v] = v.Type()
			v.SetType(t)
		}
	}
	for i := range op.Def().Slots {
		op.SetSlot(i, c.convertAttr(op.Slot(i)))
	}
	if properties := op.OpaqueProperties(); properties != nil {
		op.SetOpaqueProperties(c.convertAttr(properties))
	}
}
