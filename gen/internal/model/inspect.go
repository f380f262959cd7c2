package model

// This file shows tools other than the emitters where things were written.

import (
	"github.com/opgen/opgen/gen/internal/diag"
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
