package llvmrun

// This file holds the allocations. A pointer is a plain word: 8 bits of generation and 24 of
// slot, which together are an allocation's id, and then 32 of offset, counted from origin.

import (
	"bytes"
	"encoding/binary"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

const (
	// origin leaves room to point before an allocation, and is aligned for any type.
	origin   = 1 << 31
	slotBits = 24
	slotMask = 1<<slotBits - 1
	// overhead is what an allocation costs, beside its bytes and their marks.
	overhead = 96
	// bytesPerStep is how much an op may copy or fill for one step.
	bytesPerStep = 64
	// bytesPerPart is what the interpreter counts for an element of a value.
	bytesPerPart = 24
)

// checkRoom fails if something that no allocation holds would go past the limit on memory.
func checkRoom(f *interp.Frame, size int64) {
	f.Reserve(size)
	f.Reserve(-size)
}

// Each byte has a mark. One that is unwritten holds zero.
const (
	unwritten = 0
	poisoned  = 1
	written   = 0xff
)

type storage uint8

const (
	freed storage = iota
	onHeap
	onStack
	global
	// code has no bytes. It gives a function, a block or a stream an address.
	code
)

// span is some bytes, and their marks.
type span struct{ data, marks []byte }

func (s span) cut(offset, size uint64) span {
	return span{s.data[offset : offset+size], s.marks[offset : offset+size]}
}

func (s span) mark(mark byte) { fill(s.marks, mark) }

func (s span) copyFrom(source span) {
	copy(s.data, source.data)
	copy(s.marks, source.marks)
}

func (s span) forget() {
	clear(s.data)
	clear(s.marks)
}

func fill(data []byte, with byte) {
	if len(data) == 0 {
		return
	}
	data[0] = with
	for done := 1; done < len(data); done *= 2 {
		copy(data[done:], data[:done])
	}
}

// check returns whether no byte is poison, and unsettles the run if one is unwritten.
func (s span) check(f *interp.Frame) bool {
	if bytes.IndexByte(s.marks, unwritten) >= 0 {
		f.Unsettle()
	}
	return bytes.IndexByte(s.marks, poisoned) < 0
}

type allocation struct {
	span
	// readID and writeID equal id while that access is allowed, and else are 0, so that one comparison checks a pointer.
	id, readID, writeID uint32
	storage             storage
	// owner is the function or the block tag at an address of code.
	owner *ir.Operation
}

type memory struct {
	// table has an allocation for each slot. The first is never used, which keeps small integers invalid.
	table []allocation
	// spare has the ids to use next.
	spare []uint32
	// stack has the pointers that are on it, and frames where each function's start.
	stack  []uint64
	frames []stackFrame
	// leave frees the last frame. It is made once, so that deferring it allocates nothing.
	leave func()
}

type stackFrame struct {
	owner *interp.Frame
	start int
}

func idOf(pointer uint64) uint32     { return uint32(pointer >> 32) }
func offsetOf(pointer uint64) uint64 { return uint64(uint32(pointer) - origin) }

// allocate returns a pointer to unwritten bytes.
func (m *memory) allocate(f *interp.Frame, size uint64, where storage) uint64 {
	f.Reserve(2*int64(min(size, 1<<60)) + overhead)
	if size >= origin {
		f.Unsupported("allocates %d bytes, but one allocation must be below 2 GiB", size)
	}
	f.Spend(int64(size / bytesPerStep))
	id := m.newID(f)
	a := &m.table[id&slotMask]
	if size <= uint64(cap(a.data)) {
		a.data, a.marks = a.data[:size], a.marks[:size]
		a.forget()
	} else {
		room := roundUp(size, 8)
		both := make([]byte, 2*room)
		a.span = span{both[:size:room], both[room : room+size]}
	}
	a.id, a.readID, a.writeID, a.storage = id, id, id, where
	return uint64(id)<<32 | origin
}

func (m *memory) newID(f *interp.Frame) uint32 {
	if last := len(m.spare) - 1; last >= 0 {
		id := m.spare[last]
		m.spare = m.spare[:last]
		return id
	}
	if len(m.table) == 0 {
		m.table = append(m.table, allocation{})
	}
	if len(m.table) > slotMask {
		f.Unsupported("needs more than %d allocations at once", slotMask)
	}
	m.table = append(m.table, allocation{})
	return uint32(len(m.table) - 1)
}

func (m *memory) release(f *interp.Frame, pointer uint64) {
	const mostKept = 256
	a := m.at(pointer)
	f.Reserve(-2*int64(len(a.data)) - overhead)
	if cap(a.data) > mostKept {
		a.span = span{}
	}
	a.readID, a.writeID, a.storage = 0, 0, freed
	m.spare = append(m.spare, a.id+1<<slotBits)
}

// at returns what is now in a pointer's slot, or nil. It is good until the next allocation.
func (m *memory) at(pointer uint64) *allocation {
	if slot := idOf(pointer) & slotMask; slot != 0 && int(slot) < len(m.table) {
		return &m.table[slot]
	}
	return nil
}

// startingAt returns the allocation of some storage that begins at a pointer, or nil.
func (m *memory) startingAt(pointer uint64, where storage) *allocation {
	a := m.at(pointer)
	if a == nil || a.id != idOf(pointer) || a.storage != where || offsetOf(pointer) != 0 {
		return nil
	}
	return a
}

// push allocates what goes when the function of a frame returns.
func (m *memory) push(f *interp.Frame, size uint64) uint64 {
	if len(m.frames) == 0 || m.frames[len(m.frames)-1].owner != f {
		if m.leave == nil {
			m.leave = m.leaveFrame
		}
		m.frames = append(m.frames, stackFrame{f, len(m.stack)})
		f.Defer(m.leave)
	}
	pointer := m.allocate(f, size, onStack)
	m.stack = append(m.stack, pointer)
	return pointer
}

// stackOf returns the part of the stack that is the running function's.
func (m *memory) stackOf(f *interp.Frame) []uint64 {
	if last := len(m.frames) - 1; last >= 0 && m.frames[last].owner == f {
		return m.stack[m.frames[last].start:]
	}
	return nil
}

func (m *memory) leaveFrame() {
	last := m.frames[len(m.frames)-1]
	m.frames = m.frames[:len(m.frames)-1]
	m.popTo(last.owner, last.start)
}

func (m *memory) popTo(f *interp.Frame, height int) {
	for i := len(m.stack) - 1; i >= height; i-- {
		m.release(f, m.stack[i])
	}
	m.stack = m.stack[:min(height, len(m.stack))]
}

type access bool

const (
	reading access = false
	writing access = true
)

// reach returns the bytes at a pointer, or fails. Any pointer has none.
func (m *memory) reach(f *interp.Frame, pointer, size uint64, how access) span {
	if size == 0 {
		return span{}
	}
	a, offset := m.at(pointer), offsetOf(pointer)
	switch {
	case idOf(pointer) == 0 && pointer < 1<<16:
		f.Fail("uses a null pointer")
	case a == nil:
		f.Fail("uses the address %#x, which is in no allocation", pointer)
	case a.id != idOf(pointer) || a.storage == freed:
		f.Fail("uses memory after it was freed")
	case a.readID == 0:
		f.Fail("uses memory outside its lifetime")
	case size > uint64(len(a.data)) || offset > uint64(len(a.data))-size:
		f.Fail("is out of bounds: it uses %d bytes at offset %d of an allocation of %d", size, int32(offset), len(a.data))
	case how == writing && a.writeID == 0:
		f.Fail("writes to constant memory")
	}
	f.Spend(int64(size / bytesPerStep))
	return a.cut(offset, size)
}

func (m *memory) move(f *interp.Frame, to, from, size uint64) {
	m.reach(f, to, size, writing).copyFrom(m.reach(f, from, size, reading))
}

// copy is move for ranges that must be the same or apart.
func (m *memory) copy(f *interp.Frame, to, from, size uint64) {
	m.move(f, to, from, size)
	if to != from && max(to, from)-min(to, from) < size {
		f.Fail("is undefined, since it copies between ranges that overlap")
	}
}

func (m *memory) set(f *interp.Frame, to uint64, value interp.Value, size uint64) {
	s := m.reach(f, to, size, writing)
	fill(s.data, byte(value.Word()))
	if value.IsPoison() {
		s.mark(poisoned)
	} else {
		s.mark(written)
	}
}

// read returns bytes on which the op's behaviour depends.
func (m *memory) read(f *interp.Frame, pointer, size uint64) []byte {
	s := m.reach(f, pointer, size, reading)
	if !s.check(f) {
		f.Fail("is undefined, since it depends on memory that holds poison")
	}
	return s.data
}

// readUntil returns the bytes before the first that is stop, and at most limit.
func (m *memory) readUntil(f *interp.Frame, pointer uint64, stop byte, limit uint64) []byte {
	m.reach(f, pointer, min(limit, 1), reading)
	if limit == 0 {
		return nil
	}
	rest := m.at(pointer).data[offsetOf(pointer):]
	rest = rest[:min(limit, uint64(len(rest)))]
	length := bytes.IndexByte(rest, stop)
	if length < 0 {
		length = len(rest)
	}
	return m.read(f, pointer, min(uint64(length)+1, limit))[:length]
}

func (m *memory) write(f *interp.Frame, pointer uint64, data []byte) {
	s := m.reach(f, pointer, uint64(len(data)), writing)
	copy(s.data, data)
	s.mark(written)
}

func (m *memory) readWord(f *interp.Frame, pointer, size uint64) uint64 {
	var word [8]byte
	copy(word[:], m.read(f, pointer, size))
	return binary.LittleEndian.Uint64(word[:])
}

func (m *memory) writeWord(f *interp.Frame, pointer, size, word uint64) {
	m.write(f, pointer, binary.LittleEndian.AppendUint64(nil, word)[:size])
}
