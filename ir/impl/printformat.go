package impl

// This file turns an op's format into the steps that write it.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

type printStep func(*text.Printer, *ir.Operation)

func (k *opKind) newPrinter() printStep {
	if k.Format[0].Kind == table.FunctionSyntax {
		return syntax.PrintFunction
	}
	return k.printSequence(k.Format, false)
}

func (k *opKind) printSequence(elements []Element, inGroup bool) printStep {
	var steps []printStep
	for i := range elements {
		if inGroup && k.isFlag(&elements[i], elements) {
			continue
		}
		step := k.printElement(&elements[i])
		if glued := step; isGlued(elements, i) {
			step = func(p *text.Printer, op *ir.Operation) {
				start := len(p.Bytes())
				glued(p, op)
				keepWordsApart(p.Writer, start)
			}
		}
		steps = append(steps, step)
	}
	return func(p *text.Printer, op *ir.Operation) {
		for _, step := range steps {
			step(p, op)
		}
	}
}

func (k *opKind) printElement(e *Element) printStep {
	switch e.Kind {
	case table.Literal, table.Whitespace:
		literal := e.Text
		if e.Space {
			literal = " " + literal
		} else if literal == "\n" {
			return func(p *text.Printer, _ *ir.Operation) { p.Newline() }
		}
		return func(p *text.Printer, _ *ir.Operation) { p.Text(literal) }
	case table.AttrDict, table.AttrDictWithKeyword:
		if e.Codec != nil {
			return k.printDictOfCases()
		}
		return k.printAttrDict(e.Kind == table.AttrDictWithKeyword)
	case table.PropDict:
		return k.printPropDict()
	case table.Group:
		return k.printGroup(e)
	case table.OIList:
		return k.printSequence(e.Then, false)
	case table.Custom:
		omitted := k.omittedFromDict()
		return func(p *text.Printer, op *ir.Operation) {
			space(p.Writer, e)
			k.printCustom(p, op, e, omitted)
		}
	case table.FunctionalType:
		return func(p *text.Printer, op *ir.Operation) {
			var inputs, results [8]ir.Type
			space(p.Writer, e)
			source := typeSource{op: op}
			p.FunctionalType(source.appendTypes(inputs[:0], e.Then[0].Ref), source.appendTypes(results[:0], e.Then[1].Ref))
		}
	}
	if e.Kind.IsIdiom() {
		return k.idiom(e).print
	}
	if e.Ref.Part == table.Attribute {
		return k.printAttr(e)
	}
	return k.printField(e)
}

func (k *opKind) printAttr(e *Element) printStep {
	slot, codec := e.Ref.Index, k.attrs.codecs[e.Ref.Index]
	return func(p *text.Printer, op *ir.Operation) {
		if a := op.Slot(slot); a != nil {
			space(p.Writer, e)
			codec.write(p.Writer, a, e.Qualified)
		}
	}
}

func (k *opKind) printField(e *Element) printStep {
	l, item := k.layout(e.Ref.Part), k.printItem(e)
	if k.Arity(e.Ref) != table.Nested {
		return func(p *text.Printer, op *ir.Operation) {
			space(p.Writer, e)
			start, end := l.span(op, e.Ref.Index)
			for i := start; i < end; i++ {
				p.Comma(i - start)
				item(p, op, i)
			}
		}
	}
	return func(p *text.Printer, op *ir.Operation) {
		space(p.Writer, e)
		next, _ := l.span(op, e.Ref.Index)
		for i, group := range ValueGroups(op, e.Ref.Index) {
			p.Comma(i)
			p.Text("(")
			for j := range group {
				p.Comma(j)
				item(p, op, next)
				next++
			}
			p.Text(")")
		}
	}
}

// printItem returns the function that writes item i of a part.
func (k *opKind) printItem(e *Element) func(p *text.Printer, op *ir.Operation, i int) {
	switch part := e.Ref.Part; {
	case e.Kind == table.TypeDirective && e.Text != "" && !e.Qualified:
		return func(p *text.Printer, op *ir.Operation, i int) { p.Stripped(valueAt(op, part, i).Type()) }
	case e.Kind == table.TypeDirective:
		return func(p *text.Printer, op *ir.Operation, i int) { p.Type(valueAt(op, part, i).Type()) }
	case part == table.Operand:
		return func(p *text.Printer, op *ir.Operation, i int) { p.Operand(op.Operand(i)) }
	case part == table.Successor:
		return func(p *text.Printer, op *ir.Operation, i int) { p.Successor(op.Successor(i)) }
	}
	return func(p *text.Printer, op *ir.Operation, i int) {
		var style text.RegionStyle
		if entry := op.Region(i).Entry(); entry != nil && k.Terminator != "" && isBare(entry.Last()) {
			style = text.OmitTerminator
		} else if k.Traits&ir.SingleBlock == 0 {
			style = text.LabelEmptyBlock
		}
		p.Region(op.Region(i), style)
	}
}

// isBare reports whether a terminator says nothing that its absence would not.
func isBare(op *ir.Operation) bool {
	return op != nil && op.NumOperands()+op.NumResults()+op.NumRegions()+len(op.Attrs()) == 0
}

func (k *opKind) present(op *ir.Operation, e *Element) bool {
	switch {
	case e.Input:
		return false
	case e.Kind != table.Variable && e.Kind != table.TypeDirective:
		for _, branch := range [][]Element{e.Then, e.Else} {
			for i := range branch {
				if k.present(op, &branch[i]) {
					return true
				}
			}
		}
		return false
	case e.Ref.Part == table.Attribute:
		return k.attrs.isSet(e.Ref.Index, op.Slot(e.Ref.Index))
	case k.Arity(e.Ref) == table.Nested:
		return len(ValueGroups(op, e.Ref.Index)) > 0
	}
	start, end := k.layout(e.Ref.Part).span(op, e.Ref.Index)
	if e.Ref.Part == table.Region && k.Arity(e.Ref) == table.Single {
		return op.Region(start).Entry() != nil
	}
	return start < end
}

// printGroup writes an optional group, or a clause, which has no anchor and is
// written if anything in it is present.
func (k *opKind) printGroup(group *Element) printStep {
	then, otherwise := k.printSequence(group.Then, true), k.printSequence(group.Else, true)
	anchor, inverted := anchorOf(group)
	return func(p *text.Printer, op *ir.Operation) {
		if k.present(op, anchor) != inverted {
			then(p, op)
		} else {
			otherwise(p, op)
		}
	}
}

// anchorOf returns the element that decides a group, and whether it is in the else branch.
func anchorOf(group *Element) (anchor *Element, inverted bool) {
	for i, branch := range [][]Element{group.Then, group.Else} {
		for j := range branch {
			if branch[j].Anchor {
				return &branch[j], i == 1
			}
		}
	}
	return group, false
}

// spoken returns the slots that the format writes itself, or that follow from it.
func (k *opKind) spoken() (names []string, hasPropDict bool) {
	table.Walk(k.Format, func(e *Element) {
		hasPropDict = hasPropDict || e.Kind == table.PropDict
		if e.Ref.Part == table.Attribute {
			names = append(names, k.Attrs[e.Ref.Index].Name)
		}
	})
	for _, a := range k.Attrs {
		if k.isSizes(a.Name) {
			names = append(names, a.Name)
		}
	}
	return names, hasPropDict
}

func (k *opKind) omittedFromDict() []string {
	omitted, hasPropDict := k.spoken()
	if hasPropDict {
		return k.def.Slots
	}
	return omitted
}

func (k *opKind) printAttrDict(withKeyword bool) printStep {
	omitted := k.omittedFromDict()
	mayShow := slices.ContainsFunc(k.def.Slots, func(name string) bool { return !slices.Contains(omitted, name) })
	return func(p *text.Printer, op *ir.Operation) {
		if !mayShow && len(op.DiscardableAttrs()) == 0 {
			return
		}
		omit := slices.Clip(omitted)
		for i, a := range k.Attrs {
			if a.Optional && a.Default != "" && op.Slot(i) == k.attrs.defaults[i] {
				omit = append(omit, a.Name)
			}
		}
		if withKeyword {
			p.AttrDictWithKeyword(op, omit...)
		} else {
			p.AttrDict(op, omit...)
		}
	}
}

func (k *opKind) printPropDict() printStep {
	spoken, _ := k.spoken()
	return func(p *text.Printer, op *ir.Operation) {
		shown := slices.DeleteFunc(op.Attrs(), func(a ir.NamedAttr) bool {
			slot := k.slot(a.Name)
			return slot < 0 || slices.Contains(spoken, a.Name) || !k.attrs.isSet(slot, a.Value)
		})
		if len(shown) > 0 {
			p.Text(" <")
			p.Dict(shown)
			p.Text(">")
		}
	}
}
