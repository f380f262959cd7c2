package impl

// This file checks what a spec says of an op's regions.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

// regionRules is a region field prepared for one context.
type regionRules struct {
	*Field
	label             string // for messages
	arguments, yields []*typeExpr
}

func newRegionRules(c *ir.Context, f *Field, isOnly bool) regionRules {
	prepare := func(list *TypeList) (prepared []*typeExpr) {
		for i := 0; list != nil && i < len(list.Types); i++ {
			prepared = append(prepared, newTypeExpr(c, list.Types[i]))
		}
		return prepared
	}
	label := "the region '" + f.Name + "'"
	if isOnly {
		label = "its region"
	}
	return regionRules{f, label, prepare(f.Arguments), prepare(f.Yields)}
}

func (k *opKind) eachRegion(op *ir.Operation, verify func(*regionRules, *ir.Region) error) error {
	for field := range k.regionRules {
		start, end := k.regions.span(op, field)
		for _, r := range op.Regions()[start:end] {
			if err := verify(&k.regionRules[field], r); err != nil {
				return err
			}
		}
	}
	return nil
}

// verifyOutline checks what does not need the ops inside to be valid, so that
// a verify hook can rely on it.
func (f *regionRules) verifyOutline(r *ir.Region) error {
	for b := r.Entry(); b != nil && f.Terminator != ""; b = b.Next() {
		if last := b.Last(); last == nil || last.NumSuccessors() == 0 && last.Name() != f.Terminator {
			return fmt.Errorf("needs %s to end in '%s'", f.label, f.Terminator)
		}
	}
	count := 0 // which stops once it is past both bounds
	for b := r.Entry(); b != nil && count <= max(f.MinBlocks, f.MaxBlocks); b = b.Next() {
		count++
	}
	switch {
	case count < f.MinBlocks:
		return fmt.Errorf("needs at least %s in %s", plural(f.MinBlocks, "block"), f.label)
	case f.MaxBlocks > 0 && count > f.MaxBlocks:
		return fmt.Errorf("may have at most %s in %s", plural(f.MaxBlocks, "block"), f.label)
	case count > 0 && f.Arguments != nil:
		if want, got := mismatch(f.arguments, r.Parent(), r.Entry().NumArgs(), r.Entry().Arg); want != "" {
			return fmt.Errorf("needs %s to take %s, but it takes %s", f.label, want, got)
		}
	}
	return nil
}

// verifyYields blames the region's op, as MLIR does.
func (f *regionRules) verifyYields(r *ir.Region) error {
	terminator := cmp.Or(f.Terminator, kindOf(r.Parent()).Terminator)
	for b := r.Entry(); b != nil && f.Yields != nil; b = b.Next() {
		if last := b.Last(); last != nil && (last.Name() == terminator || terminator == "" && last.Has(ir.ReturnLike)) {
			if want, got := mismatch(f.yields, r.Parent(), last.NumOperands(), last.Operand); want != "" {
				return r.Parent().Errorf("needs %s from %s, but it yields %s", want, f.label, got).Notef(last.Loc(), "the region ends here")
			}
		}
	}
	return nil
}

// mismatch describes the types that a list gives for op and those of some
// values. Both are empty if they are the same.
func mismatch(list []*typeExpr, op *ir.Operation, count int, value func(int) *ir.Value) (wantText, gotText string) {
	want, got := make([]ir.Type, 0, 8), make([]ir.Type, 0, 8)
	for _, e := range list {
		want = e.appendTo(want, typeSource{op: op})
	}
	for i := range count {
		got = append(got, value(i).Type())
	}
	if slices.Equal(want, got) {
		return "", ""
	}
	return typesText(want), typesText(got)
}

func typesText(types []ir.Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = "?"
		if t != nil {
			names[i] = t.String()
		}
	}
	return "(" + strings.Join(names, ", ") + ")"
}

func (k *opKind) verifyRegions(op *ir.Operation) error {
	for i, r := range op.Regions() {
		if k.Terminator == "" || r.Entry() == nil {
			continue
		}
		if last := r.Entry().Last(); last == nil || last.Name() != k.Terminator {
			return fmt.Errorf("needs region #%d to end in '%s'", i, k.Terminator)
		}
	}
	if err := k.eachRegion(op, (*regionRules).verifyYields); err != nil || k.hooks.VerifyRegions == nil {
		return err
	}
	return k.hooks.VerifyRegions(op)
}
