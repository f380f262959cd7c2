// Package shapes is what generated code calls for a dialect whose spec has
// formulas. It is apart from ir/impl so that other dialects do not link their
// evaluator. Nothing else should use it.
package shapes

import (
	"github.com/opgen/opgen/internal/formula"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// With lets a new dialect run its formulas, and returns it.
//
//go:noinline
func With(d *ir.Dialect) *ir.Dialect {
	return impl.WithEvaluator(d, func(host table.Host, t *table.Formulas) table.Evaluator { return formula.Prepare(host, t) })
}

func let(op *ir.Operation, i int) any {
	evaluator, fields := impl.FormulasOf(op)
	return evaluator.(*formula.Program).Let(fields, i)
}

// Let returns the value of an op's let, and whether it is known.
func Let[T any](op *ir.Operation, i int) (T, bool) {
	v, known := let(op, i).(T)
	return v, known
}

// ListLet is Let for a list, which is known only if all its items are.
func ListLet[T any](op *ir.Operation, i int) ([]T, bool) {
	items, known := let(op, i).([]any)
	values := make([]T, len(items))
	for i := 0; i < len(items) && known; i++ {
		values[i], known = items[i].(T)
	}
	if !known {
		return nil, false
	}
	return values, true
}
