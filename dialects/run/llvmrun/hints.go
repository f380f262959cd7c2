package llvmrun

// This file runs the ops that only inform an optimizer or a debugger, and those that stop a program.

import (
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

func hintOps() meanings {
	ops := meanings{
		"unreachable": stop("is reached, which is undefined"),
		"intr.trap":   stop("traps"), "intr.debugtrap": stop("traps"), "intr.ubsantrap": stop("traps"),
		"intr.assume": plain(func(_ *process, f *interp.Frame, _ *ir.Operation, args []interp.Value) interp.Value {
			if known(f, args[0], "condition") == 0 {
				f.Fail("is undefined, since its condition is false")
			}
			return nothing
		}),
		"intr.is.constant": plain(func(_ *process, f *interp.Frame, _ *ir.Operation, _ []interp.Value) interp.Value {
			f.Unsettle() // an optimizer may know better
			return truth(false)
		}),
	}
	for _, name := range strings.Fields("dbg.declare dbg.value dbg.label var.annotation prefetch experimental.noalias.scope.decl invariant.end") {
		ops["intr."+name] = ignore
	}
	for _, name := range strings.Fields("ssa.copy annotation ptr.annotation invariant.start launder.invariant.group strip.invariant.group threadlocal.address") {
		ops["intr."+name] = plain(func(_ *process, _ *interp.Frame, _ *ir.Operation, args []interp.Value) interp.Value { return args[0] })
	}
	return ops
}

func ignore(*process, *interp.Compiler, *ir.Operation) interp.Step { return func(*interp.Frame) {} }

func stop(message string) meaning {
	return func(*process, *interp.Compiler, *ir.Operation) interp.Step {
		return func(f *interp.Frame) { f.Fail("%s", message) }
	}
}
