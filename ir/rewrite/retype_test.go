package rewrite_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

func widened(t *testing.T, src string) (string, error) {
	ctx := ir.NewContext(all.Dialects()...)
	module, err := text.Parse(ctx, "in", src)
	require.NoError(t, err)
	err = rewrite.Convert(module, rewrite.Conversion{ConvertType: func(t ir.Type) ir.Type {
		if t == ctx.I(16) {
			return ctx.I(32)
		}
		return t
	}})
	return text.Format(module), err
}

func TestConvertReachesNestedTypes(t *testing.T) {
	out, err := widened(t, `
		func.func private @g(complex<i16>, tuple<!llvm.array<2 x i16>>)
		llvm.func @f(%x: i16, %s: !llvm.struct<(i16, array<2 x i16>)>) -> i16 {
			%r = llvm.call @f(%x, %s) : (i16, !llvm.struct<(i16, array<2 x i16>)>) -> i16
			llvm.return %r : i16
		}`)
	assert.NoError(t, err)
	assert.NotContains(t, out, "i16")
}

func TestConvertReportsWhatItLeavesInvalid(t *testing.T) {
	_, err := widened(t, "%c = arith.constant 1 : i16")
	assert.ErrorContains(t, err, "in:1:6: error: 'arith.constant'")
}
