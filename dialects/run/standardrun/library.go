// Package standardrun has what the specs of the func, cf, scf, arith, math, ub and kernel dialects do not say of running their ops.
package standardrun

import "github.com/opgen/opgen/ir/interp"

// Library returns the meanings, for interp.Options and opt.Tool.
func Library() interp.Library { return interp.Library{Shipped: true} }
