package llvm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

func TestFoldedValuesBecomeOps(t *testing.T) {
	ctx := ir.NewContext(llvm.Dialect())
	block := ir.NewBlock()
	b := ir.NewBuilder(ctx).At(ir.AtEnd(block))
	materialize, one := ctx.Dialect("llvm").Constant, ir.NewIntegerAttr(ctx.I(32), 1)

	assert.Nil(t, materialize(b, ir.Location{}, one, llvm.NewPointerType(ctx)))
	assert.Nil(t, block.First())
	for name, value := range map[string]ir.Attribute{
		"constant": one, "zero": llvm.NewZeroAttr(ctx), "undef": llvm.NewUndefAttr(ctx), "poison": llvm.NewPoisonAttr(ctx),
	} {
		op := materialize(b, ir.Location{}, value, ctx.I(32))
		require.NotNil(t, op, name)
		assert.Equal(t, "llvm.mlir."+name, op.Name())
		assert.Same(t, op, block.Last())
	}
}
