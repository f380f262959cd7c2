package kernel

// This file has the short cuts for floats of the four usual formats. Each fits in a float64, which for
// the narrower ones has over twice the precision, so that it does no harm to round a basic operation twice.

import (
	"math"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir/num"
)

// format is the numbers of bits of an IEEE float's parts.
type format struct{ exponent, fraction int }

var formats = map[num.Format]format{num.F64: {11, 52}, num.F32: {8, 23}, num.F16: {5, 10}, num.BF16: {8, 7}}

func formatOf(like eval.Value) (format, bool) {
	f, known := formats[like.Format]
	return f, known && like.IsFloat
}

func single(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }

func singleBits(x float32) uint64 { return uint64(math.Float32bits(x)) }

func (f format) bias() int { return 1<<(f.exponent-1) - 1 }

func (f format) signBit() uint64 { return 1 << (f.exponent + f.fraction) }

func (f format) infinity() uint64 { return (1<<f.exponent - 1) << f.fraction }

func (f format) widen(word uint64) float64 {
	switch f.fraction {
	case 52:
		return math.Float64frombits(word)
	case 23:
		return float64(single(word))
	}
	return f.widenHalf(word)
}

func (f format) widenHalf(word uint64) (x float64) {
	switch magnitude := word &^ f.signBit(); {
	case magnitude > f.infinity():
		return math.NaN()
	case magnitude == f.infinity():
		x = math.Inf(1)
	case magnitude>>f.fraction == 0:
		x = math.Ldexp(float64(magnitude), 1-f.bias()-f.fraction)
	default:
		x = math.Float64frombits(magnitude<<(52-f.fraction) + uint64(1023-f.bias())<<52)
	}
	if word&f.signBit() != 0 {
		return -x
	}
	return x
}

// round returns the nearest number of the format, or false for a NaN.
func (f format) round(x float64) (uint64, bool) {
	bits := math.Float64bits(x)
	switch {
	case math.IsNaN(x):
		return 0, false
	case f.fraction == 52:
		return bits, true
	case f.fraction == 23 && math.Abs(x) <= math.MaxFloat32:
		return singleBits(float32(x)), true
	}
	exponent, significand := int(bits>>52&0x7ff)-1023+f.bias(), bits&(1<<52-1)|1<<52
	dropped := min(52-f.fraction+max(1-exponent, 0), 60)
	kept := (significand + 1<<(dropped-1) - 1 + significand>>dropped&1) >> dropped
	magnitude := min(uint64(max(exponent, 1)-1)<<f.fraction+kept, f.infinity())
	return bits>>63*f.signBit() | magnitude, true
}

// estimate rounds a value that package math gave, whose last bits may differ between processors. It
// returns false unless all values that are near enough round alike, as then does the evaluator's.
func (f format) estimate(x float64) (uint64, bool) {
	const doubt = 1.0 / (1 << 38)
	low, ok := f.round(x * (1 - doubt))
	high, _ := f.round(x * (1 + doubt))
	return low, ok && low == high
}

var (
	exactUnary = map[string]func(float64) float64{
		"unary-": func(x float64) float64 { return -x }, "abs": math.Abs, "sqrt": math.Sqrt,
		"floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "roundeven": math.RoundToEven, "round_to_zero": math.Trunc,
	}
	// estimated gives a NaN where package math is too far off.
	estimated = map[string]func(x, y float64) float64{
		"exp": ofOne(math.Exp), "expm1": ofOne(math.Expm1), "log": ofOne(math.Log), "log1p": ofOne(math.Log1p), "cbrt": ofOne(math.Cbrt),
		"tanh": ofOne(math.Tanh), "atan": ofOne(math.Atan), "erf": ofOne(math.Erf), "erfc": ofOne(math.Erfc),
		"rsqrt": func(x, _ float64) float64 { return 1 / math.Sqrt(x) },
		"sin":   func(x, _ float64) float64 { return math.Sin(ifModest(x)) },
		"cos":   func(x, _ float64) float64 { return math.Cos(ifModest(x)) },
		"pow": func(x, y float64) float64 {
			if math.IsNaN(ifModest(y)) {
				return math.NaN() // which Pow would not give for 1
			}
			return math.Pow(x, y)
		},
	}
)

func ofOne(f func(float64) float64) func(x, _ float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

func ifModest(x float64) float64 {
	if math.Abs(x) > 1000 {
		return math.NaN()
	}
	return x
}

// floatOperator returns a primitive on floats of one format, or nil.
func floatOperator(name string, f format) Operator {
	if apply := exactUnary[name]; apply != nil {
		return func(a, _ uint64) (uint64, bool) { return f.round(apply(f.widen(a))) }
	}
	if apply := estimated[name]; apply != nil && f.fraction < 52 {
		return func(a, b uint64) (uint64, bool) { return f.estimate(apply(f.widen(a), f.widen(b))) }
	}
	switch name {
	case "+":
		return func(a, b uint64) (uint64, bool) { return f.round(f.widen(a) + f.widen(b)) }
	case "-":
		return func(a, b uint64) (uint64, bool) { return f.round(f.widen(a) - f.widen(b)) }
	case "*":
		return func(a, b uint64) (uint64, bool) { return f.round(f.widen(a) * f.widen(b)) }
	case "/":
		return func(a, b uint64) (uint64, bool) { return f.round(f.widen(a) / f.widen(b)) }
	case "minimum":
		return func(a, b uint64) (uint64, bool) { return f.round(min(f.widen(a), f.widen(b))) }
	case "maximum":
		return func(a, b uint64) (uint64, bool) { return f.round(max(f.widen(a), f.widen(b))) }
	case "<":
		return func(a, b uint64) (uint64, bool) { return truth(f.widen(a) < f.widen(b)) }
	case "<=":
		return func(a, b uint64) (uint64, bool) { return truth(f.widen(a) <= f.widen(b)) }
	case ">":
		return func(a, b uint64) (uint64, bool) { return truth(f.widen(a) > f.widen(b)) }
	case ">=":
		return func(a, b uint64) (uint64, bool) { return truth(f.widen(a) >= f.widen(b)) }
	case "==":
		return func(a, b uint64) (uint64, bool) { return truth(f.widen(a) == f.widen(b)) }
	case "!=":
		return func(a, b uint64) (uint64, bool) { return truth(f.widen(a) != f.widen(b)) }
	case "is_nan":
		return func(a, _ uint64) (uint64, bool) { return truth(a&^f.signBit() > f.infinity()) }
	case "is_finite":
		return func(a, _ uint64) (uint64, bool) { return truth(a&^f.signBit() < f.infinity()) }
	case "signbit":
		return func(a, _ uint64) (uint64, bool) { return truth(a&f.signBit() != 0) }
	}
	return nil
}

// castOperator returns a cast from or to floats, or nil.
func castOperator(name string, a, b eval.Value) Operator {
	from, isFromFloat := formatOf(a)
	to, isToFloat := formatOf(b)
	switch {
	case name == "fconvert" && isFromFloat && isToFloat:
		return func(a, _ uint64) (uint64, bool) { return to.round(from.widen(a)) }
	case (name == "sitofp" || name == "uitofp") && !a.IsFloat && isToFloat:
		spare := 0
		if name == "sitofp" {
			spare = 64 - a.Bits.Width()
		}
		return func(a, _ uint64) (uint64, bool) {
			n := int64(a<<spare) >> spare
			word, _ := to.round(float64(n))
			return word, (n >= 0 || name == "sitofp") && (to.fraction == 52 || n >= -1<<53 && n <= 1<<53)
		}
	case (name == "fptosi" || name == "fits_signed") && isFromFloat && !b.IsFloat:
		limit, mask := math.Ldexp(1, b.Bits.Width()-1), uint64(math.MaxUint64)>>(64-b.Bits.Width())
		return func(a, _ uint64) (uint64, bool) {
			x := math.Trunc(from.widen(a))
			fits := -limit <= x && x < limit
			if name == "fits_signed" {
				return truth(fits)
			}
			return uint64(int64(x)) & mask, fits
		}
	}
	return nil
}
