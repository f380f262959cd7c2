package affine

// This file has the methods by which packages inline and mem2reg know the ops.

import (
	"slices"

	"github.com/opgen/opgen/ir"
)

// SlotAccess returns the result. A slot has one element, so the subscripts do not matter.
func (o LoadOp) SlotAccess(*ir.Use) (loaded *ir.Value, stored *ir.Use) { return o.Result(), nil }

// SlotAccess returns the stored operand, unless that is the slot's memref.
func (o StoreOp) SlotAccess(handle *ir.Use) (loaded *ir.Value, stored *ir.Use) {
	if handle != o.MemrefUse() {
		return nil, nil
	}
	return nil, o.ValueUse()
}

// keepsRoles reports whether an op's dimensions and symbols stay valid once its
// function's body replaces a call. Inside a loop, what was directly in the
// function is a symbol only if it is computed from constants, and from arguments that get symbols.
func keepsRoles(op restrictedOp, call, callee *ir.Operation) bool {
	if isScope(call.Parent()) {
		return true
	}
	passed, _ := ir.As[ir.CallOp](call)
	steps := 0
	var roleAfter func(v *ir.Value) role
	roleAfter = func(v *ir.Value) role {
		definer := v.DefiningOp()
		switch steps++; {
		case steps > quickSteps || !isIndex(v):
			return unusable
		case definer == nil && v.Block() == callee.Region(0).Entry():
			return quickRole(passed.CallArguments()[v.Index()])
		case definer == nil:
			return roleOfArgument(v)
		}
		weakest := symbol
		for _, operand := range definer.Operands() {
			weakest = min(weakest, roleAfter(operand))
		}
		_, isApply := AsApplyOp(definer)
		if isApply || weakest == symbol && definer.NumRegions() == 0 && (definer.Has(ir.ConstantLike) || new(roleFinder).isPure(definer)) {
			return weakest
		}
		return unusable
	}
	lacks := func(needed role) func(*ir.Value) bool {
		return func(v *ir.Value) bool {
			steps = 0
			return roleAfter(v) < needed
		}
	}
	return !slices.ContainsFunc(op.demands(), func(d demand) bool {
		return slices.ContainsFunc(d.dims, lacks(dimension)) || slices.ContainsFunc(d.symbols, lacks(symbol))
	})
}

// CanInline reports whether the op's dimensions and symbols would stay valid.
func (o ApplyOp) CanInline(call, callee *ir.Operation, _ *ir.SymbolTables) bool {
	return keepsRoles(o, call, callee)
}

// CanInline reports whether the op's dimensions and symbols would stay valid.
func (o ForOp) CanInline(call, callee *ir.Operation, _ *ir.SymbolTables) bool {
	return keepsRoles(o, call, callee)
}

// CanInline reports whether the op's dimensions and symbols would stay valid.
func (o ParallelOp) CanInline(call, callee *ir.Operation, _ *ir.SymbolTables) bool {
	return keepsRoles(o, call, callee)
}

// CanInline reports whether the op's dimensions and symbols would stay valid.
func (o IfOp) CanInline(call, callee *ir.Operation, _ *ir.SymbolTables) bool {
	return keepsRoles(o, call, callee)
}

// CanInline reports whether the op's dimensions and symbols would stay valid.
func (o LoadOp) CanInline(call, callee *ir.Operation, _ *ir.SymbolTables) bool {
	return keepsRoles(o, call, callee)
}

// CanInline reports whether the op's dimensions and symbols would stay valid.
func (o StoreOp) CanInline(call, callee *ir.Operation, _ *ir.SymbolTables) bool {
	return keepsRoles(o, call, callee)
}

// CanInline reports whether the op's dimensions and symbols would stay valid.
func (o VectorLoadOp) CanInline(call, callee *ir.Operation, _ *ir.SymbolTables) bool {
	return keepsRoles(o, call, callee)
}

// CanInline reports whether the op's dimensions and symbols would stay valid.
func (o VectorStoreOp) CanInline(call, callee *ir.Operation, _ *ir.SymbolTables) bool {
	return keepsRoles(o, call, callee)
}

// CanInline reports whether the op's dimensions and symbols would stay valid.
func (o PrefetchOp) CanInline(call, callee *ir.Operation, _ *ir.SymbolTables) bool {
	return keepsRoles(o, call, callee)
}

// CanInline reports whether the op's dimensions and symbols would stay valid.
func (o DmaStartOp) CanInline(call, callee *ir.Operation, _ *ir.SymbolTables) bool {
	return keepsRoles(o, call, callee)
}

// CanInline reports whether the op's dimensions and symbols would stay valid.
func (o DmaWaitOp) CanInline(call, callee *ir.Operation, _ *ir.SymbolTables) bool {
	return keepsRoles(o, call, callee)
}
