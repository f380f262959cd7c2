package dataflow

// This file solves analyses that have a state for each place between ops, on a
// graph of those places that is the same for both directions.

import (
	"container/heap"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
)

// Dense is an analysis of the state between ops, such as what memory holds. No
// function may change a state that it is given. States must not be able to grow for ever.
type Dense[T any] struct {
	// Backward makes states go against control. Each place then starts with the zero T, which must be the least state.
	Backward bool
	// Local makes calls plain ops, so that each function is solved alone.
	Local bool
	// Join returns the least state that covers both, and whether that differs from old.
	Join func(old, more T) (joined T, changed bool)
	// Boundary returns the state at the start, or going backward at the end, of a
	// region that is run from where the solver cannot see, such as the body of a public function.
	Boundary func(r *ir.Region) T
	// Transfer takes a state through a plain op. If that has regions and is not isolated
	// from above, they may run any number of times, with Transfer before and after each.
	Transfer func(op *ir.Operation, state T) T
	// Cross, if set, takes a state along a way. Without it the state stays as it is.
	Cross func(w Way, state T) T
}

// States is the solution of a dense analysis.
type States[T any] struct {
	places []place[T]
	// around has the places before and after each op.
	around stackmap.Pointers[ir.Operation, [2]int]
	// starts has the first place of each block.
	starts stackmap.Pointers[ir.Block, int]
}

type place[T any] struct {
	state           T
	reached, queued bool
	steps           []step
}

// step leads to another place, in the direction of the analysis: through an op, along a way, or neither.
type step struct {
	to  int
	op  *ir.Operation
	way *Way
}

// Before returns the state just before an op runs. reached is false if control cannot get there.
func (s *States[T]) Before(op ir.Op) (state T, reached bool) { return s.near(op.Operation(), 0) }

// After returns the state once an op has run. For a terminator that is before it takes any way.
func (s *States[T]) After(op ir.Op) (state T, reached bool) { return s.near(op.Operation(), 1) }

func (s *States[T]) near(op *ir.Operation, side int) (state T, reached bool) {
	if around, known := s.around.Lookup(op); known {
		return s.places[around[side]].state, s.places[around[side]].reached
	}
	return state, false
}

type dense[T any] struct {
	Dense[T]
	*States[T]
	*program
	// returns has the place at which all returns of a function meet.
	returns map[*ir.Operation]int
	// hubs has the place between the runs of a plain op's regions.
	hubs  map[*ir.Operation]int
	queue placeQueue
}

// Solve finds the states inside root.
func (a Dense[T]) Solve(root ir.Op) *States[T] {
	s := &dense[T]{Dense: a, States: &States[T]{}, program: newProgram(root, !a.Local), returns: map[*ir.Operation]int{}, hubs: map[*ir.Operation]int{}}
	s.queue.backward = a.Backward
	s.number(s.root)
	eachBlock(s.root, s.connectBlock)
	for i := 0; a.Backward && i < len(s.places); i++ {
		s.places[i].reached = true
		s.wake(i)
	}
	for len(s.queue.places) > 0 {
		from := &s.places[heap.Pop(&s.queue).(int)]
		from.queued = false
		for _, next := range from.steps {
			s.learn(next.to, s.take(next, from.state))
		}
	}
	return s.States
}

func (s *dense[T]) take(next step, state T) T {
	switch {
	case next.op != nil:
		return s.Transfer(next.op, state)
	case next.way != nil && s.Cross != nil:
		return s.Cross(*next.way, state)
	}
	return state
}

// number makes the places inside an op, in the order of the text.
func (s *dense[T]) number(parent *ir.Operation) {
	add := func() int {
		s.places = append(s.places, place[T]{})
		return len(s.places) - 1
	}
	for _, r := range parent.Regions() {
		for b := r.Entry(); b != nil; b = b.Next() {
			at := add()
			s.starts.Set(b, at)
			for op := b.First(); op != nil; op = op.Next() {
				s.number(op)
				after := add()
				s.around.Set(op, [2]int{at, after})
				at = after
			}
		}
	}
	if s.functions[parent] != nil {
		s.returns[parent] = add()
	}
}

func (s *dense[T]) connect(from, to int, op *ir.Operation, way *Way) {
	if s.Backward {
		from, to = to, from
	}
	s.places[from].steps = append(s.places[from].steps, step{to, op, way})
}

func (s *dense[T]) connectWays(from int, ways []Way) {
	for i, w := range ways {
		start, end := from, s.starts.Get(w.To)
		if returned, isBack := s.returns[w.From]; isBack {
			start = returned
		}
		if returned, isReturn := s.returns[w.Ends]; isReturn {
			end = returned
		} else if w.To == nil {
			end = s.around.Get(w.Ends)[1]
		}
		s.connect(start, end, nil, &ways[i])
	}
}

func (s *dense[T]) connectBlock(b *ir.Block) {
	start := s.starts.Get(b)
	at := start
	for op := b.First(); op != nil; op = op.Next() {
		after := s.around.Get(op)[1]
		switch {
		case !s.isFollowed(op):
			s.connect(at, after, op, nil)
		case op.Has(ir.Terminator):
			s.connect(at, after, nil, nil)
		}
		if op.NumSuccessors() > 0 {
			s.connectWays(after, s.waysFrom(op))
		} else {
			s.connectWays(at, s.waysFrom(op))
		}
		at = after
	}
	s.connectWays(at, s.waysOut(b))
	if parent := b.Parent(); parent == s.root || s.isOpen(parent) {
		s.connectOpen(b, start, at)
	}
}

// connectOpen joins a block of a region that the solver cannot follow to the op around it.
func (s *dense[T]) connectOpen(b *ir.Block, start, end int) {
	parent := b.Parent()
	if parent == s.root || parent.Has(ir.IsolatedFromAbove) {
		if b.IsEntry() && !s.Backward {
			s.learn(start, s.Boundary(b.Region()))
		}
		if flow.IsExit(b) && s.Backward {
			s.learn(end, s.Boundary(b.Region()))
		}
		return
	}
	between, known := s.hubs[parent]
	if !known {
		between, s.places = len(s.places), append(s.places, place[T]{})
		s.hubs[parent] = between
		s.connect(s.around.Get(parent)[0], between, parent, nil)
		s.connect(between, s.around.Get(parent)[1], parent, nil)
	}
	if b.IsEntry() {
		s.connect(between, start, nil, &Way{From: parent, To: b, Targets: b.Args(), Sources: make([]*ir.Value, b.NumArgs())})
	}
	if flow.IsExit(b) {
		s.connect(end, between, parent, nil)
	}
}

func (s *dense[T]) learn(i int, state T) {
	p, changed := &s.places[i], true
	if p.reached {
		state, changed = s.Join(p.state, state)
	}
	if changed {
		p.state, p.reached = state, true
		s.wake(i)
	}
}

func (s *dense[T]) wake(i int) {
	if !s.places[i].queued {
		s.places[i].queued = true
		heap.Push(&s.queue, i)
	}
}

// placeQueue gives places in the order of the text, or against it, so that most are looked at once.
type placeQueue struct {
	places   []int
	backward bool
}

func (q *placeQueue) Len() int           { return len(q.places) }
func (q *placeQueue) Less(i, j int) bool { return q.places[i] < q.places[j] != q.backward }
func (q *placeQueue) Swap(i, j int)      { q.places[i], q.places[j] = q.places[j], q.places[i] }
func (q *placeQueue) Push(place any)     { q.places = append(q.places, place.(int)) }

func (q *placeQueue) Pop() any {
	last := q.places[len(q.places)-1]
	q.places = q.places[:len(q.places)-1]
	return last
}
