package stablehlo_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/stablehlo"
	"github.com/opgen/opgen/ir"
)

// Builders infer the types of results. Package hlo has a whole network.
func Example() {
	ctx := ir.NewContext()
	matrix := ir.NewBlock(ir.NewTensorType(ctx.I(32), ir.Dynamic, 3)).Arg(0)
	turned := stablehlo.NewTransposeOp(ir.NewBuilder(ctx), ir.Location{}, matrix, []int64{1, 0})
	fmt.Println(turned.Result().Type())
	// Output: tensor<3x?xi32>
}
