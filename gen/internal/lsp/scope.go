package lsp

// This file says which names each place of a spec can use. Completion lists
// them, and everything else looks a word up among them.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/spec"
)

// language is what a scalar is written in.
type language uint8

const (
	prose language = iota
	constraintLanguage
	traitLanguage
	formatLanguage
	formulaLanguage
	// laneLanguage is that of eval.
	laneLanguage
	ruleLanguage
	irLanguage
	familyName
	interfaceName
	opName
	dialectName
	caseName
	// amendedName is that of a definition or a field which an overlay changes.
	amendedName
)

// languages is keyed by a key's name, or by that after its struct's.
var languages = map[string]language{
	"type": constraintLanguage, "Constraint.is": constraintLanguage, "Region.arguments": constraintLanguage, "Region.yields": constraintLanguage,
	"traits": traitLanguage, "format": formatLanguage, "eval": laneLanguage, "undefined": laneLanguage, "poison": laneLanguage,
	"Rule.rule": ruleLanguage, "Rule.when": ruleLanguage, "Rule.let": ruleLanguage, "examples": irLanguage, "Invalid.text": irLanguage,
	"family": familyName, "extends": interfaceName, "terminator": opName, "File.constant": opName,
	"dialect": dialectName, "default_dialect": dialectName, "default": caseName, "Case.value": caseName,
	"summary": prose, "description": prose, "message": prose, "error": prose, "go_name": prose, "result_names": prose, "Field.sizes": prose,
	"alias": prose, "without": prose, "Function.params": formulaLanguage,
}

// languageOf takes a key that it does not know to hold a formula, if it is inside something with fields.
func languageOf(s *spec.Scalar) language {
	for _, name := range []string{s.Key.Owner + "." + s.Key.Name, s.Key.Name} {
		if l, known := languages[name]; known {
			return l
		}
	}
	if slices.Contains([]string{"File", "Enum", "Rule"}, s.Key.Owner) {
		return prose
	}
	return formulaLanguage
}

// site is a scalar in its document.
type site struct {
	*spec.Scalar
	doc      *document
	language language
}

func (d *document) siteOf(s *spec.Scalar) site {
	if s.Role == spec.EntryName && s.Amends && s.Key.Name != "let" {
		return site{s, d, amendedName}
	}
	if s.Role != spec.Value || len(s.Key.Allowed) > 0 {
		return site{s, d, prose}
	}
	return site{s, d, languageOf(s)}
}

func (s site) words() []*word {
	switch s.language {
	case prose:
		return nil
	case formatLanguage:
		return scanFormat(s.Text)
	case irLanguage:
		return scanIR(s.Text)
	case amendedName:
		return []*word{{text: s.Text}}
	}
	return scanExpression(s.Text)
}

// owner returns the definition that the site is inside, or nil.
func (s site) owner() *symbol {
	if len(s.Path) < 2 {
		return nil
	}
	return s.doc.home().entries[s.Path[0]+"."+s.Path[1]]
}

// members returns the fields, lets or parameters at hand. A family may use those of its ops.
func (s site) members() namespace {
	owner := s.owner()
	switch {
	case owner == nil:
		return nil
	case owner.noun == "enum" && s.language == formatLanguage:
		return named("the enum's case", fieldItem, "value")
	}
	members := owner.allMembers()
	if owner.noun == "family" {
		for _, op := range s.doc.home().ops {
			if slices.Contains(op.lineage(), owner) {
				members = addUnnamed(members, op.allMembers())
			}
		}
	}
	return members
}

// addUnnamed adds the symbols whose names a namespace lacks.
func addUnnamed(n, more namespace) namespace {
	for _, s := range more {
		if n.find(s.name) == nil {
			n = append(n, s)
		}
	}
	return n
}

func (s site) fields() namespace {
	return slices.DeleteFunc(s.members(), func(m *symbol) bool { return m.kind != fieldItem })
}

// vocabulary is what can be named at one word.
type vocabulary struct {
	// local is sought first, then the shelves of a dialect, and last what is predefined.
	local      namespace
	shelves    []shelf
	predefined namespace
	// needsPrefix says that even the dialect's own ops are written in full.
	needsPrefix bool
}

// languageAt allows for the expressions of one language that stand inside another.
func (s site) languageAt(w *word) language {
	position := w.argument
	for c := w.within; c != nil; position, c = c.argument, c.outer {
		switch name := strings.TrimPrefix(c.name, "builtin."); {
		case name == "is" && position == 1:
			return constraintLanguage
		case (name == "Is" || name == "Fits") && s.language == constraintLanguage:
			return formulaLanguage
		}
	}
	return s.language
}

func (s site) vocabularyAt(w *word) vocabulary {
	switch l := s.languageAt(w); l {
	case constraintLanguage:
		return s.constraintVocabulary(w)
	case traitLanguage:
		return s.traitVocabulary(w)
	case formatLanguage:
		if w.isField {
			return vocabulary{local: s.fields()}
		}
		return vocabulary{predefined: predefined().directives}
	case formulaLanguage, laneLanguage, ruleLanguage:
		return s.expressionVocabulary(w, l)
	case irLanguage:
		return vocabulary{shelves: []shelf{opsOf}, needsPrefix: true}
	case familyName:
		return vocabulary{shelves: []shelf{familiesOf}}
	case interfaceName:
		return vocabulary{shelves: []shelf{interfacesOf}}
	case opName:
		return vocabulary{shelves: []shelf{opsOf}}
	case caseName:
		return vocabulary{local: s.casesForValue()}
	case amendedName:
		return vocabulary{local: s.amendable()}
	}
	return vocabulary{}
}

// amendable returns the definitions of the site's section by their keys, or else the members of its owner.
func (s site) amendable() (found namespace) {
	if len(s.Path) > 2 {
		return s.members()
	}
	for key, entry := range s.doc.home().entries {
		if strings.HasPrefix(key, s.Path[0]+".") {
			byKey := *entry
			byKey.name = entry.declared.Text
			found = append(found, &byKey)
		}
	}
	return found
}

func (s site) constraintVocabulary(w *word) vocabulary {
	if s.Key.Name == "type" && (s.Key.Owner == "Region" || s.Key.Owner == "Successor") {
		return vocabulary{predefined: predefined().byOwner[s.Key.Owner]}
	}
	v := vocabulary{shelves: []shelf{constraintsOf}, predefined: predefined().constraints}
	c := w.within
	switch {
	case c != nil && (c.name == "Only" || c.name == "Except") && w.argument > 0:
		return vocabulary{local: casesOf(namespace{{detail: c.words[0].text, doc: s.doc}})}
	case c != nil && predefined().isRelation[c.name] && w.argument == 0:
		isOther := func(p *symbol) bool { return !predefined().isRelation[p.name] }
		return vocabulary{local: s.fields(), predefined: slices.DeleteFunc(slices.Clone(v.predefined), isOther)}
	case c != nil && predefined().isRelation[c.name] || s.Key.Owner == "Region":
		v.local = s.fields()
	}
	return v
}

// opArguments has the traits that name ops, each with the first argument that does.
var opArguments = map[string]int{"HasParent": 0, "ImplicitTerminator": 0, "RefersTo": 1}

func (s site) traitVocabulary(w *word) vocabulary {
	if w.within == nil {
		return vocabulary{shelves: []shelf{interfacesOf}, predefined: predefined().traits}
	}
	first, namesOps := opArguments[strings.TrimPrefix(w.within.name, "builtin.")]
	if namesOps && w.argument >= first {
		return vocabulary{shelves: []shelf{opsOf}}
	}
	return vocabulary{local: s.fields()}
}

func (s site) expressionVocabulary(w *word, l language) vocabulary {
	v := vocabulary{shelves: []shelf{functionsOf, constraintsOf}, predefined: predefined().formulas}
	if l != formulaLanguage {
		v = vocabulary{shelves: []shelf{functionsOf}, predefined: predefined().lanes}
	}
	for _, name := range w.variables() {
		v.local = append(v.local, s.variable(name))
	}
	if l != ruleLanguage {
		members := s.members()
		v.local = slices.Concat(v.local, members, casesOf(members))
		if s.Key.Owner == "Edge" {
			v.local = append(v.local, named("values of the region that has ended", variableItem, "yielded", "arguments")...)
		}
		if s.Path[0] == "functions" {
			v.local = append(v.local, casesOf(namespace{s.allEnums()})...)
		}
		return v
	}
	v.shelves, v.needsPrefix = append(v.shelves, opsOf), true
	v.local = append(v.local, s.ruleNames()...)
	v.predefined = slices.Concat(v.predefined, predefined().rules)
	return v
}

// allEnums stands for a field that may hold any of the dialect's enums, as a function's parameter may.
func (s site) allEnums() *symbol {
	var names []string
	for _, c := range s.doc.home().constraints {
		if c.noun == "enum" {
			names = append(names, c.name)
		}
	}
	return &symbol{detail: strings.Join(names, "|"), doc: s.doc}
}

func (s site) variable(name *word) *symbol {
	return &symbol{name: name.text, noun: "variable", kind: variableItem, declared: diag.Str{Text: name.text, Pos: s.At(name.offset)}, doc: s.doc}
}

// ruleNames returns the lets of the site's rule, the cases that its ops can have, and the names that it binds.
func (s site) ruleNames() namespace {
	const depth = 3 // rules, the set, the position
	var lets, fields, variables namespace
	scalars := s.doc.outline()
	for i := range scalars {
		part := s.doc.siteOf(&scalars[i])
		if len(part.Path) < depth || len(s.Path) < depth || !slices.Equal(part.Path[:depth], s.Path[:depth]) {
			continue
		}
		if part.Role == spec.EntryName {
			lets = append(lets, &symbol{name: part.Text, noun: "let", kind: variableItem, declared: part.Str, doc: s.doc})
		}
		left, _, _ := strings.Cut(part.Text, "=>")
		for _, w := range part.words() {
			if op := s.doc.lookup(opsOf, w.text); op != nil && strings.Contains(w.text, ".") {
				fields = append(fields, op.allMembers()...)
			} else if !w.isCalled && w.within != nil && w.offset < len(left) && part.Key.Name != "when" && predefined().lanes.find(w.text) == nil {
				variables = append(variables, part.variable(w))
			}
		}
	}
	return slices.Concat(lets, casesOf(fields), variables)
}

// casesForValue returns those that a default can be, or that a case's value can be made of.
func (s site) casesForValue() namespace {
	owner := s.owner()
	switch {
	case owner == nil:
		return nil
	case owner.noun == "enum":
		return owner.members
	}
	if f := namespace(owner.members).find(s.Path[len(s.Path)-2]); f != nil {
		return casesOf(namespace{f})
	}
	return nil
}

// membersOf returns what can follow a dot after a symbol, which may be nil.
func membersOf(receiver *symbol) (members namespace) {
	if receiver != nil && receiver.kind == fieldItem {
		for _, c := range receiver.constraintsIn() {
			if c.noun == "type" || c.noun == "attribute" {
				members = append(members, c.members...)
			}
		}
	}
	members = slices.DeleteFunc(members, func(m *symbol) bool { return m.kind != fieldItem })
	return append(members, predefined().members...)
}

// meaning is a part of a word with what it names.
type meaning struct {
	offset, length int
	*symbol
}

// resolve returns the meaning of each part of a word that has one.
func (s site) resolve(w *word) []meaning {
	if s.language == dialectName {
		return s.dialectMeaning(w.text, w.offset)
	}
	if w.isMember {
		return resolveMembers(s.receiverOf(w), w.text, w.offset)
	}
	v := s.vocabularyAt(w)
	first, rest, dotted := strings.Cut(w.text, ".")
	if whole := v.local.find(w.text); whole != nil && dotted {
		return []meaning{{w.offset, len(w.text), whole}}
	}
	// Calls and values are separate namespaces.
	if local := v.local.find(first); local != nil && (dotted || !w.isCalled) {
		found := []meaning{{w.offset, len(first), local}}
		if dotted {
			found = append(found, resolveMembers(local, rest, w.offset+len(first)+1)...)
		}
		return found
	}
	if plain := v.plain(s.doc).find(w.text); plain != nil {
		return []meaning{{w.offset, len(w.text), plain}}
	}
	if !dotted {
		if sized := sizedConstraint(w.text); sized != nil && s.language != irLanguage {
			return []meaning{{w.offset, len(w.text), sized}}
		}
		return nil
	}
	named := v.prefixed(s.doc, first).find(rest)
	if named == nil {
		return nil
	}
	return append(s.dialectMeaning(first, w.offset), meaning{w.offset + len(first) + 1, len(rest), named})
}

func (s site) dialectMeaning(name string, offset int) []meaning {
	if d := s.doc.module.dialect(name); d != nil {
		return []meaning{{offset, len(name), d.symbol}}
	}
	return nil
}

// receiverOf returns the field whose type a member belongs to, as in TypeOf(f).element, or nil.
func (s site) receiverOf(w *word) *symbol {
	if w.receiver == nil || !slices.Contains([]string{"TypeOf", "type"}, w.receiver.within.name) {
		return nil
	}
	return s.fields().find(w.receiver.text)
}

func resolveMembers(receiver *symbol, names string, offset int) (found []meaning) {
	for name := range strings.SplitSeq(names, ".") {
		receiver = membersOf(receiver).find(name)
		if receiver != nil {
			found = append(found, meaning{offset, len(name), receiver})
		}
		offset += len(name) + 1
	}
	return found
}

// plain returns the definitions that need no prefix, and then the predefined names that they hide.
func (v vocabulary) plain(doc *document) (all namespace) {
	for _, of := range v.shelves {
		for _, s := range doc.plain(of) {
			if s.noun != "op" || !v.needsPrefix && s.doc.dialectName() == doc.dialectName() {
				all = append(all, s)
			}
		}
	}
	return append(all, v.predefined...)
}

// prefixed returns what can follow the name of a dialect.
func (v vocabulary) prefixed(doc *document, prefix string) (all namespace) {
	d := doc.module.dialect(prefix)
	if d == nil {
		return nil
	}
	for _, of := range v.shelves {
		all = append(all, of(d)...)
	}
	if prefix == "builtin" {
		all = append(all, v.predefined...)
	}
	return all
}
