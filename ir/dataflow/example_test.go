package dataflow_test

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/dataflow"
	"github.com/opgen/opgen/ir/text"
)

func parse(src string) *ir.Operation {
	c := ir.NewContext(arith.Dialect(), funcs.Dialect(), scf.Dialect())
	c.AllowUnregistered(true)
	module, err := text.Parse(c, "input", src)
	if err != nil {
		panic(err)
	}
	return module
}

func named(module *ir.Operation, name string) []*ir.Operation {
	return slices.DeleteFunc(slices.Collect(module.Walk()), func(op *ir.Operation) bool { return op.Name() != name })
}

func either(old, more bool) (joined, changed bool) { return old || more, more && !old }

// Which values may come from an input?
func ExampleForward() {
	module := parse(`
		func.func private @twice(%x: i32) -> i32 { %y = arith.addi %x, %x : i32  return %y : i32 }
		func.func @main(%c: i1) {
		  %one = arith.constant 1 : i32
		  %in = "my.input"() : () -> i32
		  %r:2 = scf.if %c -> (i32, i32) { scf.yield %one, %one : i32, i32 } else { scf.yield %in, %one : i32, i32 }
		  %t = call @twice(%r#0) : (i32) -> i32
		  "my.output"(%t, %r#1) : (i32, i32) -> ()
		  return
		}`)
	facts := dataflow.Forward[bool]{
		Lattice: dataflow.Lattice[bool]{Join: either, Unknown: func(*ir.Value) bool { return true }},
		Transfer: func(op *ir.Operation, operands, results []bool) {
			for i := range results {
				results[i] = op.Name() == "my.input" || slices.Contains(operands, true)
			}
		},
	}.Solve(module)
	for _, v := range named(module, "my.output")[0].Operands() {
		fmt.Println(facts.Of(v))
	}
	// Output:
	// true true
	// false true
}

// Which values may reach an output?
func ExampleBackward() {
	module := parse(`
		func.func private @first(%x: i32, %y: i32) -> i32 { return %x : i32 }
		func.func @main() {
		  %in:2 = "my.input"() : () -> (i32, i32)
		  %r = call @first(%in#0, %in#1) : (i32, i32) -> i32
		  "my.output"(%r) : (i32) -> ()
		  return
		}`)
	facts := dataflow.Backward[bool]{
		Lattice: dataflow.Lattice[bool]{Join: either, Unknown: func(*ir.Value) bool { return true }},
		Transfer: func(op *ir.Operation, results, operands []bool) {
			for i := range operands {
				operands[i] = op.Name() == "my.output" || slices.Contains(results, true)
			}
		},
	}.Solve(module)
	for _, v := range named(module, "my.input")[0].Results() {
		reaches, _ := facts.Of(v)
		fmt.Println(reaches)
	}
	// Output:
	// true
	// false
}

// Where may a lock be held?
func ExampleDense() {
	module := parse(`
		func.func private @release() { "my.unlock"() : () -> ()  return }
		func.func @main(%c: i1) {
		  "my.wait"() : () -> ()
		  scf.if %c { "my.lock"() : () -> () }
		  "my.wait"() : () -> ()
		  call @release() : () -> ()
		  "my.wait"() : () -> ()
		  return
		}`)
	states := dataflow.Dense[bool]{
		Join:     either,
		Boundary: func(*ir.Region) bool { return false },
		Transfer: func(op *ir.Operation, held bool) bool {
			return op.Name() == "my.lock" || held && op.Name() != "my.unlock"
		},
	}.Solve(module)
	for _, wait := range named(module, "my.wait") {
		held, _ := states.Before(wait)
		fmt.Println(held)
	}
	// Output:
	// false
	// true
	// false
}
