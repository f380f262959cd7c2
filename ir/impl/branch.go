package impl

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// successorField returns the field that successor i is in, and its position there.
func (k *opKind) successorField(op *ir.Operation, i int) (f Field, position int) {
	for field, f := range k.Successors {
		if start, end := k.successors.span(op, field); i < end {
			return f, i - start
		}
	}
	return Field{}, 0
}

func (k *opKind) forwarded(op *ir.Operation, successor int) (start, end int) {
	f, position := k.successorField(op, successor)
	field := slices.IndexFunc(k.Operands, func(operand Field) bool { return operand.Name == f.Forwards })
	if field < 0 {
		return 0, 0
	}
	start, end = k.operands.span(op, field)
	if operand := k.Operands[field]; operand.Arity == table.Nested {
		from, to := k.caseSums.segment(op, k.slot(operand.Sizes), position, end-start)
		return start + from, start + to
	}
	return start, end
}

// verifyBranch checks that each successor that is said to get operands gets
// those that it takes.
func (k *opKind) verifyBranch(op *ir.Operation) error {
	for field, f := range k.Successors {
		first, last := k.successors.span(op, field)
		operand := slices.IndexFunc(k.Operands, func(operand Field) bool { return operand.Name == f.Forwards })
		if operand < 0 {
			continue
		}
		var groups [][]*ir.Value
		if k.Operands[operand].Arity != table.Nested {
			groups = [][]*ir.Value{Values(op, table.Operand, operand)}
		} else {
			groups = ValueGroups(op, operand)
			if len(groups) != last-first {
				return fmt.Errorf("has %s in '%s', but %s of operands for them", plural(last-first, "block"), f.Name, plural(len(groups), "list"))
			}
		}
		for i := first; i < last; i++ {
			if err := verifyArguments(op.Successor(i), i, groups[min(i-first, len(groups)-1)]); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifyArguments(block *ir.Block, successor int, passed []*ir.Value) error {
	if len(passed) != block.NumArgs() {
		return fmt.Errorf("passes %s to successor #%d, which takes %d", plural(len(passed), "value"), successor, block.NumArgs())
	}
	for i, v := range passed {
		if want := block.Arg(i).Type(); v.Type() != want {
			return fmt.Errorf("passes %v as argument #%d of successor #%d, which takes %v", v.Type(), i, successor, want)
		}
	}
	return nil
}

func (k *opKind) taken(op *ir.Operation, operands []ir.Attribute) (successor int, known bool) {
	if op.NumSuccessors() == 1 {
		return 0, true
	}
	index, _ := k.operands.span(op, k.Select.Operand)
	flag, ok := operands[index].(*ir.IntegerAttr)
	if !ok {
		return 0, false
	}
	if k.Select.Cases == "" {
		if flag.Value().IsZero() {
			return 1, true
		}
		return 0, true
	}
	cases, ok := op.Attr(k.Select.Cases).(*ir.DenseAttr)
	if !ok || cases.Len() != int64(op.NumSuccessors()-1) {
		return 0, false
	}
	for i := range op.NumSuccessors() - 1 {
		if cases.Bits(i).Resize(flag.Value().Width(), true).Equal(flag.Value()) {
			return i + 1, true
		}
	}
	return 0, true
}
