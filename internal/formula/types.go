package formula

// This file asks about types, and makes them.

import (
	"maps"
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/strided"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	irtext "github.com/opgen/opgen/ir/text"
)

// ofType is a primitive on a type, or on whatever has one.
func ofType(apply func(t ir.Type) Value) primitive {
	return unary(func(_ *frame, v Value) Value { return apply(v.asType()) })
}

func defineTypes() {
	maps.Copy(primitives, map[string]primitive{
		"type": ofType(typeValue), "shape": unary(shapeOf), "element": ofType(func(t ir.Type) Value { return typeValue(ir.ElementType(t)) }),
		"declared": ofType(func(t ir.Type) Value { return dimensions(t, intValue) }),
		"rank": unary(func(f *frame, v Value) Value {
			shape := shapeOf(f, v)
			if shape.isVague() {
				return shape
			}
			return intValue(int64(len(shape.asList())))
		}),
		"scalable": ofType(scalableOf), "width": ofType(widthOf),
		"strides": ofType(func(t ir.Type) Value { return listOf(layoutOf(t).Strides, sizeValue) }),
		"offset":  ofType(func(t ir.Type) Value { return sizeValue(layoutOf(t).Offset) }),
		"is_strided": ofType(func(t ir.Type) Value {
			_, ok := strided.Of(t)
			return boolValue(ok)
		}),
		"fits": binary(func(_ *frame, a, b Value) Value { return boolValue(fits(a.asType(), b.asType())) }),

		"free":   func([]code) code { return func(f *frame) Value { return Value{typ, 1, f.host.Context.None()} } },
		"Tensor": container(makeTensor), "Vector": container(makeVector), "MemRef": container(makeMemRef),
		"Assumed": ofType(func(t ir.Type) Value { return Value{typ, 1, t} }),
		"Complex": ofType(func(t ir.Type) Value { return typeValue(ir.NewComplexType(t)) }),
		"WithElement": binary(func(_ *frame, of, element Value) Value {
			return Value{typ, element.freedom(), ir.WithElementType(of.asType(), element.asType())}
		}),
		"Tuple": unary(func(f *frame, l Value) Value {
			return ifKnown(func() ir.Type { return ir.NewTupleType(f.host.Context, l.asTypes()...) }, l)
		}),
		"Function": binary(func(f *frame, in, out Value) Value {
			return ifKnown(func() ir.Type { return ir.NewFunctionType(f.host.Context, in.asTypes(), out.asTypes()) }, in, out)
		}),
		"Integer": unary(func(f *frame, width Value) Value {
			if width.asInt() < 0 || width.n >= 1<<24 {
				fail("there is no integer type of width %v", width)
			}
			return typeValue(f.host.Context.I(int(width.n)))
		}),
		"Strided": comparison(func(f *frame, strides, offset Value) Value {
			if strides.isVague() {
				return strides
			}
			numbers, _ := orDynamic(strides).asInts(nil)
			return Value{kind: entity, ref: ir.NewStridedLayoutAttr(f.host.Context, numbers, orDynamic(offset).asInt())}
		}),
	})
	forms["is"] = func(c *compiler, args []*node) code {
		test := c.host.Test(c.Tests[args[1].index()])
		return ofType(func(t ir.Type) Value { return boolValue(test(t)) })(c.all(args[:1]))
	}
	forms["exact"] = func(c *compiler, args []*node) code {
		parsed := sync.OnceValues(func() (ir.Type, error) { return irtext.ParseType(c.host.Context, args[0].text()) })
		return func(*frame) Value {
			t, err := parsed()
			if err != nil {
				fail("the type %s cannot be read", args[0].text())
			}
			return typeValue(t)
		}
	}
	forms["new"] = func(c *compiler, args []*node) code {
		name, isType := args[0].text()[1:], args[0].text()[0] == '!'
		return variadic(func(f *frame, params []Value) Value { return f.instantiate(name, isType, params) })(c.all(args[1:]))
	}
}

// freedom is 1 for a type whose element type is left free.
func (v Value) freedom() int64 {
	if v.kind == typ {
		return v.n
	}
	return 0
}

func (v Value) asTypes() []ir.Type {
	types := make([]ir.Type, len(v.asList()))
	for i, item := range v.asList() {
		types[i] = item.asType()
	}
	return types
}

// ifKnown makes a type, unless an item of one of the lists is unknown.
func ifKnown(build func() ir.Type, lists ...Value) Value {
	if slices.ContainsFunc(lists, func(l Value) bool { return slices.ContainsFunc(l.asList(), Value.isVague) }) {
		return Value{}
	}
	return typeValue(build())
}

// dimensions returns the sizes that a type declares. One that is not shaped has none.
func dimensions(t ir.Type, size func(int64) Value) Value {
	shaped, ok := t.(ir.ShapedType)
	switch {
	case !ok:
		return listValue(nil)
	case !shaped.HasRank():
		return Value{}
	}
	return listOf(shaped.Shape(), size)
}

// shapeOf goes by the data where that is known, and else by the type. In a run, vscale is 1.
func shapeOf(f *frame, v Value) Value {
	if data := v.content(); data.kind == array {
		return listOf(data.asCells().shape, intValue)
	}
	t := v.asType()
	if value, ok := v.ref.(*typedValue); ok && value.shape != nil {
		return value.shape()
	}
	shape := dimensions(t, sizeValue)
	if vector, ok := t.(*ir.VectorType); ok && f.run == nil {
		for d, scalable := range vector.ScalableDims() {
			if scalable {
				shape.asList()[d] = Value{}
			}
		}
	}
	return shape
}

func scalableOf(t ir.Type) Value {
	if vector, ok := t.(*ir.VectorType); ok {
		return listOf(vector.ScalableDims(), boolValue)
	}
	return dimensions(t, func(int64) Value { return boolValue(false) })
}

func widthOf(t ir.Type) Value {
	element := ir.ElementType(t)
	if c, isComplex := element.(*ir.ComplexType); isComplex {
		return intValue(2 * widthOf(c.Element()).n)
	}
	width, ok := ir.BitWidth(element)
	if !ok {
		fail("%v has no width", element)
	}
	return intValue(int64(width))
}

func layoutOf(t ir.Type) strided.Layout {
	layout, ok := strided.Of(t)
	if !ok {
		fail("%v has no strides", t)
	}
	return layout
}

// fits reports whether two types may be the same at run time.
func fits(a, b ir.Type) bool {
	if x, isTuple := a.(*ir.TupleType); isTuple && a != b {
		y, isTuple := b.(*ir.TupleType)
		return isTuple && slices.EqualFunc(x.Types(), y.Types(), fits)
	}
	x, xShaped := a.(ir.ShapedType)
	y, yShaped := b.(ir.ShapedType)
	if a == b || !xShaped || !yShaped {
		return a == b
	}
	if x.Element() != y.Element() || !ir.CompatibleShapes(a, b) {
		return false
	}
	switch x := x.(type) {
	case *ir.TensorType:
		other, same := y.(*ir.TensorType)
		return same && allowsShapeOf(x, other) && allowsShapeOf(other, x)
	case *ir.MemRefType:
		other, same := y.(*ir.MemRefType)
		return same && x.MemorySpace() == other.MemorySpace() && (!x.HasRank() || !y.HasRank() || layoutsFit(x, other))
	case ir.Parametric:
		other, same := y.(ir.Parametric)
		return same && ir.DefOf(x) == ir.DefOf(other) && differInShapeAlone(x, other)
	}
	return false
}

func allowsShapeOf(t, other *ir.TensorType) bool {
	encoding, ok := t.Encoding().(ir.TensorEncoding)
	return !ok || !other.HasRank() || encoding.AllowsShape(other.Shape())
}

func differInShapeAlone(a, b ir.Parametric) bool {
	differences := 0
	for i, param := range ir.ParamsOf(a) {
		if param != ir.ParamsOf(b)[i] {
			differences++
		}
	}
	return differences == 1 && !slices.Equal(a.(ir.ShapedType).Shape(), b.(ir.ShapedType).Shape())
}

func layoutsFit(a, b *ir.MemRefType) bool {
	x, xStrided := strided.Of(a)
	y, yStrided := strided.Of(b)
	agree := func(m, n int64) bool { return m == n || m == ir.Dynamic || n == ir.Dynamic }
	return a.Layout() == b.Layout() || xStrided && yStrided && agree(x.Offset, y.Offset) && slices.EqualFunc(x.Strides, y.Strides, agree)
}

// container is a primitive that takes a shape, an element type and more. The shape
// that it hands on is nil if the rank is unknown, and the type may be nil for unknown.
func container(build func(shape []int64, element ir.Type, more []Value) ir.Type) primitive {
	return variadic(func(_ *frame, args []Value) Value {
		if slices.ContainsFunc(args[1:], Value.isVague) {
			return Value{}
		}
		var shape []int64
		if !args[0].isVague() {
			shape, _ = orDynamic(args[0]).asInts([]int64{})
		}
		if len(shape) > irtext.MaxDepth || slices.ContainsFunc(shape, func(size int64) bool { return size < 0 && size != ir.Dynamic }) {
			fail("no type has the shape %v", args[0])
		}
		t := build(shape, args[1].asType(), args[2:])
		if t == nil {
			return Value{}
		}
		return Value{typ, args[1].freedom(), t}
	})
}

// optionalAttr returns an argument that may be left out, or absent.
func optionalAttr(args []Value, i int, c *ir.Context) ir.Attribute {
	if i >= len(args) {
		return nil
	}
	return args[i].asAttr(c, nil)
}

func makeTensor(shape []int64, element ir.Type, more []Value) ir.Type {
	if shape == nil {
		return ir.NewUnrankedTensorType(element)
	}
	return ir.NewTensorType(element, shape...).WithEncoding(optionalAttr(more, 0, element.Context()))
}

func makeVector(shape []int64, element ir.Type, more []Value) ir.Type {
	if shape == nil || slices.Contains(shape, ir.Dynamic) {
		return nil
	}
	if slices.Contains(shape, 0) {
		fail("a vector cannot have the shape %v", listOf(shape, intValue))
	}
	var scalable []bool
	for _, flags := range more {
		for _, flag := range flags.asList() {
			scalable = append(scalable, flag.asCondition().isTrue())
		}
	}
	return ir.NewScalableVectorType(element, shape, scalable)
}

func makeMemRef(shape []int64, element ir.Type, more []Value) ir.Type {
	c := element.Context()
	if shape == nil {
		return ir.NewUnrankedMemRefType(element, optionalAttr(more, 1, c))
	}
	return ir.NewMemRefType(element, shape, optionalAttr(more, 0, c), optionalAttr(more, 1, c))
}

// instantiate makes a dialect's own type or attribute from all its parameters.
func (f *frame) instantiate(name string, isType bool, params []Value) Value {
	if slices.ContainsFunc(params, Value.isVague) {
		return Value{}
	}
	e := f.host.Make(name, isType, func(i int, spec *table.Attr) ir.Attribute { return params[i].asAttr(f.host.Context, &spec.Codec) })
	if e == nil {
		return Value{}
	}
	if t, ok := e.(ir.Type); ok {
		return Value{typ, slices.MaxFunc(append(params, Value{}), func(a, b Value) int { return int(a.freedom() - b.freedom()) }).freedom(), t}
	}
	return Value{kind: entity, ref: e}
}
