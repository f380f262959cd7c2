package affine

// This file reads and writes maps along with their operands: either after the
// map, as in #map(%i)[%n], or inside its expressions, as in [%i + symbol(%n)].

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/text"
)

func resolveIndices(p *text.Parser, operands []text.Operand) []*ir.Value {
	values := make([]*ir.Value, len(operands))
	for i, operand := range operands {
		values[i] = p.Resolve(operand, p.Context().Index())
	}
	return values
}

// parseOperandLists reads "(dimensions)[symbols]". The symbols may be left out.
func parseOperandLists(p *text.Parser) (dims, symbols []text.Operand) {
	dims = p.OperandList("(", ")")
	if p.At("[") {
		symbols = p.OperandList("[", "]")
	}
	return dims, symbols
}

// parseInputs reads the operands of a map or set.
func parseInputs(p *text.Parser, mapOrSet ir.Attribute, operands *[]text.Operand) {
	pos := p.Pos()
	dims, symbols := parseOperandLists(p)
	switch s, ok := mapOrSet.(space); {
	case !ok:
		p.FailAt(pos, "expected an affine map before the operands")
	case len(dims) != s.NumDims():
		p.FailAt(pos, "expected %d in parentheses, an operand for each dimension, but found %d", s.NumDims(), len(dims))
	case len(symbols) != s.NumSymbols():
		p.FailAt(pos, "expected %d in square brackets, an operand for each symbol, but found %d", s.NumSymbols(), len(symbols))
	}
	*operands = append(dims, symbols...)
}

func printInputs(p *text.Printer, _ *ir.Operation, mapOrSet ir.Attribute, operands []*ir.Value) {
	dims := mapOrSet.(space).NumDims()
	p.Text("(")
	p.Operands(operands[:dims])
	p.Text(")")
	if len(operands) > dims {
		p.Text("[")
		p.Operands(operands[dims:])
		p.Text("]")
	}
}

// parseLooseInputs does not mind which brackets an operand is in, as MLIR does
// not for affine.min and affine.max.
func parseLooseInputs(p *text.Parser, _ ir.Attribute, operands *[]text.Operand) {
	dims, symbols := parseOperandLists(p)
	*operands = append(dims, symbols...)
}

func printLooseInputs(p *text.Printer, op *ir.Operation, m ir.Attribute, operands []*ir.Value) {
	printInputs(p, op, m, operands)
}

// inlineMap is a map that is written with values in its expressions.
type inlineMap struct {
	dims, symbols []text.Operand
	leaves        map[leafKey]*affine.Expr
	results       []*affine.Expr
}

type leafKey struct {
	value    *ir.Value
	isSymbol bool
}

// leaf returns the dimension or symbol that stands for an operand, and adds it if it is new.
func (m *inlineMap) leaf(p *text.Parser, operand text.Operand, isSymbol bool) *affine.Expr {
	key := leafKey{p.Resolve(operand, p.Context().Index()), isSymbol}
	if m.leaves == nil {
		m.leaves = map[leafKey]*affine.Expr{}
	}
	switch {
	case m.leaves[key] != nil:
	case isSymbol:
		m.leaves[key] = affine.Symbol(len(m.symbols))
		m.symbols = append(m.symbols, operand)
	default:
		m.leaves[key] = affine.Dim(len(m.dims))
		m.dims = append(m.dims, operand)
	}
	return m.leaves[key]
}

// parseLeaf reads %value or symbol(%value). As in MLIR, a value stays what it was first written as.
func (m *inlineMap) parseLeaf(p *text.Parser) *affine.Expr {
	isSymbol := p.Accept("symbol")
	if isSymbol {
		p.Expect("(")
	} else if p.Peek() != text.ValueName {
		p.Fail("expected an affine expression of values, such as %%i + symbol(%%n)")
	}
	operand := p.Operand()
	if isSymbol {
		p.Expect(")")
	}
	if earlier := m.leaves[leafKey{p.Resolve(operand, p.Context().Index()), !isSymbol}]; earlier != nil {
		return earlier
	}
	return m.leaf(p, operand, isSymbol)
}

func (m *inlineMap) parseResult(p *text.Parser) {
	result := p.AffineExpr(func() *affine.Expr { return m.parseLeaf(p) })
	m.results = append(m.results, result)
}

func (m *inlineMap) parseResults(p *text.Parser, open, end string) {
	p.List(open, end, func() { m.parseResult(p) })
}

// join adds the results of another map, and those of its operands that are new.
func (m *inlineMap) join(p *text.Parser, other *inlineMap) {
	var dims, symbols []*affine.Expr
	for _, operand := range other.dims {
		dims = append(dims, m.leaf(p, operand, false))
	}
	for _, operand := range other.symbols {
		symbols = append(symbols, m.leaf(p, operand, true))
	}
	renumber := func(leaf *affine.Expr) *affine.Expr {
		if leaf.Kind() == affine.KindDim {
			return dims[leaf.Value()]
		}
		return symbols[leaf.Value()]
	}
	for _, e := range other.results {
		m.results = append(m.results, substitute(e, renumber))
	}
}

func (m *inlineMap) attr(c *ir.Context) *ir.AffineMapAttr {
	return ir.NewAffineMapAttr(c, len(m.dims), len(m.symbols), m.results...)
}

func (m *inlineMap) operands() []text.Operand { return append(m.dims, m.symbols...) }

// printInline writes expressions over s, with the operands in them.
func printInline(p *text.Printer, results []*affine.Expr, s space, operands []*ir.Value) {
	// The printer names values, so each leaf first hands it the text so far.
	name := func(pending []byte, leaf *affine.Expr) []byte {
		p.Text(string(pending))
		if leaf.Kind() == affine.KindDim {
			p.Operand(operands[position(s, leaf)])
			return pending[:0]
		}
		p.Text("symbol(")
		p.Operand(operands[position(s, leaf)])
		return append(pending[:0], ')')
	}
	for i, e := range results {
		p.Comma(i)
		rest := e.AppendNamed(nil, name)
		p.Text(string(rest))
	}
}

func parseSubscripts(p *text.Parser, indices *[]text.Operand, subscripts *ir.Attribute) {
	var m inlineMap
	m.parseResults(p, "[", "]")
	*indices, *subscripts = m.operands(), m.attr(p.Context())
}

func printSubscripts(p *text.Printer, _ *ir.Operation, indices []*ir.Value, subscripts ir.Attribute) {
	m := subscripts.(*ir.AffineMapAttr)
	p.Text("[")
	printInline(p, m.Results(), m, indices)
	p.Text("]")
}
