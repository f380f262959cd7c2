package arith_test

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/transform"
)

func canonicalize(module *ir.Operation) error {
	return pass.NewPipeline(ir.ModuleName, transform.Canonicalize()).Run(module, pass.Options{})
}
