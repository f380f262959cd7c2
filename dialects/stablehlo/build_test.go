package stablehlo_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/stablehlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

func newContext() *ir.Context {
	ctx := ir.NewContext(funcs.Dialect(), stablehlo.Dialect())
	ctx.AllowUnregistered(true)
	return ctx
}

func valuesOf(t *testing.T, ctx *ir.Context, types ...string) []*ir.Value {
	var parsed []ir.Type
	for _, src := range types {
		one, err := text.ParseType(ctx, src)
		require.NoError(t, err)
		parsed = append(parsed, one)
	}
	return ir.NewBlock(parsed...).Args()
}

func TestASumSaysAllThatItsOperandsDo(t *testing.T) {
	ctx := newContext()
	for _, c := range [][3]string{
		{"tensor<?x2xf32>", "tensor<3x?xf32>", "tensor<3x2xf32>"},
		{"tensor<?x?xf32, #stablehlo.bounds<4, ?>>", "tensor<?x?xf32, #stablehlo.bounds<3, 5>>", "tensor<?x?xf32, #stablehlo.bounds<3, 5>>"},
		{"tensor<?xf32, #stablehlo.type_extensions<bounds = [4]>>", "tensor<?xf32>", "tensor<?xf32, #stablehlo.bounds<4>>"},
		{"tensor<?xf32, #stablehlo.bounds<4>>", "tensor<2xf32>", "tensor<2xf32>"},
		{"tensor<2x!quant.uniform<i8:f32, 1.0>>", "tensor<2x!quant.uniform<i8:f32, 2.0>>", "tensor<2x!quant.uniform<i8:f32, 1.0>>"},
		{"tensor<2xf32, #sparse_tensor.encoding<{x}>>", "tensor<2xf32>", "tensor<2xf32>"},
	} {
		operands := valuesOf(t, ctx, c[0], c[1])
		sum := stablehlo.NewAddOp(ir.NewBuilder(ctx), ir.Location{}, operands[0], operands[1])
		assert.Equal(t, c[2], sum.ResultType().String())
		assert.NoError(t, sum.Verify())
	}
}

func TestBoundsAreCheckedInTextAndInGo(t *testing.T) {
	ctx := newContext()
	_, err := text.ParseType(ctx, "tensor<?x?xf32, #stablehlo.bounds<3>>")
	assert.ErrorContains(t, err, "needs as many bounds")

	static := ir.NewTensorType(ctx.Float(num.F32), 3).WithEncoding(stablehlo.NewBoundsAttr(ctx, []int64{3}))
	assert.ErrorContains(t, ir.Verify(stablehlo.NewIotaOp(ir.NewBuilder(ctx), ir.Location{}, 0, static)), "dimension 0 is static")
}

func TestInferResultsGoesByTheRegions(t *testing.T) {
	ctx, loc := newContext(), ir.Location{}
	b, values := ir.NewBuilder(ctx), valuesOf(t, ctx, "tensor<i1>", "tensor<2xf32>", "!stablehlo.token")
	choice := stablehlo.NewIfOp(b, loc, values[0])
	assert.ErrorContains(t, stablehlo.InferResults(choice), "no type follows")
	for _, branch := range choice.Operation().Regions() {
		_, inside := b.NewBlock(branch)
		stablehlo.NewReturnOp(inside, loc, values[1:]...)
	}
	require.NoError(t, stablehlo.InferResults(choice))
	assert.Equal(t, ir.TypesOf(values[1:]), ir.TypesOf(choice.Results()))

	assert.ErrorContains(t, stablehlo.InferResults(stablehlo.NewNotOp(b, loc, values[0])), "do not follow from regions")
}

func TestAWrongReduceIsLeftToTheVerifier(t *testing.T) {
	ctx := newContext()
	values := valuesOf(t, ctx, "tensor<2xf32>", "tensor<f32>")
	result := stablehlo.Reduce(ir.NewBuilder(ctx), ir.Location{}, values[0], values[1], []int64{1}, func(_ *ir.Builder, x, _ *ir.Value) *ir.Value { return x })
	assert.ErrorContains(t, result.DefiningOp().Def().Verify(result.DefiningOp()), "dimensions")
}

func TestWhileIsGenericWhereItsSyntaxWouldLoseAType(t *testing.T) {
	const loop = `func.func @f(%x: tensor<2xf32>, %p: tensor<i1>) {
		%r = "stablehlo.while"(%x) ({
		^bb0(%a: CARRIED):
			stablehlo.return %p : tensor<i1>
		}, {
		^bb0(%b: tensor<2xf32>):
			stablehlo.return %b : tensor<2xf32>
		}) : (tensor<2xf32>) -> tensor<2xf32>
		return
	}`
	for carried, want := range map[string]string{"tensor<2xf32>": "stablehlo.while(%iterArg = %arg0)", "tensor<?xf32>": `"stablehlo.while"(%arg0)`} {
		module, err := text.Parse(newContext(), "in.mlir", strings.Replace(loop, "CARRIED", carried, 1))
		require.NoError(t, err)
		assert.Contains(t, text.Format(module), want)
	}
}

// The hook of reduce gives the parser the result types of an interned function type.
func TestTheNextOpLeavesAHooksTypesAlone(t *testing.T) {
	const sum = "stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>\n"
	module, err := text.Parse(newContext(), "in.mlir", "func.func @f(%x: tensor<2xf32>, %z: tensor<f32>) {\n"+
		"%a = "+sum+"%b = stablehlo.negate %x : tensor<2xf32>\n%c = "+sum+"return\n}")
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(text.Format(module), "-> tensor<f32>"))
}
