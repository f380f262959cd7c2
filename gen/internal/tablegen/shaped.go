package tablegen

// This file deals with the types that are shaped in C++ without being vectors,
// tensors or memrefs. A spec cannot see their shapes, so it must claim nothing of them.

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

const ownShaped = "a type of a dialect has its shape in C++"

// comparesShapes matches the traits that look at shapes or at element types.
var comparesShapes = regexp.MustCompile(`Shape|Rank|Element`)

// shapedDefs returns the dialects' types that are shaped.
func (im *importer) shapedDefs() []*record {
	if im.shaped == nil {
		im.shaped = []*record{}
		for _, class := range slices.Sorted(maps.Keys(im.defs)) {
			traits := im.flatten(im.defs[class].defs("traits"))
			if im.defs[class].is("TypeDef") && im.defs[class].def("dialect").text("name") != "builtin" &&
				slices.ContainsFunc(traits, func(t *record) bool { return traitName(t) == "ShapedType" }) {
				im.shaped = append(im.shaped, im.defs[class])
			}
		}
	}
	return im.shaped
}

// mayBeOwnShaped reports whether a constraint can allow such a type.
func (im *importer) mayBeOwnShaped(constraint *record) bool {
	cpp := normalize(im.cppOf(constraint.def("predicate")))
	return slices.ContainsFunc(im.shapedDefs(), func(def *record) bool {
		return strings.Contains(cpp, def.className()) || strings.Contains(cpp, "isa<ShapedType>") || strings.Trim(cpp, "()") == "true"
	})
}

// hasOwnShaped reports whether one of the named operands and results, or any if
// names is nil, can have such a type.
func (o *opImporter) hasOwnShaped(names []string) bool {
	return slices.ContainsFunc(slices.Concat(o.arguments("arguments", "operand"), o.arguments("results", "result")), func(arg argument) bool {
		def := unwrapDecorated(arg.def)
		return (names == nil || slices.Contains(names, arg.name)) && def.is("TypeConstraint") && o.mayBeOwnShaped(def)
	})
}

// orOwnShaped loosens the translation of a predicate on shapes, so that it allows
// those of these types that the predicate can. It returns what it left out.
func (im *importer) orOwnShaped(constraint *record, t *term) (looser *term, missed []string) {
	cpp := normalize(im.cppOf(constraint.def("predicate")))
	if t == nil || !constraint.is("TypeConstraint") || !looksAtShapes.MatchString(t.String()) {
		return t, nil
	}
	for _, def := range im.shapedDefs() {
		if strings.Contains(cpp, def.className()) || strings.Contains(cpp, "isa<ShapedType>") {
			t = joined("|", t, im.definition(def))
			missed = append(missed, "the shape and the elements of "+defKey(def))
		}
	}
	return t, missed
}

var looksAtShapes = regexp.MustCompile(`\b(AnyShaped|ShapedOf|Rank|Ranked|StaticShape|NumElements)\b`)
