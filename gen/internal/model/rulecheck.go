package model

import (
	"sync"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/rulecheck"
	"github.com/opgen/opgen/internal/support/parallel"
	"github.com/opgen/opgen/internal/table"
)

// check runs both sides of the rule against the semantics of its ops.
func (x *ruleResolver) check(pos diag.Pos, noPoison bool, errs *diag.List) {
	ops := map[string]*rulecheck.Op{}
	for name, op := range x.ops {
		if op.Table.Semantics == nil || len(op.Table.Semantics.Eval) == 0 {
			errs.Addf(pos, "the rule cannot be checked, because '%s' has no eval; add one, or write the rule as {rule: ..., unchecked: true}", name)
			return
		}
		ops[name] = op.checkable()
	}
	if err := rulecheck.Check(x.universe.ctx, x.rule, ops, x.labels, noPoison); err != nil {
		errs.Addf(pos, "%v", err)
	}
}

// checkSemantics runs the op's eval, to see that it gives values and has the op's traits.
func (o *opResolver) checkSemantics(errs *diag.List) {
	for i := 0; i < len(o.spec.Eval) && errs.Len() == 0 && !o.broken && !o.hadMistakes; i++ {
		if err := rulecheck.CheckValues(o.universe.ctx, o.checkable(), i); err != nil {
			errs.Addf(o.spec.Eval[i].Pos, "%v", err)
		} else if o.has("Commutative") && len(o.Table.Operands) == 2 {
			if err := rulecheck.CheckCommutes(o.universe.ctx, o.checkable(), i); err != nil {
				errs.Addf(o.spec.Eval[i].Pos, "%v", err)
			}
		}
	}
}

func (r *resolver) checkRules() {
	errs := make([]diag.List, len(r.checks))
	parallel.For(len(errs), true, func(i int) { r.checks[i](&errs[i]) })
	for i := range errs {
		r.universe.Errors.Merge(&errs[i])
	}
}

// prepareForChecks lets the rules that mention the op share the work of preparing it.
func (o *opResolver) prepareForChecks() {
	o.checkable = sync.OnceValue(func() *rulecheck.Op {
		var enums []*table.Enum
		for _, f := range o.FieldsOf(table.Attribute) {
			if enums = append(enums, nil); f.constraint.enum != nil {
				enums[f.Ref.Index] = f.constraint.enum.Table
			}
		}
		return rulecheck.NewOp(o.universe.ctx, o.Table, enums)
	})
}

func (o *opResolver) checkCompute(errs *diag.List) {}
