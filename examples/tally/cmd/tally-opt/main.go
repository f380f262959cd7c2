// Command tally-opt reads, verifies, transforms, prints and runs IR of the
// tally dialect and of the standard ones.
package main

import (
	"github.com/opgen/opgen/dialects/toolkit"
	"github.com/opgen/opgen/ir/opt"

	"example.com/tally/dialects/tally"
	"example.com/tally/lower"
)

func main() {
	tool := toolkit.Tool(tally.Dialect())
	tool.Passes = append(tool.Passes, lower.Pass())
	opt.Main(tool)
}
