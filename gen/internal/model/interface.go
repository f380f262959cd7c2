package model

// This file resolves interfaces, and checks the ops that list them.

import (
	"reflect"
	"slices"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
)

func (r *resolver) declareInterfaces() {
	for _, entry := range r.file.Interfaces {
		r.interfaces[entry.Name.Text] = &lazy[*Interface]{name: entry.Name, resolve: func() *Interface { return r.resolveInterface(entry) }}
	}
}

func (r *resolver) findInterface(name string, file *diag.File, pos func() diag.Pos) (i *Interface, found bool, known []string) {
	i, found, others := lookup(r, func(r *resolver) map[string]*lazy[*Interface] { return r.interfaces }, name, file, pos)
	if found {
		return i, true, nil
	}
	return nil, false, others()
}

func (r *resolver) resolveInterface(entry spec.Named[spec.Interface]) *Interface {
	s := entry.Value
	i := &Interface{Doc: docOf(s.Text), Dialect: r.Dialect, GoName: entry.Name.Text, traits: s.Traits}
	if !exportedName.MatchString(i.GoName) {
		r.errorf(entry.Name.Pos, "'%s' cannot name an interface; use an exported Go name", i.GoName)
	}
	for _, name := range s.Extends {
		if base, found, known := r.findInterface(name.Text, name.Pos.File, at(name)); !found {
			r.errorf(name.Pos, "unknown interface '%s'; %s", name.Text, diag.Suggest(name.Text, known, "define it under 'interfaces'"))
		} else if base != nil {
			i.Extends = append(i.Extends, base)
		}
	}
	draft := r.newOpResolver(entry.Name, &family{Op: spec.Op{Fields: s.Fields}})
	draft.resolveFields()
	i.Fields, i.regions = draft.Fields, draft.Table.Regions
	for _, f := range draft.typeFormulas {
		r.errorf(f.call.Pos(), "an interface cannot give '%s' a type; move %s to its ops, or to a family", f.target.Name, f.call.Text)
	}
	for _, f := range draft.FieldsOf(table.Region) {
		if region := i.regions[f.Ref.Index]; region.Arguments != nil || region.Terminator != "" || region.Yields != nil {
			r.errorf(f.pos, "an interface can say only how many blocks '%s' has; move the rest to its ops, or to a family", f.Name)
		}
	}
	if !r.declare(i.GoName, entry.Name.Pos) {
		return i
	}
	r.declareMethods(i.GoName, entry.Name.Pos, "Operation", "Is"+i.GoName)
	for _, f := range i.Fields {
		r.checkMethodName(f)
		r.declareMethods(i.GoName, f.pos, f.GoName)
	}
	for _, method := range s.Methods {
		r.resolveMethod(i, method)
	}
	shapes := map[string]*Field{}
	parts := i.withBases(nil)
	for _, part := range parts {
		for _, f := range part.Fields {
			if slices.ContainsFunc(parts, func(other *Interface) bool { return other != part && f.GoName == "Is"+other.GoName }) {
				r.errorf(f.pos, "the method %s also marks an interface that is part of %s; add a go_name", f.GoName, i.GoName)
			}
			if other := shapes[f.GoName]; other != nil && !sameAccessor(f, other) {
				r.errorf(entry.Name.Pos, "'%s' has different Go types at %v and %v; make them agree", f.Name, other.pos, f.pos)
			}
			shapes[f.GoName] = f
		}
	}
	return i
}

// withBases adds i and all that it extends to a list, each once.
func (i *Interface) withBases(list []*Interface) []*Interface {
	if slices.Contains(list, i) {
		return list
	}
	list = append(list, i)
	for _, base := range i.Extends {
		list = base.withBases(list)
	}
	return list
}

func sameAccessor(a, b *Field) bool {
	return a.Ref.Part == b.Ref.Part && a.Arity == b.Arity && a.GoName == b.GoName &&
		a.CanBeCleared() == b.CanBeCleared() && reflect.DeepEqual(a.Value.shape(), b.Value.shape())
}

// shape returns what decides the Go type of a value.
func (v Value) shape() []GoType {
	switch v.Kind {
	case ListValue:
		return append(v.Element.shape(), GoType{})
	case IntsValue:
		return []GoType{v.Go, {}}
	}
	return []GoType{v.Go}
}

// implement makes the op meet an interface's constraints, and take its traits.
func (o *opResolver) implement(implemented *Interface, pos diag.Pos) {
	known := len(o.Interfaces)
	o.Interfaces = implemented.withBases(o.Interfaces)
	for _, i := range slices.Clone(o.Interfaces[known:]) {
		for _, want := range i.Fields {
			f := o.field(want.Name)
			switch {
			case f == nil || !f.isUnresolved() && !want.isUnresolved() && !sameAccessor(f, want) || f.Ref.Part != want.Ref.Part:
				o.errorf(pos, "%s needs the %s '%s: %s' in '%s'; declare it so", i.GoName, want.Ref.Part, want.Name, want.Written, o.Mnemonic)
			case f.Ref.Part == table.Region:
				o.restrictBlocks(f, i.regions[want.Ref.Index], pos)
			case f.constraint != nil && want.constraint != nil:
				o.restrict(f, want, pos)
			}
		}
		for _, m := range i.Methods {
			o.addMethod(m, pos)
		}
		for _, trait := range i.traits {
			o.applyTrait(trait, i)
		}
	}
}

func (o *opResolver) restrict(f, by *Field, pos diag.Pos) {
	if allowsAll(by.constraint.test) || reflect.DeepEqual(f.constraint.test, by.constraint.test) {
		return
	}
	both := *f.constraint
	both.test, both.summary = allOf(both.test, by.constraint.test), ""
	if !o.mayHold(both.test) {
		o.errorf(pos, "'%s' cannot be both %s and %s, as the interface needs; change its constraint", f.Name, f.Written, by.Written)
	}
	f.constraint = &both
	if test := described(&both, f.Written+" that is also "+by.Written); f.Ref.Part == table.Attribute {
		o.Table.Attrs[f.Ref.Index].Constraint = test
	} else {
		o.Table.Fields(f.Ref.Part)[f.Ref.Index].Constraint = test
	}
}
