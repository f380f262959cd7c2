package tablegen

// This file translates a dialect's types and attributes.

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/yamlsrc"
)

func sigil(def *record) string {
	if def.is("TypeDef") {
		return "!"
	}
	return "#"
}

func suffix(def *record) string { return map[string]string{"!": "Type", "#": "Attr"}[sigil(def)] }

func fullName(def *record) string {
	return def.def("dialect").text("name") + "." + def.text("mnemonic")
}

func defKey(def *record) string { return sigil(def) + fullName(def) }

func (im *importer) ownDefs() (defs []*record) {
	seen := map[string]bool{}
	for _, class := range slices.Sorted(maps.Keys(im.defs)) {
		if def := im.defs[class]; def.def("dialect").text("name") == im.name && !seen[defKey(def)] {
			seen[defKey(def)], defs = true, append(defs, def)
		}
	}
	return defs
}

// whyOpaque says why a type or attribute of the dialect is kept as text, or returns "".
func (im *importer) whyOpaque(def *record) string {
	switch format := def.text("assemblyFormat"); {
	case def.flag("hasCustomAssemblyFormat") || format == "" && len(def.arguments("parameters", "")) > 0:
		return "its syntax is C++"
	case directive.MatchString(withIdioms(format)):
		return "its format has a custom directive"
	}
	return im.objections[defKey(def)]
}

// writesDimensions reports whether a parameter's C++ printer is the idiom for a list of sizes.
func writesDimensions(param argument) bool {
	return strings.HasPrefix(param.def.text("printer"), "printDimSizes(")
}

var formatWord = regexp.MustCompile("`[^`]*`|[$\\w]+")

// definitionFormat returns the format of a type or attribute in our language.
func definitionFormat(def *record) string {
	params := def.arguments("parameters", "param")
	format := withIdioms(oneLine(def.text("assemblyFormat")))
	if !slices.ContainsFunc(params, writesDimensions) {
		return format
	}
	written, all := map[string]string{}, []string{}
	for _, param := range params {
		text := "$" + param.name
		if writesDimensions(param) {
			text = "dimension-list(" + text + ")"
		}
		written["$"+param.name], all = text, append(all, text)
	}
	format = formatWord.ReplaceAllStringFunc(format, func(word string) string { return cmp.Or(written[word], word) })
	format = strings.Replace(format, "struct(params)", "struct("+strings.Join(all, ", ")+")", 1)
	return strings.Replace(format, " params", " "+strings.Join(all, " `,` "), 1)
}

// giveUp makes a definition opaque, which changes whatever refers to it.
func (im *importer) giveUp(def *record, reason string) {
	im.objections[defKey(def)], im.stale = reason, true
}

// definition returns the constraint for a type or attribute of any dialect.
func (im *importer) definition(def *record) *term {
	dialect := def.def("dialect").text("name")
	switch {
	case dialect == im.name && im.whyOpaque(def) == "":
		if enum := def.def("enum"); def.is("EnumAttr") && enum != nil && im.use(enum).holder.text("mnemonic") == def.text("mnemonic") {
			if use := im.use(enum); use.asInteger {
				return named(use.name + "Attr")
			}
			return named(im.use(enum).name)
		}
		return named(im.defName(def) + suffix(def))
	case dialect != im.name:
		if t := im.shippedDefinition(dialect, def); t != nil {
			return t
		}
	}
	if def.is("TypeDef") && len(def.arguments("parameters", "")) == 0 && !def.flag("hasCustomAssemblyFormat") && dialect == im.name {
		return named("Type(" + strconv.Quote(defKey(def)) + ")")
	}
	return named("Opaque" + suffix(def) + "(" + strconv.Quote(fullName(def)) + ")")
}

func (im *importer) defName(def *record) string {
	if renamed := im.goName(defKey(def), def.text("mnemonic"), "Def"); renamed != "" {
		return renamed
	}
	name := model.CamelCase(def.text("mnemonic"))
	if model.IsPredefined(name + suffix(def)) {
		return model.CamelCase(im.name) + name
	}
	return name
}

func (im *importer) shippedDefinition(dialect string, def *record) *term {
	d := im.shipped.Lookup(dialect)
	if d == nil {
		return nil
	}
	for _, e := range d.Enums {
		if e.Storage == "" && "#"+e.Attr.Name == defKey(def) {
			return named(dialect + "." + e.Table.Name)
		}
	}
	for _, p := range slices.Concat(d.Types, d.Attrs) {
		if p.Name == fullName(def) && p.IsType == def.is("TypeDef") {
			return named(dialect + "." + p.GoName)
		}
	}
	return nil
}

func (im *importer) definitions() (types, attributes *yamlsrc.Node) {
	types, attributes = mapping(), mapping()
	for _, def := range im.ownDefs() {
		if enum := def.def("enum"); im.whyOpaque(def) != "" || def.is("EnumAttr") && enum != nil && im.use(enum).holder == def {
			continue
		}
		n, params := mapping(), list()
		im.keys[n] = defKey(def)
		describe(n, def)
		if name := im.defName(def); name != model.CamelCase(def.text("mnemonic")) {
			set(n, "go_name", scalar(name))
		}
		for _, param := range def.arguments("parameters", "param") {
			params.Items = append(params.Items, im.parameter(def, param))
		}
		set(n, "params", params)
		set(n, "format", scalar(definitionFormat(def)))
		if def.flag("genMnemonicAlias") {
			set(n, "alias", scalar(def.text("mnemonic")))
		}
		if def.flag("genVerifyDecl") {
			im.note(n, looseConstraint, "Its C++ verifier is left out.")
		}
		traits := list()
		for _, trait := range im.flatten(def.defs("traits")) {
			if name, ok := strings.CutSuffix(trait.text("cppInterfaceName"), "TypeInterface"); ok && (name == "VectorElement" || name == "MemRefElement") {
				traits.Items = append(traits.Items, scalar(name))
			} else {
				im.leaveOut(n, trait, inCpp)
			}
		}
		set(n, "traits", traits)
		if def.is("AttrDef") {
			put(attributes, def.text("mnemonic"), n)
		} else {
			put(types, def.text("mnemonic"), n)
		}
	}
	return types, attributes
}

var (
	cppGeneric     = regexp.MustCompile(`^(?:const )?(ArrayRef|SmallVector|optional)<(.*)>$`)
	innermostClass = regexp.MustCompile(`([\w:]+)>*$`)
	cppAbsent      = regexp.MustCompile(`^(nullptr|nullopt|\{\}|[\w:<>]+(\(\)|\{\}))$`)
	cppScalars     = map[string]string{
		"bool": "bool", "int": "int32", "unsigned": "uint32", "unsigned int": "uint32", "size_t": "uint64", "float": "float32", "double": "float64",
		"StringRef": "string", "string": "string", "Type": "AnyType", "Attribute": "AnyAttr",
	}
)

// cppValue translates the C++ type of a parameter or property.
func (im *importer) cppValue(cpp string) (text string, enum *record, ok bool) {
	if m := cppGeneric.FindStringSubmatch(cpp); m != nil {
		text, enum, ok = im.cppValue(m[2])
		if m[1] != "optional" {
			text, enum = "List("+text+")", nil
		}
		return text, enum, ok
	}
	text = cppScalars[cpp]
	if text != "" {
		return text, nil, true
	}
	if sized, isInteger := strings.CutSuffix(cpp, "_t"); isInteger && model.IsPredefined(sized) {
		return sized, nil, true
	}
	enum = im.findClass(im.enumClasses, cpp)
	if enum != nil {
		return im.enumName(enum, false), enum, true
	}
	if face := im.findClass(im.interfaces, cpp); face.is("TypeInterface") && !model.IsPredefined(cpp) && builtinClasses[cpp] == "" {
		return "AnyType", nil, true
	} else if face.is("AttrInterface") && !model.IsPredefined(cpp) {
		return "AnyAttr", nil, true
	}
	t, known := im.class(cpp)
	text = t.or("")
	// In a parameter an enum's name means its bare case, and not its attribute.
	if def := im.findClass(im.defs, cpp); def.is("EnumAttr") && !strings.HasSuffix(text, "Attr") {
		text += "Attr"
	} else if def == nil && strings.Contains(cpp, "::") {
		known = false
	}
	return text, nil, known && !strings.Contains(text, "Opaque")
}

func (im *importer) parameter(def *record, param argument) *yamlsrc.Node {
	cpp, key := normalize(param.text+param.def.text("cppType")), defKey(def)+" "+param.name
	text, enum, ok := im.cppValue(cpp)
	if param.def.is("TypeConstraint") {
		if c := im.constraint(param.def); len(c.missed) == 0 && param.def.text("cppType") == "::mlir::Type" && !strings.Contains(c.or(""), "Type") {
			text = c.or("AnyType")
		}
	}
	f := field{key: key, name: param.name}
	switch fallback := normalize(param.def.text("defaultValue")); {
	case !ok:
		im.giveUp(def, "its parameter '"+param.name+"' is a C++ "+cpp)
	case param.def.text("printer") != "" && !param.def.is("StringRefParameter", "EnumParameter") && !writesDimensions(param):
		im.giveUp(def, "its parameter '"+param.name+"' has C++ syntax")
	case param.def.is("AttributeSelfTypeParameter"):
		text = "SelfType(" + text + ")"
	case fallback == "":
	case cppAbsent.MatchString(fallback) && (strings.HasPrefix(cpp, "optional") || !strings.Contains(text, "int") && text != "bool" || strings.HasPrefix(text, "List")):
		text = "Optional(" + text + ")"
	case cppAbsent.MatchString(fallback):
		f.hasDefault, f.fallback = true, map[bool]string{true: "false", false: "0"}[text == "bool"]
	default:
		f.fallback, f.hasDefault = im.defaultValue(param.def.text("defaultValue"), enum)
		if !f.hasDefault {
			im.giveUp(def, "the default of '"+param.name+"' is C++")
		}
	}
	if reason := im.objections[key] + im.objections[key+" default"]; reason != "" {
		im.giveUp(def, reason)
	}
	f.constraint = text
	n := im.fieldNode(f, "Param")
	if class := innermostClass.FindStringSubmatch(cpp); class != nil && im.findClass(im.interfaces, class[1]) != nil && strings.Contains(text, "Any") {
		im.noteMissed(n, []string{"that it has the interface " + class[1]})
	}
	return n
}
