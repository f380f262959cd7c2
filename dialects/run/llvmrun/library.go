// Package llvmrun has what the specs of the llvm dialect do not say of running their ops.
package llvmrun

import "github.com/opgen/opgen/ir/interp"

// Library returns the meanings, for interp.Options and opt.Tool.
func Library() interp.Library { return interp.Library{Shipped: true} }
