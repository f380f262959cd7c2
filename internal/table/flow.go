package table

// This file holds how control and values go through an op's regions, and what an op does to memory.

// Flow is the ways into, between and out of an op's regions.
type Flow struct {
	// Vars has the variables of the edges' expressions.
	Vars []Source
	// Edges is in order: of those from one place, the first whose condition holds is taken.
	Edges []Edge
	// Open says that the edges leave something to Go, so that they alone cannot run the op.
	Open bool
}

// Always stands for the flag of a trait that needs none.
const Always = "*"

// Outside is the place before an op's regions, and the one after them.
const Outside = -1

// Edge leads from a region field, or from Outside, to another.
type Edge struct {
	From, To int
	// When is nil for the last edge from a place, and for one whose condition the spec leaves open.
	When *Expr
	// Pass has the arguments of the region entered, or the op's results.
	Pass []Passed
}

// Passed is some values as they are, or else one that is computed. With neither, it is one that the spec leaves open.
type Passed struct {
	Source Source
	Value  *Expr
}

// Source is some values that an edge can read.
type Source struct {
	Kind SourceKind
	// Index is a field, or the first value of a list. End is past the last, or 0 for the list's end.
	Index, End int
}

// SourceKind is where values come from.
type SourceKind string

// The sources.
const (
	OperandSource   SourceKind = "operand"
	AttributeSource SourceKind = "attribute"
	// ArgumentSource is what the region that is left was entered with, and YieldSource its terminator's operands.
	ArgumentSource SourceKind = "arguments"
	YieldSource    SourceKind = "yielded"
	// TargetSource is the value that is being computed. Only its type can be read.
	TargetSource SourceKind = "target"
)

// Memory is all that an op does, if that is one step on memory.
type Memory struct {
	Kind MemoryKind
	// Handle is the result that stands for new memory, or else the operand that does.
	Handle Ref
	// Value is what is loaded, stored, or put in new memory. It may be the zero Ref for the last.
	Value Ref
	// Indices has the operand fields that say where, or for new memory its dynamic sizes.
	Indices []Ref
}

// MemoryKind is a step on memory.
type MemoryKind string

// The steps. Stack allocates memory that goes when its function returns.
const (
	Allocate MemoryKind = "allocate"
	Stack    MemoryKind = "stack"
	Load     MemoryKind = "load"
	Store    MemoryKind = "store"
	Free     MemoryKind = "free"
)
