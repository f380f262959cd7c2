package passcheck

// This file compares results across a lowering, which may hold the same numbers in other types.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// record is a type such as llvm's struct.
type record interface{ Fields() []ir.Type }

// packedIn returns the members of the one struct that stands for several results, or nil.
func packedIn(results []ir.Type, count int) []ir.Type {
	if len(results) != 1 || count < 2 {
		return nil
	}
	if packed, ok := results[0].(record); ok {
		return packed.Fields()
	}
	return nil
}

func membersOf(packed interp.Value, count int) []interp.Value {
	if members, ok := interp.Unwrap[*interp.Array](packed); ok {
		return members.Elements
	}
	return slices.Repeat([]interp.Value{packed}, count) // which is poison
}

func haveSameResults(before, after []ir.Type) bool {
	if packed := packedIn(after, len(before)); packed != nil {
		after = packed
	}
	return slices.EqualFunc(before, after, holdSameNumbers)
}

func holdSameNumbers(before, after ir.Type) bool {
	switch before := before.(type) {
	case *ir.ComplexType:
		if pair, ok := after.(record); ok {
			return slices.Equal(pair.Fields(), []ir.Type{before.Element(), before.Element()})
		}
	case *ir.VectorType:
		if lanes, ok := after.(*ir.VectorType); ok {
			hasOneLane := len(before.Shape()) == 0 && slices.Equal(lanes.Shape(), []int64{1})
			return (hasOneLane || slices.Equal(before.Shape(), lanes.Shape())) && haveSameBits(before.Element(), lanes.Element())
		}
	}
	return haveSameBits(before, after)
}
