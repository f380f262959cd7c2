package ir

// This file finds dominance frontiers. It keeps no set for each block, since
// in nested loops those add up to the square of the number of blocks.

import "math"

// ImmediateDominator returns the closest other block that dominates b, or nil
// if b is an entry or cannot be reached.
func (d *Dominance) ImmediateDominator(b *Block) *Block {
	if b.region == nil || b.IsEntry() {
		return nil
	}
	tree := d.tree(b.region)
	i, reachable := tree.numbers.Lookup(b)
	if !reachable {
		return nil
	}
	return tree.blocks[tree.dominator[i]]
}

// Frontier returns the blocks that have a predecessor which b dominates, but
// that b does not strictly dominate. It is empty if b cannot be reached.
func (d *Dominance) Frontier(b *Block) []*Block { return d.frontier([]*Block{b}, false) }

// IteratedFrontier returns the frontiers of some blocks of one region, then those of
// what it has found, and so on. That is where values set in those blocks meet.
func (d *Dominance) IteratedFrontier(blocks ...*Block) []*Block { return d.frontier(blocks, true) }

func (d *Dominance) frontier(blocks []*Block, iterate bool) (found []*Block) {
	if len(blocks) == 0 || blocks[0].region == nil {
		return nil
	}
	tree := d.tree(blocks[0].region)
	if tree.joins == nil {
		tree.joins = newJoins(tree)
	}
	j := tree.joins
	var pending []int32
	for _, b := range blocks {
		if i, reachable := tree.numbers.Lookup(b); reachable {
			pending = append(pending, i)
		}
	}
	for len(pending) > 0 {
		i := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		before := len(j.taken)
		j.take(1, 0, j.leaves, j.first[tree.enter[i]], j.first[tree.enter[i]+tree.size[i]], j.depth[i])
		for _, edge := range j.taken[before:] {
			target := j.targets[edge]
			if j.isFound[target] {
				continue
			}
			j.isFound[target], found = true, append(found, tree.blocks[target])
			if iterate {
				pending = append(pending, target)
			}
		}
	}
	j.restore()
	return found
}

// joins has the branches that are not edges of the dominator tree, in the
// tree's order of their sources. A block's frontier is the targets of those
// from its subtree that are no deeper than itself.
type joins struct {
	// targets has a block for each branch. first has the first branch from each place in the tree's order.
	targets, first []int32
	depth          []int32
	// least is a binary tree over the branches, from the index leaves on, of the least depth of a target.
	least  []int32
	leaves int32
	// taken and isFound are the branches and the blocks of the search in hand.
	taken   []int32
	isFound []bool
}

func newJoins(t *dominatorTree) *joins {
	n := len(t.blocks)
	j := &joins{depth: make([]int32, n), isFound: make([]bool, n), leaves: 1}
	ordered := make([]int32, n)
	for i := 1; i < n; i++ {
		j.depth[i], ordered[t.enter[i]] = j.depth[t.dominator[i]]+1, int32(i)
	}
	for _, source := range ordered {
		j.first = append(j.first, int32(len(j.targets)))
		last := t.blocks[source].last
		for i := 0; last != nil && i < last.NumSuccessors(); i++ {
			if target, known := t.numbers.Lookup(last.Successor(i)); known && j.depth[target] <= j.depth[source] {
				j.targets = append(j.targets, target)
			}
		}
	}
	j.first = append(j.first, int32(len(j.targets)))
	for int(j.leaves) < len(j.targets) {
		j.leaves *= 2
	}
	j.least = make([]int32, 2*j.leaves)
	for node := range j.least {
		j.least[node] = math.MaxInt32
	}
	for edge := range j.targets {
		j.insert(int32(edge))
	}
	return j
}

func (j *joins) insert(edge int32) {
	depth := j.depth[j.targets[edge]]
	for node := j.leaves + edge; node > 0 && j.least[node] > depth; node /= 2 {
		j.least[node] = depth
	}
}

// take moves the branches from start to end whose targets are within a depth
// to taken, so that a search meets each once. node covers those from low to high.
func (j *joins) take(node, low, high, start, end, depth int32) {
	switch {
	case high <= start || end <= low || j.least[node] > depth:
	case node >= j.leaves:
		j.least[node], j.taken = math.MaxInt32, append(j.taken, low)
	default:
		j.take(2*node, low, (low+high)/2, start, end, depth)
		j.take(2*node+1, (low+high)/2, high, start, end, depth)
		j.least[node] = min(j.least[2*node], j.least[2*node+1])
	}
}

func (j *joins) restore() {
	for _, edge := range j.taken {
		j.insert(edge)
		j.isFound[j.targets[edge]] = false
	}
	j.taken = j.taken[:0]
}
