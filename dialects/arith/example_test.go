package arith_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

func ExampleInt() {
	ctx := ir.NewContext(arith.Dialect(), funcs.Dialect())
	var loc ir.Location
	i32 := []ir.Type{ctx.I(32)}
	f := funcs.Define(ir.NewBuilder(ctx), loc, "next", i32, i32, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		one := arith.Int(b, loc, ctx.I(32), 1)
		sum := arith.NewAddIBuilder(b, loc).Lhs(args[0]).Rhs(one).OverflowFlags(arith.IntegerOverflowFlagsNsw).Build()
		return []*ir.Value{sum.Result()}
	})
	fmt.Println(text.Format(f))
	// Output:
	// func.func @next(%arg0: i32) -> i32 {
	//   %c1_i32 = arith.constant 1 : i32
	//   %0 = arith.addi %arg0, %c1_i32 overflow<nsw> : i32
	//   return %0 : i32
	// }
}

func ExampleFloat() {
	ctx := ir.NewContext(arith.Dialect())
	lanes := ir.NewVectorType(ctx.Float(num.F32), 4)
	half := arith.Float(ir.NewBuilder(ctx), ir.Location{}, lanes, 0.5)
	fmt.Println(text.Format(half.DefiningOp()))
	// Output: %cst = arith.constant dense<5.000000e-01> : vector<4xf32>
}

func ExampleIndex() {
	b := ir.NewBuilder(ir.NewContext(arith.Dialect()))
	fmt.Println(text.Format(arith.Index(b, ir.Location{}, -3).DefiningOp()))
	// Output: %c-3 = arith.constant -3 : index
}

func ExampleBool() {
	b := ir.NewBuilder(ir.NewContext(arith.Dialect()))
	fmt.Println(text.Format(arith.Bool(b, ir.Location{}, true).DefiningOp()))
	// Output: %true = arith.constant true
}
