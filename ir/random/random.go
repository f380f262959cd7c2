// Package random makes programs of any dialect from its spec alone, to test passes on.
//
// A program has a function "body" of random ops, which returns all that
// nothing else uses and all that its memory holds, and a function "main" without arguments that calls it. Run so, it ends,
// and has no undefined behaviour. With other arguments, body may do anything.
package random

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// Generator makes programs of some dialects. It is safe for concurrent use.
type Generator struct {
	// Allows, if set, narrows programs to the ops that it accepts, as for a pass that takes only some types.
	Allows func(*ir.Operation) bool

	ctx       *ir.Context
	libraries []interp.Library
	// dialects has the chosen ones, and after them the others, which may lend constants.
	dialects []*ir.Dialect
	chosen   int
	// makers has the ops that can be made. sources are those of them that give what no constant can.
	makers, sources []*sample.Maker
	// branches has pairs of a conditional branch and a jump.
	branches [][2]*table.Op
	missing  []string
	// inputTypes says, by type, whether there are constants of it.
	inputTypes sync.Map
}

// New returns a generator for the named dialects of a context, which must also have the func dialect.
func New(ctx *ir.Context, names []string, libraries []interp.Library) (*Generator, error) {
	g := &Generator{ctx: ctx, libraries: libraries}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if ctx.Dialect(name) == nil {
			return nil, fmt.Errorf("there is no dialect '%s' to make random programs of", name)
		}
		g.dialects = append(g.dialects, ctx.Dialect(name))
	}
	if d := ctx.Dialect("func"); d == nil || !d.Shipped {
		return nil, errors.New("random programs need the shipped func dialect; register it")
	}
	g.chosen, g.dialects = len(g.dialects), append(g.dialects, ctx.Dialects()...)
	g.probe()
	if len(g.makers) == 0 {
		return nil, fmt.Errorf("no op of %v can be both made and run; give some an eval or a compute", names)
	}
	return g, nil
}

// Missing returns the names of the ops that no program has: those that could not be made valid, or not run.
func (g *Generator) Missing() []string { return slices.Clone(g.missing) }

// Program returns the module of a seed.
func (g *Generator) Program(seed uint64) (*ir.Operation, error) {
	const attempts = 50
	for attempt := range uint64(attempts) {
		p := g.newProgram(rand.New(rand.NewPCG(seed, attempt)))
		for i := 0; i < 2 && len(g.sources) > 0; i++ {
			p.add(p.top, sample.Pick(p.random, g.sources...), deepest)
		}
		p.fill(p.top, 8+p.random.IntN(16), 0)
		p.readBack(p.top)
		if p.removeUnwanted() && p.settle() && p.call.NumResults() > 0 {
			return p.module, nil
		}
	}
	return nil, fmt.Errorf("no valid program came of %d attempts", attempts)
}

func (g *Generator) sampleTypes() []ir.Type {
	c := g.ctx
	elements := []ir.Type{c.I(32), c.I(1), c.I(8), c.I(64), c.Index(), c.Float(num.F32), c.Float(num.F64), ir.NewComplexType(c.Float(num.F32))}
	types := append(sample.Types(elements, sample.Shapes), c.I(16), c.I(3), c.I(70), c.Float(num.F16), c.Float(num.BF16),
		ir.NewIntegerType(c, 32, ir.Signed), ir.NewIntegerType(c, 32, ir.Unsigned))
	for _, d := range g.dialects[:g.chosen] {
		for _, own := range impl.TablesOf(d).Types {
			for _, params := range []string{"", "<i32>", "<f32>", "<4xi32>", "<4, i32>"} {
				if t, err := text.ParseType(c, "!"+d.Name+"."+own.Mnemonic+params); err == nil {
					types = append(types, t)
				}
			}
		}
	}
	return types
}

// probe finds the ops that can be made. Some need what only others give, so it takes a few rounds.
func (g *Generator) probe() {
	var pending []*sample.Maker
	types, seen := g.sampleTypes(), map[string]bool{}
	for _, d := range g.dialects[:g.chosen] {
		for _, op := range impl.TablesOf(d).Ops {
			if op.Select != nil && op.Select.Cases == "" && d.Jump != "" {
				g.branches = append(g.branches, [2]*table.Op{op, impl.TableOf(g.ctx.OpDef(d.Jump))})
				seen[op.Name], seen[d.Jump] = true, true
			}
			if op.Traits&(ir.Terminator|ir.SymbolTrait|ir.ConstantLike) == 0 {
				pending = append(pending, sample.NewMaker(g.ctx, op, types))
			}
			if !slices.Contains(impl.TablesOf(d).Constants, op.Name) {
				g.missing = append(g.missing, op.Name)
			}
		}
	}
	for round := range uint64(3) {
		pending = slices.DeleteFunc(pending, func(m *sample.Maker) bool { return g.tryOut(m, round, seen) })
	}
	g.missing = slices.DeleteFunc(g.missing, func(name string) bool { return seen[name] })
}

func (g *Generator) tryOut(m *sample.Maker, round uint64, seen map[string]bool) bool {
	for attempt := range uint64(5) {
		p := g.newProgram(rand.New(rand.NewPCG(round, attempt)))
		for i := 0; i < 4 && len(g.sources) > 0; i++ {
			p.add(p.top, sample.Pick(p.random, g.sources...), 1)
		}
		op := p.add(p.top, m, 1)
		if op == nil {
			continue
		}
		results := ir.TypesOf(op.Results())
		if !p.settle() || !slices.Contains(p.made, m.Name) {
			continue
		}
		for _, name := range p.made {
			seen[name] = true
		}
		g.makers = append(g.makers, m)
		if len(m.Regions) > 0 || m.Memory != nil && m.Memory.Kind != table.Free {
			g.makers = append(g.makers, m, m, m)
		}
		if slices.ContainsFunc(results, func(t ir.Type) bool { return !p.canBeInput(t) }) {
			g.sources = append(g.sources, m)
		}
		return true
	}
	return false
}
