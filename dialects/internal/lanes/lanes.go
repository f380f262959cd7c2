// Package lanes holds what the lowerings to llvm share: the types that stand for numbers there, and ways to move a vector's lanes.
package lanes

import (
	"slices"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// MaxListed is the most lanes that a lowering will list one by one.
const MaxListed = 1 << 16

// Signless drops the sign of an integer type, and returns any other as it is.
func Signless(t ir.Type) ir.Type {
	if integer, ok := t.(*ir.IntegerType); ok {
		return t.Context().I(integer.Width())
	}
	return t
}

var nativeFloats = []num.Format{num.F16, num.BF16, num.F32, num.F64, num.F80, num.F128}

// Storage returns the type in which LLVM holds a number. That is an integer for an index, and for a float that LLVM lacks.
func Storage(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *ir.IndexType:
		return t.Context().I(ir.IndexWidth)
	case *ir.FloatType:
		if !slices.Contains(nativeFloats, t.Format()) {
			return t.Context().I(t.Format().Width())
		}
	}
	return Signless(t)
}

// Run returns n lane numbers, counting up from first.
func Run(first, n int64) []int64 {
	run := make([]int64, n)
	for i := range run {
		run[i] = first + int64(i)
	}
	return run
}

// Count returns the length of a vector of one dimension.
func Count(v *ir.Value) int64 { return v.Type().(*ir.VectorType).Shape()[0] }

// Shuffle picks from the lanes of x and then y, which may differ in length. The number -1 gives poison.
func Shuffle(b *ir.Builder, loc ir.Location, x, y *ir.Value, picks []int64) *ir.Value {
	m, width := Count(x), max(Count(x), Count(y))
	mask := make([]int32, len(picks))
	for i, pick := range picks {
		if pick >= m {
			pick += width - m
		}
		mask[i] = int32(pick)
	}
	return llvm.NewShuffleVectorOp(b, loc, pad(b, loc, x, width), pad(b, loc, y, width), mask).Result()
}

// pad lengthens v with poison, since LLVM shuffles two vectors of one type.
func pad(b *ir.Builder, loc ir.Location, v *ir.Value, width int64) *ir.Value {
	n := Count(v)
	if n == width {
		return v
	}
	return Shuffle(b, loc, v, v, append(Run(0, n), slices.Repeat([]int64{-1}, int(width-n))...))
}
