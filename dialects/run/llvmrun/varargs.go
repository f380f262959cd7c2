package llvmrun

// This file holds the va_list of x86-64, whose fields clang reads inline. It always says
// that the registers are used up, so that all arguments are found in memory.

import (
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

const (
	vaListSize = 24
	// vaNextField is the offset of the pointer to the next argument.
	vaNextField = 8
	// registersUsedUp is the first two fields: the offsets past the saved integers and floats.
	registersUsedUp = 48 | 176<<32
)

type variadicCall struct {
	*callSite
	args []interp.Value
}

func varargOps() meanings {
	return meanings{
		"intr.vastart": plain(vaStart), "intr.vaend": ignore,
		"intr.vacopy": plain(func(p *process, f *interp.Frame, _ *ir.Operation, args []interp.Value) interp.Value {
			p.move(f, known(f, args[0], "pointer"), known(f, args[1], "pointer"), vaListSize)
			return nothing
		}),
		"va_arg": plain(func(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
			return p.nextArgument(f, known(f, args[0], "pointer"), p.sized(f, op.Result(0).Type()))
		}),
	}
}

// placeArgument returns where an argument goes that follows some place, and where that ends.
func placeArgument(after uint64, l *layout) (start, end uint64) {
	start = roundUp(after, max(l.align, 8))
	return start, start + roundUp(l.stride, 8)
}

func vaStart(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value {
	triple := p.moduleString("llvm.target_triple")
	if triple != "" && (!strings.HasPrefix(triple, "x86_64") || strings.Contains(triple, "windows")) {
		f.Unsupported("cannot be run, since the va_list of %s is not that of x86-64 System V", triple)
	}
	var area uint64
	if last := len(p.variadicCalls) - 1; last >= 0 && p.variadicCalls[last].callee.Operation().Contains(op) {
		area = p.spill(f, p.variadicCalls[last])
	} else {
		area = p.push(f, 0)
	}
	list := known(f, args[0], "pointer")
	p.set(f, list, nothing, vaListSize)
	p.writeWord(f, list, 8, registersUsedUp)
	p.writeWord(f, list+vaNextField, 8, area)
	return nothing
}

// spill puts a call's further arguments on the stack.
func (p *process) spill(f *interp.Frame, call variadicCall) uint64 {
	first := len(call.callee.FunctionType().Inputs())
	isCopied := func(i int) bool { return len(call.copied) > 0 && call.copied[i] != nil }
	layouts, starts := make([]*layout, len(call.args)), make([]uint64, len(call.args))
	var end uint64
	for i := first; i < len(call.args); i++ {
		layouts[i] = p.sized(f, call.types[i])
		if isCopied(i) {
			layouts[i] = p.sized(f, call.copied[i])
		}
		starts[i], end = placeArgument(end, layouts[i])
	}
	area := p.push(f, end)
	for i := first; i < len(call.args); i++ {
		if isCopied(i) {
			p.move(f, area+starts[i], call.args[i].Word(), layouts[i].size)
		} else {
			p.store(f, interp.Word(area+starts[i]), layouts[i], call.args[i])
		}
	}
	return area
}

func (p *process) nextArgument(f *interp.Frame, list uint64, l *layout) interp.Value {
	start, end := placeArgument(p.readWord(f, list+vaNextField, 8), l)
	p.writeWord(f, list+vaNextField, 8, end)
	return p.load(f, interp.Word(start), l)
}
