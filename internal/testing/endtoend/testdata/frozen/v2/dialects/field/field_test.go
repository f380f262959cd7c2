package field_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/user/dialects/field"
	"github.com/opgen/opgen/dialects/toolkit"
	"github.com/opgen/opgen/ir"
)

func run(t *testing.T, input string, args ...string) string {
	var out, errs strings.Builder
	require.Zero(t, toolkit.Tool(field.Dialect()).Run(args, strings.NewReader(input), &out, &errs), errs.String())
	return out.String()
}

func TestBuildersInferShapes(t *testing.T) {
	ctx := ir.NewContext()
	input := ir.NewBlock(ir.NewTensorType(ctx.I(8), 9)).Arg(0)
	op := field.NewSmoothOp(ir.NewBuilder(ctx), ir.Location{}, input, 3)
	assert.Equal(t, "tensor<7xi8>", op.Result().Type().String())
	cost, known := op.Cost()
	assert.True(t, known)
	assert.EqualValues(t, 7, cost)
}

func TestMeaning(t *testing.T) {
	passes := []string{"program.mlir", "--inline", "--mem2reg", "--canonicalize", "--check-passes"}
	assert.Equal(t, "shown 48\n48 : i32\n", run(t, "", "program.mlir", "--run=main", "--arg=3"))
	assert.Equal(t, "shown 48\n48 : i32\n", run(t, "", append(passes, "--run=main", "--arg=3")...))
	optimized := run(t, "", passes...)
	assert.NotRegexp(t, `field\.(cell|get|set|smooth|total)`, optimized)
	assert.Contains(t, optimized, "arith.constant 15 : i32")
	assert.Contains(t, optimized, "call @report")
}

func TestRenameLowers(t *testing.T) {
	const twice = "func.func @twice(%x: i32) -> i32 { %y = field.plus %x, %x : i32  return %y : i32 }"
	assert.Contains(t, run(t, twice, "--convert-to-llvm", "--emit-llvm"), "add i32")
}

func TestBytecodeStillOpens(t *testing.T) {
	stored, err := os.ReadFile("program.mlirbc")
	require.NoError(t, err)
	want := run(t, "", "program.mlir")
	assert.Equal(t, want, run(t, string(stored)))
	assert.Equal(t, want, run(t, run(t, want, "--emit-bytecode")))
}
