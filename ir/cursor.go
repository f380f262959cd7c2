package ir

// This file lets a place in a list outlast edits of the list. Reading IR must
// not change it, so a reader cannot ask to be told. Instead each list logs what
// leaves it, and a reader catches up with the log when it next moves.

import "slices"

// departure is one entry of a list's log. The list holds only the last, which
// is still blank, so an entry lives no longer than the cursors before it.
type departure[T any] struct {
	item, follower *T
	// split is set, in place of item, when the end of a block became another block.
	split *split
	later *departure[T]
}

type split struct {
	ops []*Operation
	// block is the new one, and rest its start.
	block *Block
	rest  cursor[Operation]
}

// record fills in the blank entry, and returns the next.
func (blank *departure[T]) record(d departure[T]) *departure[T] {
	*blank = d
	blank.later = &departure[T]{}
	return blank.later
}

// cursor is the place before an item, or the end of the list if next is nil.
type cursor[T any] struct {
	next *T
	log  *departure[T]
}

func (c *cursor[T]) isStale() bool { return c.log != nil && c.log.later != nil }

// step takes in one entry of the log, and returns it.
func (c *cursor[T]) step() *departure[T] {
	d := c.log
	c.log = d.later
	if d.item != nil && d.item == c.next {
		c.next = d.follower
	}
	return d
}

// blockAt returns the block that a cursor is now before. It stays a call, so that no caller allocates the cursor.
//
//go:noinline
func blockAt(c cursor[Block]) *Block {
	for c.isStale() {
		c.step()
	}
	return c.next
}

// catchUp brings a cursor in a block up to date. What was split off ahead of it
// is added to pending, so that the last of those is the first in order.
func catchUp(c cursor[Operation], pending []cursor[Operation]) (cursor[Operation], []cursor[Operation]) {
	for c.isStale() {
		switch s := c.step().split; {
		case s == nil || c.next == nil:
		case slices.Contains(s.ops, c.next):
			pending = append(pending, cursor[Operation]{c.next, s.rest.log})
			c.next = nil
		default:
			pending = append(pending, s.rest)
		}
	}
	return c, pending
}

// link is a use of a value or a branch to a block: an item of a list that has no
// room for a log.
type link[L, Head any] interface {
	comparable
	// parts returns what the link leads to, the op that it is from, and the next link.
	parts() (head *Head, owner *Operation, next L)
}

// eachLink yields the links that a list has now, less those that leave it before
// their turn. It copies the list in two steps, so that to stop early is cheap.
func eachLink[L link[L, Head], Head any](first *L, head *Head, yield func(L) bool) {
	const firstStep = 20
	var none L
	var space [firstStep + 4]L
	isLinked := func(l L) bool {
		to, _, _ := l.parts()
		return to == head
	}
	// The step ends between two ops, since an op's links tend to leave together.
	early, rest := space[:0], *first
	var lastOwner *Operation
	for rest != none {
		_, owner, next := rest.parts()
		if len(early) >= firstStep && owner != lastOwner {
			break
		}
		early, lastOwner, rest = append(early, rest), owner, next
	}
	for _, l := range early {
		if isLinked(l) && !yield(l) {
			return
		}
	}
	if rest == none {
		return
	}
	if !isLinked(rest) {
		rest = *first
	}
	seen := make(map[L]bool, len(early))
	for _, l := range early {
		seen[l] = true
	}
	var late []L
	for ; rest != none; _, _, rest = rest.parts() {
		if !seen[rest] {
			late = append(late, rest)
		}
	}
	for _, l := range late {
		if isLinked(l) && !yield(l) {
			return
		}
	}
}

// eachUse and eachPredecessor stay calls. If another package called eachLink itself, the
// compiler would not know that yield stays put, and would allocate the body of each loop.
//
//go:noinline
func (v *Value) eachUse(yield func(*Use) bool) { eachLink(&v.firstUse, v, yield) }

//go:noinline
func (b *Block) eachPredecessor(yield func(*Operation, int) bool) {
	eachLink(&b.firstEdge, b, func(e *edge) bool { return yield(e.owner, e.index) })
}

func (u *Use) parts() (*Value, *Operation, *Use) { return u.value, u.owner, u.next }

func (e *edge) parts() (*Block, *Operation, *edge) { return e.target, e.owner, e.next }
