package ir

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/ir/num"
)

// MaxIntegerWidth is the width of the widest integer type.
const MaxIntegerWidth = 1<<24 - 1

// IndexWidth is the number of bits in which index constants are held.
const IndexWidth = 64

// Signedness says how an integer type reads its top bit.
type Signedness uint8

// The kinds of integer type: i32, si32 and ui32.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// IntegerType is an integer of any width.
type IntegerType struct {
	typeHeader
	width      int
	signedness Signedness
}

// NewIntegerType returns the integer type of the given width and signedness.
func NewIntegerType(c *Context, width int, signedness Signedness) *IntegerType {
	return intern(c, newKey(kindInteger).len(width).len(int(signedness)), func(string) *IntegerType {
		return &IntegerType{width: width, signedness: signedness}
	})
}

// I returns the signless integer type of the given width: I(32) is i32.
func (c *Context) I(width int) *IntegerType { return NewIntegerType(c, width, Signless) }

// Width returns the number of bits.
func (t *IntegerType) Width() int { return t.width }

// Signedness returns how the type reads its top bit.
func (t *IntegerType) Signedness() Signedness { return t.signedness }

func (t *IntegerType) write(w *Writer) {
	w.Text([...]string{"i", "si", "ui"}[t.signedness])
	w.Int(int64(t.width))
}

// IsI reports whether t is the signless integer type of the given width.
func IsI(t Type, width int) bool {
	integer, ok := t.(*IntegerType)
	return ok && integer.width == width && integer.signedness == Signless
}

// IndexType is the target's machine-word integer.
type IndexType struct{ typeHeader }

// Index returns the index type.
func (c *Context) Index() *IndexType {
	return intern(c, newKey(kindIndex), func(string) *IndexType { return &IndexType{} })
}

func (*IndexType) write(w *Writer) { w.Text("index") }

// FloatType is a floating-point type.
type FloatType struct {
	typeHeader
	format num.Format
}

// Float returns the float type of the given format: Float(num.F32) is f32.
func (c *Context) Float(format num.Format) *FloatType {
	return intern(c, newKey(kindFloat).len(int(format)), func(string) *FloatType { return &FloatType{format: format} })
}

// Format returns the type's encoding.
func (t *FloatType) Format() num.Format { return t.format }

func (t *FloatType) write(w *Writer) { w.Text(t.format.String()) }

// BitWidth returns the width of an integer, index or float type, and whether
// t is one.
func BitWidth(t Type) (int, bool) {
	switch t := t.(type) {
	case *IntegerType:
		return t.width, true
	case *IndexType:
		return IndexWidth, true
	case *FloatType:
		return t.format.Width(), true
	}
	return 0, false
}

// NoneType is the type without values.
type NoneType struct{ typeHeader }

// None returns the none type.
func (c *Context) None() *NoneType {
	return intern(c, newKey(kindNone), func(string) *NoneType { return &NoneType{} })
}

func (*NoneType) write(w *Writer) { w.Text("none") }

// ComplexType is a pair of integers or floats.
type ComplexType struct {
	typeHeader
	element Type
}

// NewComplexType returns complex<element>.
func NewComplexType(element Type) *ComplexType {
	return intern(element.Context(), newKey(kindComplex).entity(element), func(string) *ComplexType {
		return &ComplexType{element: element}
	})
}

// Element returns the type of each part.
func (t *ComplexType) Element() Type { return t.element }

func (t *ComplexType) write(w *Writer) {
	w.Text("complex<")
	w.Type(t.element)
	w.Text(">")
}

// TupleType is a fixed list of types.
type TupleType struct {
	typeHeader
	types []Type
}

// NewTupleType returns tuple<types...>.
func NewTupleType(c *Context, types ...Type) *TupleType {
	return intern(c, keyList(newKey(kindTuple), types), func(string) *TupleType {
		c.noteIf(len(types) > longestPlainTuple)
		return &TupleType{types: slices.Clone(types)}
	})
}

// Types returns the members. The caller must not change the slice.
func (t *TupleType) Types() []Type { return slices.Clip(t.types) }

func (t *TupleType) write(w *Writer) {
	w.Text("tuple<")
	w.Types(t.types)
	w.Text(">")
}

// Signature is the type of a function-like op: a FunctionType, or a dialect's
// type with the same methods.
type Signature interface {
	Type
	Inputs() []Type
	Results() []Type
}

// FunctionType maps a list of types to another.
type FunctionType struct {
	typeHeader
	inputs, results []Type
}

// NewFunctionType returns (inputs) -> (results).
func NewFunctionType(c *Context, inputs, results []Type) *FunctionType {
	return intern(c, keyList(keyList(newKey(kindFunction), inputs), results), func(string) *FunctionType {
		return &FunctionType{inputs: slices.Clone(inputs), results: slices.Clone(results)}
	})
}

// Inputs returns the argument types. The caller must not change the slice.
func (t *FunctionType) Inputs() []Type { return slices.Clip(t.inputs) }

// Results returns the result types. The caller must not change the slice.
func (t *FunctionType) Results() []Type { return slices.Clip(t.results) }

func (t *FunctionType) write(w *Writer) { w.FunctionalType(t.inputs, t.results) }

// OpaqueType is a type kept as text, because no dialect can read it.
type OpaqueType struct {
	typeHeader
	dialect, body string
}

// NewOpaqueType returns !dialect<body>.
func NewOpaqueType(c *Context, dialect, body string) *OpaqueType {
	return intern(c, newKey(kindOpaqueType).text(dialect).text(body), func(stored string) *OpaqueType {
		return &OpaqueType{dialect: strings.Clone(dialect), body: suffix(stored, len(body))}
	})
}

// Dialect returns the name of the type's dialect.
func (t *OpaqueType) Dialect() string { return t.dialect }

// Body returns the text after the dialect's name.
func (t *OpaqueType) Body() string { return t.body }

func (t *OpaqueType) write(w *Writer) { w.dialectSymbol("!", t.dialect, func() { w.Text(t.body) }) }
