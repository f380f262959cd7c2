package formula

// This file holds the operators. On plain integers they mean what they say, and
// overflow is a fault. On data they are the primitives of package eval.

import (
	"math"
	"math/bits"

	"github.com/opgen/opgen/internal/eval"
)

func defineArithmetic() {
	for name, plain := range map[string]func(a, b int64) Value{
		"+": add, "-": subtract, "*": multiply, "/": divide, "%": modulo,
		"<":  func(a, b int64) Value { return boolValue(a < b) },
		"<=": func(a, b int64) Value { return boolValue(a <= b) },
		">":  func(a, b int64) Value { return boolValue(a > b) },
		">=": func(a, b int64) Value { return boolValue(a >= b) },
		"&":  func(a, b int64) Value { return intValue(a & b) },
		"|":  func(a, b int64) Value { return intValue(a | b) },
		"^":  func(a, b int64) Value { return intValue(a ^ b) },
	} {
		primitives[name] = operator(name, plain)
	}
	for name, plain := range map[string]func(int64) Value{
		"unary-": func(a int64) Value { return subtract(0, a) },
		"abs":    func(a int64) Value { return subtract(max(a, 0), min(a, 0)) },
	} {
		onData := eval.Primitives[name]
		primitives[name] = unary(func(f *frame, v Value) Value {
			if v.kind == integer {
				return plain(v.n)
			}
			if v.isTracedInt() {
				negated := f.tracer.operate("-", intValue(0), v)
				if name == "abs" {
					return f.tracer.operate("max", v, negated)
				}
				return negated
			}
			return f.apply(name, onData, v)
		})
	}
}

//go:noinline
func operator(name string, plain func(a, b int64) Value) primitive {
	onData, isProduct := eval.Primitives[name], name == "*"
	isZero := func(v Value) bool { return v.kind == integer && v.n == 0 }
	return comparison(func(f *frame, a, b Value) Value {
		switch {
		case a.kind == integer && b.kind == integer:
			return plain(a.n, b.n)
		case isProduct && (isZero(a) && b.kind == unknown || isZero(b) && a.kind == unknown):
			return intValue(0)
		case a.isVague() || b.isVague():
			return vaguer(a, b)
		case f.tracer != nil && a.standIn().kind == integer && b.standIn().kind == integer:
			return f.tracer.operate(name, a, b)
		case onData == nil:
			fail("'%s' is for plain integers; on data use urem, srem or rem", name)
		}
		return f.apply(name, onData, a, b)
	})
}

func overflow(a int64, operator string, b int64) {
	fail("%v %s %v overflows", intValue(a), operator, intValue(b))
}

func add(a, b int64) Value {
	sum := a + b
	if (sum > a) != (b > 0) {
		overflow(a, "+", b)
	}
	return intValue(sum)
}

func subtract(a, b int64) Value {
	difference := a - b
	if (difference < a) != (b > 0) {
		overflow(a, "-", b)
	}
	return intValue(difference)
}

func multiply(a, b int64) Value {
	magnitude := func(n int64) uint64 { return uint64(max(n, -n)) }
	high, low := bits.Mul64(magnitude(a), magnitude(b))
	if high != 0 || low > math.MaxInt64 && (low > 1<<63 || (a < 0) == (b < 0)) {
		overflow(a, "*", b)
	}
	return intValue(a * b)
}

// divide rounds toward minus infinity.
func divide(a, b int64) Value {
	switch {
	case b == 0:
		fail("%d is divided by zero", a)
	case b == -1:
		return subtract(0, a)
	case a%b != 0 && (a < 0) != (b < 0):
		return intValue(a/b - 1)
	}
	return intValue(a / b)
}

// modulo has the sign of b.
func modulo(a, b int64) Value {
	switch {
	case b == 0:
		fail("%d is divided by zero", a)
	case a%b != 0 && (a < 0) != (b < 0):
		return intValue(a%b + b)
	}
	return intValue(a % b)
}
