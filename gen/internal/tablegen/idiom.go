package tablegen

// This file knows the C++ syntax that dialects share by name or by habit, and says it without hooks.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
)

// idiom is a custom directive whose text is known.
type idiom struct {
	name string
	// takes matches the arguments, without their spaces. F stands for $field, and T for type($field).
	// R alone is one attribute that is required.
	takes string
	// format has %1 for the first field or group that takes captures, and so on.
	format string
}

const someTypes = `((?:type\(\$\w+\),?)+)`

var idioms = []idiom{
	{"SameOperandsAndResultType", someTypes, "compact-type(%1)"},
	{"VariadicSameOperandsAndResultType", `ref\(\$\w+\),T,T`, "compact-type(%1, %2)"},
	{"SelectOpType", someTypes, "select-type(%1)"},
	{"ComplexOpType", someTypes, "complex-type(%1)"},
	{"TupleOpType", `T,T`, "tuple-type(%1, %2)"},
	{"PairwiseOpType", `T,T`, "pairwise-type(%1, %2)"},
	{"SemiFunctionType", `T,T,"false"`, "functional-type(%1, %2)"},
	{"SemiFunctionType", `T,T`, "semi-functional-type(%1, %2)"},
	{"SliceRanges", `F,F,F`, "slice-ranges(%1, %2, %3)"},
	{"ExponentMantissa", `F,F`, "float-format(%1, %2)"},
	{"DimensionList", `F`, "dimensions(%1)"},
	{"MNKDimensionList", `F,F,F`, "dimensions(%1, %2, %3)"},
	{"DimSizes", `F`, "dimension-list(%1)"},
	{"CustomCallTarget", `F`, "symbol(%1)"},
	{"ClauseAttr", `F`, "keyword(%1)"},
	{"VariadicOperandWithAttribute", `F`, "comma-after(%1)"},
	{"AllReduceOperation", `R`, "keyword(%1)"},
	{"AllReduceOperation", `F`, "(keyword(%1)^)?"},
	{"ImageOperands", `R`, "` ` `[` quoted(%1) `]`"},
	{"ImageOperands", `F`, "(` ` `[` quoted(%1)^ `]`)?"},
	{"PrecisionConfig", `F`, "(`,` `precision` `=` `[` keyword(%1)^ `]`)?"},
	{"AsyncDependencies", `T,F`, "keyword-if(`async`, %1) (` ` `[` %2^ `]`)?"},
	{"TokenOrdering", `F,T`, "` ` `ordering` `(` (%1^):(`(` `)`)? `->` type(%2) `)`"},
	{"OptionalDynamicIndexList", `F,F`, "(custom<DynamicIndexList>(%1, %2)^)?"},
	{"SwitchCases", `F,F`, "case-regions(%1, %2)"},
	{"TransformMatchDims", `F,F,F`, "selection(%1, %2, %3)"},
	{"NamedValueList", `F,F`, "`(` named-operands(%1, %2, `:`) `)`"},
	{"AttributesOp", `F,F`, "(` ` `{` named-operands(%1, %2, `=`)^ `}`)?"},
	{"OperationOpAttributes", `F,F`, "(` ` `{` named-operands(%1, %2, `=`)^ `}`)?"},
}

var (
	directiveStart = regexp.MustCompile(`custom\s*<\s*(\w+)\s*>\s*\(`)
	placeholders   = strings.NewReplacer("F", `(\$\w+)`, "R", `(\$\w+)`, "T", `type\((\$\w+)\)`)
	typeWrapping   = strings.NewReplacer("type(", "", ")", "", ",", ", ")
)

// withIdioms replaces each custom directive that is an idiom. required lists the variables of the attributes that are.
func withIdioms(format string, required ...string) string {
	for _, m := range slices.Backward(directiveStart.FindAllStringSubmatchIndex(format, -1)) {
		end := closing(format, m[1]-1)
		if end < 0 {
			continue
		}
		if text := idiomFor(format[m[2]:m[3]], format[m[1]:end], required); text != "" {
			format = format[:m[0]] + text + format[end+1:]
		}
	}
	return format
}

var qualifiedArgument = regexp.MustCompile(`qualified\((\$\w+|type\(\$\w+\))\)`)

// idiomFor returns what to write for a custom directive, or "".
func idiomFor(name, arguments string, required []string) string {
	arguments = qualifiedArgument.ReplaceAllString(strings.ReplaceAll(arguments, " ", ""), "$1")
	for _, known := range idioms {
		if known.name != name || known.takes == "R" && !slices.Contains(required, arguments) {
			continue
		}
		m := regexp.MustCompile("^" + placeholders.Replace(known.takes) + "$").FindStringSubmatch(arguments)
		if m == nil {
			continue
		}
		text := known.format
		for i, captured := range m[1:] {
			text = strings.ReplaceAll(text, "%"+string(rune('1'+i)), typeWrapping.Replace(captured))
		}
		return text
	}
	return ""
}

func typedValue(value, result string) string { return "typed-value($" + value + ", $" + result + ")" }

// constantFields returns the names of the value and the result of a constant whose type C++ infers, or "".
func (o *opImporter) constantFields() (value, result string) {
	args, results := o.arguments("arguments", "operand"), o.arguments("results", "result")
	if len(args) != 1 || len(results) != 1 || !o.hasTrait("ConstantLike") || !o.hasTrait("InferTypeOpInterface") {
		return "", ""
	}
	return args[0].name, results[0].name
}

// usualFormat returns the format that an op with C++ syntax has by the habit of its kind, or "".
func (o *opImporter) usualFormat() string {
	value, result := o.constantFields()
	switch {
	case len(o.arguments("regions", "")) > 0:
	case value != "" && slices.Contains([]string{"ElementsAttr", "TypedAttr"}, normalize(o.arguments("arguments", "")[0].def.text("storageType"))):
		return "attr-dict " + typedValue(value, result)
	case o.is("SPIRV_GLTernaryArithmeticOp"):
		return "operands attr-dict `:` compact-type(operands, results)"
	case o.is("Tosa_Op"):
		return "operands keyword(attr-dict) `:` functional-type(operands, results)"
	}
	return ""
}

// isPlainFunction reports whether the op has C++ syntax, and all the fields of func.func, with no other that is required.
func (o *opImporter) isPlainFunction() bool {
	missing := []string{ir.SymbolNameAttr, ir.SymbolVisibilityAttr, syntax.FunctionTypeAttr, syntax.ArgAttrsAttr, syntax.ResultAttrsAttr}
	for _, arg := range o.arguments("arguments", "") {
		switch {
		case arg.name == ir.SymbolNameAttr && !arg.def.is("SymbolNameAttr"):
			return false
		case slices.Contains(missing, arg.name):
			missing = slices.DeleteFunc(missing, func(name string) bool { return name == arg.name })
		case !arg.def.is("UnitAttr"):
			return false
		}
	}
	return len(missing) == 0 && o.flag("hasCustomAssemblyFormat") && o.hasTrait("FunctionOpInterface") && o.hasTrait("IsIsolatedFromAbove") &&
		len(o.arguments("regions", "")) == 1 && o.objections[o.key+" trait Function"] == ""
}
