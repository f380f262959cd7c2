package ir

// This file holds the questions that passes ask of any operation. None of
// them changes the IR.

// EffectKind is a way of touching memory.
type EffectKind uint8

// The kinds of effect.
const (
	Read EffectKind = iota
	Write
	Allocate
	Free
)

// Effect is one thing that an operation does to memory.
type Effect struct {
	Kind EffectKind
	// On is the operand or result that refers to the memory, or nil for any.
	On *Value
}

// MemoryEffects returns what the op does to memory, with what the ops inside
// it do if it has RecursiveEffects. If known is false it may do anything.
func (op *Operation) MemoryEffects() (effects []Effect, known bool) {
	if op.def.Effects == nil {
		return nil, false
	}
	effects = op.def.Effects(op)
	if op.Has(RecursiveEffects) {
		for child := range op.Children() {
			nested, known := child.MemoryEffects()
			if !known {
				return nil, false
			}
			effects = append(effects, nested...)
		}
	}
	return effects, true
}

// HasSideEffects reports whether the op must stay even if its results are unused.
func (op *Operation) HasSideEffects() bool {
	if op.def.Traits&(Terminator|SymbolTrait) != 0 {
		return true
	}
	effects, known := op.MemoryEffects()
	for _, e := range effects {
		ownAllocation := e.Kind == Allocate && e.On != nil && op.Contains(e.On.DefiningOp())
		if e.Kind != Read && !ownAllocation {
			return true
		}
	}
	return !known
}

// IsSpeculatable reports whether the op is defined for its operands wherever
// it runs, so that it may be hoisted out of a condition.
func (op *Operation) IsSpeculatable() bool {
	if !op.Has(Speculatable) || op.def.Speculatable != nil && !op.def.Speculatable(op) {
		return false
	}
	if op.Has(RecursiveEffects) {
		for child := range op.Children() {
			if !child.IsSpeculatable() {
				return false
			}
		}
	}
	return true
}

// Fold takes a constant or nil for each operand, and returns a constant or
// nil for each result. It returns a nil slice if no result is known.
func (op *Operation) Fold(operands []Attribute) []Attribute {
	if op.def.Fold == nil || len(operands) != op.NumOperands() {
		return nil
	}
	if results := make([]Attribute, op.NumResults()); op.def.Fold(op, operands, results) {
		return results
	}
	return nil
}

// Constant returns v's value if a ConstantLike op defines it, and else nil.
func (v *Value) Constant() Attribute {
	op := v.DefiningOp()
	if op == nil || !op.Has(ConstantLike) {
		return nil
	}
	if op.def.Fold == nil {
		return op.Slot(0)
	}
	if results := op.Fold(nil); results != nil {
		return results[v.index]
	}
	return nil
}

// ConstantInt returns v's value if it is an integer constant that an int64 holds.
func (v *Value) ConstantInt() (int64, bool) {
	n, ok := v.Constant().(*IntegerAttr)
	if !ok || NewIntegerAttr(n.typ, n.Int64()) != n || n.Int64() < 0 && isUnsigned(n.typ) {
		return 0, false
	}
	return n.Int64(), true
}

// SuccessorOperands returns the range of operands that become the last
// arguments of successor i. It is not known for an unregistered op.
func (op *Operation) SuccessorOperands(i int) (start, end int, known bool) {
	if op.def.Forwarded == nil {
		return 0, 0, false
	}
	start, end = op.def.Forwarded(op, i)
	return start, end, true
}

// SetSuccessorOperands replaces the operands that go to successor i, and
// reports whether the op can pass that many.
func (op *Operation) SetSuccessorOperands(i int, values ...*Value) bool {
	return op.def.SetForwarded != nil && op.def.SetForwarded(op, i, values)
}

// AppendSuccessorOperands adds to the operands that go to successor i, and
// reports whether the op can pass that many.
func (op *Operation) AppendSuccessorOperands(i int, values ...*Value) bool {
	start, end, known := op.SuccessorOperands(i)
	return known && op.SetSuccessorOperands(i, append(op.Operands()[start:end], values...)...)
}

// TakenSuccessor takes a constant or nil for each operand, and returns the
// successor that the op is then sure to branch to.
func (op *Operation) TakenSuccessor(operands []Attribute) (successor int, known bool) {
	if op.def.Taken == nil {
		return 0, op.Has(Jump)
	}
	return op.def.Taken(op, operands)
}
