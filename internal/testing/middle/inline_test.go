package middle

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/inline"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
)

const absolute = `func.func private @abs(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %c = arith.cmpi slt, %x, %zero : i32
  cf.cond_br %c, ^minus, ^plus
^minus:
  %n = arith.subi %zero, %x : i32
  return %n : i32
^plus:
  return %x : i32
}
`

// inLoop calls @g, which takes and gives an i32, on each trip of an scf.for.
const inLoop = `func.func @main(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32  %c1 = arith.constant 1 : i32  %c3 = arith.constant 3 : i32
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %x) -> i32 : i32 {
    %b = func.call @g(%a) : (i32) -> i32
    scf.yield %b : i32
  }
  return %r : i32
}
`

func TestInline(t *testing.T) {
	checkCases(t, map[string]example{
		"several blocks": {absolute + `func.func @main(%x: i32) -> i32 {
			%a = call @abs(%x) : (i32) -> i32  %b = call @abs(%a) : (i32) -> i32  return %b : i32 }`,
			counts{"@abs": 0, "cf.cond_br": 2}},
		"several blocks stay out of a loop of one": {strings.ReplaceAll(absolute, "@abs", "@g") + inLoop, counts{"call @g": 1}},
		"a function that is public or mentioned stays": {`
			func.func @a() { return }  func.func private @b() { return }  func.func private @unused() { return }
			func.func @main() { call @a() : () -> ()  call @b() : () -> ()  "t.use"() {to = [@b]} : () -> ()  return }`,
			counts{"call": 0, "func.func": 4}},
		"refusals": {`
			func.func private @a() attributes {no_inline} { return }
			func.func private @b() { return }
			func.func private @c() { imp.frame  return }
			func.func private @d() { call @b() {no_inline} : () -> ()  return }
			func.func @main() { call @a() : () -> ()  call @c() : () -> ()  call @d() : () -> ()  return }`,
			counts{"call @a": 1, "call @b": 1, "call @c": 1, "@d": 0}},
		"cycles": {`
			func.func private @leaf() { return }
			func.func private @a() { call @b() : () -> ()  call @leaf() : () -> ()  return }
			func.func private @b() { call @a() : () -> ()  return }
			imp.func private @hot() attributes {hot} { imp.call @hot() : () -> ()  imp.return }
			func.func private @main() { call @a() : () -> ()  imp.call @hot() : () -> ()  return }`,
			counts{"call @a": 2, "call @b": 1, "@leaf": 0, "call @hot": 2}},
		"each table has its own names": {`
			func.func private @g() -> i32 { %c = arith.constant 1 : i32  return %c : i32 }
			module @inner {
			  func.func private @g() -> i32 { %c = arith.constant 2 : i32  return %c : i32 }
			  func.func @f() -> i32 { %r = call @g() : () -> i32  return %r : i32 } }`,
			counts{"@g": 1, "call": 0, "constant 2": 1}},
		"a slot moves out of the loop": {`func.func private @g(%x: i32) -> i32 {
			%m = memref.alloca() : memref<i32>  memref.store %x, %m[] : memref<i32>  %y = memref.load %m[] : memref<i32>  return %y : i32 }` + inLoop,
			counts{"@g": 0, "-> i32 {\n    %alloca = memref.alloca": 1}},
		"a variable is filled on each trip": {`func.func private @g(%x: i32) -> i32 {
			%v = imp.var %x : i32  %y = imp.get %v : <i32>  %z = arith.muli %y, %y : i32  imp.set %v = %z : <i32>  return %z : i32 }` + inLoop,
			counts{"@g": 0, "imp.set": 2, "\n    %0 = imp.var": 1}},
		"a dynamic slot keeps its call in a loop": {`func.func private @g(%x: i32) -> i32 {
			%n = arith.constant 2 : index  %k = arith.addi %n, %n : index  %m = memref.alloca(%k) : memref<?xi32>  return %x : i32 }
			func.func @once(%x: i32) -> i32 { %r = call @g(%x) : (i32) -> i32  return %r : i32 }` + inLoop,
			counts{"call @g": 1, "memref.alloca(": 2}},
		"unless a scope frees it": {`func.func private @g(%x: i32) -> i32 {
			memref.alloca_scope { %n = arith.constant 2 : index  %k = arith.addi %n, %n : index  %m = memref.alloca(%k) : memref<?xi32> }
			return %x : i32 }` + inLoop, counts{"@g": 0}},
		"parallel trips cannot share a slot": {`func.func private @g() { %m = memref.alloca() : memref<i32>  return }
			func.func @main() { scf.forall (%i) in (4) { func.call @g() : () -> () }  return }`, counts{"call @g": 1}},
		"affine symbols stay symbols": {`func.func private @g(%n: index) { affine.for %j = 0 to %n {}  return }
			func.func private @main(%n: index) {
			  affine.for %i = 0 to 3 { func.call @g(%i) : (index) -> ()  func.call @g(%n) : (index) -> () }  return }`,
			counts{"call @g": 1, "affine.for": 3}},
		"a way that does not return": {`func.func private @g(%c: i1) { cf.cond_br %c, ^a, ^b  ^a: ub.unreachable  ^b: return }
			func.func @main(%c: i1) { call @g(%c) : (i1) -> ()  return }`, counts{"@g": 0, "ub.unreachable": 1}},
		"an unknown way out": {`func.func private @g() { "t.throw"() : () -> () }
			func.func @main() { call @g() : () -> ()  return }`, counts{"call @g": 1}},
		"llvm": {`
			llvm.func @use(!llvm.ptr)
			llvm.func weak @weak() { llvm.return }
			llvm.func @avx() attributes {target_features = #llvm.target_features<["+avx"]>} { llvm.return }
			llvm.func @tail(%p: !llvm.ptr) { llvm.call tail @use(%p) : (!llvm.ptr) -> ()  llvm.return }
			llvm.func @copy(%p: !llvm.ptr {llvm.byval = i64}) { llvm.call @use(%p) : (!llvm.ptr) -> ()  llvm.return }
			llvm.func @main(%p: !llvm.ptr) {
			  llvm.call @weak() : () -> ()  llvm.call @avx() : () -> ()
			  llvm.call @tail(%p) : (!llvm.ptr) -> ()  llvm.call @copy(%p) : (!llvm.ptr) -> ()  llvm.return }`,
			counts{"call @weak": 1, "call @avx": 1, "call tail": 1, "call @copy": 0, "memcpy": 1, "llvm.alloca": 1}},
	}, inline.Pass())
}

// doubling has functions that each call the next twice.
func doubling(levels int, attributes string) string {
	src := fmt.Sprintf("imp.func @main() { imp.call @f0() : () -> ()  imp.return }\nimp.func private @f%d() { imp.return }\n", levels)
	for i := range levels {
		src += fmt.Sprintf("imp.func private @f%d() %s { imp.call @f%d() : () -> ()  imp.call @f%[3]d() : () -> ()  imp.return }\n", i, attributes, i+1)
	}
	return src
}

func TestInlineHasACostLimit(t *testing.T) {
	calls := func(src, options string) (count int, warnings []string) {
		module := parse(t, src)
		module.Context().Observe(ir.Observer{Warning: func(e *ir.Error) { warnings = append(warnings, e.Message) }})
		p, err := inline.Pass().WithOptions(options)
		require.NoError(t, err)
		require.NoError(t, pass.NewPipeline(pass.AnyOp, p).Run(module, pass.Options{}))
		return strings.Count(text.Format(module), "imp.call"), warnings
	}
	count, _ := calls(doubling(4, ""), "")
	assert.Zero(t, count)
	count, _ = calls(doubling(4, ""), "max-ops=0")
	assert.Equal(t, 8, count, "only the function with one use is inlined")
	count, _ = calls(doubling(4, "attributes {hot}"), "max-ops=1")
	assert.Zero(t, count)
	count, warnings := calls(doubling(60, ""), "")
	assert.Less(t, count, 1500)
	assert.Empty(t, warnings)
	_, warnings = calls(doubling(17, "attributes {hot}"), "")
	assert.Equal(t, []string{"@f2 is not inlined here, though that is asked for: it would have over 100000 ops"}, warnings)
}

func TestInlineKeepsEveryCallInLocations(t *testing.T) {
	module := parse(t, `
		func.func private @a() { "t.op"() : () -> () loc("op")  return }
		func.func private @b() { call @a() : () -> () loc("in b")  return }
		func.func @main() { call @b() : () -> () loc("in main")  return }`)
	check(t, module, inline.Pass())
	for op := range module.Walk() {
		if op.Name() == "t.op" {
			assert.Contains(t, ir.NewLocationAttr(op.Context(), op.Loc()).String(), `callsite("op" at callsite("in b" at "in main"))`)
			return
		}
	}
	t.Error("the op is lost")
}
