package cf_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func ExampleSwitch() {
	ctx, loc := ir.NewContext(cf.Dialect(), funcs.Dialect()), ir.Location{}
	b, i32 := ir.NewBuilder(ctx), ctx.I(32)
	f := funcs.NewFuncOp(b, loc, "replace_four", ir.NewFunctionType(ctx, []ir.Type{i32, i32}, []ir.Type{i32}))
	entry, inEntry := b.NewBlock(f.Body(), i32, i32)
	done, inDone := b.NewBlock(f.Body(), i32)
	key, replacement := entry.Arg(0), entry.Arg(1)
	cf.Switch(inEntry, loc, key, []cf.Case{{Value: 4, Dest: done, Operands: []*ir.Value{replacement}}}, done, key)
	funcs.NewReturnOp(inDone, loc, done.Arg(0))
	fmt.Println(text.Format(f))
	// Output:
	// func.func @replace_four(%arg0: i32, %arg1: i32) -> i32 {
	//   cf.switch %arg0 : i32, [
	//     default: ^bb1(%arg0 : i32),
	//     4: ^bb1(%arg1 : i32)
	//   ]
	// ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
	//   return %0 : i32
	// }
}
