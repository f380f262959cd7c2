package hlorun_test

import (
	"context"
	"fmt"
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/hlo"
	"github.com/opgen/opgen/dialects/run/hlorun"
	"github.com/opgen/opgen/internal/testing/runtest"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/opt"
	"github.com/opgen/opgen/ir/text"
)

func TestEveryOpRunsOrSaysWhyNot(t *testing.T) {
	assert.Equal(t, []string{"stablehlo.return"}, runtest.WithoutMeaning(hlorun.Library(), hlo.Dialects()...))
}

// runMain returns what the tool prints for a program.
func runMain(program string, flags ...string) (results, errors string) {
	var stdout, stderr strings.Builder
	tool := opt.Tool{Dialects: append(all.Dialects(), hlo.Dialects()...), Passes: all.Passes(), Libraries: append(all.Libraries(), hlo.Libraries()...)}
	tool.Run(append(flags, "--run=main"), strings.NewReader(program), &stdout, &stderr)
	return strings.TrimSpace(stdout.String()), stderr.String()
}

// Each case is an op, its attributes, its operands and its result. A value is its elements, a colon and its shape.
func TestExactResults(t *testing.T) {
	const order = "comparison_direction = #stablehlo<comparison_direction LT>"
	for _, c := range [][]string{
		{"stablehlo.add", "", "[true, true, false] : 3xi1", "[true, false, false] : 3xi1", "[true, true, false] : 3xi1"},
		{"stablehlo.multiply", "", "(1.0, 2.0) : complex<f32>", "(3.0, 4.0) : complex<f32>", "(-5.0, 10.0) : complex<f32>"},
		{"stablehlo.divide", "", "[-7, 7, -128] : 3xi8", "[2, 0, -1] : 3xi8", "[-3, -1, -128] : 3xi8"},
		{"stablehlo.divide", "", "[200, 7] : 2xui8", "[3, 0] : 2xui8", "[66, 255] : 2xui8"},
		{"stablehlo.remainder", "", "[-7, 7, -128] : 3xi8", "[2, 0, -1] : 3xi8", "[-1, 7, 0] : 3xi8"},
		{"stablehlo.power", "", "[0, -1, 2, 3] : 4xi8", "[-1, -3, -1, 4] : 4xi8", "[0, -1, 0, 81] : 4xi8"},
		{"stablehlo.power", "", "[3, 2] : 2xui8", "[129, 129] : 2xui8", "[3, 0] : 2xui8"},
		{"stablehlo.maximum", "", "[200, 1] : 2xui8", "[3, 2] : 2xui8", "[200, 2] : 2xui8"},
		{"stablehlo.minimum", "", "(1.0, 5.0) : complex<f32>", "(1.0, 2.0) : complex<f32>", "(1.0, 2.0) : complex<f32>"},
		{"stablehlo.shift_left", "", "1 : 3xi8", "[3, 8, -1] : 3xi8", "[8, 0, 0] : 3xi8"},
		{"stablehlo.shift_right_logical", "", "-128 : 2xi8", "[7, 8] : 2xi8", "[1, 0] : 2xi8"},
		{"stablehlo.shift_right_arithmetic", "", "-128 : 2xi8", "[6, 99] : 2xi8", "[-2, -1] : 2xi8"},
		{"stablehlo.sign", "", "[-0.0, -3.0, 0.5] : 3xf32", "[-0.0, -1.0, 1.0] : 3xf32"},
		{"stablehlo.compare", order, "[-0.0, 1.0] : 2xf32", "[0.0, 0x7FC00000] : 2xf32", "false : 2xi1"},
		{"stablehlo.compare", order + ", compare_type = #stablehlo<comparison_type TOTALORDER>",
			"[-0.0, 1.0, -1.0] : 3xf32", "[0.0, 0x7FC00000, -2.0] : 3xf32", "[true, true, false] : 3xi1"},
		{"stablehlo.select", "", "false : i1", "[1, 2] : 2xi8", "[3, 4] : 2xi8", "[3, 4] : 2xi8"},
		{"stablehlo.clamp", "", "0 : i8", "[-1, 2, 9] : 3xi8", "[5, 1, 5] : 3xi8", "[0, 1, 5] : 3xi8"},
		{"stablehlo.convert", "", "[-1.9, 300.0, -300.0, 0x7FC00000] : 4xf32", "[-1, 127, -128, 0] : 4xi8"},
		{"stablehlo.convert", "", "[-1.9, 300.0] : 2xf32", "[0, 255] : 2xui8"},
		{"stablehlo.convert", "", "[2, 0] : 2xi8", "[true, false] : 2xi1"},
		{"stablehlo.convert", "", "[(0.0, 1.0), (0.5, 0.0)] : 2xcomplex<f32>", "[false, true] : 2xi1"},
		{"stablehlo.bitcast_convert", "", "1.0 : f32", "[0, 0, 128, 63] : 4xui8"},
		{"stablehlo.bitcast_convert", "", "[[0, 0, 128, 63]] : 1x4xui8", "1.0 : 1xf32"},
		{"stablehlo.bitcast_convert", "", "[(0.0, 1.875), (0.0, 2.0)] : 2xcomplex<f32>", "(1.0, 2.0) : complex<f64>"},
		{"stablehlo.reduce_precision", "exponent_bits = 5 : i32, mantissa_bits = 2 : i32",
			"[1.125, 1.375, 65520.0, -1.0e-5] : 4xf32", "[1.0, 1.5, 0x7F800000, -0.0] : 4xf32"},
		{"stablehlo.iota", "iota_dimension = 1", "[[0.0, 1.0], [0.0, 1.0]] : 2x2xbf16"},
		{"stablehlo.dynamic_iota", "iota_dimension = 0", "3 : 1xi64", "[0, 1, 2] : 3xi8"},
		{"stablehlo.replica_id", "", "0 : ui32"},
		{"stablehlo.custom_call", `call_target_name = "Sharding"`, "7 : i8", "7 : i8"},
		{"chlo.constant_like", "value = 7 : i8", "0.0 : 2xf32", "7 : 2xi8"},
		{"chlo.constant_like", "value = true", "0.0 : 2xf32", "true : 2xi1"},
		{"chlo.constant_like", "value = 18446744073709551615 : ui64", "0.0 : 2xf32", "18446744073709551615 : 2xui64"},
		{"chlo.constant_like", "value = #complex.number<:f32 1.0, 2.0>", "0.0 : 2xf32", "(1.0, 2.0) : 2xcomplex<f32>"},
		{"chlo.mulhi", "", "[-128, 100] : 2xi8", "[2, 100] : 2xi8", "[-1, 39] : 2xi8"},
		{"chlo.next_after", "", "[0.0, 1.0, -1.0] : 3xf16", "[-1.0, 2.0, 2.0] : 3xf16", "[0x8001, 0x3C01, 0xBBFF] : 3xf16"},
		{"chlo.is_neg_inf", "", "[0xFC00, 0x7C00] : 2xf16", "[true, false] : 2xi1"},
		{"chlo.broadcast_subtract", "", "[[10], [20]] : 2x1xi8", "[1, 2, 3] : 3xi8", "[[9, 8, 7], [19, 18, 17]] : 2x3xi8"},
		{"chlo.broadcast_add", "broadcast_dimensions = array<i64: 0>", "[10, 20] : 2xi8", "[[1, 2], [3, 4]] : 2x2xi8", "[[11, 12], [23, 24]] : 2x2xi8"},
		{"chlo.broadcast_compare", "comparison_direction = #chlo<comparison_direction GE>", "[1, 2] : 2xi8", "2 : i8", "[false, true] : 2xi1"},
		{"chlo.broadcast_select", "", "[true, false] : 2xi1", "[[1], [2]] : 2x1xi8", "0 : i8", "[[1, 0], [2, 0]] : 2x2xi8"},
		{"chlo.ragged_dot", ragged("[0], rhs_group_dimensions = [0]", 1), "[[1], [2], [3], [4]] : 4x1xi32",
			"[[[10]], [[100]], [[1000]]] : 3x1x1xi32", "[1, 0, 2] : 3xi32", "[[10], [2000], [3000], [0]] : 4x1xi32"},
		{"chlo.ragged_dot", ragged("[1]", 0), "[[1, 2, 3]] : 1x3xi32", "[[1], [10], [100]] : 3x1xi32", "[2, 1] : 2xi32", "[[[21]], [[300]]] : 2x1x1xi32"},
	} {
		var body strings.Builder
		var names, types []string
		for i, value := range c[2:] {
			elements, shape, _ := strings.Cut(value, " : ")
			names, types = append(names, fmt.Sprintf("%%v%d", i)), append(types, "tensor<"+shape+">")
			fmt.Fprintf(&body, "%s = stablehlo.constant dense<%s> : %s\n", names[i], elements, types[i])
		}
		last := len(names) - 1
		fmt.Fprintf(&body, "%%r = %q(%s) {%s} : (%s) -> %s\n", c[0], strings.Join(names[:last], ", "), c[1], strings.Join(types[:last], ", "), types[last])
		program := fmt.Sprintf("func.func @main() -> (%[1]s, %[1]s) {\n%sreturn %%r, %s : %[1]s, %[1]s\n}", types[last], &body, names[last])
		for _, flags := range [][]string{nil, {"--canonicalize"}} {
			results, errors := runMain(program, flags...)
			got, want, _ := strings.Cut(results, "\n")
			assert.Empty(t, errors, c)
			assert.Equal(t, want, got, "%v %v", c, flags)
		}
	}
}

func ragged(lhsRagged string, rhsContracting int) string {
	return fmt.Sprintf("ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], "+
		"rhs_contracting_dimensions = [%d], lhs_ragged_dimensions = %s>", rhsContracting, lhsRagged)
}

// call runs an op on tensors of one element each.
func call[T float64 | complex128](t *testing.T, op, element string, args ...T) T {
	tensor := "tensor<1x" + element + ">"
	var params, names, types []string
	var values []any
	for i, arg := range args {
		names, types, values = append(names, fmt.Sprintf("%%v%d", i)), append(types, tensor), append(values, []T{arg})
		params = append(params, names[i]+": "+tensor)
	}
	program := fmt.Sprintf("func.func @main(%s) -> %s {\n%%r = %q(%s) : (%s) -> %[2]s\nreturn %%r : %[2]s\n}",
		strings.Join(params, ", "), tensor, op, strings.Join(names, ", "), strings.Join(types, ", "))
	module, err := text.Parse(ir.NewContext(append(all.Dialects(), hlo.Dialects()...)...), "in.mlir", program)
	require.NoError(t, err)
	results, err := interp.New(module, interp.Options{Libraries: hlo.Libraries()}).Call(context.Background(), "main", values...)
	require.NoError(t, err)
	return results[0].([]T)[0]
}

func TestComplexFunctionsAreGos(t *testing.T) {
	for op, want := range map[string]func(complex128) complex128{
		"chlo.asin": cmplx.Asin, "chlo.acos": cmplx.Acos, "chlo.atan": cmplx.Atan, "chlo.asinh": cmplx.Asinh, "chlo.acosh": cmplx.Acosh,
		"chlo.atanh": cmplx.Atanh, "chlo.sinh": cmplx.Sinh, "chlo.cosh": cmplx.Cosh, "chlo.tan": cmplx.Tan, "chlo.conj": cmplx.Conj,
		"stablehlo.sqrt": cmplx.Sqrt, "stablehlo.exponential": cmplx.Exp, "stablehlo.log": cmplx.Log, "stablehlo.tanh": cmplx.Tanh,
		"stablehlo.sine": cmplx.Sin, "stablehlo.cosine": cmplx.Cos,
		"stablehlo.cbrt":     func(z complex128) complex128 { return cmplx.Pow(z, 1.0/3) },
		"stablehlo.logistic": func(z complex128) complex128 { return 1 / (1 + cmplx.Exp(-z)) },
	} {
		for _, z := range []complex128{0.3 + 0.4i, -2 + 1.5i, -0.5 - 3i, 4 - 0.25i} {
			assert.InDelta(t, 0, cmplx.Abs(call(t, op, "complex<f64>", z)/want(z)-1), 1e-12, "%s %v", op, z)
		}
	}
}

func TestSpecialFunctionsHaveTheirKnownValues(t *testing.T) {
	const euler, apery = 0.5772156649015329, 1.2020569031595942
	for _, c := range []struct {
		op   string
		args []float64
		want float64
	}{
		{"digamma", []float64{1}, -euler},
		{"digamma", []float64{-0.5}, 2 - euler - 2*math.Ln2},
		{"zeta", []float64{2, 1}, math.Pi * math.Pi / 6},
		{"zeta", []float64{2, -0.5}, 4 + math.Pi*math.Pi/2},
		{"zeta", []float64{2, -1e15 - 0.5}, math.Pi * math.Pi},
		{"polygamma", []float64{0, 2}, 1 - euler},
		{"polygamma", []float64{2, 1}, -2 * apery},
		{"lgamma", []float64{-0.5}, math.Log(2 * math.SqrtPi)},
		{"erf_inv", []float64{math.Erf(0.75)}, 0.75},
		{"bessel_i1e", []float64{-1}, -0.565159103992485 / math.E},
		{"bessel_i1e", []float64{100}, 0.03974415302513025},
	} {
		assert.InEpsilon(t, c.want, call(t, "chlo."+c.op, "f64", c.args...), 1e-13, "%v", c)
	}
}
