package formula

// This file runs formulas for the interpreter, on values that are not constants.

import (
	"errors"
	"slices"
	"strings"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/kernel"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// Run is the limits of one run of an op, and the way to run its regions.
type Run struct {
	// Steps is counted down.
	Steps, MaxItems int64
	// Inexact is set if the result is only one of those that would be right.
	Inexact bool
	// IsSure says that the conditions are known to hold.
	IsSure bool
	// IsRepeated says that a Plan would be of use. Plan is set if the run has left one.
	IsRepeated bool
	Plan       *Plan
	Apply      func(region *ir.Region, args []Value) []Value
	// Inline is Apply within a kernel. It takes and gives data, and may decline.
	Inline func(t *Tracer, region *ir.Region, args []Value) []Value
	// Pause is called now and then in long work.
	Pause func()
}

// ErrTooLarge is the error of a run that goes past a limit.
var ErrTooLarge = errors.New(string(tooLong))

const noValue fault = "cannot be run, since its compute has no value for these operands"

// ErrUnknown is the error of a run whose result is unknown.
var ErrUnknown = errors.New(string(noValue))

func (f *frame) spendOnList(items int64) {
	if f.run != nil && items > f.run.MaxItems {
		panic(tooLong)
	}
	f.spend(items)
}

// Poison is that value.
var Poison = Value{kind: poison}

// Numbers returns the function that makes data of a type from its bits.
func (p *Program) Numbers(t ir.Type) func(num.Int) Value { return p.scalar(t).with }

// Complex returns a complex number.
func Complex(re, im Value) Value { return newPair(re, im) }

// Elements is the cells of an array that is kept elsewhere.
type Elements interface {
	At(i int) Value
	// Zero returns a value of the elements' type.
	Zero() Value
	// Source gives the bits of the elements, or of one part of complex ones.
	Source(part int) kernel.Source
}

// Array returns an array that reads its cells as they are needed.
func Array(shape []int64, elements Elements) Value {
	return Value{kind: array, ref: &cells{shape: shape, outside: elements}}
}

// Outside returns what was given to Array, or nothing for any other value.
func (v Value) Outside() ([]int64, Elements) {
	if v.kind != array {
		return nil, nil
	}
	return v.asCells().shape, v.asCells().outside
}

// Opaque returns something that formulas can only pass on.
func Opaque[T any](thing *T) Value { return Value{kind: entity, ref: thing} }

// Typed returns data as the value of a type.
func Typed(t ir.Type, data Value) Value { return typedOf(t, data) }

// Reader makes a T of each kind of data.
type Reader[T any] struct {
	Poison T
	Number func(num.Int) T
	Parts  func(shape []int64, parts []T) T
	// Words is Parts for numbers of up to 64 bits.
	Words func(shape []int64, words []uint64) T
}

// Read returns data of the type t. It is for within a run, where a wrong type is a fault.
func (r *Reader[T]) Read(v Value, t ir.Type) T {
	v = v.content()
	shaped, isShaped := t.(ir.ShapedType)
	switch opaque, isOpaque := v.ref.(*T); {
	case v.kind == poison:
		return r.Poison
	case v.kind == unknown:
		panic(noValue)
	case isOpaque:
		return *opaque
	case isShaped:
		c := &cells{values: []Value{v}}
		if v.kind == array {
			c = v.asCells()
		}
		if !hasShape(shaped, c.shape) {
			fail("it gives the shape %v for a result of type %v", listOf(c.shape, intValue), t)
		}
		if p := c.packed; c.outside == nil && p != nil && p.holdsNumbersOf(shaped.Element()) {
			return r.Words(c.shape, p.words[0])
		}
		count := 1
		for _, size := range c.shape {
			count *= int(size)
		}
		parts := make([]T, count)
		for i := range parts {
			parts[i] = r.Read(c.at(i), shaped.Element())
		}
		return r.Parts(c.shape, parts)
	case v.kind == array && len(v.asCells().shape) == 0:
		return r.Read(v.asCells().at(0), t)
	}
	var space [2]num.Int
	bits := appendBits(space[:0], v, t)
	if len(bits) == 2 {
		return r.Parts([]int64{2}, []T{r.Number(bits[0]), r.Number(bits[1])})
	}
	return r.Number(bits[0])
}

func hasShape(t ir.ShapedType, shape []int64) bool {
	return !t.HasRank() || slices.EqualFunc(t.Shape(), shape, func(declared, size int64) bool { return declared == size || declared == ir.Dynamic })
}

// computeAll calls result with the value and the type of each of the op's results.
func (f *frame) computeAll(result func(Value, ir.Type)) {
	for i, compute := range f.computing {
		field, v := table.Ref{Part: table.Result, Index: i}, compute(f)
		types := f.fields.Types(field)
		if f.host.Op.Arity(field) == table.Variadic && !v.isVague() && len(v.asList()) != len(types) {
			fail("it gives %d values for %d results", len(v.asList()), len(types))
		}
		for j, t := range types {
			if v.kind == list {
				result(v.asList()[j], t)
			} else {
				result(v, t)
			}
		}
	}
}

// Run checks the conditions on some operands. If result is not nil, it is then
// called with the value of each of the op's results.
func (p *Program) Run(fields table.Fields, operands []Value, run *Run, result func(Value, ir.Type)) error {
	f := p.begin(fields, nil)
	defer f.end()
	f.operands, f.run, f.steps = operands, run, run.Steps
	defer func() { run.Steps, run.Inexact = f.steps, f.marks&eval.Chosen != 0 }()
	if _, err := f.check(func(r *table.Condition) bool { return !run.IsSure && isLocal(r) }); err != nil || result == nil {
		return err
	}
	_, failed := f.try(func(f *frame) Value {
		f.computeAll(func(v Value, t ir.Type) {
			result(v, t)
			run.Plan = f.planOf(v)
		})
		return Value{}
	})
	switch failed {
	case "":
		return nil
	case tooLong:
		return ErrTooLarge
	case noValue:
		return ErrUnknown
	}
	if strings.HasPrefix(string(failed), undefinedSince) {
		return errors.New(string(failed))
	}
	return errors.New("cannot be run: " + string(failed))
}
