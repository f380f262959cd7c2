package arraysrun_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/run/arraysrun"
	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

func ExampleLibrary() {
	ctx := ir.NewContext(funcs.Dialect(), vector.Dialect())
	module, err := text.Parse(ctx, "example.mlir", `
func.func @show(%v: vector<3xf32>) {
  vector.print %v : vector<3xf32>
  return
}`)
	if err != nil {
		log.Fatal(err)
	}
	machine := interp.New(module, interp.Options{Libraries: []interp.Library{arraysrun.Library()}, Output: os.Stdout})
	fmt.Println(machine.Call(context.Background(), "show", []float32{1, 2.5, 3}))
	// Output:
	// ( 1, 2.5, 3 )
	// [] <nil>
}
