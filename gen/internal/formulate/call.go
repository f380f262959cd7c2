package formulate

// This file checks calls: of a spec's functions, of its types, and of primitives.

import (
	"go/token"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
)

// primitive has its parameters' sorts and its result's, or else a check of its own.
type primitive struct {
	usage    string
	min, max int
	params   []Sort
	result   Sort
	check    func(u *Unit, n *expr.Node, s *scope, peer Sort) term
}

const many = 1 << 20

// simple returns a primitive. A parameter in brackets in its usage may be left out.
func simple(usage string, result Sort, params ...Sort) primitive {
	return primitive{usage, len(params) - strings.Count(usage, "["), len(params), params, result, nil}
}

func special(usage string, min, max int, check func(*Unit, *expr.Node, *scope, Sort) term) primitive {
	return primitive{usage: usage, min: min, max: max, check: check}
}

var primitives map[string]primitive

func init() {
	shaped, types, region := Sort{Kind: typed.Kind | Array}, ListOf(typed), Sort{Kind: Region}
	primitives = map[string]primitive{
		"type": special("x", 1, 1, (*Unit).typeOf), "is": special("type, Constraint", 2, 2, (*Unit).is),
		"shape": simple("x", ints, shaped), "rank": simple("x", integer, shaped), "element": simple("x", aType, typed),
		"declared": simple("x", ints, typed), "scalable": simple("x", ListOf(boolean), typed), "width": simple("x", integer, typed),
		"strides": simple("memref", ints, typed), "offset": simple("memref", integer, typed), "is_strided": simple("memref", boolean, typed),
		"fits":   simple("a, b", boolean, typed, typed),
		"Tensor": simple("shape, element, [encoding]", aType, ints, typed, anything), "Vector": simple("shape, element, [scalable]", aType, ints, typed, ListOf(boolean)),
		"MemRef":  simple("shape, element, [layout], [memory_space]", aType, ints, typed, anything, anything),
		"Complex": simple("element", aType, typed), "WithElement": simple("type, element", aType, typed, typed), "Tuple": simple("types", aType, types),
		"Function": simple("inputs, results", aType, types, types), "Integer": simple("width", aType, integer),
		"precision": simple("x", integer, typed),
		"Assumed":   simple("element", aType, typed),
		"Strided":   simple("strides, offset", Sort{Kind: Attr}, ints, integer),
		"arguments": simple("region", ListOf(aType), region), "yields": simple("region", ListOf(aType), region),
		"map_dims": simple("map", ints, Sort{Kind: Attr}), "parent": simple("", Sort{Kind: Op}), "symbol": simple("name", Sort{Kind: Op}, Sort{Kind: Attr | Text}),
		"blocks": simple("region", integer, region), "starts_with": simple("string, prefix", boolean, Sort{Kind: Text}, Sort{Kind: Text}),
		"includes": simple("string, part", boolean, Sort{Kind: Text}, Sort{Kind: Text}), "group_sizes": special("operand", 1, 1, (*Unit).groupSizes),
		"characters": simple("string", ints, Sort{Kind: Text}), "constant": special("operand", 1, 1, (*Unit).constant),

		"list": special("item, ...", 0, many, (*Unit).list), "concat": special("list, ...", 1, many, (*Unit).concat),
		"len": simple("list", integer, aList), "range": simple("[start], end", ints, integer, integer), "sorted": simple("integers", ints, ints),
		"distinct": simple("list", boolean, aList), "reversed": special("list", 1, 1, sameSort(aList)),
		"contains": special("list, item", 2, 2, (*Unit).search), "position": special("list, item", 2, 2, (*Unit).search),
		"sum": simple("integers", integer, ints), "product": simple("integers", integer, ints),
		"min": special("integer, ...", 1, many, (*Unit).extreme), "max": special("integer, ...", 1, many, (*Unit).extreme),
		"merge": simple("shapes", ints, ListOf(ints)), "mixed": simple("static, values", ints, ints, aList),
		"or_dynamic": special("size", 1, 1, sameSort(Sort{Kind: Int | List})),

		"select": special("condition, then, else", 3, 3, (*Unit).choose), "match": special("x, case, value, ...", 3, many, (*Unit).match),
		"let": special("name, value, body", 3, 3, (*Unit).let), "has": special("flags, flag", 2, 2, (*Unit).has), "present": special("field", 1, 1, (*Unit).present),

		"build": special("shape, point, element", 3, 3, (*Unit).build), "at": special("array, point", 2, 2, (*Unit).at),
		"put": special("array, point, element", 3, 3, (*Unit).at), "points": simple("shape", ListOf(ints), ints),
		"apply": simple("region, arguments", ListOf(Sort{Kind: Value}), region, aList),
		"int":   special("data", 1, 1, (*Unit).convert), "convert": special("x, type", 2, 2, (*Unit).convert), "abs": special("x", 1, 1, (*Unit).abs),
		"inexact": special("condition, x", 2, 2, (*Unit).inexact), "undefined": special("reason, value, ...", 1, many, (*Unit).undefined),
		"complex": simple("real, imaginary", data, number, number), "real": simple("z", data, number), "imag": simple("z", data, number),
	}
}

func primitiveName(n *expr.Node) string { return strings.TrimPrefix(n.Text, "builtin.") }

// call goes by the user's names first, so that they hide primitives.
func (u *Unit) call(n *expr.Node, s *scope, peer Sort) term {
	if strings.Contains(n.Text, ".") && u.isLocal(n, s) {
		return u.method(n.Undotted(), s)
	}
	f, functions := u.names.Function(n)
	if f != nil {
		return u.expand(n, f, s, peer)
	}
	if def := u.names.Def(n); def != nil {
		return u.instantiate(n, def, s)
	}
	name := primitiveName(n)
	p, found := primitives[name]
	switch {
	case !found && eval.Primitives[name] != nil && token.IsIdentifier(name):
		return u.onData(n, eval.Primitives[name], s)
	case !found && strings.Contains(name, "."):
		return u.method(n.Undotted(), s)
	case !found && methods[name] != "":
		return u.errorf(n, "'%s' is a method of lists; write list.%[1]s(%s)", name, methods[name])
	case !found:
		known := slices.AppendSeq(slices.AppendSeq(functions(), maps.Keys(primitives)), maps.Keys(eval.Primitives))
		return u.errorf(n, "unknown function '%s'; %s", n.Text, diag.Suggest(n.Text, known, "define it under 'functions'"))
	case len(n.Args) < p.min || len(n.Args) > p.max:
		return u.errorf(n, "wrong number of arguments; write %s(%s)", name, p.usage)
	case p.check != nil:
		return p.check(u, n, s, peer)
	}
	u.uses.add(Uses{Outside: name == "parent" || name == "symbol", Symbols: name == "symbol"})
	args := make([]string, len(n.Args))
	for i, arg := range n.Args {
		args[i] = u.want(arg, s, p.params[i]).text
	}
	return term{form(name, args...), p.result}
}

// bind puts a value in scope. Unless it is as cheap as a variable, it is computed once, when first read.
func (u *Unit) bind(name string, value term, outer *scope) (inner *scope, wrap func(body string) string) {
	if value.literal || !strings.Contains(value.text, "(") || strings.Count(value.text, "(") == 1 && !strings.Contains(value.text, "$") {
		return &scope{name, value, outer}, func(body string) string { return body }
	}
	v := u.newVariable()
	return &scope{name, term{v, value.Sort}, outer}, func(body string) string { return form("let", v, value.text, body) }
}

func (u *Unit) expand(n *expr.Node, f *Function, s *scope, peer Sort) term {
	f.Used = true
	switch {
	case f.Body == nil:
		return broken
	case len(n.Args) != len(f.Params):
		return u.errorf(n, "wrong number of arguments; write %s(%s)", n.Text, strings.Join(f.Params, ", "))
	case slices.ContainsFunc(u.calls, func(c call) bool { return c.Function == f }):
		return u.errorf(n, "'%s' calls itself, and functions cannot; use fold", f.Name)
	}
	var params *scope
	wraps := make([]func(string) string, len(n.Args))
	for i, arg := range n.Args {
		params, wraps[i] = u.bind(f.Params[i], u.term(arg, s, Sort{}), params)
	}
	u.calls = append(u.calls, call{f, n})
	body := u.term(f.Body, params, peer)
	u.calls = u.calls[:len(u.calls)-1]
	for _, wrap := range wraps {
		body.text = wrap(body.text)
	}
	return body
}

func (u *Unit) instantiate(n *expr.Node, def *Def, s *scope) term {
	params, sigil, sort := def.Params(), "#", Sort{Kind: Attr, Def: def}
	if def.IsType {
		sigil, sort.Kind = "!", Type
	}
	args, names := []string{strconv.Quote(sigil + def.Name)}, []string{}
	for i, param := range params {
		names = append(names, param.Name)
		if param.Sort.Kind == Type {
			param.Sort = aType
		}
		if i < len(n.Args) {
			args = append(args, u.want(n.Args[i], s, param.Sort).text)
		} else if param.Optional {
			args = append(args, constants["absent"].text)
		}
	}
	if len(n.Args) > len(params) || len(args) <= len(params) {
		return u.errorf(n, "wrong number of arguments; write %s(%s)", n.Text, strings.Join(names, ", "))
	}
	return term{form("new", args...), sort}
}

// onData is a primitive that eval has too.
func (u *Unit) onData(n *expr.Node, p *eval.Primitive, s *scope) term {
	if len(n.Args) != len(p.Params) {
		return u.errorf(n, "%s takes %d arguments, not %d; correct the call", n.Text, len(p.Params), len(n.Args))
	}
	args, hasData := []string{strconv.Quote(primitiveName(n))}, false
	for i, arg := range n.Args {
		want := number
		if eval.Kind(p.Params[i]) == eval.TypeOnly {
			want = typed
		}
		t := u.want(arg, s, want)
		args, hasData = append(args, t.text), hasData || !t.literal && (want.Kind == number.Kind || len(p.Params) == 1)
	}
	switch {
	case !hasData:
		return u.errorf(n, "'%v' has no data to give its numbers a type; write convert(number, type)", n)
	case p.Result == eval.Condition:
		return term{form("data", args...), boolean}
	}
	return term{form("data", args...), data}
}

func sameSort(want Sort) func(*Unit, *expr.Node, *scope, Sort) term {
	return func(u *Unit, n *expr.Node, s *scope, _ Sort) term {
		arg := u.want(n.Args[0], s, want)
		return term{form(primitiveName(n), arg.text), arg.plain()}
	}
}

func (u *Unit) typeOf(n *expr.Node, s *scope, _ Sort) term {
	arg := u.want(n.Args[0], s, typed)
	if arg.Def != nil && !arg.Def.IsType {
		arg.Def = nil
	}
	return term{form("type", arg.text), Sort{Kind: Type, Def: arg.Def}}
}

func (u *Unit) is(n *expr.Node, s *scope, _ Sort) term {
	test, onTypes := u.names.Test(n.Args[1])
	head, arg := "is", term{}
	if onTypes {
		arg = u.want(n.Args[0], s, typed)
	} else {
		head, arg = "is_attribute", u.term(n.Args[0], s, Sort{})
	}
	if test == nil || arg.text == broken.text && !onTypes {
		return broken
	}
	if !onTypes && !strings.HasPrefix(arg.text, "(attribute ") {
		return u.errorf(n.Args[1], "'%v' is a constraint on attributes, but '%v' is not an attribute field; use one on types", n.Args[1], n.Args[0])
	}
	i := slices.IndexFunc(u.Table.Tests, func(other *table.Constraint) bool { return reflect.DeepEqual(other, test) })
	if i < 0 {
		i, u.Table.Tests = len(u.Table.Tests), append(u.Table.Tests, test)
	}
	return term{form(head, arg.text, strconv.Itoa(i)), boolean}
}

func (u *Unit) present(n *expr.Node, s *scope, _ Sort) term {
	arg := u.term(n.Args[0], s, Sort{})
	if arg.Unit {
		return arg
	}
	return term{form("present", arg.text), boolean}
}

func (u *Unit) groupSizes(n *expr.Node, s *scope, _ Sort) term {
	arg := u.want(n.Args[0], s, aList)
	isUnbound := len(u.calls) > 0 && u.calls[0].site == nil // the function is checked by itself
	if arg.text != broken.text && !isUnbound && !strings.HasPrefix(arg.text, "(operand ") {
		return u.errorf(n.Args[0], "'%v' is not an operand field; name one that is Variadic(Variadic(...))", n.Args[0])
	}
	return term{form("group_sizes", arg.text), ints}
}

func (u *Unit) constant(n *expr.Node, s *scope, _ Sort) term {
	arg := u.want(n.Args[0], s, Sort{Kind: Value})
	isUnbound := len(u.calls) > 0 && u.calls[0].site == nil // the function is checked by itself
	if arg.text != broken.text && !isUnbound && !strings.HasPrefix(arg.text, "(operand ") {
		return u.errorf(n.Args[0], "'%v' is not an operand field; name one that holds a single value", n.Args[0])
	}
	u.uses.Constants = true
	return term{form("constant", arg.text), arg.Sort}
}

func (u *Unit) convert(n *expr.Node, s *scope, _ Sort) term {
	arg := u.term(n.Args[0], s, Sort{})
	if !arg.Fits(number) && !arg.Fits(integer) {
		return u.errorf(n.Args[0], "'%v' is %v, but one number is needed here; %s", n.Args[0], arg.Sort, Advice(arg.Sort, data))
	}
	if len(n.Args) == 1 {
		return term{form("int", arg.text), integer}
	}
	return term{form("convert", arg.text, u.want(n.Args[1], s, typed).text), data}
}

func (u *Unit) inexact(n *expr.Node, s *scope, peer Sort) term {
	test, arg := u.want(n.Args[0], s, condition), u.term(n.Args[1], s, peer)
	return term{form("inexact", test.text, arg.text), arg.plain()}
}

func (u *Unit) undefined(n *expr.Node, s *scope, _ Sort) term {
	args := []string{u.want(n.Args[0], s, Sort{Kind: Text}).text}
	if strings.HasPrefix(args[0], `"`) && strings.Count(args[0], "{}") != len(n.Args)-1 {
		return u.errorf(n, "the reason has %d {} for %d values; write one for each", strings.Count(args[0], "{}"), len(n.Args)-1)
	}
	for _, arg := range n.Args[1:] {
		args = append(args, u.term(arg, s, Sort{}).text)
	}
	return term{form("undefined", args...), constants["unknown"].Sort}
}

func (u *Unit) abs(n *expr.Node, s *scope, _ Sort) term {
	arg := u.term(n.Args[0], s, Sort{})
	return term{form("abs", arg.text), u.numeric(n, n.Args, arg)}
}
