package arraysrun

// This file lists the meanings of memref's ops, and runs those that read and write elements.

import (
	"slices"

	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func memrefMeanings() map[string]interp.Meaning {
	return map[string]interp.Meaning{
		memref.AllocOpName:       unlessRowMajor(withFields(runAlloc)),
		memref.AllocaOpName:      unlessRowMajor(withFields(runAlloca)),
		memref.AllocaScopeOpName: interp.Simple(runAllocaScope),
		memref.ReallocOpName:     withFields(runRealloc),
		memref.GetGlobalOpName:   withFields(runGetGlobal),

		memref.CopyOpName:             withFields(runCopy),
		memref.PrefetchOpName:         withFields(func(memref.PrefetchOp, fields) {}),
		memref.AtomicRMWOpName:        withFields(runAtomicRMW),
		memref.GenericAtomicRMWOpName: interp.Simple(runGenericAtomicRMW),
		memref.DmaStartOpName:         withFields(runDmaStart),
		memref.DmaWaitOpName:          withFields(runDmaWait),

		memref.CastOpName:                         withFields(runMemRefCast),
		memref.MemorySpaceCastOpName:              withFields(runMemRefCast),
		memref.AssumeAlignmentOpName:              withFields(runMemRefCast),
		memref.DistinctObjectsOpName:              withFields(runDistinctObjects),
		memref.ReinterpretCastOpName:              withFields(runReinterpretCast),
		memref.SubViewOpName:                      withFields(runSubView),
		memref.ViewOpName:                         withFields(runByteView),
		memref.ReshapeOpName:                      withFields(runMemRefReshape),
		memref.ExpandShapeOpName:                  withFields(runMemRefExpand),
		memref.CollapseShapeOpName:                withFields(runMemRefCollapse),
		memref.TransposeOpName:                    withFields(runMemRefTranspose),
		memref.ExtractStridedMetadataOpName:       withFields(runStridedMetadata),
		memref.ExtractAlignedPointerAsIndexOpName: withFields(runAlignedPointer),
	}
}

// peek reads a cell only to move it or to see that it exists, so poison is never a fault.
func peek(f *interp.Frame, view *interp.View, place int64) interp.Value {
	if view.Adapter != nil {
		return view.Adapter.Load(f, view.Buffer, place)
	}
	return *f.Cell(view.Buffer, place, false)
}

// placesOf is View.Places within the limits of the run.
func placesOf(f *interp.Frame, view *interp.View) []int64 {
	if f.Count(view.Shape) == 0 {
		return nil
	}
	return view.Places()
}

// copyCells reads all before it writes, since the two may overlap.
func copyCells(f *interp.Frame, source *interp.View, from []int64, target *interp.View, to []int64) {
	values := make([]interp.Value, len(from))
	for i, place := range from {
		values[i] = peek(f, source, place)
	}
	for i, place := range to {
		f.Store(target, place, values[i])
	}
}

func runCopy(op memref.CopyOp, f fields) {
	source, target := f.view(op.Source()), f.view(op.Target())
	if !slices.Equal(source.Shape, target.Shape) {
		f.Fail("copies from the shape %v to the shape %v", source.Shape, target.Shape)
	}
	copyCells(f.Frame, source, placesOf(f.Frame, source), target, placesOf(f.Frame, target))
}

// atomicPrimitives has the primitive of eval for each kind but assign.
var atomicPrimitives = map[string]string{
	"addf": "+", "addi": "+", "mulf": "*", "muli": "*", "andi": "&", "ori": "|", "xori": "^",
	"maximumf": "maximum", "maxnumf": "maxnum", "maxs": "smax", "maxu": "umax",
	"minimumf": "minimum", "minnumf": "minnum", "mins": "smin", "minu": "umin",
}

func runAtomicRMW(op memref.AtomicRMWOp, f fields) {
	view := f.view(op.Memref())
	place := f.Place(view, f.ints(op.Indices())...)
	old, next := f.Load(view, place), f.value(op.Value())
	if op.Kind() != memref.AtomicRMWKindAssign {
		next = f.Apply(atomicPrimitives[op.Kind().String()], []ir.Type{op.ResultType()}, old, next)
	}
	f.Store(view, place, next)
	f.give(op.Result(), old)
}

// runGenericAtomicRMW gives the old element, as the compare-and-swap that MLIR makes of it does.
func runGenericAtomicRMW(op memref.GenericAtomicRMWOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	view := f.View(operands[0])
	var indices []int64
	for i, index := range op.Indices() {
		indices = append(indices, f.Int(operands[1+i], index.Type()))
	}
	place := f.Place(view, indices...)
	old := f.Load(view, place)
	f.Store(view, place, f.RunRegion(op.AtomicBody(), old)[0])
	return []interp.Value{old}
}
