// Package arrays lists the dialects of arrays and of their indices, for tools
// that want them beside those of package all.
package arrays

import (
	"github.com/opgen/opgen/dialects/affine"
	"github.com/opgen/opgen/dialects/complex"
	"github.com/opgen/opgen/dialects/index"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/dialects/run/arraysrun"
	"github.com/opgen/opgen/dialects/tensor"
	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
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

// Libraries returns what the interpreter needs, beyond the specs, to run those dialects.
func Libraries() []interp.Library { return []interp.Library{arraysrun.Library()} }
