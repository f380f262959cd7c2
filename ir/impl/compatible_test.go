package impl_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/text"
)

func TestTypesThatAreOnlyCompatible(t *testing.T) {
	add := func(signature string) (*ir.Operation, error) {
		return text.ParseWith(ir.NewContext(all.Dialects()...), "test", `"arith.addi"(%a, %b) : `+signature, text.ParseOptions{DefineFreeValues: true})
	}
	module, err := add("(tensor<4xi32>, tensor<?xi32>) -> tensor<4xi32>")
	require.NoError(t, err)
	require.Contains(t, text.Format(module), `"arith.addi"`)
	irtest.RoundTrip(t, module)

	_, err = add("(tensor<4xi32>, tensor<4xi32>) -> tensor<?xi32>")
	require.ErrorContains(t, err, "needs the type tensor<4xi32>")
}
