package endtoend_test

// This file runs users' dialects, and tests passes on random programs of them.

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opgen/opgen/internal/testing/peer"
)

func TestRunningPage(t *testing.T) {
	m, page := newUserModule(t), readFile(t, checkout, "docs/running.md")
	for i, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(page, -1) {
		m.write(fmt.Sprintf("defs/imp/part%d.yaml", i), block[1])
	}
	m.write("defs/imp/hooked.yaml", "dialect: imp\nops: {say: {operands: [x: I32], hooks: [run]}, "+
		"pun: {operands: [h: VarType], results: [r: F32], memory: {load: h}}, put: {operands: [h: VarType, v: I32], traits: [Reads(h)], memory: {store: v, to: h}}}")
	assert.Contains(t, m.fail("opgen", "generate"), "func runSayOp(op SayOp, f *interp.Frame, operands []interp.Value) []interp.Value")
	m.write("dialects/imp/say.go", `package imp
import ("fmt"; "`+modulePath+`/ir/interp")
func runSayOp(op SayOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	fmt.Fprintln(f.Output(), "says", f.Int(operands[0], op.X().Type()))
	return nil
}`)
	m.run("opgen", "generate", "--strict")
	tool, example := m.buildTool("imp"), regexp.MustCompile("(?s)```mlir\n(.*?)```\n```text\n(.*?)```").FindStringSubmatch(page)
	m.write("odd.mlir", example[1])
	assert.Equal(t, example[2], m.run(tool, "odd.mlir", "--run=main"))
	m.write("say.mlir", "func.func @f(%x: i32) { \"imp.say\"(%x) : (i32) -> ()\n return }")
	assert.Equal(t, "says -4\n", m.run(tool, "say.mlir", "--run=f", "--arg=-4"))
	m.write("slips.mlir", `func.func @f(%x: i32, %y: i32) -> i32 { %h = imp.var %x : i32
"imp.put"(%h, %y) : (!imp.var<i32>, i32) -> ()
%r = imp.get %h : <i32> return %r : i32 }
func.func @g(%x: i32) -> f32 { %h = imp.var %x : i32 %r = "imp.pun"(%h) : (!imp.var<i32>) -> f32 return %r : f32 }`)
	assert.Equal(t, "2 : i32\n", m.run(tool, "slips.mlir", "--canonicalize", "--run=f", "--arg=1", "--arg=2"))
	assert.Contains(t, m.fail(tool, "slips.mlir", "--run=g", "--arg=1"), "moves a value of type f32, but its memory holds i32")

	var programs string
	for seed := range 12 {
		programs += m.run(tool, "--random-program="+strconv.Itoa(seed), "--random-dialects=imp,arith", "--cse", "--check-passes")
	}
	for _, op := range []string{"imp.repeat", "imp.when", "imp.get", "imp.set", "imp.say"} {
		assert.Contains(t, programs, op)
	}
}

func TestASwappedOperandIsCaught(t *testing.T) {
	m := newUserModule(t)
	m.write("defs/calc.yaml", readFile(t, peer.Shared(t, "examples/calc.yaml")))
	m.run("opgen", "generate")
	m.write("before.mlir", "func.func @f(%x: i8) -> i8 { %z = calc.constant 0 : i8\n %y = calc.add %x, %z : i8\n return %y : i8 }")
	m.write("swap_test.go", strings.ReplaceAll(`package user
import ("strings"; "testing"; "example.com/user/dialects/calc"; "MODULE/dialects/all"; "MODULE/ir"; "MODULE/ir/irtest"; "MODULE/ir/pass"; "MODULE/ir/passcheck"; "MODULE/ir/random")

var programs = irtest.Programs{Dialects: append(all.Dialects(), calc.Dialect()), Random: []string{"calc"}, Count: 300}

func swapAll(name string, held *int) pass.Func {
	return func(root *ir.Operation) error {
		for op := range root.Walk() {
			if op.Name() == name {
				op.SetOperands(op.Operand(1), op.Operand(0))
				*held = 1
			}
		}
		return nil
	}
}

func TestRightPasses(t *testing.T) {
	irtest.CheckPasses(t, programs, append([]pass.Pass{{Name: "commute", Run: swapAll("calc.add", new(int))}}, all.Passes()...)...)
	t.Setenv("OPGEN_UPDATE", "1")
	irtest.Golden(t, programs, "before.mlir", "after.mlir", all.Passes()[0])
	t.Setenv("OPGEN_UPDATE", "")
	irtest.Golden(t, programs, "before.mlir", "after.mlir", all.Passes()[0])
}

func TestWrongPasses(t *testing.T) {
	g, _ := random.New(ir.NewContext(programs.Dialects...), programs.Random, nil)
	for _, name := range []string{"calc.urem", "calc.lshr"} {
		holding, caught, longest := 0, 0, 0
		for seed := range uint64(100) {
			module, _ := g.Program(seed)
			held := 0
			_, err := passcheck.Check(module, "swap", swapAll(name, &held), passcheck.Options{})
			if holding += held; err != nil {
				caught, longest = caught+1, max(longest, strings.Count(ir.Errors(err)[0].Notes[0].Message, " = calc."))
			}
		}
		t.Log(name, "held", holding, "caught", caught, "longest", longest)
		if holding < 50 || caught*100 < holding*80 || longest > 6 { t.Fail() }
	}
}`, "MODULE", modulePath))
	t.Log(m.run("go", "test", "-v", "."))
	assert.NotContains(t, readFile(t, m.dir, "after.mlir"), "calc.add")
}
