package llvm

// This file holds the hooks of the casts, and of the other ops that only move bits.

import (
	"math/bits"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// foldBitcastOp is not an eval, since a bitcast may regroup the lanes. It then
// depends on the target's byte order, and is left alone.
func foldBitcastOp(op BitcastOp, operands []ir.Attribute) []ir.Attribute {
	from, to := op.Arg().Type(), op.ResultType()
	fromWidth, _ := ir.BitWidth(ir.ElementType(from))
	toWidth, isNumber := ir.BitWidth(ir.ElementType(to))
	if !isNumber || fromWidth != toWidth || ir.WithElementType(from, ir.ElementType(to)) != to {
		return nil
	}
	return foldBits(op.Operation(), operands[0], unchanged)
}

// foldFreezeOp is not an eval, since that would pass poison on.
func foldFreezeOp(op FreezeOp, operands []ir.Attribute) []ir.Attribute {
	return foldBits(op.Operation(), operands[0], unchanged)
}

func foldByteSwapOp(op ByteSwapOp, operands []ir.Attribute) []ir.Attribute {
	if width, _ := ir.BitWidth(op.InElementType()); width%16 != 0 {
		return nil // LLVM refuses it
	}
	return foldBits(op.Operation(), operands[0], func(x num.Int) num.Int {
		return num.IntFromBytes(x.Width(), string(highBytesFirst(x)))
	})
}

func foldBitReverseOp(op BitReverseOp, operands []ir.Attribute) []ir.Attribute {
	return foldBits(op.Operation(), operands[0], func(x num.Int) num.Int {
		data := highBytesFirst(x)
		for i := range data {
			data[i] = bits.Reverse8(data[i])
		}
		return num.IntFromBytes(8*len(data), string(data)).Shr(8*len(data)-x.Width(), false).Resize(x.Width(), false)
	})
}

func highBytesFirst(x num.Int) []byte {
	data := x.AppendBytes(nil, (x.Width()+7)/8)
	slices.Reverse(data)
	return data
}

func unchanged(x num.Int) num.Int { return x }

// foldBits maps the bits of each number in an operand to those of the result,
// which has the same shape and width.
func foldBits(op *ir.Operation, operand ir.Attribute, f func(num.Int) num.Int) []ir.Attribute {
	if ir.TypeOf(operand) != op.Operand(0).Type() {
		return nil
	}
	var lanes []num.Int
	switch a := operand.(type) {
	case *ir.IntegerAttr:
		lanes = append(lanes, f(a.Value()))
	case *ir.FloatAttr:
		lanes = append(lanes, f(a.Value().Bits()))
	case *ir.DenseAttr:
		for i := 0; i == 0 || !a.IsSplat() && int64(i) < a.Len(); i++ {
			lanes = append(lanes, f(a.Bits(i)))
		}
	default:
		return nil
	}
	switch t := op.Result(0).Type().(type) {
	case *ir.IntegerType:
		return []ir.Attribute{ir.NewWideIntegerAttr(t, lanes[0])}
	case *ir.FloatType:
		return []ir.Attribute{ir.NewWideFloatAttr(t.Context(), num.FloatFromBits(t.Format(), lanes[0]))}
	case *ir.VectorType:
		return []ir.Attribute{ir.NewDenseAttr(t, lanes...)}
	}
	return nil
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
