package ir

// This file holds all of the package's unsafe code. An operation keeps a
// pointer for each of its arrays instead of a slice, and for the common shapes
// the arrays share its allocation. The slices made here never leave the package.

import "unsafe"

func (op *Operation) uses() []Use { return unsafe.Slice(op.operands, op.numOperands) }

func (op *Operation) slots() []Attribute { return unsafe.Slice(op.attrs, len(op.def.Slots)) }

func (op *Operation) values() []Value {
	if op.results == nil {
		return nil
	}
	return unsafe.Slice(op.results, op.results.siblings)
}

// valueOwner is the *Operation of a result or the *Block of an argument.
type valueOwner = unsafe.Pointer

func (v *Value) ownerOp() *Operation { return (*Operation)(v.owner) }

func (v *Value) ownerBlock() *Block { return (*Block)(v.owner) }

// Index returns the position of the operand in its operation.
func (u *Use) Index() int {
	return int((uintptr(unsafe.Pointer(u)) - uintptr(unsafe.Pointer(u.owner.operands))) / unsafe.Sizeof(*u))
}

// shape is an operation followed by its arrays. The operation comes last
// because Go pads a struct that ends in an empty array.
type shape[Slots, Results, Uses any] struct {
	slots   Slots
	results Results
	uses    Uses
	op      Operation
}

func allocateShape[Slots, Results, Uses any]() *Operation {
	s := new(shape[Slots, Results, Uses])
	if unsafe.Sizeof(s.slots) > 0 {
		s.op.attrs = (*Attribute)(unsafe.Pointer(&s.slots))
	}
	if unsafe.Sizeof(s.results) > 0 {
		s.op.results = (*Value)(unsafe.Pointer(&s.results))
	}
	if unsafe.Sizeof(s.uses) > 0 {
		s.op.operands = (*Use)(unsafe.Pointer(&s.uses))
	}
	return &s.op
}

func allocateWithResults[Slots, Results any](operands int) *Operation {
	switch operands {
	case 1:
		return allocateShape[Slots, Results, [1]Use]()
	case 2:
		return allocateShape[Slots, Results, [2]Use]()
	case 3:
		return allocateShape[Slots, Results, [3]Use]()
	}
	return allocateShape[Slots, Results, [0]Use]()
}

func allocateWithSlots[Slots any](results, operands int) *Operation {
	if results == 1 {
		return allocateWithResults[Slots, [1]Value](operands)
	}
	return allocateWithResults[Slots, [0]Value](operands)
}

// allocate returns a zeroed operation with room for its arrays.
func allocate(slots, results, operands int) *Operation {
	var op *Operation
	switch slots {
	case 1:
		op = allocateWithSlots[[1]Attribute](results, operands)
	case 2:
		op = allocateWithSlots[[2]Attribute](results, operands)
	default:
		op = allocateWithSlots[[0]Attribute](results, operands)
		op.attrs = newArray[Attribute](slots)
	}
	if op.results == nil {
		op.results = newArray[Value](results)
	}
	if op.operands == nil {
		op.operands = newArray[Use](operands)
	}
	return op
}

func newArray[T any](n int) *T {
	if n == 0 {
		return nil
	}
	return &make([]T, n)[0]
}

// borrowed returns a key as a string for one lookup, without a copy.
func (k key) borrowed() string { return unsafe.String(unsafe.SliceData(k), len(k)) }
