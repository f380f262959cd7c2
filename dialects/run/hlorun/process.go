package hlorun

// A run is one process with no host, so this file mostly says what cannot be run.

import (
	"fmt"
	"slices"
	"strings"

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

// customCall runs the two targets that JAX emits for every device: one that says how to
// spread a tensor, which changes no value, and one that checks the sizes of a program's arguments.
func customCall(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := stablehlo.AsCustomCallOp(operation)
	target, inputs, results := op.CallTargetName(), operation.Operands(), operation.Results()
	switch {
	case target == "Sharding" && len(inputs) == 1 && len(results) == 1 && inputs[0].Type() == results[0].Type():
		return interp.Simple(passOn)(c, operation)
	case target == "shape_assertion" && len(inputs) > 0 && len(results) == 0 && !slices.ContainsFunc(inputs, isNoScalarInteger):
		return interp.Simple(assertShape)(c, operation)
	}
	return func(f *interp.Frame) {
		f.Unsupported("does not run, since only a target knows %q; give it a meaning in a Library of your own", target)
	}
}

func isNoScalarInteger(v *ir.Value) bool {
	t, isTensor := v.Type().(*ir.TensorType)
	_, isInteger := ir.ElementType(v.Type()).(*ir.IntegerType)
	return !isTensor || !isInteger || !t.HasRank() || len(t.Shape()) > 0
}

// assertShape fails unless its first operand holds. In the message, {0} stands for the next operand, and so on.
func assertShape(op stablehlo.CustomCallOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	if scalarInt(f, operands[0], op.Inputs()[0].Type()) != 0 {
		return nil
	}
	message := "it has no error_message"
	if given, ok := op.Operation().Attr("error_message").(*ir.StringAttr); ok {
		message = given.Value()
	}
	var replacements []string
	for i, input := range op.Inputs()[1:] {
		replacements = append(replacements, fmt.Sprintf("{%d}", i), fmt.Sprint(scalarInt(f, operands[i+1], input.Type())))
	}
	f.Fail("asserts what does not hold: %s", strings.NewReplacer(replacements...).Replace(message))
	return nil
}
