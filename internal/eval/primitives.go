package eval

// This file gives each primitive of eval its one meaning.

import (
	"maps"
	"math/big"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir/num"
)

// Kind is what a primitive takes or gives.
type Kind byte

// The kinds. All the values among a primitive's parameters have one type,
// which is also that of a result of any of those kinds.
const (
	Integer Kind = 'i'
	Real    Kind = 'f'
	Number  Kind = 'n'
	// Comparable is a Number or an attribute that may be absent, and AnyBits
	// a Number of any format.
	Comparable Kind = 'e'
	AnyBits    Kind = 'x'
	Condition  Kind = 'c'
	// TypeOnly is a variable whose value is not read. As a result it is the
	// type of the last parameter.
	TypeOnly  Kind = 't'
	Attribute Kind = 'a'
)

// Primitive is a function or an operator.
type Primitive struct {
	// Params has a Kind for each parameter.
	Params string
	Result Kind
	// apply is nil for those that do not evaluate all their arguments.
	apply func(a, b, c Value) Value
}

func (p *Primitive) firstValue() int {
	if p.Params[0] == byte(Condition) && len(p.Params) > 1 {
		return 1
	}
	return 0
}

// Primitives has every primitive by its name. Unary operators start with "unary".
var Primitives = func() map[string]*Primitive {
	all := map[string]*Primitive{
		"&&": {"cc", Condition, nil}, "||": {"cc", Condition, nil}, "select": {"cxx", AnyBits, nil},
		"unary!":      {"c", Condition, func(a, _, _ Value) Value { return Bool(a.Bits.IsZero()) }},
		"==":          {"ee", Condition, func(a, b, _ Value) Value { return Bool(equal(a, b)) }},
		"!=":          {"ee", Condition, func(a, b, _ Value) Value { return Bool(!equal(a, b)) }},
		"same":        {"xx", Condition, func(a, b, _ Value) Value { return Bool(Same(a, b)) }},
		"has":         {"aa", Condition, func(a, b, _ Value) Value { return Bool(!a.Absent && a.Bits.And(b.Bits).Equal(b.Bits)) }},
		"present":     {"a", Condition, func(a, _, _ Value) Value { return Bool(!a.Absent) }},
		"unreachable": {"x", AnyBits, func(a, _, _ Value) Value { return a.In(Poison) }},
		"+":           arithmetic(num.Int.Add, num.Float.Add), "-": arithmetic(num.Int.Sub, num.Float.Sub), "*": arithmetic(num.Int.Mul, num.Float.Mul),
		"unary-": unary(num.Int.Neg, num.Float.Neg), "abs": unary(absolute, num.Float.Abs),

		"is_float":    {"t", Condition, func(a, _, _ Value) Value { return Bool(a.IsFloat) }},
		"is_unsigned": {"t", Condition, func(a, _, _ Value) Value { return Bool(a.Unsigned) }},
		"min_signed":  {"t", TypeOnly, func(a, _, _ Value) Value { return a.With(num.MinSigned(a.Bits.Width())) }},
		"max_signed":  {"t", TypeOnly, func(a, _, _ Value) Value { return a.With(num.MinSigned(a.Bits.Width()).Not()) }},
	}
	for _, group := range []map[string]*Primitive{integerPrimitives(), floatPrimitives(), castPrimitives(), elementaryPrimitives()} {
		maps.Copy(all, group)
	}
	return all
}()

func equal(a, b Value) bool {
	if a.IsFloat {
		order, ordered := a.Float().Compare(b.Float())
		return ordered && order == 0
	}
	return a.Absent == b.Absent && a.Bits.Equal(b.Bits)
}

// Same reports whether two values have the same bits, or are both NaNs.
func Same(a, b Value) bool {
	return a.Bits.Equal(b.Bits) || a.IsFloat && a.Float().IsNaN() && b.Float().IsNaN()
}

func arithmetic(integer func(a, b num.Int) num.Int, float func(a, b num.Float) num.Float) *Primitive {
	return &Primitive{"nn", Number, func(a, b, _ Value) Value {
		if a.IsFloat {
			return a.With(float(a.Float(), b.Float()).Bits())
		}
		return a.With(integer(a.Bits, b.Bits))
	}}
}

func unary(integer func(num.Int) num.Int, float func(num.Float) num.Float) *Primitive {
	both := arithmetic(func(a, _ num.Int) num.Int { return integer(a) }, func(a, _ num.Float) num.Float { return float(a) })
	return &Primitive{"n", Number, func(a, _, _ Value) Value { return both.apply(a, a, a) }}
}

func absolute(a num.Int) num.Int {
	if a.IsNegative() {
		return a.Neg()
	}
	return a
}

// partial is an operation on two integers that gives poison outside its domain.
func partial(f func(a, b num.Int) (num.Int, bool)) *Primitive {
	return &Primitive{"ii", Integer, func(a, b, _ Value) Value {
		if bits, ok := f(a.Bits, b.Bits); ok {
			return a.With(bits)
		}
		return a.In(Poison)
	}}
}

func total(f func(a, b num.Int) num.Int) *Primitive {
	return partial(func(a, b num.Int) (num.Int, bool) { return f(a, b), true })
}

func division(f func(a, b num.Int) num.Int) *Primitive {
	return partial(func(a, b num.Int) (num.Int, bool) {
		if b.IsZero() {
			return a, false
		}
		return f(a, b), true
	})
}

func shift(f func(a num.Int, n int) num.Int) *Primitive {
	return partial(func(a, b num.Int) (num.Int, bool) {
		if b.BitLen() > 32 || b.Uint64() >= uint64(a.Width()) {
			return a, false
		}
		return f(a, int(b.Uint64())), true
	})
}

func relation(f func(a, b num.Int) bool) *Primitive {
	return &Primitive{"ii", Condition, func(a, b, _ Value) Value { return Bool(f(a.Bits, b.Bits)) }}
}

func count(f func(num.Int) int) *Primitive {
	return &Primitive{"i", Integer, func(a, _, _ Value) Value { return a.With(num.NewUint(a.Bits.Width(), uint64(f(a.Bits)))) }}
}

// roundedDiv divides, and steps by toward (1 or -1) if that is the side that the remainder is on.
func roundedDiv(signed bool, toward int64) *Primitive {
	return division(func(a, b num.Int) num.Int {
		negative := signed && a.IsNegative() != b.IsNegative()
		if !a.Rem(b, signed).IsZero() && negative == (toward < 0) {
			return a.Div(b, signed).Add(num.NewInt(a.Width(), toward))
		}
		return a.Div(b, signed)
	})
}

func saturating(signed, subtract bool) *Primitive {
	return total(func(a, b num.Int) num.Int {
		result, overflows := a.Add(b), a.AddOverflows(b, signed)
		if subtract {
			result, overflows = a.Sub(b), a.SubOverflows(b, signed)
		}
		switch {
		case !overflows:
			return result
		case signed && a.IsNegative():
			return num.MinSigned(a.Width())
		case signed:
			return num.MinSigned(a.Width()).Not()
		case subtract:
			return num.NewInt(a.Width(), 0)
		}
		return num.NewInt(a.Width(), -1)
	})
}

// power raises a to the signed b. A negative b gives the truncated reciprocal.
func power(base, exponent, _ Value) Value {
	const widest = 4096 // beyond which it would take too long
	a, b := base.Bits, exponent.Bits
	result := num.NewUint(a.Width(), 1)
	switch {
	case b.IsNegative() && a.IsZero():
		return base.In(Poison)
	case a.Width() > widest:
		return base.In(Uncomputable)
	case b.IsNegative() && !absolute(a).Equal(result):
		return base.With(num.NewUint(a.Width(), 0))
	}
	for ; !b.IsZero(); a, b = a.Mul(a), b.Shr(1, false) {
		if b.TrailingZeros() == 0 {
			result = result.Mul(a)
		}
	}
	return base.With(result)
}

func integerPrimitives() map[string]*Primitive {
	all := map[string]*Primitive{
		"&": total(num.Int.And), "|": total(num.Int.Or), "^": total(num.Int.Xor), "shl": shift(num.Int.Shl), "ipow": {"ii", Integer, power},
		"unary^":   {"i", Integer, func(a, _, _ Value) Value { return a.With(a.Bits.Not()) }},
		"lshr":     shift(func(a num.Int, n int) num.Int { return a.Shr(n, false) }),
		"ashr":     shift(func(a num.Int, n int) num.Int { return a.Shr(n, true) }),
		"ceildivu": roundedDiv(false, 1), "ceildivs": roundedDiv(true, 1), "floordivs": roundedDiv(true, -1),
		"ctlz": count(func(a num.Int) int { return a.Width() - a.BitLen() }), "cttz": count(num.Int.TrailingZeros), "ctpop": count(num.Int.OnesCount),
	}
	for prefix, signed := range map[string]bool{"u": false, "s": true} {
		pick := func(order int) *Primitive {
			return total(func(a, b num.Int) num.Int {
				if a.Compare(b, signed) == order {
					return a
				}
				return b
			})
		}
		for name, primitive := range map[string]*Primitive{
			"div": division(func(a, b num.Int) num.Int { return a.Div(b, signed) }),
			"rem": division(func(a, b num.Int) num.Int { return a.Rem(b, signed) }),
			"min": pick(-1), "max": pick(1), "add_sat": saturating(signed, false), "sub_sat": saturating(signed, true),
			"mulh":          total(func(a, b num.Int) num.Int { return a.MulHigh(b, signed) }),
			"lt":            relation(func(a, b num.Int) bool { return a.Compare(b, signed) < 0 }),
			"le":            relation(func(a, b num.Int) bool { return a.Compare(b, signed) <= 0 }),
			"gt":            relation(func(a, b num.Int) bool { return a.Compare(b, signed) > 0 }),
			"ge":            relation(func(a, b num.Int) bool { return a.Compare(b, signed) >= 0 }),
			"add_overflows": relation(func(a, b num.Int) bool { return a.AddOverflows(b, signed) }),
			"sub_overflows": relation(func(a, b num.Int) bool { return a.SubOverflows(b, signed) }),
			"mul_overflows": relation(func(a, b num.Int) bool { return a.MulOverflows(b, signed) }),
		} {
			all[prefix+name] = primitive
		}
	}
	return all
}

func floating(params int, f func(a, b, c num.Float) num.Float) *Primitive {
	return &Primitive{strings.Repeat("f", params), Real, func(a, b, c Value) Value { return a.With(f(a.Float(), b.Float(), c.Float()).Bits()) }}
}

// extreme is the minimum for an order of -1, and the maximum for 1. It puts -0 below +0.
func extreme(order int, ignoresNaN bool) *Primitive {
	return floating(2, func(a, b, _ num.Float) num.Float {
		got, ordered := a.Compare(b)
		if !ordered && a.IsNaN() != ignoresNaN || got == order || ordered && got == 0 && a.Signbit() == (order < 0) {
			return a
		}
		return b
	})
}

func floatPrimitives() map[string]*Primitive {
	all := map[string]*Primitive{
		"/":    floating(2, func(a, b, _ num.Float) num.Float { return a.Div(b) }),
		"rem":  floating(2, func(a, b, _ num.Float) num.Float { return a.Rem(b) }),
		"sqrt": floating(1, func(a, _, _ num.Float) num.Float { return a.Sqrt() }), "fma": floating(3, num.Float.FMA),
		"minimum": extreme(-1, false), "maximum": extreme(1, false), "minnum": extreme(-1, true), "maxnum": extreme(1, true),
		"copysign": floating(2, func(a, b, _ num.Float) num.Float {
			if a.Signbit() != b.Signbit() {
				return a.Neg()
			}
			return a
		}),
		"either_zero": {"cf", Real, func(loose, v, _ Value) Value {
			v.EitherZero = loose.IsTrue() && v.Float().IsZero()
			return v
		}},
	}
	for name, mode := range map[string]big.RoundingMode{
		"floor": big.ToNegativeInf, "ceil": big.ToPositiveInf, "round": big.ToNearestAway, "roundeven": big.ToNearestEven, "round_to_zero": big.ToZero,
	} {
		all[name] = floating(1, func(a, _, _ num.Float) num.Float { return a.RoundToInteger(mode) })
	}
	for name, test := range map[string]func(num.Float) bool{
		"is_nan": num.Float.IsNaN, "is_inf": num.Float.IsInf, "is_normal": num.Float.IsNormal, "signbit": num.Float.Signbit,
		"is_finite": func(a num.Float) bool { return !a.IsNaN() && !a.IsInf() },
	} {
		all[name] = &Primitive{"f", Condition, func(a, _, _ Value) Value { return Bool(test(a.Float())) }}
	}
	for name, holds := range map[string][3]bool{"<": {true}, "<=": {true, true}, ">": {2: true}, ">=": {1: true, 2: true}} {
		all[name] = &Primitive{"ff", Condition, func(a, b, _ Value) Value {
			order, ordered := a.Float().Compare(b.Float())
			return Bool(ordered && holds[order+1])
		}}
	}
	return all
}

func castPrimitives() map[string]*Primitive {
	cast := func(params string, toFloat bool, f func(a, like Value) (num.Int, bool)) *Primitive {
		return &Primitive{params, TypeOnly, func(a, like, _ Value) Value {
			if like.IsFloat != toFloat {
				return like.In(Mistyped)
			}
			bits, ok := f(a, like)
			if !ok {
				return like.In(Poison)
			}
			v := like.With(bits)
			if v.isExotic() {
				v.Marks = Exotic
			}
			return v
		}}
	}
	all := map[string]*Primitive{
		"bitcast": {"xt", TypeOnly, func(a, like, _ Value) Value {
			if a.Bits.Width() != like.Bits.Width() {
				return like.In(Mistyped)
			}
			return like.With(a.Bits)
		}},
		"fconvert": {"xt", TypeOnly, func(a, like, _ Value) Value {
			if !a.IsFloat || !like.IsFloat {
				return like.In(Mistyped)
			}
			converted, exact := a.Float().Convert(like.Format)
			v := like.With(converted.Bits())
			if !exact {
				v.Marks = Rounded
			}
			return v
		}},
	}
	for signed, names := range map[bool][4]string{false: {"zext", "uitofp", "fptoui", "fits_unsigned"}, true: {"sext", "sitofp", "fptosi", "fits_signed"}} {
		toInteger := func(a, like Value) (num.Int, bool) { return a.Float().Int(like.Bits.Width(), signed) }
		all[names[0]] = cast("it", false, func(a, like Value) (num.Int, bool) { return a.Bits.Resize(like.Bits.Width(), signed), true })
		all[names[1]] = cast("it", true, func(a, like Value) (num.Int, bool) { return num.FloatFromInt(like.Format, a.Bits, signed).Bits(), true })
		all[names[2]] = cast("ft", false, toInteger)
		all[names[3]] = &Primitive{"ft", Condition, func(a, like, _ Value) Value {
			_, fits := toInteger(a, like)
			return Bool(fits)
		}}
	}
	all["trunc"] = all["zext"]
	return all
}

// Since returns the format of generated code that added an operation, or 0 if there is no such.
func Since(op string) int {
	switch {
	case op == "is_float" || op == table.PrecisionExpr:
		return 2
	case Primitives[op] != nil || op == table.VarExpr || op == table.NumberExpr || op == table.WidthExpr:
		return 1
	}
	return 0
}
