package arith

// This file checks which types arith's casts may join.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
)

// verifyCast is stricter about tensors than SameShape, which lets a dynamic
// dimension stand for any size, and an unranked tensor for any shape.
func verifyCast(op *ir.Operation) error {
	in, inTensor := op.Operand(0).Type().(*ir.TensorType)
	out, outTensor := op.Result(0).Type().(*ir.TensorType)
	switch {
	case !inTensor || !outTensor:
	case !in.HasRank() || !out.HasRank():
		return fmt.Errorf("needs ranked tensors, not %v and %v", in, out)
	case !slices.Equal(in.Shape(), out.Shape()):
		return fmt.Errorf("needs the same dimensions in %v and %v", in, out)
	case in.Encoding() != out.Encoding():
		return fmt.Errorf("needs the same encoding in %v and %v", in, out)
	}
	return nil
}

func verifyIndexConversion(op *ir.Operation) error {
	_, fromIndex := ir.ElementType(op.Operand(0).Type()).(*ir.IndexType)
	_, toIndex := ir.ElementType(op.Result(0).Type()).(*ir.IndexType)
	if fromIndex == toIndex {
		return errors.New("needs index elements in exactly one of its operand and its result")
	}
	return nil
}
