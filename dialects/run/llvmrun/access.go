package llvmrun

// This file runs the ops that allocate, read and write memory.

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func accessOps() meanings {
	return meanings{
		"alloca": alloca, "load": load, "store": store, "getelementptr": getElementPointer,
		"intr.memcpy": blockCopy((*memory).copy), "intr.memcpy.inline": blockCopy((*memory).copy), "intr.memmove": blockCopy((*memory).move),
		"intr.memset": plain(memset), "intr.memset.inline": plain(memset),
		"intr.lifetime.start": lifetime(true), "intr.lifetime.end": lifetime(false),
		"intr.stacksave": plain(stackSave), "intr.stackrestore": plain(stackRestore),
	}
}

func withoutLayout(l *layout) interp.Step { return unsupported("cannot be run, since %v", l.err) }

func alloca(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	l := p.layoutOf(op.Attr("elem_type").(*ir.TypeAttr).Value())
	if l.err != nil {
		return withoutLayout(l)
	}
	count, result := c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		f.Set(result, interp.Word(p.push(f, product(l.stride, unsigned(f, f.Get(count), "size")))))
	}
}

// load has a short cut for each size of word. Poison has the bits of null, so it takes the long way, as every fault does.
func load(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	l, address, result := p.layoutOf(op.Result(0).Type()), c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	if l.err != nil {
		return withoutLayout(l)
	}
	general := func(f *interp.Frame) { f.Set(result, p.load(f, f.Get(address), l)) }
	switch l.width {
	case 8:
		return func(f *interp.Frame) {
			if a, at := p.readable(f.Get(address).Word(), 1); a != nil && a.marks[at] == written {
				f.Set(result, interp.Word(uint64(a.data[at])))
				return
			}
			general(f)
		}
	case 32:
		return func(f *interp.Frame) {
			if a, at := p.readable(f.Get(address).Word(), 4); a != nil && binary.LittleEndian.Uint32(a.marks[at:at+4]) == math.MaxUint32 {
				f.Set(result, interp.Word(uint64(binary.LittleEndian.Uint32(a.data[at:at+4]))))
				return
			}
			general(f)
		}
	case 64:
		return func(f *interp.Frame) {
			if a, at := p.readable(f.Get(address).Word(), 8); a != nil && binary.LittleEndian.Uint64(a.marks[at:at+8]) == math.MaxUint64 {
				f.Set(result, interp.Word(binary.LittleEndian.Uint64(a.data[at:at+8])))
				return
			}
			general(f)
		}
	}
	return general
}

// readable returns the allocation and the offset of some bytes, or nil if reading them is a fault.
func (m *memory) readable(pointer, size uint64) (*allocation, uint64) {
	id, at := idOf(pointer), offsetOf(pointer)
	if slot := int(id & slotMask); slot < len(m.table) {
		if a := &m.table[slot]; a.readID == id && at+size <= uint64(len(a.data)) {
			return a, at
		}
	}
	return nil, 0
}

func store(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	l, value, address := p.layoutOf(op.Operand(0).Type()), c.Slot(op.Operand(0)), c.Slot(op.Operand(1))
	if l.err != nil {
		return withoutLayout(l)
	}
	general := func(f *interp.Frame) { p.store(f, f.Get(address), l, f.Get(value)) }
	switch l.width {
	case 8:
		return func(f *interp.Frame) {
			if a, at := p.readable(f.Get(address).Word(), 1); a != nil && a.writeID != 0 && !f.Get(value).IsPoison() {
				a.data[at], a.marks[at] = byte(f.Get(value).Word()), written
				return
			}
			general(f)
		}
	case 32:
		return func(f *interp.Frame) {
			if a, at := p.readable(f.Get(address).Word(), 4); a != nil && a.writeID != 0 && !f.Get(value).IsPoison() {
				binary.LittleEndian.PutUint32(a.data[at:at+4], uint32(f.Get(value).Word()))
				binary.LittleEndian.PutUint32(a.marks[at:at+4], math.MaxUint32)
				return
			}
			general(f)
		}
	case 64:
		return func(f *interp.Frame) {
			if a, at := p.readable(f.Get(address).Word(), 8); a != nil && a.writeID != 0 && !f.Get(value).IsPoison() {
				binary.LittleEndian.PutUint64(a.data[at:at+8], f.Get(value).Word())
				binary.LittleEndian.PutUint64(a.marks[at:at+8], math.MaxUint64)
				return
			}
			general(f)
		}
	}
	return general
}

// blockLength returns that of a copy or a fill, which is its third operand or an attribute.
func blockLength(f *interp.Frame, op *ir.Operation, args []interp.Value) uint64 {
	if len(args) > 2 {
		return unsigned(f, args[2], "length")
	}
	return integerAttr(op, "len")
}

func blockCopy(transfer func(m *memory, f *interp.Frame, to, from, size uint64)) meaning {
	return plain(func(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
		if size := blockLength(f, op, args); size > 0 {
			transfer(&p.memory, f, known(f, args[0], "pointer"), known(f, args[1], "pointer"), size)
		}
		return nothing
	})
}

func memset(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	if size := blockLength(f, op, args); size > 0 {
		p.set(f, known(f, args[0], "pointer"), args[1], size)
	}
	return nothing
}

func lifetime(starts bool) meaning {
	return func(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
		address := c.Slot(op.Operand(0))
		return func(f *interp.Frame) {
			switch a := p.startingAt(f.Get(address).Word(), onStack); {
			case a == nil:
			case starts:
				f.Spend(int64(len(a.data) / bytesPerStep))
				a.forget()
				a.readID, a.writeID = a.id, a.id
			default:
				a.readID, a.writeID = 0, 0
			}
		}
	}
}

// stackSave gives the address of an empty allocation, which marks the height.
func stackSave(p *process, f *interp.Frame, op *ir.Operation, _ []interp.Value) interp.Value {
	if !isPointer(op.Result(0).Type()) {
		f.Unsupported("must give a pointer")
	}
	// A loop saves and restores each time round, and must not pile up marks.
	if own := p.stackOf(f); len(own) > 0 && len(p.at(own[len(own)-1]).data) == 0 {
		return interp.Word(own[len(own)-1])
	}
	return interp.Word(p.push(f, 0))
}

func stackRestore(p *process, f *interp.Frame, _ *ir.Operation, args []interp.Value) interp.Value {
	saved := known(f, args[0], "pointer")
	own := p.stackOf(f)
	for i, pointer := range slices.Backward(own) {
		if pointer == saved {
			p.popTo(f, len(p.stack)-len(own)+i+1) // the mark stays, since it may be restored again
			return nothing
		}
	}
	f.Fail("is undefined, since its pointer is not from a stacksave of this call")
	return nothing
}
