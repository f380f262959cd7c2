package opt_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

const twoFunctions = `func.func @f(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %r = arith.subi %same, %y : i32
  return %r : i32
}
func.func @g(%p: !llvm.ptr) { return }`

func swap(op arith.SubIOp, r *rewrite.Rewriter) bool {
	op.Operation().SetOperands(op.Rhs(), op.Lhs())
	r.Modified(op)
	return true
}

func breakDown(op arith.SubIOp, _ *rewrite.Rewriter) bool {
	return op.Lhs().DefiningOp().Next().Next().Next().Next().HasUses()
}

func runFaulty(input string, args ...string) (status int, stderr string) {
	greedy := func(p rewrite.Pattern) pass.Func {
		return func(op *ir.Operation) error {
			rewrite.Greedily(op, rewrite.NewPatternSet(p))
			return nil
		}
	}
	tool := newTool()
	tool.Passes = append(tool.Passes,
		pass.Pass{Name: "restless", Run: greedy(rewrite.For(swap))}, pass.Pass{Name: "broken", Run: greedy(rewrite.For(breakDown))},
		pass.Pass{Name: "refuse", Run: func(*ir.Operation) error { return errors.New("refused") }},
		pass.Pass{Name: "swap", Run: func(root *ir.Operation) error {
			for op := range ir.WalkAs[arith.SubIOp](root) {
				swap(op, rewrite.NewRewriter(root.Context()))
			}
			return nil
		}})
	var out, errs strings.Builder
	return tool.Run(args, strings.NewReader(input), &out, &errs), errs.String()
}

func TestDumps(t *testing.T) {
	for flags, want := range map[string]string{
		"--mlir-print-ir-before=cse":                              "Before cse",
		"--mlir-print-ir-after=cse --mlir-print-ir-before=refuse": "After cse,Before refuse",
		"--mlir-print-ir-after-all":                               "After canonicalize,After cse,After refuse Failed",
		"--mlir-print-ir-after-all --mlir-print-ir-after-change":  "After canonicalize",
		"--mlir-print-ir-after-failure":                           "After refuse Failed",
	} {
		_, stderr := runFaulty(twoFunctions, append(strings.Fields(flags), "--canonicalize", "--cse", "--refuse")...)
		var got []string
		for line := range strings.Lines(stderr) {
			if title, ok := strings.CutPrefix(line, "// -----// IR Dump "); ok {
				got = append(got, strings.TrimSuffix(title, " //----- //\n"))
			}
		}
		assert.Equal(t, want, strings.Join(got, ","), flags)
	}
}

func TestFaultsOfPassesAreNamed(t *testing.T) {
	for flags, want := range map[string]string{
		"--canonicalize --trace-patterns": `^<stdin>:3:11: note: the pattern 'arith/canonicalize#1' rewrote 'arith.addi'\n$`,
		"--restless":                      `^<stdin>:4:8: warning: .* keep undoing each other: opt_test.swap\n$`,
		"--broken":                        `^<stdin>:4:8: error: the pattern 'opt_test.breakDown' in the pass 'broken' panicked on 'arith.subi': .*nil pointer(?s).*debug_test.go`,
		"--cse --swap --check-passes": `(?s)warning: the pass 'cse' was not checked on 'g': .*!llvm.ptr.*1:1: error: the pass 'swap' changes what 'f' does: ` +
			`for the arguments \(.*\), result #0 was .* i32 {\s+%0 = arith.subi %arg\d, %arg\d : i32\s+return`,
		"--check-passes --pass-pipeline=builtin.module(func.func(cse,swap))": "error: the pass 'swap' changes",
		"--check-passes": "needs a pass to check", "--cse --mlir-print-ir-after=csf": "'csf', which is not among", "--arg=1": "--arg needs --run",
		"--run=f --arg=1": "takes 2 arguments, but is given 1", "--run=h": "no function 'h'", "--run=f --arg=1:i8 --arg=2": "it is of type i8",
		"--random-program=1 --random-dialects=arth": "no dialect 'arth'",
	} {
		_, stderr := runFaulty(twoFunctions, strings.Fields(flags)...)
		assert.Regexp(t, want, stderr, flags)
	}
	status, stderr := runFaulty("func.func @g(%p: !llvm.ptr) { return }", "--cse", "--check-passes")
	assert.Equal(t, 1, status)
	assert.Contains(t, stderr, "error: the pass 'cse' was not checked")
}

func TestPartsOfIRHaveText(t *testing.T) {
	module, _ := text.Parse(ir.NewContext(newTool().Dialects...), "", twoFunctions)
	body := module.Region(0).Entry().First().Region(0)
	assert.Equal(t, "argument #1 of type i32 of ^bb0; %c0_i32 = arith.constant 0 : i32", fmt.Sprint(body.Entry().Arg(1), "; ", body.Entry().First().Result(0)))
	assert.Regexp(t, `^{\n\^bb0\(i32, i32\):\n  %c0_i32 = .*\n.*\n  %1 = arith.subi %0, %arg1 : i32\n.*return %1 : i32\n}$`, fmt.Sprint(body))
}
