package text

// This file writes ops and regions, for hooks and for formats.

import (
	"io"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/filetext"
)

// Printer writes text on behalf of an op's hook. The embedded Writer has the
// methods for types, attributes and plain text. A hook may run twice for one
// op, so it must do nothing but print.
type Printer struct {
	*ir.Writer
	file           filetext.Writer[ir.Writer, ir.Attribute, ir.Resource] // which holds the Writer
	options        PrintOptions
	out            io.Writer
	err            error
	names          *namer // nil during the dry run
	outermost      *ir.Region
	split          *split // nil during the dry run
	mayFork        bool
	defaultDialect string
	indent         int
	attrs          []ir.NamedAttr // reused
	trial          *trial         // nil unless this printer only tries out an op's syntax
}

// Operand writes the name of a value.
func (p *Printer) Operand(v *ir.Value) {
	switch {
	case p.trial != nil:
		p.Text(p.trial.nameOf(v))
	case p.names == nil:
	case v == nil:
		p.Text("<<NULL VALUE>>")
	default:
		first, shared := p.names.group(v)
		p.names.write(p.Writer, first)
		if shared {
			p.Text("#")
			p.Int(int64(v.Index() - first.Index()))
		}
	}
}

// Operands writes the names of values, separated by commas.
func (p *Printer) Operands(values []*ir.Value) {
	for i, v := range values {
		p.Comma(i)
		p.Operand(v)
	}
}

// Successor writes the name of a block.
func (p *Printer) Successor(b *ir.Block) {
	if p.trial != nil {
		p.Text("^bb")
	} else if number := p.names.blockNumber(b); number < 0 {
		p.Text("^INVALIDBLOCK")
	} else {
		p.Text("^bb")
		p.Int(int64(number))
	}
}

// SuccessorWithOperands writes ^block, or ^block(%a, %b : type, type).
func (p *Printer) SuccessorWithOperands(b *ir.Block, operands []*ir.Value) {
	p.Successor(b)
	if len(operands) > 0 {
		p.Text("(")
		p.Operands(operands)
		p.Text(" : ")
		p.Types(ir.TypesOf(operands))
		p.Text(")")
	}
}

// Argument writes "%name: type", then any attributes, then the location if asked for.
func (p *Printer) Argument(v *ir.Value, attrs []ir.NamedAttr) {
	p.Operand(v)
	p.Text(": ")
	p.Type(v.Type())
	p.dict(" ", attrs)
	if p.options.DebugInfo {
		p.Text(" ")
		p.Location(v.Type().Context(), v.Loc(), false)
	}
}

// Newline starts a line at the present indentation.
func (p *Printer) Newline() {
	p.Text("\n")
	p.indentation()
}

// Indented runs print with one more level of indentation.
func (p *Printer) Indented(print func()) {
	p.indent++
	print()
	p.indent--
}

func (p *Printer) indentation() {
	const spaces = "                                "
	for n := 2 * p.indent; n > 0 && p.names != nil; n -= len(spaces) {
		p.Text(spaces[:min(n, len(spaces))])
	}
}

// AttrDict writes a space and the op's attributes in braces, if any remain
// without those named and those at their default.
func (p *Printer) AttrDict(op *ir.Operation, omit ...string) { p.dict(" ", p.remaining(op, omit)) }

// AttrDictWithKeyword is AttrDict with the word "attributes" before the braces.
func (p *Printer) AttrDictWithKeyword(op *ir.Operation, omit ...string) {
	p.dict(" attributes ", p.remaining(op, omit))
}

func (p *Printer) remaining(op *ir.Operation, omit []string) []ir.NamedAttr {
	attrs := p.appendInherent(append(p.attrs[:0], op.DiscardableAttrs()...), op, op.Def().Defaults)
	p.attrs = slices.DeleteFunc(attrs, func(a ir.NamedAttr) bool { return slices.Contains(omit, a.Name) })
	return p.attrs
}

// appendInherent adds the inherent attributes that differ from defaults, and sorts.
func (p *Printer) appendInherent(attrs []ir.NamedAttr, op *ir.Operation, defaults []ir.Attribute) []ir.NamedAttr {
	for i, name := range op.Def().Slots {
		if a := op.Slot(i); a != nil && (defaults == nil || a != defaults[i]) {
			attrs = append(attrs, ir.NamedAttr{Name: name, Value: a})
		}
	}
	slices.SortFunc(attrs, func(a, b ir.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	return attrs
}

func (p *Printer) dict(prefix string, attrs []ir.NamedAttr) {
	if len(attrs) > 0 {
		p.Text(prefix)
		p.Dict(attrs)
	}
}

// RegionStyle is a set of things to leave out of a region, or to force in.
type RegionStyle uint8

// The region styles. Zero writes everything that the region has.
const (
	// OmitEntryArgs is for ops whose own syntax declares the arguments.
	OmitEntryArgs RegionStyle = 1 << iota
	// OmitTerminator drops the entry block's terminator.
	OmitTerminator
	// LabelEmptyBlock tells an empty entry block from an empty region.
	LabelEmptyBlock
)

// Region writes a region in braces.
func (p *Printer) Region(r *ir.Region, style RegionStyle) {
	if p.trial != nil {
		p.Text(outline(r, style))
		return
	}
	p.region(r, style, syntaxOf(r.Parent().Def()).DefaultDialect)
}

func (p *Printer) region(r *ir.Region, style RegionStyle, defaultDialect string) {
	outer := p.defaultDialect
	p.defaultDialect = defaultDialect
	p.Text("{\n")
	bounds := p.taskBounds(r)
	if bounds == nil {
		p.lines(place{block: r.Entry()}, place{}, style)
	} else {
		p.linesInParallel(bounds, style)
	}
	p.indentation()
	p.Text("}")
	p.defaultDialect = outer
}

// place is a line of a region: an op, or without one a block's label. The zero value is the end.
type place struct {
	block *ir.Block
	op    *ir.Operation
}

func (at place) next() place {
	following := at.block.First()
	if at.op != nil {
		following = at.op.Next()
	}
	if following == nil {
		return place{block: at.block.Next()}
	}
	return place{at.block, following}
}

// lines writes part of a region.
func (p *Printer) lines(from, to place, style RegionStyle) {
	for at := from; at != to; at = at.next() {
		switch b := at.block; {
		case at.op == nil && style.labels(b):
			p.label(b)
		case at.op == nil || style.omits(at.op):
		default:
			if b.Region() == p.outermost {
				p.nameInside(at.op)
			}
			p.indent++
			p.line(at.op)
			p.indent--
		}
	}
}

func (style RegionStyle) labels(b *ir.Block) bool {
	return !b.IsEntry() || style&OmitEntryArgs == 0 && b.NumArgs() > 0 || style&LabelEmptyBlock != 0 && b.First() == nil
}

func (style RegionStyle) omits(op *ir.Operation) bool {
	return style&OmitTerminator != 0 && op.Next() == nil && op.Block().IsEntry() && op.Has(ir.Terminator)
}

func (p *Printer) label(b *ir.Block) {
	p.indentation()
	p.Successor(b)
	if b.NumArgs() > 0 {
		p.Text("(")
		for i := range b.NumArgs() {
			p.Comma(i)
			p.Argument(b.Arg(i), nil)
		}
		p.Text(")")
	}
	p.Text(":")
	numbers := make([]int, 0, 8)
	for branch := range b.Predecessors() {
		numbers = append(numbers, p.names.blockNumber(branch.Block()))
	}
	slices.Sort(numbers)
	switch {
	case len(numbers) == 1:
		p.Text("  // pred: ")
	case len(numbers) > 1:
		p.Text("  // ")
		p.Int(int64(len(numbers)))
		p.Text(" preds: ")
	case !b.IsEntry():
		p.Text("  // no predecessors")
	}
	for i, number := range numbers {
		p.Comma(i)
		p.Text("^bb")
		p.Int(int64(number))
	}
	p.Text("\n")
}

// line writes an op on a line of its own.
func (p *Printer) line(op *ir.Operation) {
	if p.err != nil {
		return
	}
	p.indentation()
	p.operation(op)
	p.Text("\n")
	p.flushIfFull(op)
}

func (p *Printer) flushIfFull(op *ir.Operation) {
	const bufferSize = 64 << 10
	if overflowed := p.file.EndOp(); p.names == nil {
		p.file.Truncate(0)
	} else if overflowed || len(p.Bytes()) > bufferSize {
		p.flush(op)
	}
}

func (p *Printer) operation(op *ir.Operation) {
	if p.names != nil {
		p.resultNames(op)
	} else if p.options.DebugInfo {
		p.file.Deferred(func() { p.Location(op.Context(), op.Loc(), true) })
	}
	switch print := syntaxOf(op.Def()).Print; {
	case print != nil && !p.options.Generic && !p.needsGeneric(op):
		p.Text(p.nameOf(op))
		print(p, op)
	case p.names == nil:
		p.collectGeneric(op)
	default:
		p.generic(op)
	}
	if p.options.DebugInfo && p.names != nil {
		p.Text(" ")
		p.Location(op.Context(), op.Loc(), true)
	}
}

func (p *Printer) resultNames(op *ir.Operation) {
	for start, count := 0, op.NumResults(); start < count; {
		end := start + 1
		for end < count && !p.names.startsGroup(op.Result(end)) {
			end++
		}
		p.Comma(start)
		p.names.write(p.Writer, op.Result(start))
		if end-start > 1 {
			p.Text(":")
			p.Int(int64(end - start))
		}
		start = end
		if end == count {
			p.Text(" = ")
		}
	}
}
