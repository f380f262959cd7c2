package memref

// This file checks that a subview's type agrees with its source about strides.

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/internal/strided"

	"github.com/opgen/opgen/ir"
)

func isStridedMemRef(t ir.Type) bool {
	_, ok := strided.Of(t)
	return ok
}

func stridesOf(t ir.Type) ([]int64, bool) {
	layout, ok := strided.Of(t)
	return layout.Strides, ok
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
		want[d] = strided.Times(source[d], steps[d])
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
