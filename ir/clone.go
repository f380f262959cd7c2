package ir

// Mapping says what stands for a value or block in a copy. The zero value maps
// everything to itself.
type Mapping struct {
	values map[*Value]*Value
	blocks map[*Block]*Block
}

// Map records that to stands for from.
func (m *Mapping) Map(from, to *Value) {
	if m.values == nil {
		m.values = map[*Value]*Value{}
	}
	m.values[from] = to
}

// Lookup returns what stands for v, which is v itself if nothing was recorded.
func (m *Mapping) Lookup(v *Value) *Value {
	if mapped := m.values[v]; mapped != nil {
		return mapped
	}
	return v
}

// LookupBlock returns the copy of b, which is b itself if none was made.
func (m *Mapping) LookupBlock(b *Block) *Block {
	if mapped := m.blocks[b]; mapped != nil {
		return mapped
	}
	return b
}

// Clone returns a detached deep copy of the operation. Operands are looked up
// in m, and the copy's values are recorded there. m may be nil.
func (op *Operation) Clone(m *Mapping) *Operation {
	c := newCloner(m)
	clone := c.cloneOp(op)
	c.link()
	return clone
}

// Clone returns a deep copy of the region, which belongs to no op. Values from
// outside are looked up in m, and the copy's values and blocks are recorded there. m may be nil.
func (r *Region) Clone(m *Mapping) *Region {
	c, clone := newCloner(m), &Region{}
	c.cloneBlocks(r, clone)
	c.link()
	return clone
}

// cloner copies definitions first and uses second, since a use may precede its definition.
type cloner struct {
	*Mapping
	copies []copiedOp
}

type copiedOp struct{ original, clone *Operation }

func newCloner(m *Mapping) cloner {
	if m == nil {
		m = &Mapping{}
	}
	return cloner{Mapping: m}
}

func (c *cloner) cloneOp(op *Operation) *Operation {
	clone := op.copyShell(TypesOf(op.Results()), make([]*Value, op.numOperands), make([]*Block, op.NumSuccessors()))
	c.copies = append(c.copies, copiedOp{op, clone})
	for i := range op.values() {
		c.Map(op.Result(i), clone.Result(i))
	}
	for i, r := range op.Regions() {
		c.cloneBlocks(r, clone.Region(i))
	}
	return clone
}

func (c *cloner) cloneBlocks(from, to *Region) {
	for b := range from.Blocks() {
		copied := to.Append(NewBlock())
		if c.blocks == nil {
			c.blocks = map[*Block]*Block{}
		}
		c.blocks[b] = copied
		for _, arg := range b.args {
			c.Map(&arg.Value, copied.AddArg(arg.typ, arg.loc))
		}
		for child := range b.Ops() {
			copied.insert(c.cloneOp(child), nil)
		}
	}
}

// link gives the copies their operands and successors.
func (c *cloner) link() {
	for _, op := range c.copies {
		for i := range op.clone.uses() {
			op.clone.Use(i).Set(c.Lookup(op.original.Operand(i)))
		}
		for i, e := range op.original.edges() {
			op.clone.SetSuccessor(i, c.LookupBlock(e.target))
		}
	}
}

// copyShell returns a detached op of the same kind, location and attributes,
// with empty regions.
func (op *Operation) copyShell(types []Type, operands []*Value, successors []*Block) *Operation {
	shell := NewOperation(&OpState{
		Def: op.def, Loc: op.loc, Operands: operands, Types: types, Slots: op.slots(),
		Successors: successors, Regions: make([]*Region, op.NumRegions()),
	})
	if op.extra != nil {
		shell.more().discardable, shell.more().properties = op.extra.discardable, op.extra.properties
	}
	return shell
}

// Rematerialize returns a detached op of the same kind, with new result types
// and operands and with empty regions. It has op's location, successors and
// attributes, except where attrs sets one, or removes it with a nil value.
func (op *Operation) Rematerialize(types []Type, operands []*Value, attrs ...NamedAttr) *Operation {
	fresh := op.copyShell(types, operands, op.Successors())
	fresh.setAttrs(attrs)
	return fresh
}
