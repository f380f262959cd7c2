// A builder makes an op's regions empty, so it cannot work out the result types that follow from them. This file does that afterwards.

package stablehlo

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// InferResults gives an op such as [IfOp] or [MapOp], once its regions are filled,
// the result types that follow from them. Call it before the results are used.
// Where the builder takes a list of result types, that may be empty.
func InferResults(op ir.Op) error {
	operation := op.Operation()
	spec, results := impl.TableOf(operation.Def()), table.Ref{Part: table.Result}
	isResult := func(rule table.TypeFormula) bool { return rule.Target == results }
	if spec == nil || len(spec.Regions) == 0 || len(spec.Results) != 1 || spec.Formulas == nil || !slices.ContainsFunc(spec.Formulas.Types, isResult) {
		return fmt.Errorf("the results of '%s' do not follow from regions", operation.Name())
	}
	formulas, fields := impl.FormulasOf(operation)
	types, err := formulas.Infer(fields, results, func(field table.Ref) bool { return field.Part == table.Operand })
	if err != nil {
		return fmt.Errorf("'%s' op %w", operation.Name(), err)
	}
	operation.SetResultTypes(types...)
	return nil
}

// Reduce builds a [ReduceOp] of one tensor, with its region, and returns its result. combine
// gets a builder inside the region and two values of start's type, and returns a third.
// As with any builder, a mistake is left for [ir.Verify] to report.
func Reduce(b *ir.Builder, loc ir.Location, input, start *ir.Value, dimensions []int64, combine func(b *ir.Builder, x, y *ir.Value) *ir.Value) *ir.Value {
	op := NewReduceOp(b, loc, []*ir.Value{input}, []*ir.Value{start}, dimensions)
	if len(op.Results()) == 0 { // since no type follows from the arguments
		op.Operation().SetResultTypes(start.Type())
	}
	body, inside := b.NewBlock(op.Body(), start.Type(), start.Type())
	NewReturnOp(inside, loc, combine(inside, body.Arg(0), body.Arg(1)))
	return op.Results()[0]
}
