package tablegen

// This file translates properties: plain C++ values, each as the attribute that the generic form shows.

import (
	"regexp"
	"strings"
)

// plainProperty returns the property inside those that only add a default or a condition.
func plainProperty(def *record) *record {
	chain := def.chain("baseProperty")
	return chain[len(chain)-1]
}

var propertyHolder = regexp.MustCompile(`^(optional|ArrayRef)<(.*)>$`)

// numberAttrs has the attributes that signed C++ values convert to.
var numberAttrs = map[string]string{"int8_t": "I8Attr", "int16_t": "I16Attr", "int32_t": "I32Attr", "int64_t": "I64Attr"}

// property returns a property's constraint, and its default if that is not the one in its record.
func (o *opImporter) property(name string, def *record) (c translated, fallback string) {
	c, fallback = o.plainValue(name, plainProperty(def))
	mentioned := regexp.MustCompile(`\$` + regexp.QuoteMeta(name) + `\b`).MatchString(o.text("assemblyFormat"))
	switch condition := strings.Trim(normalize(o.cppOf(def.def("predicate"))), "()"); {
	case c.term == nil:
		if mentioned {
			o.unwritable = "the property '" + name + "' has C++ syntax"
		}
		c.missed = []string{"that it converts to " + def.text("interfaceType")}
	case condition != "true" && condition != "" && !plainProperty(def).is("EnumProp") || plainProperty(def).def("predicate") != def.def("predicate"):
		c.missed = append(c.missed, condition)
	}
	return c, fallback
}

func (o *opImporter) plainValue(name string, def *record) (c translated, fallback string) {
	cpp := normalize(def.text("interfaceType"))
	held := propertyHolder.FindStringSubmatch(cpp)
	switch {
	case def.is("UnitProp"):
		c.term = named("UnitProp")
	case def.is("IntProp", "BoolProp", "StringProp"):
		if text, _, ok := o.cppValue(cpp); ok && !strings.HasPrefix(text, "u") {
			c.term = named(text)
		}
	case def.is("EnumProp") && def.def("enum") != nil:
		c.term = o.enumProperty(name, def)
	case held == nil || numberAttrs[held[2]] == "":
	case def.is("IntArrayProp"):
		c.term = named("Dense" + strings.TrimSuffix(numberAttrs[held[2]], "Attr") + "ArrayAttr")
	case def.is("ArrayProp"):
		c.term = named("ArrayOf", named(numberAttrs[held[2]]))
		o.rewrite(name, `%s(\^?)`, "` ` `[` elements(%s)$1 `]`")
	case def.is("OptionalProp") && o.isOnlyWrittenIfSet(name):
		c.term, fallback = joined("&", named("ArrayOf", named(numberAttrs[held[2]])), named("MaxLength(1)")), "{}"
		o.rewrite(name, `%s`, "elements(%s)")
	}
	return c, fallback
}

func (o *opImporter) enumProperty(name string, def *record) *term {
	var t *term
	if def.is("EnumPropWithAttrForm") {
		t = o.holderOf(def.def("enum"))
	} else {
		t = named(o.enumName(def.def("enum"), true))
	}
	if word := def.text("mnemonic"); word != "" {
		o.rewrite(name, `%s(\^?)`, "`"+word+"` `<` keyword(%s)$1 `>`")
	} else {
		o.rewrite(name, `%s`, "keyword(%s)")
	}
	return t
}

// holderOf returns the attribute that holds an enum by name, or nil.
func (im *importer) holderOf(enum *record) *term {
	for _, def := range enum.dump.all("EnumAttr") {
		if def.def("enum") == enum {
			return im.definition(def)
		}
	}
	return nil
}

// isOnlyWrittenIfSet reports whether the format, if it has a field at all, leaves it out where it has no value.
func (o *opImporter) isOnlyWrittenIfSet(name string) bool {
	format, field := oneLine(o.text("assemblyFormat")), `\$`+regexp.QuoteMeta(name)+`\b`
	return !regexp.MustCompile(field).MatchString(format) || regexp.MustCompile(field+`\^|oilist ?\(.*`+field).MatchString(format)
}

// rewrite changes how the format writes a field. In both texts %s stands for its variable.
func (o *opImporter) rewrite(name, pattern, replacement string) {
	written := regexp.MustCompile(strings.ReplaceAll(pattern, "%s", `\$`+regexp.QuoteMeta(name)+`\b`))
	replacement = strings.ReplaceAll(replacement, "%s", "$$"+name)
	o.rewrites = append(o.rewrites, func(format string) string { return written.ReplaceAllString(format, replacement) })
}
