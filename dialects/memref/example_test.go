package memref_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	ctx, loc := ir.NewContext(arith.Dialect(), funcs.Dialect(), memref.Dialect()), ir.Location{}
	i32 := ctx.I(32)
	f := funcs.Define(ir.NewBuilder(ctx), loc, "through_memory", []ir.Type{i32}, []ir.Type{i32}, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		buffer := memref.NewAllocOp(b, loc, nil, ir.NewMemRefType(i32, []int64{4}, nil, nil)).Memref()
		last := arith.Index(b, loc, 3)
		memref.NewStoreOp(b, loc, args[0], buffer, last)
		loaded := memref.NewLoadOp(b, loc, buffer, last).Result()
		memref.NewDeallocOp(b, loc, buffer)
		return []*ir.Value{loaded}
	})
	fmt.Println(text.Format(f))
	// Output:
	// func.func @through_memory(%arg0: i32) -> i32 {
	//   %alloc = memref.alloc() : memref<4xi32>
	//   %c3 = arith.constant 3 : index
	//   memref.store %arg0, %alloc[%c3] : memref<4xi32>
	//   %0 = memref.load %alloc[%c3] : memref<4xi32>
	//   memref.dealloc %alloc : memref<4xi32>
	//   return %0 : i32
	// }
}
