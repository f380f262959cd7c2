package model

// This file binds the format of a type or attribute to its parameters.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/internal/table"
)

// paramFormat resolves the format of a type or attribute.
func (r *resolver) paramFormat(p *Parametric, s diag.Str, ambiguous bool) {
	before := r.mistakes()
	elements, ok := r.parseFormat(s)
	if !ok {
		return
	}
	required := p.Params
	if p.Table.Typed {
		required = required[:len(required)-1]
	}
	seen := map[*Field]bool{}
	walk(elements, func(e *element) {
		if e.Kind == table.Struct && len(e.then) == 1 && e.then[0].Kind == table.Params || e.Kind == table.Params {
			e.then = nil
			for _, f := range required {
				e.then = append(e.then, &element{name: f.Name, source: s, offset: e.offset})
			}
		}
		r.bindParam(p, e, seen)
	})
	if r.mistakes() > before {
		return
	}
	for _, f := range required {
		if !seen[f] {
			r.errorf(s.Pos, "the format leaves out the parameter '%s'; add $%s", f.Name, f.Name)
		}
	}
	r.checkPlacement(elements, nil)
	walk(elements, func(e *element) {
		e.isFlag = false
		if e.Kind == table.Custom {
			r.addDirective(e, false, directiveArgument)
		}
	})
	if r.mistakes() > before || slices.ContainsFunc(p.Params, (*Field).isUnresolved) {
		return
	}
	walk(elements, r.resolveNotation)
	if r.mistakes() > before {
		return
	}
	(&spacer{wantSpace: true}).sequence(elements)
	p.elements, p.Table.Format, p.waived = elements, tableOf(elements), ambiguous
	if !ambiguous {
		walk(elements, r.checkNothingLost)
		r.checkBrackets(elements)
		r.afterOps = append(r.afterOps, func() { r.checkLookahead(elements, tokens{">"}) })
	}
}

// checkBrackets reports brackets that do not pair up. MLIR finds the end of a
// type or attribute by them, so it could not read the text.
func (r *resolver) checkBrackets(elements []*element) {
	var open []*element
	for pending := slices.Clone(elements); len(pending) > 0; {
		e := pending[0]
		pending = pending[1:]
		if e.Kind == table.Custom {
			return // its hook may write any
		} else if e.Kind == table.Group {
			pending = slices.Concat(e.then, pending)
		}
		switch closer := strings.Index(">)]}", e.Text); {
		case e.Kind != table.Literal || len(e.Text) != 1:
		case strings.Contains("<([{", e.Text):
			open = append(open, e)
		case closer >= 0 && len(open) > 0 && open[len(open)-1].Text[0] == "<([{"[closer]:
			open = open[:len(open)-1]
		case closer >= 0:
			r.errorf(e.pos(), "this '%s' does not match the bracket before it; pair them up", e.Text)
			return
		}
	}
	if len(open) > 0 {
		r.errorf(open[0].pos(), "this '%s' is never closed; add its partner", open[0].Text)
	}
}

// checkNothingLost reports a parameter that another one's anchor can leave
// unwritten. Unlike an op, a type or attribute has no generic form to fall back on.
func (r *resolver) checkNothingLost(group *element) {
	if group.Kind != table.Group {
		return
	}
	walk(slices.DeleteFunc(slices.Concat(group.then, group.otherwise), func(e *element) bool { return e.Anchor }), func(e *element) {
		if e.Kind == table.Variable && !e.Input {
			r.errorf(e.pos(), "'%s' would be lost whenever the anchor leaves this part out; give it a group of its own, "+
				"or rule that out in a verify hook and set 'ambiguous_format: true'", e.name)
		}
	})
}

func (r *resolver) bindParam(p *Parametric, e *element, seen map[*Field]bool) {
	switch e.Kind {
	case table.Literal, table.Group, table.Custom:
	case table.Whitespace:
		if e.Text == "\n" {
			r.errorf(e.pos(), "types and attributes are written on one line; remove this")
		}
	case table.Params, table.Struct:
		named := func(item *element) bool {
			return item.Kind == table.Variable || item.Kind == table.Custom && len(item.then) > 0 && item.then[0].Kind == table.Variable
		}
		if len(e.then) == 0 || slices.ContainsFunc(e.then, func(item *element) bool { return !named(item) }) {
			r.errorf(e.pos(), "%s needs parameters, each alone or first in a custom directive; correct it", e.Kind)
		}
	case table.Variable:
		i := slices.IndexFunc(p.Params, func(f *Field) bool { return f.Name == e.name && !e.whole })
		if i < 0 {
			var known []string
			for _, f := range p.Params {
				known = append(known, f.Name)
			}
			r.errorf(e.pos(), "'%s' has no parameter '%s'; %s", p.Table.Mnemonic, e.name, diag.Suggest(e.name, known, "declare it"))
			return
		}
		e.field, e.Ref = p.Params[i], p.Params[i].Ref
		if seen[e.field] != e.Input {
			r.errorf(e.pos(), "'%s' must be written once, before any ref to it; correct the format", e.name)
		}
		seen[e.field] = true
		if e.isShape && !e.field.isSizes() {
			r.errorf(e.pos(), "dimensions(...) is for a List(int64) that is not optional; declare '%s' so", e.name)
		} else if e.isShape {
			p.Table.Params[i].Codec.Kind = table.ShapeValue
		}
	default:
		r.errorf(e.pos(), "%s is for ops; use variables, params, struct or custom here", e.Kind)
	}
}
