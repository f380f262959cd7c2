// Package callgraph finds which functions call which.
//
// It knows ops by the traits Function and Call, or the interfaces
// [ir.FunctionOp] and [ir.CallOp]. It has the functions with a body, and the
// calls that name one in their own symbol table.
package callgraph

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/cycles"
	"github.com/opgen/opgen/ir/internal/mentions"
)

// Function is one with a body.
type Function struct {
	Op *ir.Operation
	// Calls has the ops that call it, and Callees the function of each call in its body.
	Calls   []*ir.Operation
	Callees []*Function
	// Cycle is the same for functions that can each lead to the other. It is 0 unless the function can lead to itself.
	Cycle int
	// Closed says that it is private, and that nothing refers to it but its Calls.
	Closed bool

	index int
}

// Graph is the functions inside an op. It does not see later changes to them.
type Graph struct {
	// Functions has each after its callees, but for those in its own cycle.
	Functions []*Function

	root   *ir.Operation
	byName map[symbol]*Function
}

type symbol struct {
	table *ir.Operation
	name  string
}

// New returns the graph of the symbol tables that are root or inside it. It reads nothing outside.
func New(root ir.Op) *Graph {
	g := &Graph{root: root.Operation(), byName: map[symbol]*Function{}}
	type call struct {
		op     *ir.Operation
		caller *Function
	}
	var functions []*Function
	var calls []call
	var search func(parent *ir.Operation, caller *Function)
	search = func(parent *ir.Operation, caller *Function) {
		if _, ok := ir.As[ir.FunctionOp](parent); ok && parent != g.root && parent.Region(0).Entry() != nil {
			caller = &Function{Op: parent, index: len(functions)}
			name, _ := parent.SymbolName()
			functions, g.byName[symbol{parent.Parent(), name}] = append(functions, caller), caller
		}
		for op := range parent.Children() {
			if _, ok := ir.As[ir.CallOp](op); ok {
				calls = append(calls, call{op, caller})
			}
			if op.NumRegions() > 0 {
				search(op, caller)
			}
		}
	}
	search(g.root, nil)
	for _, c := range calls {
		callee := g.Callee(c.op)
		if callee == nil {
			continue
		}
		callee.Calls = append(callee.Calls, c.op)
		if c.caller != nil {
			c.caller.Callees = append(c.caller.Callees, callee)
		}
	}
	g.order(functions)
	g.findClosed()
	return g
}

// Callee returns the function that an op calls, or nil. The op may be newer than the graph.
func (g *Graph) Callee(op *ir.Operation) *Function {
	call, ok := ir.As[ir.CallOp](op)
	if !ok || call.CallTarget() == nil {
		return nil
	}
	return g.Resolve(op, call.CallTarget())
}

// Resolve returns the function that a plain name means at an op inside the graph's root, or nil.
func (g *Graph) Resolve(from *ir.Operation, name *ir.SymbolRefAttr) *Function {
	table := from
	for !table.Has(ir.SymbolTableTrait) {
		if table == g.root {
			return nil
		}
		// An op that is not registered may be a table that hides the name.
		table = table.Parent()
		if table == nil || !table.Def().IsRegistered() {
			return nil
		}
	}
	if len(name.Nested()) > 0 {
		return nil
	}
	return g.byName[symbol{table, name.Root()}]
}

func (g *Graph) order(functions []*Function) {
	callees := func(i int) (indices []int) {
		for _, f := range functions[i].Callees {
			indices = append(indices, f.index)
		}
		return indices
	}
	cycles.Find(len(functions), callees, func(members []int, cyclic bool) {
		for _, i := range members {
			if cyclic {
				functions[i].Cycle = members[0] + 1
			}
			g.Functions = append(g.Functions, functions[i])
		}
	})
}

// findClosed goes by names alone, so one that is mentioned in any table counts for all.
func (g *Graph) findClosed() {
	isPrivate := func(f *Function) bool { return f.Op.SymbolVisibility() == "private" }
	if !slices.ContainsFunc(g.Functions, isPrivate) {
		return
	}
	mentioned, seen := map[string]bool{}, map[ir.Entity]bool{}
	var pending []ir.Entity
	for op := range g.root.Walk() {
		pending = mentions.AppendEntities(pending, op)
		if call, ok := ir.As[ir.CallOp](op); ok && g.Callee(op) != nil {
			if i := slices.Index(pending, ir.Entity(call.CallTarget())); i >= 0 {
				pending = slices.Delete(pending, i, i+1)
			}
		}
		for len(pending) > 0 {
			e := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if isPlain(e) || seen[e] {
				continue
			}
			seen[e], pending = true, append(pending, ir.PartsOf(e)...)
			for _, ref := range mentions.Refs(e) {
				for _, name := range append([]string{ref.Root()}, ref.Nested()...) {
					mentioned[name] = true
				}
			}
		}
	}
	for _, f := range g.Functions {
		name, _ := f.Op.SymbolName()
		f.Closed = isPrivate(f) && !mentioned[name] && !f.Op.HasUses()
	}
}

// isPlain spares the commonest entities, which can hold no reference, a lookup.
func isPlain(e ir.Entity) bool {
	switch e.(type) {
	case *ir.StringAttr, *ir.IntegerType, *ir.FloatType, *ir.IndexType, *ir.IntegerAttr, *ir.FloatAttr, *ir.DenseArrayAttr:
		return true
	}
	return false
}
