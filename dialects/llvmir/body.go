package llvmir

// This file writes the blocks of a function. The arguments of a block become
// phi instructions, which list a value for each edge that leads there.

import (
	"slices"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
)

// body is what is known of the function being written.
type body struct {
	// values holds the number of a value, or the complement of its place in constants.
	values    stackmap.Pointers[ir.Value, int]
	constants []string
	positions stackmap.Pointers[ir.Block, int]
	// edges lists, for each block that has arguments, the edges that lead to it.
	edges [][]edge
	// detours are blocks that only jump. A phi tells edges apart by where they come from,
	// so a second edge between the same two blocks goes through one.
	detours  []edge
	detourOf map[exit]int
	// unmarked says that a lifetime marker is not on an alloca, which LLVM refuses.
	// It may be for any slot, so all markers go: an end without its start would be wrong.
	unmarked bool
}

// exit is one successor of a terminator.
type exit struct {
	op        *ir.Operation
	successor int
}

// edge is an exit, with the position of the block that its phis name.
type edge struct {
	exit
	from int
}

func (x exit) operand(i int) *ir.Value {
	start, _, _ := x.op.SuccessorOperands(x.successor)
	return x.op.Operand(start + i)
}

// number gives every value and block its name, since a use may come before its definition.
func (e *exporter) number(region *ir.Region) {
	b := &e.body
	b.values.Clear()
	b.positions.Clear()
	b.constants, b.unmarked = b.constants[:0], false
	function, count, blocks := e.op, 0, 0
	for block := range region.Blocks() {
		b.positions.Set(block, blocks)
		blocks++
		for i := range block.NumArgs() {
			b.values.Set(block.Arg(i), count)
			count++
		}
		for op := block.First(); op != nil; op = op.Next() {
			k := e.kindOf(op)
			switch {
			case k.constant != nil && op.HasUses():
				e.op = op
				b.values.Set(op.Result(0), ^len(b.constants))
				b.constants = append(b.constants, e.constantText(k.constant(e, op)))
			case k.constant == nil && hasValue(op):
				b.values.Set(op.Result(0), count)
				count++
			case k.marksLifetime && markedSlot(op) == nil:
				b.unmarked = true
			}
		}
	}
	e.findEdges(region, blocks)
	e.op = function
}

func hasValue(op *ir.Operation) bool {
	return op.NumResults() == 1 && !is[*llvm.VoidType](op.Result(0).Type())
}

func (e *exporter) findEdges(region *ir.Region, blocks int) {
	b := &e.body
	b.edges, b.detours, b.detourOf = make([][]edge, blocks), nil, nil
	for block := range region.Blocks() {
		op, from := block.Last(), b.positions.Get(block)
		if op == nil || e.kindOf(op).silent {
			continue
		}
		for i := range op.NumSuccessors() {
			if op.Successor(i).NumArgs() == 0 {
				continue
			}
			edges := &b.edges[b.positions.Get(op.Successor(i))]
			next := edge{exit{op, i}, from}
			switch {
			case len(*edges) == 0 || (*edges)[len(*edges)-1].op != op:
			case e.kindOf(op).mnemonic == "indirectbr":
				e.requireSameOperands(next.exit, (*edges)[len(*edges)-1].exit)
			default:
				next.from = blocks + len(b.detours)
				b.addDetour(next)
			}
			*edges = append(*edges, next)
		}
	}
}

func (b *body) addDetour(through edge) {
	if b.detourOf == nil {
		b.detourOf = map[exit]int{}
	}
	b.detourOf[through.exit] = through.from
	b.detours = append(b.detours, through)
}

// requireSameOperands is for a jump to an address, which cannot be led through a detour.
func (e *exporter) requireSameOperands(x, y exit) {
	for i := range x.op.Successor(x.successor).NumArgs() {
		if x.operand(i) != y.operand(i) {
			e.op = x.op
			e.fail("lists a block twice with different operands, but has only its address to choose by")
		}
	}
}

func (e *exporter) writeBlocks(region *ir.Region) {
	function := e.op
	for block := range region.Blocks() {
		position := e.body.positions.Get(block)
		e.writeLabel(position)
		if position > 0 {
			e.op = block.First()
			e.writePhis(block, e.body.edges[position])
		}
		for op := block.First(); op != nil; op = op.Next() {
			e.writeInstruction(op)
		}
	}
	for _, detour := range e.body.detours {
		e.writeLabel(detour.from)
		e.text("  br label %bb")
		e.int(int64(e.body.positions.Get(detour.op.Successor(detour.successor))))
		e.endLine()
	}
	e.op = function
}

func (e *exporter) writeLabel(position int) {
	e.text("bb")
	e.int(int64(position))
	e.text(":\n")
}

func (e *exporter) writePhis(block *ir.Block, edges []edge) {
	// The latest block comes first, as in MLIR's export, so that llvm-diff can compare the two.
	slices.Reverse(edges)
	slices.SortStableFunc(edges, func(x, y edge) int { return y.from - x.from })
	for i := range block.NumArgs() {
		e.text("  ")
		e.value(block.Arg(i))
		e.text(" = phi ", e.typ(block.Arg(i).Type()))
		for j, edge := range edges {
			e.textIf(j > 0, ",")
			e.text(" [ ")
			e.value(edge.operand(i))
			e.text(", %bb")
			e.int(int64(edge.from))
			e.text(" ]")
		}
		e.endLine()
	}
}

func (e *exporter) writeInstruction(op *ir.Operation) {
	e.op = op
	k := e.kindOf(op)
	switch {
	case k.constant != nil:
		e.dropDiscardable(op)
		return
	case k.marksLifetime && e.body.unmarked:
		e.drop("the lifetime markers of a function that has one on a pointer other than an alloca")
		return
	case k.silent:
		k.write(e, op, k)
		return
	}
	e.text("  ")
	if hasValue(op) {
		e.value(op.Result(0))
		e.text(" = ")
	}
	k.write(e, op, k)
	e.writeSlots(op, k.attachments)
	e.writeLocation(op, k)
	e.dropDiscardable(op)
	e.endLine()
}

// dropDiscardable warns of the attributes that are not the op's own, except those that ask a lowering for something.
func (e *exporter) dropDiscardable(op *ir.Operation) {
	for _, a := range op.DiscardableAttrs() {
		if a.Name != ir.SymbolVisibilityAttr && a.Name != "llvm.emit_c_interface" {
			e.dropAttr(a.Name)
		}
	}
}

func (e *exporter) value(v *ir.Value) {
	n := e.body.values.Get(v)
	if n < 0 {
		e.text(e.body.constants[^n])
		return
	}
	e.out = append(e.out, '%')
	e.int(int64(n))
}

// typed writes a value after its type.
func (e *exporter) typed(v *ir.Value) {
	e.text(e.typ(v.Type()), " ")
	e.value(v)
}

func (e *exporter) successor(op *ir.Operation, i int) {
	position, isDetour := e.body.detourOf[exit{op, i}]
	if !isDetour {
		position = e.body.positions.Get(op.Successor(i))
	}
	e.text("label %bb")
	e.int(int64(position))
}
