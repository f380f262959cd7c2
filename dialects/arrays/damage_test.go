// This file makes near misses of valid ops: one type or attribute is changed at a time.

package arrays_test

import (
	"math"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/num"
)

// damage changes an op, or the definitions of its operands.
type damage func(op *ir.Operation)

// damagesOf returns changes that can be made to any copy of the op.
func damagesOf(op *ir.Operation) (damages []damage) {
	values := func(op *ir.Operation) []*ir.Value { return slices.Concat(op.Operands(), op.Results()) }
	types := ir.TypesOf(values(op))
	for i, t := range types {
		for _, other := range otherTypes(t) {
			damages = append(damages, func(op *ir.Operation) { values(op)[i].SetType(other) })
			if slices.Contains(types[i+1:], t) {
				// Changing equal types together gets past the checks that they are equal.
				damages = append(damages, func(op *ir.Operation) { replaceType(values(op), t, other) })
			}
		}
	}
	for _, a := range op.Attrs() {
		for _, other := range otherAttrs(a.Value) {
			damages = append(damages, func(op *ir.Operation) { op.SetAttr(a.Name, other) })
		}
	}
	return damages
}

func replaceType(values []*ir.Value, from, to ir.Type) {
	for _, v := range values {
		if v.Type() == from {
			v.SetType(to)
		}
	}
}

func otherTypes(t ir.Type) []ir.Type {
	c := t.Context()
	f32 := c.Float(num.F32)
	scalars := []ir.Type{c.I(1), c.I(32), ir.NewIntegerType(c, 8, ir.Unsigned), c.Index(), f32}
	element, shape := ir.ElementType(t), []int64{2}
	shaped, isShaped := t.(ir.ShapedType)
	if isShaped && shaped.HasRank() {
		shape = shaped.Shape()
	}
	if !isShaped && !slices.Contains(scalars, t) {
		element = f32
	}
	others := append(slices.Clone(scalars), ir.NewComplexType(f32), ir.NewTupleType(c), c.None(),
		ir.NewTensorType(element, shape...), ir.NewUnrankedTensorType(element),
		ir.NewMemRefType(element, shape, nil, nil), ir.NewUnrankedMemRefType(element, nil), ir.NewVectorType(f32, 2))
	if isShaped {
		for _, scalar := range scalars {
			others = append(others, shaped.WithElement(scalar))
		}
		for _, sizes := range otherLists(shape, 0, 1, ir.Dynamic, 1<<40) {
			others = append(others, withShape(shaped, sizes))
		}
	}
	if v, ok := t.(*ir.VectorType); ok && len(shape) > 0 {
		others = append(others, ir.NewScalableVectorType(element, shape, slices.Repeat([]bool{!v.IsScalable()}, len(shape))))
	}
	if _, ok := t.(*ir.MemRefType); ok {
		strides := ir.NewStridedLayoutAttr(c, slices.Repeat([]int64{2}, len(shape)), ir.Dynamic)
		others = append(others, ir.NewMemRefType(element, shape, strides, nil), ir.NewMemRefType(element, shape, nil, ir.NewIntegerAttr(c.I(64), 3)))
	}
	return slices.DeleteFunc(others, func(other ir.Type) bool { return other == t || other == nil })
}

// withShape returns a type of the same kind, or nil if that cannot have the shape.
func withShape(t ir.ShapedType, shape []int64) ir.Type {
	switch t.(type) {
	case *ir.TensorType:
		return ir.NewTensorType(t.Element(), shape...)
	case *ir.MemRefType:
		return ir.NewMemRefType(t.Element(), shape, nil, nil)
	}
	if slices.ContainsFunc(shape, func(size int64) bool { return size <= 0 }) {
		return nil
	}
	return ir.NewVectorType(t.Element(), shape...)
}

// otherLists returns the list with an item added, dropped or moved, or replaced by an odd one.
func otherLists[T any](list []T, odd ...T) [][]T {
	others := [][]T{nil}
	for _, item := range odd {
		others = append(others, append(slices.Clone(list), item))
	}
	if len(list) == 0 {
		return others
	}
	last := len(list) - 1
	others = append(others, list[1:], list[:last], slices.Concat(list[:1], list), slices.Concat(list[1:], list[:1]))
	for i := range list {
		for _, item := range odd {
			others = append(others, slices.Concat(list[:i], []T{item}, list[i+1:]))
		}
	}
	return others
}

var oddNumbers = []int64{0, 1, 3, -1, -2, math.MaxInt32, math.MaxInt64, math.MinInt64}

// otherAttrs has nil for the attribute's removal.
func otherAttrs(a ir.Attribute) []ir.Attribute {
	c := a.Context()
	one := ir.NewIntegerAttr(c.I(64), 1)
	return append(variantsOf(a), nil, one, ir.NewUnitAttr(c), ir.NewStringAttr(c, "x"), ir.NewArrayAttr(c, one), ir.NewDenseArrayAttr(c.I(64), 1))
}

// variantsOf returns attributes of the same kind.
func variantsOf(a ir.Attribute) (others []ir.Attribute) {
	c := a.Context()
	switch a := a.(type) {
	case *ir.IntegerAttr:
		for _, n := range oddNumbers {
			others = append(others, ir.NewIntegerAttr(a.Type(), n))
		}
	case *ir.DenseArrayAttr:
		if _, ok := a.Element().(*ir.IntegerType); !ok {
			break
		}
		for _, list := range otherLists(a.Int64s(), oddNumbers...) {
			others = append(others, ir.NewDenseArrayAttr(a.Element(), list...))
		}
	case *ir.ArrayAttr:
		var odd []ir.Attribute
		if len(a.Elements()) > 0 {
			odd = variantsOf(a.Elements()[0])
		}
		for _, list := range otherLists(a.Elements(), append(odd, ir.NewUnitAttr(c))...) {
			others = append(others, ir.NewArrayAttr(c, list...))
		}
	case *ir.AffineMapAttr:
		dims, symbols := a.NumDims(), a.NumSymbols()
		odd := []*affine.Expr{affine.Constant(0), affine.Constant(-1)}
		if dims > 0 {
			odd = append(odd, affine.Dim(dims-1))
		}
		for _, list := range otherLists(a.Results(), odd...) {
			others = append(others, ir.NewAffineMapAttr(c, dims, symbols, list...))
		}
		others = append(others, ir.NewAffineMapAttr(c, dims+1, symbols, a.Results()...), ir.NewAffineMapAttr(c, dims, symbols+1, a.Results()...))
	case *ir.TypeAttr:
		for _, t := range otherTypes(a.Value()) {
			others = append(others, ir.NewTypeAttr(t))
		}
	}
	return others
}
