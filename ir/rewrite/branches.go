package rewrite

// This file simplifies control flow, through the traits of branches alone.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

// forwarded returns the values that go to a successor, if they are all its arguments.
func forwarded(branch *ir.Operation, successor int) ([]*ir.Value, bool) {
	start, end, known := branch.SuccessorOperands(successor)
	if !known || end-start != branch.Successor(successor).NumArgs() {
		return nil, false
	}
	values := make([]*ir.Value, end-start)
	for i := range values {
		values[i] = branch.Operand(start + i)
	}
	return values, true
}

// onlyBranches reports whether a terminator does nothing but choose a successor.
func onlyBranches(op *ir.Operation) bool {
	return op.Def().Taken != nil && op.NumResults() == 0 && op.NumRegions() == 0
}

// isWide reports whether a branch has so many successors that its edges are left
// as they are: to change one takes time in the number of all.
func isWide(branch *ir.Operation) bool { return branch.NumSuccessors() > 256 }

// isPlainJump reports whether op is a jump that carries nothing worth keeping.
func isPlainJump(op *ir.Operation) bool { return op != nil && op.Has(ir.Jump) && len(op.Attrs()) == 0 }

// takeBranch replaces a branch whose outcome is known with its dialect's jump.
func (d *driver) takeBranch(op *ir.Operation) bool {
	if !onlyBranches(op) {
		return false
	}
	taken, known := op.TakenSuccessor(ConstantOperands(op))
	passed, ok := forwarded(op, taken)
	for i := 1; i < op.NumSuccessors() && !known && ok; i++ {
		other, _ := forwarded(op, i)
		ok = op.Successor(i) == op.Successor(0) && slices.Equal(other, passed)
	}
	name := op.Def().Dialect().Jump
	if !ok || name == "" {
		return false
	}
	jump := ir.NewOperation(&ir.OpState{Def: op.Context().OpDef(name), Loc: op.Loc(), Operands: passed, Successors: []*ir.Block{op.Successor(taken)}})
	if jump.Def().Verify(jump) != nil {
		jump.Erase()
		return false
	}
	d.SetInsertionPoint(ir.Before(op))
	d.Insert(jump)
	targets := op.Successors()
	d.Erase(op)
	d.abandon(targets)
	return true
}

// regionsInside lists the regions of several blocks that the driver works on, outermost first.
func regionsInside(parent *ir.Operation, regions []*ir.Region) []*ir.Region {
	for _, r := range parent.Regions() {
		if r.Entry() != nil && !r.HasOneBlock() {
			regions = append(regions, r)
		}
	}
	for op := range parent.Children() {
		if op.NumRegions() > 0 && !op.Has(ir.IsolatedFromAbove) {
			regions = regionsInside(op, regions)
		}
	}
	return regions
}

// simplifyControlFlow reports whether it changed anything.
func (d *driver) simplifyControlFlow() (changed bool) {
	clear(d.abandoned)
	for _, r := range regionsInside(d.root, nil) {
		if d.isErased(r.Parent()) {
			continue
		}
		reachable, erased := d.eraseUnreachable(r)
		changed = d.eraseDeadArguments(r, reachable) || erased || changed
		if d.shortenPaths(r, reachable) {
			// Patterns should not meet a loop that has just lost its entry.
			d.eraseUnreachable(r)
			changed = true
		}
	}
	return changed
}

// shortenPaths merges blocks and skips empty ones. It follows each change at
// once with what that allows, so that a long chain takes one round. It meets a
// chain at its head, so that each op moves once.
func (d *driver) shortenPaths(r *ir.Region, reachable []*ir.Block) (changed bool) {
	pending := slices.Clone(reachable)
	slices.Reverse(pending)
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if b.Region() != r || b.Last() == nil {
			continue
		}
		for d.takeBranch(b.Last()) || d.absorbSuccessor(b) {
			changed = true
		}
		for _, branch := range d.bypass(b) {
			pending, changed = append(pending, branch.Block()), true
		}
	}
	return changed
}

// absorbSuccessor appends to b the block that only b jumps to.
func (d *driver) absorbSuccessor(b *ir.Block) bool {
	jump := b.Last()
	if !isPlainJump(jump) {
		return false
	}
	next := jump.Successor(0)
	passed, ok := forwarded(jump, 0)
	// In a loop that nothing enters any more, a block can be passed its own values.
	if !ok || next == b || !next.HasOnePredecessor() || !b.IsEntry() && !b.HasPredecessors() || slices.ContainsFunc(passed, func(v *ir.Value) bool { return v.Block() == next }) {
		return false
	}
	if isExposed(next) {
		return false
	}
	d.Erase(jump)
	d.InlineBlock(next, ir.AtEnd(b), passed...)
	return true
}

// isForwarder reports whether a block does nothing but pass values on.
func isForwarder(b *ir.Block) bool {
	if b.IsEntry() || b.First() != b.Last() || !isPlainJump(b.Last()) {
		return false
	}
	for i := range b.NumArgs() {
		for use := range b.Arg(i).Uses() {
			if use.Owner() != b.Last() {
				return false
			}
		}
	}
	return true
}

// bypass sends the branches to a forwarding block on to its target, and
// returns them. It waits for a target that forwards too, and so leaves cycles alone.
func (d *driver) bypass(b *ir.Block) (redirected []*ir.Operation) {
	if !isForwarder(b) || isForwarder(b.Last().Successor(0)) {
		return nil
	}
	target := b.Last().Successor(0)
	onward, ok := forwarded(b.Last(), 0)
	for branch, i := range b.Predecessors() {
		if isWide(branch) {
			continue
		}
		incoming, known := forwarded(branch, i)
		if !ok || !known || !onlyBranches(branch) && !branch.Has(ir.Jump) {
			continue
		}
		passed := slices.Clone(onward)
		for j, v := range passed {
			if v.DefiningOp() == nil && v.Block() == b {
				passed[j] = incoming[v.Index()]
			}
		}
		if len(passed)+len(incoming) == 0 || branch.SetSuccessorOperands(i, passed...) {
			branch.SetSuccessor(i, target)
			d.Modified(branch)
			d.enqueueDefiners(incoming)
			redirected = append(redirected, branch)
		}
	}
	if len(redirected) > 0 && !b.HasPredecessors() {
		d.EraseBlock(b)
	}
	return redirected
}

func (d *driver) enqueueDefiners(values []*ir.Value) {
	for _, v := range values {
		d.enqueue(v.DefiningOp())
	}
}
