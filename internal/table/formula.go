package table

// This file holds what a spec says of shapes and whole values, and the way in
// which ir/impl asks package formula about that without linking it.

import "github.com/opgen/opgen/ir"

// Formulas is the let, requires and compute of an op, type or attribute.
//
// Each formula is a list in parentheses, such as (+ (rank (operand 0)) 1): a
// primitive of package formula, then its arguments. Those are lists, integers,
// strings in Go's quotes, and variables such as $2. Functions have been expanded.
type Formulas struct {
	// Variables is how many there are. The first are the Lets.
	Variables int
	Lets      []string
	Requires  []Condition
	Types     []TypeFormula
	// Compute has a formula for each result field.
	Compute []string
	// Tests has the constraints that (is ...) names by their position.
	Tests []*Constraint
}

// Condition is one item of requires.
type Condition struct {
	Formula string
	// Text is what a failure says, and Shown the values that it lists, each after its label.
	Text  string
	Shown []string
	// Reads lists the operands and results whose types it needs.
	Reads []Ref
	// Outside says that it looks beyond the op, and Symbols that it resolves one.
	Outside, Symbols bool
}

// TypeFormula gives the type of a field, or the list of its types.
type TypeFormula struct {
	Target  Ref
	Formula string
	// Fits asks only that the type is compatible with that.
	Fits bool
}

// Fields is an op, or one that is still being read, or a type's or attribute's parameters.
type Fields interface {
	// Types returns those of an operand or result field.
	Types(Ref) []ir.Type
	// Attr returns an attribute or parameter, or its default, or nil.
	Attr(i int) ir.Attribute
	Regions(field int) []*ir.Region
	// Operation returns the op, or nil if there is none yet.
	Operation() *ir.Operation
}

// Host is what formulas need of the rest of the runtime.
type Host struct {
	Context *ir.Context
	// Op is the op's table. For a type or attribute it has only its parameters, as Attrs.
	Op   *Op
	Test func(*Constraint) func(ir.Entity) bool
	// Param returns a parameter by name, or its default, and whether e has such a one.
	Param func(e ir.Parametric, name string) (ir.Attribute, bool)
	// Make returns a type or attribute by its full name. param gives each parameter.
	// It returns nil in the generator for one that only a hook can write.
	Make func(name string, isType bool, param func(int, *Attr) ir.Attribute) ir.Parametric
}

// Evaluator is Formulas that are ready to run. What cannot be known yet passes.
type Evaluator interface {
	// Verify checks the types and the conditions: with symbols those that resolve
	// one, and without them the others.
	Verify(f Fields, symbols *ir.SymbolTables) error
	// Infer returns the types of a field, or why there are none. isKnown says which
	// fields have their types, so that the conditions on those can explain a fault.
	Infer(f Fields, target Ref, isKnown func(Ref) bool) ([]ir.Type, error)
	// ReadsAttr reports whether some formula reads the attribute at a position.
	ReadsAttr(i int) bool
	// IsSure reports whether all conditions hold, given a constant or nil for each operand.
	IsSure(f Fields, operands []ir.Attribute) bool
	// Fold is ir.OpDef.Fold.
	Fold(f Fields, operands, results []ir.Attribute) bool
}
