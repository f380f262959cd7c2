package memref_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

// values defines what the cases use. A value that is not a constant is known by the name of its op.
const values = `
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%n = "my.n"() : () -> index
%m = "my.m"() : () -> memref<2x2xf32>
%open = "my.open"() : () -> memref<?x3xf32, strided<[?, 2], offset: 5>>
%unranked = "my.unranked"() : () -> memref<*xf32>
`

const (
	open     = "memref<?x3xf32, strided<[?, 2], offset: 5>>"
	metadata = "memref.extract_strided_metadata %open : " + open + " -> memref<f32>, index, index, index, index, index"
	same     = " : memref<2x2xf32> to memref<2x2xf32>"
)

// Each case gives the constant that a result of its last op becomes, or else the op that then defines the value.
var folds = []struct {
	ops    string
	result int
	want   string
}{
	{"memref.rank %m : memref<2x2xf32>", 0, "2 : index"},
	{"memref.rank %unranked : memref<*xf32>", 0, "memref.rank"},
	{"memref.dim %open, %c1 : " + open, 0, "3 : index"},
	{"memref.dim %open, %c0 : " + open, 0, "memref.dim"},
	{"memref.dim %open, %c2 : " + open, 0, "memref.dim"},
	{"%a = memref.alloc(%c1, %n) : memref<?x4x?xf32> memref.dim %a, %c2 : memref<?x4x?xf32>", 0, "my.n"},
	{"%v = memref.subview %m[0, 0] [1, %n] [1, 1] : memref<2x2xf32> to memref<?xf32> memref.dim %v, %c0 : memref<?xf32>", 0, "my.n"},

	{metadata, 0, "memref.extract_strided_metadata"},
	{metadata, 1, "5 : index"},
	{metadata, 2, "memref.extract_strided_metadata"},
	{metadata, 3, "3 : index"},
	{metadata, 4, "memref.extract_strided_metadata"},
	{metadata, 5, "2 : index"},

	{"memref.cast %m" + same, 0, "my.m"},
	{"memref.cast %m : memref<2x2xf32> to memref<?x2xf32>", 0, "memref.cast"},
	{"%u = memref.cast %m : memref<2x2xf32> to memref<*xf32> memref.cast %u : memref<*xf32> to memref<2x2xf32>", 0, "my.m"},
	{"memref.memory_space_cast %m" + same, 0, "my.m"},
	{"memref.subview %m[0, 0] [2, 2] [1, 1]" + same, 0, "my.m"},
	{"memref.subview %open[0, 0] [%n, 3] [1, 1] : " + open + " to " + open, 0, "memref.subview"},
	{"memref.transpose %m (i, j) -> (i, j)" + same, 0, "my.m"},
	{`%s = "my.s"() : () -> memref<?x?xf32, strided<[?, ?]>>
	  memref.transpose %s (i, j) -> (j, i) : memref<?x?xf32, strided<[?, ?]>> to memref<?x?xf32, strided<[?, ?]>>`, 0, "memref.transpose"},
	{"memref.collapse_shape %m [[0], [1]] : memref<2x2xf32> into memref<2x2xf32>", 0, "my.m"},
	{`%e = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 1, 2] : memref<2x2xf32> into memref<2x1x2xf32>
	  memref.collapse_shape %e [[0, 1], [2]] : memref<2x1x2xf32> into memref<2x2xf32>`, 0, "my.m"},
	{"memref.expand_shape %m [[0], [1]] output_shape [2, 2] : memref<2x2xf32> into memref<2x2xf32>", 0, "my.m"},
}

func TestFolds(t *testing.T) {
	ctx := ir.NewContext(memref.Dialect())
	ctx.AllowUnregistered(true)
	for _, c := range folds {
		module, err := text.Parse(ctx, "case", values+c.ops+` "my.use"(%n) : (index) -> ()`)
		require.NoError(t, err, c.ops)
		use := module.Operation().Region(0).Entry().Last()
		use.Use(0).Set(use.Prev().Result(c.result))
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
