// Package liveness finds which values a program needs, and where it needs them.
package liveness

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/dataflow"
)

// Needed returns a test for the values inside root that can matter: to an op
// with side effects, to the way that control takes, or to a caller out of sight.
// A value that only feeds itself round a loop, or an argument that its function ignores, does not.
func Needed(root ir.Op) func(*ir.Value) bool {
	facts := dataflow.Backward[bool]{
		Lattice: dataflow.Lattice[bool]{
			Join:    func(old, more bool) (bool, bool) { return old || more, more && !old },
			Unknown: func(*ir.Value) bool { return true },
		},
		Transfer: func(op *ir.Operation, results, operands []bool) {
			needed := len(operands) > 0 && (op.NumRegions() > 0 || slices.Contains(results, true) || op.HasSideEffects())
			for i := range operands {
				operands[i] = needed
			}
		},
	}.Solve(root)
	return func(v *ir.Value) bool {
		needed, _ := facts.Of(v)
		return needed
	}
}

// Ranges has the live values at each place in some functions: those that a later op may use.
type Ranges struct {
	// A set has positions in values, in order. It is never changed.
	values  []*ir.Value
	numbers map[*ir.Value]int32
	states  *dataflow.States[[]int32]
}

// NewRanges finds those inside root. Its cost is the number of ops times that of the values live at each.
func NewRanges(root ir.Op) *Ranges {
	r := &Ranges{numbers: map[*ir.Value]int32{}}
	for op := range root.Operation().Walk() {
		r.setOf(op.Results())
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				r.setOf(b.Args())
			}
		}
	}
	r.states = dataflow.Dense[[]int32]{
		Backward: true,
		Local:    true,
		Join:     union,
		Boundary: func(*ir.Region) []int32 { return nil },
		Transfer: func(op *ir.Operation, live []int32) []int32 { return r.update(live, op.Results(), op.Operands()) },
		Cross: func(w dataflow.Way, live []int32) []int32 {
			return r.update(live, w.Targets, slices.Concat(w.Sources, w.Reads))
		},
	}.Solve(root)
	return r
}

// Before returns the values that are live just before an op runs, in the order of their definitions.
func (r *Ranges) Before(op ir.Op) []*ir.Value { return r.valuesOf(r.states.Before(op)) }

// After returns those that are live once it has run. For a terminator they include what it passes on.
func (r *Ranges) After(op ir.Op) []*ir.Value { return r.valuesOf(r.states.After(op)) }

func (r *Ranges) valuesOf(set []int32, _ bool) (values []*ir.Value) {
	for _, n := range set {
		values = append(values, r.values[n])
	}
	return values
}

func (r *Ranges) setOf(values []*ir.Value) (set []int32) {
	for _, v := range values {
		if v == nil {
			continue
		}
		if _, known := r.numbers[v]; !known {
			r.numbers[v], r.values = int32(len(r.values)), append(r.values, v)
		}
		set = append(set, r.numbers[v])
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func (r *Ranges) update(live []int32, defined, used []*ir.Value) []int32 {
	if len(defined) > 0 {
		dead := r.setOf(defined)
		live = slices.DeleteFunc(slices.Clone(live), func(n int32) bool {
			_, isDead := slices.BinarySearch(dead, n)
			return isDead
		})
	}
	live, _ = union(live, r.setOf(used))
	return live
}

func union(old, more []int32) (joined []int32, changed bool) {
	if len(old) == 0 {
		return more, len(more) > 0
	}
	joined = make([]int32, 0, max(len(old), len(more)))
	a, b := old, more
	for len(a) > 0 && len(b) > 0 {
		least := min(a[0], b[0])
		joined = append(joined, least)
		if a[0] == least {
			a = a[1:]
		}
		if b[0] == least {
			b = b[1:]
		}
	}
	if len(joined)+len(a)+len(b) == len(old) {
		return old, false
	}
	return append(append(joined, a...), b...), true
}
