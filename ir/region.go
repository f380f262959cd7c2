package ir

// This file holds regions, and moves blocks among them.

import "iter"

// Region is a list of blocks inside an operation. The zero value is an empty
// region that belongs to no operation yet.
type Region struct {
	owner       *Operation
	first, last *Block
	log         *departure[Block] // nil until the region has had two blocks
}

// Parent returns the operation that holds the region, or nil.
func (r *Region) Parent() *Operation { return r.owner }

// Entry returns the first block, or nil if the region is empty.
func (r *Region) Entry() *Block { return r.first }

// HasOneBlock reports whether the region has exactly one block.
func (r *Region) HasOneBlock() bool { return r.first != nil && r.first == r.last }

// Blocks yields the blocks in order. Any of them may be erased or moved
// meanwhile. Blocks that are inserted right after the one yielded are left out.
func (r *Region) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := r.first; b != nil; {
			at := cursor[Block]{b.next, r.log}
			if !yield(b) {
				return
			}
			b = blockAt(at)
		}
	}
}

// Append moves a block to the end of the region, and returns it.
func (r *Region) Append(b *Block) *Block {
	r.InsertBefore(b, nil)
	return b
}

// InsertBefore moves b in front of a block of the region, or to its end if before is nil.
func (r *Region) InsertBefore(b, before *Block) {
	if b == before {
		return
	}
	if before != nil && before.region != r {
		panic("ir: inserting a block before one that is not in the region")
	}
	if b.first != nil && b.encloses(r) {
		panic("ir: putting a block inside itself")
	}
	b.detach()
	if r.first != nil && r.log == nil {
		r.log = &departure[Block]{}
	}
	b.erased = false
	b.region, b.next, b.prev = r, before, r.last
	if before != nil {
		b.prev, before.prev = before.prev, b
	} else {
		r.last = b
	}
	if b.prev != nil {
		b.prev.next = b
	} else {
		r.first = b
	}
}

// TakeBlocks moves all blocks of another region to the end of r.
func (r *Region) TakeBlocks(from *Region) { r.Splice(from, nil) }

// Splice moves all blocks of another region in front of a block of r, or to its end if before is nil.
func (r *Region) Splice(from *Region, before *Block) {
	for op := r.owner; op != nil && op.block != nil; op = op.Parent() {
		if op.block.region == from {
			panic("ir: moving the blocks of a region into a region inside them")
		}
	}
	for from != r && from.first != nil {
		r.InsertBefore(from.first, before)
	}
}

func (b *Block) detach() {
	if b.region == nil {
		return
	}
	if r := b.region; r.log != nil {
		r.log = r.log.record(departure[Block]{item: b, follower: b.next})
	}
	if b.prev != nil {
		b.prev.next = b.next
	} else {
		b.region.first = b.next
	}
	if b.next != nil {
		b.next.prev = b.prev
	} else {
		b.region.last = b.prev
	}
	b.region, b.prev, b.next = nil, nil, nil
}

// isGraph reports whether uses in the region may precede their definitions.
func (r *Region) isGraph() bool {
	return r.first == r.last && (r.owner == nil || r.owner.mayHave(GraphRegions) || r.owner.Has(UnorderedRegions))
}

// encloses reports whether r is inside one of the block's ops.
func (b *Block) encloses(r *Region) bool {
	op := r.owner
	for op != nil && op.block != b {
		op = op.Parent()
	}
	return op != nil
}
