// Package strided finds where a memref's layout puts its elements. What is not
// known until run time is ir.Dynamic.
package strided

import (
	"math/big"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
)

// Layout is the distance between neighbours in each dimension, and the place of the first element.
type Layout struct {
	Strides []int64
	Offset  int64
}

// Of returns the layout of a ranked memref, if that has strides.
func Of(t ir.Type) (Layout, bool) {
	m, ok := t.(*ir.MemRefType)
	if !ok || !m.HasRank() {
		return Layout{}, false
	}
	rank := len(m.Shape())
	switch layout := m.Layout().(type) {
	case nil:
		return Layout{Strides: rowMajorStrides(m.Shape())}, true
	case *ir.StridedLayoutAttr:
		return Layout{layout.Strides(), layout.Offset()}, len(layout.Strides()) == rank
	case *ir.AffineMapAttr:
		l := Layout{Strides: make([]int64, rank)}
		linear := layout.NumDims() == rank && len(layout.Results()) == 1 && l.add(layout.Results()[0], 1)
		return l, linear
	}
	return Layout{}, false
}

func rowMajorStrides(shape []int64) []int64 {
	strides, stride := make([]int64, len(shape)), int64(1)
	for d, size := range slices.Backward(shape) {
		strides[d] = stride
		// No stride matters in an empty array, and MLIR leaves those outside a size of 0 open.
		if size == 0 {
			size = ir.Dynamic
		}
		stride = Times(stride, size)
	}
	return strides
}

// add adds factor times e to the layout, and reports whether e is linear.
func (l *Layout) add(e *affine.Expr, factor int64) bool {
	lhs, rhs := e.Operands()
	switch e.Kind() {
	case affine.KindConstant:
		l.Offset = combine((*big.Int).Add, l.Offset, Times(factor, e.Value()))
		return true
	case affine.KindSymbol:
		l.Offset = ir.Dynamic
		return true
	case affine.KindDim:
		l.Strides[e.Value()] = combine((*big.Int).Add, l.Strides[e.Value()], factor)
		return true
	case affine.KindAdd:
		return l.add(lhs, factor) && l.add(rhs, factor)
	case affine.KindMul:
		if rhs.HasDim() {
			lhs, rhs = rhs, lhs
		}
		scale := ir.Dynamic
		if rhs.Kind() == affine.KindConstant {
			scale = rhs.Value()
		}
		return !rhs.HasDim() && l.add(lhs, Times(factor, scale))
	}
	return false
}

// Times multiplies two sizes or strides.
func Times(a, b int64) int64 {
	if a == 0 || b == 0 {
		return 0
	}
	return combine((*big.Int).Mul, a, b)
}

// combine gives ir.Dynamic if either side is that, or if the result does not fit.
func combine(operator func(z, x, y *big.Int) *big.Int, a, b int64) int64 {
	result := operator(new(big.Int), big.NewInt(a), big.NewInt(b))
	if a == ir.Dynamic || b == ir.Dynamic || !result.IsInt64() {
		return ir.Dynamic
	}
	return result.Int64()
}
