// Package every is a dialect for tests, with one hook of each kind.
package every

import (
	"errors"
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

func verifyAttribute(_ *ir.Operation, attr ir.NamedAttr) error {
	if _, unit := attr.Value.(*ir.UnitAttr); !unit {
		return fmt.Errorf("has '%s', which takes no value", attr.Name)
	}
	return nil
}

func isEven(t ir.Type) bool { return t.(*ir.IntegerType).Width()%2 == 0 }

func verifyBoxType(t *BoxType) error {
	if t.Size() == 0 {
		return errors.New("cannot be empty")
	}
	return nil
}

func parseShape(p *text.Parser, shape *ir.Attribute) {
	*shape = ir.NewDenseArrayAttr(p.Context().I(64), p.Dimensions()...)
}

func printShape(w *ir.Writer, shape ir.Attribute) {
	for _, size := range shape.(*ir.DenseArrayAttr).Int64s() {
		w.Dimension(size)
		w.Text("x")
	}
}

func parseWordType(p *text.Parser) *WordType {
	p.Expect("<")
	word := NewWordType(p.Context(), p.Name())
	p.Expect(">")
	return word
}

func printWordType(w *ir.Writer, t *WordType) {
	w.Text("<")
	w.Name(t.Text())
	w.Text(">")
}

func aliasWordType(t *WordType) string { return t.Text() }

func verifyBinary(op *ir.Operation) error {
	if ir.IsI(op.Result(0).Type(), 7) {
		return errors.New("cannot work on seven bits")
	}
	return nil
}

func nameConstantOpResults(op ConstantOp) []string { return []string{op.Value().Value().String()} }

func inferHookedOp(op HookedOp) ([]ir.Type, error) {
	if op.Width() < 1 {
		return nil, errors.New("needs a width")
	}
	return []ir.Type{op.Operation().Context().I(int(op.Width()))}, nil
}

func foldHookedOp(op HookedOp, operands []ir.Attribute) []ir.Attribute {
	if n, ok := operands[0].(*ir.IntegerAttr); ok {
		return []ir.Attribute{ir.NewWideIntegerAttr(op.ResultType(), n.Value())}
	}
	return nil
}

func simplifyHookedOp(op HookedOp) *ir.Value {
	if op.In().Type() == op.ResultType() {
		return op.In()
	}
	return nil
}

func effectsOfHookedOp(HookedOp) []ir.Effect { return nil }

func canSpeculateHookedOp(op HookedOp) bool { return op.Width() > 1 }

func parseCount(p *text.Parser, static ir.Attribute) {
	if pos := p.Pos(); p.Int64() != int64(static.(*ir.DenseArrayAttr).Len()) {
		p.FailAt(pos, "wrong count")
	}
}

func printCount(p *text.Printer, _ *ir.Operation, static ir.Attribute) {
	p.Int(int64(static.(*ir.DenseArrayAttr).Len()))
}

func verifyChooseOpRegions(op ChooseOp) error {
	if op.First().Entry() == nil {
		return errors.New("needs a first choice")
	}
	return nil
}

func canonicalizeChooseOp(op ChooseOp, r *rewrite.Rewriter) bool {
	if len(op.Others()) > 0 {
		return false
	}
	r.ReplaceWithBlock(op, op.First().Entry())
	return true
}

func parseAddressOp(p *text.Parser, s *ir.OpState) {
	p.Expect("of")
	s.SetAttr("of", p.SymbolRef())
	p.AttrDict(s)
	s.Types = append(s.Types, NewTokenType(p.Context()))
}

func printAddressOp(p *text.Printer, op AddressOp) {
	p.Text(" of ")
	p.Symbol(op.Of())
	p.AttrDict(op.Operation(), "of")
}

func verifyAddressOpSymbols(op AddressOp, symbols *ir.SymbolTables) error {
	if symbols.Resolve(op.Operation(), ir.NewSymbolRefAttr(op.Operation().Context(), op.Of())) == nil {
		return errors.New("names no symbol")
	}
	return nil
}
