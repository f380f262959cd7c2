package tablegen

// This file finds the type that MLIR assumes where a format leaves one out.

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir/num"
)

var (
	cppComment         = regexp.MustCompile(`/\*.*?\*/`)
	builtInteger       = regexp.MustCompile(`^\$_builder\.get(?:IntegerType\((\d+)(?:,(true|false))?\)|I(\d+)Type\(\))$`)
	builtByName        = regexp.MustCompile(`^\$_builder\.get(?:(\w+)Type|Type<([\w:]+)>)\(\)$`)
	builtWithArguments = regexp.MustCompile(`^\$_builder\.getType<([\w:]+::\w+)>\((.*)\)$`)
	builtByGet         = regexp.MustCompile(`^([\w:]+)::get\((?:\$_builder\.getContext\(\),?)?(.*)\)$`)
	builtShape         = regexp.MustCompile(`^\{([\d,]*|ShapedType::kDynamic)\},(.*)$`)
	exactName          = regexp.MustCompile(`^([SU]?I\d+|Index|NoneType|B?F\d\w*|TF32|Type\(.*|OpaqueType\("!.*)$`)
)

// builtType returns the text of the type that a constraint's builderCall makes, or "".
func (im *importer) builtType(constraint *record) string {
	return im.builtBy(strings.TrimSuffix(normalize(cppComment.ReplaceAllString(constraint.text("builderCall"), "")), ";"))
}

func (im *importer) builtBy(cpp string) string {
	if m := builtInteger.FindStringSubmatch(cpp); m != nil {
		return map[string]string{"true": "s", "false": "u"}[m[2]] + "i" + m[1] + m[3]
	}
	cpp = builtWithArguments.ReplaceAllString(cpp, "$1::get($2)")
	if m := builtByName.FindStringSubmatch(cpp); m != nil {
		if t, _ := im.class(m[2]); m[1] == "" && im.findClass(im.defs, m[2]) == nil {
			m[1] = t.or("")
		}
		for format := num.F16; format <= num.F8E8M0FNU; format++ {
			if strings.EqualFold(format.String(), m[1]) {
				return format.String()
			}
		}
		if m[1] == "Index" || m[2] == "" {
			return map[string]string{"Index": "index", "None": "none"}[m[1]]
		}
		cpp = m[2] + "::get()"
	}
	m := builtByGet.FindStringSubmatch(cpp)
	if m == nil {
		return ""
	}
	container := map[string]string{"VectorType": "vector", "RankedTensorType": "tensor"}[m[1]]
	if shape := builtShape.FindStringSubmatch(m[2]); shape != nil && container != "" {
		if element := im.builtBy(shape[2]); element != "" {
			sizes := strings.NewReplacer(",", "x", "ShapedType::kDynamic", "?").Replace(shape[1] + ",")
			return container + "<" + strings.TrimPrefix(sizes, "x") + element + ">"
		}
	}
	def := im.findClass(im.defs, m[1])
	name, _ := im.shippedType(m[1])
	if def != nil {
		name = fullName(def)
	}
	switch inner := im.builtBy(m[2]); {
	case name == "":
	case m[2] == "":
		return "!" + name
	case strings.Trim(m[2], "0123456789") == "":
		return "!" + name + "<" + m[2] + ">"
	case def == nil:
	case inner != "" && def.flag("hasCustomAssemblyFormat"):
		// C++ syntax writes a type of its own dialect without the prefix.
		return defKey(def) + "<" + strings.TrimPrefix(inner, "!"+def.def("dialect").text("name")+".") + ">"
	case inner != "":
		return defKey(def) + "<" + inner + ">"
	}
	return ""
}

// exactType returns the constraint that allows only the type with some text.
func (im *importer) exactType(text string) string {
	dialect, _, _ := strings.Cut(strings.TrimPrefix(text, "!"), ".")
	if strings.HasPrefix(text, "!") && dialect != im.name && im.shipped.Lookup(dialect) == nil {
		return "OpaqueType(" + strconv.Quote(text) + ")"
	}
	return "Type(" + strconv.Quote(text) + ")"
}

// isExact reports whether a constraint allows one type only.
func (im *importer) isExact(c translated) bool {
	if c.term == nil {
		return false
	}
	for _, def := range im.ownDefs() {
		if c.op == im.defName(def)+"Type" && len(def.arguments("parameters", "")) == 0 {
			return true
		}
	}
	return exactName.MatchString(c.op)
}
