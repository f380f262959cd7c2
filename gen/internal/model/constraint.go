package model

// This file evaluates constraint expressions.

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// maxConstraintSize bounds a constraint with all its names expanded.
const maxConstraintSize = 5000

// constraint is a test, with what follows from it for Go values and syntax.
// A nil one stands for a mistake that has been reported.
type constraint struct {
	test   *table.Constraint
	isType bool
	value  Value
	codec  table.Codec
	// def is the dialect's type or attribute that everything allowed is.
	def     *Parametric
	enum    *Enum
	element *constraint // of a List
	lanes   bool
	summary string
	// assumed is the type that a format or builder takes the field to have if it is not told.
	assumed string
	// unsetIsFalse marks a flag that is stored as false where it is not set.
	unsetIsFalse bool
}

// exact returns the text of the only type allowed, or else of the assumed one, or "".
func (c *constraint) exact() string {
	for _, test := range append([]*table.Constraint{c.test}, c.test.Args...) {
		if test.Kind == table.ExactType && (test == c.test || c.test.Kind == table.AllOf) {
			return test.Name
		}
	}
	return c.assumed
}

// lifted turns a constraint on types into one on the attributes that hold them.
func lifted(c *constraint) *constraint {
	holder := &constraint{test: holding("type attr", table.Typed, c.test), value: c.value, def: c.def, summary: c.summary}
	holder.codec.Kind = table.TypeValue
	if c.def != nil {
		holder.codec.Name = c.def.Name
	}
	return holder
}

func (r *resolver) defineConstraint(name diag.Str, resolve func() *constraint) {
	if other := r.constraints[name.Text]; other != nil {
		r.errorf(name.Pos, "the name '%s' already stands for what is defined at %v; rename one, or give it a go_name", name.Text, other.name.Pos)
		return
	}
	r.checkIdentifier(name)
	r.constraints[name.Text] = &lazy[*constraint]{name: name, resolve: resolve}
}

func (r *resolver) declareConstraints() {
	for _, entry := range r.file.Constraints {
		r.defineConstraint(entry.Name, func() *constraint { return r.namedConstraint(entry.Name, entry.Value) })
	}
}

func (r *resolver) namedConstraint(name diag.Str, s spec.Constraint) *constraint {
	var c constraint
	switch {
	case s.Is.IsSet():
		n := expr.Parse(s.Is, &r.universe.Errors)
		base := r.satisfiable(n, r.evaluate(n))
		if base == nil {
			return nil
		}
		c = *base
	case s.Predicate.Text == "type":
		c = *predefined("AnyType")
	case s.Predicate.Text == "attribute":
		c = *predefined("AnyAttr")
	default:
		r.errorf(name.Pos, "the constraint '%s' says nothing; give it an expression or a predicate", name.Text)
		return nil
	}
	if s.Predicate.IsSet() {
		if c.isType != (s.Predicate.Text == "type") {
			r.errorf(s.Predicate.Pos, "the expression is not about a %s; change one of the two", s.Predicate.Text)
		}
		c.test = allOf(c.test, &table.Constraint{Kind: table.Predicate, Name: r.Name + "." + name.Text})
		param := Param{"a", "ir.Attribute"}
		if c.isType {
			param = Param{"t", "ir.Type"}
		}
		r.addHook(&r.Hooks, &Hook{Role: "Predicates", Name: "is" + CamelCase(name.Text), Key: name.Text, Params: []Param{param}, Results: "bool", Pos: s.Predicate.Pos})
	}
	c.summary = strings.TrimSuffix(s.Summary.Text, ".")
	return &c
}

// satisfiable returns c, or nil after reporting that nothing meets it.
func (r *resolver) satisfiable(n *expr.Node, c *constraint) *constraint {
	if c != nil && !r.mayHold(c.test) {
		r.errorf(n.Pos(), "nothing can meet '%v'; use '|' for alternatives, or drop a part", n)
		return nil
	}
	return c
}

func size(test *table.Constraint) int {
	total := 1
	for _, arg := range test.Args {
		total += size(arg)
	}
	return total
}

func (r *resolver) evaluate(n *expr.Node) *constraint {
	if n == nil {
		return nil
	}
	var c *constraint
	switch {
	case n.Kind == expr.Name:
		return r.constraintNamed(n)
	case n.Is(expr.Operator, "|") || n.Is(expr.Call, "AnyOf"):
		c = r.combine(n, table.AnyOf)
	case n.Is(expr.Operator, "&") && len(n.Args) == 2 || n.Is(expr.Call, "AllOf"):
		c = r.combine(n, table.AllOf)
	case n.Is(expr.Operator, "!") || n.Is(expr.Call, "Not"):
		if inner := r.argument(n, nil); inner != nil && inner.isType {
			c = anyTypeWhere(wrap(table.Not, inner.test))
		} else if inner != nil {
			c = anyAttrWhere(wrap(table.Not, inner.test))
		}
	case n.Kind == expr.Call:
		c = r.apply(n)
	default:
		r.errorf(n.Pos(), "'%v' is not a constraint; combine named constraints with '|', '&' and '!'", n)
	}
	if c != nil && size(c.test) > maxConstraintSize {
		r.errorf(n.Pos(), "the constraint expands to more than %d parts; simplify it, or use a predicate", maxConstraintSize)
		return nil
	}
	return c
}

func (r *resolver) constraintNamed(n *expr.Node) *constraint {
	c, found, known := lookup(r, func(r *resolver) map[string]*lazy[*constraint] { return r.constraints }, n.Text, n.File(), n.Pos)
	if found {
		return c
	}
	c = predefined(strings.TrimPrefix(n.Text, "builtin."))
	if c == nil {
		r.errorf(n.Pos(), "unknown constraint '%s'; %s", n.Text, diag.Suggest(n.Text, append(known(), predefinedNames()...), "define it under 'constraints'"))
	}
	return c
}

func (r *resolver) combine(n *expr.Node, kind table.ConstraintKind) *constraint {
	var parts []*constraint
	for _, arg := range n.Args {
		parts = append(parts, r.evaluate(arg))
	}
	return r.combined(n, kind, parts)
}

func (r *resolver) combined(n *expr.Node, kind table.ConstraintKind, parts []*constraint) *constraint {
	if len(parts) == 0 {
		r.errorf(n.Pos(), "%s needs at least one constraint; add one", n.Text)
	}
	if len(parts) == 0 || slices.Contains(parts, nil) {
		return nil
	}
	c, tests := *parts[0], []*table.Constraint{parts[0].test}
	general := *predefined("AnyAttr")
	if c.isType {
		general = *predefined("AnyType")
	}
	for _, part := range parts[1:] {
		if part.isType != c.isType {
			r.errorf(n.Pos(), "'%v' mixes constraints on types and on attributes; use Typed(...) for the type of an attribute", n)
			return nil
		}
		tests = append(tests, part.test)
		switch {
		case kind == table.AllOf && c.value == general.value && c.codec == general.codec && c.def == nil:
			c.value, c.codec, c.def, c.enum = part.value, part.codec, part.def, part.enum
		case kind == table.AnyOf && (c.value != part.value || c.codec != part.codec || c.def != part.def):
			c.value, c.codec, c.def, c.enum = general.value, general.codec, nil, nil
		}
		c.lanes = c.lanes && part.lanes || kind == table.AllOf && (c.lanes || part.lanes)
		c.summary = ""
		if kind == table.AnyOf || part.assumed != "" {
			c.assumed = map[table.ConstraintKind]string{table.AllOf: part.assumed}[kind]
		}
	}
	c.test = join(kind, tests)
	return &c
}

// argument evaluates the only argument of a call. If isType is set, it says
// what the argument must be about.
func (r *resolver) argument(n *expr.Node, isType *bool) *constraint {
	if len(n.Args) != 1 {
		r.errorf(n.Pos(), "%s takes one constraint; join alternatives with '|'", n.Text)
		return nil
	}
	c := r.evaluate(n.Args[0])
	if c != nil && isType != nil && c.isType != *isType {
		r.wrongDomain(n.Args[0], *isType)
		return nil
	}
	return c
}

func (r *resolver) wrongDomain(n *expr.Node, wantType bool) {
	if wantType {
		r.errorf(n.Pos(), "'%v' constrains attributes, but a type is needed here; use one such as I32 or AnyType", n)
	} else {
		r.errorf(n.Pos(), "'%v' constrains types, but an attribute is needed here; use one such as I32Attr or TypeAttrOf(%v)", n, n)
	}
}

func container(name, goType string) func(*constraint) *constraint {
	return func(c *constraint) *constraint {
		return typeConstraint(holding(name, table.Each, c.test), irPointer(goType))
	}
}

// typeFunctions take one constraint on types.
var typeFunctions = map[string]func(*constraint) *constraint{
	"VectorOf": container("vector", "VectorType"), "TensorOf": container("tensor", "TensorType"),
	"MemRefOf": container("memref", "MemRefType"), "ComplexOf": container("complex", "ComplexType"),
	"TupleOf": container("tuple", "TupleType"),
	"TypeAttrOf": func(c *constraint) *constraint {
		holder := lifted(c)
		holder.codec.Name = "" // unlike a type as a parameter, it is written in full
		return holder
	},
	"ShapedOf": func(c *constraint) *constraint {
		return typeConstraint(holding("shaped", table.Each, c.test), irInterface("ShapedType"))
	},
	"Assumed": func(c *constraint) *constraint {
		anything := anyTypeWhere(allOf())
		anything.assumed = c.exact()
		return anything
	},
	"Like": func(c *constraint) *constraint { return anyTypeWhere(like(c.test)) },
	"ScalarOrVector": func(c *constraint) *constraint {
		either := anyTypeWhere(anyOf(c.test, holding("vector", table.Each, c.test)))
		either.lanes = true
		return either
	},
	"Typed": func(c *constraint) *constraint { return anyAttrWhere(wrap(table.Typed, c.test)) },
}

// attrFunctions take one constraint on attributes.
var attrFunctions = map[string]func(*constraint) *constraint{
	"ArrayOf": func(c *constraint) *constraint {
		array := attrConstraint(holding("array attr", table.Each, c.test), irPointer("ArrayAttr"))
		if c.value.Kind != UnitValue {
			array.value = Value{Kind: ListValue, Element: &c.value}
		}
		return array
	},
	"Each": func(c *constraint) *constraint { return anyAttrWhere(wrap(table.Each, c.test)) },
}

// numberFunctions take integers. Those with bounds put their one argument in
// the place of each zero.
var numberFunctions = map[string]struct {
	kind   table.ConstraintKind
	bounds []int64
}{
	"Width": {table.Width, nil}, "Rank": {table.Rank, nil}, "NumElements": {table.Elements, nil},
	"Min": {table.Range, []int64{0, math.MaxInt64}}, "Max": {table.Range, []int64{math.MinInt64, 0}},
	"Length": {table.Length, []int64{0, 0}}, "MinLength": {table.Length, []int64{0, math.MaxInt64}},
	"MaxLength": {table.Length, []int64{math.MinInt64, 0}},
}

var textFunctions = []string{"Type", "Attr", "OpaqueType", "OpaqueAttr"}

func (r *resolver) apply(n *expr.Node) *constraint {
	f, isType := typeFunctions[n.Text]
	if !isType {
		f = attrFunctions[n.Text]
	}
	_, takesNumbers := numberFunctions[n.Text]
	switch {
	case f != nil:
		if arg := r.argument(n, &isType); arg != nil {
			return f(arg)
		}
	case n.Text == "Only" || n.Text == "Except":
		return r.someCases(n)
	case takesNumbers:
		return r.applyToNumbers(n)
	case slices.Contains(textFunctions, n.Text):
		return r.applyToText(n)
	case slices.Contains(outerFunctions, n.Text):
		r.errorf(n.Pos(), "%s(...) cannot be used here; it goes around the whole constraint of a field that allows it", n.Text)
	case isRelation(n):
		r.errorf(n.Pos(), "%s(...) relates the fields of an op; join it to an operand's or result's constraint with '&'", n.Text)
	default:
		known := slices.Concat(slices.Collect(maps.Keys(typeFunctions)), slices.Collect(maps.Keys(attrFunctions)),
			slices.Collect(maps.Keys(numberFunctions)), textFunctions, outerFunctions, relationNames(), []string{"AnyOf", "AllOf", "Not", "Only", "Except"})
		r.errorf(n.Pos(), "unknown function '%s'; %s", n.Text, diag.Suggest(n.Text, known, "see the spec reference for the list"))
	}
	return nil
}

func (r *resolver) applyToNumbers(n *expr.Node) *constraint {
	f := numberFunctions[n.Text]
	test := &table.Constraint{Kind: f.kind}
	for _, arg := range n.Args {
		v, err := strconv.ParseInt(arg.Text, 0, 64)
		if arg.Kind != expr.Number || err != nil || v < 0 && f.kind != table.Range {
			r.errorf(arg.Pos(), "%s takes whole numbers; replace '%v'", n.Text, arg)
			return nil
		}
		r.warnOfLeadingZero(arg.Text, arg.Pos(), 8)
		test.Ints = append(test.Ints, v)
	}
	switch {
	case len(test.Ints) == 0 || f.bounds != nil && len(test.Ints) > 1:
		r.errorf(n.Pos(), "%s needs a number; write it as %s(2)", n.Text, n.Text)
		return nil
	case f.bounds == nil:
		return anyTypeWhere(test)
	}
	given := test.Ints[0]
	test.Ints = slices.Clone(f.bounds)
	for i, bound := range f.bounds {
		if bound == 0 {
			test.Ints[i] = given
		}
	}
	return anyAttrWhere(test)
}

func (r *resolver) applyToText(n *expr.Node) *constraint {
	if len(n.Args) != 1 || n.Args[0].Kind != expr.String {
		r.errorf(n.Pos(), "%s takes one string; put its argument in double quotes", n.Text)
		return nil
	}
	written := n.Args[0].Text
	switch n.Text {
	case "OpaqueType":
		if strings.HasPrefix(written, "!") { // one type, in full
			break
		}
		return anyTypeWhere(&table.Constraint{Kind: table.Defined, Name: written})
	case "OpaqueAttr":
		return anyAttrWhere(&table.Constraint{Kind: table.Defined, Name: written})
	}
	if n.Text != "OpaqueType" {
		r.requireMentioned(written, nil, n.File(), n.Pos)
	}
	r.later = append(r.later, func() {
		_, err := text.ParseAttr(r.universe.ctx, written)
		if n.Text != "Attr" {
			_, err = text.ParseType(r.universe.ctx, written)
		}
		if err != nil {
			r.errorf(n.Args[0].Pos(), "cannot read '%s': %s; write it as in IR", written, ir.Errors(err)[0].Message)
		}
	})
	if n.Text == "Attr" {
		return anyAttrWhere(&table.Constraint{Kind: table.ExactAttr, Name: written})
	}
	return anyTypeWhere(exactType(written))
}
