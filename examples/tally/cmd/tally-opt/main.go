// Command tally-opt reads, verifies, transforms, prints and runs IR of the
// tally dialect and of all that opgen ships.
package main

import (
	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/ir/opt"

	dialect "example.com/tally/dialects/tally"
	"example.com/tally/lower"
)

func main() {
	opt.Main(opt.Tool{
		Dialects:  append(all.Dialects(), dialect.Dialect()),
		Passes:    append(all.Passes(), lower.Pass()),
		Libraries: all.Libraries(),
	})
}
