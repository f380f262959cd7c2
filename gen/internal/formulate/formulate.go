// Package formulate type-checks the expressions of let, requires, compute, Is and
// Fits, and writes them as the formulas that internal/formula runs.
package formulate

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/internal/table"
)

// MaxParts bounds the parts of one op's formulas, once functions are expanded.
const MaxParts = 50_000

// Function is one of a spec's functions.
type Function struct {
	Name   string
	Params []string
	Body   *expr.Node
	// Used is set once a call of it has been checked.
	Used bool
}

// Names finds what a spec and its dialects define.
type Names interface {
	// Function returns the one that a call means, or else a way to list the names that there are.
	Function(call *expr.Node) (f *Function, known func() []string)
	// Def returns the dialect's type or attribute of that name, or nil.
	Def(name *expr.Node) *Def
	// ExactType returns the text of the one type that a name stands for, or "".
	ExactType(name *expr.Node) string
	// Test returns a constraint and whether it is on types, or nil after reporting why it cannot.
	Test(constraint *expr.Node) (test *table.Constraint, onTypes bool)
	// Params returns the names of the parameters of all the types and attributes in sight.
	Params() []string
}

// Formula is an expression that has been checked.
type Formula struct {
	Text string
	Sort Sort
	Uses
}

// Uses is what a formula needs besides attributes.
type Uses struct {
	// Reads has the operands and results.
	Reads []table.Ref
	// Free says that it has a "_", and Constants that the verifier looks at what defines an operand.
	Regions, Outside, Symbols, Free, Constants bool
}

func (u *Uses) add(more Uses) {
	for _, ref := range more.Reads {
		if !slices.Contains(u.Reads, ref) {
			u.Reads = append(u.Reads, ref)
		}
	}
	u.Regions, u.Outside, u.Symbols, u.Free = u.Regions || more.Regions, u.Outside || more.Outside, u.Symbols || more.Symbols, u.Free || more.Free
	u.Constants = u.Constants || more.Constants
}

// Unit collects the formulas of one op, type or attribute.
type Unit struct {
	Table *table.Formulas
	names Names
	errs  *diag.List
	// fields and lets are in scope except inside a function.
	fields map[string]Field
	lets   map[string]*let
	// calls is the functions being expanded, outermost first.
	calls []call
	uses  Uses
	parts int
}

type let struct {
	source  *expr.Node
	started bool
	index   int
	formula *Formula
}

type call struct {
	*Function
	site *expr.Node
}

// scope is the variables that are bound, innermost first.
type scope struct {
	name  string
	value term
	outer *scope
}

// term is a part of a formula.
type term struct {
	text string
	Sort
}

var broken = term{"0", anything}

// NewUnit returns a unit over some fields. It checks the lets, which may come in any order.
func NewUnit(names Names, errs *diag.List, fields []Field, lets map[string]*expr.Node) *Unit {
	u := &Unit{Table: &table.Formulas{Variables: len(lets)}, names: names, errs: errs, fields: map[string]Field{}, lets: map[string]*let{}}
	for _, f := range fields {
		u.fields[f.Name] = f
	}
	for name, source := range lets {
		u.lets[name] = &let{source: source}
	}
	for _, name := range slices.Sorted(maps.Keys(lets)) {
		u.Let(name)
	}
	return u
}

// Let returns a let and its position among the table's, or nil if there is none yet.
func (u *Unit) Let(name string) (*Formula, int) {
	l := u.lets[name]
	if l == nil {
		return nil, 0
	}
	if !l.started {
		l.started = true
		f := u.Check(l.source)
		// The runtime needs each let after those that it reads.
		l.formula, l.index, u.Table.Lets = &f, len(u.Table.Lets), append(u.Table.Lets, f.Text)
	}
	return l.formula, l.index
}

// Check returns an expression, which may be nil after a mistake, as a formula.
func (u *Unit) Check(n *expr.Node) Formula {
	if n == nil {
		return Formula{Text: broken.text, Sort: anything}
	}
	outer := u.uses
	defer func() { u.uses = outer }()
	u.uses = Uses{}
	t := u.term(n, nil, Sort{})
	return Formula{t.text, t.Sort, u.uses}
}

// CheckFunction checks a function by itself, as far as that goes without its arguments.
func CheckFunction(names Names, errs *diag.List, f *Function) {
	u := NewUnit(names, errs, nil, nil)
	var params *scope
	for _, name := range f.Params {
		params = &scope{name, term{u.newVariable(), anything}, params}
	}
	u.calls = []call{{Function: f}}
	u.term(f.Body, params, Sort{})
}

func (u *Unit) errorf(n *expr.Node, format string, args ...any) term {
	if len(u.calls) > 0 && u.calls[0].site != nil {
		format, args = format+" (in the call of '%s' at %v)", append(args, u.calls[0].Name, u.calls[0].site.Pos())
	}
	u.errs.Addf(n.Pos(), format, args...)
	return broken
}

func (u *Unit) newVariable() string {
	u.Table.Variables++
	return "$" + strconv.Itoa(u.Table.Variables-1)
}

func form(head string, args ...string) string {
	return "(" + strings.Join(append([]string{head}, args...), " ") + ")"
}

func texts(terms []term) []string {
	list := make([]string, len(terms))
	for i, t := range terms {
		list[i] = t.text
	}
	return list
}

// term checks an expression. peer is the sort of what it will be compared with,
// which may make a name a case of an enum.
func (u *Unit) term(n *expr.Node, s *scope, peer Sort) term {
	u.parts++
	if u.parts == MaxParts {
		u.errorf(n, "with their functions expanded, the formulas have over %d parts; name what repeats under 'let'", MaxParts)
	}
	if u.parts >= MaxParts {
		return broken
	}
	switch n.Kind {
	case expr.Number:
		return u.number(n)
	case expr.String:
		if value, isCase := parseCase(peer, n.Text); isCase {
			return value
		}
		return term{strconv.Quote(n.Text), Sort{Kind: Text}}
	case expr.Name:
		return u.name(n, s, peer)
	case expr.Operator:
		return u.operator(n, s, peer)
	case expr.Member:
		return u.member(n, u.term(n.Args[0], s, Sort{}))
	case expr.Method:
		return u.method(n, s)
	case expr.Index:
		l := u.want(n.Args[0], s, aList)
		if n.Args[1].Kind == expr.Number && n.Args[1].Text[0] == '-' {
			return u.errorf(n.Args[1], "an index counts from 0; for the last item write list[len(list) - 1]")
		}
		return term{form("index", l.text, u.want(n.Args[1], s, integer).text), l.item()}
	case expr.Slice:
		parts := []term{u.want(n.Args[0], s, aList)}
		for _, bound := range n.Args[1:] {
			parts = append(parts, u.want(bound, s, integer))
		}
		return term{form("slice", texts(parts)...), ListOf(parts[0].item())}
	}
	return u.call(n, s, peer)
}

// want checks an expression that must be of some sort.
func (u *Unit) want(n *expr.Node, s *scope, want Sort) term {
	t := u.term(n, s, want)
	if !t.Fits(want) && !(t.literal && want.Kind == number.Kind) {
		return u.errorf(n, "'%v' is %v, but %v is needed here; %s", n, t.Sort, want, Advice(t.Sort, want))
	}
	return t
}

// Advice says how to get from one sort to another.
func Advice(got, want Sort) string {
	switch {
	case got.Kind == List && want.Kind == List:
		return "for each item, " + Advice(got.item(), want.item())
	case got.Kind == List:
		return "take one item with [i], or use all, any, sum or len"
	case want.Kind == List && got.is(Value|Type|Array):
		return "use shape(...) for its sizes"
	case want.Kind == List:
		return "write list(...)"
	case (got.Shaped || got.Kind == Array) && want.Kind&(Data|Int) != 0:
		return "take one element with at(..., point)"
	case got.is(Data|Value|Bool) && want.Kind == Int:
		return "write int(...)"
	case got.Kind == Int && want.Kind&Data != 0 && want.Kind != typed.Kind:
		return "compare it for a condition, or write convert(..., type) for data"
	case got.Kind == Value && want.Kind == Type, got.Kind == Type && want.Kind == Value:
		return "write type(...) for a value's type"
	}
	return "correct the expression"
}

func (u *Unit) number(n *expr.Node) term {
	if value, err := strconv.ParseInt(n.Text, 0, 64); err == nil {
		if digits := strings.TrimPrefix(n.Text, "-"); len(digits) > 1 && digits[0] == '0' && digits[1] <= '9' {
			return u.errorf(n, "'%s' would be read as octal; drop the leading zero", n.Text)
		}
		return term{strconv.FormatInt(value, 10), Sort{Kind: Int, literal: true}}
	}
	if _, err := strconv.ParseFloat(n.Text, 64); err != nil {
		return u.errorf(n, "'%s' is not a number that 64 bits can hold; correct it", n.Text)
	}
	return dataLiteral(n.Text)
}

func dataLiteral(text string) term {
	return term{form("number", strconv.Quote(text)), Sort{Kind: Data, literal: true}}
}

func parseCase(peer Sort, name string) (term, bool) {
	enum := cmp.Or(peer.Enum, peer.item().Enum)
	if enum == nil {
		return broken, false
	}
	value, ok := enum.Parse(name)
	return term{strconv.FormatInt(int64(value), 10), Sort{Kind: Int, Enum: enum, literal: true}}, ok
}

// local returns a variable, a let or a field.
func (u *Unit) local(n *expr.Node, s *scope) (term, bool) {
	for ; s != nil; s = s.outer {
		if s.name == n.Text {
			return s.value, true
		}
	}
	if len(u.calls) > 0 {
		return broken, false
	}
	if u.lets[n.Text] != nil {
		f, index := u.Let(n.Text)
		if f == nil {
			return u.errorf(n, "'%s' is defined in terms of itself; break the cycle", n.Text), true
		}
		u.uses.add(f.Uses)
		return term{"$" + strconv.Itoa(index), f.Sort.plain()}, true
	}
	f, found := u.fields[n.Text]
	switch f.Ref.Part {
	case table.Operand, table.Result:
		u.uses.add(Uses{Reads: []table.Ref{f.Ref}})
	case table.Region:
		u.uses.Regions = true
	}
	return u.unwrap(form(string(f.Ref.Part), strconv.Itoa(f.Ref.Index)), f), found
}

// unwrap reads a flag as a condition, and an enum as its value.
func (u *Unit) unwrap(stored string, f Field) term {
	t := term{stored, f.Sort}
	switch {
	case t.Unit:
		t.text = form("==", stored, "(true)")
	case t.Held:
		t.text, t.Held = form("member", stored, `"value"`), false
	case t.item().Held:
		v, item := u.newVariable(), t.item()
		item.Held = false
		t = term{form("map", stored, v, form("member", v, `"value"`)), ListOf(item)}
	}
	if f.Optional && !t.Unit && t.text != stored {
		t.text = form("select", form("present", stored), t.text, stored)
	}
	return t
}

// isLocal reports whether the first part of a name is a variable, a let or a field.
func (u *Unit) isLocal(n *expr.Node, s *scope) bool {
	first, _, _ := strings.Cut(n.Text, ".")
	return slices.Contains(u.localNames(s), first)
}

func (u *Unit) localNames(s *scope) (names []string) {
	for ; s != nil; s = s.outer {
		names = append(names, s.name)
	}
	if len(u.calls) > 0 {
		return names
	}
	return slices.AppendSeq(slices.AppendSeq(names, maps.Keys(u.lets)), maps.Keys(u.fields))
}

var constants = map[string]term{
	"true": {"(true)", boolean}, "false": {"(false)", boolean}, "dynamic": {"(dynamic)", integer}, "absent": {"(absent)", anything},
	"nan": dataLiteral("nan"), "inf": dataLiteral("inf"), "_": {"(free)", aType},
	"unknown": {"(unknown)", anything}, "poison": {"(poison)", anything},
}

func (u *Unit) name(n *expr.Node, s *scope, peer Sort) term {
	if t, found := u.local(n, s); found {
		return t
	}
	if u.isLocal(n, s) {
		return u.term(n.Undotted(), s, peer)
	}
	if value, isCase := parseCase(peer, n.Text); isCase {
		return value
	}
	if t, found := constants[n.Text]; found {
		u.uses.Free = u.uses.Free || n.Text == "_"
		return t
	}
	if text := u.names.ExactType(n); text != "" {
		return term{form("exact", strconv.Quote(text)), Sort{Kind: Type, Def: u.names.Def(n)}}
	}
	if len(u.calls) > 0 && u.calls[0].site == nil && peer.Kind == Any {
		return broken // it may be a case of an argument's enum
	}
	known := u.localNames(s)
	if enum := cmp.Or(peer.Enum, peer.item().Enum); enum != nil {
		known = append(known, enum.Spellings()...)
	}
	if len(u.calls) > 0 {
		return u.errorf(n, "unknown name '%s', since a function sees only its params; %s", n.Text, diag.Suggest(n.Text, known, "pass it as one"))
	}
	first, _, _ := strings.Cut(n.Text, ".")
	return u.errorf(n, "unknown name '%s'; %s", first, diag.Suggest(first, known, "use a field, a let, a variable or one type such as I32"))
}

// builtinMembers has the parts of builtin types, attributes and ops.
var builtinMembers = map[Kind]map[string]Sort{
	Type: {
		"element": aType, "inputs": ListOf(aType), "results": ListOf(aType), "types": ListOf(aType),
		"encoding": {Kind: Attr}, "layout": {Kind: Attr}, "memory_space": {Kind: Attr},
	},
	Attr: {"inputs": integer, "symbols": integer, "results": integer},
	Op:   {"name": {Kind: Text}, "operands": ListOf(aType), "results": ListOf(aType)},
}

func (u *Unit) member(n *expr.Node, owner term) term {
	text := form("member", owner.text, strconv.Quote(n.Text))
	var known []string
	switch {
	case owner.Def != nil:
		for _, param := range owner.Def.Params() {
			if param.Name == n.Text {
				return u.unwrap(text, param)
			}
			known = append(known, param.Name)
		}
	case owner.is(Type | Value):
		known = u.names.Params()
		if slices.Contains(known, n.Text) {
			return term{text, anything}
		}
		if sort, found := builtinMembers[Type][n.Text]; found {
			return term{text, sort}
		}
		known = slices.AppendSeq(known, maps.Keys(builtinMembers[Type]))
	case owner.Kind == Attr || owner.Kind == Op:
		if sort, found := builtinMembers[owner.Kind][n.Text]; found {
			return term{text, sort}
		}
		return term{text, anything}
	case owner.Kind&(Type|Value|Attr|Op) != 0:
		return term{text, anything}
	}
	return u.errorf(n, "'%v' is %v, and has no parameter '%s'; %s", n.Args[0], owner.Sort, n.Text, diag.Suggest(n.Text, known, "for sizes use shape(...) or rank(...)"))
}
