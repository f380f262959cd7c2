package complex_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/complex"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

func ExampleNewAbsOp() {
	ctx, loc := ir.NewContext(), ir.Location{}
	f32 := ctx.Float(num.F32)
	f := funcs.Define(ir.NewBuilder(ctx), loc, "hypot", []ir.Type{f32, f32}, []ir.Type{f32}, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		z := complex.NewCreateOp(b, loc, args[0], args[1], ir.NewComplexType(f32))
		return []*ir.Value{complex.NewAbsOp(b, loc, z.Complex()).Result()}
	})
	fmt.Println(text.Format(f))
	// Output:
	// func.func @hypot(%arg0: f32, %arg1: f32) -> f32 {
	//   %0 = complex.create %arg0, %arg1 : complex<f32>
	//   %1 = complex.abs %0 : complex<f32>
	//   return %1 : f32
	// }
}
