package impl

// This file holds what the accessors that come from traits call.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// SetSuccessor redirects a single successor field.
func SetSuccessor(op *ir.Operation, field int, b *ir.Block) {
	start, _ := kindOf(op).successors.span(op, field)
	op.SetSuccessor(start, b)
}

// VectorShape returns the dimensions of a value, if it is a vector.
//
//go:noinline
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

func (k *opKind) setForwarded(op *ir.Operation, successor int, values []*ir.Value) bool {
	f, position := k.successorField(op, successor)
	field := slices.IndexFunc(k.Operands, func(operand Field) bool { return operand.Name == f.Forwards })
	switch {
	case field < 0:
		return len(values) == 0
	case k.Operands[field].Arity == table.Nested:
		groups := ValueGroups(op, field)
		groups[position] = values
		SetOperands(op, field, Nested(groups))
	case k.Operands[field].Arity == table.Variadic && (k.operands.variable == 1 || k.operands.sizes >= 0):
		SetOperands(op, field, Many(values))
	default:
		return false
	}
	return true
}
