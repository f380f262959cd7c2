package ir_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
)

func Example() {
	ctx := ir.NewContext()
	loc := ir.FileLoc(ctx, "square.src", 1, 1)
	module, b := builtin.NewModule(ctx, loc)
	funcs.Define(b, loc, "square", []ir.Type{ctx.I(32)}, nil, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		return []*ir.Value{arith.NewMulIOp(b, loc, args[0], args[0]).Result()}
	})
	for op := range ir.WalkAs[builtin.BinArithOp](module) {
		fmt.Println(op.Operation().Name(), op.Lhs().Type(), ir.Verify(module))
	}
	// Output: arith.muli i32 <nil>
}

func ExampleError_ShowIn() {
	ctx := ir.NewContext()
	module, b := builtin.NewModule(ctx, ir.Location{})
	two := arith.NewConstantOp(b, ir.FileLoc(ctx, "my.src", 1, 6), ir.NewIntegerAttr(ctx.I(8), 2))
	arith.NewNegFOp(b, ir.FileLoc(ctx, "my.src", 1, 1), two.Result())
	for _, err := range ir.Errors(ir.Verify(module)) {
		fmt.Print(err.ShowIn("my.src", "fneg 2"))
	}
	// Output:
	// my.src:1:1: error: 'arith.negf' op needs FloatLike for operand #0 ('operand'), but its type is i8
	// fneg 2
	// ^
	// my.src:1:6: note: the operand is defined here
	// fneg 2
	//      ^
}
