package impl

// This file reads and writes the idioms that leave out types which repeat others.

import (
	"slices"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// typeIdiom is such a directive. Its short form is a few of the op's types.
type typeIdiom struct {
	*Element
	operands, results []Element
}

func newTypeIdiom(e *Element) typeIdiom {
	split := slices.IndexFunc(e.Then, func(arg Element) bool { return arg.Ref.Part == table.Result })
	return typeIdiom{e, e.Then[:split], e.Then[split:]}
}

// hasLongForm reports whether a function type may stand for the short form.
func (t typeIdiom) hasLongForm() bool {
	return t.Kind != table.TupleType && t.Kind != table.PairwiseType
}

// shorten appends the types of the short form. That need not stand for the op's own.
func (t typeIdiom) shorten(dst, inputs, results []ir.Type) []ir.Type {
	switch t.Kind {
	case table.SelectType:
		return append(dst, inputs[0], results[0])
	case table.PairwiseType, table.SemiFunctionalType:
		return append(dst, inputs...)
	}
	return append(dst, results[0])
}

// expand appends the types that a short form stands for, where there are count
// operands. The results' come last. It appends none if the form stands for none.
func (t typeIdiom) expand(dst, short []ir.Type, count int) (all []ir.Type, inputs int) {
	switch t.Kind {
	case table.PairwiseType:
		return append(append(dst, short...), short...), len(short)
	case table.SemiFunctionalType:
		return append(dst, short...), len(short)
	case table.TupleType:
		tuple, ok := short[0].(*ir.TupleType)
		if !ok {
			return dst, 0
		}
		return append(append(dst, tuple.Types()...), tuple), len(tuple.Types())
	}
	result := short[len(short)-1]
	operand := result
	if t.Kind == table.ComplexType {
		number, ok := ir.ElementType(result).(*ir.ComplexType)
		if !ok {
			return dst, 0
		}
		operand = ir.WithElementType(result, number.Element())
	}
	dst = append(dst, short[:len(short)-1]...)
	for len(dst) < count {
		dst = append(dst, operand)
	}
	for range t.results {
		dst = append(dst, result)
	}
	return dst, count
}

func appendTypesOf(dst []ir.Type, op *ir.Operation, fields []Element) []ir.Type {
	for i := range fields {
		dst = typeSource{op: op}.appendTypes(dst, fields[i].Ref)
	}
	return dst
}

// shortForm appends the short form of some types, and reports whether it reads back as them.
func (t typeIdiom) shortForm(dst, inputs, results []ir.Type) (short []ir.Type, faithful bool) {
	short = t.shorten(dst, inputs, results)
	if t.hasLongForm() && is[*ir.FunctionType](short[0]) {
		return short, false
	}
	var space [8]ir.Type
	all, count := t.expand(space[:0], short, len(inputs))
	return short, slices.Equal(all[:count], inputs) && slices.Equal(all[count:], results)
}

func (t typeIdiom) canWrite(op *ir.Operation) bool {
	_, faithful := t.shortForm(nil, appendTypesOf(nil, op, t.operands), appendTypesOf(nil, op, t.results))
	return faithful
}

func (t typeIdiom) print(p *text.Printer, op *ir.Operation) {
	var inputSpace, resultSpace, shortSpace [4]ir.Type
	inputs, results := appendTypesOf(inputSpace[:0], op, t.operands), appendTypesOf(resultSpace[:0], op, t.results)
	short, faithful := t.shortForm(shortSpace[:0], inputs, results)
	space(p.Writer, t.Element)
	if faithful {
		p.Types(short)
	} else {
		p.FunctionalType(inputs, results)
	}
}

func (t typeIdiom) parse(s *parseState) {
	s.spreadOperands()
	count := 0
	for i := range t.operands {
		count += s.countOf(t.operands[i].Ref)
	}
	var shortSpace, allSpace [8]ir.Type
	pos, short := s.p.Pos(), shortSpace[:0]
	if t.Kind != table.PairwiseType || s.p.AtType() {
		short = append(short, s.p.Type())
	}
	if t.hasLongForm() && is[*ir.FunctionType](short[0]) {
		signature := short[0].(*ir.FunctionType)
		t.distribute(s, pos, count, signature.Inputs(), signature.Results())
		return
	}
	if t.Kind == table.SelectType {
		s.p.Expect(",")
		short = append(short, s.p.Type())
	}
	for t.Kind == table.PairwiseType && len(short) > 0 && s.p.Accept(",") {
		short = append(short, s.p.Type())
	}
	all, inputs := t.expand(allSpace[:0], short, count)
	switch {
	case len(all) > 0 || t.Kind == table.PairwiseType:
		t.distribute(s, pos, count, all[:inputs], all[inputs:])
	case t.Kind == table.TupleType:
		s.p.FailAt(pos, "expected a tuple type")
	default:
		s.p.FailAt(pos, "expected a function type, or a type of complex numbers")
	}
}

// countOf returns how many values an operand field has.
func (s *parseState) countOf(r Ref) int {
	if s.k.Arity(r) == table.Single {
		return 1
	}
	return len(*s.operands.at(r.Index))
}

// distribute gives each field its types. Only a lone result field may be a list.
func (t typeIdiom) distribute(s *parseState, pos text.Pos, count int, inputs, results []ir.Type) {
	if len(inputs) != count {
		s.p.FailAt(pos, "expected types for %s, but found %d", plural(count, "operand"), len(inputs))
	}
	for i := range t.operands {
		field := t.operands[i].Ref
		n := s.countOf(field)
		s.setTypes(pos, field, inputs[:n])
		inputs = inputs[n:]
	}
	if len(t.results) == 1 {
		s.setTypes(pos, t.results[0].Ref, results)
		return
	}
	if len(results) != len(t.results) {
		s.p.FailAt(pos, "expected types for %s, but found %d", plural(len(t.results), "result"), len(results))
	}
	for i := range t.results {
		s.setTypes(pos, t.results[i].Ref, results[i:i+1])
	}
}
