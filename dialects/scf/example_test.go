package scf_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func newContext() *ir.Context { return ir.NewContext(arith.Dialect(), funcs.Dialect(), scf.Dialect()) }

func ExampleFor() {
	ctx, loc := newContext(), ir.Location{}
	index := []ir.Type{ctx.Index()}
	f := funcs.Define(ir.NewBuilder(ctx), loc, "triangle", index, index, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		zero, one := arith.Index(b, loc, 0), arith.Index(b, loc, 1)
		return scf.For(b, loc, zero, args[0], one, []*ir.Value{zero}, func(b *ir.Builder, i *ir.Value, sum []*ir.Value) []*ir.Value {
			return []*ir.Value{arith.NewAddIOp(b, loc, sum[0], i).Result()}
		}).Results()
	})
	fmt.Println(text.Format(f))
	// Output:
	// func.func @triangle(%arg0: index) -> index {
	//   %c0 = arith.constant 0 : index
	//   %c1 = arith.constant 1 : index
	//   %0 = scf.for %arg1 = %c0 to %arg0 step %c1 iter_args(%arg2 = %c0) -> (index) {
	//     %1 = arith.addi %arg2, %arg1 : index
	//     scf.yield %1 : index
	//   }
	//   return %0 : index
	// }
}

func ExampleIf() {
	ctx, loc := newContext(), ir.Location{}
	i32 := ctx.I(32)
	f := funcs.Define(ir.NewBuilder(ctx), loc, "square_if", []ir.Type{ctx.I(1), i32}, []ir.Type{i32}, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		x := args[1]
		return scf.If(b, loc, args[0],
			func(b *ir.Builder) []*ir.Value { return []*ir.Value{arith.NewMulIOp(b, loc, x, x).Result()} },
			func(*ir.Builder) []*ir.Value { return []*ir.Value{x} },
		).Results()
	})
	fmt.Println(text.Format(f))
	// Output:
	// func.func @square_if(%arg0: i1, %arg1: i32) -> i32 {
	//   %0 = scf.if %arg0 -> (i32) {
	//     %1 = arith.muli %arg1, %arg1 : i32
	//     scf.yield %1 : i32
	//   } else {
	//     scf.yield %arg1 : i32
	//   }
	//   return %0 : i32
	// }
}

func ExampleWhile() {
	ctx, loc := newContext(), ir.Location{}
	i32 := ctx.I(32)
	f := funcs.Define(ir.NewBuilder(ctx), loc, "power_of_two", []ir.Type{i32}, []ir.Type{i32}, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		return scf.While(b, loc, []*ir.Value{arith.Int(b, loc, i32, 1)},
			func(b *ir.Builder, x []*ir.Value) (*ir.Value, []*ir.Value) {
				return arith.NewCmpIOp(b, loc, x[0], args[0], arith.CmpIPredicateUlt).Result(), x
			},
			func(b *ir.Builder, x []*ir.Value) []*ir.Value {
				return []*ir.Value{arith.NewAddIOp(b, loc, x[0], x[0]).Result()}
			},
		).Results()
	})
	fmt.Println(text.Format(f))
	// Output:
	// func.func @power_of_two(%arg0: i32) -> i32 {
	//   %c1_i32 = arith.constant 1 : i32
	//   %0 = scf.while (%arg1 = %c1_i32) : (i32) -> i32 {
	//     %1 = arith.cmpi ult, %arg1, %arg0 : i32
	//     scf.condition(%1) %arg1 : i32
	//   } do {
	//   ^bb0(%arg1: i32):
	//     %1 = arith.addi %arg1, %arg1 : i32
	//     scf.yield %1 : i32
	//   }
	//   return %0 : i32
	// }
}
