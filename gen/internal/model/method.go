package model

// This file resolves the methods of interfaces.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/formulate"
	"github.com/opgen/opgen/gen/internal/spec"
)

// methodKinds has what a formula must give for each Go type.
var methodKinds = map[string]formulate.Kind{"int64": formulate.Int, "bool": formulate.Bool, "ir.Type": formulate.Type | formulate.Value}

func (r *resolver) resolveMethod(i *Interface, entry spec.Named[spec.Method]) {
	s := entry.Value
	item, isList := strings.CutPrefix(strings.TrimSuffix(s.Type.Text, ")"), "List(")
	m := &Method{Name: entry.Name.Text, Summary: s.Summary.Text, Written: s.Type.Text, Item: strings.Replace(item, "Type", "ir.Type", 1), IsList: isList, usual: s.Is}
	r.checkIdentifier(entry.Name)
	m.GoName = r.goName(entry.Name, s.GoName, exportedName)
	r.checkMethodName(&Field{Name: m.Name, GoName: m.GoName, pos: entry.Name.Pos})
	if s.Type.IsSet() && r.declareMethods(i.GoName, entry.Name.Pos, m.GoName) {
		i.Methods = append(i.Methods, m)
	}
}

// Results returns the Go results of the method.
func (m *Method) Results() string {
	if m.IsList {
		return "([]" + m.Item + ", bool)"
	}
	return "(" + m.Item + ", bool)"
}

// addMethod gives the op a method, and the interface's let for it if it has none of its own.
func (o *opResolver) addMethod(m *Method, pos diag.Pos) {
	if slices.ContainsFunc(o.Methods, func(other OpMethod) bool { return other.GoName == m.GoName && other.Results() == m.Results() }) {
		return
	}
	o.Methods = append(o.Methods, OpMethod{Method: m, pos: pos})
	if m.usual.IsSet() && !slices.ContainsFunc(o.spec.Let, func(l spec.Named[diag.Str]) bool { return l.Name.Text == m.Name }) {
		o.spec.Let = append(slices.Clip(o.spec.Let), spec.Named[diag.Str]{Name: diag.Str{Text: m.Name, Pos: m.usual.Pos}, Value: m.usual})
	}
}

// resolveMethods finds what gives each method its value. unit is nil if the op has no formulas.
func (o *opResolver) resolveMethods(unit *formulate.Unit) {
	for i := range o.Methods {
		m := &o.Methods[i]
		var let *formulate.Formula
		if unit != nil {
			let, m.Let = unit.Let(m.Name)
		}
		if let == nil {
			name := strings.ToLower(m.GoName[:1]) + m.GoName[1:] + "Of%"
			m.Hook = hookForm{"Method", name, "op %", m.Results()}.hook(o.GoName+"Op", o.GoName+"Op", m.pos)
			o.addHook(new([]*Hook), m.Hook)
			continue
		}
		want := formulate.Sort{Kind: methodKinds[m.Item]}
		if m.IsList {
			want = formulate.ListOf(want)
		}
		if !let.Sort.Fits(want) {
			o.errorf(m.pos, "the method '%s' returns %s, but the let of that name is %v; %s", m.Name, m.Written, let.Sort, formulate.Advice(let.Sort, want))
		}
	}
}
