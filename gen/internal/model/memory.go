package model

// This file resolves an op that is one step on memory.

import (
	"slices"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

func (o *opResolver) resolveMemory() {
	s := o.spec.Memory
	if s == nil {
		return
	}
	single := func(name diag.Str, part table.Part) table.Ref {
		f := o.findField(name.Text, name.Pos, part)
		if f == nil {
			return table.Ref{}
		}
		if f.Arity != table.Single {
			o.errorf(name.Pos, "'%s' must be a single value here; remove its Optional or Variadic", f.Name)
		}
		return f.Ref
	}
	has := func(names ...diag.Str) int {
		return len(slices.DeleteFunc(names, func(n diag.Str) bool { return !n.IsSet() }))
	}
	m, effect, results := &table.Memory{}, ir.Write, 0
	switch {
	case has(s.Allocate, s.Load, s.Store, s.Free) != 1, s.Store.IsSet() != s.To.IsSet(), len(s.At) > 0 && has(s.Load, s.Store) == 0,
		!s.Allocate.IsSet() && (s.Stack.Value || s.Initial.IsSet() || len(s.Sizes) > 0):
		o.errorf(o.pos, "'memory' is one of {allocate, stack, sizes, initial}, {load, at}, {store, to, at} and {free}; correct its keys")
		return
	case s.Allocate.IsSet():
		m.Kind, m.Handle, effect, results = table.Allocate, single(s.Allocate, table.Result), ir.Allocate, 1
		if s.Stack.Value {
			m.Kind = table.Stack
		}
		if s.Initial.IsSet() {
			m.Value = single(s.Initial, table.Operand)
		}
		o.Meaning = append(o.Meaning, "Its result "+s.Allocate.Text+" is new memory.")
	case s.Load.IsSet():
		m.Kind, m.Handle, m.Value, effect, results = table.Load, single(s.Load, table.Operand), table.Ref{Part: table.Result}, ir.Read, 1
		o.Meaning = append(o.Meaning, "It loads from "+s.Load.Text+".")
	case s.Store.IsSet():
		m.Kind, m.Handle, m.Value = table.Store, single(s.To, table.Operand), single(s.Store, table.Operand)
		o.Meaning = append(o.Meaning, "It stores "+s.Store.Text+" to "+s.To.Text+".")
	default:
		m.Kind, m.Handle, effect = table.Free, single(s.Free, table.Operand), ir.Free
		o.Meaning = append(o.Meaning, "It frees "+s.Free.Text+".")
	}
	for _, name := range slices.Concat(s.At, s.Sizes) {
		if f := o.findField(name.Text, name.Pos, table.Operand); f != nil {
			m.Indices = append(m.Indices, f.Ref)
		}
	}
	switch t := o.Table; {
	case len(t.Results) != results || results == 1 && t.Results[0].Arity != table.Single || len(t.Regions)+len(t.Successors) > 0:
		o.errorf(o.pos, "a step '%s' on memory has %d single results, and no regions or successors; correct the op, or use the run hook", m.Kind, results)
	case o.has("Pure") || o.has("NoMemoryEffect"):
		o.errorf(o.pos, "the op has 'memory', but a trait says that it has no effect on that; remove the trait")
	case !slices.Contains(t.Effects, table.Effect{Kind: effect, On: m.Handle}):
		t.KnownEffects, t.Effects = true, append(t.Effects, table.Effect{Kind: effect, On: m.Handle})
	}
	o.Table.Memory = m
}
