package tollvm

// This file lowers the ops on numbers that no rule can: those that need a type which the op does not have.

import (
	"slices"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/index"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/math"
	"github.com/opgen/opgen/dialects/ub"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/rewrite"
)

func (c *converter) scalarPatterns() []rewrite.Pattern {
	return slices.Concat(
		[]rewrite.Pattern{on(c, dropCast), on(c, lowerPoison), on(c, lowerSizeOf), on(c, lowerBitcast), on(c, lowerRoundedTruncation), on(c, lowerIsNormal)},
		named(c, lowerConstant, arith.ConstantOpName, index.ConstantOpName, index.BoolConstantOpName),
		named(c, lowerIndexCast(true), arith.IndexCastOpName, index.CastSOpName),
		named(c, lowerIndexCast(false), arith.IndexCastUIOpName, index.CastUOpName),
		named(c, lowerFullProduct(true), arith.MulSIExtendedOpName),
		named(c, lowerFullProduct(false), arith.MulUIExtendedOpName),
		// A rule replaces one result that is in use.
		named(c, eraseUnused, arith.AddUIExtendedOpName, math.SincosOpName),
	)
}

func dropCast(op builtin.UnrealizedConversionCastOp, e emitter) bool {
	feedsItself := slices.ContainsFunc(op.Inputs(), func(v *ir.Value) bool { return v.DefiningOp() == op.Operation() })
	return !feedsItself && slices.Equal(ir.TypesOf(op.Inputs()), ir.TypesOf(op.Outputs())) && e.replace(op, op.Inputs()...)
}

func eraseUnused(op *ir.Operation, e emitter) bool {
	return !op.HasUses() && e.replace(op, make([]*ir.Value, op.NumResults())...)
}

func lowerPoison(op ub.PoisonOp, e emitter) bool { return e.replace(op, e.poison(resultType(op))) }

func lowerSizeOf(op index.SizeOfOp, e emitter) bool { return e.replace(op, e.i64(ir.IndexWidth)) }

func lowerConstant(op *ir.Operation, e emitter) bool {
	return e.replace(op, value(llvm.NewConstantOp(e.b, e.loc, withType(op.Attr("value"), resultType(op)), resultType(op))))
}

// withType gives the same bits the type that LLVM has for them.
func withType(constant ir.Attribute, t ir.Type) ir.Attribute {
	if ir.TypeOf(constant) == t {
		return constant
	}
	switch constant := constant.(type) {
	case *ir.IntegerAttr:
		return ir.NewWideIntegerAttr(t, constant.Value())
	case *ir.FloatAttr:
		return ir.NewWideIntegerAttr(t, constant.Value().Bits())
	case *ir.DenseAttr:
		same, err := ir.DenseFromBytes(t.(ir.ShapedType), []byte(constant.Bytes()))
		if err == nil {
			return same
		}
	}
	return constant
}

// integer returns n as a t, in each lane if that is a vector.
func (e emitter) integer(t ir.Type, n int64) *ir.Value {
	var constant ir.Attribute = ir.NewIntegerAttr(ir.ElementType(t), n)
	if shaped, ok := t.(ir.ShapedType); ok {
		constant = ir.NewDenseAttr(shaped, num.NewInt(widthOf(t), n))
	}
	return value(llvm.NewConstantOp(e.b, e.loc, constant, t))
}

func lowerIndexCast(signed bool) func(*ir.Operation, emitter) bool {
	return func(op *ir.Operation, e emitter) bool {
		if _, ok := e.r.OriginalType(op.Operand(0)).(*ir.MemRefType); ok {
			return keepMemory(op, e)
		}
		return e.replace(op, e.resize(op.Operand(0), widthOf(resultType(op)), signed))
	}
}

// keepMemory lowers a cast of a memref's elements that keeps their bits.
func keepMemory(op *ir.Operation, e emitter) bool {
	from, to := e.r.OriginalType(op.Operand(0)), e.r.OriginalType(op.Result(0))
	return widthOf(from) == widthOf(to) && op.Operand(0).Type() == resultType(op) && e.replace(op, op.Operand(0))
}

func lowerBitcast(op arith.BitcastOp, e emitter) bool {
	if _, ok := e.r.OriginalType(op.In()).(*ir.MemRefType); ok {
		return keepMemory(op.Operation(), e)
	}
	return e.replace(op, e.bitcast(op.In(), resultType(op)))
}

func (e emitter) bitcast(v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return value(llvm.NewBitcastOp(e.b, e.loc, v, t))
}

func lowerFullProduct(signed bool) func(*ir.Operation, emitter) bool {
	return func(op *ir.Operation, e emitter) bool {
		width := widthOf(resultType(op))
		product := value(llvm.NewMulOp(e.b, e.loc, e.resize(op.Operand(0), 2*width, signed), e.resize(op.Operand(1), 2*width, signed)))
		high := value(llvm.NewLShrOp(e.b, e.loc, product, e.integer(product.Type(), int64(width))))
		return e.replace(op, e.resize(product, width, false), e.resize(high, width, false))
	}
}

var roundingModes = map[arith.RoundingMode]llvm.RoundingMode{
	arith.RoundingModeToNearestEven: llvm.RoundingModeTonearest, arith.RoundingModeToNearestAway: llvm.RoundingModeTonearestaway,
	arith.RoundingModeDownward: llvm.RoundingModeDownward, arith.RoundingModeUpward: llvm.RoundingModeUpward, arith.RoundingModeTowardZero: llvm.RoundingModeTowardzero,
}

func lowerRoundedTruncation(op arith.TruncFOp, e emitter) bool {
	mode, hasMode := op.Roundingmode()
	if !hasMode || !isFloat(op.In().Type()) || !isFloat(resultType(op)) {
		return false
	}
	return e.replace(op, value(llvm.NewConstrainedFPTruncOp(e.b, e.loc, op.In(), roundingModes[mode], llvm.FPExceptionBehaviorIgnore, resultType(op))))
}

// normalClasses are the bits of llvm.is.fpclass for normal numbers of either sign.
const normalClasses = 1<<3 | 1<<8

func lowerIsNormal(op math.IsNormalOp, e emitter) bool {
	return isFloat(op.Operand().Type()) && e.replace(op, value(llvm.NewIsFPClassOp(e.b, e.loc, op.Operand(), normalClasses, resultType(op))))
}
