package licm_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/licm"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	module, _ := text.Parse(ir.NewContext(arith.Dialect(), funcs.Dialect(), scf.Dialect()), "input", `
		func.func @f(%x: index, %n: index) {
		  scf.for %i = %x to %n step %n {
		    %square = arith.muli %x, %x : index
		    %mayTrap = arith.divui %square, %x : index
		  }
		  return
		}`)
	if err := pass.NewPipeline("builtin.module", licm.Pass()).Run(module, pass.Options{}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(text.Format(module))
	// Output:
	// module {
	//   func.func @f(%arg0: index, %arg1: index) {
	//     %0 = arith.muli %arg0, %arg0 : index
	//     scf.for %arg2 = %arg0 to %arg1 step %arg1 {
	//       %1 = arith.divui %0, %arg0 : index
	//     }
	//     return
	//   }
	// }
}
