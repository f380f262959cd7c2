package llvmir_test

import (
	"log"
	"os"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/llvmir"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func ExampleWrite() {
	module, err := text.Parse(ir.NewContext(llvm.Dialect()), "twice.mlir", `
		llvm.func @twice(%x: i32) -> i32 {
		  %two = llvm.mlir.constant(2 : i32) : i32
		  %product = llvm.mul %x, %two overflow<nsw> : i32 loc("twice.calc":2:12)
		  llvm.return %product : i32 loc("twice.calc":2:3)
		} loc("twice.calc":1:1)`)
	if err != nil {
		log.Fatal(err)
	}
	if err := llvmir.Write(os.Stdout, module); err != nil {
		log.Fatal(err)
	}
	// Output:
	// define i32 @twice(i32 %0) !dbg !2 {
	// bb0:
	//   %1 = mul nsw i32 %0, 2, !dbg !DILocation(line: 2, column: 12, scope: !2)
	//   ret i32 %1, !dbg !DILocation(line: 2, column: 3, scope: !2)
	// }
	//
	// !0 = !DIFile(filename: "twice.calc", directory: "")
	// !1 = distinct !DICompileUnit(language: DW_LANG_C, file: !0, producer: "opgen", emissionKind: FullDebug)
	// !llvm.dbg.cu = !{!1}
	// !3 = !DISubroutineType(types: !{})
	// !2 = distinct !DISubprogram(name: "twice", file: !0, line: 1, type: !3, scopeLine: 1, spFlags: DISPFlagDefinition, unit: !1)
	// !4 = !{i32 2, !"Debug Info Version", i32 3}
	// !llvm.module.flags = !{!4}
}
