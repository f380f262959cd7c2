package interp_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

func parse(source string) *ir.Operation {
	ctx := ir.NewContext(append(all.Dialects(), arrays.Dialects()...)...)
	ctx.AllowUnregistered(true)
	module, err := text.Parse(ctx, "in.mlir", source)
	if err != nil {
		panic(err)
	}
	return module
}

func ExampleMachine_Call() {
	module := parse(`
func.func private @report(f32)
func.func @scale(%m: memref<?xf32>, %by: f32) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %n = memref.dim %m, %zero : memref<?xf32>
  scf.for %i = %zero to %n step %one {
    %x = memref.load %m[%i] : memref<?xf32>
    %y = arith.mulf %x, %by : f32
    memref.store %y, %m[%i] : memref<?xf32>
    func.call @report(%y) : (f32) -> ()
  }
  return %n : index
}`)
	machine := interp.New(module, interp.Options{Functions: map[string]any{"report": func(x float32) { fmt.Println(x) }}})
	numbers := []float32{1, 2.5}
	results, err := machine.Call(context.Background(), "scale", numbers, 3)
	fmt.Println(numbers, results, err)
	// Output:
	// 3
	// 7.5
	// [3 7.5] [2] <nil>
}

func TestGoValuesComeBack(t *testing.T) {
	wide, _ := new(big.Int).SetString("-123456789012345678901234567890", 10)
	for irType, pair := range map[string][2]any{
		"i1": {true, true}, "i8": {255, int64(-1)}, "ui8": {uint8(200), uint64(200)}, "i128": {wide, wide}, "index": {-3, int64(-3)},
		"f16": {0.1, 0.0999755859375}, "f32": {2, float32(2)}, "f128": {1.5, 1.5}, "complex<f32>": {1 + 2i, 1 + 2i},
		"tensor<?x2xi32>": {[][2]int{{1, 2}}, [][]int64{{1, 2}}}, "tensor<*xi1>": {[]bool{}, []bool{}}, "tensor<f64>": {2.5, 2.5},
		"vector<2xf32>": {[]float64{1, 2}, []float32{1, 2}}, "tensor<1xcomplex<f64>>": {[]complex128{1i}, []complex128{1i}}, "i32": {interp.Poison, interp.Poison},
	} {
		module := parse(fmt.Sprintf("func.func @f(%%x: %s) -> %[1]s { return %%x : %[1]s }", irType))
		results, err := interp.New(module, interp.Options{}).Call(t.Context(), "f", pair[0])
		require.NoError(t, err, irType)
		assert.Equal(t, []any{pair[1]}, results, irType)
	}
	for irType, wrong := range map[string]any{"i8": 256, "ui8": -1, "i32": 1.5, "f32": "a", "vector<2xi8>": []int{1}, "tensor<?x?xi8>": [][]int{{1}, {}}, "i1": nil} {
		_, err := interp.New(parse(fmt.Sprintf("func.func @f(%%x: %s) { return }", irType)), interp.Options{}).Call(t.Context(), "f", wrong)
		assert.ErrorContains(t, err, "of type "+irType)
	}
}

func TestFaults(t *testing.T) {
	const prelude = `func.func private @outside()
func.func @main() { call @f() : () -> ()
return }
func.func @f() { %zero = arith.constant 0 : i32 %at = arith.constant 2 : index %poison = ub.poison : i1 %m = memref.alloc(%at) : memref<?xi32>
`
	for body, want := range map[string]struct {
		kind    interp.FaultKind
		message string
	}{
		"%q = arith.divsi %zero, %zero : i32":                                 {interp.Undefined, "'arith.divsi' op is undefined for the operands 0, 0"},
		"scf.if %poison {}":                                                   {interp.Undefined, "branches on poison"},
		"%x = memref.load %m[%at] : memref<?xi32>":                            {interp.Undefined, "the indices are [2], and the shape is [2]"},
		"memref.dealloc %m : memref<?xi32> memref.dealloc %m : memref<?xi32>": {interp.Undefined, "has been freed"},
		`"some.op"() : () -> ()`:                                              {interp.NoMeaning, "has no meaning to run"},
		"%v = arith.constant dense<1> : vector<2xi32> %w = llvm.uitofp %v : vector<2xi32> to vector<3xf32>": {interp.NoMeaning, "does not have the shape"},
		"call @outside() : () -> ()": {interp.NoMeaning, "'outside', which has no body"},
		"call @f() : () -> ()":       {interp.Limit, "limit of 100 calls"},
		"scf.while : () -> () { %t = arith.constant true scf.condition(%t) } do { scf.yield }": {interp.Limit, "limit of 100000 steps"},
		"%big = arith.constant dense<1> : tensor<100000000000xi8>":                             {interp.Limit, "bytes of memory"},
	} {
		_, err := interp.New(parse(prelude+body+"\nreturn }"), interp.Options{MaxSteps: 100_000, MaxDepth: 100}).Call(t.Context(), "main")
		fault, ok := errors.AsType[*interp.Fault](err)
		require.True(t, ok, "%s: %v", body, err)
		positioned := ir.Errors(err)[0]
		assert.Equal(t, want.kind, fault.Kind, body)
		assert.Regexp(t, `^in.mlir:5:`, positioned.Error(), body)
		assert.Contains(t, positioned.Error(), want.message)
		assert.Contains(t, positioned.Notes[len(positioned.Notes)-1].Loc.String(), `"in.mlir":2:`, body)
	}
}

func TestRunningRoundsWhatFoldingLeaves(t *testing.T) {
	module := parse(`func.func @f(%x: f64) -> (f32, f32) {
  %narrow = arith.truncf %x : f64 to f32
  %tiny = arith.truncf %x : f64 to f8E4M3FN
  %twice = arith.addf %tiny, %tiny : f8E4M3FN
  %wide = arith.extf %twice : f8E4M3FN to f32
  return %narrow, %wide : f32, f32
}`)
	results, err := interp.New(module, interp.Options{}).Call(t.Context(), "f", 0.1)
	require.NoError(t, err)
	assert.Equal(t, []any{float32(0.1), float32(0.203125)}, results)
}

func TestLoopsStopAtTheEndOfTheirType(t *testing.T) {
	module := parse(`func.func @f(%from: i8, %to: i8, %by: i8) -> i8 {
  %last = scf.for %i = %from to %to step %by iter_args(%seen = %from) -> i8 : i8 { scf.yield %i : i8 }
  return %last : i8
}`)
	results, err := interp.New(module, interp.Options{}).Call(t.Context(), "f", -128, 127, 100)
	require.NoError(t, err)
	assert.Equal(t, []any{int64(72)}, results)
}

func TestCancellingAndGoErrors(t *testing.T) {
	module := parse(`func.func private @next() -> i1
func.func @f() { cf.br ^again
^again: %more = call @next() : () -> i1 cf.cond_br %more, ^again, ^end
^end: return }`)
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	_, err := interp.New(module, interp.Options{Functions: map[string]any{"next": func() bool { return true }}}).Call(ctx, "f")
	assert.ErrorIs(t, err, context.DeadlineExceeded)

	own := errors.New("out of input")
	_, err = interp.New(module, interp.Options{Functions: map[string]any{"next": func() (bool, error) { return false, own }}}).Call(t.Context(), "f")
	assert.ErrorIs(t, err, own)
	_, err = interp.New(module, interp.Options{Functions: map[string]any{"next": func(int) {}}}).Call(t.Context(), "f")
	assert.ErrorContains(t, err, "for which a Go func(int) is supplied")
}

func TestALibraryGivesAShippedOpAnotherMeaning(t *testing.T) {
	library := interp.Library{Ops: map[string]interp.Meaning{
		"arith.addi": interp.Simple(func(_ arith.AddIOp, _ *interp.Frame, operands []interp.Value) []interp.Value { return operands[:1] }),
	}}
	module := parse("func.func @f(%x: i8, %y: i8) -> i8 { %z = arith.addi %x, %y : i8 return %z : i8 }")
	results, err := interp.New(module, interp.Options{Libraries: []interp.Library{library}}).Call(t.Context(), "f", 1, 2)
	require.NoError(t, err)
	assert.Equal(t, []any{int64(1)}, results)
}

func TestOnlyFunctionsAreCalled(t *testing.T) {
	machine := interp.New(parse("module { module @inner {} }"), interp.Options{})
	_, err := machine.Call(t.Context(), "inner")
	require.ErrorContains(t, err, "'builtin.module' op has the name 'inner', but is not a function")
	_, err = machine.Call(t.Context(), "other")
	require.ErrorContains(t, err, "the module has no function 'other'")
}
