package rewrite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

func parse(t *testing.T, src string) *ir.Operation {
	ctx := ir.NewContext(all.Dialects()...)
	ctx.AllowUnregistered(true)
	module, err := text.Parse(ctx, "input", src)
	require.NoError(t, err)
	return module
}

func canonical(op *ir.Operation) *rewrite.PatternSet {
	return rewrite.NewPatternSet(rewrite.CanonicalPatterns(op.Context())...)
}

func find(root *ir.Operation, name string) *ir.Operation {
	for op := range root.Walk() {
		if op.Name() == name {
			return op
		}
	}
	return nil
}

// renaming returns a pattern that replaces an op with one that differs in name only.
func renaming(from, to string) rewrite.Pattern {
	return rewrite.Pattern{Root: from, Apply: func(op *ir.Operation, r *rewrite.Rewriter) bool {
		state := ir.OpState{Def: op.Context().OpDef(to), Loc: op.Loc(), Operands: op.Operands(), Types: ir.TypesOf(op.Results())}
		r.ReplaceWithOp(op, r.Insert(ir.NewOperation(&state)))
		return true
	}}
}

func ExampleGreedily() {
	module, _ := text.Parse(ir.NewContext(all.Dialects()...), "input", `
		func.func @f(%x: i32) -> i32 {
		  %a = arith.addi %x, %x : i32
		  %b = arith.maxsi %a, %a : i32
		  return %b : i32
		}`)
	maxOfSame := rewrite.For(func(op arith.MaxSIOp, r *rewrite.Rewriter) bool {
		if op.Lhs() != op.Rhs() {
			return false
		}
		r.Replace(op, op.Lhs())
		return true
	})
	log := rewrite.Listener{Erasing: func(op *ir.Operation) { fmt.Println("erasing", op.Name()) }}
	fmt.Println("converged:", rewrite.Greedily(module, rewrite.NewPatternSet(maxOfSame), log))
	// Output:
	// erasing arith.maxsi
	// converged: true
}

func TestListenersHearOfEachChange(t *testing.T) {
	module := parse(t, `func.func @f(%x: i32) -> i32 {
		%c = arith.constant 3 : i32
		%a = arith.muli %c, %x : i32
		%b = "t.old"(%a) : (i32) -> i32
		return %b : i32
	}`)
	var heard []string
	hear := func(event string) func(*ir.Operation) {
		return func(op *ir.Operation) { heard = append(heard, event+" "+op.Name()) }
	}
	listener := rewrite.Listener{Inserted: hear("inserted"), Modified: hear("modified"), Erasing: hear("erasing")}
	require.True(t, rewrite.Greedily(module, rewrite.NewPatternSet(renaming("t.old", "t.new")), listener))
	assert.Equal(t, []string{"modified arith.muli", "inserted t.new", "modified func.return", "erasing t.old"}, heard)
}

func TestTheFirstPatternThatMatchesWins(t *testing.T) {
	module := parse(t, `"t.a"() : () -> ()`)
	never := rewrite.Pattern{Apply: func(*ir.Operation, *rewrite.Rewriter) bool { return false }}
	require.True(t, rewrite.Greedily(module, rewrite.NewPatternSet(never, renaming("t.a", "t.b"), renaming("t.a", "t.c"))))
	assert.NotNil(t, find(module, "t.b"))
}

func TestPatternsThatUndoEachOtherAreStopped(t *testing.T) {
	patterns := []rewrite.Pattern{renaming("t.a", "t.b"), renaming("t.b", "t.a")}
	module := parse(t, `func.func @f() -> i1 { %0 = "t.a"() : () -> i1  return %0 : i1 }`)
	assert.False(t, rewrite.Greedily(module, rewrite.NewPatternSet(patterns...)))
	assert.NoError(t, ir.Verify(module))
	assert.ErrorContains(t, rewrite.Convert(module, rewrite.Conversion{Illegal: []string{"t"}, Patterns: patterns}), "is illegal")
}

func TestARootThatIsNotIsolatedLeavesTheOutsideAlone(t *testing.T) {
	module := parse(t, `func.func @f(%c: i1) {
		%one = arith.constant 1 : i32
		%outside = arith.addi %one, %one : i32
		scf.if %c {
		  %inside = arith.muli %one, %one : i32
		  %unused = arith.subi %outside, %one : i32
		  "t.use"(%inside) : (i32) -> ()
		}
		return
	}`)
	root := find(module, "scf.if")
	require.True(t, rewrite.Greedily(root, canonical(module)))
	require.NoError(t, ir.Verify(module))
	assert.NotNil(t, find(module, "arith.addi"))
	assert.Nil(t, find(module, "arith.subi"))
	assert.True(t, root.Contains(find(module, "t.use").Operand(0).DefiningOp()))
}

func TestAMergedConstantComesBeforeItsUsers(t *testing.T) {
	module := parse(t, `func.func @f(%c: i1) {
		%a = arith.constant 1 : i32
		"t.use"(%a) : (i32) -> ()
		scf.if %c { "t.hoist"() : () -> () }
		return
	}`)
	hoist := rewrite.Pattern{Root: "t.hoist", Apply: func(op *ir.Operation, r *rewrite.Rewriter) bool {
		one := r.Insert(find(module, "arith.constant").Clone(nil))
		r.Insert(ir.NewOperation(&ir.OpState{Def: op.Context().OpDef("t.use"), Loc: op.Loc(), Operands: one.Results()}))
		r.Move(op.Parent(), ir.AtStart(op.Parent().Block()))
		r.Erase(op)
		return true
	}}
	require.True(t, rewrite.Greedily(module, rewrite.NewPatternSet(hoist)))
	assert.NoError(t, ir.Verify(module))
	assert.Equal(t, 1, strings.Count(text.Format(module), "arith.constant"))
}

func TestOddControlFlow(t *testing.T) {
	for name, c := range map[string]struct {
		src string
		// counts says how often each piece of text is in the result.
		counts map[string]int
	}{
		"graph region": {`
			"t.use"(%a, %c, %i) : (i32, i32, i32) -> ()
			%a = arith.muli %b, %three : i32
			%b = arith.muli %a, %three : i32
			%c = arith.addi %three, %three : i32
			%i = scf.if %true -> i32 { scf.yield %i : i32 } else { scf.yield %c : i32 }
			%true = arith.constant true
			%three = arith.constant 3 : i32`, map[string]int{"constant 6": 1, "scf.if": 1}},
		"unregistered terminator": {`func.func @f(%x: i32) {
			  "t.branch"(%x)[^a, ^b] : (i32) -> ()
			^a(%unused: i32):
			  cf.br ^b
			^b:
			  return
			}`, map[string]int{"^bb1(%0: i32)": 1, "[^bb1, ^bb2]": 1}},
		"values across unreachable blocks": {`func.func @f(%x: i32) -> i32 {
			  return %x : i32
			^a:
			  %three = arith.constant 3 : i32
			  %a = arith.muli %b, %three : i32
			  cf.br ^b
			^b:
			  %b = arith.muli %a, %three : i32
			  "t.use"(%b) : (i32) -> ()
			  cf.br ^a
			}`, map[string]int{"^bb": 0, "arith.": 0}},
		"loop that loses its entry": {`func.func @f(%x: i32) {
			  %false = arith.constant false
			  %three = arith.constant 3 : i32
			  cf.cond_br %false, ^a(%x : i32), ^end
			^a(%a: i32):
			  %m = arith.muli %a, %three : i32
			  cf.br ^b(%m : i32)
			^b(%b: i32):
			  "t.use"(%b) : (i32) -> ()
			  cf.br ^a(%b : i32)
			^end:
			  return
			}`, map[string]int{"^bb": 0, "arith.": 0}},
		"unreachable block whose address is taken": {`llvm.func @f(%p: !llvm.ptr) -> !llvm.ptr {
			  %a = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
			  %false = llvm.mlir.constant(false) : i1
			  llvm.cond_br %false, ^define, ^end
			^define:
			  %v = llvm.load %p : !llvm.ptr -> i8
			  llvm.br ^tagged
			^tagged:
			  llvm.blocktag <id = 1>
			  llvm.store %v, %p : i8, !llvm.ptr
			  llvm.br ^end
			^other:
			  llvm.unreachable
			^end:
			  llvm.return %a : !llvm.ptr
			}`, map[string]int{"llvm.blocktag": 1, "llvm.load": 1, "cond_br": 0, "llvm.unreachable": 0}},
		"next block whose address is taken": {`llvm.func @f() {
			  llvm.br ^tagged
			^tagged:
			  llvm.blocktag <id = 1>
			  llvm.return
			}`, map[string]int{"llvm.br ^bb1": 1}},
	} {
		t.Run(name, func(t *testing.T) {
			module := parse(t, c.src)
			assert.True(t, rewrite.Greedily(module, canonical(module)), "converges")
			require.NoError(t, ir.Verify(module))
			got := text.Format(module)
			for piece, count := range c.counts {
				assert.Equal(t, count, strings.Count(got, piece), "%s in\n%s", piece, got)
			}
		})
	}
}

func TestBlocksLaidOutBackwardsMoveOnce(t *testing.T) {
	const blocks = 100
	src := fmt.Sprintf("func.func @f() {\ncf.br ^b0\n^b%d:\nreturn\n", blocks)
	for i := blocks - 1; i >= 0; i-- {
		src += fmt.Sprintf("^b%d:\n\"t.op\"() : () -> ()\ncf.br ^b%d\n", i, i+1)
	}
	module, moves := parse(t, src+"}"), 0
	require.True(t, rewrite.Greedily(module, canonical(module), rewrite.Listener{Inserted: func(*ir.Operation) { moves++ }}))
	assert.True(t, find(module, "func.func").Region(0).HasOneBlock())
	assert.LessOrEqual(t, moves, 2*blocks+1)
}

func TestConvertReportsEachIllegalOp(t *testing.T) {
	module := parse(t, `"t.a"() : () -> ()
		"t.stuck"() : () -> ()
		"u.stuck"() : () -> ()`)
	errs := ir.Errors(rewrite.Convert(module, rewrite.Conversion{
		Illegal:  []string{"t", "u.stuck"},
		Patterns: []rewrite.Pattern{renaming("t.a", "t.b"), renaming("t.b", "u.fine")},
	}))
	require.Len(t, errs, 2)
	assert.ErrorContains(t, errs[0], "input:2:3: error: 't.stuck' op is illegal")
	assert.ErrorContains(t, errs[1], "input:3:3: error: 'u.stuck' op is illegal")
	assert.NotNil(t, find(module, "u.fine"))
}

func TestConvertSeesAnOpThatAChangeMakesIllegal(t *testing.T) {
	module := parse(t, `%0 = "t.a"() : () -> i1
		"u.user"(%0) : (i1) -> ()`)
	require.NoError(t, rewrite.Convert(module, rewrite.Conversion{
		Illegal: []string{"t.a"},
		IsIllegal: func(op *ir.Operation) bool {
			return op.Name() == "u.user" && op.Operand(0).DefiningOp().Name() == "t.b"
		},
		Patterns: []rewrite.Pattern{renaming("t.a", "t.b"), renaming("u.user", "u.fine")},
	}))
	assert.NotNil(t, find(module, "u.fine"))
}

func TestConvertChangesTypesAroundOpsThatKeepThem(t *testing.T) {
	module := parse(t, `func.func @f(%x: vector<2xi8>) -> vector<2xi8> {
		  %k = "t.keeps"(%x) : (vector<2xi8>) -> vector<2xi8>
		  cf.br ^next(%k : vector<2xi8>)
		^next(%y: vector<2xi8>):
		  "t.old"(%y) : (vector<2xi8>) -> ()
		  return %y : vector<2xi8>
		}`)
	ctx, seen := module.Context(), ""
	require.NoError(t, rewrite.Convert(module, rewrite.Conversion{
		Illegal: []string{"t.old"},
		ConvertType: func(t ir.Type) ir.Type {
			if t == ir.Type(ctx.I(8)) {
				return ctx.I(32)
			}
			return t
		},
		KeepsTypes: func(op *ir.Operation) bool { return op.Name() == "t.keeps" },
		Patterns: []rewrite.Pattern{{Root: "t.old", Apply: func(op *ir.Operation, r *rewrite.Rewriter) bool {
			seen = fmt.Sprint(r.OriginalType(op.Operand(0)), " became ", op.Operand(0).Type())
			r.Erase(op)
			return true
		}}},
	}))
	require.NoError(t, ir.Verify(module))
	assert.Equal(t, "vector<2xi8> became vector<2xi32>", seen)
	got := text.Format(module)
	assert.Contains(t, got, "@f(%arg0: vector<2xi32>) -> vector<2xi32>")
	assert.Contains(t, got, ": (vector<2xi8>) -> vector<2xi8>")
	assert.Equal(t, 2, strings.Count(got, "unrealized_conversion_cast"))
}
