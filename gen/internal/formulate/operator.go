package formulate

// This file checks operators, and the calls that compare or choose.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/expr"
)

var (
	orderings  = []string{"<", "<=", ">", ">="}
	arithmetic = []string{"+", "-", "*", "/", "%", "&", "|", "^"}
)

func (u *Unit) operator(n *expr.Node, s *scope, peer Sort) term {
	switch {
	case len(n.Args) == 1:
		return u.unary(n, s)
	case n.Text == "&&" || n.Text == "||":
		return term{form(n.Text, u.want(n.Args[0], s, condition).text, u.want(n.Args[1], s, condition).text), boolean}
	case n.Text == "==" || n.Text == "!=":
		a, b := u.pair(n.Args[0], n.Args[1], s, Sort{})
		u.checkComparable(n, a.Sort, b.Sort)
		return term{form(n.Text, a.text, b.text), boolean}
	case !slices.Contains(orderings, n.Text) && !slices.Contains(arithmetic, n.Text):
		return u.errorf(n, "there is no operator '%s'; multiply or divide integers, and use shl, lshr or ashr on data", n.Text)
	}
	a, b := u.pair(n.Args[0], n.Args[1], s, peer)
	t := term{form(n.Text, a.text, b.text), u.numeric(n, n.Args, a, b)}
	if slices.Contains(orderings, n.Text) {
		if a.Kind == Bool || b.Kind == Bool {
			return u.errorf(n, "'%v' orders a condition; write a range as a <= x && x < b", n)
		}
		t.Sort = boolean
	}
	return t
}

func (u *Unit) unary(n *expr.Node, s *scope) term {
	switch n.Text {
	case "!":
		return term{form("!", u.want(n.Args[0], s, condition).text), boolean}
	case "^":
		return term{form("data", `"unary^"`, u.want(n.Args[0], s, number).text), data}
	case "-":
		arg := u.term(n.Args[0], s, Sort{})
		if arg.text == constants["inf"].text {
			return dataLiteral("-inf")
		}
		return term{form("unary-", arg.text), u.numeric(n, n.Args, arg)}
	}
	return u.errorf(n, "there is no operator '%s' on one value; remove it", n.Text)
}

// pair checks two expressions, either of which may be a case of the other's enum.
func (u *Unit) pair(first, second *expr.Node, s *scope, peer Sort) (a, b term) {
	if first.Kind == expr.String || first.Kind == expr.Name && !u.isLocal(first, s) {
		b = u.term(second, s, peer)
		return u.term(first, s, b.Sort), b
	}
	a = u.term(first, s, peer)
	return a, u.term(second, s, a.Sort)
}

// numeric returns the sort of arithmetic, which is on plain integers or on data, but not on both.
func (u *Unit) numeric(n *expr.Node, args []*expr.Node, terms ...term) Sort {
	result := Sort{Kind: Int | Data}
	for i, t := range terms {
		switch {
		case !t.Fits(number) && !t.Fits(integer):
			return u.errorf(args[i], "'%v' is %v, but '%s' needs numbers; %s", args[i], t.Sort, n.Text, Advice(t.Sort, data)).Sort
		case t.literal:
		case t.Kind == Int:
			result.Kind, result.Enum = result.Kind&Int, t.Enum
		case t.Kind&Int == 0:
			result.Kind &= Data
		}
	}
	switch {
	case result.Kind == Data:
	case result.Kind == 0:
		return u.errorf(n, "'%s' has a plain integer on one side and data on the other; write int(data), or convert(integer, type)", n.Text).Sort
	case !slices.ContainsFunc(terms, func(t term) bool { return !t.literal || t.Kind != Int }):
		return Sort{Kind: Int, Enum: terms[0].Enum, literal: true}
	case slices.ContainsFunc(terms, func(t term) bool { return t.literal && t.Kind == Data }) &&
		!slices.ContainsFunc(terms, func(t term) bool { return !t.literal && t.Kind != Int }):
		return u.errorf(n, "'%v' has no data to give its number a type; write convert(number, type)", n).Sort
	}
	return result
}

func (u *Unit) checkComparable(n *expr.Node, a, b Sort) {
	if _, ok := join(a, b); !ok && !(a.literal && b.Fits(number)) && !(b.literal && a.Fits(number)) {
		u.errorf(n, "'%v' compares %v with %v; %s", n, a, b, Advice(a, b))
	}
}

// common returns the sort of alternatives, or of the items of a list.
func (u *Unit) common(nodes []*expr.Node, terms []term) Sort {
	sort := anything
	for i, t := range terms {
		joined, ok := join(sort, t.Sort)
		if !ok {
			advice := Advice(t.Sort, sort)
			if both := t.Kind | sort.Kind; both&Int != 0 && both&(Data|Value) != 0 {
				advice = "write convert(integer, type) to make both data, or int(data) to make both integers"
			}
			return u.errorf(nodes[i], "'%v' is %v, but what comes before it is %v; %s", nodes[i], t.Sort, sort, advice).Sort
		}
		sort = joined
	}
	return sort
}

func (u *Unit) choose(n *expr.Node, s *scope, peer Sort) term {
	test := u.want(n.Args[0], s, condition)
	a, b := u.term(n.Args[1], s, peer), u.term(n.Args[2], s, peer)
	return term{form("select", test.text, a.text, b.text), u.common(n.Args[1:], []term{a, b})}
}

// match is match(x, case, value, ...). A case may be a list of them, or "_" for all others.
func (u *Unit) match(n *expr.Node, s *scope, peer Sort) term {
	if len(n.Args)%2 == 0 {
		return u.errorf(n, "wrong arguments; write match(x, case, value, case, value, ...)")
	}
	subject, v := u.term(n.Args[0], s, Sort{}), u.newVariable()
	var text strings.Builder
	var nodes []*expr.Node
	var arms []term
	for i := 1; i < len(n.Args); i += 2 {
		test := "(true)"
		if !n.Args[i].Is(expr.Name, "_") {
			c, head := u.term(n.Args[i], s, subject.Sort), "=="
			if c.Kind == List && subject.Kind != List {
				head, c.Sort = "contains", c.item()
			}
			u.checkComparable(n.Args[i], c.Sort, subject.Sort)
			test = form(head, c.text, v)
		}
		nodes, arms = append(nodes, n.Args[i+1]), append(arms, u.term(n.Args[i+1], s, peer))
		text.WriteString("(select " + test + " " + arms[len(arms)-1].text + " ")
	}
	return term{form("let", v, subject.text, text.String()+form("unmatched", v)+strings.Repeat(")", len(arms))), u.common(nodes, arms)}
}

// search is contains or position.
func (u *Unit) search(n *expr.Node, s *scope, _ Sort) term {
	var l, item term
	if n.Args[0].Is(expr.Call, "list") {
		item = u.term(n.Args[1], s, Sort{})
		l = u.want(n.Args[0], s, Sort{Kind: List, Enum: item.Enum})
	} else {
		l = u.want(n.Args[0], s, aList)
		item = u.term(n.Args[1], s, l.item())
	}
	u.checkComparable(n, l.item(), item.Sort)
	if name := primitiveName(n); name == "position" {
		return term{form(name, l.text, item.text), integer}
	}
	return term{form("contains", l.text, item.text), boolean}
}

func (u *Unit) has(n *expr.Node, s *scope, _ Sort) term {
	flags := u.want(n.Args[0], s, integer)
	return term{form("has", flags.text, u.want(n.Args[1], s, Sort{Kind: Int, Enum: flags.Enum}).text), boolean}
}
