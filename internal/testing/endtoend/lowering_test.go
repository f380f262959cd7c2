package endtoend_test

// This file lowers a user's dialect as docs/lowering.md shows, with the tool that init writes.

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opgen/opgen/internal/testing/peer"
)

const renames = `dialect: calc
enums:
  Order: {cases: [ult, eq, sgt]}
ops:
  when:
    operands: [condition: I1]
    results: [results: Variadic(AnyType)]
    regions: [then: SizedRegion(1), otherwise: SizedRegion(1)]
  give: {operands: [values: Variadic(AnyType)], traits: [YieldsToParent, HasParent(when)]}
  invoke: {operands: [arguments: Variadic(AnyType)], attributes: [target: FlatSymbolRefAttr], results: [results: Variadic(AnyType)]}
  test:
    operands: [a: SI32 | I32, b: TypeOf(a)]
    attributes: [order: Order]
    results: [result: I1]
    eval: match(order, ult, ult(a, b), eq, a == b, sgt, sgt(a, b))
rules:
  to_llvm:
    - calc.when => scf.if
    - calc.give => scf.yield
    - calc.invoke => func.call
    - calc.test => arith.cmpi
`

const rangeProgram = `
func.func @pick(%a: si32, %b: si32, %x: i64) -> !calc.range {
  %greater = "calc.test"(%a, %b) {order = #calc<order sgt>} : (si32, si32) -> i1
  %r = "calc.when"(%greater) ({
    %end = "calc.twice"(%x) : (i64) -> i64
    %up = "calc.range"(%x, %end) : (i64, i64) -> !calc.range
    "calc.give"(%up) : (!calc.range) -> ()
  }, {
    %none = "calc.range"(%x, %x) : (i64, i64) -> !calc.range
    "calc.give"(%none) : (!calc.range) -> ()
  }) : (i1) -> !calc.range
  return %r : !calc.range
}
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %a = kernel.constant 1 : si32
  %b = kernel.constant -1 : si32
  %x = arith.constant 10 : i64
  %y = "calc.plus"(%x, %x) : (i64, i64) -> i64
  %r = "calc.invoke"(%a, %b, %y) {target = @pick} : (si32, si32, i64) -> !calc.range
  "calc.show"(%r) : (!calc.range) -> ()
  return %zero : i32
}`

func TestAUsersDialectIsLoweredByTheStockPass(t *testing.T) {
	block := func(language string) string {
		_, rest, _ := strings.Cut(readFile(t, checkout, "docs/lowering.md"), "```"+language+"\n")
		code, _, _ := strings.Cut(rest, "```")
		return code
	}
	m := newUserModule(t)
	m.run("opgen", "init", "calc")
	m.write("defs/calc.yaml", block("yaml"))
	m.write("defs/renames.yaml", renames)
	imports := strings.ReplaceAll(`import ("@/dialects/llvm"; "@/dialects/tollvm"; "@/ir"; "@/ir/rewrite")`, "@", modulePath)
	m.write("dialects/calc/lower.go", "package calc\n"+imports+"\n"+block("go"))
	m.run("opgen", "generate", "--strict")
	m.run("go", "build", "-o", "tool", "./cmd/calc-opt")
	tool := filepath.Join(m.dir, "tool")
	m.write("program.mlir", rangeProgram)
	assert.Contains(t, m.fail(tool, "program.mlir", "--convert-to-llvm"), "program.mlir:16:8: error: 'kernel.constant' op cannot be converted to LLVM")

	// With the signs dropped by then, or still there.
	signed := strings.NewReplacer("kernel.constant 1 : si32", "builtin.unrealized_conversion_cast %zero : i32 to si32",
		"%b = kernel.constant -1 : si32", "%m = arith.constant -1 : i32\n%b = builtin.unrealized_conversion_cast %m : i32 to si32")
	m.write("signed.mlir", signed.Replace(rangeProgram))
	for _, args := range [][]string{{"program.mlir", "--convert-kernel"}, {"signed.mlir"}} {
		code := m.run(tool, append(args, "--convert-to-llvm", "--emit-llvm")...)
		assert.Equal(t, "20..40\n", peer.Run(t, code, "lli-22"))
	}
}
