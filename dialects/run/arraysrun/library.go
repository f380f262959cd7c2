// Package arraysrun has what the specs of the memref, tensor, vector, index, complex and affine dialects do not say of running their ops.
package arraysrun

import "github.com/opgen/opgen/ir/interp"

// Library returns the meanings, for interp.Options and opt.Tool.
func Library() interp.Library { return interp.Library{Shipped: true} }
