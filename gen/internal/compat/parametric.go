package compat

// This file compares types and attributes.

import (
	"reflect"
	"slices"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
)

func matchParametrics(old, new []*model.Parametric) []pair[model.Parametric] {
	sameGoName := func(a, b *model.Parametric) bool { return a.GoName == b.GoName }
	sameParams := func(a, b *model.Parametric) bool {
		return len(a.Params) > 0 && a.Doc == b.Doc && reflect.DeepEqual(signature(a.Params), signature(b.Params))
	}
	pairs, _ := match(old, new, func(p *model.Parametric) string { return p.Name }, sameGoName, sameParams)
	return pairs
}

// signature returns the fields as the spec wrote them.
func signature(fields []*model.Field) (written []string) {
	for _, f := range fields {
		written = append(written, f.Name+": "+f.Written)
	}
	return written
}

func parametricVersion(u *model.Universe, p *model.Parametric) version {
	v := version{goName: p.GoName, pos: p.Pos(), fields: p.Params, hooks: p.Hooks}
	v.Op = &table.Op{Name: p.Name, Attrs: p.Table.Params, Format: p.Table.Format, Formulas: p.Table.Formulas}
	v.stages = slices.DeleteFunc(slices.Clone(p.Params), func(f *model.Field) bool { return f.Skippable })
	entries := u.Spec(p.Dialect).Attributes
	if p.IsType {
		entries = u.Spec(p.Dialect).Types
	}
	if i := slices.IndexFunc(entries, func(e spec.Named[spec.Parametric]) bool { return e.Name.Text == p.Table.Mnemonic }); i >= 0 {
		v.format, v.conditions = entries[i].Value.Format, entries[i].Value.Requires
	}
	return v
}

func (c *comparer) parametrics(old, new []*model.Parametric) {
	for _, p := range matchParametrics(old, new) {
		subject := "the attribute '" + p.old.Name + "'"
		if p.old.IsType {
			subject = "the type '" + p.old.Name + "'"
		}
		if p.new == nil {
			c.breakf(p.old.Pos(), everyone, "%s is gone", subject)
			continue
		}
		pos, renamedInGo := p.new.Pos(), p.old.GoName != p.new.GoName
		if p.old.Name != p.new.Name {
			c.breakf(pos, storedIR|goCallers.when(renamedInGo), "%s is renamed to '%s'", subject, p.new.Name)
		} else if renamedInGo {
			c.breakf(pos, goCallers, "%s is now called %s in Go", subject, p.new.GoName)
		}
		was, is := p.old.Table, p.new.Table
		if was.VectorElement && !is.VectorElement || was.MemRefElement && !is.MemRefElement || p.old.Shaped && !p.new.Shaped {
			c.breakf(pos, storedIR, "%s has lost a trait, and cannot be used wherever it could", subject)
		}
		if was.Typed != is.Typed {
			c.breakf(pos, storedIR, "%s has gained or lost the type after its colon", subject)
		}
		c.compare(parametricVersion(c.Old, p.old), parametricVersion(c.New, p.new), false)
	}
}
