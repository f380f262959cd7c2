package llvmir

// This file writes constants: numbers, and the arrays, vectors and structs that attributes describe.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

const (
	zeroText   = "zeroinitializer"
	undefText  = "undef"
	poisonText = "poison"

	// LLVM has no short form for an array of one repeated value, so a short
	// attribute can ask for any amount of text. These bound it.
	mostElements    = 1 << 26
	longestConstant = 1 << 30
)

// constant is a value known before the program runs. One of text, attr, packed and parts is set.
type constant struct {
	t      ir.Type
	text   string
	attr   ir.Attribute
	packed packed
	parts  []*constant
	// owner is the last of the insertions that built parts, which alone may change them.
	owner *ir.Operation
}

// packed is a run of numbers, little-endian. It repeats if a constant needs more than it has.
type packed struct {
	scalar ir.Type
	data   string
}

func zeroOf(t ir.Type) *constant {
	switch t.(type) {
	case *llvm.PointerType:
		return &constant{t: t, text: "null"}
	case *llvm.TokenType:
		return &constant{t: t, text: "none"}
	case *ir.IntegerType:
		return &constant{t: t, attr: ir.NewIntegerAttr(t, 0)}
	}
	return &constant{t: t, text: zeroText}
}

// fromAttr reads an attribute as a constant of type t, which need not be its own.
func (e *exporter) fromAttr(a ir.Attribute, t ir.Type) *constant {
	switch a := a.(type) {
	case *llvm.ZeroAttr:
		return zeroOf(t)
	case *llvm.UndefAttr:
		return &constant{t: t, text: undefText}
	case *ir.SymbolRefAttr:
		if is[*llvm.PointerType](t) && e.symbols.Lookup(e.module, a.Root()) != nil {
			return &constant{t: t, text: "@" + e.symbol(a.Root())}
		}
	case *ir.IntegerAttr, *ir.FloatAttr:
		return &constant{t: t, attr: a}
	case *ir.ArrayAttr:
		count, ok := partCount(t)
		if ok && count == uint64(len(a.Elements())) {
			return &constant{t: t, attr: a}
		}
	case *ir.StringAttr:
		return e.fromBytes(a.Context().I(8), a.Value(), false, t)
	case *ir.DenseAttr:
		return e.fromBytes(a.ShapedType().Element(), a.Bytes(), a.IsSplat(), t)
	case *ir.DenseResourceAttr:
		data, _, present := a.Resource().Data()
		if !present {
			e.fail("refers to the resource %q, which has no data", a.Resource().Name())
			return zeroOf(t)
		}
		return e.fromBytes(a.ShapedType().Element(), data, false, t)
	case *ir.SparseAttr:
		return e.fromSparse(a, t)
	}
	e.fail("has the value %v, which LLVM IR cannot give the type %v", a, t)
	return zeroOf(t)
}

func (e *exporter) fromBytes(element ir.Type, data string, isSplat bool, t ir.Type) *constant {
	if complexType, ok := element.(*ir.ComplexType); ok {
		element = complexType.Element()
	}
	given, wanted := uint64(len(data)/ir.ScalarSize(element)), scalarCount(t)
	switch {
	case !isSplat && (given != wanted || len(data)%ir.ScalarSize(element) != 0):
		e.fail("holds %d numbers, which do not fill the type %v", given, t)
	case isZeros(data):
	case !holdsNumbers(t):
		e.fail("holds numbers, but the type %v has other parts", t)
	case isSplat && wanted > mostElements:
		e.fail("repeats a number more than %d times, and LLVM IR would have to list them all", mostElements)
	default:
		return &constant{t: t, packed: packed{element, data}}
	}
	return zeroOf(t)
}

// holdsNumbers reports whether t is arrays and vectors of numbers, or of the structs that stand for complex ones.
func holdsNumbers(t ir.Type) bool {
	for is[*llvm.ArrayType](t) || is[*ir.VectorType](t) {
		t = partTypes(t)(0)
	}
	record, isStruct := t.(*llvm.StructType)
	if !isStruct {
		return isNumber(t)
	}
	return !record.IsOpaque() && !slices.ContainsFunc(record.Fields(), func(field ir.Type) bool { return !isNumber(field) })
}

func isZeros(data string) bool { return strings.TrimLeft(data, "\x00") == "" }

func (e *exporter) fromSparse(a *ir.SparseAttr, t ir.Type) *constant {
	values, ok := a.Values().(*ir.DenseAttr)
	if !ok || a.Len() > mostElements {
		e.fail("has sparse elements that are not numbers, or are more than %d", mostElements)
		return zeroOf(t)
	}
	element, shape, stored := a.ShapedType().Element(), a.ShapedType().Shape(), values.Bytes()
	size := ir.ScalarSize(element)
	if complexType, ok := element.(*ir.ComplexType); ok {
		size = 2 * ir.ScalarSize(complexType.Element())
	}
	data := make([]byte, int(a.Len())*size)
	// Backward, since the first value for a position is the one that counts.
	for i := int(values.Len()) - 1; i >= 0; i-- {
		position := 0
		for axis, extent := range shape {
			position = position*int(extent) + int(a.Indices().Bits(i*len(shape)+axis).Int64())
		}
		copy(data[position*size:][:size], stored[i*size%len(stored):])
	}
	return e.fromBytes(element, string(data), false, t)
}

// partCount returns the number of elements or fields that t has.
func partCount(t ir.Type) (count uint64, hasParts bool) {
	switch t := t.(type) {
	case *llvm.ArrayType:
		return t.Length(), true
	case *llvm.StructType:
		return uint64(len(t.Fields())), !t.IsOpaque()
	case *ir.VectorType:
		lanes, _ := t.NumElements()
		return uint64(lanes), true
	}
	return 0, false
}

// partTypes gives the type of each element or field.
func partTypes(t ir.Type) func(i int) ir.Type {
	switch t := t.(type) {
	case *llvm.ArrayType:
		return func(int) ir.Type { return t.Element() }
	case *llvm.StructType:
		fields := t.Fields()
		return func(i int) ir.Type { return fields[i] }
	}
	return func(int) ir.Type { return ir.ElementType(t) }
}

// scalarCount returns how many numbers fill t, or the largest count if that overflows.
// A struct is taken for a complex number, whose two halves are alike.
func scalarCount(t ir.Type) uint64 {
	count, hasParts := partCount(t)
	switch {
	case !hasParts:
		return 1
	case count == 0:
		return 0
	case is[*llvm.StructType](t):
		return count
	}
	each := scalarCount(partTypes(t)(0))
	if each > math.MaxUint64/count {
		return math.MaxUint64
	}
	return count * each
}

// part returns the numbers for part i, when each part takes so many bytes.
func (p packed) part(i, size int) packed {
	if len(p.data) > size {
		p.data = p.data[i*size%len(p.data):][:size]
	}
	return p
}

// partsOf gives each element or field of a constant. It is nil if they are not known apart.
func (e *exporter) partsOf(c *constant) func(i int) *constant {
	count, hasParts := partCount(c.t)
	typeAt := partTypes(c.t)
	list, isList := c.attr.(*ir.ArrayAttr)
	switch {
	case !hasParts:
		return nil
	case c.parts != nil:
		return func(i int) *constant { return c.parts[i] }
	case isList:
		return func(i int) *constant { return e.fromAttr(list.Elements()[i], typeAt(i)) }
	case c.packed.scalar != nil:
		size := int(scalarCount(c.t)/max(count, 1)) * ir.ScalarSize(c.packed.scalar)
		return func(i int) *constant { return c.packed.part(i, size).as(typeAt(i)) }
	case c.text == zeroText:
		return func(i int) *constant { return zeroOf(typeAt(i)) }
	case c.text == undefText || c.text == poisonText:
		return func(i int) *constant { return &constant{t: typeAt(i), text: c.text} }
	}
	return nil
}

func (p packed) as(t ir.Type) *constant {
	if isZeros(p.data) {
		return zeroOf(t)
	}
	return &constant{t: t, packed: p}
}

func (p packed) first() num.Int {
	width, _ := ir.BitWidth(p.scalar)
	return num.IntFromBytes(width, p.data[:ir.ScalarSize(p.scalar)])
}

func (e *exporter) constantText(c *constant) string {
	if c.text != "" {
		return c.text
	}
	return string(e.appendConstant(nil, c))
}

func (e *exporter) appendTyped(dst []byte, c *constant) []byte {
	dst = append(append(dst, e.typ(c.t)...), ' ')
	return e.appendConstant(dst, c)
}

func (e *exporter) appendConstant(dst []byte, c *constant) []byte {
	switch a := c.attr.(type) {
	case *ir.IntegerAttr:
		return e.appendNumber(dst, a.Value(), a.Type(), c.t)
	case *ir.FloatAttr:
		return e.appendNumber(dst, a.Value().Bits(), a.Type(), c.t)
	}
	count, hasParts := partCount(c.t)
	vector, isVector := c.t.(*ir.VectorType)
	switch {
	case c.text != "":
		return append(dst, c.text...)
	case !hasParts:
		return e.appendNumber(dst, c.packed.first(), c.packed.scalar, c.t)
	case count == 0:
		return append(dst, zeroText...)
	case c.packed.scalar == nil:
	case isVector && len(c.packed.data) == ir.ScalarSize(c.packed.scalar):
		dst = e.appendTyped(append(dst, "splat ("...), c.packed.as(vector.Element()))
		return append(dst, ')')
	case scalarCount(c.t) == count && !is[*llvm.StructType](c.t) && isNumber(partTypes(c.t)(0)):
		return e.appendRow(dst, c.packed, int(count), c.t)
	}
	return e.appendParts(dst, c, int(count))
}

func isNumber(t ir.Type) bool { return is[*ir.IntegerType](t) || is[*ir.FloatType](t) }

func (e *exporter) appendParts(dst []byte, c *constant, count int) []byte {
	e.requireFixedLength(c.t)
	opening, closing := brackets(c.t)
	part := e.partsOf(c)
	dst = append(dst, opening...)
	for i := 0; i < count && len(e.errs) == 0; i++ {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = e.appendTyped(dst, part(i))
		if len(dst) > longestConstant {
			e.fail("has a value whose text is longer than %d bytes", longestConstant)
		}
	}
	return append(dst, closing...)
}

func (e *exporter) requireFixedLength(t ir.Type) {
	if vector, ok := t.(*ir.VectorType); ok && vector.IsScalable() {
		e.fail("is a scalable vector, so its value must be a splat")
	}
}

// appendRow writes an array or a vector of numbers, which is where large constants spend their time.
func (e *exporter) appendRow(dst []byte, p packed, count int, t ir.Type) []byte {
	e.requireFixedLength(t)
	element := partTypes(t)(0)
	if is[*llvm.ArrayType](t) && ir.IsI(element, 8) && p.scalar == element && count%len(p.data) == 0 {
		return appendQuoted(append(dst, 'c'), strings.Repeat(p.data, count/len(p.data)))
	}
	opening, closing := brackets(t)
	prefix, size := e.typ(element)+" ", ir.ScalarSize(p.scalar)
	dst = append(dst, opening...)
	for i := 0; i < count && len(e.errs) == 0; i++ {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = e.appendNumber(append(dst, prefix...), p.part(i, size).first(), p.scalar, element)
	}
	return append(dst, closing...)
}

// appendNumber writes the bits of a number that was written with one type as a number of type t.
func (e *exporter) appendNumber(dst []byte, bits num.Int, written, t ir.Type) []byte {
	switch t := t.(type) {
	case *ir.IntegerType:
		if is[*ir.FloatType](written) && bits.Width() != t.Width() {
			break
		}
		bits = resize(bits, written, t)
		if t.Width() == 1 {
			return strconv.AppendBool(dst, !bits.IsZero())
		}
		return bits.AppendText(dst, true)
	case *ir.FloatType:
		from, isFloat := written.(*ir.FloatType)
		if !isFloat {
			break
		}
		if from == t {
			return appendFloat(dst, t.Format(), bits)
		}
		converted, exact := num.FloatFromBits(from.Format(), bits).Convert(t.Format())
		if exact {
			return appendFloat(dst, t.Format(), converted.Bits())
		}
	}
	e.fail("has a number of type %v, which LLVM IR cannot give the type %v", written, t)
	return dst
}

func resize(bits num.Int, written ir.Type, t *ir.IntegerType) num.Int {
	from, isInteger := written.(*ir.IntegerType)
	signed := !isInteger || from.Signedness() != ir.Unsigned && from.Width() > 1
	return bits.Resize(t.Width(), signed)
}

func appendFloat(dst []byte, format num.Format, bits num.Int) []byte {
	switch format {
	case num.F16:
		return fmt.Appendf(dst, "0xH%04X", bits.Uint64())
	case num.BF16:
		return fmt.Appendf(dst, "0xR%04X", bits.Uint64())
	case num.F32:
		return appendDouble(dst, widen(uint32(bits.Uint64())))
	case num.F64:
		return appendDouble(dst, bits.Uint64())
	case num.F80:
		return fmt.Appendf(dst, "0xK%020X", bits.Big(false))
	case num.F128:
		return fmt.Appendf(dst, "0xL%016X%016X", bits.Resize(64, false).Uint64(), bits.Shr(64, false).Resize(64, false).Uint64())
	}
	return dst // the type has been reported
}

// widen gives the double as which LLVM writes a float. The processor would change a signalling NaN.
func widen(bits uint32) uint64 {
	value := float64(math.Float32frombits(bits))
	if math.IsNaN(value) {
		return uint64(bits>>31)<<63 | 0x7FF<<52 | uint64(bits&(1<<23-1))<<29
	}
	return math.Float64bits(value)
}

func appendDouble(dst []byte, bits uint64) []byte {
	value := math.Float64frombits(bits)
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Appendf(dst, "0x%016X", bits)
	}
	start := len(dst)
	dst = strconv.AppendFloat(dst, value, 'e', -1, 64)
	if strings.Contains(string(dst[start:]), ".") {
		return dst
	}
	// LLVM needs a point, and there is none after a single digit.
	digit, exponent, _ := strings.Cut(string(dst[start:]), "e")
	return append(dst[:start], digit+".0e"+exponent...)
}
