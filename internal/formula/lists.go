package formula

// This file holds the primitives on lists. A list may be known though some of its items are not.

import (
	"cmp"
	"maps"
	"slices"

	"github.com/opgen/opgen/ir"
)

func defineLists() {
	maps.Copy(primitives, map[string]primitive{
		"list": makeList, "concat": variadic(concat), "slice": variadic(slice), "range": variadic(count), "min": extreme("min", -1), "max": extreme("max", 1),
		"len":      unary(func(_ *frame, l Value) Value { return intValue(int64(len(l.asList()))) }),
		"index":    binary(index),
		"sorted":   unary(sorted),
		"distinct": unary(distinct),
		"reversed": unary(func(f *frame, l Value) Value {
			values := slices.Clone(f.itemsOf(l))
			slices.Reverse(values)
			return listValue(values)
		}),
		"contains": comparison(func(f *frame, l, item Value) Value {
			_, found := f.search(l, item)
			return found
		}),
		"position":   comparison(position),
		"sum":        unary(sum),
		"product":    unary(product),
		"merge":      unary(merge),
		"mixed":      binary(mixed),
		"or_dynamic": func(args []code) code { return func(f *frame) Value { return orDynamic(args[0](f)) } },
	})
}

// itemsOf returns the items of a list, and pays for a look at each.
func (f *frame) itemsOf(l Value) []Value {
	values := l.asList()
	f.spend(int64(len(values)))
	return values
}

func makeList(args []code) code {
	return func(f *frame) Value {
		l, values := newList(len(args))
		for i, arg := range args {
			values[i] = arg(f)
		}
		return l
	}
}

func concat(f *frame, lists []Value) Value {
	length := 0
	for _, l := range lists {
		if l.isVague() {
			return l
		}
		length += len(f.itemsOf(l))
	}
	joined, values := newList(length)
	for _, l := range lists {
		values = values[copy(values, l.asList()):]
	}
	return joined
}

func index(f *frame, l, i Value) Value {
	values := l.asList()
	if i.kind == traced {
		return f.indexByTerm(values, i)
	}
	if i.asInt() < 0 || i.n >= int64(len(values)) {
		fail("the index %v is out of range for %v", i, l)
	}
	return values[i.n]
}

// slice takes a list and a start, and an end unless that is the list's.
func slice(_ *frame, args []Value) Value {
	if i := slices.IndexFunc(args, Value.isVague); i >= 0 {
		return args[i]
	}
	values := args[0].asList()
	start, end := args[1].asInt(), int64(len(values))
	if len(args) > 2 {
		end = args[2].asInt()
	}
	if start < 0 || start > end || end > int64(len(values)) {
		fail("the range %d:%d is out of range for %v", start, end, args[0])
	}
	return listValue(values[start:end])
}

// count takes an end, or a start and an end.
func count(f *frame, args []Value) Value {
	start, end := intValue(0), args[len(args)-1]
	if len(args) > 1 {
		start = args[0]
	}
	if start.isVague() || end.isVague() {
		return vaguer(start, end)
	}
	length := max(subtract(end.asInt(), start.asInt()).n, 0)
	f.spendOnList(length)
	l, values := newList(int(length))
	for i := range values {
		values[i] = intValue(start.n + int64(i))
	}
	return l
}

// extreme takes one list, or several integers.
func extreme(name string, order int) primitive {
	return variadic(func(f *frame, args []Value) Value {
		if len(args) == 1 && !args[0].isVague() {
			args = f.itemsOf(args[0])
		}
		if len(args) == 0 {
			fail("an empty list has no least or greatest item")
		}
		if f.holdsTerm(args) {
			return f.tracer.reduce(name, args)
		}
		best := args[0]
		for _, v := range args {
			if v.isVague() {
				return v
			}
			if cmp.Compare(v.asInt(), best.n) == order {
				best = v
			}
		}
		return best
	})
}

func sorted(f *frame, l Value) Value {
	f.itemsOf(l)
	numbers, known := l.asInts(nil)
	if !known {
		return Value{}
	}
	slices.Sort(numbers)
	return listOf(numbers, intValue)
}

func distinct(f *frame, l Value) Value {
	values := f.itemsOf(l)
	if !slices.ContainsFunc(values, func(v Value) bool { return v.kind != integer }) {
		numbers, _ := l.asInts(nil)
		slices.Sort(numbers)
		return boolValue(len(slices.Compact(numbers)) == len(values))
	}
	result := boolValue(true)
	for i, v := range values {
		_, repeated := f.search(listValue(values[:i]), v)
		result = both(result, f.not(repeated))
	}
	return result
}

// search returns whether a list has an item, and its first place or -1 if that is not known.
func (f *frame) search(l, item Value) (place int, found Value) {
	if l.isVague() {
		return -1, l
	}
	found = boolValue(false)
	for i, v := range l.asList() {
		f.spend(1)
		switch same := f.equal(v, item); {
		case same.isTrue() && found.isFalse():
			return i, same
		case same.isTrue():
			return -1, same
		case same.isVague():
			found = same
		}
	}
	return -1, found
}

func position(f *frame, l, item Value) Value {
	place, found := f.search(l, item)
	if found.isFalse() {
		fail("%v is not in %v", item, l)
	}
	if place < 0 {
		return Value{}
	}
	return intValue(int64(place))
}

func total(values []Value, start int64, combine func(a, b int64) Value) Value {
	result := intValue(start)
	for _, v := range values {
		if v.isVague() {
			return v
		}
		result = combine(result.n, v.asInt())
	}
	return result
}

func (f *frame) holdsTerm(values []Value) bool {
	return f.tracer != nil && slices.ContainsFunc(values, Value.isTraced)
}

func sum(f *frame, l Value) Value {
	values := f.itemsOf(l)
	if f.holdsTerm(values) {
		return f.tracer.reduce("+", values)
	}
	return total(values, 0, add)
}

func product(f *frame, l Value) Value {
	values := f.itemsOf(l)
	if f.holdsTerm(values) {
		return f.tracer.reduce("*", values)
	}
	if slices.ContainsFunc(values, func(v Value) bool { return v.kind == integer && v.n == 0 }) {
		return intValue(0)
	}
	return total(values, 1, multiply)
}

// merge returns all that several shapes say of the one shape which they must be.
func merge(f *frame, shapes Value) Value {
	var merged Value
	for _, shape := range f.itemsOf(shapes) {
		switch {
		case shape.isVague():
			continue
		case merged.isVague():
			merged = listValue(slices.Clone(shape.asList()))
		case f.equal(merged, shape).isFalse():
			fail("the shapes %v and %v differ", merged, shape)
		}
		for i, size := range f.itemsOf(shape) {
			if !size.isVague() {
				merged.asList()[i] = size
			}
		}
	}
	return merged
}

// mixed puts the next of some values in the place of each dynamic item of a list.
func mixed(f *frame, static, dynamic Value) Value {
	values, rest := slices.Clone(f.itemsOf(static)), dynamic.asList()
	holes := 0
	for i, v := range values {
		if v.kind == integer && v.n == ir.Dynamic {
			if holes < len(rest) {
				values[i] = toInt(rest[holes].content())
			}
			holes++
		}
	}
	if holes != len(rest) {
		fail("%v has %d dynamic items, but there are %d values for them", static, holes, len(rest))
	}
	return listValue(values)
}

// orDynamic writes what is unknown of an integer, or of a list of them, as dynamic.
func orDynamic(v Value) Value {
	switch v.kind {
	case unknown:
		return intValue(ir.Dynamic)
	case list:
		return listOf(v.asList(), orDynamic)
	}
	return v
}
