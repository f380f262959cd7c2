package opt_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// functions returns enough of them to be split among several parsers and
// printers. Each is the pattern with N for its number, or what odd has for that.
func functions(pattern string, odd map[int]string) string {
	var text strings.Builder
	for i := range 300 {
		one, isOdd := odd[i]
		if !isOdd {
			one = pattern
		}
		fmt.Fprintf(&text, "%s // %s\n", strings.ReplaceAll(one, "N", fmt.Sprint(i)), strings.Repeat("-", 300))
	}
	return text.String()
}

func TestThreadsChangeNothing(t *testing.T) {
	const (
		plain = "func.func @fN(%a: i8) -> i8 {\n  %c = arith.constant {x = affine_map<() -> (N)>} 1 : i8\n  %b = arith.addi %c, %a : i8\n  return %b : i8\n}"
		ends  = "@f299"
	)
	with := func(odd map[int]string) string { return functions(plain, odd) }
	inModule := func(text string) string { return "module {\n  " + strings.ReplaceAll(text, "\n", "\n  ") + "\n}" }
	named := func(fields string) string { return `llvm.func @fN(!llvm.struct<"s", ` + fields + `>)` }
	// One function that is large enough to be verified and printed by several threads.
	large := func(odd map[int]string) string {
		var blocks strings.Builder
		for i := range 2000 {
			block := cmp.Or(odd[i], "%vN = arith.addi %a, %a {x = affine_map<() -> (N)>} : i8\nscf.execute_region { scf.yield }\ncf.br ^bN\n^bN:\n")
			blocks.WriteString(strings.ReplaceAll(block, "N", fmt.Sprint(i)))
		}
		return "func.func @f299(%a: i8) {\n" + blocks.String() + "return\n}"
	}
	const early, invalid = "%vN = arith.addi %v1999, %a : i8\n", "%vN = arith.addf %a, %a : i8\n"
	for name, c := range map[string]struct{ input, want string }{
		"plain":               {with(nil), ends},
		"one large":           {large(nil), "^bb2000:"},
		"a large, early use":  {large(map[int]string{500: early}), "does not dominate"},
		"a large, two faults": {large(map[int]string{500: early, 1500: invalid}), "'arith.addf' op needs"},
		"in a module":         {inModule(with(nil)) + "\n" + with(nil), ends},
		"not indented":        {strings.ReplaceAll(with(nil), "\n  ", "\n"), ends},
		"CRLF":                {strings.ReplaceAll(with(nil), "\n", "\r\n"), ends},
		"all invalid":         {functions("func.func @fN() -> i8 {\n  return\n}", nil), "<stdin>:899:3: error"},
		"two syntax errors":   {with(map[int]string{100: "func.func @fN(", 200: "func.func $"}), "<stdin>:501:17: error"},
		"an open region":      {with(map[int]string{100: "func.func @fN() {"}), "error: expected an operation"},
		"a value between":     {with(map[int]string{100: `%a = "a.b"() : () -> i8`}), "'%a' is defined twice"},
		"a value used first":  {with(map[int]string{60: `"a.b"(%v) : (i8) -> ()`, 200: `%v = "a.b"() : () -> i8`}), `"a.b"(%`},
		"an undefined value":  {with(map[int]string{200: `"a.b"(%v) : (i8) -> ()`}), "'%v' is never defined"},
		"an undefined block":  {with(map[int]string{200: `"a.b"()[^b] : () -> ()`}), "'^b' is not defined"},
		"a later alias":       {with(map[int]string{100: "!t = i3", 200: "func.func private @fN(!t)"}), "(i3)"},
		"a late alias":        {with(map[int]string{200: "!t = i3", 100: "func.func private @fN(!t)"}), "'!t' is not defined"},
		"late locations":      {functions(plain+" loc(#l)", nil) + `#l = loc("x":1:2)`, ends},
		"one struct":          {functions(named("(i8)"), nil), ends},
		"two structs":         {with(map[int]string{120: named("(i8)"), 170: named("opaque"), 220: named("(i1)")}), "<stdin>:847:30: error"},
		"distinct":            {functions(`"a.b"() {own = distinct[N]<>, shared = distinct[1000]<>} : () -> ()`, nil), "distinct[300]<>, shared = distinct[1]<>"},
		"two distincts":       {with(map[int]string{120: withAttr("distinct[0]<1>"), 220: withAttr("distinct[0]<2>")}), "was 1 : i64 before"},
		"resources":           {functions(withAttr("dense_resource<r> : tensor<1xi8>"), nil) + `{-# dialect_resources: {builtin: {r: "0x0100000007"}} #-}`, "0x0100000007"},
		"wide elements":       {functions(withAttr("dense<N> : tensor<1xi200>"), nil), "dense<299>"},
	} {
		for _, flag := range []string{"--mlir-print-op-generic", "--mlir-print-debuginfo", "--pass-pipeline=builtin.module(func.func(canonicalize,cse))"} {
			_, stdout, stderr := run(c.input, flag)
			_, wantOut, wantErr := run(c.input, flag, "--mlir-disable-threading")
			assert.True(t, wantOut+wantErr == stdout+stderr, "%s with %s:\n%.300s\n%.300s", name, flag, wantErr, stderr)
			if flag == "--mlir-print-debuginfo" {
				assert.True(t, strings.Contains(stdout+stderr, c.want), "%s: %.300s", name, stderr+stdout)
			}
		}
	}
}
