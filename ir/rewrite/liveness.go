package rewrite

// This file removes block arguments that nothing needs. Unlike an unused op,
// such an argument may have uses, in a loop that feeds only itself.

import (
	"math"
	"slices"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
)

// liveness marks the values of one region that something needs.
type liveness struct {
	region *ir.Region
	// editable has the blocks whose arguments every predecessor can stop passing.
	editable map[*ir.Block]bool
	live     *stackmap.Pointers[ir.Value, bool]
	pending  []*ir.Value
}

func isEditable(b *ir.Block) bool {
	for branch, i := range b.Predecessors() {
		if isWide(branch) {
			return false
		}
		if passed, ok := forwarded(branch, i); !ok || !branch.SetSuccessorOperands(i, passed...) {
			return false
		}
	}
	return !b.IsEntry()
}

func (l *liveness) mark(v *ir.Value) {
	if !l.live.Get(v) && v.Block().Region() == l.region {
		l.live.Set(v, true)
		l.pending = append(l.pending, v)
	}
}

// markUses marks what op reads, except what it only passes to editable blocks.
func (l *liveness) markUses(op *ir.Operation) {
	var passed []bool
	for i := range op.NumSuccessors() {
		if l.editable[op.Successor(i)] {
			start, end, _ := op.SuccessorOperands(i)
			passed = append(passed, make([]bool, op.NumOperands()-len(passed))...)
			for j := start; j < end; j++ {
				passed[j] = true
			}
		}
	}
	for i := range op.NumOperands() {
		if passed == nil || !passed[i] {
			l.mark(op.Operand(i))
		}
	}
	for child := range op.Children() {
		l.markUses(child)
	}
}

func (l *liveness) propagate() {
	for len(l.pending) > 0 {
		v := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		if op := v.DefiningOp(); op != nil {
			l.markUses(op)
		} else if l.editable[v.Block()] {
			for branch, i := range v.Block().Predecessors() {
				start, _, _ := branch.SuccessorOperands(i)
				l.mark(branch.Operand(start + v.Index()))
			}
		}
	}
}

func (d *driver) eraseDeadArguments(r *ir.Region, reachable []*ir.Block) (changed bool) {
	l := &liveness{region: r, editable: map[*ir.Block]bool{}, live: &d.live}
	defer d.live.Clear()
	for _, b := range reachable {
		if b.NumArgs() > 0 && isEditable(b) {
			l.editable[b] = true
			d.replaceAgreedArguments(b)
		}
	}
	if len(l.editable) == 0 {
		return false
	}
	removable := d.removable[:0]
	for b := range r.Blocks() {
		for op := range b.Ops() {
			if op.HasSideEffects() {
				l.markUses(op)
			} else {
				removable = append(removable, op)
			}
		}
	}
	d.removable = removable
	l.propagate()
	var trimmed []*ir.Block
	for b := range r.Blocks() {
		if l.editable[b] && slices.ContainsFunc(b.Args(), func(v *ir.Value) bool { return !l.live.Get(v) }) {
			d.stopPassing(b, l.live)
			trimmed = append(trimmed, b)
		}
	}
	if len(trimmed) == 0 {
		return false
	}
	d.eraseTogether(slices.DeleteFunc(removable, func(op *ir.Operation) bool {
		return slices.ContainsFunc(op.Results(), func(v *ir.Value) bool { return l.live.Get(v) })
	}))
	for _, b := range trimmed {
		var dead []int
		for i := range b.NumArgs() {
			if !l.live.Get(b.Arg(i)) {
				dead = append(dead, i)
			}
		}
		b.EraseArgs(dead...)
	}
	return true
}

// replaceAgreedArguments replaces each argument that all predecessors give the same value.
func (d *driver) replaceAgreedArguments(b *ir.Block) {
	for _, arg := range b.Args() {
		if agreed := d.agreedValue(arg, math.MaxInt); agreed != nil {
			d.ReplaceAllUses(arg, agreed)
		}
	}
}

func (d *driver) stopPassing(b *ir.Block, live *stackmap.Pointers[ir.Value, bool]) {
	for branch, i := range b.Predecessors() {
		passed, _ := forwarded(branch, i)
		d.enqueueDefiners(passed)
		var kept []*ir.Value
		for j, v := range passed {
			if live.Get(b.Arg(j)) {
				kept = append(kept, v)
			}
		}
		branch.SetSuccessorOperands(i, kept...)
		d.Modified(branch)
	}
}

// eraseTogether erases ops that only each other use.
func (d *driver) eraseTogether(ops []*ir.Operation) {
	for _, op := range ops {
		d.Rewriter.erasing(op)
		for inner := range op.Walk() {
			inner.SetOperands()
		}
	}
	for _, op := range ops {
		op.Erase()
	}
}
