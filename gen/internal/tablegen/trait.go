package tablegen

// This file carries over the traits that a spec can say, and notes the rest.

import (
	"cmp"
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

// flatten replaces each list of traits with its members, and adds the interfaces that each extends.
func (im *importer) flatten(traits []*record) (flat []*record) {
	for seen := map[*record]bool{}; len(traits) > 0; traits = traits[1:] {
		t := traits[0]
		switch {
		case seen[t]:
		case t.is("TraitList"):
			traits = slices.Concat(traits[:1], t.defs("traits"), traits[1:])
		default:
			flat = append(flat, t)
			traits = slices.Concat(traits[:1], t.defs("baseInterfaces"), traits[1:])
		}
		seen[t] = true
	}
	return flat
}

func (o *opImporter) traits() *yamlsrc.Node {
	all := o.allTraits
	names, known := o.effects(all)
	if slices.ContainsFunc(names, func(name string) bool { return o.objections[o.key+" trait "+name] != "" }) {
		names, known = nil, false // the rest would pass for all of them
	}
	for _, t := range all {
		names = append(names, o.carry(t, known)...)
	}
	if len(o.arguments("successors", "")) > 0 {
		names = append(names, "Terminator")
	}
	if o.isPlainFunction() {
		names = append(names, "Function")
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

func isAboutEffects(t *record) bool {
	return strings.Contains(t.text("trait"), "MemoryEffectOpInterface")
}

// effects returns the op's effects, and whether the records have all of them.
func (o *opImporter) effects(traits []*record) (names []string, complete bool) {
	known, complete := false, true
	add := func(effect *record, on string) {
		name := effectTraits[effect.text("effect")[strings.LastIndex(effect.text("effect"), ":")+1:]]
		if name != "" && effect.is("MemoryEffect") {
			known, names = true, append(names, name+on)
		} else if effect.is("SideEffect") {
			complete = false
		}
	}
	for _, t := range traits {
		if !isAboutEffects(t) {
			continue
		}
		if t.is("DeclareInterfaceMethods") || !t.is("SideEffectsTraitBase") { // its effects are C++
			return nil, false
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
	switch {
	case !complete:
		return nil, false
	case known && len(names) == 0:
		return []string{"NoMemoryEffect"}, true
	}
	return names, true
}

var sameElements = regexp.MustCompile(`getElementTypeOrSelf\(\$_op\.get(Result|Operand)\((\d+)\)\)==getElementTypeOrSelf\(\$_op\.get(Result|Operand)\((\d+)\)\)`)

// valueAt returns the name of the "Operand" or "Result" at a position, or "" if a list comes that early.
func (o *opImporter) valueAt(part, digits string) string {
	args := o.arguments("results", "result")
	if part == "Operand" {
		args = o.operands()
	}
	i, _ := strconv.Atoi(digits)
	if i >= len(args) || slices.ContainsFunc(args[:i+1], func(arg argument) bool { return unwrapDecorated(arg.def).is("Variadic", "Optional") }) {
		return ""
	}
	return args[i].name
}

var opParameters = regexp.MustCompile(`^(HasParent|SingleBlockImplicitTerminator)<(.*)>$`)

// meaningless lists the traits that only shape MLIR's C++, or that repeat what
// the rest of a record says. No comment marks their absence.
var meaningless = []string{"InferTypeOpAdaptor", "InferShapedTypeOpAdaptor", "ArgAndResultAttrsOpInterface"}

var traitWrapping = regexp.MustCompile(`^OpTrait::|(::)?Impl$|::Trait$`)

// traitName returns what to call a trait in a comment.
func traitName(t *record) string {
	native := traitWrapping.ReplaceAllString(normalize(t.text("trait")), "")
	if t.is("PredTrait") {
		return "'" + oneLine(t.text("summary")) + "'"
	}
	return cmp.Or(t.text("cppInterfaceName"), native, t.name)
}

// carry returns what a trait becomes in the spec. If that is nothing, it leaves a comment.
func (o *opImporter) carry(t *record, knownEffects bool) []string {
	names, reason := o.trait(t, knownEffects)
	if reason != "" && !slices.Contains(meaningless, traitName(t)) {
		o.leaveOut(o.node, t, reason)
	}
	return names
}

func (im *importer) leaveOut(n *yamlsrc.Node, t *record, reason string) {
	kind, noun := lostTrait, "trait"
	if t.is("InterfaceTrait") {
		kind, noun = lostInterface, "interface"
	} else if t.is("PredTrait") {
		noun = "condition"
	}
	if line := "The " + noun + " " + traitName(t) + " is left out: " + reason + "."; !slices.Contains(im.comments[n], line) {
		im.note(n, kind, line)
	}
}

const inCpp = "its meaning is C++"

// hasTrait reports whether the op has one of some traits or interfaces.
func (o *opImporter) hasTrait(names ...string) bool {
	return slices.ContainsFunc(o.allTraits, func(t *record) bool { return slices.Contains(names, traitName(t)) })
}

// trait translates one of an op's traits, or says why it cannot.
func (o *opImporter) trait(t *record, knownEffects bool) (names []string, reason string) {
	name := traitName(t)
	has := o.hasTrait
	for class, match := range matchTraits {
		if t.is(class) {
			return o.comparing(match, get[[]string](t, "values"))
		}
	}
	switch m := opParameters.FindStringSubmatch(name); {
	case (isAboutEffects(t) || name == "HasRecursiveMemoryEffects") && !knownEffects:
		return nil, "the effects are C++, so the op may do anything"
	case isAboutEffects(t):
		return nil, ""
	case name == "ConstantLike" && len(o.arguments("arguments", "")) != 1:
		return nil, "which attribute is its value is up to its C++ folder"
	case name == "ConditionallySpeculatable" && has("AlwaysSpeculatableImplTrait", "RecursivelySpeculatableImplTrait"):
		return nil, ""
	case name == "RecursivelySpeculatableImplTrait" && !(knownEffects && has("HasRecursiveMemoryEffects")):
		return nil, "it depends on the ops inside"
	case name == "RegionKindInterface":
		if has("HasOnlyGraphRegion") {
			return nil, ""
		}
		return []string{"UnorderedRegions"}, "" // the loosest kind, since only C++ knows
	case nativeTraits[name] != "":
		return []string{nativeTraits[name]}, ""
	case slices.Contains(sameNames, name) && comparesShapes.MatchString(name) && o.hasOwnShaped(nil):
		return nil, ownShaped
	case slices.Contains(sameNames, name):
		return []string{name}, ""
	case m != nil:
		return o.traitOnOps(m[1], strings.Split(m[2], ","))
	case name == "SymbolOpInterface":
		return []string{"Symbol"}, ""
	case compatibilityTrait.MatchString(name):
		return o.compatibility(t)
	case t.is("TypesMatchWith") && o.relate(t):
		return nil, ""
	case t.is("PredOpTrait"):
		cpp := normalize(o.cppOf(t.def("predicate")))
		if same := sameElements.FindStringSubmatch(cpp); same != nil && !strings.Contains(cpp, "||") && !strings.Contains(cpp, "!") {
			if a, b := o.valueAt(same[1], same[2]), o.valueAt(same[3], same[4]); a != "" && b != "" {
				return o.comparing("SameElementType", []string{a, b})
			}
		}
		return nil, o.conditionTrait(t)
	}
	return nil, inCpp
}

// comparing returns a trait that compares some fields.
func (o *opImporter) comparing(trait string, fields []string) (names []string, reason string) {
	// C++ compares two lists of types item by item.
	if trait == "SameType" && len(fields) == 2 && o.fieldNamed(fields[0]).is("Variadic") && o.fieldNamed(fields[1]).is("Variadic") {
		o.relations[fields[1]] = append(o.relations[fields[1]], "TypeOf("+fields[0]+")")
		return nil, ""
	}
	if comparesShapes.MatchString(trait) && o.hasOwnShaped(fields) {
		return nil, ownShaped
	}
	return []string{trait + "(" + strings.Join(fields, ", ") + ")"}, ""
}

func (o *opImporter) traitOnOps(trait string, classes []string) (names []string, reason string) {
	var ops []string
	for _, class := range classes {
		name := o.opNamed(class)
		if name == "" {
			return nil, "the records have no op " + class
		}
		ops = append(ops, name)
	}
	return []string{strings.TrimPrefix(trait, "SingleBlock") + "(" + strings.Join(ops, ", ") + ")"}, ""
}

// opNamed returns what the spec calls the op of a C++ class, or "".
func (o *opImporter) opNamed(class string) string {
	switch op := o.findClass(o.opClasses, class); {
	case op != nil && op.def("opDialect").text("name") == o.importer.name:
		return op.text("opName")
	case op != nil:
		return op.def("opDialect").text("name") + "." + op.text("opName")
	}
	namespace, goType, qualified := strings.Cut(class, "::")
	if !qualified {
		namespace, goType = "builtin", class
	}
	if d := o.shipped.Lookup(strings.ToLower(namespace)); d != nil {
		for _, op := range d.Ops {
			if op.GoName+"Op" == goType {
				return op.Table.Name
			}
		}
	}
	return ""
}

var (
	getter    = regexp.MustCompile(`^\$_self(\.own)?\.get(\w+)\(\)$`)
	boolShape = regexp.MustCompile(`^(?:[\w:]*(?:getI1SameShape|getUnaryOpResultType)\(\$_self\)|` +
		`\$_self\.clone(?:With\((?:nullopt|\{\}),|\()I1\)|VectorType\(VectorType::Builder\(\$_self\)\.setElementType\(I1\)\))$`)
	castThenGetter = regexp.MustCompile(`^cast<(?:[\w:]*::)?(\w+)>\(\$_self\)\.get(\w+)\(\)$`)
	cppBool        = regexp.MustCompile(`IntegerType::get\(\$_(?:self\.getContext\(\)|ctxt),1\)`)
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
	if m := castThenGetter.FindStringSubmatch(normalize(t.text("transformer"))); relation == "" && m != nil && slices.Contains(firstInText, m[1]+"."+m[2]) {
		relation = "TypeOf(" + from + ").element"
	}
	if formula := o.typeFormula(cpp, from); relation == "" && formula != "" && isSingleValue(o.fieldNamed(from)) {
		relation = "Is(" + formula + ")"
	}
	isValue := func(arg argument) bool { return arg.name == to && unwrapDecorated(arg.def).is("TypeConstraint") }
	if cpp != "$_self" && o.hasOwnShaped([]string{from}) && !strings.HasPrefix(relation, "TypeOf") {
		return false
	}
	if relation == "" || !slices.ContainsFunc(slices.Concat(o.arguments("arguments", ""), o.arguments("results", "")), isValue) {
		return false
	}
	o.relations[to] = append(o.relations[to], relation)
	return true
}

// parameterOf returns the relation for a getter on a field's type, or "".
func (o *opImporter) parameterOf(from, getter string, builtin bool) string {
	if o.fieldNamed(from) != nil && builtin {
		return map[string]string{
			"ElementType": "ElementOf(" + from + ")", "PartType": "TypeOf(" + from + ").element",
			"Inputs": "TypeOf(" + from + ").inputs", "Results": "TypeOf(" + from + ").results",
		}[getter]
	}
	if param := o.parameterNamed(from, getter); param != "" {
		return "TypeOf(" + from + ")." + param
	}
	return ""
}

// parameterNamed returns the parameter of a field's type that a getter gives, or "".
func (o *opImporter) parameterNamed(from, getter string) string {
	def := o.findClass(o.importer.defs, normalize(o.fieldNamed(from).text("cppType")))
	for _, param := range def.arguments("parameters", "") {
		if isGetterOf(getter, param.name) && o.whyOpaque(def) == "" {
			return param.name
		}
	}
	return ""
}
