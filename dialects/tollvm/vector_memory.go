package tollvm

// This file lowers the ops of vector that read and write memrefs.

import (
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/rewrite"
)

func (c *converter) vectorMemoryPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		on(c, lowerVectorLoad), on(c, lowerVectorStore), on(c, lowerMaskedLoad), on(c, lowerMaskedStore), on(c, lowerExpandLoad), on(c, lowerCompressStore),
		on(c, lowerGather), on(c, lowerScatter), on(c, lowerTransferRead), on(c, lowerTransferWrite), on(c, lowerTypeCast),
	}
}

// row is the elements along one dimension of a memref, from a first one.
type row struct {
	memory
	op    ir.Op
	first *ir.Value
	step  extent
}

const lastDimension = -1

func (e emitter) row(op ir.Op, base *ir.Value, indices []*ir.Value, dimension int) row {
	r := row{memory: e.memory(base), op: op, step: extent{n: 1}}
	r.first = r.address(indices)
	if dimension == lastDimension {
		dimension += r.rank()
	}
	if dimension >= 0 {
		r.step = r.stride(dimension)
	}
	return r
}

// hasDenseRows reports whether a vector is laid out as the elements along the last dimension are. One of i1 is not.
func (l *memoryLayout) hasDenseRows() bool {
	_, isDense := denseSize(l.element)
	return isDense && (l.rank() == 0 || l.Strides[l.rank()-1] == 1)
}

func (r row) isDense() bool {
	_, isDense := denseSize(r.element)
	return isDense && r.step.is(1)
}

// elementAlignment is the most that holds on every target.
func (r row) elementAlignment() int32 {
	size, isDense := denseSize(r.element)
	if !isDense {
		return 1
	}
	return int32(min(size, mallocAlignment))
}

// alignment is that of the first element.
func (r row) alignment() int32 {
	if given, ok := r.op.Operation().Attr("alignment").(*ir.IntegerAttr); ok {
		return int32(min(given.Int64(), 1<<30))
	}
	return r.elementAlignment()
}

// addresses returns that of the element at each of some distances.
func (r row) addresses(distances *ir.Value) *ir.Value {
	e := r.e
	if !r.step.is(1) {
		distances = value(llvm.NewMulOp(e.b, e.loc, distances, e.splat(e.valueOf(r.step), distances.Type())))
	}
	return llvm.GEP(e.b, e.loc, r.element, r.first, llvm.AtValue(distances))
}

func (e emitter) allLanes(like ir.Type) *ir.Value {
	return e.integer(ir.WithElementType(like, e.intType(1)), 1)
}

func (r row) gather(distances, mask, others *ir.Value) *ir.Value {
	e := r.e
	return value(llvm.NewMaskedGatherBuilder(e.b, e.loc).Ptrs(r.addresses(distances)).Mask(mask).Alignment(r.elementAlignment()).Res(others.Type()).PassThru(others).Build())
}

func (r row) scatter(distances, mask, v *ir.Value) {
	llvm.NewMaskedScatterOp(r.e.b, r.e.loc, v, r.addresses(distances), mask, r.elementAlignment())
}

// read takes the lanes that a mask leaves clear from others. Without a mask, others may be nil too.
func (r row) read(t ir.Type, mask, others *ir.Value) *ir.Value {
	e := r.e
	switch {
	case mask == nil && r.element == t:
		return e.load(t, r.first)
	case mask == nil && r.isDense():
		load := llvm.NewLoadBuilder(e.b, e.loc).Addr(r.first).Res(t).Alignment(int64(r.alignment())).Build()
		copyHints(r.op, load)
		return load.Result()
	case mask == nil:
		return r.gather(e.laneNumbers(t), e.allLanes(t), e.poison(t))
	case r.isDense():
		return value(llvm.NewMaskedLoadBuilder(e.b, e.loc).Data(r.first).Mask(mask).Alignment(r.alignment()).Res(t).PassThru(others).Build())
	}
	return r.gather(e.laneNumbers(t), mask, others)
}

func (r row) write(v, mask *ir.Value) {
	e := r.e
	switch {
	case mask == nil && r.element == v.Type():
		llvm.NewStoreOp(e.b, e.loc, v, r.first)
	case mask == nil && r.isDense():
		copyHints(r.op, llvm.NewStoreBuilder(e.b, e.loc).Value(v).Addr(r.first).Alignment(int64(r.alignment())).Build())
	case mask == nil:
		r.scatter(e.laneNumbers(v.Type()), e.allLanes(v.Type()), v)
	case r.isDense():
		llvm.NewMaskedStoreOp(e.b, e.loc, v, r.first, mask, r.alignment())
	default:
		r.scatter(e.laneNumbers(v.Type()), mask, v)
	}
}

func lowerVectorLoad(op vector.LoadOp, e emitter) bool {
	return e.replace(op, e.row(op, op.Base(), op.Indices(), lastDimension).read(resultType(op), nil, nil))
}

func lowerVectorStore(op vector.StoreOp, e emitter) bool {
	e.row(op, op.Base(), op.Indices(), lastDimension).write(op.ValueToStore(), nil)
	return e.replace(op)
}

func lowerMaskedLoad(op vector.MaskedLoadOp, e emitter) bool {
	return e.replace(op, e.row(op, op.Base(), op.Indices(), lastDimension).read(resultType(op), op.Mask(), op.PassThru()))
}

func lowerMaskedStore(op vector.MaskedStoreOp, e emitter) bool {
	e.row(op, op.Base(), op.Indices(), lastDimension).write(op.ValueToStore(), op.Mask())
	return e.replace(op)
}

func lowerExpandLoad(op vector.ExpandLoadOp, e emitter) bool {
	m := e.memory(op.Base())
	return m.hasDenseRows() && e.replace(op, value(llvm.NewMaskedExpandLoadOp(e.b, e.loc, m.address(op.Indices()), op.Mask(), op.PassThru(), resultType(op))))
}

func lowerCompressStore(op vector.CompressStoreOp, e emitter) bool {
	m := e.memory(op.Base())
	if !m.hasDenseRows() {
		return false
	}
	llvm.NewMaskedCompressStoreOp(e.b, e.loc, op.ValueToStore(), m.address(op.Indices()), op.Mask())
	return e.replace(op)
}

func isUnsigned(t ir.Type) bool {
	integer, ok := ir.ElementType(t).(*ir.IntegerType)
	return ok && integer.Signedness() == ir.Unsigned
}

func (e emitter) distances(indices *ir.Value) *ir.Value {
	return e.resize(indices, 64, !isUnsigned(e.r.OriginalType(indices)))
}

func lowerGather(op vector.GatherOp, e emitter) bool {
	return e.replace(op, e.row(op, op.Base(), op.Offsets(), lastDimension).gather(e.distances(op.Indices()), op.Mask(), op.PassThru()))
}

func lowerScatter(op vector.ScatterOp, e emitter) bool {
	if op.Operation().NumResults() > 0 {
		return false
	}
	e.row(op, op.Base(), op.Offsets(), lastDimension).scatter(e.distances(op.Indices()), op.Mask(), op.ValueToStore())
	return e.replace(op)
}

// canTransfer refuses a memref of vectors, unless just one of those is moved.
func (e emitter) canTransfer(op vector.TransferOp, t ir.Type) bool {
	element := e.layoutOf(e.memRefType(op.Base())).element
	return element == ir.ElementType(t) || element == t && op.Mask() == nil && len(op.PermutationMap().Results()) == 0
}

// transferRow returns what is moved, and the mask of the lanes that take part, or nil for all.
func (e emitter) transferRow(op vector.TransferOp, t ir.Type) (row, *ir.Value) {
	along := op.PermutationMap().Results()
	if len(along) == 0 {
		return e.row(op, op.Base(), op.Indices(), lastDimension), op.Mask()
	}
	d := int(along[0].Value())
	r := e.row(op, op.Base(), op.Indices(), d)
	if op.InBounds()[0] {
		return r, op.Mask()
	}
	indices := value(llvm.NewAddOp(e.b, e.loc, e.splat(op.Indices()[d], t), e.laneNumbers(t)))
	return r, e.both(op.Mask(), e.compare(indices, llvm.ICmpPredicateUlt, e.splat(e.valueOf(r.size(d)), t)))
}

// both joins two masks, of which the first may be nil.
func (e emitter) both(first, second *ir.Value) *ir.Value {
	if first == nil {
		return second
	}
	return value(llvm.NewAndOp(e.b, e.loc, first, second))
}

func lowerTransferRead(op vector.TransferReadOp, e emitter) bool {
	t, along := resultType(op), op.PermutationMap().Results()
	if !e.canTransfer(op, t) {
		return false
	}
	if len(along) == 1 && along[0].Kind() == affine.KindConstant {
		one := ir.NewVectorType(ir.ElementType(t), 1)
		element := e.row(op, op.Base(), op.Indices(), lastDimension).read(one, op.Mask(), e.splat(op.Padding(), one))
		return e.replace(op, e.reshape(element, t))
	}
	r, mask := e.transferRow(op, t)
	if mask == nil {
		return e.replace(op, r.read(t, nil, nil))
	}
	return e.replace(op, r.read(t, mask, e.splat(op.Padding(), t)))
}

func lowerTransferWrite(op vector.TransferWriteOp, e emitter) bool {
	v := op.ValueToStore()
	if !e.canTransfer(op, v.Type()) || op.Operation().NumResults() > 0 {
		return false
	}
	r, mask := e.transferRow(op, v.Type())
	r.write(v, mask)
	return e.replace(op)
}

// lowerTypeCast takes only vectors that have no padding, so that an array of them is one of their elements.
func lowerTypeCast(op vector.TypeCastOp, e emitter) bool {
	source := e.memory(op.Memref())
	for _, element := range []ir.Type{source.element, e.layoutOf(e.memRefType(value(op))).element} {
		size, isDense := denseSize(ir.ElementType(element))
		if t, ok := element.(*ir.VectorType); !isDense || ok && size*t.Shape()[0] != naturalAlignment(t) {
			return false
		}
	}
	return e.replaceWithView(op, source.pointers())
}
