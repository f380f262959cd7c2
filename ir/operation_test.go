package ir_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/opgen/opgen/internal/testing/seeded"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

func newContext() *ir.Context {
	c := ir.NewContext()
	c.AllowUnregistered(true)
	return c
}

func parse(t *testing.T, src string) *ir.Operation {
	module, err := text.Parse(newContext(), "in", src)
	require.NoError(t, err)
	return module
}

func names(ops func(func(*ir.Operation) bool)) string {
	var all []string
	for op := range ops {
		all = append(all, strings.TrimPrefix(op.Name(), "t."))
	}
	return strings.Join(all, " ")
}

const nested = `%a = "t.a"() : () -> i1
"t.outer"() ({
  "t.br"()[^use] : () -> ()
^def:
  %late = "t.late"(%a) : (i1) -> i1
  "t.end"() : () -> ()
^use:
  "t.loop"(%a)[^use] : (i1) -> ()
}) : () -> ()
"t.z"(%a, %a) : (i1, i1) -> ()`

func TestWalksAllowErasing(t *testing.T) {
	module := parse(t, nested)
	assert.Equal(t, "a br late end loop outer z builtin.module", names(module.WalkPostOrder()))
	assert.Equal(t, "builtin.module a outer z", names(func(yield func(*ir.Operation) bool) {
		for op := range module.Walk() {
			yield(op)
			if op.Name() == "t.outer" {
				op.Erase()
			}
		}
	}))
	a := module.Region(0).Entry().First()
	assert.Len(t, slices.Collect(a.Result(0).Uses()), 2, "the uses inside the erased op are gone")
	assert.Panics(t, a.Erase)
}

func TestCloneRemapsValuesAndBlocks(t *testing.T) {
	module := parse(t, nested)
	before, clone := text.Format(module), module.Clone(nil)
	require.NoError(t, ir.Verify(clone))
	assert.Equal(t, before, text.Format(clone))
	for op := range clone.Walk() {
		op.SetOperands()
	}
	assert.Equal(t, before, text.Format(module))
}

func TestReplacingUses(t *testing.T) {
	body := parse(t, nested).Region(0).Entry()
	a, z := body.First(), body.Last()
	other := a.Rematerialize([]ir.Type{a.Result(0).Type()}, nil, ir.NamedAttr{Name: "k", Value: ir.NewUnitAttr(a.Context())})
	other.MoveTo(ir.After(a))
	z.Use(1).Set(other.Result(0))
	assert.True(t, other.Result(0).HasOneUse())
	assert.Equal(t, 1, slices.Collect(other.Result(0).Uses())[0].Index())
	a.Result(0).ReplaceAllUsesWith(other.Result(0))
	a.Erase()
	assert.Equal(t, `%0 = "t.a"() {k} : () -> i1`+"\n", text.Format(other))
	assert.NoError(t, ir.Verify(body.Parent()))
}

func TestOrderSurvivesAnyInsertions(t *testing.T) {
	def := newContext().OpDef("t.x")
	seeded.Check(t, 30, func(t *rapid.T) {
		block := ir.NewBlock()
		var ops []*ir.Operation
		for range 20 {
			at, after := rapid.IntRange(0, len(ops)).Draw(t, "at"), rapid.IntRange(0, 1).Draw(t, "after")
			for range rapid.IntRange(1, 100).Draw(t, "count") {
				op, place := ir.NewOperation(&ir.OpState{Def: def}), ir.AtEnd(block)
				if at < len(ops) {
					place = ir.Before(ops[at])
				}
				op.MoveTo(place)
				ops, at = slices.Insert(ops, at, op), at+after
			}
			for i, op := range ops[1:] {
				require.True(t, ops[i].IsBefore(op) && ops[i].Next() == op)
			}
		}
	})
}

func TestDominanceAgreesWithReachability(t *testing.T) {
	def := newContext().OpDef("t.br")
	seeded.Check(t, 300, func(t *rapid.T) {
		var region ir.Region
		blocks := make([]*ir.Block, rapid.IntRange(2, 12).Draw(t, "blocks"))
		for i := range blocks {
			blocks[i] = region.Append(ir.NewBlock())
		}
		for _, b := range blocks {
			state := ir.OpState{Def: def}
			for _, target := range rapid.SliceOfN(rapid.IntRange(1, len(blocks)-1), 1, 3).Draw(t, "targets") {
				state.Successors = append(state.Successors, blocks[target])
			}
			ir.NewOperation(&state).MoveTo(ir.AtEnd(b))
		}
		var dominance ir.Dominance
		for _, a := range blocks {
			avoiding := map[*ir.Block]bool{}
			for stack := []*ir.Block{blocks[0]}; len(stack) > 0; stack = stack[1:] {
				if b := stack[0]; b != a && !avoiding[b] {
					avoiding[b], stack = true, append(stack, b.Last().Successors()...)
				}
			}
			for _, b := range blocks {
				require.Equal(t, !avoiding[b], dominance.BlockDominates(a, b))
			}
		}
	})
}

func TestInterningAcrossGoroutines(t *testing.T) {
	c := ir.NewContext()
	results := make([]ir.Attribute, 8)
	var all sync.WaitGroup
	for i := range results {
		all.Go(func() { results[i] = ir.NewDenseAttr(ir.NewVectorType(c.I(7), 2), num.NewInt(7, 1), num.NewInt(7, 1)) })
	}
	all.Wait()
	assert.Len(t, slices.Compact(results), 1)
	assert.Equal(t, "dense<1> : vector<2xi7>", results[0].String())
	zero := num.NewFloat(num.F32, 0)
	assert.NotSame(t, ir.NewWideFloatAttr(c, zero), ir.NewWideFloatAttr(c, zero.Neg()))
	assert.Same(t, ir.NewWideFloatAttr(c, num.NaN(num.F32)), ir.NewWideFloatAttr(c, num.NaN(num.F32)))
}
