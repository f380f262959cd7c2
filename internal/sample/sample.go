// Package sample makes random attributes, constants and ops from the tables of any
// dialect. What it makes is only likely to be valid: the verifier has the last word.
package sample

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// Pick returns one of some items.
func Pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// Integer returns a small integer as a number of like's type.
func Integer(like eval.Value, n int64) num.Int {
	if like.IsFloat {
		return num.NewFloat(like.Format, float64(n)).Bits()
	}
	return num.NewInt(like.Bits.Width(), n)
}

// Number returns a number of like's type: often a small one or an edge.
func Number(random *rand.Rand, like eval.Value) num.Int {
	width := like.Bits.Width()
	switch n := random.IntN(10); {
	case n < 3:
		return Integer(like, random.Int64N(4)-1)
	case n < 6:
		return Integer(like, random.Int64N(24)-4)
	case like.IsFloat && n == 6:
		return num.NewFloat(like.Format, Pick(random, math.Inf(1), math.Inf(-1), math.NaN(), math.Copysign(0, -1), 1e-40, 3e38)).Bits()
	case like.IsFloat:
		return num.NewFloat(like.Format, random.NormFloat64()*10).Bits()
	case n == 6:
		return Pick(random, num.MinSigned(width), num.MinSigned(width).Not(), num.NewInt(width, int64(width)))
	}
	return num.NewUint(width, random.Uint64()).Shl(64).Or(num.NewUint(width, random.Uint64())).Shr(random.IntN(max(width, 1)), true)
}

// Constant returns one of the type t, whose numbers number gives, or nil if the type has none or is large.
// That of a memref is a tensor.
func Constant(t ir.Type, number func(like eval.Value, i int) num.Int) ir.Attribute {
	const mostElements = 1 << 12
	element, parts := ir.ElementType(t), int64(1)
	if complexType, ok := element.(*ir.ComplexType); ok {
		element, parts = complexType.Element(), 2
	}
	shaped, isShaped := t.(ir.ShapedType)
	count, static := int64(1), true
	if isShaped {
		count, static = shaped.NumElements()
	}
	like := eval.Of(element)
	if like.Bits.Width() == 0 || like.Bits.Width() > 1<<10 || !static || count > mostElements {
		return nil
	}
	bits := make([]num.Int, count*parts)
	for i := range bits {
		bits[i] = number(like, i)
	}
	switch t.(type) {
	case *ir.TensorType, *ir.VectorType:
		return ir.NewDenseAttr(shaped, bits...)
	case ir.ShapedType:
		return ir.NewDenseAttr(ir.NewTensorType(shaped.Element(), shaped.Shape()...), bits...)
	case *ir.ComplexType:
		return ir.NewArrayAttr(t.Context(), eval.Constant(element, bits[0]), eval.Constant(element, bits[1]))
	}
	return eval.Constant(t, bits[0])
}

var attrTexts = []string{
	`"a"`, "@a", "i32", "f32", "[]", "[0]", "[1]", "[0, 1]", "[1, 0]", "[1, 1]", "[[0]]", "[[0, 1]]", "[[0], [1]]", "[[0, 1], [2]]", "[true]", "[false]", "[true, false]",
	"{}", "0", "1", "true", "1.0", "affine_map<() -> (0)>", "affine_map<() -> (3)>", "affine_map<(a) -> (a)>", "affine_map<(a) -> (a * 2 + 1)>",
	"affine_map<(a, b) -> (a, b)>", "affine_map<(a, b) -> (b, a)>", "affine_map<(a, b) -> (a + b mod 3)>", "affine_set<(a) : (a - 1 >= 0)>",
	"array<i64>", "array<i32>", "array<i1>",
}

// Others returns some attributes, of any kind, that meet a constraint.
func Others(c *ir.Context, spec *table.Attr) (attrs []ir.Attribute) {
	allows := impl.Test(c, spec.Constraint)
	for _, written := range attrTexts {
		if a, err := text.ParseAttr(c, written); err == nil && allows(a) {
			attrs = append(attrs, a)
		}
	}
	return attrs
}

// Shapes has those that sample types take.
var Shapes = [][]int64{{2}, {3}, {4}, {2, 2}, {2, 3}, {3, 2}, {1, 2, 3}, {}}

// Types returns some element types, each alone and in containers of some shapes.
func Types(elements []ir.Type, shapes [][]int64) (types []ir.Type) {
	for _, element := range elements {
		types = append(types, element)
		_, isNumber := ir.BitWidth(element)
		for _, shape := range shapes {
			if ir.ElementType(element) == element {
				types = append(types, ir.NewTensorType(element, shape...), ir.NewMemRefType(element, shape, nil, nil))
			}
			if isNumber {
				types = append(types, ir.NewVectorType(element, shape...))
			}
		}
	}
	return slices.Clip(types)
}
