package affine

// This file builds loops, and takes them apart.

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
)

// Bound is one end of a loop: the greatest result of a map for a lower bound,
// and the least for an upper one.
type Bound struct {
	Map *ir.AffineMapAttr
	// Operands has the map's dimensions, then its symbols.
	Operands []*ir.Value
}

// ConstantBound returns the bound n.
func ConstantBound(c *ir.Context, n int64) Bound {
	return Bound{Map: ir.NewAffineMapAttr(c, 0, 0, affine.Constant(n))}
}

// SymbolBound returns the bound v, which must be valid as a symbol.
func SymbolBound(v *ir.Value) Bound {
	return Bound{ir.NewAffineMapAttr(v.Type().Context(), 0, 1, affine.Symbol(0)), []*ir.Value{v}}
}

// For builds a loop that carries values, starting from inits. body gets a
// builder inside the loop, the counter and the carried values, and returns
// those for the next trip.
func For(b *ir.Builder, loc ir.Location, lower, upper Bound, step int64, inits []*ir.Value,
	body func(b *ir.Builder, i *ir.Value, carried []*ir.Value) []*ir.Value) ForOp {
	op := NewForOp(b, loc, lower.Operands, upper.Operands, inits, lower.Map, upper.Map, step)
	_, inside := b.NewBlock(op.Region(), append([]ir.Type{b.Context().Index()}, ir.TypesOf(inits)...)...)
	NewYieldOp(inside, loc, body(inside, op.InductionVar(), op.IterArgs())...)
	return op
}

// Body returns the block that the loop repeats.
func (o ForOp) Body() *ir.Block { return o.Region().Entry() }

// InductionVar returns the loop's counter.
func (o ForOp) InductionVar() *ir.Value { return o.Body().Arg(0) }

// IterArgs returns the carried values, as the body sees them.
func (o ForOp) IterArgs() []*ir.Value { return o.Body().Args()[1:] }

// LowerBound returns where the loop starts.
func (o ForOp) LowerBound() Bound { return Bound{o.LowerBoundMap(), o.LowerBoundOperands()} }

// UpperBound returns what the loop stops short of.
func (o ForOp) UpperBound() Bound { return Bound{o.UpperBoundMap(), o.UpperBoundOperands()} }

// canSpeculateForOp allows the one step with which a loop is sure to end.
func canSpeculateForOp(op ForOp) bool { return op.Step() == 1 }

// Body returns the block that runs for each point.
func (o ParallelOp) Body() *ir.Block { return o.Region().Entry() }

// InductionVars returns the counter of each dimension.
func (o ParallelOp) InductionVars() []*ir.Value { return o.Body().Args() }

// bounds returns the lower and the upper bounds of all dimensions together.
func (o ParallelOp) bounds() (lower, upper Bound) {
	operands := o.MapOperands()
	split := min(numInputs(o.LowerBoundsMap()), len(operands))
	return Bound{o.LowerBoundsMap(), operands[:split]}, Bound{o.UpperBoundsMap(), operands[split:]}
}

// groupSizes returns how many results of a map each dimension of an affine.parallel has.
func groupSizes(groups *ir.DenseAttr) []int {
	sizes := make([]int, groups.Len())
	for i := range sizes {
		sizes[i] = int(groups.At(i).(*ir.IntegerAttr).Int64())
	}
	return sizes
}
