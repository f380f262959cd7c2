package model

// This file checks that what a format prints can be read back with one token
// of lookahead.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir/num"
)

// tokens is a set of literal tokens and of the classes below.
type tokens []string

const (
	aValue     = "a value"
	aBlock     = "a block"
	aSymbol    = "a symbol"
	aString    = "a string"
	aNumber    = "a number"
	aType      = "a type"
	aHashed    = "an attribute"
	anyKeyword = "a keyword"
)

var typeKeyword = regexp.MustCompile(`^([su]?i\d+|index|none|tensor|vector|memref|complex|tuple|\()$`)

// covers reports whether a reader that takes the class or token a would take b.
func covers(a, b string) bool {
	_, isFloat := num.FormatNamed(b)
	return a == b || a == aType && (isFloat || typeKeyword.MatchString(b)) || a == aNumber && b == "-" || a == anyKeyword && keyword.MatchString(b)
}

// shared returns a token that is in both sets, or "".
func (t tokens) shared(other tokens) string {
	for _, a := range t {
		for _, b := range other {
			if covers(a, b) {
				return b
			} else if covers(b, a) {
				return a
			}
		}
	}
	return ""
}

// endOfOp returns what may follow an op.
func endOfOp(terminator bool) tokens {
	if terminator {
		return tokens{"}", aBlock, "loc"}
	}
	return tokens{"}", aBlock, "loc", aValue, aString}
}

// attrLeads gives the tokens that start the attributes of each class.
var attrLeads = []struct {
	test  *table.Constraint
	leads tokens
}{
	{class("symbol attr"), tokens{aSymbol}}, {class("array attr"), tokens{"["}}, {class("dict attr"), tokens{"{"}},
	{class("string attr"), tokens{aString}}, {class("integer attr"), tokens{aNumber, "true", "false"}},
	{class("float attr"), tokens{aNumber}}, {class("type attr"), tokens{aType}}, {class("unit attr"), tokens{"unit"}},
	{class("dense array attr"), tokens{"array"}}, {class("elements attr"), tokens{"dense", "sparse", "dense_resource"}},
	{class("map attr"), tokens{"affine_map", aHashed}}, {class("set attr"), tokens{"affine_set", aHashed}},
	{class("location attr"), tokens{"loc", aHashed}}, {class("distinct attr"), tokens{"distinct", aHashed}},
}

func (r *resolver) mayBeDefined(test *table.Constraint) bool {
	return r.mayHold(test, &table.Constraint{Kind: table.Defined})
}

// leadsOf returns the tokens that can start an attribute that passes the test.
func (r *resolver) leadsOf(test *table.Constraint) (leads tokens) {
	for _, c := range attrLeads {
		if r.mayHold(test, c.test) {
			leads = append(leads, c.leads...)
		}
	}
	if r.mayBeDefined(test) {
		leads = append(leads, aHashed)
	}
	return leads
}

// leadOf returns the Name of an AnyValue codec: the one way in which all
// allowed attributes start, or "".
func (r *resolver) leadOf(test *table.Constraint) string {
	if leads := r.leadsOf(test); len(leads) == 1 {
		return map[string]string{aSymbol: "@", aHashed: "#", "[": "[", "{": "{", "array": "array"}[leads[0]]
	}
	return ""
}

// reading is how the reader meets an element.
type reading struct {
	// first is how its text may start, and test is what makes the reader
	// believe that an optional element is there.
	first, test tokens
	optional    bool
	// greedy is what the reader would take as more of it.
	greedy tokens
}

func starting(first ...string) reading { return reading{first: first, test: first} }

func (r *resolver) codecReading(c *constraint, qualified bool, depth int) reading {
	switch kind := c.codec.Kind; {
	case kind == table.ListValue:
		list := r.codecReading(c.element, qualified, depth)
		list.optional, list.greedy = true, append(list.greedy, ",")
		return list
	case kind == table.EnumValue:
		read := starting(c.enum.Table.Spellings()...)
		if e := c.enum.Table; e.Quoted || slices.ContainsFunc(read.first, func(s string) bool { return !keyword.MatchString(s) }) {
			read.first = append(slices.DeleteFunc(e.Spellings(), func(s string) bool { return !keyword.MatchString(s) }), aString)
			read.test = read.first[:len(read.first)-1]
		}
		if e := c.enum.Table; e.Separator != "" && !e.Quoted {
			read.greedy = tokens{strings.TrimSpace(e.Separator)}
		}
		return read
	case kind == table.SymbolValue:
		return starting(aSymbol)
	case kind == table.NumbersValue:
		return starting("[", "array")
	case kind == table.BareValue && c.codec.Name == "none":
		return starting(aString)
	case kind == table.BareValue && c.codec.Name == "i1":
		return starting("true", "false")
	case kind == table.BareValue:
		return starting(aNumber)
	case kind == table.TypeValue && c.codec.Name == "":
		return starting(aType)
	case kind == table.TypeValue:
		return r.strippedReading(c.def, aType, qualified, depth)
	case kind == table.StrippedValue:
		return r.strippedReading(c.def, aHashed, qualified, depth)
	}
	read := starting(r.leadsOf(c.test)...)
	if c.codec.Kind == table.AnyValue && r.leadOf(c.test) == "" {
		read.test = r.leadsOf(allOf())
	}
	if r.mayHold(c.test, class("string attr")) || r.mayBeDefined(c.test) {
		read.greedy = tokens{":"}
	}
	return read
}

// strippedReading is for a type or attribute that may be written without its name.
func (r *resolver) strippedReading(def *Parametric, full string, qualified bool, depth int) reading {
	const deepest = 8
	read := starting(full)
	switch {
	case def == nil:
	case qualified || len(def.elements) == 0 && !def.hasHook("Parse") || def.Table.Alias != "":
		if full == aHashed {
			read.greedy = tokens{":"}
		}
	case def.hasHook("Parse") || depth > deepest:
		read = starting(full, "<")
	default:
		inner := r.sequenceReading(def.elements, depth+1)
		read.first, read.test, read.greedy = append(inner.first, full), append(inner.test, full), inner.greedy
	}
	return read
}

func (r *resolver) reading(e *element, depth int) reading {
	switch e.Kind {
	case table.Literal:
		return starting(e.Text)
	case table.Whitespace:
		return reading{optional: true}
	case table.Custom:
		return reading{}
	case table.FunctionalType:
		return starting("(")
	case table.AttrDict, table.AttrDictWithKeyword, table.PropDict:
		read := starting(map[table.ElementKind]string{table.AttrDict: "{", table.AttrDictWithKeyword: "attributes", table.PropDict: "<"}[e.Kind])
		read.optional = true
		return read
	case table.Group:
		then, otherwise := r.sequenceReading(e.then, depth), r.sequenceReading(e.otherwise, depth)
		return reading{slices.Concat(then.first, otherwise.first), slices.Concat(then.test, otherwise.test), otherwise.optional, slices.Concat(then.greedy, otherwise.greedy)}
	case table.OIList, table.Params, table.Struct:
		return r.listReading(e, depth)
	}
	if e.Kind.IsIdiom() {
		return r.idiomReading(e)
	}
	return r.fieldReading(e, depth)
}

func (r *resolver) listReading(e *element, depth int) (read reading) {
	read.optional = !slices.ContainsFunc(e.then, func(item *element) bool { return !mayBeAbsent(item) }) && !e.Anchor
	for i, item := range e.then {
		switch part := r.reading(item, depth); {
		case e.Kind == table.Struct:
			read.first, read.test = append(read.first, slices.Concat([]*element{item}, item.then)[min(len(item.then), 1)].name), tokens{anyKeyword}
		case e.Kind == table.OIList || i == 0:
			read.first, read.test = append(read.first, part.first...), append(read.test, part.test...)
			read.greedy = append(read.greedy, part.greedy...)
		}
	}
	if e.Kind == table.OIList {
		read.greedy = append(read.greedy, read.test...)
	} else if slices.ContainsFunc(e.then, mayBeAbsent) {
		read.greedy = append(read.greedy, ",")
	}
	return read
}

func (r *resolver) fieldReading(e *element, depth int) (read reading) {
	f, arity := e.field, table.Variadic
	if f != nil {
		arity = f.Arity
	}
	switch {
	case e.isFlag:
		return reading{optional: true}
	case e.isShape:
		return reading{first: tokens{aNumber, "?"}, test: tokens{aNumber, "?"}, optional: true, greedy: tokens{aNumber, "?"}}
	case arity == table.Nested:
		read = starting("(")
	case e.Kind == table.TypeDirective && e.Text != "":
		read = r.strippedReading(f.constraint.def, aType, e.Qualified, depth)
	case e.Kind == table.TypeDirective:
		read = starting(aType)
	case e.Ref.Part == table.Attribute:
		read = r.codecReading(f.constraint, e.Qualified, depth)
		if e.Codec != nil {
			read = r.notationReading(e.Codec)
		}
		read.optional = read.optional || f.Default != "" && !e.inOp
	default:
		read = starting(map[table.Part]string{table.Operand: aValue, table.Region: "{", table.Successor: aBlock}[e.Ref.Part])
	}
	if arity == table.Variadic || arity == table.Nested {
		read.greedy = append(read.greedy, ",")
	}
	read.optional = (read.optional || arity != table.Single) && !e.Anchor && !e.neverEmpty
	return read
}

// sequenceReading sums up a sequence: how it starts, and what its end would take.
func (r *resolver) sequenceReading(elements []*element, depth int) reading {
	whole := reading{optional: true}
	for _, e := range elements {
		read := r.reading(e, depth)
		if whole.optional {
			whole.first, whole.test = append(whole.first, read.first...), append(whole.test, read.test...)
		}
		if !read.optional {
			whole.optional, whole.greedy = false, nil
		} else {
			whole.greedy = append(whole.greedy, read.test...)
		}
		whole.greedy = append(whole.greedy, read.greedy...)
	}
	return whole
}

// checkLookahead reports each element whose reader could take what follows it.
func (r *resolver) checkLookahead(elements []*element, follow tokens) {
	for _, e := range slices.Backward(elements) {
		read, before := r.reading(e, 0), r.mistakes()
		switch e.Kind {
		case table.Group:
			r.checkLookahead(e.then, follow)
			r.checkLookahead(e.otherwise, follow)
			r.checkClash(e, r.sequenceReading(e.then, 0).test, r.sequenceReading(e.otherwise, 0).first)
			read.greedy = nil
		case table.OIList:
			for i, clause := range e.then {
				r.checkLookahead(clause.then, slices.Concat(follow, read.first))
				r.checkClash(clause, read.first[i:i+1], read.first[:i])
			}
			read.greedy = nil
		case table.Params, table.Struct:
			r.checkItems(e)
		}
		if read.optional {
			read.greedy = append(read.greedy, read.test...)
		}
		if r.mistakes() == before {
			r.checkClash(e, read.greedy, follow)
		}
		if !read.optional {
			follow = nil
		}
		follow = slices.Concat(read.first, follow)
	}
}

// checkItems checks the parameters that params or struct separates by commas.
func (r *resolver) checkItems(e *element) {
	for i, item := range e.then[:len(e.then)-1] {
		if item.Kind != table.Variable {
			continue
		}
		// In a struct, a list or a set of flags stops at the next name.
		if c := item.field.constraint; e.Kind == table.Params || c.element == nil && c.codec.Kind != table.EnumValue {
			r.checkClash(item, r.reading(item, 0).greedy, tokens{","})
		}
		if e.Kind == table.Params && item.field.Arity == table.Optional && item.field.Default == "" && !mayBeAbsent(e.then[i+1]) {
			r.errorf(item.pos(), "the optional '%s' comes before a required parameter; move it last, or use struct(params)", item.name)
		}
	}
}

func (r *resolver) checkClash(e *element, taken, follow tokens) {
	token := taken.shared(follow)
	if token == "" {
		return
	}
	if !strings.Contains(token, " ") {
		token = "'" + token + "'"
	}
	r.errorf(e.pos(), "the format is ambiguous: %s could belong to this element or to what follows it; "+
		"lead an optional part with a keyword of its own or put it in brackets, or set 'ambiguous_format: true'", token)
}

// isDoubtful reports whether the format of an op passes the check, but could still
// take the next op's full name, or holds a type or attribute that escapes the check.
func (r *resolver) isDoubtful(elements []*element) (doubtful bool) {
	walk(elements, func(e *element) {
		doubtful = doubtful || mayLoseEmptyList(e)
		if e.field != nil && e.field.constraint != nil && e.field.constraint.def != nil {
			doubtful = doubtful || e.field.constraint.def.waived && !r.Table.Shipped
		}
	})
	return doubtful || slices.ContainsFunc(r.sequenceReading(elements, 0).greedy, func(token string) bool {
		return token == anyKeyword || keyword.MatchString(token) && strings.Contains(token, ".")
	})
}
