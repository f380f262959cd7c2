// The syntax of vector.outerproduct and vector.contract. No format can say it:
// both write their default kind, and one writes enums as strings.

package vector

import (
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// The attributes that a contraction writes before its operands.
const (
	indexingMapsName  = "indexing_maps"
	iteratorTypesName = "iterator_types"
	kindName          = "kind"
)

// parseFactors reads "%lhs, %rhs".
func parseFactors(p *text.Parser) (lhs, rhs text.Operand) {
	lhs = p.Operand()
	p.Expect(",")
	return lhs, p.Operand()
}

func parseOuterProductOp(p *text.Parser, s *ir.OpState) {
	lhs, rhs := parseFactors(p)
	var acc text.Operand
	hasAcc := p.Accept(",")
	if hasAcc {
		acc = p.Operand()
	}
	p.AttrDict(s)
	lhsType, rhsType := parseTypePair(p)
	rows, columns := dimensionsOf(lhsType), dimensionsOf(rhsType)
	if len(rows) != 1 || len(columns) > 1 {
		p.FailAt(p.OpPos(), "expected a vector of rank 1, and then another or a scalar, but found %v and %v", lhsType, rhsType)
	}
	result := vectorOf(ir.ElementType(lhsType), append(rows, columns...))
	s.Types = append(s.Types, result)
	s.Operands = append(s.Operands, p.Resolve(lhs, lhsType), p.Resolve(rhs, rhsType))
	if hasAcc {
		s.Operands = append(s.Operands, p.Resolve(acc, result))
	}
}

// printOuterProductOp keeps the attributes of an op without acc, which MLIR drops.
func printOuterProductOp(p *text.Printer, op OuterProductOp) {
	p.Text(" ")
	p.Operands(op.Operation().Operands())
	if op.Acc() == nil {
		p.AttrDict(op.Operation())
	} else {
		p.Text(" ")
		p.Dict(op.Operation().Attrs())
	}
	printTypePair(p, op.Lhs(), op.Rhs())
}

func parseContractionOp(p *text.Parser, s *ir.OpState) {
	pos := p.Pos()
	leading, ok := p.Attr().(*ir.DictAttr)
	if !ok {
		p.FailAt(pos, "expected a dictionary with '%s' and '%s'", indexingMapsName, iteratorTypesName)
	}
	s.Attrs = append(s.Attrs, leading.Entries()...)
	lhs, rhs := parseFactors(p)
	p.Expect(",")
	acc := p.Operand()
	p.AttrDict(s)
	lhsType, rhsType := parseTypePair(p)
	p.Expect("into")
	result := p.Type()
	s.Types = append(s.Types, result)
	s.Operands = append(s.Operands, p.Resolve(lhs, lhsType), p.Resolve(rhs, rhsType), p.Resolve(acc, result))

	names, ok := givenAttr(s, iteratorTypesName).(*ir.ArrayAttr)
	if !ok {
		p.FailAt(pos, "expected an array for '%s'", iteratorTypesName)
	}
	s.Attrs = slices.DeleteFunc(s.Attrs, func(a ir.NamedAttr) bool { return a.Name == iteratorTypesName })
	s.SetAttr(iteratorTypesName, iteratorsNamed(p, pos, names))
}

// iteratorsNamed turns the strings that were read at pos into iterator types.
func iteratorsNamed(p *text.Parser, pos text.Pos, names *ir.ArrayAttr) *ir.ArrayAttr {
	var iterators []ir.Attribute
	for _, element := range names.Elements() {
		var name string
		if s, ok := element.(*ir.StringAttr); ok {
			name = s.Value()
		}
		iterator, ok := ParseIteratorType(name)
		if !ok {
			p.FailAt(pos, `expected "parallel" or "reduction" for an iterator type, but found %v`, element)
		}
		iterators = append(iterators, NewIteratorTypeAttr(p.Context(), iterator))
	}
	return ir.NewArrayAttr(p.Context(), iterators...)
}

func printContractionOp(p *text.Printer, op ContractionOp) {
	raw := op.Operation()
	var names []ir.Attribute
	for _, iterator := range op.IteratorTypes() {
		names = append(names, ir.NewStringAttr(raw.Context(), iterator.String()))
	}
	p.Text(" ")
	p.Dict([]ir.NamedAttr{
		{Name: indexingMapsName, Value: raw.Attr(indexingMapsName)},
		{Name: iteratorTypesName, Value: ir.NewArrayAttr(raw.Context(), names...)},
		{Name: kindName, Value: raw.Attr(kindName)},
	})
	p.Text(" ")
	p.Operands(raw.Operands())
	p.AttrDict(raw, indexingMapsName, iteratorTypesName, kindName)
	printTypePair(p, op.Lhs(), op.Rhs())
	p.Text(" into ")
	p.Type(op.Result().Type())
}
