package interp

// This file hands the ops of a region to the kernel of the compute that applies it.

import (
	"github.com/opgen/opgen/internal/formula"
	"github.com/opgen/opgen/internal/kernel"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// inlining is a region of one block, all of whose ops a kernel can compute.
type inlining struct {
	block *ir.Block
	// ops has, for each op but the last, what gives the data of its results.
	ops []inlinedOp
	// slots has those of the values that the ops use, for the ones from outside the region.
	slots map[*ir.Value]Slot
}

type inlinedOp func(f *Frame, t *formula.Tracer, operands []formula.Value) []formula.Value

// inlining returns nil for a region that only the interpreter can run.
func (c *Compiler) inlining(p *formula.Program, r *ir.Region) *inlining {
	if !r.HasOneBlock() || r.Entry().Last() == nil {
		return nil
	}
	in := &inlining{block: r.Entry(), slots: map[*ir.Value]Slot{}}
	for op := range in.block.Ops() {
		if op.NumRegions()+op.NumSuccessors() > 0 || c.handwritten(op) != nil {
			return nil
		}
		for _, v := range op.Operands() {
			in.slots[v] = c.Slot(v)
		}
		if op == in.block.Last() {
			if !isInert(op) || c.conditions(op, impl.TableOf(op.Def()), false) != nil {
				return nil
			}
			break
		}
		inlined := c.inlinedOp(p, op)
		if inlined == nil {
			return nil
		}
		in.ops = append(in.ops, inlined)
	}
	return in
}

func (c *Compiler) inlinedOp(p *formula.Program, op *ir.Operation) inlinedOp {
	switch spec := impl.TableOf(op.Def()); {
	case spec == nil || spec.Flow != nil || op.HasSideEffects():
	case spec.Formulas != nil && len(spec.Formulas.Compute) > 0:
		evaluator, fields := impl.FormulasOf(op)
		return func(_ *Frame, t *formula.Tracer, operands []formula.Value) []formula.Value {
			return t.Compute(evaluator.(*formula.Program), fields, operands)
		}
	case op.NumResults() != 1 || c.conditions(op, spec, false) != nil:
	case op.Has(ir.ConstantLike):
		return func(f *Frame, _ *formula.Tracer, _ []formula.Value) []formula.Value {
			v, ok := f.Constant(op.Result(0).Constant(), op.Result(0).Type())
			if !ok {
				kernel.Decline()
			}
			return []formula.Value{f.toData(p, v, op.Result(0).Type())}
		}
	case spec.Semantics != nil && len(spec.Semantics.Eval) > 0 && op.NumOperands() >= 1 && op.NumOperands() <= 3:
		return c.lane(op, spec.Semantics, true).inlined()
	}
	return nil
}

// inlined runs the lane's own step for each point of a kernel.
func (l *lane) inlined() inlinedOp {
	step := l.step()
	return func(f *Frame, t *formula.Tracer, operands []formula.Value) []formula.Value {
		return []formula.Value{t.Lanes(l.op, operands, func(a, b, c uint64) (uint64, bool) {
			words, current := [3]uint64{a, b, c}, f.m.current
			for i, in := range l.inputs {
				f.slots[in.slot].setWord(words[i])
			}
			step(f)
			f.m.current = current
			result := &f.slots[l.outputs[0]]
			return result.bits, result.ref == nil
		})}
	}
}

// trace returns the data that the region yields.
func (in *inlining) trace(f *Frame, p *formula.Program, t *formula.Tracer, args []formula.Value) []formula.Value {
	if in == nil {
		kernel.Decline()
	}
	known := map[*ir.Value]formula.Value{}
	for i, arg := range args {
		known[in.block.Arg(i)] = arg
	}
	operandsOf := func(op *ir.Operation) []formula.Value {
		operands := make([]formula.Value, op.NumOperands())
		for i, v := range op.Operands() {
			data, isInside := known[v]
			if !isInside {
				data = f.toData(p, f.slots[in.slots[v]], v.Type())
			}
			operands[i] = data
		}
		return operands
	}
	op := in.block.First()
	for _, inlined := range in.ops {
		for i, data := range inlined(f, t, operandsOf(op)) {
			known[op.Result(i)] = data
		}
		op = op.Next()
	}
	return operandsOf(op)
}
