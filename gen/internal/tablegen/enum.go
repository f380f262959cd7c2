package tablegen

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/yamlsrc"
)

// enumUse is an enum that the spec defines.
type enumUse struct {
	*record
	name string
	// holder is the attribute that the enum's own definition stands for, or nil.
	holder    *record
	asInteger bool
}

// findHolders gives each enum the first attribute that does nothing but hold it.
func (im *importer) findHolders() {
	for _, def := range im.ownDefs() {
		if enum := def.def("enum"); def.is("EnumAttr") && enum != nil && im.whyOpaque(def) == "" && im.use(enum).holder == nil {
			im.use(enum).holder = def
		}
	}
}

func (im *importer) use(enum *record) *enumUse {
	key := normalize(enum.text("cppType"))
	if im.enums[key] == nil {
		name := model.CamelCase(enum.text("className"))
		if renamed := im.goName("enum "+key, name, "Enum"); renamed != "" {
			name = renamed
		}
		for slices.ContainsFunc(slices.Collect(maps.Values(im.enums)), func(other *enumUse) bool { return other.name == name }) || model.IsPredefined(name) || model.IsPredefined(name+"Attr") {
			name += "Kind"
		}
		im.enums[key] = &enumUse{record: enum, name: name, asInteger: im.storedAsInteger[key]}
	}
	return im.enums[key]
}

// enumName returns the name of an enum, which the spec then defines.
func (im *importer) enumName(enum *record, asInteger bool) string {
	use := im.use(enum)
	if asInteger && !use.asInteger {
		use.asInteger, im.storedAsInteger[normalize(enum.text("cppType"))], im.stale = true, true, true
	}
	return use.name
}

func (im *importer) enumDefinitions() *yamlsrc.Node {
	all := mapping()
	for _, key := range slices.Sorted(maps.Keys(im.enums)) {
		use, n := im.enums[key], mapping()
		im.keys[n] = "enum " + key
		set(n, "summary", scalar(strings.Join(strings.Fields(use.text("summary")), " ")))
		if separator := get[string](use.record, "separator"); separator != "" {
			set(n, "flags", scalar("true"))
			set(n, "separator", scalar(separator))
			if use.holder == nil && use.flag("printBitEnumQuoted") {
				set(n, "quoted", scalar("true"))
			}
		}
		if use.asInteger || use.holder == nil {
			set(n, "storage", scalar("i"+strconv.FormatInt(use.number("bitwidth"), 10)))
		}
		if use.holder != nil {
			set(n, "mnemonic", scalar(use.holder.text("mnemonic")))
			im.keys[set(n, "format", scalar(oneLine(use.holder.text("assemblyFormat"))))] = defKey(use.holder)
		}
		set(n, "cases", im.cases(key, use))
		put(all, use.name, n)
	}
	return all
}

func (im *importer) cases(enumKey string, use *enumUse) *yamlsrc.Node {
	cases, spelt, next := list(), map[int64]string{}, int64(0)
	for _, c := range use.defs("enumerants") {
		text, number := c.text("str"), c.number("value")
		key, value := "case "+enumKey+" "+c.text("symbol"), scalar(strconv.FormatInt(number, 10))
		if earlier, taken := spelt[number]; taken {
			value = scalar(earlier)
		} else {
			spelt[number] = text
		}
		item := scalar(text)
		if goName := im.goName(key, c.text("symbol"), ""); goName != "" {
			item = put(mapping(), text, put(put(mapping(), "value", value), "go_name", scalar(goName)))
		} else if number != next || use.text("separator") != "" {
			item = put(mapping(), text, value)
		}
		im.keys[item], next = key, number+1
		if im.objections[key] != "" {
			im.note(cases, lostTrait, "The case "+c.text("symbol")+" is left out: "+im.objections[key]+".")
		} else {
			cases.Items = append(cases.Items, item)
		}
	}
	return cases
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
