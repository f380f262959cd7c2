// A constant's text is its value, except where a quantized result has another type than that.

package stablehlo

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func parseConstantOp(p *text.Parser, s *ir.OpState) {
	if p.Accept("(") {
		p.Expect(")")
		if p.At("<") {
			p.Properties(s)
		}
		p.AttrDict(s)
		p.Expect(":", "(", ")", "->")
		s.Types = p.ResultTypes()
		return
	}
	p.AttrDict(s)
	pos, value := p.Pos(), p.Attr()
	t, isTensor := ir.TypeOf(value).(*ir.TensorType)
	if !isTensor {
		p.FailAt(pos, "expected the elements of a tensor")
	}
	s.SetAttr("value", value)
	s.Types = []ir.Type{t}
}

func printConstantOp(p *text.Printer, op ConstantOp) {
	if op.Output().Type() == ir.TypeOf(op.Value()) {
		p.AttrDict(op.Operation(), "value")
		p.Text(" ")
		p.Attr(op.Value())
		return
	}
	p.Text("() <{value = ")
	p.Attr(op.Value())
	p.Text("}>")
	p.AttrDict(op.Operation(), "value")
	p.Text(" : ")
	p.OpType(op.Operation())
}

func nameConstantOpResults(op ConstantOp) []string {
	if _, isInteger := ir.ElementType(op.Output().Type()).(*ir.IntegerType); isInteger {
		return []string{"c"}
	}
	return []string{"cst"}
}
