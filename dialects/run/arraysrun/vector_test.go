package arraysrun_test

// This file runs programs of vector and memref, and compares what they print with what machine code does.

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

// printedBy runs the function main of a module.
func printedBy(t *testing.T, src string) (string, error) {
	t.Helper()
	module, err := text.Parse(ir.NewContext(slices.Concat(all.Dialects(), arrays.Dialects())...), "test.mlir", src)
	require.NoError(t, err)
	require.NoError(t, ir.Verify(module))
	var printed strings.Builder
	_, err = interp.New(module, interp.Options{Libraries: slices.Concat(all.Libraries(), arrays.Libraries()), Output: &printed}).Call(context.Background(), "main")
	return printed.String(), err
}

var printedAddress = regexp.MustCompile(`0x[0-9a-f]+`)

// checkPrintingPrograms compares what run gives for each program with the file beside it, which is what machine code prints.
func checkPrintingPrograms(t *testing.T, run func(t *testing.T, src string) string) {
	for _, name := range []string{"vector_print", "vector_memory", "vector_mask", "memref_views", "memref_runner"} {
		t.Run(name, func(t *testing.T) {
			src, err := os.ReadFile(filepath.Join("testdata", name+".mlir"))
			require.NoError(t, err)
			want, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
			require.NoError(t, err)
			assert.Equal(t, string(want), printedAddress.ReplaceAllString(run(t, string(src)), "ADDRESS"))
		})
	}
}

func TestPrintingPrograms(t *testing.T) {
	checkPrintingPrograms(t, func(t *testing.T, src string) string {
		printed, err := printedBy(t, src)
		require.NoError(t, err)
		return printed
	})
}

func TestPrintingProgramsAsMachineCode(t *testing.T) {
	peer.Need(t, "mlir-opt-22", "mlir-runner-22")
	libraries := peer.File(t, "/usr/lib/llvm-22/lib/libmlir_runner_utils.so") + "," + peer.File(t, "/usr/lib/llvm-22/lib/libmlir_c_runner_utils.so")
	checkPrintingPrograms(t, func(t *testing.T, src string) string {
		lowered := peer.Run(t, src, "mlir-opt-22", strings.Fields(`--lower-vector-multi-reduction --convert-vector-to-scf --expand-realloc --memref-expand
			--expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts`)...)
		return peer.Run(t, lowered, "mlir-runner-22", "--entry-point-result=void", "--shared-libs="+libraries)
	})
}

// aroundCase is a module whose main has some values ready, and then the ops of a case on line caseLine.
const (
	caseLine   = 17
	aroundCase = `memref.global constant @fixed : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global @elsewhere : memref<i32>
func.func private @printMemrefF64(memref<2x3xi32>)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant 9 : i32
  %v = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %ends = arith.constant dense<[true, false, true]> : vector<3xi1>
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %fixed = memref.get_global @fixed : memref<2x3xi32>
  %m = memref.alloc() : memref<2x3xi32>
  memref.copy %fixed, %m : memref<2x3xi32> to memref<2x3xi32>
  %open = memref.cast %m : memref<2x3xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  CASE
  return
}`
)

func printedByCase(t *testing.T, ops string) (string, error) {
	t.Helper()
	expand := strings.NewReplacer("\n", " ", "OPEN", "memref<?x?xi32, strided<[?, ?], offset: ?>>", "GRID", "memref<2x3xi32>", "ROW", "vector<3xi32>")
	return printedBy(t, strings.Replace(aroundCase, "CASE", expand.Replace(ops), 1))
}

func TestVectorAndMemRefValues(t *testing.T) {
	const showGrid = " %all = vector.load %m[%c0, %c0] : GRID, vector<2x3xi32> vector.print %all : vector<2x3xi32>"
	for name, c := range map[string]struct{ ops, want string }{
		"wide integer": {"%w = arith.constant -18446744073709551617 : i128 vector.print %w : i128", "-18446744073709551617"},
		"vscale":       {"%n = vector.vscale vector.print %n : index", "1"},
		"scalable": {`%s = vector.step : vector<[4]xindex> %k = arith.constant dense<9> : vector<[2]xindex>
			%i = vector.scalable.insert %k, %s[2] : vector<[2]xindex> into vector<[4]xindex>
			%b = vector.broadcast %i : vector<[4]xindex> to vector<1x[4]xindex> vector.print %b : vector<1x[4]xindex>
			%e = vector.scalable.extract %i[0] : vector<2xindex> from vector<[4]xindex> vector.print %e : vector<2xindex>
			%k3 = vector.create_mask %c3 : vector<[4]xi1>
			%r = vector.mask %k3 { vector.reduction <add>, %i : vector<[4]xindex> into index } : vector<[4]xi1> -> index vector.print %r : index`,
			"( ( 0, 1, 9, 9 ) )\n( 0, 1 )\n10"},
		"unused poison": {`%p = vector.extract %v[-1] : i32 from ROW %q = vector.extract %v[%c3] : i32 from ROW
			%s = vector.shuffle %v, %v [-1, 4] : ROW, ROW %i = vector.insert %q, %v[%c1] : i32 into ROW
			%a = vector.extract %s[%c1] : i32 from vector<2xi32> %b:3 = vector.to_elements %i : ROW
			%r = vector.from_elements %a, %b#2 : vector<2xi32> vector.print %r : vector<2xi32>`, "( 8, 9 )"},
		"scan": {`%z = arith.constant dense<1> : vector<i32>
			%s, %l = vector.scan <add>, %v, %z {inclusive = false, reduction_dim = 0} : ROW, vector<i32> vector.print %s : ROW`, "( 1, 8, 16 )"},
		"tensors stay": {`%w = vector.transfer_write %v, %t[%c2] : ROW, tensor<4xi32>
			%a = vector.transfer_read %w[%c1], %x : tensor<4xi32>, vector<4xi32> vector.print %a : vector<4xi32>
			%b = vector.transfer_read %t[%c1], %x : tensor<4xi32>, ROW vector.print %b : ROW`, "( 2, 7, 8, 9 )\n( 2, 3, 4 )"},
		"scatter and masked gather": {`%at = arith.constant dense<[3, 1, 0]> : ROW %on = vector.constant_mask [2] : vector<3xi1>
			%w = vector.scatter %t[%c0] [%at], %on, %v : tensor<4xi32>, ROW, vector<3xi1>, ROW -> tensor<4xi32>
			%g = vector.mask %ends { vector.gather %w[%c0] [%at], %on, %at : tensor<4xi32>, ROW, vector<3xi1>, ROW into ROW } : vector<3xi1> -> ROW
			vector.print %g : ROW`, "( 7, 1, 0 )"},
		"passthru and padding": {`%r = vector.mask %ends, %v { vector.transfer_read %m[%c1, %c1], %x : GRID, ROW } : vector<3xi1> -> ROW
			vector.print %r : ROW`, "( 5, 8, 9 )"},
		"empty mask": {`%z = arith.constant dense<0> : ROW %r = vector.mask %ends, %z { vector.yield %v : ROW } : vector<3xi1> -> ROW
			vector.print %r : ROW`, "( 7, 0, 9 )"},
		"masked write": {"vector.mask %ends { vector.transfer_write %v, %m[%c1, %c0] : ROW, GRID } : vector<3xi1>" + showGrid, "( ( 1, 2, 3 ), ( 7, 5, 9 ) )"},
		"vector elements": {`%rows = vector.type_cast %m : GRID to memref<2xROW>
			%r = vector.transfer_read %rows[%c1], %v : memref<2xROW>, vector<2x3xi32>
			vector.transfer_write %r, %rows[%c0] : vector<2x3xi32>, memref<2xROW>` + showGrid, "( ( 4, 5, 6 ), ( 7, 8, 9 ) )"},
		"strided allocation": {`%a = memref.alloc(%c2)[%c3, %c2] : memref<?xi32, strided<[?], offset: ?>>
			%b, %o, %n, %s = memref.extract_strided_metadata %a : memref<?xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
			memref.store %x, %a[%c1] : memref<?xi32, strided<[?], offset: ?>>
			%raw = memref.reinterpret_cast %b to offset: [5], sizes: [], strides: [] : memref<i32> to memref<i32, strided<[], offset: 5>>
			%r = memref.load %raw[] : memref<i32, strided<[], offset: 5>> vector.print %r : i32 vector.print %o : index memref.dealloc %b : memref<i32>`, "9\n3"},
		"affine allocation": {`%a = memref.alloca()[%c3] : memref<2xi32, affine_map<(i)[s] -> (i * s + 1)>>
			%b, %o, %n, %s = memref.extract_strided_metadata %a : memref<2xi32, affine_map<(i)[s] -> (i * s + 1)>> -> memref<i32>, index, index, index
			vector.print %s : index`, "3"},
		"tiled allocation": {`%a = memref.alloc() : memref<2x3xi32, affine_map<(i, j) -> (j floordiv 2, i, j mod 2)>>
			memref.copy %m, %a : GRID to memref<2x3xi32, affine_map<(i, j) -> (j floordiv 2, i, j mod 2)>>
			%r = memref.load %a[%c1, %c2] : memref<2x3xi32, affine_map<(i, j) -> (j floordiv 2, i, j mod 2)>> vector.print %r : i32`, "6"},
		"promises": {`%a = memref.assume_alignment %m, 4 : GRID %b, %c = memref.distinct_objects %a, %fixed : GRID, GRID
			%d = memref.memory_space_cast %b : GRID to memref<2x3xi32, 1> memref.prefetch %m[%c3, %c3], read, locality<0>, data : GRID
			%r = memref.alloca_scope -> i32 { %e = memref.load %d[%c1, %c0] : memref<2x3xi32, 1> memref.alloca_scope.return %e : i32 }
			vector.print %r : i32`, "4"},
		"strided dma": {`%tag = memref.alloca() : memref<i32> %fast = memref.alloc() : memref<3xi32, 1>
			memref.dma_start %fixed[%c0, %c1], %fast[%c0], %c3, %tag[], %c2, %c1 : GRID, memref<3xi32, 1>, memref<i32>
			memref.dma_wait %tag[], %c3 : memref<i32>
			memref.dma_start %fast[%c0], %m[%c0, %c0], %c3, %tag[], %c3, %c2 : memref<3xi32, 1>, GRID, memref<i32>` + showGrid, "( ( 2, 4, 3 ), ( 6, 5, 6 ) )"},
	} {
		t.Run(name, func(t *testing.T) {
			printed, err := printedByCase(t, c.ops)
			require.NoError(t, err)
			assert.Equal(t, c.want+"\n", printed)
		})
	}
}

func TestVectorAndMemRefFaults(t *testing.T) {
	const (
		free   = "memref.dealloc %m : GRID "
		corner = "%s = memref.subview %open[%c0, %c1] [%c2, %c2] [%c1, %c1] : OPEN to OPEN "
	)
	for kind, cases := range map[interp.FaultKind]map[string]string{
		interp.Undefined: {
			"%r = vector.load %m[%c1, %c1] : GRID, ROW":                                                                                                          "'vector.load' op is out of bounds",
			"vector.store %v, %m[%c0, %c1] : GRID, ROW":                                                                                                          "'vector.store' op is out of bounds",
			"%r = vector.transfer_read %t[%c2], %x {in_bounds = [true]} : tensor<4xi32>, ROW":                                                                    "out of bounds",
			"%r = vector.transfer_read %m[%c2, %c0], %x : GRID, ROW":                                                                                             "out of bounds",
			"vector.scatter %m[%c0, %c0] [%v], %ends, %v : GRID, ROW, vector<3xi1>, ROW":                                                                         "out of bounds",
			"vector.store %v, %fixed[%c0, %c0] : GRID, ROW":                                                                                                      "writes to constant memory",
			"memref.dealloc %fixed : GRID":                                                                                                                       "not from the heap",
			"%p = ub.poison : vector<3xi1> vector.maskedstore %m[%c0, %c0], %p, %v : GRID, vector<3xi1>, ROW":                                                    "mask holds poison",
			"%p = vector.extract %v[%c3] : i32 from ROW vector.print %p : i32":                                                                                   "prints poison",
			"%s = vector.step : vector<[2]xindex> %r = vector.scalable.extract %s[2] : vector<2xindex> from vector<[2]xindex>":                                   "when vscale is 1",
			free + "%r = vector.load %m[%c0, %c0] : GRID, ROW":                                                                                                   "after it was freed",
			free + "memref.copy %m, %open : GRID to OPEN":                                                                                                        "after it was freed",
			"%a = memref.alloca_scope -> GRID { %b = memref.alloca() : GRID memref.alloca_scope.return %b : GRID } memref.copy %m, %a : GRID to GRID":            "after it was freed",
			"%a = memref.alloc() : memref<2xi32> %b = memref.realloc %a : memref<2xi32> to memref<3xi32> memref.store %x, %a[%c0] : memref<2xi32>":               "after it was freed",
			"%r = memref.cast %open : OPEN to memref<3x?xi32>":                                                                                                   "gives the shape [2 3]",
			"%r = memref.cast %open : OPEN to memref<?x?xi32, strided<[4, 1]>>":                                                                                  "gives the strides [3 1]",
			"%u = memref.cast %m : GRID to memref<*xi32> %r = memref.cast %u : memref<*xi32> to memref<?xi32>":                                                   "gives the shape [2 3]",
			corner + "%r = memref.cast %s : OPEN to memref<?x?xi32>":                                                                                             "gives the offset 1",
			corner + "memref.copy %s, %open : OPEN to OPEN":                                                                                                      "from the shape [2 2]",
			corner + "%r = memref.collapse_shape %s [[0, 1]] : OPEN into memref<?xi32, strided<[?], offset: ?>>":                                                 "evenly spaced",
			corner + "%a, %b = memref.distinct_objects %s, %m : OPEN, GRID":                                                                                      "share an element",
			"%r = memref.subview %open[%c1, %c0] [%c2, %c1] [%c1, %c1] : OPEN to OPEN":                                                                           "'memref.subview' op is out of bounds",
			"%r = memref.reinterpret_cast %m to offset: [0], sizes: [7], strides: [1] : GRID to memref<7xi32>":                                                   "cell 6 of an allocation of 6",
			"%n = arith.constant 0x4000000000000000 : index %r = memref.reinterpret_cast %m to offset: [%c0], sizes: [%n, %n], strides: [%n, %n] : GRID to OPEN": "overflow",
			"%a = memref.alloc(%c3) : memref<?xi32> %r = memref.expand_shape %a [[0, 1]] output_shape [%c1, 2] : memref<?xi32> into memref<?x2xi32>":             "cannot split a size of 3",
			"%a = memref.alloc() : memref<1xi32> memref.store %x, %a[%c0] : memref<1xi32> %r = memref.reshape %m(%a) : (GRID, memref<1xi32>) -> memref<?xi32>":   "as [9]",
			"%a = memref.alloc() : memref<8xi8> %r = memref.view %a[%c1][] : memref<8xi8> to memref<2xi32>":                                                      "from 1 to 9 of 8",
			"%a = memref.alloc() : memref<2xi32, strided<[-1]>>":                                                                                                 "before the start",
			"%r = memref.dim %open, %c2 : OPEN":                                                                                                                  "'memref.dim' op needs",
			"memref.dma_start %fixed[%c1, %c1], %m[%c0, %c0], %c3, %m[%c0, %c0] : GRID, GRID, GRID":                                                              "out of bounds",
		},
		interp.NoMeaning: {
			"%r = memref.get_global @elsewhere : memref<i32>":                 "defined elsewhere",
			"%r = vector.transfer_read %m[%c0, %c0], %x : GRID, vector<4xi8>": "not made of elements",
			"%r = vector.multi_reduction <add>, %v, %v [] : ROW to ROW":       "has no value",
			"func.call @printMemrefF64(%m) : (GRID) -> ()":                    "arguments that it does not take",
		},
		interp.Limit: {
			"%a = memref.alloc() : memref<2xi32, strided<[1000000000000]>>":                  "bytes of memory",
			"%r = vector.transfer_read %m[%c0, %c0], %x : GRID, vector<1000000x1000000xi32>": "bytes of memory",
		},
	} {
		for ops, want := range cases {
			_, err := printedByCase(t, ops)
			var fault *interp.Fault
			if assert.ErrorAs(t, err, &fault, ops) {
				assert.Equal(t, kind, fault.Kind, ops)
				assert.ErrorContains(t, err, want, ops)
				assert.ErrorContains(t, err, "test.mlir:"+strconv.Itoa(caseLine)+":", ops)
			}
		}
	}
}

// TestVectorAndMemRefOpsWithoutMeaning keeps the list deliberate. The ops on it need no step of their own.
func TestVectorAndMemRefOpsWithoutMeaning(t *testing.T) {
	ctx, library := ir.NewContext(arrays.Dialects()...), arrays.Libraries()[0]
	var without []string
	for _, dialect := range []string{"memref", "vector"} {
		files, err := filepath.Glob(filepath.Join("..", "..", dialect, "ops*.gen.go"))
		require.NoError(t, err)
		for _, file := range files {
			src, err := os.ReadFile(file)
			require.NoError(t, err)
			for _, match := range regexp.MustCompile(`OpName += "(.+)"`).FindAllStringSubmatch(string(src), -1) {
				spec := impl.TableOf(ctx.OpDef(match[1]))
				hasEval, hasCompute := spec.Semantics != nil && len(spec.Semantics.Eval) > 0, spec.Formulas != nil && len(spec.Formulas.Compute) > 0
				if !hasEval && !hasCompute && spec.Memory == nil && (spec.Flow == nil || spec.Flow.Open) && library.Ops[match[1]] == nil {
					without = append(without, match[1])
				}
			}
		}
	}
	assert.ElementsMatch(t, []string{"memref.alloca_scope.return", "memref.atomic_yield", "memref.global", "vector.yield"}, without)
}
