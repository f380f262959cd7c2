package vhlo_test

import (
	"context"
	"fmt"
	"log"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/hlo"
	"github.com/opgen/opgen/dialects/vhlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// The model is lambda x: jnp.maximum(x, 0) * 2, as jax.export wrote it.
func Example() {
	ctx := ir.NewContext(append(all.Dialects(), hlo.Dialects()...)...)
	module, err := vhlo.Open(ctx, "testdata/model.mlirbc")
	if err != nil {
		log.Fatal(err)
	}
	machine := interp.New(module, interp.Options{Libraries: append(all.Libraries(), hlo.Libraries()...)})
	fmt.Println(machine.Call(context.Background(), "main", []float32{-1, 0.5, 3}))
	// Output: [[0 1 6]] <nil>
}
