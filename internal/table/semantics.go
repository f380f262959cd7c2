package table

// This file holds the stored form of expressions and rules.

import "slices"

// Semantics is what an op computes from each lane of its operands.
type Semantics struct {
	// Eval has an expression for each result.
	Eval []Expr
	// Undefined and Poison are conditions on the operands. Either may be nil.
	Undefined, Poison *Expr
	// Guards are the variables after the attributes.
	Guards []Guard `since:"2"`
}

// Guard makes a condition, the variable Var, of whether the type of the variable Of meets a test.
type Guard struct {
	Var, Of int
	// Element tests the element type of a shaped type.
	Element bool
	Test    *Constraint
}

// Expr is an expression over the lanes and attributes of ops.
type Expr struct {
	// Op is a primitive of internal/eval, or one of the leaves below.
	Op    string
	Index int
	Text  string
	Args  []Expr
}

// The leaves of an Expr.
const (
	// VarExpr is variable Index. An op's variables are its operands, then its
	// results, then its attributes.
	VarExpr = "var"
	// NumberExpr is the number Text, with the type of variable Index.
	NumberExpr = "number"
	// WidthExpr is the width of Args[0], with the type of variable Index.
	WidthExpr = "width"
	// PrecisionExpr is the same for the bits of a float's significand.
	PrecisionExpr = "precision"
)

// The Index of a number whose type is not that of a variable.
const (
	BoolType  = -1
	Int64Type = -2
)

// MaxVars is the most variables that an op's semantics or a rule may have.
const MaxVars = 32

// RuleSet is a named list of rules.
type RuleSet struct {
	Name  string
	Rules []*Rule
}

// Rule rewrites a tree of ops to another.
type Rule struct {
	Name     string
	From, To Term
	// When is a further condition, or nil.
	When   *Expr
	Guards []Guard `since:"2"`
	// Renames says that the new op takes over all values, regions and successors of the
	// old one. Of the terms only Op counts, and the Names of Attrs, which pair up by position.
	Renames bool `since:"2"`
}

// Term is one side of a rule, or a part of one: an op if Op is set, else a
// new constant if Value is set, else the variable Var.
type Term struct {
	Op       string
	Operands []Term
	Attrs    []TermAttr
	// Result is which of the op's results is meant.
	Result int
	Value  *Expr
	// Var is a value's variable. Every term binds or names one.
	Var int
	// Const says that the value must be a constant, and Commutes that the two
	// operands may match in either order.
	Const, Commutes bool
	// Types gives each result of a new op, or a new constant, its type. A Ref's
	// Index in it is a variable.
	Types []TypeExpr
	// Infers says that a type reads a parameter, or that a new op has no Types and gets them as from its builder.
	Infers bool `since:"2"`
	// Named says that a new op's value is the variable Var, for later terms.
	Named bool `since:"2"`
	// List makes the term stand for a field of any number of values: its Operands,
	// and if Rest is set any others, which are the variable Var.
	List, Rest bool `since:"2"`
}

// TermAttr is an attribute of an op in a rule. On the left it binds the
// variable Var; on the right it is set to Value.
type TermAttr struct {
	Name  string
	Var   int
	Value *Expr
}

// Walk calls visit for a term and for each term inside it.
func (t *Term) Walk(visit func(*Term)) {
	visit(t)
	for i := range t.Operands {
		t.Operands[i].Walk(visit)
	}
}

// Orders returns a left side with each order of its commutative operands, as written first.
func Orders(t Term) []Term {
	all := []Term{t}
	for i, operand := range t.Operands {
		var extended []Term
		for _, order := range Orders(operand) {
			for _, partial := range all {
				partial.Operands = slices.Clone(partial.Operands)
				partial.Operands[i] = order
				extended = append(extended, partial)
			}
		}
		all = extended
	}
	if t.Commutes {
		for _, order := range all {
			order.Operands = []Term{order.Operands[1], order.Operands[0]}
			all = append(all, order)
		}
	}
	return all
}
