package ir_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/opgen/opgen/internal/testing/seeded"
	"github.com/opgen/opgen/ir"
)

func TestFrontiersMeetTheirDefinitions(t *testing.T) {
	c := ir.NewContext()
	seeded.Check(t, 300, func(t *rapid.T) {
		region, blocks := &ir.Region{}, make([]*ir.Block, rapid.IntRange(2, 12).Draw(t, "blocks"))
		for i := range blocks {
			blocks[i] = region.Append(ir.NewBlock())
		}
		for _, b := range blocks {
			var successors []*ir.Block
			for _, i := range rapid.SliceOfN(rapid.IntRange(1, len(blocks)-1), 0, 3).Draw(t, "successors") {
				successors = append(successors, blocks[i])
			}
			ir.NewOperation(&ir.OpState{Def: c.OpDef("t.br"), Successors: successors}).MoveTo(ir.AtEnd(b))
		}
		var d ir.Dominance
		strictly := func(a, b *ir.Block) bool { return a != b && d.BlockDominates(a, b) }
		for _, x := range blocks {
			var want []*ir.Block
			for _, y := range blocks {
				for branch := range y.Predecessors() {
					if d.IsReachable(branch.Block()) && d.BlockDominates(x, branch.Block()) && !strictly(x, y) && !slices.Contains(want, y) {
						want = append(want, y)
					}
				}
				if parent := d.ImmediateDominator(x); parent != nil {
					require.Equal(t, strictly(y, x), d.BlockDominates(y, parent))
				}
			}
			require.Equal(t, x.IsEntry() || !d.IsReachable(x), d.ImmediateDominator(x) == nil)
			positions := func(some []*ir.Block) (found []int) {
				for _, b := range some {
					found = append(found, slices.Index(blocks, b))
				}
				return found
			}
			require.ElementsMatch(t, positions(want), positions(d.Frontier(x)))
			for i := 0; i < len(want); i++ {
				want = append(want, slices.DeleteFunc(d.Frontier(want[i]), func(b *ir.Block) bool { return slices.Contains(want, b) })...)
			}
			require.ElementsMatch(t, positions(want), positions(d.IteratedFrontier(x)))
		}
	})
}

func TestInsertArg(t *testing.T) {
	c := ir.NewContext()
	b := ir.NewBlock(c.I(1), c.I(3))
	last := b.Arg(1)
	assert.Equal(t, 1, b.InsertArg(1, c.I(2), ir.Location{}).Index())
	assert.Equal(t, 2, last.Index())
	assert.Equal(t, []ir.Type{c.I(1), c.I(2), c.I(3)}, ir.TypesOf(b.Args()))
	assert.Panics(t, func() { b.InsertArg(4, c.I(1), ir.Location{}) })
}
