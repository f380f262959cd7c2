package llvm

// This file holds the indices of llvm.getelementptr, which mix constants and values.

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// DynamicIndex stands for the next value among a GEPOp's RawConstantIndices.
const DynamicIndex int32 = math.MinInt32

// GEPIndex is one index of a GEPOp: Value, or if that is nil, Constant.
type GEPIndex struct {
	Value    *ir.Value
	Constant int32
}

// At returns a constant index.
func At(constant int32) GEPIndex { return GEPIndex{Constant: constant} }

// AtValue returns an index that is computed.
func AtValue(v *ir.Value) GEPIndex { return GEPIndex{Value: v} }

// Indices returns the constant and the dynamic indices, in order.
func (op GEPOp) Indices() []GEPIndex {
	raw, dynamic := op.RawConstantIndices(), op.DynamicIndices()
	indices := make([]GEPIndex, len(raw))
	for i, constant := range raw {
		if constant == DynamicIndex && len(dynamic) > 0 {
			indices[i].Value, dynamic = dynamic[0], dynamic[1:]
		} else {
			indices[i].Constant = constant
		}
	}
	return indices
}

func parseGEPIndices(p *text.Parser, dynamic *[]text.Operand, constants *ir.Attribute) {
	var raw []int32
	if !p.At("]") {
		p.Commas(func() {
			if !p.AtInteger() {
				raw, *dynamic = append(raw, DynamicIndex), append(*dynamic, p.Operand())
				return
			}
			pos, index := p.Pos(), p.Int64()
			if index <= int64(DynamicIndex) || index > math.MaxInt32 {
				p.FailAt(pos, "a constant index must fit 32 bits; pass a larger one as a value")
			}
			raw = append(raw, int32(index))
		})
	}
	*constants = ir.NewDenseArrayAttr(p.Context().I(32), raw...)
}

func printGEPIndices(p *text.Printer, op *ir.Operation, _ []*ir.Value, _ ir.Attribute) {
	gep, _ := AsGEPOp(op)
	for i, index := range gep.Indices() {
		p.Comma(i)
		if index.Value != nil {
			p.Operand(index.Value)
		} else {
			p.Int(int64(index.Constant))
		}
	}
}

func verifyGEPOp(op GEPOp) error {
	raw, places := op.RawConstantIndices(), 0
	for _, index := range raw {
		if index == DynamicIndex {
			places++
		}
	}
	if values := op.Operation().NumOperands() - 1; values != places {
		return fmt.Errorf("needs a value for each dynamic index, but has %d for %d", values, places)
	}
	if op.NoWrapFlags() == GEPNoWrapFlagsInboundsFlag {
		return errors.New("has inbounds_flag without nusw; use inbounds")
	}
	t := op.ElemType()
	for i := 1; i < len(raw); i++ {
		switch outer := t.(type) {
		case *ArrayType:
			t = outer.Element()
		case *ir.VectorType:
			t = outer.Element()
		case *StructType:
			if raw[i] == DynamicIndex {
				return fmt.Errorf("needs a constant as index #%d, which chooses a member of a struct", i)
			} else if outer.field(int64(raw[i])) == nil {
				return fmt.Errorf("has %d as index #%d, which is outside %v", raw[i], i, t)
			}
			t = outer.field(int64(raw[i]))
		default:
			return fmt.Errorf("goes with index #%d into %v, which has no parts", i, t)
		}
	}
	return nil
}

// simplifyGEPOp gives the base if every index is zero.
func simplifyGEPOp(op GEPOp) *ir.Value {
	moves := func(index GEPIndex) bool {
		return index.Constant != 0 || index.Value != nil && !isZeroAttr(index.Value.Constant())
	}
	if op.Base().Type() != op.ResultType() || slices.ContainsFunc(op.Indices(), moves) {
		return nil
	}
	return op.Base()
}
