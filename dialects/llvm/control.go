package llvm

// This file holds the lists of successors of switch and indirectbr, and the checks of branches.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

func verifyWeightedBranch(op *ir.Operation) error {
	weights, _ := op.Attr("branch_weights").(*ir.DenseArrayAttr)
	if n := weights.Len(); n > 0 && n != op.NumSuccessors() {
		return fmt.Errorf("needs a weight for each successor, but has %d for %d", n, op.NumSuccessors())
	} else if n > 0 && slices.Equal(weights.Int64s(), make([]int64, n)) {
		return errors.New("needs a weight that is not zero")
	}
	return nil
}

func parseSwitchCases(p *text.Parser, flag ir.Type, values *ir.Attribute, blocks *[]*ir.Block, operands *[][]text.Operand, types *[][]ir.Type) {
	if p.Expect("["); !p.At("]") {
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
