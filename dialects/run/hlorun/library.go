// Package hlorun has what the specs of the stablehlo and chlo dialects do not say of running their ops.
package hlorun

import (
	"maps"

	"github.com/opgen/opgen/ir/interp"
)

// Library returns the meanings, for interp.Options and opt.Tool.
func Library() interp.Library {
	ops := map[string]interp.Meaning{}
	for _, meanings := range []map[string]interp.Meaning{
		controlMeanings(),
		numericOps,
		processMeanings(),
		randomMeanings(),
		specialMeanings(),
	} {
		maps.Copy(ops, meanings)
	}
	return interp.Library{Ops: ops, Shipped: true}
}
