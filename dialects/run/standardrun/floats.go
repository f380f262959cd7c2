package standardrun

// This file runs the casts of arith that scale a float, or round it in a chosen direction.

import (
	"slices"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

// truncF leaves the usual rounding to the op's eval.
func truncF(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := arith.AsTruncFOp(operation)
	mode, _ := op.Roundingmode()
	if mode == arith.RoundingModeToNearestEven {
		return nil
	}
	flags, _ := op.Fastmath()
	return interp.Simple(func(op arith.TruncFOp, f *interp.Frame, operands []interp.Value) []interp.Value {
		return eachLane(f, operation, operands, flags, func(in []num.Float, to num.Format) num.Float { return round(in[0], to, mode) })
	})(c, operation)
}

func scalingExtF(op arith.ScalingExtFOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	flags, _ := op.Fastmath()
	return eachLane(f, op.Operation(), operands, flags, func(in []num.Float, to num.Format) num.Float {
		return nearest(in[0], to).Mul(nearest(powerOfTwo(in[1]), to))
	})
}

func scalingTruncF(op arith.ScalingTruncFOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	mode, _ := op.Roundingmode()
	flags, _ := op.Fastmath()
	return eachLane(f, op.Operation(), operands, flags, func(in []num.Float, to num.Format) num.Float {
		return round(in[0].Div(nearest(powerOfTwo(in[1]), in[0].Format())), to, mode)
	})
}

// powerOfTwo keeps only the exponent of a scale.
func powerOfTwo(scale num.Float) num.Float {
	if scale.IsZero() {
		return num.FloatFromBits(num.F8E8M0FNU, num.NewUint(8, 0))
	}
	return round(scale.Abs(), num.F8E8M0FNU, arith.RoundingModeTowardZero)
}

func formatOf(v *ir.Value) num.Format { return ir.ElementType(v.Type()).(*ir.FloatType).Format() }

// eachLane runs an op from floats to a float. A scalar operand goes to every lane.
func eachLane(f *interp.Frame, op *ir.Operation, operands []interp.Value, flags arith.FastMathFlags, lane func(in []num.Float, to num.Format) num.Float) []interp.Value {
	if slices.ContainsFunc(operands, interp.Value.IsPoison) {
		return []interp.Value{interp.Poison}
	}
	shape, isArray := shapeOf(operands[0])
	for _, v := range operands[1:] {
		other, hasShape := shapeOf(v)
		if hasShape && !slices.Equal(shape, other) {
			f.Fail("has operands of the shapes %v and %v", shape, other)
		}
	}
	in, results := make([]num.Float, len(operands)), f.Splat(shape, interp.Poison)
	for n := range results.Elements {
		isPoison := false
		for i, v := range operands {
			array, hasLanes := interp.Unwrap[*interp.Array](v)
			if hasLanes {
				v = array.Elements[n]
			}
			in[i] = num.FloatFromBits(formatOf(op.Operand(i)), v.Bits(op.Operand(i).Type()))
			isPoison = isPoison || v.IsPoison() || isRuledOut(in[i], flags)
		}
		out := lane(in, formatOf(op.Result(0)))
		if !isPoison && !isRuledOut(out, flags) {
			results.Elements[n] = interp.Number(out.Bits())
		}
	}
	if !isArray {
		return results.Elements
	}
	return []interp.Value{interp.Wrap(results)}
}

func isRuledOut(x num.Float, flags arith.FastMathFlags) bool {
	return flags&arith.FastMathFlagsNnan != 0 && x.IsNaN() || flags&arith.FastMathFlagsNinf != 0 && x.IsInf()
}
