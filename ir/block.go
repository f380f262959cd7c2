package ir

// This file holds blocks, the order of their ops, and the branches to them.

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// Block is a list of operations with arguments.
type Block struct {
	region      *Region
	prev, next  *Block
	first, last *Operation
	args        []*blockArg
	firstEdge   *edge
	log         *departure[Operation] // nil until the block has had an op
	erased      bool
}

type blockArg struct {
	Value
	loc Location
}

// NewBlock returns a detached block with arguments of the given types.
func NewBlock(types ...Type) *Block {
	b := &Block{}
	for _, t := range types {
		b.AddArg(t, Location{})
	}
	return b
}

// Region returns the region that holds the block, or nil.
func (b *Block) Region() *Region { return b.region }

// Parent returns the operation that holds the block, or nil.
func (b *Block) Parent() *Operation {
	if b == nil || b.region == nil {
		return nil
	}
	return b.region.owner
}

// Next returns the following block of the region, or nil.
func (b *Block) Next() *Block { return b.next }

// IsEntry reports whether the block is the first of its region.
func (b *Block) IsEntry() bool { return b.region != nil && b.prev == nil }

// NumArgs returns the number of arguments.
func (b *Block) NumArgs() int { return len(b.args) }

// Arg returns argument i.
func (b *Block) Arg(i int) *Value { return &b.args[i].Value }

// Args returns the arguments in a new slice.
func (b *Block) Args() []*Value {
	values := make([]*Value, len(b.args))
	for i := range values {
		values[i] = b.Arg(i)
	}
	return values
}

// AddArg appends an argument.
func (b *Block) AddArg(t Type, loc Location) *Value { return b.InsertArg(len(b.args), t, loc) }

// InsertArg adds an argument at position i, and moves the later ones up. It changes no branch to the block.
func (b *Block) InsertArg(i int, t Type, loc Location) *Value {
	if i < 0 || i > len(b.args) {
		panic("ir: inserting a block argument at a position that is out of range")
	}
	arg := &blockArg{Value{typ: t, owner: valueOwner(b)}, loc}
	b.args = slices.Insert(b.args, i, arg)
	for ; i < len(b.args); i++ {
		b.args[i].index = uint32(i)
	}
	return &arg.Value
}

// EraseArgs removes the arguments at the given positions. It panics if one is still used.
func (b *Block) EraseArgs(positions ...int) {
	if slices.ContainsFunc(positions, func(i int) bool { return b.args[i].HasUses() }) {
		panic("ir: erasing a block argument that is in use")
	}
	for _, i := range positions {
		b.args[i] = nil
	}
	b.args = slices.DeleteFunc(b.args, func(arg *blockArg) bool { return arg == nil })
	for i, arg := range b.args {
		arg.index = uint32(i)
	}
}

// First returns the first operation, or nil.
func (b *Block) First() *Operation { return b.first }

// Last returns the last operation, which is usually a terminator, or nil.
func (b *Block) Last() *Operation { return b.last }

// Ops yields the operations in order. Any of them may be erased or moved
// meanwhile. Ops that are inserted right after the one yielded are left out.
func (b *Block) Ops() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		for op := b.first; op != nil; {
			at := cursor[Operation]{op.next, b.log}
			if !yield(op) {
				return
			}
			if at.log != b.log {
				at, _ = catchUp(at, nil)
			}
			op = at.next
		}
	}
}

// Predecessors yields, for each branch to the block, the branching operation
// and the index of the successor. Any of them may be redirected or erased meanwhile.
func (b *Block) Predecessors() iter.Seq2[*Operation, int] {
	return func(yield func(*Operation, int) bool) {
		if b.HasOnePredecessor() {
			yield(b.firstEdge.owner, b.firstEdge.index)
		} else if b.HasPredecessors() {
			b.eachPredecessor(yield)
		}
	}
}

// HasPredecessors reports whether anything branches to the block.
func (b *Block) HasPredecessors() bool { return b.firstEdge != nil }

// HasOnePredecessor reports whether exactly one edge leads to the block.
func (b *Block) HasOnePredecessor() bool { return b.firstEdge != nil && b.firstEdge.next == nil }

// SplitBefore moves op and all after it to a new block that follows b.
func (b *Block) SplitBefore(op *Operation) *Block {
	if b.region == nil {
		panic("ir: splitting a block that is in no region")
	}
	if op != nil && op.block != b {
		panic("ir: splitting a block before " + op.Name() + ", which is not in it")
	}
	rest := NewBlock()
	b.region.InsertBefore(rest, b.next)
	var moved []*Operation
	for ; op != nil; op = op.next {
		moved = append(moved, op)
	}
	for _, op := range moved {
		b.unlink(op)
		rest.insert(op, nil)
	}
	if len(moved) > 0 {
		b.log = b.log.record(departure[Operation]{split: &split{moved, rest, cursor[Operation]{rest.first, rest.log}}})
	}
	return rest
}

// Erase takes the block from its region and drops its operations' uses. Other
// blocks that use its values or branch to it must be erased too.
func (b *Block) Erase() {
	b.dropReferences()
	b.detach()
}

func (b *Block) dropReferences() {
	b.erased = true
	for op := b.first; op != nil; op = op.next {
		op.dropReferences()
	}
}

func (b *Block) insert(op, before *Operation) {
	if b.log == nil {
		b.log = &departure[Operation]{}
	}
	op.block, op.next, op.prev = b, before, b.last
	if before != nil {
		op.prev, before.prev = before.prev, op
	} else {
		b.last = op
	}
	if op.prev != nil {
		op.prev.next = op
	} else {
		b.first = op
	}
	b.number(op)
}

func (b *Block) remove(op *Operation) {
	b.log = b.log.record(departure[Operation]{item: op, follower: op.next})
	b.unlink(op)
}

func (b *Block) unlink(op *Operation) {
	if op.prev != nil {
		op.prev.next = op.next
	} else {
		b.first = op.next
	}
	if op.next != nil {
		op.next.prev = op.prev
	} else {
		b.last = op.prev
	}
	op.block, op.prev, op.next = nil, nil, nil
}

// orderStride is the gap left between the order numbers of appended ops.
const orderStride = 256

// number gives a newly inserted op its order number. If there is no gap it
// spreads out the following ops, asking for wider gaps the more it has to
// move, which keeps insertion at one point amortized polylogarithmic.
func (b *Block) number(op *Operation) {
	var base uint64
	if op.prev != nil {
		base = uint64(op.prev.order)
	}
	count, end := uint64(1), op.next
	for end != nil && uint64(end.order)-base < (count+1)*uint64(1+8*bits.Len64(count-1)) {
		count, end = count+1, end.next
	}
	step := uint64(orderStride)
	if end != nil {
		step = (uint64(end.order) - base) / (count + 1)
	} else if base+count*step > math.MaxUint32 {
		for ; op.prev != nil; op = op.prev {
			count++
		}
		base, step = 0, max(min(step, math.MaxUint32/2/count), 1)
	}
	for ; op != end; op = op.next {
		base += step
		op.order = uint32(base)
	}
}

// edge is one successor of an operation, linked into its target's list.
type edge struct {
	target *Block
	owner  *Operation
	index  int
	next   *edge
	prev   **edge
}

func (e *edge) set(target *Block) {
	if e.target != nil {
		*e.prev = e.next
		if e.next != nil {
			e.next.prev = e.prev
		}
	}
	e.target = target
	if target != nil {
		e.next = target.firstEdge
		if e.next != nil {
			e.next.prev = &e.next
		}
		e.prev, target.firstEdge = &target.firstEdge, e
	}
}
