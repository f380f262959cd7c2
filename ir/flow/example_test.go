package flow_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	module, _ := text.Parse(ir.NewContext(arith.Dialect(), scf.Dialect()), "input", `
		%zero = arith.constant 0 : index
		%ten = arith.constant 10 : index
		scf.for %i = %zero to %ten step %ten {}`)
	loop := module.Region(0).Entry().Last()
	f, body := flow.Of(loop), loop.Region(0)
	fmt.Println("may repeat:", f.Repeats(body))
	for _, e := range f.Possible(body.Entry(), (*ir.Value).Constant) {
		fmt.Println("ends after one trip:", e.To == nil)
	}
	// Output:
	// may repeat: true
	// ends after one trip: true
}
