// Package cf is the cf dialect: branches between the blocks of a region.
package cf

import (
	"errors"
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/syntax"
	"github.com/opgen/opgen/ir/text"
)

// Case is one way out of a switch.
type Case struct {
	Value int64
	Dest  *ir.Block
	// Operands become the arguments of Dest.
	Operands []*ir.Value
}

// Switch builds a switch on flag. If no case matches, it passes the operands to otherwise.
func Switch(b *ir.Builder, loc ir.Location, flag *ir.Value, cases []Case, otherwise *ir.Block, operands ...*ir.Value) SwitchOp {
	values, blocks, passed := make([]num.Int, len(cases)), make([]*ir.Block, len(cases)), make([][]*ir.Value, len(cases))
	for i, c := range cases {
		values[i], blocks[i], passed[i] = num.NewInt(64, c.Value), c.Dest, c.Operands
	}
	op := NewSwitchBuilder(b, loc).Flag(flag).DefaultOperands(operands...).CaseOperands(passed...).
		DefaultDestination(otherwise).CaseDestinations(blocks...)
	// The verifier reports a flag that is no integer.
	if t, ok := flag.Type().(*ir.IntegerType); ok && len(cases) > 0 {
		op = op.CaseValues(ir.NewDenseAttr(ir.NewVectorType(t, int64(len(cases))), values...))
	}
	return op.Build()
}

func verifyCondBrOp(op CondBrOp) error {
	switch weights := op.BranchWeights(); {
	case len(weights) == 0:
	case len(weights) != 2:
		return fmt.Errorf("needs a weight for each of its 2 successors, but has %d", len(weights))
	case weights[0] == 0 && weights[1] == 0:
		return errors.New("needs a weight that is not zero")
	}
	return nil
}

func verifySwitchOp(op SwitchOp) error {
	return syntax.VerifySwitchCases(op.Flag().Type(), op.CaseValues(), len(op.CaseDestinations()))
}

func parseCases(p *text.Parser, flag ir.Type, otherwise **ir.Block, operands *[]text.Operand, types *[]ir.Type,
	values *ir.Attribute, blocks *[]*ir.Block, caseOperands *[][]text.Operand, caseTypes *[][]ir.Type) {
	p.Expect("default", ":")
	*otherwise, *operands, *types = syntax.ParseSuccessor(p)
	if p.Accept(",") {
		*values, *blocks, *caseOperands, *caseTypes = syntax.ParseSwitchCases(p, flag)
	}
}

func printCases(p *text.Printer, _ *ir.Operation, _ ir.Type, otherwise *ir.Block, operands []*ir.Value, _ []ir.Type,
	values ir.Attribute, blocks []*ir.Block, caseOperands [][]*ir.Value, _ [][]ir.Type) {
	p.Text("  default: ")
	p.SuccessorWithOperands(otherwise, operands)
	if len(blocks) > 0 {
		p.Text(",")
		syntax.PrintSwitchCases(p, values, blocks, caseOperands, false)
		p.Newline()
	}
}
