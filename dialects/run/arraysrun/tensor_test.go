package arraysrun_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/affine"
	"github.com/opgen/opgen/dialects/complex"
	"github.com/opgen/opgen/dialects/index"
	"github.com/opgen/opgen/dialects/run/arraysrun"
	"github.com/opgen/opgen/dialects/tensor"
	"github.com/opgen/opgen/internal/testing/runtest"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

func TestOnlyYieldsOfTensorAffineComplexAndIndexHaveNoMeaning(t *testing.T) {
	assert.ElementsMatch(t, []string{"tensor.yield", "affine.yield"},
		runtest.WithoutMeaning(arraysrun.Library(), tensor.Dialect(), affine.Dialect(), complex.Dialect(), index.Dialect()))
}

// onTensors puts a body after %t and %u, which are [[1, 2, 3], [4, 5, 6]] with dynamic sizes and with no rank, and %v, which is [7, 8].
func onTensors(cases []runtest.Case) []runtest.Case {
	for i := range cases {
		cases[i].Body = `%static = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
			%t = tensor.cast %static : tensor<2x3xi8> to tensor<?x?xi8>
			%u = tensor.cast %t : tensor<?x?xi8> to tensor<*xi8>
			%pair = arith.constant dense<[7, 8]> : tensor<2xi8>
			%v = tensor.cast %pair : tensor<2xi8> to tensor<?xi8>
			%x = arith.constant 9 : i8
			` + cases[i].Body
	}
	return cases
}

func TestDynamicTensors(t *testing.T) {
	const matrix, row = "\nreturn %r : tensor<?x?xi8>", "\nreturn %r : tensor<?xi8>"
	const rows = "%at = arith.constant dense<[[1], [0]]> : tensor<2x1xindex>\n"
	runtest.Values(t, onTensors([]runtest.Case{
		{Body: "%r = tensor.rank %u : tensor<*xi8>\n%d = tensor.dim %u, %c1 : tensor<*xi8>\nreturn %r, %d : index, index", Want: "2 : index; 3 : index"},
		{Body: "%e = tensor.empty(%c3) : tensor<2x?xi8>\n%d = tensor.dim %e, %c1 : tensor<2x?xi8>\n%r = tensor.extract %e[%c1, %c2] : tensor<2x?xi8>\nreturn %d, %r : index, i8", Want: "3 : index; #ub.poison"},
		{Body: "%r = tensor.splat %x[%c3] : tensor<?xi8>" + row, Want: "dense<9> : tensor<3xi8>"},
		{Body: "%r = tensor.generate %c3 { ^b(%i: index): %n = func.call @twice(%i) : (index) -> index  tensor.yield %n : index } : tensor<?xindex>\nreturn %r : tensor<?xindex>", Want: "dense<[0, 2, 4]> : tensor<3xindex>"},
		{Body: "%r = tensor.insert %x into %t[%c1, %c0] : tensor<?x?xi8>" + matrix, Want: "dense<[[1, 2, 3], [9, 5, 6]]> : tensor<2x3xi8>"},
		{Body: "%r = tensor.extract_slice %t[1, %c2] [1, %c3] [1, %minus] : tensor<?x?xi8> to tensor<?xi8>" + row, Want: "dense<[6, 5, 4]> : tensor<3xi8>"},
		{Body: "%r = tensor.extract_slice %v[%c2] [%c0] [1] : tensor<?xi8> to tensor<?xi8>" + row, Want: "dense<> : tensor<0xi8>"},
		{Body: "%r = tensor.insert_slice %v into %t[%c1, 0] [1, %c2] [%c0, 2] : tensor<?xi8> into tensor<?x?xi8>" + matrix, Want: "dense<[[1, 2, 3], [7, 5, 8]]> : tensor<2x3xi8>"},
		{Body: rows + "%r = tensor.gather %t[%at] gather_dims([0]) : (tensor<?x?xi8>, tensor<2x1xindex>) -> tensor<2x?xi8>\nreturn %r : tensor<2x?xi8>", Want: "dense<[[4, 5, 6], [1, 2, 3]]> : tensor<2x3xi8>"},
		{Body: rows + "%r = tensor.scatter %pair into %v[%at] scatter_dims([0]) unique : (tensor<2xi8>, tensor<?xi8>, tensor<2x1xindex>) -> tensor<?xi8>" + row, Want: "dense<[8, 7]> : tensor<2xi8>"},
		{Body: "%r = tensor.concat dim(0) %v, %pair : (tensor<?xi8>, tensor<2xi8>) -> tensor<?xi8>" + row, Want: "dense<[7, 8, 7, 8]> : tensor<4xi8>"},
		{Body: "%r = tensor.pad %v nofold low[%c1] high[2] { ^b(%i: index): tensor.yield %x : i8 } : tensor<?xi8> to tensor<?xi8>" + row, Want: "dense<[9, 7, 8, 9, 9]> : tensor<5xi8>"},
		{Body: "%r = tensor.bitcast %u : tensor<*xi8> to tensor<*xui8>\nreturn %r : tensor<*xui8>", Want: "dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xui8>"},
		{Body: "%s = tensor.generate %c2 { ^b(%i: index): %n = arith.subi %c3, %i : index  tensor.yield %n : index } : tensor<?xindex>\n" +
			"%r = tensor.reshape %u(%s) : (tensor<*xi8>, tensor<?xindex>) -> tensor<*xi8>\nreturn %r : tensor<*xi8>", Want: "dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi8>"},
		{Body: "%r = tensor.expand_shape %v [[0, 1]] output_shape [%c2, %c1] : tensor<?xi8> into tensor<?x?xi8>" + matrix, Want: "dense<[[7], [8]]> : tensor<2x1xi8>"},
		{Body: "%r = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>" + row, Want: "dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi8>"},
		{Body: `%r = scf.forall (%i) in (%c2) shared_outs(%o = %t) -> tensor<?x?xi8> {
			scf.forall.in_parallel { tensor.parallel_insert_slice %v into %o[%i, %i] [1, %c2] [1, 1] : tensor<?xi8> into tensor<?x?xi8> } }
			return %r, %t : tensor<?x?xi8>, tensor<?x?xi8>`, Want: "dense<[[7, 8, 3], [4, 7, 8]]> : tensor<2x3xi8>; dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>"},
	}))
}

func TestTensorFaults(t *testing.T) {
	inParallel := func(box string) string {
		return "%r = scf.forall (%i) in (2) shared_outs(%o = %v) -> tensor<?xi8> { scf.forall.in_parallel {\n" +
			"tensor.parallel_insert_slice %v into %o" + box + " : tensor<?xi8> into tensor<?xi8> } }"
	}
	runtest.Faults(t, onTensors([]runtest.Case{
		{Body: "%r = tensor.empty(%minus) : tensor<?xi8>", Want: "negative size"},
		{Body: "%r = tensor.splat %x[%minus] : tensor<?xi8>", Want: "negative size"},
		{Body: "%n = arith.constant 4000000000000 : index\n%r = tensor.empty(%n) : tensor<?xi8>", Want: "more than the limit"},
		{Body: "%r = tensor.dim %u, %c2 : tensor<*xi8>", Want: "rank(source) is 2"},
		{Body: "%r = tensor.extract %v[%c2] : tensor<?xi8>", Want: "[2]"},
		{Body: "%r = tensor.extract %v[%poison] : tensor<?xi8>", Want: "poison"},
		{Body: "%r = tensor.cast %u : tensor<*xi8> to tensor<?xi8>", Want: "'tensor.cast' op is undefined, since the shape [2, 3] does not fit the type tensor<?xi8>"},
		{Body: "%r = tensor.extract_slice %v[1] [%c2] [1] : tensor<?xi8> to tensor<?xi8>", Want: "offsets [1], sizes [2] and strides [1] is out of bounds of the shape [2]"},
		{Body: "%r = tensor.insert_slice %v into %v[0] [%c1] [1] : tensor<?xi8> into tensor<?xi8>", Want: "needs the shape [1] but is given [2]"},
		{Body: "%at = arith.constant dense<5> : tensor<1xindex>\n%r = tensor.gather %v[%at] gather_dims([0]) : (tensor<?xi8>, tensor<1xindex>) -> tensor<i8>", Want: "coordinates [5] are out of bounds"},
		{Body: "%at = arith.constant dense<1> : tensor<2x1xindex>\n%r = tensor.scatter %pair into %v[%at] scatter_dims([0]) unique : (tensor<2xi8>, tensor<?xi8>, tensor<2x1xindex>) -> tensor<?xi8>", Want: "come twice"},
		{Body: "%e = tensor.empty(%c1, %c1) : tensor<?x?xi8>\n%r = tensor.concat dim(0) %t, %e : (tensor<?x?xi8>, tensor<?x?xi8>) -> tensor<?x?xi8>", Want: "[[2, 3], [1, 1]], which differ"},
		{Body: "%r = tensor.pad %v low[%minus] high[0] { ^b(%i: index): tensor.yield %x : i8 } : tensor<?xi8> to tensor<?xi8>", Want: "is negative"},
		{Body: "%s = tensor.from_elements %c5 : tensor<1xindex>\n%r = tensor.reshape %u(%s) : (tensor<*xi8>, tensor<1xindex>) -> tensor<?xi8>", Want: "[2, 3] and [5] differ"},
		{Body: "%r = tensor.expand_shape %v [[0, 1]] output_shape [%c2, %c2] : tensor<?xi8> into tensor<?x?xi8>", Want: "needs the shape [4] but is given [2]"},
		{Body: inParallel("[%i] [%c2] [1]"), Want: "offsets [1], sizes [2] and strides [1] is out of bounds"},
		{Body: inParallel("[%i] [%c1] [1]"), Want: "needs the shape [1] but is given [2]"},
	}))
}

func TestInsertSliceAgreesWithItsCompute(t *testing.T) {
	ctx := ir.NewContext()
	ctx.Register(runtest.Dialects()...)
	module, err := text.Parse(ctx, "test", `func.func @f(%part: tensor<?xi8>, %whole: tensor<?xi8>, %at: index, %n: index, %by: index) -> tensor<?xi8> {
		%r = tensor.insert_slice %part into %whole[%at] [%n] [%by] : tensor<?xi8> into tensor<?xi8>
		return %r : tensor<?xi8> }`)
	require.NoError(t, err)
	bySpec, byLibrary := interp.New(module, interp.Options{}), interp.New(module, interp.Options{Libraries: runtest.Libraries()})
	for at := -1; at <= 6; at++ {
		for n := range 4 {
			for _, by := range []int{-3, -2, -1, 1, 2, 3} {
				args := []any{[]int{7, 8, 9}[:n], []int{0, 1, 2, 3, 4}, at, n, by}
				want, wantErr := bySpec.Call(t.Context(), "f", args...)
				got, gotErr := byLibrary.Call(t.Context(), "f", args...)
				assert.Equal(t, fmt.Sprint(want, wantErr), fmt.Sprint(got, gotErr), args)
			}
		}
	}
}

func TestIndexConstants(t *testing.T) {
	runtest.Values(t, []runtest.Case{{
		Body: "%n = index.constant -3\n%b = index.bool.constant true\n%bits = index.sizeof\nreturn %n, %b, %bits : index, i1, index",
		Want: "-3 : index; true; 64 : index",
	}})
}
