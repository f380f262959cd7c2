package standardrun

// This file rounds a float to another format in each of arith's modes.

import (
	"math"
	"math/big"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir/num"
)

func nearest(x num.Float, to num.Format) num.Float {
	result, _ := x.Convert(to)
	return result
}

func round(x num.Float, to num.Format, mode arith.RoundingMode) num.Float {
	result, exact := x.Convert(to)
	if exact || mode == arith.RoundingModeToNearestEven || x.IsNaN() || x.IsInf() || x.IsZero() || to == num.F8E8M0FNU && x.Signbit() {
		return result
	}
	below, above := neighbours(x.Abs(), to)
	switch {
	case mode == arith.RoundingModeToNearestAway && !isMidway(x.Abs(), below, above):
		return result
	case mode == arith.RoundingModeToNearestAway, mode == arith.RoundingModeUpward && !x.Signbit(), mode == arith.RoundingModeDownward && x.Signbit():
		result = above
	default:
		result = below
	}
	if x.Signbit() {
		return result.Neg()
	}
	return result
}

func isFinite(x num.Float) bool { return !x.IsNaN() && !x.IsInf() }

func isMidway(x, below, above num.Float) bool {
	const enoughBits = 256
	if !isFinite(above) {
		return false
	}
	sum := new(big.Float).SetPrec(enoughBits).Add(below.Big(), above.Big())
	return sum.SetMantExp(sum, -1).Cmp(x.Big()) == 0
}

// neighbours returns the floats of a format on either side of a positive x that it cannot hold.
// Past the largest float is whatever the format overflows to.
func neighbours(x num.Float, to num.Format) (below, above num.Float) {
	top := largest(to)
	if x.Big().Cmp(top.Big()) > 0 {
		return top, num.NewFloat(to, math.Inf(1))
	}
	near := nearest(x, to)
	switch {
	case near.Big().Cmp(x.Big()) < 0:
		return near, adjacent(near, 1)
	case near.Bits().IsZero(): // the least float of a format that has no zero
		return near, near
	}
	return adjacent(near, -1), near
}

func largest(format num.Format) num.Float {
	if format.IsIEEE() {
		return adjacent(num.NewFloat(format, math.Inf(1)), -1)
	}
	top := num.FloatFromBits(format, num.NewInt(format.Width(), -1)).Abs()
	for !isFinite(top) {
		top = adjacent(top, -1)
	}
	return top
}

// adjacent returns the next float after one without a sign, or with -1 the one before.
func adjacent(x num.Float, direction int64) num.Float {
	width := x.Format().Width()
	step := num.NewInt(width, direction)
	if x.Format() != num.F80 {
		return num.FloatFromBits(x.Format(), x.Bits().Add(step))
	}
	// An f80 stores the leading bit of its significand, which a carry must skip.
	leading := num.NewUint(width, 1<<63)
	fraction := num.NewUint(width, 1<<63-1)
	packed := x.Bits().Shr(64, false).Shl(63).Or(x.Bits().And(fraction)).Add(step)
	exponent := packed.Shr(63, false)
	bits := exponent.Shl(64).Or(packed.And(fraction))
	if !exponent.IsZero() {
		bits = bits.Or(leading)
	}
	return num.FloatFromBits(num.F80, bits)
}
