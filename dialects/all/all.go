// Package all lists every shipped dialect and pass, for tools that want them.
// A program that needs only some should import those, and link no others.
package all

import (
	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/dialects/dlti"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/kernel"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/math"
	"github.com/opgen/opgen/dialects/run/llvmrun"
	"github.com/opgen/opgen/dialects/run/standardrun"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/dialects/ub"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/transform"
)

// Dialects returns all shipped dialects.
func Dialects() []*ir.Dialect {
	return []*ir.Dialect{
		arith.Dialect(),
		builtin.Dialect(),
		cf.Dialect(),
		dlti.Dialect(),
		funcs.Dialect(),
		kernel.Dialect(),
		llvm.Dialect(),
		math.Dialect(),
		scf.Dialect(),
		ub.Dialect(),
	}
}

// Passes returns all shipped passes.
func Passes() []pass.Pass {
	return []pass.Pass{
		transform.Canonicalize(),
		transform.CSE(),
		transform.SCCP(),
		transform.SymbolDCE(),
		kernel.UnrollPass(),
		kernel.ConvertPass(),
	}
}

// Libraries returns what the interpreter needs, beyond the specs, to run those dialects.
func Libraries() []interp.Library { return []interp.Library{standardrun.Library(), llvmrun.Library()} }
