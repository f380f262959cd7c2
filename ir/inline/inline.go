// Package inline has the pass that replaces calls with the bodies of their callees.
//
// It knows ops by their traits: Function, Call, ReturnLike, Jump, NoReturn,
// StackScope, and NoInline and AlwaysInline with which they refuse and ask. What a
// spec cannot say is for the interfaces here, as methods of an op's handle or through [ir.Attach].
package inline

import (
	"flag"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/callgraph"
	"github.com/opgen/opgen/ir/internal/splice"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/rewrite"
)

// Gate is a call, a function or an op in a function that may refuse.
type Gate interface {
	ir.Op
	// CanInline reports whether, as far as this op goes, the callee's body may replace a call.
	CanInline(call, callee *ir.Operation, symbols *ir.SymbolTables) bool
}

// Eager is a call or a function that may ask.
type Eager interface {
	ir.Op
	// WantsInlining reports whether a call should be inlined although that costs more than the limit.
	WantsInlining(call, callee *ir.Operation) bool
}

// Adapter is a function whose body needs changes to stand in a caller.
type Adapter interface {
	ir.Op
	// AdaptInlined may change the ops of body, which is about to replace a call, and
	// build with b before the call. It returns what the body gets for the arguments.
	AdaptInlined(b *ir.Builder, call *ir.Operation, body *ir.Region, arguments []*ir.Value) []*ir.Value
}

// StackSlot is an op that takes memory until its function returns, and whose
// operands are only sizes. An op with "stack: true" in its spec needs no methods.
type StackSlot interface {
	ir.Op
	// LimitLifetime may say, before and after an inlined body, that the slot is used only between.
	LimitLifetime(before, after *ir.Builder)
	// RestoreStack builds, before and after an inlined body, what frees all such slots that are made between.
	RestoreStack(before, after *ir.Builder)
}

// The limits. Sizes are in ops, with all that is inlined into a callee.
const (
	defaultSize = 250
	// askedSize keeps functions that each ask for the next twice from filling the memory.
	askedSize = 100_000
	// deepest bounds the calls that one location goes through.
	deepest = 256
)

// Pass returns the pass, which is named inline and runs on a symbol table. Its
// option max-ops is the size of the largest callee that is copied without asking for it.
// A private function that loses its last use is erased.
func Pass() pass.Pass {
	configure := func(options *flag.FlagSet) pass.Func {
		limit := options.Uint("max-ops", defaultSize, "copy a callee of at most this many ops")
		return func(root *ir.Operation) error {
			if !root.Has(ir.SymbolTableTrait) {
				return root.Errorf("is not a symbol table, so inline cannot run on it")
			}
			n := &inliner{Rewriter: rewrite.NewRewriter(root.Context()), graph: callgraph.New(root), limit: *limit}
			n.run()
			return nil
		}
	}
	return pass.Pass{Name: "inline", Shipped: true, Summary: "replace calls with the bodies of their callees", Configure: configure}
}

type inliner struct {
	*rewrite.Rewriter
	graph     *callgraph.Graph
	symbols   ir.SymbolTables
	limit     uint
	functions map[*callgraph.Function]*function
	// moved has the stack slots for the start of each region of the function in hand.
	moved map[*ir.Region]*ir.Block
}

// run weighs callees first, so that a function's size counts what it will have
// inlined. It then copies callers first, from bodies that are still as they were
// written. So each op of the result is made once, however deep its calls go.
func (n *inliner) run() {
	n.moved = map[*ir.Region]*ir.Block{}
	n.functions = make(map[*callgraph.Function]*function, len(n.graph.Functions))
	for _, f := range n.graph.Functions {
		n.functions[f] = &function{Function: f, uses: len(f.Calls)}
	}
	for _, f := range n.graph.Functions {
		n.weigh(n.functions[f])
	}
	for _, node := range slices.Backward(n.graph.Functions) {
		f := n.functions[node]
		if !f.Closed || len(f.Calls) == 0 || f.uses > 0 {
			n.expand(f.sites)
			n.placeSlots()
		} else {
			n.erase(f)
		}
		f.sites, f.copies = nil, ir.Mapping{}
	}
}

func (n *inliner) erase(f *function) {
	for _, s := range f.sites {
		s.callee.uses--
	}
	f.Op.Erase()
}

// expand inlines those of some calls that should be, and the calls that those bring.
//
// It does bodies of one block in order, so that a value that each hands to the
// next is replaced once. It does the others from the last, so that an op is split off once.
func (n *inliner) expand(sites []site) {
	var branching []site
	n.expandStraight(sites, &branching)
	for _, s := range slices.Backward(branching) {
		jump := s.jump()
		body, args, inner := n.copyFor(s)
		splice.Blocks(n.Rewriter, s.op, body, jump, args)
		n.expand(inner)
	}
}

func (n *inliner) expandStraight(sites []site, branching *[]site) {
	for _, s := range sites {
		switch {
		case !n.shouldInline(s):
		case s.callee.branches:
			*branching = append(*branching, s)
		default:
			body, args, inner := n.copyFor(s)
			n.ReplaceWithBlock(s.op, body.Entry(), args...)
			n.expandStraight(inner, branching)
		}
	}
}

// copyFor returns the body that is to replace a call, with its arguments and the calls in it.
func (n *inliner) copyFor(s site) (body *ir.Region, args []*ir.Value, inner []site) {
	f := s.callee
	f.uses--
	isLast := f.Closed && f.uses == 0
	if isLast {
		body, f.sites = &ir.Region{}, nil
		body.TakeBlocks(f.body())
	} else {
		body = f.body().Clone(&f.copies)
	}
	call, _ := ir.As[ir.CallOp](s.op)
	args = call.CallArguments()
	var slots []stackSlot
	if adapter, ok := ir.As[Adapter](f.Op); ok {
		b := ir.NewBuilder(n.Context()).At(ir.Before(s.op))
		b.OnInsert(func(op *ir.Operation) {
			if isStackSlot(op) {
				slots = append(slots, stackSlot{op, true})
			}
		})
		args = adapter.AdaptInlined(b, s.op, body, args)
	}
	sites := callSites{ctx: n.Context(), caller: s.op.Loc()}
	walk(body, setting{home: body}, len(slots)+len(f.slots)+len(f.Callees) > 0, func(op *ir.Operation, at setting) {
		sites.relocate(op)
		if isStackSlot(op) && !at.enclosed {
			slots = append(slots, stackSlot{op, at.isOnce()})
		}
		if callee := n.calleeOf(op, f.Op); callee != nil {
			if !isLast {
				callee.uses++
			}
			inner = append(inner, site{op, f, callee, at.inside(s.setting, body)})
		}
	})
	sites.relocateArguments(body)
	n.settleSlots(s, slots)
	return body, args, inner
}

// callSites gives the ops of an inlined body the location of the call as well as their own.
type callSites struct {
	ctx    *ir.Context
	caller ir.Location
	// made is that of the last point in a file. The others there need no lookup.
	file, made ir.Location
}

func (c *callSites) of(own ir.Location) ir.Location {
	switch {
	case c.caller.Kind() == ir.UnknownLocation && own.Kind() == ir.UnknownLocation:
		return own
	case own.Kind() != ir.FileLocation:
		return c.nest(own)
	case own.At(0, 0) != c.file:
		c.file, c.made = own.At(0, 0), c.nest(own)
	}
	line, column, _, _ := own.Span()
	return c.made.At(line, column)
}

// nest keeps the innermost place first in code that has been inlined before.
func (c *callSites) nest(own ir.Location) ir.Location {
	if own.Kind() == ir.CallSiteLocation {
		return ir.CallSiteLoc(c.ctx, own.Children()[0], c.nest(own.Children()[1]))
	}
	return ir.CallSiteLoc(c.ctx, own, c.caller)
}

func (c *callSites) relocate(op *ir.Operation) {
	op.SetLoc(c.of(op.Loc()))
	for _, r := range op.Regions() {
		c.relocateArguments(r)
	}
}

func (c *callSites) relocateArguments(r *ir.Region) {
	for b := r.Entry(); b != nil; b = b.Next() {
		// Those of the body's first block are about to be replaced.
		for i := 0; i < b.NumArgs() && (r.Parent() != nil || !b.IsEntry()); i++ {
			b.Arg(i).SetLoc(c.of(b.Arg(i).Loc()))
		}
	}
}
