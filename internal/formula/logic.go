package formula

// This file holds conditions, which are true, false or unknown. A fault in what
// an unknown condition guards is unknown too, since it may never happen.

import (
	"strings"

	"github.com/opgen/opgen/internal/eval"
)

func defineLogic() {
	primitives["&&"], primitives["||"] = connective(boolValue(false)), connective(boolValue(true))
	primitives["!"] = unary(func(f *frame, v Value) Value { return f.not(v.asTest()) })
	primitives["select"] = choose
	primitives["=="] = comparison(func(f *frame, a, b Value) Value { return f.compare(a, b) })
	primitives["!="] = comparison(func(f *frame, a, b Value) Value { return f.not(f.compare(a, b)) })
	primitives["has"] = binary(func(_ *frame, flags, flag Value) Value {
		return boolValue(flags.kind != absent && flags.asInt()&flag.asInt() == flag.n)
	})
	// (spell value n "name" ...) is for messages.
	primitives["spell"] = variadic(func(_ *frame, args []Value) Value {
		for i := 1; i < len(args) && args[0].kind == integer; i += 2 {
			if args[i].n == args[0].n {
				return args[i+1]
			}
		}
		return args[0]
	})
	primitives["undefined"] = variadic(undefined)
	primitives["unmatched"] = unary(func(_ *frame, v Value) Value {
		fail("no case matches %v", v)
		return v
	})
}

// undefinedSince starts the fault of an op whose spec says that it has undefined behaviour.
const undefinedSince = "is undefined, since "

// undefined takes a reason, and a value for each {} in that.
func undefined(_ *frame, args []Value) Value {
	reason, _ := args[0].ref.(string)
	for _, v := range args[1:] {
		reason = strings.Replace(reason, "{}", v.String(), 1)
	}
	fail("%s%s", undefinedSince, reason)
	return Value{}
}

func (f *frame) not(condition Value) Value {
	switch {
	case condition.isVague():
		return condition
	case condition.kind == traced:
		return tracedCondition(f.tracer.Not(f.tracer.column(condition)))
	}
	return boolValue(condition.n == 0)
}

func condition(c code) code { return func(f *frame) Value { return c(f).asCondition() } }

func test(c code) code { return func(f *frame) Value { return c(f).asTest() } }

// connective is the primitive whose result is decisive if either side is that.
//
//go:noinline
func connective(decisive Value) primitive {
	decides := func(v Value) bool { return v.kind == boolean && v.n == decisive.n }
	return func(args []code) code {
		first, second := test(args[0]), test(args[1])
		return func(f *frame) Value {
			a := first(f)
			switch {
			case decides(a):
				return a
			case a.kind == traced:
				return f.unlessDecided(a, decisive, second)
			case !a.isVague():
				return second(f)
			}
			if b := f.guarded(second); decides(b) {
				return b
			}
			return a
		}
	}
}

// unlessDecided returns decisive where a term is that, and the rest elsewhere.
func (f *frame) unlessDecided(condition, decisive Value, rest code) Value {
	if decisive.isTrue() {
		return f.branch(condition, constant(decisive), rest)
	}
	return f.branch(condition, rest, constant(decisive))
}

func choose(args []code) code {
	test, then, otherwise := args[0], args[1], args[2]
	return func(f *frame) Value {
		switch c := test(f).asTest(); {
		case c.isTrue():
			return then(f)
		case c.isFalse():
			return otherwise(f)
		case c.kind == poison:
			return c
		case c.kind == traced:
			return f.branch(c, then, otherwise)
		}
		a, b := f.guarded(then), f.guarded(otherwise)
		if a.kind == b.kind && (a.kind == integer || a.kind == boolean) && a.n == b.n {
			return a
		}
		return Value{}
	}
}

//go:noinline
func comparison(compare func(f *frame, a, b Value) Value) primitive {
	return func(args []code) code {
		first, second := args[0], args[1]
		return func(f *frame) Value { return compare(f, first(f), second(f)) }
	}
}

// both is the conjunction of two conditions that have been computed.
func both(a, b Value) Value {
	if a.isTrue() || b.isFalse() {
		return b
	}
	return a
}

// compare is equal for a primitive that can give a term.
func (f *frame) compare(a, b Value) Value {
	if f.tracer != nil {
		return f.equalTerms(a, b)
	}
	return f.equal(a, b)
}

func (f *frame) equal(a, b Value) Value {
	a, b = a.content(), b.content()
	switch {
	case a.kind == traced || b.kind == traced:
		panic(untraceable)
	case a.isVague() || b.isVague():
		return vaguer(a, b)
	case a.kind == absent || b.kind == absent:
		return boolValue(a.kind == b.kind)
	case a.kind == datum || b.kind == datum:
		return f.apply("==", eval.Primitives["=="], a, b)
	case a.kind != b.kind:
		return boolValue(false)
	case a.kind == integer || a.kind == boolean:
		return boolValue(a.n == b.n)
	case a.kind == list:
		return f.equalLists(a.asList(), b.asList())
	case a.kind == pair:
		return f.equalLists(a.ref.(*[2]Value)[:], b.ref.(*[2]Value)[:])
	case a.kind == array:
		x, y := a.ref.(*cells), b.ref.(*cells)
		return both(f.equal(listOf(x.shape, intValue), listOf(y.shape, intValue)), f.equalLists(f.flatten(x), f.flatten(y)))
	}
	return boolValue(a.ref == b.ref)
}

func (f *frame) equalLists(a, b []Value) Value {
	result := boolValue(len(a) == len(b))
	for i := 0; i < len(a) && !result.isFalse(); i++ {
		f.spend(1)
		result = both(result, f.equal(a[i], b[i]))
	}
	return result
}
