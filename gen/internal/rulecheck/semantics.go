package rulecheck

// This file tests an op's semantics by themselves, as if they were a rule
// from the op to itself.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// errHasValue ends a search early.
var errHasValue = errors.New("found a value")

// checkerOf returns a checker with one result of op on both sides, and the
// typings to try. There are none if the op is beyond the samples.
func checkerOf(ctx *ir.Context, op *Op, result int) (*checker, []typing) {
	term, labels := &table.Term{Op: op.Name, Result: result}, []string{""}
	for _, f := range op.Operands {
		term.Operands, labels = append(term.Operands, table.Term{Var: len(labels)}), append(labels, f.Name)
	}
	c := newChecker(ctx, map[string]*Op{op.Name: op}, labels)
	c.noPoison, c.from = true, c.compile(term, true)
	mirror := *c.from
	if c.to = &mirror; slices.ContainsFunc(c.inputs, (*input).lacksSamples) {
		return c, nil
	}
	return c, c.typings()
}

// CheckValues returns an error if a result of op has no value for any sample input.
func CheckValues(ctx *ir.Context, op *Op, result int) error {
	c, typings := checkerOf(ctx, op, result)
	for _, typing := range typings {
		c.assume(typing)
		found := c.forInputs(1, func() error {
			if v, outcome := c.run(c.from, true); outcome == defined && v.State == eval.Known {
				return errHasValue
			}
			return nil
		})
		if found != nil {
			return nil
		}
	}
	if len(typings) == 0 {
		return nil
	}
	return fmt.Errorf("'%s' has no value for any sample input; cast values of different types to one, "+
		"and check that each number fits its type, and that 'undefined' and 'poison' can be false", op.Results[result].Name)
}

// CheckCommutes returns a counterexample as an error, if swapping the two
// operands of op can change one of its results.
func CheckCommutes(ctx *ir.Context, op *Op, result int) error {
	c, typings := checkerOf(ctx, op, result)
	c.to.operands = []*node{c.from.operands[1], c.from.operands[0]}
	c.blame = func(settings, before, after string) error {
		return fmt.Errorf("the op is not Commutative; remove the trait, or correct its semantics. "+
			"Counterexample: for %s it gives %s, but with the operands swapped %s", settings, before, after)
	}
	for _, typing := range typings {
		if c.assume(typing); typing[0][0] == typing[0][1] {
			if err := c.forInputs(8*len(typings), c.try); err != nil {
				return err
			}
		}
	}
	return nil
}
