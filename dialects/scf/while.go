package scf

// This file simplifies scf.while.

import (
	"slices"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/rewrite"
)

func canonicalizeWhileOp(op WhileOp, r *rewrite.Rewriter) bool {
	if feedsItself(op.Operation()) {
		return false
	}
	if flow.Unwrap(op.Operation(), r) {
		return true
	}
	changed := assumeTestPassed(op, r)
	if mergeTwins(exitSlots(op), r) {
		changed = true
	}
	if changed {
		r.Modified(op)
	}
	return trimWhile(op, r) || changed
}

// entrySlots are the ways into the first region.
func entrySlots(op WhileOp) (slots []*slot) {
	for i, init := range op.Inits() {
		slots = append(slots, &slot{sources: []*ir.Value{init, yielded(op.After(), i)}, arg: op.Before().Entry().Arg(i)})
	}
	return slots
}

// exitSlots are the ways out of the first region.
func exitSlots(op WhileOp) (slots []*slot) {
	for i, result := range op.Results() {
		slots = append(slots, &slot{sources: []*ir.Value{yielded(op.Before(), i+1)}, arg: op.After().Entry().Arg(i), result: result})
	}
	return slots
}

// trimWhile stops carrying the values that never change, and those that nothing reads.
func trimWhile(op WhileOp, r *rewrite.Rewriter) bool {
	entries, exits := entrySlots(op), exitSlots(op)
	if !newCarried(op, slices.Concat(entries, exits)).trim(r) {
		return false
	}
	before, after := op.Before().Entry(), op.After().Entry()
	entering, leaving := livePositions(entries), livePositions(exits)
	tested := before.Last().Operands()
	setOperands(before.Last(), r, slices.Concat(tested[:1], pick(tested[1:], leaving)))
	setOperands(after.Last(), r, pick(after.Last().Operands(), entering))
	eraseDeadArgs(before, entries)
	eraseDeadArgs(after, exits)
	keepResults(op.Operation(), r, leaving, pick(op.Inits(), entering))
	return true
}

// assumeTestPassed tells the second region that the condition holds, whether
// it is handed the condition or repeats the comparison.
func assumeTestPassed(op WhileOp, r *rewrite.Rewriter) (changed bool) {
	tested := op.Before().Entry().Last().Operands()
	assume := func(v *ir.Value, value bool) {
		if v.HasUses() {
			r.ReplaceAllUses(v, arith.Bool(r.Builder, op.Loc(), value))
			changed = true
		}
	}
	// origin gives a value of the second region as the first one knows it.
	origin := func(v *ir.Value) *ir.Value {
		if v.DefiningOp() == nil && v.Block() == op.After().Entry() {
			return tested[v.Index()+1]
		}
		return v
	}
	test, compares := arith.AsCmpIOp(tested[0].DefiningOp())
	for _, arg := range op.After().Entry().Args() {
		if origin(arg) == tested[0] {
			assume(arg, true)
		}
		if !compares || origin(arg) != test.Lhs() && origin(arg) != test.Rhs() {
			continue
		}
		for _, again := range comparisonsOf(arg) {
			same := again.Predicate() == test.Predicate()
			if origin(again.Lhs()) == test.Lhs() && origin(again.Rhs()) == test.Rhs() && (same || areOpposite(again.Predicate(), test.Predicate())) {
				assume(again.Result(), same)
			}
		}
	}
	return changed
}

func comparisonsOf(v *ir.Value) (comparisons []arith.CmpIOp) {
	for use := range v.Uses() {
		if comparison, ok := arith.AsCmpIOp(use.Owner()); ok {
			comparisons = append(comparisons, comparison)
		}
	}
	return comparisons
}

var opposites = map[arith.CmpIPredicate]arith.CmpIPredicate{
	arith.CmpIPredicateEq:  arith.CmpIPredicateNe,
	arith.CmpIPredicateSlt: arith.CmpIPredicateSge,
	arith.CmpIPredicateSle: arith.CmpIPredicateSgt,
	arith.CmpIPredicateUlt: arith.CmpIPredicateUge,
	arith.CmpIPredicateUle: arith.CmpIPredicateUgt,
}

func areOpposite(p, q arith.CmpIPredicate) bool {
	for one, other := range opposites {
		if p == one && q == other || p == other && q == one {
			return true
		}
	}
	return false
}
