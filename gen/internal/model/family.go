package model

// This file merges what an op inherits with what it says itself.

import (
	"slices"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/spec"
)

// family is an op's spec with those of its families folded in.
type family struct {
	spec.Op
	hooks []hookUse
	// incomplete says that a family is missing, so that more errors would mislead.
	incomplete bool
}

// hookUse is a hook, with the family that declares it or "" for the op itself.
type hookUse struct {
	diag.Str
	family string
}

func (r *resolver) declareFamilies() {
	for _, entry := range r.file.Families {
		r.families[entry.Name.Text] = &lazy[*family]{name: entry.Name, resolve: func() *family {
			if entry.Value.GoName.IsSet() {
				r.errorf(entry.Value.GoName.Pos, "a family has no Go type; put go_name on its ops")
			}
			return r.withFamilies(entry.Value, entry.Name.Text)
		}}
	}
}

// withFamilies returns s on top of its families. name is s's own, if it is one.
func (r *resolver) withFamilies(s spec.Op, name string) *family {
	merged := &family{}
	for _, parent := range s.Family {
		base, found, known := lookup(r, func(r *resolver) map[string]*lazy[*family] { return r.families }, parent.Text, parent.Pos.File, at(parent))
		if !found {
			r.errorf(parent.Pos, "unknown family '%s'; %s", parent.Text, diag.Suggest(parent.Text, known(), "define it under 'families'"))
		}
		if base == nil {
			base = &family{incomplete: true}
		}
		merged.add(base)
	}
	own := &family{Op: s}
	own.Attributes = slices.Concat(s.Attributes, s.Properties)
	for _, hook := range s.Hooks {
		own.hooks = append(own.hooks, hookUse{hook, name})
	}
	merged.add(own)
	return merged
}

func (f *family) add(more *family) {
	f.incomplete = f.incomplete || more.incomplete
	f.Operands, f.Results = overlay(f.Operands, more.Operands), overlay(f.Results, more.Results)
	f.Attributes, f.Regions = overlay(f.Attributes, more.Attributes), overlay(f.Regions, more.Regions)
	f.Successors = overlay(f.Successors, more.Successors)
	f.Let, f.Requires = overlay(f.Let, more.Let), union(f.Requires, more.Requires)
	f.Traits, f.hooks = union(f.Traits, more.Traits), union(f.hooks, more.hooks)
	f.Examples, f.InvalidExamples = union(f.Examples, more.Examples), union(f.InvalidExamples, more.InvalidExamples)
	if slices.ContainsFunc(more.hooks, func(h hookUse) bool { return h.Text == "syntax" }) {
		f.Format = diag.Str{}
	} else if more.Format.IsSet() {
		f.hooks = slices.DeleteFunc(f.hooks, func(h hookUse) bool { return h.Text == "syntax" })
	}
	for setting, value := range map[*diag.Str]diag.Str{
		&f.Summary: more.Summary, &f.Description: more.Description, &f.GoName: more.GoName, &f.Format: more.Format,
		&f.DefaultDialect: more.DefaultDialect, &f.Undefined: more.Undefined, &f.Poison: more.Poison,
	} {
		if value.IsSet() {
			*setting = value
		}
	}
	if more.AmbiguousFormat.Pos.IsValid() {
		f.AmbiguousFormat = more.AmbiguousFormat
	}
	if more.Flow != nil {
		f.Flow = more.Flow
	}
	if more.Memory != nil {
		f.Memory = more.Memory
	}
	if more.ResultNames != nil {
		f.ResultNames = more.ResultNames
	}
	if more.Eval != nil || more.Compute != nil {
		f.Eval, f.Compute = more.Eval, more.Compute
	}
}

// overlay appends fields, except that one with an inherited name takes that one's place.
func overlay[L ~[]spec.Named[T], T any](inherited, own L) L {
	merged, replaced := slices.Clone(inherited), map[int]bool{}
	for _, entry := range own {
		i := slices.IndexFunc(inherited, func(e spec.Named[T]) bool { return e.Name.Text == entry.Name.Text })
		switch {
		case slices.ContainsFunc(inherited, func(e spec.Named[T]) bool { return e.Name == entry.Name }):
			// It came by two paths from one family.
		case i >= 0 && !replaced[i]:
			merged[i], replaced[i] = entry, true
		default:
			merged = append(merged, entry)
		}
	}
	return merged
}

func union[T comparable](inherited, own []T) []T {
	merged := slices.Clone(inherited)
	for _, item := range own {
		if !slices.Contains(inherited, item) {
			merged = append(merged, item)
		}
	}
	return merged
}
