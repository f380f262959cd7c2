package model

// This file binds an op's format to its fields, and checks that it leaves none out.

import (
	"slices"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// opFormat records what a format writes.
type opFormat struct {
	*opResolver
	values, types map[table.Ref]bool
	dicts         int
}

func (o *opResolver) resolveFormat(s diag.Str) {
	before := o.mistakes()
	elements, ok := o.parseFormat(s)
	if !ok {
		return
	}
	walk(elements, o.spellOutIdioms)
	f := &opFormat{opResolver: o, values: map[table.Ref]bool{}, types: map[table.Ref]bool{}}
	walk(elements, f.bind)
	if o.mistakes() > before {
		return
	}
	o.checkPlacement(elements, nil)
	if !slices.ContainsFunc(o.Fields, (*Field).isUnresolved) {
		o.checkIdioms(elements)
	}
	walk(elements, func(e *element) {
		if e.Kind == table.Custom {
			o.checkIndexList(e)
			o.addDirective(e, true, directiveArgument)
		}
	})
	f.checkComplete(s.Pos)
	if o.mistakes() > before || slices.ContainsFunc(o.Fields, (*Field).isUnresolved) {
		return
	}
	(&spacer{inOp: true, wantSpace: true}).sequence(elements)
	if !o.spec.AmbiguousFormat.Value {
		o.checkLookahead(elements, endOfOp(o.Table.Traits&ir.Terminator != 0))
	}
	o.Table.Doubtful = o.spec.AmbiguousFormat.Value || o.isDoubtful(elements)
	o.Table.Format = tableOf(elements)
	if len(elements) == 0 {
		o.Table.Format = []table.Element{{Kind: table.Whitespace}}
	}
}

// isUnresolved reports whether the field's constraint had a mistake.
func (f *Field) isUnresolved() bool {
	return f.constraint == nil && f.Ref.Part != table.Region && f.Ref.Part != table.Successor
}

func (f *opFormat) bind(e *element) {
	switch e.Kind {
	case table.AttrDict, table.AttrDictWithKeyword:
		if !e.Input {
			f.dicts++
			if f.dicts > 1 {
				f.errorf(e.pos(), "the format already has an attr-dict; remove one")
			}
		}
	case table.Params, table.Struct:
		f.errorf(e.pos(), "%s is for types and attributes; name the op's fields instead", e.Kind)
	case table.Variable:
		f.bindField(e, f.values, "written", table.Operand, table.Attribute, table.Region, table.Successor)
	case table.TypeDirective:
		f.bindField(e, f.types, "given its type", table.Operand, table.Result)
		if e.field != nil && e.field.IsLone() && e.field.constraint != nil && e.field.constraint.def != nil {
			e.Text = e.field.constraint.def.Name
		}
	}
}

func (f *opFormat) bindField(e *element, seen map[table.Ref]bool, verb string, parts ...table.Part) {
	var fields []*Field
	e.inOp = true
	switch part := table.Part(e.name); {
	case e.whole && slices.Contains(parts, part):
		e.Ref, fields = table.Ref{Part: part, Index: table.All}, f.FieldsOf(part)
		e.neverEmpty = slices.ContainsFunc(fields, func(f *Field) bool { return f.Arity == table.Single })
		if sizes := map[table.Part]string{table.Operand: ir.SegmentSizesAttr, table.Result: table.ResultSizesAttr}[part]; f.hasSizes(sizes) && (part == table.Result || e.Kind == table.Variable) ||
			e.Kind == table.Variable && slices.ContainsFunc(fields, func(f *Field) bool { return f.Arity == table.Nested }) {
			f.errorf(e.pos(), "'%ss' cannot be divided among the op's lists when read; name each field instead", part)
		}
	case e.whole || e.Kind == table.Variable && f.field(e.name) != nil && f.field(e.name).Ref.Part == table.Result:
		f.errorf(e.pos(), "only operands and results have types, and results have nothing else; write type($name) for a result")
	default:
		e.field = f.findField(e.name, e.pos(), parts...)
		if e.field != nil {
			e.Ref, fields = e.field.Ref, []*Field{e.field}
		}
	}
	for _, field := range fields {
		if e.Input && !seen[field.Ref] {
			f.errorf(e.pos(), "ref needs '%s' to have been read already; move it earlier", field.Name)
		} else if !e.Input && seen[field.Ref] {
			f.errorf(e.pos(), "'%s' has already been %s; remove one mention", field.Name, verb)
		}
		seen[field.Ref] = true
	}
}

func (f *opFormat) checkComplete(pos diag.Pos) {
	if f.dicts == 0 {
		f.errorf(pos, "the format has no attr-dict, so other attributes would be lost; add it")
	}
	resultsWritten := slices.ContainsFunc(f.FieldsOf(table.Result), func(result *Field) bool { return f.types[result.Ref] })
	byHook := hasRole(f.Op.Hooks, "Infer") && !resultsWritten
	f.Table.FormatInfer = f.plan(f.types, f.lateEdges...)
	for _, field := range f.Fields {
		part := field.Ref.Part
		switch {
		case part != table.Attribute && part != table.Result && !f.values[field.Ref]:
			f.errorf(pos, "the format leaves out the %s '%s'; add $%s", part, field.Name, field.Name)
		case (part == table.Operand || part == table.Result && !byHook) && !f.types[field.Ref] && !f.hadMistakes:
			f.errorf(pos, "the type of '%s' cannot be inferred; add type($%s), or relate it to another field", field.Name, field.Name)
		}
	}
}

func (o *opResolver) checkIndexList(e *element) {
	if e.Text != table.DynamicIndexList {
		return
	}
	isArray := func(arg *element, scalar string) bool {
		return arg.field != nil && !arg.Input && arg.field.constraint != nil && arg.field.constraint.codec == table.Codec{Kind: table.NumbersValue, Name: scalar}
	}
	valid := len(e.then) >= 2 && e.then[0].Kind == table.Variable && e.then[0].field != nil && !e.then[0].Input &&
		e.then[0].Ref.Part == table.Operand && e.then[0].field.Arity == table.Variadic && isArray(e.then[1], "i64")
	for _, arg := range e.then[min(2, len(e.then)):] {
		valid = valid && (isArray(arg, "i1") || arg.Kind == table.TypeDirective && arg.field == e.then[0].field && !arg.Input ||
			arg.Kind == table.Literal && slices.Contains([]string{"[]", "()", "<>", "{}"}, arg.Text))
	}
	if !valid {
		o.errorf(e.pos(), `DynamicIndexList takes variadic operands and a DenseI64ArrayAttr, then optionally a DenseBoolArrayAttr, type(...) of the operands and brackets such as "()"; correct the arguments`)
	}
}

// directiveArgument gives the Go types in which hooks get an argument.
func directiveArgument(e *element) (name, parseType, printType string) {
	switch e.Kind {
	case table.Literal:
		return "literal", "string", "string"
	case table.AttrDict:
		return "attrs", "*ir.OpState", "[]string"
	}
	name = e.name
	parseType = map[table.Part]string{table.Operand: "text.Operand", table.Attribute: "ir.Attribute", table.Region: "*ir.Region", table.Successor: "*ir.Block"}[e.Ref.Part]
	if e.Kind == table.TypeDirective {
		name, parseType = name+"Type", "ir.Type"
	}
	printType = parseType
	if parseType == "text.Operand" {
		printType = "*ir.Value"
	}
	lists := "[]"
	if e.field != nil && (e.field.Arity == table.Single || e.Ref.Part == table.Attribute) {
		lists = ""
	} else if e.field != nil && e.field.Arity == table.Nested && !e.Input {
		lists = "[][]"
	}
	if e.Input {
		return name, lists + parseType, lists + printType
	}
	return name, "*" + lists + parseType, lists + printType
}
