// Package grid reads the bounds of loops and slices while a program runs, and walks the points between them.
package grid

import (
	"iter"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// Points yields the counters from lower up to upper, the last changing fastest. The
// slice is used again for each point. A step that is not positive fails the run.
func Points(f *interp.Frame, lower, upper, steps []int64) iter.Seq[[]interp.Value] {
	return func(yield func([]interp.Value) bool) {
		isEmpty := false
		for d, step := range steps {
			if step <= 0 {
				f.Fail("needs a positive step, but has %d", step)
			}
			isEmpty = isEmpty || lower[d] >= upper[d]
		}
		at, point := slices.Clone(lower), make([]interp.Value, len(steps))
		for more := !isEmpty; more; more = advance(at, lower, upper, steps) {
			for d, n := range at {
				point[d] = interp.Word(uint64(n))
			}
			if !yield(point) {
				return
			}
		}
	}
}

func advance(at, lower, upper, steps []int64) bool {
	for d := len(at) - 1; d >= 0; d-- {
		// Comparing the distance cannot overflow, as the next count might.
		if uint64(upper[d]-at[d]) > uint64(steps[d]) {
			at[d] += steps[d]
			return true
		}
		at[d] = lower[d]
	}
	return false
}

// Index returns a value of the type index as a number. It fails for poison.
func Index(f *interp.Frame, slot interp.Slot) int64 {
	v := f.Get(slot)
	if v.IsPoison() {
		f.Fail("is undefined, since it depends on poison")
	}
	return int64(v.Word())
}

// Indices is Index for several values.
func Indices(f *interp.Frame, slots []interp.Slot) []int64 {
	numbers := make([]int64, len(slots))
	for i, slot := range slots {
		numbers[i] = Index(f, slot)
	}
	return numbers
}

// Mixed returns static with the next of some indices in the place of each ir.Dynamic.
func Mixed(f *interp.Frame, static []int64, dynamic []interp.Slot) []int64 {
	numbers, rest := slices.Clone(static), Indices(f, dynamic)
	for i, n := range numbers {
		if n == ir.Dynamic {
			numbers[i], rest = rest[0], rest[1:]
		}
	}
	return numbers
}
