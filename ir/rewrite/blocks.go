package rewrite

// This file holds the rewriter's edits of control flow, which lowerings and inliners share.

import (
	"fmt"

	"github.com/opgen/opgen/ir"
)

// SplitBlock moves op and all that follows it to a new block, right after the
// one that it is in, and returns that. The old block is left without a terminator.
//
// It takes time in the number of ops moved, so split a block from its end to its start.
func (r *Rewriter) SplitBlock(op ir.Op) *ir.Block {
	first := op.Operation()
	if first.Block() == nil {
		panic("rewrite: splitting a block before " + first.Name() + ", which is in none")
	}
	rest := first.Block().SplitBefore(first)
	r.movedOpsOf(rest)
	return rest
}

// InlineRegion moves the blocks of a region in front of a block of another.
// They keep their arguments and terminators.
func (r *Rewriter) InlineRegion(from *ir.Region, before *ir.Block) {
	if before.Region() == nil || before.Region() == from {
		panic("rewrite: inlining a region before a block that is in no other region")
	}
	first := from.Entry()
	before.Region().Splice(from, before)
	for b := first; b != nil && b != before; b = b.Next() {
		r.movedOpsOf(b)
	}
}

func (r *Rewriter) movedOpsOf(b *ir.Block) {
	for op := b.First(); op != nil && len(r.listeners) > 0; op = op.Next() {
		r.inserted(op)
	}
}

// Jump builds an op that only branches to a block, such as cf.br.
type Jump func(b *ir.Builder, loc ir.Location, to *ir.Block, args []*ir.Value)

// ReplaceWithRegion replaces op with the blocks of a region: one of its own, or
// a copy of a function's body. Control jumps to the first with args. Each
// [ir.ReturnLike] terminator becomes a jump to what followed op, whose results are then its operands.
//
// The region around op must allow several blocks. See [Rewriter.SplitBlock] for the cost.
func (r *Rewriter) ReplaceWithRegion(op ir.Op, body *ir.Region, jump Jump, args ...*ir.Value) {
	old, entry := op.Operation(), body.Entry()
	if entry == nil || entry.NumArgs() != len(args) {
		panic(fmt.Sprintf("rewrite: replacing %s with a region that does not take %d values", old.Name(), len(args)))
	}
	exits := exitsOf(body, old)
	head := old.Block()
	rest := r.SplitBlock(old)
	r.InlineRegion(body, rest)
	jump(r.At(ir.AtEnd(head)), old.Loc(), entry, args)
	for _, exit := range exits {
		jump(r.At(ir.Before(exit)), exit.Loc(), rest, exit.Operands())
		r.Erase(exit)
	}
	for i := range old.NumResults() {
		rest.AddArg(old.Result(i).Type(), old.Loc())
	}
	r.Replace(old, rest.Args()...)
}

// exitsOf returns the terminators that leave a region. It panics if one cannot stand for op's results.
func exitsOf(body *ir.Region, op *ir.Operation) (exits []*ir.Operation) {
	for b := range body.Blocks() {
		end := b.Last()
		if end == nil || !end.Has(ir.ReturnLike) {
			continue
		}
		if end.NumOperands() != op.NumResults() {
			panic("rewrite: replacing " + op.Name() + " with a region that does not yield a value for each result")
		}
		exits = append(exits, end)
	}
	return exits
}
