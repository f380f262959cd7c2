package syntax

import (
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// ParseSuccessor reads ^block, or ^block(%a, %b : type, type). It leaves the
// operands unresolved, as a custom directive must.
func ParseSuccessor(p *text.Parser) (block *ir.Block, operands []text.Operand, types []ir.Type) {
	block = p.Successor()
	if pos := p.Pos(); p.Accept("(") {
		operands = p.AppendOperands(nil)
		p.Expect(":")
		types = p.Types()
		if len(types) != len(operands) {
			p.FailAt(pos, "the successor's operands number %d, but their types %d", len(operands), len(types))
		}
		p.Expect(")")
	}
	return block, operands, types
}

// ParseSwitchCases reads one or more cases such as "4: ^block(%a : i32)",
// separated by commas. The numbers must fit the type of the switch's flag, and
// become a vector of that type. The results suit a custom directive.
func ParseSwitchCases(p *text.Parser, flag ir.Type) (values ir.Attribute, blocks []*ir.Block, operands [][]text.Operand, types [][]ir.Type) {
	integer, ok := flag.(*ir.IntegerType)
	if !ok {
		p.FailAt(p.OpPos(), "a switch needs an integer to choose by, not %v", flag)
	}
	var numbers []num.Int
	p.Commas(func() {
		numbers = append(numbers, p.Integer(integer.Width()))
		p.Expect(":")
		block, passed, passedTypes := ParseSuccessor(p)
		blocks, operands, types = append(blocks, block), append(operands, passed), append(types, passedTypes)
	})
	return ir.NewDenseAttr(ir.NewVectorType(flag, int64(len(numbers))), numbers...), blocks, operands, types
}

// PrintSwitchCases writes what ParseSwitchCases reads, each case on a new and
// indented line, or nothing if there is none. The numbers are written with a
// sign if signed is set, or if they would not fit an int64 without one: MLIR
// reads no others.
func PrintSwitchCases(p *text.Printer, values ir.Attribute, blocks []*ir.Block, operands [][]*ir.Value, signed bool) {
	for i, block := range blocks {
		if i > 0 {
			p.Text(",")
		}
		p.Indented(p.Newline)
		v := values.(*ir.DenseAttr).Bits(i)
		p.Text(string(v.AppendText(nil, signed || v.BitLen() > 63)))
		p.Text(": ")
		p.SuccessorWithOperands(block, operands[i])
	}
}

// VerifySwitchCases checks what PrintSwitchCases relies on: that values, which
// may be nil, has a number of the flag's type for each of the cases.
func VerifySwitchCases(flag ir.Type, values ir.Attribute, cases int) error {
	var count int64
	if dense, _ := values.(*ir.DenseAttr); dense != nil {
		if element := dense.ShapedType().Element(); element != flag {
			return fmt.Errorf("switches on %v, but its case values are of type %v", flag, element)
		}
		count = dense.Len()
	}
	if count != int64(cases) {
		return fmt.Errorf("needs a case value for each case destination, but has %d for %d", count, cases)
	}
	return nil
}
