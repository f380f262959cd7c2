package affine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/affine"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/dialects/tensor"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/text"
)

// inFunction puts ops in a function that has some values of each kind.
func inFunction(ops string) string {
	return "func.func @f(%a: index, %b: index, %x: f32, %m: memref<?xf32>, %t: tensor<?xf32>) {\n" + ops + "\nreturn\n}"
}

func parse(src string) (*ir.Operation, error) {
	ctx := ir.NewContext(affine.Dialect(), funcs.Dialect(), memref.Dialect(), scf.Dialect(), tensor.Dialect())
	ctx.AllowUnregistered(true)
	return text.Parse(ctx, "test", src)
}

func mustParse(t testing.TB, ops string) *ir.Operation {
	t.Helper()
	module, err := parse(inFunction(ops))
	require.NoError(t, err)
	return module
}

// firstOp returns the first op in the function that mustParse made.
func firstOp(module *ir.Operation) *ir.Operation {
	return module.Region(0).Entry().First().Region(0).Entry().First()
}

func TestNumbersTheValuesInAMap(t *testing.T) {
	for src, want := range map[string]string{
		"affine.load %m[symbol(%b) + %a] : memref<?xf32>":                  `(%arg3, %arg0, %arg1) <{map = affine_map<(d0)[s0] -> (d0 + s0)>`,
		"affine.load %m[%a + symbol(%a)] : memref<?xf32>":                  `(%arg3, %arg0) <{map = affine_map<(d0) -> (d0 * 2)>`,
		"affine.parallel (%i, %j) = (%a, %b + %a) to (4, 4) {}":            "lowerBoundsMap = affine_map<(d0, d1) -> (d0, d0 + d1)>",
		"affine.parallel (%i, %j) = (0, 0) to (min(%a, 4), symbol(%a)) {}": "dense<[2, 1]> : tensor<2xi32>, upperBoundsMap = affine_map<(d0)[s0] -> (d0, 4, s0)>",
		"affine.min affine_map<(d0)[s0] -> (d0, s0)>(%a, %b)":              `"affine.min"(%arg0, %arg1)`,
		"affine.dma_start %m[%a], %m[0], %m[%b], %a, : " + threeMemRefs:    `(%arg3, %arg0, %arg3, %arg3, %arg1, %arg0) {dst_map = affine_map<() -> (0)>`,
	} {
		var generic strings.Builder
		require.NoError(t, text.Print(&generic, mustParse(t, src), text.PrintOptions{Generic: true, LocalScope: true}))
		assert.Contains(t, generic.String(), want)
	}
}

const threeMemRefs = "memref<?xf32>, memref<?xf32>, memref<?xf32>"

func TestKeepsWhatMLIRLoses(t *testing.T) {
	for _, src := range []string{
		"affine.for %i = 0 to 4 { affine.yield {my.a} }",
		"affine.dma_wait %m[0], %a {my.a} : memref<?xf32>",
		"%r:2 = affine.delinearize_index %a into (4) : index, index  affine.load %m[%r#0 + %r#1] : memref<?xf32>",
	} {
		irtest.RoundTrip(t, mustParse(t, src))
	}
}

func TestRefusesMalformedOps(t *testing.T) {
	const (
		parallel = `"affine.parallel"() <{reductions = [], steps = [1], lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>, `
		body     = `}> ({ ^b(%i: index): affine.yield }) : () -> ()`
		wait     = ` {tag_map = affine_map<(d0) -> (d0)>} : `
	)
	for src, want := range map[string]string{
		parallel + "upperBoundsMap = affine_map<() -> (4)>, upperBoundsGroups = dense<2> : tensor<1xi32>" + body:                              "groups that add up",
		parallel + "upperBoundsMap = affine_map<(d0) -> (d0)>, upperBoundsGroups = dense<1> : tensor<1xi32>" + body:                           "each dimension and symbol of its bounds",
		parallel + "upperBoundsMap = affine_map<() -> (4)>, upperBoundsGroups = dense<1> : tensor<4000000000xi32>" + body:                     "an upper bound for each",
		parallel + "upperBoundsMap = affine_map<() -> (4)>, upperBoundsGroups = dense<1> : tensor<1xi64>" + body:                              "dense i32 elements",
		`"affine.dma_wait"(%m)` + wait + "(memref<?xf32>) -> ()":                                                                              "an index for each",
		`"affine.dma_wait"(%m, %a)` + wait + "(memref<?xf32>, index) -> ()":                                                                   "the number of elements",
		"affine.dma_wait %m[0], %a, %a : memref<?xf32>":                                                                                       "operands after",
		"affine.dma_start %m[0], %m[0], %m[0], %a : memref<?xf32>":                                                                            "1 types",
		`"affine.linearize_index"(%a, %b) <{operandSegmentSizes = array<i32: 1, 1>, static_basis = array<i64: 4>}> : (index, index) -> index`: "each dynamic size",
		`"affine.delinearize_index"(%a) <{static_basis = array<i64>}> : (index) -> ()`:                                                        "at least one result",
		"affine.load %m[d0] : memref<?xf32>":                                                                                                  "expression of values",
		"affine.apply affine_set<(d0) : (d0 >= 0)>(%a)":                                                                                       "affine",
		"affine.if affine_map<(d0) -> (d0)>(%a) {}":                                                                                           "an integer set",
		`affine.for %i = "zero" to 4 {}`:                                                                                                      "as the bound",
	} {
		_, err := parse(inFunction(src))
		assert.ErrorContains(t, err, want, src)
	}
}

func TestDmaOpsGiveBackWhatTheyAreBuiltFrom(t *testing.T) {
	module := mustParse(t, "%n = memref.alloc() : memref<4xf32>  affine.dma_start %m[%a + %b], %n[1], %m[symbol(%b)], %a, %b, %a : memref<?xf32>, memref<4xf32>, memref<?xf32>")
	read, ok := affine.AsDmaStartOp(firstOp(module).Next())
	require.True(t, ok)
	b := ir.NewBuilder(module.Context()).At(ir.After(read))
	stride, elements := read.Stride()
	wait := affine.DmaWait(b, ir.Location{}, read.Tag(), read.NumElements())
	built := affine.DmaStart(b, ir.Location{}, read.Source(), read.Destination(), read.Tag(), read.NumElements(), stride, elements)
	require.NoError(t, ir.Verify(module))
	assert.Equal(t, text.Format(read), text.Format(built))
	assert.Equal(t, "affine.dma_wait %arg3[symbol(%arg1)], %arg0 : memref<?xf32>", strings.TrimSpace(text.Format(wait)))

	effects, known := built.Operation().MemoryEffects()
	require.True(t, known)
	source, destination := read.Operation().Operand(0), firstOp(module).Result(0)
	assert.True(t, effects[0] == ir.Effect{Kind: ir.Read, On: source} && effects[1] == ir.Effect{Kind: ir.Write, On: destination})
}

func TestEffects(t *testing.T) {
	const store = "affine.store %x, %m[0] : memref<?xf32>"
	for src, want := range map[string]struct{ stays, speculatable bool }{
		"affine.load %m[0] : memref<?xf32>": {},
		store:                               {stays: true},
		"affine.prefetch %m[0], read, locality<0>, data : memref<?xf32>": {stays: true},
		"affine.dma_wait %m[0], %a : memref<?xf32>":                      {stays: true},
		"affine.for %i = 0 to %a {}":                                     {speculatable: true},
		"affine.for %i = 0 to %a step 2 {}":                              {},
		"affine.for %i = 0 to %a {" + store + "}":                        {stays: true},
		"affine.parallel (%i) = (0) to (4) {" + store + "}":              {stays: true},
	} {
		op := firstOp(mustParse(t, src))
		assert.Equal(t, want.stays, op.HasSideEffects(), src)
		assert.Equal(t, want.speculatable, op.IsSpeculatable(), src)
	}
}
