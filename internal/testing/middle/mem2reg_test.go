package middle

import (
	"testing"

	"github.com/opgen/opgen/ir/mem2reg"
)

// withVar is a function that makes %v, runs a body, and returns what %v then holds.
func withVar(body string) string {
	return `func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
	  %two = arith.constant 2 : i32
	  %v = imp.var %x : i32
	  ` + body + `
	  %r = imp.get %v : <i32>
	  return %r : i32 }`
}

func withAlloca(element, body string) string {
	return `llvm.func @f(%x: i32, %b: i8) -> i32 {
	  %one = llvm.mlir.constant(1 : i32) : i32
	  %p = llvm.alloca %one x ` + element + ` : (i32) -> !llvm.ptr
	  llvm.store %x, %p : i32, !llvm.ptr
	  ` + body + `
	  %r = llvm.load %p : !llvm.ptr -> i32
	  llvm.return %r : i32 }`
}

func TestMem2Reg(t *testing.T) {
	const set = "imp.set %v = %y : <i32>"
	goes, stays := counts{"imp.var": 0, "imp.get": 0, "imp.set": 0}, counts{"= imp.var": 1}
	checkCases(t, map[string]example{
		"an if without else":             {withVar("scf.if %c { " + set + " }"), counts{"imp.var": 0, "else": 1}},
		"a user's if":                    {withVar("imp.if %c { " + set + "  imp.yield } else {}"), goes},
		"a user's loop":                  {withVar("imp.repeat %two { ^b(%i: i32): %o = imp.get %v : <i32>  %n = arith.addi %o, %i : i32  imp.set %v = %n : <i32> }"), goes},
		"a loop with open conditions":    {withVar("imp.some { ^b(%i: i32): imp.set %v = %i : <i32> }"), goes},
		"an op that can carry nothing":   {withVar("imp.when %c { " + set + " }"), stays},
		"which need not if it is reset":  {withVar("imp.when %c { " + set + " }  " + set), goes},
		"or is only read":                {withVar("imp.when %c { %o = imp.get %v : <i32> }"), goes},
		"a region that cannot change it": {withVar("%no = arith.constant false  imp.while { " + set + "  imp.yield %no : i1 } do {}"), stays},
		"a region that may run later":    {withVar("imp.later { %o = imp.get %v : <i32>  \"t.use\"(%o) : (i32) -> () }  " + set), stays},
		"a parallel loop that reads":     {withVar("scf.forall (%i) in (2) { %o = imp.get %v : <i32> }"), goes},
		"a parallel loop that writes":    {withVar("scf.forall (%i) in (2) { " + set + " }"), stays},
		"a branch that passes nothing":   {withVar("imp.fork %c, ^a, ^b  ^a: " + set + "  imp.goto ^b  ^b:"), counts{"imp.var": 0, "imp.goto": 2}},
		"an unregistered branch":         {withVar(`"t.br"()[^a, ^b] : () -> ()  ^a: ` + set + "  cf.br ^b  ^b:"), goes},
		"a handle that escapes":          {withVar(`"t.use"(%v) : (!imp.var<i32>) -> ()`), stays},
		"a handle in a variable": {withVar(`%p = imp.var %v : !imp.var<i32>  %q = imp.var %p : !imp.var<!imp.var<i32>>
			%p2 = imp.get %q : <!imp.var<!imp.var<i32>>>  %v2 = imp.get %p2 : <!imp.var<i32>>  imp.set %v2 = %y : <i32>`), goes},
		"no argument for what is not read": {withVar("cf.cond_br %c, ^a, ^b  ^a: " + set + "  cf.br ^b  ^b: " + set), counts{"imp.var": 0, "^bb2(": 0}},
		"a type that the op cannot carry": {`func.func @f(%n: i32, %x: f32) -> f32 { %v = imp.var %x : f32  %two = arith.constant 2 : i32
			imp.repeat %two { ^b(%i: i32): %o = imp.get %v : <f32>  %s = arith.addf %o, %o : f32  imp.set %v = %s : <f32> }
			%r = imp.get %v : <f32>  return %r : f32 }`, stays},
		"memrefs": {`func.func @f(%c: i1, %x: i32) -> (i32, i32, i32) { %i = arith.constant 0 : index
			%a = memref.alloca() : memref<1x1xi32>  %b = memref.alloca() : memref<2xi32>  %h = memref.alloc() : memref<i32>
			scf.if %c { memref.store %x, %a[%i, %i] : memref<1x1xi32> }
			memref.store %x, %b[%i] : memref<2xi32>  memref.store %x, %h[] : memref<i32>
			%0 = affine.load %a[0, 0] : memref<1x1xi32>  %1 = memref.load %b[%i] : memref<2xi32>  %2 = memref.load %h[] : memref<i32>
			return %0, %1, %2 : i32, i32, i32 }`, counts{"memref.alloca": 1, "memref.alloc(": 1, "ub.poison": 1}},
		"a slot in a loop starts afresh": {`func.func @f(%x: i32) -> i32 { %yes = arith.constant true  cf.br ^loop(%yes : i1)
			^loop(%again: i1): %v = imp.var %x : i32  %o = imp.get %v : <i32>  %n = arith.addi %o, %o : i32  imp.set %v = %n : <i32>
			  %no = arith.constant false  cf.cond_br %again, ^loop(%no : i1), ^end
			^end: %r = imp.get %v : <i32>  return %r : i32 }`, goes},
		"blocks that nothing reaches": {withVar("cf.br ^b  ^a: %o = imp.get %v : <i32>  imp.set %v = %o : <i32>  cf.cond_br %c, ^a, ^b  ^b:"), goes},

		"part of a slot":    {withAlloca("i32", "llvm.store %b, %p : i8, !llvm.ptr"), counts{"llvm.alloca": 0}},
		"the first field":   {withAlloca("!llvm.struct<(i32, i8)>", "%q = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i8)>  llvm.store %one, %q : i32, !llvm.ptr"), counts{"llvm.alloca": 0}},
		"another field":     {withAlloca("!llvm.struct<(i32, i8)>", "%q = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i8)>  llvm.store %b, %q : i8, !llvm.ptr"), counts{"llvm.alloca": 1}},
		"a volatile access": {withAlloca("i32", "llvm.store volatile %one, %p : i32, !llvm.ptr"), counts{"llvm.alloca": 1}},
		"its own address":   {withAlloca("i64", "llvm.store %p, %p : !llvm.ptr, !llvm.ptr"), counts{"llvm.alloca": 1}},
		"a copy to itself": {withAlloca("i32", `%n = llvm.mlir.constant(4 : i64) : i64
			"llvm.intr.memmove"(%p, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()`), counts{"llvm.alloca": 1}},
		"a fill": {withAlloca("i32", `%n = llvm.mlir.constant(3 : i64) : i64
			"llvm.intr.memset"(%p, %b, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()`), counts{"llvm.alloca": 0}},
		"big-endian": {`module attributes {llvm.data_layout = "E"} {` + withAlloca("i32", "llvm.store %b, %p : i8, !llvm.ptr") + "}", counts{"llvm.alloca": 1}},
		"debug information": {withAlloca("i32", `llvm.intr.dbg.declare #llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "/">, name = "x"> = %p : !llvm.ptr
			llvm.intr.lifetime.start %p : !llvm.ptr  llvm.store %one, %p : i32, !llvm.ptr`), counts{"llvm.alloca": 0, "dbg.value": 2, "dbg.declare": 0, "lifetime": 0}},
	}, mem2reg.Pass())
}
