package model

// This file resolves a rule of two bare op names, which keeps all of an op but its kind.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/rulecheck"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

func isBareOp(n *expr.Node) bool { return n.Kind == expr.Name && strings.Contains(n.Text, ".") }

type renameResolver struct {
	*ruleResolver
	from, to *Op
	// at is the new op's name, where mistakes are reported.
	at *expr.Node
	// attrs pairs the attributes that the spec has declared.
	attrs [][2]*Field
}

// resolveRename fills in the rule, and returns what prepares its check, or nil after a mistake.
func (x *ruleResolver) resolveRename(s spec.Rule, from, to *expr.Node) func() (*rulecheck.Rule, error) {
	before := x.mistakes()
	switch {
	case !isBareOp(to):
		x.errorf(to.Pos(), "an op without arguments can only be renamed; write the name of another op here, or give '%s' its arguments", from.Text)
	case s.When.IsSet() || len(s.Let) > 0:
		x.errorf(s.Rule.Pos, "a rename binds no names for 'when' or 'let'; write both ops with their arguments")
	case from.Text == to.Text:
		x.errorf(to.Pos(), "the rule would rename '%s' for ever; name another op", from.Text)
	}
	if x.mistakes() > before {
		return nil
	}
	n := &renameResolver{ruleResolver: x, from: x.findOp(from.Text, from.File(), from.Pos), to: x.findOp(to.Text, to.File(), to.Pos), at: to}
	x.ops[from.Text], x.ops[to.Text] = n.from, n.to
	if x.incomplete() {
		return nil
	}
	x.rule.From.Op, x.rule.To.Op, x.rule.Renames = n.from.Table.Name, n.to.Table.Name, true
	n.pairValues(table.Operand)
	n.pairValues(table.Result)
	n.pairControl()
	n.pairAttrs()
	if x.mistakes() > before {
		return nil
	}
	return func() (*rulecheck.Rule, error) { return n.checkable(s.AssumeNoPoison.Value) }
}

// computesNothing reports whether no op of the rule has an eval. A rename of those can be checked for its fields alone.
func (x *ruleResolver) computesNothing() bool {
	for _, op := range x.ops {
		if op.Table.Semantics != nil && len(op.Table.Semantics.Eval) > 0 {
			return false
		}
	}
	return true
}

func (n *renameResolver) refuse(format string, args ...any) {
	n.errorf(n.at.Pos(), "'%s' cannot be renamed to '%s': %s; write both ops with their arguments, or a Go pattern",
		n.from.Table.Name, n.to.Table.Name, fmt.Sprintf(format, args...))
}

func countLists(fields []*Field) int {
	return len(slices.DeleteFunc(slices.Clone(fields), func(f *Field) bool { return f.Arity == table.Single }))
}

func isNested(f *Field) bool { return f.Arity == table.Nested }

// pairValues matches field with field if there are as many, and otherwise all values in order.
func (n *renameResolver) pairValues(part table.Part) {
	from, to := n.from.FieldsOf(part), n.to.FieldsOf(part)
	fromLists, toLists := countLists(from), countLists(to)
	if len(from) != len(to) {
		tooFew, tooMany := fromLists == 0 && len(from) < len(to)-toLists, toLists == 0 && len(from)-fromLists > len(to)
		if tooFew || tooMany || toLists > 1 || slices.ContainsFunc(slices.Concat(from, to), isNested) {
			n.refuse("it has %d %s fields, and the new op %d", len(from), part, len(to))
		}
		return
	}
	for i, f := range from {
		switch {
		case isNested(f) != isNested(to[i]):
			n.refuse("only one of '%s' and '%s' is a list of lists", f.Name, to[i].Name)
		case !n.mayShare(f, to[i]):
			n.refuse("no type suits both '%s' and '%s'", f.Name, to[i].Name)
		case isNested(f):
			n.pairNames(n.from.Table.Fields(part)[i].Sizes, n.to.Table.Fields(part)[i].Sizes)
		}
	}
}

// mayShare allows for a conversion, which may have changed a dialect's own types, or the widths and signs of numbers.
func (n *renameResolver) mayShare(a, b *Field) bool {
	if a.constraint == nil || b.constraint == nil || a.constraint.test == nil || b.constraint.test == nil {
		return true
	}
	from, to := n.sortOf(a, 0), n.sortOf(b, 0)
	mayBeConverted := !from.mayBeInt && !from.mayBeFloat || from.mayBeInt && to.mayBeInt || from.mayBeFloat && to.mayBeFloat
	return a.constraint.isType && mayBeConverted || n.mayHold(a.constraint.test, b.constraint.test)
}

func (n *renameResolver) pairControl() {
	from, to := n.from.Table, n.to.Table
	forwarded := func(op *table.Op, f table.Field) int {
		return slices.IndexFunc(op.Operands, func(operand table.Field) bool { return operand.Name == f.Forwards })
	}
	switch {
	case from.Traits&ir.Terminator != to.Traits&ir.Terminator:
		n.refuse("only one of them is a terminator")
	case !slices.EqualFunc(from.Regions, to.Regions, func(a, b table.Field) bool { return a.Arity == b.Arity }):
		n.refuse("their regions differ in number")
	case !slices.EqualFunc(from.Successors, to.Successors, func(a, b table.Field) bool {
		return a.Arity == b.Arity && forwarded(from, a) == forwarded(to, b)
	}):
		n.refuse("their successors differ in number, or in the operands that they get")
	}
}

// pairAttrs matches by name, and then what is left if only one attribute can hold it.
func (n *renameResolver) pairAttrs() {
	from, free := n.from.FieldsOf(table.Attribute), slices.Clone(n.to.FieldsOf(table.Attribute))
	take := func(f *Field, suits func(*Field) bool) bool {
		found := slices.DeleteFunc(slices.Clone(free), func(other *Field) bool { return !suits(other) })
		if len(found) == 1 {
			n.attrs = append(n.attrs, [2]*Field{f, found[0]})
			free = slices.DeleteFunc(free, func(other *Field) bool { return other == found[0] })
		}
		return len(found) == 1
	}
	var unnamed []*Field
	for _, f := range from {
		if !take(f, func(other *Field) bool { return other.Name == f.Name }) {
			unnamed = append(unnamed, f)
		}
	}
	for _, f := range unnamed {
		// Two flags of different names are too easily taken for each other, and so are two optional values.
		isPlain := f.constraint.enum == nil
		if !take(f, func(other *Field) bool {
			return n.whyNotHeld(f, other) == "" && (!isPlain || !f.Skippable && !other.Skippable)
		}) {
			n.refuse("no one attribute of the new op is the place for '%s'", f.Name)
			return
		}
	}
	for _, pair := range n.attrs {
		if why := n.whyNotHeld(pair[0], pair[1]); why != "" {
			n.refuse("%s", why)
		}
	}
	if i := slices.IndexFunc(free, func(f *Field) bool { return !f.Skippable }); i >= 0 {
		n.refuse("the new op needs its attribute '%s'", free[i].Name)
	}
	for _, pair := range n.attrs {
		n.pairNames(pair[0].Name, pair[1].Name)
	}
}

func (n *renameResolver) pairNames(from, to string) {
	n.rule.From.Attrs = append(n.rule.From.Attrs, table.TermAttr{Name: from})
	n.rule.To.Attrs = append(n.rule.To.Attrs, table.TermAttr{Name: to})
}

// whyNotHeld says why one attribute cannot take the values of another, or returns "".
func (n *renameResolver) whyNotHeld(from, to *Field) string {
	a, b := from.constraint.enum, to.constraint.enum
	switch {
	case a == nil && b == nil && n.mayShare(from, to):
		return ""
	case a == nil || b == nil || (a.Table.Separator == "") != (b.Table.Separator == ""):
		return fmt.Sprintf("the new op's '%s' is another kind of attribute than '%s'", to.Name, from.Name)
	}
	for _, c := range a.Table.Basis() {
		if _, found := b.Table.Namesake(c); !found {
			return fmt.Sprintf("%s has no case '%s'", b.Table.Name, c.Text)
		}
	}
	return ""
}

// checkable spells the rename out as terms for the solver. The runtime goes by the names alone.
func (n *renameResolver) checkable(noPoison bool) (*rulecheck.Rule, error) {
	rule, err := n.ruleResolver.checkable(noPoison)
	if err != nil {
		return nil, err
	}
	if len(n.from.Table.Results) != 1 {
		return nil, fmt.Errorf("a rename is checked only for one result, and '%s' has several", n.from.Table.Name)
	}
	from := table.Term{Op: n.rule.From.Op}
	to := table.Term{Op: n.rule.To.Op, Types: []table.TypeExpr{{Ref: table.Ref{Index: from.Var}}}}
	labels := []string{""}
	for _, f := range n.from.FieldsOf(table.Operand) {
		from.Operands = append(from.Operands, table.Term{Var: len(labels)})
		labels = append(labels, f.Name)
	}
	to.Operands = slices.Clone(from.Operands)
	for _, pair := range n.attrs {
		value := translation(table.Expr{Op: table.VarExpr, Index: len(labels)}, pair[0].constraint.enum, pair[1].constraint.enum)
		from.Attrs = append(from.Attrs, table.TermAttr{Name: pair[0].Name, Var: len(labels)})
		to.Attrs = append(to.Attrs, table.TermAttr{Name: pair[1].Name, Value: &value})
		labels = append(labels, pair[0].Name)
	}
	rule.Rule, rule.Labels = &table.Rule{Name: n.rule.Name, From: from, To: to, Renames: true}, labels
	return rule, nil
}

// translation is table.Enum.Translate as an expression.
func translation(v table.Expr, from, to *Enum) table.Expr {
	if from == nil || !slices.ContainsFunc(from.Table.Basis(), func(c table.Case) bool { return from.Table.Translate(c.Value, to.Table) != c.Value }) {
		return v
	}
	literal := func(n uint64) table.Expr {
		return table.Expr{Op: table.NumberExpr, Text: strconv.FormatUint(n, 10), Index: table.Int64Type}
	}
	test, result := "==", literal(0)
	if from.Table.Separator != "" {
		test = "has"
	}
	for _, c := range from.Table.Basis() {
		result = call("|", result, call("select", call(test, v, literal(c.Value)), literal(from.Table.Translate(c.Value, to.Table)), literal(0)))
	}
	return result
}
