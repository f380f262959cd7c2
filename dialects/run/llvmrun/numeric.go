package llvmrun

// This file runs the arithmetic that eval cannot say: it gives a struct, or needs a loop, or its result's type is free.

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

func numericOps() meanings {
	ops := meanings{
		"intr.bswap": onLanes(wholePairsOfBytes, reversal(false)), "intr.bitreverse": onLanes(anyScalars, reversal(true)),
		"intr.lround": onLanes(floatsToIntegers, rounded("round")), "intr.llround": onLanes(floatsToIntegers, rounded("round")),
		"intr.lrint": onLanes(floatsToIntegers, rounded("roundeven")), "intr.llrint": onLanes(floatsToIntegers, rounded("roundeven")),
		"intr.powi": onLanes(floatsToFloats, withPower(power)), "intr.ldexp": onLanes(floatsToFloats, withPower(scaled)),
		"intr.sincos":                           pairOfLanes(floatsToFloats, primitive("sin"), primitive("cos")),
		"intr.frexp":                            pairOfLanes(floatsToIntegers, onFloat(fractionOf), exponentLane),
		"intr.experimental.constrained.fpext":   onLanes(betweenFloats, conversionBy("fconvert")),
		"intr.experimental.constrained.fptrunc": toNearest(onLanes(betweenFloats, conversionBy("fconvert"))),
		"intr.experimental.constrained.sitofp":  toNearest(onLanes(integersToFloats, conversionBy("sitofp"))),
		"intr.experimental.constrained.uitofp":  toNearest(onLanes(integersToFloats, conversionBy("uitofp"))),
		"intr.is.fpclass":                       onLanes(floatsToIntegers, classTest),
	}
	for name, operator := range map[string]string{"add": "+", "sub": "-", "mul": "*"} {
		for _, sign := range []string{"s", "u"} {
			givesBool := func(_, to ir.Type) bool { return ir.IsI(to, 1) }
			ops["intr."+sign+name+".with.overflow"] = pairOfLanes(givesBool, primitive(operator), primitive(sign+name+"_overflows"))
		}
	}
	return ops
}

// toNearest limits a constrained op to the default rounding, which nothing here can change.
func toNearest(prepare meaning) meaning {
	return func(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
		if mode := llvm.RoundingMode(integerAttr(op, "roundingmode")); mode != llvm.RoundingModeTonearest && mode != llvm.RoundingModeDynamic {
			return unsupported("cannot be run with the rounding mode %v", mode)
		}
		return prepare(p, c, op)
	}
}

func wholePairsOfBytes(from, _ ir.Type) bool { return widthOf(from)%16 == 0 }

// reversal turns bytes or bits around.
func reversal(ofBits bool) laneFunction {
	return func(_ *ir.Operation, _ []ir.Type, to ir.Type) function {
		width := widthOf(to)
		return func(_ *interp.Frame, args []interp.Value) interp.Value {
			data := bitsOf(args[0], width).AppendBytes(nil, (width+7)/8)
			slices.Reverse(data)
			for i := 0; ofBits && i < len(data); i++ {
				data[i] = bits.Reverse8(data[i])
			}
			return interp.Number(num.IntFromBytes(8*len(data), string(data)).Shr(8*len(data)-width, false).Resize(width, false))
		}
	}
}

func floatOf(v interp.Value, t ir.Type) num.Float {
	return num.FloatFromBits(t.(*ir.FloatType).Format(), v.Bits(t))
}

func onFloat(compute func(num.Float) num.Float) laneFunction {
	return func(_ *ir.Operation, from []ir.Type, _ ir.Type) function {
		return func(_ *interp.Frame, args []interp.Value) interp.Value {
			return interp.Number(compute(floatOf(args[0], from[0])).Bits())
		}
	}
}

func rounded(mode string) laneFunction {
	return func(_ *ir.Operation, from []ir.Type, to ir.Type) function {
		return func(f *interp.Frame, args []interp.Value) interp.Value {
			whole, fits := floatOf(f.Apply(mode, from, args[0]), from[0]).Int(widthOf(to), true)
			if !fits {
				f.Unsettle()
				whole = num.MinSigned(widthOf(to))
			}
			return interp.Number(whole)
		}
	}
}

func saturated(signed bool) laneFunction {
	return func(_ *ir.Operation, from []ir.Type, to ir.Type) function {
		least := num.NewUint(widthOf(to), 0)
		if signed {
			least = num.MinSigned(widthOf(to))
		}
		return func(f *interp.Frame, args []interp.Value) interp.Value {
			x := floatOf(args[0], from[0])
			switch whole, fits := x.Int(widthOf(to), signed); {
			case fits:
				return interp.Number(whole)
			case x.IsNaN():
				return zeroOf(f, to)
			case x.Signbit():
				return interp.Number(least)
			}
			return interp.Number(least.Not())
		}
	}
}

func withPower(compute func(f *interp.Frame, x num.Float, n int64) num.Float) laneFunction {
	return func(_ *ir.Operation, from []ir.Type, _ ir.Type) function {
		return func(f *interp.Frame, args []interp.Value) interp.Value {
			return interp.Number(compute(f, floatOf(args[0], from[0]), f.Int(args[1], from[1])).Bits())
		}
	}
}

// power multiplies in the order of compiler-rt, though any would be right.
func power(f *interp.Frame, x num.Float, n int64) num.Float {
	f.Unsettle()
	one := num.NewFloat(x.Format(), 1)
	result := one
	for rest := n; rest != 0; rest, x = rest/2, x.Mul(x) {
		if rest%2 != 0 {
			result = result.Mul(x)
		}
	}
	if n < 0 {
		return one.Div(result)
	}
	return result
}

func isOrdinary(x num.Float) bool { return !x.IsNaN() && !x.IsInf() && !x.IsZero() }

func scaled(_ *interp.Frame, x num.Float, n int64) num.Float {
	const beyondAnyRange = 1 << 16
	if !isOrdinary(x) {
		return x
	}
	return num.FloatFromBig(x.Format(), new(big.Float).SetMantExp(x.Big(), int(min(max(n, -beyondAnyRange), beyondAnyRange))))
}

func exponentOf(x num.Float) int64 {
	if !isOrdinary(x) {
		return 0
	}
	return int64(x.Big().MantExp(nil))
}

func fractionOf(x num.Float) num.Float { return scaled(nil, x, -exponentOf(x)) }

func exponentLane(_ *ir.Operation, from []ir.Type, to ir.Type) function {
	return func(_ *interp.Frame, args []interp.Value) interp.Value {
		return interp.Number(num.NewInt(widthOf(to), exponentOf(floatOf(args[0], from[0]))))
	}
}

// fractionalPart has the sign of x, as that of modf does.
func fractionalPart(x num.Float) num.Float {
	part := num.NewFloat(x.Format(), 0)
	if !x.IsInf() {
		part = x.Abs().Sub(x.Abs().RoundToInteger(big.ToZero))
	}
	if x.Signbit() {
		return part.Neg()
	}
	return part
}

func classTest(op *ir.Operation, from []ir.Type, _ ir.Type) function {
	classes := integerAttr(op, "bit")
	return func(_ *interp.Frame, args []interp.Value) interp.Value {
		return interp.Word(classes >> classOf(floatOf(args[0], from[0])) & 1)
	}
}

// classOf counts signalling and quiet NaNs, and then the kinds of number from negative infinity up.
func classOf(x num.Float) int {
	size := 1
	switch quiet := num.NaN(x.Format()).Abs().Bits(); {
	case x.IsNaN() && x.Bits().And(quiet).Equal(quiet):
		return 1
	case x.IsNaN():
		return 0
	case x.IsZero():
		size = 0
	case x.IsInf():
		size = 3
	case x.IsNormal():
		size = 2
	}
	if x.Signbit() {
		return 5 - size
	}
	return 6 + size
}
