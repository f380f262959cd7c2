// Package model resolves and checks specs. Its result says everything about a
// dialect, so that the emitters have nothing left to decide.
package model

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/formulate"
	"github.com/opgen/opgen/gen/internal/rulecheck"
	"github.com/opgen/opgen/internal/table"
)

// Doc is the text that a spec gives a definition.
type Doc struct{ Summary, Description string }

// Dialect is a resolved dialect.
type Dialect struct {
	Doc
	Name, Package, ImportPath string
	// Source names the spec in the header of generated files.
	Source string
	Table  *table.Dialect
	// Requires is the dialects that this one refers to. Mentions is the further
	// ones that its examples use.
	Requires, Mentions []*Dialect

	Enums        []*Enum
	Types, Attrs []*Parametric
	Interfaces   []*Interface
	Ops          []*Op
	RuleSets     []*RuleSet
	// Formulas has the spec's functions, as the docs show them.
	Formulas []Definition
	// Hooks has the dialect's own hooks and its predicates.
	Hooks      []*Hook
	Directives []*Directive
	// Functions has every hook that the package must define, by name.
	Functions map[string]*Hook
	// GoNames has what the generated code declares, a method as Type.Method.
	GoNames map[string]diag.Pos
	Pos     diag.Pos
}

// Definition is an expression as the spec wrote it, with its name if it has one.
type Definition struct{ Name, Value, Summary string }

// Conditions is the let and requires of an op, type or attribute, as the docs show them.
type Conditions struct{ Lets, Requires []Definition }

// Enum is a set of named integers or flags.
type Enum struct {
	Doc
	Dialect *Dialect
	GoName  string
	// GoType is the underlying type.
	GoType string
	Table  *table.Enum
	Cases  []EnumCase
	// Storage is the integer type of the enum, or "" if it is stored by name.
	Storage string
	// Attr holds the enum by name. It may be nil if Storage is set.
	Attr *Parametric
}

// EnumCase is the Go side of the case at the same position in the table.
type EnumCase struct{ GoName, Summary string }

// Parametric is a type or an attribute.
type Parametric struct {
	Doc
	Dialect *Dialect
	// Name has the dialect's prefix, and GoName ends in Type or Attr.
	Name, GoName string
	IsType       bool
	Format       string
	Table        *table.Parametric
	Params       []*Field
	Hooks        []*Hook
	Conditions   Conditions
	// Shaped makes the type an ir.ShapedType.
	Shaped bool

	def      *formulate.Def
	broken   bool // whether its spec has a mistake
	waived   bool // whether its format may be ambiguous
	elements []*element
}

// Field is an operand, result, attribute, region, successor or parameter.
type Field struct {
	Name, GoName, Summary string
	// Written and Default are the spec's own text.
	Written, Default string
	Ref              table.Ref
	Arity            table.Arity
	// Skippable says that a builder does not insist on the field.
	Skippable bool
	// Inferred says that a builder works out this result's type.
	Inferred bool
	// Value is the Go form of an attribute or parameter.
	Value Value
	// HasLanes says that the operand is a scalar or a vector of such.
	HasLanes bool

	pos        diag.Pos
	constraint *constraint
}

// ValueKind is how an attribute is turned into a Go value.
type ValueKind uint8

// The kinds of value.
const (
	AttrValue ValueKind = iota
	TypeValue
	IntValue
	FloatValue
	BoolValue
	UnitValue
	StringValue
	SymbolValue
	IntsValue
	ListValue
	// NamedEnumValue is an enum inside its attribute.
	NamedEnumValue
)

// Value is the Go form of an attribute.
type Value struct {
	Kind ValueKind
	// Go is the Go type, or for IntsValue that of an element.
	Go GoType
	// Scalar is the IR type of a number.
	Scalar  string
	Element *Value
	// Holder is the attribute of a NamedEnumValue.
	Holder *Parametric

	def  *Parametric
	enum *table.Enum
}

// GoType is a named Go type, or a pointer to one. Path is "" if it is predeclared.
type GoType struct {
	Path, Name string
	Pointer    bool
}

// Interface is a Go interface that ops implement.
type Interface struct {
	Doc
	Dialect *Dialect
	GoName  string
	Extends []*Interface
	Fields  []*Field
	Methods []*Method

	traits  []diag.Str
	regions []table.Field
}

// Method is a value that the ops of an interface have.
type Method struct {
	Name, GoName, Summary, Written string
	// Item is the Go type of the value, or of each item of a list.
	Item   string
	IsList bool

	usual diag.Str
}

// OpMethod is how one op gives a method its value: by Hook, or else by the let at that position.
type OpMethod struct {
	*Method
	Hook *Hook
	Let  int

	pos diag.Pos
}

// Op is a resolved op.
type Op struct {
	Doc
	Dialect *Dialect
	// GoName is without "Op". Source names the spec file that defines the op.
	Mnemonic, GoName, Source string
	Table                    *table.Op
	// Fields is the operands, attributes, results, successors and regions, in
	// that order, without the attributes that hold sizes.
	Fields []*Field
	// Stages is the fields that a builder insists on, in order.
	Stages []*Field
	// Extras is the accessors that traits add.
	Extras     []Extra
	Interfaces []*Interface
	Methods    []OpMethod
	// RunHook is what the interpreter calls, or nil. It is not among Hooks.
	RunHook *Hook
	Hooks   []*Hook

	// What the docs show, as the spec wrote it.
	Traits, Eval, Compute     []string
	Conditions                Conditions
	Format, Undefined, Poison string
	Examples                  []Example
	// Meaning has a sentence for each edge of its flow, or for its step on memory.
	Meaning []string

	broken    bool // whether its spec has a mistake
	castPos   diag.Pos
	edges     []table.Relation
	checkable func() *rulecheck.Op
}

// Extra is an accessor that comes from a trait. Its value is its Go name. It gives
// way to a user's field or method of that name, so any new method must be one.
type Extra string

// The extra accessors.
const (
	OnlyResult        Extra = "Result"
	OnlyResultType    Extra = "ResultType"
	CommonType        Extra = "CommonType"
	CommonOperandType Extra = "CommonOperandType"
	CommonResultType  Extra = "CommonResultType"
	Signature         Extra = "Signature"
	CallTarget        Extra = "CallTarget"
	CallArguments     Extra = "CallArguments"
)

// isOptional reports whether a field may take the name. The others are what
// makes an op an ir.FunctionOp or an ir.CallOp.
func (e Extra) isOptional() bool { return e != Signature && e != CallTarget && e != CallArguments }

// GiveWay drops the extra accessor Type.Method, and reports whether there was one.
func (d *Dialect) GiveWay(method string) bool {
	receiver, name, _ := strings.Cut(method, ".")
	for _, op := range d.Ops {
		if i := slices.Index(op.Extras, Extra(name)); i >= 0 && op.GoName+"Op" == receiver && Extra(name).isOptional() {
			op.Extras = slices.Delete(op.Extras, i, i+1)
			return true
		}
	}
	return false
}

// Example is IR that a generated test runs.
type Example struct {
	Text    string
	Invalid bool
	// Error is a part of the message that an invalid example must get.
	Error string
}

// RuleSet is a named list of rules.
type RuleSet struct {
	GoName string
	Table  *table.RuleSet
	Rules  []Rule
}

// Rule is the spec's text for the rule at the same position in the table.
type Rule struct {
	Text, When string
	Unchecked  bool
	// Implied says that it follows from a trait, and is not written in the spec.
	Implied bool
	Pos     diag.Pos
	// Checkable prepares the rule to be checked or proved, or says why it cannot be.
	Checkable func() (*rulecheck.Rule, error)
}

// Hook is a function that the dialect's author writes.
type Hook struct {
	// Role is the field of the impl hook struct that it goes in.
	Role string
	// Name is the Go function. For a predicate, Key is the constraint's name.
	Name, Key string
	Params    []Param
	Results   string
	Pos       diag.Pos
}

// Param is a parameter of a Hook. Its type may mention the packages ir, text and rewrite.
type Param struct{ Name, Type string }

// Directive is a custom directive with one set of argument types.
type Directive struct {
	Name         string
	Parse, Print *Hook
}

// HasFormulas reports whether the dialect needs their evaluator.
func (d *Dialect) HasFormulas() bool {
	return slices.ContainsFunc(d.Ops, func(op *Op) bool { return op.Table.Formulas != nil }) ||
		slices.ContainsFunc(slices.Concat(d.Types, d.Attrs), func(p *Parametric) bool { return p.Table.Formulas != nil })
}
