package text

// This file chooses the names of values and blocks, as MLIR does. All values
// of a region are named before those of the regions inside it.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/internal/support/stackmap"
	"github.com/opgen/opgen/ir"
)

// counters are the next numbers for %0, %arg0 and the suffix of %name_0.
type counters struct{ value, argument, conflict int }

// valueID is a value's number or, if negative, the complement of an index
// into the namer's texts.
type valueID int32

// namer holds the names within some ops. A name that it lacks is in outer.
type namer struct {
	outer *namer
	// generic numbers all values apart, and asks no op for names.
	generic bool
	// ownNames prefers the names that values have been given.
	ownNames bool
	next     counters

	// values has the first result of each group of results that share a name.
	values stackmap.Pointers[ir.Value, valueID]
	texts  []string
	blocks stackmap.Pointers[ir.Block, int32]
	// taken has the names of the enclosing regions.
	taken stackmap.Map[string, struct{}]
}

func newNamer(outer *namer, generic bool) *namer {
	return &namer{outer: outer, generic: generic, ownNames: outer != nil && outer.ownNames}
}

// reset forgets all names, to start on another op.
func (n *namer) reset(next counters) {
	n.values.Clear()
	n.blocks.Clear()
	n.texts, n.next = n.texts[:0], next
}

// nameRegions names everything inside op.
func (n *namer) nameRegions(op *ir.Operation) {
	for _, r := range slices.Backward(op.Regions()) {
		start, outerNames := n.next, n.taken.Len()
		for _, parent := range slices.Backward(n.nameRegion(r)) {
			n.nameRegions(parent)
		}
		n.taken.Truncate(outerNames)
		if !n.generic {
			n.next = start
		}
	}
}

// nameRegion names a region's own values and blocks, and returns its ops that have regions.
func (n *namer) nameRegion(r *ir.Region) (parents []*ir.Operation) {
	number, suggested := 0, n.argumentNames(r)
	for b := range r.Blocks() {
		n.blocks.Set(b, int32(number))
		for i := range b.NumArgs() {
			if number == 0 && i < len(suggested) && suggested[i] != "" {
				n.giveName(b.Arg(i), sanitize(suggested[i]))
			} else {
				n.nameArgument(b.Arg(i), number == 0)
			}
		}
		number++
		for op := range b.Ops() {
			n.nameResults(op)
			if op.NumRegions() > 0 {
				parents = append(parents, op)
			}
		}
	}
	return parents
}

// argumentNames returns what a region's op calls the arguments of its entry block.
func (n *namer) argumentNames(r *ir.Region) []string {
	if n.generic || r.Entry() == nil || r.Entry().NumArgs() == 0 {
		return nil
	}
	suggest := syntaxOf(r.Parent().Def()).ArgumentNames
	if suggest == nil {
		return nil
	}
	return suggest(r.Parent(), r)
}

func (n *namer) nameArgument(v *ir.Value, ofEntry bool) {
	switch {
	case n.ownNames && v.Name() != "":
		n.giveName(v, sanitize(v.Name()))
	case ofEntry:
		n.giveName(v, "arg"+strconv.Itoa(n.next.argument))
	default:
		n.giveNumber(v)
	}
	if ofEntry {
		n.next.argument++
	}
}

func (n *namer) nameResults(op *ir.Operation) {
	if op.NumResults() == 0 {
		return
	}
	var names []string
	if suggest := syntaxOf(op.Def()).ResultNames; suggest != nil && !n.generic {
		names = suggest(op)
	}
	if n.ownNames {
		names = withOwnNames(op, names)
	}
	for i, name := range names[:min(len(names), op.NumResults())] {
		if name != "" {
			n.giveName(op.Result(i), sanitize(name))
		}
	}
	if len(names) == 0 || names[0] == "" {
		n.giveNumber(op.Result(0))
	}
}

// withOwnNames returns a name for each result: its own, or else the suggested one.
func withOwnNames(op *ir.Operation, suggested []string) []string {
	names := make([]string, op.NumResults())
	copy(names, suggested)
	for i := range names {
		names[i] = cmp.Or(op.Result(i).Name(), names[i])
	}
	return names
}

func (n *namer) giveNumber(v *ir.Value) {
	n.values.Set(v, valueID(n.next.value))
	n.next.value++
}

func (n *namer) giveName(v *ir.Value, name string) {
	unique := name
	for n.isTaken(unique) || n.outer != nil && n.outer.isTaken(unique) {
		unique = name + "_" + strconv.Itoa(n.next.conflict)
		n.next.conflict++
	}
	n.taken.Add(unique, stackmap.HashName(unique), struct{}{})
	n.values.Set(v, ^valueID(len(n.texts)))
	n.texts = append(n.texts, unique)
}

func (n *namer) isTaken(name string) bool {
	_, taken := n.taken.Get(name, stackmap.HashName(name))
	return taken
}

// sanitize makes a suggestion a valid name that cannot be taken for a number.
func sanitize(name string) string {
	invalid := func(r rune) bool { return r > 127 || classOf(byte(r)) == 0 }
	if first := rune(name[0]); classOf(name[0])&digit != 0 || invalid(first) && first != ' ' {
		name = "_" + name
	}
	if !strings.ContainsFunc(name, invalid) {
		return name
	}
	var clean []byte
	for _, c := range []byte(strings.ReplaceAll(name, " ", "_")) {
		if classOf(c) == 0 {
			clean = fmt.Appendf(clean, "%X", c)
		} else {
			clean = append(clean, c)
		}
	}
	return string(clean)
}

// lookup returns the namer that has v as the first of a group, or nil.
func (n *namer) lookup(v *ir.Value) (*namer, valueID) {
	for ; n != nil; n = n.outer {
		if id, ok := n.values.Lookup(v); ok {
			return n, id
		}
	}
	return nil, 0
}

func (n *namer) startsGroup(v *ir.Value) bool {
	owner, _ := n.lookup(v)
	return owner != nil
}

// group returns the first result of the group that v is in, and whether the
// group has others.
func (n *namer) group(v *ir.Value) (first *ir.Value, shared bool) {
	op := v.DefiningOp()
	if op == nil || op.NumResults() == 1 {
		return v, false
	}
	if !n.ownNames && (n.generic || syntaxOf(op.Def()).ResultNames == nil) {
		return op.Result(0), true
	}
	start, next := v.Index(), v.Index()+1
	for start > 0 && !n.startsGroup(op.Result(start)) {
		start--
	}
	return op.Result(start), start != v.Index() || next < op.NumResults() && !n.startsGroup(op.Result(next))
}

func (n *namer) write(w *ir.Writer, first *ir.Value) {
	switch owner, id := n.lookup(first); {
	case owner == nil:
		w.Text("<<UNKNOWN SSA VALUE>>")
	case id < 0:
		w.Text("%")
		w.Text(owner.texts[^id])
	default:
		w.Text("%")
		w.Int(int64(id))
	}
}

// blockNumber returns -1 for a block outside what is being printed.
func (n *namer) blockNumber(b *ir.Block) int {
	for ; n != nil; n = n.outer {
		if number, ok := n.blocks.Lookup(b); ok {
			return int(number)
		}
	}
	return -1
}

// skip advances past the numbers that the generic form gives out inside op.
func (c *counters) skip(op *ir.Operation) {
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			if b.IsEntry() {
				c.argument += b.NumArgs()
			} else {
				c.value += b.NumArgs()
			}
			for child := range b.Ops() {
				c.value += min(child.NumResults(), 1)
				c.skip(child)
			}
		}
	}
}
