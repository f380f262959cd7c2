// Command opgen-opt reads, verifies, transforms and prints IR of the shipped
// dialects. It takes mlir-opt's flags; run it with --help for the list.
package main

import (
	"slices"

	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/dialects/hlo"
	"github.com/opgen/opgen/dialects/toolkit"
	"github.com/opgen/opgen/ir/opt"
)

func main() {
	tool := toolkit.Tool(append(arrays.Dialects(), hlo.Dialects()...)...)
	tool.Libraries = slices.Concat(tool.Libraries, arrays.Libraries(), hlo.Libraries())
	opt.Main(tool)
}
