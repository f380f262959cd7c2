// Package num provides the numbers that IR can hold: integers of any width
// and floats of every MLIR format.
//
// Values are immutable. Integers of up to 64 bits never allocate, and every
// float result is the same on every platform.
package num

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
)

// Int is a two's complement integer of a fixed width. It has no signedness:
// each operation says how it reads the bits. Both operands of a binary
// operation must have the same width. Compare Ints with Equal, not ==.
type Int struct {
	width int
	small uint64   // the bits, when width <= 64
	wide  *big.Int // the bits as a non-negative number, when width > 64
}

// NewInt returns v, sign-extended or truncated to width bits.
func NewInt(width int, v int64) Int {
	if width > 64 {
		return IntFromBig(width, big.NewInt(v))
	}
	return NewUint(width, uint64(v))
}

// NewUint returns v, zero-extended or truncated to width bits.
func NewUint(width int, v uint64) Int {
	if width > 64 {
		return Int{width: width, wide: new(big.Int).SetUint64(v)}
	}
	return Int{width: width, small: v & (1<<uint(width) - 1)}
}

// IntFromBig returns the low width bits of v.
func IntFromBig(width int, v *big.Int) Int {
	low := new(big.Int).Set(v)
	if v.Sign() < 0 || v.BitLen() > width {
		mask := powerOfTwo(width)
		low.And(v, mask.Sub(mask, big.NewInt(1)))
	}
	if width > 64 {
		return Int{width: width, wide: low}
	}
	return Int{width: width, small: low.Uint64()}
}

// IntFromBytes reads an integer of the given width from little-endian data.
func IntFromBytes(width int, data string) Int {
	if width > 64 {
		reversed := []byte(data)
		slices.Reverse(reversed)
		return IntFromBig(width, new(big.Int).SetBytes(reversed))
	}
	var v uint64
	for i := range min(len(data), 8) {
		v |= uint64(data[i]) << (8 * i)
	}
	return NewUint(width, v)
}

// MinSigned returns the most negative integer of the given width.
func MinSigned(width int) Int { return NewUint(width, 1).Shl(max(width-1, 0)) }

func powerOfTwo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// Width returns the number of bits.
func (x Int) Width() int { return x.width }

// Uint64 returns the low 64 bits, zero-extended.
func (x Int) Uint64() uint64 {
	if x.wide != nil {
		return IntFromBig(64, x.wide).small
	}
	return x.small
}

// Int64 returns the low 64 bits, sign-extended.
func (x Int) Int64() int64 {
	spare := uint(64 - min(x.width, 64))
	return int64(x.Uint64()<<spare) >> spare
}

// Big returns the value, read as signed or unsigned. The caller owns it.
func (x Int) Big(signed bool) *big.Int {
	v := new(big.Int).SetUint64(x.small)
	if x.wide != nil {
		v.Set(x.wide)
	}
	if signed && x.IsNegative() {
		v.Sub(v, powerOfTwo(x.width))
	}
	return v
}

// AppendBytes appends the value as size little-endian bytes.
func (x Int) AppendBytes(dst []byte, size int) []byte {
	if x.wide != nil {
		data := x.wide.FillBytes(make([]byte, size))
		slices.Reverse(data)
		return append(dst, data...)
	}
	for i := range size {
		dst = append(dst, byte(x.small>>(8*i)))
	}
	return dst
}

// AppendText appends the value in decimal, read as signed or unsigned.
func (x Int) AppendText(dst []byte, signed bool) []byte {
	switch {
	case x.wide != nil:
		return x.Big(signed).Append(dst, 10)
	case signed:
		return strconv.AppendInt(dst, x.Int64(), 10)
	}
	return strconv.AppendUint(dst, x.small, 10)
}

// String returns the signed value in decimal.
func (x Int) String() string { return string(x.AppendText(nil, true)) }

// IsZero reports whether no bit is set.
func (x Int) IsZero() bool { return x.BitLen() == 0 }

// IsNegative reports whether the top bit is set.
func (x Int) IsNegative() bool { return x.width > 0 && x.BitLen() == x.width }

// BitLen returns the number of bits that the unsigned value needs.
func (x Int) BitLen() int {
	if x.wide != nil {
		return x.wide.BitLen()
	}
	return bits.Len64(x.small)
}

// TrailingZeros counts the clear bits below the lowest set one.
func (x Int) TrailingZeros() int {
	switch {
	case x.IsZero():
		return x.width
	case x.wide != nil:
		return int(x.wide.TrailingZeroBits())
	}
	return bits.TrailingZeros64(x.small)
}

// OnesCount counts the set bits.
func (x Int) OnesCount() int {
	count := bits.OnesCount64(x.small)
	if x.wide != nil {
		for _, word := range x.wide.Bits() {
			count += bits.OnesCount(uint(word))
		}
	}
	return count
}

// Equal reports whether x and y have the same width and bits.
func (x Int) Equal(y Int) bool { return x.width == y.width && x.Compare(y, false) == 0 }

// Compare returns -1, 0 or 1 as x is below, equal to or above y.
func (x Int) Compare(y Int, signed bool) int {
	if signed && x.IsNegative() != y.IsNegative() {
		if x.IsNegative() {
			return -1
		}
		return 1
	}
	if x.wide != nil {
		return x.wide.Cmp(y.wide)
	}
	return cmp.Compare(x.small, y.small)
}

// Resize truncates x, or extends it with its sign or with zeros.
func (x Int) Resize(width int, signed bool) Int {
	switch {
	case x.wide != nil:
		return IntFromBig(width, x.Big(signed))
	case signed:
		return NewInt(width, x.Int64())
	}
	return NewUint(width, x.small)
}
