package passcheck

// This file makes a program that shows a difference as small as it can.

import (
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/syntax"
)

type shrinker struct {
	best    *ir.Operation
	found   *difference
	apply   pass.Func
	options Options
	// budget is counted down by the ops of each program that is tried.
	budget int
}

// An edit changes a copy of the best program at one op, and reports whether it applies.
type edit func(op *ir.Operation) bool

// shrink returns a copy of a module with much taken out, and how the pass changes that. It is nil if nothing could go.
func shrink(module *ir.Operation, apply pass.Func, options Options) (*ir.Operation, *difference) {
	s := &shrinker{best: module, apply: apply, options: options, budget: 400_000}
	edits := []edit{eraseUnused, returnLess(true), returnLess(false), returnOperand, bypass, takeAsArguments, takeAsConstants, dropArguments}
	for progress := true; progress && s.budget > 0; {
		progress = false
		for _, e := range edits {
			// From the end, so that users go before what they use.
			for i := len(slices.Collect(s.best.Walk())) - 1; i > 0 && s.budget > 0; i-- {
				progress = s.try(e, i) || progress
			}
		}
	}
	return s.best, s.found
}

func (s *shrinker) try(e edit, position int) bool {
	candidate := s.best.Clone(nil)
	ops := slices.Collect(candidate.Walk())
	s.budget -= len(ops)
	if position >= len(ops) || !e(ops[position]) || ir.Verify(candidate) != nil {
		return false
	}
	changed := candidate.Clone(nil)
	if applyAndVerify(changed, s.apply) != nil {
		return false
	}
	for _, function := range worthRunning(candidate) {
		if _, _, found := newComparison(candidate, changed, s.options).function(function); found != nil {
			s.best, s.found = candidate, found
			return true
		}
	}
	return false
}

func eraseUnused(op *ir.Operation) bool {
	if op.HasUses() || op.Has(ir.Terminator) {
		return false
	}
	op.Erase()
	return true
}

// bypass puts an operand in the place of a result.
func bypass(op *ir.Operation) bool {
	if op.NumResults() != 1 {
		return false
	}
	i := slices.IndexFunc(op.Operands(), func(v *ir.Value) bool { return v.Type() == op.Result(0).Type() })
	if i < 0 {
		return false
	}
	op.Result(0).ReplaceAllUsesWith(op.Operand(i))
	return eraseUnused(op)
}

// functionOf returns the function around an op, if its type is one that can be edited.
func functionOf(op *ir.Operation) *ir.Operation {
	for op = op.Parent(); op != nil; op = op.Parent() {
		if function, ok := ir.As[ir.FunctionOp](op); ok {
			if _, plain := function.Signature().(*ir.FunctionType); plain {
				return op
			}
			break
		}
	}
	return nil
}

func retype(function *ir.Operation, results []ir.Type) {
	inputs := ir.TypesOf(function.Region(0).Entry().Args())
	function.SetAttr(syntax.FunctionTypeAttr, ir.NewTypeAttr(ir.NewFunctionType(function.Context(), inputs, results)))
}

func resultsOf(function *ir.Operation) []ir.Type {
	handle, _ := ir.As[ir.FunctionOp](function)
	return handle.Signature().Results()
}

func takeAsArguments(op *ir.Operation) bool {
	function := functionOf(op)
	if function == nil || op.NumResults() == 0 {
		return false
	}
	for _, v := range op.Results() {
		v.ReplaceAllUsesWith(function.Region(0).Entry().AddArg(v.Type(), op.Loc()))
	}
	retype(function, resultsOf(function))
	return eraseUnused(op)
}

func takeAsConstants(op *ir.Operation) bool {
	if op.NumResults() != 1 || op.Has(ir.ConstantLike) {
		return false
	}
	t := op.Result(0).Type()
	one := sample.Constant(t, func(like eval.Value, _ int) num.Int { return sample.Integer(like, 1) })
	if d := op.Def().Dialect(); one != nil && d != nil && d.Constant != nil {
		if constant := d.Constant(ir.NewBuilder(op.Context()).At(ir.Before(op)), op.Loc(), one, t); constant != nil {
			op.Result(0).ReplaceAllUsesWith(constant.Result(0))
		}
	}
	return eraseUnused(op)
}

func isReturn(op *ir.Operation) bool { return op.Has(ir.ReturnLike) && op.Parent() == functionOf(op) }

// returnLess keeps the first or the second half of what a function returns.
func returnLess(first bool) edit {
	return func(op *ir.Operation) bool {
		if !isReturn(op) || op.NumOperands() < 2 {
			return false
		}
		kept := op.Operands()[op.NumOperands()/2:]
		if first {
			kept = op.Operands()[:op.NumOperands()/2]
		}
		op.SetOperands(kept...)
		retype(op.Parent(), ir.TypesOf(kept))
		return true
	}
}

// returnOperand returns the operands of the op that gives a function's only result.
func returnOperand(op *ir.Operation) bool {
	if !isReturn(op) || op.NumOperands() != 1 || op.Operand(0).DefiningOp() == nil || op.Operand(0).DefiningOp().NumOperands() == 0 {
		return false
	}
	op.SetOperands(op.Operand(0).DefiningOp().Operands()...)
	retype(op.Parent(), ir.TypesOf(op.Operands()))
	return true
}

func dropArguments(op *ir.Operation) (dropped bool) {
	if !isReturn(op) {
		return false
	}
	entry := op.Parent().Region(0).Entry()
	for i := entry.NumArgs() - 1; i >= 0; i-- {
		if !entry.Arg(i).HasUses() {
			entry.EraseArgs(i)
			dropped = true
		}
	}
	retype(op.Parent(), resultsOf(op.Parent()))
	return dropped
}
