package dataflow

// This file solves sparse analyses from definitions to uses. It looks only at
// the blocks that it has found a way to, so facts and ways sharpen each other.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/internal/scopes"
)

// Forward is a sparse analysis in which facts go from operands to results.
type Forward[T any] struct {
	Lattice[T]
	// Transfer sets the facts of a plain op's results, which start as Unknown.
	// It is called once each operand has a fact, and again when those change.
	Transfer func(op *ir.Operation, operands, results []T)
	// Constant, if set, returns the constant that a fact stands for, or nil.
	// The solver then leaves out the ways that constants rule out.
	Constant func(fact T) ir.Attribute
	// OfConstant, if set, returns the fact for a constant that an op's flow computes, such as its first count.
	OfConstant func(op *ir.Operation, value ir.Attribute) T
}

type forward[T any] struct {
	Forward[T]
	*Facts[T]
	*program
	// blocks has those that have been reached, but not visited.
	blocks  []*ir.Block
	again   opQueue
	choices []*choice
	// operands and results are reused.
	operands, results []T
}

// choice is a place at which control goes one of several ways: a branch, or the
// start of an op with a flow, or the end of one of its blocks.
type choice struct {
	op   *ir.Operation
	exit *ir.Block
	// taken has the ways that have been followed: successors, or the regions entered.
	taken map[way]bool
	// watched has the values that it is linked to.
	watched []*ir.Value
	queued  bool
}

// way tells the edges from one place apart by the start of their Pass.
type way struct {
	successor int
	to        *ir.Region
	pass      *flow.Passed
}

// Solve finds the facts of the values inside root.
func (a Forward[T]) Solve(root ir.Op) *Facts[T] {
	s := &forward[T]{Forward: a, Facts: &Facts[T]{lattice: a.Lattice}, program: newProgram(root, true)}
	if !s.root.Has(ir.IsolatedFromAbove) {
		s.forgetOutside()
	}
	s.enterRegions(s.root)
	for s.step() {
	}
	return s.Facts
}

func (s *forward[T]) forgetOutside() {
	for op := range s.root.Walk() {
		for _, v := range op.Operands() {
			if !s.root.Contains(v.Block().Parent()) {
				s.forget(v)
			}
		}
	}
}

// step reports whether there was anything to do.
func (s *forward[T]) step() bool {
	if n := s.next(); n != nil {
		s.wakeUsers(n)
		return true
	}
	if op := s.again.take(); op != nil {
		s.transfer(op)
		return true
	}
	if last := len(s.choices) - 1; last >= 0 {
		c := s.choices[last]
		s.choices, c.queued = s.choices[:last], false
		s.choose(c)
		return true
	}
	if last := len(s.blocks) - 1; last >= 0 {
		b := s.blocks[last]
		s.blocks = s.blocks[:last]
		s.visit(b)
		return true
	}
	return false
}

func (s *forward[T]) wakeUsers(n *node[T]) {
	for l := n.links; l != nil; l = l.next {
		if l.choice != nil && !l.choice.queued {
			l.choice.queued, s.choices = true, append(s.choices, l.choice)
		}
	}
	for use := range n.value.Uses() {
		if op := use.Owner(); op.NumResults() > 0 && s.reached.Get(op.Block()) == visited && !s.isFollowed(op) {
			s.again.add(op)
		}
	}
}

func (s *forward[T]) reach(b *ir.Block) {
	if s.reached.Get(b) == unreached {
		s.reached.Set(b, waiting)
		s.blocks = append(s.blocks, b)
	}
}

// enterRegions assumes that anything may run the regions of op.
func (s *forward[T]) enterRegions(op *ir.Operation) {
	for _, r := range op.Regions() {
		if r.Entry() == nil {
			continue
		}
		s.reach(r.Entry())
		for i := range r.Entry().NumArgs() {
			s.forget(r.Entry().Arg(i))
		}
	}
}

func (s *forward[T]) visit(b *ir.Block) {
	for op := b.First(); op != nil; op = op.Next() {
		s.start(op)
		// The later ops of the block will see these facts, so they need not be woken.
		for n := s.next(); n != nil; n = s.next() {
			s.wakeUsers(n)
			s.wakeEarlier(n, op)
		}
	}
	s.reached.Set(b, visited)
	if !scopes.IsOrdered(b.Region()) {
		s.settleUnordered(b)
	}
	if !flow.IsExit(b) {
		return
	}
	if s.flowOf(b.Parent()) != nil {
		s.choose(&choice{op: b.Parent(), exit: b})
	} else if f := s.functions[b.Parent()]; f != nil {
		s.follow(f.returnWay(b.Last()))
	}
}

// wakeEarlier is wakeUsers for the block that is being visited, up to the op in hand.
func (s *forward[T]) wakeEarlier(n *node[T], current *ir.Operation) {
	for use := range n.value.Uses() {
		if op := use.Owner(); op.Block() == current.Block() && !current.IsBefore(op) && op.NumResults() > 0 && !s.isFollowed(op) {
			s.again.add(op)
		}
	}
}

// settleUnordered gives up on the values of a block that wait for later ones, as they may for each other.
func (s *forward[T]) settleUnordered(b *ir.Block) {
	for op := b.First(); op != nil; op = op.Next() {
		for i := range op.NumResults() {
			if _, known := s.Of(op.Result(i)); !known {
				s.forget(op.Result(i))
			}
		}
	}
	for other := b; other != nil && b.IsEntry(); other = other.Next() {
		s.reach(other)
		for i := 0; other != b && i < other.NumArgs(); i++ {
			s.forget(other.Arg(i))
		}
	}
}

func (s *forward[T]) start(op *ir.Operation) {
	if s.flowOf(op) != nil {
		s.choose(&choice{op: op})
		return
	}
	if callee := s.calleeOf(op); callee != nil {
		there, back := callee.callWays(op)
		s.follow(there)
		s.follow(back)
		return
	}
	if s.isOpen(op) {
		s.enterRegions(op)
	}
	if op.NumResults() > 0 {
		s.transfer(op)
	}
	if op.NumSuccessors() == 1 {
		s.follow(branchWay(op, 0))
	} else if op.NumSuccessors() > 1 {
		s.choose(&choice{op: op})
	}
}

func (s *forward[T]) transfer(op *ir.Operation) {
	s.operands, s.results = s.operands[:0], s.results[:0]
	for i := range op.NumOperands() {
		fact, known := s.Of(op.Operand(i))
		if !known {
			return
		}
		s.operands = append(s.operands, fact)
	}
	for i := range op.NumResults() {
		s.results = append(s.results, s.Unknown(op.Result(i)))
	}
	s.Transfer(op, s.operands, s.results)
	for i, fact := range s.results {
		s.learn(s.node(op.Result(i)), fact)
	}
}

func (s *forward[T]) follow(w Way) {
	for i, target := range w.Targets {
		if w.Sources[i] == nil {
			s.forget(target)
		} else {
			s.connect(w.Sources[i], target)
		}
	}
	if w.To != nil {
		s.reach(w.To)
	}
}

// constantsFor returns the constants that a choice sees. It sets waits if one of those has no fact yet.
func (s *forward[T]) constantsFor(c *choice, waits *bool) flow.Constants {
	return func(v *ir.Value) ir.Attribute {
		if s.Constant == nil {
			return nil
		}
		n := s.node(v)
		var constant ir.Attribute
		if n.changes > 0 {
			constant = s.Constant(n.fact)
		}
		*waits = *waits || n.changes == 0
		// A value that is no constant will not become one.
		if (n.changes == 0 || constant != nil) && !slices.Contains(c.watched, v) {
			c.watched, n.links = append(c.watched, v), &link[T]{choice: c, next: n.links}
		}
		return constant
	}
}

// isNew reports whether a choice takes a way for the first time.
func (c *choice) isNew(w way) bool {
	if len(c.watched) == 0 {
		return true // it is made only once
	}
	if c.taken == nil {
		c.taken = map[way]bool{}
	}
	taken := c.taken[w]
	c.taken[w] = true
	return !taken
}

func (s *forward[T]) choose(c *choice) {
	waits := false
	constants := s.constantsFor(c, &waits)
	if f := s.flowOf(c.op); f != nil {
		edges := f.Possible(c.exit, constants)
		for i := 0; i < len(edges) && !waits; i++ {
			s.followEdge(c, f, edges[i])
		}
		return
	}
	operands, chooser := make([]ir.Attribute, c.op.NumOperands()), selector(c.op)
	for i := range operands {
		if c.op.Use(i) == chooser || chooser == nil && c.op.Def().Taken != nil {
			operands[i] = constants(c.op.Operand(i))
		}
	}
	taken, known := c.op.TakenSuccessor(operands)
	for i := 0; i < c.op.NumSuccessors() && !waits; i++ {
		if (!known || i == taken) && c.isNew(way{successor: i}) {
			s.follow(branchWay(c.op, i))
		}
	}
}

// followEdge passes values as they are only the first time, but computes the others each time.
func (s *forward[T]) followEdge(c *choice, f *flow.Flow, e flow.Edge) {
	w, waits := edgeWay(c.op, f, e, c.exit), false
	var computed []ir.Attribute
	if s.OfConstant != nil && slices.Contains(w.Sources, nil) {
		computed = f.Computed(e, c.exit, s.constantsFor(c, &waits))
	}
	key := way{to: e.To}
	if len(e.Pass) > 0 {
		key.pass = &e.Pass[0]
	}
	isNew := c.isNew(key)
	for i, target := range w.Targets {
		switch {
		case w.Sources[i] != nil && isNew:
			s.connect(w.Sources[i], target)
		case w.Sources[i] != nil:
		case computed != nil && computed[i] != nil:
			s.learn(s.node(target), s.OfConstant(c.op, computed[i]))
		case !waits:
			s.forget(target)
		}
	}
	if w.To != nil {
		s.reach(w.To)
	}
}
