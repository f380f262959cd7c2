// Package compat compares two versions of some dialects, and reports what would
// break their users: Go code that calls the generated packages, and IR that was
// stored as text or as bytecode.
//
// A break is an error, at its line in the new specs, or in the old ones if it is gone.
// What only hooks or a run can decide is a warning.
package compat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
)

// audience is a set of the users whom a change breaks.
type audience uint8

const (
	goCallers audience = 1 << iota
	irText
	bytecode

	nobody   audience = 0
	storedIR          = irText | bytecode
	everyone          = goCallers | storedIR
)

func (a audience) String() string {
	var names []string
	for i, name := range []string{"Go callers", "IR text", "bytecode"} {
		if a&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// when returns a if a condition holds, and else nobody.
func (a audience) when(condition bool) audience {
	if condition {
		return a
	}
	return nobody
}

// Comparison is two versions of a module's specs, neither with mistakes.
type Comparison struct {
	Old, New *model.Universe
	// IsRewritten reports whether the Go of a hook that both versions have is known to differ.
	IsRewritten func(old, new *model.Dialect, hook string) bool
}

// comparer compares the versions of one dialect.
type comparer struct {
	Comparison
	old, new *model.Dialect
	report   *diag.List
	// oldMethods has the names of the methods of each old Go type.
	oldMethods map[string][]string
	// newNames has the new name of each type or attribute that is kept.
	newNames map[string]string
}

// Compare reports how a dialect has changed. new is nil if it is gone.
func (c Comparison) Compare(old, new *model.Dialect, report *diag.List) {
	d := &comparer{c, old, new, report, map[string][]string{}, map[string]string{}}
	if new == nil {
		d.breakf(old.Pos, everyone, "the dialect '%s' is gone", old.Name)
		return
	}
	d.index()
	d.header()
	d.enums()
	d.parametrics(old.Types, new.Types)
	d.parametrics(old.Attrs, new.Attrs)
	d.interfaces()
	d.ops()
	d.ruleSets()
	d.sharedDefinitions()
}

func (c *comparer) index() {
	for name := range c.old.GoNames {
		if receiver, method, isMethod := strings.Cut(name, "."); isMethod {
			c.oldMethods[receiver] = append(c.oldMethods[receiver], method)
		}
	}
	for _, p := range slices.Concat(matchParametrics(c.old.Types, c.new.Types), matchParametrics(c.old.Attrs, c.new.Attrs)) {
		if p.new != nil {
			c.newNames[p.old.Name] = p.new.Name
		}
	}
}

func (c *comparer) breakf(pos diag.Pos, hit audience, format string, args ...any) {
	if hit != nobody {
		c.report.Addf(pos, "%s [breaks %v]", fmt.Sprintf(format, args...), hit)
	}
}

func (c *comparer) doubtf(pos diag.Pos, hit audience, format string, args ...any) {
	c.report.Warnf(pos, "%s [may break %v]", fmt.Sprintf(format, args...), hit)
}

func (c *comparer) header() {
	if c.old.Package != c.new.Package {
		pos := posOr(c.New.Spec(c.new).GoPackage, c.new.Pos)
		c.breakf(pos, goCallers, "the Go package of '%s' was %s, and is now %s", c.old.Name, c.old.Package, c.new.Package)
	}
	if c.old.Table.PassThrough && !c.new.Table.PassThrough {
		c.breakf(c.new.Pos, storedIR, "'%s' no longer passes unknown types and attributes through", c.old.Name)
	}
	c.addedVerifiers(version{Op: &table.Op{Name: c.old.Name}, hooks: c.old.Hooks}, version{hooks: c.new.Hooks})
}

func posOr(s diag.Str, fallback diag.Pos) diag.Pos {
	if s.IsSet() {
		return s.Pos
	}
	return fallback
}

// pair is the versions of one definition. new is nil if it is gone.
type pair[T any] struct{ old, new *T }

// match pairs each old item with the new one of its name. One that is left over
// is taken to have been renamed to a new one that some test finds alike.
func match[T any](old, new []*T, name func(*T) string, alike ...func(old, new *T) bool) (pairs []pair[T], added []*T) {
	byName := map[string]*T{}
	for _, item := range new {
		byName[name(item)] = item
	}
	for _, item := range old {
		pairs = append(pairs, pair[T]{item, byName[name(item)]})
		delete(byName, name(item))
	}
	added = slices.DeleteFunc(slices.Clone(new), func(item *T) bool { return byName[name(item)] == nil })
	for _, isAlike := range alike {
		for i, p := range pairs {
			if p.new != nil {
				continue
			}
			if j := slices.IndexFunc(added, func(item *T) bool { return isAlike(p.old, item) }); j >= 0 {
				pairs[i].new = added[j]
				added = slices.Delete(added, j, j+1)
			}
		}
	}
	return pairs, added
}

func (c *comparer) ruleSets() {
	for _, set := range c.old.RuleSets {
		if !c.new.GoNames[set.GoName].IsValid() {
			c.breakf(c.old.GoNames[set.GoName], goCallers, "the rules '%s' are gone, and with them %s", set.Table.Name, set.GoName)
		}
	}
}

// sharedDefinitions reports the names that only other specs can have used.
func (c *comparer) sharedDefinitions() {
	old, new := c.Old.Spec(c.old), c.New.Spec(c.new)
	warnOfLost(c, "constraint", old.Constraints, new.Constraints)
	warnOfLost(c, "function", old.Functions, new.Functions)
	warnOfLost(c, "family", old.Families, new.Families)
	warnOfLost(c, "name of the enum", old.Enums, new.Enums)
}

func warnOfLost[T any](c *comparer, noun string, old, new spec.Map[T]) {
	for _, entry := range old {
		if !slices.ContainsFunc(new, func(other spec.Named[T]) bool { return other.Name.Text == entry.Name.Text }) {
			c.report.Warnf(entry.Name.Pos, "the %s '%s' is gone [may break the specs of modules that import this one]", noun, entry.Name.Text)
		}
	}
}

func (c *comparer) interfaces() {
	pairs, _ := match(c.old.Interfaces, c.new.Interfaces, func(i *model.Interface) string { return i.GoName })
	for _, p := range pairs {
		name := p.old.GoName
		if p.new == nil {
			c.breakf(c.old.GoNames[name], goCallers, "the interface %s is gone", name)
			continue
		}
		old, new := methodSet(p.old, map[string]string{}), methodSet(p.new, map[string]string{})
		for method, signature := range old {
			if new[method] != signature {
				c.breakf(c.new.GoNames[name], goCallers, "the interface %s has lost or changed its method %s", name, method)
			}
		}
		for method := range new {
			if old[method] == "" {
				c.breakf(c.new.GoNames[name], goCallers, "the interface %s has the new method %s, which others' ops lack", name, method)
			}
		}
	}
}

// methodSet adds what decides the signature of each method of an interface to a map.
func methodSet(i *model.Interface, methods map[string]string) map[string]string {
	if methods["Is"+i.GoName] != "" {
		return methods
	}
	methods["Is"+i.GoName] = "a marker"
	for _, f := range i.Fields {
		methods[f.GoName] = f.GoType()
	}
	for _, m := range i.Methods {
		methods[m.GoName] = m.Results()
	}
	for _, base := range i.Extends {
		methodSet(base, methods)
	}
	return methods
}

func isVerifier(h *model.Hook) bool { return strings.HasPrefix(h.Role, "Verify") || h.Role == "Infer" }

func hasRole(hooks []*model.Hook, role string) bool {
	return slices.ContainsFunc(hooks, func(h *model.Hook) bool { return h.Role == role })
}

// hookNames returns the names of some hooks, with the Go name of their owner taken out.
func hookNames(hooks []*model.Hook, owner string) (names []string) {
	for _, h := range hooks {
		names = append(names, strings.Replace(h.Name, owner, "", 1))
	}
	return names
}

func (c *comparer) addedVerifiers(was, is version) {
	old := hookNames(was.hooks, was.goName)
	for i, name := range hookNames(is.hooks, is.goName) {
		if h := is.hooks[i]; isVerifier(h) && !slices.Contains(old, name) {
			c.doubtf(h.Pos, storedIR, "'%s' has the new hook %s, which may refuse what was valid", was.Name, h.Name)
		}
	}
}

// changedVerifier returns the name of an old hook out of which checks may have moved into the spec, or "".
func (c *comparer) changedVerifier(was, is version) string {
	kept := hookNames(is.hooks, is.goName)
	for i, name := range hookNames(was.hooks, was.goName) {
		if h := was.hooks[i]; isVerifier(h) && (!slices.Contains(kept, name) || c.IsRewritten(c.old, c.new, h.Name)) {
			return h.Name
		}
	}
	return ""
}
