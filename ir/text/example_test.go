package text_test

import (
	"log"
	"os"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	module, err := text.Parse(ir.NewContext(arith.Dialect()), "in.mlir", "%half = arith.constant 0.5 : f32")
	if err == nil {
		err = text.Print(os.Stdout, module, text.PrintOptions{Generic: true})
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// "builtin.module"() ({
	//   %0 = "arith.constant"() <{value = 5.000000e-01 : f32}> : () -> f32
	// }) : () -> ()
}
