package impl

// This file prepares an op's table for one context.

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// opKind is an op's table prepared for one context. It is the Extension of
// the op's ir.OpDef.
type opKind struct {
	*Op
	ctx     *ir.Context
	dialect *dialect
	hooks   OpHooks
	def     *ir.OpDef
	none    ir.Type

	operands, results, regions, successors layout
	regionRules                            []regionRules
	attrs                                  attrList
	relations, infer, formatInfer          []relation
	syntax                                 text.OpSyntax
	plain                                  bool
	valid                                  signatures
	risks                                  risks
	folder                                 *folder // nil without Semantics
	formulas                               table.Evaluator
	// memorable says that the formulas read nothing but types and attributes, so that passed can spare them.
	memorable bool
	keySlots  []int
	passed    validKeys
	caseSums  runningSums
	// simplifiers is the op's own rules that give an existing value.
	simplifiers func() []*rule
}

func newOpKind(c *ir.Context, d *dialect, t *Op, hooks OpHooks) *opKind {
	k := &opKind{Op: t, ctx: c, dialect: d, hooks: hooks, none: c.None(), attrs: newAttrList(c, t.Attrs)}
	k.def = &ir.OpDef{
		Traits: t.Traits, Handle: t.Handle, Extension: k, Defaults: k.attrs.stored,
		Verify: k.verify,
	}
	for _, a := range t.Attrs {
		k.def.Slots = append(k.def.Slots, a.Name)
	}
	k.operands = k.newLayout(table.Operand, ir.SegmentSizesAttr)
	k.results = k.newLayout(table.Result, table.ResultSizesAttr)
	k.regions, k.successors = k.newLayout(table.Region, ""), k.newLayout(table.Successor, "")
	k.relations, k.infer, k.formatInfer = k.prepare(t.Relations), k.prepare(t.Infer), k.prepare(t.FormatInfer)
	for i := range t.Regions {
		k.regionRules = append(k.regionRules, newRegionRules(c, &t.Regions[i], len(t.Regions) == 1 && k.regions.fixed))
	}
	if len(t.Regions) > 0 || hooks.VerifyRegions != nil {
		k.def.VerifyRegions = k.verifyRegions
	}
	if k.usesSymbols() {
		k.def.VerifySymbolUses = k.verifySymbols
	}
	if len(t.Successors) > 0 {
		k.def.Forwarded, k.def.SetForwarded = k.forwarded, k.setForwarded
	}
	if t.Select != nil {
		k.def.Taken = k.taken
	}
	k.def.Effects = hooks.Effects
	if t.KnownEffects && hooks.Effects == nil {
		k.def.Effects = k.effects
	}
	k.defineFolding()
	k.defineFormulas()
	k.plain = k.isPlain()
	k.defineSyntax()
	return k
}

func kindOf(op *ir.Operation) *opKind { return op.Def().Extension.(*opKind) }

// Is reports whether op, which may be nil, is of the kind that t describes.
//
//go:noinline
func Is(op *ir.Operation, t *Op) bool {
	if op == nil {
		return false
	}
	k, ok := op.Def().Extension.(*opKind)
	return ok && k.Op == t
}

func (k *opKind) Extends() string { return k.Name }

func (k *opKind) OpSyntax() *text.OpSyntax { return &k.syntax }

func (k *opKind) defineSyntax() {
	k.syntax = text.OpSyntax{Parse: k.hooks.Parse, Print: k.hooks.Print, DefaultDialect: k.DefaultDialect}
	k.syntax.ResultNames, k.syntax.ArgumentNames = k.hooks.ResultNames, k.hooks.ArgumentNames
	if len(k.Format) > 0 {
		k.attrs.useCodecsOf(k.ctx, k.Format)
		k.syntax.Parse, k.syntax.Print = k.newParser(), k.newPrinter()
		k.risks = k.findRisks()
	}
	if len(k.ResultNames) > 0 {
		k.syntax.ResultNames = k.resultNames
	}
}

// resultNames gives each field's name to the first of its results.
func (k *opKind) resultNames(op *ir.Operation) []string {
	if k.results.fixed {
		return k.ResultNames
	}
	names := make([]string, op.NumResults())
	for field, name := range k.ResultNames {
		if start, end := k.results.span(op, field); start < end {
			names[start] = name
		}
	}
	return names
}

func (k *opKind) slot(name string) int { return slices.Index(k.def.Slots, name) }

func (k *opKind) check(kind table.CheckKind) *Check {
	if i := slices.IndexFunc(k.Checks, func(c Check) bool { return c.Kind == kind }); i >= 0 {
		return &k.Checks[i]
	}
	return nil
}

func (k *opKind) effects(op *ir.Operation) (effects []ir.Effect) {
	for _, e := range k.Effects {
		if e.On.Part == "" {
			effects = append(effects, ir.Effect{Kind: e.Kind})
			continue
		}
		for _, v := range k.values(op, e.On) {
			effects = append(effects, ir.Effect{Kind: e.Kind, On: v})
		}
	}
	return effects
}

// attrList is the attributes of an op, or the parameters of a type or
// attribute, prepared for one context.
type attrList struct {
	specs  []Attr
	allows []predicate
	codecs []*codec
	// defaults is what each reads as when absent, and stored is those of them
	// that are filled in instead.
	defaults, stored []ir.Attribute
	err              error
}

func newAttrList(c *ir.Context, specs []Attr) attrList {
	l := attrList{specs: specs, defaults: make([]ir.Attribute, len(specs)), stored: make([]ir.Attribute, len(specs))}
	for i, a := range specs {
		l.allows, l.codecs = append(l.allows, compile(c, a.Constraint)), append(l.codecs, newCodec(c, a.Codec))
		if a.Default == "" {
			continue
		}
		var err error
		l.defaults[i], err = text.ParseAttr(c, a.Default)
		if err != nil {
			l.err = fmt.Errorf("has a default for '%s' that cannot be read: %s", a.Name, ir.Errors(err)[0].Message)
		} else if !a.Optional {
			l.stored[i] = l.defaults[i]
		}
	}
	return l
}

// verify checks the value of attribute i.
func (l *attrList) verify(i int, value ir.Attribute, noun string) error {
	switch spec := &l.specs[i]; {
	case value == nil && !spec.Optional:
		return fmt.Errorf("needs the %s '%s'", noun, spec.Name)
	case value != nil && value != l.defaults[i] && !l.allows[i](value):
		return fmt.Errorf("needs %s for the %s '%s', but it is %v", spec.Constraint.Text, noun, spec.Name, value)
	}
	return l.err
}

// isSet reports whether a value of attribute i says more than its absence would.
func (l *attrList) isSet(i int, value ir.Attribute) bool {
	if list, ok := value.(*ir.ArrayAttr); ok && l.specs[i].Codec.Kind == table.ListValue {
		return len(list.Elements()) > 0
	}
	return value != nil && value != l.defaults[i]
}

// orDefault returns what attribute i reads as.
func (l *attrList) orDefault(i int, value ir.Attribute) ir.Attribute {
	if value == nil {
		return l.defaults[i]
	}
	return value
}

// Slot returns an inherent attribute, or its default if it is absent.
//
//go:noinline
func Slot(op *ir.Operation, i int) ir.Attribute { return kindOf(op).attrs.orDefault(i, op.Slot(i)) }
