package dataflow

// This file solves sparse analyses from uses to definitions.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
)

// Backward is a sparse analysis in which facts go from results to operands. The
// zero T must be the fact that asks nothing. What decides a branch or a flow is Unknown.
type Backward[T any] struct {
	Lattice[T]
	// Transfer sets what a plain op asks of its operands, which start as the zero T.
	// It is called for each such op, and again when the facts of its results change.
	Transfer func(op *ir.Operation, results, operands []T)
}

type backward[T any] struct {
	Backward[T]
	*Facts[T]
	*program
	again opQueue
	// operands and results are reused.
	operands, results []T
}

// Solve finds the facts of the values inside root.
func (a Backward[T]) Solve(root ir.Op) *Facts[T] {
	s := &backward[T]{Backward: a, Facts: &Facts[T]{lattice: a.Lattice}, program: newProgram(root, true)}
	var plain []*ir.Operation
	eachBlock(s.root, func(b *ir.Block) {
		s.reached.Set(b, visited)
		for op := b.First(); op != nil; op = op.Next() {
			s.follow(s.waysFrom(op))
			if !s.isFollowed(op) {
				plain = append(plain, op)
			}
		}
		s.follow(s.waysOut(b))
		if flow.IsExit(b) && b.Last() != nil && (b.Parent() == s.root || s.isOpen(b.Parent())) {
			s.leaveSight(b.Last())
		}
	})
	for _, op := range slices.Backward(plain) {
		s.again.add(op)
	}
	for s.step() {
	}
	return s.Facts
}

// leaveSight deals with the last op of a region that anything may have run.
func (s *backward[T]) leaveSight(end *ir.Operation) {
	for i := 0; i < end.NumOperands() && (end.Has(ir.Terminator) || !end.Def().IsRegistered()); i++ {
		s.forget(end.Operand(i))
	}
}

func (s *backward[T]) follow(ways []Way) {
	if len(ways) == 0 {
		return
	}
	for _, v := range ways[0].Reads { // which the ways from one place share
		s.forget(v)
	}
	for _, w := range ways {
		for i, source := range w.Sources {
			if source != nil {
				s.connect(w.Targets[i], source)
			}
		}
	}
}

func (s *backward[T]) step() bool {
	if n := s.next(); n != nil {
		if op := n.value.DefiningOp(); op != nil && s.IsReached(op.Block()) && !s.isFollowed(op) {
			s.again.add(op)
		}
		return true
	}
	op := s.again.take()
	if op == nil {
		return false
	}
	s.results = s.results[:0]
	for i := range op.NumResults() {
		fact, _ := s.Of(op.Result(i))
		s.results = append(s.results, fact)
	}
	s.operands = append(s.operands[:0], make([]T, op.NumOperands())...)
	s.Transfer(op, s.results, s.operands)
	for i, fact := range s.operands {
		var nothing T
		if _, asks := s.Join(nothing, fact); asks {
			s.learn(s.node(op.Operand(i)), fact)
		}
	}
	return true
}
