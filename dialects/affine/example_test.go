package affine_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/affine"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	expr "github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/text"
)

func ExampleFor() {
	ctx, loc := ir.NewContext(affine.Dialect(), funcs.Dialect()), ir.Location{}
	row := ir.NewMemRefType(ctx.I(32), []int64{ir.Dynamic}, nil, nil)
	same := ir.NewAffineMapAttr(ctx, 1, 0, expr.Dim(0))
	previous := ir.NewAffineMapAttr(ctx, 1, 0, expr.Dim(0).Sub(expr.Constant(1)))
	f := funcs.Define(ir.NewBuilder(ctx), loc, "shift", []ir.Type{row, ctx.Index()}, nil, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		from, to := affine.ConstantBound(ctx, 1), affine.SymbolBound(args[1])
		return affine.For(b, loc, from, to, 1, nil, func(b *ir.Builder, i *ir.Value, _ []*ir.Value) []*ir.Value {
			x := affine.NewLoadBuilder(b, loc).Memref(args[0]).Indices(i).Map(same).Build()
			affine.NewStoreBuilder(b, loc).Value(x.Result()).Memref(args[0]).Indices(i).Map(previous).Build()
			return nil
		}).Results()
	})
	fmt.Println(text.Format(f))
	// Output:
	// func.func @shift(%arg0: memref<?xi32>, %arg1: index) {
	//   affine.for %arg2 = 1 to %arg1 {
	//     %0 = affine.load %arg0[%arg2] : memref<?xi32>
	//     affine.store %0, %arg0[%arg2 - 1] : memref<?xi32>
	//   }
	//   return
	// }
}
