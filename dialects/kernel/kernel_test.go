package kernel_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
)

func parse(t require.TestingT, src string) *ir.Operation {
	module, err := text.Parse(ir.NewContext(all.Dialects()...), "in.mlir", src)
	require.NoError(t, err, "%s", src)
	return module
}

func try(t require.TestingT, module *ir.Operation, passes string) error {
	pipeline, err := pass.ParsePipeline("builtin.module("+passes+")", all.Passes())
	require.NoError(t, err)
	return pipeline.Run(module, pass.Options{})
}

func run(t require.TestingT, module *ir.Operation, passes string) {
	require.NoError(t, try(t, module, passes))
}

func TestPasses(t *testing.T) {
	for _, c := range []struct{ name, passes, in, want string }{
		{"a chain stays split, and has a remainder", "kernel-unroll{max-lanes=2}", `
func.func @f(%a: vector<3xui8>) -> vector<3xui8> {
  %b = kernel.i_neg %a {my.note} : vector<3xui8>
  %c = kernel.i_add %b, %b : vector<3xui8>
  return %c : vector<3xui8>
}`, `
func.func @f(%arg0: vector<3xui8>) -> vector<3xui8> {
  %0 = kernel.slice %arg0[0] : vector<3xui8> to vector<2xui8>
  %1 = kernel.i_neg %0 {my.note} : vector<2xui8>
  %2 = kernel.slice %arg0[2] : vector<3xui8> to vector<1xui8>
  %3 = kernel.i_neg %2 {my.note} : vector<1xui8>
  %4 = kernel.i_add %1, %1 : vector<2xui8>
  %5 = kernel.i_add %3, %3 : vector<1xui8>
  %6 = kernel.join %4, %5 : vector<2xui8>, vector<1xui8>
  return %6 : vector<3xui8>
}`},
		{"other dialects, two results and a scalar operand", "kernel-unroll{max-lanes=1},cse", `
func.func @f(%c: i1, %a: vector<2xi8>) -> vector<2xi8> {
  %sum, %carry = arith.mului_extended %a, %a : vector<2xi8>
  %r = llvm.select %c, %sum, %carry : i1, vector<2xi8>
  return %r : vector<2xi8>
}`, `
func.func @f(%arg0: i1, %arg1: vector<2xi8>) -> vector<2xi8> {
  %0 = kernel.slice %arg1[0] : vector<2xi8> to vector<1xi8>
  %low, %high = arith.mului_extended %0, %0 : vector<1xi8>
  %1 = kernel.slice %arg1[1] : vector<2xi8> to vector<1xi8>
  %low_0, %high_1 = arith.mului_extended %1, %1 : vector<1xi8>
  %2 = llvm.select %arg0, %low, %high : i1, vector<1xi8>
  %3 = llvm.select %arg0, %low_0, %high_1 : i1, vector<1xi8>
  %4 = kernel.join %2, %3 : vector<1xi8>, vector<1xi8>
  return %4 : vector<2xi8>
}`},
		{"what cannot be split stays", "kernel-unroll{max-lanes=2}", `
func.func @f(%a: vector<[8]xi8>, %b: vector<4x4xi8>, %c: vector<4xi8>, %d: tensor<4xi8>) {
  %0 = kernel.i_neg %a : vector<[8]xi8>
  %1 = kernel.i_neg %b : vector<4x4xi8>
  %2 = llvm.bitcast %c : vector<4xi8> to vector<4xi8>
  %3 = llvm.trunc %c : vector<4xi8> to vector<8xi4>
  %4 = arith.addi %d, %d : tensor<4xi8>
  return
}`, ""},
		{"slices and joins cancel", "canonicalize", `
func.func @f(%a: vector<3xi8>, %b: vector<1xi8>) -> (vector<3xi8>, vector<1xi8>) {
  %low = kernel.slice %a[0] : vector<3xi8> to vector<2xi8>
  %high = kernel.slice %a[2] : vector<3xi8> to vector<1xi8>
  %same = kernel.join %low, %high : vector<2xi8>, vector<1xi8>
  %long = kernel.join %a, %b : vector<3xi8>, vector<1xi8>
  %last = kernel.slice %long[3] : vector<4xi8> to vector<1xi8>
  return %same, %last : vector<3xi8>, vector<1xi8>
}`, `
func.func @f(%arg0: vector<3xi8>, %arg1: vector<1xi8>) -> (vector<3xi8>, vector<1xi8>) {
  return %arg0, %arg1 : vector<3xi8>, vector<1xi8>
}`},
		{"signs go from signatures, blocks and cases", "convert-kernel", `
func.func @f(%a: ui8) -> ui8 {
  %big = kernel.constant 200 : ui8
  %q = kernel.u_div %a, %big : ui8
  cf.switch %q : ui8, [default: ^done(%q : ui8), 1: ^done(%a : ui8)]
^done(%r: ui8):
  %again = func.call @f(%r) : (ui8) -> ui8
  return %again : ui8
}`, `
func.func @f(%a: i8) -> i8 {
  %big = arith.constant -56 : i8
  %q = arith.divui %a, %big : i8
  cf.switch %q : i8, [default: ^done(%q : i8), 1: ^done(%a : i8)]
^done(%r: i8):
  %again = func.call @f(%r) : (i8) -> i8
  return %again : i8
}`},
		{"floats that LLVM lacks move as integers", "convert-kernel", `
func.func @f(%a: vector<3xf8E5M2>) -> vector<2xf8E5M2> {
  %r = kernel.slice %a[1] : vector<3xf8E5M2> to vector<2xf8E5M2>
  return %r : vector<2xf8E5M2>
}`, `
func.func @f(%a: vector<3xf8E5M2>) -> vector<2xf8E5M2> {
  %0 = arith.bitcast %a : vector<3xf8E5M2> to vector<3xi8>
  %1 = llvm.shufflevector %0, %0 [1, 2] : vector<3xi8>
  %2 = arith.bitcast %1 : vector<2xi8> to vector<2xf8E5M2>
  return %2 : vector<2xf8E5M2>
}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			module := parse(t, c.in)
			run(t, module, c.passes)
			assert.Equal(t, text.Format(parse(t, cmp.Or(c.want, c.in))), text.Format(module))
		})
	}
}

func TestEveryOpConvertsOnEveryShape(t *testing.T) {
	for _, e := range append(elements, element{"si1", 1}, element{"ui200", 200}, element{"f8E4M3FN", 8}) {
		for _, form := range []string{"%s", "vector<%s>", "vector<[4]x%s>", "vector<2x3x%s>"} {
			typ := fmt.Sprintf(form, e.name)
			src := "func.func @f(%a: " + typ + ") {\n"
			for i, op := range e.ops() {
				operands := strings.Repeat(", %a", arity(op))[2:]
				src += fmt.Sprintf("%%%d = kernel.%s %s : %s\n", i, op, operands, typ)
			}
			module := parse(t, src+"return }")
			run(t, module, "convert-kernel")
			assert.NotRegexp(t, `kernel\.|[su]i\d`, text.Format(module))
		}
	}
}

func TestPassesRefuse(t *testing.T) {
	const huge = `func.func @f(%a: vector<4000000000xi8>) {
  %b = kernel.i_neg %a : vector<4000000000xi8>
  %c = kernel.join %a, %b : vector<4000000000xi8>, vector<4000000000xi8>
  return
}`
	for passes, want := range map[string]string{
		"kernel-unroll{max-lanes=0}": "at least 1",
		"kernel-unroll{max-lanes=1}": "in.mlir:2:8: error: 'kernel.i_neg' op would be split into more than",
		"convert-kernel":             "in.mlir:3:8: error: 'kernel.join' op is illegal",
	} {
		assert.ErrorContains(t, try(t, parse(t, huge), passes), want)
	}
}
