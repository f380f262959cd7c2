package tollvm_test

// This file holds the expansions of complex functions to their specs. Random programs have none, as they are not exact.

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// overEdges prints the bits of %r for each %z whose parts are among some zeros, infinities and numbers that overflow when squared.
const overEdges = `
	memref.global @edges : memref<8xf32> = dense<[0.0, -0.0, 0.25, -1.5, 100.0, 3.0e30, 0xFF800000, 0x7FC00000]>
	func.func @show(%x: f32) {
	  %nan = math.isnan %x : f32
	  %bits = arith.bitcast %x : f32 to i32
	  %one = arith.constant -1 : i32
	  %shown = arith.select %nan, %one, %bits : i32
	  vector.print %shown : i32
	  return
	}
	func.func @main() {
	  %edges = memref.get_global @edges : memref<8xf32>
	  affine.for %i = 0 to 8 {
	    affine.for %j = 0 to 8 {
	      %x = affine.load %edges[%i] : memref<8xf32>
	      %y = affine.load %edges[%j] : memref<8xf32>
	      %other = affine.load %edges[(%i + %j * 3) mod 8] : memref<8xf32>
	      %z = complex.create %x, %y : complex<f32>
	      %w = complex.create %other, %x : complex<f32>
	      %k = affine.apply affine_map<(i, j) -> ((i + j) mod 11 - 4)>(%i, %j)
	      %n = arith.index_cast %k : index to i8
	      OP
	      %re = complex.re %r : complex<f32>
	      %im = complex.im %r : complex<f32>
	      func.call @show(%re) : (f32) -> ()
	      func.call @show(%im) : (f32) -> ()
	    }
	  }
	  return
	}`

func TestComplexFunctionsKeepTheirBits(t *testing.T) {
	ops := []string{
		"%r = complex.pow %z, %w : complex<f32>", "%r = complex.atan2 %z, %w : complex<f32>", "%r = complex.powi %z, %n : complex<f32>, i8",
		"%a = complex.angle %z : complex<f32>\n%r = complex.create %a, %a : complex<f32>",
	}
	for name := range strings.FieldsSeq("sign sqrt rsqrt exp expm1 log log1p sin cos tan tanh") {
		ops = append(ops, fmt.Sprintf("%%r = complex.%s %%z : complex<f32>", name))
	}
	for _, op := range ops {
		src := strings.Replace(overEdges, "OP", op, 1)
		want, errs := tool(src, "--run=main")
		require.Empty(t, errs)
		got, errs := tool(src, "--convert-to-llvm", "--run=main")
		require.Empty(t, errs)
		assert.Equal(t, strings.Fields(want), strings.Fields(got), op)
	}
}
