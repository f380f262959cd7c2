// Package arrays lists the dialects of arrays and of their indices, for tools
// that want them beside those of package all.
package arrays

import (
	"github.com/opgen/opgen/dialects/affine"
	"github.com/opgen/opgen/dialects/complex"
	"github.com/opgen/opgen/dialects/index"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/dialects/tensor"
	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
)

// Dialects returns the affine, complex, index, memref, tensor and vector dialects.
func Dialects() []*ir.Dialect {
	return []*ir.Dialect{
		affine.Dialect(),
		complex.Dialect(),
		index.Dialect(),
		memref.Dialect(),
		tensor.Dialect(),
		vector.Dialect(),
	}
}
