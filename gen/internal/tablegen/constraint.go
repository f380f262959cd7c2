package tablegen

// This file translates the constraints of fields.

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/yamlsrc"
)

// translated is a constraint as a field writes it.
type translated struct {
	*term
	// missed has the C++ that it leaves out, unless a named constraint says so.
	missed []string
}

type namedConstraint struct {
	translated
	record *record
}

var floatClass = regexp.MustCompile(`^Float(\w+)Type$`)

// class translates a C++ class of types or attributes.
func (im *importer) class(cpp string) (t *term, known bool) {
	if text, known := builtinClasses[cpp]; known {
		return parseTerm(text), true
	}
	if m := floatClass.FindStringSubmatch(cpp); m != nil && isFloatName("F"+m[1]) {
		return named("F" + m[1]), true
	}
	if (strings.HasSuffix(cpp, "Attr") || strings.HasSuffix(cpp, "Type")) && model.IsPredefined(cpp) {
		return named(cpp), true
	}
	if def := im.findClass(im.defs, cpp); def != nil {
		return im.definition(def), true
	}
	if _, constraint := im.shippedType(cpp); constraint != "" {
		return named(constraint), true
	}
	if text := cppOnlyTypes[cpp]; text != "" {
		return named(im.exactType(text)), true
	}
	if enum := im.findClass(im.enumClasses, strings.TrimSuffix(cpp, "Attr")); enum != nil && strings.HasSuffix(cpp, "Attr") && enum.flag("genSpecializedAttr") {
		return named(im.enumName(enum, true)), true
	}
	return nil, false
}

// findClass looks for a C++ name as it would be seen from inside the dialect's namespace.
func (im *importer) findClass(classes map[string]*record, cpp string) *record {
	for scope := normalize(im.dialect.text("cppNamespace")); scope != ""; scope = scope[:max(strings.LastIndex(scope, "::"), 0)] {
		if r := classes[scope+"::"+cpp]; r != nil {
			return r
		}
	}
	return classes[cpp]
}

// constraint translates a record's predicate. One that has a name in TableGen
// and takes more than a few words gets a name in the spec too.
func (im *importer) constraint(r *record) translated {
	const longestInline = 40
	if known, ok := im.predicates[r]; ok {
		return known
	}
	var c translated
	c.term, c.missed = im.predicate(r)
	if name := im.constraintName(r); r.isNamed() && !r.is("AttrOrTypeDef") && (len(c.missed) > 0 || len(c.or("")) > longestInline) && im.objections["constraint "+name] == "" {
		if other := im.constraints[name]; other == nil || other.record.name == r.name {
			im.constraints[name], c = &namedConstraint{c, r}, translated{term: named(name)}
		}
	}
	im.predicates[r] = c
	return c
}

func (im *importer) constraintName(r *record) string {
	name := model.CamelCase(r.className())
	if name == "" || name[0] <= '9' || model.IsPredefined(name) {
		return model.CamelCase(im.name) + name
	}
	return name
}

func (im *importer) constraintDefinitions() *yamlsrc.Node {
	all := mapping()
	for _, name := range slices.Sorted(maps.Keys(im.constraints)) {
		c, anything := im.constraints[name], "AnyAttr"
		if c.record.is("TypeConstraint") {
			anything = "AnyType"
		}
		n := set(all, name, scalar(c.or(anything)))
		im.keys[n] = "constraint " + name
		im.noteMissed(n, c.missed)
	}
	return all
}

func (im *importer) noteMissed(n *yamlsrc.Node, missed []string) {
	if len(missed) > 0 {
		im.note(n, looseConstraint, "Looser than the C++, which also tests: "+strings.Join(missed, "; "))
	}
}

// attribute translates an attribute's constraint, without Optional.
func (im *importer) attribute(r *record) translated {
	chain := r.chain("baseAttr")
	for _, base := range chain {
		switch {
		case base.is("AttrDef") && base.text("mnemonic") != "":
			return translated{term: im.definition(base)}
		case base.is("EnumInfo"):
			return translated{term: named(im.enumName(base, true))}
		case base.is("SymbolNameAttr"):
			return translated{term: named("SymbolNameAttr")}
		}
	}
	for len(chain) > 1 && chain[0].def("predicate") == chain[1].def("predicate") {
		chain = chain[1:]
	}
	if len(chain) == 0 {
		return translated{}
	}
	return im.constraint(chain[0])
}

var (
	cppNumber = regexp.MustCompile(`^(-?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)[uUlLf]*$`)
	cppList   = regexp.MustCompile(`^(?:ArrayRef<\w+>)?\(?\{([-\d,]*)\}\)?$`)
	cppSymbol = regexp.MustCompile(`^(?:[\w:]*::)?(\w+)$`)
)

// defaultValue translates a C++ default. enum is the enum that it is a value of, or nil.
func (im *importer) defaultValue(cpp string, enum *record) (text string, ok bool) {
	if unquoted, err := strconv.Unquote(strings.TrimSpace(cpp)); err == nil {
		if strings.HasPrefix(unquoted, `"`) { // or a spec would take it for a string as IR writes it
			var w ir.Writer
			w.Quoted(unquoted)
			return string(w.Bytes()), true
		}
		return unquoted, true
	}
	cpp = withoutCasts(normalize(cpp))
	if n, err := strconv.ParseInt(cpp, 0, 64); err == nil {
		cpp = strconv.FormatInt(n, 10)
	}
	if enum != nil {
		m := cppSymbol.FindStringSubmatch(cpp)
		for _, c := range enum.defs("enumerants") {
			if m != nil && (c.text("symbol") == m[1] || strconv.FormatInt(c.number("value"), 10) == m[1]) || cpp == "{}" && c.number("value") == 0 {
				return c.text("str"), true
			}
		}
		return "", false
	}
	if m := cppNumber.FindStringSubmatch(cpp); m != nil {
		return m[1], true
	}
	if m := cppList.FindStringSubmatch(cpp); m != nil {
		return "[" + strings.ReplaceAll(m[1], ",", ", ") + "]", true
	}
	return cpp, cpp == "true" || cpp == "false"
}

// enumOf returns the enum that an attribute, parameter or property holds, or nil.
func (im *importer) enumOf(r *record) *record {
	for _, base := range slices.Concat(r.chain("baseAttr"), r.chain("baseProperty")) {
		if base.is("EnumInfo") {
			return base
		} else if enum := base.def("enum"); enum != nil {
			return enum
		}
	}
	return nil
}
