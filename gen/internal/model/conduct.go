package model

// This file resolves the traits that only the general passes read.

import (
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

func conductTraits() map[string]trait {
	return map[string]trait{
		"Loop":       {apply: func(o *opResolver, _ *expr.Node) { o.Table.Loop = true }},
		"StackScope": {apply: func(o *opResolver, _ *expr.Node) { o.Table.StackScope = true }},
		"NoReturn": {apply: func(o *opResolver, _ *expr.Node) {
			o.Table.NoReturn, o.Table.Traits = true, o.Table.Traits|ir.Terminator
		}},
		"NoInline":     {"(flag)", 0, 1, func(o *opResolver, n *expr.Node) { o.inliningFlag(n, &o.Table.NoInline) }},
		"AlwaysInline": {"(flag)", 0, 1, func(o *opResolver, n *expr.Node) { o.inliningFlag(n, &o.Table.AlwaysInline) }},
	}
}

// inliningFlag resolves the attribute under which a trait holds.
func (o *opResolver) inliningFlag(n *expr.Node, flag *string) {
	name := table.Always
	if len(n.Args) > 0 {
		f := o.findField(n.Args[0].Text, n.Args[0].Pos(), table.Attribute)
		if f == nil || f.constraint == nil {
			return
		}
		if f.Value.Go.Name != "bool" {
			o.errorf(n.Args[0].Pos(), "'%s' is not a flag; make it a UnitAttr or a BoolAttr", f.Name)
		}
		name = f.Name
	}
	if *flag != "" && *flag != name {
		o.errorf(n.Pos(), "the op already has %s in another form; keep one", n.Text)
	}
	*flag = name
}

// checkConduct finds those of the traits that cannot mean anything for the op.
func (o *opResolver) checkConduct() {
	t := o.Table
	for _, name := range []string{"Loop", "StackScope"} {
		if o.has(name) && len(t.Regions) == 0 {
			o.errorf(o.traitPos[name], "%s needs a region in '%s'; add that, or remove the trait", name, o.Mnemonic)
		}
	}
	if t.Loop && len(o.spec.Flow) > 0 {
		o.errorf(o.traitPos["Loop"], "'flow' already says which regions repeat; remove Loop")
	}
	if t.NoReturn && (len(t.Successors) > 0 || t.Traits&ir.ReturnLike != 0) {
		o.errorf(o.traitPos["NoReturn"], "control does not go on from a NoReturn op, so it cannot branch or return; remove the trait")
	}
	if t.AlwaysInline != "" && (t.NoInline == table.Always || t.NoInline == t.AlwaysInline) {
		o.errorf(o.traitPos["AlwaysInline"], "AlwaysInline contradicts NoInline; remove one, or give each a flag of its own")
	}
}
