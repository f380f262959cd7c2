package hlorun_test

import (
	"context"
	"fmt"
	"log"

	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/run/hlorun"
	"github.com/opgen/opgen/dialects/stablehlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

func ExampleLibrary() {
	module, err := text.Parse(ir.NewContext(funcs.Dialect(), stablehlo.Dialect()), "example.mlir", `
func.func @factor(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %l = stablehlo.cholesky %a, lower = true : tensor<2x2xf32>
  return %l : tensor<2x2xf32>
}`)
	if err != nil {
		log.Fatal(err)
	}
	machine := interp.New(module, interp.Options{Libraries: []interp.Library{hlorun.Library()}})
	fmt.Println(machine.Call(context.Background(), "factor", [][]float32{{4, 2}, {2, 10}}))
	// Output: [[[2 0] [1 3]]] <nil>
}
