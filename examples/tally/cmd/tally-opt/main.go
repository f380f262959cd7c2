// Command tally-opt reads, verifies, transforms, prints and runs IR of the
// tally dialect and of the standard ones.
package main

import (
	"github.com/opgen/opgen/dialects/toolkit"
	"github.com/opgen/opgen/ir/opt"

	"example.com/tally/dialects/tally"
)

func main() { opt.Main(toolkit.Tool(tally.Dialect())) }
