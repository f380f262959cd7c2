package text

// This file makes sure that an op's own syntax reads back, whatever follows it.
// Where a look at the spec cannot tell, it writes the op alone and reads that.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir"
)

// fallibleSyntax is the Extension of an op whose syntax may lose something.
type fallibleSyntax interface {
	// NeedsGeneric reports whether it is known to for this op.
	NeedsGeneric(*ir.Operation) bool
	// NeedsTrial reports whether only a trial can tell.
	NeedsTrial() bool
	// IsFaithful reports whether an op that was read has the attributes of the one written.
	IsFaithful(written, read *ir.Operation) bool
}

func (p *Printer) needsGeneric(op *ir.Operation) bool {
	kind, ok := op.Def().Extension.(fallibleSyntax)
	if !ok {
		return false
	}
	if kind.NeedsGeneric(op) {
		return true
	}
	return kind.NeedsTrial() && slices.ContainsFunc(p.followers(op), func(next string) bool {
		read := readBack(op, next)
		return read == nil || !kind.IsFaithful(op, read)
	})
}

// followers returns the tokens that may come after an op. A name without its
// dialect is not among them, since nameOf sees to that.
func (p *Printer) followers(op *ir.Operation) []string {
	switch next := op.Next(); {
	case p.options.DebugInfo:
		return []string{"loc(unknown)"}
	case next == nil:
		return []string{"}", "^next"}
	case next.NumResults() > 0:
		return []string{"%next"}
	case syntaxOf(next.Def()).Print == nil:
		return []string{`"next"`, "}"}
	default:
		return []string{`"next"`, next.Name(), "}"}
	}
}

// nameOf leaves out the default dialect, unless the rest could be read as
// something else, such as more of the op before.
func (p *Printer) nameOf(op *ir.Operation) string {
	name, n := op.Name(), len(p.defaultDialect)
	if n == 0 || !strings.HasPrefix(name, p.defaultDialect) || strings.LastIndexByte(name, '.') != n {
		return name
	}
	short, previous := name[n+1:], op.Prev()
	switch {
	case short == "" || classOf(short[0])&letter == 0 && short[0] != '_':
		return name
	case op.NumResults() > 0 || previous == nil:
		return short
	case short == "loc":
		return name
	case syntaxOf(previous.Def()).Print == nil || op.Def().Dialect().Shipped && previous.Def().Dialect().Shipped:
		return short
	case readBack(previous, short) == nil && readBack(previous, "}") != nil:
		return name
	}
	return short
}

// trial names the values of an op that is written alone.
type trial struct {
	numbers map[*ir.Value]int
}

func (t *trial) nameOf(v *ir.Value) string {
	if _, named := t.numbers[v]; !named {
		t.numbers[v] = len(t.numbers)
	}
	return "%v" + strconv.Itoa(t.numbers[v])
}

// outline stands for a region in a trial, which must not take time in its size.
func outline(r *ir.Region, style RegionStyle) string {
	if r.Entry() == nil || style&OmitEntryArgs != 0 {
		return "{}"
	}
	return "{^entry:}"
}

// readBack writes op in its own syntax, with a token after it, and reads that. It
// returns nil unless the reader stops at that token with the same values and types.
func readBack(op *ir.Operation, next string) (read *ir.Operation) {
	defer func() { _ = recover() }() // a fault in the text, or a hook that needs whole regions
	syntax, t := syntaxOf(op.Def()), &trial{map[*ir.Value]int{}}
	writer := &Printer{Writer: &ir.Writer{}, trial: t}
	syntax.Print(writer, op)
	writer.Text("\n")
	end := Pos(len(writer.Bytes()))
	writer.Text(next)

	p := newParser(op.Context(), "", string(writer.Bytes()), 1)
	p.opScope = newOpScope(syntax.DefaultDialect)
	p.openScope()
	standIns, operands := ir.NewBlock(), op.Operands()
	copies := map[*ir.Value]*ir.Value{}
	for i, v := range operands {
		if copies[v] == nil {
			copies[v] = standIns.AddArg(v.Type(), ir.Location{})
			p.define(t.nameOf(v), 0, valueGroup{copies[v], 1})
		}
		operands[i] = copies[v]
	}
	p.seek(0)
	state := &p.pushFrame().state
	state.Def = op.Def()
	syntax.Parse(p, state)
	candidate := ir.NewOperation(state)
	if p.Pos() == end && slices.Equal(candidate.Operands(), operands) && hasSameOutline(op, candidate) {
		return candidate
	}
	return nil
}

func hasSameOutline(a, b *ir.Operation) bool {
	return slices.Equal(ir.TypesOf(a.Results()), ir.TypesOf(b.Results())) && a.NumSuccessors() == b.NumSuccessors() &&
		slices.EqualFunc(a.Regions(), b.Regions(), func(x, y *ir.Region) bool { return (x.Entry() == nil) == (y.Entry() == nil) })
}
