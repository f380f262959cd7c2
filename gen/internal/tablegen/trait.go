package tablegen

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/yamlsrc"
)

// nativeTraits maps MLIR's C++ traits to ours.
var nativeTraits = map[string]string{
	"IsTerminator": "Terminator", "IsCommutative": "Commutative", "IsIsolatedFromAbove": "IsolatedFromAbove",
	"SameTypeOperands": "SameOperandsType", "HasRecursiveMemoryEffects": "RecursiveEffects", "HasOnlyGraphRegion": "GraphRegions",
	"AlwaysSpeculatableImplTrait": "Speculatable", "RecursivelySpeculatableImplTrait": "Speculatable",
}

// sameNames are the traits that both call the same.
var sameNames = []string{
	"ReturnLike", "NoTerminator", "SingleBlock", "NoRegionArguments", "SymbolTable", "Elementwise", "ConstantLike",
	"SameOperandsAndResultType", "SameOperandsShape", "SameOperandsAndResultShape", "SameOperandsAndResultRank",
	"SameOperandsElementType", "SameOperandsAndResultElementType", "AttrSizedOperandSegments", "AttrSizedResultSegments",
	"SameVariadicOperandSize", "SameVariadicResultSize",
}

var matchTraits = map[string]string{
	"AllTypesMatch": "SameType", "AllShapesMatch": "SameShape", "AllRanksMatch": "SameRank",
	"AllElementTypesMatch": "SameElementType", "AllElementCountsMatch": "SameNumElements",
}

var effectTraits = map[string]string{"Read": "Reads", "Write": "Writes", "Allocate": "Allocates", "Free": "Frees"}

// flatten replaces each list of traits with its members.
func (im *importer) flatten(traits []*record) (flat []*record) {
	for seen := map[*record]bool{}; len(traits) > 0; traits = traits[1:] {
		if t := traits[0]; !seen[t] && t.is("TraitList") {
			seen[t], traits = true, slices.Concat(traits[:1], t.defs("traits"), traits[1:])
		} else if !seen[t] {
			seen[t], flat = true, append(flat, t)
		}
	}
	return flat
}

func (o *opImporter) traits() *yamlsrc.Node {
	all := o.flatten(o.record.defs("traits"))
	names := o.effects(all)
	for _, t := range all {
		names = append(names, o.trait(t)...)
	}
	if len(o.arguments("successors", "")) > 0 {
		names = append(names, "Terminator")
	}
	if slices.Contains(names, "NoMemoryEffect") && slices.Contains(names, "Speculatable") {
		names = append([]string{"Pure"}, slices.DeleteFunc(names, func(name string) bool { return name == "NoMemoryEffect" || name == "Speculatable" })...)
	}
	traits := list()
	for i, name := range names {
		key := o.key + " trait " + name
		switch {
		case slices.Contains(names[:i], name):
		case o.objections[key] != "":
			o.note(o.node, lostTrait, "The trait "+name+" is left out: "+o.objections[key]+".")
		default:
			traits.Items = append(traits.Items, scalar(name))
			o.keys[traits.Items[len(traits.Items)-1]] = key
		}
	}
	return traits
}

func (o *opImporter) effects(traits []*record) (names []string) {
	known := false
	add := func(effect *record, on string) {
		if name := effectTraits[effect.text("effect")[strings.LastIndex(effect.text("effect"), ":")+1:]]; name != "" && effect.is("MemoryEffect") {
			known, names = true, append(names, name+on)
		}
	}
	for _, t := range traits {
		if !strings.Contains(t.text("trait"), "MemoryEffectOpInterface") {
			continue
		}
		if t.is("DeclareInterfaceMethods") || !t.is("SideEffectsTraitBase") { // its effects are C++
			return nil
		}
		known = true
		for _, effect := range t.defs("effects") {
			add(effect, "")
		}
	}
	for _, arg := range slices.Concat(o.arguments("arguments", "operand"), o.arguments("results", "result")) {
		for _, effect := range arg.def.defs("decorators") {
			if unwrapDecorated(arg.def).is("TypeConstraint") {
				add(effect, "("+arg.name+")")
			} else {
				add(effect, "")
			}
		}
	}
	if known && len(names) == 0 {
		return []string{"NoMemoryEffect"}
	}
	return names
}

var sameElements = regexp.MustCompile(`getElementTypeOrSelf\(\$_op\.get(Result|Operand)\((\d+)\)\)==getElementTypeOrSelf\(\$_op\.get(Result|Operand)\((\d+)\)\)`)

// valueAt returns the name of the "Operand" or "Result" at a position, or "" if a list comes that early.
func (o *opImporter) valueAt(part, digits string) string {
	args := o.arguments("results", "result")
	if part == "Operand" {
		args = slices.DeleteFunc(o.arguments("arguments", "operand"), func(arg argument) bool { return !unwrapDecorated(arg.def).is("TypeConstraint") })
	}
	i, _ := strconv.Atoi(digits)
	if i >= len(args) || slices.ContainsFunc(args[:i+1], func(arg argument) bool { return unwrapDecorated(arg.def).is("Variadic", "Optional") }) {
		return ""
	}
	return args[i].name
}

var opParameters = regexp.MustCompile(`^(HasParent|SingleBlockImplicitTerminator)<(.*)>::Impl$`)

func (o *opImporter) trait(t *record) []string {
	native := strings.TrimPrefix(normalize(t.text("trait")), "OpTrait::")
	for class, name := range matchTraits {
		if t.is(class) {
			return []string{name + "(" + strings.Join(get[[]string](t, "values"), ", ") + ")"}
		}
	}
	switch m := opParameters.FindStringSubmatch(native); {
	case native == "ConstantLike" && len(o.arguments("arguments", "")) != 1:
		// Which attribute is its value is up to its C++ folder.
	case nativeTraits[native] != "":
		return []string{nativeTraits[native]}
	case slices.Contains(sameNames, native):
		return []string{native}
	case m != nil:
		return o.traitOnOps(m[1], strings.Split(m[2], ","))
	case t.text("cppInterfaceName") == "SymbolOpInterface":
		return []string{"Symbol"}
	case t.text("cppInterfaceName") == "RegionKindInterface" && t.is("DeclareInterfaceMethods"):
		return []string{"GraphRegions"}
	case t.is("TypesMatchWith") && o.relate(t):
	case t.is("PredOpTrait"):
		if same := sameElements.FindStringSubmatch(normalize(o.cppOf(t.def("predicate")))); same != nil && !strings.Contains(o.cppOf(t.def("predicate")), "||") {
			if a, b := o.valueAt(same[1], same[2]), o.valueAt(same[3], same[4]); a != "" && b != "" {
				return []string{"SameElementType(" + a + ", " + b + ")"}
			}
		}
		o.note(o.node, lostTrait, "This C++ condition is left out: "+t.text("summary"))
	}
	return nil
}

func (o *opImporter) traitOnOps(trait string, classes []string) []string {
	var names []string
	for _, class := range classes {
		op := o.findClass(o.opClasses, class)
		switch {
		case op != nil && op.def("opDialect").text("name") == o.importer.name:
			names = append(names, op.text("opName"))
		case op != nil:
			names = append(names, op.def("opDialect").text("name")+"."+op.text("opName"))
		case class == "ModuleOp":
			names = append(names, "builtin.module")
		default:
			o.note(o.node, lostTrait, "The trait "+trait+" is left out, because the records have no op "+class+".")
			return nil
		}
	}
	return []string{strings.TrimPrefix(trait, "SingleBlock") + "(" + strings.Join(names, ", ") + ")"}
}

var (
	getter    = regexp.MustCompile(`^\$_self(\.own)?\.get(\w+)\(\)$`)
	boolShape = regexp.MustCompile(`^(?:[\w:]*getI1SameShape\(\$_self\)|` +
		`\$_self\.clone(?:With\((?:nullopt|\{\}),|\()I1\)|VectorType\(VectorType::Builder\(\$_self\)\.setElementType\(I1\)\))$`)
	cppBool = regexp.MustCompile(`IntegerType::get\(\$_(?:self\.getContext\(\)|ctxt),1\)`)
)

// relate translates TypesMatchWith into a relation on its right side.
func (o *opImporter) relate(t *record) bool {
	from, to := t.text("lhs"), t.text("rhs")
	cpp := cppBool.ReplaceAllString(withoutCasts(normalize(t.text("transformer"))), "I1")
	var relation string
	switch m := getter.FindStringSubmatch(cpp); {
	case cpp == "$_self":
		relation = "TypeOf(" + from + ")"
	case cpp == "getElementTypeOrSelf($_self)":
		relation = "ElementOf(" + from + ")"
	case boolShape.MatchString(cpp):
		relation = "WithElement(" + from + ", I1)"
	case m != nil:
		relation = o.parameterOf(from, m[2], m[1] == "")
	}
	isValue := func(arg argument) bool { return arg.name == to && unwrapDecorated(arg.def).is("TypeConstraint") }
	if relation == "" || !slices.ContainsFunc(slices.Concat(o.arguments("arguments", ""), o.arguments("results", "")), isValue) {
		return false
	}
	o.relations[to] = append(o.relations[to], relation)
	return true
}

// parameterOf returns the relation for a getter on a field's type, or "".
func (o *opImporter) parameterOf(from, getter string, builtin bool) string {
	args := slices.Concat(o.arguments("arguments", ""), o.arguments("results", ""))
	i := slices.IndexFunc(args, func(arg argument) bool { return arg.name == from })
	if i < 0 {
		return ""
	}
	def := o.findClass(o.importer.defs, normalize(unwrapDecorated(args[i].def).text("cppType")))
	if builtin {
		return map[string]string{
			"ElementType": "ElementOf(" + from + ")", "PartType": "TypeOf(" + from + ").element",
			"Inputs": "TypeOf(" + from + ").inputs", "Results": "TypeOf(" + from + ").results",
		}[getter]
	}
	for _, param := range def.arguments("parameters", "") {
		if strings.EqualFold(strings.ReplaceAll(param.name, "_", ""), getter) && o.whyOpaque(def) == "" {
			return "TypeOf(" + from + ")." + param.name
		}
	}
	return ""
}
