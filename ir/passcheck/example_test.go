package passcheck_test

import (
	"fmt"
	"log"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/passcheck"
	"github.com/opgen/opgen/ir/text"
)

func ExampleCheck() {
	module, err := text.Parse(ir.NewContext(arith.Dialect(), funcs.Dialect()), "example.mlir", `
func.func @gap(%a: i8, %b: i8) -> i8 {
  %d = arith.subi %a, %b : i8
  return %d : i8
}`)
	if err != nil {
		log.Fatal(err)
	}
	swap := func(root *ir.Operation) error {
		for op := range ir.WalkAs[arith.SubIOp](root) {
			op.Operation().SetOperands(op.Rhs(), op.Lhs())
		}
		return nil
	}
	_, err = passcheck.Check(module, "swap", swap, passcheck.Options{})
	fmt.Println(ir.Errors(err)[0].Text())
	// Output:
	// the pass 'swap' changes what 'gap' does: for the arguments (7 : i8, -2 : i8), result #0 was 9 : i8, and is now -9 : i8
}
