package impl

// This file answers package rewrite when a conversion turns one value into several.

import (
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// Regroup takes the number of values that each operand and result is to become. It
// resets those that are not in a list to 1, and gives the op the sizes that it will then need.
func (k *opKind) Regroup(op *ir.Operation, operands, results []int) {
	k.regroup(op, &k.operands, operands)
	k.regroup(op, &k.results, results)
}

func (k *opKind) regroup(op *ir.Operation, l *layout, counts []int) {
	sizes := make([]int, len(l.fields))
	for i, f := range l.fields {
		start, end := l.span(op, i)
		for j := start; j < end; j++ {
			if f.Arity == table.Single || f.Arity == table.Optional {
				counts[j] = 1
			}
			sizes[i] += counts[j]
		}
		if f.Arity != table.Nested {
			continue
		}
		groups := ValueGroups(op, i)
		lengths := make([]int, len(groups))
		for g, group := range groups {
			for range group {
				lengths[g] += counts[start]
				start++
			}
		}
		op.SetSlot(k.slot(f.Sizes), sizesAttr(k.ctx, lengths))
	}
	if l.sizes >= 0 {
		op.SetSlot(l.sizes, sizesAttr(k.ctx, sizes))
	}
}

// IsSelect reports whether the op's eval only chooses between its second and third operands, by its first.
func (k *opKind) IsSelect() bool {
	if k.Semantics == nil || len(k.Semantics.Eval) != 1 || len(k.Operands) != 3 || k.Semantics.Eval[0].Op != "select" {
		return false
	}
	for i, arg := range k.Semantics.Eval[0].Args {
		if arg.Op != table.VarExpr || arg.Index != i {
			return false
		}
	}
	return true
}
