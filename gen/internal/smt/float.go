package smt

// This file translates the primitives on floats, and the casts.

import (
	"math"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir/num"
)

var (
	rounded = map[string]string{"+": "fp.add", "-": "fp.sub", "*": "fp.mul", "/": "fp.div", "sqrt": "fp.sqrt", "fma": "fp.fma"}
	tests   = map[string]string{
		"==": "fp.eq", "<": "fp.lt", "<=": "fp.leq", ">": "fp.gt", ">=": "fp.geq",
		"is_nan": "fp.isNaN", "is_inf": "fp.isInfinite", "is_normal": "fp.isNormal",
	}
	roundings = map[string]string{"floor": "RTN", "ceil": "RTP", "round": "RNA", "roundeven": "RNE", "round_to_zero": "RTZ"}
)

func (s *Script) signOf(v Value) string {
	return app("=", extract(s.Bits(v), v.Bits.Width()-1, v.Bits.Width()-1), "#b1")
}

func (s *Script) onFloats(name string, v *Value, args []Value) bool {
	var terms []string
	for _, arg := range args {
		terms = append(terms, arg.Term)
	}
	a, b := terms[0], terms[len(terms)-1]
	switch {
	case rounded[name] != "":
		v.Term = app(rounded[name]+" RNE", terms...)
	case tests[name] != "":
		v.Term = bit(app(tests[name], terms...))
	case roundings[name] != "":
		v.Term = app("fp.roundToIntegral", roundings[name], a)
	case name == "!=":
		v.Term = bit(Not(app("fp.eq", a, b)))
	case name == "is_finite":
		v.Term = bit(Not(Or(app("fp.isNaN", a), app("fp.isInfinite", a))))
	case name == "signbit":
		v.Term = bit(s.signOf(args[0]))
	case name == "unary-":
		v.Term = app("fp.neg", a)
	case name == "abs":
		v.Term = app("fp.abs", a)
	case name == "copysign":
		v.Term = ite(s.signOf(args[1]), app("fp.neg", app("fp.abs", a)), app("fp.abs", a))
	case name == "minimum" || name == "minnum":
		v.Term = extreme(a, b, Or(app("fp.lt", a, b), And(app("fp.eq", a, b), app("fp.isNegative", a))), name == "minnum")
	case name == "maximum" || name == "maxnum":
		v.Term = extreme(a, b, Or(app("fp.gt", a, b), And(app("fp.eq", a, b), app("fp.isPositive", a))), name == "maxnum")
	case v.IsFloat:
		v.Term = s.opaque(name, v.Value, terms)
	default:
		return false
	}
	return true
}

func extreme(a, b, firstWins string, ignoresNaN bool) string {
	nan := a
	if ignoresNaN {
		nan = b
	}
	return ite(Or(app("fp.isNaN", nan), firstWins), a, b)
}

func (s *Script) cast(name string, v *Value, a Value, to eval.Value) bool {
	width := to.Bits.Width()
	if to.IsFloat {
		s.Constant(to.With(to.Bits)) // which refuses a format that solvers lack
	}
	switch name {
	case "zext", "trunc", "sext":
		v.Term = resize(a.Term, a.Bits.Width(), width, name == "sext")
	case "bitcast":
		converted := s.fromBits(to, s.Bits(a))
		v.Term, v.bits = converted.Term, converted.bits
	case "fconvert":
		v.Term = app(floatOp("to_fp", to.Format), "RNE", a.Term)
	case "sitofp", "uitofp":
		// Some solvers go wrong, or never end, on vectors no longer than the significand.
		v.Term = app(floatOp("to_fp", to.Format), "RNE", resize(a.Term, a.Bits.Width(), max(a.Bits.Width()+1, to.Format.Precision()+4), name == "sitofp"))
	case "fptosi", "fptoui":
		whole := app(indexed("fp.to_sbv", max(width+1, 4)), "RTZ", a.Term)
		v.Term, v.Poison = extract(whole, width-1, 0), Not(s.fits(a, width, name == "fptosi"))
	case "fits_signed", "fits_unsigned":
		v.Term = bit(s.fits(a, width, name == "fits_signed"))
	default:
		return false
	}
	return true
}

// fits is the condition that a float, cut toward zero, is an integer of some width.
func (s *Script) fits(a Value, width int, signed bool) string {
	low, high := 0.0, math.Ldexp(1, width)
	if signed {
		low, high = -high/2, high/2
	}
	// A power of two is exact in the float's own format, or else beyond all its finite values.
	bound := func(x float64) string { return s.Constant(a.With(num.NewFloat(a.Format, x).Bits())).Term }
	whole := s.define(sortOf(a.Value), app("fp.roundToIntegral", "RTZ", a.Term))
	return s.Condition(And(Not(app("fp.isInfinite", whole)), app("fp.leq", bound(low), whole), app("fp.lt", whole, bound(high))))
}
