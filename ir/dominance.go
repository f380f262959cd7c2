package ir

// This file says which blocks and values are sure to come before others.

import "github.com/opgen/opgen/internal/support/stackmap"

// Dominance answers dominance questions, building each region's tree on first
// use. The zero value is ready. It does not see later changes to branches, and
// is not safe for concurrent use.
type Dominance struct {
	trees map[*Region]*dominatorTree
}

// Dominates reports whether v is always defined when op runs. In a graph
// region, order does not matter.
func (d *Dominance) Dominates(v *Value, op *Operation) bool {
	home := v.Block()
	if home == nil {
		return false
	}
	for op != nil && op.block != home && (op.block == nil || op.block.region != home.region) {
		op = op.Parent()
	}
	switch definer := v.DefiningOp(); {
	case op == nil:
		return false
	case op.block != home:
		return d.BlockDominates(home, op.block)
	default:
		return definer == nil || definer.IsBefore(op) || home.region != nil && home.region.isGraph()
	}
}

// BlockDominates reports whether every path from the entry to b passes
// through a, which must be in the same region. Any block dominates one that
// cannot be reached.
func (d *Dominance) BlockDominates(a, b *Block) bool {
	if a == b || a.region == nil {
		return a == b
	}
	tree := d.tree(a.region)
	i, aReachable := tree.numbers.Lookup(a)
	j, bReachable := tree.numbers.Lookup(b)
	return !bReachable || aReachable && tree.enter[i] <= tree.enter[j] && tree.enter[j] < tree.enter[i]+tree.size[i]
}

// IsReachable reports whether a path leads from the region's entry to b.
func (d *Dominance) IsReachable(b *Block) bool {
	if b.region == nil || b.IsEntry() {
		return true
	}
	_, reachable := d.tree(b.region).numbers.Lookup(b)
	return reachable
}

// TreeOrder returns a region's reachable blocks in a depth-first order of the
// dominator tree: each is directly followed by all that it dominates.
func (d *Dominance) TreeOrder(r *Region) []*Block {
	if r.first == nil {
		return nil
	}
	if r.HasOneBlock() {
		return []*Block{r.first}
	}
	tree := d.tree(r)
	ordered := make([]*Block, len(tree.blocks))
	for i, b := range tree.blocks {
		ordered[tree.enter[i]] = b
	}
	return ordered
}

func (d *Dominance) tree(r *Region) *dominatorTree {
	if d.trees == nil {
		d.trees = map[*Region]*dominatorTree{}
	}
	if d.trees[r] == nil {
		d.trees[r] = newDominatorTree(r)
	}
	return d.trees[r]
}

// dominatorTree numbers the reachable blocks in depth-first order of the
// branches. A block dominates those whose enter lies within its enter and size.
type dominatorTree struct {
	blocks      []*Block
	numbers     stackmap.Pointers[Block, int32]
	enter, size []int32
	dominator   []int32 // the immediate one
	joins       *joins  // nil until a frontier is asked for
}

func newDominatorTree(r *Region) *dominatorTree {
	t := &dominatorTree{}
	dominator := t.immediateDominators(t.search(r))
	n := len(t.blocks)
	t.dominator, t.enter, t.size = dominator, make([]int32, n), make([]int32, n)
	for i := n - 1; i >= 0; i-- {
		t.size[i]++
		if i > 0 {
			t.size[dominator[i]] += t.size[i]
		}
	}
	used := make([]int32, n) // how much of each block's range its children have
	for i := 1; i < n; i++ {
		t.enter[i] = t.enter[dominator[i]] + 1 + used[dominator[i]]
		used[dominator[i]] += t.size[i]
	}
	return t
}

// search numbers the blocks and returns the parent of each in the search tree.
func (t *dominatorTree) search(r *Region) (parents []int32) {
	type visit struct {
		block  *Block
		parent int32
	}
	for stack := []visit{{r.first, 0}}; len(stack) > 0; {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if _, seen := t.numbers.Lookup(v.block); seen || v.block == nil || v.block.region != r {
			continue
		}
		number := int32(len(t.blocks))
		t.numbers.Set(v.block, number)
		t.blocks, parents = append(t.blocks, v.block), append(parents, v.parent)
		if last := v.block.last; last != nil {
			for i := last.NumSuccessors() - 1; i >= 0; i-- {
				stack = append(stack, visit{last.Successor(i), number})
			}
		}
	}
	return parents
}

// immediateDominators is the algorithm of Lengauer and Tarjan with path
// compression, which no shape of graph makes quadratic.
func (t *dominatorTree) immediateDominators(parents []int32) []int32 {
	n := int32(len(parents))
	semi, best, dominator := make([]int32, n), make([]int32, n), make([]int32, n)
	bucket, nextInBucket := make([]int32, n), make([]int32, n) // lists that end at 0
	ancestor := append([]int32(nil), parents...)
	for i := range n {
		semi[i], best[i] = i, i
	}
	var path []int32
	// lowest returns the block with the least semidominator on the path up
	// from v through the blocks above limit, which are those already linked.
	lowest := func(v, limit int32) int32 {
		for u := v; ancestor[u] > limit; u = ancestor[u] {
			path = append(path, u)
		}
		for ; len(path) > 0; path = path[:len(path)-1] {
			u := path[len(path)-1]
			if up := best[ancestor[u]]; semi[up] < semi[best[u]] {
				best[u] = up
			}
			ancestor[u] = ancestor[ancestor[u]]
		}
		return best[v]
	}
	for w := n - 1; w >= 0; w-- {
		for v := bucket[w]; v != 0; v = nextInBucket[v] {
			dominator[v] = lowest(v, w)
			if semi[dominator[v]] == semi[v] {
				dominator[v] = w
			}
		}
		if w == 0 {
			break
		}
		for e := t.blocks[w].firstEdge; e != nil; e = e.next {
			if v, reachable := t.numbers.Lookup(e.owner.block); reachable {
				semi[w] = min(semi[w], semi[lowest(v, w)])
			}
		}
		bucket[semi[w]], nextInBucket[w] = w, bucket[semi[w]]
	}
	for w := int32(1); w < n; w++ {
		if dominator[w] != semi[w] {
			dominator[w] = dominator[dominator[w]]
		}
	}
	return dominator
}
