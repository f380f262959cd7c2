package ir

// Dialect is a named set of ops, types and attributes. Each generated package
// has a Dialect function that returns one.
type Dialect struct {
	Name string
	// Shipped marks a dialect that comes with opgen. Any other of its name hides it.
	Shipped bool
	// Requires gives the dialects to register along with this one.
	Requires []func() *Dialect
	// Jump is the name of the dialect's op with the Jump trait, or "".
	Jump string
	// DefineOp returns a new definition for a full op name, or nil.
	DefineOp func(ctx *Context, name string) *OpDef
	// Constant builds an op that yields value as type t, or returns nil if
	// the dialect's constant op cannot hold it.
	Constant func(b *Builder, loc Location, value Attribute, t Type) *Operation
	// VerifyAttr checks a discardable attribute with this dialect's prefix.
	VerifyAttr func(op *Operation, attr NamedAttr) error
	// Extension carries what other packages ask of the dialect.
	Extension Extension

	attachment *attachment // set in place of all else by Attach
}

// Extension is the part of a dialect or op definition that this package does
// not interpret. Packages such as ir/text test it for their own interfaces.
type Extension interface {
	// Extends returns the name of the dialect or op.
	Extends() string
}

// OpDef describes one kind of op in one context. Generated code fills it in,
// and it must not change afterwards. Any function may be nil.
type OpDef struct {
	Traits Trait
	// Slots names the inherent attributes in storage order.
	Slots []string
	// Defaults holds a value or nil for each slot. It may be nil.
	Defaults []Attribute
	// Handle wraps an operation in its generated handle.
	Handle func(*Operation) Op
	// Verify runs before the nested ops are verified, and VerifyRegions after.
	Verify, VerifyRegions func(*Operation) error
	// VerifySymbolUses runs once the enclosing symbol table has been verified.
	VerifySymbolUses func(*Operation, *SymbolTables) error
	// Fold implements [Operation.Fold]. It fills results and reports whether
	// it set any.
	Fold func(op *Operation, operands, results []Attribute) bool
	// Effects lists the op's own effects. When nil, they are unknown.
	Effects func(*Operation) []Effect
	// Speculatable refines the trait of that name for one operation.
	Speculatable func(*Operation) bool
	// Forwarded returns the range of operands that go to a successor.
	Forwarded func(op *Operation, successor int) (start, end int)
	// Taken implements [Operation.TakenSuccessor].
	Taken func(op *Operation, operands []Attribute) (successor int, known bool)
	// SetForwarded replaces the operands that go to a successor, and reports
	// whether the op can pass that many.
	SetForwarded func(op *Operation, successor int, values []*Value) bool
	// Extension carries what other packages ask of the op.
	Extension Extension

	ctx        *Context
	name       string
	dialect    *Dialect
	registered bool
	attached   []any // the views of its attachments, latest first
}

// Name returns the op's full name, such as "arith.addi".
func (d *OpDef) Name() string { return d.name }

// Dialect returns the op's dialect, or nil if that is not registered.
func (d *OpDef) Dialect() *Dialect { return d.dialect }

// IsRegistered reports whether a dialect defines the op.
func (d *OpDef) IsRegistered() bool { return d.registered }

// Trait is a set of the properties of an op that generic code relies on.
type Trait uint32

// The traits. Specs name them the same way, except that SymbolTrait and
// SymbolTableTrait are Symbol and SymbolTable there.
const (
	// Terminator ops end a block.
	Terminator Trait = 1 << iota
	// ReturnLike terminators hand their operands to the parent op.
	ReturnLike
	// NoTerminator ops have blocks that need no terminator.
	NoTerminator
	// SingleBlock ops have at most one block in each region.
	SingleBlock
	// GraphRegions ops have regions in which a use may precede its definition.
	GraphRegions
	// IsolatedFromAbove ops have regions that use no value from outside.
	IsolatedFromAbove
	// SymbolTrait ops are named by their sym_name attribute.
	SymbolTrait
	// SymbolTableTrait ops hold symbols with unique names.
	SymbolTableTrait
	// Commutative ops give the same result for any order of operands.
	Commutative
	// ConstantLike ops fold to a constant without any operand.
	ConstantLike
	// Elementwise ops treat each element of a vector or tensor alike.
	Elementwise
	// TriviallyUnrollable ops on wide vectors may be split into narrower ones.
	TriviallyUnrollable
	// Speculatable ops may run where the program would not have run them.
	Speculatable
	// RecursiveEffects ops also have the effects of the ops inside them.
	RecursiveEffects
	// Jump ops do nothing but branch to their only successor.
	Jump
	// UnorderedRegions ops have regions of any number of blocks. Those of one block are graph regions.
	UnorderedRegions
)

// Op is a typed handle to an operation. Handles are one pointer wide, and two
// are equal when they refer to the same operation.
type Op interface {
	Operation() *Operation
}

// As returns op's handle as a T, which is a handle type or an interface.
// It prefers what [Attach] has given the op for that very interface.
func As[T Op](op *Operation) (T, bool) {
	if op == nil || op.def.Handle == nil {
		var zero T
		return zero, false
	}
	for _, attached := range op.def.attached {
		if view, ok := attached.(func(*Operation) (T, bool)); ok {
			if adapted, ok := view(op); ok {
				return adapted, true
			}
		}
	}
	handle, ok := op.def.Handle(op).(T)
	return handle, ok
}

// FunctionOp is any op with the Function trait.
type FunctionOp interface {
	Op
	// Signature returns the function's type.
	Signature() Signature
}

// CallOp is any op with the Call trait.
type CallOp interface {
	Op
	// CallTarget returns the called symbol, or nil for an indirect call.
	CallTarget() *SymbolRefAttr
	// CallArguments returns the values passed.
	CallArguments() []*Value
}
