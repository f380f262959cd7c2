package llvm

// This file holds the hooks of the casts.

import (
	"errors"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

func verifyBitcastOp(op BitcastOp) error {
	from, fromPointer := ir.ElementType(op.Arg().Type()).(*PointerType)
	to, toPointer := ir.ElementType(op.ResultType()).(*PointerType)
	_, fromVector := op.Arg().Type().(*ir.VectorType)
	_, toVector := op.ResultType().(*ir.VectorType)
	switch {
	case fromPointer != toPointer:
		return errors.New("casts pointers only to pointers; use llvm.ptrtoint or llvm.inttoptr")
	case fromPointer && fromVector != toVector:
		return errors.New("cannot cast between a pointer and a vector of pointers")
	case fromPointer && from != to:
		return errors.New("cannot change the address space; use llvm.addrspacecast")
	}
	return nil
}

// foldBitcastOp is not an eval, since a bitcast may regroup the lanes. It then
// depends on the target's byte order, and is left alone.
func foldBitcastOp(op BitcastOp, operands []ir.Attribute) []ir.Attribute {
	from, to := op.Arg().Type(), op.ResultType()
	fromWidth, _ := ir.BitWidth(ir.ElementType(from))
	toWidth, isNumber := ir.BitWidth(ir.ElementType(to))
	if !isNumber || fromWidth != toWidth || ir.TypeOf(operands[0]) != from || ir.WithElementType(from, ir.ElementType(to)) != to {
		return nil
	}
	var bits num.Int
	switch a := operands[0].(type) {
	case *ir.IntegerAttr:
		bits = a.Value()
	case *ir.FloatAttr:
		bits = a.Value().Bits()
	case *ir.DenseAttr:
		if same, err := ir.DenseFromBytes(to.(ir.ShapedType), []byte(a.Bytes())); err == nil {
			return []ir.Attribute{same}
		}
		return nil
	default:
		return nil
	}
	if float, ok := to.(*ir.FloatType); ok {
		return []ir.Attribute{ir.NewWideFloatAttr(to.Context(), num.FloatFromBits(float.Format(), bits))}
	}
	return []ir.Attribute{ir.NewWideIntegerAttr(to, bits)}
}

func simplifyBitcastOp(op BitcastOp) *ir.Value { return uncast(op.Operation()) }

func simplifyAddrSpaceCastOp(op AddrSpaceCastOp) *ir.Value { return uncast(op.Operation()) }

// uncast returns the original value if a cast that loses nothing keeps its
// type, or undoes another of its kind.
func uncast(op *ir.Operation) *ir.Value {
	arg, want := op.Operand(0), op.Result(0).Type()
	if arg.Type() == want {
		return arg
	}
	if inner := arg.DefiningOp(); inner != nil && inner.Def() == op.Def() && inner.Operand(0).Type() == want {
		return inner.Operand(0)
	}
	return nil
}

func verifyIntToPtrOp(op IntToPtrOp) error {
	if _, ok := op.ResultType().(*PointerType); !ok && op.Dereferenceable() != nil {
		return errors.New("can mark only a single pointer as dereferenceable")
	}
	return nil
}
