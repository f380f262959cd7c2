package ir

// This file visits ops in ways that outlast edits.

import (
	"iter"
	"slices"
)

// Walk yields op and then every operation inside it, each before its own
// contents. Any op may be erased or moved meanwhile, as for [Operation.Children].
// Erasing the one yielded skips its contents.
func (op *Operation) Walk() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) { op.walk(yield) }
}

func (op *Operation) walk(yield func(*Operation) bool) bool {
	if op.extra == nil {
		return yield(op)
	}
	wasLive := op.isLive()
	if !yield(op) {
		return false
	}
	if wasLive && !op.isLive() {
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
// contents, and then op. Any op may be erased or moved meanwhile.
func (op *Operation) WalkPostOrder() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) { op.walkPostOrder(yield) }
}

func (op *Operation) walkPostOrder(yield func(*Operation) bool) bool {
	if op.extra == nil {
		return yield(op)
	}
	wasLive := op.isLive()
	for child := range op.Children() {
		if !child.walkPostOrder(yield) {
			return false
		}
	}
	return wasLive && !op.isLive() || yield(op)
}

// isLive reports whether op is in a block that has not been erased.
func (op *Operation) isLive() bool { return op.block != nil && !op.block.erased }

// Children yields the operations directly inside op's regions. Any op or block
// may be erased or moved meanwhile: what has left is not yielded, but what has
// only been split off into a new block is.
func (op *Operation) Children() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		wasErased := slices.ContainsFunc(op.Regions(), func(r *Region) bool { return r.first != nil && r.first.erased })
		for _, r := range op.Regions() {
			for b := range r.Blocks() {
				if !b.eachChild(wasErased, yield) {
					return
				}
			}
		}
	}
}

// eachChild yields the ops of b, and of the blocks that are split off it meanwhile.
func (b *Block) eachChild(wasErased bool, yield func(*Operation) bool) bool {
	region := b.region
	at := cursor[Operation]{b.first, b.log}
	var pending []cursor[Operation]
	for {
		if at.isStale() {
			at, pending = catchUp(at, pending)
		}
		op := at.next
		if op != nil && op.block.region == region && op.block.erased == wasErased {
			at = cursor[Operation]{op.next, op.block.log}
			if !yield(op) {
				return false
			}
			continue
		}
		if len(pending) == 0 {
			return true
		}
		at, pending = pending[len(pending)-1], pending[:len(pending)-1]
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
