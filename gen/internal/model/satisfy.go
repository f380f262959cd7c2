package model

// This file decides whether anything can meet some constraints. It says no
// only when it is sure.

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/text"
)

// species lists, for the classes that overlap, the disjoint ones in them.
var species = map[string][]string{
	"integer": {"signless", "signed", "unsigned"},
	"shaped":  {"vector", "tensor", "memref", "defined"}, "ranked": {"vector", "tensor", "memref", "defined"},
	"static": {"vector", "tensor", "memref", "defined"}, "scalable": {"vector"},
	"flat symbol attr": {"symbol attr"}, "elements attr": {"dense attr", "sparse attr"},
	"typed attr": {"integer attr", "float attr", "string attr", "dense attr", "sparse attr", "defined"},
}

// speciesOf returns the disjoint classes that a test confines things to, or nil for all.
func speciesOf(test *table.Constraint) []string {
	switch test.Kind {
	case table.Builtin:
		if parts := species[test.Name]; parts != nil {
			return parts
		}
		return []string{test.Name}
	case table.Defined:
		return []string{"defined"}
	case table.Width:
		return []string{"signless", "signed", "unsigned", "index", "float"}
	case table.Rank, table.Elements:
		return species["shaped"]
	case table.Range, table.InEnum:
		return []string{"integer attr"}
	case table.Length:
		return []string{"array attr", "dense array attr", "string attr"}
	case table.Each:
		return []string{"vector", "tensor", "memref", "defined", "complex", "tuple", "array attr", "dense array attr"}
	case table.Typed:
		return append([]string{"type attr", "dense array attr"}, species["typed attr"]...)
	}
	return nil
}

type search struct {
	*resolver
	budget int
}

// mayHold remembers its answers, since the ops of a dialect keep asking the same few questions.
func (r *resolver) mayHold(tests ...*table.Constraint) bool {
	key := Key(wrap(table.AllOf, tests...))
	verdict, known := r.universe.verdicts.Load(key)
	if !known {
		verdict = (&search{r, 20000}).expand(nil, tests)
		r.universe.verdicts.Store(key, verdict)
	}
	return verdict.(bool)
}

// Key returns a text that constraints share if they make the same test. An enum counts by its name.
func Key(test *table.Constraint) string { return string(appendKey(nil, test)) }

func appendKey(key []byte, test *table.Constraint) []byte {
	key = append(append(key, test.Kind...), 0)
	key = append(append(key, test.Name...), 0)
	if test.Enum != nil {
		key = append(key, test.Enum.Name...)
	}
	for _, n := range test.Ints {
		key = strconv.AppendInt(append(key, ' '), n, 10)
	}
	for _, arg := range test.Args {
		key = appendKey(append(key, '('), arg)
	}
	return append(key, ')')
}

// expand tries each way of choosing among the alternatives in pending.
func (s *search) expand(atoms, pending []*table.Constraint) bool {
	s.budget--
	if s.budget < 0 || len(pending) == 0 {
		return s.budget < 0 || s.consistent(atoms)
	}
	test, rest := pending[0], pending[1:]
	switch test.Kind {
	case table.AllOf:
		return s.expand(atoms, slices.Concat(test.Args, rest))
	case table.AnyOf:
		return slices.ContainsFunc(test.Args, func(choice *table.Constraint) bool {
			return s.expand(atoms, append([]*table.Constraint{choice}, rest...))
		})
	}
	return s.expand(append(slices.Clip(atoms), test), rest)
}

func mentions(test *table.Constraint, kinds ...table.ConstraintKind) bool {
	return slices.Contains(kinds, test.Kind) || slices.ContainsFunc(test.Args, func(arg *table.Constraint) bool { return mentions(arg, kinds...) })
}

func (s *search) consistent(atoms []*table.Constraint) bool {
	var possible []string
	inner := map[table.ConstraintKind][]*table.Constraint{}
	for i, atom := range atoms {
		if atom.Kind == table.ExactType && !strings.Contains(atom.Name, "!") {
			if t, err := text.ParseType(s.universe.ctx, atom.Name); err == nil {
				return !slices.ContainsFunc(atoms, func(other *table.Constraint) bool {
					return !mentions(other, table.Predicate) && !impl.Allows(other, t)
				})
			}
		}
		if classes := speciesOf(atom); possible == nil {
			possible = slices.Clone(classes)
		} else if classes != nil {
			possible = slices.DeleteFunc(possible, func(c string) bool { return !slices.Contains(classes, c) })
			if len(possible) == 0 {
				return false
			}
		}
		if atom.Kind == table.Each || atom.Kind == table.Typed {
			inner[atom.Kind] = append(inner[atom.Kind], atom.Args...)
		}
		if slices.ContainsFunc(atoms, func(other *table.Constraint) bool { return excludes(atom, other) }) || atom.Kind == table.Not && allowsAll(atoms[i].Args[0]) {
			return false
		}
	}
	// An empty list meets any constraint on its items.
	mayBeEmpty := slices.ContainsFunc(possible, func(c string) bool { return c == "tuple" || strings.HasSuffix(c, "array attr") })
	return (len(inner[table.Each]) == 0 || mayBeEmpty || s.expand(nil, inner[table.Each])) &&
		(len(inner[table.Typed]) == 0 || s.expand(nil, inner[table.Typed]))
}

func excludes(a, b *table.Constraint) bool {
	switch {
	case a.Kind == table.Not:
		return reflect.DeepEqual(a.Args[0], b) || b.Kind == table.Builtin && reflect.DeepEqual(a.Args[0], class("integer")) && slices.Contains(species["integer"], b.Name)
	case a.Kind != b.Kind || a.Kind == table.NotCase:
		return false
	case a.Kind == table.Range || a.Kind == table.Length:
		return a.Ints[0] > b.Ints[1]
	case a.Kind == table.Defined:
		return a.Name != b.Name && a.Name != "" && b.Name != "" && !strings.HasPrefix(a.Name, b.Name+".") && !strings.HasPrefix(b.Name, a.Name+".")
	}
	return len(a.Ints) > 0 && !slices.ContainsFunc(a.Ints, func(n int64) bool { return slices.Contains(b.Ints, n) })
}
