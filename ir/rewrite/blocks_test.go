package rewrite_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/cf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

func jump(b *ir.Builder, loc ir.Location, to *ir.Block, args []*ir.Value) {
	cf.NewBrOp(b, loc, args, to)
}

const callOfTwoBlocks = `
	func.func @main(%c: i1, %x: i32) -> i32 {
	  %r = call @twice_if(%c, %x) : (i1, i32) -> i32
	  return %r : i32
	}
	func.func @twice_if(%c: i1, %x: i32) -> i32 {
	  cf.cond_br %c, ^twice, ^same
	^twice:
	  %y = arith.addi %x, %x : i32
	  return %y : i32
	^same:
	  return %x : i32
	}`

func ExampleRewriter_ReplaceWithRegion() {
	module, _ := text.Parse(ir.NewContext(all.Dialects()...), "input", callOfTwoBlocks)
	call, callee := find(module, "func.call"), module.Region(0).Entry().Last()
	r := rewrite.NewRewriter(module.Context())
	r.ReplaceWithRegion(call, callee.Region(0).Clone(nil), jump, call.Operands()...)
	fmt.Println(find(module, "func.func"))
	// Output:
	// func.func @main(%arg0: i1, %arg1: i32) -> i32 {
	//   cf.br ^bb1(%arg0, %arg1 : i1, i32)
	// ^bb1(%0: i1, %1: i32):  // pred: ^bb0
	//   cf.cond_br %0, ^bb2, ^bb3
	// ^bb2:  // pred: ^bb1
	//   %2 = arith.addi %1, %1 : i32
	//   cf.br ^bb4(%2 : i32)
	// ^bb3:  // pred: ^bb1
	//   cf.br ^bb4(%1 : i32)
	// ^bb4(%3: i32):  // 2 preds: ^bb2, ^bb3
	//   return %3 : i32
	// }
}

func TestListenersHearOfSplitAndInlinedOps(t *testing.T) {
	module := parse(t, callOfTwoBlocks)
	var heard []string
	r := rewrite.NewRewriter(module.Context(), rewrite.Listener{Inserted: func(op *ir.Operation) { heard = append(heard, op.Name()) }})
	var copies ir.Mapping
	body := module.Region(0).Entry().Last().Region(0)
	rest := r.SplitBlock(find(module, "func.return"))
	r.InlineRegion(body.Clone(&copies), rest)
	assert.Equal(t, []string{"func.return", "cf.cond_br", "arith.addi", "func.return", "func.return"}, heard)
	assert.Same(t, copies.LookupBlock(body.Entry()), find(module, "func.call").Block().Next())
	assert.Same(t, copies.LookupBlock(body.Entry().Next()), copies.LookupBlock(body.Entry()).Last().Successor(0))
}

func TestReplacingWithAnUnfitRegionChangesNothing(t *testing.T) {
	module := parse(t, callOfTwoBlocks)
	before := module.String()
	call, body := find(module, "func.call"), module.Region(0).Entry().Last().Region(0)
	r := rewrite.NewRewriter(module.Context())
	require.Panics(t, func() { r.ReplaceWithRegion(call, body, jump) })
	require.Panics(t, func() { r.ReplaceWithRegion(call.Next(), body, jump, call.Operands()...) })
	assert.Equal(t, before, module.String())
}

func TestFreshNamesAreNeverRepeated(t *testing.T) {
	module := parse(t, "func.func private @f()\nfunc.func private @f_2()")
	var symbols ir.SymbolTables
	var names []string
	for _, base := range []string{"g", "g", "f", "f", "f_1"} {
		names = append(names, symbols.FreshName(module, base))
	}
	assert.Equal(t, []string{"g", "g_1", "f_1", "f_3", "f_1_1"}, names)
	assert.Nil(t, symbols.Lookup(module, "g"))
}
