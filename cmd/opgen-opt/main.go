// Command opgen-opt reads, verifies, transforms and prints IR of the shipped
// dialects. It takes mlir-opt's flags; run it with --help for the list.
package main

import (
	"os"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/ir/opt"
)

func main() {
	tuneCollector(os.Args[1:])
	opt.Main(opt.Tool{
		Dialects:  append(all.Dialects(), arrays.Dialects()...),
		Passes:    all.Passes(),
		Libraries: append(all.Libraries(), arrays.Libraries()...),
	})
}
