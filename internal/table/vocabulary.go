package table

// This file says which format of generated code first had each entry, so that
// the generator can ask for no more than it needs, and so that the runtime can
// refuse what it does not know.

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/opgen/opgen/ir"
)

// Version is the newest format of generated code.
const Version = 2

// Vocabulary has the values that each kind may take, listed by the format that added them.
var Vocabulary = map[reflect.Type][Version][]string{
	reflect.TypeFor[Arity]():      {words(Single, Optional, Variadic, Nested)},
	reflect.TypeFor[Part]():       {words("", Operand, Result, Attribute, Region, Successor)},
	reflect.TypeFor[SourceKind](): {nil, words("", OperandSource, AttributeSource, ArgumentSource, YieldSource, TargetSource)},
	reflect.TypeFor[MemoryKind](): {nil, words(Allocate, Stack, Load, Store, Free)},
	reflect.TypeFor[ConstraintKind](): {words(
		AllOf, AnyOf, Not, Predicate, Builtin, Defined, ExactType, ExactAttr, Each, Typed, Width, Rank, Elements, Range, Length, InEnum), words(NotCase)},
	reflect.TypeFor[TypeExprKind](): {words(TypeOf, LiteralType, ElementOf, WithElement, ParamOf), words(Computed)},
	reflect.TypeFor[CheckKind](): {words(
		SameType, CompatibleType, SameElementType, SameShape, SameRank, SameSize, SameWidth, Widens,
		HasParent, NoRegionArguments, ReturnsFromFunction, YieldsToParent, CallsFunction), words(RefersTo)},
	reflect.TypeFor[ElementKind](): {words(
		Literal, Whitespace, Variable, TypeDirective, FunctionalType, AttrDict, AttrDictWithKeyword, PropDict,
		Group, OIList, Custom, Params, Struct, FunctionSyntax), words(
		CompactType, SelectType, ComplexType, TupleType, PairwiseType, SemiFunctionalType,
		TypedValue, SliceRanges, FloatFormat, Dimensions, CommaAfter, KeywordIf, CaseRegions, Selection, NamedOperands)},
	reflect.TypeFor[CodecKind](): {words(
		AnyValue, BareValue, UnitValue, SymbolValue, EnumValue, StrippedValue, TypeValue, NumbersValue, ListValue), words(
		ShapeValue, CaseValue, QuotedValue, SizesValue)},
}

func words[S ~string](kinds ...S) []string {
	list := make([]string, len(kinds))
	for i, kind := range kinds {
		list[i] = string(kind)
	}
	return list
}

// Survey finds what some tables need of the runtime.
type Survey struct {
	// Primitive returns the format that added an Expr's Op, and Class that which
	// added the Name of a Builtin constraint. Both return 0 for an unknown one.
	Primitive, Class func(name string) int
	// Version is the newest format that anything visited needs.
	Version int
	// Unknown describes an entry that no format has, or is "".
	Unknown string

	seen map[uintptr]bool
}

// Visit looks at a table, and at all that it refers to.
func (s *Survey) Visit(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() && !s.seen[v.Pointer()] && v.Type() != reflect.TypeFor[*Enum]() {
			if s.seen == nil {
				s.seen = map[uintptr]bool{}
			}
			s.seen[v.Pointer()] = true
			s.Visit(v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			s.Visit(v.Index(i))
		}
	case reflect.Struct:
		s.visitStruct(v)
	case reflect.String:
		if formats, isKind := Vocabulary[v.Type()]; isKind {
			s.note(formatOf(formats, v.String()), v.Type().Name(), v.String())
		}
	case reflect.Uint8: // an ir.EffectKind
		if v.Uint() > uint64(ir.Free) {
			s.note(0, "effect", strconv.FormatUint(v.Uint(), 10))
		}
	case reflect.Uint32: // an ir.Trait
		format := slices.IndexFunc(lastTraits[:], func(last ir.Trait) bool { return v.Uint() < 2*uint64(last) })
		s.note(format+1, "set of traits", strconv.FormatUint(v.Uint(), 2))
	}
}

// lastTraits has the highest trait of each format.
var lastTraits = [Version]ir.Trait{ir.Jump, ir.UnorderedRegions}

func (s *Survey) visitStruct(v reflect.Value) {
	switch v.Type() {
	case reflect.TypeFor[Expr]():
		op := v.FieldByName("Op").String()
		s.note(s.Primitive(op), "primitive", op)
	case reflect.TypeFor[Constraint]():
		if name := v.FieldByName("Name").String(); v.FieldByName("Kind").String() == string(Builtin) {
			s.note(s.Class(name), "class", name)
		}
	}
	for i := range v.NumField() {
		if field := v.Field(i); !field.IsZero() {
			since, _ := strconv.Atoi(v.Type().Field(i).Tag.Get("since"))
			s.Version = max(s.Version, since)
			s.Visit(field)
		}
	}
}

func formatOf(formats [Version][]string, word string) int {
	for i, added := range formats {
		if slices.Contains(added, word) {
			return i + 1
		}
	}
	return 0
}

func (s *Survey) note(format int, kind, name string) {
	s.Version = max(s.Version, format)
	if format == 0 {
		s.Unknown = fmt.Sprintf("the %s '%s'", kind, name)
	}
}
