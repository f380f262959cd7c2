package tablegen

// This file turns the record of an op into its spec.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/yamlsrc"
)

// field is a field of an op, or a parameter, about to be written.
type field struct {
	key, name, constraint, summary, sizes string
	fallback, property                    string
	hasDefault                            bool
}

func (im *importer) fieldNode(f field, renameSuffix string) *yamlsrc.Node {
	settings := mapping()
	value := set(settings, "type", scalar(f.constraint))
	if f.hasDefault {
		put(settings, "default", scalar(f.fallback))
		im.keys[settings.Items[len(settings.Items)-1]] = f.key + " default"
	}
	set(settings, "sizes", scalar(f.sizes))
	set(settings, "property", scalar(f.property))
	set(settings, "summary", scalar(oneLine(f.summary)))
	set(settings, "go_name", scalar(im.goName(f.key, f.name, renameSuffix)))
	if len(settings.Items) > 1 {
		value = settings
	}
	item := put(mapping(), f.name, value)
	im.keys[item] = f.key
	return item
}

// opImporter translates one op.
type opImporter struct {
	*importer
	*record
	node *yamlsrc.Node
	key  string
	// relations has what to join to each field's constraint.
	relations map[string][]string
	// qualified has the variables and types that MLIR writes in full, though the spec knows their kind.
	qualified []string
	// unwritable says why the op's format cannot be used, or is "".
	unwritable string
	// rewrites has the changes that the op's properties make to its format.
	rewrites   []func(format string) string
	conditions []condition
	// allTraits is the op's traits, flattened.
	allTraits []*record
}

var defaultDialect = regexp.MustCompile(`getDefaultDialect\(\)\s*\{\s*return\s*"(\w+)"`)

func (im *importer) op(r *record) *yamlsrc.Node {
	mnemonic := r.text("opName")
	o := &opImporter{importer: im, record: r, node: mapping(), key: "op " + mnemonic, relations: map[string][]string{}}
	im.keys[o.node] = o.key
	describe(o.node, r)
	set(o.node, "go_name", scalar(im.goName(o.key, strings.TrimSuffix(r.className(), "Op"), "")))
	o.allTraits = o.flatten(r.defs("traits"))
	traits := o.traits()
	operands, attributes, results := list(), list(), list()
	for _, arg := range r.arguments("arguments", "operand") {
		switch def := unwrapDecorated(arg.def); {
		case def.is("TypeConstraint"):
			operands.Items = append(operands.Items, o.value(arg, "Operand"))
		case !o.holdsSizes(arg.name):
			attributes.Items = append(attributes.Items, o.attributeField(arg, def))
		}
	}
	for _, arg := range r.arguments("results", "result") {
		results.Items = append(results.Items, o.value(arg, "Result"))
	}
	set(o.node, "operands", operands)
	set(o.node, "attributes", attributes)
	set(o.node, "results", results)
	set(o.node, "regions", o.regions())
	set(o.node, "successors", o.successors())
	set(o.node, "traits", traits)
	if m := defaultDialect.FindStringSubmatch(r.text("extraClassDeclaration")); m != nil && m[1] == im.name {
		set(o.node, "default_dialect", scalar(m[1]))
	}
	o.format()
	set(o.node, "requires", o.conditionNodes())
	if r.flag("hasVerifier") || r.flag("hasRegionVerifier") {
		im.note(o.node, cppVerifier, "Its C++ verifier is left out; an overlay can add requires or a verify hook.")
	}
	return o.node
}

// unwrapDecorated returns the constraint inside Arg<...> or Res<...>.
func unwrapDecorated(r *record) *record {
	if inner := r.def("constraint"); inner != nil {
		return inner
	}
	return r
}

func (o *opImporter) holdsSizes(name string) bool {
	return slices.ContainsFunc(o.arguments("arguments", ""), func(arg argument) bool { return unwrapDecorated(arg.def).text("segmentAttrName") == name })
}

// ownSummary returns what Arg<...> or Res<...> says of a field.
func ownSummary(r *record) string {
	if r.def("constraint") == nil {
		return ""
	}
	return r.text("summary")
}

func (o *opImporter) value(arg argument, renameSuffix string) *yamlsrc.Node {
	def := unwrapDecorated(arg.def)
	f := field{key: o.key + " " + arg.name, name: arg.name, summary: ownSummary(arg.def), sizes: def.text("segmentAttrName")}
	base := def
	for _, inner := range def.chain("baseType") {
		base = inner
		if !inner.is("Variadic", "Optional") {
			break
		}
	}
	c, parts := o.constraint(base), o.relations[arg.name]
	if built := o.builtType(base); built != "" && o.isLeftOut(arg.name) && len(parts) == 0 && !o.isExact(c) {
		parts = []string{"Assumed(" + o.exactType(built) + ")"}
	}
	// An objection costs the field its relations first, and then its own constraint.
	blamed := f.key + " related"
	if objection := o.objections[blamed]; objection != "" {
		c.missed = append(slices.Clip(c.missed), strings.Join(parts, " & ")+", but "+objection)
		parts = nil
	}
	if len(parts) == 0 {
		blamed = f.key
	}
	if objection := o.objections[f.key]; objection != "" && len(parts) == 0 {
		c = translated{missed: []string{objection}}
	}
	if c.term != nil && len(parts) > 0 {
		parts = slices.Insert(slices.Clone(parts), 0, c.asConjunct())
	} else if c.term != nil {
		parts = []string{c.String()}
	}
	f.constraint = strings.Join(parts, " & ")
	if f.constraint == "" {
		f.constraint = "AnyType"
	}
	switch {
	case def.is("VariadicOfVariadic"):
		f.constraint = "Variadic(Variadic(" + f.constraint + "))"
	case def.is("Variadic"):
		f.constraint = "Variadic(" + f.constraint + ")"
	case def.is("Optional"):
		f.constraint = "Optional(" + f.constraint + ")"
	}
	if o.findClass(o.importer.defs, normalize(def.text("cppType"))) == nil && !def.is("Variadic") && o.mayStrip(c, "Type") {
		o.qualified = append(o.qualified, "type($"+arg.name+")")
	}
	n := o.fieldNode(f, renameSuffix)
	o.keys[n] = blamed
	o.noteMissed(n, c.missed)
	return n
}

// isLeftOut reports whether the op has a format that may not write a field's type.
func (o *opImporter) isLeftOut(name string) bool {
	format := strings.Join(strings.Fields(o.text("assemblyFormat")), "")
	return format != "" && !strings.Contains(format, "type($"+name+")")
}

// mayStrip reports whether a constraint may confine a field to one of a dialect's types or attributes.
func (im *importer) mayStrip(c translated, suffix string) bool {
	if c.term == nil {
		return false
	}
	if definition := im.constraints[c.op]; definition != nil {
		return im.mayStrip(definition.translated, suffix)
	}
	if c.op == "&" || c.op == "|" || c.op == "TypeAttrOf" {
		return slices.ContainsFunc(c.args, func(t *term) bool { return im.mayStrip(translated{term: t}, suffix) })
	}
	return strings.HasSuffix(c.op, suffix) && !model.IsPredefined(c.op)
}

func (o *opImporter) attributeField(arg argument, def *record) *yamlsrc.Node {
	f := field{key: o.key + " " + arg.name, name: arg.name, summary: ownSummary(arg.def)}
	c, optional, fallback := o.attribute(def), def.flag("isOptional"), def.text("defaultValue")
	if def.is("Property") {
		var implied string
		c, implied = o.property(arg.name, def)
		fallback = cmp.Or(implied, fallback)
		optional = optional || c.term == nil
	}
	if objection := o.objections[f.key]; objection != "" {
		c, o.unwritable = translated{missed: []string{objection}}, "the constraint of '"+arg.name+"' is lost"
	}
	if o.mayStrip(c, "Type") || o.mayStrip(c, "Attr") && o.findClass(o.importer.defs, normalize(def.text("storageType"))) == nil && o.enumOf(def) == nil {
		o.qualified = append(o.qualified, "$"+arg.name)
	}
	f.constraint = c.or("AnyAttr")
	lost := false
	if f.constraint == "UnitAttr" || f.constraint == "UnitProp" {
		optional = false
	} else if fallback != "" && normalize(fallback) != "nullopt" {
		f.fallback, f.hasDefault = o.defaultValue(fallback, o.enumOf(def))
		if f.constraint == "BoolAttr" || f.constraint == "I1Attr" {
			f.fallback = strings.NewReplacer("0", "false", "1", "true").Replace(f.fallback)
		}
		lost = !f.hasDefault || o.objections[f.key+" default"] != ""
		if lost {
			f.hasDefault, optional = false, true
		}
	}
	if def.is("Property") {
		f.property = storageOf(def, optional || c.term == nil)
	}
	if optional {
		f.constraint = "Optional(" + f.constraint + ")"
	}
	n := o.fieldNode(f, "Attr")
	o.noteMissed(n, c.missed)
	if lost {
		o.note(n, lostDefault, "Its default is C++: "+fallback)
	}
	return n
}

var regionBound = regexp.MustCompile(`^\(*(hasNItems|hasNItemsOrMore|hasNItemsOrLess)\(\$_self,(\d+)\)+$`)

func (o *opImporter) regions() *yamlsrc.Node {
	regions := list()
	for _, arg := range o.arguments("regions", "region") {
		f, cpp := field{key: o.key + " " + arg.name, name: arg.name, constraint: "AnyRegion"}, normalize(o.cppOf(arg.def.def("predicate")))
		m := regionBound.FindStringSubmatch(cpp)
		if m != nil && m[2] != "0" && o.objections[f.key] == "" {
			f.constraint = map[string]string{"hasNItemsOrMore": "Min", "hasNItemsOrLess": "Max"}[m[1]] + "SizedRegion(" + m[2] + ")"
		}
		loose := f.constraint == "AnyRegion" && strings.Trim(cpp, "()") != "true"
		if arg.def.is("VariadicRegion") {
			f.constraint = "Variadic(" + f.constraint + ")"
		}
		regions.Items = append(regions.Items, o.fieldNode(f, "Region"))
		if loose {
			o.noteMissed(regions.Items[len(regions.Items)-1], []string{cpp})
		}
	}
	return regions
}

func (o *opImporter) successors() *yamlsrc.Node {
	successors := list()
	for _, arg := range o.arguments("successors", "successor") {
		f := field{key: o.key + " " + arg.name, name: arg.name, constraint: "AnySuccessor"}
		if arg.def.is("VariadicSuccessor") {
			f.constraint = "Variadic(AnySuccessor)"
		}
		successors.Items = append(successors.Items, o.fieldNode(f, "Block"))
	}
	return successors
}
