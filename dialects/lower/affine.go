package lower

// This file replaces the affine ops with ones that take plain indices.

import (
	"slices"

	"github.com/opgen/opgen/dialects/affine"
	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/internal/combine"
	"github.com/opgen/opgen/dialects/internal/shipped"
	"github.com/opgen/opgen/dialects/memref"
	"github.com/opgen/opgen/dialects/scf"
	"github.com/opgen/opgen/dialects/vector"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// Affine replaces the affine ops inside root with those of scf, arith, memref
// and vector. The error names each op that is left, such as a loop whose step is 0.
func Affine(root ir.Op) error {
	if err := needForAffine(root.Operation()); err != nil {
		return err
	}
	return rewrite.Convert(root, rewrite.Conversion{
		IsIllegal: func(op *ir.Operation) bool { return shipped.DialectOf(op) == "affine" },
		Patterns: []rewrite.Pattern{
			pattern(lowerApply), pattern(lowerMin), pattern(lowerMax), pattern(lowerLinearize), pattern(lowerDelinearize),
			pattern(lowerFor), pattern(lowerIf), pattern(lowerParallel),
			pattern(lowerLoad), pattern(lowerStore), pattern(lowerVectorLoad), pattern(lowerVectorStore), pattern(lowerPrefetch),
			pattern(lowerDmaStart), pattern(lowerDmaWait),
		},
		Leftover: func(op *ir.Operation, _ *rewrite.Rewriter) error {
			if op.Has(ir.Terminator) {
				return nil // its parent is named
			}
			return op.Errorf("cannot be lowered: it needs steps that are positive, and reductions of signless numbers")
		},
	})
}

// needForAffine minds a hidden dialect only if some op would be lowered to it.
func needForAffine(root *ir.Operation) error {
	if shipped.Need(root, "arith", "memref", "scf", "vector") == nil {
		return nil
	}
	for op := range root.Walk() {
		if shipped.DialectOf(op) != "affine" {
			continue
		}
		needed := []string{"arith", "memref", "scf"}
		if op.Name() == affine.VectorLoadOpName || op.Name() == affine.VectorStoreOpName {
			needed = append(needed, "vector")
		}
		if err := shipped.Need(op, needed...); err != nil {
			return err
		}
	}
	return nil
}

func pattern[T ir.Op](lower func(T, indexer) bool) rewrite.Pattern {
	p := rewrite.For(func(op T, r *rewrite.Rewriter) bool { return lower(op, indexer{r, op.Operation().Loc()}) })
	p.Name = "lower " + p.Root
	return p
}

func lowerApply(op affine.ApplyOp, x indexer) bool {
	x.Replace(op, x.results(op.Map(), op.MapOperands())...)
	return true
}

func lowerMin(op affine.MinOp, x indexer) bool {
	x.Replace(op, x.least(x.results(op.Map(), op.MapOperands())))
	return true
}

func lowerMax(op affine.MaxOp, x indexer) bool {
	x.Replace(op, x.greatest(x.results(op.Map(), op.MapOperands())))
	return true
}

// sizesAfterFirst returns the size of each digit but the first.
func (x indexer) sizesAfterFirst(digits int, static []int64, dynamic []*ir.Value) []*ir.Value {
	if len(static) == digits {
		if static[0] == ir.Dynamic {
			dynamic = dynamic[1:]
		}
		static = static[1:]
	}
	return mixed(x.Builder, x.loc, static, dynamic)
}

func lowerLinearize(op affine.LinearizeIndexOp, x indexer) bool {
	digits := op.MultiIndex()
	if len(digits) == 0 {
		x.Replace(op, x.constant(0))
		return true
	}
	total := digits[0]
	for i, size := range x.sizesAfterFirst(len(digits), op.StaticBasis(), op.DynamicBasis()) {
		total = x.add(x.mul(total, size), digits[i+1])
	}
	x.Replace(op, total)
	return true
}

func lowerDelinearize(op affine.DelinearizeIndexOp, x indexer) bool {
	digits := make([]*ir.Value, op.Operation().NumResults())
	if len(digits) > 0 {
		digits[0] = op.LinearIndex()
		for i, size := range slices.Backward(x.sizesAfterFirst(len(digits), op.StaticBasis(), op.DynamicBasis())) {
			digits[i+1] = x.mod(digits[0], size)
			digits[0] = x.floorDiv(digits[0], size)
		}
	}
	x.Replace(op, digits...)
	return true
}

// takeBody moves a region of at most one block, which then ends in scf.yield.
func (x indexer) takeBody(from, to *ir.Region) {
	to.TakeBlocks(from)
	if body := to.Entry(); body != nil {
		yield := body.Last()
		scf.NewYieldOp(x.At(ir.Before(yield)), yield.Loc(), yield.Operands()...)
		x.Erase(yield)
	}
}

func lowerFor(op affine.ForOp, x indexer) bool {
	if op.Step() <= 0 {
		return false
	}
	lower := x.greatest(x.results(op.LowerBoundMap(), op.LowerBoundOperands()))
	upper := x.least(x.results(op.UpperBoundMap(), op.UpperBoundOperands()))
	loop := scf.NewForOp(x.Builder, x.loc, lower, upper, x.constant(op.Step()), op.Inits()...)
	x.takeBody(op.Region(), loop.Region())
	copyLoopAttrs(op, loop)
	x.ReplaceWithOp(op, loop)
	return true
}

func lowerIf(op affine.IfOp, x indexer) bool {
	set, zero := op.Condition(), x.constant(0)
	var holds []*ir.Value
	for _, constraint := range set.Constraints() {
		test := arith.CmpIPredicateSge
		if constraint.Equality {
			test = arith.CmpIPredicateEq
		}
		value := x.value(constraint.Expr, set.NumDims(), op.Operands())
		holds = append(holds, arith.NewCmpIOp(x.Builder, x.loc, value, zero, test).Result())
	}
	branch := scf.NewIfOp(x.Builder, x.loc, x.fold(memref.AtomicRMWKindAndi, holds), ir.TypesOf(op.Results())...)
	x.takeBody(op.ThenRegion(), branch.ThenRegion())
	x.takeBody(op.ElseRegion(), branch.ElseRegion())
	x.ReplaceWithOp(op, branch)
	return true
}

// bounds chooses one value from each group of a map's results.
func (x indexer) bounds(m *ir.AffineMapAttr, operands []*ir.Value, groups *ir.DenseAttr, choose func([]*ir.Value) *ir.Value) (chosen []*ir.Value) {
	values := x.results(m, operands)
	for d := range int(groups.Len()) {
		size := groups.Bits(d).Int64()
		chosen, values = append(chosen, choose(values[:size])), values[size:]
	}
	return chosen
}

func isUnfitForArith(v *ir.Value) bool {
	integer, isInteger := v.Type().(*ir.IntegerType)
	_, isNumber := ir.BitWidth(v.Type())
	return !isNumber || isInteger && integer.Signedness() != ir.Signless
}

func lowerParallel(op affine.ParallelOp, x indexer) bool {
	if slices.ContainsFunc(op.Steps(), func(step int64) bool { return step <= 0 }) || slices.ContainsFunc(op.Results(), isUnfitForArith) {
		return false
	}
	split := op.LowerBoundsMap().NumDims() + op.LowerBoundsMap().NumSymbols()
	g := grid{
		x.bounds(op.LowerBoundsMap(), op.MapOperands()[:split], op.LowerBoundsGroups(), x.greatest),
		x.bounds(op.UpperBoundsMap(), op.MapOperands()[split:], op.UpperBoundsGroups(), x.least),
		mixed(x.Builder, x.loc, op.Steps(), nil),
	}.orOnce(x.Builder, x.loc)
	kinds, body := op.Reductions(), op.Body()
	var inits []*ir.Value
	for i, result := range op.Results() {
		inits = append(inits, combine.Neutral(x.Builder, x.loc, kinds[i], result.Type()))
	}
	loop := scf.NewParallelOp(x.Builder, x.loc, g.lower, g.upper, g.steps, inits...)
	loop.Region().TakeBlocks(op.Region())
	if body.NumArgs() == 0 {
		body.AddArg(x.Context().Index(), x.loc)
	}
	yield := body.Last()
	reduce := scf.NewReduceOp(x.At(ir.Before(yield)), yield.Loc(), yield.Operands(), len(inits))
	for i, region := range reduce.Reductions() {
		pair, inside := x.NewBlock(region, inits[i].Type(), inits[i].Type())
		scf.NewReduceReturnOp(inside, x.loc, combine.Values(inside, x.loc, kinds[i], pair.Arg(0), pair.Arg(1)))
	}
	x.Erase(yield)
	x.ReplaceWithOp(op, loop)
	return true
}

func lowerLoad(op affine.LoadOp, x indexer) bool {
	x.ReplaceWithOp(op, memref.NewLoadOp(x.Builder, x.loc, op.Memref(), x.results(op.Map(), op.Indices())...))
	return true
}

func lowerStore(op affine.StoreOp, x indexer) bool {
	x.ReplaceWithOp(op, memref.NewStoreOp(x.Builder, x.loc, op.Value(), op.Memref(), x.results(op.Map(), op.Indices())...))
	return true
}

func lowerVectorLoad(op affine.VectorLoadOp, x indexer) bool {
	x.ReplaceWithOp(op, vector.NewLoadOp(x.Builder, x.loc, op.Memref(), x.results(op.Map(), op.Indices()), op.Result().Type()))
	return true
}

func lowerVectorStore(op affine.VectorStoreOp, x indexer) bool {
	x.ReplaceWithOp(op, vector.NewStoreOp(x.Builder, x.loc, op.Value(), op.Memref(), x.results(op.Map(), op.Indices())...))
	return true
}

func lowerPrefetch(op affine.PrefetchOp, x indexer) bool {
	access, cache := memref.AccessRead, memref.CacheInstr
	if op.IsWrite() {
		access = memref.AccessWrite
	}
	if op.IsDataCache() {
		cache = memref.CacheData
	}
	x.ReplaceWithOp(op, memref.NewPrefetchOp(x.Builder, x.loc, op.Memref(), x.results(op.Map(), op.Indices()), access, op.LocalityHint(), cache))
	return true
}

// place returns the memref that some operands of a DMA op start with and its indices, and then the other operands.
func (x indexer) place(op ir.Op, mapName string, operands []*ir.Value) (place, rest []*ir.Value) {
	m := op.Operation().Attr(mapName).(*ir.AffineMapAttr)
	end := 1 + m.NumDims() + m.NumSymbols()
	return append([]*ir.Value{operands[0]}, x.results(m, operands[1:end])...), operands[end:]
}

func lowerDmaStart(op affine.DmaStartOp, x indexer) bool {
	source, rest := x.place(op, "src_map", op.Operands())
	target, rest := x.place(op, "dst_map", rest)
	tag, counts := x.place(op, "tag_map", rest)
	x.ReplaceWithOp(op, memref.NewDmaStartOp(x.Builder, x.loc, slices.Concat(source, target, counts[:1], tag, counts[1:])...))
	return true
}

func lowerDmaWait(op affine.DmaWaitOp, x indexer) bool {
	tag, counts := x.place(op, "tag_map", op.Operands())
	x.ReplaceWithOp(op, memref.NewDmaWaitOp(x.Builder, x.loc, tag[0], tag[1:], counts[0]))
	return true
}
