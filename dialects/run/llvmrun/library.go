// Package llvmrun has what the specs of the llvm dialect do not say of running their ops:
// memory as bytes, globals, calls, and the common part of the C library.
package llvmrun

import (
	"math"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

// Library returns the meanings, for interp.Options and opt.Tool.
func Library() interp.Library {
	library := interp.Library{Ops: map[string]interp.Meaning{}, Functions: map[string]interp.External{}, Shipped: true, Start: construct}
	for _, group := range []meanings{
		accessOps(), atomicOps(), constantOps(), symbolOps(), callOps(), varargOps(), aggregateOps(), castOps(), numericOps(), hintOps(), vectorOps(), predicatedOps(), matrixOps(),
	} {
		for name, prepare := range group {
			library.Ops["llvm."+name] = func(c *interp.Compiler, op *ir.Operation) interp.Step {
				return prepare(interp.StateFor[process](c), c, op)
			}
		}
	}
	for _, group := range []cFunctions{stdlibFunctions(), stringFunctions(), stdioFunctions(), mathFunctions()} {
		for name, function := range group {
			library.Functions[name] = function.external(name)
		}
	}
	return library
}

// process is all that a machine keeps for the llvm dialect.
type process struct {
	memory
	target
	symbols
	streams
	// variadicCalls has those in progress, the innermost last.
	variadicCalls []variadicCall
	// atExit has the functions that exit calls, from the last.
	atExit []uint64
	errno  uint64
	// distances has those that the entries of relative tables stand for.
	distances []uint64
	// status is what the program gave to exit, if hasExited.
	status    int
	hasExited bool
}

type (
	meaning  func(p *process, c *interp.Compiler, op *ir.Operation) interp.Step
	meanings map[string]meaning
	// function gives an op's result, if it has one, for its operands.
	function func(f *interp.Frame, args []interp.Value) interp.Value
)

// stepOf returns the step for an op that runs no other while it needs its operands.
func stepOf(c *interp.Compiler, op *ir.Operation, run function) interp.Step {
	operands, results := c.Slots(op.Operands()), c.Slots(op.Results())
	args := make([]interp.Value, len(operands))
	return func(f *interp.Frame) {
		for i, s := range operands {
			args[i] = f.Get(s)
		}
		v := run(f, args)
		if len(results) > 0 {
			f.Set(results[0], v)
		}
	}
}

// plain returns the meaning of an op that has nothing to prepare.
func plain(run func(p *process, f *interp.Frame, op *ir.Operation, args []interp.Value) interp.Value) meaning {
	return func(p *process, c *interp.Compiler, op *ir.Operation) interp.Step {
		return stepOf(c, op, func(f *interp.Frame, args []interp.Value) interp.Value { return run(p, f, op, args) })
	}
}

func unsupported(format string, args ...any) interp.Step {
	return func(f *interp.Frame) { f.Unsupported(format, args...) }
}

// nothing is the result of what has none.
var nothing interp.Value

// known returns the bits of a value on which the op's behaviour depends.
func known(f *interp.Frame, v interp.Value, what string) uint64 {
	if v.IsPoison() {
		f.Fail("is undefined, since its %s is poison", what)
	}
	return v.Word()
}

// unsigned is known for an integer of any width. One beyond 64 bits is taken as the largest.
func unsigned(f *interp.Frame, v interp.Value, what string) uint64 {
	wide, isWide := interp.Unwrap[num.Int](v)
	switch {
	case !isWide:
		return known(f, v, what)
	case wide.BitLen() > 64:
		return math.MaxUint64
	}
	return wide.Uint64()
}

func truth(holds bool) interp.Value {
	if holds {
		return interp.Word(1)
	}
	return interp.Word(0)
}

// widthOf returns the bits of a number or a pointer, and else 0.
func widthOf(t ir.Type) int {
	if isPointer(t) {
		return 64
	}
	width, _ := ir.BitWidth(t)
	return width
}

func isPointer(t ir.Type) bool {
	_, is := t.(*llvm.PointerType)
	return is
}

func integerAttr(op *ir.Operation, name string) uint64 {
	return op.Attr(name).(*ir.IntegerAttr).Value().Uint64()
}
