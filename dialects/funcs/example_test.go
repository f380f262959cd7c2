package funcs_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

func ExampleDefine() {
	ctx, loc := ir.NewContext(funcs.Dialect()), ir.Location{}
	module, b := builtin.NewModule(ctx, loc)
	f32 := []ir.Type{ctx.Float(num.F32)}
	sqrt := funcs.Declare(b, loc, "sqrt", f32, f32)
	funcs.Define(b, loc, "fourth_root", f32, f32, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		root := funcs.Call(b, loc, sqrt, args...)
		return funcs.Call(b, loc, sqrt, root.Results()...).Results()
	})
	fmt.Println(text.Format(module))
	// Output:
	// module {
	//   func.func private @sqrt(f32) -> f32
	//   func.func @fourth_root(%arg0: f32) -> f32 {
	//     %0 = call @sqrt(%arg0) : (f32) -> f32
	//     %1 = call @sqrt(%0) : (f32) -> f32
	//     return %1 : f32
	//   }
	// }
}
