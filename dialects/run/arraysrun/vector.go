package arraysrun

// This file lists the meanings of vector's ops, and runs those that depend on the target:
// one that is little-endian, and whose vscale is 1.

import (
	"iter"
	"slices"

	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func vectorMeanings() map[string]interp.Meaning {
	return map[string]interp.Meaning{
		vector.PrintOpName:           withFields(runPrint),
		vector.VScaleOpName:          withFields(func(op vector.VScaleOp, f fields) { f.give(op.Res(), interp.Word(1)) }),
		vector.ScalableExtractOpName: withFields(runScalableExtract),
		vector.ScalableInsertOpName:  withFields(runScalableInsert),
		vector.BitCastOpName:         withFields(runVectorBitCast),
		vector.MaskOpName:            withFields(runMask),

		vector.LoadOpName:          withFields(runVectorLoad),
		vector.StoreOpName:         withFields(runVectorStore),
		vector.MaskedLoadOpName:    withFields(runMaskedLoad),
		vector.MaskedStoreOpName:   withFields(runMaskedStore),
		vector.ExpandLoadOpName:    withFields(runExpandLoad),
		vector.CompressStoreOpName: withFields(runCompressStore),
		vector.GatherOpName:        withFields(func(op vector.GatherOp, f fields) { runGather(op, f, nil) }),
		vector.ScatterOpName:       withFields(runVectorScatter),
		vector.TransferReadOpName:  withFields(func(op vector.TransferReadOp, f fields) { runTransferRead(op, f, nil, nil) }),
		vector.TransferWriteOpName: withFields(func(op vector.TransferWriteOp, f fields) { runTransferWrite(op, f, nil) }),
		vector.TypeCastOpName:      withFields(runTypeCast),
	}
}

// lanesOf yields the number and the point of each lane of a shape, in row-major order. The point is reused.
func lanesOf(f *interp.Frame, shape []int64) iter.Seq2[int, []int64] {
	return func(yield func(int, []int64) bool) {
		point, count := make([]int64, len(shape)), f.Count(shape)
		for lane := 0; lane < count && yield(lane, point); lane++ {
			for d := len(shape) - 1; d >= 0; d-- {
				point[d]++
				if point[d] < shape[d] {
					break
				}
				point[d] = 0
			}
		}
	}
}

// laneAt returns the number of the lane that a point has in the array of only the dimensions dims of its shape.
func laneAt(point, shape []int64, dims []int) (lane int) {
	for _, d := range dims {
		lane = lane*int(shape[d]) + int(point[d])
	}
	return lane
}

// runAt returns the lanes of whole that part takes up from a position.
func runAt(f fields, whole []interp.Value, position int64, part *ir.Value) []interp.Value {
	length := declaredShape(part)[0]
	if position < 0 || position > int64(len(whole))-length {
		f.Fail("is out of bounds: it uses %d lanes from %d, and there are %d when vscale is 1", length, position, len(whole))
	}
	return whole[position:][:length]
}

func runScalableExtract(op vector.ScalableExtractOp, f fields) {
	f.give(op.Result(), interp.NewArray(declaredShape(op.Result()), runAt(f, f.array(op.Source()).Elements, op.Pos(), op.Result())))
}

func runScalableInsert(op vector.ScalableInsertOp, f fields) {
	dest := f.array(op.Dest())
	f.Count(dest.Shape)
	lanes := slices.Clone(dest.Elements)
	copy(runAt(f, lanes, op.Pos(), op.ValueToStore()), f.array(op.ValueToStore()).Elements)
	f.give(op.Result(), interp.NewArray(dest.Shape, lanes))
}

func runVectorBitCast(op vector.BitCastOp, f fields) {
	from, to, shape := ir.ElementType(op.Source().Type()), ir.ElementType(op.ResultType()), declaredShape(op.Result())
	if from == to {
		f.give(op.Result(), f.value(op.Source()))
		return
	}
	for _, t := range []ir.Type{from, to} {
		_, isNumber := ir.BitWidth(t)
		if !isNumber {
			f.Unsupported("does not know the bits of %v", t)
		}
	}
	f.give(op.Result(), interp.NewArray(shape, regroupBits(f.array(op.Source()).Elements, from, to, f.Count(shape))))
}
