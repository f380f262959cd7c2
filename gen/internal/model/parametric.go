package model

// This file resolves the types and attributes that a dialect defines.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
)

// pendingParametric is a type or attribute whose parameters are still to be resolved.
type pendingParametric struct {
	*Parametric
	spec spec.Named[spec.Parametric]
}

var aliasName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_$-]*$`)

func (r *resolver) declareParametrics() (pending []pendingParametric) {
	for _, entry := range r.file.Types {
		pending = append(pending, r.declareParametric(entry.Name, entry.Value, true))
	}
	for _, entry := range r.file.Attributes {
		pending = append(pending, r.declareParametric(entry.Name, entry.Value, false))
	}
	return pending
}

func (r *resolver) declareParametric(name diag.Str, s spec.Parametric, isType bool) pendingParametric {
	p := &Parametric{Doc: docOf(s.Text), Dialect: r.Dialect, Name: r.Name + "." + name.Text, IsType: isType, Format: s.Format.Text}
	p.Table = &table.Parametric{Mnemonic: name.Text, Alias: s.Alias.Text}
	list, tables, suffix := &r.Attrs, &r.Table.Attrs, "Attr"
	if isType {
		list, tables, suffix = &r.Types, &r.Table.Types, "Type"
	}
	if !keyword.MatchString(name.Text) {
		r.errorf(name.Pos, "'%s' cannot be a mnemonic; use letters, digits, '_' and '.', and start with a letter", name.Text)
	} else if slices.ContainsFunc(*list, func(other *Parametric) bool { return other.Name == p.Name }) {
		r.errorf(name.Pos, "the mnemonic '%s' is taken by an enum; rename one", name.Text)
	}
	if rest, repeated := strings.CutPrefix(name.Text, r.Name+"."); repeated {
		r.warnf(name.Pos, "this is called '%s', since a key is the name without the dialect; did you mean '%s'?", p.Name, rest)
	}
	p.GoName = r.goName(name, s.GoName, exportedName) + suffix
	*list, *tables = append(*list, p), append(*tables, p.Table)
	if r.declareAll(name.Pos, p.GoName, "New"+p.GoName) {
		r.declareMethods(p.GoName, name.Pos, "String", "Context", "Verify", "Dialect"+suffix)
		r.defineConstraint(diag.Str{Text: p.GoName, Pos: name.Pos}, func() *constraint {
			c := p.constraint()
			if isType && len(s.Params) == 0 && !s.Format.IsSet() && len(s.Hooks) == 0 {
				c.test = allOf(c.test, exactType("!"+r.Name+"<"+name.Text+">"))
			}
			return c
		})
	}
	return pendingParametric{p, spec.Named[spec.Parametric]{Name: name, Value: s}}
}

func (p *Parametric) constraint() *constraint {
	test, goType := &table.Constraint{Kind: table.Defined, Name: p.Name}, GoType{p.Dialect.ImportPath, p.GoName, true}
	c := attrConstraint(test, goType)
	c.codec = (table.Codec{Kind: table.StrippedValue, Name: p.Name})
	if p.IsType {
		c = typeConstraint(test, goType)
	}
	c.def, c.value.def = p, p
	return c
}

// needsHooks reports whether reading an instance takes handwritten code.
func (p *Parametric) needsHooks() bool {
	needs := p.hasHook("Parse")
	table.Walk(p.Table.Format, func(e *table.Element) {
		needs = needs || e.Kind == table.Custom
	})
	for _, param := range p.Params {
		if c := param.constraint; c != nil && c.def != nil && c.def != p && c.def.hasHook("Parse") {
			needs = true
		}
	}
	return needs
}

func (p *Parametric) hasHook(role string) bool { return hasRole(p.Hooks, role) }

func (r *resolver) resolveParametric(p *Parametric, entry spec.Named[spec.Parametric]) {
	s, before := entry.Value, r.mistakes()
	defer func() { p.broken = r.mistakes() > before }()
	for i, param := range s.Params {
		r.resolveParam(p, param, i == len(s.Params)-1)
	}
	for _, trait := range s.Traits {
		if !p.IsType {
			r.errorf(trait.Pos, "only a type can have the trait %s; remove this", trait.Text)
		}
		p.Table.VectorElement = p.Table.VectorElement || trait.Text == "VectorElement"
		p.Table.MemRefElement = p.Table.MemRefElement || trait.Text == "MemRefElement"
		if trait.Text == "Shaped" && r.mistakes() == before {
			r.makeShaped(p, trait.Pos)
		}
	}
	if s.Alias.IsSet() && !aliasName.MatchString(s.Alias.Text) {
		r.errorf(s.Alias.Pos, "'%s' cannot be an alias; use letters, digits and '_', and start with a letter", s.Alias.Text)
	}
	r.parametricHooks(p, s)
	switch written := len(p.Params) > 1 || len(p.Params) == 1 && !p.Table.Typed; {
	case r.mistakes() > before:
	case s.Format.IsSet():
		r.paramFormat(p, s.Format, s.AmbiguousFormat.Value)
	case written && !p.hasHook("Parse"):
		p.Format = "`<` struct(params) `>`"
		r.paramFormat(p, diag.Str{Text: p.Format, Pos: entry.Name.Pos}, s.AmbiguousFormat.Value)
	}
}

func (r *resolver) resolveParam(p *Parametric, entry spec.Named[spec.Field], last bool) {
	f, n := r.newField(entry, table.Ref{Part: table.Attribute, Index: len(p.Params)})
	if slices.ContainsFunc(p.Params, func(other *Field) bool { return other.Name == f.Name }) {
		r.errorf(f.pos, "the parameter '%s' is listed twice; rename one", f.Name)
		return
	}
	n, self := unwrap(n, "SelfType")
	n, optional := unwrap(n, "Optional")
	c := r.paramConstraint(n)
	if self && c != nil && (p.IsType || !last || optional || c.value.Kind != TypeValue) {
		r.errorf(f.pos, "SelfType is for a type that is the last parameter of an attribute; move or remove it")
	}
	r.refuseProperty(entry.Value.Property)
	p.Table.Typed = self
	p.Params, p.Table.Params = append(p.Params, f), append(p.Table.Params, r.attribute(f, entry.Value, n, c, optional))
	r.checkMethodName(f)
	if r.declareMethods(p.GoName, f.pos, f.GoName) && f.Skippable {
		r.declareMethods(p.GoName, f.pos, "With"+f.GoName)
	}
}

// paramConstraint allows types and lists as well as attributes, and writes enums by their case alone.
func (r *resolver) paramConstraint(n *expr.Node) *constraint {
	if item, isList := unwrap(n, "List"); isList {
		element := r.paramConstraint(item)
		if element == nil {
			return nil
		}
		if element.codec.Kind == table.ListValue || element.value.Kind == UnitValue {
			r.errorf(item.Pos(), "'%v' has no syntax as an item of a list; use ArrayOf(...) or bool", item)
			return nil
		}
		list, codec := attrFunctions["ArrayOf"](element), element.codec
		if codec.Kind == table.AnyValue {
			codec.Name = r.leadOf(element.test)
		}
		list.codec, list.element = table.Codec{Kind: table.ListValue, Element: &codec}, element
		if element.summary != "" {
			list.summary = "A list in which each is " + strings.ToLower(element.summary[:1]) + element.summary[1:]
		}
		return list
	}
	switch c := r.evaluate(n); {
	case c != nil && c.isType:
		return lifted(c)
	case c != nil && c.enum != nil:
		plain := c.enum.plain()
		for _, part := range c.test.Args {
			if part.Kind == table.NotCase {
				plain.test = allOf(plain.test, part)
			}
		}
		return plain
	default:
		return c
	}
}

// makeShaped makes the type an ir.ShapedType.
func (r *resolver) makeShaped(p *Parametric, pos diag.Pos) {
	shape, element := p.paramIndex("shape"), p.paramIndex("element")
	if shape < 0 || element < 0 || !p.Params[shape].isSizes() || p.Params[element].Value.Kind != TypeValue || p.Params[element].Skippable ||
		p.Params[shape].GoName != "Shape" || p.Params[element].GoName != "Element" {
		r.errorf(pos, "a Shaped type needs the parameters 'shape: List(int64)' and 'element', which is a type; declare them so, without a go_name")
		return
	}
	p.Shaped, p.Params[element].Value.Go = true, irInterface("Type")
	r.declareMethods(p.GoName, pos, "HasRank", "NumElements", "WithElement")
}

// isSizes reports whether a parameter is a List(int64) that is always there.
func (f *Field) isSizes() bool {
	return f.constraint != nil && f.constraint.element != nil && f.Value.Kind == ListValue && f.Value.Element.Scalar == "i64" && f.Value.Element.enum == nil && !f.Skippable
}
