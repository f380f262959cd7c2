package ir

// This file checks the lists and back pointers that hold IR together. No edit
// should be able to break them, and all other checks rely on them.

// verifyLinks checks an op's ties to its operands and to what is directly inside it.
func verifyLinks(op *Operation) error {
	for i := range op.uses() {
		switch u := op.Use(i); {
		case u.value == nil:
			return op.Errorf("has no value for operand #%d", i)
		case u.owner != op || *u.prev != u:
			return op.Errorf("has operand #%d, which is not among the uses of its value", i)
		case !u.value.isCurrent():
			return op.Errorf("has operand #%d from a block argument or result that has been removed", i)
		}
	}
	for i, r := range op.Regions() {
		if r.owner != op || !r.isLinked() {
			return op.Errorf("has broken links among the blocks or ops of region #%d", i)
		}
	}
	return nil
}

// isCurrent reports whether the value's op or block still has it.
func (v *Value) isCurrent() bool {
	if op := v.DefiningOp(); op != nil {
		return v.Index() < op.NumResults() && op.Result(v.Index()) == v
	}
	return v.Index() < v.Block().NumArgs() && v.Block().Arg(v.Index()) == v
}

func (r *Region) isLinked() bool {
	var last *Block
	for b := r.first; b != nil; last, b = b, b.next {
		if b.region != r || b.prev != last || !b.isLinked() {
			return false
		}
	}
	return r.last == last
}

func (b *Block) isLinked() bool {
	var last *Operation
	for op := b.first; op != nil; last, op = op, op.next {
		if op.block != b || op.prev != last || last != nil && last.order >= op.order {
			return false
		}
	}
	return b.last == last
}
