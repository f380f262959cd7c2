// Package funcs is the func dialect: functions, and calls to them.
package funcs

import (
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// Define builds a function with a body. body gets a builder inside the
// function and its arguments, and returns the values to return. If results is
// nil, those give the result types.
func Define(b *ir.Builder, loc ir.Location, name string, inputs, results []ir.Type, body func(b *ir.Builder, args []*ir.Value) []*ir.Value) FuncOp {
	f := NewFuncOp(b, loc, name, ir.NewFunctionType(b.Context(), inputs, results))
	entry, inside := b.NewBlock(f.Body(), inputs...)
	returned := body(inside, entry.Args())
	NewReturnOp(inside, loc, returned...)
	if results == nil {
		f.SetFunctionType(ir.NewFunctionType(b.Context(), inputs, ir.TypesOf(returned)))
	}
	return f
}

// Declare builds a private function without a body.
func Declare(b *ir.Builder, loc ir.Location, name string, inputs, results []ir.Type) FuncOp {
	return NewFuncBuilder(b, loc).SymName(name).FunctionType(ir.NewFunctionType(b.Context(), inputs, results)).SymVisibility("private").Build()
}

// Call builds a call to f.
func Call(b *ir.Builder, loc ir.Location, f FuncOp, args ...*ir.Value) CallOp {
	return NewCallOp(b, loc, args, f.SymName(), f.FunctionType().Results()...)
}

func verifyConstantOpSymbols(op ConstantOp, symbols *ir.SymbolTables) error {
	name := ir.NewSymbolRefAttr(op.Operation().Context(), op.Value())
	f, ok := AsFuncOp(symbols.Resolve(op.Operation(), name))
	if !ok {
		return fmt.Errorf("names %v, which is not a function in the enclosing symbol table", name)
	}
	if f.FunctionType() != op.ResultType() {
		return fmt.Errorf("has the type %v, but %v is a %v", op.ResultType(), name, f.FunctionType())
	}
	return nil
}

// canonicalizeCallIndirectOp calls a constant function directly.
func canonicalizeCallIndirectOp(op CallIndirectOp, r *rewrite.Rewriter) bool {
	constant, ok := AsConstantOp(op.Callee().DefiningOp())
	if ok {
		call := NewCallBuilder(r.Builder, op.Loc()).Operands(op.CalleeOperands()...).Callee(constant.Value()).
			Results(ir.TypesOf(op.Results())...).ArgAttrs(op.ArgAttrs()).ResAttrs(op.ResAttrs())
		r.ReplaceWithOp(op, call.Build())
	}
	return ok
}
