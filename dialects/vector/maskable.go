// The ops that vector.mask may hold, and the mask that each of them takes.

package vector

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
)

// MaskableOp is an op of any dialect that may be inside vector.mask.
type MaskableOp interface {
	ir.Op
	// MaskType returns the type of the mask that the op takes, or nil if none
	// suits it. It is called once the op has been verified.
	MaskType() *ir.VectorType
}

func maskLike(v *ir.Value) *ir.VectorType {
	return vectorOf(v.Type().Context().I(1), dimensionsOf(v.Type()))
}

// MaskType returns the type with a lane for each element that is combined.
func (o ReductionOp) MaskType() *ir.VectorType { return maskLike(o.Vector()) }

// MaskType returns the type with a lane for each element that is combined.
func (o MultiDimReductionOp) MaskType() *ir.VectorType { return maskLike(o.Source()) }

// MaskType returns the type with a lane for each product.
func (o OuterProductOp) MaskType() *ir.VectorType { return maskLike(o.Result()) }

// MaskType returns the type with a lane for each index.
func (o GatherOp) MaskType() *ir.VectorType { return maskLike(o.Indices()) }

// MaskType returns the type with the dimensions that are read, in the order of the base.
func (o TransferReadOp) MaskType() *ir.VectorType {
	return transferMaskType(o.Vector().Type(), o.PermutationMap())
}

// MaskType returns the type with the vector's dimensions in the order of the base.
func (o TransferWriteOp) MaskType() *ir.VectorType {
	return transferMaskType(o.ValueToStore().Type(), o.PermutationMap())
}

// MaskType returns the type with a lane for each point of the grid.
func (o ContractionOp) MaskType() *ir.VectorType {
	grid := make([]dimension, len(o.IteratorTypes()))
	for i, factor := range []*ir.Value{o.Lhs(), o.Rhs()} {
		dimensions, results := dimensionsOf(factor.Type()), o.IndexingMaps()[i].Results()
		if len(results) != len(dimensions) {
			return nil
		}
		for j, e := range results {
			if e.Kind() != affine.KindDim || e.Value() >= int64(len(grid)) {
				return nil
			}
			grid[e.Value()] = dimensions[j]
		}
	}
	if slices.Contains(grid, dimension{}) {
		return nil
	}
	return vectorOf(o.Operation().Context().I(1), grid)
}
