// Package condition replaces the condition of a branch by a constant where
// only one of its outcomes leads. The cf and scf dialects share it.
package condition

import (
	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// lookahead is how many ops a search passes after the last use that it found.
// Without a limit, each of many branches could search the same ops.
const lookahead = 64

// Assume makes the ops in block, and in the blocks that only it leads to, use
// value in place of the first operand of branch. It reports whether any did.
func Assume(r *rewrite.Rewriter, branch ir.Op, block *ir.Block, value bool) bool {
	s := search{r: r, branch: branch.Operation(), value: value, patience: lookahead}
	if s.branch.Operand(0).HasOneUse() {
		return false
	}
	for pending := []*ir.Block{block}; len(pending) > 0 && s.patience > 0; pending = pending[1:] {
		s.visitBlock(pending[0])
		end := pending[0].Last()
		for i := 0; end != nil && i < min(end.NumSuccessors(), s.patience); i++ {
			if next := end.Successor(i); next.HasOnePredecessor() {
				pending = append(pending, next)
			}
		}
	}
	return s.constant != nil
}

type search struct {
	r        *rewrite.Rewriter
	branch   *ir.Operation
	value    bool
	constant *ir.Value
	patience int
}

func (s *search) visitBlock(b *ir.Block) {
	for op := range b.Ops() {
		for inner := range op.Walk() {
			s.patience--
			// A loop that nothing enters may lead back to the branch.
			if s.patience <= 0 || inner == s.branch {
				s.patience = 0
				return
			}
			s.visit(inner)
		}
	}
}

func (s *search) visit(op *ir.Operation) {
	for i := range op.NumOperands() {
		if op.Operand(i) != s.branch.Operand(0) {
			continue
		}
		if s.constant == nil {
			s.constant = arith.Bool(s.r.At(ir.Before(s.branch)), s.branch.Loc(), s.value)
		}
		op.Use(i).Set(s.constant)
		s.r.Modified(op)
		s.patience = lookahead
	}
}
