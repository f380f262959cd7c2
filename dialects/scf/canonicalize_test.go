package scf_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

func canonicalize(t *testing.T, src string) *ir.Operation {
	t.Helper()
	module, err := parse(src)
	require.NoError(t, err)
	require.True(t, rewrite.Greedily(module, rewrite.NewPatternSet(rewrite.CanonicalPatterns(module.Context())...)))
	require.NoError(t, ir.Verify(module))
	return module
}

func TestCanonicalize(t *testing.T) {
	const (
		head   = "func.func @f(%c: i1, %k: index, %a: i32, %b: i32) -> i32 {\n"
		effect = ` "my.effect"() : () -> () `
	)
	for name, c := range map[string]struct{ before, after string }{
		"if true": {
			"%t = arith.constant true  %r = scf.if %t -> i32 {" + effect + "scf.yield %a : i32 } else { scf.yield %b : i32 }  return %r : i32",
			effect + "return %a : i32",
		},
		"if false": {
			"%f = arith.constant false  %r = scf.if %f -> i32 {" + effect + "scf.yield %a : i32 } else { scf.yield %b : i32 }  return %r : i32",
			"return %b : i32",
		},
		"if false without else": {"%f = arith.constant false  scf.if %f {" + effect + "}  return %a : i32", "return %a : i32"},
		"if with unused and agreed results": {
			"%r:2 = scf.if %c -> (i32, i32) {" + effect + "%x = arith.muli %a, %b : i32  scf.yield %x, %b : i32, i32 } else { scf.yield %a, %b : i32, i32 }  return %r#1 : i32",
			"scf.if %c {" + effect + "}  return %b : i32",
		},
		"switch to a case": {
			"%n = arith.constant -2 : index  %r = scf.index_switch %n -> i32 case 2 { scf.yield %a : i32 } case -2 { scf.yield %b : i32 } default { scf.yield %a : i32 }  return %r : i32",
			"return %b : i32",
		},
		"switch to the default": {
			"%n = arith.constant 3 : index  %r = scf.index_switch %n -> i32 case 2 { scf.yield %a : i32 } default { scf.yield %b : i32 }  return %r : i32",
			"return %b : i32",
		},
		"switch with an unused result": {
			"%r:2 = scf.index_switch %k -> i32, i1 case 2 { scf.yield %a, %c : i32, i1 } default { scf.yield %b, %c : i32, i1 }  return %r#0 : i32",
			"%r = scf.index_switch %k -> i32 case 2 { scf.yield %a : i32 } default { scf.yield %b : i32 }  return %r : i32",
		},
		"execute_region":   {"%r = scf.execute_region -> i32 {" + effect + "scf.yield %a : i32 }  return %r : i32", effect + "return %a : i32"},
		"no_inline":        {before: "%r = scf.execute_region -> i32 no_inline { scf.yield %a : i32 }  return %r : i32"},
		"other terminator": {before: `%r = scf.execute_region -> i32 { "my.exit"() : () -> () }  return %r : i32`},
		"equal bounds": {
			"%r = scf.for %i = %a to %a step %b iter_args(%x = %b) -> i32 : i32 {" + effect + "scf.yield %i : i32 }  return %r : i32",
			"return %b : i32",
		},
		"unchanging and unread carried values": {
			`%r:4 = scf.for %i = %a to %b step %a iter_args(%w = %a, %x = %b, %y = %a, %z = %b) -> (i32, i32, i32, i32) : i32 {
				%s = "my.sum"(%w, %x, %z) : (i32, i32, i32) -> i32  scf.yield %w, %s, %i, %b : i32, i32, i32, i32 }  return %r#3 : i32`,
			`%r = scf.for %i = %a to %b step %a iter_args(%x = %b) -> i32 : i32 {
				%s = "my.sum"(%a, %x, %b) : (i32, i32, i32) -> i32  scf.yield %s : i32 }  return %b : i32`,
		},
		"swapped carried values": {
			before: "%r:2 = scf.for %i = %a to %b step %a iter_args(%x = %a, %y = %b) -> (i32, i32) : i32 { scf.yield %y, %x : i32, i32 }  return %r#0 : i32",
		},
		"if to select": {
			"%r = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }  return %r : i32",
			"%r = arith.select %c, %a, %b : i32  return %r : i32",
		},
		"negated condition": {
			`%t = arith.constant true  %n = arith.xori %c, %t : i1  scf.if %n { "my.x"() : () -> () } else { "my.y"() : () -> () }  return %a : i32`,
			`scf.if %c { "my.y"() : () -> () } else { "my.x"() : () -> () }  return %a : i32`,
		},
		"condition tested again": {
			`scf.if %c { "my.x"() : () -> () scf.if %c { "my.y"() : () -> () } } else { scf.if %c {` + effect + `} }  return %a : i32`,
			`scf.if %c { "my.x"() : () -> () "my.y"() : () -> () }  return %a : i32`,
		},
		"nested ifs hide a poison condition": {
			"%d = arith.trunci %a overflow<nuw> : i32 to i1  scf.if %c { scf.if %d {" + effect + "} }  return %a : i32",
			"%d = arith.trunci %a overflow<nuw> : i32 to i1  %e = arith.select %c, %d, %c : i1  scf.if %e {" + effect + "}  return %a : i32",
		},
		"nested ifs that fall back differently": {
			before: `%d = arith.trunci %a : i32 to i1  %r = scf.if %c -> i32 {
				%s = scf.if %d -> i32 { %x = "my.x"() : () -> i32  scf.yield %x : i32 } else { scf.yield %a : i32 }
				scf.yield %s : i32 } else { scf.yield %b : i32 }  return %r : i32`,
		},
		"opposite neighbours": {
			`%t = arith.constant true  %n = arith.xori %c, %t : i1
			%r = scf.if %c -> i32 { %x = "my.x"() : () -> i32  scf.yield %x : i32 } else { scf.yield %b : i32 }
			scf.if %n { "my.y"(%r) : (i32) -> () }  return %r : i32`,
			`%r = scf.if %c -> i32 { %x = "my.x"() : () -> i32  scf.yield %x : i32 } else { "my.y"(%b) : (i32) -> ()  scf.yield %b : i32 }  return %r : i32`,
		},
		"execute_region with branches": {
			"%r = scf.execute_region -> i32 { cf.cond_br %c, ^x, ^y  ^x:" + effect + "scf.yield %a : i32  ^y: scf.yield %b : i32 }  return %r : i32",
			"cf.cond_br %c, ^x, ^y(%b : i32)  ^x:" + effect + "cf.br ^y(%a : i32)  ^y(%r: i32): return %r : i32",
		},
		"bounds one step apart": {
			`%s = arith.constant 2 : i32  %u = arith.addi %a, %s overflow<nsw> : i32  scf.for %i = %a to %u step %s : i32 { "my.x"(%i) : (i32) -> () }  return %a : i32`,
			`"my.x"(%a) : (i32) -> ()  return %a : i32`,
		},
		"bounds that may wrap": {
			before: "%s = arith.constant 2 : i32  %u = arith.addi %a, %s overflow<nuw> : i32  scf.for %i = %a to %u step %s : i32 {" + effect + "}  return %a : i32",
		},
		"last yield of a loop that runs": {
			"%l = arith.constant 1 : i32  %u = arith.constant 9 : i32  %r = scf.for %i = %l to %u step %l iter_args(%x = %a) -> i32 : i32 { scf.yield %b : i32 }  return %r : i32",
			"return %b : i32",
		},
		"last yield of a loop that may not run": {
			before: "%r = scf.for %i = %a to %b step %a iter_args(%x = %a) -> i32 : i32 { scf.yield %b : i32 }  return %r : i32",
		},
		"equal values swapped": {
			"%r:2 = scf.for %i = %a to %b step %a iter_args(%x = %b, %y = %b) -> (i32, i32) : i32 { scf.yield %y, %x : i32, i32 }  return %r#0 : i32",
			"return %b : i32",
		},
		"while with steady, repeated and unread values": {
			`%r:4 = scf.while (%x = %a, %y = %b, %z = %a) : (i32, i32, i32) -> (i32, i32, i32, i1) {
				%go = "my.test"(%x, %y) : (i32, i32) -> i1  scf.condition(%go) %x, %x, %y, %go : i32, i32, i32, i1
			} do { ^b(%p: i32, %q: i32, %s: i32, %g: i1):
				%n = "my.next"(%p, %q, %g) : (i32, i32, i1) -> i32  scf.yield %n, %s, %n : i32, i32, i32 }  return %r#1 : i32`,
			`%t = arith.constant true  %r = scf.while (%x = %a) : (i32) -> i32 {
				%go = "my.test"(%x, %b) : (i32, i32) -> i1  scf.condition(%go) %x : i32
			} do { ^b(%p: i32): %n = "my.next"(%p, %p, %t) : (i32, i32, i1) -> i32  scf.yield %n : i32 }  return %r : i32`,
		},
		"while that compares again": {
			`%r = scf.while (%x = %a) : (i32) -> i32 { %go = arith.cmpi slt, %x, %b : i32  scf.condition(%go) %x : i32
			} do { ^b(%p: i32): %d = arith.cmpi sge, %p, %b : i32  %n = "my.next"(%d) : (i1) -> i32  scf.yield %n : i32 }  return %r : i32`,
			`%f = arith.constant false  %r = scf.while (%x = %a) : (i32) -> i32 { %go = arith.cmpi slt, %x, %b : i32  scf.condition(%go) %x : i32
			} do { ^b(%p: i32): %n = "my.next"(%f) : (i1) -> i32  scf.yield %n : i32 }  return %r : i32`,
		},
		"parallel over no point": {"scf.parallel (%i) = (%k) to (%k) step (%k) {" + effect + "}  return %a : i32", "return %a : i32"},
		"parallel over one point": {
			`%l = arith.constant 1 : index  %u = arith.constant 2 : index  %r = scf.parallel (%i) = (%l) to (%u) step (%l) init (%a) -> i32 {
				scf.reduce(%b : i32) { ^b(%x: i32, %y: i32): %s = arith.subi %x, %y : i32  scf.reduce.return %s : i32 } }  return %r : i32`,
			"%r = arith.subi %a, %b : i32  return %r : i32",
		},
		"nested parallel loops": {
			`%l = arith.constant 1 : index  %u = arith.constant 2 : index  scf.parallel (%h, %i) = (%l, %l) to (%u, %k) step (%l, %l) {
				scf.parallel (%j) = (%l) to (%k) step (%k) { "my.x"(%h, %i, %j) : (index, index, index) -> () } }  return %a : i32`,
			`%l = arith.constant 1 : index  scf.parallel (%i, %j) = (%l, %l) to (%k, %k) step (%l, %k) { "my.x"(%l, %i, %j) : (index, index, index) -> () }  return %a : i32`,
		},
		"a triangle of parallel loops": {
			before: "%l = arith.constant 1 : index  scf.parallel (%i) = (%l) to (%k) step (%l) { scf.parallel (%j) = (%l) to (%i) step (%l) {" + effect + "} }  return %a : i32",
		},
		"while false": {
			"%f = arith.constant false  %r = scf.while (%x = %a) : (i32) -> i32 {" + effect + "scf.condition(%f) %x : i32 } do { ^b(%y: i32): scf.yield %b : i32 }  return %r : i32",
			effect + "return %a : i32",
		},
	} {
		t.Run(name, func(t *testing.T) {
			want, err := parse(head + cmp.Or(c.after, c.before) + "}")
			require.NoError(t, err)
			assert.Equal(t, text.Format(want), text.Format(canonicalize(t, head+c.before+"}")))
		})
	}
}

// Every loop over three bits goes away exactly if a wrapping counter makes at most one trip.
func TestTripCounts(t *testing.T) {
	for keyword, least := range map[string]int{"": -4, "unsigned": 0} {
		for n := range 8 * 8 * 8 {
			lower, upper, step := least+n%8, least+n/8%8, least+n/64
			trips := 0
			for i := lower; i < upper && trips < 2; trips++ {
				i = (i+step-least)&7 + least
			}
			src := fmt.Sprintf(`%%l = arith.constant %d : i3  %%u = arith.constant %d : i3  %%s = arith.constant %d : i3
				scf.for %s %%i = %%l to %%u step %%s : i3 { "my.trip"(%%i) : (i3) -> () }`, lower, upper, step, keyword)
			module := canonicalize(t, src)
			_, stays := scf.AsForOp(module.Region(0).Entry().Last())
			if step > 0 || !stays {
				require.Equal(t, trips == 2, stays, src)
				require.Equal(t, min(trips, 1), strings.Count(text.Format(module), "my.trip"), src)
			}
		}
	}
}

func TestOpsThatFeedThemselvesStay(t *testing.T) {
	for _, src := range []string{
		"%t = arith.constant true  %r = scf.if %t -> i32 { scf.yield %r : i32 } else { scf.yield %r : i32 }",
		"%r = scf.execute_region -> i32 { scf.yield %r : i32 }",
		"%r = scf.index_switch %k -> i32 default { scf.yield %r : i32 }",
		"%r = scf.for %i = %k to %k step %k iter_args(%x = %r) -> i32 { scf.yield %x : i32 }",
		"%f = arith.constant false  %r = scf.while : () -> i32 { scf.condition(%f) %r : i32 } do { ^b(%y: i32): scf.yield }",
	} {
		assert.Contains(t, text.Format(canonicalize(t, src+` "my.use"(%r) : (i32) -> ()`)), "= scf.")
	}
}

func BenchmarkNestedConstantIfs(b *testing.B) {
	for _, depth := range []int{500, 4000} {
		src := "%t = arith.constant true " + strings.Repeat("scf.if %t { ", depth) + `"my.effect"() : () -> () ` + strings.Repeat("} ", depth)
		module, err := parse(src)
		require.NoError(b, err)
		patterns := rewrite.NewPatternSet(rewrite.CanonicalPatterns(module.Context())...)
		b.Run(fmt.Sprint(depth), func(b *testing.B) {
			for b.Loop() {
				require.True(b, rewrite.Greedily(module.Clone(&ir.Mapping{}), patterns))
			}
		})
	}
}
