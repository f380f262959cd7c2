package mem2reg_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/mem2reg"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	module, _ := text.Parse(ir.NewContext(funcs.Dialect(), memref.Dialect(), scf.Dialect()), "input", `
		func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
		  %v = memref.alloca() : memref<i32>
		  memref.store %x, %v[] : memref<i32>
		  scf.if %c { memref.store %y, %v[] : memref<i32> }
		  %r = memref.load %v[] : memref<i32>
		  return %r : i32
		}`)
	if err := pass.NewPipeline("builtin.module", mem2reg.Pass()).Run(module, pass.Options{}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(text.Format(module))
	// Output:
	// module {
	//   func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
	//     %0 = scf.if %arg0 -> (i32) {
	//       scf.yield %arg2 : i32
	//     } else {
	//       scf.yield %arg1 : i32
	//     }
	//     return %0 : i32
	//   }
	// }
}
