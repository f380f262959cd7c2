package spec

// This file fills the structs of a spec from YAML, by their tags.

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/yamlsrc"
)

// collection tells Map, List and Names apart under reflection.
type collection interface {
	form() (isMap, bareNames bool)
}

func (Map[T]) form() (bool, bool)   { return true, false }
func (List[T]) form() (bool, bool)  { return false, false }
func (Names[T]) form() (bool, bool) { return false, true }

// key is a struct field with what its tags say.
type key struct {
	reflect.StructField
	name                 string
	short, required, one bool
	allowed              []string
}

func keysOf(t reflect.Type) (keys []key) {
	for _, field := range reflect.VisibleFields(t) {
		if tag := strings.Split(field.Tag.Get("key"), ","); tag[0] != "" {
			has := func(option string) bool { return slices.Contains(tag[1:], option) }
			allowed := strings.FieldsFunc(field.Tag.Get("enum"), func(r rune) bool { return r == ',' })
			keys = append(keys, key{field, tag[0], has("short"), has("required"), has("one"), allowed})
		}
	}
	return keys
}

type decoder struct {
	errs *diag.List
	keys map[reflect.Type][]key
	// amending is set under the key amend.
	amending bool
}

// Read parses a spec file. It returns as much as it understood, or nil.
func Read(name string, data []byte, errs *diag.List) *File {
	root := yamlsrc.Read(name, data, errs)
	if root == nil {
		return nil
	}
	for i, k := range root.Keys {
		if value := root.Items[i]; k.Text == "version" && value.Text != strconv.Itoa(Version) {
			errs.Addf(value.Pos, "this opgen reads specs of version %d, not '%s'; upgrade opgen, or correct the version", Version, value.Text)
			return nil
		}
	}
	var file File
	decoder{errs: errs, keys: map[reflect.Type][]key{}}.decode(root, reflect.ValueOf(&file).Elem(), key{name: "the spec"})
	return &file
}

func (d decoder) decode(n *yamlsrc.Node, out reflect.Value, k key) {
	if n.Kind == yamlsrc.Invalid {
		return
	}
	switch target := out.Addr().Interface().(type) {
	case *Str:
		d.decodeStr(n, target, k)
	case *Bool:
		value := strings.ToLower(n.Text)
		if value != "true" && value != "false" {
			d.errs.Addf(n.Pos, "'%s' must be true or false", k.name)
		}
		*target = Bool{value == "true", n.Pos}
	case collection:
		d.decodeNamed(n, out, k, target)
	default:
		switch out.Kind() {
		case reflect.Pointer:
			out.Set(reflect.New(out.Type().Elem()))
			d.decode(n, out.Elem(), k)
		case reflect.Slice:
			d.decodeList(n, out, k)
		default:
			d.decodeStruct(n, out, k)
		}
	}
}

func (d decoder) decodeStr(n *yamlsrc.Node, out *Str, k key) {
	switch {
	case n.Kind == yamlsrc.Empty:
		d.errs.Addf(n.Pos, "'%s' has no value; give it one or remove it", k.name)
	case n.Kind != yamlsrc.Scalar:
		d.errs.Addf(n.Pos, "'%s' must be text, but YAML reads this as a list or a map; put the value in quotes", k.name)
	case len(k.allowed) > 0 && !slices.Contains(k.allowed, n.Text):
		d.errs.Addf(n.Pos, "'%s' cannot have '%s'; %s", k.name, n.Text, diag.Suggest(n.Text, k.allowed, ""))
	default:
		*out = n.Str
	}
}

func (d decoder) decodeList(n *yamlsrc.Node, out reflect.Value, k key) {
	items := n.Items
	if n.Kind == yamlsrc.Scalar && k.one {
		items = []*yamlsrc.Node{n}
	} else if n.Kind != yamlsrc.List && n.Kind != yamlsrc.Empty {
		d.errs.Addf(n.Pos, "'%s' must be a list; start each item with '- '", k.name)
		return
	}
	for _, item := range items {
		value, before := reflect.New(out.Type().Elem()).Elem(), d.errs.Len()
		d.decode(item, value, k)
		if d.errs.Len() == before && item.Kind != yamlsrc.Invalid {
			out.Set(reflect.Append(out, value))
		}
	}
}

func (d decoder) decodeNamed(n *yamlsrc.Node, out reflect.Value, k key, c collection) {
	add := func(name Str, value *yamlsrc.Node) {
		entry := reflect.New(out.Type().Elem()).Elem()
		entry.Field(0).Set(reflect.ValueOf(name))
		d.decode(value, entry.Field(1), key{name: name.Text})
		out.Set(reflect.Append(out, entry))
	}
	switch isMap, bareNames := c.form(); {
	case n.Kind == yamlsrc.Empty:
	case isMap && n.Kind != yamlsrc.Map:
		d.errs.Addf(n.Pos, "'%s' must be a map from names to definitions, without '- '", k.name)
	case isMap:
		order := make([]int, len(n.Keys))
		for i := range order {
			order[i] = i
		}
		slices.SortFunc(order, func(i, j int) int { return strings.Compare(n.Keys[i].Text, n.Keys[j].Text) })
		for _, i := range order {
			add(n.Keys[i], n.Items[i])
		}
	case n.Kind != yamlsrc.List:
		d.errs.Addf(n.Pos, "'%s' must be a list, because its order matters; start each item with '- '", k.name)
	default:
		for _, item := range n.Items {
			switch {
			case item.Kind == yamlsrc.Scalar && bareNames:
				add(item.Str, &yamlsrc.Node{Kind: yamlsrc.Empty})
			case item.Kind == yamlsrc.Map && len(item.Keys) == 1:
				add(item.Keys[0], item.Items[0])
			case item.Kind == yamlsrc.Map && len(item.Keys) > 1:
				d.errs.Addf(item.Keys[1].Pos, "an item of '%s' has one name; start another item with '- ', or indent its settings further", k.name)
			case item.Kind != yamlsrc.Invalid:
				d.errs.Addf(item.Pos, "an item of '%s' must be written 'name: constraint'", k.name)
			}
		}
	}
}

func (d decoder) decodeStruct(n *yamlsrc.Node, out reflect.Value, parent key) {
	if d.keys[out.Type()] == nil {
		d.keys[out.Type()] = keysOf(out.Type())
	}
	keys := d.keys[out.Type()]
	d.amending = d.amending || out.Type() == reflect.TypeFor[Amendments]()
	short := slices.IndexFunc(keys, func(k key) bool { return k.short })
	if n.Kind == yamlsrc.Scalar && short >= 0 {
		d.decode(n, out.FieldByIndex(keys[short].Index), keys[short])
		return
	}
	if n.Kind != yamlsrc.Map && n.Kind != yamlsrc.Empty {
		d.errs.Addf(n.Pos, "'%s' must be a map with keys such as '%s'; if this is meant as text, put the value in quotes", parent.name, keys[0].name)
		return
	}
	before := d.errs.Len()
	for i, name := range n.Keys {
		if j := slices.IndexFunc(keys, func(k key) bool { return k.name == name.Text }); j >= 0 {
			d.decode(n.Items[i], out.FieldByIndex(keys[j].Index), keys[j])
		} else {
			d.unknownKey(name, keys, short >= 0)
		}
	}
	for _, k := range keys {
		given := slices.ContainsFunc(n.Keys, func(name Str) bool { return name.Text == k.name })
		if k.required && !given && !(d.amending && mayLackKeys(out.Type())) && d.errs.Len() == before {
			d.errs.Addf(n.Pos, "'%s' lacks the key '%s'; add it", parent.name, k.name)
		}
	}
}

func (d decoder) unknownKey(name Str, keys []key, mayBeText bool) {
	if mayBeText && strings.ContainsAny(name.Text, " (") {
		d.errs.Addf(name.Pos, "YAML reads the ': ' in this text as starting a map; put the value in quotes")
		return
	}
	var names []string
	for _, k := range keys {
		names = append(names, k.name)
	}
	d.errs.Addf(name.Pos, "unknown key '%s'; %s", name.Text, diag.Suggest(name.Text, names, "use one of: "+strings.Join(names, ", ")))
}
