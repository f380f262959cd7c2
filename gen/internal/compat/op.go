package compat

// This file compares what only ops have: lists of values, regions, traits and type relations.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

func matchOps(old, new *model.Dialect) []pair[model.Op] {
	sameGoName := func(a, b *model.Op) bool { return a.GoName == b.GoName }
	sameSpec := func(a, b *model.Op) bool {
		return a.Doc == b.Doc && a.Format == b.Format && slices.Equal(signature(a.Fields), signature(b.Fields)) &&
			slices.Equal(a.Traits, b.Traits) && slices.Equal(a.Eval, b.Eval)
	}
	pairs, _ := match(old.Ops, new.Ops, func(op *model.Op) string { return op.Mnemonic }, sameGoName, sameSpec)
	return pairs
}

func opVersion(u *model.Universe, op *model.Op) version {
	s := u.OpSpec(op)
	return version{op.Table, op.GoName + "Op", op.Pos(), op.Fields, op.Stages, op.Hooks, s.Format, s.Traits, s.Requires}
}

func (c *comparer) ops() {
	for _, p := range matchOps(c.old, c.new) {
		name := p.old.Table.Name
		switch {
		case p.new == nil:
			c.breakf(p.old.Pos(), everyone, "the op '%s' is gone", name)
			continue
		case p.new.Table.Name != name:
			c.breakf(p.new.Pos(), everyone, "the op '%s' is renamed to '%s'", name, p.new.Table.Name)
		case p.new.GoName != p.old.GoName:
			c.breakf(p.new.Pos(), goCallers, "the op '%s' is now called %sOp in Go", name, p.new.GoName)
		}
		ch := c.compare(opVersion(c.Old, p.old), opVersion(c.New, p.new), true)
		ch.methods(p.old, p.new)
		ch.sizes(table.Operand, ir.SegmentSizesAttr)
		ch.sizes(table.Result, table.ResultSizesAttr)
		ch.traits()
		ch.relations()
		ch.checks()
		ch.regionsAndSuccessors()
	}
}

func (ch *change) methods(old, new *model.Op) {
	for _, was := range old.Methods {
		if slices.ContainsFunc(new.Methods, func(is model.OpMethod) bool { return is.GoName == was.GoName && is.Results() != was.Results() }) {
			ch.breakf(ch.is.pos, goCallers, "the method %s of %s returns another type", was.GoName, ch.was.goName)
		}
	}
}

func (v version) hasAttr(name string) bool {
	return slices.ContainsFunc(v.Attrs, func(a table.Attr) bool { return a.Name == name })
}

func (v version) lists(part table.Part) []*model.Field {
	return slices.DeleteFunc(v.fieldsOf(part), func(f *model.Field) bool { return f.Arity == table.Single })
}

// sizes reports a change in how the op's flat list of operands or results is divided among their fields.
func (ch *change) sizes(part table.Part, attr string) {
	was, is := ch.was, ch.is
	pos := is.pos
	var grown bool
	for _, f := range is.lists(part) {
		wasList := slices.ContainsFunc(was.lists(part), func(old *model.Field) bool { return ch.becomes[old.Ref] == f })
		if !wasList {
			pos, grown = f.Pos(), grown || ch.isNew(f.Ref) || !was.hasAttr(attr)
		}
	}
	switch {
	case was.hasAttr(attr) != is.hasAttr(attr):
		ch.breakf(pos, storedIR, "'%s' has gained or lost %s, which its generic form holds", was.Name, attr)
	case grown && len(is.lists(part)) > 1 || grown && is.hasAttr(attr):
		ch.breakf(pos, storedIR, "the %ss of '%s' are divided among more lists, which changes its generic form", part, was.Name)
	}
	for _, f := range is.lists(part) {
		if sizes := is.Fields(part)[f.Ref.Index].Sizes; sizes != "" && !was.hasAttr(sizes) {
			ch.breakf(f.Pos(), storedIR, "'%s' needs the new attribute %s in its generic form", was.Name, sizes)
		}
	}
}

// traitRules has the traits that refuse some IR when they are added, or when they are taken away.
var traitRules = []struct {
	trait                  ir.Trait
	name                   string
	whenAdded, whenRemoved bool
}{
	{ir.Terminator, "Terminator", true, true}, {ir.SymbolTrait, "Symbol", true, true}, {ir.SymbolTableTrait, "SymbolTable", true, true},
	{ir.IsolatedFromAbove, "IsolatedFromAbove", true, false}, {ir.Elementwise, "Elementwise", true, false},
	{ir.NoTerminator, "NoTerminator", false, true}, {ir.GraphRegions, "GraphRegions", false, true}, {ir.UnorderedRegions, "UnorderedRegions", false, true},
}

// traitPos returns the place of a trait that the old version did not name, or else of the op.
func (ch *change) traitPos() diag.Pos {
	for _, trait := range ch.is.traits {
		if !slices.ContainsFunc(ch.was.traits, func(old diag.Str) bool { return old.Text == trait.Text }) {
			return trait.Pos
		}
	}
	return ch.is.pos
}

func (ch *change) traits() {
	was, is := ch.was, ch.is
	for _, rule := range traitRules {
		had, has := was.Traits&rule.trait != 0, is.Traits&rule.trait != 0
		if rule.whenAdded && has && !had {
			ch.tighterf(ch.traitPos(), "'%s' has the new trait %s", was.Name, rule.name)
		} else if rule.whenRemoved && had && !has {
			ch.breakf(is.pos, storedIR, "'%s' has lost the trait %s", was.Name, rule.name)
		}
	}
	if is.Function && !was.Function {
		ch.tighterf(ch.traitPos(), "'%s' has the new trait Function", was.Name)
	}
	switch {
	case was.Terminator == is.Terminator:
	case is.Terminator == "":
		ch.breakf(is.pos, irText, "'%s' no longer has the implicit terminator '%s'", was.Name, was.Terminator)
	default:
		ch.tighterf(ch.traitPos(), "the regions of '%s' must now end in '%s'", was.Name, is.Terminator)
	}
	if was.DefaultDialect != "" && was.DefaultDialect != is.DefaultDialect {
		ch.breakf(is.pos, irText, "ops in '%s' can no longer leave out the prefix '%s'", was.Name, was.DefaultDialect)
	}
}

// oldName and newName call a field of either version by its new name.
func (ch *change) oldName(ref table.Ref) string {
	switch {
	case ref.Part == "":
		return ""
	case ref.Index == table.All:
		return "all " + string(ref.Part) + "s"
	case ch.becomes[ref] == nil:
		return "the lost " + ch.was.FieldName(ref)
	}
	return ch.becomes[ref].Name
}

func (ch *change) newName(ref table.Ref) string {
	switch {
	case ref.Part == "":
		return ""
	case ref.Index == table.All:
		return "all " + string(ref.Part) + "s"
	}
	return ch.is.FieldName(ref)
}

// spell writes a type expression so that equal ones of two versions are equal.
func spell(e table.TypeExpr, name func(table.Ref) string) string {
	args := []string{e.Name, name(e.Ref)}
	for _, arg := range e.Args {
		args = append(args, spell(arg, name))
	}
	return fmt.Sprintf("%s%q", e.Kind, args)
}

func (v version) expand(refs []table.Ref) (fields []table.Ref) {
	for _, ref := range refs {
		if ref.Index != table.All {
			fields = append(fields, ref)
			continue
		}
		for _, f := range v.fieldsOf(ref.Part) {
			fields = append(fields, f.Ref)
		}
	}
	return fields
}

// sameTypeAs returns the fields that the old version gave the type of one, that one included.
func (ch *change) sameTypeAs(ref table.Ref) []table.Ref {
	was := ch.was
	var groups [][]table.Ref
	for _, r := range was.Relations {
		if r.From.Kind == table.TypeOf && !r.Pairwise {
			groups = append(groups, []table.Ref{r.Target, r.From.Ref})
		}
	}
	for _, check := range was.Checks {
		fields := was.expand(check.Refs)
		isExact := check.Kind == table.SameType
		if check.Kind == table.CompatibleType {
			isExact = slices.ContainsFunc(fields, func(f table.Ref) bool { return was.Arity(f) == table.Single && ch.isStatic(was.constraintOf(f)) })
			for _, r := range was.Infer {
				groups = append(groups, []table.Ref{r.Target, r.From.Ref})
			}
		}
		if isExact {
			groups = append(groups, fields)
		}
	}
	same := []table.Ref{ref}
	for i := 0; i < len(same); i++ {
		// A field that may be absent passes nothing on.
		if i > 0 && was.Arity(same[i]) != table.Single {
			continue
		}
		for _, group := range groups {
			if slices.Contains(group, same[i]) {
				same = append(same, slices.DeleteFunc(slices.Clone(group), func(f table.Ref) bool { return f.Part == "" || slices.Contains(same, f) })...)
			}
		}
	}
	return same
}

// knownOf returns all that the old version said of a field, through the fields of the same type too.
func (ch *change) knownOf(f *model.Field) *table.Constraint {
	if f.Ref.Part == table.Attribute {
		return ch.was.constraintOf(f.Ref)
	}
	known := &table.Constraint{Kind: table.AllOf}
	for _, ref := range ch.sameTypeAs(f.Ref) {
		c := ch.was.constraintOf(ref)
		if c != nil && ref.Part != table.Attribute && (ref == f.Ref || ch.was.Arity(ref) == table.Single) {
			known.Args = append(known.Args, c)
		}
	}
	return known
}

// origins returns the old fields of some new ones. Fields that are new have none, since old IR has no values for them.
func (ch *change) origins(refs []table.Ref) (old []table.Ref) {
	for _, ref := range ch.is.expand(refs) {
		for _, f := range ch.was.fields {
			if kept := ch.becomes[f.Ref]; kept != nil && kept.Ref == ref {
				old = append(old, f.Ref)
			}
		}
	}
	return old
}

// hadOneType reports whether the old version allowed only one type among some of its fields.
func (ch *change) hadOneType(fields []table.Ref) bool {
	if len(fields) == 0 {
		return true
	}
	same := ch.sameTypeAs(fields[0])
	isList := ch.was.Arity(fields[0]) == table.Variadic || ch.was.Arity(fields[0]) == table.Nested
	if containsAll(same, fields) && (!isList || len(same) > 1) {
		return true
	}
	exact := exactType(ch.was.constraintOf(fields[0]))
	return exact != "" && !slices.ContainsFunc(fields, func(f table.Ref) bool { return exactType(ch.was.constraintOf(f)) != exact })
}

func containsAll[T comparable](list, items []T) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !slices.Contains(list, item) })
}

func (ch *change) relations() {
	for _, r := range ch.is.Relations {
		isOld := func(old table.Relation) bool {
			return ch.oldName(old.Target) == ch.newName(r.Target) && spell(old.From, ch.oldName) == spell(r.From, ch.newName)
		}
		isEquality := r.From.Kind == table.TypeOf && !r.Pairwise
		if ch.isNew(r.Target) && !r.Pairwise || slices.ContainsFunc(ch.was.Relations, isOld) ||
			isEquality && ch.hadOneType(ch.origins([]table.Ref{r.Target, r.From.Ref})) {
			continue
		}
		f := ch.is.field(r.Target)
		ch.tighterf(f.Pos(), "the type of %s must now be %s", ch.describe(f), f.Written)
	}
}

func (v version) field(ref table.Ref) *model.Field {
	return v.fields[slices.IndexFunc(v.fields, func(f *model.Field) bool { return f.Ref == ref })]
}

// followsFrom lists, for a check among fields, the others that imply it.
var followsFrom = map[table.CheckKind][]table.CheckKind{
	table.CompatibleType:  {table.SameType},
	table.SameElementType: {table.SameType, table.CompatibleType},
	table.SameShape:       {table.SameType, table.CompatibleType},
	table.SameRank:        {table.SameType, table.CompatibleType, table.SameShape},
	table.SameSize:        {table.SameType, table.CompatibleType, table.SameShape},
	table.SameWidth:       {table.SameType, table.CompatibleType, table.SameElementType},
}

func (ch *change) checks() {
	for _, check := range ch.is.Checks {
		fields := ch.origins(check.Refs)
		isAmongFields := check.Kind == table.SameType || followsFrom[check.Kind] != nil
		implies := func(old table.Check) bool {
			if isAmongFields {
				return (old.Kind == check.Kind || slices.Contains(followsFrom[check.Kind], old.Kind)) && containsAll(ch.was.expand(old.Refs), fields)
			}
			return old.Kind == check.Kind && slices.Equal(old.Refs, fields) && containsAll(check.Names, old.Names)
		}
		onlyOnNewFields := len(check.Refs) > 0 && len(fields) == 0 || check.Kind == table.Widens && len(fields) < 2
		if onlyOnNewFields || slices.ContainsFunc(ch.was.Checks, implies) || isAmongFields && ch.hadOneType(fields) {
			continue
		}
		pos := ch.traitPos()
		if last := len(check.Refs) - 1; pos == ch.is.pos && last >= 0 && check.Refs[last].Index != table.All {
			pos = ch.is.field(check.Refs[last]).Pos()
		}
		ch.tighterf(pos, "'%s' now needs %s", ch.was.Name, ch.describeCheck(check))
	}
}

func (ch *change) describeCheck(check table.Check) string {
	var fields []string
	for _, ref := range check.Refs {
		fields = append(fields, ch.newName(ref))
	}
	ops := "'" + strings.Join(check.Names, "' or '") + "'"
	switch check.Kind {
	case table.HasParent:
		return "to be directly inside " + ops
	case table.NoRegionArguments:
		return "regions without arguments"
	case table.ReturnsFromFunction, table.YieldsToParent:
		return "operands that suit its parent"
	case table.CallsFunction:
		return "'" + fields[0] + "' to be a function that suits the call"
	case table.RefersTo:
		return "'" + fields[0] + "' to name " + ops
	case table.Widens:
		return "'" + fields[1] + "' to be wider than '" + fields[0] + "'"
	}
	return fmt.Sprintf("the same %s for %s", strings.TrimPrefix(string(check.Kind), "compatible "), strings.Join(fields, " and "))
}

func (ch *change) regionsAndSuccessors() {
	for _, old := range ch.was.fields {
		new := ch.becomes[old.Ref]
		if new == nil {
			continue
		}
		switch old.Ref.Part {
		case table.Region:
			if ch.isTighterRegion(ch.was.Regions[old.Ref.Index], ch.is.Regions[new.Ref.Index]) {
				ch.tighterf(new.Pos(), "%s allows less, and is now %s", ch.describe(old), new.Written)
			}
		case table.Successor:
			if ch.forwardsOthers(ch.was.Successors[old.Ref.Index], ch.is.Successors[new.Ref.Index]) {
				ch.breakf(new.Pos(), storedIR, "%s is passed other operands", ch.describe(old))
			}
		}
	}
}

func (v version) maxBlocks(region table.Field) int {
	switch {
	case v.Traits&ir.SingleBlock != 0:
		return 1
	case region.MaxBlocks == 0:
		return math.MaxInt
	}
	return region.MaxBlocks
}

func (ch *change) isTighterRegion(was, is table.Field) bool {
	differs := func(old, new *table.TypeList) bool {
		isSame := func(a, b table.TypeExpr) bool { return spell(a, ch.oldName) == spell(b, ch.newName) }
		return new != nil && (old == nil || !slices.EqualFunc(old.Types, new.Types, isSame))
	}
	endsOtherwise := is.Terminator != "" && is.Terminator != was.Terminator && is.Terminator != ch.was.Terminator
	return is.MinBlocks > was.MinBlocks || ch.is.maxBlocks(is) < ch.was.maxBlocks(was) || endsOtherwise ||
		differs(was.Arguments, is.Arguments) || differs(was.Yields, is.Yields)
}

func (ch *change) forwardsOthers(was, is table.Field) bool {
	i := slices.IndexFunc(ch.was.Operands, func(f table.Field) bool { return f.Name == was.Forwards })
	j := slices.IndexFunc(ch.is.Operands, func(f table.Field) bool { return f.Name == is.Forwards })
	if i < 0 {
		return j >= 0 && !ch.isNew(table.Ref{Part: table.Operand, Index: j})
	}
	return ch.oldName(table.Ref{Part: table.Operand, Index: i}) != is.Forwards
}
