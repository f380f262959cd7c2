package bytecode

// This file writes ops, blocks and regions.

import (
	"strings"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
)

type opWriter struct {
	ops             stream
	properties      Encoder
	propertyIndices map[string]uint64
	kinds           stackmap.Pointers[ir.OpDef, *writtenKind]
	opNames         groups
	// dicts has the index of each dictionary of discardable attributes, by its first entry.
	dicts map[*ir.NamedAttr]uint64
	// numberings has one for each level of isolated ops, and depth counts those in use.
	numberings    []*numbering
	depth         int
	orders        []useOrder
	numKinds      int
	numProperties uint64
	lastType      ir.Type
	lastIndex     uint64
}

// writtenKind is an entry of the table of op names.
type writtenKind struct {
	index   uint64
	dialect *usedDialect
	layout  []property
	// lastSlots are those of the last op of the kind, and lastProperties is their index.
	lastSlots      []ir.Attribute
	lastProperties uint64
}

// numbering has the places of all that is inside an isolated op, down to the next such ones.
type numbering struct {
	ops     stackmap.Pointers[ir.Operation, place]
	blocks  stackmap.Pointers[ir.Block, blockPlace]
	regions []regionPlace
	count   uint32
}

// place is that of an op or a block. An op's index counts all ops before it, and a block's the
// blocks of its region. firstValue counts within the region, which is an index into regions.
type place struct{ index, region, firstValue uint32 }

type blockPlace struct {
	place
	ops uint32
}

// regionPlace has a firstValue while the region is being written, which is when its values are in sight.
type regionPlace struct {
	blocks, values, firstValue uint32
	isOpen                     bool
}

func (w *writer) startOps() {
	w.ops.w, w.propertyIndices, w.dicts = w, map[string]uint64{}, map[*ir.NamedAttr]uint64{}
}

func (n *numbering) number(region *ir.Region) {
	id, counts := uint32(len(n.regions)), regionPlace{}
	n.regions = append(n.regions, counts)
	for block := region.Entry(); block != nil; block = block.Next() {
		at := blockPlace{place: place{counts.blocks, id, counts.values}}
		counts.blocks++
		counts.values += uint32(block.NumArgs())
		for op := block.First(); op != nil; op = op.Next() {
			n.ops.Set(op, place{n.count, id, counts.values})
			n.count++
			at.ops++
			counts.values += uint32(op.NumResults())
			if op.Has(ir.IsolatedFromAbove) {
				continue
			}
			for _, inner := range op.Regions() {
				n.number(inner)
			}
		}
		n.blocks.Set(block, at)
	}
	n.regions[id] = counts
}

func (n *numbering) clear() {
	n.ops.Clear()
	n.blocks.Clear()
	n.regions = n.regions[:0]
}

func (n *numbering) valueNumber(v *ir.Value) (number uint32, inSight bool) {
	var owner blockPlace
	switch {
	case v == nil:
	case v.DefiningOp() != nil:
		owner.place, inSight = n.ops.Lookup(v.DefiningOp())
	default:
		owner, inSight = n.blocks.Lookup(v.Block())
	}
	if !inSight {
		return 0, false
	}
	region := &n.regions[owner.region]
	return region.firstValue + owner.firstValue + uint32(v.Index()), region.isOpen
}

func (w *writer) writeRoot(root *ir.Operation) {
	w.ops.flagged(1, false)
	w.writeOp(root, &numbering{}, 0)
}

// writeOp is told how many values its op can see.
func (w *writer) writeOp(op *ir.Operation, n *numbering, visible uint32) {
	w.current = op
	w.ops.makeRoom()
	e, kind := &w.ops, w.kindOf(op.Def())
	e.Uint(kind.index)
	partsAt, parts := len(e.buf), byte(0)
	e.byte(0)
	e.location(op.Loc())
	if attrs := op.DiscardableAttrs(); len(attrs) > 0 {
		parts |= hasAttrs
		e.Uint(w.dictIndex(attrs))
	}
	index, has := w.propertyIndex(op, kind)
	if has {
		parts |= hasProperties
		e.Uint(index)
	}
	parts |= w.writeLists(op, n)
	w.orders = w.orders[:0]
	for i := range op.NumResults() {
		w.orders = n.appendOrder(w.orders, op.Result(i))
	}
	if len(w.orders) > 0 {
		parts |= hasUseOrders
		e.useOrders(w.orders, op.NumResults())
	}
	if op.NumRegions() > 0 {
		parts |= hasRegions
	}
	e.buf[partsAt] = parts
	if parts&hasRegions != 0 {
		w.writeRegions(op, n, visible)
	}
}

// writeLists writes the results, operands and successors, and returns which of them the op has.
func (w *writer) writeLists(op *ir.Operation, n *numbering) (parts byte) {
	e := &w.ops
	count := func(part byte, count int) int {
		if count > 0 {
			parts |= part
			e.count(count)
		}
		return count
	}
	for i := range count(hasResults, op.NumResults()) {
		e.Uint(w.valueTypeIndex(op.Result(i)))
	}
	for i := range count(hasOperands, op.NumOperands()) {
		number, inSight := n.valueNumber(op.Operand(i))
		if !inSight {
			e.Fail("operand #%d is defined outside what is written, or out of its sight", i)
		}
		e.Uint(uint64(number))
	}
	for i := range count(hasSuccessors, op.NumSuccessors()) {
		block, known := n.blocks.Lookup(op.Successor(i))
		if !known || op.Successor(i).Region() != op.Block().Region() {
			e.Fail("successor #%d is outside what is written, or in another region", i)
		}
		e.Uint(uint64(block.index))
	}
	return parts
}

func (w *writer) valueTypeIndex(v *ir.Value) uint64 {
	if t := v.Type(); t != w.lastType || t == nil {
		w.lastType, w.lastIndex = t, w.typeIndex(t)
	}
	return w.lastIndex
}

func (w *writer) dictIndex(attrs []ir.NamedAttr) uint64 {
	index, known := w.dicts[&attrs[0]]
	if !known {
		index = w.attrIndex(ir.NewDictAttr(w.ctx, attrs...))
		w.dicts[&attrs[0]] = index
	}
	return index
}

func (w *writer) kindOf(def *ir.OpDef) *writtenKind {
	kind := w.kinds.Get(def)
	if kind != nil {
		return kind
	}
	dialect, mnemonic, _ := strings.Cut(def.Name(), ".")
	if mnemonic == "" {
		dialect = def.Name()
	}
	kind = &writtenKind{index: uint64(w.numKinds), dialect: w.dialect(dialect), layout: layoutOf(w.ctx, def, newestVersion)}
	w.opNames.add(kind.dialect, w.stringIndex(mnemonic)<<1|bit(def.IsRegistered()))
	w.kinds.Set(def, kind)
	w.numKinds++
	return kind
}

func (w *writer) writeRegions(op *ir.Operation, n *numbering, visible uint32) {
	isIsolated := op.Has(ir.IsolatedFromAbove) || w.depth == 0
	w.ops.flagged(uint64(op.NumRegions()), isIsolated)
	if !isIsolated {
		for _, region := range op.Regions() {
			w.writeRegion(region, n, visible)
		}
		return
	}
	if w.depth == len(w.numberings) {
		w.numberings = append(w.numberings, &numbering{})
	}
	n = w.numberings[w.depth]
	w.depth++
	endSection := w.ops.openSection(irSection)
	for _, region := range op.Regions() {
		n.number(region)
		w.writeRegion(region, n, 0)
		n.clear()
	}
	endSection()
	w.depth--
}

// writeRegion gives the region's own values the next numbers. Those of the regions inside come after them all.
func (w *writer) writeRegion(region *ir.Region, n *numbering, visible uint32) {
	e := &w.ops
	if region.Entry() == nil {
		e.Uint(0)
		return
	}
	at := &n.regions[n.blocks.Get(region.Entry()).region]
	at.firstValue, at.isOpen = visible, true
	e.Uint(uint64(at.blocks))
	e.Uint(uint64(at.values))
	for block := region.Entry(); block != nil; block = block.Next() {
		e.flagged(uint64(n.blocks.Get(block).ops), block.NumArgs() > 0)
		if block.NumArgs() > 0 {
			w.writeArguments(block, n)
		}
		for op := block.First(); op != nil; op = op.Next() {
			w.writeOp(op, n, visible+at.values)
		}
	}
	at.isOpen = false
}

func (w *writer) writeArguments(block *ir.Block, n *numbering) {
	e := &w.ops
	e.count(block.NumArgs())
	w.orders = w.orders[:0]
	for i := range block.NumArgs() {
		arg := block.Arg(i)
		hasLoc := arg.Loc() != ir.Location{}
		e.flagged(w.valueTypeIndex(arg), hasLoc)
		if hasLoc {
			e.location(arg.Loc())
		}
		w.orders = n.appendOrder(w.orders, arg)
	}
	if len(w.orders) == 0 {
		e.byte(0)
		return
	}
	e.byte(hasUseOrders)
	e.useOrders(w.orders, block.NumArgs())
}
