package model

// This file resolves the two sides of a rule.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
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
}

func (r *resolver) resolveRules() {
	for _, entry := range r.file.Rules {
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
			r.resolveRule(r.RuleSets[i], s)
		}
	}
}

func (r *resolver) resolveRule(set *RuleSet, s spec.Rule) {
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
	x := &ruleResolver{typer: typer{r, map[string]*variable{}}, rule: &table.Rule{Name: s.Name.Text}, ops: map[string]*Op{}}
	if call, _ := opCall(from); !isOpName(call) {
		r.errorf(from.Pos(), "the left side must be an op, with its dialect's name; write it as %s.name(...)", r.Name)
		return
	}
	if x.rule.From = x.left(from, untypedSort); r.mistakes() > before || x.incomplete() {
		return
	}
	if s.When.IsSet() {
		if n := expr.Parse(s.When, &r.universe.Errors); n != nil {
			x.conditions = append(x.conditions, x.expression(n, boolSort))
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
	set.Table.Rules, set.Rules = append(set.Table.Rules, x.rule), append(set.Rules, Rule{written, s.When.Text, s.Unchecked.Value})
	if !s.Unchecked.Value {
		r.checks = append(r.checks, func(errs *diag.List) { x.check(s.Rule.Pos, s.AssumeNoPoison.Value, errs) })
	}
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
	if x.ops[n.Text] = op; x.incomplete() {
		return term, nil, nil
	}
	t, attrs := op.Table, len(op.FieldsOf(table.Attribute))
	term.Op, x.ops[t.Name] = t.Name, op
	var err error
	if result != nil {
		term.Result, err = strconv.Atoi(result.Text)
	}
	switch {
	case !op.hasPlainValues() || len(t.Results) == 0:
		x.errorf(n.Pos(), "rules are for ops with single operands and results, and no regions; write a Go pattern for '%s'", t.Name)
	case len(n.Args) < len(t.Operands) || len(n.Args) > len(t.Operands)+attrs:
		x.errorf(n.Pos(), "'%s' takes %d operands and up to %d attributes, not %d arguments; correct the call", t.Name, len(t.Operands), attrs, len(n.Args))
	case err != nil || term.Result < 0 || term.Result >= len(t.Results) || result == nil && len(t.Results) > 1:
		x.errorf(n.Pos(), "'%s' has %d results; say which one with [0] to [%d]", t.Name, len(t.Results), len(t.Results)-1)
	default:
		return term, op, n.Args
	}
	return term, nil, nil
}

func isLiteral(n *expr.Node) bool {
	return n.Kind == expr.Number || n.Kind == expr.Name && slices.Contains([]string{"true", "false", "nan", "inf"}, n.Text) ||
		n.Is(expr.Operator, "-") && len(n.Args) == 1 && isLiteral(n.Args[0])
}

func (x *ruleResolver) left(n *expr.Node, s sort) table.Term {
	n, constant := unwrap(n, "const")
	if call, _ := opCall(n); isOpName(call) {
		return x.leftOp(n)
	}
	v := x.vars[n.Text]
	switch {
	case isLiteral(n):
		v, constant = x.newVar("", s.as), true
		x.conditions = append(x.conditions, call("same", table.Expr{Op: table.VarExpr, Index: v.index}, x.expression(n, v.sort)))
	case n.Kind != expr.Name || strings.Contains(n.Text, "."):
		x.errorf(n.Pos(), "'%v' cannot be matched; bind a name here, and test it under 'when'", n)
		return table.Term{}
	case v == nil:
		if v = x.newVar(n.Text, s.as); n.Text != "_" {
			x.vars[n.Text] = v
		}
	case v.isAttr:
		x.errorf(n.Pos(), "'%s' is an attribute elsewhere in the rule; use another name", n.Text)
	}
	v.read = v.read || constant
	return table.Term{Var: v.index}
}

func (x *ruleResolver) leftOp(n *expr.Node) table.Term {
	term, op, args := x.opTerm(n)
	if op == nil {
		return term
	}
	term.Var = x.newVar("", x.sortOf(op.FieldsOf(table.Result)[term.Result], 0).as).index
	for _, f := range op.FieldsOf(table.Operand) {
		term.Operands, args = append(term.Operands, x.left(args[0], x.sortOf(f, 0))), args[1:]
	}
	if term.Commutes = op.Table.Traits&ir.Commutative != 0 && len(term.Operands) == 2; term.Commutes {
		x.commuting++
	}
	for i, arg := range args {
		if f := op.FieldsOf(table.Attribute)[i]; !arg.Is(expr.Name, "_") {
			term.Attrs = append(term.Attrs, table.TermAttr{Name: f.Name, Var: x.leftAttr(arg, f)})
		}
	}
	return term
}

func (x *ruleResolver) leftAttr(n *expr.Node, f *Field) int {
	if first, s := x.vars[n.Text], x.sortOf(f, 0); n.Kind == expr.Name && first != nil && first.isAttr && first.like >= 0 && s.like >= 0 {
		return first.index // so it must be the same attribute, whatever its kind
	}
	v := x.newVar(f.Name, func(index int) sort { return x.sortOf(f, index) })
	v.isAttr = true
	isCase := v.enum != nil && slices.Contains(v.enum.Table.Spellings(), n.Text)
	if n.Kind == expr.Name && !isCase && !isLiteral(n) && x.vars[n.Text] == nil {
		x.vars[n.Text], x.labels[v.index] = v, n.Text
		return v.index
	}
	test, want := "==", x.expression(n, v.sort)
	if v.enum != nil && v.enum.Table.Separator != "" && x.vars[n.Text] == nil && want.Text != "0" {
		test = "has"
	}
	x.conditions = append(x.conditions, call(test, table.Expr{Op: table.VarExpr, Index: v.index}, want))
	return v.index
}

// finishLeft marks the values that expressions have read, which must be constants.
func (x *ruleResolver) finishLeft(t *table.Term) {
	t.Const = t.Op == "" && x.all[t.Var].read
	for i := range t.Operands {
		x.finishLeft(&t.Operands[i])
	}
}

// valueVar returns the variable if n is just the name of a value.
func (x *ruleResolver) valueVar(n *expr.Node) *variable {
	if v := x.vars[n.Text]; n.Kind == expr.Name && v != nil && !v.isAttr {
		return v
	}
	return nil
}

// right resolves a term of the right side. want is its type if that is known,
// and user is the dialect that makes it if it is a constant.
func (x *ruleResolver) right(n *expr.Node, want *table.TypeExpr, s sort, user *Dialect) table.Term {
	if n.Is(expr.Call, "as") && len(n.Args) == 2 {
		like := x.typeArgument(n.Args[1])
		return x.right(n.Args[0], &table.TypeExpr{Ref: table.Ref{Index: like.Index}}, s, user)
	}
	if call, _ := opCall(n); isOpName(call) {
		return x.rightOp(n, want)
	}
	if v := x.valueVar(n); v != nil {
		return table.Term{Var: v.index}
	}
	v := x.newVar("", s.as)
	value := x.expression(n, v.sort)
	if want == nil {
		want = x.ownType(n)
	}
	if want == nil {
		x.errorf(n.Pos(), "the type of '%v' does not follow from the ops around it; write as(%v, x) to give it that of x", n, n)
		return table.Term{}
	}
	if len(user.Table.Constants) == 0 && !slices.ContainsFunc(x.universe.homes[user.Pos.File].file.Hooks, func(h diag.Str) bool { return h.Text == "constant" }) {
		x.errorf(n.Pos(), "the dialect '%s' cannot make the constant '%v'; give it a ConstantLike op, or name one under 'constant'", user.Name, n)
	}
	return table.Term{Var: v.index, Value: &value, Types: []table.TypeExpr{*want}}
}

// ownType returns the type that a term has without looking around it, or nil.
func (x *ruleResolver) ownType(n *expr.Node) *table.TypeExpr {
	if call, _ := opCall(n); isOpName(call) {
		return x.tentatively(func() *table.TypeExpr {
			if term, op, args := x.opTerm(n); op != nil {
				return x.typesOf(op, args, term.Result, nil)[table.Ref{Part: table.Result, Index: term.Result}]
			}
			return nil
		})
	}
	if n.Is(expr.Call, "as") && len(n.Args) == 2 {
		n = n.Args[1]
	}
	if v := x.valueVar(n); v != nil {
		return &table.TypeExpr{Ref: table.Ref{Index: v.index}}
	}
	return x.tentatively(func() *table.TypeExpr {
		if like := x.infer(n, nil).like; like >= 0 && !x.all[like].isAttr {
			return &table.TypeExpr{Ref: table.Ref{Index: like}}
		}
		return nil
	})
}

// tentatively runs f and drops its errors, which the real attempt reports.
func (x *ruleResolver) tentatively(f func() *table.TypeExpr) *table.TypeExpr {
	saved := x.universe.Errors
	defer func() { x.universe.Errors = saved }()
	return f()
}

// typesOf finds the types of a new op's fields from its operands and its wanted result.
func (x *ruleResolver) typesOf(op *Op, args []*expr.Node, result int, want *table.TypeExpr) map[table.Ref]*table.TypeExpr {
	known := map[table.Ref]*table.TypeExpr{{Part: table.Result, Index: result}: want}
	for _, f := range op.Fields {
		if f.Ref.Part == table.Operand {
			known[f.Ref] = x.ownType(args[f.Ref.Index])
		}
		if f.Ref.Part != table.Attribute && f.constraint.exact() != "" {
			known[f.Ref] = &table.TypeExpr{Kind: table.LiteralType, Name: f.constraint.exact()}
		}
	}
	for range op.Fields {
		for _, edge := range op.edges {
			if known[edge.Target] == nil {
				known[edge.Target] = substitute(edge.From, known)
			}
		}
	}
	return known
}

func substitute(e table.TypeExpr, known map[table.Ref]*table.TypeExpr) *table.TypeExpr {
	if e.Kind == table.TypeOf {
		return known[e.Ref]
	}
	e.Args = slices.Clone(e.Args)
	for i, arg := range e.Args {
		replaced := substitute(arg, known)
		if replaced == nil || e.Kind == table.ParamOf {
			return nil
		}
		e.Args[i] = *replaced
	}
	return &e
}

func (x *ruleResolver) rightOp(n *expr.Node, want *table.TypeExpr) table.Term {
	term, op, args := x.opTerm(n)
	if op == nil || len(x.all) > table.MaxVars {
		return term
	}
	x.newVar("", untypedSort.as) // which counts towards the rule's size
	types := x.typesOf(op, args, term.Result, want)
	for _, f := range op.Fields {
		switch position := len(op.Table.Operands) + f.Ref.Index; {
		case f.Ref.Part == table.Operand:
			term.Operands = append(term.Operands, x.right(args[f.Ref.Index], types[f.Ref], x.sortOf(f, 0), op.Dialect))
		case f.Ref.Part == table.Result && types[f.Ref] == nil:
			x.errorf(n.Pos(), "the type of '%v' does not follow from the ops around it; write as(..., x) to give it that of x", n)
		case f.Ref.Part == table.Result:
			term.Types = append(term.Types, *types[f.Ref])
		case position < len(args) && !args[position].Is(expr.Name, "_"):
			term.Attrs = append(term.Attrs, table.TermAttr{Name: f.Name, Value: x.rightAttr(args[position], f)})
		case !f.Skippable:
			x.errorf(n.Pos(), "'%s' needs its attribute '%s'; pass it after the operands", term.Op, f.Name)
		}
	}
	return term
}

func (x *ruleResolver) rightAttr(n *expr.Node, f *Field) *table.Expr {
	s := x.sortOf(f, table.Int64Type)
	if v := x.vars[n.Text]; n.Kind == expr.Name && v != nil && v.isAttr && v.enum == s.enum {
		return &table.Expr{Op: table.VarExpr, Index: v.index}
	}
	if kind := f.Value.Kind; kind != IntValue && kind != NamedEnumValue && kind != UnitValue && kind != BoolValue {
		x.errorf(n.Pos(), "a rule cannot compute the attribute '%s'; pass one that the left side binds", f.Name)
	}
	value := x.expression(n, s)
	return &value
}
