// What ops fold to, with the answers written out, and MLIR's beside them where it has one.

package arrays_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
	"github.com/opgen/opgen/ir/transform"
)

const chunkSeparator = "// -----\n"

func contextOfAll() *ir.Context {
	ctx := ir.NewContext(append(all.Dialects(), arrays.Dialects()...)...)
	ctx.AllowUnregistered(true)
	return ctx
}

// foldCase is ops that use values without defining them. inputs has a literal
// for each such value in order of use, and want one for each result of the last
// op, both with ";" between. "?" is an input that is no constant. A result that
// is none is the name of its op, or "input" and the position of one.
type foldCase struct{ ops, inputs, want string }

// constantOf returns the op that makes a literal of a type.
func constantOf(literal string, t ir.Type) string {
	switch t := t.(type) {
	case *ir.VectorType:
		return fmt.Sprintf("arith.constant dense<%s> : %v", literal, t)
	case *ir.ComplexType:
		re, im, _ := strings.Cut(literal, ",")
		return fmt.Sprintf("complex.constant [%s : %v, %s : %[2]v] : %[4]v", re, t.Element(), im, t)
	}
	return fmt.Sprintf("arith.constant %s : %v", literal, t)
}

func parseLoosely(t *testing.T, ctx *ir.Context, src string) *ir.Operation {
	t.Helper()
	module, err := text.ParseWith(ctx, "in", src, text.ParseOptions{DefineFreeValues: true})
	require.NoError(t, err, src)
	return module
}

// program returns the case as a module whose last op uses the results.
func (c foldCase) program(t *testing.T, ctx *ir.Context) *ir.Operation {
	module := parseLoosely(t, ctx, c.ops)
	body := module.Region(0).Entry()
	use := parseLoosely(t, ctx, `"test.use"() : () -> ()`).Region(0).Entry().Last()
	use.SetOperands(body.Last().Results()...)
	use.MoveTo(ir.AtEnd(body))
	free := body.First()
	for i, literal := range strings.FieldsFunc(c.inputs, func(r rune) bool { return r == ';' }) {
		src := constantOf(literal, free.Result(0).Type())
		if literal == "?" {
			src = fmt.Sprintf(`"test.input%d"() : () -> %v`, i, free.Result(0).Type())
		}
		input := parseLoosely(t, ctx, src).Region(0).Entry().Last()
		input.MoveTo(ir.Before(free))
		free.Result(0).ReplaceAllUsesWith(input.Result(0))
		free = free.Next()
	}
	return module
}

func usedValues(module *ir.Operation) []*ir.Value { return module.Region(0).Entry().Last().Operands() }

func checkFolds(t *testing.T, cases []foldCase) {
	ctx := contextOfAll()
	var programs []string
	var results [][]*ir.Value
	for _, c := range cases {
		module := c.program(t, ctx)
		programs = append(programs, text.Format(module)+"\n")
		require.NoError(t, transform.Canonicalize().Run(module))
		require.NoError(t, ir.Verify(module), c.ops)
		results = append(results, usedValues(module))
		wants := strings.Split(c.want, ";")
		require.Len(t, usedValues(module), len(wants), c.ops)
		for i, got := range usedValues(module) {
			if got.Constant() == nil {
				assert.Equal(t, wants[i], strings.TrimPrefix(got.DefiningOp().Name(), "test."), c.ops)
				continue
			}
			want := parseLoosely(t, ctx, constantOf(wants[i], got.Type())).Region(0).Entry().Last().Result(0)
			assert.Equal(t, want.Constant().String(), got.Constant().String(), c.ops)
		}
	}
	t.Run("as MLIR does", func(t *testing.T) {
		output := peer.Run(t, strings.Join(programs, chunkSeparator), "mlir-opt-22", "--allow-unregistered-dialect", "--split-input-file", "--canonicalize")
		compared := 0
		for i, chunk := range strings.Split(output, chunkSeparator) {
			for j, theirs := range usedValues(parseLoosely(t, ctx, chunk)) {
				if ours := results[i][j].Constant(); ours != nil && theirs.Constant() != nil {
					assert.Equal(t, theirs.Constant().String(), ours.String(), cases[i].ops)
					compared++
				}
			}
		}
		t.Logf("both fold %d results of %d cases to constants", compared, len(cases))
		assert.Positive(t, compared)
	})
}

func TestVectorFolds(t *testing.T) {
	const (
		matrix = "[[1, 2, 3], [4, 5, 6]]"
		matmul = `vector.contract {iterator_types = ["parallel", "reduction", "parallel"], indexing_maps = [
		  affine_map<(i, k, j) -> (i, k)>, affine_map<(i, k, j) -> (k, j)>, affine_map<(i, k, j) -> (j, i)>]} %a, %b, %c : `
		dot = `vector.contract {iterator_types = ["reduction"], indexing_maps = [
		  affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]} %a, %b, %c : `
	)
	cases := []foldCase{
		{"vector.step : vector<3xindex>", "", "[0, 1, 2]"},
		{"vector.broadcast %a : f32 to vector<2x2xf32>", "1.5", "1.5"},
		{"vector.broadcast %a : vector<2x1xi8> to vector<1x2x2xi8>", "[[1], [2]]", "[[[1, 1], [2, 2]]]"},
		{"vector.shape_cast %a : vector<2x3xi8> to vector<3x2xi8>", matrix, "[[1, 2], [3, 4], [5, 6]]"},
		{"vector.bitcast %a : vector<2xf32> to vector<2xi32>", "[1.0, 0.0]", "[0x3F800000, 0]"},
		{"vector.transpose %a, [1, 2, 0] : vector<2x3x1xi8> to vector<3x1x2xi8>", "[[[1], [2], [3]], [[4], [5], [6]]]", "[[[1, 4]], [[2, 5]], [[3, 6]]]"},
		{"vector.shuffle %a, %b [2, 0] : vector<2x3xi8>, vector<1x3xi8>", matrix + ";[[7, 8, 9]]", "[[7, 8, 9], [1, 2, 3]]"},
		{"vector.shuffle %a, %b [3, 0] : vector<2xi8>, vector<2xi8>", "[1, 2];[3, 4]", "[4, 1]"},
		{"vector.shuffle %a, %b [1, 0] : vector<i8>, vector<i8>", "1;2", "[2, 1]"},
		{"vector.interleave %a, %b : vector<2xi8> -> vector<4xi8>", "[1, 2];[3, 4]", "[1, 3, 2, 4]"},
		{"vector.interleave %a, %b : vector<i8> -> vector<2xi8>", "1;2", "[1, 2]"},
		{"vector.deinterleave %a : vector<4xi8> -> vector<2xi8>", "[1, 2, 3, 4]", "[1, 3];[2, 4]"},
		{"vector.extract %a[1] : vector<3xi8> from vector<2x3xi8>", matrix, "[4, 5, 6]"},
		{"vector.extract %a[%i, 2] : i8 from vector<2x3xi8>", matrix + ";1", "6"},
		{"vector.extract %a[1] : vector<1xi8> from vector<2xi8>", "[1, 2]", "[2]"},
		{"vector.insert %a, %b[%i] : vector<3xi8> into vector<2x3xi8>", "[7, 8, 9];" + matrix + ";0", "[[7, 8, 9], [4, 5, 6]]"},
		{"vector.insert %a, %b[1, 1] : i8 into vector<2x3xi8>", "0;" + matrix, "[[1, 2, 3], [4, 0, 6]]"},
		{"vector.extract_strided_slice %a {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x3xi8> to vector<1x2xi8>", matrix, "[[5, 6]]"},
		{"vector.insert_strided_slice %a, %b {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>", "[8, 9];" + matrix, "[[1, 2, 3], [4, 8, 9]]"},
		{"vector.from_elements %a, %b, %c, %a : vector<2x2xi8>", "1;2;3", "[[1, 2], [3, 1]]"},
		{"vector.to_elements %a : vector<2x3xi8>", matrix, "1;2;3;4;5;6"},
		{"vector.constant_mask [1, 2] : vector<2x3xi1>", "", "[[true, true, false], [false, false, false]]"},
		{"vector.constant_mask [1] : vector<i1>", "", "true"},
		{"vector.create_mask %a, %b : vector<2x2xi1>", "9;1", "[[true, false], [true, false]]"},
		{"vector.create_mask %a, %b : vector<2x2xi1>", "?;-1", "false"},
		{"vector.reduction <add>, %a, %b : vector<2xf32> into f32", "[-1.0e30, 1.0];1.0e30", "1.0"},
		{"vector.reduction <mul>, %a : vector<f32> into f32", "2.0", "2.0"},
		{"vector.multi_reduction <add>, %a, %b [0] : vector<2x3xi8> to vector<3xi8>", matrix + ";[10, 20, 30]", "[15, 27, 39]"},
		{"vector.multi_reduction <maxnumf>, %a, %b [0] : vector<2xf32> to f32", "[1.0, 3.0];2.0", "3.0"},
		{"vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>", matrix + ";9", "[[1, 3, 6], [4, 9, 15]];[6, 15]"},
		{"vector.scan <mul>, %a, %b {inclusive = false, reduction_dim = 0} : vector<2x3xi8>, vector<3xi8>", matrix + ";2", "[[2, 2, 2], [2, 4, 6]];[2, 4, 6]"},
		{"vector.outerproduct %a, %b : vector<2xi8>, vector<3xi8>", "[1, 2];[3, 4, 5]", "[[3, 4, 5], [6, 8, 10]]"},
		{"vector.outerproduct %a, %b, %c {kind = #vector.kind<maxsi>} : vector<2xi8>, i8", "[1, 2];3;4", "[4, 6]"},
		// The product is 2^24 + 2^13 + 1, which an f32 cannot hold.
		{"vector.outerproduct %a, %b, %c : vector<1xf32>, f32", "4097.0;4097.0;-16785408.0", "1.0"},
		{matmul + "vector<2x3xi8>, vector<3x1xi8> into vector<1x2xi32>", matrix + ";[[100], [0], [-1]];[[1, 2]]", "[[98, 396]]"},
		{dot + "vector<2xi8>, vector<2xi8> into i8", "[1, 2];[3, 4];5", "16"},

		// Poison, an order that is left open, and what depends on the target.
		{"vector.extract %a[-1] : i8 from vector<2xi8>", "[1, 2]", "vector.extract"},
		{"vector.insert %a, %b[%i] : i8 into vector<2xi8>", "0;[1, 2];2", "vector.insert"},
		{"vector.shuffle %a, %a [0, -1] : vector<2xi8>, vector<2xi8>", "[1, 2]", "vector.shuffle"},
		{"vector.multi_reduction <add>, %a, %b [0] : vector<2xf32> to f32", "[1.0, 3.0];2.0", "vector.multi_reduction"},
		{dot + "vector<2xf32>, vector<2xf32> into f32", "1.0;2.0;3.0", "vector.contract"},
		{"vector.bitcast %a : vector<2xi8> to vector<1xi16>", "[1, 2]", "vector.bitcast"},
		{"vector.reduction <add>, %a : vector<[2]xi8> into i8", "1", "vector.reduction"},
		{"vector.step : vector<[2]xindex>", "", "vector.step"},
		{"vector.create_mask %a : vector<[2]xi1>", "2", "vector.create_mask"},
		{"vector.mask %m { vector.reduction <add>, %a : vector<2xi8> into i8 } : vector<2xi1> -> i8", "[true, false];[1, 2]", "vector.mask"},

		{"vector.broadcast %a : vector<2xi8> to vector<2xi8>", "?", "input0"},
		{"vector.broadcast %a : vector<1xi8> to vector<2xi8>", "?", "vector.broadcast"},
		{"%b = vector.shape_cast %a : vector<4xi8> to vector<2x2xi8> vector.shape_cast %b : vector<2x2xi8> to vector<4xi8>", "?", "input0"},
		{"%b = vector.bitcast %a : vector<2xi8> to vector<1xi16> vector.bitcast %b : vector<1xi16> to vector<2xi8>", "?", "input0"},
		{"%b:2 = vector.deinterleave %a : vector<2xi8> -> vector<1xi8> vector.interleave %b#0, %b#1 : vector<1xi8> -> vector<2xi8>", "?", "input0"},
		{"%b:2 = vector.deinterleave %a : vector<2xi8> -> vector<1xi8> vector.interleave %b#1, %b#0 : vector<1xi8> -> vector<2xi8>", "?", "vector.interleave"},
		{"vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<2xi8> into vector<2xi8>", "?;?", "input0"},
		{`%b = vector.broadcast %a : i8 to vector<4xi8>
		  vector.extract_strided_slice %b {offsets = [1], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>`, "?", "vector.broadcast"},
		{`%b = vector.broadcast %a : vector<4xi8> to vector<1x4xi8>
		  vector.extract_strided_slice %b {offsets = [0, 1], sizes = [1, 2], strides = [1, 1]} : vector<1x4xi8> to vector<1x2xi8>`, "?", "vector.extract_strided_slice"},
	}
	for kind, want := range map[string]string{"add": "3", "mul": "-18", "minui": "6", "minsi": "-3", "maxui": "-3", "maxsi": "6", "and": "4", "or": "-1", "xor": "-5"} {
		cases = append(cases, foldCase{"vector.reduction <" + kind + ">, %a : vector<2xi8> into i8", "[-3, 6]", want})
	}
	for kind, want := range map[string]string{"minnumf": "1.0", "maxnumf": "2.0", "minimumf": "0x7FC00000", "maximumf": "0x7FC00000"} {
		cases = append(cases, foldCase{"vector.reduction <" + kind + ">, %a : vector<3xf32> into f32", "[1.0, 0x7FC00000, 2.0]", want})
	}
	checkFolds(t, cases)
}

func TestComplexFolds(t *testing.T) {
	const z, w, nan = "1.0, 2.0", "3.0, -5.0", "0x7FC00000, 0.0"
	checkFolds(t, []foldCase{
		{"complex.create %a, %b : complex<f32>", "1.0;2.0", z},
		{"complex.re %a : complex<f32>", z, "1.0"},
		{"complex.im %a : complex<f32>", z, "2.0"},
		{"complex.add %a, %b : complex<f32>", z + ";" + w, "4.0, -3.0"},
		{"complex.sub %a, %b : complex<f32>", z + ";" + w, "-2.0, 7.0"},
		{"complex.mul %a, %b : complex<f32>", z + ";" + w, "13.0, 1.0"},
		{"complex.neg %a : complex<f32>", "0.0, 2.0", "-0.0, -2.0"},
		{"complex.conj %a : complex<f32>", z, "1.0, -2.0"},
		{"complex.eq %a, %b : complex<f32>", "0.0, 1.0;-0.0, 1.0", "1"},
		{"complex.eq %a, %a : complex<f32>", nan, "0"},
		{"complex.neq %a, %b : complex<f32>", z + ";1.0, 3.0", "1"},
		{"complex.neq %a, %a : complex<f32>", z, "0"},
		{"complex.neq %a, %a : complex<f32>", nan, "1"},

		{"%z = complex.create %a, %b : complex<f32> complex.re %z : complex<f32>", "?;?", "input0"},
		{"%z = complex.create %a, %b : complex<f32> complex.im %z : complex<f32>", "?;?", "input1"},
		{"%z = complex.create %a, %b : complex<f32> %n = complex.neg %z : complex<f32> complex.im %n : complex<f32>", "?;2.0", "-2.0"},
		{"%a = complex.re %z : complex<f32> %b = complex.im %z : complex<f32> complex.create %a, %b : complex<f32>", "?", "input0"},
		{"%a = complex.re %z : complex<f32> %b = complex.im %z : complex<f32> complex.create %b, %a : complex<f32>", "?", "complex.create"},
		{"%n = complex.neg %z : complex<f32> complex.neg %n : complex<f32>", "?", "input0"},
		{"%n = complex.conj %z : complex<f32> complex.conj %n : complex<f32>", "?", "input0"},
		{"%z = complex.bitcast %a : i64 to complex<f32> complex.bitcast %z : complex<f32> to i64", "?", "input0"},
		{"%z = complex.bitcast %a : i64 to complex<f32> complex.bitcast %z : complex<f32> to f64", "?", "arith.bitcast"},
		{"%d = complex.sub %a, %b : complex<f32> complex.add %d, %b : complex<f32>", "?;?", "complex.add"},
	})
}
