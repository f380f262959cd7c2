// The text of a scan does not say which results are outputs, since as many are carried as it has inits.

package chlo

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func parseScanOp(p *text.Parser, s *ir.OpState) {
	inputs := p.OperandList("(", ")")
	p.Expect("inits")
	inits := p.OperandList("(", ")")
	p.Expect("dimension", "=")
	s.SetAttr("dimension", ir.NewIntegerAttr(p.Context().I(64), p.Int64()))
	p.AttrDictWithKeyword(s)
	s.Regions = []*ir.Region{p.Region()}
	p.Expect(":")
	pos, signature := p.Pos(), p.FunctionType()
	operands := p.AppendResolved(nil, slices.Concat(inputs, inits), signature.Inputs())
	s.SetOperands(operands[:len(inputs)], operands[len(inputs):])
	s.Types = signature.Results()
	if len(s.Types) < len(inits) {
		p.FailAt(pos, "a scan needs a result for each of its %d inits", len(inits))
	}
	s.SetAttr("resultSegmentSizes", ir.NewDenseArrayAttr(p.Context().I(32), int64(len(s.Types)-len(inits)), int64(len(inits))))
}

func printScanOp(p *text.Printer, op ScanOp) {
	p.Text("(")
	p.Operands(op.Inputs())
	p.Text(") inits (")
	p.Operands(op.Inits())
	p.Text(") dimension=")
	p.Int(op.Dimension())
	p.Text(" ")
	p.AttrDictWithKeyword(op.Operation(), "dimension", ir.SegmentSizesAttr, "resultSegmentSizes")
	p.Text(" ")
	p.Region(op.Body(), 0)
	p.Text(" : ")
	p.OpType(op.Operation())
}

func nameScanOpArguments(op ScanOp, _ *ir.Region) []string {
	return append(slices.Repeat([]string{"input"}, len(op.Inputs())), slices.Repeat([]string{"carry"}, len(op.Inits()))...)
}
