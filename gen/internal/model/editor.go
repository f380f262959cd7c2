package model

// This file serves an editor: it lists the predefined names, and spares reading a file again at each keystroke.

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/spec"
)

// Predefined is a name that every spec can use.
type Predefined struct {
	Name string
	// Usage is what follows it, such as "(field, ...)".
	Usage string
	// OnTypes and OnAttributes say which fields a constraint suits.
	OnTypes, OnAttributes bool
	// IsRelation says that its arguments are fields, and IsOneType that a formula can use it as a type.
	IsRelation, IsOneType bool
}

// PredefinedConstraints returns the constraints, and the functions and relations that make one.
// Of those that exist for every width it has the usual ones.
func PredefinedConstraints() (list []Predefined) {
	for _, name := range predefinedNames() {
		c := predefined(name)
		list = append(list, Predefined{Name: name, OnTypes: c.isType, OnAttributes: !c.isType, IsOneType: c.isType && c.exact() != ""})
	}
	add := func(usage string, onTypes, onAttributes bool, names ...string) {
		for _, name := range names {
			list = append(list, Predefined{Name: name, Usage: usage, OnTypes: onTypes, OnAttributes: onAttributes, IsRelation: slices.Contains(relationNames(), name)})
		}
	}
	for name, apply := range typeFunctions {
		isType := apply(predefined("I1")).isType
		add("(T)", isType, !isType, name)
	}
	for name, f := range numberFunctions {
		add("(n)", f.bounds == nil, f.bounds != nil, name)
	}
	for _, name := range textFunctions {
		isType := strings.HasSuffix(name, "Type")
		add(`("text")`, isType, !isType, name)
	}
	add("(A)", false, true, slices.Collect(maps.Keys(attrFunctions))...)
	add("(Enum, case, ...)", false, true, "Only", "Except")
	add("(...)", true, true, slices.Concat(outerFunctions, []string{"AnyOf", "AllOf", "Not"})...)
	add("(...)", true, false, relationNames()...)
	return list
}

// PredefinedTraits returns the traits of ops.
func PredefinedTraits() (list []Predefined) {
	for name, t := range traits {
		list = append(list, Predefined{Name: name, Usage: t.usage})
	}
	return list
}

// FormatDirectives returns the names that formats can use.
func FormatDirectives() []string { return slices.Clone(directives) }

// LanePrimitives returns, each with its parameters, the forms that eval has besides the evaluator's primitives.
func LanePrimitives() (usages []string) {
	for name, params := range specialForms {
		usages = append(usages, name+"("+params+")")
	}
	return usages
}

// FunctionFields returns the constraint of each field that the trait Function adds.
func FunctionFields() map[string]string {
	fields := map[string]string{"body": "AnyRegion"}
	for _, parts := range functionAttrs {
		fields[parts[0]] = parts[1]
	}
	return fields
}

func (u *Universe) isInView(s diag.Str) bool { return u.InView == nil || u.InView(s.Pos.File) }

// opsInView returns the ops to resolve at once. Out of view, those are the ones
// that make constants, and the first that names each family in view.
func (r *resolver) opsInView() (ops spec.Map[spec.Op]) {
	u := r.universe
	if u.InView == nil {
		return r.file.Ops
	}
	amended, tried := map[string]bool{}, map[string]bool{}
	for _, entry := range r.file.Amend.Ops {
		amended[entry.Name.Text] = u.isInView(entry.Name)
	}
	r.unseen = map[string]spec.Named[spec.Op]{}
	for _, entry := range r.file.Ops {
		isNeeded := u.isInView(entry.Name) || amended[entry.Name.Text] || r.isConstantLike(entry.Value)
		for _, family := range entry.Value.Family {
			home := r.families[family.Text]
			isNeeded = isNeeded || home != nil && u.isInView(home.name) && !tried[family.Text]
			tried[family.Text] = true
		}
		if isNeeded {
			ops = append(ops, entry)
		} else {
			r.unseen[entry.Name.Text] = entry
		}
	}
	return ops
}

func (r *resolver) isConstantLike(op spec.Op) bool {
	return slices.ContainsFunc(r.withFamilies(op, "").Traits, func(t diag.Str) bool { return strings.HasSuffix(t.Text, "ConstantLike") })
}

// op returns the one with a mnemonic, or nil if there is none yet.
func (r *resolver) op(mnemonic string) *Op {
	if entry, isUnseen := r.unseen[mnemonic]; isUnseen {
		delete(r.unseen, mnemonic)
		r.resolveOp(entry)
	}
	return r.ops[mnemonic]
}

// leaveOutUnseen drops what is costly to check, if no other part of a spec depends on it.
func (o *opResolver) leaveOutUnseen() {
	s, u := o.spec, o.universe
	s.Requires = slices.DeleteFunc(s.Requires, func(c spec.Condition) bool { return !u.isInView(c.Check) })
	if len(s.Compute) > 0 && s.Eval == nil && !u.isInView(s.Compute[0]) {
		s.Compute = nil
	}
}

// FileCache keeps files as they were last read. Only one Universe may use them at a time.
type FileCache struct{ files map[string]*parsedFile }

// Prepare has a module that is not yet in use take the files that have not changed from the cache.
func (c *FileCache) Prepare(m *Module) {
	kept := map[string]*parsedFile{}
	m.files = map[string][]*parsedFile{}
	for _, file := range m.Files {
		f := c.files[file.Name]
		if f == nil || !bytes.Equal(f.Data, file.Data) {
			f = &parsedFile{SpecFile: file}
		}
		kept[file.Name] = f
		name := f.dialect(m.ByPath)
		m.files[name] = append(m.files[name], f)
	}
	c.files = kept
}
