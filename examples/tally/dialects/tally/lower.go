package tally

// This file lowers what the spec's rules cannot say. The pass convert-to-llvm
// finds these methods, and lowers the scf, func and arith that they build.

import (
	"strings"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/dialects/tollvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// ConvertToLLVM makes a range two numbers, in signatures and calls too.
func (t *RangeType) ConvertToLLVM() []ir.Type { return []ir.Type{t.Context().I(64), t.Context().I(64)} }

// ConvertToLLVM leaves only the bounds.
func (op RangeOp) ConvertToLLVM(r *rewrite.Rewriter) bool {
	r.Replace(op, r.Join(op.Result().Type(), op.Start(), op.End()))
	return true
}

// ConvertToLLVM makes a loop that carries the total.
func (op ReduceOp) ConvertToLLVM(r *rewrite.Rewriter) bool {
	b, loc, i64 := r.Builder, op.Loc(), r.Context().I(64)
	body, bounds := op.Body().Entry(), r.Parts(op.Over())
	yield, _ := AsYieldOp(body.Last())
	identity := arith.Int(b, loc, i64, op.Kind().Identity())
	loop := scf.For(b, loc, bounds[0], bounds[1], arith.Int(b, loc, i64, 1), []*ir.Value{identity},
		func(b *ir.Builder, i *ir.Value, carried []*ir.Value) []*ir.Value {
			r.InlineBlock(body, b.InsertionPoint(), i)
			term := yield.Term()
			if filter := yield.Filter(); filter != nil {
				term = arith.NewSelectOp(b, loc, filter, term, identity).Result()
			}
			r.Erase(yield)
			// A rule lowers this op in turn.
			return []*ir.Value{NewCombineOp(b, loc, carried[0], term, op.Kind()).Result()}
		})
	r.ReplaceWithOp(op, loop)
	return true
}

// ConvertToLLVM calls printf.
func (op PrintOp) ConvertToLLVM(r *rewrite.Rewriter) bool {
	c, values := r.Context(), op.Values()
	format := tollvm.String(r.Builder, op.Loc(), strings.TrimSpace(strings.Repeat("%lld ", len(values)))+"\n")
	printf := llvm.NewFunctionType(c, c.I(32), []ir.Type{llvm.NewPointerType(c)}).WithVariadic(true)
	tollvm.Call(r.Builder, op.Loc(), "printf", printf, append([]*ir.Value{format}, values...)...)
	r.Erase(op)
	return true
}

// LowerPatterns is another name for ToLlvmPatterns.
func LowerPatterns() []rewrite.Pattern { return ToLlvmPatterns() }
