package rulecheck

// This file shares the work of checking a rule among its typings, and words what is found.

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/rewrite"
)

// The work for a dialect's checks together, and the bounds on one rule's share.
const dialectBudget, leastBudget, mostBudget = 4_000_000, 40_000, 600_000

// ForIntegers has the primitives to use on integers in place of an operator.
var ForIntegers = map[string]string{
	"/": "udiv or sdiv", "%": "urem, srem or rem", "<<": "shl", ">>": "lshr or ashr", "<": "ult or slt",
	"<=": "ule or sle", ">": "ugt or sgt", ">=": "uge or sge",
}

// shipped returns the rewrite that the rule's pattern does.
func (r *Rule) shipped() func(*ir.Value) *ir.Value {
	pattern, user := impl.PatternOf(r.owner, r.Rule), r.ctx.OpDef("$bench.user")
	return func(result *ir.Value) *ir.Value {
		op, rewriter := result.DefiningOp(), rewrite.NewRewriter(r.ctx)
		rewriter.SetInsertionPoint(ir.After(op))
		use := rewriter.Insert(ir.NewOperation(&ir.OpState{Def: user, Operands: []*ir.Value{result}}))
		rewriter.SetInsertionPoint(ir.Before(op))
		if !pattern.Apply(op, rewriter) {
			return nil
		}
		return use.Operand(0)
	}
}

// survey is what the searches at all of a rule's typings came to.
type survey struct {
	// found is certain. doubtful holds only if the predicate doubt is false for some type.
	found, doubtful    *counterexample
	doubt              string
	matched, rewritten int
	agreed             int
	// mistyped names a typing at which the condition has no value, and why.
	mistyped string
	// untested has the searches that rewrote IR, but never compared two values.
	untested []*search
}

// sampleTypings returns some typings of each order of the left side. Those as written come first.
func (r *Rule) sampleTypings(random *rand.Rand, most int) (typings []*typing, written int) {
	named := r.integers(r.namedWidths()...)
	types := r.samplesFor(appendNew(appendNew(r.scalars(), named...), r.someVectors()...), r.constraints())
	orders := table.Orders(r.From)
	for i := range orders[:min(len(orders), 8)] {
		all := r.typings(&orders[i], types)
		if len(all) > most {
			// The first have the narrowest types, and stay. Of the others, named widths and floats go first, as they are rare.
			kept := all[most/4:]
			random.Shuffle(len(kept), func(i, j int) { kept[i], kept[j] = kept[j], kept[i] })
			slices.SortStableFunc(kept, func(a, b *typing) int { return cmp.Compare(b.rarity(named), a.rarity(named)) })
			all = all[:most]
		}
		typings = append(typings, all...)
		if i == 0 {
			written, most = len(all), 4
		}
	}
	return typings, written
}

func (t *typing) rarity(named []ir.Type) (rarity int) {
	for _, part := range t.vars {
		if _, isFloat := part.(*ir.FloatType); isFloat || slices.Contains(named, part) {
			rarity = 1
		}
	}
	return rarity
}

// explore searches each typing. Those that are small enough are tried in full, on an allowance of their own.
func (r *Rule) explore(rewrite func(*ir.Value) *ir.Value, budget int, enough bool) (result survey, typings int, err error) {
	const leastShare = 250
	random := rand.New(rand.NewPCG(1, 2))
	all, written := r.sampleTypings(random, max(budget/leastShare, 160))
	allowance := int64(budget)
	for i, ty := range all {
		t, err := r.newTrial(ty, rewrite)
		if err != nil {
			return result, 0, err
		}
		s, share := newSearch(t, random), leastShare
		if i < written {
			share = max(budget/(written-i), leastShare)
		}
		s.enough = enough
		if cost := s.exhaustiveCost(); i < written && cost <= allowance*2/3 && !enough {
			s.run(int(cost))
			allowance -= cost - int64(max(s.budget, 0))
		} else {
			s.run(share)
			budget -= share - max(s.budget, 0)
		}
		result.matched, result.rewritten, result.agreed = result.matched+s.matched, result.rewritten+s.rewritten, result.agreed+s.seen[agrees]
		if s.mistyped != "" && result.mistyped == "" {
			result.mistyped = fmt.Sprintf("for %v, since %s", ty, s.mistyped)
		}
		switch {
		case s.found != nil && ty.doubt == "":
			result.found = s.found
			return result, len(all), nil
		case s.found != nil && result.doubtful == nil:
			result.doubtful, result.doubt = s.found, ty.doubt
		case s.found == nil && s.rewritten > 0 && s.seen[agrees] == 0 && !slices.ContainsFunc(ty.types(), isExotic):
			result.untested = append(result.untested, s)
		}
	}
	return result, len(all), nil
}

// isExotic reports whether a type is a float without infinities, whose arithmetic is never folded.
func isExotic(t ir.Type) bool {
	like := eval.Of(t)
	return like.IsFloat && !like.Format.IsIEEE()
}

func errorf(format string, args ...any) []Finding {
	return []Finding{{fmt.Sprintf(format, args...), true}}
}

func warnf(format string, args ...any) []Finding {
	return []Finding{{fmt.Sprintf(format, args...), false}}
}

// variants returns the rule, or if a Go predicate guards it, the rule with each of its answers.
func (r *Rule) variants() (rules []*Rule, predicate string) {
	for _, g := range r.Guards {
		predicate = cmp.Or(predicate, predicateIn(g.Test))
	}
	if predicate == "" {
		return []*Rule{r}, ""
	}
	for _, answer := range []bool{true, false} {
		variant, guards := *r, slices.Clone(r.Guards)
		for i := range guards {
			guards[i].Test = assuming(guards[i].Test, answer)
		}
		variant.Rule = new(*r.Rule)
		variant.Guards = guards
		rules = append(rules, &variant)
	}
	return rules, predicate
}

// Check samples the rule. peers is the number of checks that its dialect has.
func (r *Rule) Check(peers int) []Finding {
	variants, predicate := r.variants()
	var total survey
	typings := 0
	for _, variant := range variants {
		s, count, err := variant.explore(variant.shipped(), min(max(dialectBudget/peers, leastBudget), mostBudget), false)
		switch {
		case err != nil:
			return errorf("the rule cannot be checked, because %v; write it as {rule: ..., unchecked: true}", err)
		case s.found != nil && predicate == "":
			return errorf("%s", s.found.refutation())
		case s.found != nil || s.doubtful != nil:
			return warnf("the rule is wrong, unless the Go predicate '%s' rules this out; say that with constraints or a 'when'. %v",
				cmp.Or(predicate, s.doubt), cmp.Or(s.found, s.doubtful))
		}
		typings, total.mistyped = typings+count, cmp.Or(total.mistyped, s.mistyped)
		total.matched, total.rewritten, total.agreed = total.matched+s.matched, total.rewritten+s.rewritten, total.agreed+s.agreed
		total.untested = append(total.untested, s.untested...)
	}
	// Where the left side is always poison, as a shift by 5 is in an i4, any right side will do.
	stuck := slices.DeleteFunc(total.untested, func(s *search) bool { return s.stuckOn == "" })
	switch {
	case typings == 0:
		return errorf("the rule never applies: no sample types make both sides valid and of one type; correct it, or mark it unchecked")
	case total.mistyped != "":
		return warnf("the condition has no value, and so does not hold, %s", total.mistyped)
	case total.matched == 0:
		return errorf("the rule never applies: no sample input meets its condition; correct it, or mark it unchecked")
	case total.rewritten == 0:
		return warnf("the rule was not checked: for no sample input could its new ops and constants be built; correct it, or mark it unchecked")
	case len(stuck) > 0:
		return warnf("the rule was not checked for %s, since %s", listTypings(stuck), stuck[0].stuckOn)
	case total.agreed == 0:
		return warnf("the rule was not checked: its left side is undefined or poison for every sample input; correct it, or mark it unchecked")
	}
	return nil
}

func (c *counterexample) refutation() string {
	remedy := "add a 'when'"
	if c.hasPoison {
		remedy = "add 'assume_no_poison: true' if its inputs are never poison"
	}
	return fmt.Sprintf("the rule is wrong; correct it, or %s. %v", remedy, c)
}

func listTypings(searches []*search) string {
	const most = 6
	var names []string
	for _, s := range searches {
		names = appendNew(names, s.typing.String())
	}
	if len(names) == 1 {
		return names[0]
	}
	if len(names) > most {
		names = append(names[:most], fmt.Sprint(len(names)-most, " more"))
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// whyStuck names the first primitive that gave no value in the last run.
func (t *trial) whyStuck() string {
	for _, next := range slices.Concat(t.left.steps, t.right.steps) {
		s := t.Ops[next.op.Name()].Semantics
		for _, e := range []*table.Expr{s.Undefined, {Op: "&&", Args: s.Eval}, s.Poison} {
			if cause := causeIn(e, next.frame); cause != "" {
				return "in '" + next.op.Name() + "' " + cause
			}
		}
		if slices.ContainsFunc(next.frame[len(next.operands):][:next.op.NumResults()], func(v eval.Value) bool { return v.State == eval.Mistyped }) {
			return "the eval of '" + next.op.Name() + "' does not have its result's type; cast it"
		}
	}
	return "a value cannot be computed"
}

func causeIn(e *table.Expr, vars []eval.Value) string {
	if e == nil || e.Op == table.VarExpr {
		return ""
	}
	args := e.Args
	if e.Op == "select" && eval.Compile(&args[0]).Run(vars).State == eval.Known {
		args = args[2:]
		if eval.Compile(&e.Args[0]).Run(vars).IsTrue() {
			args = e.Args[1:2]
		}
	}
	for i := range args {
		if cause := causeIn(&args[i], vars); cause != "" {
			return cause
		}
	}
	if e.Op == "&&" || e.Op == "||" || e.Op == "select" {
		return ""
	}
	switch state := eval.Compile(e).Run(vars).State; {
	case state <= eval.Poison:
		return ""
	case e.Op == table.NumberExpr:
		return "the number " + e.Text + " does not fit the type; narrow the constraint, or choose with is(...)"
	case state == eval.Uncomputable:
		return "'" + e.Op + "' cannot be computed for the type; narrow the constraint"
	case ForIntegers[e.Op] != "" && !eval.Compile(&e.Args[0]).Run(vars).IsFloat:
		return "'" + e.Op + "' is for floats; for integers use " + ForIntegers[e.Op] + ", and choose with select(is(element(x), AnyFloat), ...)"
	}
	return "'" + strings.TrimPrefix(e.Op, "unary") + "' does not apply to the types that it gets; cast them, or choose with is(...)"
}
