package impl

import (
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

// folder runs an op's semantics over the lanes of constants.
type folder struct {
	*opKind
	program *eval.Op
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
	f := &folder{k, eval.CompileOp(k.Semantics)}
	if len(k.Semantics.Eval) > 0 {
		k.def.Fold = f.fold
	}
	if k.Semantics.Undefined != nil && k.hooks.Speculatable == nil {
		k.def.Speculatable = f.isDefined
	}
}

// variables appends the op's operands and results as unknowns, and its attributes.
func (f *folder) variables(vars []eval.Value, op *ir.Operation) []eval.Value {
	for i := range op.NumOperands() {
		vars = append(vars, eval.Unknown(op.Operand(i).Type()))
	}
	for i := range op.NumResults() {
		vars = append(vars, eval.Unknown(op.Result(i).Type()))
	}
	for i := range f.Attrs {
		vars = append(vars, eval.Attr(&f.Attrs[i], f.attrs.orDefault(i, op.Slot(i))))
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
	lanes := countLanes(operands)
	if lanes == 0 || len(operands) != len(f.Operands) || len(results) != len(f.Results) || slices.Contains(operands, nil) {
		return false
	}
	vars, bits := f.variables(make([]eval.Value, 0, 8), op), make([]num.Int, 0, 4)
	bits = slices.Grow(bits, lanes*len(results))[:lanes*len(results)]
	for lane := range lanes {
		if loadLane(vars, operands, lane); !f.program.Run(vars, len(operands)) {
			return false
		}
		for i, v := range vars[len(operands):][:len(results)] {
			if bits[i*lanes+lane] = v.Bits; v.Poison || v.Inexact {
				return false
			}
		}
	}
	for i := range results {
		results[i] = eval.Constant(op.Result(i).Type(), bits[i*lanes:][:lanes]...)
	}
	return !slices.Contains(results, nil)
}

// isDefined reports whether the op's constant operands rule out undefined behaviour.
func (f *folder) isDefined(op *ir.Operation) bool {
	constants := make([]ir.Attribute, op.NumOperands())
	for i := range constants {
		constants[i] = op.Operand(i).Constant()
	}
	vars, lanes := f.variables(nil, op), countLanes(constants)
	for lane := range lanes {
		if loadLane(vars, constants, lane); !f.program.IsDefined(vars) {
			return false
		}
	}
	return lanes > 0
}
