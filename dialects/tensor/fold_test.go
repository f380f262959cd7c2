package tensor_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/tensor"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

// values defines what the cases use. A value that is not a constant is known by the name of its op.
const values = `
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%c3 = arith.constant 3 : index
%minus = arith.constant -1 : index
%nine = arith.constant 9 : i32
%eight = arith.constant 8 : i32
%row = arith.constant dense<[7, 8]> : tensor<2xi32>
%grid = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
%columns = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
%twice = arith.constant dense<1> : tensor<2x1xindex>
%beyond = arith.constant dense<[[0], [3]]> : tensor<2x1xindex>
%cells = arith.constant dense<[[1, 2], [0, 1]]> : tensor<2x2xi32>
%shape = arith.constant dense<[3, 2]> : tensor<2xindex>
%n = "my.n"() : () -> index
%x = "my.x"() : () -> i32
%t = "my.t"() : () -> tensor<2x3xi32>
%u = "my.u"() : () -> tensor<2x3xi32>
%open = "my.open"() : () -> tensor<?x3xi32>
%unranked = "my.unranked"() : () -> tensor<*xi32>
`

const (
	border  = " { ^b(%i: index): tensor.yield %nine : i32 } : tensor<2xi32> to "
	border2 = " { ^b(%i: index, %j: index): tensor.yield %x : i32 } : tensor<2x3xi32> to tensor<2x3xi32>"
	scatter = " unique : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>"
)

// Each case gives the constant that its last op becomes, or else the op that then defines the value.
var folds = []struct{ ops, want string }{
	{"tensor.from_elements %nine, %eight, %eight, %eight : tensor<2x2xi32>", "dense<[[9, 8], [8, 8]]> : tensor<2x2xi32>"},
	{"tensor.from_elements %nine, %x : tensor<2xi32>", "tensor.from_elements"},
	{"tensor.from_elements : tensor<0x!my.thing>", "tensor.from_elements"},
	{"tensor.splat %nine : tensor<2x2xi32>", "dense<9> : tensor<2x2xi32>"},
	{"tensor.splat %nine[%c2] : tensor<?xi32>", "tensor.splat"},
	{"tensor.splat %nine : tensor<2000x2000xi32>", "tensor.splat"},
	{"tensor.generate { ^b(%i: index, %j: index): %d = arith.subi %i, %j : index tensor.yield %d : index } : tensor<2x2xindex>", "dense<[[0, -1], [1, 0]]> : tensor<2x2xindex>"},
	{"tensor.generate { ^b(%i: index): %d = arith.divui %c1, %i : index tensor.yield %d : index } : tensor<2xindex>", "tensor.generate"},
	{`tensor.generate { ^b(%i: index): "my.effect"() : () -> () tensor.yield %i : index } : tensor<2xindex>`, "tensor.generate"},

	{"tensor.rank %open : tensor<?x3xi32>", "2 : index"},
	{"tensor.rank %unranked : tensor<*xi32>", "tensor.rank"},
	{"tensor.dim %open, %c1 : tensor<?x3xi32>", "3 : index"},
	{"tensor.dim %open, %c0 : tensor<?x3xi32>", "tensor.dim"},
	{"tensor.dim %open, %c2 : tensor<?x3xi32>", "tensor.dim"},
	{"%e = tensor.empty(%c3, %n) : tensor<?x4x?xi32> tensor.dim %e, %c2 : tensor<?x4x?xi32>", "my.n"},
	{"%e = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<2x3xi32> to tensor<?xi32> tensor.dim %e, %c0 : tensor<?xi32>", "my.n"},

	{"tensor.extract %grid[%c1, %c0] : tensor<2x3xi32>", "4 : i32"},
	{"tensor.extract %grid[%c0, %c3] : tensor<2x3xi32>", "tensor.extract"},
	{"tensor.extract %grid[%c1, %minus] : tensor<2x3xi32>", "tensor.extract"},
	{"%e = tensor.from_elements %nine, %nine, %x, %nine : tensor<2x2xi32> tensor.extract %e[%c1, %c0] : tensor<2x2xi32>", "my.x"},
	{"%e = tensor.from_elements %nine, %nine, %x, %nine : tensor<2x2xi32> tensor.extract %e[%c0, %c2] : tensor<2x2xi32>", "tensor.extract"},
	{"%e = tensor.splat %x : tensor<2xi32> tensor.extract %e[%n] : tensor<2xi32>", "my.x"},
	{"%e = tensor.insert %x into %row[%n] : tensor<2xi32> tensor.extract %e[%n] : tensor<2xi32>", "my.x"},
	{"%e = tensor.insert %x into %row[%n] : tensor<2xi32> tensor.extract %e[%c0] : tensor<2xi32>", "tensor.extract"},
	{"tensor.insert %nine into %grid[%c0, %c2] : tensor<2x3xi32>", "dense<[[1, 2, 9], [4, 5, 6]]> : tensor<2x3xi32>"},
	{"tensor.insert %nine into %grid[%c0, %c3] : tensor<2x3xi32>", "tensor.insert"},

	{"tensor.extract_slice %grid[%c1, 0] [1, 2] [1, 2] : tensor<2x3xi32> to tensor<2xi32>", "dense<[4, 6]> : tensor<2xi32>"},
	{"tensor.extract_slice %grid[0, 2] [2, 3] [1, -1] : tensor<2x3xi32> to tensor<2x3xi32>", "dense<[[3, 2, 1], [6, 5, 4]]> : tensor<2x3xi32>"},
	{"tensor.extract_slice %grid[0, %c2] [1, 2] [1, 1] : tensor<2x3xi32> to tensor<2xi32>", "tensor.extract_slice"},
	{"tensor.extract_slice %t[0, 0] [2, 3] [1, 1] : tensor<2x3xi32> to tensor<2x3xi32>", "my.t"},
	{"tensor.extract_slice %open[0, 0] [%n, 3] [1, 1] : tensor<?x3xi32> to tensor<?x3xi32>", "tensor.extract_slice"},
	{"tensor.insert_slice %row into %grid[%c1, 0] [1, 2] [1, 2] : tensor<2xi32> into tensor<2x3xi32>", "dense<[[1, 2, 3], [7, 5, 8]]> : tensor<2x3xi32>"},
	{"tensor.insert_slice %row into %grid[0, 2] [1, 2] [1, -2] : tensor<2xi32> into tensor<2x3xi32>", "dense<[[8, 2, 7], [4, 5, 6]]> : tensor<2x3xi32>"},
	{"tensor.insert_slice %row into %grid[0, %c2] [1, 2] [1, 1] : tensor<2xi32> into tensor<2x3xi32>", "tensor.insert_slice"},
	{"tensor.insert_slice %row into %grid[0, 0] [1, 2] [1, 0] : tensor<2xi32> into tensor<2x3xi32>", "tensor.insert_slice"},
	{"tensor.insert_slice %u into %t[0, 0] [2, 3] [1, 1] : tensor<2x3xi32> into tensor<2x3xi32>", "my.u"},

	{"tensor.gather %grid[%columns] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>", "dense<[[3, 6], [1, 4]]> : tensor<2x2xi32>"},
	{"tensor.gather %grid[%cells] gather_dims([0, 1]) : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x1x1xi32>", "dense<[[[6]], [[2]]]> : tensor<2x1x1xi32>"},
	{"tensor.gather %grid[%beyond] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>", "tensor.gather"},
	{"tensor.scatter %cells into %grid[%columns] scatter_dims([1])" + scatter, "dense<[[0, 2, 1], [1, 5, 2]]> : tensor<2x3xi32>"},
	{"tensor.scatter %cells into %grid[%twice] scatter_dims([1])" + scatter, "tensor.scatter"},
	{"tensor.scatter %cells into %grid[%beyond] scatter_dims([1])" + scatter, "tensor.scatter"},

	{"tensor.concat dim(1) %grid, %cells : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x5xi32>", "dense<[[1, 2, 3, 1, 2], [4, 5, 6, 0, 1]]> : tensor<2x5xi32>"},
	{"tensor.concat dim(0) %t : (tensor<2x3xi32>) -> tensor<2x3xi32>", "my.t"},
	{"tensor.concat dim(0) %open, %open : (tensor<?x3xi32>, tensor<?x3xi32>) -> tensor<?x3xi32>", "tensor.concat"},
	{"tensor.pad %row low[1] high[%c2]" + border + "tensor<5xi32>", "dense<[9, 7, 8, 9, 9]> : tensor<5xi32>"},
	{"tensor.pad %row low[1] high[%c1]" + border + "tensor<5xi32>", "tensor.pad"},
	{"tensor.pad %row nofold low[1] high[2]" + border + "tensor<5xi32>", "tensor.pad"},
	{"tensor.pad %t low[0, 0] high[0, 0]" + border2, "my.t"},
	{"tensor.pad %t nofold low[0, 0] high[0, 0]" + border2, "tensor.pad"},

	{"tensor.cast %row : tensor<2xi32> to tensor<2xi32, 1>", "dense<[7, 8]> : tensor<2xi32, 1 : i64>"},
	{"tensor.cast %row : tensor<2xi32> to tensor<?xi32>", "tensor.cast"},
	{"tensor.cast %t : tensor<2x3xi32> to tensor<2x3xi32>", "my.t"},
	{"%e = tensor.cast %t : tensor<2x3xi32> to tensor<*xi32> tensor.cast %e : tensor<*xi32> to tensor<2x3xi32>", "my.t"},
	{"%e = tensor.cast %row : tensor<2xi32> to tensor<?xi32> tensor.cast %e : tensor<?xi32> to tensor<3xi32>", "tensor.cast"},
	{"%e = arith.constant dense<[1.0, -2.0]> : tensor<2xf16> tensor.bitcast %e : tensor<2xf16> to tensor<2xi16>", "dense<[15360, -16384]> : tensor<2xi16>"},
	{"%e = tensor.bitcast %t : tensor<2x3xi32> to tensor<2x3xf32> tensor.bitcast %e : tensor<2x3xf32> to tensor<2x3xi32>", "my.t"},

	{"tensor.reshape %grid(%shape) : (tensor<2x3xi32>, tensor<2xindex>) -> tensor<3x2xi32>", "dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>"},
	{"tensor.reshape %grid(%shape) : (tensor<2x3xi32>, tensor<2xindex>) -> tensor<6x1xi32>", "tensor.reshape"},
	{"tensor.reshape %open(%shape) : (tensor<?x3xi32>, tensor<2xindex>) -> tensor<?x3xi32>", "tensor.reshape"},
	{"tensor.expand_shape %row [[0, 1]] output_shape [2, 1] : tensor<2xi32> into tensor<2x1xi32>", "dense<[[7], [8]]> : tensor<2x1xi32>"},
	{"tensor.expand_shape %t [[0], [1]] output_shape [2, 3] : tensor<2x3xi32> into tensor<2x3xi32>", "my.t"},
	{"tensor.collapse_shape %grid [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>", "dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>"},
	{"tensor.collapse_shape %row [] : tensor<2xi32> into tensor<i32>", "tensor.collapse_shape"},
	{`%e = tensor.expand_shape %open [[0, 1], [2]] output_shape [%n, 2, 3] : tensor<?x3xi32> into tensor<?x2x3xi32>
	  tensor.collapse_shape %e [[0, 1], [2]] : tensor<?x2x3xi32> into tensor<?x3xi32>`, "my.open"},
	{`%s = "my.s"() : () -> tensor<?x?xi32>
	  %e = tensor.expand_shape %s [[0, 1], [2]] output_shape [%n, 2, %n] : tensor<?x?xi32> into tensor<?x2x?xi32>
	  tensor.collapse_shape %e [[0], [1, 2]] : tensor<?x2x?xi32> into tensor<?x?xi32>`, "tensor.collapse_shape"},
	{"tensor.collapse_shape %t [[0], [1]] : tensor<2x3xi32> into tensor<2x3xi32>", "my.t"},
}

func TestFolds(t *testing.T) {
	ctx := ir.NewContext(tensor.Dialect())
	ctx.AllowUnregistered(true)
	for _, c := range folds {
		module, err := text.Parse(ctx, "case", values+c.ops+` "my.use"(%n) : (index) -> ()`)
		require.NoError(t, err, c.ops)
		use := module.Operation().Region(0).Entry().Last()
		use.Use(0).Set(use.Prev().Result(0))
		require.True(t, rewrite.Greedily(module, rewrite.NewPatternSet(rewrite.CanonicalPatterns(ctx)...)), c.ops)
		require.NoError(t, ir.Verify(module), c.ops)
		origin := use.Operand(0).DefiningOp()
		got := origin.Name()
		if got == "arith.constant" {
			got = origin.Attr("value").String()
		}
		assert.Equal(t, c.want, got, c.ops)
	}
}
