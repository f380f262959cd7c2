// Package irdl writes dialects in IRDL, the language in which mlir-opt loads a
// dialect without C++, and translates IR into the spelling that such a dialect reads.
//
// What IRDL cannot say is left looser than the spec. In a few places MLIR 22 has no
// looser way, and refuses valid IR. Both get a warning at the definition.
package irdl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// Set is some dialects that are loaded together, with the names that IRDL gives their parts.
type Set struct {
	dialects []*model.Dialect
	// dialectNames, ops and entities are keyed by the spec's names. That of a type or attribute has its sigil.
	dialectNames map[string]string
	ops          map[string]namedOp
	entities     map[string]entity
	// apart says that an op has the name of a type or attribute. Those then go to a
	// nested module, since an IRDL dialect is one symbol table.
	apart bool
}

type namedOp struct {
	*model.Op
	name string
}

// entity is a type or an attribute.
type entity struct {
	*model.Parametric
	name string
	// enum is what it holds by name, or nil.
	enum *table.Enum
}

// apartModule is no valid name of a dialect, so it clashes with none.
const apartModule = "Definitions"

func sigil(isType bool) string {
	if isType {
		return "!"
	}
	return "#"
}

// NewSet names the parts of some dialects.
func NewSet(dialects []*model.Dialect) *Set {
	s := &Set{dialects: dialects, dialectNames: map[string]string{}, ops: map[string]namedOp{}, entities: map[string]entity{}}
	names := validNames(dialects, func(d *model.Dialect) string { return d.Name })
	for i, d := range dialects {
		s.dialectNames[d.Name] = names[i]
		s.nameParts(d)
	}
	return s
}

func (s *Set) nameParts(d *model.Dialect) {
	parametrics := slices.Concat(d.Types, d.Attrs)
	entityNames := validNames(parametrics, func(p *model.Parametric) string { return p.Table.Mnemonic })
	for i, p := range parametrics {
		e := entity{Parametric: p, name: entityNames[i]}
		held := slices.IndexFunc(d.Enums, func(enum *model.Enum) bool { return enum.Attr == p })
		if held >= 0 {
			e.enum = d.Enums[held].Table
		}
		s.entities[sigil(p.IsType)+p.Name] = e
	}
	for i, name := range validNames(d.Ops, func(op *model.Op) string { return op.Mnemonic }) {
		s.ops[d.Ops[i].Table.Name] = namedOp{d.Ops[i], name}
		s.apart = s.apart || slices.Contains(entityNames, name)
	}
}

// reference returns the symbol of a type or attribute, as an op or another of them sees it.
func (s *Set) reference(e entity, fromOp bool) string {
	path := symbol(s.dialectNames[e.Dialect.Name]) + "::" + symbol(e.name)
	if s.apart && fromOp {
		return symbol(apartModule) + "::" + path
	}
	return path
}

// Write returns the IRDL of the dialects, and warns of each way in which it differs from their specs.
func (s *Set) Write(warnings *diag.List) string {
	var ops, entities strings.Builder
	for _, d := range s.dialects {
		s.warnOfDialect(d, warnings)
		var ofOps, ofEntities string
		for _, p := range slices.Concat(d.Types, d.Attrs) {
			ofEntities += s.entityText(s.entities[sigil(p.IsType)+p.Name], warnings)
		}
		for _, op := range d.Ops {
			ofOps += s.opText(s.ops[op.Table.Name], warnings)
		}
		if s.apart {
			entities.WriteString(block("irdl.dialect", s.dialectNames[d.Name], ofEntities))
			ofEntities = ""
		}
		ops.WriteString(block("irdl.dialect", s.dialectNames[d.Name], ofEntities+ofOps))
	}
	if s.apart {
		ops.WriteString(block("module", apartModule, entities.String()))
	}
	return ops.String()
}

func (s *Set) warnOfDialect(d *model.Dialect, warnings *diag.List) {
	def := &definition{Set: s}
	def.noteName(d.Name, s.dialectNames[d.Name])
	if d.Table.PassThrough {
		def.refusesf("the types and attributes that the spec passes through")
	}
	if slices.ContainsFunc(d.Hooks, func(h *model.Hook) bool { return h.Role == "VerifyAttr" }) {
		def.ignoresf("its verify_attribute hook")
	}
	def.warn(warnings, d.Pos, d.Name)
}

func (s *Set) entityText(e entity, warnings *diag.List) string {
	def := &definition{Set: s}
	def.noteName(e.Table.Mnemonic, e.name)
	names := validNames(e.Params, fieldName)
	var params []string
	for i, param := range e.Table.Params {
		params = append(params, identifier(names[i])+": "+def.value(def.parameter(e, param)))
	}
	def.list("irdl.parameters(", params, ")")
	def.ignoreConditions(e.Conditions, e.Hooks)
	if e.Table.VectorElement || e.Table.MemRefElement {
		def.refusesf("it as the element of a vector or a memref")
	}
	def.warn(warnings, e.Pos(), sigil(e.IsType)+e.Name)
	keyword := "irdl.attribute"
	if e.IsType {
		keyword = "irdl.type"
	}
	return block(keyword, e.name, def.body.String())
}

// parameter returns the constraint on a parameter as Translate writes it: an enum's
// attribute holds its spelling, and unit stands for what is absent.
func (def *definition) parameter(e entity, param table.Attr) *term {
	if e.enum != nil {
		return def.spellings(e.enum)
	}
	t, exact := def.approximate(param.Constraint, false)
	if param.Optional {
		var kept bool
		t, kept = either(is("unit"), t)
		exact = exact && kept
	}
	if !exact {
		def.ignoreConstraint(param.Name, param.Constraint)
	}
	return t
}

func (def *definition) spellings(enum *table.Enum) *term {
	if enum.Separator != "" {
		def.ignoresf("that it names only flags of %s", enum.Name)
		return base("#builtin.string")
	}
	var cases []*term
	for _, c := range enum.Cases {
		cases = append(cases, is(quoted(enum.Format(c.Value))))
	}
	t, _ := either(cases...)
	return t
}

func fieldName(f *model.Field) string { return f.Name }

func block(keyword, name, body string) string {
	if body == "" {
		return fmt.Sprintf("%s %s {\n}\n", keyword, symbol(name))
	}
	indented := strings.ReplaceAll(strings.TrimSuffix(body, "\n"), "\n", "\n  ")
	return fmt.Sprintf("%s %s {\n  %s\n}\n", keyword, symbol(name), indented)
}

func symbol(name string) string {
	var w ir.Writer
	w.Symbol(name)
	return string(w.Bytes())
}

func quoted(s string) string {
	var w ir.Writer
	w.Quoted(s)
	return string(w.Bytes())
}
