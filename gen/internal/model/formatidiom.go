package model

// This file checks the built-in directives that stand for what MLIR's dialects write in C++.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
)

// idiomUsage says what each directive of several fields takes.
var idiomUsage = map[table.ElementKind]string{
	table.CompactType:        "operands, and then single results",
	table.SelectType:         "a single operand, other operands, and then single results",
	table.ComplexType:        "operands, and then one single result",
	table.TupleType:          "variadic operands, and then one single result",
	table.PairwiseType:       "operands, and then variadic results",
	table.SemiFunctionalType: "one single operand, and then an optional or variadic result",
	table.TypedValue:         "a required attribute that has a type, and then a single result",
	table.SliceRanges:        "three required DenseI64ArrayAttrs: the starts, the limits and the strides",
	table.FloatFormat:        "two required integer attributes of up to 64 bits",
	table.Dimensions:         "one required DenseI64ArrayAttr, or required integer attributes of up to 64 bits",
	table.CommaAfter:         "one field of variadic operands",
	table.KeywordIf:          "a keyword in backticks, and then an optional result that can have one type only",
	table.CaseRegions:        "a required DenseI64ArrayAttr, and then variadic regions",
	table.Selection:          "a required DenseI64ArrayAttr, and then two UnitAttrs: that for except(...), and that for all",
	table.NamedOperands:      "variadic operands, a required array of strings, and then `:` or `=`",
}

// notationUsage says what each directive takes that changes how one attribute or parameter is written.
var notationUsage = map[string]string{
	"symbol":         "a string",
	"keyword":        "an enum, or an array of one that is not flags",
	"quoted":         "an enum",
	"elements":       "an ArrayOf(...) that holds no arrays",
	"dimension-list": "a DenseI64ArrayAttr, or an array or List of int64",
}

func idiomNames() (names []string) {
	for kind := range idiomUsage {
		names = append(names, string(kind))
	}
	for name := range notationUsage {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// idiom reads the arguments of a directive in idiomUsage. Where it needs a type, $x means type($x).
func (p *formatParser) idiom(e *element, kind table.ElementKind, args []*element) {
	e.Kind, e.then = kind, args
	for i, arg := range args {
		needsType := kind.WritesTypes() || i == 1 && (kind == table.TypedValue || kind == table.KeywordIf)
		if needsType && arg.Kind == table.Variable {
			arg.Kind = table.TypeDirective
		}
	}
}

// spellOutIdioms readies the directives that mean more in an op than the parser could know.
func (o *opResolver) spellOutIdioms(e *element) {
	if e.isShape {
		only := *e
		only.isShape, only.Anchor = false, false
		*e = element{Element: table.Element{Kind: table.Dimensions, Anchor: e.Anchor}, then: []*element{&only}, source: e.source, offset: e.offset}
	}
	if !e.Kind.WritesTypes() {
		return
	}
	var args []*element
	for _, arg := range e.then {
		part := table.Part(arg.name)
		if !arg.whole || part != table.Operand && part != table.Result {
			args = append(args, arg)
			continue
		}
		for _, f := range o.FieldsOf(part) {
			named := *arg
			named.name, named.whole = f.Name, false
			args = append(args, &named)
		}
	}
	e.then = args
}

// checkIdiom checks a directive whose arguments are bound. read has the fields that come before it.
func (o *opResolver) checkIdiom(e *element, read map[table.Ref]bool) {
	plain := !slices.ContainsFunc(e.then, func(arg *element) bool {
		return arg.Input || arg.Qualified || arg.notation != "" || arg.Kind != table.Literal && (arg.field == nil || arg.field.Arity == table.Nested)
	})
	if !plain || !o.suitsIdiom(e) {
		o.errorf(e.pos(), "%s takes %s; correct the arguments", e.Kind, idiomUsage[e.Kind])
		return
	}
	if e.Kind == table.KeywordIf {
		e.Text = e.then[1].field.constraint.exact()
	}
	for _, arg := range e.then {
		if e.Kind.WritesTypes() && arg.Ref.Part == table.Operand && arg.field.Arity != table.Single && !read[arg.Ref] {
			o.errorf(arg.pos(), "%s needs to know how many values '%s' has; write $%[2]s before it", e.Kind, arg.name)
		}
	}
}

// checkIdioms checks the built-in directives of an op's format, in the order in which they are read.
func (o *opResolver) checkIdioms(elements []*element) {
	read := map[table.Ref]bool{}
	walk(elements, func(e *element) {
		switch {
		case e.Kind.IsIdiom():
			o.checkIdiom(e, read)
		case e.Kind == table.Variable && e.whole:
			for _, f := range o.FieldsOf(e.Ref.Part) {
				read[f.Ref] = true
			}
		case e.Kind == table.Variable:
			read[e.Ref] = true
		}
		o.resolveNotation(e)
	})
}

func isValue(part table.Part, arities ...table.Arity) func(*element) bool {
	return func(arg *element) bool {
		return arg.Kind == table.TypeDirective && arg.Ref.Part == part && (arities == nil || slices.Contains(arities, arg.field.Arity))
	}
}

func isRequiredAttr(arg *element) bool {
	return arg.Kind == table.Variable && arg.Ref.Part == table.Attribute && arg.field.Arity == table.Single
}

func isI64Array(arg *element) bool {
	return isRequiredAttr(arg) && arg.field.constraint.codec == table.Codec{Kind: table.NumbersValue, Name: "i64"}
}

func isIntegerAttr(arg *element) bool {
	return isRequiredAttr(arg) && arg.field.Value.Kind == IntValue && arg.field.constraint.codec.Kind == table.BareValue
}

func isUnitAttr(arg *element) bool {
	return arg.Kind == table.Variable && arg.Ref.Part == table.Attribute && arg.field.Value.Kind == UnitValue
}

func isStringArray(arg *element) bool {
	return isRequiredAttr(arg) && arg.field.Value.Kind == ListValue && arg.field.Value.Element.Kind == StringValue
}

func isListOf(part table.Part, arg *element) bool {
	return arg.Kind == table.Variable && arg.Ref.Part == part && arg.field.Arity == table.Variadic
}

func allAre(args []*element, test func(*element) bool) bool {
	return len(args) > 0 && !slices.ContainsFunc(args, func(arg *element) bool { return !test(arg) })
}

func (o *opResolver) suitsIdiom(e *element) bool {
	args := e.then
	switch e.Kind {
	case table.TypedValue:
		return len(args) == 2 && isRequiredAttr(args[0]) && isValue(table.Result, table.Single)(args[1]) &&
			o.mayHold(args[0].field.constraint.test, wrap(table.Typed, allOf()))
	case table.SliceRanges:
		return len(args) == 3 && allAre(args, isI64Array)
	case table.FloatFormat:
		return len(args) == 2 && allAre(args, isIntegerAttr)
	case table.Dimensions:
		return len(args) == 1 && isI64Array(args[0]) || allAre(args, isIntegerAttr)
	case table.CommaAfter:
		return len(args) == 1 && isListOf(table.Operand, args[0])
	case table.CaseRegions:
		return len(args) == 2 && isI64Array(args[0]) && isListOf(table.Region, args[1])
	case table.Selection:
		return len(args) == 3 && isI64Array(args[0]) && allAre(args[1:], isUnitAttr)
	case table.NamedOperands:
		return len(args) == 3 && isListOf(table.Operand, args[0]) && isStringArray(args[1]) && args[2].Kind == table.Literal && (args[2].Text == ":" || args[2].Text == "=")
	case table.KeywordIf:
		return len(args) == 2 && args[0].Kind == table.Literal && keyword.MatchString(args[0].Text) &&
			isValue(table.Result, table.Optional)(args[1]) && args[1].field.constraint.exact() != ""
	}
	split := slices.IndexFunc(args, isValue(table.Result))
	if split < 0 || split > 0 && !allAre(args[:split], isValue(table.Operand)) {
		return false
	}
	operands, results := args[:split], args[split:]
	single := allAre(results, isValue(table.Result, table.Single))
	switch e.Kind {
	case table.SelectType:
		return single && len(operands) > 1 && operands[0].field.Arity == table.Single
	case table.ComplexType:
		return single && len(results) == 1
	case table.TupleType:
		return single && len(results) == 1 && len(operands) > 0
	case table.PairwiseType:
		return len(operands) > 0 && len(results) == 1 && results[0].field.Arity == table.Variadic
	case table.SemiFunctionalType:
		return len(operands) == 1 && operands[0].field.Arity == table.Single && len(results) == 1 && !single
	}
	return single
}

// resolveNotation gives an element in one of notationUsage's directives its codec.
func (r *resolver) resolveNotation(e *element) {
	if e.notation == "" {
		return
	}
	if e.Kind == table.Variable && e.Ref.Part == table.Attribute && !e.Input && !e.Qualified {
		e.Codec = notationCodec(e.notation, e.field.Value)
	}
	if e.Kind == table.AttrDict {
		e.Codec = &table.Codec{Kind: table.CaseValue}
	}
	if e.Codec == nil {
		r.errorf(e.pos(), "%s is for an attribute or parameter that is %s; write $%s alone, or change its constraint", e.notation, notationUsage[e.notation], e.name)
	}
}

func notationCodec(notation string, v Value) *table.Codec {
	isI64 := func(v Value) bool { return v.Scalar == "i64" && v.enum == nil }
	switch {
	case notation == "symbol" && v.Kind == StringValue:
		return &table.Codec{Kind: table.SymbolValue}
	case notation == "dimension-list" && v.Kind == IntsValue && isI64(v):
		return &table.Codec{Kind: table.SizesValue, Name: "i64"}
	case notation == "dimension-list" && v.Kind == ListValue && v.Element.Kind == IntValue && isI64(*v.Element):
		return &table.Codec{Kind: table.SizesValue}
	case notation == "quoted" && v.Kind == NamedEnumValue:
		return &table.Codec{Kind: table.QuotedValue, Name: v.Holder.Name, Enum: v.enum}
	case notation == "quoted" && v.enum != nil:
		return &table.Codec{Kind: table.QuotedValue, Name: v.Scalar, Enum: v.enum}
	case notation == "keyword" && v.Kind == NamedEnumValue:
		return &table.Codec{Kind: table.CaseValue, Name: v.Holder.Name, Enum: v.enum}
	case notation == "keyword" && v.enum != nil:
		return &table.Codec{Kind: table.EnumValue, Name: v.Scalar, Enum: v.enum}
	case notation == "keyword" && v.Kind == ListValue && v.Element.enum != nil && v.Element.enum.Separator == "":
		return &table.Codec{Kind: table.ListValue, Element: notationCodec(notation, *v.Element)}
	case notation != "elements" || v.Kind != ListValue || v.Element.Kind == ListValue:
		return nil
	}
	item := table.Codec{}
	if kind := v.Element.Kind; (kind == IntValue || kind == FloatValue) && v.Element.enum == nil {
		item = table.Codec{Kind: table.BareValue, Name: v.Element.Scalar}
	}
	return &table.Codec{Kind: table.ListValue, Element: &item}
}

// notationReading is how the reader meets an attribute that is written by a codec from notationCodec.
func (r *resolver) notationReading(c *table.Codec) reading {
	switch c.Kind {
	case table.SizesValue:
		return starting("[")
	case table.QuotedValue:
		return reading{first: tokens{aString}, test: append(c.Enum.Spellings(), aString)}
	case table.CaseValue, table.EnumValue:
		return r.codecReading(&constraint{codec: table.Codec{Kind: table.EnumValue}, enum: &Enum{Table: c.Enum}}, false, 0)
	case table.ListValue:
		list := r.notationReading(c.Element)
		list.optional, list.greedy = true, append(list.greedy, ",")
		return list
	}
	return r.codecReading(&constraint{codec: *c, test: allOf()}, false, 0)
}

func (r *resolver) idiomReading(e *element) reading {
	switch e.Kind {
	case table.TypedValue:
		return r.codecReading(&constraint{test: e.then[0].field.constraint.test}, true, 0)
	case table.SliceRanges:
		return starting("[")
	case table.FloatFormat:
		return starting(anyKeyword)
	case table.Dimensions:
		return reading{first: tokens{aNumber, "?", "["}, greedy: tokens{"x"}}
	case table.CommaAfter:
		return reading{first: tokens{aValue}, test: tokens{aValue}, optional: true}
	case table.KeywordIf:
		return reading{first: tokens{e.then[0].Text}, test: tokens{e.then[0].Text}, optional: true}
	case table.CaseRegions:
		return reading{first: tokens{"case"}, test: tokens{"case"}, optional: true}
	case table.Selection:
		first := tokens{aNumber, "all", "except"}
		return reading{first: first, test: first, optional: true, greedy: tokens{","}}
	case table.NamedOperands:
		first := tokens{aString, anyKeyword}
		return reading{first: first, test: first, optional: true, greedy: tokens{","}}
	case table.PairwiseType:
		return reading{first: tokens{aType}, test: tokens{aType}, optional: true, greedy: tokens{","}}
	}
	return starting(aType)
}

// mayLoseEmptyList reports whether an element can write an empty array as it would an absent one.
func mayLoseEmptyList(e *element) bool {
	return e.Codec != nil && e.Codec.Kind == table.ListValue && e.field.Skippable && e.field.Default != "[]"
}
