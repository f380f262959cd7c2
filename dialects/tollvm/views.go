package tollvm

// This file lowers the ops of memref that only make or read descriptors.

import (
	"slices"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

func (c *converter) viewPatterns() []rewrite.Pattern {
	return append([]rewrite.Pattern{
		on(c, lowerCast), on(c, lowerSpaceCast), on(c, lowerReinterpretCast), on(c, lowerSubView), on(c, lowerView),
		on(c, lowerReshape), on(c, lowerExpandShape), on(c, lowerCollapseShape), on(c, lowerTranspose),
		on(c, lowerRank), on(c, lowerDim), on(c, lowerMetadata), on(c, lowerAlignedPointer),
	}, named(c, keepOperands, memref.AssumeAlignmentOpName, memref.DistinctObjectsOpName)...)
}

func keepOperands(op *ir.Operation, e emitter) bool { return e.replace(op, op.Operands()...) }

func lowerCast(op memref.CastOp, e emitter) bool {
	source, t := e.memory(op.Source()), e.memRefType(value(op))
	switch {
	case source.t.HasRank() == t.HasRank():
		return e.replace(op, op.Source())
	case t.HasRank():
		return e.replace(op, source.ranked(len(t.Shape())))
	}
	return e.replace(op, e.structOf(resultType(op), e.i64(int64(source.rank())), e.spill(op.Source())))
}

func lowerSpaceCast(op memref.MemorySpaceCastOp, e emitter) bool {
	source, pointer := e.memory(op.Source()), e.layoutOf(e.memRefType(value(op))).pointer
	if !source.t.HasRank() {
		return false
	}
	v := source.pointers()
	return e.replaceWithView(op, view{e.inSpace(v.allocated, pointer), e.inSpace(v.aligned, pointer), source.offset(), source.each(source.size), source.each(source.stride)})
}

func lowerReinterpretCast(op memref.ReinterpretCastOp, e emitter) bool {
	v := e.memory(op.Source()).pointers()
	v.offset = extents(op.StaticOffsets(), op.Offsets())[0]
	v.sizes, v.strides = extents(op.StaticSizes(), op.Sizes()), extents(op.StaticStrides(), op.Strides())
	return e.replaceWithView(op, v)
}

func lowerSubView(op memref.SubViewOp, e emitter) bool {
	source, static, kept := e.memory(op.Source()), op.StaticSizes(), e.memRefType(value(op)).Shape()
	offsets, sizes, steps := extents(op.StaticOffsets(), op.Offsets()), extents(static, op.Sizes()), extents(op.StaticStrides(), op.Strides())
	v := source.pointers()
	v.offset, v.sizes, v.strides = source.offset(), make([]extent, len(kept)), make([]extent, len(kept))
	// Which of several dimensions of size 1 is left out changes only a stride that nothing multiplies.
	for d := range slices.Backward(static) {
		stride := source.stride(d)
		v.offset = e.plus(v.offset, e.times(offsets[d], stride))
		if last := len(kept) - 1; last >= 0 && kept[last] == static[d] {
			v.sizes[last], v.strides[last], kept = sizes[d], e.times(steps[d], stride), kept[:last]
		}
	}
	return e.replaceWithView(op, v)
}

func lowerView(op memref.ViewOp, e emitter) bool {
	source := e.memory(op.Source())
	v := view{allocated: e.member(op.Source(), allocatedMember), aligned: source.address([]*ir.Value{op.ByteShift()})}
	v.sizes = extents(e.memRefType(value(op)).Shape(), op.Sizes())
	v.strides = e.packedStrides(v.sizes, extent{n: 1})
	return e.replaceWithView(op, v)
}

func lowerReshape(op memref.ReshapeOp, e emitter) bool {
	t, shape := e.memRefType(value(op)), e.memory(op.Shape())
	if !t.HasRank() {
		return false
	}
	var dynamic []*ir.Value
	for d, size := range t.Shape() {
		if size == ir.Dynamic {
			dynamic = append(dynamic, e.resize(e.load(shape.element, shape.address([]*ir.Value{e.i64(int64(d))})), 64, true))
		}
	}
	v := e.memory(op.Source()).pointers()
	v.sizes = extents(t.Shape(), dynamic)
	v.strides = e.packedStrides(v.sizes, extent{n: 1})
	return e.replaceWithView(op, v)
}

func lowerExpandShape(op memref.ExpandShapeOp, e emitter) bool {
	source := e.memory(op.Src())
	v := source.pointers()
	v.offset, v.sizes = source.offset(), extents(op.StaticOutputShape(), op.OutputShape())
	v.strides = slices.Repeat([]extent{{n: 1}}, len(v.sizes))
	for d, group := range op.Reassociation() {
		copy(v.strides[group[0]:], e.packedStrides(v.sizes[group[0]:][:len(group)], source.stride(d)))
	}
	return e.replaceWithView(op, v)
}

func lowerCollapseShape(op memref.CollapseShapeOp, e emitter) bool {
	source, strides := e.memory(op.Src()), e.layoutOf(e.memRefType(value(op))).Strides
	v, sizes := source.pointers(), source.each(source.size)
	v.offset, v.strides = source.offset(), make([]extent, len(strides))
	for d, group := range op.Reassociation() {
		first := int(group[0])
		v.sizes = append(v.sizes, e.product(sizes[first:][:len(group)]))
		if strides[d] == ir.Dynamic {
			v.strides[d] = source.innermostStride(first, sizes[first:][:len(group)])
		}
	}
	return e.replaceWithView(op, v)
}

// innermostStride returns that of the last of some dimensions whose size is not 1, since the others' may be anything.
func (m memory) innermostStride(first int, sizes []extent) extent {
	e, stride := m.e, m.stride(first)
	for i, size := range sizes {
		switch {
		case i == 0 || size.is(1):
		case size.v == nil:
			stride = m.stride(first + i)
		default:
			isUnit := e.compare(size.v, llvm.ICmpPredicateEq, e.i64(1))
			stride = extent{v: e.choose(isUnit, e.valueOf(stride), e.valueOf(m.stride(first+i)))}
		}
	}
	return stride
}

func lowerTranspose(op memref.TransposeOp, e emitter) bool {
	source := e.memory(op.In())
	v := source.pointers()
	v.offset = source.offset()
	for _, d := range op.Permutation().Results() {
		v.sizes, v.strides = append(v.sizes, source.size(int(d.Value()))), append(v.strides, source.stride(int(d.Value())))
	}
	return e.replaceWithView(op, v)
}

func lowerRank(op memref.RankOp, e emitter) bool {
	if t := e.memRefType(op.Memref()); t.HasRank() {
		return e.replace(op, e.i64(int64(len(t.Shape()))))
	}
	return e.replace(op, e.member(op.Memref(), rankMember))
}

func lowerDim(op memref.DimOp, e emitter) bool {
	m := e.memory(op.Source())
	if !m.t.HasRank() {
		// The sizes start at the same place whatever the rank.
		ranked := e.member(op.Source(), rankedMember)
		place := llvm.GEP(e.b, e.loc, rankedDescriptor(m.pointer, 1), ranked, llvm.At(0), llvm.At(sizesMember), llvm.AtValue(op.Index()))
		return e.replace(op, e.load(e.intType(64), place))
	}
	d, isKnown := op.Index().ConstantInt()
	if isKnown && d >= 0 && d < int64(m.rank()) {
		return e.replace(op, e.valueOf(m.size(int(d))))
	}
	size := e.valueOf(m.size(0))
	for d := 1; d < m.rank(); d++ {
		size = e.choose(e.compare(op.Index(), llvm.ICmpPredicateEq, e.i64(int64(d))), e.valueOf(m.size(d)), size)
	}
	return e.replace(op, size)
}

func lowerMetadata(op memref.ExtractStridedMetadataOp, e emitter) bool {
	m := e.memory(op.Source())
	results := []*ir.Value{e.pack(e.memRefType(op.BaseBuffer()), m.pointers())}
	for _, x := range slices.Concat([]extent{m.offset()}, m.each(m.size), m.each(m.stride)) {
		results = append(results, e.valueOf(x))
	}
	return e.replace(op, results...)
}

func lowerAlignedPointer(op memref.ExtractAlignedPointerAsIndexOp, e emitter) bool {
	return e.replace(op, value(llvm.NewPtrToIntOp(e.b, e.loc, e.memory(op.Source()).pointers().aligned, e.intType(64))))
}
