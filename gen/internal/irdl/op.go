package irdl

// This file writes an op: its fields, and the relations that shared variables can say.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

type opDefinition struct {
	*definition
	*table.Op
	source *model.Op
	// needs has what each field must meet besides its own constraint.
	needs map[table.Ref][]*term
}

func (s *Set) opText(op namedOp, warnings *diag.List) string {
	o := &opDefinition{&definition{Set: s, isOp: true}, op.Table, op.Op, map[table.Ref][]*term{}}
	o.noteName(op.Mnemonic, op.name)
	for _, relation := range o.Relations {
		o.relate(relation)
	}
	for _, check := range o.Checks {
		o.check(check)
	}
	arguments := o.regionArguments()
	o.valueFields(table.Operand)
	o.valueFields(table.Result)
	o.attributes()
	o.regions(arguments)
	o.noteTraits()
	o.ignoreConditions(op.Conditions, op.Hooks)
	o.warn(warnings, op.Pos(), o.Name)
	return block("irdl.operation", op.name, o.body.String())
}

func (o *opDefinition) constraintOf(ref table.Ref) *table.Constraint {
	if ref.Part == table.Attribute {
		return o.Attrs[ref.Index].Constraint
	}
	return o.Fields(ref.Part)[ref.Index].Constraint
}

func (o *opDefinition) hasConjunct(ref table.Ref, matches func(*table.Constraint) bool) bool {
	c := o.constraintOf(ref)
	return c != nil && slices.ContainsFunc(conjuncts(c), matches)
}

// isRequired reports whether an attribute is always written. IRDL has no other kind.
func isRequired(a table.Attr) bool { return !a.Optional && a.Default == "" }

// isTyped reports whether IRDL sees the type of a field.
func (o *opDefinition) isTyped(ref table.Ref) bool {
	return ref.Part != table.Attribute || isRequired(o.Attrs[ref.Index]) && o.hasConjunct(ref, isClass("type attr"))
}

// bind returns a term that only the types of an expression meet, or nil if there can be none.
func (o *opDefinition) bind(e table.TypeExpr) *term {
	switch {
	case e.Kind == table.LiteralType && isBuiltin(e.Name):
		return is(e.Name)
	case e.Kind == table.LiteralType:
		name := strings.TrimSuffix(strings.Replace(e.Name, "<", ".", 1), ">")
		return o.defined(name)
	case e.Kind == table.TypeOf && o.isTyped(e.Ref):
		shared := variable()
		o.needs[e.Ref] = append(o.needs[e.Ref], shared)
		return shared
	case e.Kind == table.ParamOf && e.Args[0].Kind == table.TypeOf && o.isTyped(e.Args[0].Ref):
		return o.bindParameter(e.Args[0].Ref, e.Name)
	}
	return nil
}

func (o *opDefinition) bindParameter(owner table.Ref, name string) *term {
	if o.constraintOf(owner) == nil {
		return nil
	}
	for _, part := range conjuncts(o.constraintOf(owner)) {
		e, found := o.entities["!"+part.Name]
		if part.Kind != table.Defined || !found {
			continue
		}
		i := slices.IndexFunc(e.Table.Params, func(p table.Attr) bool { return p.Name == name })
		if i < 0 || e.Table.Params[i].Optional || e.Params[i].Value.Kind != model.TypeValue {
			return nil
		}
		pattern := o.defined("!" + part.Name)
		pattern.args[i] = variable()
		o.needs[owner] = append(o.needs[owner], pattern)
		return pattern.args[i]
	}
	return nil
}

func (o *opDefinition) relate(r table.Relation) {
	t := o.bind(r.From)
	switch {
	case t == nil:
		o.ignoresf("how the type of '%s' follows from other fields", o.FieldName(r.Target))
		return
	case r.Pairwise:
		o.ignoresf("how many values '%s' has", o.FieldName(r.Target))
	}
	o.needs[r.Target] = append(o.needs[r.Target], t)
}

// expand replaces a reference to all fields of a part by one to each.
func (o *opDefinition) expand(refs []table.Ref) (fields []table.Ref) {
	for _, ref := range refs {
		if ref.Index != table.All {
			fields = append(fields, ref)
			continue
		}
		for i := range o.Fields(ref.Part) {
			fields = append(fields, table.Ref{Part: ref.Part, Index: i})
		}
	}
	return fields
}

func (o *opDefinition) check(c table.Check) {
	var names []string
	for _, ref := range c.Refs {
		names = append(names, o.FieldName(ref))
	}
	fields := strings.Join(names, " and ")
	switch c.Kind {
	case table.SameType, table.CompatibleType:
		o.share(c.Kind, o.expand(c.Refs))
	case table.HasParent:
		o.ignoresf("that it is directly inside '%s'", strings.Join(c.Names, "' or '"))
	case table.NoRegionArguments:
	case table.ReturnsFromFunction, table.YieldsToParent:
		o.ignoresf("that its operands suit its parent")
	case table.CallsFunction, table.RefersTo:
		o.ignoresf("what '%s' refers to", names[0])
	case table.Widens:
		o.ignoresf("that '%s' is wider than '%s'", names[1], names[0])
	default:
		o.ignoresf("that %s have the same %s", fields, c.Kind)
	}
}

// share gives some fields one type.
func (o *opDefinition) share(kind table.CheckKind, fields []table.Ref) {
	shared := variable()
	for _, ref := range fields {
		if o.isTyped(ref) {
			o.needs[ref] = append(o.needs[ref], shared)
		} else {
			o.ignoresf("the type of '%s'", o.FieldName(ref))
		}
	}
	// IRDL cannot leave tensors out of the comparison, and without it would compare nothing.
	if kind == table.CompatibleType && o.mayDiffer(fields) {
		o.refusesf("operands whose types differ only in dynamic sizes")
	}
}

// mayDiffer reports whether compatible types of some fields need not be equal.
// A result always has the type that a builder gives it.
func (o *opDefinition) mayDiffer(fields []table.Ref) bool {
	free := slices.DeleteFunc(slices.Clone(fields), func(ref table.Ref) bool {
		return slices.ContainsFunc(o.Infer, func(r table.Relation) bool { return r.Target == ref })
	})
	isMany := func(ref table.Ref) bool { return o.Arity(ref) == table.Variadic || o.Arity(ref) == table.Nested }
	return slices.ContainsFunc(fields, o.mayBeDynamic) && (len(free) > 1 || slices.ContainsFunc(free, isMany))
}

// mayBeDynamic reports whether a field may be a tensor or a memref with a dynamic size.
func (o *opDefinition) mayBeDynamic(ref table.Ref) bool {
	return admitsDynamic(o.constraintOf(ref))
}

func admitsDynamic(c *table.Constraint) bool {
	if c == nil {
		return true
	}
	switch c.Kind {
	case table.AllOf:
		return !slices.ContainsFunc(c.Args, func(part *table.Constraint) bool { return !admitsDynamic(part) })
	case table.AnyOf:
		return slices.ContainsFunc(c.Args, admitsDynamic)
	case table.Builtin:
		return slices.Contains([]string{"tensor", "memref", "shaped", "ranked"}, c.Name)
	case table.ExactType:
		return strings.ContainsAny(c.Name, "?*")
	}
	return c.Kind != table.Width && c.Kind != table.Elements
}

var variadicity = map[table.Arity]string{table.Optional: "optional ", table.Variadic: "variadic ", table.Nested: "variadic "}

func (o *opDefinition) valueFields(part table.Part) {
	fields := o.Fields(part)
	names := validNames(fields, func(f table.Field) string { return f.Name })
	var items []string
	for i, f := range fields {
		own, exact := o.approximate(f.Constraint, true)
		if !exact {
			o.ignoreConstraint(f.Name, f.Constraint)
		}
		ref := table.Ref{Part: part, Index: i}
		if (f.Arity == table.Variadic || f.Arity == table.Nested) && !o.isUniform(ref) {
			o.refusesf("different types within '%s'", f.Name)
		}
		if f.Arity == table.Nested {
			o.ignoresf("'%s'", f.Sizes)
		}
		whole := both(append([]*term{own}, o.needs[ref]...)...)
		items = append(items, identifier(names[i])+": "+variadicity[f.Arity]+o.value(whole))
	}
	o.list("irdl."+string(part)+"s(", items, ")")
	if lacksSizes(o.Op, part) {
		o.ignoresf("that its lists of %ss are equally long", part)
	}
}

// isUniform reports whether the spec gives all values of a list one type, as IRDL always does.
func (o *opDefinition) isUniform(ref table.Ref) bool {
	fromOne := func(r table.Relation) bool {
		if r.Pairwise {
			return r.Target == ref && r.From.Kind == table.TypeOf && o.hasConjunct(r.From.Ref, isKind(table.ExactType))
		}
		return r.Target == ref && o.isAlwaysThere(r.From)
	}
	shares := func(c table.Check) bool {
		return (c.Kind == table.SameType || c.Kind == table.CompatibleType) && slices.Contains(o.expand(c.Refs), ref)
	}
	return o.hasConjunct(ref, isKind(table.ExactType)) || slices.ContainsFunc(o.Relations, fromOne) || slices.ContainsFunc(o.Checks, shares)
}

// isAlwaysThere reports whether an expression gives exactly one type.
func (o *opDefinition) isAlwaysThere(e table.TypeExpr) bool {
	switch e.Kind {
	case table.TypeOf:
		return o.Arity(e.Ref) == table.Single
	case table.LiteralType:
		return true
	case table.ElementOf, table.WithElement:
		return o.isAlwaysThere(e.Args[0])
	}
	return false
}

func (o *opDefinition) attributes() {
	var items []string
	for _, f := range o.source.FieldsOf(table.Attribute) {
		a := o.Attrs[f.Ref.Index]
		own, exact := o.approximate(a.Constraint, false)
		if a.Constraint != nil && (!exact || !isRequired(a)) {
			o.ignoreConstraint(a.Name, a.Constraint)
		}
		if isRequired(a) {
			whole := both(append([]*term{own}, o.needs[f.Ref]...)...)
			items = append(items, quoted(a.Name)+" = "+o.value(whole))
		}
	}
	o.list("irdl.attributes {", items, "}")
}

// regionArguments returns, for each region whose arguments IRDL can count, a term for each.
func (o *opDefinition) regionArguments() map[int][]*term {
	takesNone := slices.ContainsFunc(o.Checks, func(c table.Check) bool { return c.Kind == table.NoRegionArguments })
	arguments := map[int][]*term{}
	for i, f := range o.Regions {
		switch {
		case takesNone || f.Arguments != nil && len(f.Arguments.Types) == 0:
			arguments[i] = nil
		case f.Arguments == nil:
		case f.MinBlocks == 0 || slices.ContainsFunc(f.Arguments.Types, func(e table.TypeExpr) bool { return !o.isAlwaysThere(e) }):
			o.ignoresf("the arguments of '%s'", f.Name)
		default:
			for _, e := range f.Arguments.Types {
				arguments[i] = append(arguments[i], o.bind(e))
			}
			if slices.Contains(arguments[i], nil) {
				o.ignoresf("the types of some arguments of '%s'", f.Name)
			}
		}
	}
	return arguments
}

func (o *opDefinition) regions(arguments map[int][]*term) {
	names := validNames(o.Regions, func(f table.Field) string { return f.Name })
	var items []string
	for i, f := range o.Regions {
		if f.Arity == table.Variadic {
			o.refusesf("any region in '%s'", f.Name)
			continue
		}
		text := "region"
		if terms, counted := arguments[i]; counted {
			text += "(" + o.valueList(terms) + ")"
		}
		most := f.MaxBlocks
		if o.Traits&ir.SingleBlock != 0 {
			most = 1
		}
		if most > 0 && f.MinBlocks == most {
			text += " with size " + strconv.Itoa(most)
		} else if most+f.MinBlocks > 0 {
			o.ignoresf("how many blocks '%s' has", f.Name)
		}
		if f.Terminator != "" || f.Yields != nil || o.Terminator != "" {
			o.ignoresf("how '%s' ends", f.Name)
		}
		items = append(items, fmt.Sprintf("%s: %s", identifier(names[i]), o.line(text)))
	}
	o.list("irdl.regions(", items, ")")
}

// checkedTraits are those that the verifier enforces. An op of IRDL has no traits.
var checkedTraits = []struct {
	trait ir.Trait
	name  string
}{
	{ir.Terminator, "Terminator"}, {ir.IsolatedFromAbove, "IsolatedFromAbove"}, {ir.Elementwise, "Elementwise"},
	{ir.SymbolTrait, "Symbol"}, {ir.SymbolTableTrait, "SymbolTable"},
}

func (o *opDefinition) noteTraits() {
	for _, t := range checkedTraits {
		if o.Traits&t.trait != 0 {
			o.ignoresf("the trait %s", t.name)
		}
	}
	if o.Function {
		o.ignoresf("the trait Function")
	}
	if o.Formulas != nil {
		for _, formula := range o.Formulas.Types {
			o.ignoresf("how the type of '%s' follows from other fields", o.FieldName(formula.Target))
		}
	}
	if len(o.Successors) > 0 {
		o.refusesf("successors")
	}
	if o.Traits&(ir.GraphRegions|ir.UnorderedRegions) != 0 {
		o.refusesf("uses that their definitions do not dominate")
	}
	if o.Traits&ir.SymbolTableTrait != 0 {
		o.refusesf("symbols of MLIR's own dialects directly inside it")
	}
}

var sizesAttr = map[table.Part]string{table.Operand: ir.SegmentSizesAttr, table.Result: table.ResultSizesAttr}

func countLists(fields []table.Field) (count int) {
	for _, f := range fields {
		if f.Arity != table.Single {
			count++
		}
	}
	return count
}

// lacksSizes reports whether an op has several lists of one length, for which IRDL needs sizes that it does not keep.
func lacksSizes(op *table.Op, part table.Part) bool {
	return countLists(op.Fields(part)) > 1 && !slices.ContainsFunc(op.Attrs, func(a table.Attr) bool { return a.Name == sizesAttr[part] })
}
