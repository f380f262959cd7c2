package affine

// This file finds the results of the ops that compute indices.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
)

func indexAttr(op ir.Op, n int64) ir.Attribute {
	return ir.NewIntegerAttr(op.Operation().Context().Index(), n)
}

// mapOf returns the map of an affine.apply, affine.min or affine.max.
func mapOf(op *ir.Operation) *ir.AffineMapAttr { return op.Attr("map").(*ir.AffineMapAttr) }

// foldMap folds to the result of the op's map that choose picks.
func foldMap(op ir.Op, operands []ir.Attribute, choose func([]int64) int64) []ir.Attribute {
	values := evaluateMap(mapOf(op.Operation()), operands)
	if values == nil {
		return nil
	}
	return []ir.Attribute{indexAttr(op, choose(values))}
}

func foldApplyOp(op ApplyOp, operands []ir.Attribute) []ir.Attribute {
	return foldMap(op, operands, func(values []int64) int64 { return values[0] })
}

func foldMinOp(op MinOp, operands []ir.Attribute) []ir.Attribute {
	return foldMap(op, operands, slices.Min)
}

func foldMaxOp(op MaxOp, operands []ir.Attribute) []ir.Attribute {
	return foldMap(op, operands, slices.Max)
}

// simplifyEvaluated finds the operand that every result of the map is.
func simplifyEvaluated(op *ir.Operation) *ir.Value {
	m := mapOf(op)
	var common *ir.Value
	for _, e := range m.Results() {
		if !isInput(e) || common != nil && common != op.Operand(position(m, e)) {
			return nil
		}
		common = op.Operand(position(m, e))
	}
	return common
}

// innerSizes returns the size of each digit but the first, with 0 for one that
// is not a positive constant. dynamic has a constant or nil for each operand of the basis.
func innerSizes(digits int, static []int64, dynamic []ir.Attribute) []int64 {
	sizes := make([]int64, len(static))
	for i, size := range static {
		if size == ir.Dynamic {
			size, _ = integer(dynamic[0])
			dynamic = dynamic[1:]
		}
		sizes[i] = max(size, 0)
	}
	return sizes[len(sizes)+1-digits:]
}

// foldDelinearizeIndexOp finds digits from the last one on, for as long as
// their sizes are known. A digit of size 1 is 0 whatever the index is.
func foldDelinearizeIndexOp(op DelinearizeIndexOp, operands []ir.Attribute) []ir.Attribute {
	digits := make([]ir.Attribute, op.Operation().NumResults())
	rest, known := integer(operands[0])
	for i, size := range slices.Backward(innerSizes(len(digits), op.StaticBasis(), operands[1:])) {
		known = known && size > 0
		if known || size == 1 {
			digit, _ := combine(affine.KindMod, rest, size)
			digits[i+1] = indexAttr(op, digit)
			rest, _ = combine(affine.KindFloorDiv, rest, size)
		}
	}
	if known {
		digits[0] = indexAttr(op, rest)
	}
	return digits
}

func simplifyDelinearizeIndexOp(op DelinearizeIndexOp) *ir.Value {
	if op.Operation().NumResults() != 1 {
		return nil
	}
	return op.LinearIndex()
}

func foldLinearizeIndexOp(op LinearizeIndexOp, operands []ir.Attribute) []ir.Attribute {
	digits := len(op.MultiIndex())
	if digits == 0 {
		return []ir.Attribute{indexAttr(op, 0)}
	}
	total, known := integer(operands[0])
	for i, size := range innerSizes(digits, op.StaticBasis(), operands[digits:]) {
		digit, digitKnown := integer(operands[i+1])
		shifted, fits := combine(affine.KindMul, total, size)
		if !known || !digitKnown || size == 0 || !fits {
			return nil
		}
		total, known = combine(affine.KindAdd, shifted, digit)
	}
	if !known {
		return nil
	}
	return []ir.Attribute{indexAttr(op, total)}
}

func simplifyLinearizeIndexOp(op LinearizeIndexOp) *ir.Value {
	digits := op.MultiIndex()
	if len(digits) != 1 {
		return nil
	}
	return digits[0]
}
