package all_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	module, _ := text.Parse(ir.NewContext(all.Dialects()...), "input", `func.func private @unused()`)
	pipeline, _ := pass.ParsePipeline("builtin.module(symbol-dce)", all.Passes())
	fmt.Println(pipeline.Run(module, pass.Options{}))
	fmt.Print(text.Format(module))
	// Output:
	// <nil>
	// module {
	// }
}
