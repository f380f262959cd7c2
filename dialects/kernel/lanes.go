// Package kernel is the kernel dialect: arithmetic on scalars and vectors of
// floats, and of integers of any signedness.
//
// [UnrollPass] splits wide vector ops, and [ConvertPass] lowers the dialect to
// ops that MLIR knows.
package kernel

// This file holds the hooks of slice and join.

import (
	"errors"
	"fmt"
	"math"

	"github.com/opgen/opgen/dialects/internal/lanes"
	"github.com/opgen/opgen/ir"
)

// maxListedLanes bounds the work of listing lanes one by one, since a few
// characters of text can name a vector of any length.
const maxListedLanes = lanes.MaxListed

// lanesOf returns the length of a vector with one fixed dimension, and else 0.
func lanesOf(t ir.Type) int64 {
	if v, ok := t.(*ir.VectorType); ok && len(v.Shape()) == 1 && !v.IsScalable() {
		return v.Shape()[0]
	}
	return 0
}

// withLanes returns the vector of n elements like those of t.
func withLanes(t ir.Type, n int64) *ir.VectorType { return ir.NewVectorType(ir.ElementType(t), n) }

func verifySliceOp(op SliceOp) error {
	if op.Offset() > lanesOf(op.Source().Type())-lanesOf(op.ResultType()) {
		return fmt.Errorf("reaches past the end of %v", op.Source().Type())
	}
	return nil
}

func foldSliceOp(op SliceOp, operands []ir.Attribute) []ir.Attribute {
	source, ok := operands[0].(*ir.DenseAttr)
	if !ok || source.Type() != op.Source().Type() {
		return nil
	}
	data := source.Bytes()
	if size := int64(ir.ScalarSize(ir.ElementType(source.Type()))); !source.IsSplat() {
		data = data[op.Offset()*size:][:lanesOf(op.ResultType())*size]
	}
	return denseResult(op.ResultType(), []byte(data))
}

func denseResult(t ir.Type, data []byte) []ir.Attribute {
	dense, err := ir.DenseFromBytes(t.(ir.ShapedType), data)
	if err != nil {
		return nil
	}
	return []ir.Attribute{dense}
}

// simplifySliceOp finds a slice that is its whole source, or one part of a join.
func simplifySliceOp(op SliceOp) *ir.Value {
	if op.Source().Type() == op.ResultType() {
		return op.Source()
	}
	if join, ok := AsJoinOp(op.Source().DefiningOp()); ok {
		var offset int64
		for _, part := range join.Parts() {
			if offset == op.Offset() && part.Type() == op.ResultType() {
				return part
			}
			offset += lanesOf(part.Type())
		}
	}
	return nil
}

func inferJoinOp(op JoinOp) ([]ir.Type, error) {
	parts := ir.TypesOf(op.Parts())
	if len(parts) == 0 {
		return nil, errors.New("needs at least one part")
	}
	var total int64
	for _, t := range parts {
		n := lanesOf(t)
		if n == 0 || ir.ElementType(t) != ir.ElementType(parts[0]) {
			return nil, fmt.Errorf("joins vectors of one fixed dimension and one element type, which rules out %v", t)
		}
		if n > math.MaxInt64-total {
			return nil, errors.New("would have too many lanes")
		}
		total += n
	}
	return []ir.Type{withLanes(parts[0], total)}, nil
}

func foldJoinOp(op JoinOp, operands []ir.Attribute) []ir.Attribute {
	if lanesOf(op.ResultType()) > maxListedLanes {
		return nil
	}
	var data []byte
	for i, operand := range operands {
		part, ok := operand.(*ir.DenseAttr)
		if !ok || part.Type() != op.Operation().Operand(i).Type() {
			return nil
		}
		copies := int64(1)
		if part.IsSplat() {
			copies = part.Len()
		}
		for range copies {
			data = append(data, part.Bytes()...)
		}
	}
	return denseResult(op.ResultType(), data)
}

// simplifyJoinOp finds the vector whose slices, in order, are the parts.
func simplifyJoinOp(op JoinOp) *ir.Value {
	parts := op.Parts()
	if len(parts) == 1 {
		return parts[0]
	}
	var whole *ir.Value
	var offset int64
	for _, part := range parts {
		slice, ok := AsSliceOp(part.DefiningOp())
		if !ok || slice.Offset() != offset || whole != nil && slice.Source() != whole {
			return nil
		}
		whole, offset = slice.Source(), offset+lanesOf(part.Type())
	}
	if whole.Type() != op.ResultType() {
		return nil
	}
	return whole
}
