package lower

// This file computes affine expressions with arith.

import (
	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/internal/combine"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/rewrite"
)

// indexer builds arithmetic on indices, for one op.
type indexer struct {
	*rewrite.Rewriter
	loc ir.Location
}

func (x indexer) constant(n int64) *ir.Value { return arith.Index(x.Builder, x.loc, n) }

func (x indexer) add(a, b *ir.Value) *ir.Value {
	return arith.NewAddIOp(x.Builder, x.loc, a, b).Result()
}

func (x indexer) mul(a, b *ir.Value) *ir.Value {
	return arith.NewMulIOp(x.Builder, x.loc, a, b).Result()
}

func (x indexer) floorDiv(a, b *ir.Value) *ir.Value {
	return arith.NewFloorDivSIOp(x.Builder, x.loc, a, b).Result()
}

// mod is never negative, since b is positive.
func (x indexer) mod(a, b *ir.Value) *ir.Value {
	remainder := arith.NewRemSIOp(x.Builder, x.loc, a, b).Result()
	isNegative := arith.NewCmpIOp(x.Builder, x.loc, remainder, x.constant(0), arith.CmpIPredicateSlt).Result()
	return arith.NewSelectOp(x.Builder, x.loc, isNegative, x.add(remainder, b), remainder).Result()
}

// value computes an expression whose operands are some dimensions and then the symbols.
func (x indexer) value(e *affine.Expr, dims int, operands []*ir.Value) *ir.Value {
	switch e.Kind() {
	case affine.KindConstant:
		return x.constant(e.Value())
	case affine.KindDim:
		return operands[e.Value()]
	case affine.KindSymbol:
		return operands[dims+int(e.Value())]
	}
	lhs, rhs := e.Operands()
	a, b := x.value(lhs, dims, operands), x.value(rhs, dims, operands)
	switch e.Kind() {
	case affine.KindAdd:
		return x.add(a, b)
	case affine.KindMul:
		return x.mul(a, b)
	case affine.KindMod:
		return x.mod(a, b)
	case affine.KindFloorDiv:
		return x.floorDiv(a, b)
	}
	return arith.NewCeilDivSIOp(x.Builder, x.loc, a, b).Result()
}

func (x indexer) results(m *ir.AffineMapAttr, operands []*ir.Value) []*ir.Value {
	values := make([]*ir.Value, len(m.Results()))
	for i, e := range m.Results() {
		values[i] = x.value(e, m.NumDims(), operands)
	}
	return values
}

func (x indexer) fold(kind combine.Kind, values []*ir.Value) *ir.Value {
	total := values[0]
	for _, v := range values[1:] {
		total = combine.Values(x.Builder, x.loc, kind, total, v)
	}
	return total
}

func (x indexer) least(values []*ir.Value) *ir.Value { return x.fold(memref.AtomicRMWKindMins, values) }

func (x indexer) greatest(values []*ir.Value) *ir.Value {
	return x.fold(memref.AtomicRMWKindMaxs, values)
}
