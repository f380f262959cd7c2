// Package syntax reads Tally source text and builds its IR in the same pass.
//
// It checks no types. Each op gets the position of its token, so the verifier
// that opgen generates from the spec reports type errors in the source text.
package syntax

import (
	"text/scanner"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"

	"example.com/tally/dialects/tally"
)

// Parse returns a verified module with a function for each def, and with the
// other statements in the function main.
func Parse(ctx *ir.Context, file, src string) (module builtin.ModuleOp, err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *ir.Error:
			err = fault
		default:
			panic(fault)
		}
	}()
	loc := ir.FileLoc(ctx, file, 1, 1)
	module, top := builtin.NewModule(ctx, loc)
	p := &parser{ctx: ctx, top: top, functions: map[string]funcs.FuncOp{}}
	p.start(loc, src)
	// main is inserted last, so that it follows the functions that it calls.
	main := funcs.Define(ir.NewBuilder(ctx), loc, "main", nil, nil, func(b *ir.Builder, _ []*ir.Value) []*ir.Value {
		for s := (scope{b: b}); p.kind != scanner.EOF; {
			s = p.statement(s)
		}
		return []*ir.Value{arith.Int(b, loc, ctx.I(32), 0)}
	})
	top.Insert(main.Operation())
	return module, ir.Verify(module)
}

type parser struct {
	lexer
	ctx       *ir.Context
	top       *ir.Builder // appends to the module
	functions map[string]funcs.FuncOp
	depth     int
}

// scope is where ops go, and the names that they may use.
type scope struct {
	b     *ir.Builder
	names *binding
}

type binding struct {
	name  string
	value *ir.Value
	outer *binding
}

func (s scope) with(name string, value *ir.Value) scope {
	return scope{s.b, &binding{name, value, s.names}}
}

func (s scope) lookup(loc ir.Location, name string) *ir.Value {
	for n := s.names; n != nil; n = n.outer {
		if n.name == name {
			return n.value
		}
	}
	fail(loc, "unknown name %q", name)
	return nil
}

// statement reads a statement, and returns the scope of those that follow.
func (p *parser) statement(s scope) scope {
	switch loc := p.loc; {
	case p.accept("def"):
		p.function()
	case p.accept("let"):
		name := p.name()
		p.expect("=")
		return s.with(name, p.expression(s))
	case p.accept("print"):
		tally.NewPrintOp(s.b, loc, p.expressions(s)...)
	default:
		p.expected("def, let or print")
	}
	return s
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
	p.expect("=")
	// The prefix keeps the name apart from main and from the C library.
	p.functions[name] = funcs.Define(p.top, loc, "def."+name, types, nil, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		s := scope{b: b}
		for i, param := range params {
			s = s.with(param, args[i])
		}
		return []*ir.Value{p.expression(s)}
	})
}

func (p *parser) parameterType() ir.Type {
	if !p.accept(":") {
		return p.ctx.I(64)
	}
	p.expect("range")
	return tally.NewRangeType(p.ctx)
}
