package compat

// This file decides whether a new format reads all that an old one wrote.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
)

func (ch *change) syntax() {
	was, is := ch.was, ch.is
	pos := posOr(is.format, is.pos)
	// Bytecode holds a dialect's types and attributes as text.
	hit := irText | bytecode.when(!ch.isOp)
	wasHooked, isHooked := hasRole(was.hooks, "Parse"), hasRole(is.hooks, "Parse")
	switch {
	case wasHooked && isHooked:
	case ch.isOp && !wasHooked && was.Format == nil:
	case ch.isOp && !isHooked && is.Format == nil:
		ch.breakf(pos, hit, "'%s' has lost its syntax, and has only the generic form", was.Name)
	case wasHooked || isHooked:
		ch.doubtf(pos, hit, "the syntax of '%s' has moved between a hook and a format, which cannot be compared", was.Name)
	case !ch.reads(was.Format, is.Format):
		ch.breakf(pos, hit, "the syntax of '%s' has changed", was.Name)
	default:
		ch.assumedTypes()
	}
}

// assumedTypes reports a type that the text leaves out, and that is now taken to be another.
func (ch *change) assumedTypes() {
	for _, old := range ch.was.FormatInfer {
		f := ch.becomes[old.Target]
		differs := func(new table.Relation) bool {
			return new.Target == f.Ref && new.From.Kind == table.LiteralType && new.From.Name != old.From.Name
		}
		isExact := exactType(ch.was.constraintOf(old.Target)) != ""
		if f != nil && old.From.Kind == table.LiteralType && !isExact && slices.ContainsFunc(ch.is.FormatInfer, differs) {
			ch.breakf(f.Pos(), irText, "%s is no longer assumed to be %s", ch.describe(f), old.From.Name)
		}
	}
}

// tokens returns the elements of a format that read something.
func tokens(format []table.Element) []table.Element {
	return slices.DeleteFunc(slices.Clone(format), func(e table.Element) bool { return e.Kind == table.Whitespace })
}

// reads reports whether new is old, but for parts that may be left out.
func (ch *change) reads(old, new []table.Element) bool {
	old, new = tokens(old), tokens(new)
	// reached[i] says that the new elements so far read old[:i].
	reached := make([]bool, len(old)+1)
	reached[0] = true
	for _, e := range new {
		next := make([]bool, len(old)+1)
		for start := range reached {
			for end := start; reached[start] && end <= len(old); end++ {
				next[end] = next[end] || ch.readsRun(old[start:end], e)
			}
		}
		reached = next
	}
	return reached[len(old)]
}

// readsRun reports whether one new element reads all the text of some old ones.
func (ch *change) readsRun(old []table.Element, new table.Element) bool {
	switch {
	case new.Kind == table.OIList:
		return ch.readsClauses(old, new)
	case new.Kind == table.Group && len(old) == 1 && old[0].Kind == table.Group:
		return ch.reads(old[0].Then, new.Then) && ch.reads(old[0].Else, new.Else)
	case new.Kind == table.Group:
		return len(old) > 0 && ch.reads(old, new.Then) || ch.reads(old, new.Else)
	case len(old) == 0:
		return ch.mayReadNothing(new)
	}
	return len(old) == 1 && ch.isSame(old[0], new)
}

// readsClauses reports whether each old element is a clause of a list, or a list of them.
func (ch *change) readsClauses(old []table.Element, list table.Element) bool {
	isListed := func(clause table.Element) bool {
		return clause.Kind == table.Group && len(tokens(clause.Else)) == 0 &&
			slices.ContainsFunc(list.Then, func(new table.Element) bool { return ch.reads(clause.Then, new.Then) })
	}
	for _, e := range old {
		clauses := []table.Element{e}
		if e.Kind == table.OIList {
			clauses = e.Then
		}
		if slices.ContainsFunc(clauses, func(clause table.Element) bool { return !isListed(clause) }) {
			return false
		}
	}
	return true
}

func (ch *change) mayReadNothing(e table.Element) bool {
	switch e.Kind {
	case table.AttrDict, table.AttrDictWithKeyword, table.PropDict:
		return true
	case table.Variable, table.TypeDirective:
		return e.Ref.Index != table.All && ch.isNew(e.Ref) && ch.is.mayBeLeftOut(ch.is.field(e.Ref))
	}
	return false
}

func (ch *change) isSame(old, new table.Element) bool {
	if old.Kind != new.Kind || old.Input != new.Input {
		return false
	}
	switch old.Kind {
	case table.Struct:
		return !slices.ContainsFunc(old.Then, func(entry table.Element) bool {
			return !slices.ContainsFunc(new.Then, func(other table.Element) bool {
				return ch.isSame(entry, other) && ch.was.keyOf(entry) == ch.is.keyOf(other)
			})
		})
	case table.Params:
		// A parameter that follows the old ones is new, and is reported if it is required.
		return len(new.Then) >= len(old.Then) && slices.EqualFunc(old.Then, new.Then[:len(old.Then)], ch.isSame)
	case table.Variable, table.TypeDirective:
		// What may be written without its dialect's name may also be written with it.
		readsPrefix := old.Text == new.Text || old.Text == "" || old.Kind == table.TypeDirective && new.Text != ""
		return ch.oldName(old.Ref) == ch.newName(new.Ref) && readsPrefix && ch.hasSameCodec(old, new)
	}
	return old.Text == new.Text && slices.EqualFunc(old.Then, new.Then, ch.isSame) && slices.EqualFunc(old.Else, new.Else, ch.isSame)
}

func (v version) codecOf(e table.Element) table.Codec {
	switch {
	case e.Codec != nil:
		return *e.Codec
	case e.Kind == table.Variable && e.Ref.Part == table.Attribute:
		return v.Attrs[e.Ref.Index].Codec
	}
	return table.Codec{}
}

// keyOf returns the name before the '=' of an entry of a struct.
func (v version) keyOf(entry table.Element) string {
	if entry.Kind == table.Custom {
		entry = entry.Then[0]
	}
	return v.FieldName(entry.Ref)
}

func (ch *change) hasSameCodec(old, new table.Element) bool {
	was := ch.was.codecOf(old)
	if old.Qualified && was.Kind == table.StrippedValue {
		was = table.Codec{}
	}
	return readsCodec(was, ch.is.codecOf(new))
}

func readsCodec(was, is table.Codec) bool {
	isFull := was.Kind == table.AnyValue || was.Kind == table.TypeValue && was.Name == ""
	// These are written without a type, and are still taken to have it.
	hasDefaultType := was.Kind == table.BareValue && slices.Contains([]string{"i1", "i64", "f64", "none"}, was.Name)
	switch {
	case is.Kind == table.AnyValue:
		return isFull || hasDefaultType
	case is.Kind == table.StrippedValue && isFull:
		return true
	case was.Kind != is.Kind:
		return false
	case was.Kind == table.TypeValue:
		return was.Name == "" || is.Name != ""
	case was.Element != nil && is.Element != nil:
		return readsCodec(*was.Element, *is.Element)
	}
	return true
}
