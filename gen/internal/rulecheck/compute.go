package rulecheck

// This file runs an op's compute on sample constants, to see that its values have the results' types.

import (
	"math/rand/v2"

	"github.com/opgen/opgen/internal/sample"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

type computeCheck struct {
	*Bench
	op     *table.Op
	random *rand.Rand
	sample.Trials
}

// CheckCompute tries the op's examples, and random ops of its kind. hooked says that
// Go has a say in which ops are valid, so that a random one may not be. unreadable says
// that no example can be read without Go, which leaves the check to their test.
func CheckCompute(b *Bench, op *table.Op, examples []string, hooked, unreadable bool) []Finding {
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
	if c.Complaint == "" {
		c.tryRandomOps(hooked)
	}
	switch {
	case c.Complaint != "":
		return warnf("%s", c.Complaint)
	case c.Computed == 0 && c.Fault != "":
		return warnf("compute gave no value for any sample: %s", c.Fault)
	case c.Computed == 0 && !(unreadable && len(examples) > 0):
		return warnf("compute was not checked, since no sample op was valid and had static shapes; add an example that does, in generic form if the syntax has hooks")
	}
	return nil
}

func (c *computeCheck) try(op *ir.Operation) {
	if op.Def().Verify(op) == nil {
		c.Try(c.random, op)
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
	for n := 0; n < attempts && c.Computed < enough && (c.Complaint == "" || hooked); n++ {
		if op := maker.Make(c.random, nil); op != nil {
			c.try(op)
		}
	}
	if hooked && c.Computed > 0 {
		c.Complaint = ""
	}
}
