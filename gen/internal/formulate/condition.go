package formulate

// This file checks the items of requires, and chooses the values that a failure shows.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/internal/table"
)

// Require adds a condition. message may be "".
func (u *Unit) Require(n *expr.Node, message string) {
	before := u.errs.Len()
	f := u.Check(n)
	if !f.Sort.Fits(condition) {
		u.errorf(n, "'%v' is %v, but a condition is needed here; compare it with something", n, f.Sort)
	}
	if u.errs.Len() > before {
		return
	}
	c := table.Condition{Formula: f.Text, Text: strings.TrimSuffix(message, "."), Reads: f.Reads, Outside: f.Outside || f.Constants, Symbols: f.Symbols}
	if message == "" {
		c.Text = "needs " + n.String()
	}
	u.show(n, &c)
	u.Table.Requires = append(u.Table.Requires, c)
}

// AddType adds an Is or a Fits.
func (u *Unit) AddType(target table.Ref, f Formula, fits bool) {
	u.Table.Types = append(u.Table.Types, table.TypeFormula{Target: target, Formula: f.Text, Fits: fits})
	if f.Constants && !slices.ContainsFunc(u.Table.Requires, func(c table.Condition) bool { return c.Outside && !c.Symbols }) {
		// Only a condition can tell the runtime that one op's verdict does not hold for another of the same types.
		u.Table.Requires = append(u.Table.Requires, table.Condition{Formula: constants["true"].text, Outside: true})
	}
}

// show finds the parts of a condition whose values say why it failed.
func (u *Unit) show(n *expr.Node, c *table.Condition) {
	const mostShown = 6
	if (n.Kind == expr.Call || n.Kind == expr.Name) && strings.Contains(n.Text, ".") && u.isLocal(n, nil) {
		n = n.Undotted()
	}
	f, parts := u.Check(n), n.Args
	switch {
	case len(c.Shown) == 2*mostShown || f.Sort.literal || slices.Contains(c.Shown, n.String()):
		return
	case n.Kind == expr.Method && (n.Text == "all" || n.Text == "any"):
		parts = append([]*expr.Node{n.Args[0]}, u.mentioned(n.Args[2], n.Args[1].Text)...)
	case n.Is(expr.Call, "is") || n.Is(expr.Call, "has") || n.Is(expr.Call, "match"):
		parts = parts[:min(1, len(parts))]
	case f.Sort.Kind == Bool && (n.Kind == expr.Operator || n.Kind == expr.Call && n.Text != "let"):
	case f.Sort.Kind == Bool && n.Kind != expr.Name:
		parts = u.mentioned(n, "")
	case len(u.mentioned(n, "")) == 0 || f.Sort.is(Region|Op) || f.Sort.item().Enum != nil:
		return
	case f.Sort.Enum != nil:
		spelt := []string{f.Text}
		for _, item := range f.Sort.Enum.Cases {
			spelt = append(spelt, strconv.FormatInt(int64(item.Value), 10), strconv.Quote(item.Text))
		}
		c.Shown, parts = append(c.Shown, n.String(), form("spell", spelt...)), nil
	default:
		c.Shown, parts = append(c.Shown, n.String(), f.Text), nil
	}
	for _, part := range parts {
		if !u.isCase(part) {
			u.show(part, c)
		}
	}
}

// isCase reports whether a part is no formula by itself, as the case of an enum is not.
func (u *Unit) isCase(n *expr.Node) bool {
	errs := u.errs
	defer func() { u.errs = errs }()
	u.errs = &diag.List{}
	u.Check(n)
	return u.errs.Len() > 0
}

// mentioned returns the names in an expression that are fields or lets, but for a loop's variable.
func (u *Unit) mentioned(n *expr.Node, variable string) (names []*expr.Node) {
	if (n.Kind == expr.Call || n.Kind == expr.Name) && strings.Contains(n.Text, ".") && u.isLocal(n, nil) {
		n = n.Undotted()
	}
	if n.Kind == expr.Name && n.Text != variable && u.isLocal(n, nil) {
		return []*expr.Node{n}
	}
	for _, arg := range n.Args {
		names = append(names, u.mentioned(arg, variable)...)
	}
	return names
}
