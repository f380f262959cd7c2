package hlorun_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/hlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

// around returns a program with a body that ends in a return. It may use the i32 scalars
// %c0 to %c4, the row %row, and the function @twice. T is short for tensor<i32>.
func around(body string) string {
	_, results, _ := strings.Cut(body[strings.LastIndex(body, "return"):], " : ")
	program := "func.func @twice(%x: T) -> T {\n%r = stablehlo.add %x, %x : T\nreturn %r : T\n}\n" +
		"func.func @main() -> (" + results + ") {\n%row = stablehlo.constant dense<[3, 1, 4, 3]> : tensor<4xi32>\n"
	for n := range 5 {
		program += fmt.Sprintf("%%c%d = stablehlo.constant dense<%[1]d> : T\n", n)
	}
	return strings.NewReplacer(" T", " tensor<i32>", "(T", "(tensor<i32>", "<T", "<tensor<i32>").Replace(program + body + "\n}")
}

func TestControl(t *testing.T) {
	for body, want := range map[string]string{
		`%r:2 = stablehlo.while(%i = %c0, %x = %c1) : T, T cond {
			%more = stablehlo.compare LT, %i, %c4 : (T, T) -> tensor<i1>
			stablehlo.return %more : tensor<i1>
		} do {
			%j = stablehlo.add %i, %c1 : T
			%y = stablehlo.composite "my.twice" %x {decomposition = @twice} : (T) -> T
			stablehlo.return %j, %y : T, T
		}
		return %r#1 : T`: "dense<16> : tensor<i32>",

		`%no = stablehlo.constant dense<false> : tensor<i1>
		%token = stablehlo.create_token : !stablehlo.token
		%r:2 = "stablehlo.if"(%no) ({ stablehlo.return %c1, %token : T, !stablehlo.token }, {
			%x = func.call @twice(%c3) : (T) -> T
			stablehlo.return %x, %token : T, !stablehlo.token
		}) : (tensor<i1>) -> (T, !stablehlo.token)
		return %r#0 : T`: "dense<6> : tensor<i32>",

		`%r = "stablehlo.case"(%c4) ({ stablehlo.return %c1 : T }, { stablehlo.return %c2 : T }) : (T) -> T
		return %r : T`: "dense<2> : tensor<i32>",

		`%r = "stablehlo.map"(%row) <{dimensions = array<i64: 0>}> ({ ^bb0(%x: T):
			%y = stablehlo.multiply %x, %c2 : T
			stablehlo.return %y : T
		}) : (tensor<4xi32>) -> tensor<4xi32>
		return %r : tensor<4xi32>`: "dense<[6, 2, 8, 6]> : tensor<4xi32>",

		`%t = stablehlo.tuple %c1, %c2 : tuple<T, T>
		%m = stablehlo.get_tuple_element %t[1] : (tuple<T, T>) -> T
		%r = stablehlo.optimization_barrier %m : T
		return %r : T`: "dense<2> : tensor<i32>",

		`%f = "stablehlo.async_start"(%row) ({ ^bb0(%x: tensor<4xi32>):
			%y = stablehlo.slice %x [1:3] : (tensor<4xi32>) -> tensor<2xi32>
			stablehlo.return %y : tensor<2xi32>
		}) : (tensor<4xi32>) -> !stablehlo.future<tensor<2xi32>>
		%r = "stablehlo.async_done"(%f) : (!stablehlo.future<tensor<2xi32>>) -> tensor<2xi32>
		return %r : tensor<2xi32>`: "dense<[1, 4]> : tensor<2xi32>",

		`%short = stablehlo.set_dimension_size %row, %c3, dim = 0 : (tensor<4xi32>, T) -> tensor<?xi32, #stablehlo.bounds<4>>
		%n = stablehlo.get_dimension_size %short, dim = 0 : (tensor<?xi32, #stablehlo.bounds<4>>) -> T
		%sum = stablehlo.reduce(%short init: %c0) applies stablehlo.add across dimensions = [0] : (tensor<?xi32, #stablehlo.bounds<4>>, T) -> T
		return %n, %sum : T, T`: "dense<3> : tensor<i32>\ndense<8> : tensor<i32>",

		`%v, %i = chlo.top_k(%row, k = 3) : tensor<4xi32> -> (tensor<3xi32>, tensor<3xi32>)
		return %v, %i : tensor<3xi32>, tensor<3xi32>`: "dense<[4, 3, 3]> : tensor<3xi32>\ndense<[2, 0, 3]> : tensor<3xi32>",

		`%m = stablehlo.reshape %row : (tensor<4xi32>) -> tensor<2x2xi32>
		%zeros = stablehlo.constant dense<0> : tensor<2xi32>
		%r:2 = chlo.scan(%m) inits (%zeros) dimension=1 attributes {is_reverse = true} { ^bb0(%x: tensor<2xi32>, %sum: tensor<2xi32>):
			%next = stablehlo.add %x, %sum : tensor<2xi32>
			stablehlo.return %next, %next : tensor<2xi32>, tensor<2xi32>
		} : (tensor<2x2xi32>, tensor<2xi32>) -> (tensor<2x2xi32>, tensor<2xi32>)
		return %r#0, %r#1 : tensor<2x2xi32>, tensor<2xi32>`: "dense<[[4, 1], [7, 3]]> : tensor<2x2xi32>\ndense<[4, 7]> : tensor<2xi32>",
	} {
		for _, flags := range [][]string{nil, {"--canonicalize"}} {
			results, errors := runMain(around(body), flags...)
			assert.Equal(t, want, results+errors, "%v %s", flags, body)
		}
	}
}

func TestWhatCannotRunSaysWhy(t *testing.T) {
	const short = "%short = stablehlo.set_dimension_size %row, %c3, dim = 0 : (tensor<4xi32>, T) -> tensor<?xi32>\n"
	for body, want := range map[string]string{
		`%r = "stablehlo.collective_permute"(%c1) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (T) -> T`:                                    "it is a collective",
		`%r = stablehlo.custom_call @qr(%c1) : (T) -> T`:                                                                                                     `only a target knows "qr"`,
		short + "%r = stablehlo.add %short, %row : (tensor<?xi32>, tensor<4xi32>) -> tensor<4xi32>":                                                          "needs operands of one type",
		short + "%r = chlo.broadcast_add %short, %row : (tensor<?xi32>, tensor<4xi32>) -> tensor<4xi32>":                                                     "the shapes [3] and [4] cannot be stretched",
		"%n = func.call @twice(%c4) : (T) -> T\n%r = stablehlo.set_dimension_size %row, %n, dim = 0 : (tensor<4xi32>, T) -> tensor<?xi32>":                   "count is 8",
		"%n = stablehlo.constant dense<2> : tensor<1xi32>\n%r = stablehlo.rng %c1, %c1, %n, distribution = UNIFORM : (T, T, tensor<1xi32>) -> tensor<2xi32>": "no integer from 1 up to 1",
		`%yes = stablehlo.constant dense<true> : tensor<i1>
		%no = stablehlo.not %yes : tensor<i1>
		stablehlo.custom_call @shape_assertion(%yes) {error_message = "unseen"} : (tensor<i1>) -> ()
		stablehlo.custom_call @shape_assertion(%no, %c3, %c2) {error_message = "{1} < {0}"} : (tensor<i1>, T, T) -> ()`: "does not hold: 2 < 3",
		"stablehlo.while() cond {\n%yes = stablehlo.constant dense<true> : tensor<i1>\nstablehlo.return %yes : tensor<i1>\n} do { stablehlo.return }": "steps",
	} {
		_, errors := runMain(around(body+"\nreturn %c0 : T"), "--max-steps=10000")
		message, _, _ := strings.Cut(errors, "\n")
		assert.Contains(t, message, want, body)
	}
}

func TestRandomNumbersHaveTheirDistributions(t *testing.T) {
	const program = `func.func @main(%state: tensor<2xui64>) -> (tensor<4000xi8>, tensor<4000xf64>, tensor<4xui32>, tensor<4xui32>) {
		%n = stablehlo.constant dense<4000> : tensor<1xi64>
		%low = stablehlo.constant dense<-2> : tensor<i8>
		%high = stablehlo.constant dense<2> : tensor<i8>
		%dice = stablehlo.rng %low, %high, %n, distribution = UNIFORM : (tensor<i8>, tensor<i8>, tensor<1xi64>) -> tensor<4000xi8>
		%mean = stablehlo.constant dense<10.0> : tensor<f64>
		%deviation = stablehlo.constant dense<3.0> : tensor<f64>
		%noise = stablehlo.rng %mean, %deviation, %n, distribution = NORMAL : (tensor<f64>, tensor<f64>, tensor<1xi64>) -> tensor<4000xf64>
		%next, %first = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
		%last, %second = stablehlo.rng_bit_generator %next, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
		return %dice, %noise, %first, %second : tensor<4000xi8>, tensor<4000xf64>, tensor<4xui32>, tensor<4xui32>
	}`
	module, err := text.Parse(ir.NewContext(append(all.Dialects(), hlo.Dialects()...)...), "in.mlir", program)
	require.NoError(t, err)
	machine := interp.New(module, interp.Options{Libraries: hlo.Libraries()})
	draw := func(state ...uint64) []any {
		results, err := machine.Call(context.Background(), "main", state)
		require.NoError(t, err)
		return results
	}
	results := draw(1, 2)
	assert.False(t, machine.IsSettled())
	assert.Equal(t, []int64{-2, -1, 0, 1}, slices.Compact(slices.Sorted(slices.Values(results[0].([]int64)))))

	var sum, squares float64
	for _, x := range results[1].([]float64) {
		sum, squares = sum+x, squares+(x-10)*(x-10)
	}
	assert.InDelta(t, 10, sum/4000, 0.2)
	assert.InDelta(t, 3, math.Sqrt(squares/4000), 0.2)

	assert.NotEqual(t, results[2], results[3])
	assert.Equal(t, results[2:], draw(1, 2)[2:])
	assert.NotEqual(t, results[2], draw(1, 3)[2])
}
