package num

import (
	"cmp"
	"math"
	"math/big"
)

// fitsHalfOfFloat64 reports whether float64 has over twice the format's
// precision, in which case rounding a basic operation twice is harmless.
func (f Format) fitsHalfOfFloat64() bool { return f.Precision() <= 24 }

// basic applies one of the four basic operations.
func (x Float) basic(y Float, native func(a, b float64) float64, wide func(z, a, b *big.Float) *big.Float) Float {
	if x.format == F64 || x.format.fitsHalfOfFloat64() {
		return NewFloat(x.format, native(x.Float64(), y.Float64()))
	}
	// math/big has no NaN. Stand-ins with the same sign and class find one.
	if math.IsNaN(native(x.standIn(), y.standIn())) {
		return NaN(x.format)
	}
	return truncated(x.format, func(z *big.Float) { wide(z, x.Big(), y.Big()) })
}

// standIn returns a float64 with x's sign that is zero, infinite or a NaN
// exactly when x is.
func (x Float) standIn() float64 {
	switch {
	case !x.isFinite() || x.IsZero():
		return x.Float64()
	case x.Signbit():
		return -1
	}
	return 1
}

// truncated rounds the result of one math/big operation correctly.
func truncated(format Format, compute func(z *big.Float)) Float {
	z := new(big.Float).SetPrec(uint(format.Precision() + 2)).SetMode(big.ToZero)
	compute(z)
	return roundSticky(format, z, z.Acc() != big.Exact)
}

// Add returns x + y.
func (x Float) Add(y Float) Float {
	return x.basic(y, func(a, b float64) float64 { return a + b }, (*big.Float).Add)
}

// Sub returns x - y.
func (x Float) Sub(y Float) Float {
	return x.basic(y, func(a, b float64) float64 { return a - b }, (*big.Float).Sub)
}

// Mul returns x * y.
func (x Float) Mul(y Float) Float {
	return x.basic(y, func(a, b float64) float64 { return a * b }, (*big.Float).Mul)
}

// Div returns x / y.
func (x Float) Div(y Float) Float {
	return x.basic(y, func(a, b float64) float64 { return a / b }, (*big.Float).Quo)
}

// Rem returns the remainder of x / y rounded toward zero, like C's fmod.
func (x Float) Rem(y Float) Float {
	switch {
	case !x.isFinite() || y.IsNaN() || y.IsZero():
		return NaN(x.format)
	case y.IsInf():
		return x
	}
	a, aExponent := x.split()
	b, bExponent := y.split()
	unit := min(aExponent, bExponent)
	a.Rem(a.Lsh(a, uint(aExponent-unit)), b.Lsh(b, uint(bExponent-unit)))
	rest := new(big.Float).SetInt(a)
	return FloatFromBig(x.format, rest.SetMantExp(rest, unit)).withSign(x.Signbit())
}

// FMA returns x*y + z with one rounding.
func (x Float) FMA(y, z Float) Float {
	if !x.isFinite() || !y.isFinite() || !z.isFinite() {
		return NewFloat(x.format, math.FMA(x.standIn(), y.standIn(), z.standIn()))
	}
	product := new(big.Float).SetPrec(uint(2*x.format.Precision())).Mul(x.Big(), y.Big())
	return truncated(x.format, func(sum *big.Float) { sum.Add(product, z.Big()) })
}

// Sqrt returns the square root of x.
func (x Float) Sqrt() Float {
	if x.format == F64 || x.format.fitsHalfOfFloat64() || x.standIn() != 1 {
		if x.standIn() < 0 {
			return NaN(x.format)
		}
		return NewFloat(x.format, math.Sqrt(x.Float64()))
	}
	square, exponent := x.split()
	shift := 2*x.format.Precision() + 4 + exponent&1
	root := new(big.Int).Sqrt(square.Lsh(square, uint(shift)))
	inexact := new(big.Int).Mul(root, root).Cmp(square) != 0
	v := new(big.Float).SetInt(root)
	return roundSticky(x.format, v.SetMantExp(v, (exponent-shift)/2), inexact)
}

// Compare returns -1, 0 or 1 as x is below, equal to or above y. They are
// not ordered if either is a NaN.
func (x Float) Compare(y Float) (order int, ordered bool) {
	switch {
	case x.IsNaN() || y.IsNaN():
		return 0, false
	case x.format.Width() <= 64:
		return cmp.Compare(x.Float64(), y.Float64()), true
	}
	return x.Big().Cmp(y.Big()), true
}

// RoundToInteger returns the whole number that x rounds to in the given mode.
func (x Float) RoundToInteger(mode big.RoundingMode) Float {
	if !x.isFinite() || x.IsZero() {
		return x
	}
	// Pushing the value away from zero by a large even number fixes its
	// exponent, so that a precision can be chosen that ends at the units.
	v := x.Big()
	size := max(v.MantExp(nil), 1) + 1
	offset := new(big.Float).SetMantExp(big.NewFloat(x.standIn()), size)
	whole := new(big.Float).SetPrec(uint(size+1)).SetMode(mode).Add(v, offset)
	return FloatFromBig(x.format, whole.Sub(whole, offset)).withSign(x.Signbit())
}
