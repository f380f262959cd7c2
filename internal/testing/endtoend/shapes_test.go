package endtoend_test

// This file runs specs that say their shapes and meaning, and have no Go.

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
)

// canonicalized returns what a tool prints for some IR, its errors included.
func canonicalized(tool, input string) string {
	cmd := exec.Command(tool, "--canonicalize")
	cmd.Stdin = strings.NewReader(input)
	output, _ := cmd.CombinedOutput()
	return string(output)
}

func TestShapesPage(t *testing.T) {
	m, page := newUserModule(t), readFile(t, filepath.Join(checkout, "docs/shapes.md"))
	for i, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(page, -1) {
		m.write(fmt.Sprintf("defs/grid/part%d.yaml", i), "dialect: grid\n"+block[1])
	}
	m.run("opgen", "generate", "--strict")
	tool := m.buildTool("grid")
	runs := regexp.MustCompile("(?s)```mlir\n(.*?)```\n```text\n(.*?)\n```").FindAllStringSubmatch(page, -1)
	require.Len(t, runs, strings.Count(page, "```mlir"))
	for _, run := range runs {
		assert.Contains(t, canonicalized(tool, run[1]), run[2])
	}
	assert.Contains(t, canonicalized(tool, "func.func private @f(!grid.tile<4x6xf32>)"), "needs sizes that are multiples of 4, but shape is [4, 6]")

	m.write("dialects/grid/use_test.go", `package grid
import ("testing"; "`+modulePath+`/ir")
func TestUse(t *testing.T) {
	c := ir.NewContext()
	b, args := ir.NewBuilder(c), ir.NewBlock(ir.NewTensorType(c.I(8), 2, 3), NewTileType(c, []int64{4, 8}, c.I(8))).Args()
	if row := NewRowOp(b, ir.Location{}, args[0], 1); row.ResultType().String() != "tensor<3xi8>" { t.Error(row) }
	if err := NewRowOp(b, ir.Location{}, args[0], 2).Verify(); err == nil { t.Error("a row out of range is valid") }
	if n, _ := NewTurnOp(b, ir.Location{}, args[1]).ResultType().(ir.ShapedType).NumElements(); n != 32 { t.Error(n) }
	var op Costed = NewStencilOp(b, ir.Location{}, args[0], "f", EdgeZero)
	if cost, known := op.Cost(); cost != 6 || !known { t.Error(cost, known) }
	if err := NewStencilOp(b, ir.Location{}, args[0], "f", EdgeMirror).Verify(); err == nil { t.Error("mirror is allowed") }
}`)
	m.run("go", "test", "./dialects/grid")
}

func TestArrExample(t *testing.T) {
	m := newUserModule(t)
	m.run("opgen", "init", "arr")
	m.write("defs/arr.yaml", readFile(t, peer.Shared(t, "examples/arr.yaml")))
	m.run("opgen", "generate", "--strict")
	m.run("go", "build", "-o", "tool", "./cmd/arr-opt")
	tool := filepath.Join(m.dir, "tool")
	folded := canonicalized(tool, readFile(t, peer.Shared(t, "examples/arr.mlir")))
	assert.Contains(t, folded, "arith.constant dense<[[[14, 32], [32, 77]], [[14, 32], [32, 77]]]> : tensor<2x2x2xi32>")
	assert.Equal(t, 1, strings.Count(folded, "arith.constant"))
	assert.Equal(t, 1, strings.Count(folded, "arr."))

	const a, b = "tensor<2x3xi32>", "tensor<4xi32>"
	for op, want := range map[string]string{
		"arr.permute %a [0, 0] : " + a:                                         "the order must name each dimension once, but sorted(order) is [0, 0] and dims(input) is [0, 1]",
		"arr.permute %a [0] : " + a:                                            "the order must name each dimension once",
		"arr.permute %a [0, 7] : " + a:                                         "the order must name each dimension once",
		`"arr.permute"(%a) <{order = array<i64: 1, 0>}> : (` + a + ") -> " + a: "needs the type tensor<3x2xi32> for 'result', but it is " + a,
		"arr.matmul %a, %a : " + a + ", " + a:                                  "needs depth == shape(rhs)[0], but depth is 3 and shape(rhs)[0] is 2",
		"arr.matmul %a, %b : " + a + ", " + b:                                  "for 'rhs', but its type is " + b,
		`"arr.stack"() : () -> ` + b:                                           "needs len(parts) > 0, but len(parts) is 0",
		"arr.stack %a, %b : " + a + ", " + b:                                   "needs parts.all(t, type(t) == type(parts[0])), but parts is [",
	} {
		output := canonicalized(tool, "func.func @f(%a: "+a+", %b: "+b+") {\n  %r = "+op+"\n  return\n}")
		assert.Contains(t, output, ":2:8: error: ", op)
		assert.Contains(t, output, want, op)
	}
}
