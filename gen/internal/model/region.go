package model

// This file resolves what a spec says of an op's regions.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

func (o *opResolver) regionField(f *Field, n *expr.Node) table.Field {
	n = o.unwrapVariadic(f, n)
	field := table.Field{Name: f.Name, Arity: f.Arity}
	if n == nil || n.Is(expr.Name, "AnyRegion") {
		return field
	}
	var count int
	if n.Kind == expr.Call && len(n.Args) == 1 {
		count, _ = strconv.Atoi(n.Args[0].Text)
		o.warnOfLeadingZero(n.Args[0].Text, n.Args[0].Pos(), 10)
	}
	switch {
	case count > 0 && n.Text == "SizedRegion":
		field.MinBlocks, field.MaxBlocks = count, count
	case count > 0 && n.Text == "MinSizedRegion":
		field.MinBlocks = count
	case count > 0 && n.Text == "MaxSizedRegion":
		field.MaxBlocks = count
	default:
		o.errorf(n.Pos(), "'%v' is not a region; use AnyRegion, or SizedRegion, MinSizedRegion or MaxSizedRegion with a number of blocks", n)
	}
	return field
}

// regionContents resolves what a region takes, ends in and yields.
func (o *opResolver) regionContents(f *Field, s spec.Region) {
	field := &o.Table.Regions[f.Ref.Index]
	if f.Written == "" {
		f.Written = "AnyRegion"
	}
	field.Arguments = o.typeList(f, "takes", s.Arguments)
	if s.Terminator.IsSet() {
		field.Terminator = o.terminatorName(s.Terminator.Text, s.Terminator.Pos)
		f.Written += ", ends in " + field.Terminator
	}
	field.Yields = o.typeList(f, "yields", s.Yields)
}

func (o *opResolver) typeList(f *Field, verb string, items *[]diag.Str) *table.TypeList {
	if items == nil {
		return nil
	}
	list, written := &table.TypeList{}, []string{}
	for _, item := range *items {
		if n := expr.Parse(item, &o.universe.Errors); n != nil {
			term, _ := o.typeExpr(n, f)
			list.Types, written = append(list.Types, term.TypeExpr), append(written, item.Text)
		}
	}
	f.Written += ", " + verb + " (" + strings.Join(written, ", ") + ")"
	return list
}

// terminatorName returns the full name of an op that must be a terminator.
func (o *opResolver) terminatorName(written string, pos diag.Pos) string {
	before := o.mistakes()
	name := o.opName(written, pos)
	if o.mistakes() == before {
		o.afterOps = append(o.afterOps, func() {
			if op := o.findOp(name, pos.File, func() diag.Pos { return pos }); op != nil && !op.broken && !o.broken {
				o.checkTerminator(op.Table, written, pos)
			}
		})
	}
	return name
}

// checkTerminator reports a terminator that no valid region of the op could end in.
func (o *opResolver) checkTerminator(t *table.Op, written string, pos diag.Pos) {
	refusesParent := func(c table.Check) bool { return c.Kind == table.HasParent && !slices.Contains(c.Names, o.Table.Name) }
	varies := func(f table.Field) bool { return f.Arity != table.Single }
	isList := func(e table.TypeExpr) bool {
		return e.Kind == table.ParamOf || slices.ContainsFunc(sources(e), func(ref table.Ref) bool { return o.fieldAt(ref).Arity != table.Single })
	}
	switch {
	case t.Traits&ir.Terminator == 0:
		o.errorf(pos, "'%s' is not a terminator; give it the Terminator trait", written)
	case slices.ContainsFunc(t.Checks, refusesParent):
		o.errorf(pos, "'%s' cannot be inside '%s'; add that to its HasParent", written, o.Mnemonic)
	case !slices.ContainsFunc(t.Operands, varies):
		for _, r := range o.Table.Regions {
			if r.Yields != nil && cmp.Or(r.Terminator, o.Table.Terminator) == t.Name && len(r.Yields.Types) != len(t.Operands) && !slices.ContainsFunc(r.Yields.Types, isList) {
				o.errorf(pos, "'%s' has %d operands, but '%s' yields %d; make them agree", written, len(t.Operands), r.Name, len(r.Yields.Types))
			}
		}
	}
}

// checkRegions finds regions that contradict the op's traits.
func (o *opResolver) checkRegions() {
	t := o.Table
	for _, f := range o.FieldsOf(table.Region) {
		switch r := &t.Regions[f.Ref.Index]; {
		case r.MinBlocks > 1 && t.Traits&(ir.SingleBlock|ir.GraphRegions) != 0:
			o.errorf(f.pos, "the op's traits allow one block, but '%s' needs more; change one of the two", f.Name)
		case r.Arguments != nil && len(r.Arguments.Types) > 0 && o.has("NoRegionArguments"):
			o.errorf(f.pos, "'%s' has arguments, which NoRegionArguments forbids; remove one of the two", f.Name)
		case (r.Terminator != "" || r.Yields != nil) && o.has("NoTerminator"):
			o.errorf(f.pos, "'%s' needs a terminator, but the op has NoTerminator; remove one of the two", f.Name)
		case r.Terminator != "" && t.Terminator != "" && r.Terminator != t.Terminator:
			o.errorf(f.pos, "'%s' ends in '%s', but the implicit terminator is '%s'; make them agree", f.Name, r.Terminator, t.Terminator)
		}
	}
}

// restrictBlocks gives a region the bounds that an interface has for it.
func (o *opResolver) restrictBlocks(f *Field, by table.Field, pos diag.Pos) {
	r := &o.Table.Regions[f.Ref.Index]
	r.MinBlocks = max(r.MinBlocks, by.MinBlocks)
	if r.MaxBlocks == 0 || by.MaxBlocks > 0 && by.MaxBlocks < r.MaxBlocks {
		r.MaxBlocks = by.MaxBlocks
	}
	if r.MaxBlocks > 0 && r.MinBlocks > r.MaxBlocks {
		o.errorf(pos, "'%s' cannot have the number of blocks that the interface needs; change its constraint", f.Name)
	}
}
