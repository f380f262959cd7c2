package rewrite

// This file deals with blocks that no path reaches.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

// BlockExposer is an op that lets its block be named other than by a branch,
// as by taking its address. [Greedily] neither erases such a block nor merges
// it into the one before. To make an op one, give its handle the method.
type BlockExposer interface {
	ir.Op
	ExposesBlock()
}

func isExposed(b *ir.Block) bool {
	for op := range b.Ops() {
		if _, ok := ir.As[BlockExposer](op); ok {
			return true
		}
	}
	return false
}

// blockSet lists blocks in the order in which they were added.
type blockSet struct {
	// rank is a block's position in list, counted from 1.
	rank map[*ir.Block]int
	list []*ir.Block
}

func (s *blockSet) add(b *ir.Block) {
	if s.rank[b] == 0 {
		s.list = append(s.list, b)
		s.rank[b] = len(s.list)
	}
}

func (s *blockSet) addSuccessors(b *ir.Block) {
	for i := 0; b.Last() != nil && i < b.Last().NumSuccessors(); i++ {
		s.add(b.Last().Successor(i))
	}
}

// addDefiners adds the blocks of b's region whose values b uses.
func (s *blockSet) addDefiners(b *ir.Block) {
	for op := range b.Ops() {
		for user := range op.Walk() {
			for _, v := range user.Operands() {
				if v.Block().Region() == b.Region() {
					s.add(v.Block())
				}
			}
		}
	}
}

// eraseUnreachable returns the blocks that a path from the entry reaches, each
// after a predecessor. Of the others it keeps the exposed ones and what those need.
func (d *driver) eraseUnreachable(r *ir.Region) (reachable []*ir.Block, changed bool) {
	if d.ranks == nil {
		d.ranks = map[*ir.Region]map[*ir.Block]int{}
	}
	clear(d.ranks[r])
	if d.ranks[r] == nil {
		d.ranks[r] = map[*ir.Block]int{}
	}
	kept := blockSet{rank: d.ranks[r]}
	kept.add(r.Entry())
	for i := 0; i < len(kept.list); i++ {
		kept.addSuccessors(kept.list[i])
	}
	reachable = slices.Clip(kept.list)
	var others []*ir.Block
	for b := range r.Blocks() {
		if kept.rank[b] == 0 {
			others = append(others, b)
			if isExposed(b) {
				kept.add(b)
			}
		}
	}
	for i := len(reachable); i < len(kept.list); i++ {
		kept.addSuccessors(kept.list[i])
		kept.addDefiners(kept.list[i])
	}
	for _, b := range others {
		if kept.rank[b] == 0 {
			d.EraseBlock(b)
			changed = true
		}
	}
	return reachable, changed
}

// fewEdges is how many ways into a block are looked through for each change to one.
const fewEdges = 16

// soleEntry returns the one branch that may still enter b, or nil if there is
// none. known is false if there are more, or too many edges to look through.
func (d *driver) soleEntry(b *ir.Block) (entry *ir.Operation, known bool) {
	patience := fewEdges
	for branch := range b.Predecessors() {
		patience--
		if patience == 0 || entry != nil && !d.abandoned[branch.Block()] {
			return nil, false
		}
		if !d.abandoned[branch.Block()] {
			entry = branch
		}
	}
	return entry, true
}

// abandon looks at blocks that have lost a way in. With passOn, it lets
// one known branch decide the next without a search of the whole region between.
func (d *driver) abandon(blocks []*ir.Block) {
	if d.abandoned == nil {
		d.abandoned = map[*ir.Block]bool{}
	}
	for len(blocks) > 0 {
		b := blocks[len(blocks)-1]
		blocks = blocks[:len(blocks)-1]
		switch entry, known := d.soleEntry(b); {
		case entry != nil:
			d.enqueue(entry)
		case known && !d.abandoned[b] && b.Last() != nil:
			d.abandoned[b], blocks = true, append(blocks, b.Last().Successors()...)
		}
	}
}

// agreedValue returns the one value that every way into a block gives its argument, or nil.
// It gives up on a block with more edges than some.
func (d *driver) agreedValue(arg *ir.Value, mostEdges int) (agreed *ir.Value) {
	for branch, i := range arg.Block().Predecessors() {
		start, end, known := branch.SuccessorOperands(i)
		mostEdges--
		switch {
		case mostEdges < 0:
			return nil
		case d.abandoned[branch.Block()]:
		case !known || end-start != arg.Block().NumArgs():
			return nil
		case branch.Operand(start+arg.Index()) == arg:
		case agreed == nil:
			agreed = branch.Operand(start + arg.Index())
		case agreed != branch.Operand(start+arg.Index()):
			return nil
		}
	}
	return agreed
}

// passOn replaces those arguments of a branch's targets on which all ways in agree.
// It passes only values from earlier blocks, since the only way into a loop
// that has lost its entry is from its own end.
func (d *driver) passOn(branch *ir.Operation) (changed bool) {
	for i := 0; i < branch.NumSuccessors() && !isWide(branch); i++ {
		target := branch.Successor(i)
		for j := range target.NumArgs() {
			arg := target.Arg(j)
			if !arg.HasUses() {
				continue
			}
			v, rank := d.agreedValue(arg, fewEdges), d.ranks[target.Region()]
			if v != nil && (v.Block().Region() != target.Region() || rank[v.Block()] != 0 && rank[v.Block()] < rank[target]) {
				d.ReplaceAllUses(arg, v)
				changed = true
			}
		}
	}
	return changed
}
