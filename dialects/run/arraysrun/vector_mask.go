package arraysrun

// This file runs vector.mask. An op's compute knows of no mask, so the ops that combine lanes are said again here, as one.

import (
	"math"
	"slices"

	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

// laneMask says which lanes take part. If it is nil, all do.
type laneMask []bool

// mask returns the value of an operand that may be absent.
func (f fields) mask(v *ir.Value) laneMask {
	if v == nil {
		return nil
	}
	lanes := f.array(v)
	mask := make(laneMask, f.Count(lanes.Shape))
	for i, lane := range lanes.Elements {
		if lane.IsPoison() {
			f.Fail("is undefined, since its mask holds poison")
		}
		mask[i] = lane.Word() != 0
	}
	return mask
}

func (m laneMask) has(lane int) bool { return m == nil || m[lane] }

func (m laneMask) and(other laneMask) laneMask {
	if m == nil {
		return other
	}
	both := make(laneMask, len(m))
	for lane := range m {
		both[lane] = m[lane] && other.has(lane)
	}
	return both
}

func runMask(op vector.MaskOp, f fields) {
	if op.MaskedOp() != nil {
		runMasked(op, f)
	}
	for i, yielded := range op.MaskRegion().Entry().Last().Operands() {
		f.give(op.Results()[i], f.value(yielded))
	}
	if op.MaskedOp() == nil && op.Passthru() != nil {
		blendPassthru(op, f)
	}
}

// blendPassthru makes a mask that holds no op choose between what it yields and its passthru.
func blendPassthru(op vector.MaskOp, f fields) {
	shape, results := declaredShape(op.Mask()), op.Results()
	if len(results) != 1 || results[0].Type() != op.Passthru().Type() || !slices.Equal(vectorShape(op.Passthru().Type()), shape) {
		f.Unsupported("needs one result and a passthru, with the sizes of its mask, to be run")
	}
	yielded, lanes := f.array(results[0]).Elements, slices.Clone(f.array(op.Passthru()).Elements)
	for lane, isSet := range f.mask(op.Mask()) {
		if isSet {
			lanes[lane] = yielded[lane]
		}
	}
	f.give(results[0], interp.NewArray(shape, lanes))
}

func runMasked(op vector.MaskOp, f fields) {
	inner, mask, grid := op.MaskedOp(), f.mask(op.Mask()), declaredShape(op.Mask())
	switch inner.Name() {
	case vector.TransferReadOpName:
		read, _ := vector.AsTransferReadOp(inner)
		runTransferRead(read, f, mask, op.Passthru())
	case vector.TransferWriteOpName:
		write, _ := vector.AsTransferWriteOp(inner)
		runTransferWrite(write, f, mask)
	case vector.GatherOpName:
		gather, _ := vector.AsGatherOp(inner)
		runGather(gather, f, mask)
	default:
		combinationOf(f, inner, len(grid)).run(f, inner.Result(0), grid, mask)
	}
}

// gridOperand is an operand, and the dimension of the grid that each of its own goes along.
type gridOperand struct {
	value *ir.Value
	dims  []int
}

// combination multiplies its factors at each point of a grid, and combines the product into acc, whose value may be absent.
type combination struct {
	kind    vector.CombiningKind
	factors []gridOperand
	acc     gridOperand
	// isOrdered says that the op fixes the order, and isFused that it rounds a sum of floats only once.
	isOrdered, isFused bool
}

func combinationOf(f fields, op *ir.Operation, rank int) combination {
	all := make([]int, rank)
	for d := range all {
		all[d] = d
	}
	switch op.Name() {
	case vector.ReductionOpName:
		o, _ := vector.AsReductionOp(op)
		return combination{kind: o.Kind(), factors: []gridOperand{{o.Vector(), all}}, acc: gridOperand{o.Acc(), nil}, isOrdered: true}
	case vector.MultiDimReductionOpName:
		o, _ := vector.AsMultiDimReductionOp(op)
		kept := slices.DeleteFunc(slices.Clone(all), func(d int) bool { return slices.Contains(o.ReductionDims(), int64(d)) })
		return combination{kind: o.Kind(), factors: []gridOperand{{o.Source(), all}}, acc: gridOperand{o.Acc(), kept}}
	case vector.OuterProductOpName:
		o, _ := vector.AsOuterProductOp(op)
		factors := []gridOperand{{o.Lhs(), all[:1]}, {o.Rhs(), all[1:]}}
		return combination{kind: o.Kind(), factors: factors, acc: gridOperand{o.Acc(), all}, isOrdered: true, isFused: true}
	case vector.ContractionOpName:
		o, _ := vector.AsContractionOp(op)
		operands := []gridOperand{{value: o.Lhs()}, {value: o.Rhs()}, {value: o.Acc()}}
		for i, m := range o.IndexingMaps() {
			for _, e := range m.Results() {
				operands[i].dims = append(operands[i].dims, int(e.Value()))
			}
		}
		return combination{kind: o.Kind(), factors: operands[:2], acc: operands[2]}
	}
	f.Unsupported("does not know what a mask means to '%s'", op.Name())
	return combination{}
}

// combiningPrimitives has the primitive of eval for each kind.
var combiningPrimitives = map[string]string{
	"add": "+", "mul": "*", "and": "&", "or": "|", "xor": "^",
	"minui": "umin", "minsi": "smin", "maxui": "umax", "maxsi": "smax",
	"minnumf": "minnum", "maxnumf": "maxnum", "minimumf": "minimum", "maximumf": "maximum",
}

func (c combination) run(f fields, result *ir.Value, grid []int64, mask laneMask) {
	t := ir.ElementType(result.Type())
	_, isFloat := t.(*ir.FloatType)
	types, primitive := []ir.Type{t}, combiningPrimitives[c.kind.String()]
	if isFloat && !c.isOrdered && (primitive == "+" || primitive == "*") {
		f.Unsettle()
	}
	var factors [][]interp.Value
	for _, factor := range c.factors {
		factors = append(factors, f.widened(factor.value, t))
	}
	totals := f.Splat(declaredShape(result), neutralOf(c.kind, t)).Elements
	isStarted := slices.Repeat([]bool{c.acc.value != nil}, len(totals))
	if c.acc.value != nil {
		copy(totals, f.widened(c.acc.value, t))
	}
	for lane, point := range lanesOf(f.Frame, grid) {
		if !mask[lane] {
			continue
		}
		into, term := laneAt(point, grid, c.acc.dims), factors[0][laneAt(point, grid, c.factors[0].dims)]
		if len(factors) == 2 {
			other := factors[1][laneAt(point, grid, c.factors[1].dims)]
			if c.isFused && isFloat && primitive == "+" && isStarted[into] {
				totals[into] = f.Apply("fma", types, term, other, totals[into])
				continue
			}
			term = f.Apply("*", types, term, other)
		}
		if isStarted[into] {
			term = f.Apply(primitive, types, totals[into], term)
		}
		totals[into], isStarted[into] = term, true
	}
	f.give(result, splitLanes(f.Frame, totals, result.Type())[0])
}

// widened returns the lanes of a vector or a scalar as numbers of the type t.
func (f fields) widened(v *ir.Value, t ir.Type) []interp.Value {
	lanes, from := joinLanes(f.Frame, []interp.Value{f.value(v)}, v.Type()), ir.ElementType(v.Type())
	cast := "sext"
	_, isFloat := t.(*ir.FloatType)
	if isFloat {
		cast = "fconvert"
	}
	for i := 0; from != t && i < len(lanes); i++ {
		lanes[i] = f.Apply(cast, []ir.Type{from, t}, lanes[i], interp.Value{})
	}
	return lanes
}

// neutralOf returns what a kind makes of no elements at all.
func neutralOf(kind vector.CombiningKind, t ir.Type) interp.Value {
	if float, ok := t.(*ir.FloatType); ok {
		neutral := map[string]float64{"mul": 1, "minnumf": math.NaN(), "maxnumf": math.NaN(), "minimumf": math.Inf(1), "maximumf": math.Inf(-1)}
		return interp.Number(num.NewFloat(float.Format(), neutral[kind.String()]).Bits())
	}
	width, _ := ir.BitWidth(t)
	switch kind {
	case vector.CombiningKindMul:
		return interp.Number(num.NewInt(width, 1))
	case vector.CombiningKindAnd, vector.CombiningKindMinUI:
		return interp.Number(num.NewInt(width, -1))
	case vector.CombiningKindMinSI:
		return interp.Number(num.MinSigned(width).Not())
	case vector.CombiningKindMaxSI:
		return interp.Number(num.MinSigned(width))
	}
	return interp.Number(num.NewInt(width, 0))
}
