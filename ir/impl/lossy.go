package impl

// This file finds the valid ops that their format cannot write faithfully.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// risks is the parts of a format that can lose something. Most formats have none.
type risks struct {
	// guesses are inferred types that the verifier does not hold the op to.
	guesses []relation
	// groups write more than one field.
	groups []*Element
	// compatible says that the types need only be compatible, not equal.
	compatible bool
	// strings has the slots of strings that are written without their type.
	strings []int
	// filled has the region fields that get a block when they are read without one.
	filled []Ref
	// idioms has the test of each built-in directive that cannot write every op.
	idioms []func(*ir.Operation) bool
}

func (k *opKind) findRisks() (found risks) {
	found.compatible = k.check(table.CompatibleType) != nil
	for _, r := range k.formatInfer {
		allowed := k.Fields(r.Target.Part)[r.Target.Index].Constraint
		assumed := r.From.Kind == table.LiteralType && (allowed == nil || allowed.Kind != table.ExactType)
		if assumed || k.mayLackSource(r.From) || r.From.Kind == table.Computed && k.mayOnlyFit(r.Target) {
			found.guesses = append(found.guesses, r)
		}
	}
	table.Walk(k.Format, func(e *Element) {
		switch {
		case e.Kind.IsIdiom():
			if canWrite := k.idiom(e).canWrite; canWrite != nil {
				found.idioms = append(found.idioms, canWrite)
			}
		case e.Kind != table.Variable || e.Input:
		case e.Ref.Part == table.Attribute && dropsType(k.Attrs[e.Ref.Index].Codec):
			found.strings = append(found.strings, e.Ref.Index)
		case e.Ref.Part == table.Region && k.Traits&ir.SingleBlock != 0 && (!e.Anchor || k.Arity(e.Ref) != table.Single):
			found.filled = append(found.filled, e.Ref)
		}
		if e.Kind != table.Group {
			return
		}
		fields := map[Ref]bool{}
		table.Walk([]Element{*e}, func(part *Element) {
			if part.Ref.Part != "" && !part.Input {
				fields[part.Ref] = true
			}
		})
		if len(fields) > 1 {
			found.groups = append(found.groups, e)
		}
	})
	return found
}

// mayOnlyFit reports whether a field need not have the very type that its formula gives.
func (k *opKind) mayOnlyFit(target Ref) bool {
	return slices.ContainsFunc(k.Formulas.Types, func(rule TypeFormula) bool { return rule.Target == target && rule.Fits })
}

func dropsType(c Codec) bool {
	return c.Kind == table.SymbolValue || c.Kind == table.BareValue && c.Name == "none"
}

// NeedsTrial reports whether the printer must read each op back to see that it can.
func (k *opKind) NeedsTrial() bool { return k.Doubtful }

// IsFaithful reports whether an op that was read has the attributes of the one
// written. Distinct attributes are new each time, so equal text will do.
func (k *opKind) IsFaithful(written, read *ir.Operation) bool {
	same := func(a, b ir.Attribute) bool { return a == b || a != nil && b != nil && a.String() == b.String() }
	for i := range k.Attrs {
		if !same(Slot(written, i), Slot(read, i)) {
			return false
		}
	}
	return slices.EqualFunc(written.DiscardableAttrs(), read.DiscardableAttrs(), func(a, b ir.NamedAttr) bool {
		return a.Name == b.Name && same(a.Value, b.Value)
	})
}

// mayLackSource reports whether t reads the type of a field that can be empty.
func (k *opKind) mayLackSource(t TypeExpr) bool {
	return t.Kind == table.TypeOf && k.Arity(t.Ref) != table.Single || t.Kind != table.Computed && slices.ContainsFunc(t.Args, k.mayLackSource)
}

// NeedsGeneric reports whether the format would write text that reads back as another op, or as none.
func (k *opKind) NeedsGeneric(op *ir.Operation) bool {
	if k.hooks.NeedsGeneric != nil && k.hooks.NeedsGeneric(op) {
		return true
	}
	for i := range k.risks.guesses {
		var wantSpace, gotSpace [4]ir.Type
		r, source := &k.risks.guesses[i], typeSource{op: op}
		got := source.appendTypes(gotSpace[:0], r.Target)
		if want, ok := r.infer(wantSpace[:0], source, len(got)); !ok || !slices.Equal(want, got) {
			return true
		}
	}
	for _, canWrite := range k.risks.idioms {
		if !canWrite(op) {
			return true
		}
	}
	for _, group := range k.risks.groups {
		if k.misstates(op, group) {
			return true
		}
	}
	for _, slot := range k.risks.strings {
		if s, ok := op.Slot(slot).(*ir.StringAttr); ok && s.Type() != k.none {
			return true
		}
	}
	for _, field := range k.risks.filled {
		start, end := k.regions.span(op, field.Index)
		if slices.ContainsFunc(op.Regions()[start:end], func(r *ir.Region) bool { return r.Entry() == nil }) {
			return true
		}
	}
	// Only shaped types can be compatible without being equal.
	return k.risks.compatible && op.NumOperands() > 0 && is[ir.ShapedType](op.Operand(0).Type()) &&
		slices.ContainsFunc(k.formatInfer, func(r relation) bool { return r.verify(op) != nil })
}

// misstates reports whether a group leaves out a field that is present, or
// writes the text that stands for a flag that is not.
func (k *opKind) misstates(op *ir.Operation, group *Element) bool {
	written, skipped := group.Then, group.Else
	if anchor, inverted := anchorOf(group); k.present(op, anchor) == inverted {
		written, skipped = skipped, written
	}
	for i := range skipped {
		if k.present(op, &skipped[i]) {
			return true
		}
	}
	for i := range written {
		if k.isFlag(&written[i], written) && !k.present(op, &written[i]) {
			return true
		}
	}
	return false
}
