package syntax

// This file reads expressions, and builds their ops as it goes.

import (
	"strconv"
	"text/scanner"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/ir"

	"example.com/tally/dialects/tally"
)

// operator builds the op for a binary operator.
type operator func(b *ir.Builder, loc ir.Location, lhs, rhs *ir.Value) *ir.Value

// levels lists the operators, from the loosest to the tightest.
var levels = []map[string]operator{
	{"or": binary(tally.NewOrOp)},
	{"and": binary(tally.NewAndOp)},
	{
		"==": compare(tally.ComparisonEq), "!=": compare(tally.ComparisonNe),
		"<": compare(tally.ComparisonLt), "<=": compare(tally.ComparisonLe),
		">": compare(tally.ComparisonGt), ">=": compare(tally.ComparisonGe),
	},
	{"..": binary(tally.NewRangeOp)},
	{"+": binary(tally.NewAddOp), "-": binary(tally.NewSubOp)},
	{"*": binary(tally.NewMulOp), "/": binary(tally.NewDivOp), "%": binary(tally.NewRemOp)},
}

func binary[T interface{ Result() *ir.Value }](build func(*ir.Builder, ir.Location, *ir.Value, *ir.Value) T) operator {
	return func(b *ir.Builder, loc ir.Location, lhs, rhs *ir.Value) *ir.Value {
		return build(b, loc, lhs, rhs).Result()
	}
}

func compare(test tally.Comparison) operator {
	return func(b *ir.Builder, loc ir.Location, lhs, rhs *ir.Value) *ir.Value {
		return tally.NewCompareOp(b, loc, lhs, rhs, test).Result()
	}
}

func (p *parser) expressions(s scope) (values []*ir.Value) {
	p.list(func() { values = append(values, p.expression(s)) })
	return values
}

func (p *parser) expression(s scope) *ir.Value { return p.operators(s, 0) }

// operators reads an expression with no operator looser than those of a level.
func (p *parser) operators(s scope, level int) *ir.Value {
	if level == len(levels) {
		return p.operand(s)
	}
	value := p.operators(s, level+1)
	for levels[level][p.text] != nil {
		build, loc := levels[level][p.text], p.loc
		p.next()
		value = build(s.b, loc, value, p.operators(s, level+1))
	}
	return value
}

func (p *parser) operand(s scope) *ir.Value {
	loc := p.loc
	defer p.nest()()

	if kind, ok := tally.ParseReduction(p.text); ok {
		p.next()
		return p.reduction(s, loc, kind)
	}
	switch {
	case p.kind == scanner.Int:
		n, err := strconv.ParseInt(p.text, 10, 64)
		if err != nil {
			fail(loc, "%s is not a decimal number that fits in 64 bits", p.text)
		}
		p.next()
		return arith.Int(s.b, loc, p.ctx.I(64), n)
	case p.accept("-"):
		return tally.NewSubOp(s.b, loc, arith.Int(s.b, loc, p.ctx.I(64), 0), p.operand(s)).Result()
	case p.accept("("):
		value := p.expression(s)
		p.expect(")")
		return value
	case !p.atName():
		p.expected("an expression")
	}
	name := p.name()
	if !p.accept("(") {
		return s.read(loc, name)
	}
	f, ok := p.functions[name]
	if !ok {
		fail(loc, "unknown function %q", name)
	}
	args := p.expressions(s)
	p.expect(")")
	return tally.NewCallOp(s.b, loc, args, f.SymName(), f.FunctionType().Results()...).Results()[0]
}

// reduction reads "(i in range where filter: term)".
func (p *parser) reduction(s scope, loc ir.Location, kind tally.Reduction) *ir.Value {
	p.expect("(")
	name := p.name()
	p.expect("in")
	op := tally.NewReduceOp(s.b, loc, p.expression(s), kind)
	body, b := s.b.NewBlock(op.Body(), p.ctx.I(64))
	inside := scope{b, s.names}.with(name, body.Arg(0))
	var filter *ir.Value
	if p.accept("where") {
		filter = p.expression(inside)
	}
	colon := p.loc
	p.expect(":")
	tally.NewYieldBuilder(b, colon).Term(p.expression(inside)).Filter(filter).Build()
	p.expect(")")
	return op.Result()
}
