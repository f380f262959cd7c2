package compat

// This file compares the fields of an op, or the parameters of a type or attribute.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir/text"
)

// version is one version of an op, a type or an attribute. The table of the
// last two has only their parameters, as Attrs, their format and their formulas.
type version struct {
	*table.Op
	goName string
	pos    diag.Pos
	fields []*model.Field
	// stages is the fields that Go code must give, in order.
	stages []*model.Field
	hooks  []*model.Hook
	format diag.Str
	traits []diag.Str
	// conditions has the spec's text for each of Formulas.Requires.
	conditions []spec.Condition
}

// change is the two versions of an op, a type or an attribute.
type change struct {
	*comparer
	was, is version
	isOp    bool
	// becomes has the new field of each old one that is kept.
	becomes map[table.Ref]*model.Field
	// explained has the old fields whose changes in Go have been reported.
	explained map[diag.Pos]bool
	// movedFrom is a hook that may have made a check which the spec now makes, or "".
	movedFrom string
}

var parts = []table.Part{table.Operand, table.Attribute, table.Result, table.Successor, table.Region}

func (v version) fieldsOf(part table.Part) []*model.Field {
	return slices.DeleteFunc(slices.Clone(v.fields), func(f *model.Field) bool { return f.Ref.Part != part })
}

func (v version) constraintOf(ref table.Ref) *table.Constraint {
	if ref.Part == table.Attribute {
		return v.Attrs[ref.Index].Constraint
	}
	return v.Fields(ref.Part)[ref.Index].Constraint
}

// compare reports what ops, types and attributes have in common.
func (c *comparer) compare(was, is version, isOp bool) *change {
	ch := &change{comparer: c, was: was, is: is, isOp: isOp, becomes: map[table.Ref]*model.Field{}, explained: map[diag.Pos]bool{}}
	ch.movedFrom = c.changedVerifier(was, is)
	var kept []pair[model.Field]
	for _, part := range parts {
		kept = append(kept, ch.matchFields(part)...)
	}
	for _, p := range kept {
		ch.field(p.old, p.new)
	}
	ch.lostMethods()
	ch.syntax()
	ch.formulas()
	c.addedVerifiers(was, is)
	return ch
}

func (ch *change) noun(part table.Part) string {
	if !ch.isOp {
		return "parameter"
	}
	return string(part)
}

func (ch *change) describe(f *model.Field) string {
	return fmt.Sprintf("the %s '%s' of '%s'", ch.noun(f.Ref.Part), f.Name, ch.was.Name)
}

// isNew reports whether a field of the new version has no old one.
func (ch *change) isNew(ref table.Ref) bool {
	for _, f := range ch.becomes {
		if f.Ref == ref {
			return false
		}
	}
	return true
}

// tighterf reports a check that the old spec did not make.
func (ch *change) tighterf(pos diag.Pos, format string, args ...any) {
	if ch.movedFrom == "" {
		ch.breakf(pos, storedIR, format, args...)
	} else {
		ch.doubtf(pos, storedIR, "%s, unless the old %s checked that", fmt.Sprintf(format, args...), ch.movedFrom)
	}
}

// matchFields reports the fields of a part that are gone, new or in another order, and returns those that are kept.
func (ch *change) matchFields(part table.Part) (kept []pair[model.Field]) {
	sameGoName := func(a, b *model.Field) bool { return a.GoName == b.GoName }
	samePlace := func(a, b *model.Field) bool { return a.Ref == b.Ref && a.Written == b.Written }
	pairs, added := match(ch.was.fieldsOf(part), ch.is.fieldsOf(part), func(f *model.Field) string { return f.Name }, sameGoName, samePlace)
	for _, p := range pairs {
		if p.new == nil {
			ch.explained[p.old.Pos()] = true
			ch.breakf(p.old.Pos(), everyone, "%s is gone", ch.describe(p.old))
		} else {
			ch.becomes[p.old.Ref] = p.new
			kept = append(kept, p)
		}
	}
	for _, f := range added {
		ch.addedField(f)
	}
	ch.order(part, kept)
	return kept
}

// mayBeLeftOut reports whether IR can do without a field.
func (v version) mayBeLeftOut(f *model.Field) bool {
	if f.Ref.Part == table.Attribute {
		a := v.Attrs[f.Ref.Index]
		return a.Optional || a.Default != ""
	}
	return f.Arity != table.Single
}

func (ch *change) addedField(f *model.Field) {
	isStage := slices.Contains(ch.is.stages, f)
	switch {
	case !ch.is.mayBeLeftOut(f):
		ch.breakf(f.Pos(), storedIR|goCallers.when(isStage), "%s is new and required", ch.describe(f))
	case isStage:
		ch.breakf(f.Pos(), goCallers, "%s is new, and builders must give it; Optional(Variadic(...)) may be skipped", ch.describe(f))
	case ch.isOp && f.Ref.Part == table.Attribute && len(ch.was.Attrs) > 0:
		ch.doubtf(f.Pos(), bytecode, "%s is new, and bytecode keeps an op's attributes by position", ch.describe(f))
	}
}

func (ch *change) order(part table.Part, kept []pair[model.Field]) {
	// outOfOrder returns a field that has come before one that it used to follow.
	outOfOrder := func(pairs []pair[model.Field]) *model.Field {
		for i := 1; i < len(pairs); i++ {
			if pairs[i].new.Ref.Index < pairs[i-1].new.Ref.Index {
				return pairs[i].new
			}
		}
		return nil
	}
	stages := slices.DeleteFunc(slices.Clone(kept), func(p pair[model.Field]) bool {
		return !slices.Contains(ch.was.stages, p.old) || !slices.Contains(ch.is.stages, p.new)
	})
	// Text has attributes by name, and parameters as their format says.
	hit := goCallers.when(outOfOrder(stages) != nil) | storedIR.when(part != table.Attribute)
	if f := outOfOrder(kept); f != nil {
		hit |= bytecode.when(part == table.Attribute && ch.movesInBytecode())
		ch.breakf(f.Pos(), hit, "the %ss of '%s' are in another order: '%s' has moved forward", ch.noun(part), ch.was.Name, f.Name)
	}
}

// storedOrder returns an op's attributes as bytecode has them: by name, and then the properties.
func (v version) storedOrder() []*model.Field {
	key := func(f *model.Field) string {
		if v.Attrs[f.Ref.Index].Property != "" {
			return "\xff"
		}
		return f.Name
	}
	fields := v.fieldsOf(table.Attribute)
	slices.SortStableFunc(fields, func(a, b *model.Field) int { return strings.Compare(key(a), key(b)) })
	return fields
}

// movesInBytecode reports whether the attributes that are kept are stored in another order.
func (ch *change) movesInBytecode() bool {
	var kept []*model.Field
	for _, f := range ch.was.storedOrder() {
		if ch.becomes[f.Ref] != nil {
			kept = append(kept, ch.becomes[f.Ref])
		}
	}
	isAdded := func(f *model.Field) bool { return ch.isNew(f.Ref) }
	return ch.isOp && !slices.Equal(kept, slices.DeleteFunc(ch.is.storedOrder(), isAdded))
}

func (ch *change) field(old, new *model.Field) {
	subject, pos := ch.describe(old), new.Pos()
	isAttribute := old.Ref.Part == table.Attribute
	renamedInGo := old.GoName != new.GoName
	if old.Name != new.Name {
		stored := irText | bytecode.when(isAttribute && ch.movesInBytecode())
		ch.breakf(pos, goCallers.when(renamedInGo)|stored.when(isAttribute && ch.isOp), "%s is renamed to '%s'", subject, new.Name)
	} else if renamedInGo {
		ch.breakf(pos, goCallers, "%s is now called %s in Go", subject, new.GoName)
	}
	changedInGo := ch.presence(old, new)
	ch.explained[old.Pos()] = renamedInGo || changedInGo
	if isAttribute {
		ch.defaultValue(old, new)
		ch.property(old, new)
	}
	switch old.Ref.Part {
	case table.Operand, table.Result, table.Attribute:
		ch.constraint(old, new)
	}
}

func (ch *change) property(old, new *model.Field) {
	switch was, is := ch.was.Attrs[old.Ref.Index].Property, ch.is.Attrs[new.Ref.Index].Property; {
	case was == is:
	case was == "": // a spec says nothing of this until its dialect is first stored as bytecode
		ch.doubtf(new.Pos(), bytecode, "%s is now stored as a property, which matters if bytecode was written before", ch.describe(old))
	default:
		ch.breakf(new.Pos(), bytecode, "%s is no longer stored as a property of the kind %s", ch.describe(old), was)
	}
}

// builderRole says how Go code gives a field when it builds.
func (v version) builderRole(f *model.Field) string {
	switch {
	case slices.Contains(v.stages, f):
		return "required"
	case f.Skippable:
		return "optional"
	}
	return "inferred"
}

var arityOrder = []table.Arity{table.Single, table.Optional, table.Variadic}

// presence reports how often a field must be there, and as what Go type. It returns whether Go callers break.
func (ch *change) presence(old, new *model.Field) bool {
	subject, pos := ch.describe(old), new.Pos()
	wasRole, isRole := ch.was.builderRole(old), ch.is.builderRole(new)
	roleChanged := wasRole != isRole && (wasRole != "inferred" || isRole != "optional")
	typeChanged := old.GoType() != new.GoType()
	inGo := goCallers.when(roleChanged || typeChanged)
	couldLeaveOut, canLeaveOut := ch.was.mayBeLeftOut(old), ch.is.mayBeLeftOut(new)
	isAttribute := old.Ref.Part == table.Attribute
	switch {
	case couldLeaveOut && !canLeaveOut:
		ch.breakf(pos, inGo|storedIR, "%s is now required", subject)
	case !isAttribute && old.Arity != new.Arity && (old.Arity == table.Nested || slices.Index(arityOrder, new.Arity) < slices.Index(arityOrder, old.Arity)):
		ch.breakf(pos, inGo|storedIR, "%s was %s, and is now %s", subject, old.Written, new.Written)
	case !couldLeaveOut && canLeaveOut:
		// Bytecode marks each attribute that may be absent.
		ch.breakf(pos, inGo|bytecode.when(isAttribute && ch.isOp), "%s may now be left out, which changes how it is built", subject)
	case typeChanged && isAttribute:
		ch.breakf(pos, inGo, "%s had the Go type %s, and now has %s", subject, old.GoType(), new.GoType())
	case typeChanged:
		ch.breakf(pos, inGo, "%s was %s, and is now %s", subject, old.Written, new.Written)
	case roleChanged:
		ch.breakf(pos, inGo, "%s was %s in builders, and is now %s", subject, wasRole, isRole)
	}
	return inGo != nobody
}

// normalized returns the text of an attribute as it is printed.
func normalized(u *model.Universe, written string) string {
	attr, err := text.ParseAttr(u.Context(), written)
	if err != nil {
		return written
	}
	return attr.String()
}

func (ch *change) defaultValue(old, new *model.Field) {
	was, is := ch.was.Attrs[old.Ref.Index], ch.is.Attrs[new.Ref.Index]
	if !ch.was.mayBeLeftOut(old) || !ch.is.mayBeLeftOut(new) || normalized(ch.Old, was.Default) == normalized(ch.New, is.Default) {
		return
	}
	// A case that has only been respelt or renumbered is reported at its enum.
	if old.Default == new.Default && old.Default != "" {
		return
	}
	// An op stores a default that is not Optional, so its bytecode has the old value.
	hit := goCallers | irText | bytecode.when(was.Optional || !ch.isOp)
	ch.breakf(new.Pos(), hit, "the default of %s was %s, and is now %s", ch.describe(old), cmp.Or(old.Default, "absence"), cmp.Or(new.Default, "absence"))
}

func (ch *change) constraint(old, new *model.Field) {
	wanted := ch.is.constraintOf(new.Ref)
	if ch.implies(ch.knownOf(old), wanted) {
		return
	}
	if old.Written == new.Written {
		ch.tighterf(new.Pos(), "%s is still written %s, but is constrained more tightly", ch.describe(old), new.Written)
	} else {
		ch.tighterf(new.Pos(), "%s has a tighter constraint: it was %s, and is now %s", ch.describe(old), old.Written, new.Written)
	}
}

// lostMethods reports the methods of the Go type that no change to a field accounts for, such as those of traits.
func (ch *change) lostMethods() {
	var lost []string
	for _, method := range ch.oldMethods[ch.was.goName] {
		pos := ch.old.GoNames[ch.was.goName+"."+method]
		if !ch.explained[pos] && !ch.new.GoNames[ch.is.goName+"."+method].IsValid() {
			lost = append(lost, method)
		}
	}
	if len(lost) > 0 {
		slices.Sort(lost)
		ch.breakf(ch.is.pos, goCallers, "%s no longer has %s", ch.was.goName, strings.Join(lost, ", "))
	}
}
