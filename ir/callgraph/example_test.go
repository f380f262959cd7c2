package callgraph_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/callgraph"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	module, _ := text.Parse(ir.NewContext(funcs.Dialect()), "input", `
		func.func @main() { call @again() : () -> ()  return }
		func.func private @again() { call @again() : () -> ()  call @leaf() : () -> ()  return }
		func.func @leaf() { return }`)
	for _, f := range callgraph.New(module).Functions {
		name, _ := f.Op.SymbolName()
		fmt.Println(name, len(f.Calls), f.Cycle != 0, f.Closed)
	}
	// Output:
	// leaf 1 false false
	// again 2 true true
	// main 0 false false
}
