package table

// Constraint is a predicate on a type or an attribute.
type Constraint struct {
	Kind ConstraintKind
	Name string
	Ints []int64
	Args []*Constraint
	Enum *Enum
	// Text is how the spec wrote it, for messages.
	Text string
}

// ConstraintKind is the test that a Constraint makes.
type ConstraintKind string

// The kinds of constraint.
const (
	// AllOf, AnyOf and Not combine Args. AllOf nothing allows everything.
	AllOf ConstraintKind = "all"
	AnyOf ConstraintKind = "any"
	Not   ConstraintKind = "not"
	// Predicate calls the hook Name, which starts with its dialect.
	Predicate ConstraintKind = "predicate"
	// Builtin is the builtin type or attribute of the class Name.
	Builtin ConstraintKind = "builtin"
	// Defined is the dialect type or attribute Name, read or kept as text.
	// A Name without a mnemonic is any of that dialect.
	Defined ConstraintKind = "defined"
	// ExactType and ExactAttr are the one whose text is Name.
	ExactType ConstraintKind = "type"
	ExactAttr ConstraintKind = "attr"
	// Each holds if Args[0] holds for the element type of a container type,
	// the members of a tuple, or the elements of an array attribute.
	Each ConstraintKind = "each"
	// Typed holds if Args[0] holds for an attribute's type, or for a TypeAttr's value.
	Typed ConstraintKind = "typed"
	// Width, Rank and Elements hold if that number is among Ints.
	Width    ConstraintKind = "width"
	Rank     ConstraintKind = "rank"
	Elements ConstraintKind = "elements"
	// Range and Length hold if an integer, or the length of a list or string,
	// is from Ints[0] to Ints[1].
	Range  ConstraintKind = "range"
	Length ConstraintKind = "length"
	// InEnum holds for an integer that is a value of Enum.
	InEnum ConstraintKind = "enum"
	// NotCase holds for an enum, stored in either way, whose value is not among Ints.
	NotCase ConstraintKind = "not case"
)

// Relation says that the types of Target are what From computes.
type Relation struct {
	Target Ref
	From   TypeExpr
	// Pairwise matches two lists item by item. Otherwise From's first type is
	// that of every item of Target.
	Pairwise bool
}

// TypeExpr computes a list of types, usually of one.
type TypeExpr struct {
	Kind TypeExprKind
	Ref  Ref
	Name string
	Args []TypeExpr
}

// TypeList is the types of its expressions, one after the other.
type TypeList struct{ Types []TypeExpr }

// TypeExprKind is the operation of a TypeExpr.
type TypeExprKind string

// The kinds of type expression.
const (
	// TypeOf is the types of the field Ref.
	TypeOf TypeExprKind = ""
	// LiteralType is the type whose text is Name.
	LiteralType TypeExprKind = "literal"
	// ElementOf is the element type of Args[0], or that itself if it is not shaped.
	ElementOf TypeExprKind = "element"
	// WithElement has the shape of Args[0] and the element type Args[1].
	WithElement TypeExprKind = "with_element"
	// ParamOf is the parameter Name of Args[0]. Builtin containers have an
	// "element", and function types have "inputs" and "results".
	ParamOf TypeExprKind = "param"
	// Computed is what the op's TypeFormula for the field Ref gives. Args are the fields that it reads.
	Computed TypeExprKind = "computed"
)

// Check is a condition on several fields, or on an op's surroundings.
type Check struct {
	Kind  CheckKind
	Refs  []Ref
	Names []string
}

// CheckKind is the test that a Check makes.
type CheckKind string

// The kinds of check.
const (
	SameType CheckKind = "type"
	// CompatibleType is SameType, but a dynamic dimension matches any.
	CompatibleType  CheckKind = "compatible type"
	SameElementType CheckKind = "element type"
	SameShape       CheckKind = "shape"
	SameRank        CheckKind = "rank"
	SameSize        CheckKind = "number of elements"
	SameWidth       CheckKind = "element width"
	// Widens holds if the elements of Refs[1] are wider than those of Refs[0].
	Widens CheckKind = "widens"
	// HasParent holds if the op's parent is one of Names.
	HasParent         CheckKind = "parent"
	NoRegionArguments CheckKind = "no region arguments"
	// ReturnsFromFunction holds if the operands are what the parent function returns.
	ReturnsFromFunction CheckKind = "returns"
	// YieldsToParent holds if the operands have the types of the parent's results.
	YieldsToParent CheckKind = "yields"
	// CallsFunction holds if the symbol Refs[0] is a function that takes
	// Refs[1] and returns the op's results.
	CallsFunction CheckKind = "calls"
	// RefersTo holds if each symbol in the attribute Refs[0] is an op of one of Names.
	RefersTo CheckKind = "refers"
)
