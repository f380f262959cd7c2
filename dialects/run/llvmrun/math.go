package llvmrun

// This file holds the functions of math.h, for double and float. They do not set errno.

import (
	"cmp"
	"math"
	"math/big"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

// mathPrimitives has, by the number of arguments, the functions that are a primitive of eval. Some have another name there.
var mathPrimitives = map[int]string{
	1: "sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc " +
		"floor ceil round roundeven fabs:abs trunc:round_to_zero rint:roundeven nearbyint:roundeven",
	2: "pow atan2 copysign fmod:rem fmin:minnum fmax:maxnum",
	3: "fma",
}

func mathFunctions() cFunctions {
	functions := cFunctions{}
	for suffix, format := range map[string]num.Format{"": num.F64, "f": num.F32} {
		for name, function := range mathFunctionsOn(format) {
			function.floatWidth = format.Width()
			functions[name+suffix] = function
		}
	}
	return functions
}

func mathFunctionsOn(format num.Format) cFunctions {
	functions := cFunctions{}
	typeOf := func(c cCall) ir.Type { return c.site.Context().Float(format) }
	argument := func(c cCall, i int) num.Float { return floatOf(interp.Word(c.word(i)), typeOf(c)) }
	add := func(name string, parameters int, compute func(c cCall, x num.Float) num.Float) {
		functions[name] = returning(parameters, func(c cCall) uint64 { return compute(c, argument(c, 0)).Bits().Uint64() })
	}
	for parameters, names := range mathPrimitives {
		for _, entry := range strings.Fields(names) {
			name, other, _ := strings.Cut(entry, ":")
			functions[name] = returning(parameters, func(c cCall) uint64 {
				return known(c.f, c.f.Apply(cmp.Or(other, name), []ir.Type{typeOf(c)}, c.args[:parameters]...), "argument")
			})
		}
	}
	for name, mode := range map[string]string{"lround": "round", "llround": "round", "lrint": "roundeven", "llrint": "roundeven"} {
		functions[name] = returning(1, func(c cCall) uint64 {
			return rounded(mode)(nil, []ir.Type{typeOf(c)}, c.site.Context().I(64))(c.f, []interp.Value{interp.Word(c.word(0))}).Word()
		})
	}
	for _, name := range []string{"ldexp", "scalbn"} {
		add(name, 2, func(c cCall, x num.Float) num.Float { return scaled(c.f, x, c.int(1)) })
	}
	add("hypot", 2, func(c cCall, x num.Float) num.Float {
		return num.NewFloat(format, math.Hypot(x.Float64(), argument(c, 1).Float64()))
	})
	add("frexp", 2, func(c cCall, x num.Float) num.Float {
		c.writeWord(c.f, c.word(1), 4, uint64(exponentOf(x)))
		return fractionOf(x)
	})
	add("modf", 2, func(c cCall, x num.Float) num.Float {
		whole := x.RoundToInteger(big.ToZero).Bits()
		c.writeWord(c.f, c.word(1), uint64(whole.Width()/8), whole.Uint64())
		return fractionalPart(x)
	})
	return functions
}
