package interp

// This file turns constants into values, and back.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// Constant returns an attribute as a value of the type t, and whether it is one.
// Dense elements for a memref are copied into new memory.
func (f *Frame) Constant(a ir.Attribute, t ir.Type) (Value, bool) {
	switch a := a.(type) {
	case *ir.IntegerAttr:
		like := laneOf(t)
		return Number(a.Value().Resize(like.Bits.Width(), a.Value().Width() > 1 && !laneOf(a.Type()).Unsigned)), isNumeric(t) && !like.IsFloat
	case *ir.FloatAttr:
		return Number(a.Value().Bits()), isNumeric(t) && a.Value().Bits().Width() == laneOf(t).Bits.Width()
	case *ir.ArrayAttr:
		if c, ok := t.(*ir.ComplexType); ok && len(a.Elements()) == 2 {
			re, isRe := f.Constant(a.Elements()[0], c.Element())
			im, isIm := f.Constant(a.Elements()[1], c.Element())
			return NewArray([]int64{2}, []Value{re, im}), isRe && isIm
		}
	case ir.ElementsAttr:
		return f.elementsConstant(a, t)
	}
	return Poison, eval.IsPoison(a)
}

func (f *Frame) elementsConstant(a ir.ElementsAttr, t ir.Type) (Value, bool) {
	shaped, isShaped := t.(ir.ShapedType)
	if !isShaped || shaped.Element() != a.ShapedType().Element() || !ir.CompatibleShapes(t, a.ShapedType()) {
		return Value{}, false
	}
	if resource, ok := a.(*ir.DenseResourceAttr); ok {
		data, _, _ := resource.Resource().Data()
		if dense, err := ir.DenseFromBytes(a.ShapedType(), []byte(data)); err == nil {
			a = dense
		}
	}
	dense, isDense := a.(*ir.DenseAttr)
	if !isDense {
		return Value{}, false
	}
	shape := dense.ShapedType().Shape()
	elements := make([]Value, f.Count(shape))
	_, isComplex := shaped.Element().(*ir.ComplexType)
	for i := range elements {
		if isComplex {
			elements[i] = NewArray([]int64{2}, []Value{Number(dense.Bits(2 * i)), Number(dense.Bits(2*i + 1))})
		} else {
			elements[i] = Number(dense.Bits(i))
		}
	}
	if hasLanes(t) {
		return NewArray(shape, elements), true
	}
	view := f.Allocate(shape)
	copy(view.Buffer.Cells, elements)
	return Wrap(view), true
}

// Attribute returns a value of the type t as a constant. Memory becomes a tensor of what it holds.
func Attribute(v Value, t ir.Type) (ir.Attribute, error) {
	if view, ok := v.ref.(*View); ok && !hasLanes(t) && view.Adapter == nil && !view.Buffer.freed {
		v = Wrap(view.contents())
	}
	if _, isArray := v.ref.(*Array); !isArray && !v.IsPoison() && !isNumeric(t) {
		return nil, errors.New("no constant holds a value of its type")
	}
	bits, err := appendBits(nil, v, ir.ElementType(t))
	if err != nil {
		return nil, err
	}
	switch t := t.(type) {
	case *ir.ComplexType:
		return ir.NewArrayAttr(t.Context(), eval.Constant(t.Element(), bits[0]), eval.Constant(t.Element(), bits[1])), nil
	case *ir.VectorType:
		return ir.NewDenseAttr(ir.NewVectorType(t.Element(), v.ref.(*Array).Shape...), bits...), nil
	case ir.ShapedType:
		return ir.NewDenseAttr(ir.NewTensorType(t.Element(), v.ref.(*Array).Shape...), bits...), nil
	}
	return eval.Constant(t, bits[0]), nil
}

func appendBits(bits []num.Int, v Value, element ir.Type) (_ []num.Int, err error) {
	if c, ok := element.(*ir.ComplexType); ok {
		element = c.Element()
	}
	array, isArray := v.ref.(*Array)
	_, isWide := v.ref.(num.Int)
	switch {
	case v.IsPoison():
		return nil, fmt.Errorf("it holds poison, after %d numbers that are not", len(bits))
	case !isNumeric(element) || v.ref != nil && !isArray && !isWide:
		return nil, errors.New("no constant holds a value of its type")
	case !isArray:
		return append(bits, v.Bits(element)), nil
	}
	bits = slices.Grow(bits, len(array.Elements))
	for i := 0; i < len(array.Elements) && err == nil; i++ {
		bits, err = appendBits(bits, array.Elements[i], element)
	}
	return bits, err
}
