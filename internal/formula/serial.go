package formula

// This file makes kernels of one lane for work whose steps depend on each other:
// a fold that changes an array by put, and the comparisons of a sort.

import (
	"slices"

	"github.com/opgen/opgen/internal/kernel"
)

// changing is the array that a fold changes in place, with at most one write that is still to be made.
type changing struct {
	*cells
	// when is nil if there is no write.
	when    *kernel.Column
	place   kernel.Int
	columns []*kernel.Column
}

func (c changing) value() Value { return Value{kind: traced, ref: &term{kind: array, changing: &c}} }

func (v Value) asChanging() *changing {
	if t, ok := v.ref.(*term); ok {
		return t.changing
	}
	return nil
}

// foldInPlace returns the array that a fold over some points ends with, or nil.
func (f *frame) foldInPlace(space *pointSpace, start *cells, accumulator int, l loop) (result *cells) {
	f.attempt(1, func(t *Tracer) {
		own := &cells{shape: start.shape, packed: f.packedCopy(start)}
		t.Loop(space.shape, nil, func(point []kernel.Int, _ []*kernel.Column) []*kernel.Column {
			f.variables[accumulator] = changing{cells: own}.value()
			next := l.at(f, listOf(point, tracedInt)).asChanging()
			if next == nil || next.when == nil {
				panic(untraceable)
			}
			t.Store(own.packed.words, next.place, next.when, next.columns)
			return nil
		})
		t.run(nil)
		result = own
	})
	return result
}

func (f *frame) packedCopy(c *cells) *packed {
	if f.countCells(c.shape) == 0 {
		panic(untraceable)
	}
	if c.packed == nil || c.outside != nil {
		return f.pack(&cells{shape: c.shape, values: f.flatten(c)})
	}
	words := slices.Clone(c.packed.words)
	for i := range words {
		words[i] = slices.Clone(words[i])
	}
	return packWords(c.packed.layout, words)
}

func (c *changing) at(t *Tracer, point Value) Value {
	if c.when != nil {
		panic(untraceable)
	}
	return t.load(c.packed, t.placeOf(c.shape, point.asList()), t.Reload)
}

func (c *changing) put(t *Tracer, point, element Value) Value {
	if c.when != nil {
		panic(untraceable)
	}
	element = zip(c.packed.layout, element, func(_, word Value) Value { return word })
	return changing{c.cells, t.Word(1), t.placeOf(c.shape, point.asList()), t.columns(element)}.value()
}

// or returns c where a condition holds, and other elsewhere. Only one of them may have a write.
func (c *changing) or(t *Tracer, other *changing, condition *kernel.Column) Value {
	switch {
	case other == nil || c.when != nil && other.when != nil:
		panic(untraceable)
	case other.when != nil:
		return other.or(t, c, t.Not(condition))
	case c.when == nil:
		return c.value()
	}
	return changing{c.cells, t.Select(condition, c.when, condition), c.place, c.columns}.value()
}

// sortAtOnce returns a list of integers in the order of a sort, or nil.
func (f *frame) sortAtOnce(values []Value, first int, l loop) (sorted []Value) {
	f.attempt(1, func(t *Tracer) {
		numbers, known := listValue(values).asInts(nil)
		if !known {
			panic(untraceable)
		}
		x, a := t.Input(slices.Min(numbers), slices.Max(numbers))
		y, b := t.Input(slices.Min(numbers), slices.Max(numbers))
		f.variables[first] = tracedInt(x)
		before := t.Keep(t.column(l.at(f, tracedInt(y)).asTest()))
		steps := 1 + int64(min(t.Work(), 1<<62))
		slices.SortStableFunc(numbers, func(m, n int64) int {
			f.spend(steps)
			*a, *b = uint64(m), uint64(n)
			t.Step()
			return -int(before[0])
		})
		t.finish()
		sorted = listOf(numbers, intValue).asList()
	})
	return sorted
}
