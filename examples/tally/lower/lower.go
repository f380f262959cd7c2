// Package lower turns the tally dialect into scf, arith and func.
//
// Arithmetic is lowered by the checked rules of the spec, and the rest by the
// patterns here. A range becomes an i128, with its end in the upper half.
package lower

import (
	_ "embed"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"

	"example.com/tally/dialects/tally"
)

//go:embed runtime.mlir
var runtime string

// Pass returns the pass that lowers a module.
func Pass() pass.Pass {
	return pass.Pass{Name: "lower-tally", Summary: "Lowers tally to scf, arith and func.", Run: run}
}

func run(op *ir.Operation) error {
	module, ok := builtin.AsModuleOp(op)
	if !ok {
		return op.Errorf("is not a module, which lower-tally needs")
	}
	if err := linkRuntime(module); err != nil {
		return err
	}
	return rewrite.Convert(module, rewrite.Conversion{
		Illegal:     []string{"tally"},
		ConvertType: convertType,
		Patterns: append(tally.LowerPatterns(),
			rewrite.For(lowerRange), rewrite.For(lowerReduce), rewrite.For(lowerPrint)),
	})
}

// linkRuntime adds the functions that a lowered tally.print calls.
func linkRuntime(module builtin.ModuleOp) error {
	ctx := module.Operation().Context()
	ctx.Register(arith.Dialect(), funcs.Dialect(), scf.Dialect())
	library, err := text.Parse(ctx, "runtime.mlir", runtime)
	if err != nil {
		return err
	}
	for f := range library.Children() {
		f.MoveTo(ir.AtEnd(module.Body()))
	}
	return nil
}

func convertType(t ir.Type) ir.Type {
	if _, ok := t.(*tally.RangeType); ok {
		return t.Context().I(128)
	}
	return t
}

func lowerRange(op tally.RangeOp, r *rewrite.Rewriter) bool {
	b, loc, i128 := r.Builder, op.Loc(), r.Context().I(128)
	start := arith.NewExtUIOp(b, loc, op.Start(), i128).Result()
	end := arith.NewExtUIOp(b, loc, op.End(), i128).Result()
	upper := arith.NewShLIOp(b, loc, end, arith.Int(b, loc, i128, 64)).Result()
	r.ReplaceWithOp(op, arith.NewOrIOp(b, loc, upper, start))
	return true
}

// bounds takes apart what lowerRange has packed.
func bounds(b *ir.Builder, loc ir.Location, packed *ir.Value) (start, end *ir.Value) {
	i64 := b.Context().I(64)
	upper := arith.NewShRUIOp(b, loc, packed, arith.Int(b, loc, packed.Type(), 64)).Result()
	return arith.NewTruncIOp(b, loc, packed, i64).Result(), arith.NewTruncIOp(b, loc, upper, i64).Result()
}

func lowerReduce(op tally.ReduceOp, r *rewrite.Rewriter) bool {
	b, loc, i64 := r.Builder, op.Loc(), r.Context().I(64)
	body := op.Body().Entry()
	yield, _ := tally.AsYieldOp(body.Last())
	start, end := bounds(b, loc, op.Over())
	identity := arith.Int(b, loc, i64, op.Kind().Identity())
	loop := scf.For(b, loc, start, end, arith.Int(b, loc, i64, 1), []*ir.Value{identity},
		func(b *ir.Builder, i *ir.Value, carried []*ir.Value) []*ir.Value {
			r.InlineBlock(body, b.InsertionPoint(), i)
			term := yield.Term()
			if filter := yield.Filter(); filter != nil {
				term = arith.NewSelectOp(b, loc, filter, term, identity).Result()
			}
			r.Erase(yield)
			// This op is illegal too, and a rule lowers it in turn.
			return []*ir.Value{tally.NewCombineOp(b, loc, carried[0], term, op.Kind()).Result()}
		})
	r.ReplaceWithOp(op, loop)
	return true
}

func lowerPrint(op tally.PrintOp, r *rewrite.Rewriter) bool {
	b, loc, values := r.Builder, op.Loc(), op.Values()
	for i, value := range values {
		end := int64(' ')
		if i == len(values)-1 {
			end = '\n'
		}
		funcs.NewCallOp(b, loc, []*ir.Value{value, arith.Int(b, loc, r.Context().I(32), end)}, "tally.write")
	}
	r.Erase(op)
	return true
}
