package ub_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/ub"
	"github.com/opgen/opgen/ir"
)

func ExampleNewPoisonOp() {
	ctx := ir.NewContext()
	fmt.Print(ub.NewPoisonOp(ir.NewBuilder(ctx), ir.Location{}, ctx.I(32)))
	// Output: %0 = ub.poison : i32
}
