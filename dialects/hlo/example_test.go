package hlo_test

import (
	"context"
	"fmt"
	"log"

	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/chlo"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/hlo"
	"github.com/opgen/opgen/dialects/stablehlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// A network with one hidden layer and a softmax, for a batch of any size. Only the types of its inputs are written.
func Example() {
	ctx, loc := ir.NewContext(), ir.Location{}
	f32 := ctx.Float(num.F32)
	module := builtin.NewModuleOp(ir.NewBuilder(ctx), loc)
	_, top := ir.NewBuilder(ctx).NewBlock(module.Operation().Region(0))

	inputs := []ir.Type{ir.NewTensorType(f32, ir.Dynamic, 2), ir.NewTensorType(f32, 2, 3), ir.NewTensorType(f32, 3), ir.NewTensorType(f32, 3, 2)}
	funcs.Define(top, loc, "classify", inputs, nil, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		batch, inner, bias, outer := args[0], args[1], args[2], args[3]
		product := stablehlo.NewDotAttr(ctx).WithLhsContractingDimensions([]int64{1}).WithRhsContractingDimensions([]int64{0})

		hidden := stablehlo.NewDotGeneralOp(b, loc, batch, inner, product).Result()
		hidden = chlo.NewBroadcastAddOp(b, loc, hidden, bias).Result()
		hidden = stablehlo.NewTanhOp(b, loc, hidden).Result()
		scores := stablehlo.NewDotGeneralOp(b, loc, hidden, outer, product).Result()

		weights := stablehlo.NewExponentialOp(b, loc, scores).Result()
		zero := stablehlo.NewConstantOp(b, loc, ir.NewDenseAttr(ir.NewTensorType(f32), num.NewFloat(num.F32, 0).Bits())).Result()
		totals := stablehlo.Reduce(b, loc, weights, zero, []int64{1}, func(b *ir.Builder, x, y *ir.Value) *ir.Value {
			return stablehlo.NewAddOp(b, loc, x, y).Result()
		})
		shares := chlo.NewBroadcastDivideBuilder(b, loc).Lhs(weights).Rhs(totals).BroadcastDimensions([]int64{0}).Build()
		return []*ir.Value{shares.Result()}
	})
	if err := ir.Verify(module); err != nil {
		log.Fatal(err)
	}
	fmt.Print(text.Format(module))

	machine := interp.New(module, interp.Options{Libraries: hlo.Libraries()})
	results, err := machine.Call(context.Background(), "classify",
		[][]float32{{1, 0}, {0, 1}},
		[][]float32{{1, -1, 0.5}, {-1, 1, 0.5}}, []float32{0, 0, -0.5},
		[][]float32{{1, 0}, {0, 2}, {1, 1}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", results[0])
	// Output:
	// module {
	//   func.func @classify(%arg0: tensor<?x2xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<3xf32>, %arg3: tensor<3x2xf32>) -> tensor<?x2xf32> {
	//     %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
	//     %1 = chlo.broadcast_add %0, %arg2 : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
	//     %2 = stablehlo.tanh %1 : tensor<?x3xf32>
	//     %3 = stablehlo.dot_general %2, %arg3, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
	//     %4 = stablehlo.exponential %3 : tensor<?x2xf32>
	//     %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
	//     %5 = stablehlo.reduce(%4 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<?x2xf32>, tensor<f32>) -> tensor<?xf32>
	//     %6 = chlo.broadcast_divide %4, %5 {broadcast_dimensions = array<i64: 0>} : (tensor<?x2xf32>, tensor<?xf32>) -> tensor<?x2xf32>
	//     return %6 : tensor<?x2xf32>
	//   }
	// }
	// [[0.908 0.092] [0.092 0.908]]
}
