package memref

// This file reads and writes memref.dma_start. Its operands are one
// list, which only the ranks of the memrefs in it divide.

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// element is a memref with an index for each dimension.
type element struct {
	memref  *ir.Value
	indices []*ir.Value
}

// cutElement takes a memref and its indices from the front of values.
func cutElement(values []*ir.Value) (e element, rest []*ir.Value) {
	end := 1 + len(values[0].Type().(*ir.MemRefType).Shape())
	return element{values[0], values[1:end]}, values[end:]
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
	// Only an op that is valid is written in this form.
	source, rest := cutElement(op.Operands())
	target, rest := cutElement(rest)
	count := rest[0]
	tag, striding := cutElement(rest[1:])
	printElement := func(before string, e element) {
		p.Text(before)
		p.Operand(e.memref)
		p.Text("[")
		p.Operands(e.indices)
		p.Text("]")
	}
	printElement(" ", source)
	printElement(", ", target)
	p.Text(", ")
	p.Operand(count)
	printElement(", ", tag)
	if len(striding) > 0 {
		p.Text(", ")
		p.Operands(striding)
	}
	p.AttrDict(op.Operation())
	p.Text(" : ")
	p.Types([]ir.Type{source.memref.Type(), target.memref.Type(), tag.memref.Type()})
}
