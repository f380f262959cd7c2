package affine

// This file removes the control flow that constants decide, and keeps
// affine.apply valid while its operands are simplified.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/rewrite"
)

// canonicalizeApplyOp turns a symbol into a dimension once its operand is one,
// as happens when a counter plus zero becomes the counter.
func canonicalizeApplyOp(op ApplyOp, r *rewrite.Rewriter) bool {
	m, operands := op.Map(), op.MapOperands()
	dims := slices.Clone(operands[:m.NumDims()])
	var symbols []*ir.Value
	var replacements []*affine.Expr
	for _, v := range operands[m.NumDims():] {
		if quickRole(v) == dimension {
			replacements = append(replacements, affine.Dim(len(dims)))
			dims = append(dims, v)
		} else {
			replacements = append(replacements, affine.Symbol(len(symbols)))
			symbols = append(symbols, v)
		}
	}
	if len(symbols) == m.NumSymbols() {
		return false
	}
	result := substitute(m.Results()[0], func(leaf *affine.Expr) *affine.Expr {
		if leaf.Kind() == affine.KindDim {
			return leaf
		}
		return replacements[leaf.Value()]
	})
	if result == nil {
		return false
	}
	op.SetMap(ir.NewAffineMapAttr(r.Context(), len(dims), len(symbols), result))
	op.Operation().SetOperands(append(dims, symbols...)...)
	r.Modified(op)
	return true
}

// canonicalizeForOp removes a loop that never runs.
func canonicalizeForOp(op ForOp, r *rewrite.Rewriter) bool {
	constants := rewrite.ConstantOperands(op)
	lower := evaluateMap(op.LowerBoundMap(), constants)
	upper := evaluateMap(op.UpperBoundMap(), constants[numInputs(op.LowerBoundMap()):])
	if lower == nil || upper == nil || slices.Max(lower) < slices.Min(upper) || !canStandFor(op, op.Inits()) {
		return false
	}
	r.Replace(op, op.Inits()...)
	return true
}

// canonicalizeIfOp replaces the op with the region that it is sure to run.
func canonicalizeIfOp(op IfOp, r *rewrite.Rewriter) bool {
	holds, known := contains(op.Condition(), rewrite.ConstantOperands(op))
	chosen := op.ElseRegion().Entry()
	if holds {
		chosen = op.ThenRegion().Entry()
	}
	switch {
	case !known:
		return false
	case chosen == nil:
		r.Erase(op)
	case !canStandFor(op, chosen.Last().Operands()):
		return false
	default:
		r.ReplaceWithBlock(op, chosen)
	}
	return true
}

// contains reports whether a point is in a set, given a constant or nil for each coordinate.
func contains(set *ir.IntegerSetAttr, point []ir.Attribute) (holds, known bool) {
	known = true
	for _, constraint := range set.Constraints() {
		value, evaluated := evaluate(constraint.Expr, set, point)
		if evaluated && (value < 0 || value > 0 && constraint.Equality) {
			return false, true
		}
		known = known && evaluated
	}
	return known, known
}

// canStandFor reports whether values may replace the results of op. An index
// may be in use as a symbol, and in a graph region an op may be given its own result.
func canStandFor(op ir.Op, values []*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool {
		mayLoseRole := isIndex(v) && !isTopLevel(op.Operation().Result(0)) && quickRole(v) != symbol
		return mayLoseRole || v.DefiningOp() == op.Operation()
	})
}
