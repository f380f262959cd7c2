package standardrun_test

import (
	"context"
	"fmt"
	"log"

	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/run/standardrun"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

func ExampleLibrary() {
	ctx := ir.NewContext(cf.Dialect(), funcs.Dialect())
	module, err := text.Parse(ctx, "example.mlir", `
func.func @check(%ok: i1) {
  cf.assert %ok, "not ok"
  return
}`)
	if err != nil {
		log.Fatal(err)
	}
	machine := interp.New(module, interp.Options{Libraries: []interp.Library{standardrun.Library()}})
	_, err = machine.Call(context.Background(), "check", false)
	fmt.Println(ir.Errors(err)[0].Text())
	// Output:
	// 'cf.assert' op failed: not ok
}
