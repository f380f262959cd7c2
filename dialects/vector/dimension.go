// A dimension's size and whether it is scalable travel together when a type is made from others.

package vector

import "github.com/opgen/opgen/ir"

type dimension struct {
	size     int64
	scalable bool
}

// dimensionsOf returns nil for a type that is no vector.
func dimensionsOf(t ir.Type) []dimension {
	vector, ok := t.(*ir.VectorType)
	if !ok {
		return nil
	}
	dimensions := make([]dimension, len(vector.Shape()))
	for i, size := range vector.Shape() {
		dimensions[i] = dimension{size, vector.IsScalable() && vector.ScalableDims()[i]}
	}
	return dimensions
}

func vectorOf(element ir.Type, dimensions []dimension) *ir.VectorType {
	shape, scalable := make([]int64, len(dimensions)), make([]bool, len(dimensions))
	for i, d := range dimensions {
		shape[i], scalable[i] = d.size, d.scalable
	}
	return ir.NewScalableVectorType(element, shape, scalable)
}
