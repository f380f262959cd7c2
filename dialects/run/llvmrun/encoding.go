package llvmrun

// This file turns values into bytes, and back.

import (
	"encoding/binary"
	"math"

	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

func (m *memory) load(f *interp.Frame, pointer interp.Value, l *layout) interp.Value {
	return l.decode(f, m.reach(f, known(f, pointer, "pointer"), l.size, reading))
}

func (m *memory) store(f *interp.Frame, pointer interp.Value, l *layout, v interp.Value) {
	l.encode(f, m.reach(f, known(f, pointer, "pointer"), l.size, writing), v)
}

// hasPackedLanes reports whether a vector's lanes are closer than an array's elements would be.
func (l *layout) hasPackedLanes() bool {
	return l.isVector && uint64(l.element.width) != 8*l.element.stride
}

func (l *layout) decode(f *interp.Frame, s span) interp.Value {
	switch {
	case l.width > 0 && !s.check(f):
		return interp.Poison
	case l.width > 64:
		return interp.Number(num.IntFromBytes(8*len(s.data), string(s.data)).Resize(l.width, false))
	case l.width > 0:
		var word [8]byte
		copy(word[:], s.data)
		return interp.Word(binary.LittleEndian.Uint64(word[:]) & lowBits(l.width))
	}
	parts := f.Splat([]int64{int64(min(l.count, math.MaxInt64))}, interp.Poison)
	for i := range parts.Elements {
		part, offset := l.part(i)
		if !l.hasPackedLanes() {
			parts.Elements[i] = part.decode(f, s.cut(offset, part.size))
			continue
		}
		lane, shift := s.lane(i, part.width)
		if lane.check(f) {
			parts.Elements[i] = interp.Number(num.IntFromBytes(8*len(lane.data), string(lane.data)).Shr(shift, false).Resize(part.width, false))
		}
	}
	return interp.Wrap(parts)
}

// lane returns the bytes that hold a packed lane, and the bit of the first at which it starts.
func (s span) lane(index, width int) (_ span, shift int) {
	first := index * width
	return s.cut(uint64(first/8), uint64(first%8+width+7)/8), first % 8
}

func lowBits(width int) uint64 { return math.MaxUint64 >> (64 - width) }

func (l *layout) encode(f *interp.Frame, s span, v interp.Value) {
	wide, isWide := interp.Unwrap[num.Int](v)
	switch {
	case v.IsPoison():
		s.mark(poisoned)
	case isWide:
		copy(s.data, wide.AppendBytes(nil, len(s.data)))
		s.mark(written)
	case l.width > 0:
		for i := range s.data {
			s.data[i], s.marks[i] = byte(v.Word()>>(8*i)), written
		}
	case l.hasPackedLanes():
		l.encodePacked(s, partsOf(f, v))
	default:
		s.forget() // the padding
		for i, value := range partsOf(f, v) {
			part, offset := l.part(i)
			part.encode(f, s.cut(offset, part.size), value)
		}
	}
}

func (l *layout) encodePacked(s span, lanes []interp.Value) {
	clear(s.data)
	s.mark(written)
	for i, v := range lanes {
		lane, shift := s.lane(i, l.element.width)
		if v.IsPoison() {
			lane.mark(poisoned)
			continue
		}
		for j, b := range bitsOf(v, l.element.width).Resize(8*len(lane.data), false).Shl(shift).AppendBytes(nil, len(lane.data)) {
			lane.data[j] |= b
		}
	}
}

func bitsOf(v interp.Value, width int) num.Int {
	if wide, ok := interp.Unwrap[num.Int](v); ok {
		return wide
	}
	return num.NewUint(width, v.Word())
}

// partsOf returns those of an aggregate or a vector that is not poison as a whole.
func partsOf(f *interp.Frame, v interp.Value) []interp.Value {
	array, ok := interp.Unwrap[*interp.Array](v)
	if !ok {
		f.Unsupported("has a value that is not of its type")
	}
	f.Spend(int64(len(array.Elements)))
	return array.Elements
}

func listOf(parts ...interp.Value) interp.Value {
	return interp.NewArray([]int64{int64(len(parts))}, parts)
}
