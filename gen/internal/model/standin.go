package model

// This file lets the generator run a dialect's tables, without its generated or handwritten Go.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/impl/shapes"
)

// shapedStandIn is a type with the trait Shaped.
type shapedStandIn struct {
	ir.DialectType
	shape, element int
}

func (t *shapedStandIn) Element() ir.Type { return impl.TypeIn[ir.Type](impl.Param(t, t.element)) }
func (t *shapedStandIn) Shape() []int64   { return impl.List(impl.Param(t, t.shape), impl.Int[int64]) }
func (t *shapedStandIn) HasRank() bool    { return true }

func (t *shapedStandIn) NumElements() (int64, bool)          { return impl.NumElements(t) }
func (t *shapedStandIn) WithElement(e ir.Type) ir.ShapedType { return impl.WithElement(t, e) }

func (p *Parametric) paramIndex(name string) int {
	return slices.IndexFunc(p.Params, func(f *Field) bool { return f.Name == name })
}

func (p *Parametric) newStandIn() ir.Parametric {
	switch {
	case p.Shaped:
		return &shapedStandIn{shape: p.paramIndex("shape"), element: p.paramIndex("element")}
	case p.IsType:
		return &ir.DialectType{}
	}
	return &ir.DialectAttr{}
}

// standIn returns the dialect as far as it is resolved, less what has mistakes or is read by a hook.
func (d *Dialect) standIn() *ir.Dialect {
	tables := &table.Dialect{Name: d.Name, PassThrough: d.Table.PassThrough, Shipped: d.Table.Shipped, Constants: d.Table.Constants}
	for _, p := range slices.Concat(d.Types, d.Attrs) {
		t := *p.Table
		t.New = p.newStandIn
		switch {
		case p.needsHooks() || p.broken:
			tables.PassThrough = true
		case p.IsType:
			tables.Types = append(tables.Types, &t)
		default:
			tables.Attrs = append(tables.Attrs, &t)
		}
	}
	for _, op := range d.Ops {
		if t := *op.Table; !op.broken {
			if hasRole(op.Hooks, "Parse") || usesHooks(t.Format) {
				t.Format, t.FormatInfer = nil, nil
			}
			tables.Ops = append(tables.Ops, &t)
		}
	}
	return shapes.With(impl.NewDialect(tables))
}

func usesHooks(format []table.Element) (uses bool) {
	table.Walk(format, func(e *table.Element) { uses = uses || e.Kind == table.Custom && e.Text != table.DynamicIndexList })
	return uses
}

// standIns returns the dialect, and then all that it and its examples refer to.
func (d *Dialect) standIns() (dialects []*ir.Dialect) {
	all := append([]*Dialect{d}, d.Mentions...)
	for i := 0; i < len(all); i++ {
		for _, required := range all[i].Requires {
			if !slices.Contains(all, required) {
				all = append(all, required)
			}
		}
		dialects = append(dialects, all[i].standIn())
	}
	return dialects
}
