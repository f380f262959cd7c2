package kernel

// This file has short cuts for the primitives of package eval, on lanes that fit in a machine word.

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/opgen/opgen/internal/eval"
)

// Operator is a primitive on up to two words. For poison or a NaN it returns false, and the evaluator must take over.
type Operator func(a, b uint64) (uint64, bool)

func truth(b bool) (uint64, bool) {
	if b {
		return 1, true
	}
	return 0, true
}

// OperatorFor returns a primitive for arguments of the types of a and b, or nil.
func OperatorFor(name string, a, b eval.Value) Operator {
	f, isUsualFloat := formatOf(a)
	switch cast := castOperator(name, a, b); {
	case a.Bits.Width() == 0 || b.Bits.Width() == 0:
		return nil
	case cast != nil:
		return cast
	case name == "bitcast" && a.Bits.Width() == b.Bits.Width():
		return func(a, _ uint64) (uint64, bool) { return a, true }
	case isUsualFloat && b.HasTypeOf(a):
		return floatOperator(name, f)
	case a.IsFloat || b.IsFloat:
		return nil
	}
	return integerOperator(name, uint(a.Bits.Width()), uint(b.Bits.Width()))
}

func integerOperator(name string, width, otherWidth uint) Operator {
	spare := (64 - width) & 63
	mask, otherMask := uint64(math.MaxUint64)>>spare, uint64(math.MaxUint64)>>((64-otherWidth)&63)
	// With its sign at the top, a number compares and overflows as in its own width.
	top := func(a uint64) int64 { return int64(a << spare) }
	switch name {
	case "+":
		return func(a, b uint64) (uint64, bool) { return (a + b) & mask, true }
	case "-":
		return func(a, b uint64) (uint64, bool) { return (a - b) & mask, true }
	case "*":
		return func(a, b uint64) (uint64, bool) { return a * b & mask, true }
	case "&":
		return func(a, b uint64) (uint64, bool) { return a & b, true }
	case "|":
		return func(a, b uint64) (uint64, bool) { return a | b, true }
	case "^":
		return func(a, b uint64) (uint64, bool) { return a ^ b, true }
	case "shl":
		return func(a, b uint64) (uint64, bool) { return a << b & mask, b < uint64(width) }
	case "lshr":
		return func(a, b uint64) (uint64, bool) { return a >> b, b < uint64(width) }
	case "ashr":
		return func(a, b uint64) (uint64, bool) { return uint64(top(a)>>b) >> spare, b < uint64(width) }
	case "udiv":
		return func(a, b uint64) (uint64, bool) { return a / max(b, 1), b != 0 }
	case "urem":
		return func(a, b uint64) (uint64, bool) { return a % max(b, 1), b != 0 }
	case "sdiv":
		return func(a, b uint64) (uint64, bool) {
			return uint64((top(a)>>spare)/cmp.Or(top(b)>>spare, 1)) & mask, b != 0
		}
	case "srem":
		return func(a, b uint64) (uint64, bool) {
			return uint64((top(a)>>spare)%cmp.Or(top(b)>>spare, 1)) & mask, b != 0
		}
	case "uadd_overflows":
		return func(a, b uint64) (uint64, bool) { return truth((a+b)&mask < a) }
	case "usub_overflows":
		return func(a, b uint64) (uint64, bool) { return truth(a < b) }
	case "umul_overflows":
		return func(a, b uint64) (uint64, bool) {
			high, low := bits.Mul64(a, b)
			return truth(high != 0 || low > mask)
		}
	case "smul_overflows":
		// Two numbers of 32 bits have an exact product in 64.
		return func(a, b uint64) (uint64, bool) {
			x, y := top(a)>>spare, top(b)>>spare
			overflows, _ := truth(top(uint64(x*y))>>spare != x*y)
			return overflows, x == int64(int32(x)) && y == int64(int32(y))
		}
	case "zext", "trunc":
		return func(a, _ uint64) (uint64, bool) { return a & otherMask, true }
	case "sext":
		return func(a, _ uint64) (uint64, bool) { return uint64(top(a)>>spare) & otherMask, true }
	case "sadd_overflows":
		return func(a, b uint64) (uint64, bool) { return truth(top((a+b)^a)&top((a+b)^b) < 0) }
	case "ssub_overflows":
		return func(a, b uint64) (uint64, bool) { return truth(top(a^b)&top((a-b)^a) < 0) }
	case "umin":
		return func(a, b uint64) (uint64, bool) { return min(a, b), true }
	case "umax":
		return func(a, b uint64) (uint64, bool) { return max(a, b), true }
	case "smin":
		return func(a, b uint64) (uint64, bool) { return uint64(min(top(a), top(b))) >> spare, true }
	case "smax":
		return func(a, b uint64) (uint64, bool) { return uint64(max(top(a), top(b))) >> spare, true }
	case "unary-":
		return func(a, _ uint64) (uint64, bool) { return -a & mask, true }
	case "unary^":
		return func(a, _ uint64) (uint64, bool) { return ^a & mask, true }
	case "unary!":
		return func(a, _ uint64) (uint64, bool) { return truth(a == 0) }
	}
	return comparison(name, spare)
}

//go:noinline
func comparison(name string, spare uint) Operator {
	switch name {
	case "==":
		return func(a, b uint64) (uint64, bool) { return truth(a == b) }
	case "!=":
		return func(a, b uint64) (uint64, bool) { return truth(a != b) }
	case "ult":
		return func(a, b uint64) (uint64, bool) { return truth(a < b) }
	case "ule":
		return func(a, b uint64) (uint64, bool) { return truth(a <= b) }
	case "ugt":
		return func(a, b uint64) (uint64, bool) { return truth(a > b) }
	case "uge":
		return func(a, b uint64) (uint64, bool) { return truth(a >= b) }
	case "slt":
		return func(a, b uint64) (uint64, bool) { return truth(int64(a<<spare) < int64(b<<spare)) }
	case "sle":
		return func(a, b uint64) (uint64, bool) { return truth(int64(a<<spare) <= int64(b<<spare)) }
	case "sgt":
		return func(a, b uint64) (uint64, bool) { return truth(int64(a<<spare) > int64(b<<spare)) }
	case "sge":
		return func(a, b uint64) (uint64, bool) { return truth(int64(a<<spare) >= int64(b<<spare)) }
	}
	return nil
}
