package impl

// This file answers what the general passes ask of an op's table.

import (
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// OperandSpan returns the range of an operand field.
func OperandSpan(op *ir.Operation, field int) (start, end int) {
	return kindOf(op).operands.span(op, field)
}

// IsSet reports whether a trait such as NoInline holds of op. flag is the trait's entry in the table.
func IsSet(op *ir.Operation, flag string) bool {
	return flag == table.Always || flag != "" && Bool(Slot(op, kindOf(op).slot(flag)))
}
