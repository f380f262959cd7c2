package eval

// This file goes between attributes and the evaluator's values.

import (
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// IsPoison reports whether a constant is the ub dialect's poison.
func IsPoison(constant ir.Attribute) bool {
	p, ok := constant.(ir.Parametric)
	return ok && ir.DefOf(p).Shipped && ir.DefOf(p).Dialect == "ub" && ir.DefOf(p).Mnemonic == "poison"
}

// Lane returns lane i of a constant, which may be nil, as a value of like's type.
func Lane(constant ir.Attribute, i int, like Value) Value {
	var bits num.Int
	switch a := constant.(type) {
	case *ir.IntegerAttr:
		bits = a.Value()
	case *ir.FloatAttr:
		bits = a.Value().Bits()
	case *ir.DenseAttr:
		if a.Len() == 0 {
			return like.In(Unknown)
		}
		bits = a.Bits(i)
	default:
		if IsPoison(constant) {
			return like.In(Poison)
		}
		return like.In(Unknown)
	}
	if !Of(ir.TypeOf(constant)).HasTypeOf(like) || like.Bits.Width() == 0 {
		return like.In(Unknown)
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
		return Of(n.Type()).With(n.Value())
	}
	if f, ok := a.(*ir.FloatAttr); ok {
		return Of(f.Type()).With(f.Value().Bits())
	}
	return Value{State: Uncomputable}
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
