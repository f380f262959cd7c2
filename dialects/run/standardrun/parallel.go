package standardrun

// This file runs the parallel loops of scf, one point after another in row-major order.

import (
	"slices"

	"github.com/opgen/opgen/dialects/run/internal/grid"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func parallel(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := scf.AsParallelOp(operation)
	lower, upper, steps := c.Slots(op.LowerBound()), c.Slots(op.UpperBound()), c.Slots(op.Step())
	inits, results, body := c.Slots(op.InitVals()), c.Slots(op.Results()), c.Region(op.Region())
	var reductions []*interp.Region
	for _, r := range op.Region().Entry().Last().Regions() {
		reductions = append(reductions, c.Region(r))
	}
	orderMatters := slices.ContainsFunc(op.Results(), func(v *ir.Value) bool {
		_, isFloat := ir.ElementType(v.Type()).(*ir.FloatType)
		return isFloat
	})
	return func(f *interp.Frame) {
		totals := f.GetAll(inits)
		for point := range grid.Points(f, grid.Indices(f, lower), grid.Indices(f, upper), grid.Indices(f, steps)) {
			f.Scope(func() {
				for i, term := range f.Run(body, point...) {
					totals[i] = f.Run(reductions[i], totals[i], term)[0]
				}
			})
		}
		if orderMatters {
			f.Unsettle()
		}
		f.SetAll(results, totals)
	}
}

// reduce only ends the body. Its regions are run by the loop, which has the totals.
func reduce(*interp.Compiler, *ir.Operation) interp.Step { return func(*interp.Frame) {} }

func forall(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := scf.AsForallOp(operation)
	lower, upper, steps := c.Slots(op.DynamicLowerBound()), c.Slots(op.DynamicUpperBound()), c.Slots(op.DynamicStep())
	outputs, shared, results := c.Slots(op.Outputs()), c.Slots(op.SharedOuts()), c.Slots(op.Results())
	body := c.Region(op.Region())
	return func(f *interp.Frame) {
		tensors := f.GetAll(outputs)
		for i, t := range tensors {
			array := f.Elements(t, operation.Result(i).Type())
			f.Count(array.Shape)
			tensors[i] = interp.NewArray(array.Shape, slices.Clone(array.Elements))
		}
		from, to := grid.Mixed(f, op.StaticLowerBound(), lower), grid.Mixed(f, op.StaticUpperBound(), upper)
		for point := range grid.Points(f, from, to, grid.Mixed(f, op.StaticStep(), steps)) {
			f.Scope(func() { f.Run(body, slices.Concat(point, tensors)...) })
			tensors = f.GetAll(shared)
		}
		f.SetAll(results, tensors)
	}
}

func inParallel(c *interp.Compiler, op *ir.Operation) interp.Step {
	writes := c.Region(op.Region(0))
	return func(f *interp.Frame) { f.Run(writes) }
}
