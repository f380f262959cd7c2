package liveness_test

import (
	"fmt"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/dataflow/liveness"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	module, _ := text.Parse(ir.NewContext(arith.Dialect(), funcs.Dialect(), scf.Dialect()), "input", `
		func.func @f(%n: index, %x: i32, %y: i32) -> i32 {
		  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %y) -> (i32, i32) {
		    %sum = arith.addi %a, %b : i32
		    scf.yield %a, %sum : i32, i32
		  }
		  return %r#0 : i32
		}`)
	body := module.Region(0).Entry().First().Region(0).Entry()
	needed := liveness.Needed(module)
	fmt.Println(needed(body.Arg(1)), needed(body.Arg(2)))

	// The bounds and the counter are live inside the loop, beside its two arguments.
	sum := body.First().Region(0).Entry().First()
	fmt.Println(len(liveness.NewRanges(module).Before(sum)))
	// Output:
	// true false
	// 4
}
