package tensor_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/tensor"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	ctx, loc := ir.NewContext(arith.Dialect(), funcs.Dialect(), tensor.Dialect()), ir.Location{}
	pair := ir.NewTensorType(ctx.I(32), 2)
	f := funcs.Define(ir.NewBuilder(ctx), loc, "swap", []ir.Type{pair}, []ir.Type{pair}, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		first := tensor.NewExtractOp(b, loc, args[0], arith.Index(b, loc, 0)).Result()
		second := tensor.NewExtractOp(b, loc, args[0], arith.Index(b, loc, 1)).Result()
		return []*ir.Value{tensor.NewFromElementsOp(b, loc, []*ir.Value{second, first}, pair).Result()}
	})
	fmt.Println(text.Format(f))
	// Output:
	// func.func @swap(%arg0: tensor<2xi32>) -> tensor<2xi32> {
	//   %c0 = arith.constant 0 : index
	//   %extracted = tensor.extract %arg0[%c0] : tensor<2xi32>
	//   %c1 = arith.constant 1 : index
	//   %extracted_0 = tensor.extract %arg0[%c1] : tensor<2xi32>
	//   %from_elements = tensor.from_elements %extracted_0, %extracted : tensor<2xi32>
	//   return %from_elements : tensor<2xi32>
	// }
}
