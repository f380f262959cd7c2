package impl

// This file holds what the accessors that come from traits call.

import (
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// SetSuccessor redirects a single successor field.
func SetSuccessor(op *ir.Operation, field int, b *ir.Block) {
	start, _ := kindOf(op).successors.span(op, field)
	op.SetSuccessor(start, b)
}

// VectorShape returns the dimensions of a value, if it is a vector.
func VectorShape(v *ir.Value) (shape []int64, scalable, isVector bool) {
	if t, ok := v.Type().(*ir.VectorType); ok {
		return t.Shape(), t.IsScalable(), true
	}
	return nil, false, false
}

// CallTarget returns the callee of an op with the Call trait, or nil.
func CallTarget(op *ir.Operation) *ir.SymbolRefAttr {
	return As[*ir.SymbolRefAttr](op.Slot(kindOf(op).check(table.CallsFunction).Refs[0].Index))
}

// CallArguments returns the arguments of an op with the Call trait.
func CallArguments(op *ir.Operation) []*ir.Value {
	return kindOf(op).values(op, kindOf(op).check(table.CallsFunction).Refs[1])
}
