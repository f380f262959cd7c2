package bytecode

// This file writes the primitives that everything in a file is made of.

import (
	"bufio"
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// Encoder writes one part of a file. Each method is read back by that of a [Decoder] with the same name.
type Encoder struct {
	w   tables
	buf []byte
	// splices are what goes between the bytes of buf, in order, and spliced is their length.
	splices []splice
	spliced int64
}

// tables is what an Encoder needs of the writer. If it named that type instead, each
// package that mentions an Encoding would compile the writer's generic maps again.
type tables interface {
	stringIndex(string) uint64
	nameIndex(string) uint64
	typeIndex(ir.Type) uint64
	attrIndex(ir.Attribute) uint64
	locationIndex(ir.Location) uint64
	resourceHandle(*ir.Resource) uint64
	codesDistinct() bool
	currentOp() *ir.Operation
}

// splice is data that is too large to copy, or a length that is not known until later.
type splice struct {
	at   int
	data string
}

// stream is an Encoder that may grow large. It sets full buffers aside, which spares the copies of growing one.
type stream struct {
	Encoder
	full     []Encoder
	fullSize int64
}

func (s *stream) size() int64 { return s.fullSize + s.Encoder.size() }

// makeRoom comes between items, and ends the use of any mark.
func (s *stream) makeRoom() {
	const bufferSize, room = 256 << 10, 1 << 10
	if len(s.buf) > bufferSize-room {
		s.full, s.fullSize = append(s.full, s.Encoder), s.size()
		s.Encoder = Encoder{w: s.w, buf: make([]byte, 0, bufferSize)}
	}
}

func (s *stream) parts() []Encoder { return append(s.full, s.Encoder) }

// openSection starts a section inside the stream. The function that it returns ends that, and fills in its length.
func (s *stream) openSection(id sectionID) (end func()) {
	s.byte(byte(id))
	s.splices = append(s.splices, splice{at: len(s.buf)})
	part, index, start := len(s.full), len(s.splices)-1, s.size()
	return func() {
		length, holder := string(appendUint(nil, uint64(s.size()-start))), &s.Encoder
		if part < len(s.full) {
			holder, s.fullSize = &s.full[part], s.fullSize+int64(len(length))
		}
		holder.splices[index].data = length
		holder.spliced += int64(len(length))
	}
}

// longestCopied is the most that is copied rather than spliced in.
const longestCopied = 1 << 10

// mark is a place in an Encoder.
type mark struct {
	bytes, splices int
	spliced        int64
}

func (e *Encoder) mark() mark { return mark{len(e.buf), len(e.splices), e.spliced} }

func (m mark) size() int64 { return int64(m.bytes) + m.spliced }

func (e *Encoder) size() int64 { return e.mark().size() }

func (e *Encoder) truncate(m mark) {
	e.buf, e.splices, e.spliced = e.buf[:m.bytes], e.splices[:m.splices], m.spliced
}

// take moves what another encoder holds after a mark to the end of e.
func (e *Encoder) take(from *Encoder, m mark) {
	for _, s := range from.splices[m.splices:] {
		e.splices = append(e.splices, splice{len(e.buf) + s.at - m.bytes, s.data})
	}
	e.buf, e.spliced = append(e.buf, from.buf[m.bytes:]...), e.spliced+from.spliced-m.spliced
	from.truncate(m)
}

// copyTo leaves any error in out.
func (e *Encoder) copyTo(out *bufio.Writer) {
	done := 0
	for _, s := range e.splices {
		_, _ = out.Write(e.buf[done:s.at])
		_, _ = out.WriteString(s.data)
		done = s.at
	}
	_, _ = out.Write(e.buf[done:])
}

// Fail abandons the write with an error about the op that is being written.
func (e *Encoder) Fail(format string, args ...any) {
	panic(bailout{e.w.currentOp().Errorf("cannot be written as bytecode: "+format, args...)})
}

func (e *Encoder) byte(b byte) { e.buf = append(e.buf, b) }

func (e *Encoder) raw(data string) {
	if len(data) <= longestCopied {
		e.buf = append(e.buf, data...)
		return
	}
	e.splices, e.spliced = append(e.splices, splice{len(e.buf), data}), e.spliced+int64(len(data))
}

func (e *Encoder) pad(alignment int) { e.raw(paddingAfter(e.size(), alignment)) }

func paddingAfter(size int64, alignment int) string {
	return strings.Repeat(string([]byte{padding}), int(-size&int64(alignment-1)))
}

func appendUint(buf []byte, v uint64) []byte {
	size := (bits.Len64(v) + 6) / 7
	if size > 8 {
		return binary.LittleEndian.AppendUint64(append(buf, 0), v)
	}
	size = max(size, 1)
	return binary.LittleEndian.AppendUint64(buf, (v<<1|1)<<(size-1))[:len(buf)+size]
}

// Uint writes a varint.
func (e *Encoder) Uint(v uint64) { e.buf = appendUint(e.buf, v) }

func (e *Encoder) count(n int) { e.Uint(uint64(n)) }

// Int writes a signed varint.
func (e *Encoder) Int(v int64) { e.Uint(uint64(v<<1 ^ v>>63)) }

func bit(flag bool) uint64 {
	if flag {
		return 1
	}
	return 0
}

func (e *Encoder) flagged(v uint64, flag bool) { e.Uint(v<<1 | bit(flag)) }

// Bool writes a byte that is 0 or 1.
func (e *Encoder) Bool(v bool) { e.byte(byte(bit(v))) }

// WriteList writes a count and then each item, as [ReadList] reads them.
func WriteList[T any](e *Encoder, items []T, item func(T)) {
	e.count(len(items))
	for _, v := range items {
		item(v)
	}
}

// Text writes a string, which the file holds only once.
func (e *Encoder) Text(s string) { e.Uint(e.w.stringIndex(s)) }

// Blob writes a length and that many bytes.
func (e *Encoder) Blob(data string) {
	e.count(len(data))
	e.raw(data)
}

// Bits writes an integer, or the bits of a float, whose width the reader knows.
func (e *Encoder) Bits(v num.Int) {
	switch {
	case v.Width() <= 8:
		e.byte(byte(v.Uint64()))
	case v.Width() <= 64:
		e.Int(int64(v.Uint64()))
	default:
		words := max((v.BitLen()+63)/64, 1)
		e.count(words)
		for data := v.AppendBytes(nil, 8*words); len(data) > 0; data = data[8:] {
			e.Int(int64(binary.LittleEndian.Uint64(data)))
		}
	}
}

// Type writes a reference to a type.
func (e *Encoder) Type(t ir.Type) { e.Uint(e.w.typeIndex(t)) }

// Attr writes a reference to an attribute.
func (e *Encoder) Attr(a ir.Attribute) { e.Uint(e.w.attrIndex(a)) }

// OptionalAttr writes a reference to an attribute, which may be nil.
func (e *Encoder) OptionalAttr(a ir.Attribute) {
	if a == nil {
		e.Uint(0)
		return
	}
	e.flagged(e.w.attrIndex(a), true)
}

func (e *Encoder) name(s string) { e.Uint(e.w.nameIndex(s)) }

func (e *Encoder) location(l ir.Location) { e.Uint(e.w.locationIndex(l)) }
