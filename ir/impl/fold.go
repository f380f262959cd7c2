package impl

// This file runs an op's semantics over the lanes of constants.

import (
	"slices"
	"sync"

	"github.com/opgen/opgen/ir/rewrite"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// guard is a Guard prepared for one context.
type guard struct {
	Guard
	allows predicate
}

func newGuards(c *ir.Context, guards []Guard) []guard {
	prepared := make([]guard, len(guards))
	for i, g := range guards {
		prepared[i] = guard{g, compile(c, g.Test)}
	}
	return prepared
}

func (g *guard) test(t ir.Type) eval.Value {
	if g.Element {
		t = ir.ElementType(t)
	}
	return eval.Bool(g.allows(t))
}

type folder struct {
	*opKind
	program *eval.Op
	guards  []guard
}

func (k *opKind) defineFolding() {
	k.def.Speculatable, k.simplifiers = k.hooks.Speculatable, sync.OnceValue(k.findSimplifiers)
	if hook := k.hooks.Fold; hook != nil {
		k.def.Fold = func(op *ir.Operation, operands, results []ir.Attribute) bool {
			copy(results, hook(op, operands))
			return slices.ContainsFunc(results, func(a ir.Attribute) bool { return a != nil })
		}
	}
	if k.Semantics == nil {
		return
	}
	k.folder = &folder{k, eval.CompileOp(k.Semantics), newGuards(k.ctx, k.Semantics.Guards)}
	if len(k.Semantics.Eval) > 0 {
		k.def.Fold = k.folder.fold
	}
	if k.Semantics.Undefined != nil && k.hooks.Speculatable == nil {
		k.def.Speculatable = k.folder.isDefined
	}
}

// variables appends the op's operands and results as unknowns, its attributes and its guards.
func (f *folder) variables(vars []eval.Value, op *ir.Operation) []eval.Value {
	for i := range op.NumOperands() {
		vars = append(vars, eval.Of(op.Operand(i).Type()))
	}
	for i := range op.NumResults() {
		vars = append(vars, eval.Of(op.Result(i).Type()))
	}
	for i := range f.Attrs {
		vars = append(vars, eval.Attr(&f.Attrs[i], f.attrs.orDefault(i, op.Slot(i))))
	}
	for i := range f.guards {
		if of := f.guards[i].Of; of < op.NumOperands() {
			vars = append(vars, f.guards[i].test(op.Operand(of).Type()))
		} else {
			vars = append(vars, f.guards[i].test(op.Result(of-op.NumOperands()).Type()))
		}
	}
	return vars
}

// countLanes returns how many different lanes the constants have, or 0 if they disagree.
func countLanes(constants []ir.Attribute) int {
	lanes := 1
	for _, a := range constants {
		if dense, ok := a.(*ir.DenseAttr); ok && !dense.IsSplat() {
			if lanes != 1 && int64(lanes) != dense.Len() {
				return 0
			}
			lanes = int(dense.Len())
		}
	}
	return lanes
}

func loadLane(vars []eval.Value, constants []ir.Attribute, lane int) {
	for i, a := range constants {
		vars[i] = eval.Lane(a, lane, vars[i])
	}
}

func (f *folder) fold(op *ir.Operation, operands, results []ir.Attribute) bool {
	if len(operands) != len(f.Operands) || len(results) != len(f.Results) {
		return false
	}
	if i := slices.IndexFunc(operands, eval.IsPoison); i >= 0 {
		return f.propagate(op, operands, results, operands[i])
	}
	lanes := countLanes(operands)
	if lanes == 0 || slices.Contains(operands, nil) {
		return false
	}
	vars, bits := f.variables(make([]eval.Value, 0, 8), op), make([]num.Int, 0, 4)
	bits = slices.Grow(bits, lanes*len(results))[:lanes*len(results)]
	for lane := range lanes {
		loadLane(vars, operands, lane)
		f.program.Run(vars, len(operands))
		for i, v := range vars[len(operands):][:len(results)] {
			if !v.IsFoldable() {
				return false
			}
			bits[i*lanes+lane] = v.Bits
		}
	}
	for i := range results {
		results[i] = eval.Constant(op.Result(i).Type(), bits[i*lanes:][:lanes]...)
	}
	return !slices.Contains(results, nil)
}

// propagate folds an op with a poison operand, if its results are then poison in every lane.
func (f *folder) propagate(op *ir.Operation, operands, results []ir.Attribute, poison ir.Attribute) bool {
	vars, lanes := f.variables(nil, op), countLanes(operands)
	for lane := range lanes {
		loadLane(vars, operands, lane)
		if f.program.Run(vars, len(operands)) != eval.Defined ||
			slices.ContainsFunc(vars[len(operands):][:len(results)], func(v eval.Value) bool { return v.State != eval.Poison }) {
			return false
		}
	}
	for i := range results {
		results[i] = poison
	}
	return lanes > 0
}

// isDefined reports whether the op's constant operands rule out undefined behaviour.
func (f *folder) isDefined(op *ir.Operation) bool {
	constants := rewrite.ConstantOperands(op)
	vars, lanes := f.variables(nil, op), countLanes(constants)
	for lane := range lanes {
		loadLane(vars, constants, lane)
		if f.program.Outcome(vars) != eval.Defined {
			return false
		}
	}
	return lanes > 0
}
