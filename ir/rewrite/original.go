package rewrite

// This file remembers the types that a conversion has replaced, which patterns may need.

import (
	"cmp"

	"github.com/opgen/opgen/ir"
)

type originals struct {
	ofValue map[*ir.Value]ir.Type
	// ofUse overrides that. One value may come to stand for several that had different types, as when a cast goes.
	ofUse map[usedBy]ir.Type
	// current is the op that the patterns are being tried on.
	current *ir.Operation
}

type usedBy struct {
	value *ir.Value
	user  *ir.Operation
}

// OriginalType returns the type that a value had before Convert changed it. For an
// operand of a pattern's op that has been replaced, it is the type that the op knew.
func (r *Rewriter) OriginalType(v *ir.Value) ir.Type {
	if r.conversion == nil {
		return v.Type()
	}
	return r.conversion.typeKnownTo(r.conversion.current, v)
}

func (o *originals) typeKnownTo(user *ir.Operation, v *ir.Value) ir.Type {
	return cmp.Or(o.ofUse[usedBy{v, user}], o.ofValue[v], v.Type())
}

// replacing is told before the uses of old go to replacement.
func (o *originals) replacing(old, replacement *ir.Value) {
	was, known := o.ofValue[old], o.ofValue[replacement]
	if was != nil && known == nil {
		for use := range replacement.Uses() {
			o.ofUse[usedBy{replacement, use.Owner()}] = o.typeKnownTo(use.Owner(), replacement)
		}
		o.ofValue[replacement], known = was, was
	}
	if was == known && len(o.ofUse) == 0 {
		return
	}
	for use := range old.Uses() {
		if t := o.typeKnownTo(use.Owner(), old); t != cmp.Or(known, replacement.Type()) {
			o.ofUse[usedBy{replacement, use.Owner()}] = t
		}
	}
}

// forget lets go of an op that has been erased.
func (o *originals) forget(op *ir.Operation) {
	for i := range op.NumResults() {
		delete(o.ofValue, op.Result(i))
	}
}
