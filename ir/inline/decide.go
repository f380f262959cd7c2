package inline

// This file decides which calls are inlined: those that are worth it, and that can be.

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/callgraph"
	"github.com/opgen/opgen/ir/flow"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/internal/scopes"
	"github.com/opgen/opgen/ir/internal/splice"
	"github.com/opgen/opgen/ir/rewrite"
)

// function is what is known of one, as it was written.
type function struct {
	*callgraph.Function
	// uses is the number of calls to it that there are now.
	uses  int
	sites []site
	// size and depth count what will be inlined into it.
	size  uint
	depth int
	// branches says that its body is more than one block that returns.
	branches bool
	// refusal says why no call of it can be inlined, or is "".
	refusal string
	returns []ir.Type
	gates   []Gate
	slots   []stackSlot
	warned  []string
	// copies serves each copy in turn, which overwrites all that the last one has mapped.
	copies ir.Mapping
	// jump joins its blocks to those of the last kinds of op that it was asked for.
	jump    rewrite.Jump
	jumpFor [2]*ir.OpDef
}

func (f *function) body() *ir.Region { return f.Op.Region(0) }

// site is a call, which was written in owner.
type site struct {
	op            *ir.Operation
	owner, callee *function
	setting
}

// jump returns one that can join the callee's blocks to those around the call, or nil.
func (s site) jump() rewrite.Jump {
	f, kinds := s.callee, [2]*ir.OpDef{s.op.Def(), s.op.Parent().Def()}
	if f.jumpFor != kinds {
		f.jump, f.jumpFor = splice.JumpFor(s.op, f.body()), kinds
	}
	return f.jump
}

// calleeOf returns the function that op calls, or nil. It is from a function, but may be in a copy of its body.
func (n *inliner) calleeOf(op, from *ir.Operation) *function {
	call, ok := ir.As[ir.CallOp](op)
	if !ok || call.CallTarget() == nil {
		return nil
	}
	// An op that is not registered may be a symbol table, so the graph has no calls in one.
	for parent := op.Parent(); parent != nil && parent != from; parent = parent.Parent() {
		if !parent.Def().IsRegistered() {
			return nil
		}
	}
	return n.functions[n.graph.Resolve(from, call.CallTarget())]
}

// weigh looks through a function whose callees have been weighed, but for those of its own cycle.
func (n *inliner) weigh(f *function) {
	if len(f.Calls)+len(f.Callees) == 0 {
		return
	}
	f.checkOutline()
	walk(f.body(), setting{home: f.body()}, true, func(op *ir.Operation, at setting) {
		f.size++
		f.note(op, at)
		callee := n.calleeOf(op, f.Op)
		if callee == nil {
			return
		}
		s := site{op, f, callee, at}
		f.sites = append(f.sites, s)
		if n.objection(s) == "" {
			f.size, f.depth = f.size+callee.size, max(f.depth, callee.depth+1)
		}
	})
}

func isReturn(op *ir.Operation) bool {
	if op.NumRegions() > 0 || op.Def().Effects != nil && len(op.Def().Effects(op)) > 0 {
		return false
	}
	return op.Has(ir.ReturnLike) || op.Has(ir.Terminator) && op.Def().Effects != nil
}

func (f *function) checkOutline() {
	function, _ := ir.As[ir.FunctionOp](f.Op)
	f.returns = function.Signature().Results()
	f.branches = !f.body().HasOneBlock()
	if f.Op.NumRegions() > 1 || f.Op.Has(ir.SymbolTableTrait) || !f.Op.Has(ir.IsolatedFromAbove) || !scopes.IsOrdered(f.body()) {
		f.refusal = "its body is not plain code"
	}
	if refuses(f.Op) {
		f.refusal = "it refuses"
	}
	if gate, ok := ir.As[Gate](f.Op); ok {
		f.gates = append(f.gates, gate)
	}
	for b := range f.body().Blocks() {
		switch end := b.Last(); {
		case !flow.IsExit(b):
			f.branches = true
		case end == nil || !isReturn(end) || !slices.Equal(ir.TypesOf(end.Operands()), f.returns):
			f.refusal = "one of its blocks ends in neither a branch, a return nor a NoReturn op"
		}
	}
}

// note records what one op in a function means for inlining that.
func (f *function) note(op *ir.Operation, at setting) {
	if len(f.Calls) == 0 {
		return
	}
	_, isCall := ir.As[ir.CallOp](op)
	if op.Has(ir.SymbolTrait) || !isCall && op.NumRegions() == 0 && refuses(op) || op.Has(ir.ReturnLike) && flow.MayReturnFrom(op, f.Op) {
		f.refusal = "it holds '" + op.Name() + "'"
	}
	if gate, ok := ir.As[Gate](op); ok {
		f.gates = append(f.gates, gate)
	}
	if isStackSlot(op) && !at.enclosed {
		f.slots = append(f.slots, stackSlot{op, at.isOnce()})
	}
}

func refuses(op *ir.Operation) bool {
	t := impl.TableOf(op.Def())
	return t != nil && impl.IsSet(op, t.NoInline)
}

func (s site) isAsked() bool {
	return slices.ContainsFunc([]*ir.Operation{s.op, s.callee.Op}, func(op *ir.Operation) bool {
		if eager, ok := ir.As[Eager](op); ok {
			return eager.WantsInlining(s.op, s.callee.Op)
		}
		t := impl.TableOf(op.Def())
		return t != nil && impl.IsSet(op, t.AlwaysInline)
	})
}

// shouldInline warns of a call that asks in vain, unless it also refuses.
func (n *inliner) shouldInline(s site) bool {
	reason := n.objection(s)
	if reason == "" {
		reason = n.obstacle(s)
	}
	warn := n.Context().Observer().Warning
	if reason != "" && warn != nil && s.isAsked() && !refuses(s.op) && !slices.Contains(s.callee.warned, reason) {
		s.callee.warned = append(s.callee.warned, reason)
		name, _ := s.callee.Op.SymbolName()
		warn(ir.Errorf(s.op.Loc(), "@%s is not inlined here, though that is asked for: %s", name, reason))
	}
	return reason == ""
}

// objection returns why a call is not inlined wherever it may come to stand, or "".
func (n *inliner) objection(s site) string {
	f := s.callee
	switch {
	case refuses(s.op):
		return "the call refuses"
	case f.Cycle != 0 && (f.Cycle == s.owner.Cycle || !s.isAsked()):
		return "it is recursive"
	case f.refusal != "":
		return f.refusal
	case f.depth >= deepest:
		return fmt.Sprintf("calls are inlined into it %d deep already", deepest)
	case f.size <= n.limit || f.Closed && len(f.Calls) == 1 || f.size <= askedSize && s.isAsked():
		return ""
	}
	return fmt.Sprintf("it would have over %d ops", max(n.limit, askedSize))
}

// obstacle returns why a call cannot be inlined where it stands, or "".
func (n *inliner) obstacle(s site) string {
	f, region := s.callee, s.op.Block().Region()
	call, _ := ir.As[ir.CallOp](s.op)
	passed := call.CallArguments()
	switch {
	case s.op.Has(ir.Terminator) || s.op.NumRegions() > 0 || s.op.NumOperands() != len(passed):
		return "the op does more than call"
	case !slices.Equal(ir.TypesOf(passed), ir.TypesOf(f.body().Entry().Args())) || !slices.Equal(ir.TypesOf(s.op.Results()), f.returns):
		return "the types of the call are not those of its body"
	case !scopes.IsOrdered(region):
		return "the ops around the call have no order"
	case f.branches && !flow.AllowsBlocks(region):
		return "the region around the call cannot have several blocks"
	case f.branches && s.jump() == nil:
		return "no Jump op can pass its results"
	case !splice.CanMove(f.body(), s.op.Parent()):
		return "one of its ops cannot be in '" + s.op.Parent().Name() + "'"
	case s.repeats && slices.ContainsFunc(f.slots, func(slot stackSlot) bool { return !slot.canRepeat(s.home) }):
		return "the stack would grow each time that the call is repeated"
	}
	if gate, ok := ir.As[Gate](s.op); ok && !gate.CanInline(s.op, f.Op, &n.symbols) {
		return "the call refuses"
	}
	for _, gate := range f.gates {
		if !gate.CanInline(s.op, f.Op, &n.symbols) {
			return "'" + gate.Operation().Name() + "' refuses"
		}
	}
	return ""
}
