package arraysrun_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/runtest"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// affineSquares fills a 3x4 memref so that the element at (i, j) is the square of 4i + j.
const affineSquares = `%m = memref.alloca() : memref<3x4xindex>
	affine.for %i = 0 to 12 { %s = arith.muli %i, %i : index  affine.store %s, %m[%i floordiv 4, %i mod 4] : memref<3x4xindex> }
	`

// affinePrograms each leave an index in %r.
var affinePrograms = []runtest.Case{
	{Body: "%r = affine.apply affine_map<(a)[s] -> ((a * 7) floordiv s * 100 + ((a * 7) ceildiv s) * 10 + (a * 7) mod s)>(%minus)[%c3]", Want: "-318"},
	{Body: "%a = affine.min affine_map<(d) -> (d, 3)>(%minus)\n%r = affine.max affine_map<(d) -> (d * -5, 3)>(%a)", Want: "5"},
	{Body: `%r = affine.for %i = max affine_map<()[s] -> (s, 1)>()[%minus] to min affine_map<()[s] -> (s, 20)>()[%c8] step 3 iter_args(%a = %c0) -> index {
		%n = affine.if affine_set<(d) : (d - 2 >= 0, d mod 2 == 0)>(%i) -> index { affine.yield %c9 : index } else { affine.yield %i : index }
		%s = arith.addi %a, %n : index
		affine.yield %s : index }`, Want: "17"},
	{Body: affineSquares + `%sum = affine.parallel (%i, %j) = (max(0, 1), 0) to (3, min(4, 9)) step (1, 2) reduce ("addi") -> i64 {
		%x = affine.load %m[%i, %j] : memref<3x4xindex>
		%y = arith.index_cast %x : index to i64
		affine.yield %y : i64 }
		%r = arith.index_cast %sum : i64 to index`, Want: "216"},
}

func TestAffine(t *testing.T) {
	for _, c := range affinePrograms {
		runtest.Values(t, []runtest.Case{{Body: c.Body + "\nreturn %r : index", Want: c.Want + " : index"}})
	}
	runtest.Values(t, []runtest.Case{
		{Body: `%d:3 = affine.delinearize_index %minus into (%c3, 4) : index, index, index
			%r = affine.linearize_index [%c1, %d#1, %d#2] by (9, 3, %c4) : index
			return %d#0, %d#1, %d#2, %r : index, index, index, index`, Want: "-1 : index; 2 : index; 3 : index; 23 : index"},
		{Body: "%r = affine.apply affine_map<(d) -> (d + 1)>(%poison)\nreturn %r : index", Want: "#ub.poison"},
		{Body: `%x = arith.constant 2.0 : f32
			%n = kernel.constant 2 : si8
			%r:3 = affine.parallel (%i) = (0) to (0) reduce ("mulf", "maximumf", "mins") -> (f32, f32, si8) { affine.yield %x, %x, %n : f32, f32, si8 }
			return %r#0, %r#1, %r#2 : f32, f32, si8`, Want: "1.000000e+00 : f32; 0xFF800000 : f32; 127 : si8"},
		{Body: affineSquares + `affine.prefetch %m[9, 9], read, locality<0>, data : memref<3x4xindex>
			%v = affine.vector_load %m[1, 2] : memref<3x4xindex>, vector<2x2xindex>
			affine.vector_store %v, %m[0, 0] : memref<3x4xindex>, vector<2x2xindex>
			%r = affine.vector_load %m[1, 0] : memref<3x4xindex>, vector<3xindex>
			return %r : vector<3xindex>`, Want: "dense<[100, 121, 36]> : vector<3xindex>"},
		{Body: affineSquares + `%fast = memref.alloca() : memref<4xindex, 1>
			%tag = memref.alloca() : memref<1xi32>
			affine.dma_start %m[0, %c1], %fast[0], %tag[0], %c4, %c4, %c2 : memref<3x4xindex>, memref<4xindex, 1>, memref<1xi32>
			affine.dma_wait %tag[0], %c4 : memref<1xi32>
			%r = affine.vector_load %fast[0] : memref<4xindex, 1>, vector<4xindex>
			return %r : vector<4xindex>`, Want: "dense<[1, 4, 25, 36]> : vector<4xindex>"},
	})
}

func TestAffineLikePeer(t *testing.T) {
	for _, c := range affinePrograms {
		runtest.LikePeer(t, c.Body+"\n%wide = arith.index_cast %r : index to i64\nreturn %wide : i64")
	}
}

func TestTheLeastParallelStepIsPrintedSoThatItParses(t *testing.T) {
	const loop = "affine.parallel (%arg0) = (0) to (4) step (-9223372036854775807 - 1) {"
	ctx := ir.NewContext()
	ctx.Register(runtest.Dialects()...)
	module, err := text.Parse(ctx, "test", loop+"}")
	require.NoError(t, err)
	assert.Contains(t, text.Format(module), loop)
}

func TestAffineFaults(t *testing.T) {
	runtest.Faults(t, []runtest.Case{
		{Body: "%r = affine.apply affine_map<(d)[s] -> (d mod s)>(%c1)[%c0]", Want: "divides by 0"},
		{Body: "%r:2 = affine.delinearize_index %c1 into (%minus) : index, index", Want: "divides by -1"},
		{Body: "affine.for %i = 0 to 4 step 0 {}", Want: "needs a positive step"},
		{Body: "affine.for %i = 0 to %poison {}", Want: "depends on poison"},
		{Body: "affine.parallel (%i) = (0) to (4) step (-9223372036854775807 - 1) {}", Want: "but has -9223372036854775808"},
		{Body: affineSquares + "%r = affine.load %m[0, 4] : memref<3x4xindex>", Want: "'affine.load' op is out of bounds"},
		{Body: affineSquares + "%r = affine.vector_load %m[0, 2] : memref<3x4xindex>, vector<3xindex>", Want: "the indices are [0 4]"},
		{Body: affineSquares + "%r = affine.vector_load %m[0, 0] : memref<3x4xindex>, vector<1x1x1xindex>", Want: "a vector of rank 3"},
		{Body: affineSquares + "affine.dma_wait %m[3, 0], %c1 : memref<3x4xindex>", Want: "out of bounds"},
	})
}
