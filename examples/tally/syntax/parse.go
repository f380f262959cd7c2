// Package syntax reads Tally source text and builds its IR in the same pass.
//
// It checks no types. Each op gets the position of its token, so the verifier
// that opgen generates from the spec reports type errors in the source text.
package syntax

import (
	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/builtin"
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
	p := &parser{ctx: ctx, top: top, functions: map[string]tally.FuncOp{}}
	p.start(loc, src)
	main := tally.NewFuncOp(top, loc, "main", ir.NewFunctionType(ctx, nil, []ir.Type{ctx.I(32)}))
	_, b := top.NewBlock(main.Body())
	p.statements(scope{b: b}, "")
	tally.NewReturnOp(b, p.loc, arith.Int(b, p.loc, ctx.I(32), 0))
	return module, ir.Verify(module)
}

type parser struct {
	lexer
	ctx       *ir.Context
	top       *ir.Builder // appends to the module
	functions map[string]tally.FuncOp
	depth     int
}

// nest keeps nesting from exhausting the stack. Call its result at the end of the level.
func (p *parser) nest() (leave func()) {
	const maxDepth = 1000
	p.depth++
	if p.depth > maxDepth {
		fail(p.loc, "this is nested too deeply")
	}
	return func() { p.depth-- }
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

// read returns the value that a name has now.
func (s scope) read(loc ir.Location, name string) *ir.Value {
	value := s.lookup(loc, name)
	if _, ok := value.Type().(*tally.VarType); ok {
		return tally.NewGetOp(s.b, loc, value).Result()
	}
	return value
}
