package mem2reg

// This file makes branches pass the new arguments of their successors.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/internal/splice"
	"github.com/opgen/opgen/ir/rewrite"
)

func operandsFor(t *table.Op, successor table.Field) int {
	return slices.IndexFunc(t.Operands, func(f table.Field) bool { return f.Name == successor.Forwards })
}

// canPass reports whether a branch has, for each successor, a list of operands of its own that takes a type.
func (p *promoter) canPass(branch *ir.Operation, held ir.Type) bool {
	key := passing{branch.Def(), held}
	fits, known := p.fits[key]
	if known {
		return fits
	}
	t := impl.TableOf(branch.Def())
	fits = t != nil
	for i := 0; fits && i < len(t.Successors); i++ {
		successor := t.Successors[i]
		field := operandsFor(t, successor)
		isShared := slices.ContainsFunc(t.Successors[:i], func(f table.Field) bool { return f.Forwards == successor.Forwards })
		fits = field >= 0 && !isShared && impl.Allows(t.Operands[field].Constraint, held) &&
			(t.Operands[field].Arity == table.Nested || successor.Arity == table.Single && splice.CanGrow(t, table.Operand, field))
	}
	p.fits[key] = fits
	return fits
}

// jumpTo returns a jump for a new block between a branch and its successor,
// which can pass the successor's arguments and some more. It may be nil.
func (p *promoter) jumpTo(b *ir.Block, branch *ir.Operation, more ...ir.Type) rewrite.Jump {
	return splice.JumpWith(append(ir.TypesOf(b.Args()), more...), branch, b.Parent())
}

// manySuccessors is how many a branch may have and still be changed once for each.
const manySuccessors = 4

func (c *committer) passArguments() {
	type edge struct {
		branch    *ir.Operation
		successor int
	}
	wide := map[*ir.Operation]map[int][]*ir.Value{}
	var wideInOrder []*ir.Operation
	var edges []edge
	for _, b := range c.blocks {
		edges = edges[:0]
		for branch, i := range b.Predecessors() {
			edges = append(edges, edge{branch, i})
		}
		for n, e := range edges {
			values, fits := make([]*ir.Value, len(c.merges.Get(b))), true
			for i, merged := range c.merges.Get(b) {
				values[i] = c.valueOf(merged.incoming[n])
				fits = fits && c.canPass(e.branch, values[i].Type())
			}
			switch {
			case !fits:
				c.detour(e.branch, e.successor, values)
			case e.branch.NumSuccessors() <= manySuccessors:
				e.branch.AppendSuccessorOperands(e.successor, values...)
			case wide[e.branch] == nil:
				wide[e.branch], wideInOrder = map[int][]*ir.Value{e.successor: values}, append(wideInOrder, e.branch)
			default:
				wide[e.branch][e.successor] = values
			}
		}
	}
	for _, branch := range wideInOrder {
		appendToSuccessors(branch, wide[branch])
	}
}

// detour sends a branch through a new block, which passes some further values.
func (c *committer) detour(branch *ir.Operation, successor int, values []*ir.Value) {
	target := branch.Successor(successor)
	between := ir.NewBlock()
	for _, arg := range target.Args()[:target.NumArgs()-len(values)] {
		between.AddArg(arg.Type(), arg.Loc())
	}
	target.Region().InsertBefore(between, target)
	branch.SetSuccessor(successor, between)
	jump := c.jumpTo(target, branch)
	jump(ir.NewBuilder(branch.Context()).At(ir.AtEnd(between)), branch.Loc(), target, append(between.Args(), values...))
	c.order = blockOrder{}
}

// appendToSuccessors sets each list of lists once, since that takes time in the number of all successors.
func appendToSuccessors(branch *ir.Operation, values map[int][]*ir.Value) {
	t, first := impl.TableOf(branch.Def()), 0
	for i, successor := range t.Successors {
		field, count := operandsFor(t, successor), len(impl.Successors(branch, i))
		if t.Operands[field].Arity == table.Nested {
			groups := impl.ValueGroups(branch, field)
			for j := range count {
				groups[j] = append(groups[j], values[first+j]...)
			}
			impl.SetOperands(branch, field, impl.Nested(groups))
		} else {
			branch.AppendSuccessorOperands(first, values[first]...)
		}
		first += count
	}
}
