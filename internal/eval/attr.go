package eval

import (
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// Lane returns lane i of a constant as a value of like's type, or poison.
func Lane(constant ir.Attribute, i int, like Value) Value {
	var bits num.Int
	switch a := constant.(type) {
	case *ir.IntegerAttr:
		bits = a.Value()
	case *ir.FloatAttr:
		bits = a.Value().Bits()
	case *ir.DenseAttr:
		if a.Len() == 0 {
			return like.poisoned()
		}
		bits = a.Bits(i)
	default:
		return like.poisoned()
	}
	if held := Unknown(ir.TypeOf(constant)); !held.HasTypeOf(like) || like.Bits.Width() == 0 {
		return like.poisoned()
	}
	return like.With(bits)
}

// Attr returns the value of an op's attribute, which may be nil. A unit
// attribute is a condition, and an enum a 64-bit integer.
func Attr(spec *table.Attr, a ir.Attribute) Value {
	if spec.Codec.Kind == table.UnitValue {
		flag, isBool := a.(*ir.IntegerAttr)
		return Bool(a != nil && (!isBool || !flag.Value().IsZero()))
	}
	isEnum := spec.Codec.Kind == table.EnumValue
	if holder, ok := a.(ir.Parametric); ok && len(ir.ParamsOf(holder)) == 1 {
		a, isEnum = ir.ParamsOf(holder)[0], true
	}
	switch n, isInteger := a.(*ir.IntegerAttr); {
	case a == nil:
		return Value{Bits: num.NewUint(64, 0), Absent: true}
	case isInteger && isEnum:
		return Value{Bits: n.Value().Resize(64, false)}
	case isInteger:
		return Unknown(n.Type()).With(n.Value())
	}
	if f, ok := a.(*ir.FloatAttr); ok {
		return Unknown(f.Type()).With(f.Value().Bits())
	}
	return Value{Poison: true}
}

// Constant returns lanes as a constant of type t: all of them, or one for a
// scalar or a splat. It returns nil if t has no such constants.
func Constant(t ir.Type, lanes ...num.Int) ir.Attribute {
	if _, shaped := t.(ir.ShapedType); !shaped && len(lanes) > 1 {
		return nil
	}
	switch t := t.(type) {
	case *ir.FloatType:
		return ir.NewWideFloatAttr(t.Context(), num.FloatFromBits(t.Format(), lanes[0]))
	case *ir.IntegerType, *ir.IndexType:
		return ir.NewWideIntegerAttr(t, lanes[0])
	case ir.ShapedType:
		_, numeric := ir.BitWidth(t.Element())
		if count, static := t.NumElements(); numeric && static && (len(lanes) == 1 || int64(len(lanes)) == count) {
			return ir.NewDenseAttr(t, lanes...)
		}
	}
	return nil
}

// TypeOf returns the type that a rule gives a new value, or nil if there is none.
func TypeOf(c *ir.Context, e table.TypeExpr, variable func(int) ir.Type) ir.Type {
	var args [2]ir.Type
	for i, arg := range e.Args {
		if args[i] = TypeOf(c, arg, variable); args[i] == nil {
			return nil
		}
	}
	switch e.Kind {
	case table.TypeOf:
		return variable(e.Ref.Index)
	case table.ElementOf:
		return ir.ElementType(args[0])
	case table.WithElement:
		return ir.WithElementType(args[0], args[1])
	case table.LiteralType:
		if e.Name == "i1" { // too common to read each time
			return c.I(1)
		}
		t, _ := text.ParseType(c, e.Name)
		return t
	}
	return nil
}
