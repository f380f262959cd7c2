package hlorun

// A run is one process with no host, so this file mostly says what cannot be run.

import (
	"github.com/opgen/opgen/dialects/stablehlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func processMeanings() map[string]interp.Meaning {
	meanings := map[string]interp.Meaning{
		"stablehlo.replica_id":   interp.Simple(firstID),
		"stablehlo.partition_id": interp.Simple(firstID),
		"stablehlo.custom_call":  customCall,
	}
	for reason, mnemonics := range map[string][]string{
		"it is a collective, and there is only one process": {
			"all_gather", "all_reduce", "all_to_all", "collective_broadcast", "collective_permute", "collective_reduce", "cross-replica-sum", "reduce_scatter",
		},
		"there is no host or other device to talk to": {"infeed", "outfeed", "recv", "send"},
		"quantized types are kept only as text":       {"uniform_dequantize", "uniform_quantize"},
	} {
		for _, mnemonic := range mnemonics {
			meanings["stablehlo."+mnemonic] = func(*interp.Compiler, *ir.Operation) interp.Step {
				return func(f *interp.Frame) { f.Unsupported("does not run, since %s", reason) }
			}
		}
	}
	return meanings
}

func firstID(ir.Op, *interp.Frame, []interp.Value) []interp.Value {
	return []interp.Value{interp.NewArray(nil, []interp.Value{interp.Word(0)})}
}

// customCall runs only the target by which JAX says how to spread a tensor over devices, which changes no value.
func customCall(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := stablehlo.AsCustomCallOp(operation)
	inputs, results := operation.Operands(), operation.Results()
	if op.CallTargetName() == "Sharding" && len(inputs) == 1 && len(results) == 1 && inputs[0].Type() == results[0].Type() {
		input, result := c.Slot(inputs[0]), c.Slot(results[0])
		return func(f *interp.Frame) { f.Set(result, f.Get(input)) }
	}
	return func(f *interp.Frame) {
		f.Unsupported("does not run, since only a target knows %q; give it a meaning in a Library of your own", op.CallTargetName())
	}
}
