package emit

// This file writes the tables of package table as Go literals.

import (
	"fmt"
	"hash/fnv"
	"reflect"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// traitNames has the constant for each bit of ir.Trait, and effectNames that for each kind.
var (
	traitNames = []string{
		"Terminator", "ReturnLike", "NoTerminator", "SingleBlock", "GraphRegions", "IsolatedFromAbove", "SymbolTrait",
		"SymbolTableTrait", "Commutative", "ConstantLike", "Elementwise", "TriviallyUnrollable", "Speculatable", "RecursiveEffects", "Jump",
		"UnorderedRegions",
	}
	effectNames = []string{ir.Read: "Read", ir.Write: "Write", ir.Allocate: "Allocate", ir.Free: "Free"}
)

// shared names a constraint or enum after its contents, so that equal ones are
// written once, and so that an edit elsewhere renames nothing.
func (g *generator) shared(kind string, v reflect.Value) jen.Code {
	name, known := g.sharedNames[v.Pointer()]
	if !known {
		literal := jen.Op("&").Add(g.literal(v.Elem(), true, false))
		hash := fnv.New64a()
		fingerprint(hash.Write, v)
		name = fmt.Sprintf("opgen%s%012x", kind, hash.Sum64()>>16)
		g.sharedNames[v.Pointer()], g.sharedValues[name] = name, literal
	}
	return jen.Id(name)
}

func fingerprint(write func([]byte) (int, error), v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			fingerprint(write, v.Elem())
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			fingerprint(write, field)
		}
	case reflect.Slice:
		for i := range v.Len() {
			fingerprint(write, v.Index(i))
		}
	default:
		write(fmt.Appendf(nil, "%#v", v.Interface()))
	}
	write([]byte{0})
}

// table returns the literal of a table, with a line for each field. extra
// gives the fields that are not plain data.
func (g *generator) table(v reflect.Value, extra ...jen.Code) *jen.Statement {
	return code("impl."+v.Type().Name()+"{$1}", lines(append(g.fields(v, true), extra...)))
}

func (g *generator) fields(v reflect.Value, tall bool) (fields []jen.Code) {
	for field, value := range v.Fields() {
		if isWritten(value) {
			fields = append(fields, jen.Id(field.Name).Op(":").Add(g.literal(value, true, tall)))
		}
	}
	return fields
}

func isWritten(field reflect.Value) bool {
	return !field.IsZero() && (field.Kind() != reflect.Slice || field.Len() > 0)
}

// literal returns v as Go. named says whether its type must be spelt out, and
// tall whether a list of structs gets a line for each.
func (g *generator) literal(v reflect.Value, named, tall bool) jen.Code {
	switch value := v.Interface().(type) {
	case ir.Trait:
		s := jen.Null()
		for i, name := range traitNames {
			if value&(1<<i) != 0 {
				s.Add(code("ir." + name))
				if value>>(i+1) != 0 {
					s.Op("|")
				}
			}
		}
		return s
	case ir.EffectKind:
		return code("ir." + effectNames[value])
	case *table.Formulas, *table.Flow:
		return jen.Op("&").Add(g.table(v.Elem()))
	case *table.Enum:
		return g.shared("Enum", v)
	case *table.Constraint:
		if named {
			return g.shared("Constraint", v)
		}
	}
	switch v.Kind() {
	case reflect.String:
		return wrappedString(v.String())
	case reflect.Uint64:
		return jen.Op(strconv.FormatUint(v.Uint(), 10))
	case reflect.Pointer:
		if named {
			return jen.Op("&").Add(g.literal(v.Elem(), true, false))
		}
		return g.literal(v.Elem(), false, false)
	case reflect.Struct:
		start := jen.Null()
		if named {
			start = typeName(v.Type())
		}
		if g.depth < mostIndents && needsLines(v) {
			return start.Add(g.indented(func() []jen.Code { return g.fields(v, false) }))
		}
		return start.Values(g.fields(v, false)...)
	case reflect.Slice:
		items := func() (items []jen.Code) {
			for i := range v.Len() {
				items = append(items, g.literal(v.Index(i), false, false))
			}
			return items
		}
		if tall && v.Len() > 1 && (v.Type().Elem().Kind() == reflect.Struct || areFormulas(v)) || g.depth < mostIndents && needsLines(v) {
			return typeName(v.Type()).Add(g.indented(items))
		}
		return typeName(v.Type()).Values(items()...)
	}
	return jen.Op(fmt.Sprint(v.Interface()))
}

func areFormulas(list reflect.Value) bool {
	return list.Index(0).Kind() == reflect.String && strings.HasPrefix(list.Index(0).String(), "(")
}

func typeName(t reflect.Type) *jen.Statement {
	switch t.Kind() {
	case reflect.Slice:
		return jen.Index().Add(typeName(t.Elem()))
	case reflect.Pointer:
		return jen.Op("*").Add(typeName(t.Elem()))
	case reflect.Struct:
		return code("impl." + t.Name())
	}
	return jen.Id(t.Name())
}
