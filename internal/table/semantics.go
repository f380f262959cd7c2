package table

// Semantics is what an op computes from each lane of its operands.
type Semantics struct {
	// Eval has an expression for each result.
	Eval []Expr
	// Undefined and Poison are conditions on the operands. Either may be nil.
	Undefined, Poison *Expr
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
	When *Expr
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
}

// TermAttr is an attribute of an op in a rule. On the left it binds the
// variable Var; on the right it is set to Value.
type TermAttr struct {
	Name  string
	Var   int
	Value *Expr
}
