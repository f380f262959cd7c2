package math_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/math"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/rewrite"
)

func ExampleNewSqrtOp() {
	ctx, loc := ir.NewContext(), ir.Location{}
	b := ir.NewBuilder(ctx)
	root := math.NewSqrtOp(b, loc, arith.Float(b, loc, ctx.Float(num.F32), 6.25))
	fmt.Println(root.Operation().Fold(rewrite.ConstantOperands(root)))
	// Output: [2.500000e+00 : f32]
}
