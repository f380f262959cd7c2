package impl

// This file offers a dialect's rules and hooks to package rewrite.

import (
	"cmp"
	"strconv"
	"strings"
	"sync"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

const canonicalSet = "canonicalize"

// Patterns returns a pattern for each rule of a set.
func Patterns(dialect func() *ir.Dialect, set *RuleSet) []rewrite.Pattern {
	owner := dialect()
	return generated(owner).patterns(set, func(c *ir.Context) { c.Register(owner) })
}

// patterns is Patterns. register makes sure that a context has the ops that the rules build.
func (d *dialect) patterns(set *RuleSet, register func(*ir.Context)) []rewrite.Pattern {
	patterns := make([]rewrite.Pattern, len(set.Rules))
	for i, t := range set.Rules {
		r := sync.OnceValue(func() *rule { return newRule(d, t) })
		patterns[i] = rewrite.Pattern{Name: cmp.Or(t.Name, d.Name+"/"+set.Name+"#"+strconv.Itoa(i+1)), Root: t.From.Op, Apply: func(op *ir.Operation, rw *rewrite.Rewriter) bool {
			return r().apply(op, rw, register)
		}}
	}
	return patterns
}

// CanonicalPatterns returns the dialect's rules and hooks for rewrite.CanonicalPatterns.
func (d *dialect) CanonicalPatterns() (patterns []rewrite.Pattern) {
	for _, op := range d.Ops {
		hooks := d.hooks().Ops[strings.TrimPrefix(op.Name, d.Name+".")]
		if hooks.Simplify != nil {
			patterns = append(patterns, rewrite.Pattern{Name: "simplify", Root: op.Name, Apply: func(op *ir.Operation, rw *rewrite.Rewriter) bool {
				v := hooks.Simplify(op)
				if v == nil || op.NumResults() != 1 || v == op.Result(0) {
					return false
				}
				rw.Replace(op, v)
				return true
			}})
		}
		if hooks.Canonicalize != nil {
			patterns = append(patterns, rewrite.Pattern{Name: "canonicalize", Root: op.Name, Apply: func(op *ir.Operation, rw *rewrite.Rewriter) bool {
				return d.hasAllItNeeds(op.Context()) && hooks.Canonicalize(op, rw)
			}})
		}
	}
	for _, set := range d.Rules {
		if set.Name == canonicalSet {
			patterns = append(patterns, d.patterns(set, func(*ir.Context) {})...)
		}
	}
	return patterns
}

func (k *opKind) findSimplifiers() (rules []*rule) {
	for _, set := range k.dialect.Rules {
		for _, t := range set.Rules {
			if set.Name == canonicalSet && t.From.Op == k.Name && t.To.Op == "" && t.To.Value == nil && len(k.Results) == 1 {
				rules = append(rules, newRule(k.dialect, t))
			}
		}
	}
	return rules
}

// Simplify answers rewrite.Simplify.
func (k *opKind) Simplify(op *ir.Operation) *ir.Value {
	if k.hooks.Simplify != nil {
		if v := k.hooks.Simplify(op); v != nil {
			return v
		}
	}
	for _, r := range k.simplifiers() {
		for i := range r.orders {
			if !mayMatch(&r.orders[i], op) {
				continue
			}
			if m := (match{rule: r}); m.matches(&r.orders[i], op) && m.fits(m.values[r.To.Var]) {
				return m.values[r.To.Var]
			}
		}
	}
	return nil
}
