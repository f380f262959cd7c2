package num

import (
	"math/big"
	"math/bits"
)

// viaBig applies a math/big operation and wraps the result to x's width.
func (x Int) viaBig(y Int, signed bool, op func(z, a, b *big.Int) *big.Int) Int {
	a := x.Big(signed)
	return IntFromBig(x.width, op(a, a, y.Big(signed)))
}

// either picks the ready result for narrow integers and op for wide ones.
func (x Int) either(y Int, narrow uint64, op func(z, a, b *big.Int) *big.Int) Int {
	if x.wide != nil {
		return x.viaBig(y, false, op)
	}
	return NewUint(x.width, narrow)
}

// Add returns x + y, wrapped.
func (x Int) Add(y Int) Int { return x.either(y, x.small+y.small, (*big.Int).Add) }

// Sub returns x - y, wrapped.
func (x Int) Sub(y Int) Int { return x.either(y, x.small-y.small, (*big.Int).Sub) }

// Mul returns x * y, wrapped.
func (x Int) Mul(y Int) Int { return x.either(y, x.small*y.small, (*big.Int).Mul) }

// And returns the bits set in both.
func (x Int) And(y Int) Int { return x.either(y, x.small&y.small, (*big.Int).And) }

// Or returns the bits set in either.
func (x Int) Or(y Int) Int { return x.either(y, x.small|y.small, (*big.Int).Or) }

// Xor returns the bits set in exactly one.
func (x Int) Xor(y Int) Int { return x.either(y, x.small^y.small, (*big.Int).Xor) }

// Not returns x with every bit flipped.
func (x Int) Not() Int { return x.Xor(NewInt(x.width, -1)) }

// Neg returns -x, wrapped.
func (x Int) Neg() Int { return NewUint(x.width, 0).Sub(x) }

// Div returns x / y rounded toward zero and wrapped. It panics if y is zero.
func (x Int) Div(y Int, signed bool) Int {
	switch {
	case x.wide != nil:
		return x.viaBig(y, signed, (*big.Int).Quo)
	case signed:
		return NewInt(x.width, x.Int64()/y.Int64())
	}
	return NewUint(x.width, x.small/y.small)
}

// Rem returns the remainder of Div. It panics if y is zero.
func (x Int) Rem(y Int, signed bool) Int { return x.Sub(x.Div(y, signed).Mul(y)) }

// MulHigh returns the upper half of the double-width product.
func (x Int) MulHigh(y Int, signed bool) Int {
	if x.wide != nil {
		return x.viaBig(y, signed, func(z, a, b *big.Int) *big.Int {
			return z.Rsh(z.Mul(a, b), uint(x.width))
		})
	}
	hi, lo := bits.Mul64(x.small, y.small)
	high := NewUint(x.width, hi<<uint(64-x.width)|lo>>uint(x.width))
	if signed && x.IsNegative() {
		high = high.Sub(y)
	}
	if signed && y.IsNegative() {
		high = high.Sub(x)
	}
	return high
}

// Shl shifts left by n >= 0 bits.
func (x Int) Shl(n int) Int {
	if x.wide != nil {
		return IntFromBig(x.width, new(big.Int).Lsh(x.wide, uint(min(n, x.width))))
	}
	return NewUint(x.width, x.small<<uint(n))
}

// Shr shifts right by n >= 0 bits, filling with the sign or with zeros.
func (x Int) Shr(n int, signed bool) Int {
	switch {
	case x.wide != nil:
		v := x.Big(signed)
		return IntFromBig(x.width, v.Rsh(v, uint(n)))
	case signed:
		return NewInt(x.width, x.Int64()>>uint(n))
	}
	return NewUint(x.width, x.small>>uint(n))
}

// AddOverflows reports whether x + y wraps.
func (x Int) AddOverflows(y Int, signed bool) bool {
	sum := x.Add(y)
	if signed {
		return x.IsNegative() == y.IsNegative() && sum.IsNegative() != x.IsNegative()
	}
	return sum.Compare(x, false) < 0
}

// SubOverflows reports whether x - y wraps.
func (x Int) SubOverflows(y Int, signed bool) bool {
	if signed {
		return x.IsNegative() != y.IsNegative() && x.Sub(y).IsNegative() != x.IsNegative()
	}
	return x.Compare(y, false) < 0
}

// MulOverflows reports whether x * y wraps.
func (x Int) MulOverflows(y Int, signed bool) bool {
	high := x.MulHigh(y, signed)
	if signed && x.Mul(y).IsNegative() {
		high = high.Not()
	}
	return !high.IsZero()
}
