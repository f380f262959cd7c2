package arith_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

func TestResultNames(t *testing.T) {
	for source, want := range map[string]string{
		"%0 = arith.constant 255 : i8":                                        "%c-1_i8 =",
		"%0 = arith.constant 18446744073709551616 : i128":                     "%c18446744073709551616_i128 =",
		"%0 = arith.constant 0 : i1":                                          "%false =",
		"%0 = arith.constant dense<1> : tensor<i32>":                          "%cst =",
		"%0:2 = arith.mului_extended %a, %a : i8":                             "%low, %high =",
		`%0 = "vector.vscale"() : () -> index %1 = arith.muli %0, %0 : index`: "%1 = arith.muli",
		`%0 = "vector.vscale"() : () -> index %1 = arith.constant 4 : index
		 %2 = arith.muli %0, %1 : index`: "%c4_vscale =",
	} {
		ctx := ir.NewContext(arith.Dialect())
		ctx.AllowUnregistered(true)
		module, err := text.ParseWith(ctx, "names", source, text.ParseOptions{DefineFreeValues: true})
		require.NoError(t, err)
		assert.Contains(t, text.Format(module), want)
	}
}

func TestConstantOfTheWrongTypePanics(t *testing.T) {
	ctx := ir.NewContext(arith.Dialect())
	b := ir.NewBuilder(ctx)
	assert.PanicsWithValue(t, "arith.Int: f32 does not hold integers", func() { arith.Int(b, ir.Location{}, ctx.Float(num.F32), 1) })
	assert.PanicsWithValue(t, "arith.Float: index does not hold floats", func() { arith.Float(b, ir.Location{}, ctx.Index(), 1) })
}
