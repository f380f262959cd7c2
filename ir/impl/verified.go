package impl

// This file remembers what has passed the spec's checks. For a plain op those
// depend only on its types and attributes, of which a program has few
// combinations; not repeating them halves the time to verify.

import (
	"slices"
	"sync/atomic"

	"github.com/opgen/opgen/ir"
)

// signature is the operand types, result types and slots of an op.
type signature struct {
	types [4]ir.Type
	slots [2]ir.Attribute
}

// signatures holds the first few that were found valid.
type signatures struct{ known atomic.Pointer[[]signature] }

func (s *signatures) has(key *signature) bool {
	if known := s.known.Load(); known != nil {
		for i := range *known {
			if (*known)[i] == *key {
				return true
			}
		}
	}
	return false
}

func (s *signatures) add(key signature) {
	const most = 6
	var known []signature
	if old := s.known.Load(); old != nil {
		known = *old
	}
	if len(known) < most {
		longer := append(slices.Clip(known), key)
		s.known.Store(&longer)
	}
}

// isPlain reports whether the checks of the op's spec see nothing but a signature.
func (k *opKind) isPlain() bool {
	var room signature
	return k.operands.fixed && k.results.fixed && len(k.Regions)+len(k.Successors) == 0 && k.hooks.Infer == nil &&
		(k.formulas == nil || k.memorable) &&
		len(k.Operands) > 0 && len(k.Operands)+len(k.Results) <= len(room.types) && len(k.Attrs) <= len(room.slots) &&
		!slices.ContainsFunc(k.Checks, func(c Check) bool { return len(c.Refs) == 0 })
}

func (k *opKind) signatureOf(op *ir.Operation) (s signature, plain bool) {
	if !k.plain || op.NumOperands() != len(k.Operands) || op.NumResults() != len(k.Results) || op.NumRegions()+op.NumSuccessors() > 0 {
		return s, false
	}
	for i := range k.Operands {
		s.types[i] = op.Operand(i).Type()
	}
	for i := range k.Results {
		s.types[len(k.Operands)+i] = op.Result(i).Type()
	}
	for i := range k.Attrs {
		s.slots[i] = op.Slot(i)
	}
	return s, true
}
