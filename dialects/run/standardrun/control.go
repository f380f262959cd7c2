package standardrun

// This file runs function values, switches, and the ops that stop a program.

import (
	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/dialects/ub"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func functionValue(op funcs.ConstantOp, f *interp.Frame, _ []interp.Value) []interp.Value {
	name := op.Operation().Attr("value").(*ir.SymbolRefAttr)
	function := f.Resolve(name)
	if function == nil {
		f.Unsupported("names %v, which is not in the module", name)
	}
	return []interp.Value{interp.Wrap(function)}
}

func callIndirect(_ funcs.CallIndirectOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	callee, isFunction := interp.Unwrap[*ir.Operation](operands[0])
	switch {
	case operands[0].IsPoison():
		f.Fail("is undefined, since it calls poison")
	case !isFunction:
		f.Unsupported("calls a value that no func.constant made")
	}
	return f.Call(callee, operands[1:])
}

func assertion(op cf.AssertOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	if f.Int(operands[0], op.Arg().Type()) == 0 {
		f.Fail("failed: %s", op.Msg())
	}
	return nil
}

func unreachable(_ ub.UnreachableOp, f *interp.Frame, _ []interp.Value) []interp.Value {
	f.Fail("was reached, which is undefined")
	return nil
}

func indexSwitch(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := scf.AsIndexSwitchOp(operation)
	key, results := c.Slot(op.Arg()), c.Slots(op.Results())
	fallback, cases, regions := c.Region(op.DefaultRegion()), map[int64]*interp.Region{}, op.CaseRegions()
	for i, n := range op.Cases() {
		cases[n] = c.Region(regions[i])
	}
	return func(f *interp.Frame) {
		chosen, found := cases[f.Int(f.Get(key), op.Arg().Type())]
		if !found {
			chosen = fallback
		}
		f.SetAll(results, f.Run(chosen))
	}
}
