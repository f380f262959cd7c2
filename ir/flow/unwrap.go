package flow

// This file replaces an op with the regions of it that are known to run, once each.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/internal/splice"
	"github.com/opgen/opgen/ir/rewrite"
)

// Patterns returns a pattern that calls [Unwrap] for each registered op that may have a flow.
func Patterns(c *ir.Context) (patterns []rewrite.Pattern) {
	for _, d := range c.Dialects() {
		for _, t := range impl.TablesOf(d).Ops {
			if len(t.Regions) > 0 && !t.Function {
				patterns = append(patterns, rewrite.Pattern{Name: "unwrap", Root: t.Name, Apply: Unwrap})
			}
		}
	}
	return patterns
}

// Unwrap replaces op with the contents of its regions, if constants decide all
// of its way and that goes through no region twice. It reports whether it did.
// It leaves an op that has effects of its own, or the trait NoInline or StackScope.
func Unwrap(op *ir.Operation, r *rewrite.Rewriter) bool {
	p := pathOf(op, op.Parent())
	switch {
	case p == nil:
		return false
	case p.branching == nil:
		p.follow(r, ir.Before(op))
		return true
	case !AllowsBlocks(op.Block().Region()):
		return false
	}
	// Each splice moves the rest of the block, so the later ones go first.
	paths := []*path{p}
	for next := op.Next(); next != nil; next = next.Next() {
		if later := pathOf(next, op.Parent()); later != nil && later.branching != nil {
			paths = append(paths, later)
		}
	}
	for _, each := range slices.Backward(paths) {
		args := each.inputs(each.steps[0], r, ir.Before(each.op))
		splice.Blocks(r, each.op, each.steps[0].edge.To, each.branching, args)
	}
	return true
}

// AllowsBlocks reports whether a region may be given more blocks: its op's spec
// allows them, and it is a function, has a flow, or has several already.
func AllowsBlocks(r *ir.Region) bool {
	op := r.Parent()
	if op == nil || op.Def().Traits&(ir.SingleBlock|ir.GraphRegions|ir.NoTerminator|ir.UnorderedRegions) != 0 {
		return false
	}
	t := impl.TableOf(op.Def())
	if t == nil {
		return false
	}
	for field, spec := range t.Regions {
		if spec.MaxBlocks > 0 && slices.Contains(impl.Regions(op, field), r) {
			return false
		}
	}
	return t.Function || t.Flow != nil || !r.HasOneBlock()
}

// path is the whole way through an op. Its last step gives the results.
type path struct {
	op    *ir.Operation
	flow  *Flow
	steps []step
	// branching is set if the only region on the way has several blocks.
	branching rewrite.Jump
}

// step leaves a block, or the op's start, along an edge. Of its inputs, those that the op computes are constants that are in no block yet.
type step struct {
	exit   *ir.Block
	edge   Edge
	inputs []*ir.Value
}

// pathOf returns nil unless the ops on op's way are known, and can move into parent.
func pathOf(op, parent *ir.Operation) *path {
	if op.NumRegions() == 0 || isUndecided(op) {
		return nil
	}
	f := Of(op)
	if f == nil || !f.canDissolve() {
		return nil
	}
	p := &path{op: op, flow: f}
	for exit := (*ir.Block)(nil); ; {
		edges := f.Possible(exit, p.constant)
		if len(edges) != 1 || !p.take(edges[0], exit) {
			return nil
		}
		region := edges[0].To
		switch {
		case region == nil:
			return p
		case !splice.CanMove(region, parent):
			return nil
		case !region.HasOneBlock() || !IsExit(region.Entry()):
			return p.throughBlocks(region)
		}
		exit = region.Entry()
	}
}

// isUndecided tells most ops that stay without the cost of their Flow: they start with a choice, and nothing is known of it.
func isUndecided(op *ir.Operation) bool {
	t := impl.TableOf(op.Def())
	if _, isGiven := ir.As[Op](op); isGiven || t == nil || t.Flow == nil {
		return false
	}
	if first := t.Flow.Edges[0]; first.From != table.Outside || first.When == nil {
		return false
	}
	if decider, ok := ir.As[Decider](op); ok {
		_, known := decider.DecideFlow(nil, (*ir.Value).Constant)
		return !known
	}
	for i := range op.NumOperands() {
		if op.Operand(i).Constant() != nil {
			return false
		}
	}
	return op.NumOperands() > 0 && len(t.Attrs) == 0
}

func (f *Flow) canDissolve() bool {
	const ownMeaning = ir.GraphRegions | ir.UnorderedRegions | ir.SymbolTableTrait | ir.SymbolTrait | ir.Terminator
	t := impl.TableOf(f.op.Def())
	return f.isTransparent() && f.op.Def().Traits&ownMeaning == 0 && (t == nil || !t.StackScope && !impl.IsSet(f.op, t.NoInline))
}

// take adds the step along an edge, unless it cannot tell all inputs.
func (p *path) take(e Edge, exit *ir.Block) bool {
	f := p.flow
	if slices.ContainsFunc(p.steps, func(s step) bool { return s.edge.To == e.To }) {
		return false
	}
	inputs, targets := f.Sources(e, exit), f.Inputs(e.To)
	var computed []ir.Attribute
	if slices.Contains(inputs, nil) {
		computed = f.Computed(e, exit, p.constant)
	}
	for i, v := range inputs {
		if v != nil {
			inputs[i] = p.origin(v)
		} else if computed[i] != nil {
			inputs[i] = splice.Constant(p.op, computed[i], targets[i].Type())
		}
		// In a graph region, an op can be given its own result.
		if inputs[i] == nil || inputs[i].DefiningOp() == p.op {
			return false
		}
	}
	p.steps = append(p.steps, step{exit, e, inputs})
	return true
}

// origin returns what was passed for v, if that is an argument of a region on the way.
func (p *path) origin(v *ir.Value) *ir.Value {
	for _, s := range p.steps {
		if v.DefiningOp() == nil && v.Block() == s.edge.To.Entry() {
			return s.inputs[v.Index()]
		}
	}
	return v
}

func (p *path) constant(v *ir.Value) ir.Attribute { return p.origin(v).Constant() }

// throughBlocks finishes a path with a region of several blocks, if what they yield is the op's results.
func (p *path) throughBlocks(region *ir.Region) *path {
	f := p.flow
	edges := f.From(region)
	if len(p.steps) > 1 || len(edges) != 1 || edges[0].To != nil {
		return nil
	}
	for b := range region.Blocks() {
		if !IsExit(b) {
			continue
		}
		if terminatorOf(b) == nil {
			return nil
		}
		yielded := b.Last().Operands()
		isOwn := func(v *ir.Value) bool { return v.DefiningOp() == p.op }
		if !slices.Equal(f.Sources(edges[0], b), yielded) || slices.ContainsFunc(yielded, isOwn) {
			return nil
		}
	}
	p.branching = splice.JumpFor(p.op, region)
	if p.branching == nil {
		return nil
	}
	return p
}

// inputs returns those of a step. It reads them anew, since rewriting may have
// replaced some, and puts the computed ones at a place.
func (p *path) inputs(s step, r *rewrite.Rewriter, at ir.InsertionPoint) []*ir.Value {
	values := p.flow.Sources(s.edge, s.exit)
	for i, v := range values {
		if v == nil {
			values[i] = s.inputs[i]
			r.Move(values[i].DefiningOp(), at)
		}
	}
	return values
}

// follow moves the ops on the way to a place, and replaces the op. It unwraps
// the ops inside along with it: one at a time, each would move all that the next one holds.
func (p *path) follow(r *rewrite.Rewriter, to ir.InsertionPoint) {
	values := p.inputs(p.steps[0], r, to)
	for i, s := range p.steps[1:] {
		block := p.steps[i].edge.To.Entry()
		for j, v := range values {
			r.ReplaceAllUses(block.Arg(j), v)
		}
		moveOps(block, r, to)
		entered := values
		values = p.inputs(s, r, to)
		for j, v := range values {
			if v.DefiningOp() == nil && v.Block() == block {
				values[j] = entered[v.Index()]
			}
		}
	}
	r.Replace(p.op, values...)
}

func moveOps(block *ir.Block, r *rewrite.Rewriter, to ir.InsertionPoint) {
	for end := terminatorOf(block); block.First() != end; {
		inner := block.First()
		if nested := pathOf(inner, to.Block().Parent()); nested != nil && nested.branching == nil {
			nested.follow(r, to)
			continue
		}
		r.Move(inner, to)
		// The next op's condition may be computed from constants.
		r.Fold(inner)
	}
}
