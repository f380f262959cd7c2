package dataflow

// This file holds what the two sparse solvers share: a fact for each value, and
// links along which a fact is passed on as it is.

import (
	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
)

// Lattice is the facts of a sparse analysis.
type Lattice[T any] struct {
	// Join returns the least fact that covers both, and whether that differs from old. It must change neither.
	Join func(old, more T) (joined T, changed bool)
	// Unknown returns the fact that covers all others for a value. A value gets it
	// from whatever the solver cannot follow, and once its fact has changed 100 times.
	Unknown func(v *ir.Value) T
}

// patience ends a solution whose facts could grow for ever, as ranges can in a loop.
const patience = 100

// Facts is the solution of a sparse analysis.
type Facts[T any] struct {
	lattice Lattice[T]
	nodes   stackmap.Pointers[ir.Value, *node[T]]
	spare   []node[T]
	// changed has the values whose links and users have not yet seen their facts.
	changed []*node[T]
	reached stackmap.Pointers[ir.Block, blockState]
}

type blockState uint8

const (
	unreached blockState = iota
	waiting
	visited
)

type node[T any] struct {
	fact  T
	value *ir.Value
	links *link[T]
	// changes is 0 while there is no fact.
	changes uint8
	queued  bool
}

// link leads to a value that gets the fact of another, or else to a choice that has looked at it.
type link[T any] struct {
	to     *node[T]
	choice *choice
	next   *link[T]
}

// Of returns a value's fact. known is false if it has none: going forward since
// it is never computed, and going backward since nothing is asked of it.
func (f *Facts[T]) Of(v *ir.Value) (fact T, known bool) {
	if n := f.nodes.Get(v); n != nil {
		return n.fact, n.changes > 0
	}
	return fact, false
}

// IsReached reports whether control may get to a block. A backward analysis takes it that it may.
func (f *Facts[T]) IsReached(b *ir.Block) bool { return f.reached.Get(b) != unreached }

func (f *Facts[T]) node(v *ir.Value) *node[T] {
	n := f.nodes.Get(v)
	if n == nil {
		if len(f.spare) == 0 {
			f.spare = make([]node[T], 128)
		}
		n, f.spare = &f.spare[0], f.spare[1:]
		n.value = v
		f.nodes.Set(v, n)
	}
	return n
}

func (f *Facts[T]) learn(n *node[T], fact T) {
	changed := true
	switch {
	case n.changes > patience:
		return
	case n.changes == patience:
		fact = f.lattice.Unknown(n.value)
	case n.changes > 0:
		fact, changed = f.lattice.Join(n.fact, fact)
	}
	if !changed {
		return
	}
	n.fact = fact
	n.changes++
	if !n.queued {
		n.queued, f.changed = true, append(f.changed, n)
	}
}

func (f *Facts[T]) forget(v *ir.Value) { f.learn(f.node(v), f.lattice.Unknown(v)) }

// connect passes the fact of one value to another, now and whenever it changes.
func (f *Facts[T]) connect(from, to *ir.Value) {
	source, target := f.node(from), f.node(to)
	source.links = &link[T]{to: target, next: source.links}
	if source.changes > 0 {
		f.learn(target, source.fact)
	}
}

// next takes a value that has changed, and passes its fact on. It returns nil if there is none.
func (f *Facts[T]) next() *node[T] {
	if len(f.changed) == 0 {
		return nil
	}
	n := f.changed[len(f.changed)-1]
	f.changed, n.queued = f.changed[:len(f.changed)-1], false
	for l := n.links; l != nil; l = l.next {
		if l.to != nil {
			f.learn(l.to, n.fact)
		}
	}
	return n
}

// opQueue has the ops to look at again, each once however many of its values have changed.
type opQueue struct {
	ops    []*ir.Operation
	queued stackmap.Pointers[ir.Operation, bool]
}

func (q *opQueue) add(op *ir.Operation) {
	if !q.queued.Get(op) {
		q.queued.Set(op, true)
		q.ops = append(q.ops, op)
	}
}

// take returns the op that has waited longest, or nil.
func (q *opQueue) take() *ir.Operation {
	if len(q.ops) == 0 {
		return nil
	}
	op := q.ops[0]
	q.ops = q.ops[1:]
	q.queued.Set(op, false)
	return op
}
