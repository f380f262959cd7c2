// Package formula runs what a spec says of shapes and of whole values: let,
// requires, compute, Is and Fits. The verifier, inference and the folder all come
// from it. Arithmetic on data is that of package eval.
package formula

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

type kind uint8

const (
	// unknown is some value that is not at hand, such as a dynamic size.
	unknown kind = iota
	poison
	absent
	// integer is a plain one, in n. If it came from an attribute, ref is that.
	integer
	boolean
	// number is a literal that is still to meet data. ref is its *eval.Program.
	number
	// datum is one integer or float. ref is a *scalar, and n has the bits if they fit.
	datum
	// pair is a complex number. ref is a *[2]Value.
	pair
	list
	array
	// typ has an ir.Type, and n set to 1 if its element type is left free.
	typ
	// typed is an operand, result or constant: a *typedValue.
	typed
	// entity is any other attribute, a region or an op.
	entity
	// text has a string.
	text
	// traced differs from point to point of a kernel. ref is a *term.
	traced
)

// Value is whatever a formula can give. The zero value is unknown.
type Value struct {
	kind kind
	n    int64
	ref  any
}

type scalar struct {
	t ir.Type
	// like has the type, and the bits too if they are wider than 64.
	like eval.Value
}

type typedValue struct {
	t    ir.Type
	data Value
	// shape, if set, knows more of the shape than the type does.
	shape func() Value
}

// items is a list. Short ones, such as points, take one allocation.
type items struct {
	values []Value
	inline [3]Value
	// space is set for the points of a shape, which are listed only if they must be.
	space *pointSpace
}

type pointSpace struct {
	shape []int64
	count int
}

// cells is an array, in row-major order. One that comes from a constant reads it in place.
type cells struct {
	shape  []int64
	values []Value
	// outside, if set, has the cells of an array that is kept elsewhere.
	outside Elements
	dense   *ir.DenseAttr
	element *scalar
	packed  *packed
	// A put may take the values that it owns for its own result. They are then what that has, but for the change.
	isOwner bool
	taken   *change
}

// change is how an array became the next.
type change struct {
	next  *cells
	place int
	old   Value
	// payer pays for the copy, if the array is read again.
	payer *frame
}

// fault is a panic that ends the run of a formula.
type fault string

func fail(format string, args ...any) { panic(fault(fmt.Sprintf(format, args...))) }

func intValue(n int64) Value { return Value{kind: integer, n: n} }

func boolValue(b bool) Value {
	if b {
		return Value{kind: boolean, n: 1}
	}
	return Value{kind: boolean}
}

// sizeValue makes unknown of ir.Dynamic.
func sizeValue(n int64) Value {
	if n == ir.Dynamic {
		return Value{}
	}
	return intValue(n)
}

func typeValue(t ir.Type) Value { return Value{kind: typ, ref: t} }

// newList returns a list of n unknowns, and the slice by which to fill it in.
func newList(n int) (Value, []Value) {
	l := &items{}
	if n <= len(l.inline) {
		l.values = l.inline[:n]
	} else {
		l.values = make([]Value, n)
	}
	return Value{kind: list, ref: l}, l.values
}

func listValue(values []Value) Value { return Value{kind: list, ref: &items{values: values}} }

func listOf[T any](things []T, value func(T) Value) Value {
	l, values := newList(len(things))
	for i, thing := range things {
		values[i] = value(thing)
	}
	return l
}

func typedOf(t ir.Type, data Value) Value {
	return Value{kind: typed, ref: &typedValue{t: t, data: data}}
}

func newScalar(t ir.Type) *scalar { return &scalar{t, eval.Of(t)} }

func (s *scalar) with(bits num.Int) Value {
	if bits.Width() > 64 {
		return Value{kind: datum, ref: &scalar{s.t, s.like.With(bits)}}
	}
	return Value{kind: datum, n: int64(bits.Uint64()), ref: s}
}

// isVague reports whether there is no value to look at.
func (v Value) isVague() bool { return v.kind <= poison }

// vaguer returns the one of two values that decides a result which needs both.
func vaguer(a, b Value) Value {
	if a.kind == poison || !b.isVague() {
		return a
	}
	return b
}

// content returns the data of an operand, and anything else as it is.
func (v Value) content() Value {
	if v.kind == typed {
		return v.ref.(*typedValue).data
	}
	return v
}

func (v Value) mismatch(want string) {
	if v.kind == absent {
		fail("an optional field that is absent was used as %s", want)
	}
	fail("%v is not %s", v, want)
}

func (v Value) asInt() int64 {
	if v.kind != integer {
		v.mismatch("an integer")
	}
	return v.n
}

func (v Value) asText() string {
	if v.kind != text {
		v.mismatch("a string")
	}
	return v.ref.(string)
}

func (v Value) asList() []Value {
	if v.kind != list {
		v.mismatch("a list")
	}
	l := v.ref.(*items)
	if l.space != nil && l.values == nil {
		l.values = slices.Collect(eachPoint(l.space.shape, l.space.count))
	}
	return l.values
}

// asSpace returns the shape whose points a value lists, or nil.
func (v Value) asSpace() *pointSpace {
	if l, ok := v.ref.(*items); ok {
		return l.space
	}
	return nil
}

// asInts returns a list of integers, or false if it or an item is not known.
func (v Value) asInts(space []int64) ([]int64, bool) {
	if v.isVague() {
		return nil, false
	}
	for _, item := range v.asList() {
		if item.isVague() {
			return nil, false
		}
		space = append(space, item.asInt())
	}
	return space, true
}

// asCondition returns a boolean or a vague value. An i1 of data will do.
func (v Value) asCondition() Value {
	v = v.content()
	switch {
	case v.kind == boolean || v.isVague():
	case v.kind == datum && ir.IsI(v.ref.(*scalar).t, 1):
		v = Value{kind: boolean, n: v.n}
	default:
		v.mismatch("a condition")
	}
	return v
}

// asTest is asCondition for a primitive that can take a term.
func (v Value) asTest() Value {
	v = v.content()
	if v.kind != traced {
		return v.asCondition()
	}
	v.standIn().asCondition()
	return tracedCondition(v.ref.(*term).column)
}

func (v Value) isTraced() bool { return v.kind == traced }

func (v Value) isTrue() bool { return v.kind == boolean && v.n != 0 }

func (v Value) isFalse() bool { return v.kind == boolean && v.n == 0 }

// asType returns a type, or that of whatever has one.
func (v Value) asType() ir.Type {
	switch ref := v.ref.(type) {
	case ir.Type:
		return ref
	case *typedValue:
		return ref.t
	case *scalar:
		return ref.t
	case *term:
		if ref.kind == datum {
			return ref.of.t
		}
	case *[2]Value:
		return ir.NewComplexType(ref[0].asType())
	case ir.Attribute:
		if t := ir.TypeOf(ref); t != nil {
			return t
		}
	}
	v.mismatch("something with a type")
	return nil
}

// String gives the value for a message, and only the start of a long one.
func (v Value) String() string {
	switch v.kind {
	case unknown:
		return "?"
	case poison:
		return "poison"
	case absent:
		return "absent"
	case integer:
		if v.n == ir.Dynamic {
			return "dynamic"
		}
		return strconv.FormatInt(v.n, 10)
	case boolean:
		return strconv.FormatBool(v.n != 0)
	case datum:
		return eval.Constant(v.asType(), v.lane().Bits).String()
	case pair:
		return fmt.Sprintf("(%v, %v)", v.ref.(*[2]Value)[0], v.ref.(*[2]Value)[1])
	case list:
		return listText(v.asList())
	case array:
		return fmt.Sprint("an array of shape ", listOf(v.ref.(*cells).shape, intValue))
	case traced:
		return "a value that differs from point to point"
	case typed:
		return "a value of type " + v.asType().String()
	case text:
		return strconv.Quote(v.ref.(string))
	}
	switch ref := v.ref.(type) {
	case ir.Entity:
		return ref.String()
	case *ir.Operation:
		return "'" + ref.Name() + "'"
	case *ir.Region:
		return "a region"
	}
	return "a number"
}

func listText(values []Value) string {
	const most = 16
	var parts []string
	for _, item := range values[:min(len(values), most)] {
		parts = append(parts, item.String())
	}
	if len(values) > most {
		parts = append(parts, "...")
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
