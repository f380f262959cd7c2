package formula

// This file holds the primitives that bind a variable to each item of a list.

import "slices"

// loop is the parts of (head list variable body).
type loop struct {
	variable int
	body     code
}

func (l loop) at(f *frame, item Value) Value {
	f.variables[l.variable] = item
	return l.body(f)
}

func over(apply func(f *frame, l loop, values []Value) Value) form {
	return func(c *compiler, args []*node) code {
		l := loop{args[1].index(), c.compile(args[2])}
		return unary(func(f *frame, list Value) Value { return apply(f, l, f.itemsOf(list)) })(c.all(args[:1]))
	}
}

func defineLoops() {
	forms["map"] = over(func(f *frame, l loop, values []Value) Value {
		mapped, results := newList(len(values))
		for i, v := range values {
			results[i] = l.at(f, v)
		}
		return mapped
	})
	forms["filter"] = over(filter)
	forms["all"] = over(func(f *frame, l loop, values []Value) Value { return quantify(f, l, values, boolValue(true)) })
	forms["any"] = over(func(f *frame, l loop, values []Value) Value { return quantify(f, l, values, boolValue(false)) })
	forms["fold"], forms["sort"] = fold, sort
}

func filter(f *frame, l loop, values []Value) Value {
	var kept []Value
	for _, v := range values {
		switch keep := l.at(f, v).asCondition(); {
		case keep.isVague():
			return keep
		case keep.isTrue():
			kept = append(kept, v)
		}
	}
	return listValue(kept)
}

// quantify returns usual, unless the condition is the opposite for some item, or unknown.
func quantify(f *frame, l loop, values []Value, usual Value) Value {
	result := usual
	for i, v := range values {
		var c Value
		if result.isVague() {
			c = f.guarded(func(f *frame) Value { return l.at(f, v).asTest() })
		} else {
			c = l.at(f, v).asTest()
		}
		switch {
		case c.kind == traced && result.isVague():
			return result
		case c.kind == traced:
			return f.unlessDecided(c, f.not(usual), func(f *frame) Value { return quantify(f, l, values[i+1:], usual) })
		case c.isVague():
			result = c
		case c.n != usual.n:
			return c
		}
	}
	return result
}

// fold is (fold list accumulator start variable body).
func fold(c *compiler, args []*node) code {
	accumulator, start, l := args[1].index(), c.compile(args[2]), loop{args[3].index(), c.compile(args[4])}
	puts := args[4].mentions("put")
	return unary(func(f *frame, over Value) Value {
		total := start(f)
		if space := over.asSpace(); puts && f.mayTrace() && space != nil && space.count >= worthAKernel && total.content().kind == array {
			if changed := f.foldInPlace(space, total.content().asCells(), accumulator, l); changed != nil {
				return Value{kind: array, ref: changed}
			}
		}
		if f.tracer != nil && over.kind == list {
			if looped, ok := f.foldAtOnce(over, total, accumulator, l); ok {
				return looped
			}
		}
		for _, v := range f.itemsOf(over) {
			f.variables[accumulator] = total
			total = l.at(f, v)
		}
		return total
	})(c.all(args[:1]))
}

// sort is (sort list a b condition), where the condition puts a before b. It is stable.
func sort(c *compiler, args []*node) code {
	first, l := args[1].index(), loop{args[2].index(), c.compile(args[3])}
	return unary(func(f *frame, list Value) Value {
		values := slices.Clone(f.itemsOf(list))
		if f.mayTrace() && len(values) >= worthAKernel {
			if sorted := f.sortAtOnce(values, first, l); sorted != nil {
				return listValue(sorted)
			}
		}
		result := listValue(values)
		slices.SortStableFunc(values, func(a, b Value) int {
			f.spend(1)
			f.variables[first] = a
			before := l.at(f, b).asCondition()
			if before.isVague() {
				result = before
			}
			return -int(before.n)
		})
		return result
	})(c.all(args[:1]))
}
