package tollvm

// This file reads and makes the descriptors of memrefs. What a type says is a constant, and the rest is read at run time.

import (
	"slices"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/internal/strided"
	"github.com/opgen/opgen/ir"
)

// extent is a size, stride or offset: the value v, or if that is nil the number n.
type extent struct {
	v *ir.Value
	n int64
}

func (x extent) is(n int64) bool { return x.v == nil && x.n == n }

// extents returns a list of numbers, where the next of dynamic stands for ir.Dynamic.
func extents(static []int64, dynamic []*ir.Value) []extent {
	list := make([]extent, len(static))
	for i, n := range static {
		list[i].n = n
		if n == ir.Dynamic {
			list[i].v, dynamic = dynamic[0], dynamic[1:]
		}
	}
	return list
}

func (e emitter) valueOf(x extent) *ir.Value {
	if x.v == nil {
		return e.i64(x.n)
	}
	return x.v
}

func (e emitter) plus(x, y extent) extent {
	switch {
	case x.v == nil && y.v == nil:
		return extent{n: x.n + y.n}
	case x.is(0):
		return y
	case y.is(0):
		return x
	}
	return extent{v: value(llvm.NewAddOp(e.b, e.loc, e.valueOf(x), e.valueOf(y)))}
}

func (e emitter) times(x, y extent) extent {
	switch {
	case x.v == nil && y.v == nil:
		return extent{n: x.n * y.n}
	case x.is(1) || y.is(0):
		return y
	case y.is(1) || x.is(0):
		return x
	}
	return extent{v: value(llvm.NewMulOp(e.b, e.loc, e.valueOf(x), e.valueOf(y)))}
}

func (e emitter) product(sizes []extent) extent {
	count := extent{n: 1}
	for _, size := range sizes {
		count = e.times(count, size)
	}
	return count
}

// packedStrides returns those of a shape with no gaps, whose last stride is given.
func (e emitter) packedStrides(sizes []extent, last extent) []extent {
	strides := make([]extent, len(sizes))
	for d := range slices.Backward(sizes) {
		strides[d] = last
		if d > 0 {
			last = e.times(last, sizes[d])
		}
	}
	return strides
}

// bytes returns the size of some elements, which only the target knows.
func (e emitter) bytes(element ir.Type, count extent) *ir.Value {
	if size, isDense := denseSize(element); isDense {
		return e.valueOf(e.times(count, extent{n: size}))
	}
	end := e.advance(value(llvm.NewZeroOp(e.b, e.loc, e.pointerType())), element, count)
	return value(llvm.NewPtrToIntOp(e.b, e.loc, end, e.intType(64)))
}

// advance returns an address that is some elements on.
func (e emitter) advance(address *ir.Value, element ir.Type, count extent) *ir.Value {
	if count.is(0) {
		return address
	}
	return llvm.GEP(e.b, e.loc, element, address, llvm.AtValue(e.valueOf(count)))
}

// memoryLayout is what a memref's type says.
type memoryLayout struct {
	t *ir.MemRefType
	strided.Layout
	element ir.Type
	pointer *llvm.PointerType
}

func (c *converter) layoutOf(t *ir.MemRefType) *memoryLayout {
	if c.memories[t] == nil {
		layout, _ := strided.Of(t)
		pointer, _ := pointerTo(t)
		c.memories[t] = &memoryLayout{t, layout, c.typeOf(t.Element()), pointer}
	}
	return c.memories[t]
}

func (l *memoryLayout) rank() int { return len(l.t.Shape()) }

// isPacked reports whether the elements are known to follow each other in order, with no gaps.
func (l *memoryLayout) isPacked() bool {
	if !l.t.HasRank() || l.t.Layout() == nil {
		return l.t.HasRank()
	}
	stride := int64(1)
	for d, size := range slices.Backward(l.t.Shape()) {
		if size != 1 && (stride == ir.Dynamic || l.Strides[d] != stride) {
			return false
		}
		stride = strided.Times(stride, size)
	}
	return true
}

// memory is a memref that is being lowered.
type memory struct {
	*memoryLayout
	e          emitter
	descriptor *ir.Value
}

func (e emitter) memRefType(v *ir.Value) *ir.MemRefType { return e.r.OriginalType(v).(*ir.MemRefType) }

func (e emitter) memory(v *ir.Value) memory {
	return memory{e.layoutOf(e.memRefType(v)), e, e.asLLVM(v)}
}

// ranked reads the descriptor that an unranked memref points to. For rank 0 that is the start of any.
func (m memory) ranked(rank int) *ir.Value {
	return m.e.load(rankedDescriptor(m.pointer, rank), m.e.member(m.descriptor, rankedMember))
}

// pointers returns the address to free, and the one that the offset counts from.
func (m memory) pointers() view {
	descriptor := m.descriptor
	if !m.t.HasRank() {
		descriptor = m.ranked(0)
	}
	return view{allocated: m.e.member(descriptor, allocatedMember), aligned: m.e.member(descriptor, alignedMember)}
}

func (m memory) read(static int64, position ...int64) extent {
	if static != ir.Dynamic {
		return extent{n: static}
	}
	return extent{v: m.e.member(m.descriptor, position...)}
}

func (m memory) offset() extent { return m.read(m.Offset, offsetMember) }

func (m memory) size(d int) extent { return m.read(m.t.Shape()[d], sizesMember, int64(d)) }

func (m memory) stride(d int) extent { return m.read(m.Strides[d], stridesMember, int64(d)) }

func (m memory) each(of func(d int) extent) []extent {
	list := make([]extent, m.rank())
	for d := range list {
		list[d] = of(d)
	}
	return list
}

// address returns that of an element. Without indices it is the first.
func (m memory) address(indices []*ir.Value) *ir.Value {
	place := m.offset()
	for d, i := range indices {
		place = m.e.plus(place, m.e.times(extent{v: m.e.asLLVM(i)}, m.stride(d)))
	}
	return m.e.advance(m.e.member(m.descriptor, alignedMember), m.element, place)
}

// view is the members of a descriptor that is being made.
type view struct {
	allocated, aligned *ir.Value
	offset             extent
	sizes, strides     []extent
}

// pack takes from v only what the type leaves open.
func (e emitter) pack(t *ir.MemRefType, v view) *ir.Value {
	layout := e.layoutOf(t)
	pick := func(static int64, list []extent, d int) *ir.Value {
		if static != ir.Dynamic {
			return e.i64(static)
		}
		return e.valueOf(list[d])
	}
	if v.strides == nil && slices.Contains(layout.Strides, ir.Dynamic) {
		v.strides = e.packedStrides(extents(t.Shape(), nil), extent{n: 1})
	}
	descriptor := e.structOf(e.typeOf(t), v.allocated, v.aligned, pick(layout.Offset, []extent{v.offset}, 0))
	for d, size := range t.Shape() {
		descriptor = e.withMember(descriptor, pick(size, v.sizes, d), sizesMember, int64(d))
		descriptor = e.withMember(descriptor, pick(layout.Strides[d], v.strides, d), stridesMember, int64(d))
	}
	return descriptor
}

// replaceWithView replaces an op whose result is a memref.
func (e emitter) replaceWithView(op ir.Op, v view) bool {
	return e.replace(op, e.pack(e.memRefType(value(op)), v))
}

// moveRanked copies what an unranked memref points to. Its pointers and numbers take at most 8 bytes each.
func (e emitter) moveRanked(unranked *ir.Value, allocate func(words extent) *ir.Value) *ir.Value {
	words := e.plus(e.times(extent{v: e.member(unranked, rankMember)}, extent{n: 2}), extent{n: 3})
	moved := allocate(words)
	llvm.NewMemcpyOp(e.b, e.loc, moved, e.member(unranked, rankedMember), e.bytes(e.intType(64), words), false)
	return e.withMember(unranked, moved, rankedMember)
}

// moveRankedToHeap lets an unranked memref outlive its function. The caller undoes that with moveRankedToStack.
func (e emitter) moveRankedToHeap(unranked *ir.Value) *ir.Value {
	return e.moveRanked(unranked, func(words extent) *ir.Value { return e.malloc(e.bytes(e.intType(64), words)) })
}

func (e emitter) moveRankedToStack(unranked *ir.Value) *ir.Value {
	moved := e.moveRanked(unranked, func(words extent) *ir.Value {
		return value(llvm.NewAllocaOp(e.b, e.loc, e.valueOf(words), e.intType(64), e.pointerType()))
	})
	e.call("free", nil, e.member(unranked, rankedMember))
	return moved
}
