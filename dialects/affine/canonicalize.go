package affine

// This file removes the control flow that constants decide, and keeps
// affine.apply valid while its operands are simplified.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/flow"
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

// These two let rewrite.CanonicalPatterns alone unwrap the ops.

func canonicalizeForOp(op ForOp, r *rewrite.Rewriter) bool { return flow.Unwrap(op.Operation(), r) }

func canonicalizeIfOp(op IfOp, r *rewrite.Rewriter) bool { return flow.Unwrap(op.Operation(), r) }

// DecideFlow tells whether a loop with constant bounds runs at all.
func (o ForOp) DecideFlow(from *ir.Region, constants flow.Constants) (to *ir.Region, known bool) {
	if from != nil {
		return nil, false
	}
	lower := evaluateMap(o.LowerBoundMap(), constantsOf(o.LowerBoundOperands(), constants))
	upper := evaluateMap(o.UpperBoundMap(), constantsOf(o.UpperBoundOperands(), constants))
	switch {
	case lower == nil || upper == nil:
		return nil, false
	case slices.Max(lower) < slices.Min(upper):
		return o.Region(), true
	}
	return nil, canStandFor(o, o.Inits())
}

// DecideFlow chooses the region for a constant point, if what that yields can stand for the results.
func (o IfOp) DecideFlow(_ *ir.Region, constants flow.Constants) (to *ir.Region, known bool) {
	holds, known := contains(o.Condition(), constantsOf(o.Operands(), constants))
	to = o.ElseRegion()
	if holds {
		to = o.ThenRegion()
	}
	return to, known && (to.Entry() == nil || canStandFor(o, to.Entry().Last().Operands()))
}

func constantsOf(values []*ir.Value, constants flow.Constants) (known []ir.Attribute) {
	for _, v := range values {
		known = append(known, constants(v))
	}
	return known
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
