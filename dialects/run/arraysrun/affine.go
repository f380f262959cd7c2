package arraysrun

// This file lists the meanings of affine, and runs its maps and the ops that compute indices.

import (
	"slices"

	"github.com/opgen/opgen/dialects/affine"
	"github.com/opgen/opgen/dialects/run/internal/grid"
	"github.com/opgen/opgen/ir"
	expr "github.com/opgen/opgen/ir/affine"
	"github.com/opgen/opgen/ir/interp"
)

func affineMeanings() map[string]interp.Meaning {
	return map[string]interp.Meaning{
		"affine.apply":             affineChoice(slices.Min),
		"affine.delinearize_index": affineDelinearize,
		"affine.dma_start":         affineDmaStart,
		"affine.dma_wait":          affineDmaWait,
		"affine.for":               affineFor,
		"affine.if":                affineIf,
		"affine.linearize_index":   affineLinearize,
		"affine.load":              affineLoad,
		"affine.max":               affineChoice(slices.Max),
		"affine.min":               affineChoice(slices.Min),
		"affine.parallel":          affineParallel,
		"affine.prefetch":          affinePrefetch,
		"affine.store":             affineStore,
		"affine.vector_load":       affineVectorLoad,
		"affine.vector_store":      affineVectorStore,
	}
}

// boundMap is some affine expressions, and where their dimensions and then their symbols are.
type boundMap struct {
	results []*expr.Expr
	dims    int
	inputs  []interp.Slot
}

func bindMap(c *interp.Compiler, m *ir.AffineMapAttr, inputs []*ir.Value) boundMap {
	return boundMap{m.Results(), m.NumDims(), c.Slots(inputs)}
}

// values fails if an expression reads poison.
func (m boundMap) values(f *interp.Frame) []int64 {
	values := make([]int64, len(m.results))
	for i, e := range m.results {
		values[i] = m.value(f, e)
	}
	return values
}

// value wraps around, as arithmetic on indices does.
func (m boundMap) value(f *interp.Frame, e *expr.Expr) int64 {
	switch e.Kind() {
	case expr.KindConstant:
		return e.Value()
	case expr.KindDim:
		return grid.Index(f, m.inputs[e.Value()])
	case expr.KindSymbol:
		return grid.Index(f, m.inputs[m.dims+int(e.Value())])
	}
	lhs, rhs := e.Operands()
	a, b := m.value(f, lhs), m.value(f, rhs)
	switch e.Kind() {
	case expr.KindAdd:
		return a + b
	case expr.KindMul:
		return a * b
	}
	quotient, remainder := divideDown(f, a, b)
	switch {
	case e.Kind() == expr.KindMod:
		return remainder
	case e.Kind() == expr.KindCeilDiv && remainder != 0:
		return quotient + 1
	}
	return quotient
}

func divideDown(f *interp.Frame, a, b int64) (quotient, remainder int64) {
	if b <= 0 {
		f.Fail("is undefined, since it divides by %d, which is not positive", b)
	}
	if a%b < 0 {
		return a/b - 1, a%b + b
	}
	return a / b, a % b
}

// onIndices returns the step of a pure op on indices, whose results are poison if an operand is.
func onIndices(c *interp.Compiler, op *ir.Operation, compute func(f *interp.Frame) []int64) interp.Step {
	operands, results := c.Slots(op.Operands()), c.Slots(op.Results())
	return func(f *interp.Frame) {
		if slices.ContainsFunc(operands, func(s interp.Slot) bool { return f.Get(s).IsPoison() }) {
			f.SetAll(results, slices.Repeat([]interp.Value{interp.Poison}, len(results)))
			return
		}
		for i, n := range compute(f) {
			f.Set(results[i], interp.Word(uint64(n)))
		}
	}
}

// affineChoice is the meaning of an op that gives one of the results of its map.
func affineChoice(choose func([]int64) int64) interp.Meaning {
	return func(c *interp.Compiler, op *ir.Operation) interp.Step {
		m := bindMap(c, op.Attr("map").(*ir.AffineMapAttr), op.Operands())
		return onIndices(c, op, func(f *interp.Frame) []int64 { return []int64{choose(m.values(f))} })
	}
}

func affineDelinearize(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := affine.AsDelinearizeIndexOp(operation)
	linear, dynamic := c.Slot(op.LinearIndex()), c.Slots(op.DynamicBasis())
	return onIndices(c, operation, func(f *interp.Frame) []int64 {
		digits, basis := make([]int64, operation.NumResults()), grid.Mixed(f, op.StaticBasis(), dynamic)
		digits[0] = grid.Index(f, linear)
		for i, size := range slices.Backward(basis[len(basis)+1-len(digits):]) {
			digits[0], digits[i+1] = divideDown(f, digits[0], size)
		}
		return digits
	})
}

func affineLinearize(c *interp.Compiler, operation *ir.Operation) interp.Step {
	op, _ := affine.AsLinearizeIndexOp(operation)
	slots, dynamic := c.Slots(op.MultiIndex()), c.Slots(op.DynamicBasis())
	return onIndices(c, operation, func(f *interp.Frame) []int64 {
		digits, basis := grid.Indices(f, slots), grid.Mixed(f, op.StaticBasis(), dynamic)
		var total int64
		for i, digit := range digits {
			if i > 0 {
				total *= basis[i+len(basis)-len(digits)]
			}
			total += digit
		}
		return []int64{total}
	})
}
