package arith_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/ub"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
	"github.com/opgen/opgen/ir/transform"
)

// function returns the text of a function that returns %r.
func function(t *testing.T, body, result string, rewrite bool) string {
	source := "func.func @f(%a: i8, %b: i8, %n: index, %x: f32, %v: vector<2xi8>) -> " + result +
		" {\n" + strings.ReplaceAll(body, ";", "\n") + "\nreturn %r : " + result + "\n}"
	module, err := text.Parse(ir.NewContext(append(dialects, ub.Dialect())...), "test", source)
	require.NoError(t, err, source)
	if rewrite {
		require.NoError(t, pass.NewPipeline(ir.ModuleName, transform.Canonicalize()).Run(module, pass.Options{}))
		require.NoError(t, ir.Verify(module))
	}
	return text.Format(module)
}

// The generator checks that the rules are true. This checks that they apply
// where they should, and covers the handwritten rewrites.
func TestCanonicalize(t *testing.T) {
	// An empty after means that nothing may change.
	for name, c := range map[string]struct{ result, before, after string }{
		"merged constants keep their flags": {"i8",
			"%k = arith.constant 3 : i8; %s = arith.addi %k, %a overflow<nsw> : i8; %r = arith.addi %s, %k overflow<nsw, nuw> : i8",
			"%k = arith.constant 6 : i8; %r = arith.addi %a, %k overflow<nsw> : i8"},
		"merged constants that wrap lose nsw": {"i8",
			"%k = arith.constant 100 : i8; %s = arith.addi %a, %k overflow<nsw> : i8; %r = arith.addi %s, %k overflow<nsw> : i8",
			"%k = arith.constant -56 : i8; %r = arith.addi %a, %k : i8"},
		"a constant moves to the right of a comparison": {"i1",
			"%k = arith.constant 3 : i8; %r = arith.cmpi slt, %k, %a : i8",
			"%k = arith.constant 3 : i8; %r = arith.cmpi sgt, %a, %k : i8"},
		"a vector compared with itself": {"vector<2xi1>",
			"%r = arith.cmpi uge, %v, %v : vector<2xi8>",
			"%r = arith.constant dense<true> : vector<2xi1>"},
		"a scalar condition chooses between vectors": {"vector<2xi8>",
			"%k = arith.constant dense<[1, 2]> : vector<2xi8>; %c = arith.constant true; %r = arith.select %c, %k, %v : vector<2xi8>",
			"%r = arith.constant dense<[1, 2]> : vector<2xi8>"},
		"a scalar condition is not widened to a vector": {"vector<2xi8>",
			"%y = arith.constant dense<1> : vector<2xi8>; %z = arith.constant dense<0> : vector<2xi8>; %c = arith.cmpi eq, %a, %b : i8; %r = arith.select %c, %y, %z : vector<2xi8>", ""},
		"an unused carry": {"i8",
			"%r, %c = arith.addui_extended %a, %b : i8, i1",
			"%r = arith.addi %a, %b : i8"},
		"a used carry": {"i1", "%s, %r = arith.addui_extended %a, %b : i8, i1", ""},
		"an unused high half": {"i8",
			"%r, %h = arith.mulsi_extended %a, %b : i8",
			"%r = arith.muli %a, %b : i8"},
		"a used high half": {"i8", "%l, %r = arith.mului_extended %a, %b : i8", ""},
		"both results of a sum with zero": {"i8",
			"%k = arith.constant 0 : i8; %s, %c = arith.addui_extended %a, %k : i8, i1; %t = arith.select %c, %b, %s : i8; %r = arith.addi %t, %b : i8",
			"%r = arith.addi %a, %b : i8"},
		"both halves of a product with one": {"i8",
			"%k = arith.constant 1 : i8; %l, %h = arith.mului_extended %a, %k : i8; %s = arith.subi %l, %h : i8; %r = arith.addi %s, %b : i8",
			"%r = arith.addi %a, %b : i8"},
		"the high half of a wide product": {"i8",
			"%k = arith.constant 8 : i16; %y = arith.extsi %a : i8 to i16; %z = arith.extsi %b : i8 to i16; %p = arith.muli %y, %z : i16; %h = arith.shrui %p, %k : i16; %r = arith.trunci %h : i16 to i8",
			"%l, %r = arith.mulsi_extended %a, %b : i8"},
		"an integer against a fraction": {"i1",
			"%k = arith.constant -2.5 : f32; %f = arith.sitofp %a : i8 to f32; %r = arith.cmpf oge, %f, %k : f32",
			"%k = arith.constant -3 : i8; %r = arith.cmpi sgt, %a, %k : i8"},
		"an integer against a float that several round to": {"i1",
			"%k = arith.constant 16.0 : f8E5M2; %f = arith.sitofp %a : i8 to f8E5M2; %r = arith.cmpf oeq, %f, %k : f8E5M2", ""},
		"a narrowing of a widening keeps its rounding": {"f16",
			"%w = arith.extf %x : f32 to f64; %r = arith.truncf %w upward : f64 to f16",
			"%r = arith.truncf %x upward : f32 to f16"},
		"a rounding that may be contracted": {"f32",
			"%h = arith.truncf %x fastmath<contract> : f32 to f16; %r = arith.extf %h fastmath<contract> : f16 to f32", ""},
		"a poison arm": {"i8",
			"%p = ub.poison : i8; %c = arith.cmpi eq, %a, %b : i8; %s = arith.select %c, %p, %a : i8; %t = arith.select %c, %b, %p : i8; %r = arith.subi %s, %t : i8",
			"%r = arith.subi %a, %b : i8"},
		"no bits": {"i8",
			"%z = arith.trunci %a : i8 to i0; %s = arith.shli %z, %z : i0; %r = arith.extsi %s : i0 to i8",
			"%r = arith.constant 0 : i8"},
		"through a wider index": {"i8",
			"%i = arith.index_cast %a : i8 to index; %j = arith.index_cast %i : index to i8; %r = arith.addi %j, %b : i8",
			"%r = arith.addi %a, %b : i8"},
		"through a narrower integer": {"index", "%i = arith.index_castui %n : index to i8; %r = arith.index_castui %i : i8 to index", ""},
		"through a wider float": {"f32",
			"%w = arith.extf %x : f32 to f64; %y = arith.truncf %w : f64 to f32; %r = arith.negf %y : f32",
			"%r = arith.negf %x : f32"},
		"through a wider float of less range": {"f8E8M0FNU",
			"%e = arith.bitcast %a : i8 to f8E8M0FNU; %w = arith.extf %e : f8E8M0FNU to f16; %r = arith.truncf %w : f16 to f8E8M0FNU", ""},
		"adding zero changes negative zero": {"f32", "%k = arith.constant 0.0 : f32; %r = arith.addf %x, %k : f32", ""},
		"an inexact narrowing":              {"f16", "%k = arith.constant 0.1 : f32; %r = arith.truncf %k upward : f32 to f16", ""},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, function(t, cmp.Or(c.after, c.before), c.result, false), function(t, c.before, c.result, true))
		})
	}
}
