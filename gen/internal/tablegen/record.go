package tablegen

// This file reads the output of llvm-tblgen --dump-json. Asking a record for a
// field that it lacks, or that has another shape, gives a zero value.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Dump is the records of one run of llvm-tblgen.
type Dump struct {
	raw       map[string]json.RawMessage
	records   map[string]*record
	instances map[string][]string
}

// Read parses a dump. name is for messages.
func Read(name string, data []byte) (*Dump, error) {
	d := &Dump{records: map[string]*record{}}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	err := json.Unmarshal(data, &d.raw)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := data[:min(int(syntax.Offset), len(data))]
		line, column := bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n')-1
		return nil, fmt.Errorf("%s:%d:%d: the JSON is malformed: %v; make it again with llvm-tblgen --dump-json", name, line, max(column, 1), err)
	}
	if err != nil || d.raw["!tablegen_json_version"] == nil || json.Unmarshal(d.raw["!instanceof"], &d.instances) != nil {
		return nil, fmt.Errorf("%s is JSON, but not the output of llvm-tblgen --dump-json", name)
	}
	return d, nil
}

// all returns the records of a class.
func (d *Dump) all(class string) (records []*record) {
	for _, name := range d.instances[class] {
		if r := d.record(name); r != nil {
			records = append(records, r)
		}
	}
	return records
}

func (d *Dump) record(name string) *record {
	r, known := d.records[name]
	if !known {
		r = (&record{dump: d, name: name})
		if json.Unmarshal(d.raw[name], &r.fields) != nil {
			r = nil
		}
		d.records[name] = r
		if r != nil {
			r.classes = get[[]string](r, "!superclasses")
		}
	}
	return r
}

// record is one definition. A nil one has no fields.
type record struct {
	dump    *Dump
	name    string
	classes []string
	fields  map[string]json.RawMessage
}

func get[T any](r *record, field string) (value T) {
	if r != nil && json.Unmarshal(r.fields[field], &value) != nil {
		return *new(T)
	}
	return value
}

func (r *record) is(classes ...string) bool {
	return r != nil && slices.ContainsFunc(classes, func(class string) bool { return r.name == class || slices.Contains(r.classes, class) })
}

func (r *record) isNamed() bool { return r != nil && !get[bool](r, "!anonymous") }

func (r *record) text(field string) string { return strings.TrimSpace(get[string](r, field)) }

func (r *record) number(field string) int64 { return get[int64](r, field) }

func (r *record) flag(field string) bool { return r.number(field) != 0 }

type reference struct{ Def string }

func (r *record) def(field string) *record {
	if name := get[reference](r, field).Def; name != "" {
		return r.dump.record(name)
	}
	return nil
}

func (r *record) defs(field string) (records []*record) {
	for _, ref := range get[[]reference](r, field) {
		if found := r.dump.record(ref.Def); found != nil {
			records = append(records, found)
		}
	}
	return records
}

// argument is an item of a dag: a record or else a string, with a name.
type argument struct {
	def        *record
	text, name string
}

// arguments returns the items of a dag. One without a name is called after fallback.
func (r *record) arguments(field, fallback string) (args []argument) {
	items := get[struct{ Args [][2]json.RawMessage }](r, field).Args
	for i, item := range items {
		var arg argument
		var ref reference
		if json.Unmarshal(item[0], &arg.text) != nil && json.Unmarshal(item[0], &ref) == nil {
			arg.def = r.dump.record(ref.Def)
		}
		if json.Unmarshal(item[1], &arg.name) != nil || arg.name == "" {
			arg.name = fallback
			if len(items) > 1 {
				arg.name += strconv.Itoa(i)
			}
		}
		args = append(args, arg)
	}
	return args
}

// chain returns r and what it wraps through a field, outermost first.
func (r *record) chain(field string) (records []*record) {
	for ; r != nil && !slices.Contains(records, r); r = r.def(field) {
		records = append(records, r)
	}
	return records
}

// className returns the C++ class of an op, type or attribute, without its namespace.
func (r *record) className() string {
	if r == nil {
		return ""
	}
	if name := r.text("cppClassName"); name != "" {
		return name
	}
	if _, name, prefixed := strings.Cut(r.name, "_"); prefixed {
		return name
	}
	return r.name
}

// cppName returns the class with its namespace, as normalize leaves it.
func (r *record) cppName() string {
	return normalize(cmp.Or(r.text("cppNamespace"), r.def("dialect").text("cppNamespace")) + "::" + r.className())
}
