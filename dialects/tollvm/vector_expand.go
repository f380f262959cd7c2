package tollvm

// This file says the richer ops of vector in simpler ones, for vectors of at most one dimension.

import (
	"slices"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

func (c *converter) vectorExpansions() []rewrite.Pattern {
	return append([]rewrite.Pattern{on(c, expandMask), on(c, expandScan)},
		named(c, expandUnmasked, vector.MultiDimReductionOpName, vector.ContractionOpName, vector.OuterProductOpName)...)
}

// combination is an op that multiplies one or two vectors, and joins the lanes of that to acc, which may be nil.
type combination struct {
	kind    vector.CombiningKind
	factors []*ir.Value
	acc     *ir.Value
	// fused says that a sum of floats is rounded once.
	fused bool
}

func (e emitter) combinationOf(op *ir.Operation) (c combination, ok bool) {
	switch op := op.Def().Handle(op).(type) {
	case vector.ReductionOp:
		c = combination{kind: op.Kind(), factors: []*ir.Value{op.Vector()}, acc: op.Acc()}
	case vector.MultiDimReductionOp:
		c = combination{kind: op.Kind(), factors: []*ir.Value{op.Source()}, acc: op.Acc()}
	case vector.OuterProductOp:
		c = combination{kind: op.Kind(), factors: []*ir.Value{op.Lhs(), op.Rhs()}, acc: op.Acc(), fused: true}
	case vector.ContractionOp:
		c, ok = combination{kind: op.Kind(), factors: []*ir.Value{op.Lhs(), op.Rhs()}, acc: op.Acc()}, len(op.IteratorTypes()) == 1
		if !ok {
			return c, false
		}
	default:
		return c, false
	}
	isStoredOnly := func(v *ir.Value) bool { return isFloat(v.Type()) != e.canCompute(v.Type()) }
	return c, e.hasOnlyKnownTypes(op) && !slices.ContainsFunc(op.Operands(), isStoredOnly)
}

// combined returns the result of the type t. Only the lanes of a mask take part, unless that is nil.
func (e emitter) combined(c combination, t ir.Type, mask *ir.Value) *ir.Value {
	stored := e.typeOf(t)
	element := ir.ElementType(stored)
	var factors []*ir.Value
	for _, factor := range c.factors {
		factor = e.asLLVM(factor)
		if !isVector(factor.Type()) {
			factor = value(vector.NewBroadcastOp(e.b, e.loc, factor, factors[0].Type()))
		}
		if isFloat(element) {
			factors = append(factors, e.resizeFloat(factor, ir.WithElementType(factor.Type(), element)))
		} else {
			factors = append(factors, e.resize(factor, widthOf(element), true))
		}
	}
	if c.acc != nil {
		c.acc = e.asLLVM(c.acc)
	}
	c.factors = factors
	if isVector(t) && len(t.(*ir.VectorType).Shape()) > 0 {
		return e.asType(e.combinedByLane(c, mask), t)
	}
	terms := e.terms(c)
	if mask != nil {
		terms = e.choose(mask, terms, value(vector.NewBroadcastOp(e.b, e.loc, e.identity(c.kind, element), terms.Type())))
	}
	if c.acc != nil {
		c.acc = e.reshape(c.acc, element)
	}
	total := vector.NewReductionBuilder(e.b, e.loc).Vector(terms).Kind(c.kind).Acc(c.acc).Build()
	return e.asType(e.reshape(value(total), stored), t)
}

func (e emitter) terms(c combination) *ir.Value {
	if len(c.factors) == 1 {
		return c.factors[0]
	}
	return e.combine(vector.CombiningKindMul, c.factors[0], c.factors[1])
}

func (e emitter) combinedByLane(c combination, mask *ir.Value) (result *ir.Value) {
	switch {
	case c.acc == nil:
		result = e.terms(c)
	case c.fused && c.kind == vector.CombiningKindAdd && isFloat(c.acc.Type()):
		result = value(vector.NewFMAOp(e.b, e.loc, c.factors[0], c.factors[1], c.acc))
	default:
		result = e.combine(c.kind, c.acc, e.terms(c))
	}
	if mask == nil || c.acc == nil {
		return result
	}
	return e.choose(mask, result, c.acc)
}

func expandUnmasked(op *ir.Operation, e emitter) bool {
	c, ok := e.combinationOf(op)
	_, isMasked := vector.AsMaskOp(op.Parent())
	return ok && !isMasked && e.replace(op, e.combined(c, resultType(op), nil))
}

// maskable is a read or a write that has a mask of its own.
type maskable interface {
	ir.Op
	Mask() *ir.Value
	SetMask(*ir.Value)
}

func expandMask(op vector.MaskOp, e emitter) bool {
	inner, body := op.MaskedOp(), op.MaskRegion().Entry()
	if access, ok := ir.As[maskable](inner); ok {
		if !e.hasOnlyKnownTypes(inner) {
			return false
		}
		access.SetMask(e.both(access.Mask(), op.Mask()))
	} else if inner != nil {
		c, ok := e.combinationOf(inner)
		if !ok {
			return false
		}
		e.replace(inner, e.combined(c, resultType(inner), op.Mask()))
	}
	if yield := body.Last(); op.Passthru() != nil && yield.NumOperands() == 1 {
		b := e.b.At(ir.Before(yield))
		mask := op.Mask()
		if t := ir.WithElementType(op.Passthru().Type(), e.intType(1)); t != mask.Type() {
			mask = value(vector.NewBroadcastOp(b, e.loc, mask, t))
		}
		yield.Use(0).Set(value(arith.NewSelectOp(b, e.loc, mask, yield.Operand(0), op.Passthru())))
	}
	e.r.ReplaceWithBlock(op, body)
	return true
}

func expandScan(op vector.ScanOp, e emitter) bool {
	t := op.Source().Type()
	if isFloat(t) != e.canCompute(t) {
		return false
	}
	source, initial := e.asLLVM(op.Source()), e.asLLVM(op.InitialValue())
	first, lag := e.lane(initial, e.i64(0)), int64(0)
	if op.Inclusive() {
		first, lag = e.lane(source, e.i64(0)), 1
	}
	inits := []*ir.Value{e.withLane(e.poison(source.Type()), e.i64(0), first), first}
	rest := value(arith.NewSubIOp(e.b, e.loc, e.laneCount(source), e.index(1)))
	results := e.repeat(rest, inits, func(e emitter, i *ir.Value, carried []*ir.Value) []*ir.Value {
		total := e.combine(op.Kind(), carried[1], e.lane(source, e.plus(extent{v: i}, extent{n: lag}).v))
		return []*ir.Value{e.withLane(carried[0], value(llvm.NewAddOp(e.b, e.loc, i, e.i64(1))), total), total}
	})
	return e.replace(op, e.asType(results[0], t), e.asType(e.reshape(results[1], initial.Type()), op.InitialValue().Type()))
}
