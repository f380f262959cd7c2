// The text of these ops leaves out their result types, so reading it computes them.

package vector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
)

// maxElementResults keeps a short text from asking for an op that fills all memory.
const maxElementResults = 1 << 20

func inferToElementsOp(op ToElementsOp) ([]ir.Type, error) {
	source, ok := op.Source().Type().(*ir.VectorType)
	if !ok {
		return nil, errors.New("needs a vector to take apart")
	}
	count, fits := source.NumElements()
	if !fits || count > maxElementResults {
		return nil, fmt.Errorf("would have too many results for %v; the limit is %d", source, maxElementResults)
	}
	return slices.Repeat([]ir.Type{source.Element()}, int(count)), nil
}

func inferShuffleOp(op ShuffleOp) ([]ir.Type, error) {
	first, ok := op.V1().Type().(*ir.VectorType)
	if !ok {
		return nil, errors.New("needs vectors to pick from")
	}
	rows := len(op.Mask())
	if rows == 0 {
		return nil, errors.New("needs at least one index in its mask")
	}
	shape := []int64{int64(rows)}
	if len(first.Shape()) > 0 {
		shape = append(shape, first.Shape()[1:]...)
	}
	return []ir.Type{ir.NewVectorType(first.Element(), shape...)}, nil
}
