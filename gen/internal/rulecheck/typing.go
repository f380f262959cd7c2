package rulecheck

// This file finds the types at which a rule may apply.

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// typing is one order of the left side, with a type for everything.
type typing struct {
	from *table.Term
	// vars has the type of each variable that is a value.
	vars []ir.Type
	// results has those of each op on either side, but for ones that only their builder can infer.
	results map[*table.Term][]ir.Type
	// doubt names a Go predicate that must be false for some type to be allowed.
	doubt string
}

// types returns the different types of the left side's values.
func (t *typing) types() (types []ir.Type) {
	t.from.Walk(func(term *table.Term) {
		if term.Op == "" {
			types = appendNew(types, t.vars[term.Var])
		}
	})
	for _, term := range slices.Backward(opsOf(t.from)) {
		types = appendNew(types, t.vars[term.Var])
	}
	return types
}

func (t *typing) String() string {
	var names []string
	for _, part := range t.types() {
		// The i1 of a comparison says nothing.
		if len(names) == 0 || !ir.IsI(ir.ElementType(part), 1) {
			names = append(names, part.String())
		}
	}
	return strings.Join(names, " with ")
}

// opsOf returns the ops of a side, outermost first.
func opsOf(t *table.Term) (ops []*table.Term) {
	t.Walk(func(term *table.Term) {
		if term.Op != "" {
			ops = append(ops, term)
		}
	})
	return ops
}

// constraints returns those of the rule's ops and guards.
func (r *Rule) constraints() (tests []*table.Constraint) {
	guards := r.Guards
	for _, name := range slices.Sorted(maps.Keys(r.Ops)) {
		guards = slices.Concat(guards, r.Ops[name].Semantics.Guards)
		for _, f := range valueFields(r.Ops[name].Op) {
			tests = appendNew(tests, f.Constraint)
		}
	}
	for _, g := range guards {
		tests = append(tests, g.Test)
	}
	return tests
}

func walkExpr(e *table.Expr, visit func(*table.Expr)) {
	if e != nil {
		visit(e)
		for i := range e.Args {
			walkExpr(&e.Args[i], visit)
		}
	}
}

// expressions returns those of the rule itself, and with ofOps those of its ops too.
func (r *Rule) expressions(ofOps bool) []*table.Expr {
	all := []*table.Expr{r.When}
	r.To.Walk(func(t *table.Term) {
		all = append(all, t.Value)
		for _, attr := range t.Attrs {
			all = append(all, attr.Value)
		}
	})
	for _, name := range slices.Sorted(maps.Keys(r.Ops)) {
		if s := r.Ops[name].Semantics; ofOps {
			all = append(all, s.Undefined, s.Poison)
			for i := range s.Eval {
				all = append(all, &s.Eval[i])
			}
		}
	}
	return all
}

// namedWidths returns the numbers that a width is compared with, and their neighbours.
func (r *Rule) namedWidths() (widths []int) {
	isWidth := func(e table.Expr) (found bool) {
		walkExpr(&e, func(part *table.Expr) { found = found || part.Op == table.WidthExpr })
		return found
	}
	for _, whole := range r.expressions(true) {
		walkExpr(whole, func(e *table.Expr) {
			if e.Op == "&&" || e.Op == "||" || e.Op == "select" || !slices.ContainsFunc(e.Args, isWidth) {
				return
			}
			for _, arg := range e.Args {
				if n, err := strconv.Atoi(arg.Text); err == nil && n > 1 && n < widestSample {
					widths = appendNew(widths, n, n+1, n-1)
				}
			}
		})
	}
	return widths
}

// typings returns the ways to give a left side some of the types, so that the right side may be valid too.
func (r *Rule) typings(from *table.Term, types []ir.Type) (found []*typing) {
	ops, budget := opsOf(from), 500_000
	vars, chosen := make([]ir.Type, len(r.Labels)), make([][]ir.Type, len(ops))
	signatures := make([][][]ir.Type, len(ops))
	for i, term := range ops {
		signatures[i] = r.signaturesOf(r.Ops[term.Op].Op, types)
	}
	var extend func(i int)
	extend = func(i int) {
		if i == len(ops) {
			budget -= 50
			if t := r.complete(from, slices.Clone(vars), chosen); t != nil {
				found = append(found, t)
			}
			return
		}
		before := slices.Clone(vars)
		for _, chosen[i] = range signatures[i] {
			if result := vars[ops[i].Var]; budget < 0 || result != nil && result != chosen[i][len(ops[i].Operands)+ops[i].Result] {
				continue
			}
			budget--
			if assign(vars, ops[i], chosen[i]) {
				extend(i + 1)
			}
			copy(vars, before)
		}
	}
	extend(0)
	return found
}

// assign gives an op a signature, and reports whether that agrees with the types so far.
func assign(vars []ir.Type, op *table.Term, signature []ir.Type) bool {
	vars[op.Var] = signature[len(op.Operands)+op.Result]
	for i, operand := range op.Operands {
		if vars[operand.Var] != nil && vars[operand.Var] != signature[i] {
			return false
		}
		vars[operand.Var] = signature[i]
	}
	return true
}

// complete types the right side, and returns nil if that cannot be valid.
func (r *Rule) complete(from *table.Term, vars []ir.Type, signatures [][]ir.Type) *typing {
	t := &typing{from: from, vars: vars, results: map[*table.Term][]ir.Type{}}
	if result, valid := r.typeRight(t, &r.To); !valid || result != nil && result != vars[from.Var] {
		return nil
	}
	for i, term := range opsOf(from) {
		t.results[term] = signatures[i][len(term.Operands):]
		for j, f := range valueFields(r.Ops[term.Op].Op) {
			if name := predicateIn(f.Constraint); name != "" && !impl.Allows(assuming(f.Constraint, true), signatures[i][j]) {
				t.doubt = name
			}
		}
	}
	return t
}

// typeRight returns the type of a term of the right side, or nil if only running the rule can tell.
func (r *Rule) typeRight(t *typing, term *table.Term) (result ir.Type, valid bool) {
	if term.Op == "" && term.Value == nil {
		return t.vars[term.Var], true
	}
	var operands, results []ir.Type
	for _, e := range term.Types {
		results = append(results, impl.TypeInRule(r.ctx, e, t.vars))
	}
	for i := range term.Operands {
		operand, valid := r.typeRight(t, &term.Operands[i])
		if !valid {
			return nil, false
		}
		operands = append(operands, operand)
	}
	switch {
	case len(results) == 0:
		return nil, true
	case slices.Contains(results, nil), term.Op != "" && !slices.Contains(operands, nil) && !r.accepts(r.Ops[term.Op].Op, operands, results):
		return nil, false
	case term.Op == "" || term.Named:
		t.vars[term.Var] = results[term.Result]
	}
	t.results[term] = results
	return results[term.Result], true
}
