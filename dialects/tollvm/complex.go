package tollvm

// This file lowers complex numbers to structs of two parts.

import (
	"slices"

	"github.com/opgen/opgen/dialects/complex"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

type complexValue struct{ re, im *ir.Value }

func (e emitter) partsOf(z *ir.Value) complexValue {
	return complexValue{value(complex.NewReOp(e.b, e.loc, z)), value(complex.NewImOp(e.b, e.loc, z))}
}

func (e emitter) complexOf(z complexValue) *ir.Value {
	return value(complex.NewCreateOp(e.b, e.loc, z.re, z.im, ir.NewComplexType(z.re.Type())))
}

func (c *converter) complexExpansions() []rewrite.Pattern {
	return slices.Concat([]rewrite.Pattern{on(c, expandComplexPowI)}, named(c, expandByFormula,
		complex.AddOpName, complex.SubOpName, complex.MulOpName, complex.NegOpName, complex.ConjOpName, complex.EqualOpName, complex.NotEqualOpName,
		complex.AngleOpName, complex.SignOpName, complex.SqrtOpName, complex.RsqrtOpName, complex.PowOpName, complex.Atan2OpName,
		complex.ExpOpName, complex.Expm1OpName, complex.LogOpName, complex.Log1pOpName,
		complex.SinOpName, complex.CosOpName, complex.TanOpName, complex.TanhOpName,
	))
}

// expandComplexPowI goes from the highest bit of the exponent to the lowest, as the op's spec does.
func expandComplexPowI(op complex.PowiOp, e emitter) bool {
	t := resultType(op).(*ir.ComplexType)
	if !e.hasLibrary(t.Element()) {
		return false
	}
	n, z := op.Rhs(), op.Lhs()
	count, width := e.magnitude(n), int64(widthOf(n.Type()))
	one := e.complexOf(complexValue{e.float(t.Element(), 1), e.float(t.Element(), 0)})
	power := e.repeat(e.index(width), []*ir.Value{one}, func(e emitter, i *ir.Value, carried []*ir.Value) []*ir.Value {
		shift := e.resize(value(llvm.NewSubOp(e.b, e.loc, e.i64(width-1), i)), int(width), false)
		bits := value(llvm.NewLShrOp(e.b, e.loc, count, shift))
		square := value(complex.NewMulOp(e.b, e.loc, carried[0], carried[0]))
		next := e.chooseAny(e.resize(bits, 1, false), value(complex.NewMulOp(e.b, e.loc, square, z)), square)
		// To multiply by one would make a NaN of an infinity.
		next = e.chooseAny(e.compare(bits, llvm.ICmpPredicateEq, e.integer(n.Type(), 1)), z, next)
		return []*ir.Value{e.chooseAny(e.compare(bits, llvm.ICmpPredicateEq, e.integer(n.Type(), 0)), one, next)}
	})[0]
	reciprocal := e.compute(e.b.Context().OpDef(complex.DivOpName), one, power)
	return e.replace(op, e.chooseAny(e.isNegative(n), reciprocal, power))
}

func (c *converter) complexPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{on(c, lowerComplexConstant), on(c, lowerCreate), on(c, lowerRe), on(c, lowerIm), on(c, lowerComplexBitcast)}
}

func lowerComplexConstant(op complex.ConstantOp, e emitter) bool {
	t := resultType(op).(*llvm.StructType)
	var parts []ir.Attribute
	for _, part := range op.Value().Elements() {
		parts = append(parts, withType(part, t.Fields()[0]))
	}
	return e.replace(op, value(llvm.NewConstantOp(e.b, e.loc, ir.NewArrayAttr(t.Context(), parts...), t)))
}

func lowerCreate(op complex.CreateOp, e emitter) bool {
	return e.replace(op, e.structOf(resultType(op), op.Real(), op.Imaginary()))
}

func lowerRe(op complex.ReOp, e emitter) bool { return e.replace(op, e.member(op.Complex(), 0)) }

func lowerIm(op complex.ImOp, e emitter) bool { return e.replace(op, e.member(op.Complex(), 1)) }

// lowerComplexBitcast has the real part in the low bits.
func lowerComplexBitcast(op complex.BitcastOp, e emitter) bool {
	from, to := op.Operand(), resultType(op)
	if from.Type() == to {
		return e.replace(op, from)
	}
	if pair, ok := to.(*llvm.StructType); ok {
		part, half := pair.Fields()[0], widthOf(from.Type())/2
		low := e.bitcast(from, e.intType(2*half))
		high := value(llvm.NewLShrOp(e.b, e.loc, low, e.integer(low.Type(), int64(half))))
		return e.replace(op, e.structOf(to, e.bitcast(e.resize(low, half, false), part), e.bitcast(e.resize(high, half, false), part)))
	}
	half := widthOf(to) / 2
	widened := func(member int64) *ir.Value {
		return e.resize(e.bitcast(e.member(from, member), e.intType(half)), 2*half, false)
	}
	high := value(llvm.NewShlOp(e.b, e.loc, widened(1), e.integer(e.intType(2*half), int64(half))))
	return e.replace(op, e.bitcast(value(llvm.NewOrOp(e.b, e.loc, widened(0), high)), to))
}
