package bytecode

// This file reads the primitives that everything in a file is made of.

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/wellformed"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// Decoder reads one part of a file. Its methods do not return errors: at the
// first fault they abandon the whole read, which then returns that fault.
type Decoder struct {
	r *reader
	// data is the file up to the end of the part, so that pos is an offset in both.
	data string
	pos  int
	// item is where the last primitive began, for messages, and what names the part.
	item int
	what string
	// owner is the dialect whose encoding the part is in, or "".
	owner string
}

// Context returns the context that the IR is made in.
func (d *Decoder) Context() *ir.Context { return d.r.ctx }

// Producer returns what the file calls the program that wrote it.
func (d *Decoder) Producer() string { return d.r.producer }

// Version returns the version that the file gives a dialect, or nil.
func (d *Decoder) Version(dialect string) []uint64 { return d.r.versions[dialect] }

// Fail abandons the read with an error that has the offset of what was read last.
func (d *Decoder) Fail(format string, args ...any) {
	what, message := d.what, fmt.Sprintf(format, args...)
	if d.owner != "" {
		what += " of the dialect '" + d.owner + "'"
	}
	panic(bailout{ir.Errorf(d.r.file, "at byte %d of the bytecode, in %s: %s", d.item, what, message)})
}

func (d *Decoder) check(err error) {
	if err != nil {
		d.Fail("%s", ir.Errors(err)[0].Text())
	}
}

func (d *Decoder) left() int { return len(d.data) - d.pos }

func (d *Decoder) expectEnd() {
	if d.left() > 0 {
		d.item = d.pos
		d.Fail("%d bytes are left over", d.left())
	}
}

func (d *Decoder) failShort(wanted uint64) {
	if len(d.data) == d.r.size {
		d.Fail("the file is cut short or damaged: %d bytes are needed, and %d are left", wanted, d.left())
	}
	d.Fail("%d bytes are needed, and %d are left", wanted, d.left())
}

func (d *Decoder) bytes(n uint64) string {
	if n > uint64(d.left()) {
		d.failShort(n)
	}
	d.pos += int(n)
	return d.data[d.pos-int(n) : d.pos]
}

// part takes the next n bytes, to be read by themselves.
func (d *Decoder) part(n uint64, what string) Decoder {
	start := d.pos
	d.bytes(n)
	return Decoder{d.r, d.data[:d.pos], start, start, what, ""}
}

func (d *Decoder) byte() byte {
	d.item = d.pos
	return d.bytes(1)[0]
}

// terminated reads up to a zero byte.
func (d *Decoder) terminated() string {
	d.item = d.pos
	length := strings.IndexByte(d.data[d.pos:], 0)
	if length < 0 {
		d.failShort(uint64(d.left()) + 1)
	}
	return d.bytes(uint64(length) + 1)[:length]
}

// alignment reads a power of two.
func (d *Decoder) alignment() uint32 {
	alignment := d.Uint()
	if bits.OnesCount64(alignment) != 1 || alignment > 1<<31 {
		d.Fail("%d is not a valid alignment", alignment)
	}
	return uint32(alignment)
}

func (d *Decoder) skipPadding(alignment uint32) {
	for uint32(d.pos)&(alignment-1) != 0 {
		b := d.byte()
		if b != padding {
			d.Fail("the padding holds the byte %#02x", b)
		}
	}
}

// Uint reads a varint.
func (d *Decoder) Uint() uint64 {
	d.item = d.pos
	if d.pos >= len(d.data) {
		d.failShort(1)
	}
	first := d.data[d.pos]
	if first&1 != 0 {
		d.pos++
		return uint64(first >> 1)
	}
	size, v := bits.TrailingZeros8(first)+1, uint64(0)
	all := d.bytes(uint64(size))
	for i := size - 1; i > 0; i-- {
		v = v<<8 | uint64(all[i])
	}
	if first == 0 {
		return v
	}
	return (v<<8 | uint64(first)) >> size
}

// Int reads a signed varint.
func (d *Decoder) Int() int64 {
	v := d.Uint()
	return int64(v>>1) ^ -int64(v&1)
}

func (d *Decoder) flagged() (v uint64, flag bool) {
	v = d.Uint()
	return v >> 1, v&1 != 0
}

// Bool reads a byte that is 0 or 1.
func (d *Decoder) Bool() bool {
	b := d.byte()
	if b > 1 {
		d.Fail("%d is neither false nor true", b)
	}
	return b == 1
}

// Count reads the length of a list whose items take at least a byte each,
// and refuses one that the rest of the part cannot hold.
func (d *Decoder) Count() int { return d.fitting(d.Uint()) }

func (d *Decoder) fitting(count uint64) int {
	if count > uint64(d.left()) {
		d.Fail("a list claims %d items, but only %d bytes are left", count, d.left())
	}
	return int(count)
}

// ReadList reads a count, and then that many items.
func ReadList[T any](d *Decoder, item func() T) []T {
	items := make([]T, d.Count())
	for i := range items {
		items[i] = item()
	}
	return items
}

// within checks an index into a table.
func (d *Decoder) within(index uint64, length int, noun string) int {
	if index >= uint64(length) {
		d.Fail("%s #%d does not exist: there are %d", noun, index, length)
	}
	return int(index)
}

// Text reads a string of the file's table. It shares the file's memory.
func (d *Decoder) Text() string { return d.textAt(d.Uint()) }

func (d *Decoder) textAt(index uint64) string {
	s := d.r.strings[d.within(index, len(d.r.strings), "string")]
	d.spend(len(s))
	return s
}

// Blob reads a length and that many bytes. They share the file's memory.
func (d *Decoder) Blob() string { return d.bytes(d.Uint()) }

// Bits reads an integer, or the bits of a float, of a known width.
func (d *Decoder) Bits(width int) num.Int {
	switch {
	case width <= 8:
		return num.NewUint(width, uint64(d.byte()))
	case width <= 64:
		return num.NewInt(width, d.Int())
	}
	var data []byte
	for range d.Count() {
		data = num.NewInt(64, d.Int()).AppendBytes(data, 8)
	}
	if len(data) > (width+63)/64*8 {
		d.Fail("%d bytes are too many for a number of %d bits", len(data), width)
	}
	return num.IntFromBytes(width, string(data))
}

// Number reads a value of an integer, index or float type.
func (d *Decoder) Number(t ir.Type) ir.Attribute {
	width, isNumber := ir.BitWidth(t)
	if !isNumber {
		d.Fail("%v is not a type of numbers", t)
	}
	if float, ok := t.(*ir.FloatType); ok {
		return ir.NewWideFloatAttr(d.r.ctx, num.FloatFromBits(float.Format(), d.Bits(width)))
	}
	return ir.NewWideIntegerAttr(t, d.Bits(width))
}

// Shape reads a list of signed varints, each a size or ir.Dynamic.
func (d *Decoder) Shape() []int64 {
	shape := ReadList(d, d.Int)
	if len(shape) > text.MaxDepth {
		d.Fail("a shape may have at most %d dimensions", text.MaxDepth)
	}
	for _, size := range shape {
		if size < 0 && size != ir.Dynamic {
			d.Fail("a shape cannot have the size %d", size)
		}
	}
	return shape
}

// TensorElement reads a type that a tensor may hold.
func (d *Decoder) TensorElement() ir.Type { return d.element("tensor", wellformed.TensorElement) }

// MemRefElement reads a type that a memref may hold.
func (d *Decoder) MemRefElement() ir.Type { return d.element("memref", wellformed.MemRefElement) }

// ComplexElement reads a type that a complex type may hold.
func (d *Decoder) ComplexElement() ir.Type { return d.element("complex", wellformed.ComplexElement) }

func (d *Decoder) element(container string, valid func(ir.Type) bool) ir.Type {
	t := d.Type()
	if !valid(t) {
		d.Fail("a %s type cannot have elements of type %v", container, t)
	}
	return t
}

// Dense returns the constant of type t that MLIR stores as the given blob. A large one is not copied.
func (d *Decoder) Dense(t ir.Type, blob string) *ir.DenseAttr {
	dense, err := wellformed.Dense(d.static(t), blob)
	d.check(err)
	return dense
}

func (d *Decoder) static(t ir.Type) ir.ShapedType {
	shaped, ok := t.(ir.ShapedType)
	if ok {
		_, ok = shaped.NumElements()
	}
	if !ok {
		d.Fail("the type of a constant's elements must have a static shape, unlike %v", t)
	}
	return shaped
}

// Dict reads a list of names and values, each an attribute.
func (d *Decoder) Dict() *ir.DictAttr {
	entries := ReadList(d, func() ir.NamedAttr {
		name := d.name()
		if name == "" {
			d.Fail("an attribute's name cannot be empty")
		}
		return ir.NamedAttr{Name: name, Value: d.Attr()}
	})
	dict := ir.NewDictAttr(d.r.ctx, entries...)
	if len(dict.Entries()) < len(entries) {
		d.Fail("a key occurs twice in the dictionary")
	}
	return dict
}

// name reads a string attribute whose text is about to be copied.
func (d *Decoder) name() string {
	name := attrAs[*ir.StringAttr](d, "a string").Value()
	d.spend(len(name))
	return name
}

func attrAs[A ir.Attribute](d *Decoder, wanted string) A {
	found := d.Attr()
	a, ok := found.(A)
	if !ok {
		d.Fail("expected %s, found %v", wanted, found)
	}
	return a
}

// A few bytes can refer to a long string or list, which is then copied. So that
// a small file cannot stand for gigabytes, such copies are bounded by these: a
// fixed allowance, and a multiple of the file's size.
const allowedCopies, allowedGrowth = 64 << 20, 128

func (d *Decoder) spend(bytes int) {
	d.r.spent += int64(bytes)
	if limit := allowedCopies + allowedGrowth*int64(d.r.size); d.r.spent > limit {
		d.Fail("the file repeats names and lists so often that it stands for more than %d MB", limit>>20)
	}
}
