package llvmrun

// This file takes structs, arrays and vectors apart, and puts them together. Each is an interp.Array of its parts.

import (
	"slices"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func aggregateOps() meanings {
	return meanings{
		"extractvalue": extractValue, "insertvalue": insertValue, "extractelement": plain(extractElement), "insertelement": plain(insertElement),
		"freeze": plain(func(_ *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
			return freeze(f, args[0], op.Result(0).Type())
		}),
	}
}

func extractValue(_ *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	handle, _ := llvm.AsExtractValueOp(op)
	position, container, result := handle.Position(), c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		v := f.Get(container)
		for _, i := range position {
			if array, ok := interp.Unwrap[*interp.Array](v); ok {
				v = array.Elements[i]
			}
		}
		f.Set(result, v)
	}
}

func insertValue(_ *process, c *interp.Compiler, op *ir.Operation) interp.Step {
	handle, _ := llvm.AsInsertValueOp(op)
	position, t := handle.Position(), handle.ResultType()
	// A table is built by a chain of these. Nothing else sees the links, so they need no copies.
	previous, follows := ir.As[llvm.InsertValueOp](handle.Container().DefiningOp())
	inPlace := follows && len(position) > 0 && len(previous.Position()) > 0 && handle.Container().HasOneUse() && previous.Operation().Block() == op.Block()
	return stepOf(c, op, func(f *interp.Frame, args []interp.Value) interp.Value {
		if array, ok := interp.Unwrap[*interp.Array](args[0]); ok && inPlace {
			i := int(position[0])
			array.Elements[i] = replaced(f, array.Elements[i], partType(t, i), position[1:], args[1])
			return args[0]
		}
		return replaced(f, args[0], t, position, args[1])
	})
}

// replaced returns a copy of whole that has another part at some position.
func replaced(f *interp.Frame, whole interp.Value, t ir.Type, position []int64, part interp.Value) interp.Value {
	if len(position) == 0 {
		return part
	}
	parts, i := slices.Clone(expand(f, whole, t)), int(position[0])
	parts[i] = replaced(f, parts[i], partType(t, i), position[1:], part)
	return listOf(parts...)
}

// expand returns the parts of a value, which may be poison as a whole.
func expand(f *interp.Frame, v interp.Value, t ir.Type) []interp.Value {
	if !v.IsPoison() {
		return partsOf(f, v)
	}
	count, _ := partCount(f, t)
	return f.Splat([]int64{count}, v).Elements
}

func extractElement(_ *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	lanes := expand(f, args[0], op.Operand(0).Type())
	if args[1].IsPoison() || unsigned(f, args[1], "index") >= uint64(len(lanes)) {
		return interp.Poison
	}
	return lanes[unsigned(f, args[1], "index")]
}

func insertElement(_ *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	t := op.Result(0).Type()
	count, _ := partCount(f, t)
	if args[2].IsPoison() || unsigned(f, args[2], "index") >= uint64(count) {
		return interp.Poison
	}
	return replaced(f, args[0], t, []int64{int64(unsigned(f, args[2], "index"))}, args[1])
}

func freeze(f *interp.Frame, v interp.Value, t ir.Type) interp.Value {
	if v.IsPoison() {
		f.Unsettle()
		return zeroOf(f, t)
	}
	if _, hasParts := interp.Unwrap[*interp.Array](v); !hasParts {
		return v
	}
	parts := slices.Clone(partsOf(f, v))
	for i, part := range parts {
		parts[i] = freeze(f, part, partType(t, i))
	}
	return listOf(parts...)
}
