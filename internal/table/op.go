// Package table defines the data that the generator writes and that ir/impl
// interprets. Users commit generated code, so every field name and every
// constant's value here is a stored format: add to them, and change none.
// Give each addition its format in vocabulary.go, or in a "since" tag.
package table

import "github.com/opgen/opgen/ir"

// Dialect is all of one dialect except its Go hooks.
type Dialect struct {
	Name string
	// Version is the format of generated code that the tables need, or 0 for 1.
	Version int `since:"2"`
	// Shipped is as in ir.Dialect.
	Shipped      bool `since:"2"`
	Ops          []*Op
	Types, Attrs []*Parametric
	// Constants lists the ops that make constants, to be tried in order.
	Constants []string
	// PassThrough keeps unknown types and attributes of the dialect as text.
	PassThrough bool
	Rules       []*RuleSet
}

// Op is one kind of operation.
type Op struct {
	Name              string
	Handle            func(*ir.Operation) ir.Op
	Traits            ir.Trait
	Operands, Results []Field
	// Attrs is the op's slots, segment sizes included.
	Attrs      []Attr
	Regions    []Field
	Successors []Field

	Relations []Relation
	Checks    []Check
	// Infer lists the steps by which a builder finds the result types.
	Infer []Relation

	// Format is the op's syntax, and FormatInfer finds the types that it leaves out.
	Format      []Element
	FormatInfer []Relation
	// Doubtful says that some text of the format may not read back.
	Doubtful       bool `since:"2"`
	ResultNames    []string
	DefaultDialect string

	// Function says that the op has that trait.
	Function bool
	// Terminator is the op that ends each block, and that syntax may leave out.
	Terminator string
	// Select says how a terminator chooses among its successors.
	Select *Select
	// KnownEffects says that Effects is complete, even if it is empty.
	KnownEffects bool
	Effects      []Effect
	Semantics    *Semantics
	Formulas     *Formulas `since:"2"`
	Flow         *Flow     `since:"2"`
	Memory       *Memory   `since:"2"`

	// Loop, StackScope and NoReturn say that the op has those traits.
	Loop, StackScope, NoReturn bool `since:"2"`
	// NoInline and AlwaysInline are "", Always, or the attribute that switches the trait on.
	NoInline, AlwaysInline string `since:"2"`
}

// Arity is how many values, regions or blocks a field has.
type Arity string

// The arities.
const (
	Single   Arity = ""
	Optional Arity = "optional"
	Variadic Arity = "variadic"
	// Nested is a list of lists, whose sizes are in an attribute.
	Nested Arity = "nested"
)

// Field is an operand, result, region or successor of an op.
type Field struct {
	Name  string
	Arity Arity
	// Constraint restricts the types of an operand or result. Nil allows any.
	Constraint *Constraint
	// Sizes names the attribute that divides a Nested field.
	Sizes string
	// MinBlocks and MaxBlocks bound a region. A MaxBlocks of 0 is no bound.
	MinBlocks, MaxBlocks int
	// Arguments is what a region's first block takes. Terminator names the op
	// that leaves it, and Yields is that op's operands. Each may be absent.
	Arguments, Yields *TypeList
	Terminator        string
	// Forwards names the operand field that a successor receives.
	Forwards string
}

// ResultSizesAttr is to results what ir.SegmentSizesAttr is to operands.
const ResultSizesAttr = "resultSegmentSizes"

// Attr is an inherent attribute of an op, or a parameter of a type or attribute.
type Attr struct {
	Name       string
	Constraint *Constraint
	Codec      Codec
	// Optional attributes may be absent, and then read as Default.
	Optional bool
	// Default is an attribute's text. It is stored unless Optional is set.
	Default string
	// Property is how bytecode stores the value if not as an attribute, in the words of the spec's key.
	Property string `since:"2"`
}

// Part is a list of fields.
type Part string

// The parts of an op.
const (
	Operand   Part = "operand"
	Result    Part = "result"
	Attribute Part = "attribute"
	Region    Part = "region"
	Successor Part = "successor"
)

// All is the Index of a Ref to every field of a part.
const All = -1

// Ref names a field.
type Ref struct {
	Part  Part
	Index int
}

// Effect is something that an op does to the memory of a field, or to any if On is zero.
type Effect struct {
	Kind ir.EffectKind
	On   Ref
}

// Select chooses a successor by the value of an operand field. Without Cases
// that is the first for true and the second for false. With the attribute
// Cases it is the one after the matching case, or else the first.
type Select struct {
	Operand int
	Cases   string
}

// Parametric is a type or attribute that a dialect defines.
type Parametric struct {
	Mnemonic string
	New      func() ir.Parametric
	Params   []Attr
	Format   []Element
	Alias    string
	// These are as in ir.ParamDef.
	Typed, VectorElement, MemRefElement bool
	Formulas                            *Formulas `since:"2"`
}

// Fields returns the fields of any part but Attribute.
func (op *Op) Fields(part Part) []Field {
	switch part {
	case Operand:
		return op.Operands
	case Result:
		return op.Results
	case Region:
		return op.Regions
	}
	return op.Successors
}

// FieldName returns the name of the field that r refers to.
func (op *Op) FieldName(r Ref) string {
	switch {
	case r.Index == All:
		return string(r.Part) + "s"
	case r.Part == Attribute:
		return op.Attrs[r.Index].Name
	}
	return op.Fields(r.Part)[r.Index].Name
}

// Arity returns how many things r refers to.
func (op *Op) Arity(r Ref) Arity {
	switch {
	case r.Index == All:
		return Variadic
	case r.Part != Attribute:
		return op.Fields(r.Part)[r.Index].Arity
	case op.Attrs[r.Index].Optional:
		return Optional
	}
	return Single
}
