package tollvm

// This file expands the functions of math for which LLVM has no intrinsic.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/complex"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/math"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/rewrite"
)

// approximations has the formulas of MLIR's lowering that are less exact than the ops' specs. Programs get the same numbers from both.
func (c *converter) approximations() []rewrite.Pattern {
	return []rewrite.Pattern{on(c, expandExpM1), on(c, expandLog1p), on(c, expandRsqrt), on(c, expandFPowI), on(c, expandModulus), on(c, expandQuotient)}
}

func (e emitter) float(t ir.Type, x float64) *ir.Value { return arith.Float(e.b, e.loc, t, x) }

func (e emitter) addf(x, y *ir.Value) *ir.Value { return value(arith.NewAddFOp(e.b, e.loc, x, y)) }

func (e emitter) subf(x, y *ir.Value) *ir.Value { return value(arith.NewSubFOp(e.b, e.loc, x, y)) }

func (e emitter) mulf(x, y *ir.Value) *ir.Value { return value(arith.NewMulFOp(e.b, e.loc, x, y)) }

func (e emitter) divf(x, y *ir.Value) *ir.Value { return value(arith.NewDivFOp(e.b, e.loc, x, y)) }

// canCompute reports whether LLVM computes with a value's floats, and does not only store them.
func (e emitter) canCompute(t ir.Type) bool {
	return isFloat(e.typeOf(numberIn(t)))
}

func expandExpM1(op math.ExpM1Op, e emitter) bool {
	x := op.Operand()
	return e.canCompute(x.Type()) && e.replace(op, e.subf(value(math.NewExpOp(e.b, e.loc, x)), e.float(x.Type(), 1)))
}

func expandLog1p(op math.Log1pOp, e emitter) bool {
	x := op.Operand()
	return e.canCompute(x.Type()) && e.replace(op, value(math.NewLogOp(e.b, e.loc, e.addf(e.float(x.Type(), 1), x))))
}

func expandRsqrt(op math.RsqrtOp, e emitter) bool {
	x := op.Operand()
	return e.canCompute(x.Type()) && e.replace(op, e.divf(e.float(x.Type(), 1), value(math.NewSqrtOp(e.b, e.loc, x))))
}

func (e emitter) squaredModulus(z complexValue) *ir.Value {
	return e.addf(e.mulf(z.re, z.re), e.mulf(z.im, z.im))
}

func expandModulus(op complex.AbsOp, e emitter) bool {
	return e.canCompute(resultType(op)) && e.replace(op, value(math.NewSqrtOp(e.b, e.loc, e.squaredModulus(e.partsOf(op.Complex())))))
}

func expandQuotient(op complex.DivOp, e emitter) bool {
	if !e.canCompute(resultType(op)) {
		return false
	}
	z, w := e.partsOf(op.Lhs()), e.partsOf(op.Rhs())
	below := e.squaredModulus(w)
	re := e.addf(e.mulf(z.re, w.re), e.mulf(z.im, w.im))
	im := e.subf(e.mulf(z.im, w.re), e.mulf(z.re, w.im))
	return e.replace(op, e.complexOf(complexValue{e.divf(re, below), e.divf(im, below)}))
}

// expandFPowI multiplies. The intrinsic takes C's int, so a wider exponent gets a loop.
func expandFPowI(op math.FPowIOp, e emitter) bool {
	return e.canCompute(resultType(op)) && e.replaceLanewise(op.Operation(), func(e emitter, args []*ir.Value) *ir.Value {
		x, n := args[0], args[1]
		if widthOf(n.Type()) <= 32 {
			return value(llvm.NewPowIOp(e.b, e.loc, x, e.resize(n, 32, true), x.Type()))
		}
		one := e.float(x.Type(), 1)
		power := e.bySquaring(x, one, e.magnitude(n), emitter.mulf)
		return e.choose(e.isNegative(n), e.divf(one, power), power)
	})
}

func (e emitter) isNegative(n *ir.Value) *ir.Value {
	return e.compare(n, llvm.ICmpPredicateSlt, e.integer(n.Type(), 0))
}

func (e emitter) magnitude(n *ir.Value) *ir.Value { return value(llvm.NewAbsOp(e.b, e.loc, n, false)) }

// bySquaring raises x to a power that has no sign.
func (e emitter) bySquaring(x, one, exponent *ir.Value, times func(e emitter, x, y *ir.Value) *ir.Value) *ir.Value {
	t := exponent.Type()
	// To branch on poison would be undefined.
	inits := []*ir.Value{one, x, value(llvm.NewFreezeOp(e.b, e.loc, exponent))}
	return scf.While(e.b, e.loc, inits, func(b *ir.Builder, carried []*ir.Value) (*ir.Value, []*ir.Value) {
		return e.in(b).compare(carried[2], llvm.ICmpPredicateNe, e.in(b).integer(t, 0)), carried
	}, func(b *ir.Builder, passed []*ir.Value) []*ir.Value {
		e, power, square, bits := e.in(b), passed[0], passed[1], passed[2]
		power = e.choose(e.resize(bits, 1, false), times(e, power, square), power)
		if widthOf(t) == 1 {
			return []*ir.Value{power, square, e.integer(t, 0)}
		}
		return []*ir.Value{power, times(e, square, square), value(llvm.NewLShrOp(b, e.loc, bits, e.integer(t, 1)))}
	}).Results()[0]
}

func (c *converter) mathExpansions() []rewrite.Pattern {
	return slices.Concat(
		[]rewrite.Pattern{on(c, expandIPowI)},
		named(c, expandToLibrary, math.CbrtOpName, math.ErfOpName, math.ErfcOpName, math.AsinhOpName, math.AcoshOpName, math.AtanhOpName),
	)
}

// expandIPowI cuts a reciprocal toward zero, so that only 1 and -1 have one.
func expandIPowI(op math.IPowIOp, e emitter) bool {
	return e.replaceLanewise(op.Operation(), func(e emitter, args []*ir.Value) *ir.Value {
		x, n := args[0], args[1]
		one := e.integer(x.Type(), 1)
		power := e.bySquaring(x, one, n, func(e emitter, x, y *ir.Value) *ir.Value { return value(llvm.NewMulOp(e.b, e.loc, x, y)) })
		reciprocal := e.choose(e.compare(e.magnitude(x), llvm.ICmpPredicateEq, one), power, e.integer(x.Type(), 0))
		return e.choose(e.isNegative(n), reciprocal, power)
	})
}

// hasLibrary reports whether C has functions for a type on every target.
func (e emitter) hasLibrary(t ir.Type) bool { return e.canCompute(t) && widthOf(t) <= 64 }

func expandToLibrary(op *ir.Operation, e emitter) bool {
	return e.hasLibrary(resultType(op)) && e.replaceLanewise(op, func(e emitter, args []*ir.Value) *ir.Value {
		return e.callLibrary(strings.TrimPrefix(op.Name(), "math."), args[0])
	})
}

// callLibrary calls a function of math.h.
func (e emitter) callLibrary(name string, x *ir.Value) *ir.Value {
	t := x.Type()
	if widthOf(t) < 64 {
		name, t = name+"f", e.b.Context().Float(num.F32)
	}
	return e.resizeFloat(e.call(name, t, e.resizeFloat(x, t)).Result(), x.Type())
}
