package middle

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/dialects/tensor"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/licm"
	"github.com/opgen/opgen/ir/mem2reg"
	"github.com/opgen/opgen/ir/text"
	"github.com/opgen/opgen/ir/transform"
)

// The indentation of an op tells how deep it is.
const outside, inside, deeper = "\n    %", "\n      %", "\n        %"

// depths returns the indentation of each op with some name, which has a result.
func depths(src, name string) (found []string) {
	for line := range strings.Lines(src) {
		if head, _, ok := strings.Cut(line, "%"); ok && strings.Contains(line, "= "+name+" ") {
			found = append(found, "\n"+head+"%")
		}
	}
	return found
}

func TestLoopInvariants(t *testing.T) {
	loop := func(bound, body string) string {
		return `func.func @f(%n: i8, %x: i8, %c: i1, %m: memref<?xi8>, %k: index) {
		  %zero = arith.constant 0 : i8  %one = arith.constant 1 : i8  %two = arith.constant 2 : i8
		  scf.for %i = %zero to ` + bound + ` step %one : i8 { ` + body + ` }  return }`
	}
	const choice = "%r = scf.if %c -> i8 { scf.yield %x : i8 } else { scf.yield %n : i8 }"
	for name, c := range map[string]struct {
		src, op string
		want    []string
	}{
		"a chain":                          {loop("%n", "%a = arith.muli %x, %x : i8  %b = arith.muli %a, %x : i8  %d = arith.muli %b, %i : i8"), "arith.muli", []string{outside, outside, inside}},
		"what can trap":                    {loop("%n", "%a = arith.divui %x, %two : i8  %b = arith.divui %x, %n : i8"), "arith.divui", []string{outside, inside}},
		"kernel":                           {loop("%n", "%a = kernel.u_rem %x, %two : i8  %b = kernel.u_rem %x, %n : i8"), "kernel.u_rem", []string{outside, inside}},
		"a load":                           {loop("%n", "%a = memref.load %m[%k] : memref<?xi8>"), "memref.load", []string{inside}},
		"a size that may not exist":        {loop("%n", "%a = memref.dim %m, %k : memref<?xi8>"), "memref.dim", []string{inside}},
		"a map that divides":               {loop("%n", "%a = affine.apply affine_map<()[s0] -> (7 mod s0)>()[%k]  %b = affine.apply affine_map<()[s0] -> (s0 mod 7)>()[%k]"), "affine.apply", []string{outside, inside}},
		"a view that may be out of bounds": {loop("%n", "%a = memref.subview %m[%k] [1] [1] : memref<?xi8> to memref<1xi8, strided<[1], offset: ?>>"), "memref.subview", []string{inside}},
		"a slice that may be":              {loop("%n", "%t = tensor.splat %x : tensor<2xi8>  %a = tensor.extract_slice %t[%k] [1] [1] : tensor<2xi8> to tensor<1xi8>"), "tensor.extract_slice", []string{inside}},
		"an element that may be":           {loop("%n", "%t = tensor.splat %x : tensor<2xi8>  %a = tensor.extract %t[%k] : tensor<2xi8>"), "tensor.extract", []string{inside}},
		"a choice that may not run":        {loop("%n", choice), "scf.if", []string{inside}},
		"a choice that is sure to":         {loop("%two", choice), "scf.if", []string{outside}},
		"under a condition":                {loop("%n", "scf.if %c { %a = arith.muli %x, %x : i8 }"), "arith.muli", []string{deeper}},
		"a region that may run late":       {loop("%n", "imp.later { %a = arith.muli %x, %x : i8 }"), "arith.muli", []string{deeper}},
		"a nest": {loop("%two", `scf.forall (%j) in (2) { %a = arith.muli %x, %x : i8  %b = arith.muli %a, %i : i8
			%j8 = arith.index_cast %j : index to i8  %d = arith.muli %b, %j8 : i8  "t.use"(%d) : (i8) -> () }`), "arith.muli", []string{outside, inside, deeper}},
	} {
		t.Run(name, func(t *testing.T) {
			module := parse(t, c.src)
			check(t, module, licm.Pass())
			assert.Equal(t, c.want, depths(text.Format(module), c.op), text.Format(module))
		})
	}
	checkCases(t, map[string]example{
		"loops of blocks": {`func.func private @f(%c: i1, %x: i32) {
			  cf.br ^outer(%x : i32)
			^outer(%o: i32):
			  cf.br ^inner
			^inner:
			  %a = arith.muli %x, %x : i32  %b = arith.subi %a, %o : i32
			  cf.cond_br %c, ^inner, ^next
			^next:
			  %d = arith.xori %x, %b : i32
			  cf.cond_br %c, ^next, ^outer(%d : i32) }`,
			counts{"arith.muli %arg1, %arg1 : i32\n    cf.br ^bb1": 1, "%2 = arith.subi %0, %1 : i32\n    %3 = arith.xori %arg1, %2 : i32\n    cf.br ^bb2": 1}},
	}, licm.Pass())
}

func TestSCCP(t *testing.T) {
	checkCases(t, map[string]example{
		"a user's if": {`func.func @f(%x: i32) -> i32 { %yes = arith.constant true  %one = arith.constant 1 : i32
			%r = imp.if %yes -> i32 { imp.yield %one : i32 } else { imp.yield %x : i32 }
			%s = arith.addi %r, %r : i32  return %s : i32 }`, counts{"constant 2": 1, "imp.if": 0}},
		"a value that a loop keeps": {`func.func @f(%n: i32) -> (i32, i32) { %one = arith.constant 1 : i32  %three = arith.constant 3 : i32
			%k = arith.andi %n, %three : i32
			%r:2 = imp.repeat %k with %one, %one : i32, i32 { ^b(%i: i32, %a: i32, %b: i32):
			  %m = arith.muli %a, %a : i32  %s = arith.addi %b, %i : i32  imp.yield %m, %s : i32, i32 }
			return %r#0, %r#1 : i32, i32 }`, counts{"arith.muli": 0, "arith.addi": 1}},
		"a counter that starts as a constant": {`func.func @f() -> i32 { %one = arith.constant 1 : i32  %five = arith.constant 5 : i32
			%r = imp.repeat %five with %one : i32 { ^b(%i: i32, %a: i32): imp.yield %i : i32 }  return %r : i32 }`, counts{"imp.repeat": 1}},
		"an open flow": {`func.func @f() -> (i32, i32) { %one = arith.constant 1 : i32
			%r:2 = imp.some %one, %one : i32, i32 { ^b(%i: i32, %a: i32, %b: i32): imp.yield %a, %i : i32, i32 }
			%s = arith.addi %r#0, %one : i32  %t = arith.subi %r#1, %one : i32  return %s, %t : i32, i32 }`, counts{"arith.addi": 0, "arith.subi": 1}},
		"calls": {`
			func.func private @closed(%x: i32) -> i32 { %r = arith.addi %x, %x : i32  return %r : i32 }
			func.func private @mentioned(%x: i32) -> i32 { %r = arith.muli %x, %x : i32  return %r : i32 }
			func.func @public(%x: i32) -> i32 { %r = arith.subi %x, %x : i32  %c = arith.constant 7 : i32  "t.use"(%r) : (i32) -> ()  return %c : i32 }
			func.func @f() -> i32 attributes {t.other = @mentioned} { %one = arith.constant 1 : i32
			  %a = call @closed(%one) : (i32) -> i32  %b = call @mentioned(%a) : (i32) -> i32  %c = call @public(%b) : (i32) -> i32
			  %d = arith.xori %a, %c : i32  return %d : i32 }`, counts{"arith.addi": 0, "arith.muli": 1, "arith.subi": 1, "constant 5": 1}},
		"a body that the linker may replace": {`
			llvm.func weak @g() -> i32 { %c = llvm.mlir.constant(1 : i32) : i32  llvm.return %c : i32 }
			llvm.func @f() -> i32 { %a = llvm.call @g() : () -> i32  %b = llvm.add %a, %a : i32  llvm.return %b : i32 }`, counts{"llvm.add": 1}},
		"a ring in a graph region": {`%one = arith.constant 1 : i32  %yes = arith.cmpi eq, %a, %one : i32  %a = arith.addi %a, %one : i32
			%r = scf.if %yes -> i32 { scf.yield %a : i32 } else { scf.yield %one : i32 }  "t.use"(%r) : (i32) -> ()`, counts{"scf.if": 1}},
	}, transform.SCCP())
}

func TestCanonicalizeUnwraps(t *testing.T) {
	f := func(body string) string {
		return `func.func @f(%c: i1, %x: i32, %y: i32) -> i32 { %yes = arith.constant true  %no = arith.constant false
		  %zero = arith.constant 0 : i32  %one = arith.constant 1 : i32  %two = arith.constant 2 : i32 ` + body + "  return %r : i32 }"
	}
	repeat := func(times string) string {
		return f("%r = imp.repeat " + times + " with %x : i32 { ^b(%i: i32, %a: i32): %k = arith.addi %i, %two : i32  %m = arith.muli %a, %k : i32  imp.yield %m : i32 }")
	}
	const branching = "%r = imp.if %yes -> i32 { cf.cond_br %c, ^a, ^b  ^a: imp.yield %x : i32  ^b: imp.yield %y : i32 } else { imp.yield %y : i32 }"
	checkCases(t, map[string]example{
		"an if":          {f("%r = imp.if %no -> i32 { imp.yield %x : i32 } else { imp.yield %y : i32 }"), counts{"imp.": 0, "return %arg2": 1}},
		"an empty else":  {f(`imp.if %no { "t.op"() : () -> ()  imp.yield } else {}  %r = arith.addi %x, %y : i32`), counts{"imp.": 0, "t.op": 0}},
		"no trips":       {repeat("%zero"), counts{"imp.": 0, "arith.muli": 0}},
		"one trip":       {repeat("%one"), counts{"imp.": 0, "arith.addi": 0}},
		"two trips":      {repeat("%two"), counts{"imp.repeat": 1}},
		"a failing test": {f("%r = imp.while %x : i32 { ^t(%a: i32): imp.yield %no : i1 } do { ^b(%a: i32): imp.yield %y : i32 }"), counts{"imp.": 0, "return %arg1": 1}},
		"several blocks": {f(branching), counts{"imp.if": 0}},
		"which need room": {f("%r = imp.repeat %two with %x : i32 { ^b(%i: i32, %a: i32): " + strings.Replace(branching, "%r", "%s", 1) + "  imp.yield %s : i32 }"),
			counts{"imp.if": 1}},
		"a scope": {f(`%r = memref.alloca_scope -> i32 { %m = memref.alloca() : memref<i32>  "t.use"(%m) : (memref<i32>) -> ()  memref.alloca_scope.return %x : i32 }`),
			counts{"alloca_scope ": 1}},
	}, transform.Canonicalize())
}

// repeating makes a loop of tensor.generate, whose spec does not say that it is one.
type repeating struct{ tensor.GenerateOp }

func (repeating) RepeatsRegions() {}

// undecided keeps anything from being known of which way an scf.if goes.
type undecided struct{ scf.IfOp }

func (undecided) DecideFlow(*ir.Region, flow.Constants) (*ir.Region, bool) { return nil, false }

func TestInterfacesCanBeAttachedToShippedOps(t *testing.T) {
	src := withVar(`%t = tensor.generate { ^b(%i: index): %o = imp.get %v : <i32>  tensor.yield %o : i32 } : tensor<2xi32>
		%yes = arith.constant true  scf.if %yes { "t.use"(%t) : (tensor<2xi32>) -> () }`)
	after := func(attached ...*ir.Dialect) string {
		module := parse(t, src, attached...)
		check(t, module, mem2reg.Pass())
		check(t, module, transform.Canonicalize())
		return text.Format(module)
	}
	plain := after()
	assert.Contains(t, plain, "imp.var")
	assert.NotContains(t, plain, "scf.if")
	changed := after(ir.Attach(func(op tensor.GenerateOp) flow.Loop { return repeating{op} }), ir.Attach(func(op scf.IfOp) flow.Decider { return undecided{op} }))
	assert.NotContains(t, changed, "imp.var")
	assert.Contains(t, changed, "scf.if")
}
