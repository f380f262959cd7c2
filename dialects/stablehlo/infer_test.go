package stablehlo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/stablehlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func TestBuildersInferShapesAndBounds(t *testing.T) {
	ctx, block := ir.NewContext(stablehlo.Dialect()), ir.NewBlock()
	var loc ir.Location
	b := ir.NewBuilder(ctx).At(ir.AtEnd(block))
	value := func(written string) *ir.Value {
		parsed, err := text.ParseType(ctx, written)
		require.NoError(t, err)
		return block.AddArg(parsed, loc)
	}
	rows, matrix, zero := value("tensor<?x3xf32, #stablehlo.bounds<5, ?>>"), value("tensor<3x4xf32>"), value("tensor<f32>")
	one, zeros := []*ir.Value{rows}, []*ir.Value{zero}
	for want, op := range map[string]ir.Op{
		"tensor<3x?xf32, #stablehlo.bounds<?, 5>>":  stablehlo.NewTransposeOp(b, loc, rows, []int64{1, 0}),
		"tensor<?x3xf32, #stablehlo.bounds<10, ?>>": stablehlo.NewConcatenateOp(b, loc, []*ir.Value{rows, rows}, 0),
		"tensor<?x4xf32, #stablehlo.bounds<11, ?>>": stablehlo.NewPadOp(b, loc, rows, zero, []int64{1, 1}, []int64{1, 0}, []int64{1, 0}),
		"tensor<2x2xf32>": stablehlo.NewSliceOp(b, loc, rows, []int64{0, 0}, []int64{2, 3}, []int64{1, 2}),
		"tensor<?x4xf32>": stablehlo.NewDotOp(b, loc, rows, matrix),
		// The regions of these are still empty.
		"tensor<?xf32, #stablehlo.bounds<5>>":      stablehlo.NewReduceOp(b, loc, one, zeros, []int64{1}),
		"tensor<?x2xf32, #stablehlo.bounds<4, ?>>": stablehlo.NewReduceWindowOp(b, loc, one, zeros, []int64{2, 2}),
		"tensor<3x4xf32>":                          stablehlo.NewSortOp(b, loc, matrix),
	} {
		require.Equal(t, 1, op.Operation().NumResults(), op.Operation().Name())
		assert.Equal(t, want, op.Operation().Result(0).Type().String())
	}
}

func TestOnlyWhatCannotFailIsSpeculated(t *testing.T) {
	for op, want := range map[string]bool{
		"%r = stablehlo.reverse %a, dims = [0] : tensor<4xf32>":                                              true,
		"%r = stablehlo.reverse %a, dims = [0] : (tensor<4xf32>) -> tensor<?xf32>":                           true,
		"%r = stablehlo.reverse %a, dims = [0] : (tensor<?xf32>) -> tensor<4xf32>":                           false,
		"%r = stablehlo.reverse %a, dims = [0] : (tensor<?xf32>) -> tensor<?xf32, #stablehlo.bounds<4>>":     false,
		"%r = stablehlo.dot %a, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>":                      true,
		"%r = stablehlo.dot %a, %b : (tensor<2x?xf32>, tensor<3xf32>) -> tensor<2xf32>":                      false,
		"%r = stablehlo.concatenate %a, %b, dim = 0 : (tensor<2x?xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>": false,
		"%r = stablehlo.concatenate %a, %b, dim = 0 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>": true,
		"%r = stablehlo.slice %a [0:2] : (tensor<4xf32>) -> tensor<2xf32>":                                   true,
		"%r = stablehlo.slice %a [0:2] : (tensor<?xf32, #stablehlo.bounds<4>>) -> tensor<2xf32>":             false,
		`%r = stablehlo.unary_einsum %a, config = "ab->a" : (tensor<4xf32>) -> tensor<4xf32>`:                false,
	} {
		module, err := text.ParseWith(ir.NewContext(stablehlo.Dialect()), "", op, text.ParseOptions{DefineFreeValues: true})
		require.NoError(t, err)
		assert.Equal(t, want, module.Region(0).Entry().Last().IsSpeculatable(), op)
	}
}
