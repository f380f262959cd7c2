// Package shaped holds the simplifications that memrefs and tensors share.
package shaped

import "github.com/opgen/opgen/ir"

type identityOp interface {
	ir.Op
	IsIdentity() (is, known bool)
}

// Unchanged returns the first operand of a memref.IdentityOp if the op's result is
// known to be that, and else nil.
func Unchanged(op *ir.Operation) *ir.Value {
	skippable, ok := ir.As[identityOp](op)
	if !ok {
		return nil
	}
	source, result := op.Operand(0), op.Result(0)
	if source.Type() != result.Type() {
		return nil
	}
	isIdentity, known := skippable.IsIdentity()
	if !known || !isIdentity {
		return nil
	}
	return source
}

// DynamicSize returns the size of one dimension of a memref or tensor, given a
// value for each of its dynamic sizes. It returns nil unless index is a constant
// that names a dimension of dynamic size.
func DynamicSize(whole, index *ir.Value, sizes []*ir.Value) *ir.Value {
	wanted, isConstant := index.ConstantInt()
	t, isShaped := whole.Type().(ir.ShapedType)
	if !isConstant || !isShaped {
		return nil
	}
	for d, size := range t.Shape() {
		if size != ir.Dynamic || len(sizes) == 0 {
			continue
		}
		if int64(d) == wanted {
			return sizes[0]
		}
		sizes = sizes[1:]
	}
	return nil
}
