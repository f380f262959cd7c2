// Package lower offers Tally's lowering under the name lower-tally. It is the general one, from the spec's rules.
package lower

import (
	"github.com/opgen/opgen/dialects/tollvm"
	"github.com/opgen/opgen/ir/pass"
)

// Pass returns the pass that lowers a module.
func Pass() pass.Pass {
	p := tollvm.Pass()
	p.Name, p.Summary, p.Shipped = "lower-tally", "the same as convert-to-llvm", false
	return p
}
