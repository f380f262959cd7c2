package memref_test

import (
	"testing"

	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
)

func TestSubViewStrides(t *testing.T) {
	var examples []irtest.Example
	for _, c := range []struct{ box, source, result, fault string }{
		// The stride tells which of two dimensions of size 1 is left.
		{"[0, 0] [1, 1] [1, 1]", "4x8xf32", "1xf32, strided<[8]>", ""},
		{"[0, 0] [1, 1] [1, 1]", "4x8xf32", "1xf32", ""},
		{"[0, 0] [1, 1] [1, 1]", "4x8xf32", "1xf32, strided<[4]>", "the strides of the slice"},
		{"[0, 0] [2, 2] [1, 1]", "4x8xf32", "2x2xf32, strided<[1, 8]>", "the strides of the slice"},
		// A stride is open exactly where it cannot be known.
		{"[0, 0] [2, 2] [1, %n]", "4x?xf32", "2x2xf32, strided<[?, ?]>", ""},
		{"[0, 0] [2, 2] [0, 1]", "4x?xf32", "2x2xf32, strided<[0, 1]>", ""},
		{"[0] [2] [1]", "4xf32", "2xf32, strided<[?]>", "the strides of the slice"},
		{"[0] [1] [4]", "4xf32, strided<[4611686018427387904]>", "1xf32, strided<[?]>", "overflows"},
		// A map has strides if it is linear.
		{"[0, 0] [2, 2] [1, 2]", "4x4xf32, affine_map<(i, j)[s] -> (s * i + (j + 1) * 3 + j)>", "2x2xf32, strided<[?, 8], offset: 3>", ""},
		{"[0, 0] [2, 2] [1, 1]", "4x4xf32, affine_map<(i, j) -> (j, i)>", "2x2xf32", "a stride for each dimension"},
		{"[0] [2] [1]", "4x4xf32", "2xf32", "a size and a stride for each dimension"},
	} {
		examples = append(examples, irtest.Example{
			Op:      "memref.subview",
			Text:    "%v = memref.subview %m" + c.box + " : memref<" + c.source + "> to memref<" + c.result + ">",
			Invalid: c.fault != "",
			Error:   c.fault,
		})
	}
	irtest.RunExamples(t, []*ir.Dialect{memref.Dialect()}, examples)
}
