package formula

// This file reads the fields of an op, and the parts of its attributes and surroundings.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	irtext "github.com/opgen/opgen/ir/text"
)

func defineFields() {
	for _, part := range []table.Part{table.Operand, table.Result, table.Attribute, table.Region} {
		forms[string(part)] = func(c *compiler, args []*node) code {
			ref := table.Ref{Part: part, Index: args[0].index()}
			if part == table.Attribute {
				c.attrsRead = append(c.attrsRead, ref.Index)
			}
			return func(f *frame) Value { return f.field(ref) }
		}
	}
	forms["member"] = func(c *compiler, args []*node) code {
		name := args[1].text()
		return unary(func(f *frame, v Value) Value { return f.member(v, name) })(c.all(args[:1]))
	}
	forms["group_sizes"], forms["constant"] = groupSizes, withConstant
	primitives["characters"] = unary(func(f *frame, s Value) Value {
		f.spend(int64(len(s.asText())))
		return listOf([]rune(s.asText()), func(r rune) Value { return intValue(int64(r)) })
	})
	primitives["arguments"] = unary(func(_ *frame, r Value) Value { return listOf(ir.TypesOf(r.asEntry().Args()), typeValue) })
	primitives["yields"], primitives["blocks"] = unary(yields), unary(countBlocks)
	primitives["starts_with"], primitives["includes"] = onText(strings.HasPrefix), onText(strings.Contains)
	primitives["map_dims"] = unary(mapDims)
	primitives["parent"] = func([]code) code { return parent }
	primitives["symbol"] = unary(func(f *frame, name Value) Value {
		ref, ok := name.asAttr(f.host.Context, &table.Codec{Name: "@"}).(*ir.SymbolRefAttr)
		switch {
		case !ok:
			name.mismatch("a symbol")
		case f.symbols == nil:
			return Value{}
		}
		target := f.symbols.Resolve(f.fields.Operation(), ref)
		if target == nil {
			fail("%v names nothing", ref)
		}
		return Value{kind: entity, ref: target}
	})
}

// groupSizes is (group_sizes (operand i)). A field that is not nested is one group.
func groupSizes(c *compiler, args []*node) code {
	ref := table.Ref{Part: table.Operand, Index: args[0].args[0].index()}
	slot := slices.IndexFunc(c.host.Op.Attrs, func(a table.Attr) bool { return a.Name == c.host.Op.Operands[ref.Index].Sizes })
	if slot < 0 {
		return func(f *frame) Value { return listOf([]int64{int64(len(f.fields.Types(ref)))}, intValue) }
	}
	none := listValue(nil)
	return func(f *frame) Value {
		sizes, _ := f.fields.Attr(slot).(*ir.DenseArrayAttr)
		if sizes.Len() == 0 {
			return none
		}
		return f.valueOf(sizes)
	}
}

// withConstant is (constant (operand i)). It shows the verifier the data of an operand that a constant defines.
func withConstant(c *compiler, args []*node) code {
	field := args[0].args[0].index()
	return unary(func(f *frame, operand Value) Value {
		if operand.kind != typed || f.verified == nil {
			return operand
		}
		constant := f.verified.Operand(f.operandsBefore(field)).Constant()
		return typedOf(operand.asType(), f.dataOf(constant, operand.asType()))
	})(c.all(args))
}

func (f *frame) operandsBefore(field int) (count int) {
	for i := range field {
		count += len(f.fields.Types(table.Ref{Part: table.Operand, Index: i}))
	}
	return count
}

type fieldValue struct {
	ref   table.Ref
	value Value
}

func (f *frame) field(ref table.Ref) Value {
	for i := range f.values {
		if f.values[i].ref == ref {
			return f.values[i].value
		}
	}
	v := f.readField(ref)
	f.values = append(f.values, fieldValue{ref, v})
	return v
}

func (f *frame) readField(ref table.Ref) Value {
	arity := f.host.Op.Arity(ref)
	isList := arity == table.Variadic || arity == table.Nested
	var all []Value
	switch ref.Part {
	case table.Attribute:
		return f.valueOf(f.fields.Attr(ref.Index))
	case table.Region:
		regions := f.fields.Regions(ref.Index)
		if f.awaitsRegions && slices.ContainsFunc(regions, func(r *ir.Region) bool { return r == nil || r.Entry() == nil }) {
			return Value{}
		}
		if !isList && len(regions) > 0 {
			return regionValue(regions[0])
		}
		all = listOf(regions, regionValue).asList()
	default:
		all = f.typedValues(ref)
	}
	switch {
	case isList:
		return listValue(all)
	case len(all) == 0:
		return Value{kind: absent}
	}
	return all[0]
}

func regionValue(r *ir.Region) Value { return Value{kind: entity, ref: r} }

func (f *frame) typedValues(ref table.Ref) []Value {
	first := 0
	if ref.Part == table.Operand && f.operands != nil {
		first = f.operandsBefore(ref.Index)
	}
	types := f.fields.Types(ref)
	values := make([]Value, len(types))
	for i, t := range types {
		value := &typedValue{t: t}
		switch {
		case ref.Part == table.Operand && f.operands != nil:
			value.data = f.operands[first+i]
		case ref.Part == table.Result && f.operands != nil:
			value.shape = func() Value { return f.resultShape(ref, i, t) }
		}
		values[i] = Value{kind: typed, ref: value}
	}
	return values
}

// valueOf returns what an attribute, which may be nil, is in a formula.
func (f *frame) valueOf(attr ir.Attribute) Value {
	switch a := attr.(type) {
	case nil:
		return Value{kind: absent}
	case *ir.UnitAttr:
		return boolValue(true)
	case *ir.IntegerAttr:
		if ir.IsI(a.Type(), 1) {
			return Value{boolean, a.Int64(), a}
		}
		return Value{integer, a.Int64(), a}.ifExact(a)
	case *ir.FloatAttr:
		return f.dataOf(a, a.Type())
	case *ir.DenseAttr:
		return typedOf(a.Type(), f.dataOf(a, a.Type()))
	case *ir.TypeAttr:
		return typeValue(a.Value())
	case *ir.StringAttr:
		return Value{kind: text, ref: a.Value()}
	case *ir.ArrayAttr:
		f.spend(int64(len(a.Elements())))
		return listOf(a.Elements(), f.valueOf)
	case *ir.DenseArrayAttr:
		f.spend(int64(a.Len()))
		if ir.IsI(a.Element(), 64) {
			return listOf(a.Int64s(), intValue)
		}
		l, values := newList(a.Len())
		for i := range values {
			values[i] = f.valueOf(a.At(i))
		}
		return l
	}
	return Value{kind: entity, ref: attr}
}

// ifExact returns v, unless its attribute is too wide for a plain integer. Only its type is then known.
func (v Value) ifExact(a *ir.IntegerAttr) Value {
	if lane := eval.Lane(a, 0, eval.Of(a.Type())); lane.Bits.Width() > 64 && !lane.Bits.Big(isSigned(lane)).IsInt64() {
		return typedOf(a.Type(), Value{})
	}
	return v
}

// asAttr is the reverse of valueOf. codec says how a parameter is stored, and may be nil.
func (v Value) asAttr(c *ir.Context, codec *table.Codec) ir.Attribute {
	if codec == nil {
		codec = &table.Codec{}
	}
	switch v.kind {
	case absent:
		return nil
	case typ:
		return ir.NewTypeAttr(v.asType())
	case text:
		if codec.Name == "@" {
			return ir.NewSymbolRefAttr(c, v.ref.(string))
		}
		return ir.NewStringAttr(c, v.ref.(string))
	case boolean:
		return ir.NewBoolAttr(c, v.isTrue())
	case integer, unknown:
		if t, err := irtext.ParseType(c, codec.Name); err == nil {
			return ir.NewIntegerAttr(t, orDynamic(v).n)
		}
		if v.ref == nil {
			return ir.NewIntegerAttr(c.I(64), orDynamic(v).n)
		}
	case datum:
		return eval.Constant(v.asType(), v.lane().Bits)
	case list:
		return v.asListAttr(c, codec)
	}
	a, ok := v.ref.(ir.Attribute)
	if !ok {
		v.mismatch("an attribute")
	}
	return a
}

func (v Value) asListAttr(c *ir.Context, codec *table.Codec) ir.Attribute {
	if t, err := irtext.ParseType(c, codec.Name); err == nil && codec.Kind == table.NumbersValue {
		numbers, _ := orDynamic(v).asInts(nil)
		return ir.NewDenseArrayAttr(t, numbers...)
	}
	elements := make([]ir.Attribute, len(v.asList()))
	for i, item := range v.asList() {
		if item.kind == absent {
			item.mismatch("an item of a list")
		}
		elements[i] = item.asAttr(c, codec.Element)
	}
	return ir.NewArrayAttr(c, elements...)
}

// member returns a parameter of a type or attribute, an entry of a dictionary, or an op's attribute.
func (f *frame) member(of Value, name string) Value {
	owner := of.ref
	if of.kind == typed {
		owner = of.asType()
	}
	if e, ok := owner.(ir.Parametric); ok {
		if param, has := f.host.Param(e, name); has {
			return f.valueOf(param)
		}
	}
	switch e := owner.(type) {
	case *ir.Operation:
		return f.memberOfOp(e, name)
	case *ir.DictAttr:
		return f.valueOf(e.Get(name))
	}
	if v, has := f.builtinMember(owner, name); has {
		return v
	}
	fail("%v has no parameter '%s'", of, name)
	return Value{}
}

// memberOfOp lets only the op's own attributes hide its parts, since anyone may add a discardable one.
func (f *frame) memberOfOp(op *ir.Operation, name string) Value {
	switch {
	case op.Attr(name) != nil && !slices.ContainsFunc(op.DiscardableAttrs(), func(a ir.NamedAttr) bool { return a.Name == name }):
	case name == "name":
		return Value{kind: text, ref: op.Name()}
	case name == "operands":
		return listOf(ir.TypesOf(op.Operands()), typeValue)
	case name == "results":
		return listOf(ir.TypesOf(op.Results()), typeValue)
	}
	return f.valueOf(op.Attr(name))
}

func (f *frame) builtinMember(owner any, name string) (Value, bool) {
	if container, ok := owner.(interface{ Element() ir.Type }); ok && name == "element" {
		return typeValue(container.Element()), true
	}
	switch e := owner.(type) {
	case ir.Signature:
		types := map[string][]ir.Type{"inputs": e.Inputs(), "results": e.Results()}
		list, has := types[name]
		return listOf(list, typeValue), has
	case *ir.TupleType:
		return listOf(e.Types(), typeValue), name == "types"
	case *ir.TensorType:
		return attrValue(e.Encoding()), name == "encoding"
	case *ir.MemRefType:
		if name == "layout" {
			return attrValue(e.Layout()), true
		}
		return attrValue(e.MemorySpace()), name == "memory_space"
	case *ir.AffineMapAttr:
		count, has := map[string]int{"inputs": e.NumDims(), "symbols": e.NumSymbols(), "results": len(e.Results())}[name]
		return intValue(int64(count)), has
	case *ir.IntegerSetAttr:
		count, has := map[string]int{"inputs": e.NumDims(), "symbols": e.NumSymbols()}[name]
		return intValue(int64(count)), has
	}
	return Value{}, false
}

// attrValue keeps an attribute whole, for comparing it and for making types.
func attrValue(a ir.Attribute) Value {
	if a == nil {
		return Value{kind: absent}
	}
	return Value{kind: entity, ref: a}
}

func (v Value) asRegion() *ir.Region {
	r, ok := v.ref.(*ir.Region)
	if !ok {
		v.mismatch("a region")
	}
	return r
}

func (v Value) asEntry() *ir.Block {
	r := v.asRegion()
	if r == nil || r.Entry() == nil {
		fail("a region has no block")
	}
	return r.Entry()
}

func countBlocks(_ *frame, region Value) Value {
	var count int64
	if r := region.asRegion(); r != nil {
		for range r.Blocks() {
			count++
		}
	}
	return intValue(count)
}

func onText(test func(s, part string) bool) primitive {
	return binary(func(_ *frame, s, part Value) Value { return boolValue(test(s.asText(), part.asText())) })
}

// yields returns the types that the first block to leave a region hands on.
func yields(_ *frame, region Value) Value {
	for b := region.asEntry(); b != nil; b = b.Next() {
		last := b.Last()
		if last != nil && last.NumSuccessors() == 0 && (last.Has(ir.Terminator) || !last.Def().IsRegistered()) && !slices.Contains(last.Operands(), nil) {
			return listOf(ir.TypesOf(last.Operands()), typeValue)
		}
	}
	fail("no terminator leaves a region")
	return Value{}
}

func parent(f *frame) Value {
	f.lookedOutside = true
	op := f.fields.Operation()
	if op == nil || op.Parent() == nil {
		return Value{}
	}
	return Value{kind: entity, ref: op.Parent()}
}

// mapDims returns the dimension that each result of a map is, or -1 for the constant 0.
func mapDims(_ *frame, v Value) Value {
	m, ok := v.ref.(*ir.AffineMapAttr)
	if !ok {
		v.mismatch("an affine map")
	}
	return listOf(m.Results(), func(e *affine.Expr) Value {
		switch {
		case e.Kind() == affine.KindDim:
			return intValue(e.Value())
		case e.Kind() != affine.KindConstant || e.Value() != 0:
			fail("%v has the result %v, which is neither a dimension nor 0", m, e)
		}
		return intValue(-1)
	})
}
