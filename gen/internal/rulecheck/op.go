package rulecheck

import (
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// Op is an op with semantics, prepared for all the rules that mention it.
type Op struct {
	*table.Op
	enums   []*table.Enum
	program *eval.Op
	accepts func(operands, results []ir.Type) bool
	// signatures lists the ways to give the operands, and then the results, sample types.
	signatures func() [][]ir.Type
}

// NewOp prepares an op. enums has the enum of each of its attributes, or nil.
func NewOp(c *ir.Context, t *table.Op, enums []*table.Enum) *Op {
	op := &Op{Op: t, enums: enums, program: eval.CompileOp(t.Semantics), accepts: impl.TypeChecker(c, t)}
	op.signatures = sync.OnceValue(func() [][]ir.Type {
		const most = 50_000
		all := [][]ir.Type{nil}
		for _, f := range slices.Concat(t.Operands, t.Results) {
			allowed := slices.DeleteFunc(sampleTypes(c), func(sample ir.Type) bool { return !impl.Allows(f.Constraint, sample) })
			var longer [][]ir.Type
			for _, types := range all {
				for _, sample := range allowed {
					// Ops with many fields are tried with at most two types among them.
					if next := append(slices.Clip(types), sample); len(longer) < most && (len(next) < 4 || countDistinct(next) <= 2) {
						longer = append(longer, next)
					}
				}
			}
			all = longer
		}
		return slices.DeleteFunc(all, func(types []ir.Type) bool { return !op.accepts(types[:len(t.Operands)], types[len(t.Operands):]) })
	})
	return op
}

func countDistinct(types []ir.Type) (count int) {
	for i, t := range types {
		if !slices.Contains(types[:i], t) {
			count++
		}
	}
	return count
}
