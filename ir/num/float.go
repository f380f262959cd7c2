package num

import (
	"math"
	"math/big"
)

// Float is a value of one Format, held as its bits. Both operands of a binary
// operation must have the same format. Results round to nearest, ties to even.
type Float struct {
	format Format
	bits   Int
}

// FloatFromBits returns the value that bits encodes in the format.
func FloatFromBits(format Format, bits Int) Float {
	return Float{format, bits.Resize(format.Width(), false)}
}

// NewFloat returns v rounded to the format.
func NewFloat(format Format, v float64) Float {
	switch {
	case math.IsNaN(v):
		return NaN(format)
	case format == F64:
		return Float{F64, NewUint(64, math.Float64bits(v))}
	case format == F32 && math.Abs(v) <= math.MaxFloat32:
		return Float{F32, NewUint(32, uint64(math.Float32bits(float32(v))))}
	}
	return FloatFromBig(format, big.NewFloat(v))
}

// FloatFromInt returns x, read as signed or unsigned, rounded to the format.
func FloatFromInt(format Format, x Int, signed bool) Float {
	return FloatFromBig(format, new(big.Float).SetInt(x.Big(signed)))
}

// NaN returns the format's quiet NaN, or zero if it has none.
func NaN(format Format) Float {
	width := format.Width()
	switch layouts[format].specials {
	case nanAllOnes:
		return Float{format, NewInt(width, -1)}.Abs()
	case nanMinusZero:
		return Float{format, MinSigned(width)}
	case finiteOnly:
		return Float{format, NewUint(width, 0)}
	}
	quiet := NewUint(width, 1).Shl(layouts[format].fraction - 1)
	return Float{format, overflow(format).bits.Or(quiet)}
}

// overflow returns what a positive value too large for the format becomes.
func overflow(format Format) Float {
	switch layouts[format].specials {
	case ieee:
		return pack(format, format.topExponent(), powerOfTwo(layouts[format].fraction))
	case finiteOnly:
		return Float{format, MinSigned(format.Width()).Not()}
	}
	return NaN(format)
}

// pack joins an exponent field and a significand, dropping the leading one
// unless the format stores it.
func pack(format Format, exponent int, significand *big.Int) Float {
	width, low := format.Width(), format.significandBits()
	field := IntFromBig(low, significand).Resize(width, false)
	return Float{format, NewUint(width, uint64(exponent)).Shl(low).Or(field)}
}

// Format returns the encoding of x.
func (x Float) Format() Format { return x.format }

// Bits returns the encoded value.
func (x Float) Bits() Int { return x.bits }

func (x Float) exponentField() int {
	return int(x.bits.Shr(x.format.significandBits(), false).Uint64()) & x.format.topExponent()
}

func (x Float) fractionField() Int { return x.bits.Resize(layouts[x.format].fraction, false) }

// IsNaN reports whether x is not a number.
func (x Float) IsNaN() bool {
	top := x.exponentField() == x.format.topExponent()
	switch layouts[x.format].specials {
	case ieee:
		if x.format == F80 && x.exponentField() != 0 && !x.bits.Resize(64, false).IsNegative() {
			return true // the x87 rejects a normal exponent without the leading one
		}
		return top && !x.fractionField().IsZero()
	case nanAllOnes:
		return top && x.fractionField().Not().IsZero()
	case nanMinusZero:
		return x.bits.Equal(MinSigned(x.bits.width))
	}
	return false
}

// IsInf reports whether x is an infinity.
func (x Float) IsInf() bool {
	return x.format.IsIEEE() && x.exponentField() == x.format.topExponent() && !x.IsNaN()
}

// IsZero reports whether x is a zero of either sign.
func (x Float) IsZero() bool { return x.format != F8E8M0FNU && x.Abs().bits.IsZero() }

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func (x Float) IsNormal() bool {
	return x.isFinite() && (x.exponentField() != 0 || x.format == F8E8M0FNU)
}

func (x Float) isFinite() bool { return !x.IsNaN() && !x.IsInf() }

// Signbit reports whether the sign bit is set.
func (x Float) Signbit() bool { return x.format != F8E8M0FNU && x.bits.IsNegative() }

// Neg returns x with the other sign, where the format has that value.
func (x Float) Neg() Float {
	fixed := layouts[x.format].specials == nanMinusZero && x.bits.Shl(1).IsZero()
	if fixed || x.format == F8E8M0FNU {
		return x
	}
	return Float{x.format, x.bits.Xor(MinSigned(x.bits.width))}
}

// Abs returns x with its sign cleared.
func (x Float) Abs() Float { return x.withSign(false) }

func (x Float) withSign(negative bool) Float {
	if x.Signbit() != negative {
		return x.Neg()
	}
	return x
}

// split returns the magnitude of a finite x as significand * 2**exponent.
func (x Float) split() (significand *big.Int, exponent int) {
	l := layouts[x.format]
	significand = x.bits.Resize(x.format.significandBits(), false).Big(false)
	exponent = x.format.minExponent()
	if x.IsNormal() {
		significand.SetBit(significand, l.fraction, 1)
		exponent = x.exponentField() - l.bias
	}
	return significand, exponent - l.fraction
}

// Big returns x, which must not be a NaN, exactly.
func (x Float) Big() *big.Float {
	if x.IsInf() {
		return new(big.Float).SetInf(x.Signbit())
	}
	significand, exponent := x.split()
	v := new(big.Float).SetInt(significand)
	v.SetMantExp(v, exponent)
	if x.Signbit() {
		v.Neg(v)
	}
	return v
}

// Float64 returns the nearest float64.
func (x Float) Float64() float64 {
	switch {
	case x.format == F64:
		return math.Float64frombits(x.bits.small)
	case x.format == F32:
		return float64(math.Float32frombits(uint32(x.bits.small)))
	case x.IsNaN():
		return math.NaN()
	}
	v, _ := x.Big().Float64()
	return v
}

// Convert returns x rounded to another format, and whether it kept its value.
func (x Float) Convert(format Format) (result Float, exact bool) {
	if x.IsNaN() {
		result = NaN(format)
		return result, result.IsNaN()
	}
	v := x.Big()
	result = FloatFromBig(format, v)
	return result, !result.IsNaN() && result.Big().Cmp(v) == 0 && result.Signbit() == x.Signbit()
}

// Int returns x rounded toward zero, and whether that fits the integer type.
func (x Float) Int(width int, signed bool) (result Int, fits bool) {
	if !x.isFinite() {
		return NewUint(width, 0), false
	}
	v, _ := x.Big().Int(nil)
	result = IntFromBig(width, v)
	return result, result.Big(signed).Cmp(v) == 0
}

// FloatFromBig returns the value of the format nearest to v.
func FloatFromBig(format Format, v *big.Float) Float { return roundSticky(format, v, false) }

// roundSticky is FloatFromBig for a v that was cut toward zero, at a precision
// above the format's; inexact says whether anything was cut off.
func roundSticky(format Format, v *big.Float, inexact bool) Float {
	switch {
	case v.IsInf():
		return overflow(format).withSign(v.Signbit())
	case v.Sign() == 0:
		return Float{format, NewUint(format.Width(), 0)}.withSign(v.Signbit())
	}
	l := layouts[format]
	exponent := max(v.MantExp(nil)-1, format.minExponent())
	// Scale so that the integer part is the significand and one rounding bit.
	scaled := new(big.Float).SetMantExp(v, l.fraction+1-exponent)
	significand, accuracy := scaled.Abs(scaled).Int(nil)
	half := significand.Bit(0) == 1
	significand.Rsh(significand, 1)
	if half && (inexact || accuracy != big.Exact || significand.Bit(0) == 1) {
		significand.Add(significand, big.NewInt(1))
	}
	if significand.BitLen() > l.fraction+1 {
		significand.Rsh(significand, 1)
		exponent++
	}
	field := exponent + l.bias
	if significand.BitLen() <= l.fraction {
		field = 0
	}
	if field > format.topExponent() || format.IsIEEE() && field == format.topExponent() {
		return overflow(format).withSign(v.Signbit())
	}
	return pack(format, field, significand).withSign(v.Signbit())
}
