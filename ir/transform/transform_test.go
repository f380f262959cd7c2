package transform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
	"github.com/opgen/opgen/ir/transform"
)

func Example() {
	module, _ := text.Parse(ir.NewContext(all.Dialects()...), "input", `
		func.func @f(%x: i32) -> i32 {
		  %a = arith.muli %x, %x : i32
		  %b = arith.muli %x, %x : i32
		  %c = arith.subi %a, %b : i32
		  return %c : i32
		}`)
	if err := pass.NewPipeline("builtin.module", transform.CSE(), transform.Canonicalize()).Run(module, pass.Options{}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(text.Format(module))
	// Output:
	// module {
	//   func.func @f(%arg0: i32) -> i32 {
	//     %c0_i32 = arith.constant 0 : i32
	//     return %c0_i32 : i32
	//   }
	// }
}

func TestPasses(t *testing.T) {
	for name, c := range map[string]struct {
		pass pass.Pass
		src  string
		// counts says how often each piece of text is in the result.
		counts map[string]int
	}{
		"cse follows dominance": {transform.CSE(), `func.func @f(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
			  %a = arith.addi %x, %y : i32
			  cf.cond_br %c, ^left, ^right
			^left:
			  %b = arith.addi %y, %x : i32
			  %m = arith.muli %a, %x : i32
			  return %b, %m : i32, i32
			^right:
			  %n = arith.muli %a, %x : i32
			  %d = arith.addi %x, %y overflow<nsw> : i32
			  return %d, %n : i32, i32
			}`, map[string]int{"arith.addi": 2, "arith.muli": 2}},
		"cse merges reads up to a write": {transform.CSE(), `llvm.func @f(%p: !llvm.ptr) {
			  %a = llvm.load %p : !llvm.ptr -> i8
			  %b = llvm.load %p : !llvm.ptr -> i8
			  llvm.store %b, %p : i8, !llvm.ptr
			  %c = llvm.load %p : !llvm.ptr -> i8
			  "t.use"(%a, %c) : (i8, i8) -> ()
			  llvm.return
			}`, map[string]int{"llvm.load": 2}},
		"cse brings nothing into an op that may be isolated": {transform.CSE(), `
			%a = arith.constant 1 : i8
			"t.unknown"(%a) ({
			  %b = arith.constant 1 : i8
			  %c = arith.constant 1 : i8
			  "t.use"(%b, %c) : (i8, i8) -> ()
			}) : (i8) -> ()`, map[string]int{"arith.constant": 2}},
		"sccp sees through a loop": {transform.SCCP(), `func.func @f(%c: i1) -> (i32, i32) {
			  %one = arith.constant 1 : i32
			  cf.br ^loop(%one, %one : i32, i32)
			^loop(%same: i32, %grows: i32):
			  %m = arith.muli %same, %same : i32
			  %a = arith.addi %grows, %m : i32
			  cf.cond_br %c, ^loop(%m, %a : i32, i32), ^end
			^end:
			  return %m, %a : i32, i32
			}`, map[string]int{"arith.muli": 0, "arith.addi": 1}},
		"sccp ignores a varying value on a way not taken": {transform.SCCP(), `func.func @f(%c: i1) -> i32 {
			  %one = arith.constant 1 : i32
			  cf.br ^loop(%one : i32)
			^loop(%grows: i32):
			  %a = arith.addi %grows, %one : i32
			  cf.cond_br %c, ^loop(%a : i32), ^after
			^after:
			  cf.switch %one : i32, [default: ^end(%a : i32), 0: ^end(%grows : i32), 1: ^end(%one : i32)]
			^end(%x: i32):
			  %m = arith.muli %x, %x : i32
			  return %m : i32
			}`, map[string]int{"arith.muli": 0, "arith.addi": 1}},
		"sccp assumes nothing of an unregistered branch": {transform.SCCP(), `func.func @f() -> i32 {
			  %one = arith.constant 1 : i32
			  "t.branch"(%one)[^next] : (i32) -> ()
			^next(%x: i32):
			  %a = arith.addi %x, %x : i32
			  return %a : i32
			}`, map[string]int{"arith.addi": 1}},
		"symbol-dce removes a cycle that nothing enters": {transform.SymbolDCE(), `
			func.func private @dead_a() { call @dead_b() : () -> ()  return }
			func.func private @dead_b() { call @dead_a() : () -> ()  return }
			module @inner { func.func nested @used()  func.func private @dead_c() }
			func.func @public() { "t.use"() {refs = [@inner::@used]} : () -> ()  return }`,
			map[string]int{"@dead": 0, "@used": 2, "@public": 1}},
	} {
		t.Run(name, func(t *testing.T) {
			ctx := ir.NewContext(all.Dialects()...)
			ctx.AllowUnregistered(true)
			module, err := text.Parse(ctx, "input", c.src)
			require.NoError(t, err)
			require.NoError(t, pass.NewPipeline(pass.AnyOp, c.pass).Run(module, pass.Options{}))
			got := text.Format(module)
			for piece, count := range c.counts {
				assert.Equal(t, count, strings.Count(got, piece), "%s in\n%s", piece, got)
			}
		})
	}
}
