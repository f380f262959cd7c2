package cf_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/text"
)

func parse(src string) (*ir.Operation, error) {
	return text.Parse(ir.NewContext(cf.Dialect(), funcs.Dialect()), "test", src)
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
