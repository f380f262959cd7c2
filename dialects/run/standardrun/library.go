// Package standardrun has what the specs of the builtin, func, cf, scf, arith, math, ub and kernel dialects do not say of running their ops.
//
// The threads of an scf.forall run one after another, on a copy of each shared tensor that only
// the loop can see. So the Meaning of an op of any dialect in scf.forall.in_parallel may write
// to the elements of its destination in place, or else set the destination's slot to a new tensor.
package standardrun

import "github.com/opgen/opgen/ir/interp"

// Library returns the meanings, for interp.Options and opt.Tool.
func Library() interp.Library {
	return interp.Library{Shipped: true, Ops: map[string]interp.Meaning{
		"arith.scaling_extf":                 interp.Simple(scalingExtF),
		"arith.scaling_truncf":               interp.Simple(scalingTruncF),
		"arith.truncf":                       truncF,
		"builtin.unrealized_conversion_cast": interp.Simple(unrealizedCast),
		"cf.assert":                          interp.Simple(assertion),
		"func.call_indirect":                 interp.Simple(callIndirect),
		"func.constant":                      interp.Simple(functionValue),
		"kernel.join":                        interp.Simple(join),
		"kernel.slice":                       interp.Simple(slice),
		"scf.forall":                         forall,
		"scf.forall.in_parallel":             inParallel,
		"scf.index_switch":                   indexSwitch,
		"scf.parallel":                       parallel,
		"scf.reduce":                         reduce,
		"ub.unreachable":                     interp.Simple(unreachable),
	}}
}
