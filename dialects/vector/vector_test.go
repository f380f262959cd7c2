// What the examples of the specs cannot show: exact text, mask types and effects.

package vector_test

import (
	"strings"
	"testing"

	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// lastOp reads text that may use values it does not define.
func lastOp(t *testing.T, src string) *ir.Operation {
	t.Helper()
	module, err := text.ParseWith(ir.NewContext(vector.Dialect()), "in", src, text.ParseOptions{DefineFreeValues: true})
	if err != nil {
		t.Fatal(err)
	}
	return module.Region(0).Entry().Last()
}

func TestMaskType(t *testing.T) {
	for src, want := range map[string]string{
		"vector.outerproduct %a, %b : vector<2xf32>, vector<[3]xf32>":                 "vector<2x[3]xi1>",
		"vector.multi_reduction <add>, %v, %a [0] : vector<2x3xi8> to vector<3xi8>":   "vector<2x3xi1>",
		"vector.transfer_read %m[], %pad : memref<f32>, vector<f32>":                  "vector<1xi1>",
		"vector.transfer_write %v, %m[%i] : vector<2x4xf32>, memref<?xvector<4xf32>>": "",
		`vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (j, 0, i)>}
		   : memref<?x?xf32>, vector<2x3x[4]xf32>`: "vector<[4]x2xi1>",
		`vector.contract {
		   indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
		   iterator_types = ["parallel", "reduction"]
		 } %a, %b, %c : vector<3x[2]xi8>, vector<3xi8> into vector<[2]xi8>`: "vector<[2]x3xi1>",
	} {
		op, ok := ir.As[vector.MaskableOp](lastOp(t, src))
		if !ok {
			t.Fatalf("not maskable: %s", src)
		}
		var got string
		mask, known := op.MaskType()
		if known {
			got = mask.String()
		}
		if got != want {
			t.Errorf("got the mask type %q, want %q, for %s", got, want, src)
		}
	}
}

func TestTransfersTouchOnlyMemRefs(t *testing.T) {
	for src, want := range map[string][]ir.EffectKind{
		"vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>": {ir.Read},
		"vector.transfer_read %t[%i], %pad : tensor<?xf32>, vector<4xf32>": nil,
		"vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32>":  {ir.Write},
		"vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32>":  nil,
	} {
		op := lastOp(t, src)
		effects, known := op.MemoryEffects()
		if !known || len(effects) != len(want) || len(want) > 0 && effects[0].Kind != want[0] {
			t.Errorf("got the effects %v, want %v, for %s", effects, want, src)
		}
		if got := op.IsSpeculatable(); got != (want == nil) {
			t.Errorf("got IsSpeculatable() = %v for %s", got, src)
		}
	}
}

// TestTextLosesNothing covers what MLIR's printers drop or cannot read back.
func TestTextLosesNothing(t *testing.T) {
	for src, want := range map[string]string{
		"vector.outerproduct %a, %a {kept} : vector<2xf32>, vector<2xf32>":           "{kept}",
		"vector.mask %m { vector.yield %a, %a : i8, i8 } : vector<2xi1> -> (i8, i8)": "-> (i8, i8)",
		`vector.mask %m {
		   %r = vector.reduction <add>, %v : vector<2xi8> into i8
		   vector.yield {kept} %r : i8
		 } : vector<2xi1> -> i8`: "vector.yield {kept}",
	} {
		if got := text.Format(lastOp(t, src)); !strings.Contains(got, want) {
			t.Errorf("lacks %q:\n%s", want, got)
		}
	}
}
