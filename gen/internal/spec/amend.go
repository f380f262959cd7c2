package spec

// This file lets an overlay change what another file of its dialect defines, so
// that the other can be written again by a tool without losing anybody's edits.

import (
	"reflect"
	"slices"

	"github.com/opgen/opgen/gen/internal/diag"
)

// Amendments is the changes that a file makes to the definitions of others.
type Amendments struct {
	Enums       Map[Enum]                `key:"enums" doc:"Changes to enums."`
	Constraints Map[Constraint]          `key:"constraints" doc:"Changes to named constraints."`
	Types       Map[ParametricAmendment] `key:"types" doc:"Changes to types, by mnemonic."`
	Attributes  Map[ParametricAmendment] `key:"attributes" doc:"Changes to attributes, by mnemonic."`
	Ops         Map[OpAmendment]         `key:"ops" doc:"Changes to ops, by mnemonic."`
}

// Removal is what an amendment takes away.
type Removal struct {
	Without []Str `key:"without,one" doc:"Keys, traits and hooks to remove first."`
}

// OpAmendment is the keys to change in an op.
type OpAmendment struct {
	Op
	Removal
}

// ParametricAmendment is the keys to change in a type or attribute.
type ParametricAmendment struct {
	Parametric
	Removal
}

// growing lists the keys whose lists an amendment adds to. It replaces any other list.
var growing = []string{"traits", "hooks", "family", "requires", "examples", "invalid_examples"}

// mayLackKeys reports whether an amendment may leave out the keys that a t otherwise needs.
func mayLackKeys(t reflect.Type) bool {
	return t == reflect.TypeFor[Field]() || t == reflect.TypeFor[Enum]()
}

// Apply changes the definitions in f. It leaves the files that they came from as they are.
func (a Amendments) Apply(f *File, errs *diag.List) {
	amendAll(errs, "enum", &f.Enums, a.Enums)
	amendAll(errs, "constraint", &f.Constraints, a.Constraints)
	amendAll(errs, "type", &f.Types, a.Types)
	amendAll(errs, "attribute", &f.Attributes, a.Attributes)
	amendAll(errs, "op", &f.Ops, a.Ops)
}

// Add takes on the amendments of another file.
func (a *Amendments) Add(more Amendments) {
	a.Enums, a.Constraints = append(a.Enums, more.Enums...), append(a.Constraints, more.Constraints...)
	a.Types, a.Attributes = append(a.Types, more.Types...), append(a.Attributes, more.Attributes...)
	a.Ops = append(a.Ops, more.Ops...)
}

func amendAll[T, A any](errs *diag.List, noun string, definitions *Map[T], amendments Map[A]) {
	if len(amendments) == 0 {
		return
	}
	*definitions = slices.Clone(*definitions)
	var known []string
	places, done := map[string]int{}, map[string]diag.Pos{}
	for i, entry := range *definitions {
		known, places[entry.Name.Text] = append(known, entry.Name.Text), i
	}
	for _, entry := range amendments {
		name := entry.Name
		i, defined := places[name.Text]
		switch {
		case !defined:
			errs.Addf(name.Pos, "the dialect has no %s '%s' to amend; %s", noun, name.Text, diag.Suggest(name.Text, known, "remove this entry, or move it out of 'amend' to define one"))
		case done[name.Text].IsValid():
			errs.Addf(name.Pos, "'%s' is also amended at %v; merge the two", name.Text, done[name.Text])
		default:
			done[name.Text] = name.Pos
			amender{errs, name.Text}.definition(reflect.ValueOf(&(*definitions)[i].Value).Elem(), reflect.ValueOf(entry.Value))
		}
	}
}

// amender changes one definition.
type amender struct {
	errs *diag.List
	name string
}

func (a amender) definition(target, change reflect.Value) {
	if removed := change.FieldByName("Without"); removed.IsValid() {
		for _, name := range removed.Interface().([]Str) {
			a.remove(target, name)
		}
		// A syntax hook is in place of a format, and the other way round.
		if slices.ContainsFunc(change.FieldByName("Hooks").Interface().([]Str), isText("syntax")) {
			target.FieldByName("Format").SetZero()
		} else if !change.FieldByName("Format").IsZero() {
			removeItem(target.FieldByName("Hooks"), "syntax")
		}
	}
	a.keys(target, change)
}

func isText(text string) func(Str) bool { return func(s Str) bool { return s.Text == text } }

func removeItem(list reflect.Value, text string) (found bool) {
	items := list.Interface().([]Str)
	kept := slices.DeleteFunc(slices.Clone(items), isText(text))
	list.Set(reflect.ValueOf(kept))
	return len(kept) < len(items)
}

func (a amender) remove(target reflect.Value, name Str) {
	var known []string
	for _, k := range keysOf(target.Type()) {
		value := target.FieldByIndex(k.Index)
		switch {
		case value.IsZero():
			continue
		case k.name == name.Text:
			value.SetZero()
			return
		case k.name == "traits" || k.name == "hooks":
			if removeItem(value, name.Text) {
				return
			}
			for _, item := range value.Interface().([]Str) {
				known = append(known, item.Text)
			}
		}
		known = append(known, k.name)
	}
	a.errs.Addf(name.Pos, "'%s' has no key, trait or hook '%s' to remove; %s", a.name, name.Text, diag.Suggest(name.Text, known, "remove this item"))
}

// keys copies each key that change has into target.
func (a amender) keys(target, change reflect.Value) {
	for _, k := range keysOf(target.Type()) {
		old, given := target.FieldByIndex(k.Index), change.FieldByName(k.Name)
		_, isNamed := given.Interface().(collection)
		switch {
		case given.IsZero():
		case isNamed:
			a.entries(old, given, k.name)
		case slices.Contains(growing, k.name):
			old.Set(grown(old, given))
		default:
			old.Set(given)
		}
	}
}

func cloned(list reflect.Value) reflect.Value {
	return reflect.AppendSlice(reflect.Zero(list.Type()), list)
}

// grown returns a list with more items. A name that it has already, as a newer import's may, is not repeated.
func grown(list, more reflect.Value) reflect.Value {
	names, _ := list.Interface().([]Str)
	list = cloned(list)
	for _, item := range more.Seq2() {
		if name, isName := item.Interface().(Str); !isName || !slices.ContainsFunc(names, isText(name.Text)) {
			list = reflect.Append(list, item)
		}
	}
	return list
}

// entries changes the fields, parameters, cases or lets of a definition by name. Only a let may be new.
func (a amender) entries(list, changes reflect.Value, key string) {
	list.Set(cloned(list))
	var known []string
	for _, entry := range list.Seq2() {
		known = append(known, entry.Field(0).Interface().(Str).Text)
	}
	changed := map[string]bool{}
	for _, change := range changes.Seq2() {
		name := change.Field(0).Interface().(Str)
		switch i := slices.Index(known, name.Text); {
		case changed[name.Text]:
			a.errs.Addf(name.Pos, "'%s' is amended twice; merge the two", name.Text)
		case key == "let" && i < 0:
			list.Set(reflect.Append(list, change))
		case key == "let":
			list.Index(i).Set(change)
		case i < 0:
			a.errs.Addf(name.Pos, "'%s' has no '%s' among its %s to amend; %s", a.name, name.Text, key, diag.Suggest(name.Text, known, "remove this entry"))
		default:
			// Messages about the field then point at the overlay, which is what the user can change.
			list.Index(i).Field(0).Set(change.Field(0))
			a.keys(list.Index(i).Field(1), change.Field(1))
		}
		changed[name.Text] = true
	}
}
