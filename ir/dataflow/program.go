// Package dataflow solves dataflow problems over IR of any dialect.
//
// A sparse analysis, [Forward] or [Backward], has a fact for each value. A
// [Dense] one has a state for each place between ops. An analysis says how
// facts join and what a plain op does to them. The solver follows branches,
// the regions of ops with a flow, and calls to the functions in the op that it is given.
// Of everything else it assumes nothing.
//
// Calls are not told apart: a function's arguments have the join of what all calls pass.
package dataflow

import (
	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/callgraph"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/impl"
)

// Boundary is a function or a call that values may not cross as they are: as
// when the linker may replace the body, or an argument is copied on the way.
type Boundary interface {
	ir.Op
	// StopsDataflow reports whether the solver should treat the calls as ops that it knows nothing of.
	StopsDataflow() bool
}

func stops(op *ir.Operation) bool {
	boundary, ok := ir.As[Boundary](op)
	return ok && boundary.StopsDataflow()
}

// Way is a step of control other than to the next op: a branch, an edge of a flow, a call or a return.
type Way struct {
	// From is the op that chooses it: a terminator, an op that starts a region, or a call.
	// It is a function for the way back to one of its calls, and nil for the end of a block without a terminator.
	From *ir.Operation
	// To is the block that it enters. If that is nil, the way leads to the end of the op Ends.
	To   *ir.Block
	Ends *ir.Operation
	// Targets is the block's arguments, or the op's results. Sources has the value that each gets, or nil if that is not known.
	Sources, Targets []*ir.Value
	// Reads has the values that may be looked at, beside those that are only passed on.
	Reads []*ir.Value
}

// program is what all solvers need to know of the ops inside one root.
type program struct {
	root      *ir.Operation
	functions map[*ir.Operation]*function
	// callees has the function of each call that is followed.
	callees stackmap.Pointers[ir.Operation, *function]
	flows   stackmap.Pointers[ir.Operation, *flow.Flow]
}

// function is one whose calls are followed.
type function struct {
	op *ir.Operation
	// closed says that only those calls can reach it.
	closed bool
	// results stand for what it returns, so that each return and each call needs only one way.
	results []*ir.Value
}

func newProgram(root ir.Op, followCalls bool) *program {
	p := &program{root: root.Operation(), functions: map[*ir.Operation]*function{}}
	if !followCalls {
		return p
	}
	for _, node := range callgraph.New(root).Functions {
		if len(node.Calls) == 0 {
			continue
		}
		handle, _ := ir.As[ir.FunctionOp](node.Op)
		f := &function{op: node.Op, closed: node.Closed, results: ir.NewBlock(handle.Signature().Results()...).Args()}
		if stops(f.op) || !f.returnsPlainly() {
			continue
		}
		p.functions[f.op] = f
		for _, call := range node.Calls {
			if f.fits(call) {
				p.callees.Set(call, f)
			} else {
				f.closed = false
			}
		}
	}
	return p
}

func sameTypes(a, b []*ir.Value) bool {
	for i := range min(len(a), len(b)) {
		if a[i].Type() != b[i].Type() {
			return false
		}
	}
	return len(a) == len(b)
}

// returnsPlainly reports whether all that the function returns comes from the ends of its own blocks.
func (f *function) returnsPlainly() bool {
	for b := range f.op.Region(0).Blocks() {
		if flow.IsExit(b) && (b.Last() == nil || !b.Last().Has(ir.ReturnLike) || !sameTypes(b.Last().Operands(), f.results)) {
			return false
		}
	}
	for op := range f.op.Walk() {
		if op.Has(ir.ReturnLike) && flow.MayReturnFrom(op, f.op) {
			return false
		}
	}
	return f.op.NumRegions() == 1 && f.op.Has(ir.IsolatedFromAbove)
}

func (f *function) entry() *ir.Block { return f.op.Region(0).Entry() }

func (f *function) fits(op *ir.Operation) bool {
	call, _ := ir.As[ir.CallOp](op)
	return !stops(op) && op.NumRegions() == 0 && !op.Has(ir.Terminator) &&
		sameTypes(call.CallArguments(), f.entry().Args()) && sameTypes(op.Results(), f.results)
}

func (p *program) flowOf(op *ir.Operation) *flow.Flow {
	if op.NumRegions() == 0 || op == p.root || op.Has(ir.Terminator) {
		return nil
	}
	f, known := p.flows.Lookup(op)
	if !known {
		f = flow.Of(op)
		p.flows.Set(op, f)
	}
	return f
}

func (p *program) calleeOf(op *ir.Operation) *function {
	if len(p.functions) == 0 {
		return nil
	}
	return p.callees.Get(op)
}

// isOpen reports whether something that the solver does not follow may run the regions of op.
func (p *program) isOpen(op *ir.Operation) bool {
	if op.NumRegions() == 0 || p.flowOf(op) != nil {
		return false
	}
	f := p.functions[op]
	return f == nil || !f.closed
}

// isFollowed reports whether the ways from an op are all that it does.
func (p *program) isFollowed(op *ir.Operation) bool {
	switch {
	case !op.Has(ir.Terminator):
		return p.flowOf(op) != nil || p.calleeOf(op) != nil
	case op.NumSuccessors() > 0:
		return op.NumResults()+op.NumRegions() == 0 && (op.Has(ir.Jump) || op.Def().Taken != nil)
	}
	return flow.IsExit(op.Block()) && (p.flowOf(op.Parent()) != nil || p.functions[op.Parent()] != nil)
}

func branchWay(op *ir.Operation, successor int) Way {
	to := op.Successor(successor)
	w := Way{From: op, To: to, Targets: to.Args(), Sources: make([]*ir.Value, to.NumArgs())}
	if start, end, known := op.SuccessorOperands(successor); known && end-start <= to.NumArgs() {
		for i := start; i < end; i++ {
			w.Sources[to.NumArgs()-(end-i)] = op.Operand(i)
		}
	}
	return w
}

// branchReads returns the operands of a branch that it does not pass to a successor.
func branchReads(op *ir.Operation) (reads []*ir.Value) {
	passed := make([]bool, op.NumOperands())
	for i := range op.NumSuccessors() {
		start, end, _ := op.SuccessorOperands(i)
		for j := start; j < end; j++ {
			passed[j] = true
		}
	}
	for i := range passed {
		if !passed[i] {
			reads = append(reads, op.Operand(i))
		}
	}
	return reads
}

func terminatorOf(b *ir.Block) *ir.Operation {
	if end := b.Last(); end != nil && end.Has(ir.Terminator) {
		return end
	}
	return nil
}

// edgeWay is the way along an edge of op's flow, from the end of a block or for nil from op's start.
func edgeWay(op *ir.Operation, f *flow.Flow, e flow.Edge, exit *ir.Block) Way {
	w := Way{From: op, Ends: op, Sources: f.Sources(e, exit), Targets: f.Inputs(e.To)}
	if exit != nil {
		w.From = terminatorOf(exit)
	}
	if e.To != nil {
		w.To, w.Ends = e.To.Entry(), nil
	}
	return w
}

func (f *function) callWays(op *ir.Operation) (there, back Way) {
	call, _ := ir.As[ir.CallOp](op)
	there = Way{From: op, To: f.entry(), Sources: call.CallArguments(), Targets: f.entry().Args()}
	if op.NumOperands() > len(there.Sources) {
		there.Reads = op.Operands()
	}
	return there, Way{From: f.op, Ends: op, Sources: f.results, Targets: op.Results()}
}

func (f *function) returnWay(end *ir.Operation) Way {
	return Way{From: end, Ends: f.op, Sources: end.Operands(), Targets: f.results}
}

// waysFrom returns all that start at an op, but for those that leave its region. For a call, the way back is the second.
func (p *program) waysFrom(op *ir.Operation) (ways []Way) {
	if f := p.flowOf(op); f != nil {
		return flowWays(op, f, nil)
	}
	if callee := p.calleeOf(op); callee != nil {
		there, back := callee.callWays(op)
		return []Way{there, back}
	}
	if op.NumSuccessors() == 0 {
		return nil
	}
	reads := branchReads(op)
	for i := range op.NumSuccessors() {
		ways = append(ways, branchWay(op, i))
		ways[i].Reads = reads
	}
	return ways
}

// waysOut returns those that leave a region at the end of a block.
func (p *program) waysOut(b *ir.Block) []Way {
	if !flow.IsExit(b) {
		return nil
	}
	if f := p.flowOf(b.Parent()); f != nil {
		return flowWays(b.Parent(), f, b)
	}
	if f := p.functions[b.Parent()]; f != nil {
		return []Way{f.returnWay(b.Last())}
	}
	return nil
}

func flowWays(op *ir.Operation, f *flow.Flow, exit *ir.Block) (ways []Way) {
	var from *ir.Region
	if exit != nil {
		from = exit.Region()
	}
	reads := f.Reads(exit)
	for i, e := range f.From(from) {
		ways = append(ways, edgeWay(op, f, e, exit))
		ways[i].Reads = reads
	}
	return ways
}

// eachBlock visits all blocks inside an op, each before those inside it.
func eachBlock(parent *ir.Operation, visit func(*ir.Block)) {
	for _, r := range parent.Regions() {
		for b := r.Entry(); b != nil; b = b.Next() {
			visit(b)
			for op := b.First(); op != nil; op = op.Next() {
				eachBlock(op, visit)
			}
		}
	}
}

// selector returns the operand that a branch's spec says it chooses by, or nil.
func selector(op *ir.Operation) *ir.Use {
	if t := impl.TableOf(op.Def()); t != nil && t.Select != nil {
		return impl.Use(op, t.Select.Operand)
	}
	return nil
}
