package vector_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func ExampleNewMaskOp() {
	ctx, loc := ir.NewContext(), ir.Location{}
	i32 := ctx.I(32)
	inputs := []ir.Type{ir.NewVectorType(i32, 8), ctx.Index()}
	f := funcs.Define(ir.NewBuilder(ctx), loc, "sum_first", inputs, []ir.Type{i32}, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		lanes := vector.NewCreateMaskOp(b, loc, args[1:], ir.NewVectorType(ctx.I(1), 8))
		masked := vector.NewMaskOp(b, loc, lanes.Result(), i32)
		_, inside := b.NewBlock(masked.MaskRegion())
		sum := vector.NewReductionOp(inside, loc, args[0], vector.CombiningKindAdd)
		vector.NewYieldOp(inside, loc, sum.Dest())
		return masked.Results()
	})
	fmt.Println(text.Format(f))
	// Output:
	// func.func @sum_first(%arg0: vector<8xi32>, %arg1: index) -> i32 {
	//   %0 = vector.create_mask %arg1 : vector<8xi1>
	//   %1 = vector.mask %0 { vector.reduction <add>, %arg0 : vector<8xi32> into i32 } : vector<8xi1> -> i32
	//   return %1 : i32
	// }
}
