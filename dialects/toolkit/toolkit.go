// Package toolkit puts together a tool like opgen-opt for dialects of your own:
// the standard dialects, every general pass, and every form of output.
package toolkit

import (
	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/llvmir"
	"github.com/opgen/opgen/dialects/lower"
	"github.com/opgen/opgen/dialects/tollvm"
	"github.com/opgen/opgen/dialects/vhlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
	"github.com/opgen/opgen/ir/inline"
	"github.com/opgen/opgen/ir/licm"
	"github.com/opgen/opgen/ir/mem2reg"
	"github.com/opgen/opgen/ir/opt"
	"github.com/opgen/opgen/ir/pass"
)

// Tool returns a tool for the standard dialects and those given. Append your
// own passes to its lists, and run it with [opt.Main].
func Tool(dialects ...*ir.Dialect) opt.Tool {
	return opt.Tool{
		Dialects:  append(all.Dialects(), dialects...),
		Passes:    append(all.Passes(), passes()...),
		Libraries: all.Libraries(),
		Outputs:   outputs(),
		Encodings: []*bytecode.Encoding{vhlo.Encoding()},
	}
}

func passes() []pass.Pass {
	return []pass.Pass{
		inline.Pass(), mem2reg.Pass(), licm.Pass(),
		lower.AffinePass(), lower.SCFPass(), tollvm.Pass(), lower.CastsPass(),
		vhlo.Pass(),
	}
}

func outputs() []opt.Output {
	return []opt.Output{
		{Name: "emit-llvm", Summary: "write the llvm dialect as LLVM's textual IR", Write: llvmir.Write},
	}
}
