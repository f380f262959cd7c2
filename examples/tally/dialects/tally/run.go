package tally

// This file runs the ops whose meaning the spec cannot say: those on a range, and print.

import (
	"fmt"

	"github.com/opgen/opgen/ir/interp"
)

// span is a range while a program runs.
type span struct{ start, end int64 }

func runRangeOp(op RangeOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	number := op.Start().Type()
	return []interp.Value{interp.Wrap(span{f.Int(operands[0], number), f.Int(operands[1], number)})}
}

func runReduceOp(op ReduceOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	over, ok := interp.Unwrap[span](operands[0])
	if !ok {
		f.Unsupported("needs a range that tally.range made")
	}
	kind, number, truth := op.Kind(), op.Result().Type(), op.Operation().Context().I(1)
	total := kind.Identity()
	for i := over.start; i < over.end; i++ {
		yielded := f.RunRegion(op.Body(), interp.Word(uint64(i)))
		if len(yielded) == 1 || f.Int(yielded[1], truth) != 0 {
			total = kind.combine(total, f.Int(yielded[0], number))
		}
	}
	return []interp.Value{interp.Word(uint64(total))}
}

func (kind Reduction) combine(total, term int64) int64 {
	switch kind {
	case ReductionProduct:
		return total * term
	case ReductionMin:
		return min(total, term)
	case ReductionMax:
		return max(total, term)
	}
	return total + term
}

func runPrintOp(op PrintOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	for i, v := range op.Values() {
		end := ' '
		if i == len(operands)-1 {
			end = '\n'
		}
		_, err := fmt.Fprintf(f.Output(), "%d%c", f.Int(operands[i], v.Type()), end)
		if err != nil {
			f.Unsupported("cannot write: %v", err)
		}
	}
	return nil
}
