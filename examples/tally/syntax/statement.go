package syntax

// This file reads statements and functions.

import (
	"github.com/opgen/opgen/ir"

	"example.com/tally/dialects/tally"
)

// statements reads up to and over the token end, which is "" for that of the file.
func (p *parser) statements(s scope, end string) scope {
	defer p.nest()()
	for !p.accept(end) {
		s = p.statement(s)
	}
	return s
}

// statement reads a statement, and returns the scope of those that follow.
func (p *parser) statement(s scope) scope {
	switch loc := p.loc; {
	case p.accept("def"):
		p.function()
	case p.accept("let"):
		return s.with(p.assignment(s))
	case p.accept("var"):
		name, value := p.assignment(s)
		return s.with(name, tally.NewVarOp(s.b, loc, value).Result())
	case p.accept("print"):
		tally.NewPrintOp(s.b, loc, p.expressions(s)...)
	case p.accept("if"):
		op := tally.NewIfOp(s.b, loc, p.expression(s))
		p.block(s, op.Then(), true)
		p.block(s, op.Otherwise(), p.accept("else"))
	case p.accept("while"):
		op := tally.NewWhileOp(s.b, loc)
		_, head := s.b.NewBlock(op.Head())
		tally.NewTestOp(head, loc, p.expression(scope{head, s.names}))
		p.block(s, op.Body(), true)
	case p.atName():
		name, value := p.assignment(s)
		tally.NewSetOp(s.b, loc, s.lookup(loc, name), value)
	default:
		p.expected("a statement")
	}
	return s
}

// assignment reads "name = value".
func (p *parser) assignment(s scope) (string, *ir.Value) {
	name := p.name()
	p.expect("=")
	return name, p.expression(s)
}

// block fills a region, with the statements in braces if they are written.
func (p *parser) block(s scope, region *ir.Region, written bool) {
	loc := p.loc
	_, b := s.b.NewBlock(region)
	if written {
		p.expect("{")
		p.statements(scope{b, s.names}, "}")
	}
	tally.NewEndOp(b, loc)
}

// function reads what follows "def".
func (p *parser) function() {
	loc := p.loc
	name := p.name()
	if _, taken := p.functions[name]; taken {
		fail(loc, "function %q is already defined", name)
	}
	var params []string
	var types []ir.Type
	p.expect("(")
	p.list(func() { params, types = append(params, p.name()), append(types, p.parameterType()) })
	p.expect(")")
	// The prefix keeps the symbol apart from main and from the C library.
	f := tally.NewFuncBuilder(p.top, loc).SymName("def." + name).
		FunctionType(ir.NewFunctionType(p.ctx, types, []ir.Type{p.ctx.I(64)})).SymVisibility("private").Build()
	entry, b := p.top.NewBlock(f.Body(), types...)
	s := scope{b: b}
	for i, param := range params {
		s = s.with(param, entry.Arg(i))
	}
	if p.accept("{") {
		p.functions[name] = f // It gives a number, so it may call itself.
		p.result(p.statements(s, "return"))
		p.expect("}")
	} else {
		p.expect("=")
		f.SetFunctionType(ir.NewFunctionType(p.ctx, types, []ir.Type{p.result(s)}))
		p.functions[name] = f
	}
	// A debugger shows this name, wherever the op is inlined.
	for op := range f.Operation().Walk() {
		op.SetLoc(ir.NameLoc(p.ctx, name, op.Loc()))
	}
}

// result reads what a function returns, and gives its type.
func (p *parser) result(s scope) ir.Type {
	loc := p.loc
	value := p.expression(s)
	tally.NewReturnOp(s.b, loc, value)
	return value.Type()
}

func (p *parser) parameterType() ir.Type {
	if !p.accept(":") {
		return p.ctx.I(64)
	}
	p.expect("range")
	return tally.NewRangeType(p.ctx)
}
