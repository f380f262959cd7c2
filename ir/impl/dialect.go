package impl

// This file makes a dialect of its tables.

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/opgen/opgen/internal/eval"

	"github.com/opgen/opgen/internal/table"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// dialect is the Extension of a generated ir.Dialect. It prepares nothing
// until it is needed, so that registering is nearly free.
type dialect struct {
	*Dialect
	evaluator    func(table.Host, *table.Formulas) table.Evaluator
	requires     []func() *ir.Dialect
	hooks        func() *Hooks
	types, attrs func() map[string]*parametric
	// known is the dialects that this one was generated against, itself included.
	known func() map[string]*Dialect
}

// NewDialect returns the dialect that the tables describe.
func NewDialect(t *Dialect, requires ...func() *ir.Dialect) *ir.Dialect {
	if t.Version > table.Version {
		refuse(t.Name, fmt.Sprint("version ", t.Version, " of the format"))
	}
	none := &Hooks{}
	d := &dialect{Dialect: t, requires: requires, hooks: func() *Hooks { return none }}
	d.known = sync.OnceValue(d.findKnown)
	d.types = sync.OnceValue(func() map[string]*parametric { return d.index(t.Types, d.hooks().Types, true) })
	d.attrs = sync.OnceValue(func() map[string]*parametric { return d.index(t.Attrs, d.hooks().Attrs, false) })
	return &ir.Dialect{
		Name: t.Name, Shipped: t.Shipped, Requires: requires, Extension: d,
		Jump: d.jump(), DefineOp: d.defineOp, Constant: d.constant, VerifyAttr: d.verifyAttr,
	}
}

// WithHooks gives a new dialect its hooks, and returns it.
//
//go:noinline
func WithHooks(d *ir.Dialect, hooks func() *Hooks) *ir.Dialect {
	d.Extension.(*dialect).hooks = sync.OnceValue(hooks)
	return d
}

func (d *dialect) Extends() string { return d.Name }

func (d *dialect) jump() string {
	if i := slices.IndexFunc(d.Ops, func(op *Op) bool { return op.Traits&ir.Jump != 0 }); i >= 0 {
		return d.Ops[i].Name
	}
	return ""
}

func (d *dialect) defineOp(c *ir.Context, name string) *ir.OpDef {
	i := slices.IndexFunc(d.Ops, func(op *Op) bool { return op.Name == name })
	if i < 0 {
		return nil
	}
	refuseUnknown(name, d.Ops[i])
	return newOpKind(c, d, d.Ops[i], d.hooks().Ops[strings.TrimPrefix(name, d.Name+".")].blamed(name)).def
}

func (d *dialect) verifyAttr(op *ir.Operation, attr ir.NamedAttr) error {
	if verify := d.hooks().VerifyAttr; verify != nil {
		return verify(op, attr)
	}
	return nil
}

// constant builds the first of the dialect's constant ops that is valid for the value.
func (d *dialect) constant(b *ir.Builder, loc ir.Location, value ir.Attribute, t ir.Type) *ir.Operation {
	if eval.IsPoison(value) {
		return poisonOp(b, loc, value, t)
	}
	if hook := d.hooks().Constant; hook != nil {
		return hook(b, loc, value, t)
	}
	for _, name := range d.Constants {
		def := b.Context().OpDef(name)
		if len(def.Slots) == 0 || !d.means(def.Dialect()) {
			continue
		}
		op := ir.NewOperation(&ir.OpState{Def: def, Loc: loc, Types: []ir.Type{t}, Slots: []ir.Attribute{value}})
		if def.Verify(op) == nil {
			return b.Insert(op)
		}
	}
	return nil
}

// poisonOp builds a ub.poison, unless a user's dialect hides that op.
func poisonOp(b *ir.Builder, loc ir.Location, value ir.Attribute, t ir.Type) *ir.Operation {
	def := b.Context().OpDef("ub.poison")
	if !def.IsRegistered() || !def.Dialect().Shipped {
		return nil
	}
	return b.Insert(ir.NewOperation(&ir.OpState{Def: def, Loc: loc, Types: []ir.Type{t}, Slots: []ir.Attribute{value}}))
}

func (d *dialect) parametric(mnemonic string, isType bool) *parametric {
	if d == nil {
		return nil
	}
	if isType {
		return d.types()[mnemonic]
	}
	return d.attrs()[mnemonic]
}

func (d *dialect) EntityParser(mnemonic string, isType bool) text.EntityParser {
	if k := d.parametric(mnemonic, isType); k != nil {
		return k.parse
	}
	return nil
}

// IsUntyped tells the parser that a colon after an attribute is not part of it.
func (d *dialect) IsUntyped(mnemonic string) bool {
	k := d.parametric(mnemonic, false)
	return k != nil && !k.Typed
}

func (d *dialect) PassesThrough() bool { return d.PassThrough }

// FormatOp answers ir.Operation.String, whose package cannot reach the printer.
func (d *dialect) FormatOp(op *ir.Operation) string { return text.Format(op) }
