// Package transform has the general passes. They know ops only by their
// traits, folds and rules, and so work on any dialect.
package transform

import (
	"sync/atomic"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/rewrite"
)

// Canonicalize returns the pass that applies [rewrite.Greedily] with the
// canonicalize rules and hooks of all registered dialects, and with [flow.Patterns].
func Canonicalize() pass.Pass {
	type prepared struct {
		ctx      *ir.Context
		dialects int
		patterns *rewrite.PatternSet
	}
	var recent atomic.Pointer[prepared]
	return pass.Pass{Name: "canonicalize", Shipped: true, Summary: "fold, apply rules, and remove dead code and constant branches", Run: func(op *ir.Operation) error {
		p, ctx := recent.Load(), op.Context()
		if dialects := len(ctx.Dialects()); p == nil || p.ctx != ctx || p.dialects != dialects {
			p = &prepared{ctx, dialects, rewrite.NewPatternSet(append(rewrite.CanonicalPatterns(ctx), flow.Patterns(ctx)...)...)}
			recent.Store(p)
		}
		// Rules that undo each other leave valid IR, so that is not a failure.
		rewrite.Greedily(op, p.patterns)
		return nil
	}}
}
