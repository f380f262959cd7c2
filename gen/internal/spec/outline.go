package spec

// This file says what each scalar of a spec is there for, which is what an editor asks.

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/yamlsrc"
)

// Key is a key of the language.
type Key struct {
	// Owner is the struct that has it, such as "Op".
	Owner, Name, Doc string
	// Allowed has its values, if they are fixed.
	Allowed []string
}

// Role is what a Scalar is.
type Role uint8

// The roles.
const (
	// Value is what a key is given, or an item of that.
	Value Role = iota
	// KeyName stands where a key does, whether or not it is one.
	KeyName
	// EntryName names a definition or a field.
	EntryName
)

// Scalar is a piece of text with its place in the language.
type Scalar struct {
	Str
	Role Role
	// Key is the innermost around it, or for a KeyName the one that it spells.
	Key Key
	// Path has the keys, names and list positions that lead to it.
	Path []string
	// Amends says that it is under the key amend, which Path leaves out.
	Amends bool
	// Unused has, for a KeyName that spells no key, those that its map could still be given.
	Unused []Key
}

type outliner struct {
	keys    map[reflect.Type][]key
	scalars []Scalar
}

// Outline returns as much of a spec as can be understood, and its scalars. It reports nothing.
func Outline(root *yamlsrc.Node) (*File, []Scalar) {
	var file File
	keys := map[reflect.Type][]key{}
	decoder{errs: &diag.List{}, keys: keys}.decode(root, reflect.ValueOf(&file).Elem(), key{})
	o := outliner{keys: keys}
	o.visit(root, reflect.TypeFor[File](), Key{}, nil)
	for i, s := range o.scalars {
		if len(s.Path) > 1 && s.Path[0] == "amend" {
			o.scalars[i].Path, o.scalars[i].Amends = s.Path[1:], true
		}
	}
	return &file, o.scalars
}

func keyOf(owner reflect.Type, k key) Key {
	return Key{owner.Name(), k.name, k.Tag.Get("doc"), k.allowed}
}

func step(path []string, name string) []string { return append(slices.Clip(path), name) }

// visit goes by what a node holds and not by its kind, so that it also sees inside an invalid one.
func (o *outliner) visit(n *yamlsrc.Node, t reflect.Type, k Key, path []string) {
	isScalar := n.Kind == yamlsrc.Scalar
	switch zero := reflect.Zero(t).Interface().(type) {
	case Str, Bool:
		if _, isBool := zero.(Bool); isBool {
			k.Allowed = []string{"true", "false"}
		}
		if isScalar {
			o.scalars = append(o.scalars, Scalar{Str: n.Str, Key: k, Path: path})
		}
	case collection:
		o.visitNamed(n, t.Elem().Field(1).Type, k, path)
	default:
		switch {
		case t.Kind() == reflect.Struct:
			o.visitStruct(n, t, path)
		case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice && isScalar:
			o.visit(n, t.Elem(), k, path)
		case t.Kind() == reflect.Slice && n.Keys == nil:
			for i, item := range n.Items {
				o.visit(item, t.Elem(), k, step(path, strconv.Itoa(i)))
			}
		}
	}
}

func (o *outliner) visitNamed(n *yamlsrc.Node, t reflect.Type, k Key, path []string) {
	if n.Kind == yamlsrc.Scalar {
		o.scalars = append(o.scalars, Scalar{Str: n.Str, Role: EntryName, Key: k, Path: step(path, n.Text)})
	}
	for i, item := range n.Items {
		if n.Keys == nil {
			o.visitNamed(item, t, k, path)
			continue
		}
		name := n.Keys[i]
		o.scalars = append(o.scalars, Scalar{Str: name, Role: EntryName, Key: k, Path: step(path, name.Text)})
		o.visit(item, t, k, step(path, name.Text))
	}
}

func (o *outliner) visitStruct(n *yamlsrc.Node, t reflect.Type, path []string) {
	if o.keys[t] == nil {
		o.keys[t] = keysOf(t)
	}
	keys := o.keys[t]
	names := n.Keys
	if n.Kind == yamlsrc.Scalar {
		if i := slices.IndexFunc(keys, func(k key) bool { return k.short }); i >= 0 {
			o.visit(n, keys[i].Type, keyOf(t, keys[i]), step(path, keys[i].name))
			return
		}
		names = []Str{n.Str}
	}
	for i, name := range names {
		scalar := Scalar{Str: name, Role: KeyName, Path: path}
		j := slices.IndexFunc(keys, func(k key) bool { return k.name == name.Text })
		if j < 0 {
			scalar.Unused = unusedKeys(t, keys, names)
			o.scalars = append(o.scalars, scalar)
			continue
		}
		scalar.Key = keyOf(t, keys[j])
		o.scalars = append(o.scalars, scalar)
		if n.Keys != nil {
			o.visit(n.Items[i], keys[j].Type, scalar.Key, step(path, name.Text))
		}
	}
}

func unusedKeys(owner reflect.Type, keys []key, used []Str) (unused []Key) {
	for _, k := range keys {
		if !slices.ContainsFunc(used, func(name Str) bool { return name.Text == k.name }) {
			unused = append(unused, keyOf(owner, k))
		}
	}
	return unused
}
