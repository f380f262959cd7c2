// Package scopes runs a pass on each op that is isolated from above, in parallel.
package scopes

import (
	"github.com/opgen/opgen/internal/support/parallel"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
)

// Pass returns a shipped pass that runs on an op and then on each op inside it
// that is isolated from above. run returns those, and does not enter them.
func Pass(name, summary string, run func(scope *ir.Operation) (isolated []*ir.Operation)) pass.Pass {
	var descend func(*ir.Operation, bool)
	descend = func(scope *ir.Operation, threads bool) {
		isolated := run(scope)
		parallel.For(len(isolated), threads, func(i int) { descend(isolated[i], threads && len(isolated) == 1) })
	}
	return pass.Pass{Name: name, Shipped: true, Summary: summary, Run: func(op *ir.Operation) error {
		descend(op, op.Context().Threading())
		return nil
	}}
}

// IsOrdered reports whether the ops of a region run in order, each after the definitions of its operands.
func IsOrdered(r *ir.Region) bool {
	op := r.Parent()
	return op.Def().Traits&(ir.GraphRegions|ir.UnorderedRegions) == 0 && (op.Def().IsRegistered() || !r.HasOneBlock())
}
