package model

// This file offers tools other than the emitters what the resolver knows.

import (
	"path"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// Pos returns where the field is named.
func (f *Field) Pos() diag.Pos { return f.pos }

// Pos returns where the op is named. Its dialect must have no mistakes.
func (op *Op) Pos() diag.Pos { return op.Dialect.GoNames[op.GoName+"Op"] }

// Pos returns where the type or attribute is named. Its dialect must have no mistakes.
func (p *Parametric) Pos() diag.Pos { return p.Dialect.GoNames[p.GoName] }

// StandIns returns the dialect and all that it refers to, as the generator can
// run them: with their tables, and without their hooks.
func (d *Dialect) StandIns() []*ir.Dialect { return d.standIns() }

// Spec returns all the files of a resolved dialect as one.
func (u *Universe) Spec(d *Dialect) *spec.File { return &u.homes[d.Pos.File].file }

// OpSpec returns what the spec says of an op, with its families folded in. Its dialect must have no mistakes.
func (u *Universe) OpSpec(op *Op) spec.Op {
	r := u.homes[op.Dialect.Pos.File]
	i, _ := slices.BinarySearchFunc(r.file.Ops, op.Mnemonic, func(e spec.Named[spec.Op], name string) int { return strings.Compare(e.Name.Text, name) })
	return r.withFamilies(r.file.Ops[i].Value, "").Op
}

// Context returns one with the types and attributes that have been resolved.
func (u *Universe) Context() *ir.Context { return u.ctx }

// MayHold reports whether anything can meet all of some constraints. It says no only when it is sure.
func (u *Universe) MayHold(tests ...*table.Constraint) bool {
	return (&resolver{universe: u}).mayHold(tests...)
}

// GoType spells what decides the Go type of a field's accessor: for an attribute, that type.
func (f *Field) GoType() string {
	var spelt string
	switch f.Arity {
	case table.Variadic:
		spelt = "[]"
	case table.Nested:
		spelt = "[][]"
	}
	if f.Ref.Part != table.Attribute {
		return spelt + string(f.Ref.Part)
	}
	shape := f.Value.shape()
	spelt = strings.Repeat("[]", len(shape)-1)
	if shape[0].Pointer {
		spelt += "*"
	}
	if shape[0].Path != "" {
		spelt += path.Base(shape[0].Path) + "."
	}
	if f.CanBeCleared() {
		return "(" + spelt + shape[0].Name + ", bool)"
	}
	return spelt + shape[0].Name
}
