package llvmrun

// This file is what the functions of the C library have in common.

import (
	"math"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// cFunction is one whose parameters are all ints, words or doubles.
type cFunction struct {
	// parameters is how many it takes, not counting those of a "...".
	parameters int
	isVoid     bool
	// floatWidth is that of the first parameter if it is a float, and else 0.
	floatWidth int
	run        func(c cCall) uint64
}

type cFunctions map[string]cFunction

// cCall is a call in progress to a cFunction.
type cCall struct {
	*process
	f    *interp.Frame
	site *ir.Operation
	args []interp.Value
}

func returning(parameters int, run func(c cCall) uint64) cFunction {
	return cFunction{parameters: parameters, run: run}
}

func void(parameters int, run func(c cCall)) cFunction {
	return cFunction{parameters: parameters, isVoid: true, run: func(c cCall) uint64 {
		run(c)
		return 0
	}}
}

func (function cFunction) external(name string) interp.External {
	return func(f *interp.Frame, site *ir.Operation, args []interp.Value) []interp.Value {
		if len(args) < function.parameters {
			f.Fail("calls '%s' with %d arguments, but that takes %d", name, len(args), function.parameters)
		}
		if !function.suits(site, name) {
			f.Unsupported("calls '%s' with other types than the C library's function takes", name)
		}
		result := function.run(cCall{interp.State[process](f), f, site, args})
		if function.isVoid {
			return nil
		}
		return []interp.Value{interp.Word(result)}
	}
}

// suits checks the types that a call by name passes, since any dialect may declare its own 'exp' or 'free'.
func (function cFunction) suits(site *ir.Operation, name string) bool {
	call, isCall := ir.As[ir.CallOp](site)
	if !isCall || call.CallTarget() == nil || call.CallTarget().Root() != name {
		return true
	}
	arguments := call.CallArguments()
	for i, argument := range arguments[:min(function.parameters, len(arguments))] {
		t := argument.Type()
		floatWidth := 0
		if isFloat(t) {
			floatWidth = widthOf(t)
		}
		if widthOf(t) == 0 || widthOf(t) > 64 || i == 0 && floatWidth != function.floatWidth {
			return false
		}
	}
	return true
}

func (c cCall) word(i int) uint64 { return known(c.f, c.args[i], "argument") }

func (c cCall) int(i int) int64 { return int64(int32(c.word(i))) }

// text returns the string that an argument points to, without its end. The bytes are those of memory.
func (c cCall) text(i int) []byte { return c.readUntil(c.f, c.word(i), 0, math.MaxUint64) }

func (c cCall) writeText(pointer uint64, text []byte) {
	c.write(c.f, pointer, text)
	c.write(c.f, pointer+uint64(len(text)), []byte{0})
}

func cInt(n int) uint64 { return uint64(uint32(n)) }

func (c cCall) errnoAddress() uint64 {
	if c.errno == 0 {
		c.errno = c.allocate(c.f, 4, global)
		c.writeWord(c.f, c.errno, 4, 0)
	}
	return c.errno
}
