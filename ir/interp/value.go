package interp

// This file holds what an SSA value is while a program runs.

import (
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// Value is a value at run time. It does not know its type, since the IR does.
//
// An integer or a float is its bits. A vector or tensor is an [Array], and so is a
// complex number, with two elements. Memory is a [View]. Anything else is what its
// dialect makes it: 64 bits, or some Go value.
type Value struct {
	bits uint64
	// ref is nil for up to 64 bits.
	ref any
}

type poisonMark struct{}

// Poison is a value of any type that must not decide anything.
var Poison = Value{ref: poisonMark{}}

// Array is the elements of a value, in row-major order. They never change once it is in a Value.
type Array struct {
	Shape    []int64
	Elements []Value
}

// Word returns a value of up to 64 bits. Those beyond its type's width must be zero.
func Word(bits uint64) Value { return Value{bits: bits} }

// Number returns the integer or float that has some bits.
func Number(bits num.Int) Value {
	if bits.Width() > 64 {
		return Value{ref: bits}
	}
	return Value{bits: bits.Uint64()}
}

// Wrap returns a Go value, such as an *Array or a *View, as a Value.
func Wrap(thing any) Value { return Value{ref: thing} }

// NewArray returns an Array as a Value.
func NewArray(shape []int64, elements []Value) Value { return Wrap(&Array{shape, elements}) }

// Unwrap returns what was given to Wrap, and whether it is a T.
func Unwrap[T any](v Value) (T, bool) {
	thing, ok := v.ref.(T)
	return thing, ok
}

// IsPoison reports whether the whole value is poison.
func (v Value) IsPoison() bool {
	_, is := v.ref.(poisonMark)
	return is
}

// Word returns the bits of a value of up to 64.
func (v Value) Word() uint64 { return v.bits }

// Bits returns those of an integer or float of the type t.
func (v Value) Bits(t ir.Type) num.Int { return v.bitsOf(laneOf(t).Bits.Width()) }

func (v Value) bitsOf(width int) num.Int {
	if wide, ok := v.ref.(num.Int); ok {
		return wide
	}
	return num.NewUint(width, v.bits)
}

func isNumeric(t ir.Type) bool {
	_, ok := ir.BitWidth(t)
	return ok
}

// hasLanes reports whether the values of a type are Arrays of its element type.
func hasLanes(t ir.Type) bool {
	_, shaped := t.(ir.ShapedType)
	_, isMemory := t.(*ir.MemRefType)
	return shaped && !isMemory
}

func laneType(t ir.Type) ir.Type {
	if hasLanes(t) {
		return ir.ElementType(t)
	}
	return t
}

// laneOf returns the type of a lane as package eval has it. What is no number passes for 64 bits.
func laneOf(t ir.Type) eval.Value {
	if !isNumeric(laneType(t)) {
		return eval.Value{Bits: num.NewUint(64, 0), State: eval.Unknown}
	}
	return eval.Of(t)
}

// Elements returns the Array of a vector, a tensor or a complex number of the type t.
// For poison that is one of poison elements, unless the shape is not known.
func (f *Frame) Elements(v Value, t ir.Type) *Array {
	if array, ok := v.ref.(*Array); ok {
		return array
	}
	shape := []int64{2}
	if shaped, ok := t.(ir.ShapedType); ok {
		shape = shaped.Shape()
		if !shaped.HasRank() || slices.Contains(shape, ir.Dynamic) {
			f.Fail("needs the shape of a value that is poison")
		}
	}
	return f.Splat(shape, v)
}

// Count returns the number of elements of a shape. It fails if that is beyond the limits, and pays a step for each.
func (f *Frame) Count(shape []int64) int {
	count := int64(1)
	for _, size := range shape {
		if size < 0 {
			f.Fail("has the negative size %d", size)
		}
	}
	for _, size := range shape {
		if slices.Contains(shape, 0) {
			return 0
		}
		if size > f.m.options.MaxMemory/cellSize/count {
			f.m.outOfMemory()
		}
		count *= size
	}
	f.Spend(count)
	return int(count)
}

// cellSize is the bytes that a Value takes.
const cellSize = 24

// Splat returns an array that has one value everywhere.
func (f *Frame) Splat(shape []int64, element Value) *Array {
	return &Array{shape, slices.Repeat([]Value{element}, f.Count(shape))}
}

// Int returns an integer of the type t, read with a sign unless that is unsigned or i1.
// It fails for poison, and for what 64 bits cannot hold.
func (f *Frame) Int(v Value, t ir.Type) int64 {
	if v.IsPoison() {
		f.Fail("is undefined, since it depends on poison")
	}
	like := laneOf(t)
	bits, signed := v.bitsOf(like.Bits.Width()), !like.Unsigned && like.Bits.Width() > 1
	if bits.BitLen() >= 64 && !bits.Big(signed).IsInt64() {
		f.Fail("has an integer that does not fit in 64 bits")
	}
	return bits.Resize(64, signed).Int64()
}

// Apply returns the value of a primitive of eval, such as "+" or "fconvert", on
// numbers of the given types. For an argument that only gives a type, pass any value.
func (f *Frame) Apply(primitive string, types []ir.Type, args ...Value) Value {
	if p := eval.Primitives[primitive]; p == nil || len(p.Params) != len(args) {
		f.Unsupported("applies '%s' to %d arguments, and there is no such primitive", primitive, len(args))
	}
	var lanes [3]eval.Value
	for i, arg := range args {
		lanes[i] = toLane(arg, laneOf(types[min(i, len(types)-1)]))
	}
	return f.fromLane(eval.Primitives[primitive].Apply(&lanes))
}

func toLane(v Value, like eval.Value) eval.Value {
	if v.IsPoison() {
		return like.In(eval.Poison)
	}
	return like.With(v.bitsOf(like.Bits.Width()))
}

// fromLane takes a value that is rounded, which folding would not.
func (f *Frame) fromLane(v eval.Value) Value {
	switch v.State {
	case eval.Known:
		if v.EitherZero {
			f.Unsettle()
		}
		return Number(v.Bits)
	case eval.Poison:
		return Poison
	}
	f.m.fail(NoMeaning, "cannot be run, since its eval has no value for these types")
	return Value{}
}
