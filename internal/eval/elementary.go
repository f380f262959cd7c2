package eval

// This file computes functions such as tanh with math/big, because package
// math gives different last bits on different processors. That package is asked
// only where the answer is a special value, which it defines exactly.

import (
	"hash/maphash"
	"math"
	"math/big"
	"sync"
	"sync/atomic"

	"github.com/opgen/opgen/ir/num"
)

// calc does arithmetic at one precision, into new numbers.
type calc uint

func (c calc) new() *big.Float                { return new(big.Float).SetPrec(uint(c)) }
func (c calc) of(v float64) *big.Float        { return c.new().SetFloat64(v) }
func (c calc) add(a, b *big.Float) *big.Float { return c.new().Add(a, b) }
func (c calc) sub(a, b *big.Float) *big.Float { return c.new().Sub(a, b) }
func (c calc) mul(a, b *big.Float) *big.Float { return c.new().Mul(a, b) }
func (c calc) div(a, b *big.Float) *big.Float { return c.new().Quo(a, b) }
func (c calc) sqrt(a *big.Float) *big.Float   { return c.new().Sqrt(a) }
func (c calc) neg(a *big.Float) *big.Float    { return c.new().Neg(a) }

// scale returns a * 2**n.
func (c calc) scale(a *big.Float, n int) *big.Float { return c.new().SetMantExp(c.new().Set(a), n) }

var one = big.NewFloat(1)

// series sums first * ratio**n / (shrink(1) * ... * shrink(n) * weight(n)) over n.
func (c calc) series(first, ratio *big.Float, shrink, weight func(n int64) int64) *big.Float {
	sum, term, part, divisor := c.new().Set(first), c.new().Set(first), c.new(), new(big.Float)
	divide := func(z, x *big.Float, by int64) *big.Float {
		if by == 1 { // as one of the two is in most series
			return z.Set(x)
		}
		return z.Quo(x, divisor.SetInt64(by))
	}
	for n := int64(1); term.Sign() != 0 && term.MantExp(nil) > sum.MantExp(nil)-int(c); n++ {
		part.Mul(term, ratio)
		divide(term, part, shrink(n))
		sum.Add(sum, divide(part, term, weight(n)))
	}
	return sum
}

func unit(int64) int64    { return 1 }
func odd(n int64) int64   { return 2*n + 1 }
func whole(n int64) int64 { return n }

// widest has room for the exponent of any float64, so that any angle can be reduced.
const widest calc = 3000

var (
	ln2 = sync.OnceValue(func() *big.Float { return widest.scale(widest.atanhSeries(widest.div(one, widest.of(3))), 1) })
	pi  = sync.OnceValue(func() *big.Float { return widest.scale(widest.atan(one), 2) })
)

func (c calc) atanhSeries(x *big.Float) *big.Float { return c.series(x, c.mul(x, x), unit, odd) }

func (c calc) exp(x *big.Float) *big.Float {
	const beyondAnyFormat = 2000
	if c.new().Abs(x).Cmp(big.NewFloat(beyondAnyFormat)) > 0 {
		x = c.of(beyondAnyFormat * float64(x.Sign()))
	}
	halvings := max(x.MantExp(nil)+10, 0)
	result := c.series(one, c.scale(x, -halvings), whole, unit)
	for range halvings {
		result = c.mul(result, result)
	}
	return result
}

func (c calc) log(x *big.Float) *big.Float {
	power := c.mul(x, big.NewFloat(1.5)).MantExp(nil) - 1
	near := c.scale(x, -power)
	return c.add(c.scale(c.atanhSeries(c.div(c.sub(near, one), c.add(near, one))), 1), c.mul(ln2(), c.of(float64(power))))
}

func (c calc) atan(x *big.Float) *big.Float {
	const halvings = 4
	for range halvings {
		x = c.div(x, c.add(one, c.sqrt(c.add(one, c.mul(x, x)))))
	}
	return c.scale(c.series(x, c.neg(c.mul(x, x)), unit, odd), halvings)
}

func (c calc) sin(x *big.Float) *big.Float {
	turn := c.scale(pi(), 1)
	turns, _ := c.div(x, turn).Int(nil)
	x = c.sub(x, c.mul(turn, c.new().SetInt(turns)))
	return c.series(x, c.neg(c.mul(x, x)), func(n int64) int64 { return 2 * n * (2*n + 1) }, unit)
}

func (c calc) cos(x *big.Float) *big.Float { return c.sin(c.add(x, c.scale(pi(), -1))) }

func (c calc) asin(x *big.Float) *big.Float {
	return c.scale(c.atan(c.div(x, c.add(one, c.sqrt(c.sub(one, c.mul(x, x)))))), 1)
}

func (c calc) erf(x *big.Float) *big.Float {
	// The terms grow to e**(x*x) before they shrink, and erfc loses as much again.
	square, _ := c.mul(x, x).Int64()
	c += calc(3 * square)
	return c.div(c.scale(c.series(x, c.neg(c.mul(x, x)), whole, odd), 1), c.sqrt(pi()))
}

func (c calc) signed(x, magnitude *big.Float) *big.Float {
	return c.mul(magnitude, c.of(float64(x.Sign())))
}

// function is one function of a number. It is computed strictly between low and high, except at zero.
type function struct {
	special   func(float64) float64
	low, high float64
	compute   func(c calc, x *big.Float) *big.Float
}

func functions() map[string]function {
	inf := math.Inf(1)
	return map[string]function{
		"exp":   {math.Exp, -inf, inf, calc.exp},
		"exp2":  {math.Exp2, -inf, inf, func(c calc, x *big.Float) *big.Float { return c.exp(c.mul(x, ln2())) }},
		"expm1": {math.Expm1, -inf, inf, func(c calc, x *big.Float) *big.Float { return c.sub(c.exp(x), one) }},
		"log":   {math.Log, 0, inf, calc.log},
		"log2":  {math.Log2, 0, inf, func(c calc, x *big.Float) *big.Float { return c.div(c.log(x), ln2()) }},
		"log10": {math.Log10, 0, inf, func(c calc, x *big.Float) *big.Float { return c.div(c.log(x), c.log(c.of(10))) }},
		"log1p": {math.Log1p, -1, inf, func(c calc, x *big.Float) *big.Float { return c.log(c.add(x, one)) }},
		"rsqrt": {func(x float64) float64 { return 1 / math.Sqrt(x) }, 0, inf, func(c calc, x *big.Float) *big.Float { return c.div(one, c.sqrt(x)) }},
		"cbrt": {math.Cbrt, -inf, inf, func(c calc, x *big.Float) *big.Float {
			return c.signed(x, c.exp(c.div(c.log(c.new().Abs(x)), c.of(3))))
		}},
		"sin": {math.Sin, -inf, inf, calc.sin}, "cos": {math.Cos, -inf, inf, calc.cos}, "atan": {math.Atan, -inf, inf, calc.atan},
		"tan":  {math.Tan, -inf, inf, func(c calc, x *big.Float) *big.Float { return c.div(c.sin(x), c.cos(x)) }},
		"asin": {math.Asin, -1, 1, calc.asin},
		"acos": {math.Acos, -1, 1, func(c calc, x *big.Float) *big.Float { return c.sub(c.scale(pi(), -1), c.asin(x)) }},
		"sinh": {math.Sinh, -inf, inf, func(c calc, x *big.Float) *big.Float { return c.scale(c.sub(c.exp(x), c.exp(c.neg(x))), -1) }},
		"cosh": {math.Cosh, -inf, inf, func(c calc, x *big.Float) *big.Float { return c.scale(c.add(c.exp(x), c.exp(c.neg(x))), -1) }},
		"tanh": {math.Tanh, -50, 50, func(c calc, x *big.Float) *big.Float {
			growth := c.exp(c.scale(x, 1))
			return c.div(c.sub(growth, one), c.add(growth, one))
		}},
		"asinh": {math.Asinh, -inf, inf, func(c calc, x *big.Float) *big.Float {
			return c.signed(x, c.log(c.add(c.new().Abs(x), c.sqrt(c.add(c.mul(x, x), one)))))
		}},
		"acosh": {math.Acosh, 1, inf, func(c calc, x *big.Float) *big.Float { return c.log(c.add(x, c.sqrt(c.sub(c.mul(x, x), one)))) }},
		"atanh": {math.Atanh, -1, 1, func(c calc, x *big.Float) *big.Float { return c.scale(c.log(c.div(c.add(one, x), c.sub(one, x))), -1) }},
		"erf":   {math.Erf, -7, 7, calc.erf},
		"erfc":  {math.Erfc, -7, 28, func(c calc, x *big.Float) *big.Float { return c.sub(one, c.erf(x)) }},
	}
}

// calcFor returns a precision that survives the cancellation at very small and very large x.
func calcFor(format num.Format, x float64) calc {
	_, exponent := math.Frexp(x)
	return calc(2*format.Precision() + 64 + max(exponent, -exponent))
}

// question is one use of an elementary function, with the bits of its arguments as float64s.
type question struct {
	format num.Format
	x, y   uint64
}

type answer struct {
	question
	bits num.Int
}

// elementary is a primitive on formats that a float64 holds exactly. It remembers recent
// answers, since one takes microseconds, and the check of a rule asks for most several times.
func elementary(params string, f func(format num.Format, x, y float64) num.Float) *Primitive {
	const remembered = 1 << 12
	recent := sync.OnceValue(func() []atomic.Pointer[answer] { return make([]atomic.Pointer[answer], remembered) })
	seed := maphash.MakeSeed()
	return &Primitive{params, Real, func(a, b, _ Value) Value {
		if a.Bits.Width() > 64 {
			return a.In(Uncomputable)
		}
		x, y := a.Float().Float64(), b.Float().Float64()
		asked := question{a.Format, math.Float64bits(x), math.Float64bits(y)}
		place := &recent()[maphash.Comparable(seed, asked)%remembered]
		known := place.Load()
		if known == nil || known.question != asked {
			known = &answer{asked, f(a.Format, x, y).Bits()}
			place.Store(known)
		}
		return a.With(known.bits)
	}}
}

func ordinary(x float64) bool { return x != 0 && x-x == 0 }

func elementaryPrimitives() map[string]*Primitive {
	all := map[string]*Primitive{"pow": elementary("ff", pow), "atan2": elementary("ff", atan2)}
	for name, f := range functions() {
		all[name] = elementary("f", func(format num.Format, x, _ float64) num.Float {
			if x == 0 || !(f.low < x && x < f.high) {
				return num.NewFloat(format, f.special(x))
			}
			c := calcFor(format, x)
			return num.FloatFromBig(format, f.compute(c, c.of(x)))
		})
	}
	return all
}

func pow(format num.Format, x, y float64) num.Float {
	if !ordinary(x) || !ordinary(y) || x < 0 && y != math.Trunc(y) {
		return num.NewFloat(format, math.Pow(x, y))
	}
	c := calcFor(format, 1)
	result := c.exp(c.mul(c.of(y), c.log(c.of(math.Abs(x)))))
	if x < 0 && math.Mod(y, 2) != 0 {
		result = c.neg(result)
	}
	return num.FloatFromBig(format, result)
}

func atan2(format num.Format, y, x float64) num.Float {
	if !ordinary(x) || !ordinary(y) {
		return num.NewFloat(format, math.Atan2(y, x))
	}
	c := calcFor(format, 1)
	angle := c.atan(c.div(c.of(y), c.of(x)))
	if x < 0 {
		angle = c.add(angle, c.signed(c.of(y), pi()))
	}
	return num.FloatFromBig(format, angle)
}
