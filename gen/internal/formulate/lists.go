package formulate

// This file checks what makes lists and arrays, and what binds a variable.

import (
	"maps"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
)

func (u *Unit) terms(nodes []*expr.Node, check func(*expr.Node) term) []term {
	terms := make([]term, len(nodes))
	for i, n := range nodes {
		terms[i] = check(n)
	}
	return terms
}

func (u *Unit) list(n *expr.Node, s *scope, peer Sort) term {
	items := u.terms(n.Args, func(arg *expr.Node) term { return u.term(arg, s, peer) })
	return term{form("list", texts(items)...), ListOf(u.common(n.Args, items))}
}

func (u *Unit) concat(n *expr.Node, s *scope, _ Sort) term {
	lists := u.terms(n.Args, func(arg *expr.Node) term { return u.want(arg, s, aList) })
	return term{form("concat", texts(lists)...), ListOf(u.common(n.Args, lists).item())}
}

// extreme is min or max, of a list or of several integers.
func (u *Unit) extreme(n *expr.Node, s *scope, _ Sort) term {
	want := integer
	if len(n.Args) == 1 {
		want = ints
	}
	return term{form(primitiveName(n), texts(u.terms(n.Args, func(arg *expr.Node) term { return u.want(arg, s, want) }))...), integer}
}

// variableName returns the name that a node binds.
func (u *Unit) variableName(n *expr.Node) string {
	if n.Kind != expr.Name || strings.Contains(n.Text, ".") {
		u.errorf(n, "'%v' cannot name a variable; write a plain name here, and use it in the last argument", n)
	}
	return n.Text
}

// declare binds a variable that a loop sets.
func (u *Unit) declare(n *expr.Node, sort Sort, outer *scope) *scope {
	return &scope{u.variableName(n), term{u.newVariable(), sort.plain()}, outer}
}

func (u *Unit) let(n *expr.Node, s *scope, peer Sort) term {
	inner, wrap := u.bind(u.variableName(n.Args[0]), u.term(n.Args[1], s, Sort{}), s)
	body := u.term(n.Args[2], inner, peer)
	return term{wrap(body.text), body.Sort}
}

func (u *Unit) build(n *expr.Node, s *scope, _ Sort) term {
	shape, point := u.want(n.Args[0], s, ints), u.declare(n.Args[1], ints, s)
	element := u.term(n.Args[2], point, Sort{})
	if element.Kind == Value {
		element.Kind = Data | Array
	}
	return term{form("build", shape.text, point.value.text, element.text), Sort{Kind: Array, Item: new(element.plain())}}
}

// at checks put too.
func (u *Unit) at(n *expr.Node, s *scope, _ Sort) term {
	array, point := u.want(n.Args[0], s, Sort{Kind: Array | Value | Data}), u.want(n.Args[1], s, ints)
	element := array.item()
	if array.is(Value | Data) {
		element = data
	}
	if len(n.Args) == 2 {
		return term{form("at", array.text, point.text), element}
	}
	value := u.term(n.Args[2], s, element)
	element = u.common(n.Args[1:], []term{{Sort: element}, value})
	return term{form("put", array.text, point.text, value.text), Sort{Kind: Array, Item: &element}}
}

// methods has the parameters of each method of lists.
var methods = map[string]string{
	"map": "item, value", "filter": "item, condition", "all": "item, condition", "any": "item, condition",
	"fold": "total, start, item, next_total", "sort": "a, b, a_is_before_b",
}

func (u *Unit) method(n *expr.Node, s *scope) term {
	usage, args := methods[n.Text], n.Args[1:]
	l := u.want(n.Args[0], s, aList)
	switch _, isPrimitive := primitives[n.Text]; {
	case usage == "" && isPrimitive:
		return u.errorf(n, "'%s' is not a method; write %[1]s(%v)", n.Text, n.Args[0])
	case usage == "":
		return u.errorf(n, "lists have no method '%s'; %s", n.Text, diag.Suggest(n.Text, slices.Collect(maps.Keys(methods)), "use map, filter, all, any, fold or sort"))
	case len(args) != strings.Count(usage, ",")+1:
		return u.errorf(n, "wrong number of arguments; write list.%s(%s)", n.Text, usage)
	case n.Text == "fold":
		start := u.term(args[1], s, Sort{})
		total := u.declare(args[0], start.Sort, s)
		item := u.declare(args[2], l.item(), total)
		next := u.term(args[3], item, start.Sort)
		return term{form("fold", l.text, total.value.text, start.text, item.value.text, next.text), u.common([]*expr.Node{args[1], args[3]}, []term{start, next})}
	}
	parts := []string{l.text}
	for _, name := range args[:len(args)-1] {
		s = u.declare(name, l.item(), s)
		parts = append(parts, s.value.text)
	}
	if n.Text == "map" {
		body := u.term(args[1], s, Sort{})
		return term{form("map", append(parts, body.text)...), ListOf(body.plain())}
	}
	t := term{form(n.Text, append(parts, u.want(args[len(args)-1], s, condition).text)...), ListOf(l.item())}
	if n.Text == "all" || n.Text == "any" {
		t.Sort = boolean
	}
	return t
}
