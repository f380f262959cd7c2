package impl

// This file interprets the formats of types and attributes.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// paramValues is the parameters of one instance being read or written.
type paramValues struct {
	*parametric
	list   *attrList
	values []ir.Attribute
}

func (k *parametric) parse(p *text.Parser) func(ir.Type) ir.Entity {
	pos, v := p.Pos(), paramValues{k, k.params(p.Context()), make([]ir.Attribute, len(k.Params))}
	var e ir.Parametric
	if k.hooks.Parse != nil {
		e = k.hooks.Parse(p)
	} else {
		v.read(p, k.Format)
	}
	return func(t ir.Type) ir.Entity {
		last := len(k.Params) - 1
		if e == nil {
			if k.Typed && v.values[last] == nil && t == nil {
				t = p.Context().None()
			}
			if k.Typed && v.values[last] == nil {
				v.values[last] = ir.NewTypeAttr(t)
			}
			e = k.instantiate(p.Context(), v.values)
		} else if k.Typed && t != nil {
			e = With(e, last, ir.NewTypeAttr(t))
		}
		p.Check(pos, k.verify(e))
		if synonym, ok := e.(interface{ StandsFor() ir.Entity }); ok {
			return synonym.StandsFor()
		}
		return e
	}
}

// starts reports whether the text after the mnemonic comes next.
func (k *parametric) starts(p *text.Parser) bool {
	if k.hooks.Parse != nil {
		return p.At("<")
	}
	return len(k.Format) > 0 && paramValues{parametric: k, list: k.params(p.Context())}.starts(p, first(k.Format))
}

// first returns the first element that is not whitespace.
func first(elements []Element) *Element {
	return &elements[max(slices.IndexFunc(elements, func(e Element) bool { return e.Kind != table.Whitespace }), 0)]
}

func (v paramValues) starts(p *text.Parser, e *Element) bool {
	switch e.Kind {
	case table.Literal:
		return p.At(e.Text)
	case table.Variable:
		return v.list.codecs[e.Ref.Index].starts(p)
	case table.Struct:
		return p.Peek() == text.Keyword && v.named(e, p.PeekName()) != nil
	case table.Params, table.Group:
		return v.starts(p, first(e.Then))
	}
	return false
}

// paramOf returns the parameter that an item of a struct or params is about.
func paramOf(e *Element) int {
	if e.Kind == table.Custom {
		return e.Then[0].Ref.Index
	}
	return e.Ref.Index
}

func (v paramValues) named(parent *Element, name string) *Element {
	for i := range parent.Then {
		if v.Params[paramOf(&parent.Then[i])].Name == name {
			return &parent.Then[i]
		}
	}
	return nil
}

func (v paramValues) mayBeAbsent(i int) bool {
	return v.Params[i].Optional || v.Params[i].Default != ""
}

func (v paramValues) read(p *text.Parser, elements []Element) {
	for i := range elements {
		switch e := &elements[i]; e.Kind {
		case table.Literal:
			p.Expect(e.Text)
		case table.Variable:
			if !v.mayBeAbsent(e.Ref.Index) || v.starts(p, e) {
				v.readItem(p, e)
			}
		case table.Custom:
			v.readItem(p, e)
		case table.Params:
			for j := range e.Then {
				if optional := v.mayBeAbsent(paramOf(&e.Then[j])); j > 0 && optional && !p.At(",") {
					break
				} else if j > 0 {
					p.Expect(",")
				}
				v.read(p, e.Then[j:j+1])
			}
		case table.Struct:
			v.readStruct(p, e)
		case table.Group:
			v.readGroup(p, e)
		}
	}
}

func (v paramValues) readGroup(p *text.Parser, group *Element) {
	lead, pos := first(group.Then), p.Pos()
	if lead.Kind != table.Custom && v.starts(p, lead) {
		v.read(p, group.Then)
		return
	}
	if lead.Kind == table.Custom {
		v.readItem(p, lead)
		if p.Pos() != pos {
			v.read(p, after(group.Then, lead))
			return
		}
	}
	v.read(p, group.Else)
}

// after returns the elements that follow one of them.
func after(elements []Element, e *Element) []Element {
	for &elements[0] != e {
		elements = elements[1:]
	}
	return elements[1:]
}

func (v paramValues) readItem(p *text.Parser, e *Element) {
	if e.Kind == table.Variable {
		v.values[e.Ref.Index] = v.list.codecs[e.Ref.Index].read(p)
		return
	}
	v.dialect.directive(p, e.Text).Parse(p, func(i int) any {
		if arg := &e.Then[i]; arg.Kind == table.Variable && !arg.Input {
			return &v.values[arg.Ref.Index]
		}
		return v.argument(&e.Then[i])
	})
}

// directive returns a custom directive's hooks. They are missing only while
// the generator itself reads a default.
func (d *dialect) directive(p *text.Parser, name string) Directive {
	hooks, ok := d.hooks().Directives[name]
	if !ok {
		p.Fail("the hook for custom<%s> is not linked in", name)
	}
	return hooks
}

func (v paramValues) argument(arg *Element) any {
	if arg.Kind == table.Literal {
		return arg.Text
	}
	return v.list.orDefault(arg.Ref.Index, v.values[arg.Ref.Index])
}

func (v paramValues) readStruct(p *text.Parser, e *Element) {
	seen := map[*Element]bool{}
	for resume := p.Pos(); len(seen) == 0 || len(seen) < len(e.Then) && p.Accept(","); resume = p.Pos() {
		if p.Peek() != text.Keyword {
			p.Rewind(resume)
			break
		}
		item := v.named(e, p.PeekName())
		if item == nil || seen[item] {
			p.Fail("'%s' is repeated, or is not a parameter of '%s.%s'", p.PeekName(), v.def.Dialect, v.Mnemonic)
		}
		seen[item] = true
		p.Keyword()
		p.Expect("=")
		if item.Kind == table.Variable {
			v.values[item.Ref.Index] = v.list.codecs[item.Ref.Index].readIn(p, true)
		} else {
			v.readItem(p, item)
		}
	}
	for i := range e.Then {
		if param := paramOf(&e.Then[i]); !seen[&e.Then[i]] && !v.mayBeAbsent(param) {
			p.Fail("'%s.%s' needs the parameter '%s'", v.def.Dialect, v.Mnemonic, v.Params[param].Name)
		}
	}
}

func (k *parametric) write(w *ir.Writer, e ir.Parametric) {
	paramValues{k, k.params(e.Context()), ir.ParamsOf(e)}.write(w, k.Format)
}

func (v paramValues) present(e *Element) bool {
	if e.Kind == table.Variable {
		return !e.Input && v.list.isSet(e.Ref.Index, v.values[e.Ref.Index])
	}
	return slices.ContainsFunc(e.Then, func(part Element) bool { return v.present(&part) })
}

func (v paramValues) write(w *ir.Writer, elements []Element) {
	for i := range elements {
		start := len(w.Bytes())
		switch e := &elements[i]; e.Kind {
		case table.Literal, table.Whitespace:
			space(w, e)
			w.Text(e.Text)
		case table.Group:
			if anchor, inverted := anchorOf(e); v.present(anchor) != inverted {
				v.write(w, e.Then)
			} else {
				v.write(w, e.Else)
			}
		case table.Params, table.Struct:
			v.writeItems(w, e)
		default:
			if e.Kind == table.Custom || !v.mayBeAbsent(e.Ref.Index) || v.present(e) {
				space(w, e)
				v.writeItem(w, e)
			}
		}
		if isGlued(elements, i) {
			keepWordsApart(w, start)
		}
	}
}

func (v paramValues) writeItems(w *ir.Writer, e *Element) {
	// Items without names keep their places, so a default before a value is written.
	last := len(e.Then) - 1
	for last >= 0 && v.mayBeAbsent(paramOf(&e.Then[last])) && !v.present(&e.Then[last]) {
		last--
	}
	written := 0
	for i := range last + 1 {
		item := &e.Then[i]
		if e.Kind == table.Struct && v.mayBeAbsent(paramOf(item)) && !v.present(item) {
			continue
		}
		w.Comma(written)
		if written == 0 {
			space(w, e)
		}
		written++
		if e.Kind == table.Struct {
			w.Text(v.Params[paramOf(item)].Name + " = ")
		}
		v.writeItem(w, item)
	}
}

func (v paramValues) writeItem(w *ir.Writer, e *Element) {
	if e.Kind == table.Custom {
		if write := v.dialect.hooks().Directives[e.Text].Write; write != nil {
			write(w, func(i int) any { return v.argument(&e.Then[i]) })
		}
	} else if a := v.list.orDefault(e.Ref.Index, v.values[e.Ref.Index]); a != nil {
		v.list.codecs[e.Ref.Index].write(w, a, e.Qualified)
	}
}
