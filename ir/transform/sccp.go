package transform

// This file finds constants with the dataflow solver, and puts them in.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/dataflow"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/rewrite"
)

// SCCP returns the pass that finds the values which are constant on every path
// that can be taken, through branches, regions with a flow and calls, and replaces them.
func SCCP() pass.Pass {
	return pass.Pass{Name: "sccp", Shipped: true, Summary: "propagate constants along the ways that can be taken", Run: func(root *ir.Operation) error {
		s := &sccp{}
		s.facts = dataflow.Forward[*fact]{
			Lattice:    dataflow.Lattice[*fact]{Join: joinFacts, Unknown: func(*ir.Value) *fact { return nil }},
			Transfer:   s.fold,
			Constant:   (*fact).value,
			OfConstant: func(op *ir.Operation, value ir.Attribute) *fact { return &fact{value, op.Def().Dialect()} },
		}.Solve(root)
		s.rewrite(root)
		return nil
	}}
}

// fact is a constant, with a dialect that may be able to make it. It is nil for a value that varies.
type fact struct {
	constant ir.Attribute
	dialect  *ir.Dialect
}

func (f *fact) value() ir.Attribute {
	if f == nil {
		return nil
	}
	return f.constant
}

func joinFacts(old, more *fact) (joined *fact, changed bool) {
	if old == nil || old.constant == more.value() {
		return old, false
	}
	return nil, true
}

type sccp struct {
	facts    *dataflow.Facts[*fact]
	operands []ir.Attribute // reused
}

// madeConstants has the constants that stand for results in the block in hand, so that it gets each once.
type madeConstants map[typedFact]*ir.Operation

type typedFact struct {
	fact
	t ir.Type
}

func (s *sccp) fold(op *ir.Operation, operands, results []*fact) {
	var folded []ir.Attribute
	if op.Def().Fold != nil {
		s.operands = s.operands[:0]
		for _, f := range operands {
			s.operands = append(s.operands, f.value())
		}
		folded = op.Fold(s.operands)
	} else if op.Has(ir.ConstantLike) {
		folded = []ir.Attribute{op.Result(0).Constant()}
	}
	for i, constant := range folded {
		if constant != nil {
			results[i] = &fact{constant, op.Def().Dialect()}
		}
	}
}

// rewrite goes from the end, so that an op has lost its uses when its turn comes.
func (s *sccp) rewrite(parent *ir.Operation) {
	for _, r := range parent.Regions() {
		for _, b := range slices.Backward(slices.Collect(r.Blocks())) {
			if s.facts.IsReached(b) {
				s.rewriteBlock(b)
			}
		}
	}
}

func (s *sccp) rewriteBlock(b *ir.Block) {
	made := madeConstants{}
	for op := b.Last(); op != nil; {
		previous := op.Prev()
		for i := 0; i < op.NumResults() && !op.Has(ir.ConstantLike); i++ {
			s.replace(op.Result(i), op, made)
		}
		s.rewrite(op)
		if rewrite.IsDead(op) {
			op.Erase()
		}
		op = previous
	}
	for i := range b.NumArgs() {
		s.replace(b.Arg(i), b.Region().Entry().First(), madeConstants{}) // some ops must stay first in other blocks
	}
}

func (s *sccp) replace(v *ir.Value, before *ir.Operation, made madeConstants) {
	if !v.HasUses() {
		return
	}
	f, _ := s.facts.Of(v)
	if f == nil || f.dialect.Constant == nil {
		return
	}
	key := typedFact{*f, v.Type()}
	if made[key] == nil {
		made[key] = f.dialect.Constant(ir.NewBuilder(before.Context()).At(ir.Before(before)), v.Loc(), f.constant, v.Type())
	}
	if constant := made[key]; constant != nil {
		constant.MoveTo(ir.Before(before))
		v.ReplaceAllUsesWith(constant.Result(0))
	}
}
