package tablegen

// This file translates the traits and type relations that take a formula.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/yamlsrc"
)

// function is one that the spec defines if a condition calls it.
type function struct{ name, params, body, summary string }

var (
	sameElementsFunction = function{
		"compatible_elements", "values",
		"let(plain, values.filter(v, is(element(v), AnyInteger | Index | AnyFloat | AnyComplex)), plain.all(v, element(v) == element(plain[0])))",
		"Whether the values that hold builtin numbers all hold the same. Others, such as quantized ones, may differ.",
	}
	broadcastFunction = function{
		"broadcasts_to", "from to",
		"len(from) <= len(to) && range(len(from)).all(i, let(n, to[len(to) - len(from) + i], from[i] == 1 || from[i] == n || from[i] == dynamic || n == dynamic))",
		"Whether a shape can be stretched to another.",
	}
)

func (im *importer) call(f function, args ...string) string {
	if !slices.Contains(im.functions, f) {
		im.functions = append(im.functions, f)
	}
	return f.name + "(" + strings.Join(args, ", ") + ")"
}

func (im *importer) functionDefinitions() *yamlsrc.Node {
	all := mapping()
	for _, f := range im.functions {
		n, params := mapping(), list()
		for _, param := range strings.Fields(f.params) {
			params.Items = append(params.Items, scalar(param))
		}
		set(n, "summary", scalar(f.summary))
		set(n, "params", params)
		set(n, "is", scalar(f.body))
		put(all, f.name, n)
	}
	return all
}

// condition is an item of an op's requires.
type condition struct{ key, check, message string }

// require adds a condition for a trait, or says why it cannot.
func (o *opImporter) require(t *record, check, message string) (reason string) {
	key := o.key + " requires " + traitName(t) + check
	if o.objections[key] == "" {
		o.conditions = append(o.conditions, condition{key, check, message})
	}
	return o.objections[key]
}

func (o *opImporter) conditionNodes() *yamlsrc.Node {
	all := list()
	for _, c := range o.conditions {
		n := put(put(mapping(), "check", scalar(c.check)), "message", scalar(c.message))
		o.keys[n], all.Items = c.key, append(all.Items, n)
	}
	return all
}

func isValueField(arg argument) bool { return unwrapDecorated(arg.def).is("TypeConstraint") }

func (o *opImporter) operands() []argument {
	return slices.DeleteFunc(o.arguments("arguments", "operand"), func(arg argument) bool { return !isValueField(arg) })
}

// fieldNamed returns the constraint of an operand, attribute or result, or nil.
func (o *opImporter) fieldNamed(name string) *record {
	for _, arg := range slices.Concat(o.arguments("arguments", "operand"), o.arguments("results", "result")) {
		if arg.name == name {
			return unwrapDecorated(arg.def)
		}
	}
	return nil
}

func isSingleValue(def *record) bool {
	return def.is("TypeConstraint") && !def.is("Variadic", "Optional")
}

// listOf returns a formula for the values of some fields, less the optional ones.
func listOf(fields []argument) string {
	var single, lists []string
	for _, f := range fields {
		if def := unwrapDecorated(f.def); def.is("Variadic") {
			lists = append(lists, f.name)
		} else if !def.is("Optional") {
			single = append(single, f.name)
		}
	}
	if len(single) > 0 || len(lists) == 0 {
		lists = slices.Insert(lists, 0, "list("+strings.Join(single, ", ")+")")
	}
	if len(lists) == 1 {
		return lists[0]
	}
	return "concat(" + strings.Join(lists, ", ") + ")"
}

// compatibility translates the traits that ask for types which may be the same at run time.
func (o *opImporter) compatibility(t *record) (names []string, reason string) {
	operands, results := o.operands(), o.arguments("results", "result")
	all := slices.Concat(operands, results)
	if o.hasOwnShaped(nil) {
		return nil, ownShaped
	}
	elements := func(fields []argument, which string) string {
		return o.require(t, o.call(sameElementsFunction, listOf(fields)), "needs one element type for all "+which)
	}
	onePair := len(operands) == 1 && len(results) == 1 && unwrapDecorated(operands[0].def).is("Variadic") && unwrapDecorated(results[0].def).is("Variadic")
	switch name := traitName(t); {
	case name == "CompatibleOperandsAndResultType":
		return []string{"SameOperandsAndResultShape"}, elements(all, "operands and results")
	case name == "CompatibleOperandsAndResultElementType":
		return nil, elements(all, "operands and results")
	case name == "CompatibleOperandsElementType":
		return nil, elements(operands, "operands")
	case name == "PairwiseSameOperandAndResultType" && onePair:
		o.relations[results[0].name] = append(o.relations[results[0].name], "TypeOf("+operands[0].name+")")
		return nil, ""
	case name == "PairwiseSameOperandAndResultElementType" && onePair:
		check := operands[0].name + ".map(v, element(v)) == " + results[0].name + ".map(v, element(v))"
		return nil, o.require(t, check, "needs a result of the same element type for each operand")
	case name == "ResultsBroadcastableShape" && len(results) == 1 && isSingleValue(unwrapDecorated(results[0].def)):
		result := results[0].name
		stretches := o.call(broadcastFunction, "declared(v)", "declared("+result+")")
		unranked := "is(v, AnyShaped & !Ranked) || is(" + result + ", AnyShaped & !Ranked)"
		return nil, o.require(t, listOf(operands)+".all(v, "+unranked+" || "+stretches+")", "needs operands that broadcast to the result's shape")
	}
	return nil, inCpp
}

var (
	compatibilityTrait = regexp.MustCompile(`^(CompatibleOperands|PairwiseSameOperand|ResultsBroadcastableShape$)`)
	bothOrNeither      = regexp.MustCompile(`^bool\(get(\w+)\(\)\)==bool\(get(\w+)\(\)\)$`)
	fieldType          = regexp.MustCompile(`\$(\w+)\.getType\(\)`)
	countAndTypes      = regexp.MustCompile(`^shaped type '(\w+)' matches '(\w+)' element count and types$`)
)

// conditionTrait translates a trait that is a C++ predicate on the op.
func (o *opImporter) conditionTrait(t *record) (reason string) {
	cpp, message := normalize(o.cppOf(t.def("predicate"))), "fails the condition "+traitName(t)
	if m := bothOrNeither.FindStringSubmatch(cpp); m != nil {
		return o.require(t, "present("+o.fieldOfGetter(m[1])+") == present("+o.fieldOfGetter(m[2])+")", message)
	}
	if m := countAndTypes.FindStringSubmatch(t.text("summary")); m != nil && t.is("ShapedTypeMatchesElementCountAndTypes") {
		o.relations[m[2]] = append(o.relations[m[2]], "Is("+repeated("product(declared("+m[1]+"))", "element("+m[1]+")")+")")
		return ""
	}
	if fields := get[[]string](t, "values"); len(fields) > 1 && strings.Contains(cpp, "{$"+fields[0]+".size(),") {
		var equal []string
		for _, other := range fields[1:] {
			equal = append(equal, "len("+fields[0]+") == len("+other+")")
		}
		return o.require(t, strings.Join(equal, " && "), message)
	}
	return o.conditionOnOneType(cpp)
}

// conditionOnOneType joins a predicate that looks only at one value's type to that value's constraint.
func (o *opImporter) conditionOnOneType(cpp string) (reason string) {
	m := fieldType.FindStringSubmatch(cpp)
	if m == nil || !isSingleValue(o.fieldNamed(m[1])) || o.hasOwnShaped(m[1:]) || strings.Contains(cpp, "$_") {
		return inCpp
	}
	x := &translation{importer: o.importer}
	test := x.expression(withoutCasts(strings.ReplaceAll(cpp, m[0], "$_self")))
	if test == nil || len(x.missed) > 0 {
		return inCpp
	}
	o.relations[m[1]] = append(o.relations[m[1]], test.asConjunct())
	return ""
}

func isGetterOf(getter, field string) bool {
	return strings.EqualFold(strings.ReplaceAll(field, "_", ""), getter)
}

func (o *opImporter) fieldOfGetter(getter string) string {
	for _, arg := range o.arguments("arguments", "operand") {
		if isGetterOf(getter, arg.name) {
			return arg.name
		}
	}
	return getter
}

func repeated(count, t string) string { return "range(" + count + ").map(i, " + t + ")" }

var (
	cppCall     = regexp.MustCompile(`^([\w:]+)::get\((.*)\)$`)
	cppRepeated = regexp.MustCompile(`^SmallVector<Type(?:,\d+)?>\((.*)\)$`)
	cppContext  = regexp.MustCompile(`^\$_(self\.getContext\(\)|ctxt)$`)
	cppSize     = regexp.MustCompile(`^\$_self\.(?:getShape\(\)\[(\d+)\]|getDimSize\((\d+)\))$`)
	cppLastSize = regexp.MustCompile(`^VectorType\(VectorType::Builder\(\$_self\)\.setDim\(\$_self\.getRank\(\)-1,(\d+)\)\)$`)
)

// typeFormula translates a C++ expression on $_self, which is the type of the field from. It returns "" if it cannot.
func (o *opImporter) typeFormula(cpp, from string) string {
	cpp = withoutParentheses(cpp)
	if _, err := strconv.ParseUint(cpp, 10, 31); err == nil {
		return cpp
	}
	simple := map[string]string{"$_self": "type(%s)", "$_self.getElementType()": "element(%s)", "$_self.getNumElements()": "product(declared(%s))", "I1": "I1"}
	if text, known := simple[cpp]; known {
		return strings.ReplaceAll(text, "%s", from)
	}
	if m := getter.FindStringSubmatch(cpp); m != nil && m[1] != "" {
		if param := o.parameterNamed(from, m[2]); param != "" {
			return "type(" + from + ")." + param
		}
	}
	if m := cppSize.FindStringSubmatch(cpp); m != nil {
		return "declared(" + from + ")[" + m[1] + m[2] + "]"
	}
	if m := cppLastSize.FindStringSubmatch(cpp); m != nil {
		return strings.ReplaceAll("Vector(concat(declared(%s)[:rank(%s)-1], list("+m[1]+")), element(%s), scalable(%s))", "%s", from)
	}
	if strings.HasPrefix(cpp, "{") && closing(cpp, 0) == len(cpp)-1 {
		return o.applied("list", cpp[1:len(cpp)-1], from)
	}
	if m := cppRepeated.FindStringSubmatch(cpp); m != nil {
		if args := o.formulas(m[1], from); len(args) == 2 {
			return repeated(args[0], args[1])
		}
	}
	if m := cppCall.FindStringSubmatch(cpp); m != nil {
		return o.applied(o.constructor(m[1]), m[2], from)
	}
	return ""
}

// constructor returns the function that makes a type of a C++ class, or "".
func (im *importer) constructor(class string) string {
	if def := im.findClass(im.defs, class); def.is("TypeDef") && def.def("dialect").text("name") == im.name && im.whyOpaque(def) == "" {
		return im.defName(def) + "Type"
	}
	return map[string]string{"VectorType": "Vector", "RankedTensorType": "Tensor", "IntegerType": "Integer", "ComplexType": "Complex"}[class]
}

// formulas translates the arguments of a call, less its context. It returns nil if it cannot.
func (o *opImporter) formulas(arguments, from string) (args []string) {
	for _, cpp := range splitTop(arguments, ",") {
		if !cppContext.MatchString(cpp) {
			args = append(args, o.typeFormula(cpp, from))
		}
	}
	if slices.Contains(args, "") {
		return nil
	}
	return args
}

func (o *opImporter) applied(function, arguments, from string) string {
	args := o.formulas(arguments, from)
	if function == "" || args == nil {
		return ""
	}
	return function + "(" + strings.Join(args, ", ") + ")"
}
