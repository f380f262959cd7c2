package affine

// This file has the methods by which packages inline, mem2reg and licm know the ops.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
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
		steps++
		switch {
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

// mayDivideBadly reports whether an op's maps or its set divide by anything but a positive constant.
func mayDivideBadly(op ir.Op) bool {
	for _, attr := range op.Operation().Attrs() {
		switch a := attr.Value.(type) {
		case *ir.AffineMapAttr:
			if slices.ContainsFunc(a.Results(), hasUnsafeDivisor) {
				return true
			}
		case *ir.IntegerSetAttr:
			for _, constraint := range a.Constraints() {
				if hasUnsafeDivisor(constraint.Expr) {
					return true
				}
			}
		}
	}
	return false
}

func hasUnsafeDivisor(e *affine.Expr) bool {
	if isInput(e) || e.Kind() == affine.KindConstant {
		return false
	}
	lhs, rhs := e.Operands()
	divides := e.Kind() != affine.KindAdd && e.Kind() != affine.KindMul
	return divides && (rhs.Kind() != affine.KindConstant || rhs.Value() <= 0) || hasUnsafeDivisor(lhs) || hasUnsafeDivisor(rhs)
}

// MayTrap reports whether a size of the basis may not be positive.
func (o DelinearizeIndexOp) MayTrap() bool { return len(o.DynamicBasis()) > 0 }

// MayTrap reports whether the op may divide by what is not positive.
func (o ApplyOp) MayTrap() bool { return mayDivideBadly(o) }

// MayTrap reports whether the op may divide by what is not positive.
func (o MinOp) MayTrap() bool { return mayDivideBadly(o) }

// MayTrap reports whether the op may divide by what is not positive.
func (o MaxOp) MayTrap() bool { return mayDivideBadly(o) }

// MayTrap reports whether the op may divide by what is not positive.
func (o ForOp) MayTrap() bool { return mayDivideBadly(o) }

// MayTrap reports whether the op may divide by what is not positive.
func (o IfOp) MayTrap() bool { return mayDivideBadly(o) }

// MayTrap reports whether the op may divide by what is not positive.
func (o ParallelOp) MayTrap() bool { return mayDivideBadly(o) }
