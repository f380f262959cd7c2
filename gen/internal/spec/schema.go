package spec

// This file derives the JSON Schema from the same structs as the reader uses.

import (
	"encoding/json"
	"reflect"
)

// schema is the part of JSON Schema that specs need.
type schema struct {
	Schema        string             `json:"$schema,omitempty"`
	Comment       string             `json:"$comment,omitempty"`
	Ref           string             `json:"$ref,omitempty"`
	Description   string             `json:"description,omitempty"`
	Type          []string           `json:"type,omitempty"`
	Enum          []string           `json:"enum,omitempty"`
	AnyOf         []*schema          `json:"anyOf,omitempty"`
	Items         *schema            `json:"items,omitempty"`
	Properties    map[string]*schema `json:"properties,omitempty"`
	Required      []string           `json:"required,omitempty"`
	Others        json.Marshaler     `json:"additionalProperties,omitempty"`
	MinProperties int                `json:"minProperties,omitempty"`
	MaxProperties int                `json:"maxProperties,omitempty"`
	Definitions   map[string]*schema `json:"definitions,omitempty"`
	// amending is set in the root while it describes what is under the key amend.
	amending bool
}

// Schema returns the JSON Schema of spec files, with the given comment.
func Schema(comment string) []byte {
	root := &schema{Schema: "http://json-schema.org/draft-07/schema#", Comment: comment, Definitions: map[string]*schema{}}
	root.AnyOf = []*schema{root.describe(reflect.TypeFor[File](), key{})}
	text, _ := json.MarshalIndent(root, "", "  ") // plain data cannot fail
	return append(text, '\n')
}

// scalar allows whatever other YAML tools make of a bare word.
func scalar() *schema { return &schema{Type: []string{"string", "number", "boolean", "null"}} }

func (root *schema) describe(t reflect.Type, k key) *schema {
	switch zero := reflect.Zero(t).Interface().(type) {
	case Str:
		if len(k.allowed) > 0 {
			return &schema{Enum: k.allowed}
		}
		return scalar()
	case Bool:
		return &schema{Type: []string{"boolean"}}
	case collection:
		value, _ := json.Marshal(root.describe(t.Elem().Field(1).Type, key{}))
		isMap, bareNames := zero.form()
		if isMap {
			return &schema{Type: []string{"object", "null"}, Others: json.RawMessage(value)}
		}
		item := &schema{Type: []string{"object"}, Others: json.RawMessage(value), MinProperties: 1, MaxProperties: 1}
		if bareNames {
			item = &schema{AnyOf: []*schema{scalar(), item}}
		}
		return &schema{Type: []string{"array", "null"}, Items: item}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return root.describe(t.Elem(), k)
	case reflect.Slice:
		list := &schema{Type: []string{"array", "null"}, Items: root.describe(t.Elem(), k)}
		if k.one {
			return &schema{AnyOf: []*schema{root.describe(reflect.TypeFor[Str](), k), list}}
		}
		return list
	}
	if t == reflect.TypeFor[Amendments]() {
		root.amending = true
		defer func() { root.amending = false }()
	}
	name := t.Name()
	if root.amending && mayLackKeys(t) {
		name += "Amendment"
	}
	if root.Definitions[name] == nil {
		root.Definitions[name] = root.describeStruct(t)
	}
	return &schema{AnyOf: []*schema{{Ref: "#/definitions/" + name}}}
}

func (root *schema) describeStruct(t reflect.Type) *schema {
	object := &schema{Type: []string{"object", "null"}, Properties: map[string]*schema{}, Others: json.RawMessage("false")}
	whole := object
	for _, k := range keysOf(t) {
		object.Properties[k.name] = root.describe(k.Type, k)
		object.Properties[k.name].Description = k.Tag.Get("doc")
		if k.required && !(root.amending && mayLackKeys(t)) {
			object.Required = append(object.Required, k.name)
		}
		if k.short {
			whole = &schema{AnyOf: []*schema{scalar(), object}}
		}
	}
	return whole
}
