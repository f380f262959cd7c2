package random

// This file completes a program, runs it, and takes out the ops that go wrong.

import (
	"context"
	"errors"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/syntax"
)

// mostSteps is what main may take.
const mostSteps = 2000

// settle reports whether the program has become one that is valid and runs.
func (p *program) settle() bool {
	for range 40 {
		returned := slices.DeleteFunc(slices.Clone(p.top.values), func(v *ir.Value) bool {
			return v.Block() == nil || v.HasUses() || v.Block().IsEntry() && v.DefiningOp() == nil || !p.canBeInput(v.Type())
		})
		p.complete(returned)
		if ir.Verify(p.module) != nil {
			return false
		}
		culprit, results := p.run()
		if culprit == nil {
			for op := range p.module.Walk() {
				p.made = append(p.made, op.Name())
			}
			// What holds poison cannot be printed.
			var kept []*ir.Value
			for i, v := range returned {
				if _, err := interp.Attribute(results[i], v.Type()); err == nil {
					kept = append(kept, v)
				}
			}
			p.reopen()
			p.complete(kept)
			p.dropDeadOps()
			p.reopen()
			p.dropUnusedInputs()
			p.complete(kept)
			return true
		}
		p.reopen()
		if culprit.Has(ir.Terminator) {
			culprit = culprit.Parent()
		}
		if culprit == p.body || !p.body.Contains(culprit) || !p.remove(culprit) {
			return false
		}
	}
	return false
}

func (p *program) complete(returned []*ir.Value) {
	inputs, results := ir.TypesOf(p.body.Region(0).Entry().Args()), ir.TypesOf(returned)
	p.insert(p.top.block, &ir.OpState{Def: p.ctx.OpDef("func.return"), Operands: returned})
	p.body.SetAttr(syntax.FunctionTypeAttr, ir.NewTypeAttr(ir.NewFunctionType(p.ctx, inputs, results)))
	main := p.newFunction("main")
	main.SetAttr(syntax.FunctionTypeAttr, ir.NewTypeAttr(ir.NewFunctionType(p.ctx, nil, results)))
	entry, args := main.Region(0).Entry(), make([]*ir.Value, len(inputs))
	for i, t := range inputs {
		args[i] = p.constant(entry, p.inputs[i], t)
	}
	p.call = p.insert(entry, &ir.OpState{Def: p.ctx.OpDef("func.call"), Operands: args, Types: results})
	p.call.SetAttr("callee", ir.NewSymbolRefAttr(p.ctx, "body"))
	p.insert(entry, &ir.OpState{Def: p.ctx.OpDef("func.return"), Operands: p.call.Results()})
}

// reopen undoes complete.
func (p *program) reopen() {
	p.top.block.Last().Erase()
	p.call.Parent().Erase()
}

func (p *program) dropDeadOps() {
	for _, op := range slices.Backward(slices.Collect(p.body.WalkPostOrder())) {
		if op != p.body && op.Block() != nil && p.body.Contains(op) && rewrite.IsDead(op) {
			op.Erase()
		}
	}
}

func (p *program) dropUnusedInputs() {
	entry := p.body.Region(0).Entry()
	for i := entry.NumArgs() - 1; i >= 0; i-- {
		if !entry.Arg(i).HasUses() {
			entry.EraseArgs(i)
			p.inputs = slices.Delete(p.inputs, i, i+1)
		}
	}
}

func (p *program) run() (culprit *ir.Operation, results []interp.Value) {
	machine := interp.New(p.module, interp.Options{Libraries: p.libraries, MaxSteps: mostSteps, MaxMemory: 1 << 20, Strict: true})
	err := machine.Session(context.Background(), func(f *interp.Frame) { results = f.Call(p.call.Parent(), nil) })
	if fault, ok := errors.AsType[*interp.Fault](err); ok {
		return fault.Op, nil
	}
	return nil, results
}

// remove erases an op, and reports whether it could. Its users get inputs in its place, or go too.
func (p *program) remove(op *ir.Operation) bool {
	if op.Has(ir.Terminator) {
		return op.Parent() != p.body && p.remove(op.Parent())
	}
	for _, v := range op.Results() {
		if v.HasUses() && p.canBeInput(v.Type()) {
			v.ReplaceAllUsesWith(p.input(v.Type()))
		}
		for use := range v.Uses() {
			if !p.remove(use.Owner()) {
				return false
			}
		}
	}
	if op.Block() != nil {
		op.Erase()
	}
	return true
}
