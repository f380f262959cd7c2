package model

// This file resolves the fields of an op.

import (
	"slices"
	"strconv"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

func (o *opResolver) field(name string) *Field {
	if i := slices.IndexFunc(o.Fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return o.Fields[i]
	}
	return nil
}

// FieldsOf returns the fields of one part.
func (op *Op) FieldsOf(part table.Part) []*Field {
	return slices.DeleteFunc(slices.Clone(op.Fields), func(f *Field) bool { return f.Ref.Part != part })
}

func (op *Op) fieldAt(ref table.Ref) *Field {
	return op.Fields[slices.IndexFunc(op.Fields, func(f *Field) bool { return f.Ref == ref })]
}

// findField resolves a name that must be a field of one of the given parts.
func (o *opResolver) findField(name string, pos diag.Pos, parts ...table.Part) *Field {
	var known []string
	for _, f := range o.Fields {
		if slices.Contains(parts, f.Ref.Part) && f.Name == name {
			return f
		} else if slices.Contains(parts, f.Ref.Part) {
			known = append(known, f.Name)
		}
	}
	if f := o.field(name); f != nil {
		o.errorf(pos, "'%s' is a field of the wrong kind: this needs one of the op's %ss", name, parts[0])
	} else {
		o.errorf(pos, "'%s' has no field '%s'; %s", o.Mnemonic, name, diag.Suggest(name, known, "declare it"))
	}
	return nil
}

func (o *opResolver) resolveFields() {
	s, t := o.spec, o.Table
	add := func(entry spec.Named[spec.Field], part table.Part, index int) (*Field, *expr.Node) {
		f, n := o.newField(entry, table.Ref{Part: part, Index: index})
		if first := o.field(f.Name); first != nil {
			o.errorf(f.pos, "the field '%s' is also at %v; rename one", f.Name, first.pos)
			f.GoName += strconv.Itoa(len(o.Fields)) // one message is enough
		}
		o.Fields = append(o.Fields, f)
		return f, n
	}
	for i, entry := range s.Operands {
		f, n := add(entry, table.Operand, i)
		t.Operands = append(t.Operands, o.valueField(f, n, entry.Value))
	}
	for i, entry := range s.Attributes {
		f, n := add(entry, table.Attribute, i)
		n, optional := unwrap(n, "Optional")
		c := o.evaluate(n)
		if c != nil && c.isType {
			o.wrongDomain(n, false)
			c = nil
		}
		attr := o.attribute(f, entry.Value, n, c, optional)
		attr.Property = o.property(entry.Value.Property, c, optional)
		t.Attrs = append(t.Attrs, attr)
	}
	for i, entry := range s.Results {
		f, n := add(entry, table.Result, i)
		t.Results = append(t.Results, o.valueField(f, n, entry.Value))
	}
	for i, entry := range s.Successors {
		like := spec.Field{Type: entry.Value.Type, Summary: entry.Value.Summary, GoName: entry.Value.GoName}
		f, n := add(spec.Named[spec.Field]{Name: entry.Name, Value: like}, table.Successor, i)
		t.Successors = append(t.Successors, o.successorField(f, n, entry.Value.Operands))
	}
	for i, entry := range s.Regions {
		like := spec.Field{Type: entry.Value.Type, Summary: entry.Value.Summary, GoName: entry.Value.GoName}
		f, n := add(spec.Named[spec.Field]{Name: entry.Name, Value: like}, table.Region, i)
		t.Regions = append(t.Regions, o.regionField(f, n))
		o.pending = append(o.pending, func() { o.regionContents(f, entry.Value) })
	}
	for _, resolve := range o.pending {
		resolve()
	}
}

// valueField resolves an operand or a result.
func (o *opResolver) valueField(f *Field, n *expr.Node, s spec.Field) table.Field {
	n, f.Skippable = unwrap(n, "Optional")
	n, variadic := unwrap(n, "Variadic")
	n, nested := unwrap(n, "Variadic")
	field := table.Field{Name: f.Name}
	switch {
	case nested && f.Ref.Part == table.Result:
		o.errorf(n.Pos(), "only operands can be lists of lists; remove one Variadic")
	case nested:
		f.Arity, field.Sizes = table.Nested, f.Name+"_sizes"
		if s.Sizes.IsSet() {
			field.Sizes = s.Sizes.Text
		}
	case s.Sizes.IsSet():
		o.errorf(s.Sizes.Pos, "'sizes' is for Variadic(Variadic(...)); remove it")
	case variadic:
		f.Arity = table.Variadic
	case f.Skippable:
		f.Arity = table.Optional
	}
	field.Arity = f.Arity
	if n == nil {
		return field
	}
	parts, written := []*constraint{predefined("AnyType")}, ""
	for _, part := range conjuncts(n) {
		if isRelation(part) {
			o.pending = append(o.pending, func() { o.relate(f, part) })
			continue
		}
		c := o.evaluate(part)
		if c != nil && !c.isType {
			o.wrongDomain(part, true)
			c = nil
		}
		if written == "" {
			parts, written = []*constraint{c}, part.String()
		} else {
			parts, written = append(parts, c), written+" & "+part.String()
		}
	}
	f.constraint = o.satisfiable(n, o.combined(n, table.AllOf, parts))
	if f.constraint != nil {
		field.Constraint, f.HasLanes = described(f.constraint, written), f.constraint.lanes && f.Arity == table.Single
	}
	return field
}

func conjuncts(n *expr.Node) []*expr.Node {
	if n.Is(expr.Operator, "&") && len(n.Args) == 2 {
		return append(conjuncts(n.Args[0]), conjuncts(n.Args[1])...)
	}
	return []*expr.Node{n}
}

// unwrapVariadic notes Variadic(...) on a region or successor.
func (o *opResolver) unwrapVariadic(f *Field, n *expr.Node) *expr.Node {
	n, variadic := unwrap(n, "Variadic")
	if variadic {
		if slices.ContainsFunc(o.FieldsOf(f.Ref.Part), func(other *Field) bool { return other.Arity == table.Variadic }) {
			o.errorf(f.pos, "an op can have only one variadic %s; merge them", f.Ref.Part)
		}
		f.Arity = table.Variadic
	}
	return n
}

func (o *opResolver) successorField(f *Field, n *expr.Node, operands diag.Str) table.Field {
	n = o.unwrapVariadic(f, n)
	if n != nil && !n.Is(expr.Name, "AnySuccessor") {
		o.errorf(n.Pos(), "'%v' is not a successor; use AnySuccessor or Variadic(AnySuccessor)", n)
	}
	if operands.IsSet() {
		passed := o.findField(operands.Text, operands.Pos, table.Operand)
		if passed != nil && (passed.Arity == table.Nested) != (f.Arity == table.Variadic) {
			o.errorf(operands.Pos, "a variadic successor takes Variadic(Variadic(...)) operands, and a single one does not; change '%s'", passed.Name)
		}
	}
	return table.Field{Name: f.Name, Arity: f.Arity, Forwards: operands.Text}
}

// addSizeAttrs gives the op a slot for each list of sizes that it needs.
func (o *opResolver) addSizeAttrs() {
	add := func(name string) {
		if f := o.field(name); f != nil || slices.ContainsFunc(o.Table.Attrs, func(a table.Attr) bool { return a.Name == name }) {
			o.errorf(o.pos, "opgen keeps sizes in the attribute '%s' itself; remove or rename the field of that name", name)
		}
		o.Table.Attrs = append(o.Table.Attrs, table.Attr{Name: name})
	}
	for _, f := range o.Table.Operands {
		if f.Arity == table.Nested {
			add(f.Sizes)
		}
	}
	for _, list := range []struct {
		part       table.Part
		word, attr string
	}{{table.Operand, "Operand", ir.SegmentSizesAttr}, {table.Result, "Result", table.ResultSizesAttr}} {
		varying := slices.DeleteFunc(o.FieldsOf(list.part), func(f *Field) bool { return f.Arity == table.Single })
		if o.has("AttrSized"+list.word+"Segments") || len(varying) > 1 && !o.has("SameVariadic"+list.word+"Size") || o.field(list.attr) != nil {
			add(list.attr)
		}
	}
}

func (o *opResolver) hasSizes(attr string) bool {
	return slices.ContainsFunc(o.Table.Attrs, func(a table.Attr) bool { return a.Name == attr })
}
