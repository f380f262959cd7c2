package compat

// This file decides whether a new constraint allows all that an old one did.
// It says yes only when it is sure.

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/text"
)

// maxSteps bounds the search among alternatives, which can grow exponentially.
const maxSteps = 200_000

type prover struct {
	*comparer
	steps int
}

func class(name string) *table.Constraint { return &table.Constraint{Kind: table.Builtin, Name: name} }

func (c *comparer) implies(old, new *table.Constraint) bool {
	known := conjuncts(old)
	for _, goal := range conjuncts(new) {
		spelt := model.Key(goal)
		isKnown := slices.ContainsFunc(known, func(fact *table.Constraint) bool { return model.Key(fact) == spelt })
		if !isKnown && !(&prover{comparer: c}).eachCase(nil, known, goal) {
			return false
		}
	}
	return true
}

// conjuncts returns the parts of a constraint that must all hold.
func conjuncts(c *table.Constraint) (parts []*table.Constraint) {
	switch {
	case c == nil:
		return nil
	case c.Kind != table.AllOf:
		return []*table.Constraint{c}
	}
	for _, arg := range c.Args {
		parts = append(parts, conjuncts(arg)...)
	}
	return parts
}

// isStatic reports whether an old constraint allows no type with a dynamic size.
func (c *comparer) isStatic(old *table.Constraint) bool {
	mayHaveSizes := &table.Constraint{Kind: table.AnyOf, Args: []*table.Constraint{class("tensor"), class("memref"), {Kind: table.Defined}}}
	return old != nil && !c.Old.MayHold(old, mayHaveSizes) || c.implies(old, class("static"))
}

// exactType returns the text of the only type that a constraint allows, or "".
func exactType(c *table.Constraint) string {
	for _, part := range conjuncts(c) {
		if part.Kind == table.ExactType {
			return part.Name
		}
	}
	return ""
}

// alternatives returns the cases into which a constraint falls, or nil if it is just one.
func alternatives(c *table.Constraint) (cases []*table.Constraint) {
	switch {
	case c.Kind == table.AnyOf:
		return c.Args
	case c.Kind == table.Builtin && c.Name == "integer":
		return []*table.Constraint{class("signless"), class("signed"), class("unsigned")}
	case len(c.Ints) > 1 && slices.Contains([]table.ConstraintKind{table.Width, table.Rank, table.Elements}, c.Kind):
		for _, n := range c.Ints {
			cases = append(cases, &table.Constraint{Kind: c.Kind, Ints: []int64{n}})
		}
	}
	return cases
}

// eachCase reports whether the goal follows from some facts and from each case of the pending constraints.
func (p *prover) eachCase(facts, pending []*table.Constraint, goal *table.Constraint) bool {
	p.steps++
	if p.steps > maxSteps {
		return false
	}
	if len(pending) == 0 {
		return p.proves(facts, goal) || !p.Old.MayHold(facts...)
	}
	next, rest := pending[0], pending[1:]
	if next.Kind == table.AllOf {
		return p.eachCase(facts, slices.Concat(next.Args, rest), goal)
	}
	cases := alternatives(next)
	if cases == nil {
		return p.eachCase(append(slices.Clip(facts), next), rest, goal)
	}
	return !slices.ContainsFunc(cases, func(c *table.Constraint) bool {
		return !p.eachCase(facts, append([]*table.Constraint{c}, rest...), goal)
	})
}

// proves reports whether the goal follows from facts that have no alternatives.
func (p *prover) proves(facts []*table.Constraint, goal *table.Constraint) bool {
	follows := func(part *table.Constraint) bool { return p.proves(facts, part) }
	switch goal.Kind {
	case table.AllOf:
		return !slices.ContainsFunc(goal.Args, func(part *table.Constraint) bool { return !follows(part) })
	case table.AnyOf:
		return slices.ContainsFunc(goal.Args, follows)
	}
	if slices.ContainsFunc(facts, func(fact *table.Constraint) bool { return p.entails(fact, goal) }) {
		return true
	}
	if only := p.onlyValue(facts); only != nil && !hasPredicate(goal) {
		return impl.Allows(goal, only)
	}
	switch goal.Kind {
	case table.Not:
		return !p.Old.MayHold(append(slices.Clip(facts), goal.Args[0])...)
	case table.Each, table.Typed:
		inner := argsOf(facts, goal.Kind)
		return len(inner) > 0 && p.eachCase(nil, inner, goal.Args[0])
	case table.Range, table.Length:
		low, high := bounds(facts, goal.Kind)
		return goal.Ints[0] <= low && high <= goal.Ints[1] && p.isMeasured(facts, goal.Kind)
	case table.NotCase:
		return p.refusesNoOldCase(facts, goal)
	}
	return false
}

// within has the other classes that all of a class belongs to.
var within = map[string][]string{
	"signless": {"integer"}, "signed": {"integer"}, "unsigned": {"integer"},
	"vector": {"shaped", "ranked", "static"}, "scalable": {"vector", "shaped", "ranked", "static"},
	"tensor": {"shaped"}, "memref": {"shaped"}, "ranked": {"shaped"}, "static": {"shaped", "ranked"},
	"flat symbol attr": {"symbol attr"}, "dense attr": {"elements attr", "typed attr"}, "elements attr": {"typed attr"},
	"integer attr": {"typed attr"}, "float attr": {"typed attr"},
}

// entails reports whether one fact is enough for a goal.
func (p *prover) entails(fact, goal *table.Constraint) bool {
	if goal.Kind == table.Builtin {
		implied := map[table.ConstraintKind]string{table.Builtin: fact.Name, table.Rank: "ranked", table.Elements: "static", table.Range: "integer attr"}[fact.Kind]
		return implied == goal.Name || slices.Contains(within[implied], goal.Name)
	}
	if fact.Kind != goal.Kind {
		return false
	}
	switch goal.Kind {
	case table.Width, table.Rank, table.Elements:
		return containsAll(goal.Ints, fact.Ints)
	case table.Defined:
		// A renaming is reported once, at the definition.
		name := fact.Name
		return name == goal.Name || p.newNames[name] == goal.Name || strings.HasPrefix(name, goal.Name+".") && !strings.Contains(goal.Name, ".")
	case table.InEnum:
		return p.isSameEnum(fact.Enum, goal.Enum)
	case table.Not:
		return (&prover{comparer: p.comparer, steps: p.steps}).eachCase(nil, goal.Args, fact.Args[0])
	}
	return model.Key(fact) == model.Key(goal)
}

// isSameEnum leaves what has changed within an enum to be reported there.
func (p *prover) isSameEnum(old, new *table.Enum) bool {
	return old.Name == new.Name || slices.ContainsFunc(matchEnums(p.old, p.new), func(kept pair[model.Enum]) bool {
		return kept.old.Table == old && kept.new != nil && kept.new.Table == new
	})
}

// onlyValue returns the one builtin type or attribute that some facts allow, or nil.
func (p *prover) onlyValue(facts []*table.Constraint) ir.Entity {
	var prefix, width string
	for _, fact := range facts {
		switch fact.Kind {
		case table.ExactType, table.ExactAttr:
			return p.parseBuiltin(fact.Name, fact.Kind == table.ExactType)
		case table.Width:
			width = strconv.FormatInt(fact.Ints[0], 10)
		case table.Builtin:
			if fact.Name == "index" {
				return p.parseBuiltin("index", true)
			}
			prefix += map[string]string{"signless": "i", "signed": "si", "unsigned": "ui"}[fact.Name]
		}
	}
	if prefix == "" || width == "" {
		return nil
	}
	return p.parseBuiltin(prefix+width, true)
}

func (p *prover) parseBuiltin(written string, isType bool) ir.Entity {
	attr, err := text.ParseAttr(p.Old.Context(), written)
	if err != nil || strings.ContainsAny(written, "!#") {
		return nil
	}
	if holder, holds := attr.(*ir.TypeAttr); holds && isType {
		return holder.Value()
	}
	return attr
}

func hasPredicate(c *table.Constraint) bool {
	return c.Kind == table.Predicate || slices.ContainsFunc(c.Args, hasPredicate)
}

func argsOf(facts []*table.Constraint, kind table.ConstraintKind) (args []*table.Constraint) {
	for _, fact := range facts {
		if fact.Kind == kind {
			args = append(args, fact.Args...)
		}
	}
	return args
}

// bounds returns what the facts say of an integer, or of a length.
func bounds(facts []*table.Constraint, kind table.ConstraintKind) (low, high int64) {
	low, high = math.MinInt64, math.MaxInt64
	if kind == table.Length {
		low = 0
	}
	for _, fact := range facts {
		if fact.Kind == kind {
			low, high = max(low, fact.Ints[0]), min(high, fact.Ints[1])
		}
	}
	return low, high
}

func (p *prover) isMeasured(facts []*table.Constraint, kind table.ConstraintKind) bool {
	classes := map[table.ConstraintKind][]string{table.Range: {"integer attr"}, table.Length: {"array attr", "dense array attr", "string attr"}}[kind]
	return slices.ContainsFunc(facts, func(fact *table.Constraint) bool {
		return fact.Kind == kind || fact.Kind == table.Builtin && slices.Contains(classes, fact.Name)
	})
}

// refusesNoOldCase reports whether each value that a goal refuses was refused before, or was no case.
func (p *prover) refusesNoOldCase(facts []*table.Constraint, goal *table.Constraint) bool {
	var enum *table.Enum
	var refused []int64
	for _, fact := range facts {
		switch fact.Kind {
		case table.InEnum:
			enum = fact.Enum
		case table.Defined:
			enum = p.enumHeldBy(fact.Name)
		case table.NotCase:
			refused = append(refused, fact.Ints...)
		}
	}
	return enum != nil && !slices.ContainsFunc(goal.Ints, func(v int64) bool { return enum.Has(uint64(v)) && !slices.Contains(refused, v) })
}

func (p *prover) enumHeldBy(attr string) *table.Enum {
	for _, d := range append([]*model.Dialect{p.old}, p.old.Requires...) {
		for _, e := range d.Enums {
			if e.Attr != nil && e.Attr.Name == attr {
				return e.Table
			}
		}
	}
	return nil
}
