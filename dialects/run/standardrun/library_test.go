package standardrun_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/kernel"
	"github.com/opgen/opgen/dialects/math"
	"github.com/opgen/opgen/dialects/run/standardrun"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/dialects/ub"
	"github.com/opgen/opgen/internal/testing/runtest"
)

func TestOnlyStructureHasNoMeaningOfItsOwn(t *testing.T) {
	// The interpreter knows these by their traits: containers, calls, branches, and the ends of regions.
	want := []string{
		"builtin.module", "func.func", "func.call", "func.return", "cf.br", "cf.cond_br", "cf.switch",
		"scf.condition", "scf.yield", "scf.reduce.return",
	}
	assert.ElementsMatch(t, want, runtest.WithoutMeaning(standardrun.Library(),
		builtin.Dialect(), funcs.Dialect(), cf.Dialect(), scf.Dialect(), arith.Dialect(), math.Dialect(), ub.Dialect(), kernel.Dialect()))
}

const (
	switched = `%r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %c0) -> index {
		%n = scf.index_switch %i -> index case 2 { scf.yield %c7 : index } case 0 { scf.yield %c5 : index } default { scf.yield %c1 : index }
		%shifted = arith.muli %a, %c9 : index
		%next = arith.addi %shifted, %n : index
		scf.yield %next : index }
		`
	reduced = `%r = scf.parallel (%i, %j) = (%minus, %c1) to (%c4, %c3) step (%c2, %c1) init (%c5) -> index {
		%p = arith.muli %i, %j : index
		scf.reduce(%p : index) { ^bb(%a: index, %b: index): %s = arith.addi %a, %b : index  scf.reduce.return %s : index } }
		`
	indirect = "%f = func.constant @twice : (index) -> index\n%r = func.call_indirect %f(%c4) : (index) -> index\n"
)

func TestControl(t *testing.T) {
	const give = "return %r : index"
	runtest.Values(t, []runtest.Case{
		{Body: switched + give, Want: "3790 : index"},
		{Body: reduced + give, Want: "14 : index"},
		{Body: indirect + give, Want: "8 : index"},
		{Body: "%t = arith.constant true\ncf.assert %t, \"no\"\nreturn %t : i1", Want: "true"},
		{Body: `%end = arith.constant 9223372036854775807 : index
			%r = scf.parallel (%i) = (%c1) to (%end) step (%end) init (%c0) -> index {
			scf.reduce(%c1 : index) { ^bb(%a: index, %b: index): %s = arith.addi %a, %b : index  scf.reduce.return %s : index } }
			` + give, Want: "1 : index"},
		{Body: `%r = scf.for unsigned %i = %c0 to %c4 step %minus iter_args(%a = %c0) -> index { scf.yield %c3 : index }
			` + give, Want: "3 : index"},
	})
}

func TestControlLikePeer(t *testing.T) {
	const give = "%wide = arith.index_cast %r : index to i64\nreturn %wide : i64"
	runtest.LikePeer(t, switched+give, reduced+give, indirect+give)
}

func TestLanesAndBits(t *testing.T) {
	runtest.Values(t, []runtest.Case{
		{Body: `%v = kernel.constant dense<[1, 2, 3]> : vector<3xsi8>
			%p = ub.poison : vector<2xsi8>
			%j = kernel.join %p, %v, %v : vector<2xsi8>, vector<3xsi8>, vector<3xsi8>
			%r = kernel.slice %j[3] : vector<8xsi8> to vector<3xsi8>
			return %r : vector<3xsi8>`, Want: "dense<[2, 3, 1]> : vector<3xsi8>"},
		{Body: `%v = arith.constant dense<-1> : vector<2xi8>
			%r:2 = builtin.unrealized_conversion_cast %v, %minus : vector<2xi8>, index to vector<2xui8>, i64
			return %r#0, %r#1 : vector<2xui8>, i64`, Want: "dense<255> : vector<2xui8>; -1 : i64"},
	})
}

func TestFloats(t *testing.T) {
	runtest.Values(t, []runtest.Case{
		{Body: `%x = arith.constant dense<[-1.0, 2.0, -2.0, 0.0]> : vector<4xf16>
			%n = arith.constant dense<[9007199254740993, -2, 3, 0]> : vector<4xi64>
			%r = math.fpowi %x, %n : vector<4xf16>, vector<4xi64>
			return %r : vector<4xf16>`, Want: "dense<[-1.000000e+00, 2.500000e-01, -8.000000e+00, 1.000000e+00]> : vector<4xf16>"},
		{Body: "%x = arith.constant 3.0 : f32\n%n = arith.constant 4 : i8\n%r = math.fpowi %x, %n : f32, i8\nreturn %r : f32", Want: "8.100000e+01 : f32"},
		{Body: "%x = arith.constant -2.0 : f128\n%n = arith.constant -3 : i8\n%r = math.fpowi %x, %n : f128, i8\nreturn %r : f128", Want: "-1.250000e-01 : f128"},
		{Body: `%x = arith.constant dense<[1.5, -6.0]> : vector<2xf4E2M1FN>
			%s = arith.constant dense<[7.9, 0.5]> : vector<2xf32>
			%r = arith.scaling_extf %x, %s : vector<2xf4E2M1FN>, vector<2xf32> to vector<2xf32>
			return %r : vector<2xf32>`, Want: "dense<[6.000000e+00, -3.000000e+00]> : vector<2xf32>"},
		{Body: `%x = arith.constant 9.0 : f32
			%s = arith.constant 4.0 : f8E8M0FNU
			%r = arith.scaling_truncf %x, %s upward : f32, f8E8M0FNU to f4E2M1FN
			return %r : f4E2M1FN`, Want: "3.000000e+00 : f4E2M1FN"},
		{Body: "%x = arith.constant 1.0e10 : f32\n%r = arith.truncf %x upward fastmath<ninf> : f32 to f16\nreturn %r : f16", Want: "#ub.poison"},
	})
}

func TestRoundingModes(t *testing.T) {
	modes := []string{"to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"}
	for _, c := range []struct {
		in, from, to string
		width        int
		bits         [5]string
	}{
		{"2049.0", "f32", "f16", 16, [5]string{"6800", "6800", "6801", "6800", "6801"}},
		{"-2049.0", "f32", "f16", 16, [5]string{"E800", "E801", "E800", "E800", "E801"}},
		{"2049.5", "f32", "f16", 16, [5]string{"6801", "6800", "6801", "6800", "6801"}},
		{"1.0e9", "f32", "f16", 16, [5]string{"7C00", "7BFF", "7C00", "7BFF", "7C00"}},
		{"-1.0e-20", "f32", "f16", 16, [5]string{"8000", "8001", "8000", "8000", "8000"}},
		{"1.0e3", "f32", "f8E4M3FN", 8, [5]string{"7F", "7E", "7F", "7E", "7F"}},
		{"100.0", "f32", "f4E2M1FN", 4, [5]string{"7", "7", "7", "7", "7"}},
		{"0x3FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF", "f128", "f80", 80,
			[5]string{"40008000000000000000", "3FFFFFFFFFFFFFFFFFFF", "40008000000000000000", "3FFFFFFFFFFFFFFFFFFF", "40008000000000000000"}},
	} {
		for i, mode := range modes {
			runtest.Values(t, []runtest.Case{{Want: "true", Body: fmt.Sprintf(`%%x = arith.constant %[1]s : %[2]s
				%%r = arith.truncf %%x %[3]s : %[2]s to %[4]s
				%%bits = arith.bitcast %%r : %[4]s to i%[5]d
				%%want = arith.constant 0x%[6]s : i%[5]d
				%%same = arith.cmpi eq, %%bits, %%want : i%[5]d
				return %%same : i1`, c.in, c.from, mode, c.to, c.width, c.bits[i])}})
		}
	}
}

func TestFaults(t *testing.T) {
	runtest.Faults(t, []runtest.Case{
		{Body: "%f = arith.constant false\ncf.assert %f, \"100% wrong\"", Want: "'cf.assert' op failed: 100% wrong"},
		{Body: "%f = ub.poison : i1\ncf.assert %f, \"no\"", Want: "depends on poison"},
		{Body: "ub.unreachable\n^next:", Want: "'ub.unreachable' op was reached"},
		{Body: "%f = ub.poison : () -> ()\nfunc.call_indirect %f() : () -> ()", Want: "calls poison"},
		{Body: "scf.index_switch %poison default {}", Want: "depends on poison"},
		{Body: "scf.for %i = %c0 to %c4 step %c0 {}", Want: "'scf.for' op needs a positive step"},
		{Body: "%s = arith.subi %c1, %c3 : index\nscf.for %i = %c0 to %c4 step %s {}", Want: "'scf.for' op needs a positive step"},
		{Body: "%s = arith.subi %c1, %c1 : index\nscf.parallel (%i) = (%c0) to (%c4) step (%s) {}", Want: "needs a positive step, but has 0"},
		{Body: "scf.forall (%i) = (0) to (4) step (%minus) {}", Want: "needs a positive step, but has -1"},
		{Body: "scf.forall (%i) in (%poison) {}", Want: "depends on poison"},
		{Body: "%r = builtin.unrealized_conversion_cast %c1 : index to i32", Want: "only between types of the same bits"},
		{Body: "%t = tensor.empty(%c2) : tensor<?xi8>\n%r = builtin.unrealized_conversion_cast %t : tensor<?xi8> to vector<3xi8>", Want: "the shape [2] does not fit"},
	})
}
