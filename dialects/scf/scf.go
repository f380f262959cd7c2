// Package scf is the scf dialect: loops and conditionals that hold their
// bodies as regions. [For], [If] and [While] build an op along with its regions.
package scf

import "github.com/opgen/opgen/ir"

// For builds a loop that carries values, starting from inits. body gets a
// builder inside the loop, the counter and the carried values, and returns
// those for the next trip.
func For(b *ir.Builder, loc ir.Location, lower, upper, step *ir.Value, inits []*ir.Value,
	body func(b *ir.Builder, i *ir.Value, carried []*ir.Value) []*ir.Value) ForOp {
	op := NewForOp(b, loc, lower, upper, step, inits...)
	_, inside := b.NewBlock(op.Region(), append([]ir.Type{lower.Type()}, ir.TypesOf(inits)...)...)
	NewYieldOp(inside, loc, body(inside, op.InductionVar(), op.IterArgs())...)
	return op
}

// If builds a conditional. Each function gets a builder inside its region, and
// returns the op's results. Without results, otherwise may be nil.
func If(b *ir.Builder, loc ir.Location, condition *ir.Value, then, otherwise func(b *ir.Builder) []*ir.Value) IfOp {
	// The op cannot be made until its results are known.
	var first ir.Region
	_, inside := b.NewBlock(&first)
	yield := NewYieldOp(inside, loc, then(inside)...)
	op := NewIfOp(b, loc, condition, ir.TypesOf(yield.Results())...)
	op.ThenRegion().TakeBlocks(&first)
	if otherwise != nil {
		_, inside := b.NewBlock(op.ElseRegion())
		NewYieldOp(inside, loc, otherwise(inside)...)
	}
	return op
}

// While builds a loop that carries values, starting from inits. before gets
// them, and returns whether to go on, and the values that go to after or else
// become the results. after returns the carried values for the next trip.
func While(b *ir.Builder, loc ir.Location, inits []*ir.Value,
	before func(b *ir.Builder, carried []*ir.Value) (condition *ir.Value, passed []*ir.Value),
	after func(b *ir.Builder, passed []*ir.Value) []*ir.Value) WhileOp {
	var first ir.Region
	block, inside := b.NewBlock(&first)
	for _, init := range inits {
		block.AddArg(init.Type(), loc)
	}
	condition, passed := before(inside, block.Args())
	NewConditionOp(inside, loc, condition, passed...)
	op := NewWhileOp(b, loc, inits, ir.TypesOf(passed)...)
	op.Before().TakeBlocks(&first)
	block, inside = b.NewBlock(op.After(), ir.TypesOf(passed)...)
	NewYieldOp(inside, loc, after(inside, block.Args())...)
	return op
}

// Body returns the block that the loop repeats.
func (o ForOp) Body() *ir.Block { return o.Region().Entry() }

// InductionVar returns the loop's counter.
func (o ForOp) InductionVar() *ir.Value { return o.Body().Arg(0) }

// IterArgs returns the carried values, as the body sees them.
func (o ForOp) IterArgs() []*ir.Value { return o.Body().Args()[1:] }

// Body returns the block that runs for each point.
func (o ParallelOp) Body() *ir.Block { return o.Region().Entry() }

// InductionVars returns the counter of each dimension.
func (o ParallelOp) InductionVars() []*ir.Value { return o.Body().Args() }

// Body returns the block that each thread runs.
func (o ForallOp) Body() *ir.Block { return o.Region().Entry() }

// InductionVars returns the counter of each dimension.
func (o ForallOp) InductionVars() []*ir.Value { return o.Body().Args()[:len(o.StaticLowerBound())] }

// SharedOuts returns the shared tensors, as the body sees them.
func (o ForallOp) SharedOuts() []*ir.Value { return o.Body().Args()[len(o.StaticLowerBound()):] }

// CombiningOp is an op of any dialect that may be inside scf.forall.in_parallel.
type CombiningOp interface {
	ir.Op
	// UpdatedDestinations returns the shared tensors that the op writes to. It
	// is called once the op has been verified.
	UpdatedDestinations() []*ir.Value
}

// integer returns v's value if it is a constant integer, and else nil.
func integer(v *ir.Value) *ir.IntegerAttr {
	constant, _ := v.Constant().(*ir.IntegerAttr)
	return constant
}

// canSpeculateForOp allows the one step with which a loop is sure to end.
func canSpeculateForOp(op ForOp) bool {
	step := integer(op.Step())
	return step != nil && step.Value().BitLen() == 1 && (op.UnsignedCmp() || !step.Value().IsNegative())
}
