package random_test

import (
	"context"
	"fmt"
	"log"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/random"
)

func Example() {
	generator, err := random.New(ir.NewContext(arith.Dialect(), funcs.Dialect()), []string{"arith"}, nil)
	if err != nil {
		log.Fatal(err)
	}
	module, err := generator.Program(7)
	if err != nil {
		log.Fatal(err)
	}
	results, err := interp.New(module, interp.Options{}).Call(context.Background(), "main")
	fmt.Println(len(results) > 0, err)
	// Output: true <nil>
}
