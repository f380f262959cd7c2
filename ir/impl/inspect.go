package impl

// This file shows an op's table to the packages that run or make ops of any dialect.

import (
	"strings"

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

// TablesOf returns those of a dialect, which are empty if it is not generated.
func TablesOf(d *ir.Dialect) *Dialect {
	if g := generated(d); g != nil {
		return g.Dialect
	}
	return &Dialect{}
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

// EnumOf returns the enum that a codec holds, as a number or by name, or nil.
func EnumOf(c *ir.Context, codec Codec) *Enum {
	if codec.Kind != table.StrippedValue {
		return codec.Enum
	}
	prefix, mnemonic, _ := strings.Cut(codec.Name, ".")
	if holder := generated(c.Dialect(prefix)).parametric(mnemonic, false); holder != nil && len(holder.Params) == 1 {
		return holder.Params[0].Codec.Enum
	}
	return nil
}
