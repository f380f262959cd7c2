package kernel_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/kernel"
	"github.com/opgen/opgen/ir"
)

func ExampleConvert() {
	ctx, loc := ir.NewContext(), ir.Location{}
	f := funcs.Define(ir.NewBuilder(ctx), loc, "double", []ir.Type{ctx.I(32)}, nil, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		return []*ir.Value{kernel.NewIAddOp(b, loc, args[0], args[0]).Result()}
	})
	fmt.Println(kernel.Convert(f))
	fmt.Print(f)
	// Output:
	// <nil>
	// func.func @double(%arg0: i32) -> i32 {
	//   %0 = arith.addi %arg0, %arg0 : i32
	//   return %0 : i32
	// }
}
