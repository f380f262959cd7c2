package memref

// This file finds how far apart a layout puts the neighbours in each dimension,
// and checks that a subview's type agrees with its source about that.

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
)

func isStridedMemRef(t ir.Type) bool {
	_, strided := stridesOf(t)
	return strided
}

// stridesOf returns the stride of each dimension of a ranked memref, if its layout has them.
func stridesOf(t ir.Type) ([]int64, bool) {
	m, ok := t.(*ir.MemRefType)
	if !ok || !m.HasRank() {
		return nil, false
	}
	rank := len(m.Shape())
	switch layout := m.Layout().(type) {
	case nil:
		return rowMajorStrides(m.Shape()), true
	case *ir.StridedLayoutAttr:
		return layout.Strides(), len(layout.Strides()) == rank
	case *ir.AffineMapAttr:
		if layout.NumDims() != rank || len(layout.Results()) != 1 {
			return nil, false
		}
		strides := make([]int64, rank)
		return strides, addStrides(strides, layout.Results()[0], 1)
	}
	return nil, false
}

func rowMajorStrides(shape []int64) []int64 {
	strides, stride := make([]int64, len(shape)), int64(1)
	for d, size := range slices.Backward(shape) {
		strides[d] = stride
		// No stride matters in an empty array, and MLIR leaves those outside a size of 0 open.
		if size == 0 {
			size = ir.Dynamic
		}
		stride = times(stride, size)
	}
	return strides
}

// addStrides adds factor times the coefficient of each dimension in e, and
// reports whether e is linear.
func addStrides(strides []int64, e *affine.Expr, factor int64) bool {
	lhs, rhs := e.Operands()
	switch e.Kind() {
	case affine.KindConstant, affine.KindSymbol:
		return true
	case affine.KindDim:
		strides[e.Value()] = combine((*big.Int).Add, strides[e.Value()], factor)
		return true
	case affine.KindAdd:
		return addStrides(strides, lhs, factor) && addStrides(strides, rhs, factor)
	case affine.KindMul:
		if rhs.HasDim() {
			lhs, rhs = rhs, lhs
		}
		scale := ir.Dynamic
		if rhs.Kind() == affine.KindConstant {
			scale = rhs.Value()
		}
		return !rhs.HasDim() && addStrides(strides, lhs, times(factor, scale))
	}
	return false
}

func times(a, b int64) int64 {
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

func verifySubViewOp(op SubViewOp) error {
	source, _ := stridesOf(op.Source().Type())
	got, _ := stridesOf(op.Result().Type())
	sizes, steps := op.StaticSizes(), op.StaticStrides()
	if len(sizes) != len(source) || len(steps) != len(source) {
		return fmt.Errorf("needs a size and a stride for each of the %d dimensions of its source", len(source))
	}
	want := make([]int64, len(source))
	for d := range want {
		want[d] = times(source[d], steps[d])
	}
	if !slices.Equal(keptStrides(want, sizes, got), got) {
		return fmt.Errorf("needs its result to have the strides of %v, or those less some of dimensions of size 1, but gives %v",
			ir.NewStridedLayoutAttr(op.Operation().Context(), want, 0), op.Result().Type())
	}
	return nil
}

// keptStrides leaves out the stride of each dimension of size 1 for which reduced
// has no place. Of several with one stride, the first ones go.
func keptStrides(strides, sizes, reduced []int64) []int64 {
	surplus := map[int64]int{}
	for _, stride := range strides {
		surplus[stride]++
	}
	for _, stride := range reduced {
		surplus[stride]--
	}
	var kept []int64
	for d, stride := range strides {
		if sizes[d] == 1 && surplus[stride] > 0 {
			surplus[stride]--
		} else {
			kept = append(kept, stride)
		}
	}
	return kept
}
