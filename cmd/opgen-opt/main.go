// Command opgen-opt reads, verifies, transforms and prints IR of the shipped
// dialects. It takes mlir-opt's flags; run it with --help for the list.
package main

import (
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/dialects/toolkit"
	"github.com/opgen/opgen/ir/opt"
)

func main() {
	tool := toolkit.Tool(arrays.Dialects()...)
	tool.Libraries = append(tool.Libraries, arrays.Libraries()...)
	opt.Main(tool)
}
