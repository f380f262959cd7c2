package scf_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/text"
)

// parse reads ops that may use values they do not define.
func parse(src string) (*ir.Operation, error) {
	ctx := newContext()
	ctx.Register(cf.Dialect())
	ctx.AllowUnregistered(true)
	return text.ParseWith(ctx, "test", src, text.ParseOptions{DefineFreeValues: true})
}

func TestKeepsWhatMLIRLoses(t *testing.T) {
	for name, src := range map[string]string{
		"attributes of an empty reduce": "scf.parallel (%i) = (%n) to (%n) step (%n) { scf.reduce {my.a, my.b = 1} }",
		"attributes of a yield":         "scf.for %i = %n to %n step %n { scf.yield {my.a} }",
		"attributes of in_parallel":     "scf.forall (%i) in (4) { scf.forall.in_parallel {} {my.a} }",
		"ops inside in_parallel":        `scf.forall (%i) in (4) { scf.forall.in_parallel { "my.insert"(%i) : (index) -> () } }`,
		"a constant lower bound":        "%zero = arith.constant 0 : index  scf.forall (%i) = (%zero) to (4) step (1) {}",
		"a mapping with a mask":         "scf.forall (%i) in (4) {} {mapping = [#gpu.thread<x>, #gpu.mask<0x3>]}",
	} {
		t.Run(name, func(t *testing.T) {
			module, err := parse(src)
			require.NoError(t, err)
			irtest.RoundTrip(t, module)
		})
	}
}

func TestRefusesWhatOnlyTheGenericFormCanSay(t *testing.T) {
	const forall = `"scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, `
	const threads = `}> ({ ^b(%i: index): scf.forall.in_parallel {} }) : () -> ()`
	for src, want := range map[string]string{
		forall + "staticUpperBound = array<i64: -9223372036854775808>" + threads:                                                         "an operand for each dynamic upper bound",
		forall + "staticUpperBound = array<i64: 4>, mapping = [#a.b, #a.c]" + threads:                                                    "each of its 1 dimensions",
		`"scf.parallel"(%n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 0>}> ({ ^b(%i: index): scf.reduce }) : (index, index) -> ()`: "as many lower bounds",
		`"scf.while"(%x) ({ scf.condition(%c) }, { scf.yield %x : f32 }) : (f32) -> ()`:                                                  "'before' to take (f32)",
		`"scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()`:                                               "a region for each case",
	} {
		_, err := parse(src)
		assert.ErrorContains(t, err, want)
	}
}

func TestOnlyALoopThatEndsIsSpeculatable(t *testing.T) {
	for src, want := range map[string]bool{
		"%s = arith.constant 1 : index  scf.for %i = %a to %b step %s {}":                       true,
		"%s = arith.constant 2 : index  scf.for %i = %a to %b step %s {}":                       false,
		"%s = arith.constant true  scf.for %i = %a to %b step %s : i1 {}":                       false,
		"scf.for %i = %a to %b step %s {}":                                                      false,
		`%s = arith.constant 1 : index  scf.for %i = %a to %b step %s { "my.op"() : () -> () }`: false,
	} {
		module, err := parse(src)
		require.NoError(t, err)
		loop, ok := scf.AsForOp(module.Region(0).Entry().Last())
		require.True(t, ok)
		assert.Equal(t, want, loop.Operation().IsSpeculatable(), src)
	}
}
