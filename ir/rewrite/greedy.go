package rewrite

// This file drives patterns and folds until nothing changes.

import (
	"slices"
	"strings"
	"sync"

	"github.com/opgen/opgen/internal/support/parallel"
	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
)

// Greedily rewrites what is inside root until nothing changes. Beside applying
// the patterns it folds, erases dead ops, merges constants and simplifies branches.
//
// It always ends: patterns that undo each other are stopped after a number of
// rewrites in proportion to the size of the IR, and it then returns false and
// names them in a warning to the context's observer.
// Without listeners, ops that are isolated from above are done in parallel.
func Greedily(root ir.Op, patterns *PatternSet, listeners ...Listener) (converged bool) {
	op := root.Operation()
	return greedily(op, patterns, listeners, op.Context().Threading() && len(listeners) == 0)
}

func greedily(root *ir.Operation, patterns *PatternSet, listeners []Listener, threads bool) bool {
	d := &driver{root: root, patterns: patterns, tables: spareTables.Get().(*tables)}
	own := Listener{Inserted: d.inserted, Modified: d.modified, Erasing: d.erasing}
	d.Rewriter = NewRewriter(root.Context(), append([]Listener{own}, listeners...)...)

	var isolated []*ir.Operation
	d.enqueueInside(root, &isolated)
	defer d.tables.release(len(d.queue))
	converged := make([]bool, len(isolated))
	parallel.For(len(isolated), threads, func(i int) {
		converged[i] = greedily(isolated[i], patterns, listeners, threads && len(isolated) == 1)
	})
	return d.run() && !slices.Contains(converged, false)
}

// driver works on the ops inside one root, down to those that are isolated from above.
type driver struct {
	*Rewriter
	root     *ir.Operation
	patterns *PatternSet
	*tables
	// parents waits until the queue is empty, since looking at an op with
	// regions takes time in their size.
	parents []*ir.Operation
	taken   int // from the queue
	// abandoned has blocks that nothing reaches any more, until they are erased.
	abandoned map[*ir.Block]bool
	// ranks numbers each region's blocks, as last searched, after those that dominate them.
	ranks map[*ir.Region]map[*ir.Block]int
}

// tables pass from one driver to the next, since growing them anew costs a
// small function as much as a tenth of its rewriting.
type tables struct {
	// An op in the queue is still waiting if queued says so.
	queue, removable []*ir.Operation
	queued           stackmap.Pointers[ir.Operation, bool]
	pool             map[constantKey]*ir.Operation
	live             stackmap.Pointers[ir.Value, bool]
}

var spareTables = sync.Pool{New: func() any {
	return &tables{pool: map[constantKey]*ir.Operation{}}
}}

// release drops tables that have served many ops, which would be slow to clear for each later user.
func (t *tables) release(ops int) {
	if ops <= fewOps {
		t.queue = t.queue[:0]
		t.queued.Clear()
		clear(t.pool)
		spareTables.Put(t)
	}
}

const fewOps = 1000

func (d *driver) enqueueInside(parent *ir.Operation, isolated *[]*ir.Operation) {
	for op := range parent.Children() {
		d.enqueue(op)
		switch {
		case op.NumRegions() == 0:
		case !op.Has(ir.IsolatedFromAbove) || isolated == nil:
			d.enqueueInside(op, isolated)
		default:
			*isolated = append(*isolated, op)
		}
	}
}

func (d *driver) enqueue(op *ir.Operation) {
	if op != nil && op != d.root && !d.queued.Get(op) && (d.root.Has(ir.IsolatedFromAbove) || d.root.Contains(op)) {
		d.queued.Set(op, true)
		d.queue = append(d.queue, op)
	}
}

func (d *driver) enqueueParent(op *ir.Operation) {
	if parent := op.Parent(); parent != d.root && parent != nil && !d.queued.Get(parent) {
		d.queued.Set(parent, true)
		d.parents = append(d.parents, parent)
	}
}

// next takes an op from the queue, or returns nil.
func (d *driver) next() *ir.Operation {
	for d.taken < len(d.queue) || len(d.parents) > 0 {
		if d.taken == len(d.queue) {
			d.queue, d.parents, d.taken = append(d.queue[:0], d.parents...), d.parents[:0], 0
		}
		op := d.queue[d.taken]
		d.queue[d.taken], d.taken = nil, d.taken+1
		if d.queued.Get(op) {
			d.queued.Set(op, false)
			return op
		}
	}
	d.queue, d.taken = d.queue[:0], 0
	return nil
}

func (d *driver) inserted(op *ir.Operation) {
	d.enqueue(op)
	if op.NumRegions() > 0 {
		d.enqueueInside(op, nil)
	}
}

// modified also wakes the op's users, whose patterns may look through it.
func (d *driver) modified(op *ir.Operation) {
	d.enqueueParent(op)
	if d.queued.Get(op) {
		return
	}
	d.enqueue(op)
	for i := range op.NumResults() {
		for use := range op.Result(i).Uses() {
			d.enqueue(use.Owner())
		}
	}
}

func (d *driver) erasing(op *ir.Operation) {
	for i := range op.NumOperands() {
		if v := op.Operand(i); v != nil && v.DefiningOp() != nil && v.Block() != nil {
			d.enqueue(v.DefiningOp())
		}
	}
	d.enqueueParent(op)
	d.queued.Set(op, false)
}

// isErased reports whether op, or an op or block around it, has gone.
func (d *driver) isErased(op *ir.Operation) bool {
	for op != nil && op != d.root {
		op = op.Parent()
	}
	return op == nil
}

func (d *driver) run() (converged bool) {
	// The patterns of the last rewrites before the budget runs out are those that go round.
	const lastRewrites = 500
	var cycle []string
	budget := 1000 + 50*len(d.queue)
	// Values in unreachable blocks may be defined by each other, which patterns do not expect.
	for _, r := range regionsInside(d.root, nil) {
		if !d.isErased(r.Parent()) {
			d.eraseUnreachable(r)
		}
	}
	d.eraseDead()
	for {
		for op := d.next(); op != nil; op = d.next() {
			loc := op.Loc()
			if d.isErased(op) || !d.visit(op) {
				continue
			}
			budget--
			if budget < lastRewrites && d.applied != nil && !slices.Contains(cycle, d.applied.label()) {
				cycle = append(cycle, d.applied.label())
			}
			d.applied = nil
			if budget == 0 {
				d.warnOfCycle(loc, cycle)
				return false
			}
		}
		budget--
		if !d.simplifyControlFlow() || budget <= 0 {
			return budget > 0
		}
	}
}

// eraseDead goes through the queue from its end, so that nothing is tried on a chain of ops that ends unused.
func (d *driver) eraseDead() {
	for _, op := range slices.Backward(d.queue) {
		if op.NumResults() > 0 && !d.isErased(op) && IsDead(op) {
			d.Erase(op)
		}
	}
}

func (d *driver) warnOfCycle(loc ir.Location, patterns []string) {
	if warn := d.Context().Observer().Warning; warn != nil {
		slices.Sort(patterns)
		warn(ir.Errorf(loc, "rewriting was stopped, as it does not end: these patterns keep undoing each other: %s", strings.Join(patterns, ", ")))
	}
}

// visit reports whether it changed anything.
func (d *driver) visit(op *ir.Operation) bool {
	switch {
	case IsDead(op):
		d.Erase(op)
		return true
	case usesItself(op):
		return false
	case op.Has(ir.ConstantLike) && op.NumOperands() == 0:
		return d.patterns.Apply(op, d.Rewriter) || d.mergeConstant(op)
	case d.Fold(op):
		return true
	case op.Has(ir.Commutative) && op.NumOperands() == 2 && isConstant(op.Operand(0)) && !isConstant(op.Operand(1)) &&
		op.Operand(0).Type() == op.Operand(1).Type():
		op.SetOperands(op.Operand(1), op.Operand(0))
		d.Modified(op)
	case op.NumSuccessors() > 0 && (d.takeBranch(op) || d.passOn(op)):
		return true
	}
	return d.patterns.Apply(op, d.Rewriter)
}

// usesItself reports whether op needs its own result, as it may in a graph
// region. A pattern could replace it with that result, or unfold it for ever.
func usesItself(op *ir.Operation) bool {
	for i := range op.NumOperands() {
		if op.Operand(i).DefiningOp() == op {
			return true
		}
	}
	for i := 0; op.NumRegions() > 0 && i < op.NumResults(); i++ {
		for use := range op.Result(i).Uses() {
			if use.Owner().Block() != op.Block() && op.Contains(use.Owner()) {
				return true
			}
		}
	}
	return false
}

func isConstant(v *ir.Value) bool {
	return v.DefiningOp() != nil && v.DefiningOp().Has(ir.ConstantLike)
}

type constantKey struct {
	home  *ir.Block
	def   *ir.OpDef
	value ir.Attribute
	t     ir.Type
}

// mergeConstant keeps one of each constant, among the first ops of the
// outermost region that it may be moved to.
func (d *driver) mergeConstant(op *ir.Operation) bool {
	if len(op.Def().Slots) != 1 || len(op.DiscardableAttrs()) > 0 || op.HasSideEffects() {
		return false
	}
	region := op.Block().Region()
	for p := region.Parent(); p != d.root && p.Def().IsRegistered() && !p.Has(ir.IsolatedFromAbove) && p.Has(ir.RecursiveEffects); p = region.Parent() {
		region = p.Block().Region()
	}
	home := region.Entry()
	key := constantKey{home, op.Def(), op.Slot(0), op.Result(0).Type()}
	if first := d.pool[key]; first != nil && first != op && first.Block() == home && first.Slot(0) == key.value && first.Result(0).Type() == key.t {
		// A pattern may have put users of op in front of the constants.
		outer := op
		for outer.Block().Region() != region {
			outer = outer.Parent()
		}
		if outer.Block() == home && outer.IsBefore(first) {
			d.Move(first, ir.AtStart(home))
		}
		d.Replace(op, first.Result(0))
		return true
	}
	if d.pool[key] == op && op.Block() == home {
		return false
	}
	d.pool[key] = op
	if op.Block() != home || op.Prev() != nil && !d.isPooled(op.Prev()) {
		d.Move(op, ir.AtStart(home))
	}
	return false
}

func (d *driver) isPooled(op *ir.Operation) bool {
	return op.Has(ir.ConstantLike) && len(op.Def().Slots) == 1 && d.pool[constantKey{op.Block(), op.Def(), op.Slot(0), op.Result(0).Type()}] == op
}
