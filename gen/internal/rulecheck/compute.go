package rulecheck

// This file runs an op's compute on sample constants, to see that its values have the results' types.

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/formula"
	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

type computeCheck struct {
	*Bench
	op     *table.Op
	random *rand.Rand
	// computed counts the runs that ended in a value, known or not. fault is why another did not.
	computed         int
	fault, complaint string
}

// CheckCompute tries the op's examples, and random ops of its kind. hooked says that
// Go has a say in which ops are valid, so that a random one may not be.
func CheckCompute(b *Bench, op *table.Op, examples []string, hooked bool) []Finding {
	c := &computeCheck{Bench: b, op: op, random: rand.New(rand.NewPCG(1, 2))}
	for _, example := range examples {
		// An example may need a hook to be read. Its test, which has the hooks, reports any mistake in it.
		if module, err := text.ParseWith(b.ctx, "", example, text.ParseOptions{SkipVerify: true, DefineFreeValues: true}); err == nil {
			for found := range module.Walk() {
				if found.Name() == op.Name {
					c.try(found)
				}
			}
		}
	}
	if c.complaint == "" {
		c.tryRandomOps(hooked)
	}
	switch {
	case c.complaint != "":
		return warnf("%s", c.complaint)
	case c.computed == 0 && c.fault != "":
		return warnf("compute gave no value for any sample: %s", c.fault)
	case c.computed == 0:
		return warnf("compute was not checked, since no sample op was valid and had static shapes; add an example that does, in generic form if the syntax has hooks")
	}
	return nil
}

// try runs a valid op on constants: small ones, zeros, which are in bounds as indices, and distinct ones.
func (c *computeCheck) try(op *ir.Operation) {
	if op.Def().Verify(op) != nil {
		return
	}
	evaluator, fields := impl.FormulasOf(op)
	for _, bound := range []int64{3, 2, 1, 0} {
		constants := make([]ir.Attribute, op.NumOperands())
		for i := range constants {
			constants[i] = sample.Constant(op.Operand(i).Type(), func(like eval.Value, n int) num.Int {
				if bound == 0 {
					return sample.Integer(like, int64(n))
				}
				return sample.Integer(like, c.random.Int64N(bound))
			})
		}
		switch results, _, err := evaluator.(*formula.Program).Compute(fields, constants); {
		case errors.Is(err, formula.ErrDisagrees) && c.complaint == "":
			c.complaint = fmt.Sprintf("%v, in an op of type %v", err, ir.NewFunctionType(c.ctx, ir.TypesOf(op.Operands()), ir.TypesOf(op.Results())))
		case err != nil:
			c.fault = err.Error()
		case results != nil:
			c.computed++
		}
	}
}

func (c *computeCheck) tryRandomOps(hooked bool) {
	const attempts, enough = 600, 90
	if len(c.op.Regions)+len(c.op.Successors) > 0 {
		return
	}
	var tests []*table.Constraint
	for _, f := range valueFields(c.op) {
		tests = append(tests, f.Constraint)
	}
	named, shapes := c.typesNamedBy(tests)
	f32 := c.ctx.Float(num.F32)
	elements := appendNew([]ir.Type{c.ctx.I(32), f32, c.ctx.I(1), c.ctx.Index(), ir.NewComplexType(f32)}, named...)
	maker := sample.NewMaker(c.ctx, c.op, sample.Types(elements, append(shapes, sample.Shapes...)))
	for n := 0; n < attempts && c.computed < enough && (c.complaint == "" || hooked); n++ {
		if op := maker.Make(c.random, nil); op != nil {
			c.try(op)
		}
	}
	if hooked && c.computed > 0 {
		c.complaint = ""
	}
}
