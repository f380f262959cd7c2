package arrays_test

import (
	"context"
	"fmt"
	"log"

	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	ctx := ir.NewContext(append(arrays.Dialects(), funcs.Dialect())...)
	module, err := text.Parse(ctx, "example.mlir", `
func.func @middle(%t: tensor<4xi32>) -> tensor<2xi32> {
  %m = tensor.extract_slice %t[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %m : tensor<2xi32>
}`)
	if err != nil {
		log.Fatal(err)
	}
	machine := interp.New(module, interp.Options{Libraries: arrays.Libraries()})
	fmt.Println(machine.Call(context.Background(), "middle", []int{1, 2, 3, 4}))
	// Output:
	// [[2 3]] <nil>
}
