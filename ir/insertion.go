package ir

// This file holds places between operations, which outlast edits around them.

import "slices"

// InsertionPoint is a place between operations. The zero value is no place.
// Several ops that are inserted at one place keep their order.
type InsertionPoint struct {
	block  *Block
	before *Operation
	gap    *gap
}

// gap is a place that is tied to no op.
type gap struct {
	block *Block
	// after is the op that the place was said to follow, or nil.
	after *Operation
	cursor[Operation]
}

// AtEnd returns the end of a block.
func AtEnd(b *Block) InsertionPoint { return InsertionPoint{block: b} }

// AtStart returns the place before what is now a block's first operation. It
// stays there if that one is erased or moved.
func AtStart(b *Block) InsertionPoint { return gapIn(b, nil, b.first) }

// Before returns the place just before an operation, wherever that is moved.
// To insert there once the op has been erased or detached panics.
func Before(op Op) InsertionPoint {
	anchor := op.Operation()
	return InsertionPoint{block: anchor.block, before: anchor}
}

// After returns the place before what now follows an operation. It stays there
// if either of the two is erased or moved. It goes with op if both are moved,
// or if op is split off.
func After(op Op) InsertionPoint {
	anchor := op.Operation()
	if anchor.block == nil {
		return InsertionPoint{}
	}
	return gapIn(anchor.block, anchor, anchor.next)
}

func gapIn(b *Block, after, next *Operation) InsertionPoint {
	return InsertionPoint{block: b, gap: &gap{b, after, cursor[Operation]{next, b.log}}}
}

// Block returns the block that the place is in, or nil.
func (p InsertionPoint) Block() *Block {
	block, _ := p.resolve()
	return block
}

// resolve returns where the place is now.
func (p InsertionPoint) resolve() (block *Block, before *Operation) {
	switch {
	case p.gap != nil:
		p.gap.catchUp()
		return p.gap.block, p.gap.next
	case p.block != nil && p.before != nil:
		return p.before.block, p.before
	}
	return p.block, nil
}

func (g *gap) catchUp() {
	next, anchorLeft := g.next, false
	for g.isStale() {
		d := g.step()
		anchorLeft = anchorLeft || d.item != nil && d.item == g.after
		if d.split == nil {
			continue
		}
		switch at := slices.Index(d.split.ops, g.next); {
		case at > 0 || !anchorLeft && slices.Contains(d.split.ops, g.after):
			g.block, g.log = d.split.block, d.split.rest.log
		case at == 0:
			g.next = nil
		}
	}
	switch {
	case !anchorLeft:
	case g.next != next && g.after.block != nil:
		g.block, g.cursor = g.after.block, cursor[Operation]{g.after.next, g.after.block.log}
	default:
		g.after = nil
	}
}

// MoveTo takes the op from its block, if it has one, and inserts it at p. It
// panics, and changes nothing, if p is no longer a place or is inside the op.
func (op *Operation) MoveTo(p InsertionPoint) {
	block, before := p.resolve()
	switch {
	case p.before == op:
		return
	case block == nil && p.block != nil:
		panic("ir: inserting " + op.Name() + " before " + p.before.Name() + ", which has been erased or detached")
	case block == nil:
		panic("ir: inserting " + op.Name() + " at a place that is in no block")
	case block.erased:
		panic("ir: inserting " + op.Name() + " into a block that has been erased")
	case op.NumRegions() > 0 && op.Contains(block.Parent()):
		panic("ir: putting " + op.Name() + " inside itself")
	case before == op:
		p.gap.next = op.next
		return
	}
	op.Detach()
	block.insert(op, before)
	if p.gap != nil {
		p.gap.log = block.log // so that this move does not count as the anchor's
	}
}
