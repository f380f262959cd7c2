package all_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// structureCases has a line of the text after each "|". A "!" starts the line
// of the error; a case without one is valid. USE(x), DEF(x), BR(b...) and END
// stand for unregistered ops.
var structureCases = map[string]string{
	"undefined value":              `!USE(x)`,
	"redefined value":              `DEF(x)|!DEF(x)`,
	"redefined in a region":        `DEF(x)|"a.r"() ({|!DEF(x)|}) : () -> ()`,
	"name reused by a sibling":     `"a.r"() ({DEF(x)}, {DEF(x)}) : () -> ()`,
	"value of a closed region":     `"a.r"() ({DEF(x)}) : () -> ()|!USE(x)`,
	"undefined block":              `func.func @f() {|!BR(^b)|}`,
	"redefined block":              `func.func @f() {|END|^b:|END|!^b:|END|}`,
	"undefined alias":              `!"a.b"() {x = #nope} : () -> ()`,
	"redefined alias":              `#a = 1|!#a = 2`,
	"undefined location alias":     `!END loc(#nope)`,
	"location alias defined later": `END loc(#l)|#l = loc("f":1:2)`,
	"repeated key":                 `!"a.b"() {x, x} : () -> ()`,
	"too many names":               `!%a, %b = "a.b"() : () -> i1`,
	"too few names":                `!%a = "a.b"() : () -> (i1, i1)`,
	"result number too large":      `%a:2 = "a.b"() : () -> (i1, i1)|!"a.b"(%a#2) : (i1) -> ()`,
	"use at another type":          `DEF(x)|!"a.b"(%x) : (f32) -> ()`,
	"early use at another type":    `"a.b"(%x) : (f32) -> ()|!DEF(x)`,
	"use before definition":        `func.func @f() {|!USE(x)|DEF(x)|END|}`,
	"own result in a region":       `func.func @f() {|%x = "a.r"() ({|!USE(x)|}) : () -> i1|END|}`,
	"graph region":                 `"a.r"() ({|USE(x)|DEF(x)|}) : () -> ()`,
	"one side of a branch":         `func.func @f() {|BR(^a, ^b)|^a:|DEF(x)|BR(^b)|^b:|!USE(x)|}`,
	"nested use, not dominated":    `func.func @f() {|BR(^a, ^b)|^a:|DEF(x)|END|^b:|"a.r"() ({|!USE(x)|}) : () -> ()|}`,
	"use in an unreachable block":  `func.func @f() {|END|^a:|USE(x)|DEF(x)|END|}`,
	"unreachable definition":       `func.func @f() {|BR(^b)|^a:|DEF(x)|BR(^b)|^b:|!USE(x)|}`,
	"isolated from above":          `DEF(x)|func.func @f() {|!USE(x)|}`,
	"branch to the entry":          `!"a.r"() ({|^e:|BR(^e)|}) : () -> ()`,
	"successor in another region":  `func.func @f() {|"a.r"() ({|!BR(^b)|}) : () -> ()|^b:|END|}`,
	"terminator in the middle":     `func.func @f() {|!return|END|}`,
	"branch in the middle":         `func.func @f() {|!BR(^b)|END|^b:|END|}`,
	"no terminator":                `func.func @f() {|!%c = arith.constant 1 : i8|}`,
	"empty block":                  `!func.func @f() {|END|^b:|}`,
	"empty block of an unknown op": `"a.r"() ({|^b:|}) : () -> ()`,
	"two blocks in a module":       `!module {|END|^b:|END|}`,
	"redefined symbol":             `func.func private @f()|!func.func private @f()`,
	"one name in two tables":       `func.func private @f()|module {|func.func private @f()|}`,
	"unknown visibility":           `!module @m attributes {sym_visibility = "secret"} {}`,
	"symbol outside a table":       `func.func @f() {|!func.func private @g()|END|}`,
	"symbol of an outer table":     `func.func private @f()|module {|!func.call @f() : () -> ()|}`,
	"nested reference":             `llvm.comdat @c {|llvm.comdat_selector @s any|}|llvm.func @f() comdat(@c::@s)`,
	"wrong nested reference":       `llvm.comdat @c {|llvm.comdat_selector @s any|}|!llvm.func @f() comdat(@c::@t)`,
	"unknown op of a dialect":      `!"arith.nope"() : () -> ()`,
}

// expand returns a case's text, and the line of its error or 0.
func expand(short string) (src string, line int) {
	if before, _, invalid := strings.Cut(short, "!"); invalid {
		line = strings.Count(before, "|") + 1
	}
	src = strings.NewReplacer("|", "\n", "!", "", "END", `"a.end"() : () -> ()`).Replace(short)
	for pattern, op := range map[string]string{`USE\((\w+)\)`: `"a.use"(%$1) : (i1) -> ()`, `DEF\((\w+)\)`: `%$1 = "a.def"() : () -> i1`, `BR\((.*)\)`: `"a.br"()[$1] : () -> ()`} {
		src = regexp.MustCompile(pattern).ReplaceAllString(src, op)
	}
	return src, line
}

func TestStructuralRules(t *testing.T) {
	for name, short := range structureCases {
		src, line := expand(short)
		if _, err := text.Parse(newContext(), "in", src); line == 0 {
			assert.NoError(t, err, name)
		} else {
			assert.ErrorContains(t, err, fmt.Sprintf("in:%d:", line), name)
		}
	}
}

func TestStructuralRulesAreMLIRs(t *testing.T) {
	for name, short := range structureCases {
		src, line := expand(short)
		if _, err := peer.Try(t, src, "mlir-opt-22", "--allow-unregistered-dialect"); line == 0 {
			assert.NoError(t, err, name)
		} else if assert.Error(t, err, name) {
			assert.Regexp(t, fmt.Sprintf(`<stdin>:%d:\d+: error`, line), err.Error(), name)
		}
	}
}

// TestExamplesComeBackFromMLIR sends every example of a dialect that MLIR has through it, in both forms.
func TestExamplesComeBackFromMLIR(t *testing.T) {
	const separator = "// -----\n"
	for page, examples := range documentedExamples(t) {
		for _, generic := range []bool{false, true} {
			var printed []string
			for _, example := range examples {
				module, err := text.ParseWith(newContext(), page, example, text.ParseOptions{DefineFreeValues: true})
				require.NoError(t, err)
				printed = append(printed, format(t, module, generic)+"\n")
			}
			if slices.Contains([]string{"kernel.md", "stablehlo.md", "chlo.md"}, page) {
				continue
			}
			back := peer.Run(t, strings.Join(printed, separator), "mlir-opt-22", "--allow-unregistered-dialect", "--split-input-file", fmt.Sprint("--mlir-print-op-generic=", generic))
			assert.Equal(t, printed, strings.Split(back, separator), page)
		}
	}
}

func format(t testing.TB, module *ir.Operation, generic bool) string {
	var out strings.Builder
	require.NoError(t, text.Print(&out, module, text.PrintOptions{Generic: generic}))
	return out.String()
}
