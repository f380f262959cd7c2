// Package smt writes the expressions of internal/eval in SMT-LIB, and asks a solver
// about them. Nothing of a spec's text gets into a script: all its names are made here.
package smt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir/num"
)

// The constant conditions.
const (
	True  = "true"
	False = "false"
)

// Script is one query that is being written.
type Script struct {
	text  strings.Builder
	names int
	// Unsupported is the first thing that had no translation. The script then means nothing.
	Unsupported string
	// Opaque is the first primitive of which the script knows only that the same arguments give the same
	// value. If it has no model, that holds, but a model may be one that the primitive does not allow.
	Opaque string
	calls  map[string]string
	// Inputs has the bit vectors whose values a model gives.
	Inputs []string
	// hasFloats and isNonlinear choose the logic and the solver.
	hasFloats, isNonlinear bool
}

// Value is an eval.Value that may depend on the inputs.
type Value struct {
	// Value has the type. If its State is not Unknown, it is all of the value.
	eval.Value
	// Term is a bit vector or a float. bits is a float's encoding, if that is at hand.
	Term, bits string
	// These are conditions: that the value is poison, that the evaluator cannot
	// compute it, and that it is a zero whose sign is free.
	Poison, Stuck, Loose string
}

func app(head string, args ...string) string { return "(" + head + " " + strings.Join(args, " ") + ")" }

func indexed(name string, indices ...int) string {
	return "(_ " + name + " " + strings.Trim(fmt.Sprint(indices), "[]") + ")"
}

func connect(head, neutral, decisive string, terms []string) string {
	terms = slices.DeleteFunc(slices.Clone(terms), func(t string) bool { return t == neutral })
	switch {
	case slices.Contains(terms, decisive):
		return decisive
	case len(terms) == 0:
		return neutral
	case len(terms) == 1:
		return terms[0]
	}
	return app(head, terms...)
}

// And returns the conjunction of some conditions.
func And(terms ...string) string { return connect("and", True, False, terms) }

// Or returns their disjunction.
func Or(terms ...string) string { return connect("or", False, True, terms) }

// Not returns the opposite of a condition.
func Not(term string) string { return ite(term, False, True) }

func ite(condition, then, otherwise string) string {
	switch {
	case condition == True || then == otherwise:
		return then
	case condition == False:
		return otherwise
	case then == False && otherwise == True:
		return app("not", condition)
	}
	return app("ite", condition, then, otherwise)
}

func boolean(b bool) string {
	if b {
		return True
	}
	return False
}

func literal(bits num.Int) string { return fmt.Sprintf("(_ bv%v %d)", bits.Big(false), bits.Width()) }

func number(width int, n int64) string { return literal(num.NewInt(width, n)) }

// floatOp returns an operator that is indexed by a float format.
func floatOp(name string, f num.Format) string {
	return indexed(name, f.Width()-f.Precision(), f.Precision())
}

func sortOf(like eval.Value) string {
	if like.IsFloat {
		return floatOp("FloatingPoint", like.Format)
	}
	return indexed("BitVec", like.Bits.Width())
}

func (s *Script) newName() string {
	s.names++
	return fmt.Sprint("v", s.names)
}

// define names a term, so that using it twice does not double the script.
func (s *Script) define(sort, term string) string {
	if !strings.HasPrefix(term, "(") || strings.HasPrefix(term, "(_ ") {
		return term
	}
	name := s.newName()
	fmt.Fprintf(&s.text, "(define-fun %s () %s %s)\n", name, sort, term)
	return name
}

// Condition names a condition.
func (s *Script) Condition(term string) string { return s.define("Bool", term) }

func (s *Script) declare(width int) string {
	name := s.newName()
	fmt.Fprintf(&s.text, "(declare-fun %s () %s)\n", name, indexed("BitVec", width))
	return name
}

// Assert adds a condition that a model must meet.
func (s *Script) Assert(condition string) { fmt.Fprintf(&s.text, "(assert %s)\n", condition) }

// Refuse notes something that has no translation.
func (s *Script) Refuse(what string) {
	if s.Unsupported == "" {
		s.Unsupported = what
	}
}

// opaque returns any float of a type, and the same one for the same call.
func (s *Script) opaque(name string, like eval.Value, args []string) string {
	if s.Opaque == "" {
		s.Opaque, s.calls = "the primitive '"+name+"'", map[string]string{}
	}
	call := app(name, args...)
	if s.calls[call] == "" {
		s.calls[call] = s.fromBits(like, s.declare(like.Bits.Width())).Term
	}
	return s.calls[call]
}

func (s *Script) fromBits(like eval.Value, bits string) Value {
	v := Value{Value: like, Term: bits, bits: bits, Poison: False, Stuck: False, Loose: False}
	if like.IsFloat {
		if !like.Format.IsIEEE() || like.Bits.Width() > 64 {
			s.Refuse("the type " + like.Format.String())
		}
		v.Term, s.hasFloats = s.define(sortOf(like), app(floatOp("to_fp", like.Format), bits)), true
	}
	return v
}

// Constant returns a value that does not depend on the inputs.
func (s *Script) Constant(v eval.Value) Value {
	if v.Bits.Width() == 0 {
		v.Bits, v.State = num.NewUint(1, 0), max(v.State, eval.Uncomputable)
	}
	c := s.fromBits(v, literal(v.Bits))
	c.Poison, c.Stuck, c.Loose = boolean(v.State == eval.Poison), boolean(v.State > eval.Poison), boolean(v.EitherZero)
	return c
}

// Input returns any value of a type. It adds its bits to Inputs, and then whether it is poison.
func (s *Script) Input(like eval.Value, mayBePoison bool) Value {
	v, poison := s.fromBits(like.In(eval.Unknown), s.declare(like.Bits.Width())), s.declare(1)
	s.Inputs = append(s.Inputs, v.bits, poison)
	if mayBePoison {
		v.Poison = app("=", poison, "#b1")
	} else {
		s.Assert(app("=", poison, "#b0"))
	}
	return v
}

// Bits returns a value's encoding. That of a NaN that was computed may be any.
func (s *Script) Bits(v Value) string {
	if !v.IsFloat {
		return v.Term
	}
	if v.bits == "" {
		v.bits = s.declare(v.Bits.Width())
		s.Assert(app("=", app(floatOp("to_fp", v.Format), v.bits), v.Term))
	}
	return v.bits
}

// IsKnown is the condition that the value has bits.
func (v Value) IsKnown() string { return Not(Or(v.Poison, v.Stuck)) }

// truth is the condition that an i1 has its bit set, whatever its state.
func (v Value) truth() string {
	if v.State == eval.Known {
		return boolean(v.IsTrue())
	}
	return app("distinct", v.Term, number(v.Bits.Width(), 0))
}

// Holds is the condition that the value is known, and true.
func (v Value) Holds() string { return And(v.IsKnown(), v.truth()) }

// Same is the condition that two values have the same bits, or are both NaNs.
func Same(a, b Value) string { return app("=", a.Term, b.Term) }

// IsZero is the condition that a float is a zero.
func (v Value) IsZero() string {
	if !v.IsFloat {
		return False
	}
	return app("fp.isZero", v.Term)
}

// IsWithin is the condition that an integer has no bits but those of a mask.
func (v Value) IsWithin(mask num.Int) string {
	return app("=", app("bvand", v.Term, literal(mask.Not())), number(mask.Width(), 0))
}
