package llvm

// This file holds the lists of successors of switch and indirectbr, and the check of the cases of a switch.

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

func parseSwitchCases(p *text.Parser, flag ir.Type, values *ir.Attribute, blocks *[]*ir.Block, operands *[][]text.Operand, types *[][]ir.Type) {
	p.Expect("[")
	if !p.At("]") {
		*values, *blocks, *operands, *types = syntax.ParseSwitchCases(p, flag)
	}
	p.Expect("]")
}

func printSwitchCases(p *text.Printer, _ *ir.Operation, _ ir.Type, values ir.Attribute, blocks []*ir.Block, operands [][]*ir.Value, _ [][]ir.Type) {
	p.Text("[")
	syntax.PrintSwitchCases(p, values, blocks, operands, true)
	p.Newline()
	p.Text("]")
}

func verifySwitchOp(op SwitchOp) error {
	return syntax.VerifySwitchCases(op.Value().Type(), op.CaseValues(), len(op.CaseDestinations()))
}

func parseDestinations(p *text.Parser, blocks *[]*ir.Block, operands *[][]text.Operand, types *[][]ir.Type) {
	p.List("[", "]", func() {
		block, passed, passedTypes := syntax.ParseSuccessor(p)
		*blocks, *operands, *types = append(*blocks, block), append(*operands, passed), append(*types, passedTypes)
	})
}

func printDestinations(p *text.Printer, _ *ir.Operation, blocks []*ir.Block, operands [][]*ir.Value, _ [][]ir.Type) {
	p.Text("[")
	for i, block := range blocks {
		if i > 0 {
			p.Text(",")
		}
		p.Newline()
		p.SuccessorWithOperands(block, operands[i])
	}
	if len(blocks) > 0 {
		p.Newline()
	}
	p.Text("]")
}
