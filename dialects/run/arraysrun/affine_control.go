package arraysrun

// This file runs the loops and the conditional of affine.

import (
	"math"
	"slices"

	"github.com/opgen/opgen/dialects/affine"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/dialects/run/internal/grid"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

func affineFor(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := affine.AsForOp(operation)
	lower, upper := bindMap(c, op.LowerBoundMap(), op.LowerBoundOperands()), bindMap(c, op.UpperBoundMap(), op.UpperBoundOperands())
	inits, results, body, steps := c.Slots(op.Inits()), c.Slots(op.Results()), c.Region(op.Region()), []int64{op.Step()}
	return func(f *interp.Frame) {
		from, to := []int64{slices.Max(lower.values(f))}, []int64{slices.Min(upper.values(f))}
		carried := f.GetAll(inits)
		for point := range grid.Points(f, from, to, steps) {
			carried = f.Run(body, append(point, carried...)...)
		}
		f.SetAll(results, carried)
	}
}

func affineIf(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := affine.AsIfOp(operation)
	set := boundMap{dims: op.Condition().NumDims(), inputs: c.Slots(operation.Operands())}
	constraints, results := op.Condition().Constraints(), c.Slots(op.Results())
	then, otherwise := c.Region(op.ThenRegion()), c.Region(op.ElseRegion())
	return func(f *interp.Frame) {
		chosen := then
		for _, constraint := range constraints {
			n := set.value(f, constraint.Expr)
			if n < 0 || n > 0 && constraint.Equality {
				chosen = otherwise
			}
		}
		f.SetAll(results, f.Run(chosen))
	}
}

func affineParallel(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := affine.AsParallelOp(operation)
	split := op.LowerBoundsMap().NumDims() + op.LowerBoundsMap().NumSymbols()
	lower, upper := bindMap(c, op.LowerBoundsMap(), op.MapOperands()[:split]), bindMap(c, op.UpperBoundsMap(), op.MapOperands()[split:])
	results, body, steps := c.Slots(op.Results()), c.Region(op.Region()), op.Steps()
	kinds, types := op.Reductions(), ir.TypesOf(op.Results())
	return func(f *interp.Frame) {
		from, to := chooseInGroups(lower.values(f), op.LowerBoundsGroups(), slices.Max), chooseInGroups(upper.values(f), op.UpperBoundsGroups(), slices.Min)
		totals := make([]interp.Value, len(kinds))
		for i, kind := range kinds {
			totals[i] = affineIdentity(kind, types[i])
			if kind == memref.AtomicRMWKindAssign || kind == memref.AtomicRMWKindAddf || kind == memref.AtomicRMWKindMulf {
				f.Unsettle() // since the order of the points matters
			}
		}
		for point := range grid.Points(f, from, to, steps) {
			for i, term := range f.Run(body, point...) {
				if kinds[i] != memref.AtomicRMWKindAssign {
					term = f.Apply(atomicPrimitives[kinds[i].String()], types[i:i+1], totals[i], term)
				}
				totals[i] = term
			}
		}
		f.SetAll(results, totals)
	}
}

// chooseInGroups gives one bound for each dimension of an affine.parallel.
func chooseInGroups(values []int64, groups *ir.DenseAttr, choose func([]int64) int64) []int64 {
	bounds := make([]int64, groups.Len())
	for d := range bounds {
		size := groups.Bits(d).Int64()
		bounds[d], values = choose(values[:size]), values[size:]
	}
	return bounds
}

// affineIdentity returns the result over no points, for a kind that the verifier allows.
func affineIdentity(kind memref.AtomicRMWKind, t ir.Type) interp.Value {
	width, _ := ir.BitWidth(t)
	integer := func(n int64) interp.Value { return interp.Number(num.NewInt(width, n)) }
	float := func(x float64) interp.Value { return interp.Number(num.NewFloat(t.(*ir.FloatType).Format(), x).Bits()) }
	switch kind {
	case memref.AtomicRMWKindAddf:
		return float(0)
	case memref.AtomicRMWKindMulf:
		return float(1)
	case memref.AtomicRMWKindMaximumf:
		return float(math.Inf(-1))
	case memref.AtomicRMWKindMinimumf:
		return float(math.Inf(1))
	case memref.AtomicRMWKindAddi, memref.AtomicRMWKindOri, memref.AtomicRMWKindMaxu:
		return integer(0)
	case memref.AtomicRMWKindMuli:
		return integer(1)
	case memref.AtomicRMWKindAndi, memref.AtomicRMWKindMinu:
		return integer(-1)
	case memref.AtomicRMWKindMaxs:
		return interp.Number(num.MinSigned(width))
	case memref.AtomicRMWKindMins:
		return interp.Number(num.MinSigned(width).Not())
	}
	return interp.Poison
}
