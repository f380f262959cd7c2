package llvm_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// squares builds what a C compiler would make of this:
//
//	static struct entry { int n, square; } table[4];
//
//	int main(void) {
//		for (int i = 0; i < 4; i++) {
//			table[i].n = i;
//			table[i].square = i * i;
//			printf("%d squared is %d\n", i, table[i].square);
//		}
//		return 0;
//	}
func squares() (*ir.Operation, error) {
	c := ir.NewContext(builtin.Dialect(), llvm.Dialect())
	var loc ir.Location
	module := ir.NewModule(c, loc)
	b := ir.NewBuilder(c).At(ir.AtEnd(module.Region(0).Entry()))

	i32, ptr := c.I(32), llvm.NewPointerType(c)
	entry := llvm.NewIdentifiedStructType(c, "entry")
	if err := entry.SetFields(false, i32, i32); err != nil {
		return nil, err
	}
	entries := llvm.NewArrayType(c, entry, 4)

	table := llvm.NewGlobalBuilder(b, loc).SymName("table").Linkage(llvm.LinkageInternal).GlobalType(entries).Value(llvm.NewZeroAttr(c)).Build()
	format := llvm.DefineString(b, loc, "format", "%d squared is %d\n")
	printf := llvm.NewFuncOp(b, loc, "printf", llvm.NewFunctionType(c, i32, []ir.Type{ptr}).WithVariadic(true))

	llvm.Define(b, loc, "main", llvm.NewFunctionType(c, i32, nil), func(b *ir.Builder, _ []*ir.Value) *ir.Value {
		blocks := b.InsertionPoint().Block().Region()
		test, _ := b.NewBlock(blocks, i32)
		body, _ := b.NewBlock(blocks)
		done, _ := b.NewBlock(blocks)
		zero, one, four := llvm.Int(b, loc, i32, 0), llvm.Int(b, loc, i32, 1), llvm.Int(b, loc, i32, 4)
		llvm.NewBrOp(b, loc, []*ir.Value{zero}, test)

		// A block's argument takes the place of a phi.
		b.SetInsertionPoint(ir.AtEnd(test))
		i := test.Arg(0)
		llvm.NewCondBrOp(b, loc, llvm.NewICmpOp(b, loc, i, four, llvm.ICmpPredicateSlt).Result(), body, done)

		b.SetInsertionPoint(ir.AtEnd(body))
		base := llvm.AddressOf(b, loc, table)
		n := llvm.GEP(b, loc, entry, base, llvm.AtValue(i), llvm.At(0))
		square := llvm.GEP(b, loc, entry, base, llvm.AtValue(i), llvm.At(1))
		llvm.NewStoreOp(b, loc, i, n)
		llvm.NewStoreOp(b, loc, llvm.NewMulOp(b, loc, i, i).Result(), square)
		llvm.Call(b, loc, printf, llvm.AddressOf(b, loc, format), i, llvm.NewLoadOp(b, loc, square, i32).Result())
		llvm.NewBrOp(b, loc, llvm.NewAddOp(b, loc, i, one).Operation().Results(), test)

		b.SetInsertionPoint(ir.AtEnd(done))
		return zero
	})
	return module, ir.Verify(module)
}

// The text can be run with "mlir-translate --mlir-to-llvmir | lli".
func Example() {
	module, err := squares()
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Print(text.Format(module))
	// Output:
	// module {
	//   llvm.mlir.global internal @table(#llvm.zero) {addr_space = 0 : i32} : !llvm.array<4 x struct<"entry", (i32, i32)>>
	//   llvm.mlir.global private unnamed_addr constant @format("%d squared is %d\0A\00") {addr_space = 0 : i32}
	//   llvm.func @printf(!llvm.ptr, ...) -> i32
	//   llvm.func @main() -> i32 {
	//     %0 = llvm.mlir.constant(0 : i32) : i32
	//     %1 = llvm.mlir.constant(1 : i32) : i32
	//     %2 = llvm.mlir.constant(4 : i32) : i32
	//     llvm.br ^bb1(%0 : i32)
	//   ^bb1(%3: i32):  // 2 preds: ^bb0, ^bb2
	//     %4 = llvm.icmp "slt" %3, %2 : i32
	//     llvm.cond_br %4, ^bb2, ^bb3
	//   ^bb2:  // pred: ^bb1
	//     %5 = llvm.mlir.addressof @table : !llvm.ptr
	//     %6 = llvm.getelementptr %5[%3, 0] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"entry", (i32, i32)>
	//     %7 = llvm.getelementptr %5[%3, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"entry", (i32, i32)>
	//     llvm.store %3, %6 : i32, !llvm.ptr
	//     %8 = llvm.mul %3, %3 : i32
	//     llvm.store %8, %7 : i32, !llvm.ptr
	//     %9 = llvm.mlir.addressof @format : !llvm.ptr
	//     %10 = llvm.load %7 : !llvm.ptr -> i32
	//     %11 = llvm.call @printf(%9, %3, %10) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32) -> i32
	//     %12 = llvm.add %3, %1 : i32
	//     llvm.br ^bb1(%12 : i32)
	//   ^bb3:  // pred: ^bb1
	//     llvm.return %0 : i32
	//   }
	// }
}
