package compat

// This file compares enums.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/table"
)

// enumCase is both sides of a case.
type enumCase struct {
	table.Case
	goName string
}

func casesOf(e *model.Enum) (cases []*enumCase) {
	for i, c := range e.Table.Cases {
		cases = append(cases, &enumCase{c, e.Cases[i].GoName})
	}
	return cases
}

func matchEnums(old, new *model.Dialect) []pair[model.Enum] {
	name := func(e *model.Enum) string { return e.Table.Name }
	sameGoName := func(a, b *model.Enum) bool { return a.GoName == b.GoName }
	sameCases := func(a, b *model.Enum) bool { return slices.Equal(a.Table.Cases, b.Table.Cases) }
	pairs, _ := match(old.Enums, new.Enums, name, sameGoName, sameCases)
	return pairs
}

func (c *comparer) enums() {
	for _, p := range matchEnums(c.old, c.new) {
		if p.new == nil {
			c.breakf(c.old.GoNames[p.old.GoName], everyone, "the enum %s is gone", p.old.Table.Name)
		} else {
			c.enum(p.old, p.new)
			c.cases(p.old, p.new)
		}
	}
}

// isSpeltInBytecode reports whether bytecode may hold an enum's names, as it does in the text of a type or attribute.
func (c *comparer) isSpeltInBytecode(e *model.Enum) bool {
	var holds func(test *table.Constraint) bool
	holds = func(test *table.Constraint) bool {
		return test != nil && (test.Enum == e.Table || slices.ContainsFunc(test.Args, holds))
	}
	return slices.ContainsFunc(slices.Concat(c.old.Types, c.old.Attrs), func(p *model.Parametric) bool {
		return slices.ContainsFunc(p.Table.Params, func(param table.Attr) bool { return holds(param.Constraint) })
	})
}

func (c *comparer) enum(old, new *model.Enum) {
	name, pos := old.Table.Name, c.new.GoNames[new.GoName]
	spelling := irText | bytecode.when(c.isSpeltInBytecode(old))
	if old.GoName != new.GoName {
		c.breakf(pos, goCallers, "the Go type of the enum %s is now called %s", name, new.GoName)
	}
	if old.GoType != new.GoType {
		c.breakf(pos, goCallers, "the enum %s was a %s in Go, and is now a %s", name, old.GoType, new.GoType)
	}
	if old.Storage != new.Storage {
		c.breakf(pos, storedIR, "the enum %s is stored differently", name)
	}
	switch was, is := old.Table, new.Table; {
	case was.Separator == "":
	case is.Separator == "":
		c.breakf(pos, everyone, "the cases of %s are no longer flags", name)
	case strings.TrimSpace(was.Separator) != strings.TrimSpace(is.Separator) || was.Quoted && !is.Quoted:
		c.breakf(pos, spelling, "sets of the flags %s are written differently", name)
	}
}

func (c *comparer) cases(old, new *model.Enum) {
	spelling := irText | bytecode.when(c.isSpeltInBytecode(old))
	numbers := storedIR.when(old.Storage != "")
	sameValue := func(a, b *enumCase) bool { return a.Value == b.Value }
	sameGoName := func(a, b *enumCase) bool { return a.goName == b.goName }
	pairs, _ := match(casesOf(old), casesOf(new), func(c *enumCase) string { return c.Text }, sameGoName, sameValue)
	for _, p := range pairs {
		subject := "the case '" + p.old.Text + "' of " + old.Table.Name
		if p.new == nil {
			c.breakf(c.old.GoNames[p.old.goName], goCallers|spelling|numbers.when(!new.Table.Has(p.old.Value) || isFirst(old, p.old)), "%s is gone", subject)
			continue
		}
		pos := c.new.GoNames[p.new.goName]
		goNameChanged := p.old.goName != p.new.goName && old.GoName == new.GoName
		if p.old.Text != p.new.Text {
			c.breakf(pos, spelling|goCallers.when(goNameChanged), "%s is renamed to '%s'", subject, p.new.Text)
		} else if goNameChanged {
			c.breakf(pos, goCallers, "%s is now called %s in Go", subject, p.new.goName)
		}
		if p.old.Value != p.new.Value {
			c.breakf(pos, goCallers|numbers, "%s had the value %d, and now has %d", subject, p.old.Value, p.new.Value)
		}
	}
}

// isFirst reports whether a case is not a synonym.
func isFirst(e *model.Enum, c *enumCase) bool { return e.Table.Format(c.Value) == c.Text }
