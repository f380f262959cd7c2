package text

// This file reads affine maps and sets.

import (
	"math"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/affine"
)

// affineParser reads expressions over named dimensions and symbols.
type affineParser struct {
	*Parser
	names map[string]*affine.Expr
	// leaf, if set, reads the dimensions and symbols instead.
	leaf func() *affine.Expr
}

// AffineExpr reads an affine expression. It calls leaf to read each dimension
// or symbol, which is whatever is not a number, a sign or a parenthesis.
func (p *Parser) AffineExpr(leaf func() *affine.Expr) *affine.Expr {
	return affineParser{Parser: p, leaf: leaf}.sum()
}

func (p *Parser) affineAttr() ir.Attribute {
	isMap := p.advance().text == "affine_map"
	p.Expect("<")
	a := affineParser{Parser: p, names: map[string]*affine.Expr{}}
	dims, symbols := a.declare("(", ")", affine.Dim), 0
	if p.At("[") {
		symbols = a.declare("[", "]", affine.Symbol)
	}
	var attr ir.Attribute
	if isMap {
		var results []*affine.Expr
		p.Expect("->")
		p.List("(", ")", func() { results = append(results, a.sum()) })
		attr = ir.NewAffineMapAttr(p.ctx, dims, symbols, results...)
	} else {
		var constraints []ir.AffineConstraint
		p.Expect(":")
		p.List("(", ")", func() { constraints = append(constraints, a.constraint()) })
		attr = ir.NewIntegerSetAttr(p.ctx, dims, symbols, constraints...)
	}
	p.Expect(">")
	return attr
}

func (a affineParser) declare(open, end string, leaf func(int) *affine.Expr) (count int) {
	a.List(open, end, func() {
		pos, name := a.Pos(), a.take(Keyword, "a name").text
		if a.names[name] != nil {
			a.FailAt(pos, "'%s' is declared twice", name)
		}
		a.names[name] = leaf(count)
		count++
	})
	return count
}

func (a affineParser) constraint() ir.AffineConstraint {
	lhs, relation := a.sum(), a.tok.text
	if !a.Accept(">") && !a.Accept("<") && !a.Accept("=") || !a.Accept("=") {
		a.Expected("'==', '>=' or '<='")
	}
	rhs := a.sum()
	if relation == "<" {
		lhs, rhs = rhs, lhs
	}
	return ir.AffineConstraint{Expr: lhs.Sub(rhs), Equality: relation == "="}
}

func (a affineParser) sum() *affine.Expr {
	for e := a.product(); ; a.reach(e.Depth()) {
		switch {
		case a.Accept("+"):
			e = e.Add(a.product())
		case a.Accept("-"):
			e = e.Sub(a.product())
		default:
			return e
		}
	}
}

func (a affineParser) product() *affine.Expr {
	for e := a.operand(); ; a.reach(e.Depth()) {
		var combine func(lhs, rhs *affine.Expr) *affine.Expr
		switch a.tok.text {
		case "*":
			combine = (*affine.Expr).Mul
		case "floordiv":
			combine = (*affine.Expr).FloorDiv
		case "ceildiv":
			combine = (*affine.Expr).CeilDiv
		case "mod":
			combine = (*affine.Expr).Mod
		default:
			return e
		}
		operator := a.advance()
		rhs := a.operand()
		if rhs.HasDim() && (operator.text != "*" || e.HasDim()) {
			a.FailAt(operator.pos, "the expression is not affine: the right side of '%s' must be constant or symbolic", operator.text)
		}
		e = combine(e, rhs)
	}
}

func (a affineParser) operand() *affine.Expr {
	a.enter()
	defer a.leave()
	switch {
	case a.tok.kind == Integer:
		return affine.Constant(int64(a.unsigned("an affine constant", math.MaxInt64)))
	case a.Accept("-"):
		return a.operand().Mul(affine.Constant(-1))
	case a.Accept("("):
		e := a.sum()
		a.Expect(")")
		return e
	case a.leaf != nil:
		return a.leaf()
	case a.tok.kind != Keyword:
		a.Fail("expected an affine expression")
	case a.names[a.tok.text] == nil:
		a.Fail("'%s' is not a declared dimension or symbol", a.tok.text)
	}
	return a.names[a.advance().text]
}
