// Package hlo lists the dialects in which machine-learning frameworks hand
// programs to compilers, for tools that want them beside those of package all.
package hlo

import (
	"github.com/opgen/opgen/dialects/chlo"
	"github.com/opgen/opgen/dialects/run/hlorun"
	"github.com/opgen/opgen/dialects/stablehlo"
	"github.com/opgen/opgen/dialects/vhlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// Dialects returns stablehlo, chlo, and vhlo, in which portable artifacts are written.
func Dialects() []*ir.Dialect {
	return []*ir.Dialect{stablehlo.Dialect(), chlo.Dialect(), vhlo.Dialect()}
}

// Libraries returns what the interpreter needs, beyond the specs, to run those dialects.
func Libraries() []interp.Library { return []interp.Library{hlorun.Library()} }
