package sample

// This file runs an op's compute on sample constants, for the generator and for the tests of examples.

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/formula"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
)

// Trials is how some runs of a compute have gone.
type Trials struct {
	// Computed counts the runs that ended in a value, known or not.
	Computed int
	// Fault is why another did not, and Complaint describes a value that did not have its result's type.
	Fault, Complaint string
}

// Try runs a valid op that has a compute on constants: small ones, zeros, which are in bounds as indices, and distinct ones.
func (t *Trials) Try(random *rand.Rand, op *ir.Operation) {
	evaluator, fields := impl.FormulasOf(op)
	for _, bound := range []int64{3, 2, 1, 0} {
		constants := make([]ir.Attribute, op.NumOperands())
		for i := range constants {
			constants[i] = Constant(op.Operand(i).Type(), func(like eval.Value, n int) num.Int {
				if bound == 0 {
					return Integer(like, int64(n))
				}
				return Integer(like, random.Int64N(bound))
			})
		}
		switch results, _, err := evaluator.(*formula.Program).Compute(fields, constants); {
		case errors.Is(err, formula.ErrDisagrees) && t.Complaint == "":
			signature := ir.NewFunctionType(op.Context(), ir.TypesOf(op.Operands()), ir.TypesOf(op.Results()))
			t.Complaint = fmt.Sprintf("%v, in an op of type %v", err, signature)
		case err != nil:
			t.Fault = err.Error()
		case results != nil:
			t.Computed++
		}
	}
}
