package cf_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/ub"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

func parse(src string) (*ir.Operation, error) {
	return text.Parse(ir.NewContext(arith.Dialect(), cf.Dialect(), funcs.Dialect(), ub.Dialect()), "test", src)
}

func TestCasesPrintWithoutSignWhereMLIRReadsThat(t *testing.T) {
	for _, c := range []struct{ flag, written, printed string }{
		{"i1", "-1", "1"},
		{"i8", "-0", "0"},
		{"si8", "-1", "255"},
		{"i32", "-7", "4294967289"},
		{"i63", "-1", "9223372036854775807"},
		{"i64", "9223372036854775807", "9223372036854775807"},
		{"i64", "-7", "-7"},
		{"ui64", "18446744073709551615", "-1"},
		{"i80", "-7", "-7"},
		{"i80", "147573952589676412928", "147573952589676412928"},
	} {
		module, err := parse(fmt.Sprintf("func.func @f(%%k: %s) { cf.switch %%k : %[1]s, [default: ^a, %s: ^a] ^a: return }", c.flag, c.written))
		require.NoError(t, err)
		assert.Contains(t, text.Format(module), " "+c.printed+": ^bb1")
		irtest.RoundTrip(t, module)
	}
}

func TestCaseValuesMustMatchTheSwitch(t *testing.T) {
	for values, want := range map[string]string{
		"": "has 0 for 1",
		"case_values = dense<1> : vector<2xi32>,":   "has 2 for 1",
		"case_values = dense<1> : vector<1xi64>,":   "of type i64",
		"case_values = dense<1.0> : vector<1xf32>,": "case_values",
	} {
		_, err := parse(`func.func @f(%k: i32) {
			"cf.switch"(%k)[^a, ^a] <{` + values + ` case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
		^a: return }`)
		assert.ErrorContains(t, err, want)
	}
}

func TestGenericFormOfOlderVersions(t *testing.T) {
	for _, attrs := range []string{
		"{operand_segment_sizes = array<i32: 1, 0, 0>}",
		"<{operand_segment_sizes = array<i32: 1, 0, 0>}>",
		"<{operandSegmentSizes = array<i32: 1, 0, 0>}> {operandSegmentSizes = array<i32: 9>}",
	} {
		module, err := parse(`func.func @f(%c: i1) { "cf.cond_br"(%c)[^a, ^a] ` + attrs + ` : (i1) -> () ^a: return }`)
		require.NoError(t, err)
		assert.Contains(t, text.Format(module), "cf.cond_br %arg0, ^bb1, ^bb1\n")
	}
}

func TestCanonicalize(t *testing.T) {
	const head = "func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {\n"
	for before, after := range map[string]string{
		`%t = arith.constant true  cf.assert %t, "never"  cf.assert %c, "maybe"  return %a : i32`:                                                   `cf.assert %c, "maybe"  return %a : i32`,
		`%f = arith.constant false  cf.assert %f, "always"  return %a : i32`:                                                                        `%f = arith.constant false  cf.assert %f, "always"  return %a : i32`,
		"%f = arith.constant false  cf.cond_br %f, ^r(%a : i32), ^r(%b : i32)  ^r(%x: i32): return %x : i32":                                        "return %b : i32",
		"%k = arith.constant -1 : i8  cf.switch %k : i8, [default: ^r(%a : i32), 1: ^r(%a : i32), 255: ^r(%b : i32)]  ^r(%x: i32): return %x : i32": "return %b : i32",
		"%k = arith.constant 2 : i8  cf.switch %k : i8, [default: ^r(%a : i32), 1: ^r(%b : i32)]  ^r(%x: i32): return %x : i32":                     "return %a : i32",

		"cf.br ^r {my.note}  ^r: return %a : i32":                        "return %a : i32",
		"cf.cond_br %c, ^x, ^y  ^x: ub.unreachable  ^y: return %b : i32": "return %b : i32",
		"cf.cond_br %c, ^x, ^y  ^x: return %a : i32  ^y: ub.unreachable": "return %a : i32",

		"cf.cond_br %c, ^r(%a : i32), ^r(%b : i32)  ^r(%x: i32): return %x : i32": "%x = arith.select %c, %a, %b : i32  return %x : i32",

		// The second test of a condition is known only where one outcome of the first leads.
		"cf.cond_br %c, ^x, ^y  ^x: cf.cond_br %c, ^z, ^y  ^z: return %a : i32  ^y: return %b : i32":     "cf.cond_br %c, ^z, ^y  ^z: return %a : i32  ^y: return %b : i32",
		`cf.cond_br %c, ^x, ^y  ^x: cf.assert %c, "x"  cf.br ^y  ^y: cf.assert %c, "y"  return %b : i32`: `cf.assert %c, "y"  return %b : i32`,

		// A case like the default goes, and still hides a later one for its value.
		"cf.switch %a : i32, [default: ^x, 1: ^x, 1: ^y, 2: ^y]  ^x: return %a : i32  ^y: return %b : i32": "cf.switch %a : i32, [default: ^x, 2: ^y]  ^x: return %a : i32  ^y: return %b : i32",

		"cf.switch %a : i32, [default: ^x, 1: ^s]  ^s: cf.switch %a : i32, [default: ^x, 1: ^y]  ^x: return %a : i32  ^y: return %b : i32": "cf.switch %a : i32, [default: ^x, 1: ^y]  ^y: return %b : i32  ^x: return %a : i32",
		"cf.switch %a : i32, [default: ^s, 1: ^y]  ^s: cf.switch %a : i32, [default: ^x, 1: ^y]  ^x: return %a : i32  ^y: return %b : i32": "cf.switch %a : i32, [default: ^x, 1: ^y]  ^x: return %a : i32  ^y: return %b : i32",
	} {
		got, err := parse(head + before + "}")
		require.NoError(t, err)
		want, err := parse(head + after + "}")
		require.NoError(t, err)
		require.True(t, rewrite.Greedily(got, rewrite.NewPatternSet(rewrite.CanonicalPatterns(got.Context())...)))
		assert.Equal(t, text.Format(want), text.Format(got))
	}
}
