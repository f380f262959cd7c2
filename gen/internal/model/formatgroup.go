package model

// This file holds the checks that the formats of ops, types and attributes share.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
)

func lead(branch []*element) *element {
	if i := slices.IndexFunc(branch, func(e *element) bool { return e.Kind != table.Whitespace }); i >= 0 {
		return branch[i]
	}
	return nil
}

// mayBeAbsent reports whether an element can have nothing to say.
func mayBeAbsent(e *element) bool {
	switch {
	case e.Input:
		return false
	case e.Kind != table.Variable && e.Kind != table.TypeDirective:
		return slices.ContainsFunc(e.then, mayBeAbsent)
	case e.field == nil:
		return true
	}
	f := e.field
	return f.Arity != table.Single || f.Skippable || f.Ref.Part == table.Region || f.constraint != nil && f.constraint.element != nil
}

// checkPlacement checks groups, and that each element is where it may be.
func (r *resolver) checkPlacement(elements []*element, parent *element) {
	for _, e := range elements {
		inCustom, inGroup := parent != nil && parent.Kind == table.Custom, parent != nil && parent.Kind == table.Group
		switch {
		case e.Anchor && !inGroup:
			r.errorf(e.pos(), "'^' marks the anchor of an optional group; write (...^)?")
		case !inCustom && (e.Input || e.Kind == table.Literal && e.whole):
			r.errorf(e.pos(), "ref(...) and strings are arguments of custom directives; put literal text in backticks")
		case inCustom && e.notation != "":
			r.errorf(e.pos(), "a hook writes its arguments itself; remove %s(...)", e.notation)
		case inCustom && e.Kind != table.Variable && e.Kind != table.TypeDirective && e.Kind != table.AttrDict && !e.whole:
			r.errorf(e.pos(), "a custom directive takes variables, type(...), ref(...), attr-dict and strings; remove this")
		case inGroup && (e.Kind == table.AttrDict || e.Kind == table.AttrDictWithKeyword || e.Kind == table.PropDict):
			r.errorf(e.pos(), "%s cannot be in an optional group; move it out", e.Kind)
		case e.Kind == table.Group:
			r.checkGroup(e, parent != nil && parent.Kind == table.OIList)
		}
		r.checkPlacement(slices.Concat(e.then, e.otherwise), e)
	}
}

func (r *resolver) checkGroup(group *element, isClause bool) {
	all := slices.Concat(group.then, group.otherwise)
	anchors := slices.DeleteFunc(slices.Clone(all), func(e *element) bool { return !e.Anchor })
	first := lead(group.then)
	switch {
	case isClause && !mayBeAbsent(group):
		r.errorf(group.pos(), "the clause has no optional field, so it would never be written; add one")
	case isClause:
		markOnlyField(all)
	case len(anchors) != 1:
		r.errorf(group.pos(), "an optional group has exactly one anchor; put '^' after the field that decides whether it is written")
		return
	case !mayBeAbsent(anchors[0]):
		r.errorf(anchors[0].pos(), "the anchor is always present; make the field Optional or Variadic, or give it a default")
		return
	case first == nil || first.Kind == table.Group || first.Kind == table.OIList || first.Kind.IsIdiom() || first.Kind != table.Literal && first.Kind != table.Custom && !first.Anchor:
		r.errorf(group.pos(), "the reader cannot tell whether the group is there; start it with a literal or with its anchor")
	}
	for _, e := range all {
		if e.Kind == table.Variable && !mayBeAbsent(e) {
			r.errorf(e.pos(), "'%s' is required, but its group may be left out; move it out, or make it optional", e.name)
		}
		e.isFlag = e.Kind == table.Variable && e.field != nil && e.field.Value.Kind == UnitValue && e != first && e != lead(group.otherwise)
	}
}

// markOnlyField notes that a clause about one field is written only when that is there.
func markOnlyField(clause []*element) {
	parts := slices.DeleteFunc(slices.Clone(clause), func(e *element) bool { return e.Kind == table.Literal || e.Kind == table.Whitespace })
	if !slices.ContainsFunc(parts, func(e *element) bool { return e.field == nil || e.field != parts[0].field }) {
		for _, e := range parts {
			e.neverEmpty = true
		}
	}
}
