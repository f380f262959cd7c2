package model

// This file resolves what a rule matches.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

func isLiteral(n *expr.Node) bool {
	return n.Kind == expr.Number || n.Kind == expr.Name && slices.Contains([]string{"true", "false", "nan", "inf"}, n.Text) ||
		n.Is(expr.Operator, "-") && len(n.Args) == 1 && isLiteral(n.Args[0])
}

func (x *ruleResolver) left(n *expr.Node, s sort) table.Term {
	n, constant := unwrap(n, "const")
	if isOpTerm(n) {
		return x.leftOp(n)
	}
	v := x.vars[n.Text]
	switch {
	case n.Kind == expr.Name && v == nil && x.terms[n.Text] != nil:
		term := x.leftOp(x.terms[n.Text])
		if term.Op != "" && !x.incomplete() && len(x.all) > 0 {
			x.vars[n.Text] = x.all[term.Var]
			x.vars[n.Text].unreadable = "it is the result of an op; use its type, or pass it to one"
		}
		return term
	case isLiteral(n):
		v, constant = x.newVar("", s.as), true
		x.conditions = append(x.conditions, call("same", table.Expr{Op: table.VarExpr, Index: v.index}, x.expression(n, v.sort)))
	case n.Kind != expr.Name || strings.Contains(n.Text, "."):
		x.errorf(n.Pos(), "'%v' cannot be matched; bind a name here, and test it under 'when'", n)
		return table.Term{}
	case v == nil:
		v = x.newVar(n.Text, s.as)
		if n.Text != "_" {
			x.vars[n.Text] = v
		}
	case v.isAttr || v.isList:
		x.errorf(n.Pos(), "'%s' is an attribute or a list elsewhere in the rule; use another name", n.Text)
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
		term.Operands, args = append(term.Operands, x.leftField(args[0], f)), args[1:]
	}
	term.Commutes = op.Table.Traits&ir.Commutative != 0 && len(term.Operands) == 2 && op.hasPlainValues()
	if term.Commutes {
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
	t.Const = t.Op == "" && !t.List && x.all[t.Var].read
	for i := range t.Operands {
		x.finishLeft(&t.Operands[i])
	}
}

func (x *ruleResolver) leftField(n *expr.Node, f *Field) table.Term {
	if f.Arity == table.Single {
		return x.left(n, x.sortOf(f, 0))
	}
	items, rest := listParts(n)
	term := table.Term{List: true, Rest: rest != nil}
	for _, item := range items {
		term.Operands = append(term.Operands, x.left(item, x.sortOf(f, 0)))
	}
	if rest == nil {
		return term
	}
	if rest.Kind == expr.Name && x.vars[rest.Text] == nil && x.terms[rest.Text] == nil && !isLiteral(rest) {
		v := x.newVar(rest.Text, untypedSort.as)
		v.isList, v.unreadable = true, "it is a list of values; pass it to a variadic operand"
		if rest.Text != "_" {
			x.vars[rest.Text] = v
		}
		term.Var = v.index
		return term
	}
	term.Var = x.listVar(rest, f)
	return term
}
