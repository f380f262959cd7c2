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
}

func (k *opKind) findRisks() (found risks) {
	found.compatible = k.check(table.CompatibleType) != nil
	for _, r := range k.formatInfer {
		allowed := k.Fields(r.Target.Part)[r.Target.Index].Constraint
		assumed := r.From.Kind == table.LiteralType && (allowed == nil || allowed.Kind != table.ExactType)
		if assumed || k.mayLackSource(r.From) {
			found.guesses = append(found.guesses, r)
		}
	}
	table.Walk(k.Format, func(e *Element) {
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

// mayLackSource reports whether t reads the type of a field that can be empty.
func (k *opKind) mayLackSource(t TypeExpr) bool {
	return t.Kind == table.TypeOf && k.Arity(t.Ref) != table.Single || slices.ContainsFunc(t.Args, k.mayLackSource)
}

// NeedsGeneric reports whether the format would write text that reads back as another op, or as none.
func (k *opKind) NeedsGeneric(op *ir.Operation) bool {
	for i := range k.risks.guesses {
		var wantSpace, gotSpace [4]ir.Type
		r, source := &k.risks.guesses[i], typeSource{op: op}
		got := source.appendTypes(gotSpace[:0], r.Target)
		if want, ok := r.infer(wantSpace[:0], source, len(got)); !ok || !slices.Equal(want, got) {
			return true
		}
	}
	for _, group := range k.risks.groups {
		if k.misstates(op, group) {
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
