package lower

// This file turns the parallel loops of scf into nests of scf.for.

import (
	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
)

// grid is the bounds and steps of each dimension.
type grid struct{ lower, upper, steps []*ir.Value }

// sequential replaces a parallel loop, and returns the outermost new one. For another op it returns nil.
func (f flattener) sequential(op *ir.Operation) *ir.Operation {
	b, loc := f.At(ir.Before(op)), op.Loc()
	if parallel, ok := scf.AsParallelOp(op); ok {
		return f.nest(op, grid{parallel.LowerBound(), parallel.UpperBound(), parallel.Step()}, parallel.InitVals())
	}
	forall, ok := scf.AsForallOp(op)
	if !ok {
		return nil
	}
	return f.nest(op, grid{
		mixed(b, loc, forall.StaticLowerBound(), forall.DynamicLowerBound()),
		mixed(b, loc, forall.StaticUpperBound(), forall.DynamicUpperBound()),
		mixed(b, loc, forall.StaticStep(), forall.DynamicStep()),
	}, nil)
}

// mixed returns a value for each number, where the next of dynamic stands for ir.Dynamic.
func mixed(b *ir.Builder, loc ir.Location, static []int64, dynamic []*ir.Value) (values []*ir.Value) {
	for _, n := range static {
		if n == ir.Dynamic {
			values, dynamic = append(values, dynamic[0]), dynamic[1:]
		} else {
			values = append(values, arith.Index(b, loc, n))
		}
	}
	return values
}

// orOnce gives a grid without dimensions, which has one point, a dimension of that size.
func (g grid) orOnce(b *ir.Builder, loc ir.Location) grid {
	if len(g.steps) > 0 {
		return g
	}
	one := []*ir.Value{arith.Index(b, loc, 1)}
	return grid{[]*ir.Value{arith.Index(b, loc, 0)}, one, one}
}

func (f flattener) nest(op *ir.Operation, g grid, inits []*ir.Value) *ir.Operation {
	b, loc := f.At(ir.Before(op)), op.Loc()
	g = g.orOnce(b, loc)
	var loop func(b *ir.Builder, counters, totals []*ir.Value) scf.ForOp
	loop = func(b *ir.Builder, counters, totals []*ir.Value) scf.ForOp {
		d := len(counters)
		return scf.For(b, loc, g.lower[d], g.upper[d], g.steps[d], totals, func(b *ir.Builder, i *ir.Value, totals []*ir.Value) []*ir.Value {
			if d+1 < len(g.steps) {
				return loop(b, append(counters, i), totals).Results()
			}
			return f.inlinePoint(op.Region(0).Entry(), b.InsertionPoint(), append(counters, i), totals)
		})
	}
	outermost := loop(b, nil, inits)
	f.ReplaceWithOp(op, outermost)
	return outermost.Operation()
}

// inlinePoint moves the body of a parallel loop and its reductions, and returns the new totals.
func (f flattener) inlinePoint(body *ir.Block, to ir.InsertionPoint, counters, totals []*ir.Value) (next []*ir.Value) {
	end := body.Last()
	f.InlineBlock(body, to, counters...)
	for i, total := range totals {
		reduction := end.Region(i).Entry()
		result := reduction.Last()
		f.InlineBlock(reduction, to, total, end.Operand(i))
		next = append(next, result.Operand(0))
		f.Erase(result)
	}
	f.Erase(end)
	return next
}
