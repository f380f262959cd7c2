package tollvm

// This file lowers the ops of vector that move and combine lanes. A vector without dimensions has one lane by now.

import (
	"math"
	"slices"

	"github.com/opgen/opgen/dialects/internal/combine"
	"github.com/opgen/opgen/dialects/internal/lanes"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

func (c *converter) vectorPatterns() []rewrite.Pattern {
	patterns := slices.Concat([]rewrite.Pattern{
		on(c, lowerBroadcast), on(c, lowerExtract), on(c, lowerInsert), on(c, lowerFromElements), on(c, lowerToElements),
		on(c, lowerShuffle), on(c, lowerInterleave), on(c, lowerDeinterleave), on(c, lowerExtractSlice), on(c, lowerInsertSlice),
		on(c, lowerScalableExtract), on(c, lowerScalableInsert), on(c, lowerVScale), on(c, lowerStep),
		on(c, lowerConstantMask), on(c, lowerCreateMask), on(c, lowerReduction),
	}, named(c, lowerRecast, vector.ShapeCastOpName, vector.BitCastOpName, vector.TransposeOpName), c.vectorMemoryPatterns())
	for i, p := range patterns {
		patterns[i].Apply = func(op *ir.Operation, r *rewrite.Rewriter) bool { return !hasTooManyLanes(op) && p.Apply(op, r) }
	}
	return patterns
}

// hasTooManyLanes keeps a few characters of a type from becoming a shuffle of gigabytes.
func hasTooManyLanes(op *ir.Operation) bool {
	return slices.ContainsFunc(slices.Concat(op.Operands(), op.Results()), func(v *ir.Value) bool {
		t, ok := v.Type().(*ir.VectorType)
		return ok && len(t.Shape()) == 1 && t.Shape()[0] > lanes.MaxListed
	})
}

func isScalable(v *ir.Value) bool { return v.Type().(*ir.VectorType).IsScalable() }

func (e emitter) shuffle(x, y *ir.Value, picks []int64) *ir.Value {
	return lanes.Shuffle(e.b, e.loc, x, y, picks)
}

// reshape goes between a number, a vector of one lane, and any vector that is to have the number in each lane.
func (e emitter) reshape(v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	if isVector(v.Type()) {
		v = e.lane(v, e.i64(0))
	}
	if isVector(t) {
		return e.splat(v, t)
	}
	return v
}

func lowerBroadcast(op vector.BroadcastOp, e emitter) bool {
	return e.replace(op, e.reshape(op.Source(), resultType(op)))
}

func lowerRecast(op *ir.Operation, e emitter) bool {
	return e.replace(op, e.bitcast(op.Operand(0), resultType(op)))
}

func lowerExtract(op vector.ExtractOp, e emitter) bool {
	part := op.Source()
	for _, position := range extents(op.StaticPosition(), op.DynamicPosition()) {
		part = e.lane(part, e.valueOf(position))
	}
	return e.replace(op, e.reshape(part, resultType(op)))
}

func lowerInsert(op vector.InsertOp, e emitter) bool {
	position := extents(op.StaticPosition(), op.DynamicPosition())
	if len(position) == 0 {
		return e.replace(op, e.reshape(op.ValueToStore(), resultType(op)))
	}
	return e.replace(op, e.withLane(op.Dest(), e.valueOf(position[0]), e.reshape(op.ValueToStore(), ir.ElementType(resultType(op)))))
}

func lowerFromElements(op vector.FromElementsOp, e emitter) bool {
	v := e.poison(resultType(op))
	for i, x := range op.Elements() {
		v = e.withLane(v, e.i64(int64(i)), x)
	}
	return e.replace(op, v)
}

func lowerToElements(op vector.ToElementsOp, e emitter) bool {
	elements := op.Operation().Results()
	for i, element := range elements {
		elements[i] = nil
		if element.HasUses() {
			elements[i] = e.lane(op.Source(), e.i64(int64(i)))
		}
	}
	return e.replace(op, elements...)
}

func lowerShuffle(op vector.ShuffleOp, e emitter) bool {
	return e.replace(op, e.shuffle(op.V1(), op.V2(), op.Mask()))
}

func lowerInterleave(op vector.InterleaveOp, e emitter) bool {
	if isScalable(op.Lhs()) {
		return e.replace(op, value(llvm.NewVectorInterleave2Op(e.b, e.loc, op.Lhs(), op.Rhs(), resultType(op))))
	}
	var picks []int64
	for i := range lanes.Count(op.Lhs()) {
		picks = append(picks, i, i+lanes.Count(op.Lhs()))
	}
	return e.replace(op, e.shuffle(op.Lhs(), op.Rhs(), picks))
}

func lowerDeinterleave(op vector.DeinterleaveOp, e emitter) bool {
	source, half := op.Source(), resultType(op)
	if isScalable(source) {
		both := value(llvm.NewVectorDeinterleave2Op(e.b, e.loc, source, llvm.NewStructType(e.b.Context(), []ir.Type{half, half})))
		return e.replace(op, e.member(both, 0), e.member(both, 1))
	}
	var picks [2][]int64
	for i := range lanes.Count(source) {
		picks[i%2] = append(picks[i%2], i)
	}
	return e.replace(op, e.shuffle(source, source, picks[0]), e.shuffle(source, source, picks[1]))
}

func lowerExtractSlice(op vector.ExtractStridedSliceOp, e emitter) bool {
	source := op.Source()
	if source.Type() == resultType(op) {
		return e.replace(op, source)
	}
	return !isScalable(source) && e.replace(op, e.shuffle(source, source, lanes.Run(op.Offsets()[0], op.Sizes()[0])))
}

func lowerInsertSlice(op vector.InsertStridedSliceOp, e emitter) bool {
	part, whole := op.ValueToStore(), op.Dest()
	if part.Type() == whole.Type() {
		return e.replace(op, part)
	}
	picks := lanes.Run(0, lanes.Count(whole))
	copy(picks[op.Offsets()[0]:], lanes.Run(lanes.Count(whole), lanes.Count(part)))
	return !isScalable(whole) && e.replace(op, e.shuffle(whole, part, picks))
}

func lowerScalableExtract(op vector.ScalableExtractOp, e emitter) bool {
	return e.replace(op, value(llvm.NewVectorExtractOp(e.b, e.loc, op.Source(), op.Pos(), resultType(op))))
}

func lowerScalableInsert(op vector.ScalableInsertOp, e emitter) bool {
	return e.replace(op, value(llvm.NewVectorInsertOp(e.b, e.loc, op.Dest(), op.ValueToStore(), op.Pos())))
}

func lowerVScale(op vector.VScaleOp, e emitter) bool {
	return e.replace(op, value(llvm.NewVscaleOp(e.b, e.loc, resultType(op))))
}

// laneNumbers returns 0, 1, 2 and so on, in the shape of a vector type.
func (e emitter) laneNumbers(like ir.Type) *ir.Value {
	return value(llvm.NewStepVectorOp(e.b, e.loc, ir.WithElementType(like, e.intType(64))))
}

func lowerStep(op vector.StepOp, e emitter) bool { return e.replace(op, e.laneNumbers(resultType(op))) }

func lowerConstantMask(op vector.ConstantMaskOp, e emitter) bool {
	t, set := resultType(op), op.MaskDimSizes()[0]
	if set == 0 || set == lanes.Count(value(op)) {
		return e.replace(op, e.integer(t, min(set, 1)))
	}
	numbers := e.laneNumbers(t)
	return e.replace(op, e.compare(numbers, llvm.ICmpPredicateSlt, e.integer(numbers.Type(), set)))
}

func lowerCreateMask(op vector.CreateMaskOp, e emitter) bool {
	t := resultType(op)
	return e.replace(op, e.compare(e.laneNumbers(t), llvm.ICmpPredicateSlt, e.splat(op.Operands()[0], t)))
}

var combiningKinds = map[vector.CombiningKind]combine.Kind{
	vector.CombiningKindAdd: memref.AtomicRMWKindAddi, vector.CombiningKindMul: memref.AtomicRMWKindMuli,
	vector.CombiningKindAnd: memref.AtomicRMWKindAndi, vector.CombiningKindOr: memref.AtomicRMWKindOri, vector.CombiningKindXOr: memref.AtomicRMWKindXori,
	vector.CombiningKindMinSI: memref.AtomicRMWKindMins, vector.CombiningKindMinUI: memref.AtomicRMWKindMinu,
	vector.CombiningKindMaxSI: memref.AtomicRMWKindMaxs, vector.CombiningKindMaxUI: memref.AtomicRMWKindMaxu,
	vector.CombiningKindMinNumF: memref.AtomicRMWKindMinnumf, vector.CombiningKindMinimumF: memref.AtomicRMWKindMinimumf,
	vector.CombiningKindMaxNumF: memref.AtomicRMWKindMaxnumf, vector.CombiningKindMaximumF: memref.AtomicRMWKindMaximumf,
}

// kindFor says which op a kind is for a type.
func kindFor(kind vector.CombiningKind, t ir.Type) combine.Kind {
	switch {
	case isFloat(t) && kind == vector.CombiningKindAdd:
		return memref.AtomicRMWKindAddf
	case isFloat(t) && kind == vector.CombiningKindMul:
		return memref.AtomicRMWKindMulf
	}
	return combiningKinds[kind]
}

func (e emitter) combine(kind vector.CombiningKind, total, term *ir.Value) *ir.Value {
	return combine.Values(e.b, e.loc, kindFor(kind, total.Type()), total, term)
}

// identity returns the number that changes no other. For a sum of floats that is the negative zero.
func (e emitter) identity(kind vector.CombiningKind, t ir.Type) *ir.Value {
	if isFloat(t) && kind == vector.CombiningKindAdd {
		return e.float(t, math.Copysign(0, -1))
	}
	return combine.Neutral(e.b, e.loc, kindFor(kind, t), t)
}

// reductions has the end of the name of each intrinsic.
var reductions = map[combine.Kind]string{
	memref.AtomicRMWKindAddi: "add", memref.AtomicRMWKindMuli: "mul", memref.AtomicRMWKindAddf: "fadd", memref.AtomicRMWKindMulf: "fmul",
	memref.AtomicRMWKindAndi: "and", memref.AtomicRMWKindOri: "or", memref.AtomicRMWKindXori: "xor",
	memref.AtomicRMWKindMins: "smin", memref.AtomicRMWKindMinu: "umin", memref.AtomicRMWKindMaxs: "smax", memref.AtomicRMWKindMaxu: "umax",
	memref.AtomicRMWKindMinnumf: "fmin", memref.AtomicRMWKindMinimumf: "fminimum", memref.AtomicRMWKindMaxnumf: "fmax", memref.AtomicRMWKindMaximumf: "fmaximum",
}

func lowerReduction(op vector.ReductionOp, e emitter) bool {
	t, acc := resultType(op), op.Acc()
	if isFloat(t) != isFloat(e.r.OriginalType(value(op))) {
		return false
	}
	kind, operands := kindFor(op.Kind(), t), []*ir.Value{op.Vector()}
	// Sums and products of floats go in order, from a first value.
	if kind == memref.AtomicRMWKindAddf || kind == memref.AtomicRMWKindMulf {
		if acc == nil {
			acc = e.identity(op.Kind(), t)
		}
		operands, acc = []*ir.Value{acc, op.Vector()}, nil
	}
	total := e.buildOp("llvm.intr.vector.reduce."+reductions[kind], operands, t)
	if flags, _ := llvm.ParseFastmathFlags(op.Fastmath().String()); isFloat(t) {
		total.DefiningOp().SetAttr("fastmathFlags", llvm.NewFastmathFlagsAttr(t.Context(), flags))
	}
	if acc != nil {
		total = e.combine(op.Kind(), total, acc)
	}
	return e.replace(op, total)
}
