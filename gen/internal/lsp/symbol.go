package lsp

// This file indexes what a dialect's files define.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/spec"
)

// symbol is something that a name can mean.
type symbol struct {
	// name is how specs refer to it, and noun what it is.
	name, noun string
	kind       itemKind
	// detail is its constraint, its value or its arguments.
	detail string
	text   spec.Text
	// declared is where it is named, in doc. A predefined symbol has neither.
	declared diag.Str
	doc      *document
	// members has the fields and lets of an op, the parameters of a type or a function, or the cases of an enum.
	members []*symbol
	// inherits has the families of an op, or what an interface extends.
	inherits []diag.Str
	// ancestry is what lineage has found.
	ancestry namespace
	// isAttribute marks a constraint that is known not to be about types, and isType one that is.
	isAttribute, isType bool
}

// is reports whether two symbols are one, though they may have been indexed apart.
func (s *symbol) is(other *symbol) bool {
	if s.doc == nil || other.doc == nil {
		return s.doc == other.doc && s.name == other.name && s.noun == other.noun
	}
	return s.doc == other.doc && s.declared.Pos.Line == other.declared.Pos.Line && s.declared.Pos.Column == other.declared.Pos.Column
}

// namespace is a list of symbols in which the first of a name hides the others.
type namespace []*symbol

func (n namespace) find(name string) *symbol {
	if i := slices.IndexFunc(n, func(s *symbol) bool { return s.name == name }); i >= 0 {
		return n[i]
	}
	return nil
}

// dialect is the definitions in all the files of one.
type dialect struct {
	*symbol
	constraints, functions, interfaces, families, ops namespace
	// entries has each definition by its section and its key, as in "ops.add".
	entries map[string]*symbol
}

// dialect returns the one that a name means in m's specs, or nil.
func (m *module) dialect(name string) *dialect {
	d, known := m.dialects[name]
	if known {
		return d
	}
	for _, owner := range m.visible() {
		d = owner.ownDialect(name)
		if d != nil {
			break
		}
	}
	m.dialects[name] = d
	return d
}

func (m *module) ownDialect(name string) (d *dialect) {
	if known := m.dialects[name]; known != nil && known.doc.module == m {
		return known
	}
	var own []*document
	for _, doc := range m.documents {
		if doc.dialectName() != name {
			continue
		}
		f := doc.spec()
		if d == nil {
			d = &dialect{entries: map[string]*symbol{}}
			m.dialects[name] = d
		}
		if d.symbol == nil || f.Summary.IsSet() {
			d.symbol = &symbol{name: name, noun: "dialect", kind: moduleItem, text: f.Text, declared: f.Dialect, doc: doc}
		}
		indexer{d, doc}.add(f)
		own = append(own, doc)
	}
	for _, doc := range own {
		indexer{d, doc}.amend(doc.spec().Amend)
	}
	return d
}

// dialectNames returns a symbol for each dialect that m's specs can name, without reading it.
func (m *module) dialectNames() (names namespace) {
	for _, owner := range m.visible() {
		for _, doc := range owner.documents {
			if name := doc.dialectName(); name != "" && names.find(name) == nil {
				names = append(names, &symbol{name: name, noun: "dialect", kind: moduleItem})
			}
		}
	}
	return names
}

// indexer adds the definitions of one file to a dialect.
type indexer struct {
	*dialect
	doc *document
}

func (x indexer) newSymbol(name diag.Str, noun string, kind itemKind, detail string, summary diag.Str) *symbol {
	return &symbol{name: name.Text, noun: noun, kind: kind, detail: detail, text: spec.Text{Summary: summary}, declared: name, doc: x.doc}
}

func (x indexer) define(list *namespace, section string, s *symbol) {
	*list = append(*list, s)
	x.entries[section+"."+s.declared.Text] = s
}

func (x indexer) add(f *spec.File) {
	for _, entry := range f.Enums {
		x.enum(entry.Name, entry.Value)
	}
	for _, entry := range f.Constraints {
		x.define(&x.constraints, "constraints", x.newSymbol(entry.Name, "constraint", classItem, entry.Value.Is.Text, entry.Value.Summary))
	}
	for _, entry := range f.Functions {
		x.function(entry.Name, entry.Value)
	}
	for _, entry := range f.Types {
		x.define(&x.constraints, "types", x.parametric(entry.Name, entry.Value, true))
	}
	for _, entry := range f.Attributes {
		x.define(&x.constraints, "attributes", x.parametric(entry.Name, entry.Value, false))
	}
	for _, entry := range f.Interfaces {
		s := x.newSymbol(entry.Name, "interface", interfaceItem, "", diag.Str{})
		s.text, s.members, s.inherits = entry.Value.Text, x.fields(entry.Value.Fields), entry.Value.Extends
		for _, method := range entry.Value.Methods {
			s.members = append(s.members, x.newSymbol(method.Name, "method", methodItem, method.Value.Type.Text, method.Value.Summary))
		}
		x.define(&x.interfaces, "interfaces", s)
	}
	for _, entry := range f.Families {
		x.define(&x.families, "families", x.op(entry.Name, "family", entry.Value))
	}
	for _, entry := range f.Ops {
		x.define(&x.ops, "ops", x.op(entry.Name, "op", entry.Value))
	}
}

// amend adds the lets and families of an overlay, which are the only names that it can add.
func (x indexer) amend(changes spec.Amendments) {
	add := func(key string, lets spec.List[diag.Str], families []diag.Str) {
		if s := x.entries[key]; s != nil {
			s.members, s.inherits = slices.Concat(x.lets(lets), s.members), slices.Concat(s.inherits, families)
		}
	}
	for _, entry := range changes.Ops {
		add("ops."+entry.Name.Text, entry.Value.Let, entry.Value.Family)
	}
	for _, entry := range changes.Types {
		add("types."+entry.Name.Text, entry.Value.Let, nil)
	}
	for _, entry := range changes.Attributes {
		add("attributes."+entry.Name.Text, entry.Value.Let, nil)
	}
}

func (x indexer) enum(name diag.Str, e spec.Enum) {
	s := x.newSymbol(name, "enum", enumItem, "", diag.Str{})
	s.text, s.isAttribute = e.Text, true
	for _, c := range e.Cases {
		s.members = append(s.members, x.newSymbol(c.Name, "case", caseItem, c.Value.Value.Text, c.Value.Summary))
	}
	x.define(&x.constraints, "enums", s)
	if !e.Storage.IsSet() || e.Mnemonic.IsSet() {
		holder := *s
		holder.name = cmp.Or(e.GoName.Text, model.CamelCase(name.Text)) + "Attr"
		x.constraints = append(x.constraints, &holder)
	}
}

func (x indexer) function(name diag.Str, f spec.Function) {
	s := x.newSymbol(name, "function", functionItem, "", f.Summary)
	var params []string
	for _, param := range f.Params {
		params = append(params, param.Text)
		s.members = append(s.members, x.newSymbol(param, "parameter", variableItem, "", diag.Str{}))
	}
	s.detail = "(" + strings.Join(params, ", ") + ") = " + f.Is.Text
	x.define(&x.functions, "functions", s)
}

func (x indexer) parametric(name diag.Str, p spec.Parametric, isType bool) *symbol {
	noun, suffix := "attribute", "Attr"
	if isType {
		noun, suffix = "type", "Type"
	}
	s := x.newSymbol(name, noun, classItem, p.Format.Text, diag.Str{})
	s.name = cmp.Or(p.GoName.Text, model.CamelCase(name.Text)) + suffix
	s.text, s.isType, s.isAttribute = p.Text, isType, !isType
	s.members = slices.Concat(x.fieldList("parameter", p.Params), x.lets(p.Let))
	return s
}

func (x indexer) op(name diag.Str, noun string, op spec.Op) *symbol {
	s := x.newSymbol(name, noun, functionItem, op.Format.Text, diag.Str{})
	s.text, s.inherits = op.Text, op.Family
	s.members = slices.Concat(x.fields(op.Fields), x.fieldList("attribute", op.Properties), x.lets(op.Let))
	for _, successor := range op.Successors {
		s.members = append(s.members, x.newSymbol(successor.Name, "successor", fieldItem, successor.Value.Type.Text, successor.Value.Summary))
	}
	for _, trait := range op.Traits {
		if trait.Text == "Function" {
			s.members = append(s.members, x.functionFields(trait)...)
		}
	}
	return s
}

// functionFields returns those that the trait Function adds. They are declared at the trait.
func (x indexer) functionFields(trait diag.Str) (fields namespace) {
	for name, constraint := range model.FunctionFields() {
		f := x.newSymbol(trait, "field", fieldItem, constraint, diag.Str{})
		f.name = name
		fields = append(fields, f)
	}
	return fields
}

func (x indexer) fields(f spec.Fields) namespace {
	fields := slices.Concat(x.fieldList("operand", f.Operands), x.fieldList("attribute", f.Attributes), x.fieldList("result", f.Results))
	for _, region := range f.Regions {
		fields = append(fields, x.newSymbol(region.Name, "region", fieldItem, region.Value.Type.Text, region.Value.Summary))
	}
	return fields
}

func (x indexer) fieldList(noun string, list spec.List[spec.Field]) (fields namespace) {
	for _, f := range list {
		fields = append(fields, x.newSymbol(f.Name, noun, fieldItem, f.Value.Type.Text, f.Value.Summary))
	}
	return fields
}

func (x indexer) lets(list spec.List[diag.Str]) (lets namespace) {
	for _, let := range list {
		lets = append(lets, x.newSymbol(let.Name, "let", variableItem, let.Value.Text, diag.Str{}))
	}
	return lets
}

// shelf picks one kind of definition from a dialect.
type shelf func(*dialect) namespace

func constraintsOf(d *dialect) namespace { return d.constraints }
func functionsOf(d *dialect) namespace   { return d.functions }
func interfacesOf(d *dialect) namespace  { return d.interfaces }
func familiesOf(d *dialect) namespace    { return d.families }
func opsOf(d *dialect) namespace         { return d.ops }

// home returns the document's own dialect.
func (d *document) home() *dialect { return d.module.dialect(d.dialectName()) }

// plain returns what a document can name without a prefix.
func (d *document) plain(of shelf) namespace {
	if builtin := d.module.dialect("builtin"); builtin != nil {
		return slices.Concat(of(d.home()), of(builtin))
	}
	return of(d.home())
}

// lookup finds a definition by a name that may start with a dialect's.
func (d *document) lookup(of shelf, name string) *symbol {
	for _, owner := range []*dialect{d.home(), d.module.dialect("builtin")} {
		if owner != nil && of(owner).find(name) != nil {
			return of(owner).find(name)
		}
	}
	prefix, rest, dotted := strings.Cut(name, ".")
	if dotted && d.module.dialect(prefix) != nil {
		return of(d.module.dialect(prefix)).find(rest)
	}
	return nil
}

// lineage returns a definition and all that it inherits from, those that override others first.
func (s *symbol) lineage() namespace {
	if s.ancestry == nil {
		s.ancestry = s.addLineage(nil)
	}
	return s.ancestry
}

func (s *symbol) addLineage(found namespace) namespace {
	if slices.Contains(found, s) {
		return found
	}
	found = append(found, s)
	of := familiesOf
	if s.noun == "interface" {
		of = interfacesOf
	}
	for _, name := range slices.Backward(s.inherits) {
		if parent := s.doc.lookup(of, name.Text); parent != nil {
			found = parent.addLineage(found)
		}
	}
	return found
}

// allMembers includes the inherited ones.
func (s *symbol) allMembers() (members namespace) {
	for _, source := range s.lineage() {
		members = append(members, source.members...)
	}
	return members
}

// constraintsIn returns the definitions that a field's constraint names, and those that these name in turn.
func (s *symbol) constraintsIn() namespace {
	found := namespace{s}
	for i := 0; i < len(found); i++ {
		if found[i].doc == nil || i > 0 && found[i].noun != "constraint" {
			continue
		}
		for _, w := range scanExpression(found[i].detail) {
			named := found[i].doc.lookup(constraintsOf, w.text)
			if named != nil && !slices.Contains(found, named) {
				found = append(found, named)
			}
		}
	}
	return found[1:]
}

// casesOf returns the cases of the enums that some fields hold.
func casesOf(fields namespace) (cases namespace) {
	for _, f := range fields {
		for _, c := range f.constraintsIn() {
			if c.noun == "enum" {
				cases = append(cases, c.members...)
			}
		}
	}
	return cases
}
