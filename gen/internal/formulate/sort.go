package formulate

// This file says what is known of a formula's value before it runs.

import (
	"strings"

	"github.com/opgen/opgen/internal/table"
)

// Kind is a set of the kinds of value.
type Kind uint16

// The kinds.
const (
	// Int is a plain integer.
	Int Kind = 1 << iota
	Bool
	// Data is one number of a program's own types.
	Data
	List
	// Array is what build makes.
	Array
	Type
	// Value is an operand, a result or a constant: a type, with data once that is known.
	Value
	Attr
	Text
	Region
	Op
	// Any is for what cannot be known until the formula runs.
	Any Kind = 1<<iota - 1
)

var kindNames = []string{"an integer", "a condition", "data", "a list", "an array", "a type", "a value", "an attribute", "a string", "a region", "an op"}

// Sort is a formula's static type.
type Sort struct {
	Kind Kind
	// Item is that of a list or an array, or nil if it has none or they are unknown.
	Item *Sort
	Enum *table.Enum
	// Held says that the enum is still inside its attribute, and Unit that this is a unit attribute.
	Held, Unit bool
	// Def is the dialect's type or attribute that this is, or whose type it has.
	Def *Def
	// Stored marks an attribute, which has a type though it reads as an integer.
	Stored bool
	// Shaped marks a value that cannot be one number.
	Shaped bool
	// literal marks a number as written, which takes the type of the data beside it.
	literal bool
}

// Def is a dialect's type or attribute.
type Def struct {
	// Name has the dialect's prefix.
	Name   string
	IsType bool
	// Params returns its parameters. It is a function since they may be of this very Def.
	Params func() []Field
}

// Field is a name by which formulas read an op's field or a parameter.
type Field struct {
	Name     string
	Ref      table.Ref
	Sort     Sort
	Optional bool
}

// ListOf returns the sort of a list.
func ListOf(item Sort) Sort { return Sort{Kind: List, Item: &item} }

var (
	anything = Sort{Kind: Any}
	integer  = Sort{Kind: Int}
	boolean  = Sort{Kind: Bool}
	data     = Sort{Kind: Data}
	aType    = Sort{Kind: Type}
	aList    = Sort{Kind: List}
	ints     = ListOf(integer)
	// condition, number and typed are what may stand where one is needed.
	condition = Sort{Kind: Bool | Data | Value}
	number    = Sort{Kind: Data | Value | Bool}
	typed     = Sort{Kind: Type | Value | Data | Attr}
)

func (s Sort) item() Sort {
	if s.Item == nil {
		return anything
	}
	return *s.Item
}

// is reports whether the sort is of no other kinds than these.
func (s Sort) is(kinds Kind) bool { return s.Kind&^kinds == 0 }

func (s Sort) String() string {
	switch s.Kind {
	case condition.Kind:
		return "a condition or a number of data"
	case typed.Kind:
		return "a type"
	}
	for i, name := range kindNames {
		switch {
		case s.Kind&(1<<i) == 0:
		case 1<<i == List && s.item().Kind != Any:
			return "a list in which each is " + s.item().String()
		case 1<<i == Value && s.Shaped:
			return "a whole " + strings.TrimPrefix(kindNames[4], "an ")
		default:
			return name
		}
	}
	return "nothing"
}

// Fits reports whether a value of the sort may be what is wanted.
func (s Sort) Fits(want Sort) bool {
	switch {
	case s.Stored && want.Kind == typed.Kind:
		return true
	case s.Shaped && want.Kind == number.Kind:
		return false
	case s.Kind == List && want.Kind == List:
		return s.item().Fits(want.item())
	}
	return s.Kind&want.Kind != 0
}

// widened adds the kinds that a value's data may be.
func (s Sort) widened() Kind {
	switch {
	case s.Kind == Value && s.Shaped:
		return Value | Array
	case s.Kind&Value != 0:
		return s.Kind | Data | Bool | Array
	case s.Kind&Bool != 0:
		return s.Kind | Data
	}
	return s.Kind
}

// join returns a sort that covers two, and whether they have anything in common.
func join(a, b Sort) (Sort, bool) {
	switch {
	case a.widened()&b.widened() == 0, a.Enum != nil && b.Enum != nil && a.Enum != b.Enum:
		return anything, false
	case a.Kind == Any:
		return b.plain(), true
	case b.Kind == Any:
		return a.plain(), true
	}
	joined := Sort{Kind: a.Kind | b.Kind, Shaped: a.Shaped && b.Shaped, Item: a.Item}
	if a.Enum == b.Enum && a.Def == b.Def {
		joined.Enum, joined.Def = a.Enum, a.Def
	}
	if b.Item == nil {
		return joined, true
	}
	item, ok := join(a.item(), *b.Item)
	joined.Item = &item
	return joined, ok
}

// plain forgets what holds only for a value as it is written.
func (s Sort) plain() Sort {
	s.literal = false
	return s
}
