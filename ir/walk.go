package ir

import "iter"

// Walk yields op and then every operation inside it, each before its own
// contents. The one yielded may be erased, which skips its contents.
func (op *Operation) Walk() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) { op.walk(yield) }
}

func (op *Operation) walk(yield func(*Operation) bool) bool {
	attached := op.block != nil
	if !yield(op) {
		return false
	}
	if op.extra == nil || attached && op.block == nil {
		return true
	}
	for child := range op.Children() {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// WalkPostOrder yields every operation inside op, each after its own
// contents, and then op. The one yielded may be erased.
func (op *Operation) WalkPostOrder() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) { op.walkPostOrder(yield) }
}

func (op *Operation) walkPostOrder(yield func(*Operation) bool) bool {
	for child := range op.Children() {
		if !child.walkPostOrder(yield) {
			return false
		}
	}
	return yield(op)
}

// Children yields the operations directly inside op's regions. The one
// yielded may be erased or moved.
func (op *Operation) Children() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		for _, r := range op.Regions() {
			for b := range r.Blocks() {
				for child := range b.Ops() {
					if !yield(child) {
						return
					}
				}
			}
		}
	}
}

// WalkAs yields the handles of root and the operations inside it that are a T.
func WalkAs[T Op](root Op) iter.Seq[T] {
	return func(yield func(T) bool) {
		for op := range root.Operation().Walk() {
			if handle, ok := As[T](op); ok && !yield(handle) {
				return
			}
		}
	}
}
