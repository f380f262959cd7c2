package impl

// This file converts between attributes and the Go values of generated
// accessors. Reading an attribute of the wrong kind gives a zero value, so
// that accessors are safe on IR that has not been verified.

import (
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

type integer interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// scalarType returns the builtin type that is spelt by one word.
func scalarType(c *ir.Context, name string) ir.Type {
	prefix, digits, _ := strings.Cut(name, "i")
	switch {
	case name == "index":
		return c.Index()
	case name == "none":
		return c.None()
	case digits == "":
		format, _ := num.FormatNamed(name)
		return c.Float(format)
	}
	width, _ := strconv.Atoi(digits)
	return ir.NewIntegerType(c, width, ir.Signedness(len(prefix)*(strings.Index("su", prefix)+1)))
}

// As returns a as a T, or the zero T.
func As[T ir.Entity](a ir.Entity) T {
	t, _ := a.(T)
	return t
}

// Erase returns a as an Attribute that is nil if a is a nil pointer.
//
//go:noinline
func Erase[T interface {
	comparable
	ir.Attribute
}](a T) ir.Attribute {
	if zero := *new(T); a == zero {
		return nil
	}
	return a
}

// Int reads an integer, or an enum that is stored by name.
func Int[N integer](a ir.Attribute) N {
	if named, ok := a.(ir.Parametric); ok && len(ir.ParamsOf(named)) > 0 {
		a = ir.ParamsOf(named)[0]
	}
	if n, ok := a.(*ir.IntegerAttr); ok {
		if isSigned := N(0)-1 < 0; isSigned {
			return N(n.Int64())
		}
		return N(n.Value().Uint64())
	}
	return 0
}

// IntAttr returns v as an integer of the named type.
//
//go:noinline
func IntAttr[N integer](c *ir.Context, typeName string, v N) ir.Attribute {
	return ir.NewIntegerAttr(scalarType(c, typeName), int64(v))
}

// Bool reads a boolean, or the presence of a unit attribute.
func Bool(a ir.Attribute) bool { return is[*ir.UnitAttr](a) || Int[uint8](a) != 0 }

// UnitAttr returns the unit attribute if set, and else nil.
//
//go:noinline
func UnitAttr(c *ir.Context, set bool) ir.Attribute {
	if !set {
		return nil
	}
	return ir.NewUnitAttr(c)
}

// Float reads a float.
func Float[F ~float32 | ~float64](a ir.Attribute) F {
	if f, ok := a.(*ir.FloatAttr); ok {
		return F(f.Value().Float64())
	}
	return 0
}

// FloatAttr returns v as a float of the named type.
//
//go:noinline
func FloatAttr[F ~float32 | ~float64](c *ir.Context, typeName string, v F) ir.Attribute {
	return ir.NewFloatAttr(scalarType(c, typeName).(*ir.FloatType), float64(v))
}

// String reads a string, or the name in a flat symbol reference.
//
//go:noinline
func String(a ir.Attribute) string {
	switch a := a.(type) {
	case *ir.StringAttr:
		return a.Value()
	case *ir.SymbolRefAttr:
		return a.Root()
	}
	return ""
}

// TypeIn reads the type that a TypeAttr holds.
//
//go:noinline
func TypeIn[T ir.Type](a ir.Attribute) T {
	if holder, ok := a.(*ir.TypeAttr); ok {
		return As[T](holder.Value())
	}
	return *new(T)
}

// TypeAttr returns t as an attribute, or nil for a nil t.
//
//go:noinline
func TypeAttr[T interface {
	comparable
	ir.Type
}](t T) ir.Attribute {
	if zero := *new(T); t == zero {
		return nil
	}
	return ir.NewTypeAttr(t)
}

// Ints reads a dense array of integers.
//
//go:noinline
func Ints[N integer](a ir.Attribute) []N {
	array := As[*ir.DenseArrayAttr](a)
	if array == nil {
		return nil
	}
	values := make([]N, array.Len())
	for i := range values {
		values[i] = N(array.Bits(i).Int64())
	}
	return values
}

// IntsAttr returns a dense array of the named type.
//
//go:noinline
func IntsAttr[N ~int8 | ~int16 | ~int32 | ~int64](c *ir.Context, typeName string, values []N) ir.Attribute {
	return ir.NewDenseArrayAttr(scalarType(c, typeName), values...)
}

// List reads an array attribute, each element with read.
//
//go:noinline
func List[T any](a ir.Attribute, read func(ir.Attribute) T) []T {
	var values []T
	for _, element := range As[*ir.ArrayAttr](a).Elements() {
		values = append(values, read(element))
	}
	return values
}

// ListAttr returns an array attribute, each element made by write.
//
//go:noinline
func ListAttr[T any](c *ir.Context, values []T, write func(T) ir.Attribute) ir.Attribute {
	elements := make([]ir.Attribute, len(values))
	for i, v := range values {
		elements[i] = write(v)
		if elements[i] == nil {
			panic("a list of attributes or types has nil at index " + strconv.Itoa(i))
		}
	}
	return ir.NewArrayAttr(c, elements...)
}

// Unless returns a, or nil if absent is set.
func Unless(absent bool, a ir.Attribute) ir.Attribute {
	if absent {
		return nil
	}
	return a
}
