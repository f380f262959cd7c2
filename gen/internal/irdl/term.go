package irdl

// This file turns a spec's constraints into IRDL's, which allow at least as much.

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// term is a constraint of IRDL. A nil one allows anything.
//
// Each is also a variable: within one op, all that it is applied to must be equal.
// So a term is used twice only to say that.
type term struct {
	// op is the name after "irdl.", and text its attribute or symbol.
	op, text string
	args     []*term
}

func is(text string) *term { return &term{op: "is", text: text} }

func base(name string) *term { return &term{op: "base", text: quoted(name)} }

func variable() *term { return &term{op: "any"} }

// both returns the term that needs all of some.
func both(terms ...*term) *term {
	terms = slices.DeleteFunc(slices.Clone(terms), func(t *term) bool { return t == nil })
	switch len(terms) {
	case 0:
		return nil
	case 1:
		return terms[0]
	}
	return &term{op: "all_of", args: terms}
}

// either returns the term that needs one of some, and whether it could be written.
// mlir-opt loads alternatives only if each is one value or a type that IRDL defines.
func either(terms ...*term) (t *term, kept bool) {
	var choices []*term
	for _, t := range terms {
		if t == nil {
			return nil, true
		}
		parts := []*term{t}
		if t.op == "any_of" {
			parts = t.args
		}
		for _, part := range parts {
			if !slices.ContainsFunc(choices, func(other *term) bool { return reflect.DeepEqual(other, part) }) {
				choices = append(choices, part)
			}
		}
	}
	if len(choices) == 1 {
		return choices[0], true
	}
	if slices.ContainsFunc(choices, func(t *term) bool { return t.op != "is" && t.op != "parametric" }) {
		return nil, false
	}
	return &term{op: "any_of", args: choices}, true
}

// bases has the classes that one of MLIR's stands for, and widerBases those that one holds.
var (
	bases = map[string]string{
		"integer": "!builtin.integer", "complex": "!builtin.complex", "tuple": "!builtin.tuple", "function": "!builtin.function",
		"vector": "!builtin.vector", "integer attr": "#builtin.integer", "float attr": "#builtin.float", "string attr": "#builtin.string",
		"type attr": "#builtin.type", "array attr": "#builtin.array", "dict attr": "#builtin.dictionary", "symbol attr": "#builtin.symbol_ref",
		"dense array attr": "#builtin.dense_array", "dense attr": "#builtin.dense_int_or_fp_elements", "map attr": "#builtin.affine_map",
		"set attr": "#builtin.integer_set", "distinct attr": "#builtin.distinct",
	}
	widerBases = map[string]string{
		"signless": "!builtin.integer", "signed": "!builtin.integer", "unsigned": "!builtin.integer",
		"scalable": "!builtin.vector", "flat symbol attr": "#builtin.symbol_ref",
	}
)

// approximate returns a term that allows all that c does, and whether it allows no more.
func (def *definition) approximate(c *table.Constraint, isType bool) (t *term, exact bool) {
	if c == nil {
		return nil, true
	}
	if candidates := candidatesFor(c); candidates != nil {
		return enumerate(c, candidates)
	}
	switch c.Kind {
	case table.AllOf:
		return def.conjunction(c.Args, isType)
	case table.AnyOf:
		terms, exact := def.approximateEach(c.Args, isType)
		t, kept := either(terms...)
		return t, exact && kept
	case table.ExactType, table.ExactAttr:
		if isBuiltin(c.Name) {
			return is(strings.ReplaceAll(c.Name, "\n", " ")), true
		}
		name, _, _ := strings.Cut(c.Name, "<")
		return def.defined(name), false
	case table.Defined:
		t := def.defined(sigil(isType) + c.Name)
		return t, t != nil
	case table.Builtin:
		if name := bases[c.Name]; name != "" {
			return base(name), true
		}
		if name := widerBases[c.Name]; name != "" {
			return base(name), false
		}
	}
	return nil, false
}

// isBuiltin reports whether the text of a type or attribute can be read before any dialect is loaded.
func isBuiltin(written string) bool {
	_, err := text.ParseAttr(ir.NewContext(), written)
	return err == nil
}

func (def *definition) approximateEach(list []*table.Constraint, isType bool) (terms []*term, exact bool) {
	exact = true
	for _, c := range list {
		t, isExact := def.approximate(c, isType)
		terms, exact = append(terms, t), exact && isExact
	}
	return terms, exact
}

func isClass(name string) func(*table.Constraint) bool {
	return func(c *table.Constraint) bool { return c.Kind == table.Builtin && c.Name == name }
}

func isKind(kind table.ConstraintKind) func(*table.Constraint) bool {
	return func(c *table.Constraint) bool { return c.Kind == kind }
}

// conjunction knows the pairs of constraints that IRDL can say only together.
func (def *definition) conjunction(parts []*table.Constraint, isType bool) (t *term, exact bool) {
	parts = slices.Clone(parts)
	var terms []*term
	for _, container := range []string{"tensor", "memref"} {
		if slices.ContainsFunc(parts, isClass(container)) && slices.ContainsFunc(parts, isClass("ranked")) {
			parts = slices.DeleteFunc(slices.DeleteFunc(parts, isClass(container)), isClass("ranked"))
			terms = append(terms, base("!builtin."+container))
		}
	}
	exact = true
	// To IRDL a type is the attribute that holds it.
	held := slices.IndexFunc(parts, isKind(table.Typed))
	if held >= 0 && slices.ContainsFunc(parts, isClass("type attr")) {
		t, exact = def.approximate(parts[held].Args[0], true)
		parts, terms = slices.Delete(parts, held, held+1), append(terms, t)
		if t != nil {
			parts = slices.DeleteFunc(parts, isClass("type attr"))
		}
	}
	// A type without parameters is also named by its text, which adds nothing.
	if len(parts) == 2 && parts[0].Kind == table.Defined && parts[1].Name == "!"+strings.Replace(parts[0].Name, ".", "<", 1)+">" {
		parts = parts[:1]
	}
	others, othersExact := def.approximateEach(parts, isType)
	return both(append(terms, others...)...), exact && othersExact
}

// defined returns the term for any instance of a type or attribute, or nil if the set lacks it.
func (def *definition) defined(name string) *term {
	e, found := def.entities[name]
	if !found {
		return nil
	}
	return &term{op: "parametric", text: def.reference(e, def.isOp), args: make([]*term, len(e.Params))}
}

func conjuncts(c *table.Constraint) []*table.Constraint {
	if c.Kind == table.AllOf {
		return c.Args
	}
	return []*table.Constraint{c}
}

// candidatesFor returns the text of some values among which are all that c allows, or nil if they are not few.
func candidatesFor(c *table.Constraint) []string {
	parts := conjuncts(c)
	var scalar string
	if i := slices.IndexFunc(parts, isKind(table.Typed)); i >= 0 && parts[i].Args[0].Kind == table.ExactType {
		scalar = parts[i].Args[0].Name
	}
	var texts []string
	for _, part := range parts {
		switch {
		case isClass("unit attr")(part):
			return []string{"unit"}
		case isClass("index")(part):
			return []string{"index"}
		case isClass("float")(part):
			return floatTypes()
		case isClass("integer attr")(part) && scalar == "i1":
			return []string{"false", "true"}
		case part.Kind == table.Width:
			for _, width := range part.Ints {
				bits := strconv.FormatInt(width, 10)
				texts = append(texts, "i"+bits, "si"+bits, "ui"+bits)
			}
			return slices.Concat(texts, []string{"index"}, floatTypes())
		case part.Kind == table.InEnum && part.Enum.Separator == "" && scalar != "":
			for _, enumCase := range part.Enum.Cases {
				texts = append(texts, "0x"+strconv.FormatUint(enumCase.Value, 16)+" : "+scalar)
			}
			return texts
		}
	}
	return nil
}

func floatTypes() (texts []string) {
	for format := num.F16; format <= num.F8E8M0FNU; format++ {
		texts = append(texts, format.String())
	}
	return texts
}

// enumerate lists the candidates that c may allow.
func enumerate(c *table.Constraint, candidates []string) (t *term, exact bool) {
	ctx := ir.NewContext()
	var allowed []*term
	for _, candidate := range candidates {
		attr, err := text.ParseAttr(ctx, candidate)
		if err != nil {
			return nil, false
		}
		var e ir.Entity = attr
		if holder, isType := attr.(*ir.TypeAttr); isType {
			e = holder.Value()
		}
		if impl.Allows(c, e) {
			allowed = append(allowed, is(e.String()))
		}
	}
	if len(allowed) == 0 {
		return nil, false
	}
	t, _ = either(allowed...)
	return t, !hasPredicate(c)
}

func hasPredicate(c *table.Constraint) bool {
	return c.Kind == table.Predicate || slices.ContainsFunc(c.Args, hasPredicate)
}
