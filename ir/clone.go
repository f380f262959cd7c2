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

// Clone returns a detached deep copy of the operation. Operands are looked up
// in m, and the copy's values are recorded there. m may be nil.
func (op *Operation) Clone(m *Mapping) *Operation {
	if m == nil {
		m = &Mapping{}
	}
	// Operands come second, since a use may precede its definition.
	var originals []*Operation
	clone := m.cloneDefinitions(op, &originals)
	for copied := range clone.Walk() {
		original := originals[0]
		originals = originals[1:]
		for i := range copied.uses() {
			copied.Use(i).Set(m.Lookup(original.Operand(i)))
		}
		for i, e := range original.edges() {
			target := m.blocks[e.target]
			if target == nil {
				target = e.target
			}
			copied.SetSuccessor(i, target)
		}
	}
	return clone
}

func (m *Mapping) cloneDefinitions(op *Operation, originals *[]*Operation) *Operation {
	*originals = append(*originals, op)
	clone := op.copyShell(TypesOf(op.Results()), make([]*Value, op.numOperands), make([]*Block, op.NumSuccessors()))
	for i := range op.values() {
		m.Map(op.Result(i), clone.Result(i))
	}
	for i, r := range op.Regions() {
		for b := range r.Blocks() {
			copied := clone.Region(i).Append(NewBlock())
			if m.blocks == nil {
				m.blocks = map[*Block]*Block{}
			}
			m.blocks[b] = copied
			for _, arg := range b.args {
				m.Map(&arg.Value, copied.AddArg(arg.typ, arg.loc))
			}
			for child := range b.Ops() {
				copied.insert(m.cloneDefinitions(child, originals), nil)
			}
		}
	}
	return clone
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
