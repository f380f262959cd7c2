package transform

import (
	"slices"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/rewrite"
)

// SCCP returns the pass that finds the values which are constant on every path
// that can be taken, through branches and loops of blocks, and replaces them.
// It assumes nothing of what enters a region or comes from a call.
func SCCP() pass.Pass {
	return perScope("sccp", "propagate constants along the branches that can be taken", func(scope *ir.Operation) []*ir.Operation {
		s := &sccp{}
		s.enter(scope)
		s.solve()
		s.rewrite(scope.Context())
		return slices.DeleteFunc(s.isolated, func(op *ir.Operation) bool { return !scope.Contains(op) })
	})
}

// fact is what is known of a value that has been reached: a constant, with a
// dialect that can make it, or the zero fact if it varies.
type fact struct {
	constant ir.Attribute
	dialect  *ir.Dialect
}

type sccp struct {
	facts stackmap.Pointers[ir.Value, fact]
	// visited has each block that has been reached, and whether its turn has come.
	visited stackmap.Pointers[ir.Block, bool]
	// feeds has each operand that a branch passes on, with the argument that
	// gets it once that way can be taken.
	feeds stackmap.Pointers[ir.Use, *ir.Value]
	// blocks is all that have been reached, of which the first done have been visited.
	blocks   []*ir.Block
	done     int
	changed  []*ir.Value
	isolated []*ir.Operation
	operands []ir.Attribute // reused
}

func (s *sccp) reach(b *ir.Block) {
	if _, reached := s.visited.Lookup(b); !reached {
		s.visited.Set(b, false)
		s.blocks = append(s.blocks, b)
	}
}

func (s *sccp) enter(op *ir.Operation) {
	for _, r := range op.Regions() {
		if r.Entry() != nil {
			s.reach(r.Entry())
		}
	}
}

// learn merges a fact into what is known of v.
func (s *sccp) learn(v *ir.Value, f fact) {
	old, known := s.facts.Lookup(v)
	switch {
	case !known:
		s.facts.Set(v, f)
	case old.constant != nil && old.constant != f.constant:
		s.facts.Set(v, fact{})
		s.changed = append(s.changed, v)
	}
}

// solve visits each block after one of its predecessors, so that a value has
// its fact before any use in a region with dominance. One without counts as varying.
func (s *sccp) solve() {
	for len(s.changed) > 0 || s.done < len(s.blocks) {
		if n := len(s.changed); n > 0 {
			v := s.changed[n-1]
			s.changed = s.changed[:n-1]
			for use := range v.Uses() {
				s.revisit(use)
			}
			continue
		}
		block := s.blocks[s.done]
		s.done++
		s.visited.Set(block, true)
		for op := range block.Ops() {
			if op.Has(ir.IsolatedFromAbove) {
				s.isolated = append(s.isolated, op)
			} else {
				s.enter(op)
			}
			s.visit(op)
		}
	}
}

// revisit deals with an operand that has turned out to vary.
func (s *sccp) revisit(use *ir.Use) {
	op := use.Owner()
	switch arg, passed := s.feeds.Lookup(use); {
	case arg != nil:
		s.learn(arg, fact{})
	case !passed && s.visited.Get(op.Block()) && (op.Def().Fold != nil || op.NumSuccessors() > 0):
		s.visit(op)
	}
}

func (s *sccp) visit(op *ir.Operation) {
	operands := s.operands[:0]
	if op.Def().Fold != nil || op.NumSuccessors() > 0 {
		for i := range op.NumOperands() {
			operands = append(operands, s.facts.Get(op.Operand(i)).constant)
		}
	}
	s.operands = operands
	folded := op.Fold(operands)
	for i := range op.NumResults() {
		f := fact{op.Result(i).Constant(), op.Def().Dialect()}
		if folded != nil {
			f.constant = folded[i]
		}
		// A result that varies from the start needs no entry.
		if f.constant != nil || s.facts.Get(op.Result(i)).constant != nil {
			s.learn(op.Result(i), f)
		}
	}
	if op.NumSuccessors() == 0 {
		return
	}
	taken, known := op.TakenSuccessor(operands)
	for i := range op.NumSuccessors() {
		s.follow(op, i, !known || i == taken)
	}
}

func (s *sccp) follow(branch *ir.Operation, successor int, taken bool) {
	target := branch.Successor(successor)
	if taken {
		s.reach(target)
	}
	start, end, known := branch.SuccessorOperands(successor)
	for i := range target.NumArgs() {
		switch passed := known && end-start == target.NumArgs(); {
		case passed && taken:
			s.feeds.Set(branch.Use(start+i), target.Arg(i))
			s.learn(target.Arg(i), s.facts.Get(branch.Operand(start+i)))
		case passed:
			s.feeds.Set(branch.Use(start+i), nil)
		case taken:
			s.learn(target.Arg(i), fact{})
		}
	}
}

func (s *sccp) rewrite(c *ir.Context) {
	b := ir.NewBuilder(c)
	replace := func(v *ir.Value, at ir.InsertionPoint) {
		if f := s.facts.Get(v); f.constant != nil && f.dialect.Constant != nil && v.HasUses() {
			b.SetInsertionPoint(at)
			if constant := f.dialect.Constant(b, v.Loc(), f.constant, v.Type()); constant != nil {
				v.ReplaceAllUsesWith(constant.Result(0))
			}
		}
	}
	for _, block := range s.blocks {
		for op := range block.Ops() {
			for i := 0; i < op.NumResults() && !op.Has(ir.ConstantLike); i++ {
				replace(op.Result(i), ir.Before(op))
			}
		}
		for _, arg := range block.Args() {
			replace(arg, ir.AtStart(block.Region().Entry())) // some ops must stay first in other blocks
		}
	}
	for _, block := range slices.Backward(s.blocks) {
		for op := block.Last(); op != nil; {
			previous := op.Prev()
			if rewrite.IsDead(op) {
				op.Erase()
			}
			op = previous
		}
	}
}
