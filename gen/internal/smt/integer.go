package smt

// This file translates the primitives on integers.

import (
	"strings"

	"github.com/opgen/opgen/ir/num"
)

var (
	bitOperators = map[string]string{"+": "bvadd", "-": "bvsub", "*": "bvmul", "&": "bvand", "|": "bvor", "^": "bvxor"}
	shifts       = map[string]string{"shl": "bvshl", "lshr": "bvlshr", "ashr": "bvashr"}
)

func extract(x string, high, low int) string { return app(indexed("extract", high, low), x) }

func resize(x string, from, to int, signed bool) string {
	switch {
	case to <= from:
		return extract(x, to-1, 0)
	case signed:
		return app(indexed("sign_extend", to-from), x)
	}
	return app(indexed("zero_extend", to-from), x)
}

func (s *Script) onIntegers(name string, v *Value, a, b string, width int) bool {
	zero, one := number(width, 0), number(width, 1)
	isNegative := func(x string) string { return app("bvslt", x, zero) }
	s.isNonlinear = s.isNonlinear || name == "*" || strings.Contains(name, "div") || strings.Contains(name, "rem") || strings.Contains(name, "mul")
	switch name {
	case "+", "-", "*", "&", "|", "^":
		v.Term = app(bitOperators[name], a, b)
	case "shl", "lshr", "ashr":
		v.Term, v.Poison = app(shifts[name], a, b), app("bvuge", b, number(width, int64(width)))
	case "==":
		v.Term = bit(app("=", a, b))
	case "!=":
		v.Term = bit(app("distinct", a, b))
	case "has":
		v.Term = bit(app("=", app("bvand", a, b), b))
	case "unary!":
		v.Term = bit(app("=", a, zero))
	case "unary^":
		v.Term = app("bvnot", a)
	case "unary-":
		v.Term = app("bvneg", a)
	case "abs":
		v.Term = ite(isNegative(a), app("bvneg", a), a)
	case "ceildivu":
		v.Term, v.Poison = app("bvadd", app("bvudiv", a, b), ite(app("=", app("bvurem", a, b), zero), zero, one)), app("=", b, zero)
	case "ceildivs", "floordivs":
		step, signs := "bvadd", "="
		if name == "floordivs" {
			step, signs = "bvsub", "distinct"
		}
		inexact := And(app("distinct", app("bvsrem", a, b), zero), app(signs, isNegative(a), isNegative(b)))
		v.Term, v.Poison = app(step, app("bvsdiv", a, b), ite(inexact, one, zero)), app("=", b, zero)
	case "ctlz", "cttz", "ctpop":
		v.Term = countBits(name, a, width)
	default:
		return (name[0] == 'u' || name[0] == 's') && s.withSign(name, v, a, b, width)
	}
	return true
}

func countBits(name, x string, width int) string {
	count := number(width, int64(width))
	if name == "ctpop" {
		count = number(width, 0)
	}
	for i := range width {
		switch name {
		case "ctpop":
			count = app("bvadd", count, resize(extract(x, i, i), 1, width, false))
		case "ctlz":
			count = ite(app("=", extract(x, i, i), "#b1"), number(width, int64(width-1-i)), count)
		default:
			count = ite(app("=", extract(x, width-1-i, width-1-i), "#b1"), number(width, int64(width-1-i)), count)
		}
	}
	return count
}

// withSign translates the primitives whose first letter says how to read the bits.
func (s *Script) withSign(name string, v *Value, a, b string, width int) bool {
	signed, operator := name[0] == 's', "bv"+name[:1]
	// exact returns a result in enough bits to hold it, and whether it overflows.
	exact := func(operation string) (wide, overflows string) {
		bits := width + 1
		if operation == "mul" {
			bits = 2 * width
		}
		wide = s.define(indexed("BitVec", bits), app("bv"+operation, resize(a, width, bits, signed), resize(b, width, bits, signed)))
		return wide, app("distinct", wide, resize(extract(wide, width-1, 0), width, bits, signed))
	}
	switch rest := name[1:]; rest {
	case "lt", "le", "gt", "ge":
		v.Term = bit(app(operator+rest, a, b))
	case "div", "rem":
		v.Term, v.Poison = app(operator+rest, a, b), app("=", b, number(width, 0))
	case "min":
		v.Term = ite(app(operator+"lt", a, b), a, b)
	case "max":
		v.Term = ite(app(operator+"gt", a, b), a, b)
	case "mulh":
		wide, _ := exact("mul")
		v.Term = extract(wide, 2*width-1, width)
	case "add_overflows", "sub_overflows", "mul_overflows":
		_, overflows := exact(rest[:3])
		v.Term = bit(overflows)
	case "add_sat", "sub_sat":
		wide, overflows := exact(rest[:3])
		limit := map[string]string{"add_sat": number(width, -1), "sub_sat": number(width, 0)}[rest]
		if signed {
			limit = ite(app("bvslt", a, number(width, 0)), literal(num.MinSigned(width)), literal(num.MinSigned(width).Not()))
		}
		v.Term = ite(overflows, limit, extract(wide, width-1, 0))
	default:
		return false
	}
	return true
}

// power multiplies out a constant exponent.
func (s *Script) power(base Value, exponent num.Int) string {
	result, square := number(base.Bits.Width(), 1), base.Term
	for ; !exponent.IsZero(); exponent = exponent.Shr(1, false) {
		if exponent.TrailingZeros() == 0 {
			result = s.define(sortOf(base.Value), app("bvmul", result, square))
		}
		square = s.define(sortOf(base.Value), app("bvmul", square, square))
	}
	return result
}
