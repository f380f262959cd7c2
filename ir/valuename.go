package ir

// This file keeps the names of values in their locations, as MLIR does. So a
// name costs other values nothing, and stays through cloning and inlining.

import "strconv"

// resultNames is the key, in the metadata of an op's location, of the names of its several results.
const resultNames = "result_names"

// ShowValueNames says whether printed IR calls a value by its Name, where it has one.
func (c *Context) ShowValueNames(show bool) { c.showsNames.Store(show) }

// ShowsValueNames returns what ShowValueNames has set.
func (c *Context) ShowsValueNames() bool { return c.showsNames.Load() }

// SetName gives v a name such as that of a variable, and turns ShowValueNames
// on. Any text will do: the printer makes it valid and unique. "" removes it.
func (v *Value) SetName(name string) {
	c, loc := v.typ.Context(), v.Loc()
	c.ShowValueNames(true)
	if v.siblings <= 1 {
		if loc.Kind() == NameLocation {
			loc = loc.Children()[0]
		}
		if name != "" || firstName(loc) != "" {
			loc = NameLoc(c, name, loc)
		}
		v.SetLoc(loc)
		return
	}
	names := namesOfResults(loc)
	if names != nil {
		loc = loc.Children()[0]
	}
	entries := append(names.Entries(), NamedAttr{strconv.Itoa(v.Index()), NewStringAttr(c, name)})
	v.SetLoc(FusedLoc(c, NewDictAttr(c, NamedAttr{resultNames, NewDictAttr(c, entries...)}), loc))
}

// Name returns the name from SetName, or else from the first NameLoc within
// v's location, which stands for the first of several results. It may be "".
func (v *Value) Name() string {
	if v.siblings > 1 {
		holder := v.Loc().find(func(l Location) bool { return namesOfResults(l) != nil })
		if name, ok := namesOfResults(holder).Get(strconv.Itoa(v.Index())).(*StringAttr); ok {
			return name.Value()
		}
		if v.index > 0 {
			return ""
		}
	}
	return firstName(v.Loc())
}

func firstName(l Location) string {
	return l.find(func(part Location) bool { return part.Kind() == NameLocation }).Name()
}

func namesOfResults(l Location) *DictAttr {
	metadata, _ := l.Metadata().(*DictAttr)
	names, _ := metadata.Get(resultNames).(*DictAttr)
	return names
}
