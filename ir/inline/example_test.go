package inline_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/inline"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
)

// keepCold refuses for some functions of a shipped dialect.
type keepCold struct{ funcs.FuncOp }

func (f keepCold) CanInline(_, _ *ir.Operation, _ *ir.SymbolTables) bool {
	return f.SymName() != "cold"
}

func Example() {
	gate := ir.Attach(func(f funcs.FuncOp) inline.Gate { return keepCold{f} })
	module, _ := text.Parse(ir.NewContext(arith.Dialect(), funcs.Dialect(), gate), "input", `
		func.func private @cold() { return }
		func.func private @square(%x: i32) -> i32 { %y = arith.muli %x, %x : i32  return %y : i32 }
		func.func @f(%x: i32) -> i32 {
		  call @cold() : () -> ()
		  %y = call @square(%x) : (i32) -> i32
		  return %y : i32
		}`)
	if err := pass.NewPipeline("builtin.module", inline.Pass()).Run(module, pass.Options{}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(text.Format(module))
	// Output:
	// module {
	//   func.func private @cold() {
	//     return
	//   }
	//   func.func @f(%arg0: i32) -> i32 {
	//     call @cold() : () -> ()
	//     %0 = arith.muli %arg0, %arg0 : i32
	//     return %0 : i32
	//   }
	// }
}
