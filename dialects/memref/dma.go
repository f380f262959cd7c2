package memref

// This file reads, writes and checks memref.dma_start. Its operands are one
// list, which only the ranks of the memrefs in it divide.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// element is a memref with an index for each dimension.
type element struct {
	memref  *ir.Value
	indices []*ir.Value
}

// transfer is the operands of a memref.dma_start by what they mean.
type transfer struct {
	source, target, tag element
	count               *ir.Value
	// striding is empty, or a stride and the number of elements to copy at each.
	striding []*ir.Value
}

func transferOf(op DmaStartOp) (t transfer, err error) {
	rest := op.Operands()
	t.source, rest, err = cutElement("source", rest)
	if err != nil {
		return t, err
	}
	t.target, rest, err = cutElement("target", rest)
	if err != nil {
		return t, err
	}
	if len(rest) == 0 || !allIndices(rest[:1]) {
		return t, errors.New("needs an index as the number of elements")
	}
	t.count = rest[0]
	t.tag, t.striding, err = cutElement("tag", rest[1:])
	if err != nil {
		return t, err
	}
	if len(t.striding) != 0 && (len(t.striding) != 2 || !allIndices(t.striding)) {
		return t, errors.New("needs nothing after its tag, or two indices: a stride and the number of elements at each")
	}
	return t, nil
}

// cutElement takes a memref and its indices from the front of values.
func cutElement(role string, values []*ir.Value) (e element, rest []*ir.Value, err error) {
	var t *ir.MemRefType
	if len(values) > 0 {
		t, _ = values[0].Type().(*ir.MemRefType)
	}
	if t == nil || !t.HasRank() {
		return e, nil, fmt.Errorf("needs a ranked memref as its %s", role)
	}
	end := 1 + len(t.Shape())
	if len(values) < end || !allIndices(values[1:end]) {
		return e, nil, fmt.Errorf("needs an index for each dimension of its %s, %v", role, t)
	}
	return element{values[0], values[1:end]}, values[end:], nil
}

func allIndices(values []*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool { return v.Type() != ir.Type(v.Type().Context().Index()) })
}

func verifyDmaStartOp(op DmaStartOp) error {
	_, err := transferOf(op)
	return err
}

func parseDmaStartOp(p *text.Parser, s *ir.OpState) {
	var operands []text.Operand
	var memrefs []int // positions in operands
	parseElement := func() {
		memrefs = append(memrefs, len(operands))
		operands = append(operands, p.Operand())
		operands = append(operands, p.OperandList("[", "]")...)
	}
	parseElement()
	p.Expect(",")
	parseElement()
	p.Expect(",")
	operands = append(operands, p.Operand())
	p.Expect(",")
	parseElement()
	// MLIR allows a comma with nothing after it.
	comma := p.Accept(",")
	if comma && p.Peek() == text.ValueName {
		operands = append(operands, p.Operand())
		if !p.Accept(",") {
			p.Fail("expected the number of elements to copy at each stride")
		}
		operands = append(operands, p.Operand())
	}
	p.AttrDict(s)
	p.Expect(":")
	types := slices.Repeat([]ir.Type{p.Context().Index()}, len(operands))
	for i, position := range memrefs {
		if i > 0 {
			p.Expect(",")
		}
		types[position] = p.Type()
	}
	s.Operands = p.AppendResolved(s.Operands, operands, types)
}

func printDmaStartOp(p *text.Printer, op DmaStartOp) {
	// Only an op that passes verifyDmaStartOp is written in this form.
	t, _ := transferOf(op)
	printElement := func(before string, e element) {
		p.Text(before)
		p.Operand(e.memref)
		p.Text("[")
		p.Operands(e.indices)
		p.Text("]")
	}
	printElement(" ", t.source)
	printElement(", ", t.target)
	p.Text(", ")
	p.Operand(t.count)
	printElement(", ", t.tag)
	if len(t.striding) > 0 {
		p.Text(", ")
		p.Operands(t.striding)
	}
	p.AttrDict(op.Operation())
	p.Text(" : ")
	p.Types([]ir.Type{t.source.memref.Type(), t.target.memref.Type(), t.tag.memref.Type()})
}
