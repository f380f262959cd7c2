package opt_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/opt"
)

func newTool() opt.Tool {
	return opt.Tool{Name: "tool", Dialects: all.Dialects(), Passes: all.Passes()}
}

func ExampleTool_Run() {
	input := strings.NewReader("%unused = arith.constant 1 : i8")
	opt.Tool{Dialects: all.Dialects(), Passes: all.Passes()}.Run([]string{"--canonicalize"}, input, os.Stdout, os.Stderr)
	// Output:
	// module {
	// }
}

func run(input string, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = newTool().Run(append(args, "--allow-unregistered-dialect"), strings.NewReader(input), &out, &errs)
	return status, out.String(), errs.String()
}

func withAttr(attr string) string { return `"a.b"() {x = ` + attr + `} : () -> ()` }

func nest(n int, open, middle, end string) string {
	return strings.Repeat(open, n) + middle + strings.Repeat(end, n)
}

func doubling(first, pair, use string) string {
	text := strings.ReplaceAll(first, "N", "0") + "\n"
	for i := range 64 {
		text += strings.NewReplacer("N", fmt.Sprint(i+1), "P", fmt.Sprint(i)).Replace(pair) + "\n"
	}
	return text + use
}

func TestDeepNesting(t *testing.T) {
	for name, input := range map[string]func(int) string{
		"regions":       func(n int) string { return nest(n, `"a.b"() ({`, "", "}) : () -> ()") },
		"modules":       func(n int) string { return nest(n, "module {", "", "}") },
		"scf regions":   func(n int) string { return nest(n, "scf.execute_region {", `"a.b"() : () -> ()`+"\n", "scf.yield }\n") },
		"types":         func(n int) string { return withAttr(nest(n, "tuple<", "i1", ">")) },
		"dialect types": func(n int) string { return withAttr(nest(n, "!llvm.array<1 x ", "i1", ">")) },
		"attributes":    func(n int) string { return withAttr(nest(n, "[", "1", "]")) },
		"locations":     func(n int) string { return withAttr("loc(" + nest(n, `"n"(`, "unknown", ")") + ")") },
		"parentheses":   func(n int) string { return withAttr("affine_map<(d) -> (" + nest(n, "(", "d", ")") + ")>") },
		"elements": func(n int) string {
			return withAttr("dense<" + nest(n, "[", "1", "]") + "> : tensor<" + nest(n, "1x", "i8>", ""))
		},
	} {
		status, _, stderr := run(input(2000), "--canonicalize", "--cse", "--sccp")
		assert.Zero(t, status, "%s: %.200s", name, stderr)
		_, _, stderr = run(input(100_000))
		assert.Regexp(t, `^<stdin>:1:\d+: error: the text nests more than 4096 levels deep`, stderr, name)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range [][2]string{
		{`"a.b"(%r#1000000000) : (i1) -> ()`, "'%r' is never defined"},
		{`%r:1000000000 = "a.b"() : () -> i1`, "1000000000 are named"},
		{withAttr(strings.Repeat("9", 4<<20) + " : i16777215"), "at most 262144 bits"},
		{withAttr("dense<[" + strings.Repeat("1, 2, ", 5000) + "1]> : tensor<10001xi16777215>"), "more than 64 MB"},
		{doubling("#aN = 1", "#aN = [#aP, #aP]", withAttr("#a64")), "too long to print"},
		{doubling("#aN = 1", "#aN = [#aP, #aP]", `"a.b"() {a = #a18, b = #a18, c = #a18, d = #a18, e = #a18} : () -> ()`), "too long to print"},
		{doubling("!aN = i1", "!aN = tuple<!aP, !aP>", withAttr("!a64")), "too long to print"},
		{doubling("!aN = i1", "!aN = !llvm.struct<(!aP, !aP)>", "llvm.func @f(!a64)"), "too long to print"},
		{doubling("!aN = i1", "!aN = tuple<!aP, !aP>", "func.func @f(%a: !a64) -> i1 { return %a : !a64 }"), `has tuple<.{100,600}> as operand #0`},
		{"ML\xefR\x0d", "cut short"}, {"; ModuleID = 'a.c'\n", "LLVM IR"}, {"\xff\xfem\x00", "UTF-16"},
	} {
		status, _, stderr := run(c[0])
		assert.Equal(t, 1, status, c[1])
		assert.Regexp(t, `^<stdin>:\d+:\d+: error: .*`+c[1], stderr)
		assert.Less(t, len(stderr), 2000)
	}
}

func TestABillionElementSplatFolds(t *testing.T) {
	_, stdout, _ := run(`%a = arith.constant dense<2> : tensor<1000000000xi64>
		%b = arith.muli %a, %a : tensor<1000000000xi64>
		"a.b"(%b) : (tensor<1000000000xi64>) -> ()`, "--canonicalize")
	assert.Contains(t, stdout, "arith.constant dense<4> : tensor<1000000000xi64>")
}

func TestByteOrderMarkAndCRLF(t *testing.T) {
	const input = "// a\nfunc.func @f() {\n  return\n}\n"
	_, want, _ := run(input, "--mlir-print-debuginfo")
	_, got, _ := run("\uFEFF"+strings.ReplaceAll(input, "\n", "\r\n"), "--mlir-print-debuginfo")
	assert.Contains(t, want, `"<stdin>":3:3`)
	assert.Equal(t, want, got)
}

func TestOutputs(t *testing.T) {
	status, stdout, _ := run(`"a.b"() : () -> ()`, "--emit-dot")
	assert.Zero(t, status)
	assert.Contains(t, stdout, `label="a.b\l"`)

	tool := newTool()
	tool.Outputs = []opt.Output{{Name: "emit-faults", Write: func(_ io.Writer, module *ir.Operation) error {
		return errors.Join(module.Errorf("first"), module.Errorf("second"))
	}}}
	for args, want := range map[string]string{
		"--emit-faults":                  `(?s)error: .*first.*error: .*second`,
		"--emit-faults --emit-dot":       "give either --emit-faults or --emit-dot",
		"--emit-dot --run=f":             "give either --emit-dot or --run",
		"--emit-faults --emit-dot=false": "first",
	} {
		var errs strings.Builder
		assert.NotZero(t, tool.Run(strings.Fields(args), strings.NewReader(""), io.Discard, &errs))
		assert.Regexp(t, want, errs.String())
	}
}
