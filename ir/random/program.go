package random

// This file adds random ops, with their operands and regions, to a program.

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
)

type program struct {
	*Generator
	random *rand.Rand
	// call is that of body in main.
	module, body, call *ir.Operation
	top                *scope
	// inputs has the constant that main passes for each argument.
	inputs []ir.Attribute
	// made has the names of the ops that were there once it ran, dead ones included.
	made []string
}

// scope is the end of a block, with the values that can be used there.
type scope struct {
	block  *ir.Block
	values []*ir.Value
	// wanted has the types that the block is to hand on.
	wanted []ir.Type
}

func (g *Generator) newProgram(random *rand.Rand) *program {
	p := &program{Generator: g, random: random, module: ir.NewModule(g.ctx, ir.Location{})}
	p.body = p.newFunction("body")
	p.top = &scope{block: p.body.Region(0).Entry()}
	return p
}

func (p *program) newFunction(name string) *ir.Operation {
	function := p.insert(p.module.Region(0).Entry(), &ir.OpState{Def: p.ctx.OpDef("func.func"), Regions: []*ir.Region{nil}})
	function.SetAttr(ir.SymbolNameAttr, ir.NewStringAttr(p.ctx, name))
	function.Region(0).Append(ir.NewBlock())
	return function
}

func (p *program) builder(b *ir.Block) *ir.Builder { return ir.NewBuilder(p.ctx).At(ir.AtEnd(b)) }

func (p *program) insert(b *ir.Block, state *ir.OpState) *ir.Operation {
	return p.builder(b).Insert(ir.NewOperation(state))
}

// constant returns the result of a constant op of any dialect that has one for it, or nil.
func (p *program) constant(b *ir.Block, value ir.Attribute, t ir.Type) *ir.Value {
	if _, isMemory := t.(*ir.MemRefType); isMemory || value == nil {
		return nil
	}
	for _, d := range p.dialects {
		if d.Constant == nil {
			continue
		}
		if op := d.Constant(p.builder(b), ir.Location{}, value, t); op != nil {
			return op.Result(0)
		}
	}
	return nil
}

func (p *program) anyConstant(t ir.Type) ir.Attribute {
	return sample.Constant(t, func(like eval.Value, _ int) num.Int { return sample.Number(p.random, like) })
}

func (p *program) canBeInput(t ir.Type) bool {
	known, found := p.inputTypes.Load(t)
	if !found {
		known = p.constant(ir.NewBlock(), sample.Constant(t, func(like eval.Value, _ int) num.Int { return like.Bits }), t) != nil
		p.inputTypes.Store(t, known)
	}
	return known.(bool)
}

// input adds an argument to body.
func (p *program) input(t ir.Type) *ir.Value {
	p.inputs = append(p.inputs, p.anyConstant(t))
	return p.body.Region(0).Entry().AddArg(t, ir.Location{})
}

func (s *scope) ofType(t ir.Type) []*ir.Value {
	return slices.DeleteFunc(slices.Clone(s.values), func(v *ir.Value) bool { return v.Type() != t })
}

// value returns one of a type, or nil. A small one is for an index or a bound.
func (p *program) value(s *scope, t ir.Type, small bool) *ir.Value {
	atHand := s.ofType(t)
	switch n := p.random.IntN(10); {
	case !p.canBeInput(t) && len(atHand) == 0:
		return nil
	case p.canBeInput(t) && small && n < 8:
		return p.constant(s.block, sample.Constant(t, func(like eval.Value, _ int) num.Int {
			return sample.Integer(like, sample.Pick[int64](p.random, 0, 0, 1, 1, 1, 2, 3, 5))
		}), t)
	case len(atHand) > 0 && (n < 7 || !p.canBeInput(t)):
		// The later ones, so that chains form.
		return atHand[max(p.random.IntN(len(atHand)), p.random.IntN(len(atHand)))]
	case n%2 == 0:
		return p.constant(s.block, p.anyConstant(t), t)
	}
	s.values = append(s.values, p.input(t))
	return s.values[len(s.values)-1]
}

// values returns those that a block hands on. It takes the block's own latest where it can, so that its ops matter.
func (p *program) values(s *scope, types []ir.Type) ([]*ir.Value, bool) {
	values := make([]*ir.Value, len(types))
	for i, t := range types {
		for _, v := range s.ofType(t) {
			if v.Block() == s.block && v.DefiningOp() != nil && !slices.Contains(values, v) {
				values[i] = v
			}
		}
		if t != nil && values[i] == nil {
			values[i] = p.value(s, t, false)
		}
	}
	return values, !slices.Contains(values, nil)
}

// removeUnwanted reports whether only allowed ops are left. Others may have come as constants or terminators.
func (p *program) removeUnwanted() bool {
	if p.Allows == nil {
		return true
	}
	for op := range p.body.WalkPostOrder() {
		if op != p.body && p.body.Contains(op) && !p.Allows(op) && !p.remove(op) {
			return false
		}
	}
	return true
}

const deepest = 2

func (p *program) fill(s *scope, count, depth int) {
	for ; count > 0 && len(p.makers) > 0; count-- {
		m := sample.Pick(p.random, p.makers...)
		switch n := p.random.IntN(12); {
		case n == 0 && depth == 0 && len(p.branches) > 0:
			p.diamond(s)
			continue
		case n == 1 && len(p.sources) > 0:
			m = sample.Pick(p.random, p.sources...)
		}
		// Memory made in a region is seldom seen from outside it.
		if depth > 0 && m.Memory != nil && m.Memory.Handle.Part == table.Result && p.random.IntN(8) > 0 {
			continue
		}
		if len(m.Regions) == 0 || depth < deepest {
			p.add(s, m, depth)
		}
	}
}

// add appends a valid op of one kind, or returns nil.
func (p *program) add(s *scope, m *sample.Maker, depth int) *ir.Operation {
	if m.Memory != nil && (m.Memory.Kind == table.Load || m.Memory.Kind == table.Store) {
		return p.access(s, m.Op)
	}
	attempts := 60
	if len(m.Regions) > 0 {
		attempts = 12
	}
	atHand := slices.Concat(ir.TypesOf(s.values), s.wanted, s.wanted, s.wanted)
	for range attempts {
		op := m.Make(p.random, atHand)
		if op != nil && p.Allows != nil && !p.Allows(op) {
			continue
		}
		if op == nil || len(m.Regions) > 0 && op.NumResults() == 0 && p.random.IntN(4) > 0 || slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return !p.canBeInput(v.Type()) && len(s.ofType(v.Type())) == 0 }) ||
			len(m.Regions) == 0 && op.Def().Verify(op) != nil {
			continue
		}
		operands := op.Operands()
		for i, v := range operands {
			operands[i] = p.value(s, v.Type(), v.Type() == p.ctx.Index() && len(m.Attrs)+len(m.Operands) > 2 || m.Memory != nil ||
				m.Flow != nil && !ir.IsI(v.Type(), 1))
		}
		op.SetOperands(operands...)
		p.builder(s.block).Insert(op)
		if p.fillRegions(s, op, m.Op, depth) && op.Def().Verify(op) == nil && (op.Def().VerifyRegions == nil || op.Def().VerifyRegions(op) == nil) {
			s.values = append(s.values, op.Results()...)
			if m.Memory != nil && m.Memory.Value.Part == "" && op.NumResults() == 1 {
				p.everyCell(s, op.Result(0), table.Store)
			}
			return op
		}
		op.Erase()
	}
	return nil
}

func (p *program) fillRegions(outer *scope, op *ir.Operation, t *table.Op, depth int) bool {
	for field, spec := range t.Regions {
		args, yields := impl.RegionTypes(op, field)
		if yields == nil {
			yields = ir.TypesOf(op.Results())
		}
		if slices.Contains(args, nil) || op.Has(ir.IsolatedFromAbove) {
			return false
		}
		block := op.Region(field).Append(ir.NewBlock(args...))
		inner := &scope{block, slices.Concat(outer.values, block.Args()), slices.DeleteFunc(slices.Clone(yields), func(t ir.Type) bool { return t == nil })}
		p.fill(inner, 2+p.random.IntN(4), depth+1)
		operands, found := p.values(inner, yields)
		if !op.Has(ir.NoTerminator) && (!found || !p.terminate(block, op, cmp.Or(spec.Terminator, t.Terminator), operands)) {
			return false
		}
	}
	return true
}

// terminate ends a block with the named op, or else with any of its parent's dialect that is valid there.
func (p *program) terminate(b *ir.Block, parent *ir.Operation, name string, operands []*ir.Value) bool {
	for _, t := range impl.TablesOf(parent.Def().Dialect()).Ops {
		candidate := name
		if name == "" {
			candidate = t.Name
		}
		if def := p.ctx.OpDef(candidate); def.Traits&ir.Terminator != 0 && len(impl.TableOf(def).Successors) == 0 {
			op := p.insert(b, &ir.OpState{Def: def, Operands: operands})
			if def.Verify(op) == nil {
				return true
			}
			op.Erase()
		}
		if name != "" {
			break
		}
	}
	return false
}

// diamond ends the scope's block with a choice of two more, which meet again where the scope goes on.
func (p *program) diamond(s *scope) {
	kinds, region := sample.Pick(p.random, p.branches...), s.block.Region()
	condition := p.value(s, p.ctx.I(1), false)
	if condition == nil {
		return
	}
	var passed []ir.Type
	for i := 0; i < 2 && len(s.values) > 0; i++ {
		passed = append(passed, sample.Pick(p.random, s.values...).Type())
	}
	sides, merge := []*ir.Block{region.Append(ir.NewBlock()), region.Append(ir.NewBlock())}, region.Append(ir.NewBlock(passed...))
	state, fields := &ir.OpState{Def: p.ctx.OpDef(kinds[0].Name), Successors: sides}, make([][]*ir.Value, len(kinds[0].Operands))
	fields[kinds[0].Select.Operand] = []*ir.Value{condition}
	state.SetOperands(fields...)
	p.insert(s.block, state)
	for _, side := range sides {
		inner := &scope{side, slices.Clone(s.values), passed}
		p.fill(inner, p.random.IntN(5), 1)
		operands, _ := p.values(inner, passed)
		p.insert(side, &ir.OpState{Def: p.ctx.OpDef(kinds[1].Name), Operands: operands, Successors: []*ir.Block{merge}})
	}
	s.block, s.values = merge, append(s.values, merge.Args()...)
}
