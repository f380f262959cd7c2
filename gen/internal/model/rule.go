package model

// This file resolves a rule, and what its two sides share.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/rulecheck"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
)

// maxCommuting bounds the commutative ops of a left side, each of which doubles the work.
const maxCommuting = 6

type ruleResolver struct {
	typer
	rule *table.Rule
	// all has every variable by index, and labels what to call each in a counterexample.
	all    []*variable
	labels []string
	ops    map[string]*Op
	// conditions is what the left side says beyond its shape.
	conditions []table.Expr
	commuting  int
	// terms has the lets that are ops, and built the variables of those that the right side has made.
	terms map[string]*expr.Node
	built map[string]int
}

func (r *resolver) resolveRules() {
	written := len(r.file.Rules)
	for n, entry := range slices.Concat(r.file.Rules, r.impliedRules()) {
		i := slices.IndexFunc(r.RuleSets, func(set *RuleSet) bool { return set.Table.Name == entry.Name.Text })
		if i < 0 {
			set := &RuleSet{GoName: CamelCase(entry.Name.Text) + "Patterns", Table: &table.RuleSet{Name: entry.Name.Text}}
			if !exportedName.MatchString(CamelCase(entry.Name.Text)) {
				r.errorf(entry.Name.Pos, "'%s' gives no Go name; start the set's name with a letter", entry.Name.Text)
			}
			r.declare(set.GoName, entry.Name.Pos)
			r.warnOfSetName(entry.Name)
			i, r.RuleSets = len(r.RuleSets), append(r.RuleSets, set)
		}
		for _, s := range entry.Value {
			if r.universe.isInView(s.Rule) {
				r.resolveRule(r.RuleSets[i], s, n >= written)
			}
		}
	}
}

// impliedRules returns those that follow from the trait Cast.
func (r *resolver) impliedRules() (sets spec.Map[[]spec.Rule]) {
	for _, op := range r.casts {
		set := spec.Named[[]spec.Rule]{Name: diag.Str{Text: "canonicalize", Pos: op.castPos}}
		for _, form := range []string{"%s(x) => x", "%s(%[1]s(x)) => x", "%s(%[1]s(x)) => %[1]s(x)"} {
			text := diag.Str{Text: fmt.Sprintf(form, op.Table.Name), Pos: op.castPos}
			set.Value = append(set.Value, spec.Rule{Rule: text, Unchecked: spec.Bool{Value: true}})
		}
		sets = append(sets, set)
	}
	return sets
}

func (r *resolver) resolveRule(set *RuleSet, s spec.Rule, implied bool) {
	before, written := r.mistakes(), strings.Join(strings.Fields(s.Rule.Text), " ")
	arrow := strings.Index(s.Rule.Text, "=>")
	if arrow < 0 {
		r.errorf(s.Rule.Pos, "a rule is written 'what to match => what replaces it'; add the arrow")
		return
	}
	from, to := expr.ParseRange(s.Rule, 0, arrow, &r.universe.Errors), expr.ParseRange(s.Rule, arrow+2, len(s.Rule.Text), &r.universe.Errors)
	if from == nil || to == nil {
		return
	}
	x := &ruleResolver{rule: &table.Rule{Name: s.Name.Text}, ops: map[string]*Op{}, terms: map[string]*expr.Node{}, built: map[string]int{}}
	x.typer = typer{resolver: r, vars: map[string]*variable{}, guards: &x.rule.Guards, newGuard: func() int { return x.newVar("", boolSort.as).index }}
	if isBareOp(from) {
		if checkable := x.resolveRename(s, from, to); checkable != nil {
			r.addRule(set, x.rule, Rule{Text: written, Unchecked: s.Unchecked.Value || x.computesNothing(), Pos: s.Rule.Pos, Checkable: checkable})
		}
		return
	}
	expressions := x.resolveLets(s.Let)
	if r.mistakes() > before {
		return
	}
	from, to = from.Replace(expressions), to.Replace(expressions)
	if !isOpTerm(from) {
		r.errorf(from.Pos(), "the left side must be an op, with its dialect's name; write it as %s.name(...)", r.Name)
		return
	}
	x.rule.From = x.left(from, untypedSort)
	if r.mistakes() > before || x.incomplete() {
		return
	}
	if s.When.IsSet() {
		if n := expr.Parse(s.When, &r.universe.Errors); n != nil {
			x.conditions = append(x.conditions, x.expression(n.Replace(expressions), boolSort))
		}
	}
	root := &table.TypeExpr{Ref: table.Ref{Index: x.rule.From.Var}}
	x.rule.To = x.right(to, root, x.all[x.rule.From.Var].sort, x.ops[x.rule.From.Op].Dialect)
	x.finishLeft(&x.rule.From)
	for _, condition := range x.conditions {
		if x.rule.When != nil {
			condition = call("&&", *x.rule.When, condition)
		}
		x.rule.When = &condition
	}
	if len(x.all) > table.MaxVars || x.commuting > maxCommuting {
		r.errorf(s.Rule.Pos, "the rule has over %d parts or %d commutative ops; split it, or write it in Go", table.MaxVars, maxCommuting)
	}
	if r.mistakes() > before || x.incomplete() {
		return
	}
	if inner := x.touchingMemory(x.rule.From.Operands...); inner != "" && x.touchingMemory(x.rule.To) != "" {
		r.errorf(s.Rule.Pos, "the rule would move what '%s' does to memory past the ops that follow it; write a Go pattern that looks at those", inner)
		return
	}
	for _, let := range s.Let {
		written += ", where " + let.Name.Text + " is " + strings.Join(strings.Fields(let.Value.Text), " ")
	}
	rule := Rule{Text: written, When: s.When.Text, Unchecked: s.Unchecked.Value, Implied: implied, Pos: s.Rule.Pos}
	rule.Checkable = func() (*rulecheck.Rule, error) { return x.checkable(s.AssumeNoPoison.Value) }
	r.addRule(set, x.rule, rule)
}

func (r *resolver) addRule(set *RuleSet, stored *table.Rule, rule Rule) {
	set.Table.Rules, set.Rules = append(set.Table.Rules, stored), append(set.Rules, rule)
	if !rule.Unchecked {
		r.checks = append(r.checks, func(errs *diag.List) { r.checkRule(rule, errs) })
	}
}

// resolveLets notes the lets that are ops, and returns the others, which stand for their text.
func (x *ruleResolver) resolveLets(lets spec.List[diag.Str]) map[string]*expr.Node {
	expressions := map[string]*expr.Node{}
	for i, let := range lets {
		x.checkIdentifier(let.Name)
		n := expr.Parse(let.Value, &x.universe.Errors)
		if !let.Value.IsSet() || n == nil {
			continue
		}
		switch later := slices.IndexFunc(lets[i:], func(l spec.Named[diag.Str]) bool { return n.Mentions(l.Name.Text) }); {
		case later >= 0:
			x.errorf(n.Pos(), "'%s' is not defined yet; a rule's let can use only those before it", lets[i+later].Name.Text)
		case x.terms[let.Name.Text] != nil || expressions[let.Name.Text] != nil || i >= table.MaxVars/4:
			x.errorf(let.Name.Pos, "a rule may have %d lets, each with a name of its own; remove or rename this one", table.MaxVars/4)
		case isOpTerm(n):
			x.terms[let.Name.Text] = n.Replace(expressions)
		default:
			expressions[let.Name.Text] = n.Replace(expressions)
		}
	}
	return expressions
}

func isOpTerm(n *expr.Node) bool {
	call, _ := opCall(n)
	return isOpName(call)
}

// touchingMemory returns an op in the terms that declares an effect, or "".
func (x *ruleResolver) touchingMemory(terms ...table.Term) string {
	for _, t := range terms {
		if op := x.ops[t.Op]; op != nil && len(op.Table.Effects) > 0 {
			return t.Op
		} else if inner := x.touchingMemory(t.Operands...); inner != "" {
			return inner
		}
	}
	return ""
}

// incomplete reports whether an op of the rule has mistakes of its own.
func (x *ruleResolver) incomplete() bool {
	for _, op := range x.ops {
		if op == nil || op.broken || slices.ContainsFunc(op.Fields, (*Field).isUnresolved) {
			return true
		}
	}
	return false
}

func (x *ruleResolver) newVar(label string, s func(index int) sort) *variable {
	v := &variable{index: len(x.all), sort: s(len(x.all))}
	x.all, x.labels = append(x.all, v), append(x.labels, label)
	return v
}

func (s sort) as(index int) sort {
	s.like = index
	return s
}

// opCall splits op(...)[n] into the call and the node of the result's number.
func opCall(n *expr.Node) (call, result *expr.Node) {
	if n.Kind == expr.Index {
		return n.Args[0], n.Args[1]
	}
	return n, nil
}

// opTerm resolves the op of a term, and checks its arguments' number.
func (x *ruleResolver) opTerm(n *expr.Node) (term table.Term, op *Op, args []*expr.Node) {
	n, result := opCall(n)
	op = x.findOp(n.Text, n.File(), n.Pos)
	x.ops[n.Text] = op
	if x.incomplete() {
		return term, nil, nil
	}
	t, attrs := op.Table, len(op.FieldsOf(table.Attribute))
	term.Op, x.ops[t.Name] = t.Name, op
	var err error
	if result != nil {
		term.Result, err = strconv.Atoi(result.Text)
	}
	switch {
	case slices.ContainsFunc(op.Fields, isBeyondRules) || len(t.Results) == 0:
		x.errorf(n.Pos(), "rules are for ops with single results, and without regions, successors or lists of lists; write a Go pattern for '%s'", t.Name)
	case len(n.Args) < len(t.Operands) || len(n.Args) > len(t.Operands)+attrs:
		x.errorf(n.Pos(), "'%s' takes %d operands and up to %d attributes, not %d arguments; correct the call", t.Name, len(t.Operands), attrs, len(n.Args))
	case err != nil || term.Result < 0 || term.Result >= len(t.Results) || result == nil && len(t.Results) > 1:
		x.errorf(n.Pos(), "'%s' has %d results; say which one with [0] to [%d]", t.Name, len(t.Results), len(t.Results)-1)
	default:
		return term, op, n.Args
	}
	return term, nil, nil
}

func isBeyondRules(f *Field) bool {
	return f.Ref.Part == table.Region || f.Ref.Part == table.Successor || f.Arity == table.Nested || f.Ref.Part == table.Result && f.Arity != table.Single
}

// listParts splits list(a, b), concat(list(a, b), rest) or a lone rest.
func listParts(n *expr.Node) (items []*expr.Node, rest *expr.Node) {
	switch {
	case n.Is(expr.Call, "list"):
		return n.Args, nil
	case n.Is(expr.Call, "concat") && len(n.Args) == 2 && n.Args[0].Is(expr.Call, "list"):
		return n.Args[0].Args, n.Args[1]
	}
	return nil, n
}

// listVar returns the variable of a name that the left side has bound to a list.
func (x *ruleResolver) listVar(n *expr.Node, f *Field) int {
	if v := x.vars[n.Text]; n.Kind == expr.Name && v != nil && v.isList {
		return v.index
	}
	x.errorf(n.Pos(), "'%s' takes a list; write list(a, b), a name for the whole list, or concat(list(a), rest)", f.Name)
	return 0
}
