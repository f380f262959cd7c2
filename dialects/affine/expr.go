package affine

// This file computes with the expressions of maps and sets.

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
)

// space is a map or an integer set.
type space interface {
	NumDims() int
	NumSymbols() int
}

func numInputs(s space) int { return s.NumDims() + s.NumSymbols() }

// position returns which operand a dimension or symbol stands for.
func position(s space, leaf *affine.Expr) int {
	if leaf.Kind() == affine.KindSymbol {
		return s.NumDims() + int(leaf.Value())
	}
	return int(leaf.Value())
}

func isInput(e *affine.Expr) bool {
	return e.Kind() == affine.KindDim || e.Kind() == affine.KindSymbol
}

var operators = [...]func(lhs, rhs *affine.Expr) *affine.Expr{
	affine.KindAdd:      (*affine.Expr).Add,
	affine.KindMul:      (*affine.Expr).Mul,
	affine.KindMod:      (*affine.Expr).Mod,
	affine.KindFloorDiv: (*affine.Expr).FloorDiv,
	affine.KindCeilDiv:  (*affine.Expr).CeilDiv,
}

// substitute replaces each dimension and symbol, and simplifies what changes.
// It returns nil if the result would not be affine.
func substitute(e *affine.Expr, replace func(leaf *affine.Expr) *affine.Expr) *affine.Expr {
	if isInput(e) {
		return replace(e)
	}
	if e.Kind() == affine.KindConstant {
		return e
	}
	oldLHS, oldRHS := e.Operands()
	lhs, rhs := substitute(oldLHS, replace), substitute(oldRHS, replace)
	switch {
	case lhs == nil || rhs == nil:
		return nil
	case lhs == oldLHS && rhs == oldRHS:
		return e
	case rhs.HasDim() && e.Kind() != affine.KindAdd && (e.Kind() != affine.KindMul || lhs.HasDim()):
		return nil
	}
	return operators[e.Kind()](lhs, rhs)
}

// combine applies an operator to two numbers. It gives nothing if that
// overflows, or divides by a number that is not positive.
func combine(operator affine.Kind, a, b int64) (int64, bool) {
	if b <= 0 && operator != affine.KindAdd && operator != affine.KindMul {
		return 0, false
	}
	result := operators[operator](affine.Constant(a), affine.Constant(b))
	return result.Value(), result.Kind() == affine.KindConstant
}

func integer(constant ir.Attribute) (int64, bool) {
	n, known := constant.(*ir.IntegerAttr)
	if !known {
		return 0, false
	}
	return n.Int64(), true
}

// evaluate returns the value of e, given a constant or nil for each input of s.
func evaluate(e *affine.Expr, s space, inputs []ir.Attribute) (int64, bool) {
	if isInput(e) {
		return integer(inputs[position(s, e)])
	}
	if e.Kind() == affine.KindConstant {
		return e.Value(), true
	}
	lhs, rhs := e.Operands()
	a, aKnown := evaluate(lhs, s, inputs)
	b, bKnown := evaluate(rhs, s, inputs)
	if !aKnown || !bKnown {
		return 0, false
	}
	return combine(e.Kind(), a, b)
}

// evaluateMap returns all results of a map, or nil unless each is known.
func evaluateMap(m *ir.AffineMapAttr, inputs []ir.Attribute) []int64 {
	var values []int64
	for _, e := range m.Results() {
		value, known := evaluate(e, m, inputs)
		if !known {
			return nil
		}
		values = append(values, value)
	}
	return values
}
