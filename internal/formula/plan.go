package formula

// This file keeps the kernel of one run for the next, where that is all that the run came to.

import (
	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/kernel"
)

// Plan gives an op's only result again, from whatever its operands' Elements then hold. It holds
// for the same types, attributes and shapes, if the first run read elements through Source alone.
type Plan struct {
	tracer  *Tracer
	columns []*kernel.Column
	shape   []int64
	layout  Value
}

// leavesToKernel reports whether even an element at a fixed point is for the kernel to read, so that there may be a plan.
func (f *frame) leavesToKernel(c *cells) bool {
	return f.tracer != nil && f.tracer.root == f && c.outside != nil
}

// planOf returns the plan for a value, or nil unless the run's only kernel has made that.
func (f *frame) planOf(v Value) *Plan {
	if f.plan == nil || v.ref != f.planned || f.attempts > 1 || f.lookedOutside || f.marks&eval.Chosen != 0 || len(f.computing) > 1 {
		return nil
	}
	return f.plan
}

// Run returns the result and whether it is inexact, or false if the kernel declines.
func (p *Plan) Run() (result Value, inexact, ok bool) {
	p.tracer.inexact = false
	ok = kernel.Attempt(func() {
		words := p.tracer.Run(p.columns)
		result = Value{kind: array, ref: &cells{shape: p.shape, packed: &packed{layout: p.layout, words: words}}}
	})
	return result, p.tracer.inexact, ok
}
