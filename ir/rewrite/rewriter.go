// Package rewrite changes IR by patterns: small functions that each match and
// replace a few operations.
//
// A [Rewriter] makes the changes and tells listeners of them. [Greedily]
// applies patterns and folds until nothing changes, and [Convert] applies
// patterns until every op is legal.
package rewrite

import (
	"fmt"

	"github.com/opgen/opgen/ir"
)

// Listener hears of the changes that a Rewriter makes. Any function may be nil.
type Listener struct {
	// Inserted is called for each op that is new, or has moved.
	Inserted func(*ir.Operation)
	// Modified is called after an op's operands, attributes or successors have changed.
	Modified func(*ir.Operation)
	// Erasing is called for each op that is about to go, while it is still whole.
	Erasing func(*ir.Operation)
}

// Rewriter changes IR and tells its listeners. Pass its Builder to generated
// builders, so that the listeners hear of new ops too.
type Rewriter struct {
	*ir.Builder
	listeners []Listener
	// constants and results are reused by each fold.
	constants, results []ir.Attribute
	// applied is the last pattern that a PatternSet has applied.
	applied *Pattern
	// conversion is the one that is under way, or nil.
	conversion *converter
}

// NewRewriter returns a rewriter without a position.
func NewRewriter(c *ir.Context, listeners ...Listener) *Rewriter {
	r := &Rewriter{Builder: ir.NewBuilder(c), listeners: listeners}
	r.OnInsert(r.inserted)
	return r
}

func (r *Rewriter) inserted(op *ir.Operation) {
	for _, l := range r.listeners {
		if l.Inserted != nil {
			l.Inserted(op)
		}
	}
}

// Modified tells the listeners that the caller has changed op in place.
func (r *Rewriter) Modified(op ir.Op) {
	for _, l := range r.listeners {
		if l.Modified != nil {
			l.Modified(op.Operation())
		}
	}
}

// ReplaceAllUses makes every use of old refer to replacement.
func (r *Rewriter) ReplaceAllUses(old, replacement *ir.Value) {
	if old == replacement {
		return
	}
	if r.conversion != nil && replacement != nil {
		r.conversion.replacing(old, replacement)
	}
	for use := range old.Uses() {
		use.Set(replacement)
		r.Modified(use.Owner())
	}
}

// Replace redirects the uses of op's results to the values, and erases op. A
// value may be nil for a result that is unused.
func (r *Rewriter) Replace(op ir.Op, values ...*ir.Value) {
	old := op.Operation()
	if len(values) != old.NumResults() {
		panic(fmt.Sprintf("rewrite: replacing the %d results of %s with %d values", old.NumResults(), old.Name(), len(values)))
	}
	for i, v := range values {
		if (v == nil || v.DefiningOp() == old) && isUsedOutside(old.Result(i)) {
			panic(fmt.Sprintf("rewrite: replacing result #%d of %s, which is in use, with nil or with a result of that op", i, old.Name()))
		}
	}
	for i, v := range values {
		r.ReplaceAllUses(old.Result(i), v)
	}
	r.Erase(old)
}

// isUsedOutside reports whether a result has a use that would outlast its op.
func isUsedOutside(result *ir.Value) bool {
	for use := range result.Uses() {
		if !result.DefiningOp().Contains(use.Owner()) {
			return true
		}
	}
	return false
}

// ReplaceWithOp is Replace with the results of another op.
func (r *Rewriter) ReplaceWithOp(op, replacement ir.Op) {
	r.Replace(op, replacement.Operation().Results()...)
}

// Erase removes an op whose results are unused. If the rewriter is positioned
// before it, the position moves to what follows.
func (r *Rewriter) Erase(op ir.Op) {
	doomed := op.Operation()
	if doomed.Block() != nil && r.InsertionPoint() == ir.Before(doomed) {
		r.SetInsertionPoint(ir.After(doomed))
	}
	r.erasing(doomed)
	doomed.Erase()
}

func (r *Rewriter) erasing(root *ir.Operation) {
	for _, l := range r.listeners {
		if l.Erasing != nil {
			for op := range root.WalkPostOrder() {
				l.Erasing(op)
			}
		}
	}
}

// EraseBlock removes a block. Whatever uses its values must be erased too.
func (r *Rewriter) EraseBlock(b *ir.Block) {
	for op := range b.Ops() {
		r.erasing(op)
	}
	b.Erase()
}

// Move puts an op at another place.
func (r *Rewriter) Move(op ir.Op, to ir.InsertionPoint) {
	op.Operation().MoveTo(to)
	r.inserted(op.Operation())
}

// InlineBlock replaces the arguments of b with args, moves its ops to a place
// in another block, and erases b, to which nothing may branch.
func (r *Rewriter) InlineBlock(b *ir.Block, to ir.InsertionPoint, args ...*ir.Value) {
	checkInlining(b, to, args)
	for i := range b.NumArgs() {
		r.ReplaceAllUses(b.Arg(i), args[i])
	}
	for op := range b.Ops() {
		r.Move(op, to)
	}
	b.Erase()
}

// checkInlining panics if InlineBlock could not finish.
func checkInlining(b *ir.Block, to ir.InsertionPoint, args []*ir.Value) {
	target := to.Block()
	switch {
	case len(args) < b.NumArgs():
		panic(fmt.Sprintf("rewrite: inlining a block of %d arguments with %d values", b.NumArgs(), len(args)))
	case target == nil:
		panic("rewrite: inlining a block at a place that is in no block")
	case b.HasPredecessors():
		panic("rewrite: inlining a block that something still branches to")
	}
	for target != nil && target != b && target.Parent() != nil {
		if target.Parent() == b.Parent() {
			return
		}
		target = target.Parent().Block()
	}
	if target == b {
		panic("rewrite: inlining a block into itself")
	}
}

// ReplaceWithBlock replaces op with the ops of a block from one of its
// regions, whose arguments become args. The operands of the block's terminator
// stand for op's results.
func (r *Rewriter) ReplaceWithBlock(op ir.Op, b *ir.Block, args ...*ir.Value) {
	terminator := b.Last()
	if terminator == nil || terminator.NumOperands() != op.Operation().NumResults() {
		panic("rewrite: replacing " + op.Operation().Name() + " with a block that does not yield a value for each result")
	}
	r.InlineBlock(b, ir.Before(op), args...)
	results := terminator.Operands()
	r.Erase(terminator)
	r.Replace(op, results...)
}
