package model

// This file checks the expressions of semantics and rules, and gives each
// number in them its type.

import (
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/formulate"
	"github.com/opgen/opgen/gen/internal/rulecheck"
	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
)

// untyped is the like of a number that is still to take a type.
const untyped = -3

// maxCallDepth is where calls are taken to recurse.
const maxCallDepth = 64

// sort is what is known of an expression's type.
type sort struct {
	// like is the variable whose type it is, or table.BoolType, table.Int64Type or untyped.
	like                 int
	mayBeInt, mayBeFloat bool
	enum                 *Enum
}

var (
	boolSort    = sort{like: table.BoolType, mayBeInt: true}
	untypedSort = sort{like: untyped, mayBeInt: true, mayBeFloat: true}
)

// variable is a name that an expression may use.
type variable struct {
	sort
	index  int
	isAttr bool
	// unreadable, if set, says why only its type may be used.
	unreadable string
	// read is set once an expression uses its value.
	read bool
	// isList marks the values of a variadic operand.
	isList bool
}

// sortOf returns the sort of a field that is the variable index.
func (r *resolver) sortOf(f *Field, index int) sort {
	c := f.constraint
	switch {
	case c == nil:
		return sort{like: index, mayBeInt: true, mayBeFloat: true}
	case c.enum != nil:
		return sort{like: table.Int64Type, mayBeInt: true, enum: c.enum}
	case c.value.Kind == UnitValue || c.value.Kind == BoolValue:
		return boolSort
	case !c.isType:
		return sort{index, r.mayHold(c.test, class("integer attr")), r.mayHold(c.test, class("float attr")), nil}
	}
	return sort{index, r.mayHold(c.test, like(anyOf(class("integer"), class("index")))), r.mayHold(c.test, like(class("float"))), nil}
}

type typer struct {
	*resolver
	vars map[string]*variable
	// guards gets each is(...), whose variable newGuard makes.
	guards   *[]table.Guard
	newGuard func() int
	// depth counts the functions being expanded, and parts what has been checked.
	depth, parts int
}

type typed struct {
	table.Expr
	sort
}

func call(op string, args ...table.Expr) table.Expr { return table.Expr{Op: op, Args: args} }

// expression checks n as a value of the wanted sort.
func (t *typer) expression(n *expr.Node, want sort) table.Expr {
	before := t.mistakes()
	e := t.infer(n, want.enum)
	if t.mistakes() == before {
		t.settle(n, &e, want)
	}
	return e.Expr
}

// settle gives an untyped expression the wanted type, and checks a typed one against it.
func (t *typer) settle(n *expr.Node, e *typed, want sort) {
	switch {
	case !(e.mayBeInt && want.mayBeInt || e.mayBeFloat && want.mayBeFloat):
		t.errorf(n.Pos(), "'%v' is not %s, which is needed here; convert it, or use another primitive", n, want.describe())
	case e.enum != nil && want.enum != nil && e.enum != want.enum:
		t.errorf(n.Pos(), "'%v' is a %s, but a %s is needed here; use one of that enum's cases", n, e.enum.Table.Name, want.enum.Table.Name)
	case e.like == untyped && want.like != untyped:
		fix(&e.Expr, want.like)
		e.sort = want
	}
}

func (s sort) describe() string {
	switch {
	case s.like == table.BoolType:
		return "a condition"
	case s.mayBeInt && s.mayBeFloat:
		return "a number"
	case s.mayBeInt:
		return "an integer"
	}
	return "a float"
}

func fix(e *table.Expr, like int) {
	if e.Index == untyped {
		e.Index = like
	}
	for i := range e.Args {
		fix(&e.Args[i], like)
	}
}

func (t *typer) infer(n *expr.Node, enum *Enum) typed {
	t.parts++
	if t.parts == formulate.MaxParts {
		t.errorf(n.Pos(), "with its functions expanded, the expression has over %d parts; simplify it", formulate.MaxParts)
	}
	if t.parts >= formulate.MaxParts {
		return typed{sort: untypedSort}
	}
	switch n.Kind {
	case expr.Number:
		return t.number(n)
	case expr.Name:
		return t.name(n, enum)
	case expr.Call, expr.Operator:
		return t.apply(n, enum)
	}
	t.errorf(n.Pos(), "'%v' cannot be computed; use fields, numbers and primitives", n)
	return typed{sort: untypedSort}
}

func number(text string, s sort) typed {
	return typed{table.Expr{Op: table.NumberExpr, Text: text, Index: s.like}, s}
}

func (t *typer) number(n *expr.Node) typed {
	if v, ok := new(big.Int).SetString(n.Text, 0); ok {
		t.warnOfLeadingZero(n.Text, n.Pos(), 8)
		return number(v.String(), untypedSort)
	}
	if _, err := strconv.ParseFloat(n.Text, 64); err != nil {
		t.errorf(n.Pos(), "'%s' is not a number that a float64 can hold; correct it", n.Text)
	}
	return number(n.Text, sort{like: untyped, mayBeFloat: true})
}

func (t *typer) name(n *expr.Node, enum *Enum) typed {
	known := slices.Collect(maps.Keys(t.vars))
	if v := t.vars[n.Text]; v != nil {
		v.read = true
		if v.unreadable != "" {
			t.errorf(n.Pos(), "the value of '%s' cannot be used here: %s", n.Text, v.unreadable)
		}
		return typed{table.Expr{Op: table.VarExpr, Index: v.index}, v.sort}
	}
	if enum != nil {
		if v, ok := enum.Table.Parse(n.Text); ok {
			return number(strconv.FormatUint(v, 10), sort{like: table.Int64Type, mayBeInt: true, enum: enum})
		}
		known = append(known, enum.Table.Spellings()...)
	}
	switch n.Text {
	case "true":
		return number("1", boolSort)
	case "false":
		return number("0", boolSort)
	case "nan", "inf":
		return number(n.Text, sort{like: untyped, mayBeFloat: true})
	}
	t.errorf(n.Pos(), "unknown name '%s'; %s", n.Text, diag.Suggest(n.Text, known, "use a field, a variable or a case"))
	return typed{sort: untypedSort}
}

// typeArgument resolves a variable whose type alone is used.
func (t *typer) typeArgument(n *expr.Node) typed {
	if v := t.vars[n.Text]; n.Kind == expr.Name && v != nil && !v.isList {
		return typed{table.Expr{Op: table.VarExpr, Index: v.index}, v.sort}
	}
	t.errorf(n.Pos(), "'%v' must be a field or variable, for its type; %s", n, diag.Suggest(n.Text, slices.Collect(maps.Keys(t.vars)), "name one"))
	return typed{sort: untypedSort}
}

// enumIn returns the enum of the first variable among some expressions that has one.
func (t *typer) enumIn(nodes []*expr.Node) *Enum {
	for _, n := range nodes {
		if v := t.vars[n.Text]; n.Kind == expr.Name && v != nil && v.enum != nil {
			return v.enum
		} else if n.Is(expr.Operator, "&") || n.Is(expr.Operator, "|") {
			if enum := t.enumIn(n.Args); enum != nil {
				return enum
			}
		}
	}
	return nil
}

var signedOrders = map[string]string{"<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}

var specialForms = map[string]string{"width": "field", "precision": "field", "is": "field, Constraint", "match": "x, case, value, case, value, ..."}

func (t *typer) apply(n *expr.Node, enum *Enum) typed {
	name := strings.TrimPrefix(n.Text, "builtin.")
	if n.Kind == expr.Operator && len(n.Args) == 1 {
		name = "unary" + name
	}
	f, functions := formulaNames{t.resolver}.Function(n)
	switch p := eval.Primitives[name]; {
	case f != nil:
		return t.expand(n, f, enum)
	case name == "is" && len(n.Args) == 2:
		return t.guard(n)
	case (name == table.WidthExpr || name == table.PrecisionExpr) && len(n.Args) == 1:
		return typed{table.Expr{Op: name, Index: untyped, Args: []table.Expr{t.typeArgument(n.Args[0]).Expr}}, untypedSort}
	case name == "match" && len(n.Args) >= 3 && len(n.Args)%2 == 1:
		return t.match(n, enum)
	case specialForms[name] != "":
		t.errorf(n.Pos(), "wrong arguments; write %s(%s)", name, specialForms[name])
	case p == nil && rulecheck.ForIntegers[name] != "":
		t.errorf(n.Pos(), "'%s' does not say how to read the bits; use %s", name, rulecheck.ForIntegers[name])
	case p == nil:
		known := slices.DeleteFunc(slices.Collect(maps.Keys(eval.Primitives)), func(name string) bool { return !identifier.MatchString(name) })
		t.errorf(n.Pos(), "unknown primitive '%s'; %s", n.Text, diag.Suggest(n.Text, slices.AppendSeq(append(known, functions()...), maps.Keys(specialForms)), "an op's name starts with its dialect's"))
	case len(n.Args) != len(p.Params):
		t.errorf(n.Pos(), "%s takes %d arguments, not %d; correct the call", n.Text, len(p.Params), len(n.Args))
	default:
		return t.primitive(n, name, p, enum)
	}
	return typed{sort: untypedSort}
}

func (t *typer) primitive(n *expr.Node, name string, p *eval.Primitive, enum *Enum) typed {
	if found := t.enumIn(n.Args); found != nil && name != "select" {
		enum = found
	}
	before, common := t.mistakes(), untypedSort
	args, values := make([]typed, len(n.Args)), []int(nil)
	for i, arg := range n.Args {
		switch kind := eval.Kind(p.Params[i]); kind {
		case eval.TypeOnly:
			args[i] = t.typeArgument(arg)
		case eval.Condition:
			args[i].Expr = t.expression(arg, boolSort)
		default:
			args[i], values = t.infer(arg, enum), append(values, i)
			if kind == eval.Attribute && t.mistakes() == before && (name == "has" && args[i].enum == nil || name == "present" && (t.vars[arg.Text] == nil || !t.vars[arg.Text].isAttr)) {
				t.errorf(arg.Pos(), "%s is for attributes and their cases, and '%v' is neither; name one", name, arg)
			}
			if common.like == untyped && args[i].like != untyped {
				common = args[i].sort
			}
			common.mayBeInt, common.mayBeFloat = common.mayBeInt && kind != eval.Real, common.mayBeFloat && kind != eval.Integer
		}
	}
	// Widths and whole numbers have no bits to misread, so there an order means what it says.
	if signed := signedOrders[name]; signed != "" && common.like == untyped && args[0].mayBeInt && args[1].mayBeInt {
		name, common = signed, sort{like: untyped, mayBeInt: true}
	}
	// A test of types may choose between an integer and a float.
	byType := name == "select" && t.testsTypes(args[0].Expr)
	if byType {
		common.mayBeInt, common.mayBeFloat = args[1].mayBeInt || args[2].mayBeInt, args[1].mayBeFloat || args[2].mayBeFloat
	}
	if len(values) > 0 && !common.mayBeInt && !common.mayBeFloat && name != "present" && t.mistakes() == before {
		advice := "convert it, or use another primitive"
		if rulecheck.ForIntegers[name] != "" {
			advice = "for integers use " + rulecheck.ForIntegers[name]
		}
		t.errorf(n.Pos(), "'%s' does not apply to the type of '%v'; %s", n.Text, n.Args[values[0]], advice)
	}
	if common.like == untyped && (p.Result == eval.Condition || p.Result == eval.TypeOnly) {
		common.like = table.Int64Type
	}
	result := typed{call(name), common}
	for i := range args {
		if slices.Contains(values, i) && name != "present" && t.mistakes() == before {
			t.settle(n.Args[i], &args[i], common)
			result.mayBeInt = result.mayBeInt && (args[i].mayBeInt || byType)
		}
		result.Args = append(result.Args, args[i].Expr)
	}
	switch p.Result {
	case eval.Condition:
		result.sort = boolSort
	case eval.TypeOnly:
		result.sort = args[len(args)-1].sort
	}
	return result
}

// match is a chain of selects that gives poison if no case is met.
func (t *typer) match(n *expr.Node, enum *Enum) typed {
	subject, before := t.infer(n.Args[0], nil), t.mistakes()
	if subject.like == untyped {
		t.settle(n.Args[0], &subject, sort{like: table.Int64Type, mayBeInt: true})
	}
	var cases []table.Expr
	var arms []typed
	common := untypedSort
	for i := 1; i < len(n.Args); i += 2 {
		cases, arms = append(cases, t.expression(n.Args[i], subject.sort)), append(arms, t.infer(n.Args[i+1], enum))
		if common.like == untyped {
			common = arms[len(arms)-1].sort
		}
	}
	result := call("unreachable", number("0", common).Expr)
	for i, arm := range slices.Backward(arms) {
		if t.mistakes() == before {
			t.settle(n.Args[2*i+2], &arm, common)
		}
		result = call("select", call("==", subject.Expr, cases[i]), arm.Expr, result)
	}
	return typed{result, common}
}

func isOpName(n *expr.Node) bool { return n.Kind == expr.Call && strings.Contains(n.Text, ".") }

func (t *typer) expand(n *expr.Node, f *formulate.Function, enum *Enum) typed {
	f.Used = true
	switch {
	case f.Body == nil:
	case len(n.Args) != len(f.Params):
		t.errorf(n.Pos(), "wrong number of arguments; write %s(%s)", n.Text, strings.Join(f.Params, ", "))
	case t.depth == maxCallDepth:
		t.errorf(n.Pos(), "'%s' calls itself, and functions cannot; spell it out", f.Name)
		t.parts = formulate.MaxParts
	default:
		args := map[string]*expr.Node{}
		for i, param := range f.Params {
			args[param] = n.Args[i]
		}
		t.depth++
		defer func() { t.depth-- }()
		return t.infer(f.Body.Replace(args), enum)
	}
	return typed{sort: untypedSort}
}

// guard is is(x, Constraint) or is(element(x), Constraint).
func (t *typer) guard(n *expr.Node) typed {
	before := t.mistakes()
	subject, ofElement := unwrap(n.Args[0], "element")
	g := table.Guard{Of: t.typeArgument(subject).Index, Element: ofElement, Test: t.resolver.typeTest(n.Args[1])}
	if v := t.vars[subject.Text]; v != nil && v.isAttr {
		t.errorf(subject.Pos(), "'%s' is an attribute, and is(...) tests the type of a value; name one", subject.Text)
	}
	if t.mistakes() > before || g.Test == nil {
		return typed{sort: boolSort}
	}
	for _, other := range *t.guards {
		if other.Of == g.Of && other.Element == g.Element && reflect.DeepEqual(other.Test, g.Test) {
			return typed{table.Expr{Op: table.VarExpr, Index: other.Var}, boolSort}
		}
	}
	g.Var = t.newGuard()
	*t.guards = append(*t.guards, g)
	return typed{table.Expr{Op: table.VarExpr, Index: g.Var}, boolSort}
}

func (t *typer) testsTypes(e table.Expr) bool {
	isGuard := e.Op == table.VarExpr && slices.ContainsFunc(*t.guards, func(g table.Guard) bool { return g.Var == e.Index })
	return isGuard || e.Op == "is_float" || slices.ContainsFunc(e.Args, t.testsTypes)
}
