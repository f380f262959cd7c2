package chlo_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/chlo"
	"github.com/opgen/opgen/ir"
)

// The operands of a broadcast op are stretched to one shape, which its builder infers.
func Example() {
	ctx := ir.NewContext()
	args := ir.NewBlock(ir.NewTensorType(ctx.I(32), 4, 1), ir.NewTensorType(ctx.I(32), 3)).Args()
	sums := chlo.NewBroadcastAddOp(ir.NewBuilder(ctx), ir.Location{}, args[0], args[1])
	fmt.Println(sums.Result().Type())
	// Output: tensor<4x3xi32>
}
