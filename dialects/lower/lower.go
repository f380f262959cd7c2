// Package lower has the lowerings between the standard dialects: affine to scf,
// scf to cf, and the removal of the casts that conversions leave. Package tollvm goes on from there.
package lower

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/rewrite"
)

// AffinePass returns --lower-affine, which runs [Affine].
func AffinePass() pass.Pass {
	return pass.Pass{
		Name: "lower-affine", Shipped: true, Summary: "Lower the affine dialect to scf, arith, memref and vector",
		Run: func(op *ir.Operation) error { return Affine(op) },
	}
}

// SCFPass returns --convert-scf-to-cf, which runs [SCF].
func SCFPass() pass.Pass {
	return pass.Pass{
		Name: "convert-scf-to-cf", Shipped: true, Summary: "Turn the loops and conditionals of scf into blocks and branches",
		Run: func(op *ir.Operation) error { return SCF(op) },
	}
}

// CastsPass returns --reconcile-unrealized-casts. It runs [rewrite.ReconcileCasts],
// and warns of each cast that is left, which a later conversion may yet undo.
func CastsPass() pass.Pass {
	return pass.Pass{
		Name: "reconcile-unrealized-casts", Shipped: true, Summary: "Remove the conversion casts that undo each other, or are unused",
		Run: reconcile,
	}
}

func reconcile(root *ir.Operation) error {
	warn := root.Context().Observer().Warning
	for _, cast := range rewrite.ReconcileCasts(root) {
		if warn != nil {
			warn(cast.Errorf("from %v to %v is left, since no other cast undoes it", ir.TypesOf(cast.Operands()), ir.TypesOf(cast.Results())))
		}
	}
	return nil
}
