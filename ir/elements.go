package ir

// This file holds the attributes that are arrays of elements.

import (
	"encoding/hex"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir/num"
)

// ElementsAttr is a constant vector, tensor or memref.
type ElementsAttr interface {
	Attribute
	// ShapedType returns the constant's type.
	ShapedType() ShapedType
}

type elementsAttr struct{ typedAttr }

// ShapedType returns the constant's type.
func (a *elementsAttr) ShapedType() ShapedType { return a.typ.(ShapedType) }

// Len returns the number of elements.
func (a *elementsAttr) Len() int64 {
	count, _ := a.ShapedType().NumElements()
	return count
}

// scalars is packed little-endian numbers of one type, each in whole bytes.
type scalars struct {
	scalar Type
	data   string
}

// ScalarSize returns the number of bytes that hold one number of the integer,
// index or float type t in dense data.
func ScalarSize(t Type) int {
	width, _ := BitWidth(t)
	return max((width+7)/8, 1)
}

// Bytes returns the numbers, little-endian, each in ScalarSize bytes.
func (s *scalars) Bytes() string { return s.data }

func (s *scalars) at(i int) num.Int {
	width, _ := BitWidth(s.scalar)
	size := ScalarSize(s.scalar)
	return num.IntFromBytes(width, s.data[i*size:(i+1)*size])
}

func (s *scalars) attr(i int) Attribute {
	if t, ok := s.scalar.(*FloatType); ok {
		return NewWideFloatAttr(t.ctx, num.FloatFromBits(t.format, s.at(i)))
	}
	return NewWideIntegerAttr(s.scalar, s.at(i))
}

func (s *scalars) writeScalar(w *Writer, i int) {
	if t, ok := s.scalar.(*FloatType); ok {
		w.buf = num.FloatFromBits(t.format, s.at(i)).AppendText(w.buf)
	} else if v := s.at(i); v.Width() == 1 {
		w.Bool(!v.IsZero())
	} else {
		w.buf = v.AppendText(w.buf, !isUnsigned(s.scalar))
	}
}

// DenseArrayAttr is a flat list of numbers, written array<i32: 1, 2>. A nil
// DenseArrayAttr reads as empty.
type DenseArrayAttr struct {
	attrHeader
	scalars
}

// NewDenseArrayAttr returns an array of an integer type.
func NewDenseArrayAttr[N ~int | ~int8 | ~int16 | ~int32 | ~int64](element Type, values ...N) *DenseArrayAttr {
	width, _ := BitWidth(element)
	data := make([]byte, 0, 64)
	for _, v := range values {
		data = num.NewInt(width, int64(v)).AppendBytes(data, ScalarSize(element))
	}
	return DenseArrayFromBytes(element, data)
}

// DenseArrayFromBytes returns an array of little-endian numbers, each in
// ScalarSize(element) bytes.
func DenseArrayFromBytes(element Type, data []byte) *DenseArrayAttr {
	k := append(newKey(kindDenseArrayAttr).entity(element), data...)
	return intern(element.Context(), k, func(stored string) *DenseArrayAttr {
		return &DenseArrayAttr{scalars: scalars{element, suffix(stored, len(data))}}
	})
}

// Element returns the type of the numbers.
func (a *DenseArrayAttr) Element() Type { return a.scalar }

// Len returns the number of elements.
func (a *DenseArrayAttr) Len() int {
	if a == nil {
		return 0
	}
	return len(a.data) / ScalarSize(a.scalar)
}

// Bits returns the bits of element i.
func (a *DenseArrayAttr) Bits(i int) num.Int { return a.at(i) }

// At returns element i as an IntegerAttr or a FloatAttr.
func (a *DenseArrayAttr) At(i int) Attribute { return a.attr(i) }

// Int64s returns the elements of an integer array, sign-extended.
func (a *DenseArrayAttr) Int64s() []int64 {
	values := make([]int64, a.Len())
	for i := range values {
		values[i] = a.at(i).Int64()
	}
	return values
}

func (a *DenseArrayAttr) write(w *Writer) {
	w.Text("array<")
	w.Type(a.scalar)
	if a.Len() > 0 {
		w.Text(": ")
	}
	w.ArrayElements(a)
	w.Text(">")
}

// ArrayElements writes the numbers of a dense array, separated by commas.
func (w *Writer) ArrayElements(a *DenseArrayAttr) {
	for i := range a.Len() {
		w.Comma(i)
		a.writeScalar(w, i)
	}
}

// DenseAttr is a constant vector or tensor of numbers. If all its elements
// are equal it is a splat, and holds only one.
type DenseAttr struct {
	elementsAttr
	scalars
	parts int // numbers in an element: 2 for complex, else 1
}

// NewDenseAttr returns a constant of the static shaped type t from the bits
// of every number, or of one element for a splat. A complex element is two
// numbers. It panics if the count fits neither.
func NewDenseAttr(t ShapedType, values ...num.Int) *DenseAttr {
	scalar, _ := scalarOf(t)
	width, _ := BitWidth(scalar)
	var data []byte
	for _, v := range values {
		data = v.Resize(width, true).AppendBytes(data, ScalarSize(scalar))
	}
	dense, err := DenseFromBytes(t, data)
	if err != nil {
		panic("ir.NewDenseAttr: " + err.Error())
	}
	return dense
}

// DenseFromBytes is NewDenseAttr for little-endian numbers, each in ScalarSize bytes.
func DenseFromBytes(t ShapedType, data []byte) (*DenseAttr, error) { return newDense(t, data) }

// DenseFromString is DenseFromBytes without a copy: a large constant shares the string's memory.
func DenseFromString(t ShapedType, data string) (*DenseAttr, error) { return newDense(t, data) }

// longestKeyedData is the most that a constant keeps in its key. A larger one is keyed by a hash.
const longestKeyedData = 4 << 10

var dataSeed = maphash.MakeSeed()

func newDense[Data string | []byte](t ShapedType, data Data) (*DenseAttr, error) {
	scalar, parts := scalarOf(t)
	size := parts * ScalarSize(scalar)
	count, static := t.NumElements()
	if _, numeric := BitWidth(scalar); !numeric || !static {
		return nil, fmt.Errorf("%v is not a statically shaped type of numbers", t)
	}
	if len(data) != size && (len(data)%size != 0 || int64(len(data)/size) != count) {
		return nil, fmt.Errorf("%d bytes are neither one element nor all elements of %v", len(data), t)
	}
	if len(data) > size && string(data[size:]) == string(data[:len(data)-size]) {
		data = data[:size]
	}
	c, large := t.Context(), len(data) > longestKeyedData
	k := newKey(kindDenseAttr).entity(t).bool(large)
	create := func(data string) *DenseAttr {
		return &DenseAttr{elementsAttr{typedAttr{typ: t}}, scalars{scalar, data}, parts}
	}
	if !large {
		return intern(c, append(k, data...), func(stored string) *DenseAttr { return create(suffix(stored, len(data))) }), nil
	}
	shared := string(data)
	for k = k.int(int64(maphash.String(dataSeed, shared))); ; k = append(k, 0) { // which leads past a collision
		found := intern(c, k, func(string) *DenseAttr {
			c.size.Add(int64(len(shared)))
			return create(shared)
		})
		if found.data == shared {
			return found, nil
		}
	}
}

func scalarOf(t ShapedType) (scalar Type, parts int) {
	if pair, ok := t.Element().(*ComplexType); ok {
		return pair.element, 2
	}
	return t.Element(), 1
}

// IsSplat reports whether one element stands for all.
func (a *DenseAttr) IsSplat() bool { return len(a.data) == a.parts*ScalarSize(a.scalar) }

func (a *DenseAttr) stored(i int) int {
	if a.IsSplat() {
		return i % a.parts
	}
	return i
}

// Bits returns the bits of number i, in row-major order.
func (a *DenseAttr) Bits(i int) num.Int { return a.at(a.stored(i)) }

// At returns number i as an IntegerAttr or a FloatAttr.
func (a *DenseAttr) At(i int) Attribute { return a.attr(a.stored(i)) }

func (a *DenseAttr) write(w *Writer) {
	w.Text("dense<")
	a.writeLiteral(w, true)
	w.Text(">")
}

func (a *DenseAttr) writeLiteral(w *Writer, allowHex bool) {
	const longestDecimal = 100
	if allowHex && !a.IsSplat() && a.Len() > longestDecimal {
		if width, _ := BitWidth(a.ShapedType().Element()); width == 1 {
			w.hexString(packBits(a.data))
		} else {
			w.hexString(a.data)
		}
		return
	}
	writeNested(w, a.ShapedType(), a.IsSplat(), func(i int) {
		if a.parts == 1 {
			a.writeScalar(w, i)
			return
		}
		w.Text("(")
		a.writeScalar(w, 2*i)
		w.Text(",")
		a.writeScalar(w, 2*i+1)
		w.Text(")")
	})
}

// packBits turns a byte for each boolean into the bit for each of hex text.
func packBits(data string) string {
	packed := make([]byte, (len(data)+7)/8)
	for i := range len(data) {
		packed[i/8] |= data[i] & 1 << (i % 8)
	}
	return string(packed)
}

func (w *Writer) hexString(parts ...string) {
	w.Text(`"0x`)
	for _, data := range parts {
		for ; data != "" && !w.collecting(); data = data[min(len(data), 4096):] {
			start := len(w.buf)
			w.buf = hex.AppendEncode(w.buf, []byte(data[:min(len(data), 4096)]))
			for i, c := range w.buf[start:] {
				if c >= 'a' {
					w.buf[start+i] = c - 'a' + 'A'
				}
			}
		}
	}
	w.Text(`"`)
}

// writeNested writes elements in brackets that follow the shape.
func writeNested(w *Writer, t ShapedType, splat bool, element func(int)) {
	if splat {
		element(0)
		return
	}
	shape := t.Shape()
	count, _ := t.NumElements()
	position := make([]int64, len(shape))
	open := len(shape)
	for i := range int(count) {
		w.Comma(i)
		w.Text(strings.Repeat("[", open))
		element(i)
		for open = 0; open < len(shape); open++ {
			dim := len(shape) - 1 - open
			position[dim]++
			if position[dim] < shape[dim] {
				break
			}
			position[dim] = 0
			w.Text("]")
		}
	}
}

// DenseStringAttr is a constant vector or tensor of strings.
type DenseStringAttr struct {
	elementsAttr
	values []string
}

// NewDenseStringAttr returns a constant from every string, or from one for a splat.
func NewDenseStringAttr(t ShapedType, values ...string) *DenseStringAttr {
	if len(values) > 1 && slices.Equal(values[1:], values[:len(values)-1]) {
		values = values[:1]
	}
	k := newKey(kindDenseStringAttr).entity(t)
	for _, s := range values {
		k = k.text(s)
	}
	return intern(t.Context(), k, func(string) *DenseStringAttr {
		return &DenseStringAttr{elementsAttr{typedAttr{typ: t}}, slices.Clone(values)}
	})
}

// At returns element i, in row-major order.
func (a *DenseStringAttr) At(i int) string { return a.values[min(i, len(a.values)-1)] }

func (a *DenseStringAttr) write(w *Writer) {
	w.Text("dense<")
	a.writeLiteral(w)
	w.Text(">")
}

func (a *DenseStringAttr) writeLiteral(w *Writer) {
	writeNested(w, a.ShapedType(), len(a.values) == 1, func(i int) { w.Quoted(a.values[i]) })
}

// SparseAttr is a constant that is zero except at the listed indices.
type SparseAttr struct {
	elementsAttr
	indices *DenseAttr
	values  ElementsAttr
}

// NewSparseAttr returns a sparse constant. The values are a DenseAttr or a DenseStringAttr.
func NewSparseAttr(t ShapedType, indices *DenseAttr, values ElementsAttr) *SparseAttr {
	return intern(t.Context(), newKey(kindSparseAttr).entity(t).entity(indices).entity(values), func(string) *SparseAttr {
		return &SparseAttr{elementsAttr{typedAttr{typ: t}}, indices, values}
	})
}

// Indices returns one row of coordinates for each value.
func (a *SparseAttr) Indices() *DenseAttr { return a.indices }

// Values returns the listed elements.
func (a *SparseAttr) Values() ElementsAttr { return a.values }

func (a *SparseAttr) write(w *Writer) {
	w.Text("sparse<")
	if a.indices.Len() > 0 {
		a.indices.writeLiteral(w, false)
		w.Text(", ")
		switch values := a.values.(type) {
		case *DenseAttr:
			values.writeLiteral(w, true)
		case *DenseStringAttr:
			values.writeLiteral(w)
		}
	}
	w.Text(">")
}
