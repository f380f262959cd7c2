// Package arraysrun has what the specs of the memref, tensor, vector, index, complex and affine dialects do not say of running their ops.
package arraysrun

import (
	"maps"

	"github.com/opgen/opgen/ir/interp"
)

// Library returns the meanings, for interp.Options and opt.Tool.
func Library() interp.Library {
	ops := map[string]interp.Meaning{}
	for _, meanings := range []map[string]interp.Meaning{
		affineMeanings(),
		memrefMeanings(),
		tensorMeanings(),
		vectorMeanings(),
	} {
		maps.Copy(ops, meanings)
	}
	return interp.Library{Ops: ops, Functions: runnerFunctions(), Shipped: true}
}
