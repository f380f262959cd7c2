package ir

// This file makes, edits and erases operations.

import "slices"

// ModuleName is the name of the op that holds a whole file.
const ModuleName = "builtin.module"

// Operation is one instruction of any kind. Generated handles give it typed
// accessors; its own methods work by position and by name.
type Operation struct {
	def         *OpDef
	block       *Block
	prev, next  *Operation
	loc         Location
	operands    *Use
	results     *Value
	attrs       *Attribute
	extra       *opExtra
	numOperands uint32
	order       uint32 // grows along the block
}

// opExtra holds what most operations lack.
type opExtra struct {
	regions     []*Region
	successors  []edge
	discardable *DictAttr
	properties  Attribute // of an unregistered op
}

// OpState is everything that a new operation is made from.
type OpState struct {
	Def      *OpDef
	Loc      Location
	Operands []*Value
	// Types are the result types.
	Types []Type
	// Slots are the inherent attributes, in the order of Def.Slots. Missing
	// and nil ones get their defaults.
	Slots []Attribute
	// Attrs are further attributes by name, inherent or discardable.
	Attrs      []NamedAttr
	Successors []*Block
	// Regions must belong to no other op. A nil entry makes an empty region.
	Regions []*Region
}

// SegmentSizesAttr is the inherent attribute that says how many operands each
// field has, for ops where the number of operands does not tell.
const SegmentSizesAttr = "operandSegmentSizes"

// SetAttr adds an attribute by name. It replaces an earlier one of that name.
func (s *OpState) SetAttr(name string, a Attribute) { s.Attrs = append(s.Attrs, NamedAttr{name, a}) }

// SetOperands gives the values of each operand field, in spec order, and
// records their numbers if the op has segment sizes.
func (s *OpState) SetOperands(fields ...[]*Value) {
	s.Operands = s.Operands[:0]
	sizes := make([]int, len(fields))
	for i, values := range fields {
		s.Operands, sizes[i] = append(s.Operands, values...), len(values)
	}
	if slices.Contains(s.Def.Slots, SegmentSizesAttr) {
		s.SetAttr(SegmentSizesAttr, NewDenseArrayAttr(s.Def.ctx.I(32), sizes...))
	}
}

// NewOperation returns a detached operation. It keeps none of the slices.
func NewOperation(s *OpState) *Operation {
	if len(s.Regions) > 0 && !areFree(s.Regions) {
		panic("ir: giving " + s.Def.name + " a region that already belongs to an op; use Region.TakeBlocks")
	}
	op := allocate(len(s.Def.Slots), len(s.Types), len(s.Operands))
	op.def, op.loc = s.Def, s.Loc
	op.initResults(s.Types)
	op.initOperands(s.Operands)
	slots := op.slots()
	copy(slots, s.Def.Defaults)
	for i, a := range s.Slots {
		if a != nil {
			slots[i] = a
		}
	}
	if len(s.Attrs) > 0 {
		op.setAttrs(s.Attrs)
	}
	if len(s.Successors) > 0 {
		op.more().successors = make([]edge, len(s.Successors))
		for i, b := range s.Successors {
			op.extra.successors[i] = edge{owner: op, index: i}
			op.extra.successors[i].set(b)
		}
	}
	for _, r := range s.Regions {
		if r == nil {
			r = &Region{}
		}
		r.owner = op
		op.more().regions = append(op.more().regions, r)
	}
	return op
}

// areFree reports whether the regions are distinct, and belong to no op.
func areFree(regions []*Region) bool {
	seen := map[*Region]bool{}
	for _, r := range regions {
		if r != nil && (r.owner != nil || seen[r]) {
			return false
		}
		seen[r] = true
	}
	return true
}

// NewModule returns a detached builtin.module with one empty block.
func NewModule(c *Context, loc Location) *Operation {
	module := NewOperation(&OpState{Def: c.OpDef(ModuleName), Loc: loc, Regions: []*Region{nil}})
	module.Region(0).Append(NewBlock())
	return module
}

func (op *Operation) initResults(types []Type) {
	if len(types) == 0 {
		return
	}
	op.results.siblings = uint32(len(types))
	for i := range op.values() {
		op.values()[i] = Value{typ: types[i], owner: valueOwner(op), index: uint32(i), siblings: uint32(len(types))}
	}
}

func (op *Operation) initOperands(operands []*Value) {
	op.numOperands = uint32(len(operands))
	uses := op.uses()
	for i, v := range operands {
		uses[i].owner = op
		uses[i].Set(v)
	}
}

func (op *Operation) more() *opExtra {
	if op.extra == nil {
		op.extra = &opExtra{}
	}
	return op.extra
}

// Operation returns op, which makes an *Operation usable wherever an Op is.
func (op *Operation) Operation() *Operation { return op }

// String returns the op as text, as text.Format does. In a context without any
// generated dialect it returns only the op's name.
func (op *Operation) String() string {
	for _, d := range op.Context().Dialects() {
		if printer, ok := d.Extension.(interface{ FormatOp(*Operation) string }); ok {
			return printer.FormatOp(op)
		}
	}
	return op.Name()
}

// Def returns the definition of the op's kind.
func (op *Operation) Def() *OpDef { return op.def }

// Name returns the op's full name, such as "arith.addi".
func (op *Operation) Name() string { return op.def.name }

// Context returns the context that the op was made in.
func (op *Operation) Context() *Context { return op.def.ctx }

// Loc returns where the op came from.
func (op *Operation) Loc() Location { return op.loc }

// SetLoc changes the op's location.
func (op *Operation) SetLoc(loc Location) { op.loc = loc }

// Has reports whether the op has all the given traits.
func (op *Operation) Has(traits Trait) bool { return op.def.Traits&traits == traits }

// mayHave is Has, but gives an unregistered op the benefit of the doubt.
func (op *Operation) mayHave(traits Trait) bool { return !op.def.registered || op.Has(traits) }

// NumOperands returns the number of operands.
func (op *Operation) NumOperands() int { return int(op.numOperands) }

// Operand returns the value of operand i.
func (op *Operation) Operand(i int) *Value { return op.uses()[i].value }

// Use returns the edge of operand i.
func (op *Operation) Use(i int) *Use { return &op.uses()[i] }

// Operands returns the operands in a new slice.
func (op *Operation) Operands() []*Value {
	values := make([]*Value, op.numOperands)
	for i := range values {
		values[i] = op.Operand(i)
	}
	return values
}

// SetOperands replaces all operands. It does not update segment sizes, as the
// generated setters do.
func (op *Operation) SetOperands(values ...*Value) {
	for i := range op.uses() {
		op.Use(i).Set(nil)
	}
	if len(values) > op.NumOperands() {
		op.operands = newArray[Use](len(values))
	}
	op.initOperands(values)
}

// NumResults returns the number of results.
func (op *Operation) NumResults() int { return len(op.values()) }

// Result returns result i.
func (op *Operation) Result(i int) *Value { return &op.values()[i] }

// Results returns the results in a new slice.
func (op *Operation) Results() []*Value {
	values := make([]*Value, op.NumResults())
	for i := range values {
		values[i] = op.Result(i)
	}
	return values
}

// SetResultTypes gives the op results of these types. If their number changes
// the old results, which must be unused, are dropped.
func (op *Operation) SetResultTypes(types ...Type) {
	if len(types) == op.NumResults() {
		for i, t := range types {
			op.Result(i).typ = t
		}
		return
	}
	if op.HasUses() {
		panic("ir: changing the number of results of " + op.Name() + ", which are in use")
	}
	op.results = newArray[Value](len(types))
	op.initResults(types)
}

// HasUses reports whether any result is used.
func (op *Operation) HasUses() bool {
	for i := range op.values() {
		if op.Result(i).firstUse != nil {
			return true
		}
	}
	return false
}

// NumRegions returns the number of regions.
func (op *Operation) NumRegions() int { return len(op.Regions()) }

// Region returns region i.
func (op *Operation) Region(i int) *Region { return op.Regions()[i] }

// Regions returns the regions. The caller must not change the slice.
func (op *Operation) Regions() []*Region {
	if op.extra == nil {
		return nil
	}
	return slices.Clip(op.extra.regions)
}

func (op *Operation) edges() []edge {
	if op.extra == nil {
		return nil
	}
	return op.extra.successors
}

// NumSuccessors returns the number of blocks that the op may branch to.
func (op *Operation) NumSuccessors() int { return len(op.edges()) }

// Successor returns successor i.
func (op *Operation) Successor(i int) *Block { return op.edges()[i].target }

// Successors returns the successors in a new slice.
func (op *Operation) Successors() []*Block {
	blocks := make([]*Block, op.NumSuccessors())
	for i := range blocks {
		blocks[i] = op.Successor(i)
	}
	return blocks
}

// SetSuccessor redirects successor i.
func (op *Operation) SetSuccessor(i int, b *Block) { op.edges()[i].set(b) }

// Block returns the block that holds the op, or nil.
func (op *Operation) Block() *Block { return op.block }

// Parent returns the operation whose region holds the op, or nil.
func (op *Operation) Parent() *Operation { return op.block.Parent() }

// Next returns the following op of the block, or nil.
func (op *Operation) Next() *Operation { return op.next }

// Prev returns the preceding op of the block, or nil.
func (op *Operation) Prev() *Operation { return op.prev }

// Contains reports whether other is op or is nested in it.
func (op *Operation) Contains(other *Operation) bool {
	for other != nil && other != op {
		other = other.Parent()
	}
	return other != nil
}

// IsBefore reports whether op precedes other, which must be in the same block.
func (op *Operation) IsBefore(other *Operation) bool { return op.order < other.order }

// Detach takes the op from its block, keeping its operands and uses.
func (op *Operation) Detach() {
	if op.block != nil {
		op.block.remove(op)
	}
}

// Erase takes the op from its block and drops its uses of values and blocks,
// with those of the ops inside it. It panics if a result is still used.
func (op *Operation) Erase() {
	for i := range op.values() {
		for u := op.Result(i).firstUse; u != nil; u = u.next {
			if !op.Contains(u.owner) {
				panic("ir: erasing " + op.Name() + " while " + u.owner.Name() + " uses a result")
			}
		}
	}
	op.dropReferences()
	op.Detach()
}

func (op *Operation) dropReferences() {
	op.SetOperands()
	for i := range op.edges() {
		op.SetSuccessor(i, nil)
	}
	for _, r := range op.Regions() {
		for b := r.first; b != nil; b = b.next {
			b.dropReferences()
		}
	}
}
