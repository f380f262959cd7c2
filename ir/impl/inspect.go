package impl

// This file shows an op's table to the packages that run or make ops of any dialect.

import (
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// TableOf returns the table of a kind of op, or nil if it is not generated.
func TableOf(def *ir.OpDef) *Op {
	if k, ok := def.Extension.(*opKind); ok {
		return k.Op
	}
	return nil
}

// OpsOf returns the tables of a dialect's ops.
func OpsOf(d *ir.Dialect) []*Op {
	if g := generated(d); g != nil {
		return g.Ops
	}
	return nil
}

// RegionTypes returns what the spec says that a region field takes and yields. Either is nil if it says nothing.
func RegionTypes(op *ir.Operation, field int) (arguments, yields []ir.Type) {
	rules := &kindOf(op).regionRules[field]
	list := func(given *table.TypeList, exprs []*typeExpr) (types []ir.Type) {
		if given != nil {
			types = []ir.Type{}
		}
		for _, e := range exprs {
			types = e.appendTo(types, typeSource{op: op})
		}
		return types
	}
	return list(rules.Arguments, rules.arguments), list(rules.Yields, rules.yields)
}
