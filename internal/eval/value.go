// Package eval computes one lane: the expressions of ops' semantics and of rules,
// and the primitives of formulas. The folder, the rewriter and the generator's
// checks all use it, so that what is checked is what ships.
package eval

import (
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// State says whether a Value has bits. Of a primitive's arguments, the one with
// the highest State gives the result its own.
type State uint8

// The states. Undefined behaviour is not among them, but an [Outcome] of an op.
const (
	Known State = iota
	// Unknown is some value that is not at hand.
	Unknown
	Poison
	// Uncomputable has a meaning that the evaluator cannot give, or a number that does not fit.
	Uncomputable
	// Mistyped comes from a primitive that does not apply to the types that it got.
	Mistyped
)

// Marks is a set of reasons not to fold a value, though it is right.
type Marks uint8

// The marks.
const (
	// Rounded comes from a conversion of floats that lost something.
	Rounded Marks = 1 << iota
	// Exotic comes from arithmetic in a format without infinities, where targets differ.
	Exotic
	// Chosen is one of several right results, as of a float sum whose order is free.
	Chosen
)

// Value is one lane: an integer or a float, with its type. A condition is an i1.
type Value struct {
	Bits              num.Int
	Format            num.Format
	IsFloat, Unsigned bool
	State             State
	Marks             Marks
	// EitherZero marks a zero whose sign does not matter.
	EitherZero bool
	// Absent marks an optional attribute that is not there.
	Absent bool
}

// Of returns an unknown value of the element type of t.
func Of(t ir.Type) Value {
	switch t := ir.ElementType(t).(type) {
	case *ir.FloatType:
		return Value{Bits: num.NewUint(t.Format().Width(), 0), Format: t.Format(), IsFloat: true, State: Unknown}
	case *ir.IntegerType:
		return Value{Bits: num.NewUint(t.Width(), 0), Unsigned: t.Signedness() == ir.Unsigned, State: Unknown}
	case *ir.IndexType:
		return Value{Bits: num.NewUint(ir.IndexWidth, 0), State: Unknown}
	}
	return Value{State: Unknown}
}

// Bool returns a condition.
func Bool(b bool) Value {
	if b {
		return Value{Bits: num.NewUint(1, 1)}
	}
	return Value{Bits: num.NewUint(1, 0)}
}

// With returns the given bits as a value of v's type.
func (v Value) With(bits num.Int) Value {
	return Value{Bits: bits, Format: v.Format, IsFloat: v.IsFloat, Unsigned: v.Unsigned}
}

// In returns a value of v's type in the given state.
func (v Value) In(state State) Value {
	v.State = state
	return v
}

// Float returns the value of a float.
func (v Value) Float() num.Float { return num.FloatFromBits(v.Format, v.Bits) }

// IsTrue reports whether a condition is known to hold.
func (v Value) IsTrue() bool { return v.State == Known && !v.Bits.IsZero() }

// IsFalse reports whether a condition is known not to hold.
func (v Value) IsFalse() bool { return v.State == Known && v.Bits.IsZero() }

// IsFoldable reports whether the value may be written into a program.
func (v Value) IsFoldable() bool { return v.State == Known && v.Marks == 0 }

// HasTypeOf reports whether two values have the same width and encoding.
func (v Value) HasTypeOf(other Value) bool {
	return v.IsFloat == other.IsFloat && v.Format == other.Format && v.Bits.Width() == other.Bits.Width()
}

func (v Value) isExotic() bool { return v.IsFloat && !v.Format.IsIEEE() }

// String gives the value for a message.
func (v Value) String() string {
	switch {
	case v.State == Poison:
		return "poison"
	case v.State != Known:
		return "some value"
	case v.Absent:
		return "absent"
	case v.IsFloat && v.Bits.Width() <= 64:
		return fmt.Sprint(v.Float().Float64())
	case v.IsFloat:
		return v.Float().String()
	case v.Bits.Width() == 1:
		return fmt.Sprint(v.IsTrue())
	}
	return string(v.Bits.AppendText(nil, !v.Unsigned))
}
